#include "player/battery_file.hpp"

#include <bit>

#include "support/catch.hpp"
#include "support/programs.hpp"

namespace scarab {
namespace {

constexpr cartridge::SaveRamRange odd_8_kb{0x200000, 0x203FFF, ByteLanes::Odd};

// Every second byte from `first` on is the chip's.
Bytes with_gaps(const Bytes& chip, u8 filler, std::size_t size, std::size_t first = 1) {
    Bytes file(size, filler);
    for (std::size_t index = 0; index < chip.size(); ++index) {
        file[2 * index + first] = chip[index];
    }
    return file;
}

Bytes without_gaps(Bytes chip, u8 filler, std::size_t size) {
    chip.resize(size, filler);
    return chip;
}

Bytes counting_bytes(std::size_t size) {
    Bytes bytes(size);
    std::ranges::generate(bytes, [next = 0]() mutable { return 1 + next++ % 200; });
    return bytes;
}

// The first `count` bytes of one lane.
Bytes chip_read_from(const Bytes& file, std::size_t count, std::size_t first = 1,
                     const cartridge::SaveRamRange& range = odd_8_kb) {
    const test::ScratchFolder folder;
    REQUIRE(write_file(folder / "game.srm", file));
    const auto battery = BatteryFile::open(folder / "game.srm", range);
    Bytes chip;
    while (chip.size() < count) {
        chip.push_back(battery->contents()[2 * chip.size() + first]);
    }
    return chip;
}

TEST_CASE("The layouts of other emulators give the same chip") {
    for (const std::size_t used : {1, 2, 300, 0x1000, 0x2000}) {
        const Bytes chip = counting_bytes(used);
        for (const u8 filler : {0xFF, 0x00}) {
            INFO(used << " bytes among " << int{filler});
            for (const std::size_t size :
                 {2 * used, std::bit_ceil(2 * used), std::size_t{0x4000}, std::size_t{0x10000}}) {
                CHECK((chip_read_from(with_gaps(chip, filler, size), used) == chip));
            }
            CHECK((chip_read_from(without_gaps(chip, filler, 0x2000), used) == chip));
        }
    }
}

TEST_CASE("Only an 8-bit chip can be packed, on either lane and smaller than the header says") {
    const Bytes chip = counting_bytes(0x800);
    CHECK((chip_read_from(chip, 0x800) == chip));
    CHECK((chip_read_from(chip, 0x800, 0, {0x200000, 0x200FFF, ByteLanes::Even}) == chip));
    CHECK(chip_read_from(chip, 2, 1, {0x200000, 0x200FFF, ByteLanes::Both}) == Bytes{2, 4});
    // A game may use the lane that its header does not name.
    CHECK((chip_read_from(with_gaps(counting_bytes(0x1000), 0, 0x2000, 0), 0x800, 0) == chip));
}

TEST_CASE("A packed file is kept as .bak and rewritten with both lanes") {
    const test::ScratchFolder folder;
    Bytes chip = counting_bytes(0x2000);
    REQUIRE(write_file(folder / "game.srm", chip));
    auto battery = BatteryFile::open(folder / "game.srm", odd_8_kb);
    cartridge::SaveRam contents = battery->contents();
    REQUIRE(battery->store(contents));
    CHECK((test::read_bytes(folder / "game.srm") == chip));

    contents[1] = 0x42;
    REQUIRE(battery->store(contents));
    CHECK((test::read_bytes(folder / "game.srm.bak") == chip));
    chip[0] = 0x42;
    CHECK((test::read_bytes(folder / "game.srm") == with_gaps(chip, 0xFF, 0x4000)));

    // Another one that is put in its place gets a backup too.
    REQUIRE(write_file(folder / "game.srm", chip));
    contents[1] = 0x43;
    REQUIRE(BatteryFile::open(folder / "game.srm", odd_8_kb)->store(contents));
    CHECK((test::read_bytes(folder / "game.srm.bak-1") == chip));
}

TEST_CASE("A padded file is backed up once, however often it is opened and changed") {
    const test::ScratchFolder folder;
    const Bytes padded = with_gaps(counting_bytes(0x2000), 0xFF, 0x10000);
    REQUIRE(write_file(folder / "game.srm", padded));
    for (u8 round = 0; round < 3; ++round) {
        cartridge::SaveRam contents = cartridge::fresh_save_ram();
        contents[1] = round;
        REQUIRE(BatteryFile::open(folder / "game.srm", odd_8_kb)->store(contents));
    }
    CHECK((test::read_bytes(folder / "game.srm.bak") == padded));
    CHECK_FALSE(std::filesystem::exists(folder / "game.srm.bak-1"));
}

TEST_CASE("An EEPROM's save loads whether it is trimmed, exact or padded") {
    const test::ScratchFolder folder;
    const Bytes cells = counting_bytes(100);
    for (const std::size_t size : {100, 128, 0x2000, 0x10000}) {
        REQUIRE(write_file(folder / "game.srm", without_gaps(cells, 0xFF, size)));
        const auto battery = BatteryFile::open(folder / "game.srm", {0, 127});
        CHECK(std::ranges::equal(std::span{battery->contents()}.first(128),
                                 without_gaps(cells, 0xFF, 128)));
    }
}

TEST_CASE("Zeroed save RAM that the game has not touched makes no file") {
    const test::ScratchFolder folder;
    auto battery = BatteryFile::open(folder / "game.srm", {0x200000, 0x203FFF, ByteLanes::Odd, 0});
    CHECK(battery->contents()[1] == 0);
    REQUIRE(battery->store(cartridge::fresh_save_ram(0)));
    CHECK_FALSE(std::filesystem::exists(folder / "game.srm"));
}

TEST_CASE("A save that RetroArch compressed is refused") {
    const test::ScratchFolder folder;
    test::write_text(folder / "game.srm", "#RZIPv\1#....");
    CHECK(BatteryFile::open(folder / "game.srm", odd_8_kb).error().message.find("RetroArch") !=
          std::string::npos);
}

TEST_CASE("Games that SGDK has named alike have their own saves, in any letter case") {
    CHECK(usual_battery_name("/knight/out/ROM.BIN.GZ", {}).filename() == "knight-rom.srm");
}

TEST_CASE("A game keeps its battery save when it is gzipped") {
    CHECK(usual_battery_name("/a/game.bin.gz", {}) == usual_battery_name("/a/game.bin", {}));
}

}  // namespace
}  // namespace scarab
