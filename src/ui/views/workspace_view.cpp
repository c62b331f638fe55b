#include "ui/views/workspace_view.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/panels/registry.hpp"
#include "ui/views/toolbar.hpp"

namespace scarab::ui {

namespace {

const char* title_of(const std::string& panel) {
    return panel_kinds()[panel_index(panel)].title;
}

Box tab_bar_of(const Tile& tile) {
    return {tile.box.corner, {tile.box.size.x, std::min(points(tab_height), tile.box.size.y)}};
}

// Also in the frame of the release, which on a slow computer may hold the whole movement.
bool is_item_dragged(float least_distance) {
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 start = io.MouseClickedPos[ImGuiMouseButton_Left];
    return (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) && ImGui::IsMousePosValid() &&
           std::hypot(io.MousePos.x - start.x, io.MousePos.y - start.y) >= least_distance;
}

void draw_splitters(const Tiling& tiling) {
    int id = 0;
    for (const Splitter& splitter : tiling.splitters) {
        const bool upright = splitter.split->kind == Layout::Kind::Columns;
        ImGui::SetCursorScreenPos(splitter.box.corner);
        ImGui::PushID(id++);
        ImGui::InvisibleButton("splitter", splitter.box.size);
        ImGui::PopID();
        if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
            ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
            fill(splitter.box, ImGui::IsItemActive() ? colour::green : colour::deep_green,
                 points(2));
        }
        if (is_item_dragged(1)) {
            splitter.drag_to(ImGui::GetMousePos(), points(upright ? 150 : 80));
        }
    }
}

// Any panel can join any workspace, and leave those that it is not at home in.
void draw_pane_menu(PanelContext& context, Layout& pane, std::string& closed_tab) {
    Desk& desk = context.desk;
    if (ImGui::BeginMenu("Add a panel")) {
        for (const PanelKind& kind : panel_kinds()) {
            if (desk.layout.pane_of(kind.name) == nullptr && ImGui::MenuItem(kind.title)) {
                pane.tabs.emplace_back(kind.name);
                desk.focus_on(kind.name);
            }
        }
        ImGui::EndMenu();
    }
    const bool is_guest = usual_layout(desk.workspace()).pane_of(pane.front) == nullptr;
    if (ImGui::MenuItem("Close this panel", nullptr, false, is_guest)) {
        closed_tab = pane.front;
    }
}

}  // namespace

void WorkspaceView::forget_other_games(const Frontend& frontend) {
    if (std::exchange(power_ons_, frontend.power_ons()) != frontend.power_ons() || !frontend.game) {
        panels_.clear();
    }
}

void WorkspaceView::draw(Frontend& frontend, Input& input, PictureView& picture_view,
                         const Box& area) {
    for (const PanelKind& kind : panel_kinds().subspan(panels_.size())) {
        panels_.push_back(kind.make());
    }
    PanelContext context{frontend,     frontend.game->session(), frontend.desk, input,
                         picture_view, !frontend.is_running()};
    for (const auto& panel : panels_) {
        panel->update(context);
    }

    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{});
    begin_pane("workspace", area, ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoNav);
    ImGui::PopStyleVar();
    const float gap = points(5);
    const float top = points(toolbar_height);
    const float foot = points(status_height);
    const auto action = draw_toolbar(frontend, {area.corner, {area.size.x, top}});
    draw_status_line(context.session, anchored(area.at(0, 1), {0, 1}, {area.size.x, foot}));

    const Box room{{area.corner.x + gap, area.corner.y + top},
                   {area.size.x - 2 * gap, area.size.y - top - foot}};
    Desk& desk = frontend.desk;
    const Workspace workspace = desk.workspace();
    Tiling tiling = tile(desk.layout, room, gap);
    for (std::size_t next = 0; next < tiling.tiles.size() && desk.workspace() == workspace;) {
        draw_tile(context, tiling.tiles[next++]);
        // A panel's link may have replaced the layout that the tiles point into.
        tiling = tile(desk.layout, room, gap);
    }
    draw_splitters(tiling);
    drag_tab(context, tiling);
    ImGui::End();
    if (!closed_tab_.empty()) {
        frontend.desk.close(std::exchange(closed_tab_, {}));
    }

    context.session.track_writes(context.shows_writes);
    if (action) {
        frontend.perform(*action);
    }
}

