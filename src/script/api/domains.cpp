#include "script/api/domains.hpp"

#include <fmt/core.h>

#include "machine/address_map.hpp"
#include "machine/machine.hpp"

namespace scarab::script {

namespace {

constexpr std::array domains{Domain{"M68K BUS", Space::M68k},
                             Domain{"68K RAM", Space::M68k, Domain::Kind::WorkRam},
                             Domain{"Z80 RAM", Space::Z80, Domain::Kind::Z80Ram},
                             Domain{"MD CART", Space::M68k, Domain::Kind::Rom},
                             Domain{"CRAM", Space::Cram},
                             Domain{"VSRAM", Space::Vsram},
                             Domain{"VRAM", Space::Vram},
                             Domain{"SRAM", Space::Sram},
                             Domain{"Z80 BUS", Space::Z80}};

}  // namespace

u32 Domain::size(const debugger::Session& session) const {
    const Machine& machine = session.player().machine();
    switch (kind) {
        case Kind::WorkRam: return machine.state().work_ram.size();
        case Kind::Z80Ram: return z80_map::ram_size;
        case Kind::Rom: return machine.rom().file().size();
        default: return session.inspector().size_of(space);
    }
}

Location Domain::place_of(u32 address) const {
    return {space, kind == Kind::WorkRam ? work_ram_start + address : address};
}

std::span<const Domain> all_domains() {
    return domains;
}

const Domain* domain_named(std::string_view name) {
    const std::string_view usual = name == "System Bus" ? "M68K BUS"
                                   : name == "Main RAM" ? "68K RAM"
                                                        : name;
    const auto* const found = std::ranges::find(domains, usual, &Domain::name);
    return found != domains.end() ? found : nullptr;
}

Address address_at(const Call& call, int index, const Domain& domain) {
    if (lua_type(call.lua, index) == LUA_TSTRING && lua_isnumber(call.lua, index) == 0) {
        const Location where = or_raise(call.session.locate(call.text(index)));
        const auto* const whole = std::ranges::find_if(domains, [&](const Domain& other) {
            return other.space == where.space && other.kind == Domain::Kind::Space;
        });
        const bool is_in_rom = domain.kind == Domain::Kind::Rom && where.space == Space::M68k;
        return {is_in_rom ? &domain : whole, where.address};
    }
    // The 68000 ignores the top byte of a pointer.
    const s64 offset = call.integer(index);
    const bool is_pointer =
        &domain == domains.data() && offset >= INT32_MIN && offset <= UINT32_MAX;
    return {&domain, is_pointer ? offset & 0xFFFFFF : offset};
}

Location place_at(const Call& call, int index, const Domain& domain) {
    const Address address = address_at(call, index, domain);
    if (address.offset < 0 || address.offset >= address.domain->size(call.session)) {
        throw Error{fmt::format("{:#x} is outside {}", address.offset, address.domain->name)};
    }
    return address.domain->place_of(address.offset);
}

}  // namespace scarab::script
