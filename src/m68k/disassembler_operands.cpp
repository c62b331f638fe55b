#include "m68k/disassembler_operands.hpp"

#include <fmt/core.h>

#include <bit>

namespace scarab::m68k {
namespace {

constexpr u32 address_pins = 0xFFFFFF;

// Registers are indexed as in `State::registers`.
constexpr u32 a0 = 8;
constexpr u32 sp = 15;

std::string register_name(u32 index) {
    return index == sp ? "sp" : fmt::format("{}{}", index < a0 ? 'd' : 'a', index % 8);
}

std::string number_text(u32 value) {
    return value < 10 ? std::to_string(value) : fmt::format("${:X}", value);
}

std::string signed_text(u32 value) {
    return bit<31>(value) ? fmt::format("-{}", number_text(-value)) : number_text(value);
}

// For -(An) the mask runs backwards. No range spans both kinds of register.
std::string register_list(u32 mask, bool backwards) {
    const auto has = [&](u32 index) { return bit<0>(mask >> (backwards ? sp - index : index)); };
    std::string text;
    for (u32 index = 0; index <= sp; ++index) {
        if (!has(index)) {
            continue;
        }
        const u32 first = index;
        while (index % 8 != 7 && has(index + 1)) {
            ++index;
        }
        text += fmt::format("{}{}", text.empty() ? "" : "/", register_name(first));
        if (index != first) {
            text += fmt::format("-{}", index == sp ? "a7" : register_name(index));
        }
    }
    return text.empty() ? "#0" : text;
}

}  // namespace

u32 value_at(const CodeView& code, u32 address, u32 size) {
    u32 value = 0;
    for (u32 offset = 0; offset < size; ++offset) {
        value = value << 8 | code.byte_at((address + offset) & address_pins);
    }
    return value;
}

u32 pointer_at(const CodeView& code, u32 address) {
    return value_at(code, address, 4) & address_pins;
}

OperandReader::OperandReader(const CodeView& code, const State* registers, Instruction instruction,
                             Disassembly& result)
    : code_{code},
      instruction_{instruction},
      result_{result},
      transfer_size_{1U << static_cast<u32>(instruction.size)} {
    if (registers != nullptr) {
        registers_ = registers->registers;
    }
    // The mask comes first, whichever side of the comma it is written on.
    if (instruction.operation == Operation::MovemToMemory ||
        instruction.operation == Operation::MovemToRegisters) {
        register_mask_ = fetch(2);
        transfer_size_ *= std::popcount(register_mask_);
    }
}

std::string OperandReader::read(Field field) {
    using enum Field;
    const Opcode opcode = instruction_.opcode;
    const u32 upper = opcode.upper_register();
    const u32 lower = opcode.ea_register();
    switch (field) {
        case None: break;
        case Ea: return access(opcode.ea_mode(), lower, transfer_size_);
        case EaAddress: return access(opcode.ea_mode(), lower, 0);
        case EaTarget: {
            const Location location = locate(opcode.ea_mode(), lower);
            if (location.address) {
                result_.target = *location.address & address_pins;
            }
            return location.text;
        }
        case MoveDestination: return access(opcode.move_destination(), upper, transfer_size_);
        case UpperData: return register_name(upper);
        case UpperAddress: return register_name(a0 + upper);
        case UpperIncrement: return access(Mode::PostIncrement, upper, transfer_size_);
        case UpperDecrement: return access(Mode::PreDecrement, upper, transfer_size_);
        case LowerData: return register_name(lower);
        case LowerAddress: return register_name(a0 + lower);
        case LowerIncrement: return access(Mode::PostIncrement, lower, transfer_size_);
        case LowerDecrement: return access(Mode::PreDecrement, lower, transfer_size_);
        case AlternateBytes: return alternate_bytes();
        case Immediate: return immediate();
        case Quick: return fmt::format("#{}", opcode.quick_value());
        case SignedByte:
            return fmt::format("#{}", signed_text(sign_extend<Size::Byte>(opcode.word)));
        case SignedWord: return fmt::format("#{}", signed_text(sign_extend<Size::Word>(fetch(2))));
        case CcrByte: return fmt::format("#{}", number_text(truncate<Size::Byte>(fetch(2))));
        case BitNumber: return fmt::format("#{}", truncate<Size::Byte>(fetch(2)));
        case TrapNumber: return fmt::format("#{}", bits<3, 0>(opcode.word));
        case Branch: return branch(instruction_.size == Size::Word);
        case WordBranch: return branch(true);
        case RegisterList:
            return register_list(register_mask_, opcode.ea_mode() == Mode::PreDecrement);
        case Ccr: return "ccr";
        case Sr: return "sr";
        case Usp: return "usp";
    }
    return {};
}

u32 OperandReader::fetch(u32 size) {
    const u32 value = value_at(code_, position(), size);
    result_.size += size;
    return value;
}

OperandReader::Location OperandReader::locate(Mode mode, u32 number) {
    const u32 index = a0 + number;
    const std::string base = register_name(index);
    const u32 pc = position();
    switch (mode) {
        case Mode::DataRegister: return {register_name(number)};
        case Mode::AddressRegister: return {base};
        case Mode::Indirect: return {fmt::format("({})", base), register_plus(index, 0)};
        case Mode::PostIncrement: {
            const std::optional<u32> address = register_plus(index, 0);
            advance(index, true);
            return {fmt::format("({})+", base), address};
        }
        case Mode::PreDecrement:
            advance(index, false);
            return {fmt::format("-({})", base), register_plus(index, 0)};
        case Mode::Displaced: {
            const u32 offset = sign_extend<Size::Word>(fetch(2));
            return {fmt::format("{}({})", signed_text(offset), base), register_plus(index, offset)};
        }
        case Mode::Indexed: {
            const u32 extension = fetch(2);
            const u32 offset = sign_extend<Size::Byte>(extension);
            return locate_indexed((offset == 0 ? "" : signed_text(offset)) + "(" + base,
                                  register_plus(index, offset), extension);
        }
        case Mode::AbsoluteShort: {
            const u32 address = sign_extend<Size::Word>(fetch(2));
            return {fmt::format("({}).w", name_or_hex(address)), address};
        }
        case Mode::AbsoluteLong: {
            const u32 address = fetch(4);
            return {fmt::format("({}).l", name_or_hex(address)), address};
        }
        case Mode::PcDisplaced: {
            const u32 address = (pc + sign_extend<Size::Word>(fetch(2))) & address_pins;
            return {name_or_hex(address) + "(pc)", address};
        }
        case Mode::PcIndexed: {
            const u32 extension = fetch(2);
            const u32 table = (pc + sign_extend<Size::Byte>(extension)) & address_pins;
            return locate_indexed(name_or_hex(table) + "(pc", table, extension);
        }
        case Mode::Immediate: return {immediate()};
        case Mode::Invalid: break;
    }
    return {};
}

// The 68000 ignores bits 10-8, where later chips keep a scale and a longer format.
OperandReader::Location OperandReader::locate_indexed(const std::string& front,
                                                      std::optional<u32> base, u32 extension) {
    const u32 index = bits<15, 12>(extension);
    const bool is_long = bit<11>(extension);
    Location location{fmt::format("{},{}.{})", front, register_name(index), is_long ? 'l' : 'w')};
    if (base && registers_) {
        const u32 offset = (*registers_)[index];
        location.address = *base + (is_long ? offset : sign_extend<Size::Word>(offset));
    }
    return location;
}

std::optional<u32> OperandReader::register_plus(u32 index, u32 offset) const {
    return registers_ ? std::optional{(*registers_)[index] + offset} : std::nullopt;
}

void OperandReader::advance(u32 index, bool upwards) {
    const u32 step = index == sp && transfer_size_ == 1 ? 2 : transfer_size_;  // SP stays even
    if (registers_) {
        (*registers_)[index] += upwards ? step : -step;
    }
}

std::string OperandReader::access(Mode mode, u32 number, u32 size) {
    const Location location = locate(mode, number);
    if (location.address) {
        result_.memory.push_back({*location.address & address_pins, size});
    }
    return location.text;
}

std::string OperandReader::alternate_bytes() {
    const Location location = locate(Mode::Displaced, instruction_.opcode.ea_register());
    for (u32 byte = 0; location.address && byte < transfer_size_; ++byte) {
        result_.memory.push_back({(*location.address + 2 * byte) & address_pins, 1});
    }
    return location.text;
}

std::string OperandReader::branch(bool has_word) {
    const u32 pc = position();
    const u32 offset = has_word ? sign_extend<Size::Word>(fetch(2))
                                : sign_extend<Size::Byte>(instruction_.opcode.word);
    result_.target = (pc + offset) & address_pins;
    return name_or_hex(*result_.target);
}

std::string OperandReader::immediate() {
    if (instruction_.size != Size::Long) {
        const u32 word = fetch(2);
        return fmt::format("#{}",
                           number_text(instruction_.size == Size::Byte ? bits<7, 0>(word) : word));
    }
    const u32 value = fetch(4);
    const std::string name = is_likely_pointer(value) ? code_.name_of(value & address_pins) : "";
    return fmt::format("#{}", name.empty() ? number_text(value) : name);
}

// Many a count, mask or VDP command happens to equal some label's address.
bool OperandReader::is_likely_pointer(u32 value) const {
    using enum Operation;
    constexpr u32 first_port = 0xA00000;
    // RAM is also written as sign-extended, and by SGDK as $E0FFxxxx.
    const bool is_ram_alias = value >> 16 == 0xFFFF || value >> 16 == 0xE0FF;
    const bool is_near_zero = value + 0x100 < 0x200;
    if (is_near_zero || (value > address_pins && !is_ram_alias)) {
        return false;
    }
    switch (instruction_.operation) {
        case Movea:
        case Cmpa: return true;
        case Move:
        case Cmp:
        case Cmpi:
        case AddToRegister:
        case Adda:
        case Addi:
        case SubToRegister:
        case Suba:
        case Subi: return value >= first_port;
        default: return false;
    }
}

std::string OperandReader::name_or_hex(u32 address) const {
    const std::string name = code_.name_of(address & address_pins);
    return name.empty() ? fmt::format("${:04X}", address) : name;
}

}  // namespace scarab::m68k
