#include <fmt/core.h>

#include <future>
#include <random>

#include "cli/scarab_program.hpp"
#include "sample/sample_cartridge.hpp"
#include "support/rom_image.hpp"

// After the private headers, whose names it would make ambiguous.
#include "scarab/scarab.hpp"

namespace scarab::test {
namespace {

// It counts frames at $FF0000, shows the count as the backdrop's colour, and copies pad 1 to
// $FF0002.
constexpr std::string_view counting_program = R"(
        vdp_register 1, 0x64
        move.w  #0x2000,sr
1:      move.b  0xA10003,0xFF0002
        bra.s   1b
on_frame:
        addq.w  #1,0xFF0000
        move.l  #0xC0000000,VDP_CTRL
        move.w  0xFF0000,VDP_DATA
        rte)";

// Each DMA holds the 68000 for many frames.
constexpr std::string_view stalling_program = R"(
        vdp_register 1, 0x54
1:      dma 0, 0x8000
        addq.w  #1,0xFF0000
        bra.s   1b)";

std::string error_of(const std::function<void()>& call) {
    try {
        call();
    } catch (const v1::Error& error) {
        return error.what();
    }
    return "no error";
}

void run_frames(Console& console, int count, Buttons pad = Buttons::None) {
    for (int frame = 0; frame < count; ++frame) {
        console.run_frame(pad);
    }
}

TEST_CASE("The library gives the pictures and sound and RAM and state of scarab run") {
    if (sample_rom().empty()) {
        return skip("the sample cartridge was not built");
    }
    const Workplace here;
    REQUIRE(write_file(here.folder / "game.bin", sample_rom()));
    write_text(here.folder / "input.txt", "40 S\n44 RB\n");
    const auto [arguments, options] = GENERATE(table<std::string, Options>({
        {"", {}},
        {"--region eu --pad 6 --fm ym3438 --filter model2 --power-on random:7 --tmss "
         "--ports pad,mouse --board sram",
         {Region::Europe,
          Pad::SixButton,
          {Device::Pad, Device::Mouse},
          FmChip::Ym3438,
          Filter::Model2,
          true,
          7,
          "sram"}},
    }));
    const Outcome run = here.scarab(
        "run game.bin --demo input.txt --frames 90 --hashes - --wav a.wav --ram a.ram "
        "--save-state a.state --png 89:a.png " +
        arguments);
    REQUIRE(run.errors.empty());

    Console console = Console::from_bytes(sample_rom(), options);
    CHECK(console.picture().pixels.empty());
    std::string hashes;
    std::string sound;
    for (int frame = 0; frame < 90; ++frame) {
        console.run_frame(frame < 40   ? Buttons::None
                          : frame < 44 ? Buttons::Start
                                       : Buttons::Right | Buttons::B);
        const Picture picture = console.picture();
        hashes +=
            fmt::format("{} {} {} {:016x}\n", frame, picture.width, picture.height, picture.hash());
        for (const s16 value : console.sound()) {
            sound += {static_cast<char>(value), static_cast<char>(value >> 8)};
        }
    }
    console.picture().save_png(here.folder / "b.png");

    CHECK(hashes == run.output);
    CHECK(console.frame_count() == 90);
    CHECK(static_cast<double>(sound.size()) / 4 / console.sample_rate() ==
          Approx(90 / console.frame_rate()).epsilon(0.01));
    CHECK(text_of(read_bytes(here.folder / "a.wav")).ends_with(sound));
    CHECK((console.peek(0xFF0000, 0x10000) == read_bytes(here.folder / "a.ram")));
    CHECK((console.save_state() == read_bytes(here.folder / "a.state")));
    CHECK((read_bytes(here.folder / "b.png") == read_bytes(here.folder / "a.png")));
}

TEST_CASE("A copy and a loaded state go on as the console does after any change") {
    const ScratchFolder folder;
    const auto rom = assemble_cartridge(folder, GENERATE(counting_program, stalling_program));
    Console console = Console::from_file(rom);
    Console loaded = Console::from_file(rom, {.region = Region::Europe});
    std::mt19937 random{1};
    const auto meddle = [](Console& one, u32 choice) {
        switch (choice % 6) {
            case 0: one.poke16(0xFF0000, static_cast<u16>(choice >> 8)); break;
            case 1: one.poke8(0x1A0, static_cast<u8>(choice >> 8)); break;
            case 2: one.set_register("d5", choice); break;
            case 3: one.set_cheats({fmt::format("FF0010:{:04X}", choice >> 16)}); break;
            case 4: one.reset(); break;
            default: break;
        }
    };
    for (int round = 0; round < 24; ++round) {
        meddle(console, random());
        Console copy = console;
        loaded.load_state(console.save_state());
        const u32 choice = random();
        for (Console* one : {&console, &copy, &loaded}) {
            meddle(*one, choice);
            run_frames(*one, 2, static_cast<Buttons>(choice >> 20));
        }
        INFO("round " << round);
        REQUIRE(console.frame_count() == 2 * (round + 1));
        REQUIRE((copy.save_state() == console.save_state()));
        REQUIRE((loaded.save_state() == console.save_state()));
    }
}

