#include "ui/workspace/desk.hpp"

#include <algorithm>
#include <utility>

namespace scarab::ui {

namespace {

constexpr std::size_t most_places_retraced = 200;
constexpr std::size_t most_answers_kept = 20;
constexpr double height_for_findings = 0.6;
constexpr u32 end_of_cartridge_space = 0xA00000;

}  // namespace

Location pc_of(const debugger::Session& session) {
    return {space_of(session.cpu()), session.inspector().pc(session.cpu())};
}

Desk::Desk() {
    for (const Workspace workspace : all_workspaces) {
        set_layout(workspace, usual_layout(workspace));
    }
}

void Desk::turn_to(Workspace workspace) {
    if (workspace == workspace_) {
        return;
    }
    take_room_back();
    resting(workspace_) = {std::move(layout), focus_};
    workspace_ = workspace;
    layout = resting(workspace).layout;
    const std::string& focus = resting(workspace).focus;
    focus_on(layout.shows(focus) ? focus : panel_name::game);
}

void Desk::set_layout(Workspace workspace, Layout chosen) {
    (workspace == workspace_ ? layout : resting(workspace).layout) = std::move(chosen);
}

void Desk::close(const std::string& panel) {
    take_room_back();
    layout.remove(panel);
    if (focus_ == panel || lender_ == panel) {
        focus_on(panel_name::game);
    }
}

void Desk::turn_to_panel(const std::string& panel) {
    const auto* const found = std::ranges::find_if(all_workspaces, [&](Workspace workspace) {
        return resting(workspace).layout.pane_of(panel) != nullptr;
    });
    if (layout.pane_of(panel) == nullptr && found != all_workspaces.end()) {
        turn_to(*found);
    }
}

void Desk::focus_on(std::string panel) {
    turn_to_panel(panel);
    layout.bring_forward(panel);
    focus_ = std::move(panel);
    lender_.clear();
    ++focus_moves_;
}

void Desk::lend_focus_to_game() {
    std::string lender = focus_;
    if (focus_ == panel_name::game && layout.pane_of(panel_name::disassembly) != nullptr) {
        lender = layout.shows(panel_name::source) ? panel_name::source : panel_name::disassembly;
    }
    focus_on(panel_name::game);
    lender_ = std::move(lender);
}

void Desk::give_room_to(const std::string& panel) {
    turn_to_panel(panel);
    if (!loan_ || layout.pane_of(loan_->panel) != layout.pane_of(panel)) {
        take_room_back();
        loan_ = Loan{panel, layout.height_of(panel), layout.pane_of(panel)->front};
        layout.set_height(panel, std::max(loan_->height, height_for_findings));
    }
    focus_on(panel);
}

// In place, since a panel may ask for this while the panes are being drawn.
void Desk::take_room_back() {
    end_loan_in(layout);
    loan_.reset();
}

Layout Desk::lasting_layout(Workspace workspace) const {
    if (workspace != workspace_) {
        return resting_[static_cast<std::size_t>(workspace)].layout;
    }
    Layout lasting = layout;
    end_loan_in(lasting);
    return lasting;
}

void Desk::end_loan_in(Layout& lent) const {
    if (loan_ && lent.height_of(loan_->panel) == height_for_findings) {
        lent.set_height(loan_->panel, loan_->height);
    }
    if (loan_ && (lent.shows(panel_name::autopsy) || lent.shows(panel_name::answers))) {
        lent.bring_forward(loan_->front);
    }
}

void Desk::add_answer(Findings answer) {
    answers.insert(answers.begin(), std::move(answer));
    answers.resize(std::min(answers.size(), most_answers_kept));
    ++answers_given_;
}

void Desk::set_cursor(Location where, std::string line) {
    cursor_ = where;
    cursor_line_ = std::move(line);
}

bool Desk::is_in_source() const {
    return layout.shows(panel_name::source) &&
           (focus_ == panel_name::source || !layout.shows(panel_name::disassembly));
}

void Desk::show_code(const debugger::Session& session, Location where) {
    turn_to_panel(panel_name::disassembly);
    const bool has_line = session.symbols()
                              .sources()
                              .position_of(session.inspector().without_mirrors(where))
                              .has_value();
    jump(where);
    focus_on(has_line && is_in_source() ? panel_name::source : panel_name::disassembly);
}

void Desk::show_disassembly(Location where) {
    jump(where);
    focus_on(panel_name::disassembly);
}

void Desk::show_source(const debugger::Session& session, debugger::SourcePosition position) {
    const debugger::SourceMap& sources = session.symbols().sources();
    if (const auto where = sources.locate(sources.files()[position.file], position.line)) {
        jump(*where);
        cursor_line_ = sources.text_of(position);
    }
    wanted_source = position;
    focus_on(panel_name::source);
}

void Desk::show_memory(Location where) {
    wanted_memory = where;
    focus_on(panel_name::memory);
}

void Desk::show(const ViewerLink& link) {
    using enum ViewerLink::Viewer;
    const u32 address = link.where.address;
    const auto show_in = [&](const char* panel, auto& wanted, auto what) {
        wanted = std::move(what);
        focus_on(panel);
    };
    switch (link.viewer) {
        case Memory: show_memory(link.where); break;
        case Tiles: show_in(panel_name::tiles, wanted_tile, address); break;
        case Planes: show_in(panel_name::planes, wanted_cell, address); break;
        case Sprites: show_in(panel_name::sprites, wanted_sprite, static_cast<int>(address)); break;
        case Palettes:
            show_in(panel_name::palettes, wanted_colour, static_cast<int>(address));
            break;
        case Graphics:
            show_in(panel_name::graphics, wanted_graphics,
                    GraphicsSource{.where = link.where,
                                   .unpacked = link.unpacked,
                                   .palette_line = link.palette_line,
                                   .tile = link.tile});
            break;
        case Unpack: show_in(panel_name::unpack, wanted_unpacking, link.where); break;
    }
}

void Desk::show(const debugger::Session& session, Location where, bool other_way) {
    const bool can_run = where.space == Space::M68k || where.space == Space::Z80;
    const bool likely_code = where.address < end_of_cartridge_space || where == pc_of(session);
    if (can_run && likely_code != other_way) {
        show_code(session, where);
    } else {
        show_memory(where);
    }
}

void Desk::follow(const debugger::Session& session, bool just_stopped) {
    if (session.running()) {
        return;
    }
    const Location pc = pc_of(session);
    if (std::exchange(followed_pc_, pc) != pc || just_stopped) {
        set_cursor(pc);
        ++jumps_;
    }
    if (just_stopped) {
        ++stops_;
        if (!lender_.empty()) {
            focus_on(lender_);
        }
    }
}

void Desk::forget_places() {
    followed_pc_.reset();
    wanted_memory.reset();
    wanted_source.reset();
    marks = {};
    back_.clear();
    forward_.clear();
    answers.clear();
}

void Desk::jump(Location where) {
    if (where != cursor_) {
        if (back_.size() == most_places_retraced) {
            back_.erase(back_.begin());
        }
        back_.push_back(cursor_);
        forward_.clear();
    }
    set_cursor(where);
    ++jumps_;
}

void Desk::retrace(std::vector<Location>& from, std::vector<Location>& to) {
    to.push_back(cursor_);
    set_cursor(from.back());
    from.pop_back();
    ++jumps_;
    if (!layout.shows(panel_name::source) && !layout.shows(panel_name::disassembly)) {
        focus_on(panel_name::disassembly);
    }
}

}  // namespace scarab::ui
