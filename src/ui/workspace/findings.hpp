// What the debugger has found out about the past, as sentences and links for a panel to show.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "debugger/autopsy/autopsy.hpp"
#include "debugger/inspector.hpp"

namespace scarab::ui {

// One tile among others, and the sprite that it is a part of.
struct MarkedTile {
    u32 first = 0;  // these two are offsets in the block, or from the address that is shown
    u32 marked = 0;
    int columns = 1;  // of the sprite whose tiles begin at `first`
    int rows = 1;

    bool operator==(const MarkedTile&) const = default;
};

// A link to something in one of the viewers.
struct ViewerLink {
    enum class Viewer : u8 { Memory, Tiles, Planes, Sprites, Palettes, Graphics, Unpack };

    Viewer viewer = Viewer::Memory;
    Location where{};  // for `Sprites` and `Palettes`, the address is the number
    std::string text;
    int palette_line = -1;
    Bytes unpacked{};  // for `Graphics`, of the block at `where`
    std::optional<MarkedTile> tile{};
};

// Any part may be missing. They are shown in this order.
struct Finding {
    std::string heading{};
    std::optional<debugger::Site> site{};  // where its link leads
    bool in_full = false;                  // with the site's source line and call stack
    std::string text{};
    std::vector<ViewerLink> links{};
    int depth = 0;
    bool is_culprit = false;
};

struct Findings {
    std::string title;
    std::vector<Finding> list;
};

[[nodiscard]] Findings findings_of(const debugger::Autopsy& autopsy);

// Its label, or else its address.
[[nodiscard]] std::string place_name(Processor cpu, u32 address, const std::string& label);
// For the clipboard.
[[nodiscard]] std::string plain_text(const Findings& findings, const debugger::SourceMap& sources);

}  // namespace scarab::ui
