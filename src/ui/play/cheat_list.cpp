#include "ui/play/cheat_list.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/kept_file.hpp"
#include "base/text.hpp"

namespace scarab::ui {

namespace {

constexpr std::string_view cheat_list_signature = "scarab-cheats";
constexpr int cheat_list_version = 1;
constexpr std::size_t largest_cheat_list = 256 << 10;

Result<> check_cheat_list_signature(std::string_view line) {
    const bool is_signed = to_lower(take_word(line)) == cheat_list_signature;
    const int version = whole_number<int>(trimmed(line)).value_or(0);
    if (!is_signed || version < 1) {
        return Error{fmt::format("it does not start with \"{} {}\"", cheat_list_signature,
                                 cheat_list_version)};
    }
    if (version > cheat_list_version) {
        return Error{fmt::format("it has version {}, but this Scarab reads version {}{}", version,
                                 cheat_list_version, advice_on_newer_file)};
    }
    return {};
}

Result<NamedCheat> parse_cheat_list_line(std::string_view line) {
    const std::string state = to_lower(take_word(line));
    if (state != "on" && state != "off") {
        return Error{fmt::format("expected on or off, not {}", quoted_excerpt(state))};
    }
    const std::string_view codes = take_word(line);
    auto cheat = NamedCheat::parse(line, codes);
    if (cheat) {
        cheat->on = state == "on";
    }
    return cheat;
}

Result<std::vector<NamedCheat>> read_cheat_list(const std::filesystem::path& file) {
    const auto text = read_text_file(file, largest_cheat_list);
    if (!text) {
        return text.error();
    }
    LineReader lines{*text};
    const auto next_line = [&] {
        auto line = lines.next();
        while (line && trimmed(*line).empty()) {
            line = lines.next();
        }
        return line;
    };
    if (const auto known = check_cheat_list_signature(next_line().value_or("")); !known) {
        return file_error(file, known.error().message);
    }
    std::vector<NamedCheat> cheats;
    while (const auto line = next_line()) {
        auto cheat = parse_cheat_list_line(*line);
        if (!cheat) {
            return file_error(file,
                              fmt::format("line {}: {}", lines.number(), cheat.error().message));
        }
        cheats.push_back(std::move(*cheat));
    }
    return cheats;
}

}  // namespace

Result<NamedCheat> NamedCheat::parse(std::string_view name, std::string_view codes) {
    auto parsed = parse_cheats(codes, "+,");
    if (!parsed) {
        return parsed.error();
    }
    NamedCheat cheat{printable(trimmed(name)), std::move(*parsed)};
    if (cheat.codes.empty() || cheat.codes.size() > most_codes) {
        return Error{fmt::format("a cheat needs 1 to {} codes", most_codes)};
    }
    return cheat;
}

std::string NamedCheat::codes_text() const {
    std::string text;
    for (const Cheat& code : codes) {
        text += (text.empty() ? "" : "+") + code.code;
    }
    return text;
}

CheatList CheatList::open(const std::filesystem::path& file) {
    CheatList list;
    list.file_ = file;
    std::optional<std::string> warning;
    const auto cheats = read_kept_file(file, read_cheat_list, warning);
    list.aside_.look_at(file);
    list.problem_ = cheats ? warning.value_or("") : cheats.error().message;
    if (cheats && *cheats) {
        list.cheats = list.stored_ = **cheats;
    }
    return list;
}

Result<> CheatList::store() {
    if (cheats == stored_) {
        return {};
    }
    const platform::FolderLock lock = lock_folder_of(file_);
    const auto on_disk = read_kept_file(file_, read_cheat_list, warning_);
    if (!on_disk) {
        return on_disk.error();
    }
    if (aside_.look_at(file_)) {
        stored_.clear();
    }
    std::string text = fmt::format("{} {}\n", cheat_list_signature, cheat_list_version);
    for (const NamedCheat& cheat : merged(cheats, stored_, on_disk->value_or(stored_))) {
        text += fmt::format("{:3} {}{}{}\n", cheat.on ? "on" : "off", cheat.codes_text(),
                            cheat.name.empty() ? "" : " ", cheat.name);
    }
    if (text.size() > largest_cheat_list) {
        return file_error(file_, fmt::format("the list is over {} KB", largest_cheat_list >> 10));
    }
    Result<> written = write_file(file_, bytes_of(text));
    if (written) {
        stored_ = cheats;
        problem_.clear();
    }
    return written;
}

std::vector<Cheat> CheatList::in_force(std::vector<Cheat> codes) const {
    for (const NamedCheat& cheat : cheats) {
        if (cheat.on) {
            codes = joined(std::move(codes), cheat.codes);
        }
    }
    return codes;
}

}  // namespace scarab::ui
