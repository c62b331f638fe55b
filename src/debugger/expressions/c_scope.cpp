#include "debugger/expressions/c_scope.hpp"

#include <algorithm>
#include <utility>

namespace scarab::debugger {

namespace {

// A function or an inlined copy of one, and its blocks that hold an address.
struct ActiveFunction {
    const CScope* function = nullptr;
    std::vector<const CScope*> blocks{};  // innermost first; the function is the last
};

// Innermost first.
std::vector<ActiveFunction> active_functions(const DebugInfo* info, u32 address) {
    const CFunction* holder = info != nullptr ? info->function_at(address) : nullptr;
    if (holder == nullptr) {
        return {};
    }
    std::vector<ActiveFunction> functions;
    std::vector<const CScope*> blocks;
    for (const CScope* scope : holder->scopes_at(address)) {
        blocks.push_back(scope);
        if (!scope->function.empty()) {
            functions.push_back({scope, std::exchange(blocks, {})});
        }
    }
    return functions;
}

bool is_static_of(const CGlobal& global, const CScope& function) {
    return global.function == function.function && global.unit == function.unit;
}

}  // namespace

const CScope* innermost_function(const DebugInfo* info, u32 address) {
    const auto functions = active_functions(info, address);
    return functions.empty() ? nullptr : functions.front().function;
}

CNames::CNames(const SymbolTable& symbols, std::span<const CFrame> frames)
    : symbols_{symbols},
      info_{symbols.debug_info()},
      frames_{frames},
      innermost_{frames.empty() ? nullptr : innermost_function(info_, frames[0].pc)} {}

std::vector<CNames::Local> CNames::locals() const {
    if (frames_.empty()) {
        return {};
    }
    const CFrame& frame = frames_[0];
    std::vector<Local> found;
    for (const ActiveFunction& active : active_functions(info_, frame.pc)) {
        for (auto block = active.blocks.rbegin(); block != active.blocks.rend(); ++block) {
            for (const CVariable& variable : (*block)->variables) {
                found.push_back({{&variable, &frame}, active.function});
            }
        }
        for (const CGlobal& each : info_->globals) {
            if (is_static_of(each, *active.function)) {
                found.push_back({{&each.variable}, active.function});
            }
        }
    }
    return found;
}

FoundVariable CNames::in_function(const CFrame& frame, std::string_view name,
                                  auto is_wanted) const {
    for (const ActiveFunction& active : active_functions(info_, frame.pc)) {
        if (!is_wanted(*active.function)) {
            continue;
        }
        for (const CScope* block : active.blocks) {
            const auto found = std::ranges::find(block->variables, name, &CVariable::name);
            if (found != block->variables.end()) {
                return {&*found, &frame};
            }
        }
        for (const CGlobal& each : info_->globals_called(name)) {
            if (is_static_of(each, *active.function)) {
                return {&each.variable};
            }
        }
    }
    return {};
}

FoundVariable CNames::local(std::string_view name) const {
    const auto is_innermost = [&](const CScope& function) { return &function == innermost_; };
    return innermost_ != nullptr ? in_function(frames_[0], name, is_innermost) : FoundVariable{};
}

// Away from its own file, a name means what its label does.
FoundVariable CNames::global(std::string_view name) const {
    const Label* label = symbols_.lookup(name);
    auto namesakes = info_->globals_called(name);
    if (namesakes.empty() && label != nullptr) {
        namesakes = info_->globals_called(label->name);  // in another letter case
    }
    const auto rank = [&](const CGlobal& each) {
        const auto address = each.address();
        if (!each.function.empty()) {
            return 0;
        }
        if (innermost_ != nullptr && !each.is_external && each.unit == innermost_->unit) {
            return 4;
        }
        if (address && each.is_external) {
            return 3;
        }
        if (address && label != nullptr && folded_place({Space::M68k, *address}) == label->where) {
            return 2;
        }
        return label == nullptr || label->name != each.variable.name ? 1 : 0;
    };
    const auto best = std::ranges::max_element(namesakes, {}, rank);
    return best != namesakes.end() && rank(*best) > 0 ? FoundVariable{&best->variable}
                                                      : FoundVariable{};
}

FoundVariable CNames::find(std::string_view name) const {
    if (info_ == nullptr) {
        return {};
    }
    FoundVariable found = local(name);
    found = found ? found : global(name);
    return found || frames_.empty()
               ? found
               : in_function(frames_[0], name, [](const CScope&) { return true; });
}

FoundVariable CNames::find(std::string_view owner, std::string_view name) const {
    if (info_ == nullptr) {
        return {};
    }
    const auto is_owner = [&](const CScope& function) { return function.function == owner; };
    for (const CFrame& frame : frames_) {
        if (const FoundVariable found = in_function(frame, name, is_owner)) {
            return found;
        }
    }
    const auto namesakes = info_->globals_called(name);
    const auto found = std::ranges::find(namesakes, owner, &CGlobal::owner);
    return found != namesakes.end() ? FoundVariable{&found->variable} : FoundVariable{};
}

}  // namespace scarab::debugger
