#include "formats/symbols/builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "base/text.hpp"
#include "formats/symbols/words.hpp"

namespace scarab {

using namespace symbol_words;

namespace {

constexpr u32 address_mask = 0xFFFFFF;
constexpr u32 vector_table_end = 0x100;
constexpr u32 cartridge_end = 0x400000;
constexpr u32 work_ram = 0xFF0000;
constexpr u32 shortest_instruction = 2;

std::string qualified(std::string_view parent, std::string_view name) {
    const bool needs_dot = !parent.empty() && !is_local_name(name);
    return fmt::format("{}{}{}", parent.substr(0, symbol_name_limit), needs_dot ? "." : "", name);
}

}  // namespace

Symbol nameless_symbol(u32 value, SymbolKind kind) {
    return {"", value & address_mask, kind,
            static_cast<u8>(kind == SymbolKind::Constant ? value >> 24 : 0)};
}

void SymbolFileBuilder::keep(std::vector<Symbol>& list, std::string_view name, u32 value,
                             SymbolKind kind) {
    if (name.size() > symbol_name_limit) {
        warn(fmt::format("names of more than {} bytes, such as {}, were left out",
                         symbol_name_limit, quoted_excerpt(name)));
    } else if (!name.empty() && !has_too_many()) {
        list.push_back(nameless_symbol(value, kind));
        list.back().name = displayable(name);
    }
}

void SymbolFileBuilder::add(std::string_view name, u32 value, SymbolKind kind) {
    keep(file_.symbols, name, value, kind);
}

void SymbolFileBuilder::add_local(std::string_view parent, std::string_view name, u32 value) {
    add(qualified(parent, name), value, SymbolKind::Local);
}

void SymbolFileBuilder::add_orphan(std::string_view name, u32 value) {
    keep(orphans_, name, value, SymbolKind::Local);
}

void SymbolFileBuilder::add_label_or_constant(std::string_view name, u32 value) {
    const bool in_cartridge = value == 0 || (value >= vector_table_end && value < cartridge_end);
    const Symbol constant = nameless_symbol(value, SymbolKind::Constant);
    const bool in_ram = constant.address >= work_ram && constant.names_a_place();
    add(name, value, in_cartridge || in_ram ? SymbolKind::Label : SymbolKind::Constant);
}

void SymbolFileBuilder::mark_dotted_locals() {
    std::unordered_map<std::string_view, u32> labels;
    for (const Symbol& symbol : file_.symbols) {
        if (symbol.kind == SymbolKind::Label) {
            labels.emplace(symbol.name, symbol.address);
        }
    }
    for (Symbol& symbol : file_.symbols) {
        const std::size_t mark = symbol.name.find_last_of(".@");
        if (symbol.kind != SymbolKind::Label || mark == std::string::npos) {
            continue;
        }
        const auto parent = labels.find(std::string_view{symbol.name}.substr(0, mark));
        if (parent != labels.end() && parent->second <= symbol.address) {
            symbol.kind = SymbolKind::Local;
        }
    }
}

u32 SymbolFileBuilder::source(std::string_view name) {
    // Readers ask once for each line, and no real path is longer.
    constexpr std::size_t longest_path = 4096;
    name = name.substr(0, longest_path);
    auto known = source_indexes_.find(name);
    if (known == source_indexes_.end()) {
        known = source_indexes_.emplace(name, static_cast<u32>(file_.sources.size())).first;
        file_.sources.push_back({displayable(name)});
    }
    return known->second;
}

void SymbolFileBuilder::quote(u32 source, int line, std::string_view text) {
    auto& quoted = file_.sources[source].quoted;
    if (line > (quoted.empty() ? 0 : quoted.back().number)) {
        quoted.push_back({line, displayable(with_tabs_expanded(text))});
    }
}

void SymbolFileBuilder::add_line(u32 address, u32 size, u32 source, int line) {
    if (line <= 0) {
        return;
    }
    address &= address_mask;
    if (!file_.lines.empty()) {
        LineRecord& last = file_.lines.back();
        if (last.source == source && last.line == line && last.size != open_ended &&
            size != open_ended && last.address + last.size == address) {
            last.size += size;
            return;
        }
    }
    file_.lines.push_back({address, size, source, line});
}

void SymbolFileBuilder::add_statement(u32 address, u32 source, int line) {
    if (line > 0) {
        file_.statements.push_back({address & address_mask, 0, source, line});
    }
}

void SymbolFileBuilder::add_boundary(u32 address) {
    boundaries_.push_back(address & address_mask);
}

void SymbolFileBuilder::add_bytes(u32 address, std::span<const u8> bytes) {
    if (bytes.empty() || address >= cartridge_end) {
        return;
    }
    auto& excerpts = file_.excerpts;
    if (excerpts.empty() || excerpts.back().address + excerpts.back().bytes.size() != address) {
        excerpts.push_back({address, {}});
    }
    excerpts.back().bytes.insert(excerpts.back().bytes.end(), bytes.begin(), bytes.end());
}

void SymbolFileBuilder::warn(std::string_view sentence) {
    if (file_.warning.empty()) {
        file_.warning = displayable(sentence);
    }
}

void SymbolFileBuilder::skip_line(int number, std::string_view text) {
    if (file_.warning.empty()) {
        warn(fmt::format("line {}: {} is not a symbol; such lines were left out", number,
                         quoted_excerpt(trimmed(text))));
    }
}

void SymbolFileBuilder::warn_cut_short(std::string_view missing) {
    file_.warning = fmt::format("cut short before {}, so symbols may be missing", missing);
}

void SymbolFileBuilder::adopt_orphans() {
    if (orphans_.empty()) {
        return;
    }
    std::map<u32, std::size_t> labels;
    for (std::size_t index = 0; index < file_.symbols.size(); ++index) {
        if (file_.symbols[index].kind == SymbolKind::Label) {
            labels[file_.symbols[index].address] = index;
        }
    }
    for (const Symbol& orphan : std::exchange(orphans_, {})) {
        const auto after = labels.upper_bound(orphan.address);
        add_local(after == labels.begin() ? "" : file_.symbols[std::prev(after)->second].name,
                  orphan.name, orphan.address);
    }
}

void SymbolFileBuilder::close_lines() {
    auto& lines = file_.lines;
    std::ranges::stable_sort(lines, {}, &LineRecord::address);
    for (const Symbol& symbol : file_.symbols) {
        if (symbol.kind == SymbolKind::Label) {
            boundaries_.push_back(symbol.address);
        }
    }
    std::ranges::sort(boundaries_);
    for (auto line = lines.begin(); line != lines.end(); ++line) {
        if (line->size != open_ended) {
            continue;
        }
        const auto boundary = std::ranges::upper_bound(boundaries_, line->address);
        const u32 end = std::min(line + 1 == lines.end() ? open_ended : line[1].address,
                                 boundary == boundaries_.end() ? open_ended : *boundary);
        const bool leaves_cartridge = line->address < cartridge_end && end > cartridge_end;
        line->size =
            end > address_mask || leaves_cartridge ? shortest_instruction : end - line->address;
    }
    std::erase_if(lines, [](const LineRecord& line) { return line.size == 0; });
}

SymbolFile SymbolFileBuilder::finish() && {
    adopt_orphans();
    auto& symbols = file_.symbols;
    std::ranges::sort(symbols, {}, [](const Symbol& symbol) {
        return std::tie(symbol.address, symbol.name, symbol.kind);
    });
    const auto same = [](const Symbol& one, const Symbol& other) {
        return one.address == other.address && one.name == other.name;
    };
    symbols.erase(std::unique(symbols.begin(), symbols.end(), same), symbols.end());
    close_lines();
    std::ranges::stable_sort(file_.statements, {}, &LineRecord::address);
    return std::move(file_);
}

}  // namespace scarab
