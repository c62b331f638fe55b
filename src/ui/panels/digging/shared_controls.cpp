#include "ui/panels/digging/shared_controls.hpp"

#include <fmt/core.h>

#include "debugger/digging/exports.hpp"
#include "ui/panels/findings_view.hpp"

namespace scarab::ui::digging {

namespace {

std::string palette_choice_text(const PaletteChoice& choice) {
    switch (choice.kind) {
        case PaletteChoice::Kind::Greys: return "Greys";
        case PaletteChoice::Kind::Cram: return fmt::format("Line {}", choice.line);
        default: return debugger::address_text(choice.spot.name());
    }
}

Question palette_question(PaletteChoice& choice) {
    const bool has_spot = choice.kind == PaletteChoice::Kind::Memory;
    return {"Colours from memory", "16 words as CRAM takes them, or 64 for a map",
            has_spot ? palette_choice_text(choice) : "", "An address or a label.",
            [&choice](debugger::Session& session, const std::string& text) -> Result<> {
                const auto spot = spot_typed(session, text);
                if (!spot) {
                    return spot.error();
                }
                choice = {PaletteChoice::Kind::Memory, 0, *spot};
                return {};
            }};
}

}  // namespace

Result<Spot> spot_typed(const debugger::Session& session, const std::string& text) {
    const auto where = session.locate(text);
    return where ? spot_named(session.inspector(), *where) : where.error();
}

void draw_palette_chooser(PanelContext& context, Strip& strip, PaletteChoice& choice) {
    const bool has_spot = choice.kind == PaletteChoice::Kind::Memory;
    if (!begin_chooser(context.input, "palette", palette_choice_text(choice),
                       strip.take_left(points(has_spot ? 92 : 72)))) {
        return;
    }
    for (int line = -1; line < 4; ++line) {
        const PaletteChoice offered =
            line < 0 ? PaletteChoice{} : PaletteChoice{PaletteChoice::Kind::Cram, line};
        if (menu_choice(line, palette_choice_text(offered), choice == offered,
                        line < 0 ? "" : "of CRAM")) {
            choice = offered;
        }
    }
    if (menu_choice(4, "At an address…", has_spot)) {
        context.frontend.ask(palette_question(choice));
    }
    end_menu();
}

void spot_menu_items(PanelContext& context, const Spot& spot, u32 length) {
    const auto where = location_of(context.session.inspector(), spot);
    if (!where) {
        label("The game has this bank switched out.", Font::Small, colour::muted);
        return;
    }
    if (ImGui::MenuItem("Show in memory")) {
        context.desk.show_memory(*where);
    }
    if (where->space == Space::M68k && ImGui::MenuItem("Find pointers to it")) {
        context.desk.wanted_pointers = where;
        context.desk.focus_on(panel_name::find);
    }
    if (where->space == Space::M68k && ImGui::MenuItem("Name…")) {
        context.frontend.ask(name_question(context.session, *where));
    }
    length = std::clamp(length, 1U, spot.left());
    ImGui::Separator();
    inquiry_menu_items(context, debugger::Holder::memory(*where, length));
    ImGui::Separator();
    watchpoint_menu_items(context, *where, length);
}

void show_in_graphics(PanelContext& context, const Spot& spot, Bytes unpacked, bool is_map) {
    const Location where = location_of(context.session.inspector(), spot).value_or(spot.name());
    context.desk.wanted_graphics = {where, std::move(unpacked), is_map};
    context.desk.focus_on(panel_name::graphics);
}

void ask_to_save_block(Frontend& frontend, const Spot& spot, Bytes bytes) {
    std::string subject = fmt::format("{} bytes, unpacked from {}", bytes.size(),
                                      debugger::address_text(spot.name()));
    frontend.ask(saving_question(
        "Save the unpacked bytes", std::move(subject),
        frontend.export_path(fmt::format("-{:06X}.dat", spot.name().address)),
        [bytes = std::move(bytes)](debugger::Session& session, const std::string& file) {
            return export_bytes(session, bytes, file);
        }));
}

Box take_left_part(Box& box, float width) {
    const Box left{box.corner, {width, box.size.y}};
    fill({left.at(1, 0), {1, box.size.y - points(6)}}, colour::raised);
    box.corner.x += width + 1;
    box.size.x -= width + 1;
    return left;
}

bool text_button(Strip& strip, const char* text, const std::string& tip, bool enabled, bool lit) {
    const ButtonLook look{.text = text, .tip = tip, .enabled = enabled, .lit = lit};
    return flat_button(text, look, strip.take_left(look.width()));
}

bool paint_job(const PanelContext& context, const char* panel, const Box& box) {
    const auto progress = context.frontend.progress_for(panel);
    if (progress) {
        paint_waiting(box, *progress);
    }
    return progress.has_value();
}

}  // namespace scarab::ui::digging
