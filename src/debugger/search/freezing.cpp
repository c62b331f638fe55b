#include "debugger/search/freezing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "machine/address_map.hpp"

namespace scarab::debugger::search {

Result<std::vector<Cheat>> codes_holding(Location where, unsigned size, s64 value) {
    where = folded_place(where);
    if (size != 1 && size != 2 && size != 4) {
        return Error{"a variable to freeze has 1, 2 or 4 bytes"};
    }
    if (where.space != Space::M68k || where.address < work_ram_start ||
        where.address + size > 0x1000000) {
        return Error{fmt::format("only work RAM can be frozen, and {} is not wholly in it",
                                 address_text(where))};
    }
    if (value < -(s64{1} << (8 * size - 1)) || value >= s64{1} << 8 * size) {
        return Error{fmt::format("{} does not fit in {} bits", value, 8 * size)};
    }
    std::vector<Cheat> codes;
    // A code's value under $100 means a byte, so a small word takes two.
    for (unsigned done = 0; done < size;) {
        const u32 address = where.address + done;
        const auto byte = [&](unsigned index) {
            return static_cast<u8>(value >> 8 * (size - 1 - index));
        };
        const bool is_word = address % 2 == 0 && done + 1 < size && byte(done) != 0;
        const u32 part = is_word ? byte(done) << 8 | byte(done + 1) : byte(done);
        codes.push_back(*parse_cheat(fmt::format("{:06X}:{:04X}", address, part)));
        done += is_word ? 2 : 1;
    }
    return codes;
}

bool writes_to(const Cheat& cheat, Location where, unsigned size) {
    const u32 first = folded_place({Space::M68k, cheat.address}).address;
    where = folded_place(where);
    return where.space == Space::M68k && first < where.address + size &&
           where.address < first + cheat.bytes.size();
}

bool is_frozen(const Session& session, Location where, unsigned size) {
    return std::ranges::any_of(session.player().cheats(),
                               [&](const Cheat& cheat) { return writes_to(cheat, where, size); });
}

Result<std::vector<Cheat>> freeze(Session& session, Location where, unsigned size, s64 value) {
    auto codes = codes_holding(where, size, value);
    if (codes) {
        std::vector<Cheat> cheats = session.player().cheats();
        std::erase_if(cheats, [&](const Cheat& cheat) { return writes_to(cheat, where, size); });
        session.set_cheats(joined(std::move(cheats), *codes));
    }
    return codes;
}

std::vector<Cheat> unfreeze(Session& session, Location where, unsigned size) {
    std::vector<Cheat> removed;
    std::vector<Cheat> kept;
    for (const Cheat& cheat : session.player().cheats()) {
        (writes_to(cheat, where, size) ? removed : kept).push_back(cheat);
    }
    session.set_cheats(std::move(kept));
    return removed;
}

}  // namespace scarab::debugger::search
