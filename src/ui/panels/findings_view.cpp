#include "ui/panels/findings_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace scarab::ui {

namespace {

using debugger::Site;

constexpr int link_indent = 2;
constexpr int below_link_indent = 4;
constexpr int link_columns = 22;
constexpr int instruction_columns = 26;
constexpr std::size_t most_callers_shown = 12;

int indent_of(const Finding& finding, int columns) {
    return 2 * std::min(finding.depth, 6) + columns;
}

int words_indent(const Finding& finding) {
    return indent_of(finding, finding.site ? below_link_indent : 0);
}

// In the present font, broken at blanks.
std::vector<std::string_view> wrapped_to_width(std::string_view text, float width) {
    std::vector<std::string_view> lines;
    for (LineReader paragraphs{text}; auto rest = paragraphs.next();) {
        while (!rest->empty()) {
            std::size_t end = std::min(rest->find(' '), rest->size());
            while (end < rest->size()) {
                const std::size_t next = std::min(rest->find(' ', end + 1), rest->size());
                if (text_size(rest->substr(0, next)).x > width) {
                    break;
                }
                end = next;
            }
            lines.push_back(rest->substr(0, end));
            rest->remove_prefix(std::min(end + 1, rest->size()));
        }
    }
    return lines;
}

// The symbols may have been changed since the site was found.
bool is_known(const debugger::SourceMap& sources,
              const std::optional<debugger::SourcePosition>& position) {
    return position && position->file < sources.files().size();
}

std::string_view quoted_line(const debugger::SourceMap& sources, const Site& site) {
    if (!is_known(sources, site.source)) {
        return {};
    }
    const auto lines = sources.lines_of(site.source->file);
    if (!lines || site.source->line < 1 || site.source->line > std::ssize(*lines)) {
        return {};
    }
    // One blank of the indentation stays, or the first word would be coloured as a label.
    const std::string_view line = (*lines)[site.source->line - 1];
    const std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
    return line.substr(std::max<std::size_t>(indent, 1) - 1);
}

// A `name` loses its backticks and gets the colour of a label.
void paint_words(ImVec2 start, std::string_view words) {
    for (bool is_name = false; !words.empty(); is_name = !is_name) {
        const std::string_view piece = words.substr(0, words.find('`'));
        paint_text(*ImGui::GetWindowDrawList(), start, {0, 0.5F},
                   is_name ? colour::green : colour::text, piece);
        start.x += text_size(piece).x;
        words.remove_prefix(std::min(piece.size() + 1, words.size()));
    }
}

void paint_link(const PanelContext& context, const Row& row, const Finding& finding) {
    const Site& site = *finding.site;
    const debugger::SourceMap& sources = context.session.symbols().sources();
    Pen pen{row.box};
    if (context.stopped && context.session.present() == site.moment) {
        paint_glyph(Glyph::Play, pen.cells(indent_of(finding, 0), 1).at(0.3F, 0.5F), colour::gold);
    }
    const std::string name = place_name(site.cpu, site.pc, site.label);
    const std::string frame = fmt::format("frame {}", site.frame);
    const std::string line = is_known(sources, site.source) ? sources.text_of(*site.source) : "";
    pen.skip(indent_of(finding, link_indent));
    pen.write_last(frame, colour::muted);
    const bool has_line = pen.room() >= link_columns + instruction_columns + count_letters(line);
    pen.write_last(has_line && !line.empty() ? line + " " : "", colour::muted);

    const ImU32 ink = finding.is_culprit ? colour::red : colour::green;
    const ImVec2 start = pen.write("").at(0, 1);
    pen.write_label(name, ink);
    fill({{start.x, start.y - points(2)}, {pen.write("").corner.x - start.x, 1}},
         faded(ink, row.hovered ? 1 : 0.4F));
    pen.tab(link_indent + std::min(link_columns, Pen{row.box}.room() / 4));
    std::string_view operands = site.instruction;
    pen.write(take_word(operands));
    pen.skip(1);
    pen.write_code(trimmed(operands), Language::Operands, site.cpu);
    if (row.hovered && (pen.was_cut() || !has_line)) {
        show_tip(fmt::format("{}  {}\n{}", name, site.instruction, line.empty() ? frame : line));
    }
}

void paint_caller(const PanelContext& context, const Row& row, const Finding& finding,
                  std::size_t index) {
    const Site& site = *finding.site;
    const debugger::StackEntry& caller = site.stack[index];
    const debugger::SourceMap& sources = context.session.symbols().sources();
    const auto& call = site.stack[index - 1].call;
    const bool interrupted = call && call->entry.kind == FlowEvent::Kind::Interrupt;
    Pen pen{row.box};
    pen.skip(indent_of(finding, below_link_indent));
    pen.write(interrupted ? "interrupting " : "called from ", colour::muted);
    pen.write_label(place_name(site.cpu, caller.address, caller.label), colour::green);
    pen.skip(2);
    pen.write(is_known(sources, caller.source) ? sources.text_of(*caller.source) : "",
              colour::muted);
    if (index == most_callers_shown && index + 1 < site.stack.size()) {
        pen.write(fmt::format(", and {} more", site.stack.size() - index - 1), colour::muted);
    }
}

void draw_viewer_links(Desk& desk, const Row& row, const Finding& finding) {
    ImVec2 start = Pen{row.box}.cells(words_indent(finding), 1).at(0, 0.5F);
    const FontScope small{Font::Small};
    for (const ViewerLink& link : finding.links) {
        const Box box = anchored(start, {0, 0.5F}, {text_size(link.text).x, row.box.size.y});
        const bool pointed = row.hovered && pointer_in(box);
        paint_text(*ImGui::GetWindowDrawList(), start, {0, 0.5F}, colour::green, link.text);
        fill({{box.corner.x, box.at(0, 1).y - points(2)}, {box.size.x, 1}},
             faded(colour::green, pointed ? 1 : 0.4F));
        if (pointed) {
            ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        }
        if (pointed && row.clicked) {
            desk.show(link);
        }
        start.x += box.size.x + points(16);
    }
}

}  // namespace

