#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "debugger/places.hpp"
#include "debugging_rig.hpp"
#include "ui/workspace/hex_editor.hpp"
#include "ui/workspace/listing.hpp"
#include "ui/workspace/search.hpp"
#include "ui/workspace/syntax.hpp"

using namespace scarab;
using namespace scarab::ui;
using test::DebuggingRig;

TEST_CASE("A change of workspace stops neither the game nor a search", "[ui]") {
    DebuggingRig rig;
    rig.frontend.perform(Action::Continue);
    rig.play(5);
    rig.frontend.perform(Action::SoundWorkspace);
    CHECK(rig.frontend.desk.workspace() == Workspace::Sound);
    CHECK(rig.frontend.is_running());

    rig.frontend.ask_who_drew(0, 0);
    rig.frontend.perform(Action::TimeWorkspace);
    rig.play();
    CHECK(rig.frontend.desk.answers.size() == 1);
}

TEST_CASE("One key breaks into a running game and returns to play", "[ui]") {
    DebuggingRig rig{false};
    rig.play(5);
    CHECK_FALSE(rig.frontend.can(Action::StepInto));

    rig.press(Action::Debugger);
    CHECK(rig.title_starts("Paused at "));
    CHECK(rig.frontend.desk.cursor() == pc_of(rig.session()));
    CHECK(rig.frontend.is_on(Action::Pause));

    rig.break_at("start_level");
    rig.press(Action::Debugger);
    CHECK(rig.frontend.is_running());
    CHECK(rig.title_starts("SCARAB CHECK CASE"));
    CHECK(rig.session().breakpoints()[0].hits == 0);
}

TEST_CASE("Pause and frame advance stop the session that the debugger then shows", "[ui]") {
    DebuggingRig rig{false};
    rig.play(3);
    rig.press(Action::AdvanceFrame);
    rig.press(Action::AdvanceFrame);
    CHECK(rig.frontend.is_on(Action::Pause));
    CHECK(rig.frontend.game->player().frames_played() == 5);

    rig.press(Action::Debugger);
    CHECK(rig.title_starts("End of frame"));
    rig.frontend.perform(Action::Pause);
    CHECK(rig.title_starts("Running"));
}

TEST_CASE("The keys of an IDE break and step and the cursor follows PC", "[ui]") {
    DebuggingRig rig;
    CHECK(rig.title_starts("Ready at start "));
    rig.break_at("main");
    rig.press(Action::Continue);
    CHECK(rig.title_starts("Breakpoint at main "));
    rig.press(Action::StepOver);
    CHECK(rig.frontend.desk.cursor() == rig.at("main+4"));
    rig.frontend.desk.set_cursor(rig.at("draw_floor"));
    rig.press(Action::RunToCursor);
    rig.press(Action::StepOut);
    rig.press(Action::StepInto);
    CHECK(rig.frontend.desk.cursor() == rig.at("place_actors"));

    rig.press(Action::SwitchCpu);
    CHECK(rig.frontend.desk.cursor().space == Space::Z80);
}

TEST_CASE("The game has the focus from a continue to the next stop", "[ui]") {
    DebuggingRig rig;
    Desk& desk = rig.frontend.desk;
    rig.break_at("start_level");
    desk.focus_on(panel_name::console);

    rig.frontend.perform(Action::Continue);
    CHECK(desk.focus() == panel_name::game);
    rig.play();
    CHECK(desk.focus() == panel_name::console);

    // The plain keys work only there, so they must not take it away.
    rig.frontend.perform(Action::Continue);
    rig.play(1);
    rig.press(GENERATE(Action::Pause, Action::AdvanceFrame));
    CHECK(desk.focus() == panel_name::game);
}

TEST_CASE("Back and forward retrace the places that were gone to", "[ui]") {
    DebuggingRig rig;
    Desk& desk = rig.frontend.desk;
    desk.show(rig.session(), rig.at("main"));
    desk.show(rig.session(), rig.at("unpack"));
    desk.show(rig.session(), rig.at("score"));
    CHECK(desk.wanted_memory == rig.at("score"));

    rig.press(Action::GoBack);
    CHECK(desk.cursor() == rig.at("main"));
    rig.press(Action::GoForward);
    CHECK(desk.cursor() == rig.at("unpack"));
    CHECK_FALSE(rig.frontend.can(Action::GoForward));
}

