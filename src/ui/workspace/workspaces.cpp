#include "ui/workspace/workspaces.hpp"

#include <utility>

namespace scarab::ui {

namespace {

Layout pane_with(double share, const std::vector<std::string>& tabs) {
    return {.share = share, .tabs = tabs, .front = tabs.front()};
}

Layout stacked(double share, std::vector<Layout> parts) {
    return {.kind = Layout::Kind::Rows, .share = share, .parts = std::move(parts)};
}

Layout side_by_side(std::vector<Layout> parts) {
    return {.kind = Layout::Kind::Columns, .parts = std::move(parts)};
}

Layout code_layout() {
    return side_by_side({
        stacked(0.245, {pane_with(0.43, {"game"}), pane_with(0.27, {"call-stack"}),
                        pane_with(0.3, {"breakpoints"})}),
        stacked(0.505, {pane_with(0.64, {"disassembly", "source", "input"}),
                        pane_with(0.36, {"memory", "console", "log", "autopsy", "answers"})}),
        stacked(0.25, {pane_with(0.41, {"registers"}), pane_with(0.23, {"watches"}),
                       pane_with(0.36, {"symbols"})}),
    });
}

Layout picture_layout() {
    return side_by_side({
        stacked(0.3, {pane_with(0.55, {"game"}), pane_with(0.45, {"palettes", "vdp-registers"})}),
        stacked(0.45, {pane_with(0.58, {"planes", "vram-map"}),
                       pane_with(0.42, {"sprites", "answers", "memory", "console"})}),
        pane_with(0.25, {"tiles"}),
    });
}

Layout time_layout() {
    return side_by_side({
        stacked(0.42, {pane_with(0.36, {"game"}), pane_with(0.64, {"events"})}),
        stacked(0.58, {pane_with(0.6, {"profile"}), pane_with(0.4, {"flame-chart", "console"})}),
    });
}

Layout sound_layout() {
    return side_by_side({
        stacked(0.38, {pane_with(0.42, {"game"}),
                       pane_with(0.58, {"operators", "gems", "answers", "console"})}),
        pane_with(0.62, {"channels"}),
    });
}

Layout digging_layout() {
    return side_by_side({
        stacked(0.34, {pane_with(0.4, {"game"}), pane_with(0.6, {"ram-search", "find"})}),
        stacked(0.66, {pane_with(0.66, {"rom-map", "graphics", "unpack", "chopper"}),
                       pane_with(0.34, {"memory", "rom-edits", "answers", "console"})}),
    });
}

}  // namespace

const char* stored_name(Workspace workspace) {
    static constexpr std::array names{"code", "picture", "time", "sound", "digging"};
    return names[static_cast<std::size_t>(workspace)];
}

Layout usual_layout(Workspace workspace) {
    static constexpr std::array makers{code_layout, picture_layout, time_layout, sound_layout,
                                       digging_layout};
    return makers[static_cast<std::size_t>(workspace)]();
}

}  // namespace scarab::ui
