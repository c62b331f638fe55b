#include "formats/packed/packed.hpp"

#include <algorithm>
#include <random>

#include "formats/packed/scan.hpp"
#include "formats/patch_writer.hpp"
#include "formats/rom_patch.hpp"
#include "formats/tile_sheet.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"

namespace scarab::packed {
namespace {

struct PackedSample {
    const char* name;
    Format format;
};

constexpr std::array packed_samples{
    PackedSample{"made-tiles.rnc1", Format::Rnc1},
    PackedSample{"made-tiles.kos", Format::Kosinski},
    PackedSample{"made-tiles.kosm", Format::KosinskiModuled},
    PackedSample{"made-font.nem", Format::Nemesis},
    PackedSample{"made-tiles.rnc2", Format::Rnc2},
    PackedSample{"made-map.eni", Format::Enigma},
    PackedSample{"made-tiles.sax", Format::Saxman},
    PackedSample{"made-tiles.apl", Format::Aplib},
    PackedSample{"made-tiles.lz4w", Format::Lz4w},
};

std::string unpacked_text(const Bytes& file, const Request& request) {
    const auto block = unpack(file, request);
    return block ? std::string{text_of(block->bytes)} : block.error().message;
}

Bytes seeded_noise(std::mt19937& random, std::size_t size) {
    Bytes bytes(size);
    std::ranges::generate(bytes, [&] { return static_cast<u8>(random()); });
    return bytes;
}

TEST_CASE("Kosinski copies from behind, and never from before its start") {
    // Two literals, four bytes from two back, and the end.
    Bytes file{0b1001'0011, 0, 'a', 'b', 0xFE, 0x00, 0xF0, 0x00};
    CHECK(unpacked_text(file, {.format = Format::Kosinski}) == "ababab");
    file[4] = 0xFD;
    CHECK_THAT(unpacked_text(file, {.format = Format::Kosinski}),
               Catch::Contains("before its start"));
}

TEST_CASE("Saxman gives zeros from before its start, and may lack its size") {
    const Bytes file{4, 0, 0b10, 0xDC, 0xF0, 'a'};
    const std::string expected{"\0\0\0a", 4};
    CHECK(unpacked_text(file, {.format = Format::Saxman}) == expected);
    CHECK(unpacked_text(file, {.offset = 2, .format = Format::Saxman, .length = 4}) == expected);
}

TEST_CASE("A few bytes cannot unpack to more than the limit") {
    // A literal, then matches at distance 1 whose lengths are 2 to the 24th.
    Bytes file{'x', 0b1010'0101, 0x01, 0x55, 0x55, 0x55, 0x55, 0x55, 0x40, 0, 0};
    CHECK_THAT(unpacked_text(file, {.format = Format::Aplib}), Catch::Contains("limit of 16 MB"));
}

TEST_CASE("A packed block that is cut short is refused, and a damaged one does no harm") {
    const auto folder = test::shared_folder("samples");
    if (!folder) {
        return;
    }
    std::mt19937 random{7};
    for (const auto& [name, format] : packed_samples) {
        INFO(name);
        const Bytes file = test::read_bytes(*folder / name);
        const auto whole = unpack(file, {.format = format});
        REQUIRE(whole);
        CHECK(whole->packed_size == file.size());
        int accepted_short = 0;
        int accepted_damaged = 0;
        for (int round = 0; round < 200; ++round) {
            const Bytes cut{file.begin(), file.begin() + random() % file.size()};
            accepted_short += unpack(cut, {.format = format}) ? 1 : 0;
            Bytes damaged = file;
            damaged[random() % (round % 2 == 0 ? 16 : file.size() - 1)] ^= 1 + random() % 255;
            const auto block = unpack(damaged, {.format = format});
            accepted_damaged += block && block->bytes != whole->bytes ? 1 : 0;
        }
        CHECK(accepted_short == 0);
        CHECK((accepted_damaged == 0 || !is_rnc(format)));
    }
}

TEST_CASE("A scan finds each format among noise, and nothing in the noise") {
    const auto folder = test::shared_folder("samples");
    if (!folder) {
        return;
    }
    std::mt19937 random{3};
    Bytes rom;
    std::vector<Find> planted;
    for (const auto& [name, format] : packed_samples) {
        const Bytes noise = seeded_noise(random, 20'000 + rom.size() % 2);
        const Bytes file = test::read_bytes(*folder / name);
        rom.insert(rom.end(), noise.begin(), noise.end());
        planted.push_back(
            {rom.size(), format, file.size(), unpack(file, {.format = format})->bytes.size()});
        rom.insert(rom.end(), file.begin(), file.end());
    }
    CHECK(scan(rom) == planted);
    CHECK(identify(rom, planted[3].offset) == planted[3]);

    rom[planted[0].offset + 100] ^= 1;
    planted.erase(planted.begin());
    CHECK(scan(rom) == planted);

    const auto keyed = scan(test::read_bytes(*folder / "made-keyed.rnc1"));
    REQUIRE(keyed.size() == 1);
    CHECK(keyed[0].needs_key);
    CHECK_FALSE(keyed[0].is_guess());
}

TEST_CASE("A scan finds nothing in bytes that are all alike") {
    for (const u8 value : {0x00, 0x01, 0x55, 0x80, 0xFF}) {
        CHECK(scan(Bytes(20'000, value)).empty());
    }
}

TEST_CASE("A patch that is written leads from the ROM to its changed copy") {
    std::mt19937 random{11};
    for (int round = 0; round < 40; ++round) {
        const Bytes source = seeded_noise(random, 3000);
        Bytes target = source;
        target.resize(source.size() + (round % 4 == 0 ? random() % 70'000 : 0), 0xFF);
        for (int edit = 0; edit < round; ++edit) {
            const std::size_t start = random() % target.size();
            std::fill_n(&target[start], std::min<std::size_t>(random() % 40, target.size() - start),
                        random());
        }
        for (const PatchFormat format : {PatchFormat::Ips, PatchFormat::Bps}) {
            const auto patched =
                apply_rom_patch(source, *make_rom_patch(source, target, format), 1 << 20);
            CHECK((patched && *patched == target));
        }
    }
}

TEST_CASE("An IPS record never starts at the offset that spells EOF, nor beyond 16 MB") {
    const Bytes source(0x460000);
    Bytes target = source;
    target[0x454F46] = 7;
    CHECK(*make_rom_patch(source, target, PatchFormat::Ips) ==
          Bytes{'P', 'A', 'T', 'C', 'H', 'E', 'O', 'E', 0, 2, 0, 7, 'E', 'O', 'F'});
    const Bytes large((1 << 24) + 2);
    target = large;
    target.back() = 1;
    CHECK_FALSE(make_rom_patch(large, target, PatchFormat::Ips));
}

TEST_CASE("A sheet has tiles in rows or in a sprite's columns, and a map flips and colours them") {
    Bytes tiles(4 * 32);
    for (u8 tile = 0; tile < 4; ++tile) {
        tiles[32 * tile] = (tile + 1) << 4;  // its top left pixel
    }
    const IndexedPicture rows = draw_sheet(tiles, {.columns = 2}, {}, {});
    CHECK((rows.at(8, 0) == 2 && rows.at(0, 8) == 3));
    const SheetLayout tall{.columns = 2, .tall = 2};
    const IndexedPicture columns = draw_sheet(tiles, tall, {}, {});
    CHECK((columns.at(8, 0) == 3 && columns.at(0, 8) == 2));
    CHECK(tall.cell_at(8, 16) == 6);

    const Bytes map{0x58, 0x01, 0x07, 0x00};
    const IndexedPicture drawn = draw_sheet(map, {true, 2, 1, 1}, tiles, {});
    CHECK(drawn.at(7, 7) == 2 * 16 + 3);
    CHECK(drawn.at(8, 0) == 0);
}

}  // namespace
}  // namespace scarab::packed
