#include "ui/views/transport.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/demos/pad_lines.hpp"

namespace scarab::ui {

namespace {

// In points.
constexpr float scrub_card_height = 36;
constexpr float transport_margin = 12;
constexpr float scrub_bar_reach = 90;
constexpr float overlay_line_height = 19;
constexpr float overlay_chip_width = 18;

std::string clock_text(s64 frame, const Player& player) {
    const auto seconds = static_cast<s64>(static_cast<double>(frame) / player.frame_rate());
    return seconds < 3600
               ? fmt::format("{}:{:02}", seconds / 60, seconds % 60)
               : fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

// Maps frames to places along the bar.
struct ScrubTrack {
    Box box;
    s64 first = 0;
    s64 end = 0;

    [[nodiscard]] float x_of(s64 frame) const {
        const double share = end > first ? static_cast<double>(frame - first) / (end - first) : 0;
        return box.at(static_cast<float>(std::clamp(share, 0.0, 1.0)), 0).x;
    }
    [[nodiscard]] s64 frame_at(float x) const {
        const double share = std::clamp((x - box.corner.x) / box.size.x, 0.0F, 1.0F);
        return first + std::llround(share * static_cast<double>(end - first));
    }
    void fill_until(s64 frame, ImU32 colour) const {
        fill({box.corner, {x_of(frame) - box.corner.x, box.size.y}}, colour, points(2));
    }
};

void paint_scrub_track(const ScrubTrack& track, const Player& player, s64 knob, bool lit) {
    fill(track.box, colour::line, points(2));
    track.fill_until(player.time_span().last, colour::deep_green);
    track.fill_until(player.frames_played(), colour::green);
    const float middle = track.box.at(0, 0.5F).y;
    if (const auto frame = player.departure_frame()) {
        fill(anchored({track.x_of(*frame), middle}, {0.5F, 0.5F}, points(2, 14)), colour::red);
    }
    ImGui::GetWindowDrawList()->AddCircleFilled({track.x_of(knob), middle}, points(lit ? 7 : 5),
                                                lit ? colour::text : colour::green);
}

void draw_scrub_track(Frontend& frontend, const Box& box) {
    debugger::Session& session = frontend.game->session();
    Shuttle& shuttle = frontend.deck.shuttle;
    const Player& player = session.player();
    const ScrubTrack track{anchored(box.at(0.5F, 0.5F), {0.5F, 0.5F},
                                    {std::max(box.size.x - points(16), 1.0F), points(4)}),
                           player.time_span().first, player.time_span().end()};
    const auto knob = [&] { return shuttle.sought().value_or(player.frames_played()); };

    ImGui::SetCursorScreenPos(box.corner);
    ImGui::InvisibleButton("scrub", {std::max(box.size.x, 1.0F), box.size.y});
    const bool lit = ImGui::IsItemActive() || ImGui::IsItemHovered();
    const s64 pointed = lit ? track.frame_at(ImGui::GetMousePos().x) : 0;
    if (ImGui::IsItemActivated()) {
        shuttle.grasp(session);
    }
    const bool moves = ImGui::IsItemActivated() || ImGui::GetIO().MouseDelta.x != 0;
    if (ImGui::IsItemActive() && moves && pointed != knob()) {
        shuttle.go_to(session, pointed);
    }
    paint_scrub_track(track, player, knob(), lit);
    if (lit && !ImGui::IsItemActive()) {
        show_tip(fmt::format("{} · frame {}", clock_text(pointed, player), pointed));
    }
}

struct OverlayWord {
    std::string text;
    ImU32 colour;
};

std::vector<OverlayWord> overlay_words(const Frontend& frontend, s64 frame) {
    const Player& player = frontend.game->player();
    std::vector<OverlayWord> words;
    if (player.is_replaying()) {
        words.push_back({"PLAY", colour::green});
    }
    if (player.recording()) {
        words.push_back({"REC", colour::red});
    }
    if (frontend.deck.filming) {
        words.push_back({"VIDEO", colour::red});
    }
    const FrameInput input = player.input_in(frame);
    words.push_back({player.is_replaying()
                         ? fmt::format("{}/{}", frame, player.time_span().input_end)
                         : fmt::format("frame {}", frame),
                     colour::text});
    words.push_back(
        {fmt::format("lag {}", input.lag_count), input.lagged ? colour::gold : colour::muted});
    return words;
}

void paint_overlay_pads(ImDrawList& list, ImVec2 start, const Pads& pads, const Player& player) {
    const int buttons = buttons_on_pad(player);
    const std::size_t count = player.ports().pad_count();
    if (player.ports().has(PortDevice::Mouse)) {
        paint_text(list,
                   {start.x, start.y + points(overlay_line_height) * static_cast<float>(count)},
                   {0, 0.5F}, colour::muted, "mouse " + demos::mouse_text(pads.mouse));
    }
    for (std::size_t port = 0; port < count; ++port) {
        const float y = start.y + points(overlay_line_height) * static_cast<float>(port);
        paint_text(list, {start.x, y}, {0, 0.5F}, colour::muted, std::to_string(port + 1));
        for (int index = 0; index < buttons; ++index) {
            const auto button = static_cast<Button>(index);
            const bool held = pads[port].held(button);
            const Box chip =
                anchored({start.x + points(overlay_chip_width) * static_cast<float>(index + 1), y},
                         {0, 0.5F}, points(overlay_chip_width - 2, overlay_line_height - 3));
            list.AddRectFilled(chip.corner, chip.at(1, 1), held ? colour::green : colour::raised,
                               points(3));
            paint_button_mark(list, button, chip.at(0.5F, 0.5F),
                              held ? colour::ink : colour::faint);
        }
    }
}

}  // namespace

int buttons_on_pad(const Player& player) {
    return player.pad_kind() == PadKind::SixButton ? static_cast<int>(button_letters.size())
                                                   : static_cast<int>(Button::X);
}

void paint_button_mark(ImDrawList& list, Button button, ImVec2 centre, ImU32 colour) {
    const auto index = static_cast<std::size_t>(button);
    constexpr std::array<std::array<float, 2>, 4> arrows{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};
    if (index >= arrows.size()) {
        paint_text(list, centre, {0.5F, 0.5F}, colour, button_letters.substr(index, 1));
        return;
    }
    const float x = arrows[index][0] * points(4);
    const float y = arrows[index][1] * points(4);
    list.AddTriangleFilled({centre.x + x, centre.y + y}, {centre.x - x - y, centre.y - y + x},
                           {centre.x - x + y, centre.y - y - x}, colour);
}

void draw_scrub_bar(Frontend& frontend, const Box& box) {
    const FontScope small{Font::Small};
    Strip strip{box};
    const ButtonLook look{.glyph = frontend.is_running() ? Glyph::Pause : Glyph::Play};
    if (flat_button("run", look, strip.take_left(look.width()))) {
        frontend.perform(Action::Pause);
    }
    const Player& player = frontend.game->player();
    const std::string length = clock_text(player.time_span().end(), player);
    const Box clock = strip.take_right(text_size(length + " / " + length).x + points(4));
    draw_scrub_track(frontend, strip.rest());
    paint_text(*ImGui::GetWindowDrawList(), clock.at(0, 0.5F), {0, 0.5F}, colour::muted,
               clock_text(player.frames_played(), player) + " / " + length);
}

void paint_overlay(const Frontend& frontend, ImDrawList& list, ImVec2 corner) {
    if (!frontend.is_on(Action::Overlay)) {
        return;
    }
    const FontScope mono{Font::Mono};
    const Player& player = frontend.game->player();
    const s64 frame = std::max<s64>(player.frames_played() - 1, 0);
    const std::vector<OverlayWord> words = overlay_words(frontend, frame);
    const auto departure = player.departure_frame();
    const std::string trouble = departure ? fmt::format("Out of step since {}", *departure) : "";

    const float gap = points(10);
    float width = -gap;
    for (const OverlayWord& word : words) {
        width += text_size(word.text).x + gap;
    }
    // The debugger's picture is small, and its Input panel has the pads.
    const bool has_pads = !frontend.is_debugging();
    const auto chips = static_cast<float>(has_pads ? buttons_on_pad(player) + 1 : 0);
    const std::size_t devices =
        player.ports().pad_count() + (player.ports().has(PortDevice::Mouse) ? 1 : 0);
    const auto lines = static_cast<float>(has_pads ? devices + 1 : 1);
    width = std::max({width, text_size(trouble).x, points(overlay_chip_width) * chips});
    const float line = points(overlay_line_height);
    const Box card = anchored(
        corner, {0, 1}, {width + 2 * gap, line * (departure ? lines + 1 : lines) + points(12)});
    paint_card(list, card, 0.9F);

    const ImVec2 start{card.corner.x + gap, card.corner.y + points(6) + line / 2};
    float x = start.x;
    for (const OverlayWord& word : words) {
        paint_text(list, {x, start.y}, {0, 0.5F}, word.colour, word.text);
        x += text_size(word.text).x + gap;
    }
    if (has_pads) {
        paint_overlay_pads(list, {start.x, start.y + line}, player.input_in(frame).pads, player);
    }
    paint_text(list, {start.x, start.y + lines * line}, {0, 0.5F}, colour::red, trouble);
}

bool draw_transport(Frontend& frontend, const Box& area, bool pointer_shown) {
    const float margin = points(transport_margin);
    const ImVec2 foot = area.at(0.5F, 1);
    const Box card = anchored({foot.x, foot.y - margin}, {0.5F, 1},
                              {area.size.x - 2 * margin, points(scrub_card_height)});
    paint_overlay(frontend, *ImGui::GetForegroundDrawList(),
                  {card.corner.x, card.corner.y - points(6)});

    const float pointer = ImGui::GetMousePos().y;
    const bool is_near =
        pointer > foot.y - points(scrub_bar_reach) && (pointer_shown || pointer > card.corner.y);
    if (frontend.is_running() && !is_near) {
        return false;
    }
    ImGui::SetNextWindowPos(card.corner);
    ImGui::SetNextWindowSize(card.size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{});
    ImGui::Begin("transport", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();
    paint_card(*ImGui::GetWindowDrawList(), card);
    draw_scrub_bar(frontend, anchored(card.at(0.5F, 0.5F), {0.5F, 0.5F},
                                      {card.size.x - points(16), control_height()}));
    ImGui::End();
    return true;
}

}  // namespace scarab::ui