TEST_CASE("Breakpoints and the layout are there again in the next run", "[ui]") {
    DebuggingRig rig;
    Layout& layout = rig.frontend.desk.layout;
    rig.break_at("unpack");
    layout.move("log", *layout.pane_of("game"), Side::Top);
    REQUIRE(rig.frontend.finish());

    Frontend next = rig.start(true);
    CHECK(next.desk.layout == layout);
    CHECK(next.game->session().breakpoint_at(rig.at("unpack")) != nullptr);

    next.perform(Action::ResetLayout);
    REQUIRE(next.finish());
    CHECK(rig.start(true).desk.layout == usual_layout());
}

TEST_CASE("A dropped file is loaded as symbols and a bad one leaves the hunt alone", "[ui]") {
    DebuggingRig rig;
    test::write_text(rig.scratch / "more.txt", "00ff9000 B lives\n00ff9002 B timer\n");
    test::write_text(rig.scratch / "letter.txt", "Dear Sir,\n");
    const int power_ons = rig.frontend.power_ons();

    rig.frontend.take_dropped(rig.scratch / "letter.txt");
    CHECK(rig.has_notice("letter.txt"));
    rig.frontend.take_dropped(rig.scratch / "more.txt");
    CHECK(rig.at("lives").address == 0xFF9000);
    CHECK(rig.frontend.power_ons() == power_ons);
}

TEST_CASE("The session's warnings become notices and the game's own log does not", "[ui]") {
    DebuggingRig rig;
    rig.session().log().add(debugger::LogEntry::Source::Warning, 0, "the map does not fit");
    rig.session().log().add(debugger::LogEntry::Source::Game, 0, "hello");
    rig.frontend.catch_up();
    CHECK(rig.has_notice("the map does not fit"));
    CHECK_FALSE(rig.has_notice("hello"));
}

TEST_CASE("Go to anything finds labels by their letters and addresses and source lines", "[ui]") {
    DebuggingRig rig;
    const auto best = [&](std::string_view typed) {
        const auto found =
            destinations(rig.session(), typed, {{.name = "Log", .detail = "", .panel = "log"}});
        return found.empty() ? Destination{} : found.front();
    };
    CHECK(best("START").name == "start");
    CHECK(best("stlev").name == "start_level");
    CHECK(best("unpack + 2").where == rig.at("unpack") + 2);
    CHECK(best("ff8010").where == Location{Space::M68k, 0xFF8010});
    CHECK(best("vram:$20").where == Location{Space::Vram, 0x20});
    CHECK(best("log").panel == "log");
    CHECK(best("qqq").name.empty());
#ifdef SCARAB_HAS_LIBDW
    const Destination line = best("flo:31");
    REQUIRE(line.source);
    rig.frontend.desk.show_source(rig.session(), *line.source);
    rig.press(Action::ToggleBreakpoint);
    REQUIRE(rig.session().breakpoint_at(rig.at("start_level")) != nullptr);
    CHECK(rig.session().breakpoints()[0].spec.where == "floor.s:31");
#endif
}

TEST_CASE("A match is better the more of the name it is and the earlier", "[ui]") {
    const auto names = {"map",     "map_size",       "floor_map",
                        "bitmaps", "MoveAllPlayers", "mountain_top"};
    CHECK(std::ranges::is_sorted(
        names, std::greater{}, [](const char* name) { return match_score("map", name).value(); }));
    CHECK_FALSE(match_score("map", "pam"));
}

TEST_CASE("The listing shows any address that it is asked to and stops at both ends", "[ui]") {
    DebuggingRig rig;
    const debugger::Inspector inspector = rig.session().inspector();
    std::mt19937 random{7};
    Listing listing;
    for (int turn = 0; turn < 200; ++turn) {
        const Location where{turn % 4 == 0 ? Space::Z80 : Space::M68k,
                             static_cast<u32>(random() % 0x700)};
        const int rows = 2 + static_cast<int>(random() % 40);
        listing.reveal(inspector, where, rows);
        REQUIRE(std::ranges::count(listing.lines(inspector, rows), where.address,
                                   [](const auto& line) { return line.instruction.address; }) == 1);
        listing.scroll(inspector, static_cast<int>(random() % 21) - 10);
    }

    listing.reveal(inspector, rig.at("unpack"), 20);
    const u32 top = listing.top();
    listing.scroll(inspector, 12);
    listing.scroll(inspector, -12);
    CHECK(listing.top() == top);

    listing.reveal(inspector, {Space::M68k, 8}, 20);
    listing.scroll(inspector, -50);
    CHECK(listing.top() == 0);
    listing.reveal(inspector, {Space::M68k, 0xFFFFF0}, 20);
    listing.scroll(inspector, 50);
    CHECK(listing.lines(inspector, 20).size() == 1);
}

