#include "debugging_rig.hpp"
#include "ui/panels/sound_errands.hpp"

using namespace scarab;
using namespace scarab::ui;

namespace {

// In plain play, some frames after `start_level` has returned to nowhere.
struct DeadGame : test::DebuggingRig {
    DeadGame() : DebuggingRig{false} { play(190); }

    const Findings& ask(Inquiry inquiry, std::string_view watch) {
        const auto subject = subject_of_watch(session(), watch);
        REQUIRE(subject);
        frontend.inquire(inquiry, *subject);
        play();
        REQUIRE_FALSE(frontend.desk.answers.empty());
        return frontend.desk.answers.front();
    }
};

}  // namespace

TEST_CASE("Saving the sound leaves the game running or stopped, as it was", "[ui]") {
    test::DebuggingRig rig{false};
    rig.play(10);
    const bool runs = GENERATE(true, false);
    if (!runs) {
        rig.session().pause();
    }
    const auto file = rig.scratch / "sound.wav";
    ask_to_save_sound(rig.frontend, debugger::sound::LogFormat::Wav, {0, 9});
    REQUIRE(rig.frontend.question.answer(rig.session(), file.string()));
    rig.play();

    CHECK(std::filesystem::exists(file));
    CHECK(rig.frontend.is_running() == runs);
}

