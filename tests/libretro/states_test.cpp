#include <fmt/core.h>
#include <zlib.h>

#include <ctime>
#include <random>

#include "debugger/busy_program.hpp"
#include "formats/little_endian.hpp"
#include "front_end.hpp"
#include "machine/machine.hpp"
#include "player/player.hpp"
#include "player/saved_state.hpp"
#include "sample/sample_cartridge.hpp"
#include "support/rom_image.hpp"

namespace scarab::libretro {
namespace {

// Each DMA ends in the middle of a picture, whose top has another colour than its bottom.
constexpr std::string_view striped_program = R"(
        vdp_register 1, 0x54
1:      addq.w  #2,d7
        move.l  #0xC0000000,VDP_CTRL
        move.w  d7,VDP_DATA
        dma     0xFF0000, 0x3000
        bra.s   1b)";

// A tone whose pitch keeps changing.
constexpr std::string_view humming_program = R"(
        move.b  #0x90,0xC00011
1:      addq.b  #1,d7
        and.b   #0x1F,d7
        move.b  #0x8F,0xC00011
        move.b  d7,0xC00011
        move.w  #3000,d0
2:      dbra    d0,2b
        bra.s   1b)";

Bytes cartridge_with_long_dmas(bool striped) {
    return striped ? cartridge_of(striped_program) : cartridge_of(debugger::busy_program());
}

struct Played {
    Bytes state;  // before the frame
    Frame frame;
};

std::vector<Played> play_through(FrontEnd& front, int frames, bool with_buttons = true) {
    std::vector<Played> played;
    for (int frame = 0; frame < frames; ++frame) {
        front.hold(with_buttons ? debugger::pads_in(frame)[0] : Buttons{});
        Bytes state = front.state();
        played.push_back({std::move(state), front.run()});
    }
    return played;
}

TEST_CASE("A state from any frame, even of a long DMA, has one size and goes on exactly") {
    FrontEnd front;
    front.load(cartridge_with_long_dmas(GENERATE(false, true)));
    const std::vector<Played> played = play_through(front, 24);
    int inside_dma = 0;
    for (int frame = 22; frame > 0; --frame) {
        INFO(frame);
        const Bytes& state = played[frame].state;
        CHECK(state.size() == played[0].state.size());
        inside_dma += (*parse_state_file(state))->pads ? 1 : 0;
        REQUIRE(front.restore(state));
        CHECK((front.state() == state));
        front.hold(debugger::pads_in(frame)[0]);
        CHECK((front.run().picture.pixels == played[frame].frame.picture.pixels));
        CHECK((front.state() == played[frame + 1].state));
    }
    CHECK(inside_dma > 1);
}

TEST_CASE("Running ahead with the real frame heard changes neither the game nor its sound") {
    const Bytes rom = cartridge_with_long_dmas(GENERATE(false, true));
    const int ahead = GENERATE(1, 3);
    FrontEnd front;
    front.load(rom);
    const std::vector<Played> played = play_through(front, 20);
    front.load(rom);
    for (int frame = 0; frame + 1 < std::ssize(played); ++frame) {
        INFO(frame);
        front.hold(debugger::pads_in(frame)[0]);
        front.wants_sound = true;
        CHECK((front.run().sound == played[frame].frame.sound));
        const Bytes state = front.state();
        CHECK((state == played[frame + 1].state));
        front.wants_sound = false;
        front.hold(debugger::pads_in(frame + 1)[0]);
        CHECK((front.run().picture.pixels == played[frame + 1].frame.picture.pixels));
        CHECK(front.run(ahead - 1).sound.empty());
        REQUIRE(front.restore(state));
    }
}

// As RetroArch does with one instance.
TEST_CASE("Running ahead with the last frame heard changes neither the game nor its sound") {
    const Bytes rom = cartridge_of(humming_program);
    const int ahead = GENERATE(1, 3);
    FrontEnd front;
    front.load(rom);
    const std::vector<Played> played = play_through(front, 20, false);
    front.load(rom);
    for (int frame = 0; frame + ahead < std::ssize(played); ++frame) {
        INFO(frame);
        front.wants_sound = false;
        front.run();
        const Bytes state = front.state();
        CHECK((state == played[frame + 1].state));
        front.run(ahead - 1);
        front.wants_sound = true;
        const Frame& shown = front.run();
        CHECK((shown.sound == played[frame + ahead].frame.sound));
        CHECK((shown.picture.pixels == played[frame + ahead].frame.picture.pixels));
        REQUIRE(front.restore(state));
    }
}

TEST_CASE("A frame sounds the same whether or not those before it were heard") {
    const Bytes rom =
        GENERATE(false, true) ? cartridge_of(humming_program) : cartridge_with_long_dmas(false);
    FrontEnd front;
    front.load(rom);
    const std::vector<Played> played = play_through(front, 30);
    front.load(rom);
    std::mt19937 random{3};
    for (int frame = 0; frame < std::ssize(played); ++frame) {
        INFO(frame);
        front.hold(debugger::pads_in(frame)[0]);
        front.wants_sound = random() % 3 == 0;
        CHECK((front.state() == played[frame].state));
        CHECK((front.run().sound ==
               (front.wants_sound ? played[frame].frame.sound : std::vector<StereoSample>{})));
    }
}

