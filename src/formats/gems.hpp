// The data of GEMS, Sega of America's sound driver: the 68000's commands, and the sample bank.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "base/files.hpp"

namespace scarab::gems {

// In Z80 RAM. The 68000 puts $FF, a command's number and its arguments into the ring.
inline constexpr u32 ring_address = 0x1B40;
inline constexpr u32 ring_size = 64;
inline constexpr u32 write_index_address = 0x0036;
inline constexpr u8 command_mark = 0xFF;

// Addresses in the ROM.
struct Banks {
    static constexpr std::array<std::string_view, 4> names{"patches", "envelopes", "sequences",
                                                           "samples"};

    std::array<u32, 4> addresses{};

    [[nodiscard]] u32 samples() const { return addresses[3]; }
    // Whether they can be those of a ROM of that size.
    [[nodiscard]] bool fit(std::size_t rom_size) const;

    bool operator==(const Banks&) const = default;
};

struct Command {
    struct Argument {
        std::string_view name;
        s32 value = 0;
    };

    u8 number = 0;
    Bytes bytes{};  // of its arguments

    // One that is not known has no arguments.
    [[nodiscard]] bool is_whole() const;
    // Such as "start song", or "command 99".
    [[nodiscard]] std::string name() const;
    // The rest need a whole one.
    [[nodiscard]] std::vector<Argument> arguments() const;
    // Such as "channel 2, note 48".
    [[nodiscard]] std::string arguments_text() const;
    // Those that it sets, if it is the command for that.
    [[nodiscard]] std::optional<Banks> banks() const;
};

// The 68000's side of the driver is shorter than this.
inline constexpr s64 library_reach = 0x400;

// Where it loads the addresses of the index and the ring.
[[nodiscard]] std::optional<u32> find_library(std::span<const u8> rom);
// What the game passes to that library as four constants, unless it passes several sets.
[[nodiscard]] std::optional<Banks> find_banks(std::span<const u8> rom, u32 library);

inline constexpr u32 sample_entry_size = 12;
inline constexpr u32 most_samples = 256;

struct Sample {
    u32 number = 0;
    u32 entry = 0;  // an address, like `data`
    u32 data = 0;
    u32 size = 0;  // in bytes; zero for an entry that is not in use
    u32 loop_size = 0;
    u8 flags = 0;

    [[nodiscard]] bool is_four_bit() const { return bit<7>(flags); }
    [[nodiscard]] u32 length() const { return is_four_bit() ? 2 * size : size; }
    // How many of the last levels repeat.
    [[nodiscard]] u32 loop_length() const { return is_four_bit() ? 2 * loop_size : loop_size; }
    // `fm_rate` is the FM chip's, whose timer paces the DAC.
    [[nodiscard]] u32 rate(double fm_rate) const;
    [[nodiscard]] double seconds(double fm_rate) const { return 1.0 * length() / rate(fm_rate); }
};

// `table` holds what lies at `address`. The count is not stored, so the list ends at the first
// sample's data, or before an entry that cannot be one.
[[nodiscard]] Result<std::vector<Sample>> parse_samples(std::span<const u8> table, u32 address,
                                                        std::size_t rom_size);
// As the DAC gets them: unsigned, and a byte each.
[[nodiscard]] Bytes levels_of(const Sample& sample, std::span<const u8> data);

}  // namespace scarab::gems
