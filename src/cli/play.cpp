#include "cli/play.hpp"

#include "cli/game_files.hpp"

namespace scarab::cli {

Result<> play_in_window(WindowRequest request, debugger::Guest* editor) {
    const Result<> checked = check_files_differ(game_file_uses(request));
    // An editor shows what scripts print from the log.
    const auto scripts =
        checked ? script_setup(request.lua,
                               {editor != nullptr ? LineSink{} : print_line, print_failure})
                : checked.error();
    const auto gdb = scripts ? open_gdb(request.gdb) : scripts.error();
    if (!gdb) {
        return gdb.error();
    }
    request.scripts = *scripts;
    return ui::run_window(request, editor != nullptr ? editor : gdb->get());
}

}  // namespace scarab::cli
