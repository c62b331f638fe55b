// BizHawk movies: a zip of text files, one of which has a line for each frame.
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "formats/archive.hpp"
#include "formats/demos/codecs.hpp"
#include "formats/demos/pad_lines.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::demos {

namespace {

namespace bk2 {

constexpr std::string_view header_name = "Header.txt";
constexpr std::string_view settings_name = "SyncSettings.json";
constexpr std::string_view log_name = "Input Log.txt";

// In the order of `Button`.
constexpr std::array<std::string_view, 12> button_names{
    "Up", "Down", "Left", "Right", "A", "B", "C", "Start", "X", "Y", "Z", "Mode"};

// Values of the settings of Genesis Plus GX.
constexpr std::array<int, 3> region_numbers{1, 3, 2};  // in the order of `Region`
constexpr int japan_at_fifty_hertz = 4;
constexpr int ym3438_asic = 1;
constexpr int ym2612_nuked = 3;
constexpr int device_pad = 1;

std::optional<std::string_view> member_text(const std::vector<ArchiveMember>& members,
                                            std::string_view name) {
    for (const ArchiveMember& member : members) {
        // Some versions put a folder before each name.
        const std::string_view path = member.name;
        if (to_lower(path.substr(path.find_last_of("/\\") + 1)) == to_lower(name)) {
            const std::string_view text = text_of(member.bytes);
            return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
        }
    }
    return std::nullopt;
}

std::string_view header_value(std::string_view header, std::string_view key) {
    LineReader lines{header};
    while (auto line = lines.next()) {
        if (take_word(*line) == key) {
            return trimmed(*line);
        }
    }
    return {};
}

Result<> read_header(std::string_view header, Demo& demo) {
    const auto is_set = [&](std::string_view key) {
        const std::string value = to_lower(header_value(header, key));
        return value == "true" || value == "1";
    };
    if (const std::string_view platform = header_value(header, "Platform"); platform != "GEN") {
        return Error{fmt::format("the movie is for the platform {}, not the Genesis (GEN)",
                                 quoted_excerpt(platform))};
    }
    if (is_set("StartsFromSavestate")) {
        return Error{"the movie starts from a BizHawk save state, which Scarab cannot load"};
    }
    if (is_set("StartsFromSaveRam")) {
        demo.warnings.emplace_back("it starts from BizHawk's save RAM, which is left out");
    }
    if (is_set("PAL")) {
        demo.region = Region::Europe;
    }
    constexpr std::size_t longest_author = 1000;
    demo.author =
        symbol_words::displayable(header_value(header, "Author").substr(0, longest_author));
    demo.rerecords = whole_number<u32>(header_value(header, "rerecordCount")).value_or(0);
    if (!header_value(header, "GameName").empty() || !header_value(header, "SHA1").empty()) {
        demo.unread.emplace_back("BizHawk's name and hash of the ROM");
    }
    return {};
}

Result<> read_settings(std::string_view text, Demo& demo) {
    constexpr std::size_t longest = 64 << 10;
    const auto json = nlohmann::json::parse(text.substr(0, longest), nullptr, false);
    if (!json.contains("o")) {
        return Error{fmt::format("{} is damaged", settings_name)};
    }
    const nlohmann::json& settings = json["o"];
    const auto number = [&](const char* key) {
        const auto found = settings.find(key);
        return found != settings.end() && found->is_number_integer() ? found->get<s64>() : -1;
    };
    if (const auto six = settings.find("UseSixButton"); six != settings.end()) {
        demo.pad_buttons = six->is_boolean() && six->get<bool>() ? 6 : 3;
    }
    for (const Region region : all_regions) {
        if (number("Region") == region_numbers[static_cast<unsigned>(region)]) {
            demo.region = region;
        }
    }
    if (number("Region") == japan_at_fifty_hertz || number("ForceVDP") > 0) {
        demo.warnings.emplace_back("it sets 50 or 60 Hz apart from the region, which is ignored");
    }
    if (number("ControlTypeLeft") > device_pad || number("ControlTypeRight") > device_pad) {
        demo.warnings.emplace_back("it was made with a device other than a pad");
    }
    if (const s64 chip = number("GenesisFMSoundChip"); chip >= 0) {
        demo.fm = chip == 0 || chip == ym2612_nuked ? "ym2612" : "ym3438";
    }
    return {};
}

// Reads a log by the names that its key gives to each column.
class LogReader {
public:
    explicit LogReader(Demo& demo) : demo_{demo} {}

