// Scopes, variables and expressions. Each request gives its response's body.
#pragma once

#include <vector>

#include "debugger/session.hpp"
#include "debugger/variables/variables.hpp"
#include "remote/dap/messages.hpp"

namespace scarab::remote::dap {

// The references that it gives out last until the game moves.
class Values {
public:
    Values(debugger::Session& session, const Client& client) : session_{session}, client_{client} {}

    void forget() { containers_.clear(); }

    Result<Json> scopes(const Json& arguments);
    Result<Json> variables(const Json& arguments);
    Result<Json> evaluate(const Json& arguments);
    Result<Json> set_variable(const Json& arguments);
    Result<Json> set_expression(const Json& arguments);

    // A child of a "variablesReference" by its "name", or else that name as an expression.
    [[nodiscard]] Result<debugger::Variable> named(const Json& arguments) const;

private:
    struct Container {
        enum class Kind : u8 { Locals, Globals, Registers, Children };

        Kind kind;
        FrameId frame{};
        debugger::Variable parent{};
    };

    [[nodiscard]] Result<const Container*> container_in(const Json& arguments) const;
    [[nodiscard]] std::vector<debugger::Variable> content_of(const Container& container, u32 first,
                                                             u32 count) const;
    std::size_t reference_to(Container container);
    Json value_json(const debugger::Variable& variable, const char* text_key);
    Result<Json> assign(const Result<debugger::Variable>& target, const Json& arguments);

    debugger::Session& session_;
    const Client& client_;
    std::vector<Container> containers_;  // a reference counts from 1
};

}  // namespace scarab::remote::dap
