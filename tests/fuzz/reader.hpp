// Each of Scarab's parsers behind one signature, for libFuzzer and for the seeded tests alike.
#pragma once

#include <stdexcept>

#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/checksum.hpp"
#include "fuzz/workshop.hpp"

namespace scarab::robustness {

using Input = std::span<const u8>;

// These give whether the input was taken, and throw where Scarab has broken a promise.
bool read_symbols(Workshop& workshop, Input input);
bool read_elf(Workshop& workshop, Input input);
bool read_demos(Workshop& workshop, Input input);
bool read_states(Workshop& workshop, Input input);
bool read_patches(Workshop& workshop, Input input);
bool read_packed(Workshop& workshop, Input input);
bool read_game_files(Workshop& workshop, Input input);
bool read_expressions(Workshop& workshop, Input input);
bool read_projects(Workshop& workshop, Input input);
bool read_settings(Workshop& workshop, Input input);
bool read_small_texts(Workshop& workshop, Input input);
bool read_commands(Workshop& workshop, Input input);
bool read_gdb(Workshop& workshop, Input input);
bool read_dap(Workshop& workshop, Input input);

struct Reader {
    std::string_view name;
    bool (*read)(Workshop&, Input);
};

inline constexpr auto readers = std::to_array<Reader>({
    {"symbols", read_symbols},
    {"elf", read_elf},
    {"demos", read_demos},
    {"states", read_states},
    {"patches", read_patches},
    {"packed", read_packed},
    {"game-files", read_game_files},
    {"expressions", read_expressions},
    {"projects", read_projects},
    {"settings", read_settings},
    {"small-texts", read_small_texts},
    {"commands", read_commands},
    {"gdb", read_gdb},
    {"dap", read_dap},
});

// What the patches are for.
inline constexpr std::string_view unpatched_image = "SEGA MEGA DRIVE (C)SCRB 2026.DEC THE TOMB";

// Inputs for `read_states` that set each 64-bit field to its lowest value, and to its highest.
[[nodiscard]] std::vector<Bytes> extreme_state_changes(Workshop& workshop);

// A fuzzer cannot guess a checksum, so these put the right ones in.
[[nodiscard]] Bytes with_bps_checksums(Input patch);
[[nodiscard]] Bytes with_rnc_checksum(Input block);

// For work that is too slow to do for every input.
[[nodiscard]] inline bool is_one_in(u32 count, Input input) {
    return crc32_of(input) % count == 0;
}

inline void promise(bool holds, std::string_view what, std::string_view text = "") {
    if (!holds) {
        throw std::logic_error{std::string{what} + ": " + printable(text.substr(0, 300))};
    }
}

// It cannot steer a terminal.
inline void promise_plain(std::string_view text) {
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = take_field(rest, "\n\t");
        promise(printable(line) == line, "text is not printable", line);
    }
}

// A refusal must give a cause that can be shown.
template <typename Value>
bool is_taken(const Result<Value>& result) {
    if (!result) {
        promise(!result.error().message.empty(), "a refusal gives no cause");
        promise_plain(result.error().message);
    }
    return static_cast<bool>(result);
}

}  // namespace scarab::robustness
