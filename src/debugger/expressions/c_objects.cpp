#include "debugger/expressions/c_objects.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "machine/registers.hpp"

namespace scarab::debugger {

namespace {

void check_is_there(const CObject& object) {
    if (object.is_early) {
        throw Error{fmt::format("{} is not set until its function's first line", object.name)};
    }
    if (object.missing_pieces() != 0) {
        throw Error{fmt::format("{} is optimised out here", object.name)};
    }
}

Error wrong_type(const CObject& object, std::string_view lack) {
    return {
        fmt::format("{} has the type {}, which {}", object.name, object.type->spelling(), lack)};
}

}  // namespace

u32 CObject::size() const {
    u32 sum = 0;
    for (const Piece& piece : pieces) {
        sum += piece.size;
    }
    return sum;
}

std::size_t CObject::missing_pieces() const {
    return static_cast<std::size_t>(std::ranges::count(pieces, Piece::Kind::Missing, &Piece::kind));
}

CObject CObjects::result(const CType& type, const Term& value) {
    return {.type = &type,
            .name = "the value",
            .pieces = {{CObject::Piece::Kind::Value, type.size, value}},
            .is_result = true};
}

Term CObjects::plus(const Term& term, s64 offset) {
    return offset == 0 ? term : builder_.binary(TreeNode::Kind::Add, term, builder_.number(offset));
}

CObject CObjects::part(const CObject& whole, u32 offset, u32 size) {
    using Kind = CObject::Piece::Kind;
    CObject object{.name = whole.name, .is_early = whole.is_early};
    if (whole.is_in_memory()) {
        object.pieces.push_back({Kind::Memory, size, plus(whole.pieces[0].term, offset)});
        return object;
    }
    u32 start = 0;
    for (CObject::Piece piece : whole.pieces) {
        const u32 end = start + piece.size;
        const u32 from = std::max(start, offset);
        const u32 to = std::min(end, offset + size);
        if (from < to) {
            if (piece.kind == Kind::Memory) {
                piece.term = plus(piece.term, from - start);
            } else {
                piece.shift += end - to;
            }
            piece.size = to - from;
            object.pieces.push_back(piece);
        }
        start = end;
    }
    if (object.pieces.empty() || object.size() != size) {
        object.pieces = {{.size = size}};
    }
    return object;
}

CObject CObjects::member(const CObject& object, const CType::Member& which) {
    const u32 size = which.bits != 0 ? (which.first_bit + which.bits + 7U) / 8 : which.type->size;
    CObject found = part(object, which.offset, size);
    found.type = which.type;
    found.name = which.name;
    found.first_bit = which.first_bit;
    found.bits = which.bits;
    return found;
}

CObject CObjects::member(const CObject& object, std::string_view name) {
    const CType& type = object.type->plain();
    if (type.kind == CType::Kind::Pointer && type.target->has_members()) {
        return member(pointed_at(object), name);
    }
    if (!type.has_members()) {
        throw wrong_type(object, "has no members");
    }
    const auto found = std::ranges::find(type.members, name, &CType::Member::name);
    if (found == type.members.end()) {
        throw type.is_opaque
            ? wrong_type(object, "no file with debugging information defines")
            : Error{fmt::format("{} has no member called {}", object.type->spelling(), name)};
    }
    return member(object, *found);
}

CObject CObjects::element(const CObject& object, u32 index) {
    return element(object, builder_.number(index), index);
}

CObject CObjects::element(const CObject& object, const Term& index,
                          std::optional<s64> known_index) {
    const CType& type = object.type->plain();
    const bool is_array = type.kind == CType::Kind::Array;
    if (!is_array && type.kind != CType::Kind::Pointer) {
        throw wrong_type(object, "is neither an array nor a pointer");
    }
    const u32 size = type.target->size;
    if (size == 0 && known_index != 0) {
        throw wrong_type(object, "has elements of unknown size");
    }
    CObject found{.name = object.name};
    if (is_array && !object.is_in_memory() && known_index >= 0 && known_index < type.count) {
        found = part(object, static_cast<u32>(*known_index) * size, size);
    } else {
        const Term start = is_array ? address(object) : content(object);
        const Term step = builder_.binary(TreeNode::Kind::Multiply, index, builder_.number(size));
        found.pieces = {{CObject::Piece::Kind::Memory, size,
                         builder_.binary(TreeNode::Kind::Add, start, step)}};
    }
    found.type = type.target;
    return found;
}

CObject CObjects::pointed_at(const CObject& object) {
    const CType& type = object.type->plain();
    if (type.kind == CType::Kind::Pointer && type.target->is(CType::Kind::Void)) {
        throw wrong_type(object, "needs a cast such as (char *)");
    }
    return element(object, 0);
}

const CType& CObjects::pointer_type(const CType& target) {
    return pointer_types_.emplace_back(CType{CType::Kind::Pointer, "", 4, &target});
}

CObject CObjects::pointer_to(const CObject& object) {
    Term value = address(object);
    value.role = Term::Role::Label;
    return result(pointer_type(*object.type), value);
}

Term CObjects::address(const CObject& object) {
    check_is_there(object);
    if (object.is_in_memory()) {
        return object.pieces[0].term;
    }
    const Register* which = object.pieces[0].which;
    const bool points = object.type->is(CType::Kind::Pointer) && !object.is_result;
    throw Error{
        fmt::format("{} has no address{}{}", object.name,
                    which != nullptr ? fmt::format(", since it is in {}", which->name) : "",
                    points ? fmt::format("; for what it points to, write *{}", object.name) : "")};
}

Term CObjects::place(const CObject& object) {
    Term term = builder_.resized(address(object), {24});
    term.role = Term::Role::Label;
    term.label_space = Space::M68k;
    return term;
}

Term CObjects::piece_content(const CObject::Piece& piece) {
    using Kind = TreeNode::Kind;
    if (piece.kind != CObject::Piece::Kind::Memory) {
        const Term low =
            builder_.binary(Kind::ShiftRight, piece.term, builder_.number(s64{piece.shift} * 8));
        return piece.size < 8 ? builder_.resized(low, {piece.size * 8}) : low;
    }
    if (piece.size <= 4) {
        return builder_.memory(piece.term, Space::M68k, {piece.size * 8});
    }
    const Term high = piece_content({piece.kind, piece.size - 4, piece.term});
    return builder_.binary(Kind::BitOr, builder_.binary(Kind::ShiftLeft, high, builder_.number(32)),
                           piece_content({piece.kind, 4, plus(piece.term, piece.size - 4)}));
}

Term CObjects::content(const CObject& object) {
    using Kind = TreeNode::Kind;
    check_is_there(object);
    const u32 size = object.size();
    if (size == 0 || size > 8) {
        throw wrong_type(object, "is no number");
    }
    Term value = piece_content(object.pieces[0]);
    for (const CObject::Piece& piece : std::span{object.pieces}.subspan(1)) {
        value = builder_.binary(Kind::ShiftLeft, value, builder_.number(s64{piece.size} * 8));
        value = builder_.binary(Kind::BitOr, value, piece_content(piece));
    }
    if (object.bits != 0) {
        const u32 below = size * 8 - object.first_bit - object.bits;
        value = builder_.binary(Kind::ShiftRight, value, builder_.number(below));
    }
    if (const unsigned bits = object.bits != 0 ? object.bits : size * 8; bits < 64) {
        value = builder_.resized(value, {bits, object.type->is_signed()});
    }
    value.label_space.reset();
    value.source_space = Space::M68k;
    if (object.type->is(CType::Kind::Pointer)) {
        const bool is_label = object.is_result && object.pieces[0].term.role == Term::Role::Label;
        value.role = is_label ? Term::Role::Label : Term::Role::Pointer;
    }
    return value;
}

Term CObjects::number(const CObject& object) {
    if (object.type->is(CType::Kind::Float)) {
        throw wrong_type(object, "can be shown and set, but not calculated with");
    }
    return object.type->is_whole_number() ? content(object) : place(object);
}

}  // namespace scarab::debugger
