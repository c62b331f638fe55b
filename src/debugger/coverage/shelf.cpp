#include "debugger/coverage/shelf.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "base/kept_file.hpp"
#include "debugger/symbols/source_files.hpp"

namespace scarab::debugger::coverage {

namespace fs = std::filesystem;

Result<CodeDataFile> parse_log_of(const RomKey& rom, std::span<const u8> bytes) {
    auto log = parse_code_data_file(bytes);
    if (log && RomKey{log->rom_crc, log->marks.size()} != rom) {
        return Error{fmt::format("the log is of another ROM, whose CRC-32 is {:08X} and not {:08X}",
                                 log->rom_crc, rom.crc)};
    }
    return log;
}

platform::FolderLock LogShelf::lock() const {
    return lock_folder_of(log_file());
}

fs::path LogShelf::log_file() const {
    return folder_ / fmt::format("{:08x}.cdl", rom_.crc);
}

bool LogShelf::has_log() const {
    std::error_code ignored;
    return fs::exists(log_file(), ignored);
}

fs::file_time_type LogShelf::written_at() const {
    std::error_code missing;
    return fs::last_write_time(log_file(), missing);
}

bool LogShelf::has_news() const {
    return has_log() && written_at() != seen_at_;
}

Result<CodeDataFile> LogShelf::read_log() {
    seen_at_ = written_at();
    if (!has_log()) {
        return CodeDataFile{};
    }
    if (std::error_code ignored; !fs::is_regular_file(log_file(), ignored)) {
        return file_error(log_file(), "not a file that can be read");
    }
    const auto bytes = read_file(log_file(), code_data_size_limit);
    if (!bytes) {
        return give_up_log(bytes.error());
    }
    auto log = parse_log_of(rom_, *bytes);
    if (log) {
        return log;
    }
    const Error fault = file_error(log_file(), log.error().message);
    return is_newer_code_data_file(*bytes) ? fault : give_up_log(fault);
}

Result<CodeDataFile> LogShelf::give_up_log(const Error& fault) const {
    const auto aside = set_aside(log_file(), fault);
    if (!aside) {
        return fault;
    }
    warn_(*aside);
    return CodeDataFile{};
}

Result<> LogShelf::write_log(const CodeDataFile& log) {
    Result<> written = write_file(log_file(), code_data_bytes(log));
    seen_at_ = written_at();
    return written;
}

std::vector<fs::path> LogShelf::take_files() const {
    std::vector<fs::path> files = entries_of(folder_);
    const std::string prefix = fmt::format("{:08x}-", rom_.crc);
    std::erase_if(files, [&](const fs::path& file) {
        std::error_code ignored;
        return file.extension() != ".play" || !file.filename().string().starts_with(prefix) ||
               !fs::is_regular_file(file, ignored);
    });
    std::ranges::sort(files);
    return files;
}

std::optional<Take> LogShelf::load(const fs::path& file, bool whole) const {
    auto take = read_take(file, whole);
    if (take) {
        return std::move(*take);
    }
    if (std::error_code ignored; fs::exists(file, ignored) && !is_newer_take(file)) {
        const auto aside = set_aside(file, take.error());
        warn_(aside ? *aside : take.error().message);
    }
    return std::nullopt;
}

Result<> LogShelf::keep(Take& take) const {
    if (take.frames() == take.frames_in_file || take.frames() == 0) {
        return {};
    }
    if (take.file.empty()) {
        const auto now = std::chrono::system_clock::now().time_since_epoch();
        take.file =
            folder_ / fmt::format("{:08x}-{:016x}-{}.play", rom_.crc,
                                  std::chrono::nanoseconds{now}.count(), platform::process_id());
    }
    Result<> written = write_file(take.file, take_file(take));
    take.frames_in_file = written ? take.frames() : 0;
    return written;
}

}  // namespace scarab::debugger::coverage
