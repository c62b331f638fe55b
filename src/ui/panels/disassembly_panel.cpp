#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "debugger/origins/questions.hpp"
#include "ui/panels/digging_menu.hpp"
#include "ui/panels/registry.hpp"
#include "ui/workspace/listing.hpp"

namespace scarab::ui {

namespace {

using debugger::Line;

constexpr int arrow_lanes = 3;
constexpr int mnemonic_columns = 8;
constexpr int operand_columns = 20;

struct Remark {
    std::string text;
    ImU32 colour;
};

struct PlacedLine {
    Disassembly instruction;
    Box box;
};

// Room for five words, three or none.
int bytes_columns_in(int columns, Processor cpu) {
    if (columns < 76) {
        return 0;
    }
    return columns >= 104 && cpu == Processor::M68k ? 25 : 15;
}

std::string bytes_text(const Line& line, Processor cpu, int columns) {
    std::string text;
    for (std::size_t index = 0; index < line.bytes.size(); ++index) {
        const bool starts_group = index > 0 && (cpu == Processor::Z80 || index % 2 == 0);
        text += fmt::format("{}{:02X}", starts_group ? " " : "", line.bytes[index]);
    }
    const std::size_t most = columns - 1;
    return text.size() > most ? text.substr(0, most) + "…" : text;
}

std::optional<debugger::Hit> hit_by(const PanelContext& context, Location where) {
    const std::vector<debugger::Hit> hits = context.accesses_hit();
    const auto found = std::ranges::find(hits, where, culprit_of);
    return found != hits.end() ? std::optional{*found} : std::nullopt;
}

std::vector<Remark> remarks_on(const PanelContext& context, const Line& line, Location where) {
    std::vector<Remark> remarks;
    if (const auto hit = hit_by(context, where)) {
        const bool wrote = hit->event.direction == Direction::Write;
        remarks.push_back({fmt::format("{} ${:0{}X} {} {}", wrote ? "wrote" : "read",
                                       hit->event.value, hit->event.size * 2, wrote ? "to" : "from",
                                       debugger::address_text(hit->event.where)),
                           colour::red});
    }
    if (!line.effects.empty() && (context.stopped || !line.at_pc)) {
        remarks.push_back({line.effects, line.at_pc ? colour::gold : colour::muted});
    }
    if (const std::string comment = context.session.comment_at(where); !comment.empty()) {
        remarks.push_back({"; " + comment, colour::comment});
    }
    return remarks;
}

void paint_branch(const Box& from, const Box& to, float lane, ImU32 colour) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float end = from.at(1, 0).x - points(5);
    const float start_y = std::round(from.at(0, 0.5F).y) + 0.5F;
    const float end_y = std::round(to.at(0, 0.5F).y) + 0.5F;
    const float x = end - points(6) - lane * points(3) + 0.5F;
    for (const ImVec2 corner : {ImVec2{end, start_y}, {x, start_y}, {x, end_y}, {end - 2, end_y}}) {
        list.PathLineTo(corner);
    }
    list.PathStroke(colour, 0, points(1));
    list.AddTriangleFilled({end - points(4), end_y - points(3)}, {end + 1, end_y},
                           {end - points(4), end_y + points(3)}, colour);
}

// For the jumps with both ends in sight. Short ones take the inner lanes.
void paint_branches(const std::vector<PlacedLine>& lines, u32 cursor) {
    std::vector<std::pair<int, int>> branches;
    for (std::size_t from = 0; from < lines.size(); ++from) {
        const Disassembly& jump = lines[from].instruction;
        for (std::size_t to = 0; jump.flow == Flow::Jump && to < lines.size(); ++to) {
            if (to != from && jump.target == lines[to].instruction.address) {
                branches.emplace_back(from, to);
            }
        }
    }
    std::ranges::stable_sort(branches, {},
                             [](auto ends) { return std::abs(ends.first - ends.second); });
    std::vector<unsigned> lanes_taken(lines.size());
    for (const auto& [from, to] : branches) {
        const std::span passed =
            std::span{lanes_taken}.subspan(std::min(from, to), std::abs(from - to) + 1);
        unsigned taken = 0;
        for (const unsigned lanes : passed) {
            taken |= lanes;
        }
        const int lane = std::countr_one(taken);
        if (lane < arrow_lanes) {
            std::ranges::for_each(passed, [&](unsigned& lanes) { lanes |= 1U << lane; });
            paint_branch(lines[from].box, lines[to].box, static_cast<float>(lane),
                         lines[from].instruction.address == cursor ? colour::text : colour::faint);
        }
    }
}

class DisassemblyPanel : public Panel {
public:
    void draw(PanelContext& context, Box box) override {
        const RowArea area{below_margin(box)};
        move_about(context, area);
        follow_commands(context);

        std::vector<PlacedLine> placed;
        int place = 0;
        for (const Line& line : listing_.lines(context.session.inspector(), area.rows())) {
            if (!line.label.empty()) {
                draw_label(context, area.row(place++, 0), line);
            }
            if (place < area.rows()) {
                placed.push_back(draw_line(context, area, place, line));
            }
        }
        paint_branches(placed, context.desk.cursor().address);
        if (begin_menu(context.input, "menu")) {
            draw_menu(context);
            end_menu();
        }
        cursor_ = context.desk.cursor();
    }

private:
    [[nodiscard]] Location in_view(u32 address) const {
        return {space_of(listing_.cpu()), address};
    }