TEST_CASE("A sprite's pixel leads to all its tiles in the ROM, in its shape", "[ui]") {
    test::DebuggingRig rig;
    rig.frontend.open(test::assemble_cartridge(rig.scratch, R"(
        vdp_register 1, 0x44
        vdp_register 5, 0x78
        vdp_register 12, 0x81
        vdp_register 15, 2
        move.l  #0x70000003,VDP_CTRL
        move.l  #0x00800600,VDP_DATA    | at the top left, 2 by 3 cells
        move.l  #0x00400080,VDP_DATA    | from tile $40
        move.l  #0x48000000,VDP_CTRL
        lea     art,a0
        moveq   #6*8-1,d0
1:      move.l  (a0)+,VDP_DATA
        dbra    d0,1b
        idle
art:    .irp    n, 1, 2, 3, 4, 5, 6
        .fill   32, 1, 0x11 * \n
        .endr)"));
    REQUIRE(rig.session().start({debugger::Goal::Kind::Frames, 4}));
    rig.play();
    rig.frontend.ask_who_drew(12, 12);
    rig.play();

    rig.frontend.desk.show(rig.frontend.desk.answers.at(0).list.at(1).links.at(0));
    const GraphicsSource wanted = rig.frontend.desk.wanted_graphics.value();
    CHECK(wanted.where == rig.at("art"));
    CHECK(wanted.tile == MarkedTile{.first = 0, .marked = 4 * 32, .columns = 2, .rows = 3});
}

TEST_CASE("The banner stays dismissed until the game has lived again", "[ui]") {
    DeadGame rig;
    REQUIRE(rig.frontend.banner());
    rig.frontend.dismiss_banner();
    rig.play(3);
    CHECK_FALSE(rig.frontend.banner());

    REQUIRE(rig.session().go_to_frame(160));
    rig.frontend.perform(Action::Pause);
    rig.play(1);
    CHECK_FALSE(rig.frontend.banner());
    rig.play(30);
    CHECK(rig.frontend.banner());
}

TEST_CASE("The autopsy's links lead to their moments, and the report stays meanwhile", "[ui]") {
    DeadGame rig;
    Frontend& frontend = rig.frontend;
    const Moment present = rig.session().present();
    rig.press(Action::Autopsy);
    CHECK(frontend.is_debugging());
    CHECK(frontend.desk.focus() == panel_name::autopsy);
    CHECK_FALSE(frontend.banner());
    CHECK_FALSE(frontend.can(Action::ReturnToPresent));

    REQUIRE(rig.session().autopsy());
    const Findings findings = findings_of(*rig.session().autopsy());
    const std::string text = plain_text(findings, rig.session().symbols().sources());
    CHECK_THAT(text, Catch::StartsWith("Crash in frame") && Catch::Contains("Culprit\nunpack+") &&
                         Catch::Contains("from main+"));
    for (const Finding& finding : findings.list) {
        if (const auto& site = finding.site) {
            frontend.travel_to(*site, site->where());
            CHECK(rig.session().present() == site->moment);
            CHECK(frontend.desk.cursor() == pc_of(rig.session()));
            CHECK(frontend.desk.focus() == panel_name::autopsy);
        }
    }
    frontend.travel_to(*rig.session().autopsy()->culprit, rig.at("unpack"));
    rig.press(Action::Autopsy);
    CHECK(findings_of(*rig.session().autopsy()).title == findings.title);

    rig.press(Action::SaveAutopsy);
    CHECK(std::filesystem::exists(rig.folders.data / "demos/floor-001.demo"));
    CHECK(rig.has_notice("floor-001.report.txt"));
    rig.press(Action::ReturnToPresent);
    CHECK(rig.session().present() == present);

    // The room that the report was given is neither stored nor kept.
    CHECK(frontend.desk.layout != usual_layout());
    CHECK(frontend.desk.lasting_layout() == usual_layout());
    frontend.perform(Action::Debugger);
    CHECK(frontend.desk.layout == usual_layout());
}

TEST_CASE("A job does not count as running, and the pause key cancels it", "[ui]") {
    DeadGame rig;
    Frontend& frontend = rig.frontend;
    frontend.perform(Action::Autopsy);
    REQUIRE(frontend.progress_for(panel_name::autopsy));
    CHECK_FALSE(frontend.progress_for(panel_name::answers));
    CHECK_FALSE(frontend.is_running());
    CHECK_FALSE(frontend.can(Action::StepBack));
    CHECK(rig.title_starts(rig.session().progress()->title));

    frontend.perform(GENERATE(Action::Pause, Action::Continue));
    CHECK_FALSE(rig.session().running());
    CHECK_FALSE(rig.session().autopsy());
}

TEST_CASE("The backward actions undo the forward ones, and the cursor follows", "[ui]") {
    test::DebuggingRig rig;
    rig.break_at("start_level");
    rig.press(Action::Continue);
    const Moment at_breakpoint = rig.session().present();
    const auto [forwards, backwards] =
        GENERATE(std::pair{Action::StepInto, Action::StepBack},
                 std::pair{Action::StepOver, Action::ReverseNext},
                 std::pair{Action::StepFrame, Action::ReverseContinue});
    rig.press(forwards);
    rig.press(backwards);
    CHECK(rig.session().present() == at_breakpoint);
    CHECK(rig.frontend.desk.cursor() == rig.at("start_level"));

    rig.press(Action::ReverseFinish);
    CHECK(rig.title_starts("Stepped to main+"));
}

TEST_CASE("Answers leave the game and the cursor alone, and go with the past they speak of",
          "[ui]") {
    DeadGame rig;
    Frontend& frontend = rig.frontend;
    frontend.perform(Action::Debugger);
    frontend.catch_up();
    frontend.desk.show_disassembly(rig.at("main"));
    const auto first_link = [](const Findings& answer) {
        const auto found = std::ranges::find_if(
            answer.list, [](const Finding& finding) { return finding.site.has_value(); });
        REQUIRE(found != answer.list.end());
        return *found->site;
    };

    CHECK(first_link(rig.ask(Inquiry::WhoReads, "packed_floor")).label.starts_with("unpack+"));
    CHECK(first_link(rig.ask(Inquiry::Why, "[floor_map].b")).label.starts_with("unpack+"));
    CHECK(rig.ask(Inquiry::History, "[ticks].w").list.size() > 10);
    const debugger::Site writer = first_link(rig.ask(Inquiry::WhoWrote, "[floor_map].b"));
    CHECK(writer.label.starts_with("unpack+"));
    CHECK(frontend.desk.answers.size() == 4);
    CHECK(frontend.desk.focus() == panel_name::answers);
    CHECK(frontend.desk.cursor() == rig.at("main"));

    frontend.travel_to(writer, writer.where());
    CHECK(rig.title_starts("Went back to unpack+"));
    REQUIRE(rig.session().assign("d0", 0));
    frontend.catch_up();
    CHECK(frontend.desk.answers.empty());
}
