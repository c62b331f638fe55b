#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "support/catch.hpp"
#include "support/programs.hpp"
#include "ui/panels/registry.hpp"
#include "ui/settings.hpp"
#include "ui/workspace/desk.hpp"
#include "ui/workspace/tiling.hpp"

using namespace scarab;
using namespace scarab::ui;

namespace {

const Box screen_area{{5, 60}, {1270, 630}};

// Columns stand as (a | b) and rows as (a / b); the tab in front has a star.
std::string sketch(const Layout& layout) {
    std::vector<std::string> words;
    for (const std::string& tab : layout.tabs) {
        words.push_back(tab + (tab == layout.front && layout.tabs.size() > 1 ? "*" : ""));
    }
    for (const Layout& part : layout.parts) {
        words.push_back(sketch(part));
    }
    return layout.kind == Layout::Kind::Pane
               ? fmt::format("{}", fmt::join(words, " "))
               : fmt::format("({})",
                             fmt::join(words, layout.kind == Layout::Kind::Rows ? " / " : " | "));
}

Layout two_panes() {
    return {.kind = Layout::Kind::Columns,
            .parts = {{.share = 0.5, .tabs = {"a", "b"}, .front = "a"},
                      {.share = 0.5, .tabs = {"c"}, .front = "c"}}};
}

bool has_each_panel_once(const Layout& layout) {
    return std::ranges::is_permutation(layout.panels(), usual_layout().panels());
}

Layout stored_layout(const std::string& json) {
    const test::ScratchFolder scratch;
    test::write_text(scratch / "s.json", R"({"version": 1, "workspaces": {"code": )" + json + "}}");
    auto settings = load_settings(scratch / "s.json");
    REQUIRE(settings);
    return settings->workspaces.at("code");
}

}  // namespace

TEST_CASE("Every panel is at home in a workspace, and no usual layout needs repair", "[ui]") {
    std::vector<std::string> homeless = known_panels();
    for (const Workspace workspace : all_workspaces) {
        Layout layout = usual_layout(workspace);
        layout.repair(known_panels(), usual_layout(workspace));
        CHECK(layout == usual_layout(workspace));
        std::erase_if(homeless, [&](const auto& panel) { return layout.pane_of(panel); });
    }
    CHECK(homeless.empty());
}

TEST_CASE("A link stays in a workspace that has its panel, and else turns to one", "[ui]") {
    Desk desk;
    desk.show({ViewerLink::Viewer::Tiles, {Space::Vram, 0x40}, ""});
    CHECK(desk.workspace() == Workspace::Picture);
    CHECK(desk.wanted_tile == 0x40U);

    desk.show_memory({Space::Vram, 0x40});
    CHECK(desk.workspace() == Workspace::Picture);

    desk.show_disassembly({Space::M68k, 0x200});
    CHECK(desk.workspace() == Workspace::Code);
    CHECK(desk.lasting_layout(Workspace::Picture).shows("memory"));
    CHECK(desk.layout == usual_layout());
}

TEST_CASE("Making room for findings moves no pane that is being drawn", "[ui]") {
    Desk desk;
    const Layout* const pane = desk.layout.pane_of("symbols");
    desk.give_room_to("answers");
    CHECK(desk.layout.pane_of("symbols") == pane);
    desk.take_room_back();
    CHECK(desk.layout.pane_of("symbols") == pane);
}

TEST_CASE("A panel that was added to a workspace stays there until it is closed", "[ui]") {
    Desk desk;
    desk.layout.move("tiles", *desk.layout.pane_of("symbols"), Side::Bottom);
    desk.layout.repair(known_panels(), usual_layout());
    desk.focus_on("tiles");
    CHECK(desk.workspace() == Workspace::Code);

    desk.close("tiles");
    CHECK(has_each_panel_once(desk.layout));
    CHECK(desk.focus() == "game");
}

TEST_CASE("A moved tab joins a pane or splits it and leaves no empty pane behind", "[ui]") {
    const auto after = [](const char* panel, const char* beside, Side side) {
        Layout layout = two_panes();
        layout.move(panel, *layout.pane_of(beside), side);
        return sketch(layout);
    };
    CHECK(after("a", "c", Side::Middle) == "(b | c a*)");
    CHECK(after("c", "a", Side::Middle) == "a b c*");
    CHECK(after("b", "c", Side::Top) == "(a | (b / c))");
    CHECK(after("b", "c", Side::Right) == "(a | c | b)");
    CHECK(after("c", "a", Side::Bottom) == "(a* b / c)");
    CHECK(after("c", "c", Side::Left) == "(a* b | c)");
}