TEST_CASE("Copies on threads of their own leave each other alone") {
    const ScratchFolder folder;
    Console first = Console::from_file(assemble_cartridge(folder, counting_program));
    run_frames(first, 3);
    const u16 count = first.peek16(0xFF0000);
    std::vector<std::future<Console>> others;
    for (u8 number = 1; number <= 4; ++number) {
        others.push_back(std::async(std::launch::async, [&first, number] {
            Console copy = first;
            copy.poke8(0x1A0, number);
            run_frames(copy, 10 * number, static_cast<Buttons>(number));
            return copy;
        }));
    }
    for (int number = 1; number <= 4; ++number) {
        const Console other = others[number - 1].get();
        CHECK(other.peek16(0xFF0000) == count + 10 * number);
        CHECK((~other.peek8(0xFF0002) & 0x0F) == number);
        CHECK(other.peek8(0x1A0) == number);
    }
    CHECK(first.peek16(0xFF0000) == count);
    CHECK(first.peek8(0x1A0) == ' ');
}

TEST_CASE("A state that the debugger saved inside an instruction is played on") {
    const Workplace here;
    Console console = Console::from_file(assemble_cartridge(here.folder, counting_program));
    REQUIRE(here.scarab("debug game.bin -x 'frame 3' -x 'step 9' -x cycle -x 'save-state a.state'"
                        " -x 'frame 2' -x 'save 0xFF0000 2 count'")
                .status == 0);
    console.load_state(read_bytes(here.folder / "a.state"));
    CHECK(console.frame_count() == 3);
    CHECK(error_of([&] { console.set_register("d0", 1); }) ==
          "d0 cannot be set inside an instruction: run a frame");
    run_frames(console, 2);
    CHECK(console.peek(0xFF0000, 2) == read_bytes(here.folder / "count"));
}