TEST_CASE("The hex editor writes whole bytes and keeps to its memory", "[ui]") {
    DebuggingRig rig;
    debugger::Session& session = rig.session();
    HexEditor editor;
    CHECK_FALSE(editor.go_to(session.inspector(), {Space::M68k, 0xC00004}));
    REQUIRE(editor.go_to(session.inspector(), {Space::M68k, 0xE0FFFA}));
    CHECK(editor.start().address == 0xFFFFFA);

    REQUIRE(editor.type_digits(session, "4e-7"));
    CHECK(editor.half_typed() == 7);
    REQUIRE(editor.type_letters(session, "A"));
    CHECK_FALSE(editor.paste(session, "12 3"));
    CHECK_FALSE(editor.paste(session, "0102030405"));
    REQUIRE(editor.paste(session, "$12, 0x34\n5678"));
    editor.move_to(0xFFFA, true);
    CHECK(editor.copy(session.inspector()) == "4E 41 12 34 56 78");
}

TEST_CASE("The breakpoint form adds and changes and names the field that is wrong", "[ui]") {
    DebuggingRig rig;
    BreakpointForm form = BreakpointForm::of(
        spec_at(debugger::Trigger::Write, rig.at("ticks"), rig.session().inspector()));
    form.length = "0";
    CHECK(form.submit(rig.session()).error().message.starts_with("The length"));
    form.length = "1 + 1";
    REQUIRE(form.submit(rig.session()));

    const debugger::Breakpoint added = rig.session().breakpoints()[0];
    form = BreakpointForm::of(added.spec, added.id);
    form.spec.condition = " value > 0 ";
    form.from_hit = "3";
    REQUIRE(form.submit(rig.session()));
    rig.press(Action::Continue);
    CHECK(added.spec.where == "ticks");
    CHECK(*rig.session().evaluate("[ticks].w") == 3);
}

TEST_CASE("Saving a range replaces a file only at the second asking", "[ui]") {
    DebuggingRig rig;
    const Question question = save_range_question({Space::M68k, 0x100}, 4, rig.scratch / "a.dat");
    test::write_text(question.text, "earlier");

    CHECK_FALSE(question.answer(rig.session(), question.text));
    CHECK(text_of(test::read_bytes(question.text)) == "earlier");
    CHECK(question.answer(rig.session(), question.text));
    CHECK(text_of(test::read_bytes(question.text)) == "SEGA");
}

TEST_CASE("With the source in front, a step goes by its lines", "[ui]") {
    DebuggingRig rig;
    const test::ScratchFolder folder;
    rig.frontend.open(test::assemble_cartridge(folder, "nop; nop; nop\n nop\n idle"));
    rig.press(Action::StepInto);
    CHECK(pc_of(rig.session()).address == 0x202);
    rig.frontend.desk.focus_on(panel_name::source);
    rig.press(Action::StepInto);
    CHECK(pc_of(rig.session()).address == 0x206);
    rig.press(Action::ReverseNext);
    CHECK(pc_of(rig.session()).address == 0x200);
    rig.press(Action::StepOver);
    CHECK(pc_of(rig.session()).address == 0x206);
}

TEST_CASE("Code is cut into coloured pieces that make up the line", "[ui]") {
    const auto kinds = [](std::string_view line, Language language) {
        std::string letters;
        for (const Token& token : tokens_of(line, language, Processor::M68k)) {
            letters.append(token.text.size(), " KRNLTC"[static_cast<int>(token.kind)]);
        }
        return letters;
    };
    CHECK(kinds("top: move.w #$1F|2,tab(a0,d1.w) ; d0", Language::Assembly) ==
          /* */ "LLL  KKKKKK  NNN N LLL RR RR    CCCC");
    CHECK(kinds("| all", Language::Assembly) == "CCCCC");
    CHECK(kinds("if (d0) f(\"a;", Language::C) == "KK  LL  L TTT");
    CHECK(language_of("C:\\GAME\\MAIN.C") == Language::C);
}

TEST_CASE("Searching 100000 labels", "[.][benchmark]") {
    SymbolFile file;
    for (u32 index = 0; index < 100'000; ++index) {
        file.symbols.push_back(
            {fmt::format("Object{}_UpdateState{}", index % 977, index), 2 * index});
    }
    debugger::SymbolTable symbols;
    symbols.add(file);
    for (const char* typed : {"o", "upst99", "zebra"}) {
        const Seconds start = seconds_now();
        const std::size_t count = matching_labels(symbols, typed, symbols.all().size()).size();
        fmt::print("\"{}\": {} matches in {:.1f} ms\n", typed, count,
                   1000 * (seconds_now() - start));
    }
}
