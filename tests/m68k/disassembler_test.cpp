#include "m68k/disassembler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <set>

#include "m68k/rig.hpp"
#include "support/catch.hpp"
#include "support/objdump.hpp"

namespace scarab::m68k {
namespace {

using test::full_text;

constexpr u32 address_pins = 0xFFFFFF;

test::NamedCode view_of(const Rig& rig) {
    test::NamedCode code;
    code.read = [&rig](u32 address) {
        if (address > address_pins) {
            FAIL("an address of more than 24 bits was read");
        }
        return static_cast<u8>(rig.word_at(address & ~1U) >> (bit<0>(address) ? 0 : 8));
    };
    code.names = {{0, "vectors"},    {0x1010, "label"},     {0xC00004, "VDP_CTRL"},
                  {0xFF0000, "ram"}, {0xFFF600, "counter"}, {0xFFFFFF, "last_byte"}};
    return code;
}

// As address and size, or as addresses alone.
using Spans = std::vector<std::pair<u32, u32>>;

Spans memory_of(const Disassembly& instruction) {
    Spans spans;
    for (const MemoryOperand& operand : instruction.memory) {
        spans.emplace_back(operand.address, operand.size);
    }
    return spans;
}

std::set<u32> bytes_in_spans(const Spans& spans) {
    std::set<u32> bytes;
    for (const auto& [address, size] : spans) {
        for (u32 offset = 0; offset < size; ++offset) {
            bytes.insert((address + offset) & address_pins);
        }
    }
    return bytes;
}

// The opcodes that objdump takes for 68000 instructions, although the chip refuses them.
bool is_wrongly_valid_to_objdump(u32 opcode, std::string_view its_text) {
    const bool is_swbeg = opcode == 0x4AFD;  // a System V assembler's mark before a jump table
    const bool is_subq_byte_to_address = (opcode & 0xF1F8) == 0x5108;
    const bool is_for_coprocessor = opcode >= 0xF000 && !its_text.starts_with(".short");
    return is_swbeg || is_subq_byte_to_address || is_for_coprocessor;
}

// An instruction with random extension words, registers and stack.
void shuffle(Rig& rig, u16 opcode, std::mt19937& random) {
    // Most values are even, or few word accesses would escape an address error.
    const u32 mask = random() % 8 == 0 ? ~0U : ~1U;
    const auto word = [&] { return static_cast<u16>(random() & mask); };
    rig.cpu = {};
    rig.cpu.set_ccr(random());
    for (u32& value : rig.cpu.registers) {
        value = random() % 8 == 0 ? random() % 2 << 16 : random() & mask;
    }
    rig.cpu.a(7) = 0xFF8000 + 2 * (random() % 4);
    rig.set_words(rig.cpu.a(7), {word(), word(), word()});
    rig.set_words(Rig::start, {opcode, word(), word(), word(), word()});
    rig.cpu.next_opcode = opcode;
    rig.cpu.prefetched = rig.word_at(Rig::start + 2);
    rig.cpu.prefetch_address = Rig::start + 2;
    rig.log.clear();
    rig.open_bus_log.clear();
}

// Memory that nothing has set reads as zero. The vectors and the instruction itself must stay.
void keep_divisor_from_zero(Rig& rig, const Disassembly& division) {
    for (const MemoryOperand& operand : division.memory) {
        if (operand.address >= Rig::start + division.size) {
            rig.set_words(operand.address & ~1U, {3});
        }
    }
}

// The CPU reads a vector from data space, as the last thing before it fetches the handler.
bool took_exception(const Rig& rig, u32 vector) {
    return rig.cpu.instruction_address() == Rig::handler(vector) &&
           std::ranges::any_of(rig.log, [&](const BusCycle& cycle) {
               return cycle.access == Access::Read && cycle.address == 4 * vector;
           });
}

std::set<u32> bytes_touched(const Rig& rig, bool in_program_space) {
    Spans spans;
    for (const BusCycle& cycle : rig.log) {
        if ((cycle.access == Access::Fetch) == in_program_space) {
            spans.emplace_back(cycle.address, cycle.is_byte ? 1 : 2);
        }
    }
    return bytes_in_spans(spans);
}

// For an instruction that ran to its end and has not gone elsewhere.
bool operands_match_bus(const Rig& rig, const Disassembly& instruction) {
    const std::string& name = instruction.mnemonic;
    Spans spans = memory_of(instruction);
    if (name == "lea" || name == "pea") {
        const u32 result = name == "lea" ? rig.cpu.a(bits<11, 9>(rig.word_at(Rig::start)))
                                         : rig.long_at(rig.cpu.a(7));
        return spans == Spans{{result & address_pins, 0}};
    }
    if (name == "link" || name == "unlk") {
        return spans.empty();
    }
    if (name.starts_with("movem") && bit<10>(rig.word_at(Rig::start))) {
        spans.at(0).second += 2;  // loading registers reads one word too many
    }
    if (instruction.operands.find("(pc") != std::string::npos) {
        const Spans first{spans.at(0)};
        if (!std::ranges::includes(bytes_touched(rig, true), bytes_in_spans(first))) {
            return false;
        }
        spans.erase(spans.begin());
    }
    return bytes_in_spans(spans) == bytes_touched(rig, false);
}

// What the CPU did differently, or null.
const char* disagreement(const Rig& rig, const Disassembly& instruction) {
    const bool refused =
        took_exception(rig, 4) || took_exception(rig, 10) || took_exception(rig, 11);
    if (refused != (!instruction.valid || instruction.mnemonic == "illegal")) {
        return "validity";
    }
    if (!instruction.valid) {
        return nullptr;
    }
    if (instruction.conditional != instruction.taken.has_value()) {
        return "prediction";
    }
    const u32 following = instruction.address + instruction.size;
    const bool leaves = instruction.flow != Flow::Next && instruction.taken.value_or(true);
    if ((rig.cpu.instruction_address() & address_pins) !=
        (leaves ? instruction.target : following)) {
        return "next address";
    }
    if (leaves && instruction.flow == Flow::Call) {
        const bool is_trap =
            !instruction.mnemonic.starts_with("bsr") && instruction.mnemonic != "jsr";
        return rig.long_at(rig.cpu.a(7) + (is_trap ? 2 : 0)) == following ? nullptr
                                                                          : "return address";
    }
    return leaves || operands_match_bus(rig, instruction) ? nullptr : "memory operands";
}

}  // namespace

TEST_CASE("68000 instructions are written as Genesis sources write them", "[m68k]") {
    const std::vector<std::pair<std::vector<u16>, std::string>> cases{
        {{0x33FC, 0x8174, 0x00C0, 0x0004}, "move.w #$8174,(VDP_CTRL).l"},
        {{0x11FC, 0xFF80, 0xF600}, "move.b #$80,(counter).w"},
        {{0x21F8, 0x8000, 0x0004}, "move.l ($FFFF8000).w,($0004).w"},
        {{0x3D6E, 0xFFFC, 0x0020}, "move.w -4(a6),$20(a6)"},
        {{0x1F18}, "move.b (a0)+,-(sp)"},
        {{0x3230, 0x0000}, "move.w (a0,d0.w),d1"},
        {{0x3230, 0xAFF0}, "move.w -$10(a0,a2.l),d1"},
        {{0x303B, 0x000E}, "move.w label(pc,d0.w),d0"},
        {{0x41FA, 0x000E}, "lea label(pc),a0"},
        {{0x487A, 0xFFFE}, "pea $1000(pc)"},
        {{0x70FF}, "moveq #-1,d0"},
        {{0x7E7F}, "moveq #$7F,d7"},
        {{0x48E7, 0xF080}, "movem.l d0-d3/a0,-(sp)"},
        {{0x4CDF, 0x7FFF}, "movem.l (sp)+,d0-d7/a0-a6"},
        {{0x4CA8, 0xC005, 0x0008}, "movem.w 8(a0),d0/d2/a6-a7"},
        {{0x4890, 0x0000}, "movem.w #0,(a0)"},
        {{0x03C8, 0x0001}, "movep.l d1,1(a0)"},
        {{0x0308, 0x0000}, "movep.w 0(a0),d1"},
        {{0xC38A}, "exg d1,a2"},
        {{0x48C3}, "ext.l d3"},
        {{0x4E56, 0xFFF8}, "link a6,#-8"},
        {{0x5088}, "addq.l #8,a0"},
        {{0x9390}, "sub.l d1,(a0)"},
        {{0xD549}, "addx.w -(a1),-(a2)"},
        {{0xB509}, "cmpm.b (a1)+,(a2)+"},
        {{0x8501}, "sbcd d1,d2"},
        {{0x83FC, 0x000A}, "divs.w #$A,d1"},
        {{0xE148}, "lsl.w #8,d0"},
        {{0xE2B2}, "roxr.l d1,d2"},
        {{0xE7D0}, "rol.w (a0)"},
        {{0x0800, 0x001F}, "btst #31,d0"},
        {{0x03D0}, "bset d1,(a0)"},
        {{0x50C0}, "st d0"},
        {{0x600E}, "bra.s label"},
        {{0x6700, 0xFFFE}, "beq.w $1000"},
        {{0x6100, 0x000E}, "bsr.w label"},
        {{0x51C8, 0x000E}, "dbf d0,label"},
        {{0x4EB9, 0x0000, 0x1010}, "jsr (label).l"},
        {{0x4E4F}, "trap #15"},
        {{0x46FC, 0x2700}, "move.w #$2700,sr"},
        {{0x023C, 0x00FE}, "andi.b #$FE,ccr"},
        {{0x4E66}, "move.l a6,usp"},
        {{0x4AFC}, "illegal"},
        {{0xA000}, "dc.w $A000"},
        {{0xFFFF}, "dc.w $FFFF"},

        // A long immediate has a name only where it is likely to be an address.
        {{0x207C, 0x0000, 0x1010}, "movea.l #label,a0"},
        {{0x203C, 0x00C0, 0x0004}, "move.l #VDP_CTRL,d0"},
        {{0x0C80, 0xFFFF, 0xF600}, "cmpi.l #counter,d0"},
        {{0x0680, 0xE0FF, 0x0000}, "addi.l #ram,d0"},
        {{0x203C, 0x0000, 0x1010}, "move.l #$1010,d0"},
        {{0x203C, 0x40C0, 0x0004}, "move.l #$40C00004,d0"},
        {{0x203C, 0xFFFF, 0xFFFF}, "move.l #$FFFFFFFF,d0"},
        {{0x207C, 0x0000, 0x0000}, "movea.l #0,a0"},
        {{0x0280, 0x00FF, 0x0000}, "andi.l #$FF0000,d0"},
    };
    for (const auto& [words, text] : cases) {
        const Rig rig{words};
        const Disassembly instruction = disassemble(view_of(rig), Rig::start);
        CHECK(full_text(instruction) == text);
        CHECK(instruction.size == 2 * words.size());
    }
}

TEST_CASE("A 68000 operand's address allows for the side effects before it", "[m68k]") {
    const auto memory = [](const std::vector<u16>& words) {
        Rig rig{words};
        rig.cpu.a(0) = 0xFFFF0100;
        return memory_of(disassemble(view_of(rig), Rig::start, &rig.cpu));
    };
    CHECK(memory({0x2120}) == Spans{{0xFF00FC, 4}, {0xFF00F8, 4}});  // move.l -(a0),-(a0)
    CHECK(memory({0x3098}) == Spans{{0xFF0100, 2}, {0xFF0102, 2}});  // move.w (a0)+,(a0)
    CHECK(memory({0x1F00}) == Spans{{0x7FFE, 1}});                   // move.b d0,-(sp)
    CHECK(memory({0x48E7, 0xF080}) == Spans{{0x8000 - 20, 20}});     // movem.l d0-d3/a0,-(sp)
    CHECK(memory({0x0188, 0x0001}) == Spans{{0xFF0101, 1}, {0xFF0103, 1}});  // movep.w d0,1(a0)
}

TEST_CASE("Without registers a 68000 instruction tells only what it holds itself", "[m68k]") {
    const auto alone = [](const std::vector<u16>& words) {
        const Rig rig{words};
        return disassemble(view_of(rig), Rig::start);
    };
    CHECK(memory_of(alone({0x31D0, 0xF600})) == Spans{{0xFFF600, 2}});  // move.w (a0),(counter).w
    CHECK(memory_of(alone({0x41FA, 0x000E})) == Spans{{0x1010, 0}});    // lea label(pc),a0
    CHECK_FALSE(alone({0x4EFB, 0x000E}).target);                        // jmp label(pc,d0.w)
    CHECK_FALSE(alone({0x4E75}).target);                                // rts
    const Disassembly beq = alone({0x670E});
    CHECK(beq.target == 0x1010U);
    CHECK(beq.conditional);
    CHECK_FALSE(beq.taken);
}

TEST_CASE("A 68000 instruction may straddle the end of the address space", "[m68k]") {
    Rig rig{{}};
    rig.set_words(0xFFFFFE, {0x6000});
    rig.set_words(0, {0x1010});
    CHECK(full_text(disassemble(view_of(rig), 0xFFFFFFFE)) == "bra.w label");
}

TEST_CASE("Every 68000 opcode has the validity and length that objdump gives it", "[m68k]") {
    // What a short instruction leaves of its slot is MOVEQ, which also suits as any extension word.
    constexpr u32 slot = 10;
    Bytes bytes(0x10000 * slot);
    for (u32 address = 0; address < bytes.size(); address += 2) {
        store_be16(&bytes[address], address % slot == 0 ? address / slot : 0x7004);
    }
    const auto lines = test::objdump("m68k-linux-gnu-objdump -m m68k:68000", bytes);
    if (!lines) {
        return;
    }
    test::NamedCode code;
    code.read = [&](u32 address) { return bytes.at(address); };
    for (u32 opcode = 0; opcode <= 0xFFFF; ++opcode) {
        const Disassembly ours = disassemble(code, opcode * slot);
        const test::ObjdumpLine& theirs = (*lines)[opcode * slot];
        const bool agree =
            ours.size == theirs.size && ours.valid != theirs.text.starts_with(".short");
        if (is_wrongly_valid_to_objdump(opcode, theirs.text) ? ours.valid : !agree) {
            FAIL_CHECK(fmt::format("${:04X} is `{}` in {} bytes, and to objdump `{}` in {}", opcode,
                                   full_text(ours), ours.size, theirs.text, theirs.size));
        }
    }
}

TEST_CASE("Every 68000 opcode does what its disassembly foretells", "[m68k]") {
    std::mt19937 random{68000};
    Rig rig{{}};
    const test::NamedCode code = view_of(rig);
    const std::map<u32, u16> vectors = rig.memory;
    for (u32 opcode = 0; opcode <= 0xFFFF; ++opcode) {
        // The opcodes of $4E40-$4EFF and those with conditions are few, and have more outcomes.
        const bool steers = opcode >> 8 == 0x4E || (opcode & 0xF0F8) == 0x50C8;
        int runs = steers ? 16 : 1;
        // A short branch by an odd distance always ends in an address error.
        for (int tries = 0; runs > 0 && tries < 64; ++tries) {
            shuffle(rig, opcode, random);
            const Disassembly instruction = disassemble(code, Rig::start, &rig.cpu);
            const bool goes_astray =
                instruction.taken.value_or(true) && bit<0>(instruction.target.value_or(0));
            if (instruction.mnemonic.starts_with("div")) {
                keep_divisor_from_zero(rig, instruction);
            }
            rig.step();
            const bool faulted = took_exception(rig, 3) || took_exception(rig, 5);
            const char* problem = faulted ? nullptr : disagreement(rig, instruction);
            if (problem != nullptr) {
                FAIL(fmt::format("${:04X} `{}`: {}", opcode, full_text(instruction), problem));
            }
            runs -= !faulted || goes_astray ? 1 : 0;
            if (std::ranges::any_of(rig.log, [](const BusCycle& cycle) {
                    return cycle.access == Access::Write && cycle.address < 0x100;
                })) {
                rig.memory = vectors;
            }
        }
        if (runs > 0) {
            FAIL(fmt::format("${:04X} never ran to its end", opcode));
        }
    }
}

}  // namespace scarab::m68k
