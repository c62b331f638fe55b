// Gathers what a reader finds, in any order, into a SymbolFile.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "formats/symbols/symbol_file.hpp"

namespace scarab {

// Splits a value of 32 bits as `Symbol` keeps it.
[[nodiscard]] Symbol nameless_symbol(u32 value, SymbolKind kind);

class SymbolFileBuilder {
public:
    // For a line whose format gives no size: it reaches to the next line, label or boundary.
    static constexpr u32 open_ended = ~0U;

    void add(std::string_view name, u32 value, SymbolKind kind);
    void add_local(std::string_view parent, std::string_view name, u32 value);
    // For formats that name no parent: the nearest label before it is taken.
    void add_orphan(std::string_view name, u32 value);
    // For formats that write labels and equates alike: the value decides.
    void add_label_or_constant(std::string_view name, u32 value);
    // Once all are added: each label "Parent.name" that follows a label "Parent" is a local.
    void mark_dotted_locals();

    // The index of the source file of that name.
    u32 source(std::string_view name);
    void quote(u32 source, int line, std::string_view text);
    void add_line(u32 address, u32 size, u32 source, int line);
    void add_statement(u32 address, u32 source, int line);
    // An address that no open-ended line reaches across, such as the end of a section.
    void add_boundary(u32 address);
    void add_bytes(u32 address, std::span<const u8> bytes);
    void set_debug_info(std::shared_ptr<const DebugInfo> info) {
        file_.debug_info = std::move(info);
    }

    // The first warning is kept.
    void warn(std::string_view sentence);
    void skip_line(int number, std::string_view text);
    void warn_cut_short(std::string_view missing);

    // Once all are added: the symbols, for a reader that knows better than their values do.
    std::span<Symbol> symbols() { return file_.symbols; }

    [[nodiscard]] bool has_too_many() const {
        return file_.symbols.size() + orphans_.size() > symbol_count_limit;
    }

    SymbolFile finish() &&;

private:
    void keep(std::vector<Symbol>& list, std::string_view name, u32 value, SymbolKind kind);
    void adopt_orphans();
    void close_lines();

    SymbolFile file_;
    std::vector<Symbol> orphans_;
    std::vector<u32> boundaries_;
    std::map<std::string, u32, std::less<>> source_indexes_;
};

}  // namespace scarab
