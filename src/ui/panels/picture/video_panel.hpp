// What the panels that show the VDP have in common.
#pragma once

#include <tuple>

#include "debugger/video/video_state.hpp"
#include "ui/panels/panel.hpp"

namespace scarab::ui {

namespace video = debugger::video;

// Tells when the console may look different.
class ConsoleChange {
public:
    // True once after each change.
    [[nodiscard]] bool take(const debugger::Session& session);
    void force() { seen_.reset(); }

private:
    std::optional<std::tuple<Moment, u64, u64>> seen_;
};

class VideoPanel : public Panel {
protected:
    // While the game runs, it looks once in `interval` frames of the window. Panels with different
    // `turn`s spread their work over those.
    VideoPanel(int interval, int turn) : interval_{interval}, turn_{turn} {}

    // Returns whether `state` is new.
    bool refresh(const PanelContext& context);
    // Makes the next `refresh` do so.
    void renew();

    video::State state;

private:
    int interval_;
    int turn_;
    ConsoleChange change_;
    bool is_due_ = true;
};

// Flips `value` and returns true when it is clicked.
bool draw_switch(Strip& strip, const char* text, const char* tip, bool& value);
[[nodiscard]] bool draw_export_button(Strip& strip, const char* tip);
// A line of small text for the foot of a panel.
void paint_footnote(const Box& area, const std::string& text, ImU32 colour = colour::muted);

// From 0xAARRGGBB.
[[nodiscard]] ImU32 paint_of(u32 colour);
[[nodiscard]] std::string vram_address_text(u32 address);
// "tile $12C, palette 1, priority".
[[nodiscard]] std::string tile_name_text(TileName name);

void show_tile(Desk& desk, u32 address);
void show_cell(Desk& desk, u32 address);
void show_sprite(Desk& desk, int number);
void show_colour(Desk& desk, int index);

// The questions about these bytes, the way to them in the Memory panel, and watchpoints.
void video_memory_menu_items(PanelContext& context, Location start, u32 length);
// To its tile and its palette.
void tile_name_menu_items(Desk& desk, const video::State& state, TileName name);

}  // namespace scarab::ui
