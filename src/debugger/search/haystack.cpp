#include "debugger/search/haystack.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "debugger/coverage/rom_marks.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger::search {

std::string_view memory_word(const MemoryArea& area) {
    if (area.start.space != Space::M68k) {
        return space_name(area.start.space);
    }
    return area.start.address == 0 ? "rom" : "ram";
}

Result<MemoryArea> memory_called(const Inspector& inspector, std::string_view word) {
    std::string known;
    for (const MemoryArea& area : inspector.memory_areas()) {
        if (memory_word(area) == to_lower(word)) {
            return area;
        }
        known.append(known.empty() ? "" : ", ").append(memory_word(area));
    }
    return Error{
        fmt::format("{} is none of this game's memories: {}", quoted_excerpt(word), known)};
}

std::string Match::place_text() const {
    return where ? address_text(*where) : fmt::format("ROM offset ${:06X}", offset);
}

Haystack::Haystack(const Inspector& inspector, const MemoryArea& area, Matches& matches)
    : inspector_{inspector}, area_{area}, matches_{matches} {
    const Machine& machine = inspector.machine();
    bytes_ = is_rom() ? rom_bytes_at(machine, 0, static_cast<u32>(machine.rom().file().size()))
                      : inspector.peek_range(area.start, area.size);
}

std::optional<Location> Haystack::place_of(u32 offset) const {
    return is_rom() ? place_of_rom_offset(inspector_.machine(), offset) : area_.start + offset;
}

Match* Haystack::add(u32 offset, u32 length) {
    if (++matches_.count > static_cast<s64>(Matches::most)) {
        return nullptr;
    }
    const auto first = bytes_.begin() + offset;
    return &matches_.first.emplace_back(
        Match{memory_word(area_), offset, place_of(offset), Bytes(first, first + length), ""});
}

Matches search_each(const Inspector& inspector, const Scope& scope,
                    const std::function<void(Haystack&)>& search) {
    Matches matches;
    for (const MemoryArea& area : inspector.memory_areas()) {
        if (!scope || scope->start == area.start) {
            Haystack haystack{inspector, area, matches};
            search(haystack);
        }
    }
    return matches;
}

}  // namespace scarab::debugger::search
