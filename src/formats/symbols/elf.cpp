// ELF with DWARF, through elfutils.
#include "formats/symbols/readers.hpp"

#ifdef SCARAB_HAS_LIBDW
#include <fmt/core.h>
#include <gelf.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <unordered_map>

#include "formats/symbols/dwarf/dwarf.hpp"
#include "formats/symbols/words.hpp"
#endif

namespace scarab::symbol_readers {

namespace {

#ifdef SCARAB_HAS_LIBDW

bool is_loaded(Elf* file, std::size_t section) {
    GElf_Shdr header;
    return gelf_getshdr(elf_getscn(file, section), &header) != nullptr &&
           (header.sh_flags & SHF_ALLOC) != 0;
}

void read_symbols(Elf* file, const GElf_Shdr& header, Elf_Data* table, SymbolFileBuilder& out,
                  dwarf::Linkage& linkage) {
    GElf_Sym symbol;
    for (int index = 0; gelf_getsym(table, index, &symbol) != nullptr; ++index) {
        const char* text = elf_strptr(file, header.sh_link, symbol.st_name);
        const unsigned type = GELF_ST_TYPE(symbol.st_info);
        if (text == nullptr || type == STT_FILE || type == STT_SECTION) {
            continue;
        }
        const std::string_view name{text, strnlen(text, symbol_name_limit + 1)};
        const auto value = static_cast<u32>(symbol.st_value);
        if (GELF_ST_BIND(symbol.st_info) != STB_LOCAL && symbol.st_shndx != SHN_UNDEF) {
            linkage.exported.emplace(name, value);
        }
        if (symbol.st_shndx == SHN_ABS) {
            out.add(name, value, SymbolKind::Constant);
        } else if (is_loaded(file, symbol.st_shndx)) {
            out.add(name, value, name.starts_with('.') ? SymbolKind::Local : SymbolKind::Label);
        }
    }
}

Result<> read_sections(Elf* file, std::size_t file_size, SymbolFileBuilder& out,
                       dwarf::Linkage& linkage) {
    u64 claimed = 0;
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(file, section)) != nullptr;) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) == nullptr) {
            return Error{fmt::format("is damaged: {}", elf_errmsg(-1))};
        }
        const bool in_image = header.sh_type == SHT_PROGBITS && (header.sh_flags & SHF_ALLOC) != 0;
        if (header.sh_size == 0 || (header.sh_type != SHT_SYMTAB && !in_image)) {
            continue;
        }
        claimed += header.sh_size;
        Elf_Data* data = elf_getdata(section, nullptr);
        if (data == nullptr || claimed > file_size) {
            return Error{"is cut short or damaged: a section reaches past its end"};
        }
        if (in_image) {
            out.add_bytes(static_cast<u32>(header.sh_addr),
                          {static_cast<const u8*>(data->d_buf), data->d_size});
        } else {
            read_symbols(file, header, data, out, linkage);
        }
    }
    return {};
}

std::string source_path(Dwarf_Die& unit, std::string_view name) {
    Dwarf_Attribute attribute;
    const char* folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
    const bool absolute = name.starts_with('/') || symbol_words::columns(name, 1, 1) == ":";
    return absolute || folder == nullptr || name.starts_with(folder)
               ? std::string{name}
               : fmt::format("{}/{}", folder, name);
}

// The linker leaves the lines of code that it discards at address 0, from where they may reach over
// other code. Only assembler can start there in earnest.
std::vector<CodeRange> kept_code_of(Dwarf_Die& unit, dwarf::Allowance& allowance) {
    if (dwarf_srclang(&unit) == DW_LANG_Mips_Assembler) {
        return {{dwarf::header_end, ~0U}};
    }
    auto code = dwarf::code_of(unit, allowance);
    std::ranges::sort(code, {}, &CodeRange::start);
    return code;
}

