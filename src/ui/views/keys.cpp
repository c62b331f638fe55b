#include "ui/views/keys.hpp"

#include <SDL_keyboard.h>

#include <algorithm>
#include <array>
#include <vector>

#include "ui/input/bindings.hpp"
#include "ui/views/controls.hpp"

namespace scarab::ui {

namespace {

struct Key {
    std::string name;  // empty for an arrow
    ImVec2 arrow{};
    bool held = false;
};

Key bound_key(Source code) {
    if (code == no_source) {
        return {"none"};
    }
    const bool held = SDL_GetKeyboardState(nullptr)[code] != 0;
    switch (code) {
        case SDL_SCANCODE_UP: return {"", {0, -1}, held};
        case SDL_SCANCODE_DOWN: return {"", {0, 1}, held};
        case SDL_SCANCODE_LEFT: return {"", {-1, 0}, held};
        case SDL_SCANCODE_RIGHT: return {"", {1, 0}, held};
        default: return {shown_name(Device::Keyboard, code), {}, held};
    }
}

ImVec2 cap_size(const Key& key, float height) {
    return {key.name.size() > 1 ? text_size(key.name).x + points(14) : height, height};
}

void paint_cap(ImDrawList& list, const Key& key, const Box& box, float opacity = 1) {
    const Box face{box.corner, {box.size.x, box.size.y - points(2)}};
    const ImU32 print = faded(colour::ink, opacity);
    list.AddRectFilled(box.corner, box.at(1, 1), faded(colour::muted, opacity), points(5));
    list.AddRectFilled(face.corner, face.at(1, 1),
                       faded(key.held ? colour::green : colour::text, opacity), points(5));
    if (key.name.empty()) {
        const auto corner = [&](float along, float across) {
            return face.at(0.5F + key.arrow.x * along - key.arrow.y * across,
                           0.5F + key.arrow.y * along + key.arrow.x * across);
        };
        list.AddTriangleFilled(corner(0.2F, 0), corner(-0.14F, 0.2F), corner(-0.14F, -0.2F), print);
    } else {
        const ImVec2 size = text_size(key.name);
        const float scale = std::min(1.0F, (face.size.x - points(4)) / size.x);
        const Box text =
            anchored(face.at(0.5F, 0.5F), {0.5F, 0.5F}, {size.x * scale, size.y * scale});
        list.AddText(ImGui::GetFont(), ImGui::GetFontSize() * scale, text.corner, print,
                     key.name.c_str());
    }
}

// Keys and what they do.
struct Legend {
    std::vector<Key> keys;
    std::string meaning;
};

Legend legend_of(Action action, std::string meaning = "") {
    return {{{shortcut_name(action)}}, meaning.empty() ? action_label(action) : std::move(meaning)};
}

float width_of_keys(const Legend& legend) {
    float width = 0;
    for (const Key& key : legend.keys) {
        width += cap_size(key, points(22)).x + points(3);
    }
    return width;
}

// `split` is the point between the keys and their meaning.
void paint_legend(ImDrawList& list, const Legend& legend, ImVec2 split, float opacity = 1) {
    float x = split.x - width_of_keys(legend);
    for (const Key& key : legend.keys) {
        const Box cap = anchored({x, split.y}, {0, 0.5F}, cap_size(key, points(22)));
        paint_cap(list, key, cap, opacity);
        x += cap.size.x + points(3);
    }
    paint_text(list, {split.x + points(5), split.y}, {0, 0.5F}, faded(colour::text, opacity),
               legend.meaning);
}

// In two columns, whose keys end at these fractions of the width.
void paint_legends(ImDrawList& list, const std::vector<Legend>& legends, const Box& box, float left,
                   float right) {
    const std::size_t rows = (legends.size() + 1) / 2;
    const FontScope small{Font::Small};
    for (std::size_t index = 0; index < legends.size(); ++index) {
        const float row = static_cast<float>(index % rows) + 0.5F;
        paint_legend(list, legends[index], box.at(index < rows ? left : right, row / rows));
    }
}

void paint_playing_keys(ImDrawList& list, const Bindings& bindings, const Box& dialog) {
    const float pad_width = points(400);
    paint_pad(
        list, bindings, 0,
        anchored(dialog.at(0.5F, 0.1F), {0.5F, 0}, {pad_width, pad_width / pad_picture_shape}));
    paint_legends(
        list,
        {
            legend_of(Action::Pause),
            legend_of(Action::FastForward, "Fast-forward, while held"),
            legend_of(Action::AdvanceFrame),
            legend_of(Action::Rewind, "Rewind, while held"),
            Legend{{{shortcut_name(Action::SaveState)}, {shortcut_name(Action::LoadState)}},
                   "Save, load a state"},
            Legend{{{shortcut_name(Action::Slot1)}, {shortcut_name(Action::Slot9)}},
                   "Choose its slot"},
            legend_of(Action::SaveDemo, "Save a demo of it all"),
            legend_of(Action::RecordFromNow, "Record a demo, or stop"),
            legend_of(Action::Overlay),
            legend_of(Action::Reset),
            legend_of(Action::Screenshot),
            legend_of(Action::Debugger),
            legend_of(Action::Autopsy, "Why did it die?"),
            legend_of(Action::Open, "Open a ROM"),
            legend_of(Action::FullScreen),
            legend_of(Action::Mute),
            Legend{{{shortcut_name(Action::Quieter)}, {shortcut_name(Action::Louder)}}, "Volume"},
            Legend{{{"Esc"}}, "Menus"},
        },
        {dialog.at(0, 0.46F), {dialog.size.x, dialog.size.y * 0.43F}}, 0.2F, 0.72F);
}

void paint_debugging_keys(ImDrawList& list, const Box& dialog) {
    using enum Action;
    std::vector<Legend> legends{legend_of(Debugger, "Open or close the debugger")};
    for (const Action action :
         {Continue,  StepOver,      StepInto,        StepOut,          ReverseContinue, ReverseNext,
          StepBack,  ReverseFinish, ReturnToPresent, RunToCursor,      StepCycle,       StepLine,
          StepFrame, Autopsy,       SwitchCpu,       ToggleBreakpoint, NewBreakpoint,   GoTo,
          GoToPc,    GoBack,        GoForward,       TypeCommand}) {
        legends.push_back(legend_of(action));
    }
    legends.insert(legends.end(), {{{{shortcut_name(CodeWorkspace)}, {"…"}, {"5"}}, "Workspaces"},
                                   {{{"Enter"}}, "Follow a branch"},
                                   {{{"F2"}}, "Name an address"},
                                   {{{";"}}, "Comment on it"},
                                   {{{"Esc"}}, "Cancel a search"}});
    paint_legends(list, legends, {dialog.at(0, 0.11F), {dialog.size.x, dialog.size.y * 0.76F}},
                  0.23F, 0.69F);
}

// It opens on the keys of the screen that is behind it.
bool choose_debugging_keys(const Frontend& frontend, const Box& dialog) {
    bool& chosen = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("page"));
    chosen = ImGui::IsWindowAppearing() ? frontend.is_debugging() : chosen;
    chosen ^= imgui::key_pressed(ImGuiKey_PageDown) || imgui::key_pressed(ImGuiKey_PageUp);
    Strip strip{{{dialog.corner.x, dialog.corner.y + points(14)},
                 {dialog.size.x - points(20), control_height()}}};
    for (const bool debugging : {true, false}) {
        const ButtonLook look{.text = debugging ? "Debugging" : "Playing",
                              .lit = debugging == chosen};
        chosen = flat_button(look.text.c_str(), look, strip.take_right(look.width())) ? debugging
                                                                                      : chosen;
    }
    return chosen;
}

}  // namespace