    [[nodiscard]] int address_columns() const { return listing_.cpu() == Processor::M68k ? 6 : 4; }

    // Where a jump goes, or else the memory that the instruction names.
    [[nodiscard]] std::optional<Location> target_of(const Disassembly& instruction) const {
        if (instruction.target) {
            return in_view(*instruction.target);
        }
        return instruction.memory.empty()
                   ? std::nullopt
                   : std::optional{in_view(instruction.memory.back().address)};
    }

    void follow(PanelContext& context, const Disassembly& instruction) const {
        if (const auto target = target_of(instruction); target && instruction.target) {
            context.desk.show_disassembly(*target);
        } else if (target) {
            context.desk.show_memory(*target);
        }
    }

    [[nodiscard]] Disassembly at_cursor(const PanelContext& context) const {
        return context.session.inspector()
            .disassemble(listing_.cpu(), context.desk.cursor().address)
            .instruction;
    }

    void move_about(PanelContext& context, const RowArea& area) {
        const debugger::Inspector inspector = context.session.inspector();
        Desk& desk = context.desk;
        const bool resized = std::exchange(rows_, area.rows()) != area.rows();
        const bool jumped = std::exchange(jumps_, desk.jumps()) != desk.jumps();
        if (jumped || resized || desk.cursor() != cursor_) {
            listing_.reveal(inspector, desk.cursor(), area.rows());
        }
        listing_.scroll(inspector, area.wheel(wheel_rest_));
        if (const auto top =
                area.scroll_bar(listing_.top(), area.rows(), scroll_range(inspector))) {
            listing_.scroll_to(static_cast<u32>(*top));
        }
        if (const int moved = context.input.rows_moved(area.rows() * 3 / 4); moved != 0) {
            u32 address = desk.cursor().address;
            for (int count = 0; count < std::abs(moved); ++count) {
                address = moved > 0 ? listing_.after(inspector, address)
                                    : listing_.before(inspector, address);
            }
            desk.set_cursor(in_view(address));
            listing_.keep_in_sight(inspector, address, area.rows());
        }
    }

    // The memory that is being looked at, since most of the 68000's space is empty.
    [[nodiscard]] u32 scroll_range(const debugger::Inspector& inspector) const {
        const Location top = in_view(listing_.top());
        for (const debugger::MemoryArea& area : inspector.memory_areas()) {
            if (area.start == Location{top.space, 0} && top.address < area.size) {
                return area.size;
            }
        }
        return inspector.size_of(top.space);
    }

    void follow_commands(PanelContext& context) const {
        const Input& input = context.input;
        if (input.pressed(SDLK_RETURN)) {
            follow(context, at_cursor(context));
        } else if (input.pressed(SDLK_BACKSPACE)) {
            context.frontend.perform(Action::GoBack);
        } else if (input.pressed(SDLK_F2)) {
            context.frontend.ask(name_question(context.session, context.desk.cursor()));
        } else if (input.typed(';')) {
            context.frontend.ask(comment_question(context.session, context.desk.cursor()));
        }
    }

    static void select(PanelContext& context, const Row& row, Location where) {
        if (row.clicked || row.right_clicked) {
            context.desk.set_cursor(where);
        }
        if (row.right_clicked) {
            ImGui::OpenPopup("menu");
        }
    }

    void draw_label(PanelContext& context, const Row& row, const Line& line) const {
        const Location where = in_view(line.instruction.address);
        select(context, row, where);
        if (row.hovered && context.input.double_clicked) {
            context.frontend.ask(name_question(context.session, where));
        }
        Pen pen{row.box};
        pen.skip(gutter_columns);
        pen.write(line.label + ":", colour::green);
        pen.skip(2);
        if (line.source && pen.room() > 16) {
            pen.write_last(context.session.symbols().sources().text_of(*line.source),
                           colour::faint);
        }
    }