void read_unit_lines(Dwarf_Die& unit, std::span<const CodeRange> kept, SymbolFileBuilder& out,
                     dwarf::Linkage& linkage, dwarf::Allowance& allowance) {
    Dwarf_Lines* rows = nullptr;
    std::size_t count = 0;
    if (dwarf_getsrclines(&unit, &rows, &count) != 0) {
        if (dwarf_hasattr(&unit, DW_AT_stmt_list) != 0) {
            out.warn(fmt::format("some source lines are missing: {}", dwarf_errmsg(-1)));
        }
        return;
    }
    allowance.spend(count * 2 * sizeof(LineRecord));  // any number of units can share one table
    std::unordered_map<const char*, u32> sources;
    std::optional<LineRecord> begun;
    for (std::size_t index = 0; index + 1 < count; ++index) {
        Dwarf_Line* row = dwarf_onesrcline(rows, index);
        Dwarf_Addr start = 0;
        Dwarf_Addr end = 0;
        int line = 0;
        bool ends_sequence = false;
        bool is_statement = false;
        dwarf_lineaddr(row, &start);
        dwarf_lineaddr(dwarf_onesrcline(rows, index + 1), &end);
        dwarf_lineno(row, &line);
        dwarf_lineendsequence(row, &ends_sequence);
        dwarf_linebeginstatement(row, &is_statement);
        const char* name = dwarf_linesrc(row, nullptr, nullptr);
        const u32 address = bits<23, 0>(static_cast<u32>(start));
        const auto later = std::ranges::upper_bound(kept, address, {}, &CodeRange::start);
        if (ends_sequence || name == nullptr || later == kept.begin() ||
            !later[-1].holds(address)) {
            continue;
        }
        const auto [source, is_new] = sources.try_emplace(name);
        if (is_new) {
            source->second = out.source(source_path(unit, name));
        }
        if (is_statement) {
            begun = {address, 0, source->second, line};
            out.add_statement(address, source->second, line);
            linkage.statements.push_back(address);
        }
        // Where a line begins, the code counts as its own, whichever line it was moved from.
        const bool begins = begun && begun->address == address;
        out.add_line(address, static_cast<u32>(end - start),
                     begins ? begun->source : source->second, begins ? begun->line : line);
    }
}

// Throws an `Error` past the allowance.
void read_dwarf(const std::shared_ptr<dwarf::Image>& image, SymbolFileBuilder& out,
                dwarf::Linkage& linkage) {
    dwarf::Allowance allowance;
    std::vector<Dwarf_Die> units;
    Dwarf_CU* unit = nullptr;
    Dwarf_Die entry;
    while (dwarf_get_units(image->dwarf.get(), unit, &unit, nullptr, nullptr, &entry, nullptr) ==
           0) {
        if (entry.addr != nullptr) {
            read_unit_lines(entry, kept_code_of(entry, allowance), out, linkage, allowance);
            units.push_back(entry);
        }
    }
    std::ranges::sort(linkage.statements);
    if (const auto info = dwarf::read_program(units, linkage, allowance)) {
        info->frame_rules_at = dwarf::frame_reader(image);
        out.set_debug_info(info);
    }
}

Result<> read_elf(std::string_view content, SymbolFileBuilder& out) {
    elf_version(EV_CURRENT);
    const auto image = std::make_shared<dwarf::Image>();
    image->bytes = content;
    image->elf.reset(elf_memory(image->bytes.data(), image->bytes.size()));
    Elf* const file = image->elf.get();
    GElf_Ehdr header;
    if (file == nullptr || gelf_getehdr(file, &header) == nullptr) {
        return Error{"is cut short or damaged in its header"};
    }
    if (header.e_machine != EM_68K) {
        return Error{"is not for the 68000"};
    }
    if (header.e_type == ET_REL) {
        return Error{"is not linked yet, so its symbols have no addresses"};
    }
    if (header.e_shoff + u64{header.e_shnum} * header.e_shentsize > content.size()) {
        return Error{"is cut short before its table of sections"};
    }
    dwarf::Linkage linkage;
    if (auto sections = read_sections(file, content.size(), out, linkage); !sections) {
        return sections;
    }
    image->dwarf.reset(dwarf_begin_elf(file, DWARF_C_READ, nullptr));
    try {
        if (image->dwarf) {
            read_dwarf(image, out, linkage);
        }
    } catch (const Error& error) {
        out.warn("C types and variables were left out: " + error.message);
    }
    return {};
}

#else

Result<> read_elf(std::string_view /*content*/, SymbolFileBuilder& /*out*/) {
    return Error{
        "cannot be read, since Scarab was built without libdw: install it and rebuild, or load "
        "the output of nm"};
}

#endif

}  // namespace

const SymbolReader elf{
    .format = "ELF file",
    .recognises = [](std::string_view content) { return content.starts_with("\177ELF"); },
    .read = read_elf,
    .linked = true,
};

}  // namespace scarab::symbol_readers
