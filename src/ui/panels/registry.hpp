// Every kind of panel. A new one needs a line in registry.cpp and a place in a workspace.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace scarab::ui {

class Panel;

struct PanelKind {
    const char* name;  // in stored layouts, so it can never change
    const char* title;
    std::unique_ptr<Panel> (*make)();
};

[[nodiscard]] std::span<const PanelKind> panel_kinds();
[[nodiscard]] std::vector<std::string> known_panels();
// Its place in `panel_kinds`. The name must be known.
[[nodiscard]] std::size_t panel_index(std::string_view name);

std::unique_ptr<Panel> make_game_panel();
std::unique_ptr<Panel> make_disassembly_panel();
std::unique_ptr<Panel> make_source_panel();
std::unique_ptr<Panel> make_input_panel();
std::unique_ptr<Panel> make_registers_panel();
std::unique_ptr<Panel> make_call_stack_panel();
std::unique_ptr<Panel> make_memory_panel();
std::unique_ptr<Panel> make_watches_panel();
std::unique_ptr<Panel> make_breakpoints_panel();
std::unique_ptr<Panel> make_symbols_panel();
std::unique_ptr<Panel> make_log_panel();
std::unique_ptr<Panel> make_console_panel();
std::unique_ptr<Panel> make_autopsy_panel();
std::unique_ptr<Panel> make_answers_panel();
std::unique_ptr<Panel> make_planes_panel();
std::unique_ptr<Panel> make_tiles_panel();
std::unique_ptr<Panel> make_palettes_panel();
std::unique_ptr<Panel> make_sprites_panel();
std::unique_ptr<Panel> make_vdp_registers_panel();
std::unique_ptr<Panel> make_vram_map_panel();
std::unique_ptr<Panel> make_events_panel();
std::unique_ptr<Panel> make_profile_panel();
std::unique_ptr<Panel> make_flame_chart_panel();
std::unique_ptr<Panel> make_channels_panel();
std::unique_ptr<Panel> make_operators_panel();
std::unique_ptr<Panel> make_gems_panel();
std::unique_ptr<Panel> make_find_panel();
std::unique_ptr<Panel> make_ram_search_panel();
std::unique_ptr<Panel> make_rom_map_panel();
std::unique_ptr<Panel> make_graphics_panel();
std::unique_ptr<Panel> make_unpack_panel();
std::unique_ptr<Panel> make_chopper_panel();
std::unique_ptr<Panel> make_rom_edits_panel();

}  // namespace scarab::ui
