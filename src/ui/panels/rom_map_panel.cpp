#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "debugger/coverage/code_data_log.hpp"
#include "debugger/coverage/exports.hpp"
#include "debugger/places.hpp"
#include "ui/host/texture.hpp"
#include "ui/panels/digging_menu.hpp"
#include "ui/panels/registry.hpp"

namespace scarab::ui {

namespace {

namespace coverage = debugger::coverage;
using coverage::UsedRange;

constexpr coverage::PerUse<ImU32> rom_use_colours{colour::green, colour::violet, colour::orange,
                                                  colour::blue,  colour::faint,  colour::panel,
                                                  colour::line};
constexpr coverage::PerUse<const char*> rom_use_titles{"Code",      "Video",   "Z80",   "Data",
                                                       "Untouched", "Padding", "Header"};

// As a texture takes them.
coverage::PerUse<u32> rom_use_pixels() {
    coverage::PerUse<u32> pixels{};
    std::ranges::transform(rom_use_colours, pixels.begin(), [](ImU32 colour) {
        return bits<7, 0>(colour >> IM_COL32_R_SHIFT) << 16 |
               bits<7, 0>(colour >> IM_COL32_G_SHIFT) << 8 | bits<7, 0>(colour >> IM_COL32_B_SHIFT);
    });
    return pixels;
}

std::string rom_size_text(u32 bytes) {
    return bytes < 10 * 1024 ? fmt::format("{} B", bytes) : fmt::format("{} KB", bytes / 1024);
}

// The ROM in rows of cells, each of which stands for `step` bytes.
struct RomGrid {
    u32 first = 0;
    u32 step = 1;
    u32 columns = 1;
    u32 rows = 1;

    [[nodiscard]] u32 row_bytes() const { return step * columns; }
    bool operator==(const RomGrid&) const = default;
};

class RomMapPanel : public Panel {
public:
    void draw(PanelContext& context, Box box) override {
        debugger::CodeDataLog& log = context.session.code_data_log();
        log.begin();
        const coverage::Survey& survey = log.last_survey();
        // A rebuilt ROM has another log.
        const std::pair state{survey.revision, survey.totals};
        if (std::exchange(surveyed_, state) != state) {
            painted_.reset();
            listed_.reset();
        }
        selection_.length = selection_.end() <= survey.size() ? selection_.length : 0;
        constexpr s64 frames_worth_telling = 120;
        note_ = log.frames_unseen() > frames_worth_telling
                    ? fmt::format("{} frames to replay", log.frames_unseen())
                    : fmt::format("{} frames of play", log.frames_seen());

        draw_header(context, survey, take_header(box));
        const float list_width = std::min(cell_size().x * 42, box.size.x * 0.4F);
        box.size.x -= list_width;
        draw_map(context, survey, box);
        ImGui::PushID("list");
        draw_list(context, survey, {box.at(1, 0), {list_width, box.size.y}});
        ImGui::PopID();
        if (std::exchange(opens_menu_, false)) {
            ImGui::OpenPopup("menu");
        }
        if (begin_menu(context.input, "menu")) {
            draw_menu(context);
            end_menu();
        }
    }

    [[nodiscard]] const char* note(bool /*focused*/) const override { return note_.c_str(); }

private:
    struct ListedRange {
        UsedRange range;
        std::optional<std::string> text{};  // looked for when its row is first in sight
    };

    void draw_header(PanelContext& context, const coverage::Survey& survey, Strip strip) {
        if (begin_chooser(context.input, "export", "Export", strip.take_right(points(76)))) {
            draw_exports(context.frontend);
            end_menu();
        }
        const bool has_room = strip.rest().size.x > points(700);
        for (const coverage::Use use :
             std::span{coverage::all_uses}.first(coverage::all_uses.size() - 1)) {
            const auto index = static_cast<std::size_t>(use);
            const double share = 100.0 * survey.total_of(use) / survey.size();
            ButtonLook look{.glyph = Glyph::Cross, .lit = use == listed_use_, .glyph_colour = 0};
            look.text = has_room ? fmt::format("{} {:.{}f}%", rom_use_titles[index], share,
                                               share > 0 && share < 1 ? 1 : 0)
                                 : rom_use_titles[index];
            if (look.width() > strip.rest().size.x) {
                break;
            }
            const Box place = strip.take_left(look.width());
            if (pointer_in(place)) {
                look.tip = fmt::format(
                    "{} bytes, {:.1f}%: {}{}", survey.total_of(use), share, use_phrase(use),
                    use == coverage::Use::Unused && survey.has_checksum ? ", but for the checksum"
                                                                        : "");
            }
            if (flat_button(rom_use_titles[index], look, place)) {
                listed_use_ = use;
                listed_.reset();
                list_ = {};
            }
            const Box swatch = anchored({place.corner.x + points(13), place.at(0, 0.5F).y},
                                        {0.5F, 0.5F}, points(10, 10));
            fill(swatch, rom_use_colours[index], points(2));
            ImGui::GetWindowDrawList()->AddRect(swatch.corner, swatch.at(1, 1), colour::line,
                                                points(2));
        }
    }

