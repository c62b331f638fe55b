#include "player/battery_file.hpp"

#include <algorithm>
#include <bit>
#include <cctype>

#include "base/text.hpp"

namespace scarab {

namespace fs = std::filesystem;

namespace {

// A header can hold anything, so only its letters and digits become part of a path.
std::string folder_name_for(std::string_view title) {
    std::string name;
    bool in_gap = false;
    for (const u8 letter : title) {
        const bool kept = letter < 0x80 && std::isalnum(letter) != 0;
        if (kept) {
            name += in_gap && !name.empty() ? "-" : "";
            name += to_lower(static_cast<char>(letter));
        }
        in_gap = !kept;
    }
    return name.empty() ? "untitled" : name;
}

// SGDK builds every game as out/rom.bin under one default title. The project's folder tells them
// apart.
std::string game_name(const fs::path& rom) {
    std::string stem = short_stem(to_lower(rom.extension().string()) == ".gz" ? rom.stem() : rom);
    if (to_lower(stem) != "rom") {
        return stem;
    }
    constexpr std::array build_folders{"out", "release", "debug", "build"};
    fs::path project = absolute_path(rom).parent_path();
    while (std::ranges::count(build_folders, project.filename().string()) != 0) {
        project = project.parent_path();
    }
    return project.filename().string() + "-rom";
}

// What fills the lane that an 8-bit chip leaves unused, if the file has such gaps.
std::optional<u8> gap_filler(std::span<const u8> file) {
    for (const u8 filler : {0xFF, 0x00}) {
        std::array<bool, 2> lane_used{};
        for (std::size_t at = 0; at < file.size(); ++at) {
            lane_used[at % 2] |= file[at] != filler;
        }
        if (!lane_used[0] || !lane_used[1]) {
            return filler;
        }
    }
    return std::nullopt;
}

// Whether the file holds an 8-bit chip's bytes without gaps, as BlastEm and jgenesis write them.
bool is_packed_save(std::span<const u8> file, const cartridge::SaveRamRange& range) {
    constexpr std::size_t smallest_chip = 512;
    const std::size_t capacity = range.span() / 2;
    if (range.lanes == ByteLanes::Both || file.size() > capacity) {
        return false;
    }
    const auto filler = gap_filler(file);
    if (file.size() < capacity) {
        // An emulator may know that the chip is smaller than the header says.
        return !filler && file.size() >= smallest_chip && std::has_single_bit(file.size());
    }
    // A file with gaps has this size only by being trimmed, and then has data near its end.
    const auto is_filler = [&](u8 byte) { return byte == filler; };
    return !filler || std::ranges::all_of(file.subspan(capacity / 2), is_filler);
}

bool is_padded_save(std::span<const u8> file, std::size_t size) {
    return file.size() > size &&
           std::ranges::all_of(file.subspan(size), [&](u8 byte) { return byte == file.back(); });
}

}  // namespace

fs::path usual_battery_name(const fs::path& rom, const RomHeader& header) {
    return fs::path{folder_name_for(header.title())} / (game_name(rom) + ".srm");
}

bool saves_alike(const cartridge::Rom& left, const cartridge::Rom& right) {
    return left.board().eeprom == right.board().eeprom &&
           left.save_ram().has_value() == right.save_ram().has_value();
}

Result<cartridge::SaveRam> parse_battery_file(std::span<const u8> file,
                                              const cartridge::SaveRamRange& range) {
    cartridge::SaveRam contents = cartridge::fresh_save_ram();
    if (file.size() > contents.size()) {
        return Error{"larger than the limit of " + std::to_string(contents.size() >> 10) + " KB"};
    }
    if (text_of(file).starts_with("#RZIPv")) {
        return Error{"compressed by RetroArch: save it there with SaveRAM Compression off"};
    }
    const bool packed = is_packed_save(file, range);
    const std::size_t lane = range.lanes == ByteLanes::Odd ? 1 : 0;
    for (std::size_t at = 0; at < file.size(); ++at) {
        contents[packed ? 2 * at + lane : at] = file[at];
    }
    return contents;
}

Result<BatteryFile> BatteryFile::open(const fs::path& path, const cartridge::SaveRamRange& range) {
    BatteryFile battery{path};
    if (const auto read = battery.file_.read(); !read) {
        return read.error();
    }
    battery.size_ = range.span();
    const std::optional<Bytes>& bytes = battery.file_.contents();
    if (!bytes) {
        battery.stored_.fill(range.fresh);
        return battery;
    }
    const auto contents = parse_battery_file(*bytes, range);
    if (!contents) {
        return file_error(path, contents.error().message);
    }
    battery.stored_ = *contents;
    // A padded file keeps its size, so it would be copied at every start.
    std::error_code ignored;
    battery.needs_backup_ = is_padded_save(*bytes, battery.size_)
                                ? fs::file_size(fs::path{path} += ".bak", ignored) != bytes->size()
                                : !bytes->empty() && bytes->size() != battery.size_;
    battery.size_ = std::max(battery.size_, bytes->size());
    return battery;
}

Result<> BatteryFile::store(const cartridge::SaveRam& contents) {
    if (contents == stored_) {
        return {};
    }
    const std::optional<Bytes>& old = file_.contents();
    if (auto kept = needs_backup_ && old ? back_up(path(), *old) : Result<>{}; !kept) {
        return kept;
    }
    needs_backup_ = false;
    auto written = file_.write(std::span{contents}.first(size_));
    if (written) {
        stored_ = contents;
    }
    return written;
}

}  // namespace scarab
