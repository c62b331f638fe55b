#include "debugger/symbols/source_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "debugger/symbols/label.hpp"
#include "debugger/symbols/source_files.hpp"

namespace scarab::debugger {

namespace {

// More files of one name than this are not compared with each other, which would take too long.
constexpr std::size_t most_compared_namesakes = 256;

// GNU as records no lines for data, so the instruction before a table seems to reach over it.
u32 size_before_next_label(const SymbolFile& file, const LineRecord& line) {
    auto symbol = std::ranges::upper_bound(file.symbols, line.address, {}, &Symbol::address);
    for (; symbol != file.symbols.end() && symbol->address - line.address < line.size; ++symbol) {
        if (symbol->kind == SymbolKind::Label) {
            return symbol->address - line.address;
        }
    }
    return line.size;
}

std::vector<LineRecord> placed_lines(std::vector<LineRecord> lines, const SymbolFile& file,
                                     Space space, const std::vector<u32>& indexes) {
    for (LineRecord& line : lines) {
        line.size = file.linked ? size_before_next_label(file, line) : line.size;
        line.address = folded_place({space, line.address}).address;
        line.source = indexes[line.source];
    }
    std::ranges::stable_sort(lines, {}, &LineRecord::address);
    return lines;
}

// A statement that follows another of its line only carries that line on, unless a routine starts.
std::vector<LineRecord> first_statements(const SymbolFile& file) {
    std::vector<LineRecord> firsts;
    for (const LineRecord& each : file.statements) {
        if (firsts.empty() || firsts.back().source != each.source ||
            firsts.back().line != each.line ||
            std::ranges::binary_search(file.symbols, each.address, {}, &Symbol::address)) {
            firsts.push_back(each);
        }
    }
    return firsts;
}

// False unless both can be read.
bool texts_differ(const std::filesystem::path& one, const std::filesystem::path& other) {
    const auto first = read_text_file(one, source_size_limit);
    const auto second = read_text_file(other, source_size_limit);
    return first && second && *first != *second;
}

}  // namespace

void SourceMap::add(const SymbolFile& file, Space space) {
    if (file.lines.empty()) {
        return;
    }
    const std::size_t known_before = files_.size();
    std::vector<u32> indexes;
    for (const SourceFile& source : file.sources) {
        const bool is_listing = file.is_own_source && source.name == file.path.filename();
        indexes.push_back(
            file_for(source.name, is_listing ? file.path.string() : source.name, known_before));
        File& entry = files_[indexes.back()];
        if (!file.path.empty() && std::ranges::count(entry.folders, file.path.parent_path()) == 0) {
            entry.folders.push_back(file.path.parent_path());
        }
        if (entry.quoted.empty()) {
            entry.quoted = source.quoted;
        }
        entry.text.reset();
        entry.path.reset();
    }
    const Detail detail = file.coarse          ? Detail::LabelsOnly
                          : file.is_own_source ? Detail::Listing
                                               : Detail::Source;
    const auto later = std::ranges::upper_bound(layers_, detail, {}, &Layer::detail);
    const Layer& layer =
        *layers_.insert(later, {space, detail, placed_lines(file.lines, file, space, indexes)});
    const auto statements = placed_lines(first_statements(file), file, space, indexes);
    index_lines(layer, statements.empty() ? layer.lines : statements);
}

// A map may call "MAIN.68K" what the COFF file of the same build calls "C:\GAME\MAIN.68K".
u32 SourceMap::file_for(const std::string& name, const std::string& path,
                        std::size_t known_before) {
    PathParts parts = split_source_path(path);
    if (parts.empty()) {
        parts.emplace_back("source");
    }
    std::vector<u32> alike;
    for (const u32 index : namesakes(parts)) {
        const PathParts& known = files_[index].parts;
        const std::size_t shared = common_tail(parts, known);
        if (shared == parts.size() && shared == known.size()) {
            return index;
        }
        if (index < known_before && shared == std::min(parts.size(), known.size())) {
            alike.push_back(index);
        }
    }
    if (alike.size() == 1) {
        if (parts.size() > files_[alike[0]].parts.size()) {
            files_[alike[0]].parts = std::move(parts);
            names_[alike[0]] = name;
        }
        return alike[0];
    }
    const auto index = static_cast<u32>(files_.size());
    by_name_[to_lower(parts.back())].push_back(index);
    names_.push_back(name);
    files_.push_back({std::move(parts)});
    return index;
}

void SourceMap::index_lines(const Layer& layer, std::span<const LineRecord> beginnings) {
    for (const LineRecord& line : beginnings) {
        File& file = files_[line.source];
        if (layer.detail < file.detail) {
            file.starts.clear();
            file.detail = layer.detail;
        }
        if (layer.detail == file.detail) {
            file.starts.push_back({line.line, {layer.space, line.address}});
        }
    }
    for (File& file : files_) {
        std::ranges::stable_sort(file.starts, {}, &LineStart::line);
    }
}

std::span<const u32> SourceMap::namesakes(const PathParts& parts) const {
    const auto found = parts.empty() ? by_name_.end() : by_name_.find(to_lower(parts.back()));
    if (found == by_name_.end()) {
        return {};
    }
    return std::span{found->second}.first(std::min(found->second.size(), most_compared_namesakes));
}

std::string SourceMap::short_name(u32 file) const {
    const PathParts& parts = files_[file].parts;
    std::size_t count = 1;
    for (const u32 other : namesakes(parts)) {
        count =
            other == file ? count : std::max(count, common_tail(parts, files_[other].parts) + 1);
    }
    std::string name;
    for (const std::string& part : std::span{parts}.last(std::min(count, parts.size()))) {
        name += name.empty() ? "" : "/";
        name += part;
    }
    // "vram:12" is an address.
    const bool is_a_space = std::ranges::count(all_spaces, to_lower(name), space_name) != 0;
    return printable(is_a_space ? "./" + name : name);
}

std::string SourceMap::text_of(SourcePosition position) const {
    return fmt::format("{}:{}", short_name(position.file), position.line);
}

std::optional<SourcePosition> SourceMap::position_of(Location where) const {
    where = folded_place(where);
    for (const Layer& layer : layers_) {
        const auto later =
            std::ranges::upper_bound(layer.lines, where.address, {}, &LineRecord::address);
        if (layer.space == where.space && later != layer.lines.begin() &&
            where.address - later[-1].address < later[-1].size) {
            return SourcePosition{later[-1].source, later[-1].line};
        }
    }
    return std::nullopt;
}

std::optional<Location> SourceMap::address_of(SourcePosition position) const {
    if (position.file >= files_.size()) {
        return std::nullopt;
    }
    const auto& starts = files_[position.file].starts;
    const auto start = std::ranges::lower_bound(starts, position.line, {}, &LineStart::line);
    return start != starts.end() && start->line == position.line ? std::optional{start->where}
                                                                 : std::nullopt;
}

Result<u32> SourceMap::file_called(std::string_view name) const {
    const PathParts parts = split_source_path(name);
    // An editor names a file where it is now, which need not be where it was assembled.
    const bool absolute = name.starts_with('/') || (!parts.empty() && parts[0].ends_with(':'));
    for (const u32 index : absolute ? namesakes(parts) : std::span<const u32>{}) {
        if (const auto path = path_of(index); path && is_same_file(*path, name)) {
            return index;
        }
    }
    std::vector<u32> best;
    std::size_t longest = 0;
    for (const u32 index : namesakes(parts)) {
        const PathParts& known = files_[index].parts;
        const std::size_t shared = common_tail(parts, known);
        if (shared == parts.size() && shared == known.size()) {
            return index;
        }
        if (shared >= longest && (absolute || shared == std::min(parts.size(), known.size()))) {
            best.resize(shared > longest ? 0 : best.size());
            best.push_back(index);
            longest = shared;
        }
    }
    if (best.size() == 1) {
        if (const auto own = absolute ? path_of(best[0]) : std::nullopt;
            own && texts_differ(*own, name)) {
            return Error{fmt::format("the program was made from {}, and not from this file",
                                     printable(own->string()))};
        }
        return best[0];
    }
    if (best.empty()) {
        return Error{fmt::format("no source file is called {}; the symbols name {}",
                                 quoted_excerpt(name), listed(namesakes(parts)))};
    }
    return Error{fmt::format("{} could be any of {}", quoted_excerpt(name), listed(best))};
}

std::string SourceMap::listed(std::span<const u32> files) const {
    constexpr std::size_t most = 6;
    const std::size_t count = files.empty() ? files_.size() : files.size();
    std::string text;
    for (u32 index = 0; index < std::min(count, most); ++index) {
        text += index == 0 ? "" : ", ";
        text += short_name(files.empty() ? index : files[index]);
    }
    return count > most ? fmt::format("{} and {} more", text, count - most) : text;
}

Result<Location> SourceMap::locate(std::string_view file, int line) const {
    const auto places = locate_all(file, line);
    return places ? Result<Location>{places->starts.front()} : places.error();
}

Result<LinePlaces> SourceMap::locate_all(std::string_view file, int line) const {
    if (files_.empty()) {
        return Error{
            "no source lines are known: load a listing, or a symbol file that has line records"};
    }
    const auto index = file_called(file);
    if (!index) {
        return index.error();
    }
    if (line < 1) {
        return Error{"lines count from 1"};
    }
    const auto& starts = files_[*index].starts;
    if (starts.empty()) {
        return Error{fmt::format("no line of {} made any bytes", short_name(*index))};
    }
    const auto start = std::ranges::lower_bound(starts, line, {}, &LineStart::line);
    // The next label may well be another routine's.
    if (files_[*index].detail == Detail::LabelsOnly &&
        (start == starts.end() || start->line != line)) {
        const int nearest = (start == starts.begin() ? start : start - 1)->line;
        return Error{fmt::format("the symbols give only the lines of labels, such as {}",
                                 text_of({*index, nearest}))};
    }
    if (start == starts.end()) {
        return Error{fmt::format("nothing from line {} on made any bytes; the last is {}", line,
                                 text_of({*index, starts.back().line}))};
    }
    LinePlaces places{{*index, start->line}, {}};
    std::set<u64> seen;
    for (auto each = start; each != starts.end() && each->line == start->line; ++each) {
        if (seen.insert(place_order(each->where)).second) {
            places.starts.push_back(each->where);
        }
    }
    return places;
}

std::optional<std::filesystem::path> SourceMap::path_of(u32 file) const {
    if (file >= files_.size()) {
        return std::nullopt;
    }
    const File& entry = files_[file];
    if (!entry.path) {
        entry.path.emplace();
        for (const std::filesystem::path& folder : entry.folders) {
            if (const auto found = find_source_file(names_[file], folder)) {
                entry.path = found->lexically_normal();
                break;
            }
        }
    }
    return entry.path->empty() ? std::nullopt : entry.path;
}

Result<std::vector<std::string>> SourceMap::read(u32 file) const {
    const auto path = path_of(file);
    auto from_file =
        path ? read_source_lines(*path)
             : Error{fmt::format("{}: not found in or near the folder of its symbol file",
                                 printable(names_[file]))};
    if (from_file) {
        return from_file;
    }
    std::vector<std::string> lines;
    for (const SourceFile::Line& line : files_[file].quoted) {
        if (const auto number = static_cast<std::size_t>(line.number);
            number > lines.size() && number <= source_line_limit) {
            lines.resize(number);
            lines.back() = line.text;
        }
    }
    if (lines.empty()) {
        return from_file;
    }
    return lines;
}

Result<std::span<const std::string>> SourceMap::lines_of(u32 file) const {
    if (file >= files_.size()) {
        return Error{"there is no such source file"};
    }
    auto& text = files_[file].text;
    if (!text) {
        text = read(file);
    }
    if (!*text) {
        return text->error();
    }
    return std::span<const std::string>{**text};
}

}  // namespace scarab::debugger
