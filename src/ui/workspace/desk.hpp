// What the debugger's panels share: their layout, the focus, and the place that is being looked at.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "debugger/session.hpp"
#include "ui/workspace/findings.hpp"
#include "ui/workspace/workspaces.hpp"
#include "vdp/picture/hidden_layers.hpp"

namespace scarab::ui {

// The panels that others turn to. Layouts are stored under such names.
namespace panel_name {
inline constexpr const char* game = "game";
inline constexpr const char* disassembly = "disassembly";
inline constexpr const char* source = "source";
inline constexpr const char* memory = "memory";
inline constexpr const char* console = "console";
inline constexpr const char* watches = "watches";
inline constexpr const char* breakpoints = "breakpoints";
inline constexpr const char* autopsy = "autopsy";
inline constexpr const char* answers = "answers";
inline constexpr const char* planes = "planes";
inline constexpr const char* tiles = "tiles";
inline constexpr const char* palettes = "palettes";
inline constexpr const char* sprites = "sprites";
inline constexpr const char* events = "events";
inline constexpr const char* flame_chart = "flame-chart";
inline constexpr const char* find = "find";
inline constexpr const char* graphics = "graphics";
inline constexpr const char* unpack = "unpack";
}  // namespace panel_name

// Memory or an unpacked block, to be looked at as tiles or as a map.
struct GraphicsSource {
    Location where;  // of the first byte, or of the packed block
    Bytes unpacked{};
    bool is_map = false;
    int palette_line = -1;  // none leaves the panel's choice
    std::optional<MarkedTile> tile{};
};

// What the Game panel leaves out of the picture, and draws over it.
struct PictureMarks {
    vdp::HiddenLayers hidden;
    bool sprite_boxes = false;
    std::optional<int> sprite;  // outlined in any case
};

[[nodiscard]] Location pc_of(const debugger::Session& session);

class Desk {
public:
    Desk();

    Layout layout;  // of the workspace on show
    PictureMarks marks;
    unsigned sound_channel = 0;  // selected in the sound panels

    [[nodiscard]] Workspace workspace() const { return workspace_; }
    void turn_to(Workspace workspace);
    void set_layout(Workspace workspace, Layout chosen);
    void close(const std::string& panel);

    // The panel that has the keyboard.
    [[nodiscard]] const std::string& focus() const { return focus_; }
    // Brings its tab forward too, and turns to a workspace that has it if this one does not.
    void focus_on(std::string panel);
    // Until the game next stops.
    void lend_focus_to_game();
    // For the keys that work only in the game, and must work again after its stop.
    void keep_focus() { lender_.clear(); }
    // Rises with each `focus_on`.
    [[nodiscard]] u64 focus_moves() const { return focus_moves_; }

    // Focuses a panel that has much to say, and makes its pane tall for the time being.
    void give_room_to(const std::string& panel);
    // A height that the user has changed meanwhile stays.
    void take_room_back();
    // As it will be after that.
    [[nodiscard]] Layout lasting_layout(Workspace workspace = Workspace::Code) const;

    void add_answer(Findings answer);
    [[nodiscard]] u64 answers_given() const { return answers_given_; }

    // The instruction that breakpoints are toggled at, in either CPU's space.
    [[nodiscard]] Location cursor() const { return cursor_; }
    // FILE:LINE, if the cursor was put there in the source; else empty.
    [[nodiscard]] const std::string& cursor_line() const { return cursor_line_; }
    void set_cursor(Location where, std::string line = "");
    // Rises whenever the views of code should bring the cursor into sight.
    [[nodiscard]] u64 jumps() const { return jumps_; }

    // Rather than in the disassembly. Where both are on show, the focus decides.
    [[nodiscard]] bool is_in_source() const;
    // In the source if that is in front and has a line for it, or else in the disassembly.
    void show_code(const debugger::Session& session, Location where);
    void show_disassembly(Location where);
    void show_source(const debugger::Session& session, debugger::SourcePosition position);
    void show_memory(Location where);
    void show(const ViewerLink& link);
    // As code or as data, whichever it more likely is; `other_way` picks the less likely.
    void show(const debugger::Session& session, Location where, bool other_way = false);

    [[nodiscard]] bool can_go_back() const { return !back_.empty(); }
    [[nodiscard]] bool can_go_forward() const { return !forward_.empty(); }
    void go_back() { retrace(back_, forward_); }
    void go_forward() { retrace(forward_, back_); }

    // Puts the cursor on PC if the game has just stopped, or PC has been moved some other way.
    void follow(const debugger::Session& session, bool just_stopped);
    [[nodiscard]] u64 stops() const { return stops_; }
    // For another game. The layout and the commands stay.
    void forget_places();

    // Each is taken by its panel.
    std::optional<Location> wanted_memory;
    std::optional<debugger::SourcePosition> wanted_source;
    std::optional<u32> wanted_tile;  // by its address in VRAM, like the cell
    std::optional<u32> wanted_cell;
    std::optional<int> wanted_sprite;
    std::optional<int> wanted_colour;
    std::optional<s64> wanted_flame_frame;
    std::optional<Location> wanted_pointers;  // to be found
    std::optional<Location> wanted_unpacking;
    std::optional<GraphicsSource> wanted_graphics;
    std::vector<std::string> commands;  // typed in the console, oldest first
    std::vector<Findings> answers;      // newest first

private:
    struct Loan {
        std::string panel;
        double height = 0;  // as it was before, like the tab
        std::string front;
    };

    struct Resting {
        Layout layout;
        std::string focus;
    };

    [[nodiscard]] Resting& resting(Workspace workspace) {
        return resting_[static_cast<std::size_t>(workspace)];
    }
    void end_loan_in(Layout& lent) const;
    void turn_to_panel(const std::string& panel);
    void jump(Location where);
    void retrace(std::vector<Location>& from, std::vector<Location>& to);

    Workspace workspace_ = Workspace::Code;
    std::array<Resting, all_workspaces.size()> resting_;
    std::string focus_ = panel_name::disassembly;
    std::string lender_;  // of the focus, or empty
    u64 focus_moves_ = 0;
    std::optional<Loan> loan_;
    u64 answers_given_ = 0;
    Location cursor_;
    std::string cursor_line_;
    u64 jumps_ = 0;
    u64 stops_ = 0;
    std::optional<Location> followed_pc_;
    std::vector<Location> back_;
    std::vector<Location> forward_;
};

}  // namespace scarab::ui
