// Which bytes were written in each stretch of a timeline, so that a search can pass over the rest.
// It may name more than were: what a dropped future wrote stays in it.
#pragma once

#include <map>
#include <memory>

#include "machine/written_bytes.hpp"
#include "player/copy_on_write.hpp"

namespace scarab {

class Machine;

class WriteLog {
public:
    // For before each run. What the machine has written since the last call was in the run before.
    void begin_run(s64 run, Machine& machine);
    // For before a search.
    void catch_up(Machine& machine);

    // In the runs from `first` to before `end`.
    [[nodiscard]] bool may_touch(Location start, u32 length, s64 first, s64 end) const;
    [[nodiscard]] std::size_t size() const { return stretches_->size() * sizeof(WrittenBytes); }

private:
    CopyOnWrite<std::map<s64, std::shared_ptr<const WrittenBytes>>> stretches_;
    s64 open_stretch_ = -1;
};

}  // namespace scarab
