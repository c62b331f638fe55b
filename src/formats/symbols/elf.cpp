// ELF with DWARF lines, through elfutils.
#include "formats/symbols/readers.hpp"

#ifdef SCARAB_HAS_LIBDW
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fmt/core.h>
#include <gelf.h>

#include <cstring>
#include <memory>
#include <unordered_map>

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

void read_symbols(Elf* file, const GElf_Shdr& header, Elf_Data* table, SymbolFileBuilder& out) {
    GElf_Sym symbol;
    for (int index = 0; gelf_getsym(table, index, &symbol) != nullptr; ++index) {
        const char* text = elf_strptr(file, header.sh_link, symbol.st_name);
        const unsigned type = GELF_ST_TYPE(symbol.st_info);
        if (text == nullptr || type == STT_FILE || type == STT_SECTION) {
            continue;
        }
        const std::string_view name{text, strnlen(text, symbol_name_limit + 1)};
        const auto value = static_cast<u32>(symbol.st_value);
        if (symbol.st_shndx == SHN_ABS) {
            out.add(name, value, SymbolKind::Constant);
        } else if (is_loaded(file, symbol.st_shndx)) {
            out.add(name, value, name.starts_with('.') ? SymbolKind::Local : SymbolKind::Label);
        }
    }
}

Result<> read_sections(Elf* file, std::size_t file_size, SymbolFileBuilder& out) {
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
            read_symbols(file, header, data, out);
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

void read_unit_lines(Dwarf_Die& unit, SymbolFileBuilder& out) {
    Dwarf_Lines* rows = nullptr;
    std::size_t count = 0;
    if (dwarf_getsrclines(&unit, &rows, &count) != 0) {
        if (dwarf_hasattr(&unit, DW_AT_stmt_list) != 0) {
            out.warn(fmt::format("some source lines are missing: {}", dwarf_errmsg(-1)));
        }
        return;
    }
    std::unordered_map<const char*, u32> sources;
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
        // The linker leaves the lines of code that it discards at address 0, under the header.
        constexpr Dwarf_Addr header_end = 0x200;
        if (ends_sequence || name == nullptr || start < header_end) {
            continue;
        }
        const auto [source, is_new] = sources.try_emplace(name);
        if (is_new) {
            source->second = out.source(source_path(unit, name));
        }
        out.add_line(static_cast<u32>(start), static_cast<u32>(end - start), source->second, line);
        if (is_statement) {
            out.add_statement(static_cast<u32>(start), source->second, line);
        }
    }
}

void read_lines(Elf* file, SymbolFileBuilder& out) {
    const std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf{
        dwarf_begin_elf(file, DWARF_C_READ, nullptr), dwarf_end};
    Dwarf_CU* unit = nullptr;
    Dwarf_Die entry;
    while (dwarf &&
           dwarf_get_units(dwarf.get(), unit, &unit, nullptr, nullptr, &entry, nullptr) == 0) {
        if (entry.addr != nullptr) {
            read_unit_lines(entry, out);
        }
    }
}

Result<> read_elf(std::string_view content, SymbolFileBuilder& out) {
    elf_version(EV_CURRENT);
    std::string image{content};  // libelf may write to it
    const std::unique_ptr<Elf, int (*)(Elf*)> file{elf_memory(image.data(), image.size()), elf_end};
    GElf_Ehdr header;
    if (!file || gelf_getehdr(file.get(), &header) == nullptr) {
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
    auto sections = read_sections(file.get(), content.size(), out);
    if (sections) {
        read_lines(file.get(), out);
    }
    return sections;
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
