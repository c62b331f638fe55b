// The editor's breakpoints. They are kept as it gave them, and placed anew when the program
// changes.
#pragma once

#include <string>
#include <vector>

#include "debugger/variables/variables.hpp"
#include "remote/dap/messages.hpp"
#include "remote/debuggee.hpp"

namespace scarab::remote::dap {

class Breakpoints {
public:
    enum class Kind : u8 { Line, Function, Instruction, Data, Exception };

    explicit Breakpoints(const Client& client) : client_{client} {}

    // For the adapter's capabilities.
    [[nodiscard]] static Json exception_filters();
    // The body of a response to dataBreakpointInfo, which may name a number of "bytes".
    [[nodiscard]] static Json data_info(const debugger::Session& session,
                                        const Result<debugger::Variable>& variable,
                                        const Json& arguments);

    // Replaces those of the kind, or of one source. Without a game they are pending.
    Json set(Kind kind, const Json& arguments, Debuggee* game);
    // Gives those that now have another state than the client knows.
    [[nodiscard]] std::vector<Json> place_anew(Debuggee& game);

    // Adds `reason` and `hitBreakpointIds`, if any of these was hit.
    void explain(const debugger::Stop& stop, const Debuggee& game, Json& event) const;
    [[nodiscard]] bool stops_at(std::string_view filter) const;

private:
    struct Wish {
        Kind kind;
        std::string file;
        Json asked;
        int id = 0;
        Json told{};
    };

    [[nodiscard]] Json place(const Wish& wish, Debuggee* game) const;
    [[nodiscard]] Result<std::vector<debugger::BreakpointSpec>> specs_for(
        const Wish& wish, const debugger::Session& session, Json& state) const;

    const Client& client_;
    std::vector<Wish> wishes_;
    bool has_filters_ = false;  // until then the usual ones hold
    int last_id_ = 0;
};

}  // namespace scarab::remote::dap
