// Chopper's sprite frames, with their parts and collision boxes.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "debugger/digging/exports.hpp"
#include "ui/panels/digging/shared_controls.hpp"
#include "ui/panels/registry.hpp"
#include "ui/views/image_view.hpp"

namespace scarab::ui::digging {

namespace {

constexpr const char* chopper_panel_name = "chopper";

// Round the origin and in coarse steps, so that the frames of an animation stay in place.
PixelArea chopper_canvas(const chopper::Frame& frame) {
    constexpr int step = 32;
    const PixelArea all = frame.bounds();
    const PixelArea box = frame.collision.width == 0 ? all : frame.collision;
    const auto reach = [](int one, int other) {
        return (std::max({one, other, 0}) / step + 1) * step;
    };
    const int left = reach(-all.x, -box.x);
    const int top = reach(-all.y, -box.y);
    return {-left, -top, left + reach(all.x + all.width, box.x + box.width),
            top + reach(all.y + all.height, box.y + box.height)};
}

std::string frame_area_text(const PixelArea& area) {
    return fmt::format("{}×{} at {},{}", area.width, area.height, area.x, area.y);
}

class ChopperPanel : public Panel {
public:
    void draw(PanelContext& context, Box box) override {
        if (rom_.follow(context.session.inspector())) {
            read_table();
        }
        if (const auto done = std::exchange(*exported_, std::nullopt)) {
            *done ? context.frontend.notices.tell("chopper", "The frames have been exported.")
                  : context.frontend.report(*done);
        }
        draw_header(context, take_header(box));
        if (paint_job(context, chopper_panel_name, box)) {
            return;
        }
        if (!table_) {
            paint_hint(box, fmt::format("Chopper cut up the sprites of Aladdin and other games by "
                                        "Virgin. Here, {}. If the table is elsewhere, type its "
                                        "address.",
                                        table_.error().message));
            return;
        }
        draw_frames(context, take_left_part(box, std::min(box.size.x / 3, cell_size().x * 26)));
        const chopper::Frame frame = frame_number(frames_.selected);
        ImGui::PushID("parts");
        draw_parts(context, take_left_part(box, std::min(box.size.x / 2, cell_size().x * 30)),
                   frame);
        ImGui::PopID();
        ImGui::PushID("picture");
        draw_picture(context, box, frame);
        ImGui::PopID();
        draw_menu(context, frame);
    }

private:
    void read_table() {
        table_ = chopper::read_table(rom_.bytes(), table_offset_);
        drawn_ = -1;
    }

    [[nodiscard]] chopper::Frame frame_number(s64 number) const {
        return chopper::read_frame(rom_.bytes(), table_->frames[number]).value();
    }

    void draw_header(PanelContext& context, Strip header) {
        const std::string hint =
            table_ ? fmt::format("Table at ${:06X}", table_->offset) : "Table at address";
        if (field_.draw(context.input, "##table", hint.c_str(), header.take_left(points(160)))) {
            const bool is_blank = trimmed(field_.text()).empty();
            const auto spot = is_blank ? Spot{} : spot_typed(context.session, field_.text());
            context.frontend.report(spot);
            if (spot) {
                table_offset_ = is_blank ? std::nullopt : std::optional{spot->name().address};
                read_table();
            }
        }
        if (!table_) {
            return;
        }
        view_.draw_zoom_chooser(context.input, header);
        draw_palette_chooser(context, header, palette_);
        shows_parts_ ^= text_button(header, "Parts", "Outline each sprite", true, shows_parts_);
        shows_collision_ ^=
            text_button(header, "Collision", "Outline the collision box", true, shows_collision_);
        if (text_button(header, "Export all…", "A PNG of each frame, and their figures as JSON")) {
            context.frontend.ask(export_question(context));
        }
    }

    Question export_question(PanelContext& context) const {
        Question question = saving_question(
            "Export the frames", fmt::format("{} PNG files and frames.json", table_->frames.size()),
            context.frontend.export_path("-frames"),
            [this, &frontend = context.frontend](debugger::Session& session,
                                                 const std::string& folder) -> Result<> {
                if (!table_) {
                    return table_.error();
                }
                frontend.start_chore(chopper_panel_name, "Exporting",
                                     [&session, folder, rom = rom_, table = *table_,
                                      colours = colours_of(session.inspector(), palette_),
                                      done = exported_](debugger::Past& past) {
                                         *done = export_chopper(session, rom.bytes(), table,
                                                                colours, folder, past);
                                     });
                return {};
            });
        question.hint = "The path of a folder, which is made if need be.";
        return question;
    }