TEST_CASE("A state still loads after more changes than one frame of a state can list") {
    Console console = Console::from_bytes(RomImage{}.bytes);
    for (u32 count = 1; count <= 200'001; ++count) {
        console.poke32(0xFF0000, count);
    }
    console.load_state(console.save_state());
    CHECK(console.peek32(0xFF0000) == 200'001);
}

TEST_CASE("Frames without picture and sound run the same") {
    const ScratchFolder folder;
    Console shown = Console::from_file(assemble_cartridge(folder, counting_program));
    shown.run_frame();
    Console hidden = shown;
    hidden.set_drawing(false);
    hidden.set_mixing(false);
    run_frames(hidden, 5);
    CHECK(hidden.picture().pixels.empty());
    CHECK(hidden.sound().empty());

    hidden.set_drawing(true);
    hidden.run_frame();
    run_frames(shown, 6);
    CHECK((hidden.save_state() == shown.save_state()));
}

TEST_CASE("Memory is big-endian in every space and registers go by the debugger's names") {
    Console console = Console::from_bytes(RomImage{}.save_ram(0x200000, 0x203FFF).bytes);
    for (const v1::Space space : {v1::Space::M68k, v1::Space::Z80, v1::Space::Vram, v1::Space::Cram,
                                  v1::Space::Vsram, v1::Space::SaveRam}) {
        const u16 word = 0x0200 + 2 * static_cast<u16>(space);
        console.poke16(0x12, word, space);
        CHECK(console.peek(0x12, 2, space) == Bytes{2, static_cast<u8>(word)});
    }
    CHECK(console.peek16(0xA00012) == 0x0202);
    CHECK(console.peek16(0x200012) == 0x020A);
    console.poke32(0xE0FF0100, 0x12345678);
    CHECK(console.peek16(0xFFFF0102) == 0x5678);

    CHECK(console.get_register("pc") == 0x200);
    console.set_register("z80.hl", 0x1234);
    CHECK(console.get_register("Z80.H") == 0x12);
    // move.l d3,$FF0000; bra.s *
    console.poke(0xFF1000, Bytes{0x23, 0xC3, 0x00, 0xFF, 0x00, 0x00, 0x60, 0xFE});
    console.set_register("d3", 0xCAFEF00D);
    console.set_register("pc", 0xFF1000);
    console.run_frame();
    CHECK(console.peek32(0xFF0000) == 0xCAFEF00D);

    console.reset();
    console.run_frame();
    CHECK(console.get_register("pc") == 0x200);
    CHECK(console.peek32(0xFF0000) == 0xCAFEF00D);
}

TEST_CASE("Save RAM goes in and out as a battery's file") {
    const Workplace here;
    Console console = Console::from_file(
        assemble_cartridge(here.folder, "move.b #1,0xA130F1\n addq.b #1,0x200003\n idle"));
    write_text(here.folder / "game.srm", "\xFF\x07\xFF\x29");
    console.set_save_ram(read_bytes(here.folder / "game.srm"));
    console.run_frame();
    REQUIRE(here.scarab("run game.bin --frames 1 --sram game.srm").status == 0);
    CHECK(console.peek8(3, v1::Space::SaveRam) == 0x2A);
    CHECK((console.save_ram() == read_bytes(here.folder / "game.srm")));
    CHECK(error_of([&] { console.set_save_ram(Bytes(0x10001)); }) ==
          "the battery save: larger than the limit of 64 KB");
}

TEST_CASE("A console says why it has locked up and frames still come") {
    const ScratchFolder folder;
    Console console = Console::from_file(assemble_cartridge(folder, "tst.w 0x800000\n idle"));
    CHECK_FALSE(console.lock_up());
    run_frames(console, 3);
    CHECK(console.lock_up().value_or("").find("$800000") != std::string::npos);
    CHECK(console.frame_count() == 3);
}

TEST_CASE("What is wrong is said and changes nothing") {
    const Bytes rom = RomImage{}.text(0x150, "ONE").bytes;
    Console console = Console::from_bytes(rom, {.board = "rom"});
    console.run_frame();
    const Bytes state = console.save_state();
    const auto says = [](const std::function<void()>& call, std::string_view text) {
        const std::string error = error_of(call);
        INFO(error);
        CHECK(error.find(text) != std::string::npos);
    };

    says([] { std::ignore = Console::from_file("missing.bin"); }, "missing.bin: ");
    says([] { std::ignore = Console::from_bytes(Bytes(999, 'x')); }, "not a Genesis ROM");
    says([&] { std::ignore = Console::from_bytes(rom, {.board = "oak"}); }, "oak");
    says([&] { std::ignore = Console::from_bytes(rom, {.region = Region{9}}); },
         "9 is not a region");
    says([&] { std::ignore = Console::from_bytes(rom, {.ports = {Device::FourWayPlay}}); },
         "takes both ports");
    says([&] { std::ignore = console.peek8(0xC00004); }, "m68k:$C00004 is a port or a gap");
    says([&] { std::ignore = console.peek(1, SIZE_MAX); }, "past its end");
    says([&] { console.poke16(0xFFFF, 1, v1::Space::Vram); }, "past its end at $FFFF");
    says([&] { console.poke32(0x3FFE, 1, v1::Space::Z80); }, "z80:$4000 is a port");
    says([&] { console.set_register("d8", 1); }, "no register is called");
    says([&] { console.set_register("sr", 0x10000); }, "16 bits of sr");
    says([&] { console.set_cheats({"FF0000:0001", "nonsense"}); }, "nonsense");
    says([&] { console.set_save_ram(Bytes(8)); }, "no save memory");
    says([&] { console.load_state(std::span{state}.first(99)); }, "state");
    says([&] { console.load_state(Console::from_bytes(RomImage{}.bytes).save_state()); },
         "for another game");
    says([&] { console.picture().save_png("missing/a.png"); }, "missing/a.png: ");
    says([] { Picture{}.save_png("a.png"); }, "there is no picture");

    CHECK(console.title() == "ONE");
    CHECK(console.region() == Region::Us);
    CHECK((console.save_state() == state));
}

TEST_CASE("The cost of a frame and a copy and a state", "[.][benchmark]") {
    Console console = Console::from_bytes(sample_rom());
    const auto time = [](std::string_view what, const std::function<void()>& work) {
        constexpr int times = 1000;
        const std::clock_t start = std::clock();
        for (int count = 0; count < times; ++count) {
            work();
        }
        fmt::print("{}: {:.2f} ms\n", what, 1e3 * (std::clock() - start) / CLOCKS_PER_SEC / times);
    };
    time("run_frame", [&] { console.run_frame(); });
    time("copy", [&] { console = Console{console}; });
    Bytes state;
    time("save_state", [&] { state = console.save_state(); });
    time("load_state", [&] { console.load_state(state); });
}

}  // namespace
}  // namespace scarab::test
