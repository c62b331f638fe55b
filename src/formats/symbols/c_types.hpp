// The types of a C program, laid out for the 68000.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/integers.hpp"

namespace scarab {

// Following `target` always ends. Members and parameters may lead back to their own type.
struct CType {
    enum class Kind : u8 {
        Void,
        Signed,
        Unsigned,
        Boolean,
        Float,
        Enum,
        Pointer,
        Array,
        Struct,
        Union,
        Function,
        Typedef,
        Qualified,  // by `name`; with none, a declaration that stands for its definition
        Unknown,
    };

    struct Member {
        std::string name;
        const CType* type = nullptr;
        u32 offset = 0;
        // A bit field has `bits`, and starts `first_bit` below the top of the byte at `offset`.
        u8 first_bit = 0;
        u8 bits = 0;
    };

    struct Enumerator {
        std::string name;
        s64 value = 0;
    };

    Kind kind = Kind::Void;
    std::string name{};             // of a struct, union or enum, its tag
    u32 size = 0;                   // 0 if it is not known
    const CType* target = nullptr;  // what it points to, holds, returns or stands for
    std::optional<u32> count{};     // of an array's elements
    // With those of anonymous members in their place. A function's are its parameters.
    std::vector<Member> members{};
    std::vector<Enumerator> enumerators{};
    bool is_opaque = false;  // declared, and defined nowhere

    // Without typedefs and qualifiers.
    [[nodiscard]] const CType& plain() const;
    // These look through typedefs and qualifiers.
    [[nodiscard]] bool is(Kind wanted) const { return plain().kind == wanted; }
    [[nodiscard]] bool has_members() const { return is(Kind::Struct) || is(Kind::Union); }
    // An integer, an enum or a pointer.
    [[nodiscard]] bool is_whole_number() const;
    [[nodiscard]] bool is_signed() const;

    // As in a cast: "const char *", "u16 [2][3]", "void (*)(int)".
    [[nodiscard]] std::string spelling() const;
};

}  // namespace scarab
