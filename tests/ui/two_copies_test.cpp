// Nothing is lost when several copies of Scarab have one game open.
#include <unistd.h>

#include "keeping.hpp"

namespace scarab::ui::keeping {
namespace {

TEST_CASE("Two copies on one game keep each other's labels, cheats and settings", "[keeping]") {
    const Home home;
    Frontend one = home.start();
    Frontend other = home.start();
    add_label(one, 0x200, "ours");
    add_label(other, 0x206, "theirs");
    add_cheat(one, "FF0100:01");
    add_cheat(other, "FF0102:02");
    one.settings.volume = 10;
    one.settings.games["/ours.bin"].region = Region::Japan;
    other.settings.muted = true;
    other.settings.games["/theirs.bin"].region = Region::Europe;
    one.store();
    other.store();
    add_cheat(one, "FF0104:03");
    one.settings.tmss = true;
    one.store();
    CHECK((warnings_of(one) + warnings_of(other)).empty());

    const Frontend later = home.start();
    CHECK(*later.game->session().evaluate("theirs - ours") == 6);
    CHECK(later.deck.cheat_list.cheats.size() == 3);
    CHECK(later.settings.volume == 10);
    CHECK(later.settings.muted);
    CHECK(later.settings.games.size() == 2);
}

TEST_CASE("Two copies that note one place both have their say", "[keeping]") {
    const Home home;
    std::array copies{home.start(), home.start()};
    for (Frontend& copy : copies) {
        const std::string text = &copy == copies.data() ? "ours" : "theirs";
        add_label(copy, 0x200, text);
        REQUIRE(copy.game->session().set_comment({Space::M68k, 0x200}, text));
        copy.settings.remember_rom("/" + text);
        copy.store();
    }
    Frontend later = home.start();
    CHECK_THAT(warnings_of(later),
               Catch::Contains(R"("theirs" is out of use: ours is at the same)"));
    CHECK(later.game->session().comment_at({Space::M68k, 0x200}) == "ours | theirs");
    CHECK(later.settings.recent_roms == std::vector<fs::path>{home.rom, "/theirs", "/ours"});
}

TEST_CASE("Copies that store their labels at the same time lose none", "[keeping]") {
    constexpr u32 labels_each = 20;
    const Home home;
    std::vector<pid_t> children;
    for (const u32 copy : {0, 1, 2}) {
        Frontend frontend = home.start();
        if (children.emplace_back(fork()) != 0) {
            continue;
        }
        for (u32 number = copy * labels_each; number < (copy + 1) * labels_each; ++number) {
            static_cast<void>(frontend.game->session().set_label({Space::M68k, 0x200 + number},
                                                                 "n" + std::to_string(number)));
            frontend.store();
        }
        _exit(0);
    }
    for (const pid_t child : children) {
        REQUIRE_FALSE(is_killed(child));
    }
    const Frontend later = home.start();
    for (u32 number = 0; number < children.size() * labels_each; ++number) {
        CHECK(later.game->session().evaluate("n" + std::to_string(number)));
    }
}

TEST_CASE("What one copy sets aside, the other does not take for removed", "[keeping]") {
    const Home home;
    std::array copies{home.start(), home.start()};
    int count = 0;
    const auto add_notes = [&](Frontend& copy) {
        ++count;
        add_label(copy, 0x200 + count, "n" + std::to_string(count));
        add_cheat(copy, "FF0100:0" + std::to_string(count));
        copy.store();
    };
    add_notes(copies[0]);
    for (const char* ending : {".json", ".cheats"}) {
        test::write_text(home.file_ending(ending), "");
    }
    add_notes(copies[1]);
    add_notes(copies[0]);

    const Frontend later = home.start();
    CHECK(later.game->session().evaluate("n1 + n2 + n3"));
    CHECK(later.deck.cheat_list.cheats.size() == 3);
}

TEST_CASE("A save or ROM edits that another copy has changed stay that copy's", "[keeping]") {
    const bool of_rom = GENERATE(false, true);
    const Home home;
    Frontend one = home.start();
    Frontend other = home.start();
    u32 round = 0;
    const auto change = [&](Frontend& frontend) {
        ++round;
        of_rom ? edit_rom(frontend, 0x300 + round) : play(frontend, static_cast<int>(3 * round));
    };
    change(one);
    one.store();
    const fs::path file = home.file_ending(of_rom ? ".bps" : ".srm");
    const fs::path second = fs::path{file} += ".conflict-1";
    const Bytes first = test::read_bytes(file);

    change(other);
    other.perform(Action::Quit);
    CHECK_FALSE(other.wants_to_quit());
    CHECK_THAT(warnings_of(other), Catch::Contains("now saves to " + second.filename().string()));
    const Bytes diverted = test::read_bytes(second);
    change(other);
    other.perform(Action::Quit);
    CHECK(other.wants_to_quit());
    CHECK((test::read_bytes(second) != diverted));
    CHECK((test::read_bytes(file) == first));

    change(one);
    one.store();
    CHECK((test::read_bytes(file) != first));
    CHECK(home.file_ending(".conflict-2").empty());
    fs::rename(second, fs::path{file} += ".conflict-2");
    Frontend later = home.start();
    CHECK_THAT(warnings_of(later),
               Catch::Contains("of it is in " + file.filename().string() + ".conflict-2"));
}

TEST_CASE("A save that has had to move stays there when the game starts again", "[keeping]") {
    const Home home;
    Frontend one = home.start();
    Frontend other = home.start();
    play(one, 3);
    one.store();
    play(other, 9);
    other.store();
    const s64 saved = *other.game->session().evaluate("[sram:1].b");
    REQUIRE(saved != *one.game->session().evaluate("[sram:1].b"));

    for (const bool reloads : {true, false, false, true}) {
        if (reloads) {
            REQUIRE(other.game->session().reload());
        } else {
            other.open(home.rom);
        }
        CHECK(*other.game->session().evaluate("[sram:1].b") == saved);
    }

    // A demo has a save of its own.
    const Files before = home.files();
    test::write_text(home.scratch / "input.txt", "0 -\n5 A\n");
    REQUIRE(other.game->session().play_demo(home.scratch / "input.txt", false));
    REQUIRE(other.game->session().start({}));
    play(other, 2);
    other.store();
    const fs::path moved = home.file_ending(".conflict-1");
    CHECK((test::read_bytes(moved) == before.at(moved)));
}

}  // namespace
}  // namespace scarab::ui::keeping
