#include <fmt/core.h>

#include <utility>

#include "base/text.hpp"
#include "debugger/commands/words.hpp"
#include "debugger/places.hpp"
#include "debugger/search/find.hpp"
#include "ui/panels/digging_menu.hpp"
#include "ui/panels/registry.hpp"

namespace scarab::ui {

namespace {

namespace search = debugger::search;

// An address, and perhaps a length.
Result<search::Matches> find_typed_pointers(const debugger::Session& session,
                                            std::string_view typed, const search::Scope& scope) {
    const auto target = session.locate(debugger::commands::take_expression(typed));
    const auto length = trimmed(typed).empty() ? Result<s64>{1} : session.evaluate(typed);
    if (!target || !length) {
        return target ? length.error() : target.error();
    }
    if (*length < 1 || *length > session.inspector().size_of(target->space)) {
        return Error{fmt::format("{} is no length", *length)};
    }
    return search::find_pointers(session.inspector(), *target, static_cast<u32>(*length), scope);
}

template <auto find>
Result<search::Matches> find_typed(const debugger::Session& session, std::string_view typed,
                                   const search::Scope& scope) {
    return find(session.inspector(), typed, scope);
}

struct FindKind {
    const char* name;
    const char* example;
    const char* advice;
    Result<search::Matches> (*find)(const debugger::Session&, std::string_view,
                                    const search::Scope&);
};

constexpr std::array find_kinds{
    FindKind{"Bytes", "4E B9 00 ?? ?0", "Type pairs of hex digits, with ? for any digit.",
             find_typed<search::find_bytes>},
    FindKind{"Text", "press start",
             "Type ASCII text. It is found in any letter case, stored in bytes or in words.",
             find_typed<search::find_text>},
    FindKind{"Relative", "GAME OVER",
             "Type words that the game shows. They are found in any alphabet that keeps the "
             "letters in their order.",
             find_typed<search::find_relative>},
    FindKind{"Pointers", "Address, and a length",
             "Type an address or a label, to find the pointers and instructions that lead there.",
             find_typed_pointers},
};

class FindPanel : public Panel {
public:
    void draw(PanelContext& context, Box box) override {
        const auto wanted = std::exchange(context.desk.wanted_pointers, std::nullopt);
        if (wanted) {
            kind_ = &find_kinds.back();
            scope_.reset();
            field_.set_text(typed_address(*wanted, context.session.inspector()));
        } else if (context.just_focused) {
            field_.take_keyboard(true);
        }
        const bool typing = field_.has_keyboard();
        if (draw_header(context, take_header(box)) || wanted) {
            run_search(context.session);
        }
        if (!found_) {
            paint_hint(box, kind_->advice);
        } else if (!*found_) {
            paint_hint(box, found_->error().message);
        } else if ((*found_)->count == 0) {
            paint_hint(box, "No match.");
        } else {
            draw_matches(context, box, (*found_)->first, typing);
        }
    }

    [[nodiscard]] const char* note(bool /*focused*/) const override { return note_.c_str(); }

private:
    // Returns whether to search.
    bool draw_header(PanelContext& context, Strip strip) {
        bool chosen = false;
        if (begin_chooser(context.input, "kind", kind_->name, strip.take_left(points(86)))) {
            for (const FindKind& kind : find_kinds) {
                if (menu_choice(static_cast<int>(&kind - find_kinds.data()), kind.name,
                                &kind == kind_)) {
                    kind_ = &kind;
                    forget_matches();
                    field_.take_keyboard(true);
                }
            }
            end_menu();
        }
        if (begin_chooser(context.input, "scope", scope_ ? scope_->name : "Anywhere",
                          strip.take_right(points(100)))) {
            int id = 0;
            if (menu_choice(id++, "Anywhere", !scope_)) {
                scope_.reset();
                chosen = true;
            }
            for (const debugger::MemoryArea& area : context.session.inspector().memory_areas()) {
                if (menu_choice(id++, area.name, scope_ && scope_->name == area.name)) {
                    scope_ = area;
                    chosen = true;
                }
            }
            end_menu();
        }
        return field_.draw(context.input, "##pattern", kind_->example, strip.rest()) || chosen;
    }

