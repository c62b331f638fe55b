#include "debugger/timing/beam_marks.hpp"
#include "profiled.hpp"

namespace scarab::debugger::timing {
namespace {

FrameEvents events_of_frame(const Session& session, s64 frame) {
    FrameEvents found;
    session.glance([&](Past& past) {
        record_events(past, {frame, frame}, [&](FrameEvents kept) { found = std::move(kept); });
    });
    return found;
}

std::vector<BeamEvent> only_of_kind(FrameEvents frame, BeamEvent::Kind kind) {
    std::erase_if(frame.events, [&](const BeamEvent& event) { return event.kind != kind; });
    return frame.events;
}

TEST_CASE("A DMA's stall is kept apart, and set against vertical blank", "[timing]") {
    const OneTurn turn{"turn: dma 0xFF0000, 2040\nrts\n"};
    CHECK(turn["turn"].self() == 6 * 20 + 28 + 16);
    // A line of blanking carries 102 words.
    CHECK(turn["turn"].own[Use::Dma] == Approx(20 * 3420 / 7.0).epsilon(0.01));

    const FrameEvents frame = events_of_frame(*turn.game.session, 3);
    const BeamEvent dma = only_of_kind(frame, BeamEvent::Kind::Dma).at(0);
    CHECK(dma.source == Location{Space::M68k, 0xFF0000});
    CHECK(dma.target == Location{Space::Vram, 0});
    CHECK(frame.dot_at(dma.end).line - frame.dot_at(dma.start).line == 20);
    CHECK(frame.dma.bytes == 4080);
    CHECK(frame.dma.late_bytes == 0);
    // Sega's manual gives 205 bytes a line, and 36 or 37 lines are free.
    CHECK(frame.dma.capacity == Approx(205 * 37).epsilon(0.01));
}

TEST_CASE("A DMA that outlasts vertical blank is late", "[timing]") {
    const OneTurn turn{"turn: dma 0xFF0000, 4200\nrts\n"};
    const DmaLoad load = events_of_frame(*turn.game.session, 3).dma;
    CHECK(load.slots == 8400);
    CHECK(load.late_bytes >= load.slots - load.capacity);
    CHECK(load.late_bytes < load.slots - load.capacity + 2 * 205);
}

TEST_CASE("Events lie at their dots and lead to their moments", "[timing]") {
    const OneTurn turn{R"(
turn:   vdp_register 10, 99
        vdp_register 0, 0x14
        rts
on_line: move.l #0xC0020000,VDP_CTRL
colour: move.w  #0x0EEE,VDP_DATA
take:   move.w  #0x100,Z80_BUSREQ
        nop
        move.w  #0,Z80_BUSREQ
        rte
)"};
    Session& session = *turn.game.session;
    const FrameEvents frame = events_of_frame(session, 3);
    REQUIRE(frame.lines == 262);
    std::vector<int> lines;
    for (const BeamEvent& interrupt : only_of_kind(frame, BeamEvent::Kind::Interrupt)) {
        lines.push_back(frame.dot_at(interrupt.start).line);
    }
    CHECK(lines == std::vector{224, 99, 199});

    const BeamEvent colour = only_of_kind(frame, BeamEvent::Kind::Cram).at(0);
    CHECK(event_text(colour, session.inspector()).ends_with("02 = $0EEE"));
    CHECK(colour.cause->pc == turn.game.place("colour").address);
    // The handler starts some 60 cycles into a blanking of 123, and writes 40 later.
    CHECK(frame.dot_at(colour.start).dot == Approx(-20).margin(20));
    const BeamEvent request = only_of_kind(frame, BeamEvent::Kind::BusRequest).at(0);
    CHECK((request.end - request.start) / 7 == Approx(24).margin(2));

    const Ticks row = colour.start / ticks_per_line;
    CHECK(event_near(frame, {}, row + 0.5, colour.start % ticks_per_line, 2, 20)->start ==
          colour.start);
    std::optional<Site> site;
    session.glance([&](Past& past) { site = past.site_at(Processor::M68k, colour.cause->moment); });
    REQUIRE(session.go_to(site->moment, site->cpu));
    CHECK(turn.game.label() == "colour");
    CHECK(frame_in_hand(session) == 3);
    CHECK(session.inspector().beam().line == 99);
    session.glance([&](Past& past) { site = neighbouring_site(past, frame, {}, true); });
    CHECK(site->label == "take");
    session.glance([&](Past& past) { site = neighbouring_site(past, frame, {}, false); });
    CHECK(site->label == "on_line");
}

}  // namespace
}  // namespace scarab::debugger::timing