TEST_CASE("A bad state is refused with its cause, and the game is untouched") {
    FrontEnd front;
    front.load(test::RomImage{}.text(0x150, "OTHER").bytes);
    const Bytes foreign = front.state();
    front.load(test::RomImage{}.text(0x150, "GAME").bytes);
    const Bytes earlier = front.state();
    front.run(2);
    const Bytes good = front.state();

    CHECK_FALSE(front.restore(foreign));
    CHECK(front.was_told("for another game"));
    CHECK_FALSE(front.restore({}));
    CHECK_FALSE(front.restore(std::span{earlier}.first(earlier.size() / 2)));
    CHECK(front.was_told("cut short"));
    std::mt19937 random{2};
    for (int round = 0; round < 40; ++round) {
        Bytes damaged = earlier;
        damaged[24 + random() % 200'000] ^= 1 + random() % 255;
        CHECK_FALSE(front.restore(damaged));
        CHECK(front.was_told("corrupted"));
    }
    Bytes room(good.size() - 1);
    CHECK_FALSE(CORE(front, retro_serialize)(room.data(), room.size()));
    CHECK((front.state() == good));

    front.load(test::RomImage{}.text(0x150, "GAME").number(0x300, 1).bytes);
    CHECK(front.restore(good));
    CHECK(front.was_told("another build"));
}

TEST_CASE("States pass between the core and the player") {
    const test::ScratchFolder folder;
    const auto rom = test::assemble_cartridge(folder, debugger::busy_program());
    const auto player = Player::open(rom, {});
    FrontEnd front;
    front.load(test::read_bytes(rom));
    for (int frame = 0; frame < 16; ++frame) {
        INFO(frame);
        REQUIRE(write_file(folder / "state", front.state()));
        REQUIRE((*player)->load_state(folder / "state", false));
        CHECK((*player)->frames_played() == 2 * frame);
        const Picture picture = (*player)->next_frame({}).picture;
        CHECK((front.run().picture.pixels == picture.pixels));
        REQUIRE(front.restore((*player)->state()));
        front.run();
        (*player)->next_frame({});
        const auto& ram = (*player)->machine().state().work_ram;
        for (u32 address = 0; address < 0x300; address += 2) {
            REQUIRE(front.word(address) == load_be16(&ram[address]));
        }
    }
}

TEST_CASE("A debugger's state of format version 1 opens in the core, with its edits of RAM") {
    FrontEnd front;
    front.load(cartridge_of(debugger::busy_program()));
    REQUIRE(front.restore(test::read_bytes(test::project_path("tests/fixtures/version-1.state"))));
    CHECK(front.word(0xFF4000) >> 8 == 44);
    front.run();
}

TEST_CASE("A state opens in RetroArch's wrapping, unless that is damaged") {
    FrontEnd front;
    front.load(test::RomImage{}.bytes);
    const Bytes state = front.state();
    Bytes file;
    append_text(file, "RASTATE\1ACHV");
    append_little_endian(file, 3, 4);
    append_text(file, "abc.....MEM ");
    append_little_endian(file, state.size(), 4);
    append_text(file, text_of(state));

    if (GENERATE(false, true)) {
        constexpr std::size_t chunk_size = 0x20000;
        const Bytes whole = std::exchange(file, {});
        append_text(file, "#RZIPv\1#");
        for (const std::size_t number : {chunk_size, whole.size(), std::size_t{0}}) {
            append_little_endian(file, number, 4);
        }
        for (std::size_t at = 0; at < whole.size(); at += chunk_size) {
            Bytes packed(compressBound(chunk_size));
            uLongf size = packed.size();
            compress(packed.data(), &size, &whole[at], std::min(chunk_size, whole.size() - at));
            append_little_endian(file, size, 4);
            append_text(file, text_of(packed).substr(0, size));
        }
    }
    const auto parsed = parse_state_file(file);
    REQUIRE(parsed);
    CHECK((plain_state_file(**parsed) == plain_state_file(**parse_state_file(state))));

    for (std::size_t size = 0; size < file.size(); size += 1 + size / 4) {
        CHECK_FALSE(parse_state_file(std::span{file}.first(size)));
    }
    file[15] = 0xFF;  // of the first size
    CHECK_THAT(parse_state_file(file).error().message, Catch::Contains("RetroArch's wrapping"));
}

TEST_CASE("Speed of the core's states", "[.][benchmark]") {
    FrontEnd front;
    front.load(sample_rom());
    std::array<Bytes, 2> states;
    for (Bytes& state : states) {
        front.run(100);
        state = front.state();
    }
    const auto measure = [](const char* what, const auto& work) {
        constexpr int rounds = 1000;
        const std::clock_t start = std::clock();
        for (int round = 0; round < rounds; ++round) {
            REQUIRE(work(round));
        }
        fmt::print("{}: {:.2f} ms\n", what,
                   1000.0 * (std::clock() - start) / CLOCKS_PER_SEC / rounds);
    };
    fmt::print("size: {} bytes\n", states[0].size());
    measure("load", [&](int round) { return front.restore(states[round % 2]); });
    measure("save", [&](int /*round*/) {
        return CORE(front, retro_serialize)(states[0].data(), states[0].size());
    });
}

}  // namespace
}  // namespace scarab::libretro
