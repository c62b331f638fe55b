#include <fmt/core.h>

#include <random>

#include "formats/archive.hpp"
#include "formats/cheat.hpp"
#include "formats/field_file.hpp"
#include "formats/little_endian.hpp"
#include "formats/retroarch_state.hpp"
#include "formats/rom_file.hpp"
#include "formats/rom_patch.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"
#include "support/rom_image.hpp"
#include "support/rom_layouts.hpp"

namespace scarab {
namespace {

using namespace std::string_view_literals;
using Catch::Matchers::StartsWith;
using test::as_smd;
using test::as_swapped;

constexpr std::size_t test_size_limit = 1 << 20;

Bytes literal_bytes(std::string_view text) {
    return {text.begin(), text.end()};
}

Bytes noisy_rom(u32 seed) {
    Bytes rom = test::RomImage{0x8000}.text(0x100, "SEGA GENESIS").bytes;
    std::mt19937 random{seed};
    std::generate(rom.begin() + 0x200, rom.end(), [&] { return static_cast<u8>(random()); });
    return rom;
}

Bytes zip_of(const std::vector<ArchiveMember>& members) {
    return *make_zip(members);
}

// What a shell command prints, run beside game.bin.
Bytes packed_by(const std::string& command, const Bytes& rom) {
    const test::ScratchFolder folder;
    REQUIRE(write_file(folder / "game.bin", rom));
    REQUIRE(test::run_command(folder.path(), fmt::format("({}) > packed", command)).status == 0);
    return test::read_bytes(folder / "packed");
}

Bytes archive_fixture(const char* name) {
    return test::read_bytes(test::project_path("tests/fixtures/archives") / name);
}

template <typename Value>
std::string refusal(const Result<Value>& result) {
    return result ? "accepted" : result.error().message;
}

TEST_CASE("A zip file gives back its members, whatever their names") {
    const std::vector<ArchiveMember> members{
        {"Input Log.txt", noisy_rom(1)}, {"empty", {}}, {"ソニック/é.bin", {1, 2, 3}}};
    CHECK(*read_archive(zip_of(members), test_size_limit) == members);
    CHECK(read_archive(zip_of({}), test_size_limit)->empty());
    CHECK(read_archive(zip_of({{"a\x1B[2J", {1}}}), test_size_limit)->at(0).name == "a?[2J");
}

TEST_CASE("Archives from zip and 7z open, with names in any encoding") {
    const std::pair<const char*, const char*> cases[] = {{"shift-jis-name.zip", "?Q?[??.bin"},
                                                         {"solid.7z", "ゲーム.bin"}};
    for (const auto& [name, member] : cases) {
        const auto rom = unpack_rom_file(archive_fixture(name));
        REQUIRE(refusal(rom) == "accepted");
        CHECK(rom->image == test::RomImage{}.bytes);
        CHECK(rom->container.member == member);
    }
}

TEST_CASE("An encrypted archive is called so") {
    for (const char* name : {"encrypted.zip", "encrypted.7z", "encrypted-names.7z"}) {
        INFO(name);
        CHECK_THAT(refusal(read_archive(archive_fixture(name), test_size_limit)),
                   StartsWith("the archive is encrypted"));
    }
}

TEST_CASE("An archive past a limit is refused") {
    const Bytes half(test_size_limit / 2);
    CHECK(read_archive(zip_of({{"a", half}, {"b", half}}), test_size_limit));
    CHECK(refusal(read_archive(zip_of({{"a", half}, {"b", half}, {"c", {0}}}), test_size_limit)) ==
          "the archive unpacks to more than the limit of 1 MB");
    CHECK(refusal(read_archive(packed_by("gzip -c game.bin", half), 0x1000)) ==
          "the archive unpacks to more than the limit of 4 KB");
    const std::vector<ArchiveMember> crowd(archive_member_limit + 1, {"a", {}});
    CHECK(refusal(read_archive(zip_of(crowd), test_size_limit)) ==
          "the archive holds more than the limit of 10000 files");
}

TEST_CASE("A zip member is judged by the size that it states, and held to it") {
    const auto stating = [](u32 size) {
        Bytes zip = zip_of({{"a", Bytes(0x80000)}});
        for (const auto& [header, place] : {std::pair{"PK\3\4", 22}, {"PK\1\2", 24}}) {
            Bytes field;
            append_little_endian(field, size, 4);
            std::ranges::copy(field, &zip[text_of(zip).find(header) + place]);
        }
        return refusal(read_archive(zip, test_size_limit));
    };
    CHECK(stating(0x80000) == "accepted");
    CHECK_THAT(stating(0x80001), StartsWith("the archive is damaged") && !Catch::Contains("?"));
    CHECK(stating(1 << 30) == "the archive unpacks to more than the limit of 1 MB");
    CHECK(stating(100) == "the archive is damaged or cut short (a file is longer than it states)");
}

TEST_CASE("A state that would unpack to more than the limit says so") {
    Bytes state = FieldWriter{}.file();
    CHECK(refusal(FieldReader::open(state)) == "accepted");
    state[20] = 0x40;
    CHECK(refusal(FieldReader::open(state)) == "the state unpacks to more than the limit of 64 MB");
    CHECK(refusal(unwrap_retroarch_state(bytes_of("#RZIPv\1#\0\0\2\0\0\0\0\x40\0\0\0\0"sv))) ==
          "RetroArch's wrapping unpacks to more than the limit of 64 MB");
}

TEST_CASE("A cut or changed archive never gives another ROM") {
    const Bytes rom = test::RomImage{}.bytes;
    std::mt19937 random{4};
    for (const Bytes& file : {zip_of({{"game.bin", rom}}), archive_fixture("solid.7z"),
                              packed_by("gzip -nc game.bin", rom)}) {
        for (int round = 0; round < 200; ++round) {
            CHECK_FALSE(unpack_rom_file(std::span{file}.first(random() % (file.size() - 1))));
            Bytes changed = file;
            changed[random() % file.size()] ^= 1 << random() % 8;
            const auto unpacked = unpack_rom_file(changed);
            CHECK((!unpacked || unpacked->image == rom));
        }
    }
}

TEST_CASE("Each layout is told by content, bare or in an archive") {
    const Bytes rom = noisy_rom(2);
    const std::pair<RomLayout, Bytes> layouts[] = {{RomLayout::Plain, rom},
                                                   {RomLayout::Interleaved, as_smd(rom)},
                                                   {RomLayout::ByteSwapped, as_swapped(rom)}};
    for (const auto& [layout, bare] : layouts) {
        const std::pair<const char*, Bytes> files[] = {
            {"", bare},
            {"zip", zip_of({{"game.txt", bare}})},
            {"gz", packed_by("gzip -c game.bin", bare)},
            {"gz", packed_by("head -c 999 game.bin | gzip; tail -c +1000 game.bin | gzip", bare)},
            {"gz", packed_by("tar cf - game.bin | gzip", bare)}};
        for (const auto& [archive, file] : files) {
            INFO(layout_name(layout) << " " << archive);
            const auto unpacked = unpack_rom_file(file);
            REQUIRE(refusal(unpacked) == "accepted");
            CHECK((unpacked->image == rom));
            CHECK(unpacked->container.layout == layout);
            CHECK(unpacked->container.archive == archive);
        }
    }
}

TEST_CASE("An SMD file needs a header or its own mark, and whole blocks") {
    const Bytes headerless = test::RomImage{0x4000}.text(0x100, "    ").bytes;
    CHECK((unpack_rom_file(as_smd(headerless))->image == headerless));
    Bytes file = as_smd(noisy_rom(3));
    CHECK_THAT(refusal(unpack_rom_file(std::span{file}.first(0x5000))),
               StartsWith("an SMD file that is cut short"));
    store_be16(&file[8], 0);
    CHECK((unpack_rom_file(file)->image == noisy_rom(3)));
}

TEST_CASE("The one ROM of an archive is picked, and several are listed") {
    const ArchiveMember readme{
        "readme.txt", literal_bytes(std::string(0x100, '-') + "SEGA" + std::string(0x100, '-'))};
    const ArchiveMember headerless{"data.bin", test::RomImage{}.text(0x100, "    ").bytes};
    const ArchiveMember game{"game.md", noisy_rom(1)};
    CHECK(unpack_rom_file(zip_of({readme, headerless, game}))->container.member == "game.md");
    CHECK(unpack_rom_file(zip_of({readme, headerless}))->container.member == "data.bin");
    CHECK(refusal(unpack_rom_file(zip_of({readme}))) ==
          R"(the archive holds no Genesis ROM, only "readme.txt")");
    CHECK(refusal(unpack_rom_file(zip_of({game, readme, {"b.smd", as_smd(noisy_rom(2))}}))) ==
          R"(the archive holds more than one Genesis ROM; unpack one of "game.md", "b.smd")");
}

std::string after_patch(std::string_view source, std::string_view patch) {
    const auto result = apply_rom_patch(bytes_of(source), bytes_of(patch), test_size_limit);
    return result ? std::string{text_of(*result)} : result.error().message;
}

TEST_CASE("An IPS patch writes, fills, grows and truncates") {
    CHECK(after_patch("abcdef", "PATCH\0\0\1\0\2XYEOF"sv) == "aXYdef");
    CHECK(after_patch("abc", "PATCH\0\0\4\0\0\0\3zEOF"sv) == "abc\0zzz"sv);
    CHECK(after_patch("abcdef", "PATCHEOF\0\0\2"sv) == "ab");
    CHECK(after_patch("abc", "PATCH\0\0\1\0\2XY"sv) == "the IPS patch is cut short");
    CHECK_THAT(after_patch("abc", "PATCHEOF!"), StartsWith("the IPS patch is damaged"));
    CHECK(after_patch("abc", "PATCH\x10\0\0\0\1XEOF"sv) ==
          "the patch makes a ROM larger than the limit of 1 MB");
    CHECK(after_patch("abc", "UPS1") == "neither an IPS nor a BPS patch");

    std::string endless = "PATCH";
    for (int record = 0; record < 2000; ++record) {
        endless += "\0\0\0\0\0\xFF\xFFz"sv;
    }
    CHECK(after_patch("abc", endless + "EOF") ==
          "the IPS patch writes more than the limit of 64 MB");
}

TEST_CASE("A patch is picked from an archive") {
    const ArchiveMember notes{"notes.txt", literal_bytes("PATCH NOTES")};
    const ArchiveMember patch{"fix.ips", literal_bytes("PATCH\0\0\0\0\1XEOF"sv)};
    CHECK(after_patch("abc", text_of(zip_of({notes, patch}))) == "Xbc");
    CHECK(after_patch("abc", text_of(zip_of({patch, patch}))) == "Xbc");
    const ArchiveMember other{"other.ips", literal_bytes("PATCH\0\0\0\0\1YEOF"sv)};
    CHECK_THAT(after_patch("abc", text_of(zip_of({patch, other}))),
               StartsWith("the archive holds more than one IPS or BPS patch"));
}

// With a CRC-32 that owes nothing to zlib.
std::string bps_patch(std::string_view body, std::string_view source, std::string_view target) {
    std::string patch = "BPS1" + std::string{body};
    const auto append_crc = [&](std::string_view text) {
        u32 crc = ~0U;
        for (const u8 byte : text) {
            crc ^= byte;
            for (int step = 0; step < 8; ++step) {
                crc = crc >> 1 ^ (crc % 2 == 0 ? 0 : 0xEDB88320);
            }
        }
        for (int shift = 0; shift < 32; shift += 8) {
            patch += static_cast<char>(~crc >> shift);
        }
    };
    append_crc(source);
    append_crc(target);
    append_crc(patch);
    return patch;
}

// The sizes 6 and 207, a note, "ab" kept, "X" new, "ef" and "cd" moved, and 200 bytes repeated.
constexpr std::string_view bps_steps = "\x86\x4F\x80\x81!\x84\x81X\x86\x88\x86\x89\x1F\x85\x8C";

TEST_CASE("A BPS patch applies, and says which of its checksums fails") {
    const std::string target = "abXefcd" + std::string(200, 'd');
    std::string patch = bps_patch(bps_steps, "abcdef", target);
    CHECK(after_patch("abcdef", patch) == target);
    CHECK(after_patch(target, patch) == "the ROM already has this patch");
    CHECK(after_patch("123456789", patch) ==
          "the patch is for another ROM: one of 6 bytes with CRC-32 4B8E39EF, where this one has 9 "
          "bytes and CBF43926");
    CHECK_THAT(after_patch("abcdef", bps_patch(bps_steps, "abcdef", "other")),
               StartsWith("the BPS patch is faulty: the result's CRC-32"));
    CHECK(after_patch("abcdef", bps_patch("\x86\0\0\0\x80\x80"sv, "abcdef", "")) ==
          "the patch makes a ROM larger than the limit of 1 MB");
    patch[9] ^= 1;
    CHECK(after_patch("abcdef", patch) ==
          "the BPS patch is damaged or cut short: its own checksum is wrong");
}

TEST_CASE("A BPS patch with wrong steps gives the stated result or none") {
    const std::string target = "abXefcd" + std::string(200, 'd');
    std::mt19937 random{5};
    for (int round = 0; round < 2000; ++round) {
        std::string steps{bps_steps};
        steps[random() % steps.size()] = static_cast<char>(random());
        steps.resize(steps.size() - random() % 2);
        const std::string result = after_patch("abcdef", bps_patch(steps, "abcdef", target));
        CHECK((result == target || result.starts_with("the ")));
    }
}

TEST_CASE("Cheat codes are read in their common spellings") {
    for (const char* code : {"SCRA-BJX0", " scrabjx0 ", "SCRA BJX0"}) {
        CHECK(*parse_cheat(code) == Cheat{"SCRA-BJX0", 0x009C76, {0x54, 0x78}});
    }
    for (const char* code : {"FFFE12:0009", "fffe1 20009", "FFFE12:09", "FFFE12 09", "FFFE1-20009",
                             "$FFFFFE12:9", "0xE0FFFE12 : 0x09"}) {
        INFO(code);
        CHECK(*parse_cheat(code) == Cheat{"FFFE12:0009", 0xFFFE12, {9}});
    }
    CHECK(parse_cheat("FFFE20:00C8")->bytes == Bytes{0xC8});
    CHECK(parse_cheat("FFFE20:03E7")->bytes == Bytes{0x03, 0xE7});
    CHECK(*parse_cheat("1234:0001") == Cheat{"001234:0001", 0x1234, {0, 1}});
    CHECK(*parse_cheat("001235:01") == Cheat{"001235:01", 0x1235, {1}});
}

TEST_CASE("A wrong cheat code is quoted with the cause") {
    CHECK(refusal(parse_cheat("C00004:8144")) ==
          R"("C00004:8144" is not a cheat code: $C00004 is neither ROM nor work RAM)");
    const std::pair<const char*, const char*> cases[] = {{"", "looks like"},
                                                         {"SCRA-BJX", "looks like"},
                                                         {"SCRA-BJXO", "I, O, Q and U"},
                                                         {"AAAN-AAAA", "neither ROM nor work RAM"},
                                                         {"FFFE13:0100", "odd address"},
                                                         {"FFFE12:10000", "four digits"},
                                                         {"FFFE12:", "hexadecimal"},
                                                         {"12001234:0001", "24 bits"}};
    for (const auto& [code, cause] : cases) {
        INFO(code << ": " << refusal(parse_cheat(code)));
        CHECK(refusal(parse_cheat(code)).find(cause) != std::string::npos);
    }
}

TEST_CASE("Joined cheats keep their order, and none is added twice") {
    const auto cheats = [](std::string_view codes) { return *parse_cheats(codes, " "); };
    CHECK(joined(cheats("FF0003:1 FF0001:1"), cheats("FF0004:1 ff0001:01 FF0002:1 FF0004:1")) ==
          cheats("FF0003:1 FF0001:1 FF0004:1 FF0002:1"));
}

TEST_CASE("A cheat's usual spelling gives the same cheat") {
    std::mt19937 random{6};
    int accepted = 0;
    for (int round = 0; round < 5000; ++round) {
        std::string code(4 + random() % 8, ' ');
        std::ranges::generate(code, [&] { return "0000AAFFf1:- $X"[random() % 15]; });
        if (const auto cheat = parse_cheat(code)) {
            ++accepted;
            CHECK(*parse_cheat(cheat->code) == *cheat);
        }
    }
    CHECK(accepted > 100);
}

}  // namespace
}  // namespace scarab