    void forget_matches() {
        found_.reset();
        note_.clear();
        list_ = {};
    }

    void run_search(const debugger::Session& session) {
        forget_matches();
        if (field_.text().empty()) {
            return;
        }
        found_ = kind_->find(session, field_.text(), scope_);
        if (*found_ && (*found_)->count > 0) {
            const s64 count = (*found_)->count;
            note_ = count > std::ssize((*found_)->first)
                        ? fmt::format("The first {} of {}", search::Matches::most, count)
                        : fmt::format("{} match{}", count, count == 1 ? "" : "es");
            list_.selected = 0;
        }
    }

    void draw_matches(PanelContext& context, const Box& box,
                      const std::vector<search::Match>& matches, bool typing) {
        bool previews = list_.follow_keys(context.input, std::ssize(matches));
        bool goes = !typing && context.input.pressed(SDLK_RETURN);
        for (const Row& row : list_.lay_out(context.input, box, std::ssize(matches))) {
            paint_row(context.session.inspector(), row, matches[row.index]);
            previews |= row.clicked;
            goes |= row.hovered && context.input.double_clicked;
            if (row.right_clicked) {
                ImGui::OpenPopup("menu");
            }
        }
        const search::Match& match = matches[list_.selected];
        if (!match.where) {
            return;
        }
        if (goes && match.is_instruction) {
            context.desk.show_disassembly(*match.where);
        } else if (goes) {
            context.desk.show_memory(*match.where);
        } else if (previews) {
            context.desk.wanted_memory = match.where;
            context.desk.layout.bring_forward(panel_name::memory);
        }
        if (begin_menu(context.input, "menu")) {
            draw_menu(context, *match.where, static_cast<u32>(match.bytes.size()));
            end_menu();
        }
    }

    static void paint_row(const debugger::Inspector& inspector, const Row& row,
                          const search::Match& match) {
        constexpr u32 most_bytes = 12;
        constexpr u32 bytes_in_context = 8;
        const Bytes now =
            match.where ? inspector.peek_range(*match.where, match.bytes.size()) : match.bytes;
        const bool is_gone = now != match.bytes;
        std::string text = match.note;
        for (u32 index = 0; match.note.empty() && index < std::min<u32>(now.size(), most_bytes);
             ++index) {
            text += fmt::format("{:02X} ", now[index]);
        }
        const std::string label = match.where ? inspector.label_of(*match.where) : "";
        Pen pen{row.box};
        pen.write(match.place_text(), colour::muted);
        pen.skip(2);
        pen.write(text, is_gone ? colour::faint : colour::text);
        for (u32 index = now.size(); match.note.empty() && match.where && index < bytes_in_context;
             ++index) {
            pen.write(fmt::format("{:02X} ", inspector.peek(*match.where + index)), colour::faint);
        }
        pen.skip(match.note.empty() ? 1 : 2);
        pen.write_label(label, colour::green);
        if (row.hovered && (pen.was_cut() || is_gone || !match.where)) {
            show_tip(text + (label.empty() ? "" : '\n' + label) +
                     (is_gone        ? "\nThese bytes have changed since the search."
                      : !match.where ? "\nIts bank is not switched in."
                                     : ""));
        }
    }

    static void draw_menu(PanelContext& context, Location where, u32 length) {
        showing_menu_items(context, where);
        digging_menu_items(context, where, 1);
        ImGui::Separator();
        inquiry_menu_items(context, debugger::Holder::memory(where, length));
        ImGui::Separator();
        watchpoint_menu_items(context, where, length);
        if (ImGui::MenuItem("Copy the address")) {
            ImGui::SetClipboardText(debugger::address_text(where).c_str());
        }
    }

    const FindKind* kind_ = find_kinds.data();
    search::Scope scope_;
    TextField field_;
    RowList list_;
    std::optional<Result<search::Matches>> found_;
    std::string note_;
};

}  // namespace

std::unique_ptr<Panel> make_find_panel() {
    return std::make_unique<FindPanel>();
}

}  // namespace scarab::ui
