#include "z80/disassembler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <set>

#include "rig.hpp"
#include "support/catch.hpp"
#include "support/objdump.hpp"

namespace scarab::z80 {
namespace {

using test::full_text;

test::NamedCode view_of(const Bytes& memory) {
    test::NamedCode code;
    code.read = [&memory](u32 address) { return memory.at(address); };
    code.names = {{0, "start"}, {0x10, "write_fm"}, {0x1234, "table"}, {0x4000, "YM_A0"}};
    return code;
}

bool is_prefix(u8 byte) {
    return byte == 0xDD || byte == 0xED || byte == 0xFD;
}

bool is_indexed(const Bytes& opcode) {
    return opcode[0] == 0xDD || opcode[0] == 0xFD;
}

// The bytes up to the one that selects the instruction, for every entry of all seven tables.
std::vector<Bytes> every_opcode() {
    std::vector<Bytes> opcodes;
    const std::vector<Bytes> pages{{},     {0xCB},          {0xED},         {0xDD},
                                   {0xFD}, {0xDD, 0xCB, 0}, {0xFD, 0xCB, 0}};
    for (const Bytes& page : pages) {
        for (u32 byte = 0; byte <= 0xFF; ++byte) {
            const bool turns_page = page.empty()
                                        ? byte == 0xCB || is_prefix(byte)
                                        : byte == 0xCB && page.size() == 1 && is_indexed(page);
            if (!turns_page) {
                opcodes.emplace_back(page).push_back(byte);
            }
        }
    }
    return opcodes;
}

// objdump knows only Zilog's own encoding of NEG, RETN and IM. The chip does not decode the row
// fully, so they fill columns 4 to 6 of $ED40-$ED7F.
bool is_mirror_unknown_to_objdump(const Bytes& opcode) {
    const std::set<u8> documented{0x44, 0x45, 0x4D, 0x46, 0x56, 0x5E};
    const u8 byte = opcode.back();
    return opcode[0] == 0xED && bits<7, 6>(byte) == 1 && byte % 8 >= 4 && byte % 8 <= 6 &&
           !documented.contains(byte);
}

void shuffle(Rig& rig, const Bytes& opcode, std::mt19937& random) {
    State& cpu = rig.cpu;
    cpu = {};
    for (u16* pair : {&cpu.pc, &cpu.sp, &cpu.bc, &cpu.de, &cpu.hl, &cpu.ix, &cpu.iy}) {
        // Values near 0 wrap around, and end counts.
        *pair = random() % 4 == 0 ? random() % 4 - 2 + (random() % 2 << 8) : random();
    }
    cpu.f = random();
    for (u32 offset = 0; offset < 5; ++offset) {
        const bool is_fixed = offset < opcode.size() && offset != 2;
        rig.memory[static_cast<u16>(cpu.pc + offset)] = is_fixed ? opcode[offset] : random();
    }
    rig.log.clear();
}

std::set<u16> operand_bytes(const Disassembly& instruction) {
    std::set<u16> bytes;
    for (const MemoryOperand& operand : instruction.memory) {
        for (u32 offset = 0; offset < operand.size; ++offset) {
            bytes.insert(operand.address + offset);
        }
    }
    return bytes;
}

// What the CPU did differently, or null. It fetches a whole instruction before any data.
const char* disagreement(const Rig& rig, const State& before, const Disassembly& instruction) {
    const u16 following = instruction.address + instruction.size;
    if (rig.cpu.pending_prefix != 0) {
        return !instruction.valid && following == static_cast<u16>(rig.cpu.pc - 1) ? nullptr
                                                                                   : "prefix";
    }
    if (instruction.conditional != instruction.taken.has_value()) {
        return "prediction";
    }
    const std::set<std::string> repeating{"ldir", "lddr", "cpir", "cpdr",
                                          "inir", "indr", "otir", "otdr"};
    const bool repeats = repeating.contains(instruction.mnemonic) && rig.cpu.pc == before.pc;
    const bool leaves = instruction.flow != Flow::Next && instruction.taken.value_or(true);
    if (!repeats && rig.cpu.pc != (leaves ? instruction.target : following)) {
        return "next address";
    }

    std::set<u16> touched;
    u32 fetches = 0;
    for (const BusCycle& cycle : rig.log) {
        if (fetches < instruction.size) {
            if (cycle.access != Access::Read ||
                cycle.address != static_cast<u16>(before.pc + fetches++)) {
                return "length";
            }
        } else if (cycle.access == Access::Read || cycle.access == Access::Write) {
            touched.insert(cycle.address);
        }
    }
    std::set<u16> expected = operand_bytes(instruction);
    if (instruction.mnemonic == "push" || (leaves && instruction.flow == Flow::Call)) {
        expected.insert({static_cast<u16>(before.sp - 2), static_cast<u16>(before.sp - 1)});
    } else if (instruction.mnemonic == "pop" || (leaves && instruction.flow == Flow::Return)) {
        expected.insert({before.sp, static_cast<u16>(before.sp + 1)});
    }
    if (fetches != instruction.size || touched != expected) {
        return "memory operands";
    }

    State idle = before;
    idle.pc = rig.cpu.pc;
    idle.r = rig.cpu.r;
    idle.opcode_address = before.pc;
    idle.clock = 8 * ticks_per_z80_cycle;
    return instruction.valid || rig.cpu == idle ? nullptr : "validity";
}

}  // namespace

TEST_CASE("Z80 instructions are written in Zilog's syntax", "[z80]") {
    const std::vector<std::pair<Bytes, std::string>> cases{
        {{0x08}, "ex af,af'"},
        {{0x3E, 0x2A}, "ld a,$2A"},
        {{0x06, 0x08}, "ld b,8"},
        {{0x32, 0x00, 0x40}, "ld (YM_A0),a"},
        {{0x2A, 0xFF, 0x1F}, "ld hl,($1FFF)"},
        {{0x21, 0x34, 0x12}, "ld hl,table"},
        {{0x01, 0x34, 0x12}, "ld bc,$1234"},
        {{0x11, 0x10, 0x00}, "ld de,$0010"},
        {{0x21, 0x00, 0x00}, "ld hl,0"},
        {{0x1A}, "ld a,(de)"},
        {{0x2F}, "cpl"},
        {{0x76}, "halt"},
        {{0x9E}, "sbc a,(hl)"},
        {{0xAF}, "xor a"},
        {{0xFE, 0x80}, "cp $80"},
        {{0xF5}, "push af"},
        {{0x10, 0xFE}, "djnz start"},
        {{0x38, 0xFC}, "jr c,$FFFE"},
        {{0xEA, 0x34, 0x12}, "jp pe,table"},
        {{0xCD, 0x00, 0x02}, "call $0200"},
        {{0xF8}, "ret m"},
        {{0xD7}, "rst write_fm"},
        {{0xFF}, "rst $38"},
        {{0xD3, 0x7F}, "out ($7F),a"},
        {{0xCB, 0x7E}, "bit 7,(hl)"},
        {{0xCB, 0x31}, "sll c"},
        {{0xDD, 0x36, 0xFC, 0x10}, "ld (ix-4),$10"},
        {{0xFD, 0x66, 0x80}, "ld h,(iy-$80)"},
        {{0xDD, 0x75, 0x00}, "ld (ix+0),l"},
        {{0xDD, 0x65}, "ld ixh,ixl"},
        {{0xFD, 0x29}, "add iy,iy"},
        {{0xFD, 0xE9}, "jp (iy)"},
        {{0xDD, 0xE3}, "ex (sp),ix"},
        {{0xDD, 0xEB}, "ex de,hl"},
        {{0xDD, 0xCB, 0x05, 0xDE}, "set 3,(ix+5)"},
        {{0xFD, 0xCB, 0x05, 0x04}, "rlc (iy+5),h"},
        {{0xDD, 0xCB, 0x05, 0x41}, "bit 0,(ix+5)"},
        {{0xED, 0x73, 0x34, 0x12}, "ld (table),sp"},
        {{0xED, 0x70}, "in f,(c)"},
        {{0xED, 0x71}, "out (c),0"},
        {{0xED, 0x56}, "im 1"},
        {{0xED, 0x7E}, "im 2"},
        {{0xED, 0x4C}, "neg"},
        {{0xED, 0x4D}, "reti"},
        {{0xED, 0xB0}, "ldir"},
        {{0xED, 0x77}, "db $ED,$77"},
    };
    for (const auto& [bytes, text] : cases) {
        const Disassembly instruction = disassemble(view_of(bytes), 0);
        CHECK(full_text(instruction) == text);
        CHECK(instruction.size == bytes.size());
    }
    CHECK(full_text(disassemble(view_of({0xDD, 0xFD, 0xE9}), 0)) == "db $DD");
}

TEST_CASE("Without registers a Z80 instruction tells only what it holds itself", "[z80]") {
    const auto alone = [](const Bytes& bytes) { return disassemble(view_of(bytes), 0); };
    CHECK(operand_bytes(alone({0x22, 0x34, 0x12})) == std::set<u16>{0x1234, 0x1235});
    CHECK(alone({0xDD, 0x7E, 0x01}).memory.empty());  // ld a,(ix+1)
    CHECK_FALSE(alone({0xE9}).target);                // jp (hl)
    CHECK_FALSE(alone({0xC9}).target);                // ret
    const Disassembly djnz = alone({0x10, 0x0E});
    CHECK(djnz.target == 0x10U);
    CHECK(djnz.conditional);
    CHECK_FALSE(djnz.taken);
}

TEST_CASE("Every Z80 opcode has the validity, length and mnemonic that objdump gives it", "[z80]") {
    constexpr u32 slot = 8;  // filled up with NOPs
    const std::vector<Bytes> opcodes = every_opcode();
    REQUIRE(opcodes.size() == 7 * 256 - 6);
    Bytes bytes(opcodes.size() * slot);
    for (u32 index = 0; index < opcodes.size(); ++index) {
        std::ranges::copy(opcodes[index], &bytes[index * slot]);
    }
    const auto lines = test::objdump("z80-unknown-coff-objdump -m z80-full", bytes);
    if (!lines) {
        return;
    }
    const test::NamedCode code = view_of(bytes);
    for (u32 index = 0; index < opcodes.size(); ++index) {
        const Bytes& opcode = opcodes[index];
        const Disassembly ours = disassemble(code, index * slot);
        test::ObjdumpLine theirs = (*lines)[index * slot];
        // To objdump an index prefix that changes nothing is data. The chip runs it and the next
        // opcode as one instruction, with no interrupt between them.
        if (is_indexed(opcode) && theirs.text.starts_with("defb") && !is_prefix(opcode[1])) {
            theirs = (*lines)[index * slot + 1];
            ++theirs.size;
        }
        const std::string name = theirs.text.substr(0, theirs.text.find(' '));
        INFO(fmt::format("{:02X}: {}", fmt::join(opcode, " "), full_text(ours)));
        CHECK(ours.size == theirs.size);
        CHECK(ours.valid == (name != "defb" || is_mirror_unknown_to_objdump(opcode)));
        if (name != "defb") {
            CHECK(ours.mnemonic == (name == "sli" ? "sll" : name));
        }
    }
}

TEST_CASE("Every Z80 opcode does what its disassembly foretells", "[z80]") {
    std::mt19937 random{80};
    Rig rig;
    std::ranges::generate(rig.memory, std::ref(random));
    const test::NamedCode code = view_of(rig.memory);
    for (const Bytes& opcode : every_opcode()) {
        for (int run = 0; run < 32; ++run) {
            shuffle(rig, opcode, random);
            const State before = rig.cpu;
            const Disassembly instruction = disassemble(code, before.pc, &before);
            rig.step();
            if (const char* problem = disagreement(rig, before, instruction)) {
                FAIL(fmt::format("{:02X} `{}`: {}", fmt::join(opcode, " "), full_text(instruction),
                                 problem));
            }
        }
    }
}

}  // namespace scarab::z80
