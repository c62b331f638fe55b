#include <SDL_stdinc.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <numeric>

#include "desktop.hpp"
#include "machine/machine.hpp"
#include "support/catch.hpp"
#include "ui/host/display.hpp"
#include "ui/panels/registry.hpp"
#include "ui/views/interface.hpp"

namespace scarab::ui {

namespace {

// Each in a pane of its own, so that all are drawn.
Layout grid_of(const std::vector<std::string>& panels, std::size_t columns) {
    Layout grid{.kind = Layout::Kind::Columns};
    grid.parts.resize(columns, {.kind = Layout::Kind::Rows, .share = 1.0 / columns});
    for (std::size_t index = 0; index < panels.size(); ++index) {
        grid.parts[index % columns].parts.push_back(
            {.tabs = {panels[index]}, .front = panels[index]});
    }
    grid.repair(panels, grid);
    return grid;
}

// The whole interface in this process, on a desktop of its own.
struct OpenViewers {
    OpenViewers(int width, int height, const std::optional<std::filesystem::path>& rom)
        : desktop{width, height} {
        const std::string& variable = desktop.variable();
        SDL_setenv("DISPLAY", variable.substr(variable.find('=') + 1).c_str(), 1);
        SDL_setenv("SDL_VIDEODRIVER", "x11", 1);
        auto started = Frontend::start({.rom = rom, .sample = !rom, .options = {}, .debug = true},
                                       {home.path(), home / "config", home / "data"});
        REQUIRE(started);
        frontend.emplace(std::move(*started));
        frontend->settings.debugger_width = width;
        frontend->settings.debugger_height = height;
        auto opened = Display::open(frontend->settings, true);
        REQUIRE(opened);
        display = std::move(*opened);
        pads.emplace(frontend->notices, frontend->settings.bindings);
        interface.emplace(*frontend, *pads);
        frontend->perform(Action::Continue);
    }

    void play(int frames) {
        for (; frames > 0; --frames) {
            frontend->game->advance({});
        }
    }

    // Gives the milliseconds of processor time that building it took. It is not presented, which is
    // a graphics card's work.
    double draw() {
        const auto now = [] { return 1e3 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; };
        display->synchronise(frontend->settings, true);
        const double start = now();
        display->begin_frame();
        // A slower window replays more in each frame.
        ImGui::GetIO().DeltaTime = 1.0F / 60;
        interface->draw(false);
        ImGui::Render();
        return now() - start;
    }

    [[nodiscard]] const MachineState& state() const {
        return frontend->game->player().machine().state();
    }

    test::Desktop desktop;
    test::ScratchFolder home;
    std::optional<Frontend> frontend;
    std::unique_ptr<Display> display;
    std::optional<PadInput> pads;
    std::optional<Interface> interface;
};

void need_desktop_and_sample() {
    if (!test::Desktop::is_installed() || !Player::has_sample()) {
        test::skip("Xvfb, xdotool or the sample cartridge is missing");
    }
}

}  // namespace

TEST_CASE("A game runs the same with every viewer open", "[ui]") {
    need_desktop_and_sample();
    OpenViewers window{1600, 1000, std::nullopt};
    window.frontend->desk.layout = grid_of(known_panels(), 6);
    window.frontend->desk.marks = {.hidden = {.plane_a = true}, .sprite_boxes = true, .sprite = 1};
    for (int turn = 0; turn < 8; ++turn) {
        window.play(turn % 2 == 0 ? 1 : 19);
        window.draw();
    }

    auto unwatched = std::move(*Player::open_sample({}));
    Picture last;
    for (int frame = 0; frame < 80; ++frame) {
        last = unwatched->next_frame({}).picture;
    }
    CHECK((window.state() == unwatched->machine().state()));
    CHECK(window.frontend->game->session().picture().pixels == last.pixels);
}

TEST_CASE("Text is drawn to the letter, whatever ImGui would make of it", "[ui]") {
    need_desktop_and_sample();
    // Every letter that is no blank takes as many vertices.
    const auto vertices_with = [](const std::string& text) {
        OpenViewers window{1600, 1000, std::nullopt};
        window.frontend->perform(Action::Continue);
        window.frontend->desk.layout = grid_of({"disassembly", "breakpoints", "watches", "log"}, 2);
        debugger::Session& session = window.frontend->game->session();
        session.log().add(debugger::LogEntry::Source::Game, 0, text);
        REQUIRE(session.set_comment(*session.locate("pc"), text));
        REQUIRE(session.set_watches({"'" + text.substr(0, 4) + "'"}));
        debugger::BreakpointSpec spec;
        spec.where = "$200";
        spec.message = text;
        REQUIRE(session.add_breakpoint(spec));
        window.frontend->notices.warn("text", text);
        for (int turn = 0; turn < 3; ++turn) {
            window.draw();
        }
        return ImGui::GetDrawData()->TotalVtxCount;
    };
    const int plain = vertices_with("a&&s&s&n&&");
    CHECK(vertices_with("a##s%s%n%%") == plain);
    CHECK(vertices_with("a&&s") < plain);
}

TEST_CASE("A stopped game's window is drawn once for a notice, and then rests", "[ui]") {
    need_desktop_and_sample();
    OpenViewers window{800, 600, std::nullopt};
    window.frontend->perform(Action::Continue);
    for (int turn = 0; turn < 10 && window.interface->is_changing(); ++turn) {
        window.draw();
    }
    window.frontend->notices.warn("disk", "The disk is full");
    CHECK(window.interface->is_changing());
    window.draw();
    CHECK_FALSE(window.interface->is_changing());
}

// SCARAB_ROM names another game.
TEST_CASE("The time to build a frame of the interface", "[.][benchmark]") {
    need_desktop_and_sample();
    const char* const rom = std::getenv("SCARAB_ROM");
    OpenViewers window{2560, 1440, rom != nullptr ? std::optional{rom} : std::nullopt};
    window.play(600);
    const auto measure = [&](const std::string& title, const Layout& layout, int frames_a_turn) {
        window.frontend->desk.layout = layout;
        std::vector<double> times;
        for (int turn = 0; turn < 70; ++turn) {
            window.play(frames_a_turn);
            times.push_back(window.draw());
        }
        times.erase(times.begin(), times.begin() + 10);
        std::ranges::sort(times);
        fmt::print("{:<24} mean {:5.2f} ms, median {:5.2f}, slowest {:5.2f}\n", title,
                   std::reduce(times.begin(), times.end()) / static_cast<double>(times.size()),
                   times[times.size() / 2], times.back());
    };
    measure("every panel, running", grid_of(known_panels(), 6), 1);
    for (const Workspace workspace : all_workspaces) {
        measure(stored_name(workspace), usual_layout(workspace), 1);
    }
    window.frontend->perform(Action::Continue);
    measure("every panel, stopped", grid_of(known_panels(), 6), 0);
}

}  // namespace scarab::ui