    static void draw_exports(Frontend& frontend) {
        const auto script = [](coverage::OtherTool tool) {
            return [tool](debugger::Session& session) -> Result<Bytes> {
                const std::string text = script_for(tool, session);
                return Bytes(text.begin(), text.end());
            };
        };
        if (ImGui::MenuItem("For Ghidra…")) {
            ask_to_save_from_log(frontend, "Export for Ghidra",
                                 "A script with the labels and ranges", "-ghidra.py",
                                 script(coverage::OtherTool::Ghidra));
        }
        if (ImGui::MenuItem("For IDA…")) {
            ask_to_save_from_log(frontend, "Export for IDA", "A script with the labels and ranges",
                                 "-ida.py", script(coverage::OtherTool::Ida));
        }
        if (ImGui::MenuItem("The log itself…")) {
            ask_to_save_from_log(frontend, "Export the code/data log", "For merge-coverage", ".cdl",
                                 [](debugger::Session& session) -> Result<Bytes> {
                                     return session.code_data_log().contents();
                                 });
        }
    }

    // Keeps the byte at `anchor` where it is while zooming.
    void lay_grid(const coverage::Survey& survey, ImVec2 room, int zoom_steps, u32 anchor) {
        const RomGrid before = grid_;
        grid_.columns = std::bit_floor(std::clamp(static_cast<u32>(room.x / points(3)), 16U, 256U));
        const float side = room.x / static_cast<float>(grid_.columns);
        const auto most_rows = std::max(static_cast<u32>(room.y / std::max(side, 1.0F)), 1U);
        const u32 fitting = std::bit_ceil((survey.size() - 1) / (grid_.columns * most_rows) + 1);
        zoom_ = std::clamp(zoom_ + zoom_steps, 0, std::countr_zero(fitting));
        grid_.step = fitting >> zoom_;
        grid_.rows = std::min(most_rows, (survey.size() - 1) / grid_.row_bytes() + 1);
        if (grid_.row_bytes() != before.row_bytes()) {
            const u32 place = (anchor - std::min(anchor, before.first)) / before.row_bytes();
            top_row_ = s64{anchor / grid_.row_bytes()} - place * grid_.rows / before.rows;
        }
    }

    void draw_map(PanelContext& context, const coverage::Survey& survey, const Box& box) {
        const float gutter = cell_size().x * (survey.size() > 0x1000000 ? 9 : 8);
        const Box area{{box.corner.x + gutter, box.corner.y + points(2)},
                       {std::max(box.size.x - gutter - points(16), 1.0F),
                        std::max(box.size.y - points(8), 1.0F)}};
        const ImGuiIO& io = ImGui::GetIO();
        const int wheel = pointer_in(box) ? RowArea{box}.wheel(wheel_rest_) : 0;
        const int zoom_steps = (io.KeyCtrl ? std::clamp(-wheel, -1, 1) : 0) +
                               int{context.input.typed('+')} - int{context.input.typed('-')};
        lay_grid(survey, area.size, zoom_steps,
                 pointer_in(area) ? offset_under_pointer(survey, area) : selection_.offset);

        const s64 all_rows = (survey.size() - 1) / grid_.row_bytes() + 1;
        top_row_ = RowArea{box}.scroll_bar(top_row_, grid_.rows, all_rows).value_or(top_row_) +
                   (io.KeyCtrl ? 0 : 2 * wheel);
        if (const s64 row = selection_.offset / grid_.row_bytes();
            std::exchange(reveals_, false) && (row < top_row_ || row >= top_row_ + grid_.rows)) {
            top_row_ = row - grid_.rows / 3;
        }
        top_row_ = std::clamp<s64>(top_row_, 0, all_rows - grid_.rows);
        grid_.first = static_cast<u32>(top_row_) * grid_.row_bytes();

        if (std::exchange(painted_, grid_) != grid_) {
            texture_.set(static_cast<int>(grid_.columns), static_cast<int>(grid_.rows),
                         map_colours(survey, grid_.first, grid_.step, grid_.columns * grid_.rows,
                                     rom_use_pixels()));
        }
        texture_.paint(area.corner, area.size);
        paint_offsets(box, area);
        paint_selected_cells(area);
        follow_pointer(context, survey, area);
    }

