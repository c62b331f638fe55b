// Which source line made which bytes, and the text of those lines.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/location.hpp"
#include "formats/symbols/symbol_file.hpp"

namespace scarab::debugger {

struct SourcePosition {
    u32 file = 0;  // an index into `SourceMap::files`
    int line = 0;  // from 1

    bool operator==(const SourcePosition&) const = default;
};

struct LinePlaces {
    SourcePosition position;
    std::vector<Location> starts;  // at least one
};

class SourceMap {
public:
    void add(const SymbolFile& file, Space space);

    // As the assembler wrote them.
    [[nodiscard]] std::span<const std::string> files() const { return names_; }
    // As much of its path as tells it from the others; printable.
    [[nodiscard]] std::string short_name(u32 file) const;
    // Such as "floor.s:57". `locate` takes it back.
    [[nodiscard]] std::string text_of(SourcePosition position) const;
    [[nodiscard]] std::optional<SourcePosition> position_of(Location where) const;
    // Nothing unless that very line made bytes.
    [[nodiscard]] std::optional<Location> address_of(SourcePosition position) const;
    // The first line from `line` on that made bytes. `file` is any tail of a path, in DOS or Unix
    // form and any letter case. Where only labels have lines, it must be a label's.
    [[nodiscard]] Result<Location> locate(std::string_view file, int line) const;
    // As `locate`, with each place where that line begins: a loop's head or an inlined line has
    // several.
    [[nodiscard]] Result<LinePlaces> locate_all(std::string_view file, int line) const;
    // Absolute; nothing if it cannot be found. Sought when first asked for, and then kept.
    [[nodiscard]] std::optional<std::filesystem::path> path_of(u32 file) const;
    // Printable, with tabs expanded: from the file if it can be found, or else what a listing
    // quotes of it. Read when first asked for, and then kept.
    [[nodiscard]] Result<std::span<const std::string>> lines_of(u32 file) const;

private:
    // The better kind first.
    enum class Detail : u8 { Source, Listing, LabelsOnly };

    // The line records of one symbol file.
    struct Layer {
        Space space = Space::M68k;
        Detail detail = Detail::Source;
        std::vector<LineRecord> lines{};  // by address
    };

    struct LineStart {
        int line = 0;
        Location where;
    };

    struct File {
        std::vector<std::string> parts;                // of the path
        std::vector<std::filesystem::path> folders{};  // of the symbol files that name it
        Detail detail = Detail::LabelsOnly;            // of `starts`
        std::vector<LineStart> starts{};               // by line
        std::vector<SourceFile::Line> quoted{};
        mutable std::optional<Result<std::vector<std::string>>> text{};
        mutable std::optional<std::filesystem::path> path{};  // empty if it was not found
    };

    u32 file_for(const std::string& name, const std::string& path, std::size_t known_before);
    void index_lines(const Layer& layer, std::span<const LineRecord> beginnings);
    // Indexes of the files with the same last part.
    [[nodiscard]] std::span<const u32> namesakes(const std::vector<std::string>& parts) const;
    [[nodiscard]] Result<u32> file_called(std::string_view name) const;
    // The first few of these, or of all if there are none.
    [[nodiscard]] std::string listed(std::span<const u32> files) const;
    [[nodiscard]] Result<std::vector<std::string>> read(u32 file) const;

    std::vector<std::string> names_;
    std::vector<File> files_;                          // as `names_`
    std::map<std::string, std::vector<u32>> by_name_;  // the last part, in lower case
    std::vector<Layer> layers_;                        // by detail
};

}  // namespace scarab::debugger
