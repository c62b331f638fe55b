#include "ui/panels/registry.hpp"

#include <algorithm>
#include <array>

namespace scarab::ui {

std::span<const PanelKind> panel_kinds() {
    static constexpr auto kinds = std::to_array<PanelKind>({
        {"game", "Game", make_game_panel},
        {"disassembly", "Disassembly", make_disassembly_panel},
        {"source", "Source", make_source_panel},
        {"input", "Input", make_input_panel},
        {"registers", "Registers", make_registers_panel},
        {"call-stack", "Call stack", make_call_stack_panel},
        {"memory", "Memory", make_memory_panel},
        {"watches", "Watches", make_watches_panel},
        {"breakpoints", "Breakpoints", make_breakpoints_panel},
        {"symbols", "Symbols", make_symbols_panel},
        {"log", "Log", make_log_panel},
        {"console", "Console", make_console_panel},
        {"autopsy", "Autopsy", make_autopsy_panel},
        {"answers", "Answers", make_answers_panel},
        {"planes", "Planes", make_planes_panel},
        {"tiles", "Tiles", make_tiles_panel},
        {"palettes", "Palettes", make_palettes_panel},
        {"sprites", "Sprites", make_sprites_panel},
        {"vdp-registers", "VDP registers", make_vdp_registers_panel},
        {"vram-map", "VRAM map", make_vram_map_panel},
        {"events", "Events", make_events_panel},
        {"profile", "Profile", make_profile_panel},
        {"flame-chart", "Flame chart", make_flame_chart_panel},
        {"channels", "Channels", make_channels_panel},
        {"operators", "Operators", make_operators_panel},
        {"gems", "GEMS", make_gems_panel},
        {"find", "Find", make_find_panel},
        {"ram-search", "RAM search", make_ram_search_panel},
        {"rom-map", "ROM map", make_rom_map_panel},
        {"graphics", "Graphics", make_graphics_panel},
        {"unpack", "Unpack", make_unpack_panel},
        {"chopper", "Chopper", make_chopper_panel},
        {"rom-edits", "ROM edits", make_rom_edits_panel},
    });
    return kinds;
}

std::vector<std::string> known_panels() {
    std::vector<std::string> names;
    for (const PanelKind& kind : panel_kinds()) {
        names.emplace_back(kind.name);
    }
    return names;
}

std::size_t panel_index(std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(panel_kinds(), name, &PanelKind::name) -
                                    panel_kinds().begin());
}

}  // namespace scarab::ui
