// What an assembler or linker says about a program. The format is told by content alone.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace scarab {

struct DebugInfo;

enum class SymbolKind : u8 { Label, Local, Constant };

struct Symbol {
    std::string name;  // printable UTF-8; a local's starts with its parent's, as in "Start@loop"
    u32 address = 0;   // 24 bits
    SymbolKind kind = SymbolKind::Label;
    u8 high_byte = 0;  // of a constant: the 8 bits that `address` has no room for

    bool operator==(const Symbol&) const = default;

    // False for a constant, unless its value plainly lies in work RAM or among the ports.
    [[nodiscard]] bool names_a_place() const;
};

struct SourceFile {
    struct Line {
        int number = 0;
        std::string text;

        bool operator==(const Line&) const = default;
    };

    std::string name;            // as the assembler wrote it, so often a DOS path
    std::vector<Line> quoted{};  // what a listing shows of it, for when the file is gone

    bool operator==(const SourceFile&) const = default;
};

// The `size` bytes from `address` were made by this line.
struct LineRecord {
    u32 address = 0;
    u32 size = 0;
    u32 source = 0;  // an index into `sources`
    int line = 0;

    bool operator==(const LineRecord&) const = default;
};

// Bytes that the ROM should hold. A zero says nothing: listings show forward references so.
struct RomExcerpt {
    u32 address = 0;
    Bytes bytes;

    bool operator==(const RomExcerpt&) const = default;
};

struct SymbolFile {
    std::string format;          // for display, such as "SNASM68K map"
    std::filesystem::path path;  // absolute; empty unless read from a file
    std::string warning;         // a sentence for the user, if part of the file was of no use
    bool partial = false;        // the format leaves routines out, as a linker's map does
    bool linked = false;         // `excerpts` are final, with nothing left to patch
    bool coarse = false;         // only labels have `lines`, and each reaches to the next label
    bool is_own_source = false;  // a listing whose lines stand in for the source's

    std::vector<Symbol> symbols;  // by address, then name
    std::vector<SourceFile> sources;
    std::vector<LineRecord> lines;  // by address
    // Where lines begin, by address and without sizes, if the format tells. Optimised code has
    // lines that begin without bytes of their own, and bytes that begin no line.
    std::vector<LineRecord> statements;
    std::vector<RomExcerpt> excerpts;
    std::shared_ptr<const DebugInfo> debug_info;  // null without C types and variables

    bool operator==(const SymbolFile&) const = default;
};

inline constexpr std::size_t symbol_file_size_limit = 128 << 20;
inline constexpr std::size_t symbol_count_limit = 1'000'000;
inline constexpr std::size_t symbol_name_limit = 1024;  // in bytes, a local's parent included

Result<SymbolFile> parse_symbols(std::span<const u8> bytes);
// An error, and `warning`, start with the file's name.
Result<SymbolFile> read_symbol_file(const std::filesystem::path& path);

}  // namespace scarab
