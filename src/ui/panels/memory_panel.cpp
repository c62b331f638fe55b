#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "ui/panels/digging_menu.hpp"
#include "ui/panels/registry.hpp"
#include "ui/workspace/hex_editor.hpp"

namespace scarab::ui {

namespace {

constexpr Location start_of_work_ram{Space::M68k, 0xFF0000};
constexpr u32 bytes_per_group = 8;

// Where the parts of a row are, in columns.
struct HexColumns {
    u32 bytes = 16;
    int address_digits = 6;

    [[nodiscard]] int digits(u32 byte) const {
        return address_digits + 2 + static_cast<int>(3 * byte + byte / bytes_per_group);
    }
    [[nodiscard]] int letter(u32 byte) const {
        return digits(bytes - 1) + 4 + static_cast<int>(byte);
    }
};

bool is_watched(const debugger::Session& session, Location where) {
    return std::ranges::any_of(session.breakpoints(), [&](const debugger::Breakpoint& point) {
        return point.spec.enabled && point.spec.trigger != debugger::Trigger::Execute &&
               point.location && point.location->space == where.space &&
               where.address - point.location->address < point.length;
    });
}

class MemoryPanel : public Panel {
public:
    void draw(PanelContext& context, Box box) override {
        context.shows_writes = true;
        follow_requests(context);
        draw_header(context, take_header(box));
        fit_columns(RowArea{box}.columns());
        if (!field_.has_keyboard() && !context.input.pressed(SDLK_RETURN)) {
            follow_keys(context);
            follow_commands(context);
        }
        dragging_ &= ImGui::IsMouseDown(ImGuiMouseButton_Left);
        list_.selected = -1;  // bytes are selected, not rows
        const s64 rows = (editor_.area().size + columns_.bytes - 1) / columns_.bytes;
        for (const Row& row : list_.lay_out(context.input, box, rows)) {
            draw_row(context, row);
        }
        if (dragging_) {
            const float y = ImGui::GetMousePos().y;
            list_.scroll_by(int{y > box.at(0, 1).y} - int{y < box.corner.y});
        }
        if (begin_menu(context.input, "menu")) {
            draw_menu(context);
            end_menu();
        }
    }

private:
    void go_to(PanelContext& context, Location where) {
        context.frontend.report(editor_.go_to(context.session.inspector(), where));
        reveals_ = true;
    }

    void follow_requests(PanelContext& context) {
        // A rebuilt ROM may have other sizes.
        const auto areas = context.session.inspector().memory_areas();
        const auto same =
            std::ranges::find(areas, editor_.area().name, &debugger::MemoryArea::name);
        if (same == areas.end()) {
            go_to(context, first_variable(context.session));
        } else if (same->size != editor_.area().size) {
            editor_.open(*same);
        }
        if (const auto wanted = std::exchange(context.desk.wanted_memory, std::nullopt)) {
            go_to(context, *wanted);
        }
    }

    static Location first_variable(const debugger::Session& session) {
        for (const debugger::Label& label : session.symbols().all()) {
            if (label.is_place && label.where.space == Space::M68k &&
                label.where.address >= start_of_work_ram.address) {
                return label.where;
            }
        }
        return start_of_work_ram;
    }

    void fit_columns(int room) {
        const u32 before = columns_.bytes;
        const debugger::MemoryArea& area = editor_.area();
        columns_ = {32, area.start.address + area.size > 0x10000 ? 6 : 4};
        // The widest rows must leave room for labels too.
        while (columns_.bytes > 4 &&
               columns_.letter(columns_.bytes) + (columns_.bytes == 32 ? 24 : 0) > room) {
            columns_.bytes /= 2;
        }
        if (std::exchange(reveals_, false) || columns_.bytes != before) {
            list_.reveal(editor_.cursor() / columns_.bytes);
        }
    }

    void draw_header(PanelContext& context, Strip strip) {
        const debugger::Inspector inspector = context.session.inspector();
        const float width = strip.rest().size.x;
        if (begin_chooser(context.input, "areas", editor_.area().name,
                          strip.take_left(std::min(points(120), width * 0.45F)))) {
            int id = 0;
            for (const debugger::MemoryArea& area : inspector.memory_areas()) {
                if (menu_choice(id++, area.name, area.name == editor_.area().name,
                                debugger::address_text(area.start))) {
                    editor_.open(area);
                    reveals_ = true;
                }
            }
            end_menu();
        }
        if (field_.draw(context.input, "##address", "Go to address",
                        strip.take_left(std::min(points(130), strip.rest().size.x)))) {
            go_to_typed(context);
        }
        paint_remark(strip, selection_text(inspector));
    }

