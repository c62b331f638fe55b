// The debugger's screen: the toolbar, the tiled panes and the status line.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "ui/panels/panel.hpp"
#include "ui/workspace/tiling.hpp"

namespace scarab::ui {

// In points.
inline constexpr float toolbar_height = 32;
inline constexpr float tab_height = 26;
inline constexpr float status_height = 24;

class WorkspaceView {
public:
    // There must be a game.
    void draw(Frontend& frontend, Input& input, PictureView& picture_view, const Box& area);
    // Call in each frame that it is not drawn in, too.
    void forget_other_games(const Frontend& frontend);

private:
    void draw_tile(PanelContext& context, const Tile& tile);
    void draw_tabs(PanelContext& context, const Layout& pane, const Box& bar);
    void drag_tab(PanelContext& context, const Tiling& tiling);

    std::vector<std::unique_ptr<Panel>> panels_;  // in the order of `panel_kinds`
    int power_ons_ = 0;                           // of the game that they were made for
    u64 focus_moves_ = 0;                         // as last seen
    std::string dragged_tab_;
    std::string closed_tab_;
};

}  // namespace scarab::ui