void FindingsView::draw(PanelContext& context, const Box& box, const Findings& findings) {
    if (const std::pair shown{findings.title, findings.list.size()};
        std::exchange(shown_, shown) != shown) {
        list_ = {};
        chosen_.reset();
    }
    std::vector<Line> lines =
        lines_of(context, findings, static_cast<float>(RowArea{box}.columns()) * cell_size().x);
    add_gaps(lines, RowArea{box}.rows());
    if (chosen_ && (*chosen_ >= lines.size() || !lines[*chosen_].is_stop())) {
        chosen_.reset();  // the words wrap differently now
    }
    bool goes = follow_keys(context.input, lines);

    list_.selected = -1;  // a link is selected with the lines below it
    const std::vector<Row> rows = list_.lay_out(context.input, box, std::ssize(lines));
    // The words and the source line of a link lead where it does.
    const auto stop_of = [&](std::size_t index) -> std::optional<std::size_t> {
        if (lines[index].kind < Line::Kind::Link || !findings.list[lines[index].finding].site) {
            return std::nullopt;
        }
        const bool is_caller = lines[index].kind == Line::Kind::Caller;
        while (!is_caller && lines[index].kind != Line::Kind::Link) {
            --index;
        }
        return index;
    };
    const auto pointed_row = std::ranges::find_if(rows, &Row::hovered);
    const auto pointed = pointed_row != rows.end() ? stop_of(pointed_row->index) : std::nullopt;
    for (const Row& row : rows) {
        const auto stop = stop_of(row.index);
        if (row.clicked || row.right_clicked) {
            chosen_ = stop;
            fill(row.box, colour::ink);
        }
        if (stop && (stop == chosen_ || stop == pointed)) {
            paint_selection(row.box, stop == chosen_ && context.input.has_keys);
        }
        paint(context, row, lines[row.index], findings.list[lines[row.index].finding]);
        goes |= row.clicked;
        if (row.right_clicked) {
            ImGui::OpenPopup("menu");
        }
    }
    if (pointed) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    }
    if (goes && chosen_) {
        const Site& site = *findings.list[lines[*chosen_].finding].site;
        context.frontend.travel_to(site, code_of(lines[*chosen_], site));
    }
    if (begin_menu(context.input, "menu")) {
        draw_menu(context, findings, lines);
        end_menu();
    }
}

std::vector<FindingsView::Line> FindingsView::lines_of(const PanelContext& context,
                                                       const Findings& findings, float width) {
    const float column = cell_size().x;
    const FontScope small{Font::Small};
    std::vector<Line> lines;
    for (std::size_t index = 0; index < findings.list.size(); ++index) {
        const Finding& finding = findings.list[index];
        if (!finding.heading.empty()) {
            lines.push_back({Line::Kind::Heading, index});
        }
        if (finding.site) {
            lines.push_back({Line::Kind::Link, index});
        }
        if (finding.site && finding.in_full) {
            const auto quoted = quoted_line(context.session.symbols().sources(), *finding.site);
            if (!quoted.empty()) {
                lines.push_back({Line::Kind::Quote, index, quoted});
            }
            const std::size_t end = std::min(finding.site->stack.size(), most_callers_shown + 1);
            for (std::size_t caller = 1; caller < end; ++caller) {
                lines.push_back({Line::Kind::Caller, index, {}, caller});
            }
        }
        const float room = width - static_cast<float>(words_indent(finding)) * column;
        for (const std::string_view words : wrapped_to_width(finding.text, room)) {
            lines.push_back({Line::Kind::Words, index, words});
        }
        if (!finding.links.empty()) {
            lines.push_back({Line::Kind::Viewers, index});
        }
    }
    return lines;
}

void FindingsView::add_gaps(std::vector<Line>& lines, int rows) {
    std::vector<Line> spaced;
    for (const Line& line : lines) {
        if (line.kind == Line::Kind::Heading) {
            spaced.push_back({Line::Kind::Gap, line.finding});
        }
        spaced.push_back(line);
    }
    if (std::ssize(spaced) <= rows) {
        lines = std::move(spaced);
    }
}

