#include "script/api/domains.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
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

bool domain_holds(const Domain& domain, Location where, const debugger::Session& session) {
    const bool is_ram = domain.kind == Domain::Kind::WorkRam || domain.kind == Domain::Kind::Z80Ram;
    const Location plain = is_ram ? session.inspector().without_mirrors(where) : where;
    const Location start = domain.place_of(0);
    return plain.space == start.space && plain.address - start.address < domain.size(session);
}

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

const Domain* domain_argument(const Call& call, int index) {
    const std::string name = call.text_or(index, "");
    const Domain* const domain = domain_named(name);
    if (domain == nullptr && !name.empty()) {
        throw Error{quoted_excerpt(name) + " is no memory domain"};
    }
    return domain;
}

Address address_at(const Call& call, int index, const Domain* named, const Domain& usual) {
    const Domain& domain = named != nullptr ? *named : usual;
    if (lua_type(call.lua, index) == LUA_TSTRING && lua_isnumber(call.lua, index) == 0) {
        const Location where = or_raise(call.session.locate(call.text(index)));
        const bool is_inside = domain_holds(domain, where, call.session);
        if (named != nullptr && !is_inside) {
            throw Error{fmt::format("{} is {}, which is not in {}",
                                    quoted_excerpt(call.text(index)), debugger::address_text(where),
                                    domain.name)};
        }
        const auto* const whole = std::ranges::find_if(domains, [&](const Domain& other) {
            return other.space == where.space && other.kind == Domain::Kind::Space;
        });
        return {is_inside && domain.kind == Domain::Kind::Rom ? &domain : whole, where.address};
    }
    // The 68000 ignores the top byte of a pointer.
    const s64 offset = call.integer(index);
    const bool is_pointer =
        &domain == domains.data() && offset >= INT32_MIN && offset <= UINT32_MAX;
    return {&domain, is_pointer ? offset & 0xFFFFFF : offset};
}

Location place_at(const Call& call, int index, const Domain* named) {
    const Address address = address_at(call, index, named, domains[0]);
    if (address.offset < 0 || address.offset >= address.domain->size(call.session)) {
        throw Error{fmt::format("{:#x} is outside {}", address.offset, address.domain->name)};
    }
    return address.domain->place_of(address.offset);
}

}  // namespace scarab::script
