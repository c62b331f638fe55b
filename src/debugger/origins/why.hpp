// Follows a value back to where it came from.
#pragma once

#include "debugger/origins/tracer.hpp"

namespace scarab::debugger {

struct Link {
    Write write;  // with its site `as_listed`; by nobody where a trail ends in memory never written
    // The value's own trail has depth 0. That of a second operand or of a table's index is one
    // deeper, and comes straight after the link that used it.
    int depth = 0;
    Role role = Role::Data;  // of this value, in the link that used it
    // The same instructions made the value from itself this many times in a row, as in a loop.
    // `write` is the last of them.
    u32 times = 1;
    u32 first_value = 0;  // before the first of them
    u32 restores = 0;     // saves and restores that were passed over on the way to this write
    bool is_cut = false;  // the trail goes on, but was not followed
};

// Newest first.
using Chain = std::vector<Link>;

inline constexpr std::size_t usual_chain_length = 16;

[[nodiscard]] Chain why(Tracer& tracer, const Holder& holder, const Moment& moment,
                        std::size_t most_links = usual_chain_length);

// As `last_write`, but where that only put back what had been saved from the same holder, by a
// push and a pop, MOVEM, an interrupt or an exchange, the write before the saving. It gives up
// after 600 frames that had restores, and then gives the earliest restore that it met.
[[nodiscard]] Write last_real_write(Tracer& tracer, const Holder& holder, const Moment& moment);
// The same, but nothing if it takes more than that many frames.
[[nodiscard]] std::optional<Write> last_real_write_within(Tracer& tracer, const Holder& holder,
                                                          const Moment& moment, s64 frames);

}  // namespace scarab::debugger
