// The files in which one ROM's code/data log, and the play that it has not seen, are kept.
#pragma once

#include <functional>
#include <string>

#include "base/platform/file_system.hpp"
#include "debugger/coverage/backlog.hpp"
#include "formats/code_data_file.hpp"

namespace scarab::debugger::coverage {

using Warn = std::function<void(std::string)>;

struct RomKey {
    u32 crc = 0;
    std::size_t size = 0;

    bool operator==(const RomKey&) const = default;
};

// It refuses another ROM's. An error gives the cause alone.
Result<CodeDataFile> parse_log_of(const RomKey& rom, std::span<const u8> bytes);

class LogShelf {
public:
    LogShelf(std::filesystem::path folder, RomKey rom, Warn warn)
        : folder_{std::move(folder)}, rom_{rom}, warn_{std::move(warn)} {}

    // Holds other Scarabs off, from reading the log to writing it.
    [[nodiscard]] platform::FolderLock lock() const;

    [[nodiscard]] std::filesystem::path log_file() const;
    [[nodiscard]] bool has_log() const;
    // Whether it has been written by another since this last read or wrote it.
    [[nodiscard]] bool has_news() const;
    // A missing one is empty, and so is a damaged one, which is set aside. It fails for one that
    // must be left alone.
    Result<CodeDataFile> read_log();
    Result<> write_log(const CodeDataFile& log);

    [[nodiscard]] std::vector<std::filesystem::path> take_files() const;
    // Nothing if another Scarab has used it up or a newer one wrote it. A damaged one is set aside.
    [[nodiscard]] std::optional<Take> load(const std::filesystem::path& file, bool whole) const;
    // Unless its file is up to date.
    Result<> keep(Take& take) const;

private:
    [[nodiscard]] std::filesystem::file_time_type written_at() const;
    // Sets it aside, and gives an empty one.
    [[nodiscard]] Result<CodeDataFile> give_up_log(const Error& fault) const;

    std::filesystem::path folder_;
    RomKey rom_;
    Warn warn_;
    std::filesystem::file_time_type seen_at_;
};

}  // namespace scarab::debugger::coverage
