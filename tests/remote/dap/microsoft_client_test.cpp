#include "support/c_cartridge.hpp"

namespace scarab::remote::dap {
namespace {

TEST_CASE("Microsoft's client goes through launch, variables, step back and a crash", "[dap]") {
    if (!std::filesystem::exists(SCARAB_NODE_MODULES "/@vscode/debugadapter-testsupport")) {
        test::skip("@vscode/debugadapter-testsupport is needed, which scripts/test installs");
        return;
    }
    const test::ScratchFolder folder;
    if (!test::build_c_cartridge(folder)) {
        return;
    }
    // With a window, and with no display for one.
    const char* const driver = GENERATE("offscreen", "");
    const test::Outcome outcome = test::run_command(
        folder.path(),
        fmt::format("HOME=$PWD XDG_CONFIG_HOME= XDG_DATA_HOME= DISPLAY= WAYLAND_DISPLAY=none "
                    "SDL_AUDIODRIVER=dummy SDL_VIDEODRIVER={} NODE_PATH='" SCARAB_NODE_MODULES "' "
                    "timeout 300 node '{}' '" SCARAB_PROGRAM "' \"$PWD\"",
                    driver, test::project_path("tests/remote/dap/microsoft_client.js").string()));
    INFO(outcome.errors);
    CHECK(outcome.output == "launch\nvariables\nsteps\ndataBreakpoint\ncrash\n");
    CHECK(outcome.status == 0);
}

}  // namespace
}  // namespace scarab::remote::dap