    Result<> read(std::string_view log) {
        constexpr std::string_view key_prefix = "LogKey:";
        LineReader lines{log};
        while (const auto line = lines.next()) {
            const auto added = line->starts_with(key_prefix)
                                   ? read_key(line->substr(key_prefix.size()))
                               : line->starts_with('|') ? add_frame(*line)
                                                        : Result<>{};
            if (!added) {
                return Error{fmt::format("{}, {}", log_name,
                                         line_error(lines.number(), added.error()).message)};
            }
        }
        if (columns_.empty()) {
            return Error{fmt::format("{} has no LogKey line", log_name)};
        }
        add_warnings();
        return {};
    }

private:
    struct Column {
        std::string_view name;
        std::optional<std::size_t> port = {};
        Button button = {};
    };

    static Column column_named(std::string_view name) {
        if (name.starts_with("P1 ") || name.starts_with("P2 ")) {
            const auto* const known = std::ranges::find(button_names, name.substr(3));
            if (known != button_names.end()) {
                return {name, name[1] - '1', static_cast<Button>(known - button_names.begin())};
            }
        }
        return {name};
    }

    Result<> read_key(std::string_view key) {
        constexpr std::size_t most_columns = 256;
        columns_.clear();
        while (!key.empty()) {
            const std::string_view name = key.substr(0, key.find_first_of("#|"));
            key.remove_prefix(std::min(name.size() + 1, key.size()));
            if (!name.empty()) {
                columns_.push_back(column_named(name));
            }
            if (columns_.size() > most_columns) {
                return Error{fmt::format("more than the limit of {} buttons", most_columns)};
            }
        }
        return {};
    }

    Result<> add_frame(std::string_view line) {
        if (demo_.end_frame() == Demo::most_frames) {
            return too_many_frames();
        }
        if (line.find(',') != std::string_view::npos) {
            return Error{"the movie has analogue input, and Scarab reads only its pads"};
        }
        if (std::ssize(line) - std::ranges::count(line, '|') != std::ssize(columns_)) {
            return Error{
                fmt::format("expected a letter or a dot for each of the {} names of the "
                            "LogKey line",
                            columns_.size())};
        }
        demo_.pads.emplace_back();
        auto column = columns_.begin();
        for (const char letter : line) {
            if (letter != '|' && letter != '.' && letter != ' ') {
                press(*column);
            }
            column += letter != '|' ? 1 : 0;
        }
        return {};
    }

    void press(const Column& column) {
        const s64 frame = demo_.end_frame() - 1;
        if (column.port) {
            demo_.pads.back()[*column.port].press(column.button);
        } else if (column.name == "Reset") {
            demo_.resets.insert(frame);
        } else if (column.name != "Power") {
            ignored_ = ignored_.value_or(column.name);
        } else if (frame > 0) {
            demo_.resets.insert(frame);
            first_power_ = first_power_.value_or(frame);
        }
    }

    void add_warnings() {
        if (first_power_) {
            demo_.warnings.push_back(
                fmt::format("it switches the console off and on at frame {}, which becomes a reset",
                            *first_power_));
        }
        if (ignored_) {
            demo_.warnings.push_back(
                fmt::format("only two pads are read, so input such as {} is left out",
                            quoted_excerpt(*ignored_)));
        }
    }

