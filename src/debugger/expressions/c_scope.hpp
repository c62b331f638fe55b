// Which C variable a name means.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "debugger/expressions/c_frame.hpp"
#include "debugger/symbols/symbol_table.hpp"

namespace scarab::debugger {

struct FoundVariable {
    const CVariable* variable = nullptr;
    const CFrame* frame = nullptr;  // for a local

    explicit operator bool() const { return variable != nullptr; }
};

class CNames {
public:
    struct Local {
        FoundVariable found;
        const CScope* function = nullptr;
    };

    // `frames` are the one whose names count and then its callers; none leaves the globals.
    CNames(const SymbolTable& symbols, std::span<const CFrame> frames);

    // Those in scope, with its functions' statics: the innermost function's first, and of each the
    // outermost block's first.
    [[nodiscard]] std::vector<Local> locals() const;

    // Of the innermost function alone.
    [[nodiscard]] FoundVariable local(std::string_view name) const;
    // A local, else a global, else a local of a function that this one is inlined in.
    [[nodiscard]] FoundVariable find(std::string_view name) const;
    // `owner` is a function, which may be a caller, or a unit.
    [[nodiscard]] FoundVariable find(std::string_view owner, std::string_view name) const;

private:
    [[nodiscard]] FoundVariable in_function(const CFrame& frame, std::string_view name,
                                            auto is_wanted) const;
    [[nodiscard]] FoundVariable global(std::string_view name) const;

    const SymbolTable& symbols_;
    const DebugInfo* info_;
    std::span<const CFrame> frames_;
    const CScope* innermost_ = nullptr;  // function
};

// The innermost function at that address, which may be an inlined one; or null.
[[nodiscard]] const CScope* innermost_function(const DebugInfo* info, u32 address);

}  // namespace scarab::debugger