    void paint_offsets(const Box& box, const Box& area) const {
        const float height = area.size.y / static_cast<float>(grid_.rows);
        const u32 every = std::bit_ceil(static_cast<u32>(std::ceil(1.5F * cell_size().y / height)));
        for (u32 row = 0; row < grid_.rows; ++row) {
            const float y = area.corner.y + height * static_cast<float>(row);
            if ((top_row_ + row) % every == 0 && y + cell_size().y <= box.at(0, 1).y) {
                paint_text(*ImGui::GetWindowDrawList(),
                           {box.corner.x + cell_size().x, y - points(2)}, {}, colour::muted,
                           fmt::format("{:06X}", grid_.first + row * grid_.row_bytes()));
            }
        }
    }

    // Its first row, the whole ones, and its last.
    void paint_selected_cells(const Box& area) const {
        if (selection_.length == 0 || selection_.end() <= grid_.first) {
            return;
        }
        const u32 columns = grid_.columns;
        u32 cell = (std::max(selection_.offset, grid_.first) - grid_.first) / grid_.step;
        const u32 end =
            std::min((selection_.end() - 1 - grid_.first) / grid_.step + 1, columns * grid_.rows);
        const auto corner = [&](u32 column, u32 row) {
            return area.at(static_cast<float>(column) / columns,
                           static_cast<float>(row) / grid_.rows);
        };
        while (cell < end) {
            const u32 rows = cell % columns == 0 ? (end - cell) / columns : 0;
            const u32 width = rows > 0 ? columns : std::min(end - cell, columns - cell % columns);
            const ImVec2 from = corner(cell % columns, cell / columns);
            const ImVec2 to = corner(cell % columns + width, cell / columns + std::max(rows, 1U));
            ImGui::GetWindowDrawList()->AddRectFilled(from, to, faded(colour::gold, 0.25F));
            ImGui::GetWindowDrawList()->AddRect(from, to, colour::gold);
            cell += width * std::max(rows, 1U);
        }
    }

    [[nodiscard]] u32 offset_under_pointer(const coverage::Survey& survey, const Box& area) const {
        const ImVec2 pointer = ImGui::GetMousePos();
        const auto index = [](float distance, float whole, u32 count) {
            return static_cast<u32>(std::clamp(distance / whole, 0.0F, 0.9999F) * count);
        };
        return std::min(
            grid_.first +
                index(pointer.y - area.corner.y, area.size.y, grid_.rows) * grid_.row_bytes() +
                index(pointer.x - area.corner.x, area.size.x, grid_.columns) * grid_.step,
            survey.size() - 1);
    }

    void follow_pointer(PanelContext& context, const coverage::Survey& survey, const Box& area) {
        const u32 offset = offset_under_pointer(survey, area);
        if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
            pressed_at_.reset();
        } else if (pressed_at_ && *pressed_at_ != offset) {
            const auto [low, high] = std::minmax(*pressed_at_, offset);
            selection_ = {low, std::min(high + grid_.step, survey.size()) - low};
        }
        if (!pointer_in(area)) {
            return;
        }
        const UsedRange& range =
            survey.range_at(offset + std::min(grid_.step, survey.size() - offset) / 2);
        const bool right = ImGui::IsMouseClicked(ImGuiMouseButton_Right);
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
            pressed_at_ = offset;
            select(context, range, std::max(offset, range.offset));
        } else if (right && offset - selection_.offset >= selection_.length) {
            selection_ = range;
        }
        opens_menu_ |= right;
        if (context.input.double_clicked) {
            open(context, range, std::max(offset, range.offset));
        }
        const bool drags = pressed_at_ && *pressed_at_ != offset;
        const UsedRange& told = drags ? selection_ : range;
        const auto where = place_of(context, std::max(offset, range.offset));
        const std::string label = where ? context.session.inspector().label_of(*where) : "";
        show_tip(fmt::format("${:06X} to ${:06X}, {} bytes{}{}{}{}", told.offset, told.end() - 1,
                             told.length, drags ? "" : ": ", drags ? "" : use_phrase(range.use),
                             label.empty() ? "" : "\n", label));
    }

    static std::optional<Location> place_of(const PanelContext& context, u32 offset) {
        return debugger::place_of_rom_offset(context.session.inspector().machine(), offset);
    }

    void select(PanelContext& context, const UsedRange& range, u32 offset) {
        selection_ = range;
        if (const auto where = place_of(context, offset)) {
            context.desk.wanted_memory = where;
            context.desk.layout.bring_forward(panel_name::memory);
        }
    }

    // In the view that suits it. One whose bank is not switched in can only be seen as tiles.
    static void open(PanelContext& context, const UsedRange& range, u32 offset) {
        const auto where = place_of(context, offset);
        if (where && range.use == coverage::Use::Code) {
            const debugger::Inspector inspector = context.session.inspector();
            context.desk.show_disassembly(
                {Space::M68k,
                 inspector.instruction_before(Processor::M68k, (where->address | 1) + 1)});
        } else if (where && range.use != coverage::Use::Video &&
                   range.use != coverage::Use::Unused) {
            context.desk.show_memory(*where);
        } else {
            view_as_tiles(context, range);
        }
    }

