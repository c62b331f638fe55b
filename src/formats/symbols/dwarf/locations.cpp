// DWARF's stack programs, as formulas. One that cannot be followed leaves its bytes missing.
#ifdef SCARAB_HAS_LIBDW
#include <algorithm>
#include <set>
#include <utility>

#include "formats/symbols/dwarf/dwarf.hpp"

namespace scarab::dwarf {

namespace {

using Step = FormulaStep::Kind;
using PieceKind = VariablePiece::Kind;

constexpr std::size_t longest_formula = 64;
constexpr std::size_t most_pieces = 256;
constexpr CodeRange all_code{0, ~0U};

constexpr auto binary_steps = std::to_array<std::pair<unsigned, Step>>({
    {DW_OP_plus, Step::Add},
    {DW_OP_minus, Step::Subtract},
    {DW_OP_mul, Step::Multiply},
    {DW_OP_div, Step::Divide},
    {DW_OP_mod, Step::Remainder},
    {DW_OP_and, Step::And},
    {DW_OP_or, Step::Or},
    {DW_OP_xor, Step::Xor},
    {DW_OP_shl, Step::ShiftLeft},
    {DW_OP_shr, Step::ShiftRight},
    {DW_OP_shra, Step::ShiftRightSigned},
    {DW_OP_eq, Step::Equal},
    {DW_OP_ne, Step::NotEqual},
    {DW_OP_lt, Step::Less},
    {DW_OP_le, Step::LessOrEqual},
    {DW_OP_gt, Step::Greater},
    {DW_OP_ge, Step::GreaterOrEqual},
});

Formula plain_number(u64 value) {
    return {{Step::Number, static_cast<s64>(value)}};
}

// The program of one piece. Each function returns whether it could follow.
class PieceReader {
public:
    explicit PieceReader(Dwarf_Attribute& attribute) : attribute_{attribute} {}

    VariablePiece read(std::span<const Dwarf_Op> program, u32 size) {
        for (const Dwarf_Op& operation : program) {
            // A register or a value ends its program.
            if (kind_ != PieceKind::Memory || !follow(operation)) {
                return {PieceKind::Missing, size};
            }
        }
        return stack_.empty() ? VariablePiece{PieceKind::Missing, size}
                              : VariablePiece{kind_, size, stack_.back()};
    }

private:
    bool push(Formula formula) {
        stack_.push_back(std::move(formula));
        return stack_.size() <= longest_formula && stack_.back().size() <= longest_formula;
    }

    bool push_register(u64 number) {
        return number < c_register_count && push({{Step::Register, static_cast<s64>(number)}});
    }

    bool combine(Step step) {
        if (stack_.size() < 2) {
            return false;
        }
        Formula both = stack_.end()[-2];
        both.insert(both.end(), stack_.back().begin(), stack_.back().end());
        both.push_back({step});
        stack_.resize(stack_.size() - 2);
        return push(std::move(both));
    }

    bool combine_with(u64 number, Step step) { return push(plain_number(number)) && combine(step); }

    bool copy(u64 depth) {
        return depth < stack_.size() && push(stack_[stack_.size() - 1 - depth]);
    }

    // The top one goes under the others.
    bool rotate(std::ptrdiff_t count) {
        if (std::ssize(stack_) < count) {
            return false;
        }
        std::rotate(stack_.end() - count, stack_.end() - 1, stack_.end());
        return true;
    }

    bool drop() {
        if (stack_.empty()) {
            return false;
        }
        stack_.pop_back();
        return true;
    }

    bool read_memory(u64 size) {
        if (stack_.empty() || size < 1 || size > 4) {
            return false;
        }
        stack_.back().push_back({Step::Read, static_cast<s64>(size)});
        return stack_.back().size() <= longest_formula;
    }

    bool push_address(Dwarf_Addr address) { return address != 0 && push(plain_number(address)); }

    bool push_indexed_address(const Dwarf_Op& operation) {
        Dwarf_Attribute found;
        Dwarf_Addr address = 0;
        return dwarf_getlocation_attr(&attribute_, &operation, &found) == 0 &&
               dwarf_formaddr(&found, &address) == 0 && push_address(address);
    }

    bool push_bytes(const Dwarf_Op& operation) {
        Dwarf_Block block;
        if (dwarf_getlocation_implicit_value(&attribute_, &operation, &block) != 0 ||
            block.length > sizeof(u64)) {
            return false;
        }
        u64 value = 0;
        for (const u8 byte : std::span{block.data, block.length}) {
            value = value << 8 | byte;
        }
        return push(plain_number(value));
    }

    bool follow(const Dwarf_Op& operation) {
        const unsigned code = operation.atom;
        const u64 number = operation.number;
        if (code >= DW_OP_lit0 && code <= DW_OP_lit31) {
            return push(plain_number(code - DW_OP_lit0));
        }
        if (code >= DW_OP_const1u && code <= DW_OP_consts) {
            return push(plain_number(number));
        }
        if (code >= DW_OP_reg0 && code <= DW_OP_reg31) {
            kind_ = PieceKind::Register;
            return push_register(code - DW_OP_reg0);
        }
        if (code >= DW_OP_breg0 && code <= DW_OP_breg31) {
            return push_register(code - DW_OP_breg0) && combine_with(number, Step::Add);
        }
        for (const auto& [binary, step] : binary_steps) {
            if (code == binary) {
                return combine(step);
            }
        }
        switch (code) {
            case DW_OP_addr: return push_address(number);
            case DW_OP_addrx: return push_indexed_address(operation);
            case DW_OP_fbreg: return push({{Step::FrameBase}}) && combine_with(number, Step::Add);
            case DW_OP_call_frame_cfa: return push({{Step::CallerStack}});
            case DW_OP_plus_uconst: return combine_with(number, Step::Add);
            case DW_OP_neg: return combine_with(~u64{0}, Step::Multiply);
            case DW_OP_not: return combine_with(~u64{0}, Step::Xor);
            case DW_OP_deref: return read_memory(4);
            case DW_OP_deref_size: return read_memory(number);
            case DW_OP_dup: return copy(0);
            case DW_OP_over: return copy(1);
            case DW_OP_pick: return copy(number);
            case DW_OP_drop: return drop();
            case DW_OP_swap: return rotate(2);
            case DW_OP_rot: return rotate(3);
            case DW_OP_stack_value: kind_ = PieceKind::Value; return true;
            case DW_OP_implicit_value: kind_ = PieceKind::Value; return push_bytes(operation);
            default: return false;
        }
    }

