#include "formats/demos/native_header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "formats/demos/pad_lines.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::demos {

namespace {

using Words = std::span<const std::string>;

// Text in quotes is one word, and may hold a '#'.
Result<std::vector<std::string>> header_words(std::string_view rest) {
    constexpr std::size_t longest_line = 4096;
    if (rest.size() > longest_line) {
        return Error{fmt::format("a header line may be {} bytes long at most", longest_line)};
    }
    std::vector<std::string> words;
    for (rest = trimmed(rest); !rest.empty() && rest[0] != '#'; rest = trimmed(rest)) {
        if (rest[0] != '"') {
            std::string_view bare = without_comment(rest);
            rest.remove_prefix(words.emplace_back(take_word(bare)).size());
            continue;
        }
        std::string word;
        std::size_t at = 1;
        for (; at < rest.size() && rest[at] != '"'; ++at) {
            at += rest[at] == '\\' && at + 1 < rest.size() ? 1 : 0;
            word += rest[at];
        }
        if (at == rest.size()) {
            return Error{"a closing quote is missing"};
        }
        words.push_back(printable(word));
        rest.remove_prefix(at + 1);
    }
    return words;
}

template <typename Number, typename Field>
bool read_header_number(std::string_view word, Field& field, int base = 10) {
    const auto number = word.starts_with('-') ? std::nullopt : whole_number<Number>(word, base);
    if (number) {
        field = *number;
    }
    return number.has_value();
}

bool read_rom_line(Words words, Demo& demo) {
    RomIdentity& rom = demo.rom.emplace();
    rom.title = words.size() > 1 ? words[1] : "";
    rom.serial = words.size() > 2 ? words[2] : "";
    return words[0].size() == 8 && read_header_number<u32>(words[0], rom.crc32, 16);
}

bool read_region_line(Words words, Demo& demo) {
    for (const Region region : all_regions) {
        if (words[0] == region_code(region)) {
            demo.region = region;
        }
    }
    return demo.region.has_value();
}

// A device that has pads is followed by the number of their buttons.
Result<PortDevice> read_device(std::string_view word, Demo& demo) {
    const int buttons = word.ends_with('6') ? 6 : word.ends_with('3') ? 3 : 0;
    auto device = parse_port_device(word.substr(0, word.size() - (buttons != 0 ? 1 : 0)));
    if (!device || (pads_on(*device) != 0) != (buttons != 0)) {
        return Error{
            fmt::format("this Scarab has no device {}: it knows none, mouse, and pad, team-player "
                        "and 4-way-play with 3 or 6 after them",
                        quoted_excerpt(word))};
    }
    if (buttons != 0 && std::exchange(demo.pad_buttons, buttons).value_or(buttons) != buttons) {
        return Error{"this Scarab needs all pads to be alike"};
    }
    return device;
}

Result<> read_ports_line(Words words, Demo& demo) {
    if (words.size() != 2) {
        return Error{"\"ports\" takes a device for each of two ports"};
    }
    const auto first = read_device(words[0], demo);
    const auto second = first ? read_device(words[1], demo) : first;
    const auto ports = second ? Ports::of(*first, *second) : second.error();
    if (!ports) {
        return ports.error();
    }
    demo.ports = *ports;
    return {};
}

bool read_board_line(Words words, Demo& demo) {
    demo.board = words[0];
    return !demo.board.empty() && std::ranges::all_of(demo.board, [](char letter) {
        return letter > ' ' && letter <= '~' && letter != '#' && letter != '"';
    });
}

struct HeaderLine {
    std::string_view keyword;
    std::string_view takes;
    bool (*read)(Words, Demo&);  // false for a bad value
    std::size_t most_words = 1;
};

constexpr std::array<HeaderLine, 11> header_lines{{
    {"author", "a name in quotes",
     [](Words words, Demo& demo) {
         demo.author = symbol_words::displayable(words[0]);
         return true;
     }},
    {"rerecords", "a number",
     [](Words words, Demo& demo) { return read_header_number<u32>(words[0], demo.rerecords); }},
    {"emulation", "a number",
     [](Words words, Demo& demo) { return read_header_number<int>(words[0], demo.emulation); }},
    {"rom", "a CRC-32 of eight hex digits, then a title and a serial in quotes", read_rom_line, 3},
    {"region", "us, jp or eu", read_region_line},
    {"tmss", "on or off",
     [](Words words, Demo& demo) {
         demo.tmss = words[0] == "on";
         return words[0] == "on" || words[0] == "off";
     }},
    {"board", "the name of a board", read_board_line},
    {"fm", "ym2612 or ym3438",
     [](Words words, Demo& demo) {
         demo.fm = words[0];
         return demo.fm == "ym2612" || demo.fm == "ym3438";
     }},
    {"power-on", "zero, random or random:SEED",
     [](Words words, Demo& demo) {
         demo.power_on = PowerOn::parse(words[0]);
         return demo.power_on.has_value();
     }},
    {"needs", "gens-state",
     [](Words words, Demo& demo) {
         demo.needs_gens_state = words[0] == "gens-state";
         return demo.needs_gens_state;
     }},
    {"start", "a frame number",
     [](Words words, Demo& demo) { return read_header_number<u32>(words[0], demo.first_frame); }},
}};

}  // namespace

template <typename Number>
Result<> append_hex_numbers(std::string_view words, std::size_t width,
                            std::vector<Number>& numbers) {
    for (auto word = take_word(words); !word.empty(); word = take_word(words)) {
        for (std::size_t at = 0; at < word.size(); at += width) {
            const std::string_view digits = word.substr(at, width);
            const auto number = whole_number<Number>(digits, 16);
            if (!number || digits.size() < width) {
                return Error{fmt::format("{} is not {} hex digits", quoted_excerpt(digits), width)};
            }
            numbers.push_back(*number);
        }
    }
    return {};
}

template Result<> append_hex_numbers(std::string_view, std::size_t, std::vector<u16>&);

Result<> HeaderReader::read(std::string_view keyword, std::string_view rest, Demo& demo) {
    if (keyword == "save-ram" || keyword == "state") {
        return append_hex_numbers(without_comment(rest), 2,
                                  keyword == "state" ? demo.state : demo.save_ram);
    }
    const auto* const line = std::ranges::find(header_lines, keyword, &HeaderLine::keyword);
    if (line == header_lines.end() && keyword != "ports") {
        return Error{fmt::format("{} is neither a frame number nor a word of the header",
                                 quoted_excerpt(keyword))};
    }
    if (!seen_.emplace(keyword).second) {
        return Error{fmt::format("a second \"{}\" line", keyword)};
    }
    const bool holds_names = keyword == "author" || keyword == "rom";
    const auto words = header_words(holds_names ? std::string{rest} : to_lower(rest));
    if (!words) {
        return words.error();
    }
    if (keyword == "ports") {
        return read_ports_line(*words, demo);
    }
    if (words->empty() || words->size() > line->most_words || !line->read(*words, demo)) {
        return Error{fmt::format("\"{}\" takes {}", keyword, line->takes)};
    }
    return {};
}

}  // namespace scarab::demos
