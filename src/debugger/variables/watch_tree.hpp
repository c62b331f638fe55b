// The session's watches and the locals at PC, as rows that open to show their parts.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/flow.hpp"
#include "debugger/variables/variables.hpp"

namespace scarab::debugger {

struct WatchRow {
    enum class Kind : u8 {
        Watch,   // one of `Session::watches`
        Locals,  // the heading over them
        Part,    // a local, a member or an element
        More,    // stands for the elements that are not shown yet
    };

    Kind kind = Kind::Watch;
    Variable variable{};
    std::string problem{};  // why a watch has no value
    std::string path{};     // tells it from other rows, from one reading to the next
    int depth = 0;
    std::size_t watch = 0;  // its index, for a `Watch`
    bool is_open = false;
    bool changed = false;  // since the stop before
};

class WatchTree {
public:
    // Call it before each showing. `stops` rises with each stop of the game.
    void read(const Session& session, u64 stops);
    [[nodiscard]] const std::vector<WatchRow>& rows() const { return rows_; }

    // Opens or closes it, or for `More` shows more. It takes effect in the next `read`.
    void toggle(const WatchRow& row);

private:
    void add_watch(const Session& session, std::size_t index, const std::vector<WatchRow>& before);
    void add_locals(const Session& session);
    void add(const Session& session, WatchRow row);

    std::vector<WatchRow> rows_;
    std::map<std::string, u32> shown_;  // how many children, for each open path
    bool shows_locals_ = true;
    // Texts by path, at the last stop and at the one before.
    std::map<std::string, std::string> at_stop_;
    std::map<std::string, std::string> earlier_;
    // As last read.
    std::vector<std::string> watches_;
    bool is_stale_ = true;
    bool was_running_ = false;
    u64 revision_ = 0;
    u64 stops_ = 0;
    Processor cpu_ = Processor::M68k;
};

}  // namespace scarab::debugger
