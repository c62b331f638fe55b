#include "ui/panels/digging_menu.hpp"

#include <fmt/core.h>

#include "debugger/coverage/code_data_log.hpp"
#include "debugger/coverage/exports.hpp"
#include "debugger/digging/exports.hpp"

namespace scarab::ui {

namespace {

void ask_to_save_assembly(Frontend& frontend, Location start, u32 length, bool as_code) {
    length += start.address % 2;
    start.address &= ~1U;
    ask_to_save_from_log(frontend, "Save as assembly",
                         fmt::format("{} bytes from {}", length, debugger::address_text(start)),
                         fmt::format("-{:06X}.asm", start.address),
                         [=](debugger::Session& session) -> Result<Bytes> {
                             const auto text =
                                 debugger::coverage::assembly_of(session, start, length, as_code);
                             return text ? Result{Bytes(text->begin(), text->end())} : text.error();
                         });
}

}  // namespace

void digging_menu_items(PanelContext& context, Location start, u32 length) {
    Desk& desk = context.desk;
    if (ImGui::MenuItem("Find pointers here", nullptr, false, start.space != Space::Sram)) {
        desk.wanted_pointers = start;
        desk.focus_on(panel_name::find);
    }
    if (ImGui::MenuItem("View as tiles")) {
        desk.wanted_graphics = GraphicsSource{start};
        desk.focus_on(panel_name::graphics);
    }
    if (ImGui::MenuItem("Unpack here")) {
        desk.wanted_unpacking = start;
        desk.focus_on(panel_name::unpack);
    }
    if (length > 1 && start.space == Space::M68k && ImGui::BeginMenu("Save as assembly")) {
        for (const bool as_code : {false, true}) {
            if (ImGui::MenuItem(as_code ? "With untouched bytes as code…"
                                        : "With untouched bytes as data…")) {
                ask_to_save_assembly(context.frontend, start, length, as_code);
            }
        }
        ImGui::EndMenu();
    }
}

void showing_menu_items(PanelContext& context, Location where) {
    if (ImGui::MenuItem("Show in memory")) {
        context.desk.show_memory(where);
    }
    if (ImGui::MenuItem("Show as code", nullptr, false,
                        where.space == Space::M68k || where.space == Space::Z80)) {
        context.desk.show_disassembly(where);
    }
}

void ask_to_save_from_log(Frontend& frontend, const char* title, std::string subject,
                          const std::string& ending,
                          std::function<Result<Bytes>(debugger::Session&)> make) {
    Question question = saving_question(
        title, std::move(subject), frontend.export_path(ending),
        [make = std::move(make)](debugger::Session& session, const std::string& file) -> Result<> {
            const auto contents = make(session);
            return contents ? debugger::digging::export_bytes(session, *contents, file)
                            : contents.error();
        });
    frontend.start_chore("rom-map", "Replaying for the code/data log",
                         [&frontend, question = std::move(question)](debugger::Past& past) {
                             frontend.game->session().code_data_log().catch_up(past);
                             frontend.ask(question);
                         });
}

}  // namespace scarab::ui