void WorkspaceView::draw_tile(PanelContext& context, const Tile& tile) {
    Desk& desk = context.desk;
    const Box bar = tab_bar_of(tile);
    const Box body{bar.at(0, 1), {bar.size.x, std::max(tile.box.size.y - bar.size.y, 1.0F)}};
    // A tab that is brought forward takes the focus over from the one that it hides.
    if (desk.layout.pane_of(desk.focus()) == tile.pane && desk.focus() != tile.pane->front) {
        desk.focus_on(tile.pane->front);
        focus_moves_ = desk.focus_moves();
    }
    fill(tile.box, colour::ink, points(6));
    draw_tabs(context, *tile.pane, bar);
    ImGui::PushID(tile.pane);
    if (ImGui::IsWindowHovered() && pointer_in(bar) &&
        ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        ImGui::OpenPopup("pane");
    }
    if (begin_menu(context.input, "pane")) {
        draw_pane_menu(context, *tile.pane, closed_tab_);
        end_menu();
    }
    ImGui::PopID();

    const std::string name = tile.pane->front;
    ImGui::SetCursorScreenPos(body.corner);
    ImGui::BeginChild(
        name.c_str(), body.size, {},
        ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoNav);
    if (pointer_in(body) && (ImGui::IsMouseClicked(ImGuiMouseButton_Left) ||
                             ImGui::IsMouseClicked(ImGuiMouseButton_Right))) {
        desk.focus_on(name);
        focus_moves_ = desk.focus_moves();
    }
    const bool focused = desk.focus() == name;
    context.input.has_keys = focused && context.frontend.dialog == Dialog::None;
    context.just_focused = context.input.has_keys &&
                           std::exchange(focus_moves_, desk.focus_moves()) != desk.focus_moves();
    {
        const FontScope mono{Font::Mono};
        panels_[panel_index(name)]->draw(context, body);
    }
    if (focused) {
        // The key is spent, though the panel may have passed the focus on.
        context.input.key.reset();
        context.input.text.clear();
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.PushClipRect(tile.box.corner, tile.box.at(1, 1));
        list.AddRect(tile.box.corner, tile.box.at(1, 1),
                     name == panel_name::game ? colour::green : colour::deep_green, points(6), 0,
                     points(1));
        list.PopClipRect();
    }
    ImGui::SetCursorScreenPos(body.corner);
    ImGui::Dummy({});
    ImGui::EndChild();
}

void WorkspaceView::draw_tabs(PanelContext& context, const Layout& pane, const Box& bar) {
    const FontScope small{Font::Small};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    fill(anchored(bar.at(0, 1), {0, 1}, {bar.size.x, 1}), colour::raised);
    const bool focused = context.desk.focus() == pane.front;
    float wanted = 0;
    for (const std::string& tab : pane.tabs) {
        wanted += text_size(title_of(tab)).x + points(18);
    }
    const float squeeze = std::min(1.0F, bar.size.x / wanted);
    Box box{bar.corner, {0, bar.size.y}};
    for (const std::string& tab : pane.tabs) {
        box.corner.x += box.size.x;
        box.size.x =
            std::max(1.0F, std::floor((text_size(title_of(tab)).x + points(18)) * squeeze));
        ImGui::SetCursorScreenPos(box.corner);
        ImGui::InvisibleButton(title_of(tab), box.size);
        if (ImGui::IsItemActivated()) {
            context.desk.layout.bring_forward(tab);
        }
        if (is_item_dragged(points(8))) {
            dragged_tab_ = tab;
        }
        if (ImGui::IsItemDeactivated()) {
            context.desk.focus_on(tab);
        }
        const bool in_front = tab == pane.front;
        paint_text(list, box.at(0.5F, 0.5F), {0.5F, 0.5F},
                   in_front || ImGui::IsItemHovered() ? colour::text : colour::muted,
                   elided(title_of(tab), box.size.x - points(4)));
        if (in_front && (focused || pane.tabs.size() > 1)) {
            fill(anchored(box.at(0.5F, 1), {0.5F, 1}, {box.size.x - points(16), points(2)}),
                 focused ? colour::green : colour::muted);
        }
    }
    const char* note = panels_[panel_index(pane.front)]->note(focused);
    if (text_size(note).x + points(20) < bar.size.x - wanted) {
        paint_text(list, {bar.at(1, 0).x - points(9), bar.at(0, 0.5F).y}, {1, 0.5F},
                   focused ? colour::green : colour::muted, note);
    }
}

void WorkspaceView::drag_tab(PanelContext& context, const Tiling& tiling) {
    if (dragged_tab_.empty()) {
        return;
    }
    const ImVec2 pointer = ImGui::GetMousePos();
    const auto target = std::ranges::find_if(tiling.tiles, [](const Tile& tile) {
        return ImGui::IsMouseHoveringRect(tile.box.corner, tile.box.at(1, 1), false);
    });
    const bool dropped = !ImGui::IsMouseDown(ImGuiMouseButton_Left);
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    if (target != tiling.tiles.end()) {
        const bool on_tabs = pointer.y < tab_bar_of(*target).at(0, 1).y;
        const Side side = on_tabs ? Side::Middle : target->side_at(pointer);
        const Box part = target->part_at(side);
        list.AddRectFilled(part.corner, part.at(1, 1), faded(colour::green, 0.18F), points(6));
        list.AddRect(part.corner, part.at(1, 1), colour::green, points(6));
        if (dropped) {
            context.desk.layout.move(dragged_tab_, *target->pane, side);
        }
    }
    const FontScope small{Font::Small};
    const char* title = title_of(dragged_tab_);
    const Box card =
        anchored(pointer, {0.5F, 1.2F}, {text_size(title).x + points(20), points(tab_height)});
    paint_card(list, card, 1, colour::green);
    paint_text(list, card.at(0.5F, 0.5F), {0.5F, 0.5F}, colour::text, title);
    if (dropped) {
        dragged_tab_.clear();
    }
}

}  // namespace scarab::ui