TEST_CASE("After any moves and drags the panes and gaps cover the area exactly", "[ui]") {
    std::mt19937 random{3};
    Layout layout = usual_layout();
    const std::vector<std::string> names = layout.panels();
    for (int turn = 0; turn < 300; ++turn) {
        layout.move(names[random() % names.size()], *layout.pane_of(names[random() % names.size()]),
                    static_cast<Side>(random() % 5));
        for (const Splitter& splitter : tile(layout, screen_area, 0).splitters) {
            splitter.drag_to(ImVec2(random() % 1400, random() % 800), 150);
        }
        float covered = 0;
        for (const Tile& one : tile(layout, screen_area, 0).tiles) {
            REQUIRE(std::ranges::count(one.pane->tabs, one.pane->front) == 1);
            covered += one.box.size.x * one.box.size.y;
        }
        REQUIRE(has_each_panel_once(layout));
        REQUIRE(covered == screen_area.size.x * screen_area.size.y);
    }
}

TEST_CASE("A splitter follows the pointer and leaves its neighbours some room", "[ui]") {
    Layout layout = two_panes();
    const Box area{{100, 0}, {1000, 500}};
    const auto widths_after = [&](float x) {
        tile(layout, area, 4).splitters.at(0).drag_to({x, 0}, 150);
        const Tiling tiling = tile(layout, area, 4);
        return std::pair{tiling.tiles[0].box.size.x, tiling.tiles[1].box.size.x};
    };
    CHECK(widths_after(400) == std::pair{298.0F, 698.0F});
    CHECK(widths_after(-50) == std::pair{148.0F, 848.0F});
}

TEST_CASE("Repair drops unknown and repeated panels and puts missing ones by their neighbours",
          "[ui]") {
    Layout layout = stored_layout(R"({"rows": [{"tabs": ["future"]}, {"tabs": ["c", "c"]},
                                               {"tabs": ["future", "b"], "front": "future"}]})");
    layout.repair(std::vector<std::string>{"a", "b", "c"}, two_panes());
    CHECK(sketch(layout) == "(c / b* a)");
}

TEST_CASE("A stored layout that makes no sense still gives every panel a place", "[ui]") {
    std::string deep;
    for (int level = 0; level < 5000; ++level) {
        deep += R"({"rows": [)";
    }
    for (int level = 0; level < 5000; ++level) {
        deep += "]}";
    }
    const std::string json = GENERATE_COPY(
        as<std::string>{}, deep, "7", R"({"rows": 3, "tabs": {"a": 1}, "front": []})",
        R"({"columns": [{"tabs": ["log"], "share": -1}, null, {"tabs": ["game"], "share": 1e99}],
            "rows": [{"tabs": [5]}], "tabs": ["source"]})");
    Layout layout = stored_layout(json);
    layout.repair(known_panels(), usual_layout());

    CHECK(has_each_panel_once(layout));
    for (const Tile& one : tile(layout, screen_area, 5).tiles) {
        CHECK(std::min(one.box.size.x, one.box.size.y) >= 1);
    }
}

TEST_CASE("A workspace in settings of version 1 is read and written", "[ui]") {
    const test::ScratchFolder scratch;
    std::filesystem::copy(
        test::project_path("tests/fixtures/window/settings-with-workspace-version-1.json"),
        scratch / "old.json");
    const auto settings = load_settings(scratch / "old.json");
    REQUIRE(settings);
    REQUIRE(save_settings(scratch / "new.json", *settings));

    const Layout& layout = settings->workspaces.at("code");
    CHECK(sketch(layout) ==
          "(disassembly source* memory console log | "
          "(game / registers call-stack watches* breakpoints symbols))");
    CHECK(layout.parts[0].share == 0.75);
    CHECK(settings->debugger_width == 1400);
    CHECK(*load_settings(scratch / "new.json") == *settings);
}

TEST_CASE("The viewers' workspaces and panels keep their names of version 1", "[ui]") {
    const auto settings = load_settings(
        test::project_path("tests/fixtures/window/settings-with-viewers-version-1.json"));
    REQUIRE(settings);
    for (const auto& [workspace, front] :
         {std::pair{Workspace::Picture, "vram-map"}, std::pair{Workspace::Time, "flame-chart"},
          std::pair{Workspace::Sound, "gems"}, std::pair{Workspace::Digging, "chopper"}}) {
        const Layout& stored = settings->workspaces.at(stored_name(workspace));
        Layout layout = stored;
        layout.repair(known_panels(), usual_layout(workspace));
        CHECK(layout.front == front);
        for (const std::string& panel : stored.tabs) {
            CHECK(std::ranges::count(layout.tabs, panel) == 1);
        }
    }
}

TEST_CASE("A layout from before the Autopsy and Answers panels gains them beside the console",
          "[ui]") {
    Layout layout = stored_layout(R"({"columns": [{"tabs": ["game"]}, {"tabs": ["console"]}]})");
    layout.repair(known_panels(), usual_layout());

    CHECK(layout.pane_of("autopsy") == layout.pane_of("console"));
    CHECK(layout.pane_of("answers") == layout.pane_of("console"));
    CHECK(layout.shows("console"));
}