    void draw_frames(const PanelContext& context, const Box& box) {
        const s64 count = std::ssize(table_->frames);
        frames_.selected = std::max<s64>(frames_.selected, 0);
        if (!context.input.in_field && !context.input.in_menu) {
            frames_.follow_keys(context.input, count);
        }
        for (const Row& row : frames_.lay_out(context.input, box, count)) {
            const chopper::Frame frame = frame_number(row.index);
            Pen pen{row.box};
            pen.write(fmt::format("{:>4} ", row.index));
            pen.write(fmt::format("${:06X} ", frame.offset), colour::muted);
            pen.write(fmt::format("{}×{}", frame.bounds().width, frame.bounds().height));
            if (row.right_clicked) {
                parts_.selected = -1;
                opens_menu_ = true;
            }
        }
    }

    void draw_parts(const PanelContext& context, Box box, const chopper::Frame& frame) {
        Pen heading{box};
        heading.write("collision ", colour::red);
        heading.write(frame_area_text(frame.collision));
        box.corner.y += cell_size().y;
        box.size.y -= cell_size().y;
        for (const Row& row : parts_.lay_out(context.input, box, std::ssize(frame.parts))) {
            const chopper::Part& part = frame.parts[row.index];
            Pen pen{row.box};
            pen.write(fmt::format("${:06X}   ", part.tiles), colour::muted);
            pen.write(frame_area_text(part.area));
            opens_menu_ |= row.right_clicked;
        }
    }

    void draw_picture(const PanelContext& context, const Box& box, const chopper::Frame& frame) {
        const PixelArea canvas = chopper_canvas(frame);
        std::vector<u32> colours = colours_of(context.session.inspector(), palette_);
        if (std::exchange(drawn_, frames_.selected) != frames_.selected ||
            colours != view_.picture().colours) {
            view_.show(draw_frame(rom_.bytes(), frame, canvas, std::move(colours)));
        }
        const ImageView::Pointer pointer = view_.draw(context.input, box);
        const auto on_canvas = [&](PixelArea area) {
            return PixelArea{area.x - canvas.x, area.y - canvas.y, area.width, area.height};
        };
        view_.tint(on_canvas({-3, 0, 7, 1}), colour::gold);
        view_.tint(on_canvas({0, -3, 1, 7}), colour::gold);
        s64 pointed = -1;
        for (s64 index = std::ssize(frame.parts) - 1; index >= 0; --index) {
            const PixelArea area = on_canvas(frame.parts[index].area);
            pointed = area.contains(pointer.x, pointer.y) ? index : pointed;
            if (shows_parts_) {
                view_.outline(area, faded(colour::blue, 0.6F));
            }
        }
        if (pointer.hovered && (pointer.clicked || pointer.right_clicked)) {
            parts_.selected = pointed;
            parts_.keep_in_sight(std::max<s64>(pointed, 0));
            opens_menu_ |= pointer.right_clicked;
        }
        if (parts_.selected >= 0) {
            view_.outline(on_canvas(frame.parts[parts_.selected].area), colour::green);
        }
        if (shows_collision_) {
            view_.outline(on_canvas(frame.collision), colour::red);
        }
    }

    void draw_menu(PanelContext& context, const chopper::Frame& frame) {
        if (std::exchange(opens_menu_, false)) {
            ImGui::OpenPopup("menu");
        }
        if (!begin_menu(context.input, "menu")) {
            return;
        }
        const debugger::Inspector inspector = context.session.inspector();
        if (ImGui::MenuItem("Export the frame as PNG…")) {
            ask_to_export(context.frontend, fmt::format("frame-{:04}", frames_.selected),
                          draw_frame(rom_.bytes(), frame, frame.bounds(), view_.picture().colours));
        }
        const chopper::Part* const part =
            parts_.selected < 0 ? nullptr : &frame.parts[parts_.selected];
        if (part != nullptr && ImGui::MenuItem("Show its tiles in Graphics")) {
            show_in_graphics(context, rom_spot(inspector, part->tiles));
        }
        ImGui::Separator();
        spot_menu_items(context, rom_spot(inspector, part != nullptr ? part->tiles : frame.offset),
                        part != nullptr ? part->area.width * part->area.height / 2 : frame.size());
        end_menu();
    }

    FlatRom rom_;
    std::optional<u32> table_offset_;
    Result<chopper::Table> table_;
    PaletteChoice palette_;
    bool shows_parts_ = true;
    bool shows_collision_ = true;
    bool opens_menu_ = false;
    RowList frames_;
    RowList parts_;
    s64 drawn_ = -1;
    ImageView view_;
    TextField field_;
    std::shared_ptr<std::optional<Result<>>> exported_ =
        std::make_shared<std::optional<Result<>>>();
};

}  // namespace

}  // namespace scarab::ui::digging

std::unique_ptr<scarab::ui::Panel> scarab::ui::make_chopper_panel() {
    return std::make_unique<digging::ChopperPanel>();
}
