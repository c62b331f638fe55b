#include "ui/workspace/layout.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace scarab::ui {

namespace {

void for_each_pane(auto& layout, const auto& visit) {
    if (layout.kind == Layout::Kind::Pane) {
        visit(layout);
    }
    for (auto& part : layout.parts) {
        for_each_pane(part, visit);
    }
}

bool has_tab(const Layout& pane, std::string_view panel) {
    return std::ranges::find(pane.tabs, panel) != pane.tabs.end();
}

// Calls `visit(column, pane)` if the panel's pane is one of several in a column.
void visit_column_of(auto& layout, std::string_view panel, const auto& visit) {
    for (auto& part : layout.parts) {
        if (layout.kind == Layout::Kind::Rows && has_tab(part, panel)) {
            visit(layout, part);
        }
        visit_column_of(part, panel, visit);
    }
}

void make_shares_whole(std::vector<Layout>& parts) {
    double sum = 0;
    for (const Layout& part : parts) {
        sum += part.share;
    }
    for (Layout& part : parts) {
        // Rounding alone must not make a stored layout differ from itself.
        part.share /= std::abs(sum - 1) > 1e-6 ? sum : 1;
    }
}

// Leaves no empty pane, no split of one part, and no split inside one of its own direction.
void tidy(Layout& layout) {
    if (layout.kind == Layout::Kind::Pane) {
        if (!has_tab(layout, layout.front)) {
            layout.front = layout.tabs.empty() ? "" : layout.tabs.front();
        }
        return;
    }
    std::vector<Layout> kept;
    for (Layout& part : layout.parts) {
        tidy(part);
        if (part.kind == layout.kind) {
            for (Layout& inner : part.parts) {
                inner.share *= part.share;
                kept.push_back(std::move(inner));
            }
        } else if (!part.parts.empty() || !part.tabs.empty()) {
            kept.push_back(std::move(part));
        }
    }
    make_shares_whole(kept);
    if (kept.size() > 1) {
        layout.parts = std::move(kept);
        return;
    }
    const double share = layout.share;
    layout = kept.empty() ? Layout{} : std::move(kept.front());
    layout.share = share;
}

}  // namespace

Layout* Layout::pane_of(std::string_view panel) {
    Layout* found = nullptr;
    for_each_pane(*this, [&](Layout& pane) { found = has_tab(pane, panel) ? &pane : found; });
    return found;
}

bool Layout::shows(std::string_view panel) const {
    bool shown = false;
    for_each_pane(*this, [&](const Layout& pane) { shown = shown || pane.front == panel; });
    return shown;
}

std::vector<std::string> Layout::panels() const {
    std::vector<std::string> names;
    for_each_pane(*this, [&](const Layout& pane) {
        names.insert(names.end(), pane.tabs.begin(), pane.tabs.end());
    });
    return names;
}

double Layout::height_of(std::string_view panel) const {
    double height = 1;
    visit_column_of(*this, panel, [&](const Layout&, const Layout& pane) { height = pane.share; });
    return height;
}

void Layout::set_height(std::string_view panel, double height) {
    visit_column_of(*this, panel, [&](Layout& column, Layout& pane) {
        if (height == pane.share) {
            return;
        }
        const double scale = (1 - height) / (1 - pane.share);
        for (Layout& part : column.parts) {
            // Rounded, so that setting the old height again gives the old layout.
            part.share = std::round(part.share * scale * 1e9) / 1e9;
        }
        pane.share = height;
    });
}

void Layout::bring_forward(std::string_view panel) {
    if (Layout* pane = pane_of(panel)) {
        pane->front = panel;
    }
}

void Layout::remove(std::string_view panel) {
    for_each_pane(*this, [&](Layout& pane) { std::erase(pane.tabs, panel); });
    tidy(*this);
}

void Layout::move(std::string panel, Layout& pane, Side side) {
    for_each_pane(*this, [&](Layout& other) { std::erase(other.tabs, panel); });
    if (side == Side::Middle) {
        pane.tabs.push_back(panel);
        pane.front = std::move(panel);
    } else {
        const Kind direction =
            side == Side::Left || side == Side::Right ? Kind::Columns : Kind::Rows;
        Layout old = std::exchange(pane, {.kind = direction, .share = pane.share});
        old.share = 0.5;
        pane.parts = {std::move(old), {.share = 0.5, .tabs = {std::move(panel)}}};
        if (side == Side::Left || side == Side::Top) {
            std::ranges::reverse(pane.parts);
        }
    }
    tidy(*this);
}

void Layout::repair(std::span<const std::string> known, const Layout& usual) {
    std::vector<std::string> unseen{known.begin(), known.end()};
    for_each_pane(*this, [&](Layout& pane) {
        std::erase_if(pane.tabs,
                      [&](const std::string& tab) { return std::erase(unseen, tab) == 0; });
    });
    tidy(*this);
    if (panels().empty()) {
        *this = usual;
    }
    std::string neighbour = panels().front();
    for_each_pane(usual, [&](const Layout& usual_pane) {
        const auto placed = std::ranges::find_if(
            usual_pane.tabs, [&](const std::string& tab) { return pane_of(tab) != nullptr; });
        neighbour = placed != usual_pane.tabs.end() ? *placed : neighbour;
        for (const std::string& tab : usual_pane.tabs) {
            if (std::erase(unseen, tab) != 0 && pane_of(tab) == nullptr) {
                pane_of(neighbour)->tabs.push_back(tab);
            }
        }
    });
}

}  // namespace scarab::ui