// The arrows go from link to link, and Enter with none chosen takes the first.
bool FindingsView::follow_keys(const Input& input, const std::vector<Line>& lines) {
    list_.scroll_by(s64{input.step(SDLK_PAGEUP, SDLK_PAGEDOWN)} * list_.page());
    const bool enters = input.pressed(SDLK_RETURN);
    const int step = enters && !chosen_ ? 1 : input.step(SDLK_UP, SDLK_DOWN);
    if (step == 0) {
        return enters;
    }
    s64 index = chosen_ ? static_cast<s64>(*chosen_) : -1;
    do {
        index += step;
    } while (index >= 0 && index < std::ssize(lines) && lines[index].kind != Line::Kind::Link);
    if (index < 0 || index >= std::ssize(lines)) {
        list_.keep_in_sight(std::clamp<s64>(index, 0, std::ssize(lines)));
        return false;
    }
    chosen_ = index;
    s64 last = index;
    while (step > 0 && last + 1 < std::min(std::ssize(lines), index + list_.page()) &&
           lines[last + 1].finding == lines[index].finding) {
        ++last;
    }
    list_.keep_in_sight(last);
    return true;
}

void FindingsView::paint(const PanelContext& context, const Row& row, const Line& line,
                         const Finding& finding) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    Pen pen{row.box};
    const float middle = row.box.at(0, 0.5F).y;
    switch (line.kind) {
        case Line::Kind::Gap: break;
        case Line::Kind::Heading: {
            const float start = pen.cells(0, 1).corner.x;
            const FontScope small{Font::Small};
            paint_text(list, {start, middle}, {0, 0.5F}, colour::muted, finding.heading);
            const float end = start + text_size(finding.heading).x + points(8);
            fill({{end, std::round(middle)}, {std::max(row.box.at(1, 0).x - end, 0.0F), 1}},
                 colour::raised);
            break;
        }
        case Line::Kind::Viewers: draw_viewer_links(context.desk, row, finding); break;
        case Line::Kind::Link: paint_link(context, row, finding); break;
        case Line::Kind::Quote: {
            const debugger::SourceMap& sources = context.session.symbols().sources();
            const debugger::SourcePosition position = *finding.site->source;
            pen.skip(indent_of(finding, below_link_indent));
            pen.write(sources.text_of(position), colour::muted);
            pen.skip(line.text.starts_with(' ') ? 1 : 2);
            pen.write_code(line.text, language_of(sources.files()[position.file]),
                           finding.site->cpu);
            break;
        }
        case Line::Kind::Caller: paint_caller(context, row, finding, line.caller); break;
        case Line::Kind::Words: {
            const float start = pen.cells(words_indent(finding), 1).corner.x;
            const FontScope small{Font::Small};
            paint_words({start, middle}, line.text);
            break;
        }
    }
}

void FindingsView::draw_menu(PanelContext& context, const Findings& findings,
                             const std::vector<Line>& lines) {
    const Site* site = chosen_ ? &*findings.list[lines[*chosen_].finding].site : nullptr;
    if (ImGui::MenuItem("Go to that moment", "Enter", false, site != nullptr) && site != nullptr) {
        context.frontend.travel_to(*site, code_of(lines[*chosen_], *site));
    }
    if (ImGui::MenuItem("Only show the code", nullptr, false, site != nullptr) && site != nullptr) {
        context.desk.show_code(context.session, code_of(lines[*chosen_], *site));
    }
    context.menu_item(Action::ReturnToPresent);
    ImGui::Separator();
    if (ImGui::MenuItem("Copy it all")) {
        ImGui::SetClipboardText(plain_text(findings, context.session.symbols().sources()).c_str());
    }
}

Location FindingsView::code_of(const Line& line, const Site& site) {
    const u32 mask = site.cpu == Processor::M68k ? 0xFFFFFF : 0xFFFF;
    return {space_of(site.cpu),
            (line.kind == Line::Kind::Caller ? site.stack[line.caller].address : site.pc) & mask};
}

void draw_return_button(PanelContext& context, Strip& header) {
    if (!context.frontend.can(Action::ReturnToPresent)) {
        return;
    }
    const ButtonLook look{.glyph = Glyph::ToEnd,
                          .text = "Present",
                          .tip = fmt::format("{} ({})", action_label(Action::ReturnToPresent),
                                             shortcut_name(Action::ReturnToPresent)),
                          .glyph_colour = colour::violet};
    if (flat_button("present", look, header.take_right(look.width()))) {
        context.frontend.perform(Action::ReturnToPresent);
    }
}

void paint_waiting(const Box& box, const debugger::Progress& progress) {
    paint_hint(box, progress.title + "…\n\nEsc cancels.");
    paint_progress(anchored(box.at(0.5F, 0.5F), {0.5F, 0.5F},
                            {std::min(points(240), box.size.x * 0.8F), points(4)}),
                   progress.share);
}

}  // namespace scarab::ui