void paint_key_strip(ImDrawList& list, const Bindings& bindings, const Box& area, float opacity) {
    using enum Button;
    const auto key_of = [&](Button button) {
        return bound_key(bindings.at({0, Device::Keyboard, button}));
    };
    const std::array legends{
        Legend{{key_of(Left), key_of(Up), key_of(Down), key_of(Right)}, "Move"},
        Legend{{key_of(A), key_of(B), key_of(C)}, "A B C"},
        Legend{{key_of(Start)}, "Start"},
        legend_of(Action::ShowKeys, "More keys"),
    };
    const FontScope small{Font::Small};
    const auto width_of_meaning = [](const Legend& legend) {
        return text_size(legend.meaning).x + points(24);
    };
    float width = points(10);
    for (const Legend& legend : legends) {
        width += width_of_keys(legend) + width_of_meaning(legend);
    }
    const ImVec2 foot = area.at(0.5F, 1);
    const Box card = anchored({foot.x, foot.y - points(12)}, {0.5F, 1}, {width, points(40)});
    paint_card(list, card, opacity);
    ImVec2 split{card.corner.x + points(14), card.at(0, 0.5F).y};
    for (const Legend& legend : legends) {
        split.x += width_of_keys(legend);
        paint_legend(list, legend, split, opacity);
        split.x += width_of_meaning(legend);
    }
}

