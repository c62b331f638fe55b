// What the panels for packed data, graphics and edits have in common.
#pragma once

#include "debugger/digging/graphics.hpp"
#include "ui/panels/panel.hpp"

namespace scarab::ui::digging {

using namespace debugger::digging;

// As typed: an address or an expression.
Result<Spot> spot_typed(const debugger::Session& session, const std::string& text);

// Takes room at the left of the strip. `choice` must last as long as the panel.
void draw_palette_chooser(PanelContext& context, Strip& strip, PaletteChoice& choice);

// For a context menu: the questions, watchpoints and links for these bytes.
void spot_menu_items(PanelContext& context, const Spot& spot, u32 length);
void show_in_graphics(PanelContext& context, const Spot& spot, Bytes unpacked = {},
                      bool is_map = false);

void ask_to_save_block(Frontend& frontend, const Spot& spot, Bytes bytes);

// Splits the left part off `box`, and draws a line between them.
[[nodiscard]] Box take_left_part(Box& box, float width);
[[nodiscard]] bool text_button(Strip& strip, const char* text, const std::string& tip,
                               bool enabled = true, bool lit = false);

// In place of the panel's content, while its job lasts. Gives whether it does.
[[nodiscard]] bool paint_job(const PanelContext& context, const char* panel, const Box& box);

}  // namespace scarab::ui::digging
