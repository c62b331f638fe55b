#include "debugger/symbols/source_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::debugger {

namespace fs = std::filesystem;

namespace {

// The size also rules out the kernel's files, which claim to be empty and may never end.
bool is_readable_source(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) && fs::file_size(path, ignored) != 0;
}

std::optional<fs::path> descend_in_any_case(fs::path path, std::span<const std::string> parts) {
    for (const std::string& part : parts) {
        std::error_code ignored;
        if (fs::exists(path / part, ignored)) {
            path /= part;
            continue;
        }
        const auto entries = entries_of(path);
        const auto entry = std::ranges::find(entries, to_lower(part), [](const fs::path& one) {
            return to_lower(one.filename().string());
        });
        if (entry == entries.end()) {
            return std::nullopt;
        }
        path = *entry;
    }
    return path;
}

// The folder and those above it, as far as SGDK's out/release needs; then their source folders.
std::vector<fs::path> source_roots(fs::path folder) {
    constexpr int levels = 3;
    std::vector<fs::path> roots;
    for (int level = 0; level < levels && folder.has_relative_path(); ++level) {
        roots.push_back(folder);
        folder = folder.parent_path();
    }
    for (const fs::path& root : std::vector{roots}) {
        for (const std::string name : {"src", "source"}) {
            if (const auto sources = descend_in_any_case(root, {&name, 1})) {
                roots.push_back(*sources);
            }
        }
    }
    return roots;
}

std::string laid_out_line(std::string_view line) {
    // A generated table may stand on one line, which each stop there would show.
    constexpr std::size_t longest = 1000;
    std::string shown{line.substr(0, longest)};
    std::erase(shown, '\f');
    return symbol_words::displayable(symbol_words::with_tabs_expanded(shown)) +
           (line.size() > longest ? "..." : "");
}

}  // namespace

PathParts split_source_path(std::string_view path) {
    PathParts parts;
    while (!path.empty()) {
        // "C:MAIN.68K" is a path too.
        const bool drive = parts.empty() && path.size() > 1 && path[1] == ':';
        const std::string_view part = path.substr(0, drive ? 2 : path.find_first_of("/\\"));
        path.remove_prefix(std::max<std::size_t>(part.size(), 1));
        if (part == ".." && !parts.empty()) {
            parts.pop_back();
        } else if (!part.empty() && part != "." && part != "..") {
            parts.emplace_back(part);
        }
    }
    return parts;
}

std::size_t common_tail(const PathParts& one, const PathParts& other) {
    const auto ends = std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend(),
                                    [](const std::string& left, const std::string& right) {
                                        return to_lower(left) == to_lower(right);
                                    });
    return static_cast<std::size_t>(ends.first - one.rbegin());
}

std::optional<fs::path> find_source_file(const std::string& recorded, const fs::path& folder) {
    if (recorded.starts_with('/') && is_readable_source(recorded)) {
        return recorded;
    }
    constexpr std::size_t longest_tail = 12;
    const PathParts parts = split_source_path(recorded);
    const auto roots = source_roots(folder);
    for (std::size_t count = std::min(parts.size(), longest_tail); count > 0; --count) {
        for (const fs::path& root : roots) {
            auto path = descend_in_any_case(root, std::span{parts}.last(count));
            if (path && is_readable_source(*path)) {
                return path;
            }
        }
    }
    return std::nullopt;
}

Result<std::vector<std::string>> read_source_lines(const fs::path& path) {
    const auto text = read_text_file(path, source_size_limit);
    if (!text) {
        return text.error();
    }
    std::vector<std::string> lines;
    // DOS editors may leave the rest of the last sector after Ctrl+Z.
    const std::size_t last_sector = text->size() - std::min<std::size_t>(text->size(), 512);
    LineReader reader{std::string_view{*text}.substr(0, text->find('\x1A', last_sector))};
    while (const auto line = reader.next()) {
        if (lines.size() == source_line_limit) {
            return file_error(path, fmt::format("more than the limit of {} lines", lines.size()));
        }
        lines.push_back(laid_out_line(*line));
        // ASM68K's listing ends some lines in CR CR LF, which is one line to an editor.
        const auto end = static_cast<std::size_t>(line->data() - text->data()) + line->size();
        if (text->compare(end, 3, "\r\r\n") == 0) {
            reader.next();
        }
    }
    return lines;
}

std::vector<fs::path> entries_of(const fs::path& folder) {
    std::vector<fs::path> entries;
    std::error_code failure;
    for (fs::directory_iterator entry{folder, failure};
         !failure && entry != fs::directory_iterator{}; entry.increment(failure)) {
        entries.push_back(entry->path());
    }
    std::ranges::sort(entries);
    return entries;
}

}  // namespace scarab::debugger