void paint_pad(ImDrawList& list, const Bindings& bindings, std::size_t player, const Box& box) {
    // Drawn on a grid of 440 by 200.
    const float unit = box.size.x / 440;
    const auto at = [&](float x, float y) { return box.at(x / 440, y / 200); };
    list.AddCircleFilled(at(96, 104), 96 * unit, colour::raised, 64);
    list.AddCircleFilled(at(344, 104), 96 * unit, colour::raised, 64);
    list.PathLineTo(at(84, 9));
    list.PathBezierQuadraticCurveTo(at(220, -8), at(356, 9));
    list.PathLineTo(at(356, 166));
    list.PathLineTo(at(84, 166));
    list.PathFillConvex(colour::raised);
    list.AddCircleFilled(at(96, 104), 68 * unit, colour::panel, 64);
    list.AddCircleFilled(at(344, 104), 82 * unit, colour::panel, 64);

    struct Place {
        Button button;
        float x;
        float y;
        const char* name = "";
        bool name_above = false;
    };
    using enum Button;
    static constexpr auto places = std::to_array<Place>({
        {Up, 96, 68},
        {Down, 96, 140},
        {Left, 60, 104},
        {Right, 132, 104},
        {X, 300, 92, "X", true},
        {Y, 342, 83, "Y", true},
        {Z, 384, 78, "Z", true},
        {A, 304, 132, "A"},
        {B, 346, 123, "B"},
        {C, 388, 118, "C"},
        {Start, 214, 116, "Start"},
        {Mode, 214, 52, "Mode", true},
    });
    const FontScope small{Font::Small};
    for (const Place& place : places) {
        Key key = bound_key(bindings.at({player, Device::Keyboard, place.button}));
        ImVec2 size = cap_size(key, 32 * unit);
        // Only the two in the middle have room for a long name on one line.
        if (place.button != Start && place.button != Mode) {
            std::ranges::replace(key.name, ' ', '\n');
            size.x = std::min(size.x, 39 * unit);
        }
        const Box cap = anchored(at(place.x, place.y), {0.5F, 0.5F}, size);
        paint_cap(list, key, cap);
        paint_text(list, cap.at(0.5F, place.name_above ? -0.08F : 1.08F),
                   {0.5F, place.name_above ? 1.0F : 0.0F}, colour::gold, place.name);
    }
}

void draw_keys_dialog(Frontend& frontend) {
    if (!begin_dialog("Keys", frontend.dialog == Dialog::Keys, points(600, 530))) {
        return;
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Box dialog{ImGui::GetWindowPos(), ImGui::GetWindowSize()};
    const bool debugging = choose_debugging_keys(frontend, dialog);
    debugging ? paint_debugging_keys(list, dialog)
              : paint_playing_keys(list, frontend.settings.bindings, dialog);

    const ImVec2 button = points(96, 32);
    ImGui::SetCursorPosY(dialog.size.y - button.y - points(16));
    ImGui::AlignTextToFramePadding();
    label(debugging ? "The pad's keys play while the Game panel has the focus."
                    : "Input > Controls changes the keys, and shows player 2's.",
          Font::Small, colour::muted);
    ImGui::SameLine(dialog.size.x - button.x - points(20));
    if (ImGui::Button("Close", button)) {
        frontend.dialog = Dialog::None;
    }
    end_dialog(frontend.dialog == Dialog::Keys);
}

}  // namespace scarab::ui