    Demo& demo_;
    std::vector<Column> columns_;
    std::optional<s64> first_power_;
    std::optional<std::string_view> ignored_;
};

std::string header_text(const Demo& demo) {
    std::string text = "MovieVersion BizHawk v2.0.0\nCore Genplus-gx\nPlatform GEN\n";
    if (!demo.author.empty()) {
        text += fmt::format("Author {}\n", printable(demo.author));
    }
    if (demo.rom && !demo.rom->title.empty()) {
        text += fmt::format("GameName {}\n", printable(demo.rom->title));
    }
    if (demo.region == Region::Europe) {
        text += "PAL True\n";
    }
    return text + fmt::format("rerecordCount {}\n", demo.rerecords);
}

std::string settings_text(const Demo& demo) {
    // BizHawk needs "$type" to come first.
    std::string text = fmt::format(
        R"({{"o":{{"$type":"BizHawk.Emulation.Cores.Consoles.Sega.gpgx.GPGX+GPGXSyncSettings, )"
        R"(BizHawk.Emulation.Cores","UseSixButton":{},"ControlTypeLeft":{},)"
        R"("ControlTypeRight":{},"Region":{})",
        has_six_buttons(demo), device_pad, device_pad,
        demo.region ? region_numbers[static_cast<unsigned>(*demo.region)] : 0);
    if (!demo.fm.empty()) {
        text += fmt::format(R"(,"GenesisFMSoundChip":{})", demo.fm == "ym3438" ? ym3438_asic : 0);
    }
    return text + "}}\n";
}

std::string log_text(const Demo& demo) {
    const std::size_t buttons = has_six_buttons(demo) ? button_names.size() : 8;
    std::string text = "[Input]\nLogKey:#Power|Reset|";
    for (const int player : {1, 2}) {
        text += '#';
        for (std::size_t index = 0; index < buttons; ++index) {
            text += fmt::format("P{} {}|", player, button_names[index]);
        }
    }
    s64 frame = demo.first_frame;
    for (const Pads& pads : demo.pads) {
        text += demo.resets.contains(frame++) ? "\n|.r|" : "\n|..|";
        for (const Buttons pad : {pads[0], pads[1]}) {
            for (std::size_t index = 0; index < buttons; ++index) {
                text += pad.held(static_cast<Button>(index)) ? button_letters[index] : '.';
            }
            text += '|';
        }
    }
    return text + "\n[/Input]\n";
}

ArchiveMember text_member(std::string_view name, std::string_view text) {
    return {std::string{name}, Bytes{text.begin(), text.end()}};
}

}  // namespace bk2

}  // namespace

Result<Demo> parse_bk2(std::span<const u8> bytes) {
    const auto members = read_archive(bytes, size_limit);
    if (!members) {
        return members.error();
    }
    const auto header = bk2::member_text(*members, bk2::header_name);
    const auto settings = bk2::member_text(*members, bk2::settings_name);
    const auto log = bk2::member_text(*members, bk2::log_name);
    if (!header || !log) {
        return Error{fmt::format("the archive is not a BK2 movie: it has no {}",
                                 header ? bk2::log_name : bk2::header_name)};
    }
    Demo demo;
    demo.format = "bk2";
    auto read = bk2::read_header(*header, demo);
    if (read && settings) {
        read = bk2::read_settings(*settings, demo);
    }
    if (read) {
        read = bk2::LogReader{demo}.read(*log);
    }
    if (!read) {
        return read.error();
    }
    for (const std::string name : {"comments", "subtitles"}) {
        const auto text = bk2::member_text(*members, name + ".txt").value_or("");
        if (text.find_first_not_of(" \r\n") != std::string_view::npos) {
            demo.unread.push_back("the " + name);
        }
    }
    return demo;
}

Result<Bytes> bk2_bytes(const Demo& demo) {
    return make_zip(std::array{
        bk2::text_member("BizState 1.0", "3\n"),
        bk2::text_member(bk2::header_name, bk2::header_text(demo)),
        bk2::text_member("Comments.txt", "\n"),
        bk2::text_member("Subtitles.txt", "\n"),
        bk2::text_member(bk2::settings_name, bk2::settings_text(demo)),
        bk2::text_member(bk2::log_name, bk2::log_text(demo)),
    });
}

}  // namespace scarab::demos
