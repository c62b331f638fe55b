#include "formats/symbols/debug_info.hpp"

#include <algorithm>

namespace scarab {

std::span<const VariablePiece> pieces_at(std::span<const Whereabouts> places, u32 pc) {
    for (const Whereabouts& place : places) {
        if (place.code.holds(pc) && !place.pieces.empty()) {
            return place.pieces;
        }
    }
    return {};
}

std::optional<u32> CGlobal::address() const {
    const auto pieces = pieces_at(variable.places, 0);
    if (pieces.size() != 1 || pieces[0].kind != VariablePiece::Kind::Memory ||
        pieces[0].formula.size() != 1 || pieces[0].formula[0].kind != FormulaStep::Kind::Number) {
        return std::nullopt;
    }
    return static_cast<u32>(pieces[0].formula[0].number);
}

std::vector<const CScope*> CFunction::scopes_at(u32 address) const {
    const auto holds_it = [&](const CScope& each) {
        return std::ranges::any_of(each.code, [&](CodeRange code) { return code.holds(address); });
    };
    std::vector<const CScope*> scopes{&scope};
    while (true) {
        const std::vector<CScope>& inner = scopes.front()->inner;
        const auto next = std::ranges::find_if(inner, holds_it);
        if (next == inner.end()) {
            return scopes;
        }
        scopes.insert(scopes.begin(), &*next);
    }
}

const CFunction* DebugInfo::function_at(u32 address) const {
    const auto later = std::ranges::upper_bound(
        function_ranges, address, {}, [](const FunctionRange& each) { return each.code.start; });
    return later != function_ranges.begin() && later[-1].code.holds(address)
               ? &functions[later[-1].function]
               : nullptr;
}

std::span<const CGlobal> DebugInfo::globals_called(std::string_view name) const {
    const auto name_of = [](const CGlobal& each) { return std::string_view{each.variable.name}; };
    return {std::ranges::lower_bound(globals, name, {}, name_of),
            std::ranges::upper_bound(globals, name, {}, name_of)};
}

}  // namespace scarab
