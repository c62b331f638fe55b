// C's typed values, as nodes of an expression. What cannot be done is thrown as an `Error`.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "debugger/expressions/builder.hpp"
#include "debugger/expressions/c_scope.hpp"

namespace scarab::debugger {

// A variable, a part of one, or a result that has a type.
struct CObject {
    struct Piece {
        using Kind = VariablePiece::Kind;

        Kind kind = Kind::Missing;
        u32 size = 0;
        Term term{};                      // its address if it is in memory, or else its value
        const Register* which = nullptr;  // that holds it
        u32 shift = 0;                    // how many of the value's low bytes are not its own
    };

    const CType* type = nullptr;
    std::string name{};           // for messages
    std::vector<Piece> pieces{};  // at least one, and the highest bytes first
    u8 first_bit = 0;             // of a bit field, as in `CType::Member`
    u8 bits = 0;
    bool is_result = false;  // of a cast or an operator, and so no variable
    bool is_early = false;   // missing only because its function's prologue has not yet run

    // Of all pieces, which for a bit field is not its type's.
    [[nodiscard]] u32 size() const;
    [[nodiscard]] bool is_in_memory() const {
        return pieces.size() == 1 && pieces[0].kind == Piece::Kind::Memory;
    }
    [[nodiscard]] std::size_t missing_pieces() const;
};

class CObjects {
public:
    CObjects(TreeBuilder& builder, const DebugInfo* info) : builder_{builder}, info_{info} {}

    CObject variable(FoundVariable found);
    static CObject result(const CType& type, const Term& value);

    CObject member(const CObject& object, std::string_view name);
    CObject member(const CObject& object, const CType::Member& which);
    // Of an array or a pointer. `known_index` is needed for an array that is not in memory.
    CObject element(const CObject& object, const Term& index, std::optional<s64> known_index);
    CObject element(const CObject& object, u32 index);
    CObject pointed_at(const CObject& object);
    CObject pointer_to(const CObject& object);
    const CType& pointer_type(const CType& target);

    // Its bits, extended as its type says. It may have 8 bytes.
    Term content(const CObject& object);
    // In a calculation: an array, a struct or a function is its `place`.
    Term number(const CObject& object);
    // As a label would give it.
    Term place(const CObject& object);

private:
    CObject part(const CObject& whole, u32 offset, u32 size);
    Term address(const CObject& object);
    Term plus(const Term& term, s64 offset);
    Term piece_content(const CObject::Piece& piece);

    // c_locations.cpp
    void add_pieces(CObject& object, const VariablePiece& piece, u32 size, const CFrame* frame);
    CObject::Piece in_register(unsigned number, const CFrame& frame);
    std::optional<Term> register_value(unsigned number, const CFrame& frame);
    std::optional<Term> frame_value(const FormulaStep& step, const CFrame& frame);
    std::optional<Term> worked_out(const Formula& formula, const CFrame* frame);

    TreeBuilder& builder_;
    const DebugInfo* info_;
    std::deque<CType> pointer_types_;
    bool in_frame_base_ = false;
};

}  // namespace scarab::debugger
