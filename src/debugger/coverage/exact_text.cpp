#include "debugger/coverage/exact_text.hpp"

#include <algorithm>
#include <array>

#include "m68k/disassembler.hpp"

namespace scarab::debugger::coverage {

namespace {

class LooseBytes final : public CodeView {
public:
    LooseBytes(std::span<const u8> bytes, u32 address) : bytes_{bytes}, address_{address} {}

    [[nodiscard]] u8 byte_at(u32 address) const override {
        return address - address_ < bytes_.size() ? bytes_[address - address_] : 0;
    }
    [[nodiscard]] std::string name_of(u32 /*address*/) const override { return {}; }

private:
    std::span<const u8> bytes_;
    u32 address_;
};

// The upper half of a byte's word, and bits 10-8 of an index word.
bool sets_ignored_bits(const Disassembly& instruction, std::span<const u8> bytes) {
    for (std::size_t at = 2; at < bytes.size(); at += 2) {
        for (const u8 ignored : {0xFF, 0x07}) {
            Bytes cleared{bytes.begin(), bytes.end()};
            cleared[at] &= ~ignored;
            if (cleared[at] != bytes[at] &&
                disassemble_bytes(cleared, instruction.address).operands == instruction.operands) {
                return true;
            }
        }
    }
    return false;
}

// Assemblers turn these into MOVEQ, ADDI, ADDQ and their kin, or drop the displacement.
bool has_shorter_form(const Disassembly& instruction, std::span<const u8> bytes) {
    const std::string& operands = instruction.operands;
    const std::string_view name =
        std::string_view{instruction.mnemonic}.substr(0, instruction.mnemonic.find('.'));
    const u16 opcode = load_be16(bytes.data());
    constexpr std::array with_immediate_form{"add", "sub", "and", "or", "cmp"};
    if (operands.starts_with('#') && std::ranges::count(with_immediate_form, name) != 0) {
        return true;
    }
    if ((opcode & 0xF1FF) == 0x203C) {  // MOVE.L #n,Dn
        return load_be32(&bytes[2]) + 0x80 < 0x100;
    }
    return name != "movep" && (operands.starts_with("0(") || operands.find(",0(") != operands.npos);
}

// A list without registers, or a bit that does not exist.
bool is_refused(const Disassembly& instruction, std::span<const u8> bytes) {
    const u16 opcode = load_be16(bytes.data());
    if (instruction.mnemonic.starts_with("movem")) {
        return load_be16(&bytes[2]) == 0;
    }
    return (opcode & 0xFF00) == 0x0800 && bytes[3] >= (bits<5, 3>(opcode) == 0 ? 32 : 8);
}

}  // namespace

Disassembly disassemble_bytes(std::span<const u8> bytes, u32 address) {
    return m68k::disassemble(LooseBytes{bytes, address}, address);
}

bool assembles_back(const Disassembly& instruction, std::span<const u8> bytes) {
    return instruction.valid && !has_shorter_form(instruction, bytes) &&
           !is_refused(instruction, bytes) && !sets_ignored_bits(instruction, bytes);
}

}  // namespace scarab::debugger::coverage