    // Moves `place` on by the rows that it takes.
    PlacedLine draw_line(PanelContext& context, const RowArea& area, int& place, const Line& line) {
        const Disassembly& instruction = line.instruction;
        const Location where = in_view(instruction.address);
        const Row row = area.row(place++, 0);
        select(context, row, where);
        if (where == context.desk.cursor()) {
            paint_selection(row.box, context.input.has_keys);
        }
        if (hit_by(context, where)) {
            fill(row.box, faded(colour::red, 0.16F));
        }
        if (draw_gutter(row, context.session.breakpoint_at(where), line.at_pc && context.stopped,
                        true)) {
            context.frontend.perform(Action::ToggleBreakpoint);
        }

        Pen pen{row.box};
        pen.skip(gutter_columns);
        pen.write(fmt::format("{:0{}X}", instruction.address, address_columns()), colour::muted);
        int column = gutter_columns + address_columns() + 1;
        if (const int bytes_columns = bytes_columns_in(area.columns(), listing_.cpu())) {
            pen.skip(1);
            pen.write(bytes_text(line, listing_.cpu(), bytes_columns), colour::faint);
            column += bytes_columns;
        }
        const Box lanes = pen.cells(column - 1, arrow_lanes);
        column += arrow_lanes - 1;
        pen.tab(column);
        pen.write(instruction.mnemonic, !instruction.valid               ? colour::muted
                                        : instruction.flow == Flow::Next ? colour::text
                                                                         : colour::orange);
        pen.tab(column + mnemonic_columns);
        draw_operands(context, pen, row, instruction);

        pen.skip(1);
        pen.tab(column + mnemonic_columns + operand_columns);
        for (const Remark& remark : remarks_on(context, line, where)) {
            // Only what this stop has to say is worth a row of its own.
            const bool urgent = remark.colour == colour::red || remark.colour == colour::gold;
            if (urgent && count_letters(remark.text) > pen.room() && place < area.rows()) {
                const Box below = area.row(place++, 0).box;
                fill(below, faded(remark.colour, 0.08F));
                pen = Pen{below};
                pen.skip(
                    std::clamp(pen.room() - count_letters(remark.text), gutter_columns, column));
            }
            pen.write(remark.text, remark.colour);
            pen.skip(2);
        }
        if (pen.was_cut() && row.hovered) {
            show_whole(context, line, where);
        }
        return {instruction, lanes};
    }

    void draw_operands(PanelContext& context, Pen& pen, const Row& row,
                       const Disassembly& instruction) {
        const Box start = pen.write("");
        pen.write_code(instruction.operands, Language::Operands, listing_.cpu());
        const Box operands{start.corner, {pen.write("").corner.x - start.corner.x, start.size.y}};
        if (instruction.target && pointer_in(operands)) {
            ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
            fill(anchored(operands.at(0, 1), {0, 1}, {operands.size.x, points(1)}), colour::green);
            if (row.clicked && !context.input.double_clicked) {
                follow(context, instruction);
            }
        } else if (row.hovered && context.input.double_clicked && pointer_in(operands)) {
            follow(context, instruction);
        }
    }

    static void show_whole(const PanelContext& context, const Line& line, Location where) {
        std::string text = line.instruction.mnemonic + " " + line.instruction.operands;
        for (const Remark& remark : remarks_on(context, line, where)) {
            text += "\n" + remark.text;
        }
        show_tip(text);
    }

    void draw_menu(PanelContext& context) const {
        debugger::Session& session = context.session;
        const Location where = context.desk.cursor();
        const Line line = session.inspector().disassemble(listing_.cpu(), where.address);
        code_menu_items(context);
        ImGui::Separator();
        inquiry_menu_items(context, subject_of_line(line, listing_.cpu()));
        ImGui::Separator();
        if (ImGui::MenuItem("Follow", "Enter", false, target_of(line.instruction).has_value())) {
            follow(context, line.instruction);
        }
        context.menu_item(Action::GoBack);
        if (ImGui::MenuItem("Show the source", nullptr, false, line.source.has_value())) {
            context.desk.show_source(session, *line.source);
        }
        if (ImGui::MenuItem("Show the bytes")) {
            context.desk.show_memory(where);
        }
        digging_menu_items(context, where, 1);
        ImGui::Separator();
        if (ImGui::MenuItem("Name…", "F2")) {
            context.frontend.ask(name_question(session, where));
        }
        if (const auto target = target_of(line.instruction);
            ImGui::MenuItem("Name its target…", nullptr, false, target.has_value())) {
            context.frontend.ask(name_question(session, *target));
        }
        if (ImGui::MenuItem("Comment…", ";")) {
            context.frontend.ask(comment_question(session, where));
        }
        if (ImGui::MenuItem("Copy the address")) {
            ImGui::SetClipboardText(debugger::address_text(where).c_str());
        }
    }

    Listing listing_;
    float wheel_rest_ = 0;
    // As last drawn.
    u64 jumps_ = 0;
    int rows_ = 0;
    Location cursor_;
};

}  // namespace

std::unique_ptr<Panel> make_disassembly_panel() {
    return std::make_unique<DisassemblyPanel>();
}

}  // namespace scarab::ui
