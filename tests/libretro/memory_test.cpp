#include <cstring>

#include "front_end.hpp"
#include "support/rom_image.hpp"

namespace scarab::libretro {
namespace {

TEST_CASE("Work RAM is words in the host's order, and the front end can write it") {
    FrontEnd front;
    front.load(cartridge_of("move.w #0x1234,0xFF0010\n 1: move.b 0xFF0020,0xFF0031\n bra.s 1b"));
    const std::span<u8> ram = front.memory(RETRO_MEMORY_SYSTEM_RAM);
    REQUIRE(ram.size() == 0x10000);
    front.run();
    CHECK(front.word(0xFF0010) == 0x1234);
    const u16 edit = 0x5600;
    std::memcpy(&ram[0x20], &edit, sizeof edit);
    front.run();
    CHECK(front.word(0xFF0030) == 0x0056);

    REQUIRE(front.memory_map.size() == 2);
    CHECK(front.memory_map[0].ptr == ram.data());
    CHECK(front.memory_map[0].start == 0xFF0000);
    CHECK(front.memory_map[1].ptr == front.memory(RETRO_MEMORY_SAVE_RAM).data());
    CHECK(front.memory_map[1].start == 0);
}

TEST_CASE("Save RAM is laid out by address, and is taken after loading") {
    const u32 first = GENERATE(0x200001, 0x20C001);
    test::RomImage rom;
    rom.bytes = cartridge_of("move.b " + std::to_string(first) + ",d0\n addq.b #1,d0\n move.b d0," +
                             std::to_string(first + 2) + "\n idle");
    FrontEnd front;
    front.load(rom.save_ram(first, first + 0x3FFE).bytes);
    const std::span<u8> save = front.memory(RETRO_MEMORY_SAVE_RAM);
    REQUIRE(save.size() == 0x10000);
    CHECK(std::ranges::count(save, 0xFF) == 0x10000);
    save[first % 0x10000] = 41;
    save[0x8000] = 7;  // outside the chip
    const Bytes before = front.state();
    front.run();
    CHECK(save[(first + 2) % 0x10000] == 42);
    CHECK(save[0x8000] == 7);

    REQUIRE(front.restore(before));
    CHECK(save[first % 0x10000] == 41);
    CHECK(save[(first + 2) % 0x10000] == 0xFF);
}

TEST_CASE("An EEPROM's cells are the start of the save RAM") {
    // Reads the first cell of an X24C01, whose clock is bit 1 and whose data is bit 0.
    const Bytes rom = cartridge_of(R"(
        .irp    lines, 3,2,0, 0,2,0, 0,2,0, 0,2,0, 0,2,0, 0,2,0, 0,2,0, 0,2,0, 1,3,1, 1,3,1
        move.b  #\lines,0x200001
        .endr
        .rept   8
        move.b  #3,0x200001
        move.b  0x200001,d0
        lsr.b   #1,d0
        addx.b  d1,d1
        move.b  #1,0x200001
        .endr
        move.b  d1,0xFF0001
        idle)");
    FrontEnd front;
    front.choose("scarab_board", "sega-x24c01");
    front.load(rom);
    front.memory(RETRO_MEMORY_SAVE_RAM)[0] = 0xA6;
    front.run();
    CHECK(front.word(0xFF0000) == 0xA6);
}

TEST_CASE("A game has no save RAM to store until it writes some") {
    const Bytes rom = cartridge_of("1: tst.w 0xFF0000\n beq.s 1b\n clr.b 0x200001\n idle");
    FrontEnd front;
    front.load(rom);
    CHECK(front.memory(RETRO_MEMORY_SAVE_RAM).size() == 0x10000);
    front.run();
    CHECK(front.memory(RETRO_MEMORY_SAVE_RAM).empty());
    front.memory(RETRO_MEMORY_SYSTEM_RAM)[0] = 1;
    front.run();
    CHECK(front.memory(RETRO_MEMORY_SAVE_RAM).size() == 0x10000);

    front.choose("scarab_board", "rom");
    front.load(rom);
    CHECK(front.memory(RETRO_MEMORY_SAVE_RAM).data() == nullptr);
    CHECK(front.memory_map.size() == 1);
}

TEST_CASE("A save that the game has erased is stored") {
    FrontEnd front;
    front.load(cartridge_of("st 0x200001\n idle"));
    front.memory(RETRO_MEMORY_SAVE_RAM)[1] = 5;
    front.run();
    CHECK(std::ranges::count(front.memory(RETRO_MEMORY_SAVE_RAM), 0xFF) == 0x10000);
}

TEST_CASE("Cheats are joined, replaced, switched off and refused whole") {
    FrontEnd front;
    front.load(cartridge_of(R"(
        move.w  0x9C76,0xFF0000
        move.w  0xFF0010,0xFF0002
        clr.w   0xFF0010
        idle
        .org    0x9C76
        .word   0x1111)"));
    const auto set = CORE(front, retro_cheat_set);
    const auto rom_word = [&] {
        CORE(front, retro_reset)();
        front.run();
        return front.word(0xFF0000);
    };
    set(3, true, "SCRA-BJX0 + FF0010:4321+");
    CHECK(rom_word() == 0x5478);
    CHECK(front.word(0xFF0002) == 0x4321);
    set(3, false, "SCRA-BJX0");
    CHECK(rom_word() == 0x1111);
    CHECK(front.word(0xFF0002) == 0);

    set(0, true, "009C76:2222+nonsense");
    CHECK(front.was_told("is not a cheat code"));
    CHECK(rom_word() == 0x1111);
    set(0, true, "009C76:2222");
    CHECK(rom_word() == 0x2222);
    CORE(front, retro_cheat_reset)();
    CHECK(rom_word() == 0x1111);
}

}  // namespace
}  // namespace scarab::libretro
