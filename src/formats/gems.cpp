#include "formats/gems.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/little_endian.hpp"
#include "formats/rom_header.hpp"

namespace scarab::gems {

namespace {

constexpr u8 set_banks = 11;
constexpr std::size_t address_size = 3;

struct Kind {
    u8 number;
    std::string_view name;
    std::array<std::string_view, 4> arguments{};  // the unused ones are empty
};

// As the dispatcher of ScummVM's port of the driver has them.
constexpr auto kinds = std::to_array<Kind>({
    {0, "note on", {"channel", "note"}},
    {1, "note off", {"channel", "note"}},
    {2, "set patch", {"channel", "patch"}},
    {3, "reload patch", {"patch"}},
    {4, "pitch bend", {"channel", "bend"}},
    {5, "set tempo", {"tempo"}},
    {6, "set envelope", {"channel", "envelope"}},
    {7, "retrigger", {"channel", "on"}},
    {set_banks, "set banks", Banks::names},
    {12, "pause"},
    {13, "resume"},
    {14, "sustain", {"channel", "on"}},
    {16, "start song", {"song"}},
    {18, "stop song", {"song"}},
    {20, "set priority", {"channel", "priority"}},
    {22, "stop all"},
    {23, "mute track", {"song", "track", "on"}},
    {26, "set sample rate", {"channel", "divider"}},
    {27, "set mailbox", {"mailbox", "value"}},
    {28, "lock channel", {"channel"}},
    {29, "unlock channel", {"channel"}},
    {30, "bend track", {"song", "track", "bend"}},
    {31, "set volume", {"channel", "attenuation"}},
    {32, "master volume", {"attenuation"}},
});

Kind kind_of(u8 number) {
    const auto* const kind = std::ranges::find(kinds, number, &Kind::number);
    return kind != kinds.end() ? *kind : Kind{number, ""};
}

std::size_t size_of(const Kind& kind, std::string_view argument) {
    if (argument.empty()) {
        return 0;
    }
    return kind.number == set_banks ? address_size : argument == "bend" ? 2 : 1;
}

// Of a JSR or BSR, whose operand takes up to four bytes.
std::optional<s64> call_target(const u8* code, u32 address) {
    const auto word = static_cast<s16>(load_be16(code + 2));
    switch (load_be16(code)) {
        case 0x4EB9: return load_be32(code + 2);
        case 0x4EB8: return word;
        case 0x4EBA:
        case 0x6100: return s64{address} + 2 + word;
        default: return std::nullopt;
    }
}

constexpr u32 push_size = 6;

// Four of MOVE.L #n,-(SP) or PEA n, the last argument first.
std::optional<Banks> pushed_banks(const u8* code) {
    Banks banks;
    for (std::size_t index = banks.addresses.size(); index-- > 0; code += push_size) {
        if (load_be16(code) != 0x2F3C && load_be16(code) != 0x4879) {
            return std::nullopt;
        }
        banks.addresses[index] = load_be32(code + 2);
    }
    return banks;
}

Sample sample_in(std::span<const u8> entry, u32 table, u32 number) {
    const auto field = [&](std::size_t place, std::size_t size) {
        return load_little_endian(entry.subspan(place, size));
    };
    const u32 size = field(6, 2);
    return {.number = number,
            .entry = table + number * sample_entry_size,
            .data = table + field(1, 3) + field(4, 2),
            .size = size,
            .loop_size = bit<4>(entry[0]) ? std::min(field(8, 2), size) : 0,
            .flags = entry[0]};
}

}  // namespace

// A game may do without any bank but its sequences.
bool Banks::fit(std::size_t rom_size) const {
    return addresses[2] >= rom_header_end && std::ranges::max(addresses) <= rom_size;
}

bool Command::is_whole() const {
    const Kind kind = kind_of(number);
    std::size_t size = 0;
    for (const std::string_view argument : kind.arguments) {
        size += size_of(kind, argument);
    }
    return bytes.size() == size;
}

std::string Command::name() const {
    const std::string_view known = kind_of(number).name;
    return known.empty() ? fmt::format("command {}", number) : std::string{known};
}

std::vector<Command::Argument> Command::arguments() const {
    const Kind kind = kind_of(number);
    std::vector<Argument> all;
    std::span rest{bytes};
    for (const std::string_view argument : kind.arguments) {
        if (const std::size_t size = size_of(kind, argument); size != 0) {
            const auto value = static_cast<s32>(load_little_endian(rest.first(size)));
            all.push_back({argument, size == 2 ? static_cast<s16>(value) : value});
            rest = rest.subspan(size);
        }
    }
    return all;
}

std::string Command::arguments_text() const {
    std::string text;
    for (const auto& [argument, value] : arguments()) {
        text += text.empty() ? "" : ", ";
        text += number == set_banks ? fmt::format("{} ${:06X}", argument, value)
                                    : fmt::format("{} {}", argument, value);
    }
    return text;
}

std::optional<Banks> Command::banks() const {
    if (number != set_banks) {
        return std::nullopt;
    }
    Banks set;
    std::ranges::transform(arguments(), set.addresses.begin(), &Argument::value);
    return set;
}

std::optional<u32> find_library(std::span<const u8> rom) {
    // lea $A00036,a0 and lea $A01B40,a1
    constexpr std::array<u8, 12> code{0x41, 0xF9, 0, 0xA0, 0,    0x36,
                                      0x43, 0xF9, 0, 0xA0, 0x1B, 0x40};
    const std::size_t place = text_of(rom).find(text_of(code));
    return place != std::string_view::npos ? std::optional{static_cast<u32>(place)} : std::nullopt;
}

std::optional<Banks> find_banks(std::span<const u8> rom, u32 library) {
    constexpr u32 pushes_size = 4 * push_size;
    constexpr u32 longest_call = 6;
    std::optional<Banks> found;
    for (u32 place = 0; place + pushes_size + longest_call <= rom.size(); place += 2) {
        const auto banks = pushed_banks(&rom[place]);
        if (!banks || !banks->fit(rom.size())) {
            continue;
        }
        const auto target = call_target(&rom[place + pushes_size], place + pushes_size);
        if (target && std::abs(*target - library) < library_reach) {
            if (found && found != banks) {
                return std::nullopt;
            }
            found = banks;
        }
    }
    return found;
}

// The timer starts at minus the divider, so 0 is its longest period.
u32 Sample::rate(double fm_rate) const {
    const u32 divider = bits<3, 0>(flags);
    return static_cast<u32>(std::lround(fm_rate / (divider == 0 ? 1024 : divider)));
}

Result<std::vector<Sample>> parse_samples(std::span<const u8> table, u32 address,
                                          std::size_t rom_size) {
    std::vector<Sample> samples;
    std::size_t end = std::min<std::size_t>(table.size(), most_samples * sample_entry_size);
    for (u32 number = 0; (number + 1) * sample_entry_size <= end; ++number) {
        const auto entry = table.subspan(number * sample_entry_size, sample_entry_size);
        const Sample sample = sample_in(entry, address, number);
        const u32 offset = load_little_endian(entry.subspan(1, 3));
        if (sample.size != 0) {
            if (offset < (number + 1) * sample_entry_size || sample.data + sample.size > rom_size) {
                break;
            }
            end = std::min<std::size_t>(end, offset);
        }
        samples.push_back(sample);
    }
    while (!samples.empty() && samples.back().size == 0) {
        samples.pop_back();
    }
    if (samples.empty()) {
        return Error{fmt::format("there is no table of GEMS samples at ${:06X}", address)};
    }
    return samples;
}

Bytes levels_of(const Sample& sample, std::span<const u8> data) {
    if (!sample.is_four_bit()) {
        return {data.begin(), data.end()};
    }
    Bytes levels;
    for (const u8 pair : data) {
        levels.push_back(static_cast<u8>(pair << 4));
        levels.push_back(pair & 0xF0);
    }
    return levels;
}

}  // namespace scarab::gems
