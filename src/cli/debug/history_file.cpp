#include "cli/debug/history_file.hpp"

#include <algorithm>

#include "base/kept_file.hpp"
#include "base/text.hpp"

namespace scarab::cli {

namespace {

constexpr std::size_t history_size_limit = 8 << 20;

}  // namespace

std::vector<std::string> read_history(const std::filesystem::path& file) {
    std::vector<std::string> history;
    if (const auto text = read_text_file(file, history_size_limit)) {
        LineReader lines{*text};
        while (const auto line = lines.next()) {
            history.push_back(printable(*line));
        }
    }
    return history;
}

Result<> add_to_history(const std::filesystem::path& file, const std::string& line) {
    const platform::FolderLock lock = lock_folder_of(file);
    if (const auto old = read_text_file(file, history_size_limit); !old) {
        static_cast<void>(set_aside(file, old.error()));  // it fails if there is no file
    }
    std::vector<std::string> history = read_history(file);
    std::erase(history, line);
    history.push_back(line);
    std::string text;
    for (const std::string& kept :
         std::span{history}.last(std::min<std::size_t>(history.size(), history_length))) {
        text.append(kept).append("\n");
    }
    return write_file(file, bytes_of(text));
}

}  // namespace scarab::cli
