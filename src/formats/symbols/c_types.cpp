#include "formats/symbols/c_types.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace scarab {

namespace {

std::string spelled_around(const CType& type, const std::string& inner, int& parameters_left);

std::string with_blank_between(const std::string& left, const std::string& right) {
    return left.empty() || right.empty() ? left + right : left + ' ' + right;
}

std::string spelled_parameters(const CType& function, int& parameters_left) {
    std::string list;
    for (const CType::Member& parameter : function.members) {
        list += list.empty() ? "" : ", ";
        if (--parameters_left < 0) {
            return list + "...";
        }
        list += spelled_around(*parameter.type, "", parameters_left);
    }
    return list.empty() ? "void" : list;
}

// `inner` is the part of the declarator that has been spelled so far.
std::string spelled_around(const CType& type, const std::string& inner, int& parameters_left) {
    using enum CType::Kind;
    const auto target_around = [&](const std::string& text) {
        return spelled_around(*type.target, text, parameters_left);
    };
    const auto tagged = [&](const std::string& keyword) {
        return with_blank_between(keyword + (type.name.empty() ? "{...}" : type.name), inner);
    };
    const std::string bound = inner.starts_with('*') ? '(' + inner + ')' : inner;
    switch (type.kind) {
        case Pointer: return target_around('*' + inner);
        case Array:
            return target_around(type.count ? fmt::format("{}[{}]", bound, *type.count)
                                            : bound + "[]");
        case Function:
            return target_around(
                fmt::format("{}({})", bound, spelled_parameters(type, parameters_left)));
        case Qualified: {
            if (type.target->kind == Pointer) {
                return target_around(
                    type.name.empty() ? inner : with_blank_between(' ' + type.name, inner));
            }
            // GCC qualifies both an array and its elements.
            const std::string rest = target_around(inner);
            const bool repeats =
                type.target->kind == Array && rest.find(type.name) != std::string::npos;
            return repeats ? rest : with_blank_between(type.name, rest);
        }
        case Struct: return tagged("struct ");
        case Union: return tagged("union ");
        case Enum: return tagged("enum ");
        case Void: return with_blank_between("void", inner);
        default: return with_blank_between(type.name.empty() ? "?" : type.name, inner);
    }
}

}  // namespace

const CType& CType::plain() const {
    return kind == Kind::Typedef || kind == Kind::Qualified ? target->plain() : *this;
}

bool CType::is_whole_number() const {
    const bool fits = size >= 1 && size <= 8;
    return fits && (is(Kind::Signed) || is(Kind::Unsigned) || is(Kind::Boolean) || is(Kind::Enum) ||
                    is(Kind::Pointer));
}

bool CType::is_signed() const {
    return is(Kind::Signed) || std::ranges::any_of(plain().enumerators, [](const Enumerator& each) {
               return each.value < 0;
           });
}

std::string CType::spelling() const {
    int parameters_left = 16;
    return spelled_around(*this, "", parameters_left);
}

}  // namespace scarab