    // A number without a space's name means the open area's space, if it lies in that area.
    void go_to_typed(PanelContext& context) {
        const auto where = context.session.locate(field_.text());
        context.frontend.report(where);
        if (where) {
            const debugger::MemoryArea& area = editor_.area();
            const bool is_number = field_.text().find_first_of("$0123456789") == 0;
            const bool inside = where->address - area.start.address < area.size;
            go_to(context,
                  is_number && inside ? Location{area.start.space, where->address} : *where);
            field_.set_text("");
        }
    }

    [[nodiscard]] std::string selection_text(const debugger::Inspector& inspector) const {
        const u32 length = editor_.length();
        const std::string place = inspector.describe(editor_.start());
        if (length == 1 || length == 2 || length == 4) {
            const u32 value = inspector.peek(editor_.start(), length);
            return fmt::format("{} = ${:0{}X}{}", place, value, length * 2,
                               length < 4 && value > 9 ? fmt::format(" ({})", value) : "");
        }
        return fmt::format("{}, {} bytes", place, length);
    }

    void follow_keys(PanelContext& context) {
        const Input& input = context.input;
        const s64 width = columns_.bytes;
        const s64 cursor = editor_.cursor();
        s64 target =
            cursor + input.step(SDLK_LEFT, SDLK_RIGHT) + input.rows_moved(list_.page()) * width;
        if (input.pressed(SDLK_HOME)) {
            target = input.ctrl() ? 0 : cursor - cursor % width;
        } else if (input.pressed(SDLK_END)) {
            target = input.ctrl() ? editor_.area().size : cursor - cursor % width + width - 1;
        }
        if (target != cursor || input.pressed(SDLK_BACKSPACE)) {
            editor_.move_to(target, input.shift());
        }
        in_letters_ ^= input.pressed(SDLK_TAB);
        if (input.has_keys && !input.text.empty()) {
            context.frontend.report(in_letters_ ? editor_.type_letters(context.session, input.text)
                                                : editor_.type_digits(context.session, input.text));
        }
        if (editor_.cursor() != cursor) {
            list_.keep_in_sight(editor_.cursor() / width);
        }
    }

    void follow_commands(PanelContext& context) {
        const Input& input = context.input;
        if (input.pressed(SDLK_F2)) {
            context.frontend.ask(name_question(context.session, editor_.start()));
        } else if (input.ctrl() && input.pressed(SDLK_c)) {
            copy(context);
        } else if (input.ctrl() && input.pressed(SDLK_v)) {
            paste(context);
        } else if (input.ctrl() && input.pressed(SDLK_a)) {
            editor_.move_to(editor_.area().size, false);
            editor_.move_to(0, true);
        }
    }

    void copy(const PanelContext& context) const {
        ImGui::SetClipboardText(editor_.copy(context.session.inspector()).c_str());
    }

    void paste(PanelContext& context) {
        const char* text = ImGui::GetClipboardText();
        context.frontend.report(editor_.paste(context.session, text != nullptr ? text : ""));
    }

    void draw_row(PanelContext& context, const Row& row) {
        const debugger::Inspector inspector = context.session.inspector();
        const debugger::MemoryArea& area = editor_.area();
        const auto first = static_cast<u32>(row.index) * columns_.bytes;
        const Processor cpu = processor_in(area.start.space);
        const Location stack = inspector.without_mirrors(
            {space_of(cpu), find_register("sp", cpu)->read(inspector.machine())});
        std::string names;
        for (u32 byte = 0; byte < columns_.bytes && first + byte < area.size; ++byte) {
            const Location where = area.start + first + byte;
            const Location place = inspector.without_mirrors(where);
            const debugger::Label* label = inspector.symbols().at(place);
            const bool at_stack = place == stack && context.stopped;
            draw_byte(context, row, byte, first + byte);
            if (label != nullptr || at_stack) {
                const Box digits = Pen{row.box}.cells(columns_.digits(byte), 2);
                fill({{digits.corner.x - points(3), digits.corner.y + points(2)},
                      {points(1), digits.size.y - points(4)}},
                     at_stack ? colour::blue : colour::green);
                names += at_stack ? "sp " : "";
                names += label != nullptr ? label->name + " " : "";
            }
        }
        Pen pen{row.box};
        pen.write(fmt::format("{:0{}X}", area.start.address + first, columns_.address_digits),
                  colour::muted);
        pen.tab(columns_.letter(columns_.bytes) + 1);
        const Box shown =
            pen.write(std::string_view{names}.substr(0, names.size() - 1), colour::green);
        if (pen.was_cut() && pointer_in(shown)) {
            show_tip(names);
        }
    }

