#include "cli/dap.hpp"

#include "cli/debug/debug.hpp"
#include "cli/play.hpp"
#include "remote/dap/server.hpp"

namespace scarab::cli {

namespace {

Result<> debug_without_window(const WindowRequest& game, debugger::Guest& editor) {
    DebugRequest request;
    request.rom = game.rom;
    request.options = game.options;
    request.symbol_files = game.symbol_files;
    request.record = game.record;
    request.lua = game.lua;
    const auto done = debug(request, &editor);
    return done ? Result<>{} : done.error();
}

Result<> launch_for_editor(const remote::dap::LaunchRequest& launch, remote::dap::Server& editor) {
    std::error_code failure;
    std::filesystem::current_path(launch.folder, failure);
    if (failure && !launch.folder.empty()) {
        return file_error(launch.folder, failure.message());
    }
    auto request = parse_game_options(launch.options);
    if (!request) {
        return Error{"\"args\": " + request.error().message};
    }
    if (request->gdb) {
        return Error{R"("args": an editor and GDB cannot debug one game at once)"};
    }
    request->rom = launch.rom;
    request->symbol_files.insert(request->symbol_files.end(), launch.symbol_files.begin(),
                                 launch.symbol_files.end());
    if (launch.has_window && ui::has_display()) {
        return play_in_window(*request, &editor);
    }
    if (launch.has_window) {
        editor.warn("There is no display, so the game runs without a window.");
    }
    return debug_without_window(*request, editor);
}

}  // namespace

Result<> dap() {
    remote::dap::Server editor{platform::Link::on_standard_streams()};
    for (;;) {
        const auto launch = editor.await_launch();
        if (!launch || !*launch) {
            return launch ? Result<>{} : launch.error();
        }
        editor.end_game(launch_for_editor(**launch, editor));
    }
}

}  // namespace scarab::cli
