#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/text.hpp"
#include "ui/panels/panel.hpp"
#include "ui/panels/registry.hpp"
#include "ui/workspace/search.hpp"

namespace scarab::ui {

namespace {

using debugger::SourceMap;
using debugger::SourcePosition;

constexpr int columns_per_step = 8;
constexpr int most_columns_skipped = 1000;

std::optional<SourcePosition> source_line_of(const debugger::Session& session, Location where) {
    return session.symbols().sources().position_of(session.inspector().without_mirrors(where));
}

class SourcePanel : public Panel {
public:
    void draw(PanelContext& context, Box box) override {
        const SourceMap& sources = context.session.symbols().sources();
        if (sources.files().empty()) {
            draw_help(context, box);
            return;
        }
        follow_desk(context);
        draw_header(context, take_header(box));
        if (const auto lines = sources.lines_of(file_)) {
            draw_lines(context, box, *lines);
        } else {
            paint_hint(box,
                       lines.error().message +
                           "\n\nPut the file beside the symbol file, or choose another above.");
        }
        if (begin_menu(context.input, "menu")) {
            code_menu_items(context);
            ImGui::Separator();
            if (ImGui::MenuItem("Show the disassembly", "Enter")) {
                context.desk.show_disassembly(context.desk.cursor());
            }
            end_menu();
        }
    }

private:
    static void draw_help(PanelContext& context, const Box& box) {
        paint_hint({box.corner, {box.size.x, box.size.y - points(60)}},
                   "No symbol file with line records is loaded. A listing has them, and so do an "
                   "ASM68K symbol file made with /zd, a SNASM68K COFF file and an ELF file built "
                   "with -g.");
        const ButtonLook load{.text = action_label(Action::LoadSymbols), .lit = true};
        const ImVec2 middle = box.at(0.5F, 0.5F);
        if (flat_button("load", load,
                        anchored({middle.x, middle.y + points(16)}, {0.5F, 0},
                                 {load.width(), control_height()}))) {
            context.frontend.perform(Action::LoadSymbols);
        }
    }

    void follow_desk(PanelContext& context) {
        Desk& desk = context.desk;
        auto wanted = std::exchange(desk.wanted_source, std::nullopt);
        const std::size_t files = context.session.symbols().sources().files().size();
        const bool reloaded = std::exchange(files_, files) != files;
        const bool jumped = std::exchange(jumps_, desk.jumps()) != desk.jumps();
        const bool moved_elsewhere = std::exchange(cursor_, desk.cursor()) != desk.cursor();
        if (!wanted && (jumped || reloaded || moved_elsewhere)) {
            wanted = source_line_of(context.session, desk.cursor());
            list_.selected = -1;
        }
        if (wanted) {
            skipped_ = wanted->file == file_ ? skipped_ : 0;
            file_ = wanted->file;
            list_.selected = wanted->line - 1;
            list_.reveal(list_.selected);
        }
        file_ = file_ < files ? file_ : 0;
    }

    void draw_header(PanelContext& context, Strip strip) const {
        const auto files = context.session.symbols().sources().files();
        const Box chooser = strip.take_left(std::min(points(220), strip.rest().size.x));
        if (begin_chooser(context.input, "files", printable(file_name_of(files[file_])), chooser)) {
            std::vector<u32> order(files.size());
            std::iota(order.begin(), order.end(), 0);
            std::ranges::sort(order, {}, [&](u32 file) { return file_name_of(files[file]); });
            for (const u32 file : order) {
                if (menu_choice(static_cast<int>(file), printable(file_name_of(files[file])),
                                file == file_)) {
                    context.desk.show_source(context.session, {file, 1});
                }
            }
            end_menu();
        }
        if (const Location cursor = context.desk.cursor();
            !source_line_of(context.session, cursor)) {
            paint_remark(strip,
                         "No source line made " + context.session.inspector().describe(cursor),
                         colour::gold);
        }
    }

