#include "ui/views/states_dialog.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ui/play/states.hpp"

namespace scarab::ui {

namespace {

constexpr int slots_in_a_row = 3;
constexpr float thumbnail_shape = 4.0F / 3;

void follow_slot_keys(int& slot, const Input& input) {
    const int moved =
        slot + input.step(SDLK_LEFT, SDLK_RIGHT) + input.step(SDLK_UP, SDLK_DOWN) * slots_in_a_row;
    slot = moved >= 1 && moved <= StateSlots::count ? moved : slot;
    for (const ImWchar letter : ImGui::GetIO().InputQueueCharacters) {
        slot = letter >= '1' && letter < '1' + StateSlots::count ? letter - '0' : slot;
    }
}

// The action that the dialog's buttons or keys ask for.
std::optional<Action> draw_slot_buttons(Frontend& frontend, const Input& input, Strip strip,
                                        bool can_load) {
    std::optional<Action> wanted = input.key ? action_for_key(*input.key) : std::nullopt;
    if (wanted && (*wanted < Action::SaveState || *wanted > Action::UndoLoad)) {
        wanted.reset();
    }
    const auto button = [&](const char* text, const Box& box, bool enabled, bool primary = false) {
        ImGui::SetCursorScreenPos(box.corner);
        ImGui::BeginDisabled(!enabled);
        const bool clicked =
            primary ? primary_button(text, box.size) : ImGui::Button(text, box.size);
        ImGui::EndDisabled();
        return clicked;
    };
    if (button("Load", strip.take_right(points(80)), can_load, true) ||
        input.pressed(SDLK_RETURN)) {
        wanted = Action::LoadState;
    }
    if (button("Save", strip.take_right(points(80)), true)) {
        wanted = Action::SaveState;
    }
    if (button("Close", strip.take_right(points(80)), true)) {
        frontend.dialog = Dialog::None;
    }
    for (const Action undo : {Action::UndoSave, Action::UndoLoad}) {
        if (button(action_label(undo), strip.take_left(points(130)), frontend.can(undo))) {
            wanted = undo;
        }
    }
    return wanted;
}

}  // namespace

void StatesDialog::draw(Frontend& frontend, Input& input) {
    if (!begin_dialog("Save states", frontend.dialog == Dialog::States, points(640, 556))) {
        read_at_power_on_.reset();
        return;
    }
    input.has_keys = true;
    read_slots(frontend);
    follow_slot_keys(frontend.deck.slot, input);

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const Box grid{corner, {room.x, room.y - points(42)}};
    const ImVec2 cell{std::floor(grid.size.x / slots_in_a_row),
                      std::floor(grid.size.y * slots_in_a_row / StateSlots::count)};
    for (int index = 0; index < StateSlots::count && frontend.dialog == Dialog::States; ++index) {
        const int row = index / slots_in_a_row;
        draw_slot(frontend, input, index + 1,
                  {{corner.x + cell.x * static_cast<float>(index % slots_in_a_row),
                    corner.y + cell.y * static_cast<float>(row)},
                   {cell.x - points(4), cell.y - points(4)}});
    }

    const auto& chosen = slots_[frontend.deck.slot - 1].preview;
    const Strip foot{{{corner.x, corner.y + room.y - points(32)}, {room.x, points(32)}}};
    if (const auto action = draw_slot_buttons(frontend, input, foot, chosen && *chosen)) {
        frontend.perform(*action);
        read_at_power_on_.reset();
    }
    end_dialog(frontend.dialog == Dialog::States);
}

void StatesDialog::read_slots(const Frontend& frontend) {
    if (std::exchange(read_at_power_on_, frontend.power_ons()) != frontend.power_ons()) {
        for (int index = 0; index < StateSlots::count; ++index) {
            slots_[index].preview = slots_of(frontend).preview(index + 1);
        }
    }
}

void StatesDialog::draw_slot(Frontend& frontend, const Input& input, int number, const Box& box) {
    Slot& slot = slots_[number - 1];
    const bool hovered = pointer_in(box);
    if (hovered && (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || input.double_clicked)) {
        frontend.deck.slot = number;
    }
    const bool chosen = frontend.deck.slot == number;
    fill(box, chosen ? colour::deep_green : hovered ? colour::raised : colour::ink, points(6));

    const FontScope small{Font::Small};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float height = std::max(
        std::floor(std::min(box.size.y - points(34), (box.size.x - points(44)) / thumbnail_shape)),
        1.0F);
    const Box thumbnail = anchored({box.at(0.5F, 0).x, box.corner.y + points(8)}, {0.5F, 0},
                                   {std::round(height * thumbnail_shape), height});
    paint_text(list, {box.corner.x + points(8), thumbnail.corner.y}, {}, colour::gold,
               std::to_string(number));
    if (!slot.preview || !*slot.preview) {
        paint_text(list, box.at(0.5F, 0.45F), {0.5F, 0.5F},
                   slot.preview ? colour::muted : colour::red,
                   slot.preview ? "Empty" : "Cannot be loaded");
        if (hovered && !slot.preview) {
            show_tip(slot.preview.error().message);
        }
        return;
    }
    const SlotPreview& preview = **slot.preview;
    if (!preview.picture.pixels.empty()) {
        if (!slot.view) {
            slot.view = std::make_unique<PictureView>();
        }
        slot.view->draw(preview.picture, thumbnail.corner, thumbnail.size);
    }
    paint_text(list, {box.at(0.5F, 0).x, box.at(0, 1).y - points(13)}, {0.5F, 0.5F},
               chosen ? colour::text : colour::muted,
               elided(fmt::format("{} · frame {}", age_of(preview), preview.frame),
                      box.size.x - points(8)));
    if (hovered && input.double_clicked) {
        frontend.perform(Action::LoadState);
    }
}

void draw_load_anyway_dialog(Frontend& frontend, Input& input) {
    if (!begin_dialog("Not for this game", frontend.dialog == Dialog::LoadAnyway,
                      points(560, 220))) {
        return;
    }
    input.has_keys = true;
    ImGui::PushTextWrapPos();
    label(frontend.deck.objection + ".", Font::Small);
    label(fmt::format("It will probably go wrong. {} undoes the load.",
                      shortcut_name(Action::UndoLoad)),
          Font::Small, colour::muted);
    ImGui::PopTextWrapPos();

    const ImVec2 button = points(124, 32);
    ImGui::SetCursorPos({ImGui::GetWindowWidth() - 2 * button.x - points(28),
                         ImGui::GetWindowHeight() - button.y - points(16)});
    if (ImGui::Button("Cancel", button)) {
        frontend.dialog = Dialog::None;
    }
    ImGui::SameLine(0, points(8));
    // The Enter that chose the file must not answer this too.
    if (primary_button("Load anyway", button) ||
        (input.pressed(SDLK_RETURN) && !ImGui::IsWindowAppearing())) {
        frontend.dialog = Dialog::None;
        load(frontend, frontend.deck.offered, true);
    }
    end_dialog(frontend.dialog == Dialog::LoadAnyway);
}

}  // namespace scarab::ui
