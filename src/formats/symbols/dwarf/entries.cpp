#ifdef SCARAB_HAS_LIBDW
#include <fmt/core.h>

#include <cstring>

#include "formats/symbols/dwarf/dwarf.hpp"
#include "formats/symbols/symbol_file.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::dwarf {

void Allowance::spend(std::size_t bytes) {
    if (bytes > left_) {
        throw Error{fmt::format("they would take more than the limit of {} MB", megabytes)};
    }
    left_ -= bytes;
}

std::optional<u64> number_of(Dwarf_Die& entry, unsigned attribute) {
    Dwarf_Attribute found;
    if (dwarf_attr_integrate(&entry, attribute, &found) == nullptr) {
        return std::nullopt;
    }
    if (bool flag = false; dwarf_formflag(&found, &flag) == 0) {
        return flag ? 1 : 0;
    }
    Dwarf_Word number = 0;
    return dwarf_formudata(&found, &number) == 0 ? std::optional<u64>{number} : std::nullopt;
}

std::optional<Dwarf_Die> entry_of(Dwarf_Die& entry, unsigned attribute) {
    Dwarf_Attribute found;
    Dwarf_Die other;
    return dwarf_formref_die(dwarf_attr_integrate(&entry, attribute, &found), &other) != nullptr
               ? std::optional{other}
               : std::nullopt;
}

std::string name_of(Dwarf_Die& entry, Allowance& allowance) {
    const char* text = dwarf_diename(&entry);
    if (text == nullptr) {
        return {};
    }
    const std::string_view name{text, strnlen(text, symbol_name_limit)};
    allowance.spend(name.size());
    return symbol_words::displayable(name);
}

std::vector<Dwarf_Die> children_of(Dwarf_Die& entry, Allowance& allowance) {
    std::vector<Dwarf_Die> children;
    Dwarf_Die child;
    for (int status = dwarf_child(&entry, &child); status == 0;
         status = dwarf_siblingof(&child, &child)) {
        allowance.spend(sizeof(CVariable));
        children.push_back(child);
    }
    return children;
}

std::vector<CodeRange> code_of(Dwarf_Die& entry, Allowance& allowance) {
    std::vector<CodeRange> code;
    Dwarf_Addr base = 0;
    Dwarf_Addr start = 0;
    Dwarf_Addr end = 0;
    for (std::ptrdiff_t next = 0; (next = dwarf_ranges(&entry, next, &base, &start, &end)) > 0;) {
        allowance.spend(sizeof(DebugInfo::FunctionRange));
        if (start >= header_end && end > start) {
            const u32 first = bits<23, 0>(static_cast<u32>(start));
            code.push_back({first, first + static_cast<u32>(end - start)});
        }
    }
    return code;
}

}  // namespace scarab::dwarf
#endif