    // On the selected line or, if that made no bytes, on the next that did.
    bool place_cursor(PanelContext& context) {
        const SourceMap& sources = context.session.symbols().sources();
        const SourcePosition position{file_, static_cast<int>(list_.selected) + 1};
        const auto where = sources.locate(sources.files()[file_], position.line);
        if (where) {
            context.desk.set_cursor(*where, sources.text_of(position));
            cursor_ = *where;
        }
        return static_cast<bool>(where);
    }

    void follow_keys(PanelContext& context, const Box& box, s64 count) {
        const Input& input = context.input;
        if (list_.follow_keys(input, count)) {
            place_cursor(context);
        }
        if (input.pressed(SDLK_RETURN)) {
            context.desk.show_disassembly(context.desk.cursor());
        }
        const ImGuiIO& io = ImGui::GetIO();
        const float wheel =
            pointer_in(box) ? io.MouseWheelH + (io.KeyShift ? io.MouseWheel : 0) : 0;
        skipped_ += columns_per_step * input.step(SDLK_LEFT, SDLK_RIGHT) -
                    static_cast<int>(columns_per_step * wheel);
        skipped_ = std::clamp(skipped_, 0, most_columns_skipped);
    }

    void draw_lines(PanelContext& context, const Box& box, std::span<const std::string> lines) {
        const debugger::Session& session = context.session;
        const SourceMap& sources = session.symbols().sources();
        follow_keys(context, box, std::ssize(lines));
        const auto pc_line =
            context.stopped ? source_line_of(session, pc_of(session)) : std::nullopt;
        const Language language = language_of(sources.files()[file_]);
        const std::size_t digits = std::to_string(lines.size()).size();
        for (const Row& row : list_.lay_out(context.input, box, std::ssize(lines))) {
            const SourcePosition position{file_, static_cast<int>(row.index) + 1};
            const auto address = sources.address_of(position);
            const bool placed = (row.clicked || row.right_clicked) && place_cursor(context);
            if (is_behind_hit(context, position)) {
                fill(row.box, faded(colour::red, 0.16F));
            }
            const debugger::Breakpoint* breakpoint = breakpoint_on(session, position);
            if (draw_gutter(row, breakpoint, pc_line == position, address.has_value()) && placed) {
                if (breakpoint != nullptr) {
                    context.frontend.report(context.session.remove_breakpoint(breakpoint->id));
                } else {
                    context.frontend.perform(Action::ToggleBreakpoint);
                }
            }
            if (row.right_clicked && placed) {
                ImGui::OpenPopup("menu");
            }
            Pen pen{row.box};
            pen.skip(gutter_columns);
            pen.write(fmt::format("{:>{}}", position.line, digits),
                      address ? colour::muted : colour::faint);
            pen.skip(2);
            pen.write_code(lines[row.index], language,
                           processor_in(address.value_or(cursor_).space), skipped_);
        }
    }

    // A line of C has many instructions, and any of them may have one.
    static const debugger::Breakpoint* breakpoint_on(const debugger::Session& session,
                                                     SourcePosition position) {
        for (const debugger::Breakpoint& breakpoint : session.breakpoints()) {
            if (breakpoint.spec.trigger == debugger::Trigger::Execute && breakpoint.location &&
                session.symbols().sources().position_of(*breakpoint.location) == position) {
                return &breakpoint;
            }
        }
        return nullptr;
    }

    static bool is_behind_hit(const PanelContext& context, SourcePosition position) {
        return std::ranges::any_of(context.accesses_hit(), [&](const debugger::Hit& hit) {
            return source_line_of(context.session, culprit_of(hit)) == position;
        });
    }

    RowList list_;
    u32 file_ = 0;
    int skipped_ = 0;  // columns, to the left
    // As last seen.
    u64 jumps_ = 0;
    std::size_t files_ = 0;
    Location cursor_;
};

}  // namespace

std::unique_ptr<Panel> make_source_panel() {
    return std::make_unique<SourcePanel>();
}

}  // namespace scarab::ui
