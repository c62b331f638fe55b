// Where the ROM differs from its file.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "debugger/digging/rom_edits.hpp"
#include "ui/panels/digging/shared_controls.hpp"
#include "ui/panels/registry.hpp"

namespace scarab::ui::digging {

namespace {

class RomEditsPanel : public Panel {
public:
    void draw(PanelContext& context, Box box) override {
        compare_with_game(context.session);
        draw_header(context, take_header(box));
        const std::vector<ByteRun>& runs = context.session.rom_edits().runs();
        if (runs.empty()) {
            paint_hint(box,
                       "Type over the ROM's bytes in Memory, or load a file there. The edits "
                       "are listed here, and the ROM's file never changes.");
            return;
        }
        list_.follow_keys(context.input, std::ssize(runs));
        bool reverts = context.input.pressed(SDLK_DELETE);
        bool goes = context.input.pressed(SDLK_RETURN);
        for (const Row& row : list_.lay_out(context.input, box, std::ssize(runs))) {
            reverts |= paint_row(context.session, row, runs[row.index]);
            goes |= row.clicked && context.input.double_clicked;
            if (row.right_clicked) {
                ImGui::OpenPopup("menu");
            }
        }
        if (list_.selected >= 0) {
            offer_commands(context, runs[list_.selected], goes, reverts);
        }
    }

    [[nodiscard]] const char* note(bool focused) const override {
        return focused ? "Ctrl+Z undoes, Ctrl+Y redoes" : "";
    }

private:
    void compare_with_game(const debugger::Session& session) {
        const u64 revision = session.rom_edits().revision();
        const bool has_other_rom = rom_.follow(session.inspector());
        if (std::exchange(revision_, revision) != revision || has_other_rom) {
            is_in_step_ = runs_out_of_step(session.rom_edits(), session.player()).empty();
            bytes_changed_ = session.rom_edits().bytes_changed();
        }
    }

    void draw_header(PanelContext& context, Strip header) const {
        debugger::Session& session = context.session;
        const debugger::RomEdits& edits = session.rom_edits();
        const Input& input = context.input;
        const bool has_edits = !edits.runs().empty();
        const bool has_z = input.ctrl() && input.pressed(SDLK_z);
        if (text_button(header, "Undo", "Ctrl+Z", edits.next_undo() != nullptr) ||
            (has_z && !input.shift())) {
            context.frontend.report(session.undo_rom_edit());
        }
        if (text_button(header, "Redo", "Ctrl+Y", edits.next_redo() != nullptr) ||
            (has_z && input.shift()) || (input.ctrl() && input.pressed(SDLK_y))) {
            context.frontend.report(session.redo_rom_edit());
        }
        if (text_button(header, "Mend the checksum",
                        "Many games check the sum in their header at power-on", has_edits)) {
            context.frontend.report(mend_rom_checksum(session));
        }
        if (text_button(header, "Save a patch…", "As BPS or IPS", has_edits)) {
            context.frontend.ask(patch_question(context.frontend));
        }
        if (!is_in_step_ && text_button(header, "Apply", "Make the game's ROM as it is listed")) {
            context.frontend.report(apply_rom_edits(session));
        }
        if (!is_in_step_) {
            paint_remark(header, "The game's ROM differs from this list now", colour::gold);
        } else if (has_edits) {
            paint_remark(header, changed_text());
        }
    }

    [[nodiscard]] std::string changed_text() const {
        return fmt::format("{} {} changed", bytes_changed_, bytes_changed_ == 1 ? "byte" : "bytes");
    }

    [[nodiscard]] Question patch_question(const Frontend& frontend) const {
        Question question =
            saving_question("Save a patch", changed_text(), frontend.export_path(".bps"),
                            [](debugger::Session& session, const std::string& file) {
                                const auto saved = save_rom_patch(session, file);
                                return saved ? Result<>{} : saved.error();
                            });
        question.hint = "A path that ends in .bps or .ips.";
        return question;
    }

    // Gives whether its cross was clicked.
    static bool paint_row(const debugger::Session& session, const Row& row, const ByteRun& run) {
        constexpr u32 most_shown = 6;
        const auto bytes_in = [&](std::span<const u8> image) {
            return fmt::format(
                "{:02X}{}",
                fmt::join(image.subspan(run.offset, std::min(run.length, most_shown)), " "),
                run.length > most_shown ? "…" : "");
        };
        const Location where{Space::M68k, run.offset};
        Pen pen{row.box};
        const bool removes = draw_remover(pen, row);
        if (run.length > most_shown) {
            pen.write_last(fmt::format("{} bytes", run.length), colour::muted);
        }
        pen.write(debugger::address_text(where), colour::muted);
        pen.tab(9);
        pen.write(bytes_in(session.rom_edits().original()), colour::muted);
        pen.tab(27);
        pen.write("-> ", colour::faint);
        pen.write(bytes_in(session.rom_edits().edited()), colour::gold);
        pen.tab(50);
        pen.write_label(session.inspector().label_of(where), colour::green);
        return removes;
    }

    static void offer_commands(PanelContext& context, ByteRun run, bool goes, bool reverts) {
        const auto where = location_of(context.session.inspector(),
                                       rom_spot(context.session.inspector(), run.offset));
        if (begin_menu(context.input, "menu")) {
            goes |= ImGui::MenuItem("Show in memory", "Enter", false, where.has_value());
            if (ImGui::MenuItem("Show as code", nullptr, false, where.has_value()) && where) {
                context.desk.show_disassembly({where->space, where->address & ~1U});
            }
            ImGui::Separator();
            reverts |= ImGui::MenuItem("Revert", "Delete");
            if (ImGui::MenuItem("Revert all")) {
                context.frontend.report(revert_all_rom_edits(context.session));
            }
            end_menu();
        }
        if (reverts) {
            context.frontend.report(revert_rom_edit(context.session, run));
        } else if (goes && where) {
            context.desk.show_memory(*where);
        }
    }

    RowList list_;
    FlatRom rom_;
    u64 revision_ = 0;
    bool is_in_step_ = true;
    std::size_t bytes_changed_ = 0;
};

}  // namespace

}  // namespace scarab::ui::digging

std::unique_ptr<scarab::ui::Panel> scarab::ui::make_rom_edits_panel() {
    return std::make_unique<digging::RomEditsPanel>();
}
