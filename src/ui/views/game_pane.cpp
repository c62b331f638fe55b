#include "ui/views/game_pane.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "debugger/scripting/drawing.hpp"
#include "ui/views/banner.hpp"

namespace scarab::ui {

namespace {

Box inside_margin(const Box& area) {
    const float margin = points(12);
    return anchored(area.at(0.5F, 0.5F), {0.5F, 0.5F},
                    {area.size.x - 2 * margin, area.size.y - 2 * margin});
}

// Text on a card. Returns the card's height.
float paint_message(ImDrawList& list, ImVec2 position, ImVec2 anchor, std::string_view text,
                    ImU32 edge, float opacity = 1) {
    const float wrap_width = std::min(points(640), ImGui::GetIO().DisplaySize.x - points(60));
    const ImVec2 size = text_size(text, wrap_width);
    const Box card = anchored(position, anchor, {size.x + points(28), size.y + points(18)});
    paint_card(list, card, opacity, edge);
    paint_text(list, card.at(0.5F, 0.5F), {0.5F, 0.5F}, faded(colour::text, opacity), text,
               wrap_width);
    return card.size.y;
}

std::string standstill_text(const Frontend& frontend) {
    const Shuttle& shuttle = frontend.deck.shuttle;
    const std::string verb = shuttle.is_rewinding()        ? "Rewind"
                             : shuttle.sought()            ? "Seeking"
                             : frontend.standstill.empty() ? "Paused"
                                                           : frontend.standstill;
    const s64 frame = frontend.game->player().frames_played() - 1;
    return frame < 0 ? fmt::format("{} · power-on", verb)
                     : fmt::format("{} · frame {}", verb, frame);
}

}  // namespace

bool draw_game_pane(Frontend& frontend, PictureView& view, const Box& area, const Box& uncovered) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{});
    begin_pane("game", area, ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoNav);
    ImGui::PopStyleVar();
    const Game& game = *frontend.game;
    if (game.picture() != nullptr) {
        view.draw_within(*game.picture(), video_standard(game.player().region()),
                         frontend.settings.picture, area.corner, area.size);
        view.cover(game.session().drawing().layer_for(*game.picture()));
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 corner = inside_margin(uncovered).at(1, 0);
    if (!frontend.is_running()) {
        paint_message(list, corner, {1, 0}, standstill_text(frontend), colour::gold);
    } else if (frontend.fast_forward) {
        paint_message(list, corner, {1, 0}, "Fast-forward", colour::gold);
    }
    const bool hovered = !draw_banner(frontend, uncovered) && ImGui::IsWindowHovered();
    ImGui::End();
    return hovered;
}

void paint_notices(const Notices& notices, const Box& area, bool at_foot, Seconds now) {
    const ImVec2 anchor{0, at_foot ? 1.0F : 0.0F};
    ImVec2 position = inside_margin(area).at(anchor.x, anchor.y);
    for (const Notice& notice : notices.all()) {
        const auto opacity = static_cast<float>(std::min(1.0, (notice.end - now) / Notice::fade));
        const float height =
            paint_message(*ImGui::GetForegroundDrawList(), position, anchor, notice.text,
                          notice.is_failure ? colour::red : colour::line, opacity);
        position.y += (height + points(6)) * (at_foot ? -1 : 1);
    }
}

}  // namespace scarab::ui