    Dwarf_Attribute& attribute_;
    std::vector<Formula> stack_;
    PieceKind kind_ = PieceKind::Memory;
};

std::vector<VariablePiece> pieces_in(std::span<const Dwarf_Op> program, Dwarf_Attribute& attribute,
                                     Allowance& allowance) {
    allowance.spend(sizeof(Whereabouts) + program.size_bytes());
    if (std::ranges::count(program, DW_OP_bit_piece, &Dwarf_Op::atom) != 0) {
        return {};
    }
    std::vector<VariablePiece> pieces;
    while (!program.empty() && pieces.size() < most_pieces) {
        const auto end = std::ranges::find(program, DW_OP_piece, &Dwarf_Op::atom);
        const bool is_last = end == program.end();
        pieces.push_back(PieceReader{attribute}.read({program.begin(), end},
                                                     is_last ? 0 : static_cast<u32>(end->number)));
        allowance.spend(sizeof(VariablePiece) + pieces.back().formula.size() * sizeof(FormulaStep));
        program = {is_last ? end : end + 1, program.end()};
    }
    const bool is_lost =
        std::ranges::count(pieces, PieceKind::Missing, &VariablePiece::kind) == std::ssize(pieces);
    return is_lost ? std::vector<VariablePiece>{} : pieces;
}

}  // namespace

std::vector<Whereabouts> places_of(Dwarf_Die& entry, unsigned attribute, Allowance& allowance) {
    Dwarf_Attribute found;
    if (dwarf_attr(&entry, attribute, &found) == nullptr) {
        return {};
    }
    std::vector<Whereabouts> places;
    Dwarf_Addr base = 0;
    Dwarf_Addr start = 0;
    Dwarf_Addr end = 0;
    Dwarf_Op* program = nullptr;
    std::size_t length = 0;
    for (std::ptrdiff_t next = 0;
         (next = dwarf_getlocations(&found, next, &base, &start, &end, &program, &length)) > 0;) {
        const u32 first = bits<23, 0>(static_cast<u32>(start));
        const CodeRange code = end == ~Dwarf_Addr{0}
                                   ? all_code
                                   : CodeRange{first, first + static_cast<u32>(end - start)};
        if (auto pieces = pieces_in({program, length}, found, allowance); !pieces.empty()) {
            places.push_back({code, std::move(pieces)});
        }
    }
    return places;
}

// In a function without a frame pointer, GCC for the 68000 miscounts the places on the stack that
// it finds by following values: most by 16 bytes, some by more. A variable's declared home is
// right.
void forget_tracked_stack_places(std::vector<Whereabouts>& places, bool is_argument) {
    const auto offset_of = [](const VariablePiece& piece) {
        const Formula& formula = piece.formula;
        const bool is_plain = piece.kind == PieceKind::Memory && formula.size() == 3 &&
                              formula[0].kind == Step::FrameBase;
        return is_plain ? std::optional{formula[1].number} : std::nullopt;
    };
    std::set<s64> homes;
    if (!places.empty() && (is_argument || places[0].code.holds(0))) {
        for (const VariablePiece& piece : places[0].pieces) {
            if (const auto offset = offset_of(piece)) {
                homes.insert(*offset);
            }
        }
    }
    for (Whereabouts& place : places) {
        for (VariablePiece& piece : place.pieces) {
            const auto offset = offset_of(piece);
            if (std::ranges::count(piece.formula, Step::FrameBase, &FormulaStep::kind) != 0 &&
                !(offset && homes.contains(*offset))) {
                piece = {PieceKind::Missing, piece.size};
            }
        }
    }
}

std::vector<Whereabouts> constant_of(Dwarf_Die& entry, Allowance& allowance) {
    if (const auto number = number_of(entry, DW_AT_const_value)) {
        return {{all_code, {{PieceKind::Value, 0, plain_number(*number)}}}};
    }
    Dwarf_Attribute found;
    Dwarf_Block block;
    if (dwarf_formblock(dwarf_attr_integrate(&entry, DW_AT_const_value, &found), &block) != 0) {
        return {};
    }
    std::vector<VariablePiece> pieces;
    for (const u8 byte : std::span{block.data, std::min<std::size_t>(block.length, most_pieces)}) {
        allowance.spend(sizeof(VariablePiece) + sizeof(FormulaStep));
        pieces.push_back({PieceKind::Value, 1, plain_number(byte)});
    }
    return {{all_code, std::move(pieces)}};
}

std::vector<Whereabouts> fixed_at(u32 address) {
    return {{all_code, {{PieceKind::Memory, 0, plain_number(address)}}}};
}

}  // namespace scarab::dwarf
#endif
