#include "ui/panels/picture/video_panel.hpp"

#include <fmt/core.h>

#include <utility>

namespace scarab::ui {

bool ConsoleChange::take(const debugger::Session& session) {
    const std::tuple now{session.present(), session.revision(), session.past_revision()};
    return std::exchange(seen_, now) != now;
}

bool VideoPanel::refresh(const PanelContext& context) {
    const bool may_look = std::exchange(is_due_, false) || context.stopped ||
                          ImGui::GetFrameCount() % interval_ == turn_;
    if (!may_look || !change_.take(context.session)) {
        return false;
    }
    state = video::state_of(context.session.inspector());
    return true;
}

void VideoPanel::renew() {
    is_due_ = true;
    change_.force();
}

bool draw_switch(Strip& strip, const char* text, const char* tip, bool& value) {
    const ButtonLook look{.text = text, .tip = tip, .lit = value};
    const bool clicked = strip.rest().size.x >= look.width() &&
                         flat_button(text, look, strip.take_left(look.width()));
    value ^= clicked;
    return clicked;
}

bool draw_export_button(Strip& strip, const char* tip) {
    const ButtonLook look{.text = "Export…", .tip = tip};
    return strip.rest().size.x >= look.width() &&
           flat_button("export", look, strip.take_right(look.width()));
}

void paint_footnote(const Box& area, const std::string& text, ImU32 colour) {
    const FontScope small{Font::Small};
    paint_text(*ImGui::GetWindowDrawList(), {area.corner.x + points(2), area.at(0, 0.5F).y},
               {0, 0.5F}, colour, elided(text, area.size.x - points(4)));
}

ImU32 paint_of(u32 colour) {
    const u32 red = bits<23, 16>(colour);
    const u32 green = bits<15, 8>(colour);
    return IM_COL32(red, green, colour & 0xFF, colour >> 24);
}

std::string vram_address_text(u32 address) {
    return debugger::address_text({Space::Vram, address});
}

std::string tile_name_text(TileName name) {
    const std::string attributes = video::attributes_text(name);
    return fmt::format("tile ${:03X}, palette {}{}{}", name.tile(), name.line(),
                       attributes.empty() ? "" : ", ", attributes);
}

void show_tile(Desk& desk, u32 address) {
    desk.wanted_tile = address;
    desk.focus_on(panel_name::tiles);
}

void show_cell(Desk& desk, u32 address) {
    desk.wanted_cell = address;
    desk.focus_on(panel_name::planes);
}

void show_sprite(Desk& desk, int number) {
    desk.wanted_sprite = number;
    desk.focus_on(panel_name::sprites);
}

void show_colour(Desk& desk, int index) {
    desk.wanted_colour = index;
    desk.focus_on(panel_name::palettes);
}

void video_memory_menu_items(PanelContext& context, Location start, u32 length) {
    inquiry_menu_items(context, debugger::Holder::memory(start, length));
    ImGui::Separator();
    watchpoint_menu_items(context, start, length);
    ImGui::Separator();
    if (ImGui::MenuItem("Show in memory")) {
        context.desk.show_memory(start);
    }
}

void tile_name_menu_items(Desk& desk, const video::State& state, TileName name) {
    if (ImGui::MenuItem("Show its tile", "Enter")) {
        show_tile(desk, video::tile_address(state.registers, name.tile()));
    }
    if (ImGui::MenuItem("Show its palette")) {
        show_colour(desk, name.line() * colours_per_line + 1);
    }
}

}  // namespace scarab::ui
