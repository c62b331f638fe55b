#include "cli/debug/history_file.hpp"

#include <algorithm>

#include "base/kept_file.hpp"
#include "base/text.hpp"

namespace scarab::cli {

namespace {

constexpr std::size_t history_size_limit = 8 << 20;

Result<std::vector<std::string>> read_history_file(const std::filesystem::path& file) {
    const auto text = read_text_file(file, history_size_limit);
    if (!text) {
        return text.error();
    }
    std::vector<std::string> history;
    for (LineReader lines{*text}; const auto line = lines.next();) {
        history.push_back(printable(*line));
    }
    return history;
}

}  // namespace

std::vector<std::string> read_history(const std::filesystem::path& file) {
    const auto history = read_history_file(file);
    return history ? *history : std::vector<std::string>{};
}

Result<> add_to_history(const std::filesystem::path& file, const std::string& line) {
    const platform::FolderLock lock = lock_folder_of(file);
    std::optional<std::string> warning;
    const auto old = read_kept_file(file, read_history_file, warning);
    if (!old) {
        return old.error();
    }
    std::vector<std::string> history = old->value_or(std::vector<std::string>{});
    std::erase(history, line);
    history.push_back(line);
    std::string text;
    for (const std::string& kept :
         std::span{history}.last(std::min<std::size_t>(history.size(), history_length))) {
        text.append(kept).append("\n");
    }
    const Result<> written = write_file(file, bytes_of(text));
    return written && warning ? Error{*warning} : written;
}

}  // namespace scarab::cli
