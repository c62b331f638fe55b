// Where the debugger's panels are: a tree of splits whose leaves are panes of tabs.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/integers.hpp"

namespace scarab::ui {

enum class Side : u8 { Middle, Left, Right, Top, Bottom };

struct Layout {
    enum class Kind : u8 { Pane, Columns, Rows };

    Kind kind = Kind::Pane;
    double share = 1;                 // of its parent's width or height
    std::vector<Layout> parts{};      // of a split
    std::vector<std::string> tabs{};  // of a pane: the names of its panels
    std::string front{};              // the tab that is shown

    // Null if no pane has it.
    [[nodiscard]] Layout* pane_of(std::string_view panel);
    [[nodiscard]] bool shows(std::string_view panel) const;
    [[nodiscard]] std::vector<std::string> panels() const;

    // Its pane's share of a column; 1 for a pane that has none above or below it.
    [[nodiscard]] double height_of(std::string_view panel) const;

    // The others in the column keep their proportions.
    void set_height(std::string_view panel, double height);
    void bring_forward(std::string_view panel);
    void remove(std::string_view panel);
    // Into `pane`, which is one of this tree's, or into a new pane that takes half of it. Pointers
    // into the tree do not survive.
    void move(std::string panel, Layout& pane, Side side);
    // Drops the panels that are not `known` or come twice, and adds those of `usual` that are
    // missing, each beside its usual neighbour.
    void repair(std::span<const std::string> known, const Layout& usual);

    bool operator==(const Layout&) const = default;
};

}  // namespace scarab::ui
