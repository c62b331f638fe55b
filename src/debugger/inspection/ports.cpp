#include "debugger/inspection/ports.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "machine/address_map.hpp"

namespace scarab::debugger {

namespace {

constexpr u32 z80_area = 0xA00000;
constexpr u32 fm_ports = z80_area + z80_map::fm;
constexpr u32 z80_bank_port = z80_area + z80_map::bank_register;
constexpr u32 psg_port = 0xC00011;

constexpr auto port_table = std::to_array<Port>({
    {"Z80_RAM", z80_area, z80_map::ram_size},
    {"YM2612_A0", fm_ports},
    {"YM2612_D0", 0xA04001},
    {"YM2612_A1", 0xA04002},
    {"YM2612_D1", 0xA04003},
    {"Z80_BANK", z80_bank_port},
    {"IO_VERSION", 0xA10001},
    {"IO_DATA1", 0xA10003},
    {"IO_DATA2", 0xA10005},
    {"IO_DATA3", 0xA10007},
    {"IO_CTRL1", 0xA10009},
    {"IO_CTRL2", 0xA1000B},
    {"IO_CTRL3", 0xA1000D},
    {"IO_TXDATA1", 0xA1000F},
    {"IO_RXDATA1", 0xA10011},
    {"IO_SCTRL1", 0xA10013},
    {"IO_TXDATA2", 0xA10015},
    {"IO_RXDATA2", 0xA10017},
    {"IO_SCTRL2", 0xA10019},
    {"IO_TXDATA3", 0xA1001B},
    {"IO_RXDATA3", 0xA1001D},
    {"IO_SCTRL3", 0xA1001F},
    {"MEMORY_MODE", 0xA11000, 2},
    {"Z80_BUSREQ", 0xA11100, 2},
    {"Z80_RESET", 0xA11200, 2},
    {"SRAM_CTRL", 0xA130F1},
    {"MAPPER_BANK1", 0xA130F3},
    {"MAPPER_BANK2", 0xA130F5},
    {"MAPPER_BANK3", 0xA130F7},
    {"MAPPER_BANK4", 0xA130F9},
    {"MAPPER_BANK5", 0xA130FB},
    {"MAPPER_BANK6", 0xA130FD},
    {"MAPPER_BANK7", 0xA130FF},
    {"TMSS", 0xA14000, 4},
    {"TMSS_CART", 0xA14101},
    {"VDP_DATA", vdp_ports, 2},
    {"VDP_CTRL", vdp_control_address, 2},
    {"VDP_HV", 0xC00008, 2},
    {"PSG", psg_port},
    {"VDP_DEBUG", 0xC0001C, 2},
});
static_assert(std::ranges::is_sorted(port_table, {}, &Port::address));

u32 first_vdp_mirror(u32 offset) {
    if (offset < 8 || offset >= 0x18) {
        return vdp_ports + (offset & ~2U);
    }
    return offset < 0x10 ? vdp_ports + (offset & ~6U) : psg_port - 1 + offset % 2;
}

u32 first_z80_area_mirror(u32 offset) {
    if (offset < z80_map::fm) {
        return z80_area + offset % z80_map::ram_size;
    }
    if (offset < z80_map::bank_register) {
        return fm_ports + offset % 4;
    }
    return offset < z80_map::bank_register_end ? z80_bank_port : z80_area + offset;
}

u32 first_port_mirror(u32 address) {
    switch (area_of(address)) {
        case Area::Vdp: return first_vdp_mirror(bits<4, 0>(address));
        case Area::Z80: return first_z80_area_mirror(z80_map::local_address(address));
        default: break;
    }
    const bool fills_its_page = address >= 0xA11000 && address < 0xA11300;
    return fills_its_page ? address & ~0xFEU : address;
}

std::optional<u32> port_address_on_main_bus(Location where) {
    const u32 address = where.address;
    if (where.space == Space::M68k) {
        return bits<23, 0>(address);
    }
    if (where.space != Space::Z80 || address < z80_map::fm || address >= z80_map::bank_window) {
        return std::nullopt;
    }
    return address < z80_map::vdp_window ? z80_area + address
                                         : z80_map::main_bus_address(address, 0);
}

}  // namespace

Location Port::seen_from(Space space) const {
    if (space == Space::Z80 && address >= vdp_ports) {
        return {space, address - vdp_ports + z80_map::vdp_window};
    }
    if (space == Space::Z80 && address <= z80_bank_port) {
        return {space, address - z80_area};
    }
    return {Space::M68k, address};
}

std::span<const Port> all_ports() {
    return port_table;
}

const Port* find_port(std::string_view name) {
    const std::string wanted = to_lower(name);
    const auto* const found = std::ranges::find_if(
        port_table, [&](const Port& port) { return to_lower(port.name) == wanted; });
    return found == port_table.end() ? nullptr : found;
}

std::optional<PortByte> port_at(Location where) {
    const std::optional<u32> mirror = port_address_on_main_bus(where);
    if (!mirror) {
        return std::nullopt;
    }
    const u32 address = first_port_mirror(*mirror);
    const auto* const port = std::ranges::upper_bound(
        port_table, address, {}, [](const Port& each) { return each.address + each.size; });
    if (port == port_table.end() || address < (port->address & ~1U)) {
        return std::nullopt;
    }
    return PortByte{port, static_cast<int>(address - port->address)};
}

}  // namespace scarab::debugger