    void draw_byte(PanelContext& context, const Row& row, u32 byte, u32 offset) {
        const debugger::Inspector inspector = context.session.inspector();
        const Location where = editor_.area().start + offset;
        const Location place = inspector.without_mirrors(where);
        const u8 value = inspector.peek(where);
        const bool written = context.session.recently_written(place);
        const bool is_letter = value >= 0x20 && value < 0x7F;
        const bool at_cursor = offset == editor_.cursor();
        const auto half = at_cursor ? editor_.half_typed() : std::nullopt;
        const Pen pen{row.box};
        for (const bool letters : {false, true}) {
            const Box cell =
                letters ? pen.cells(columns_.letter(byte), 1) : pen.cells(columns_.digits(byte), 2);
            const float margin = letters ? 0 : cell.size.x / 4;
            const Box reach{{cell.corner.x - margin, cell.corner.y},
                            {cell.size.x + 2 * margin, cell.size.y}};
            if (row.hovered && pointer_in(reach)) {
                point_at(context, row, offset, letters);
            }
            if (editor_.selects(offset)) {
                fill(reach, context.input.has_keys && letters == in_letters_ ? colour::deep_green
                                                                             : colour::raised);
            } else if (written) {
                fill(reach, faded(colour::gold, 0.16F));
            }
            if (!letters && is_watched(context.session, place)) {
                fill(anchored(reach.at(0, 1), {0, 1}, {reach.size.x, points(2)}), colour::red);
            }
            const bool dull = (letters ? !is_letter : value == 0) && !at_cursor;
            const std::string text =
                letters ? std::string(1, is_letter ? static_cast<char>(value) : '.')
                : half  ? fmt::format("{:X}_", *half)
                        : fmt::format("{:02X}", value);
            paint_text(*ImGui::GetWindowDrawList(), {cell.corner.x, cell.corner.y + points(1)}, {},
                       written ? colour::gold
                       : dull  ? colour::faint
                               : colour::text,
                       text);
        }
    }

    void point_at(const PanelContext& context, const Row& row, u32 offset, bool letters) {
        if (row.clicked || (row.right_clicked && !editor_.selects(offset))) {
            editor_.move_to(offset, ImGui::GetIO().KeyShift);
            in_letters_ = letters;
            dragging_ = row.clicked;
        } else if (dragging_) {
            editor_.move_to(offset, true);
        } else if (const std::string label =
                       context.session.inspector().label_of(editor_.area().start + offset);
                   !label.empty()) {
            show_tip(label);
        }
        if (row.right_clicked) {
            ImGui::OpenPopup("menu");
        }
    }

    void draw_menu(PanelContext& context) {
        debugger::Session& session = context.session;
        const Location start = editor_.start();
        const u32 length = editor_.length();
        const bool of_cpu = start.space == Space::M68k || start.space == Space::Z80;
        inquiry_menu_items(context, debugger::Holder::memory(start, length));
        ImGui::Separator();
        watchpoint_menu_items(context, start, length);
        if (ImGui::MenuItem("Add to the watches", nullptr, false, length <= 2 || length == 4)) {
            add_watch(context, memory_expression(session, start, length));
        }
        ImGui::Separator();
        if (ImGui::MenuItem("Name…", "F2", false, of_cpu)) {
            context.frontend.ask(name_question(session, start));
        }
        if (ImGui::MenuItem("Show as code", nullptr, false, of_cpu)) {
            context.desk.show_disassembly(start);
        }
        if (ImGui::MenuItem("Follow the pointer", nullptr, false, of_cpu)) {
            const u32 pointer = session.inspector().peek(start, start.space == Space::Z80 ? 2 : 4);
            context.desk.show(session,
                              {start.space, pointer % session.inspector().size_of(start.space)});
        }
        digging_menu_items(context, start, length);
        ImGui::Separator();
        if (ImGui::MenuItem("Copy", "Ctrl+C")) {
            copy(context);
        }
        if (ImGui::MenuItem("Paste", "Ctrl+V")) {
            paste(context);
        }
        if (ImGui::MenuItem("Save to a file…")) {
            context.frontend.ask(
                save_range_question(start, length,
                                    context.frontend.export_path(fmt::format(
                                        "-{}-{:X}.dat", space_name(start.space), start.address))));
        }
        if (ImGui::MenuItem("Load a file here…")) {
            context.frontend.browse({Errand::Kind::LoadBytes, start});
        }
    }

    HexEditor editor_;
    HexColumns columns_;
    RowList list_;
    TextField field_;
    bool in_letters_ = false;
    bool dragging_ = false;
    bool reveals_ = false;
};

}  // namespace

std::unique_ptr<Panel> make_memory_panel() {
    return std::make_unique<MemoryPanel>();
}

}  // namespace scarab::ui
