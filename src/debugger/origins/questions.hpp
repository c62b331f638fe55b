// Who wrote a value, and who reads it. Every site in an answer is complete; those of a list are
// `as_listed`.
#pragma once

#include <functional>

#include "debugger/origins/tracer.hpp"

namespace scarab::debugger {

class Session;
struct Line;

// A register, "d0.w", "sr.mask", "[score].w" or an address. For an address, `length` is the number
// of bytes, or zero for the size of the variable that starts there, if that is known and small,
// else one.
[[nodiscard]] Result<Holder> parse_holder(const Session& session, std::string_view text,
                                          u32 length = 0);

// The memory that the instruction uses if that is known, or else its own bytes.
[[nodiscard]] Holder subject_of_line(const Line& line, Processor cpu);

[[nodiscard]] Write who_wrote(Past& past, const Holder& holder);

// The instruction behind the last event that is wanted, up to `until` and from frame `earliest` on.
// It is for events that need no attention, such as a write to a VDP register or a switch of banks.
[[nodiscard]] std::optional<Site> who_caused(Past& past, const Moment& until,
                                             const std::function<bool(const Event&)>& is_wanted,
                                             s64 earliest = 0);

struct History {
    std::vector<Write> writes;  // newest first
    bool is_complete = false;   // there is no earlier one
    bool has_gaps = false;      // see `Write::may_be_superseded`
};

inline constexpr std::size_t usual_history_length = 20;

[[nodiscard]] History history_of(Past& past, const Holder& holder,
                                 std::size_t most = usual_history_length,
                                 bool only_changes = false);

struct Reader {
    Actor actor = Actor::M68k;
    bool is_interrupt = false;  // it fetched its vector there, and `site` had to wait
    Site site;                  // its last read; for a DMA, the instruction that started it
    u64 count = 0;              // how often it ran and read some of the range
    Location lowest{};
    Location highest{};
};

// A program that has run wild has millions.
inline constexpr std::size_t most_readers = 10'000;

struct Readers {
    std::vector<Reader> readers;  // the busiest first
    s64 first_frame = 0;
    s64 last_frame = 0;
    bool is_complete = true;  // or else they are the first to have read
};

// In the last `frames` frames, or with zero in all the past.
[[nodiscard]] Readers who_reads(Past& past, Location start, u32 length, s64 frames = 0);

}  // namespace scarab::debugger