    static void view_as_tiles(PanelContext& context, const UsedRange& range) {
        const auto where = place_of(context, range.offset);
        context.desk.wanted_graphics = GraphicsSource{
            where.value_or(Location{Space::M68k, range.offset}),
            where ? Bytes{}
                  : debugger::rom_bytes_at(context.session.inspector().machine(), range.offset,
                                           std::min(range.length, 1U << 20))};
        context.desk.focus_on(panel_name::graphics);
    }

    void draw_list(PanelContext& context, const coverage::Survey& survey, const Box& box) {
        constexpr u32 shortest = 32;
        constexpr std::size_t most = 1000;
        if (!listed_) {
            listed_.emplace();
            for (const UsedRange& range : survey.longest(listed_use_, shortest, most)) {
                listed_->push_back({range});
            }
            const auto same = std::ranges::find(*listed_, selection_, &ListedRange::range);
            list_.selected = same != listed_->end() ? same - listed_->begin() : -1;
        }
        if (listed_->empty()) {
            paint_hint(box, "No range of this kind is 32 bytes long.");
            return;
        }
        bool moved = list_.follow_keys(context.input, std::ssize(*listed_));
        bool goes = context.input.pressed(SDLK_RETURN);
        for (const Row& row : list_.lay_out(context.input, box, std::ssize(*listed_))) {
            paint_row(context, row, (*listed_)[row.index]);
            moved |= row.clicked || row.right_clicked;
            goes |= row.hovered && context.input.double_clicked;
            opens_menu_ |= row.right_clicked;
        }
        if (list_.selected < 0) {
            return;
        }
        const UsedRange& range = (*listed_)[list_.selected].range;
        if (moved) {
            select(context, range, range.offset);
            reveals_ = true;
        }
        if (goes) {
            open(context, range, range.offset);
        }
    }

    static void paint_row(const PanelContext& context, const Row& row, ListedRange& listed) {
        constexpr u32 bytes_searched_for_text = 1024;
        const UsedRange& range = listed.range;
        const debugger::Inspector inspector = context.session.inspector();
        if (!listed.text) {
            listed.text = coverage::text_within(
                debugger::rom_bytes_at(inspector.machine(), range.offset,
                                       std::min(range.length, bytes_searched_for_text)));
        }
        const auto where = place_of(context, range.offset);
        const std::string label = where ? inspector.label_of(*where) : "";
        Pen pen{row.box};
        pen.write(fmt::format("{:06X}", range.offset), colour::muted);
        pen.write(fmt::format("{:>9}  ", rom_size_text(range.length)));
        pen.write_label(label, colour::green);
        pen.skip(label.empty() ? 0 : 1);
        pen.write(*listed.text, colour::comment);
        if (row.hovered && pen.was_cut()) {
            show_tip(label + (label.empty() || listed.text->empty() ? "" : "\n") + *listed.text);
        }
    }

    void draw_menu(PanelContext& context) const {
        label(fmt::format("${:06X} to ${:06X}", selection_.offset, selection_.end() - 1),
              Font::Small, colour::muted);
        const auto where = place_of(context, selection_.offset);
        if (!where) {
            label("Its bank is not switched in.", Font::Small, colour::muted);
            if (ImGui::MenuItem("View as tiles")) {
                view_as_tiles(context, selection_);
            }
            return;
        }
        showing_menu_items(context, *where);
        digging_menu_items(context, *where, selection_.length);
        ImGui::Separator();
        if (ImGui::MenuItem(inquiry_label(Inquiry::WhoReads))) {
            context.frontend.inquire(Inquiry::WhoReads,
                                     debugger::Holder::memory(*where, selection_.length));
        }
        if (ImGui::MenuItem("Stop on a read")) {
            context.frontend.report(context.session.add_breakpoint(spec_at(
                debugger::Trigger::Read, *where, context.session.inspector(), selection_.length)));
        }
    }

    std::pair<u64, coverage::PerUse<u32>> surveyed_;
    std::string note_;
    UsedRange selection_;
    bool opens_menu_ = false;

    Texture texture_;
    RomGrid grid_;
    std::optional<RomGrid> painted_;
    int zoom_ = 0;  // halvings of the step that fits
    s64 top_row_ = 0;
    float wheel_rest_ = 0;
    bool reveals_ = false;
    std::optional<u32> pressed_at_;

    coverage::Use listed_use_ = coverage::Use::Unused;
    std::optional<std::vector<ListedRange>> listed_;
    RowList list_;
};

}  // namespace

std::unique_ptr<Panel> make_rom_map_panel() {
    return std::make_unique<RomMapPanel>();
}

}  // namespace scarab::ui
