// The sample cartridge as people have ROMs: badly dumped, badly built, and packed in every way.
#include <random>

#include "base/text.hpp"
#include "formats/archive.hpp"
#include "formats/vgm_writer.hpp"
#include "rig.hpp"
#include "sample/sample_cartridge.hpp"
#include "support/rom_image.hpp"
#include "support/rom_layouts.hpp"

namespace scarab {
namespace {

using namespace std::string_view_literals;

struct OddFile {
    std::string name;
    Bytes bytes;
    std::string cause{};  // of its refusal
};

class OddRoms {
protected:
    static constexpr int frames = 20;

    [[nodiscard]] bool has_sample() const {
        if (clean.empty()) {
            test::skip("this build has no sample cartridge");
        }
        return !clean.empty();
    }

    [[nodiscard]] test::RomImage image() const {
        test::RomImage copy;
        copy.bytes = clean;
        return copy;
    }

    [[nodiscard]] static Bytes resized(Bytes bytes, std::size_t size, u8 filler = 0xFF) {
        bytes.resize(size, filler);
        return bytes;
    }

    [[nodiscard]] Bytes smd() const {
        return test::as_smd(resized(clean, (clean.size() + 0x3FFF) / 0x4000 * 0x4000));
    }

    [[nodiscard]] Bytes behind_copier_header() const {
        Bytes bytes = resized(clean, clean.size() + 2);
        bytes.insert(bytes.begin(), 512, 0);
        return bytes;
    }

    [[nodiscard]] Bytes with_noise(std::size_t first, std::size_t end) const {
        std::mt19937 random{first};
        Bytes bytes = clean;
        std::generate(&bytes[first], bytes.data() + end, [&] { return static_cast<u8>(random()); });
        return bytes;
    }

    [[nodiscard]] static Bytes plain_text(std::string_view text) {
        return {text.begin(), text.end()};
    }

    [[nodiscard]] static Bytes zip(const std::vector<ArchiveMember>& members) {
        return *make_zip(members);
    }

    [[nodiscard]] auto load(const OddFile& file) const {
        REQUIRE(write_file(folder / file.name, file.bytes));
        return cartridge::Rom::load(folder / file.name);
    }

    [[nodiscard]] Recorder played(const OddFile& file) const {
        const auto rom = load(file);
        REQUIRE((rom ? "" : rom.error().message).empty());
        const RomHeader& header = (*rom)->header();
        CHECK(printable(header.title() + header.serial) == header.title() + header.serial);
        Machine machine{*rom, {}};
        Recorder recorder;
        while (machine.state().schedule.frame < frames) {
            machine.run_frame(recorder);
        }
        return recorder;
    }

    test::ScratchFolder folder;
    const Bytes clean{sample_rom().begin(), sample_rom().end()};
    const ArchiveMember readme{"README.TXT", plain_text("A game for the SEGA Genesis\r\n")};
};

TEST_CASE_METHOD(OddRoms, "An odd ROM file plays like the clean one") {
    if (!has_sample()) {
        return;
    }
    Bytes twice = resized(clean, cartridge::padded_size(clean.size()));
    twice.insert(twice.end(), clean.begin(), clean.end());
    const Bytes apple_double = resized(plain_text("\0\5\x16\7\0\2\0\0Mac OS X"sv), 4096, 0);
    const std::vector<OddFile> files{
        {"odd length.bin", resized(clean, clean.size() + 1)},
        {"padded with zeros.bin", resized(clean, 4 << 20, 0)},
        {"largest.bin", resized(clean, cartridge::rom_size_limit)},
        {"overdump.bin", twice},
        {"wrong checksum.bin", image().text(0x18E, "\xDE\xAD").bytes},
        {"blank header.bin", image().text(0x100, std::string(0x100, '\0')).bytes},
        {"code for a header.bin", with_noise(0x100, 0x200)},
        {"noise after SEGA.bin", with_noise(0x110, 0x200)},
        {"indented system.bin", image().text(0x100, " SEGA MEGA DRIVE").bytes},
        {"escapes in title.bin", image().text(0x150, "\x1B]0;%n%s\x07\r\n\x9B\x81").bytes},
        {"ROM ends first.bin", image().number(0x1A0, 0xFFFFFFFF).number(0x1A4, 0).bytes},
        {"save RAM everywhere.bin", image().save_ram(0, 0xFFFFFFFF).bytes},
        {"save RAM backwards.bin", image().save_ram(0x3FFFFF, 0x200001).bytes},
        {"save RAM in work RAM.bin", image().save_ram(0xFF0000, 0xFFFFFF).bytes},
        {"save RAM of one byte.bin", image().save_ram(0x3FFFFF, 0x3FFFFF).bytes},
        {"no region.bin", image().text(0x1F0, "\xFF\xFF\xFF").bytes},
        {"copier.smd", smd()},
        {"copier misnamed.bin", smd()},
        {"copier plain.bin", behind_copier_header()},
        {"plain misnamed.smd", clean},
        {"plain misnamed.zip", clean},
        {"swapped.bin", test::as_swapped(clean)},
        {"swapped odd length.bin", resized(test::as_swapped(clean), clean.size() + 1)},
        {"-Игра ソニック (é) [!] 100%.BIN", clean},
        {"\xE9\x83\x5C", clean},
        {"game.bin.gz", *gzipped(clean)},
        {"padded.gz", resized(*gzipped(smd()), 1 << 20, 0)},
        {"readme.zip", zip({readme, {"empty", {}}, {"game.bin", clean}})},
        {"folders.zip", zip({{"v1.0/docs/a.txt", {'a'}}, {"v1.0/out/rom.bin", clean}})},
        {"mac.zip", zip({{"game.md", clean},
                         {"__MACOSX/._game.md", apple_double},
                         {".DS_Store", resized(plain_text("\0\0\0\1Bud1"sv), 6148, 0)}})},
        {"scripts.zip", zip({{"Игра/ソニック 2.SMD", smd()}})},
        {"outside.zip", zip({{"../../\x1B[2Jgame", clean}})},
        {"same twice.zip", zip({{"game.bin", clean}, {"out/rom.bin", clean}})},
        {"zip misnamed.bin", zip({{"game.txt", test::as_swapped(clean)}})},
    };
    const Recorder expected = played({"clean.bin", clean});
    REQUIRE(expected.pictures.front() != expected.pictures.back());
    for (const OddFile& file : files) {
        INFO(printable(file.name));
        const Recorder recorder = played(file);
        CHECK(recorder.pictures == expected.pictures);
        CHECK((recorder.sound == expected.sound));
    }
}

TEST_CASE_METHOD(OddRoms, "A damaged ROM that is still one runs, whatever it then does") {
    if (!has_sample()) {
        return;
    }
    const std::vector<OddFile> files{
        {"vectors alone.bin", resized(image().number(4, 8).bytes, 10)},
        {"header alone.bin", resized(clean, 0x200)},
        {"cut in its code.bin", resized(clean, 0x401)},
        {"odd entry.bin", image().number(4, 0x201).bytes},
        {"odd stack.bin", image().number(0, 1).bytes},
        {"entry at a port.bin", image().number(4, 0xC00000).bytes},
        {"noise for vectors.bin", with_noise(0, 0x100)},
        {"noise for code.bin", with_noise(0x200, clean.size())},
        {"claims a mapper.bin", image().text(0x100, "SEGA SSF").bytes},
        {"claims a lock-on.bin", image().text(0x180, "GM MK-1563 -00").bytes},
        {"claims a split board.bin", image().text(0x180, "GM T-172026-00").bytes},
    };
    for (const OddFile& file : files) {
        INFO(file.name);
        CHECK(played(file).pictures.size() >= frames);
    }
}

TEST_CASE_METHOD(OddRoms, "A file that cannot be played is refused with its name and the cause") {
    if (!has_sample()) {
        return;
    }
    const Bytes packed = zip({{"game.bin", clean}});
    Bytes flipped = packed;
    flipped[packed.size() / 2] ^= 0x10;
    const auto fixture = [](const char* name) {
        return test::read_bytes(test::project_path("tests/fixtures/archives") / name);
    };
    const std::string no_rom = "not a Genesis ROM: it ";
    const std::string damaged = "the archive is damaged or cut short";
    const std::vector<OddFile> files{
        {"empty.bin", {}, "the file is empty"},
        {"one byte.bin", {0}, no_rom + "has neither"},
        {"cut in its header.bin", resized(clean, 0x180), no_rom + "has neither"},
        {"zeros.bin", Bytes(0x8000), no_rom + "has neither"},
        {"erased.bin", Bytes(0x8000, 0xFF), no_rom + "has neither"},
        {"web page.bin", plain_text("<!DOCTYPE html><title>404</title>"), no_rom + "has neither"},
        {"rom.out", plain_text("\177ELF\1\2\1\0"sv), no_rom + "is an ELF file"},
        {"hack.ips", plain_text("PATCHEOF"), no_rom + "is an IPS patch"},
        {"game.z01", plain_text("PK\7\x08PK\3\4"), no_rom + "is a zip archive in parts"},
        {"game.rar", plain_text("Rar!\x1A\7\1\0"sv), no_rom + "is a RAR archive"},
        {"game.xz", plain_text("\3757zXZ\0"sv), no_rom + "is packed with xz"},
        {"huge.bin", resized(clean, cartridge::rom_size_limit + 1),
         "larger than the limit of 32 MB"},
        {"cut.smd", resized(smd(), 0x3000), "an SMD file that is cut short"},
        {"cut.zip", resized(packed, packed.size() / 2), damaged},
        {"mark alone.zip", resized(packed, 4), damaged},
        {"flipped.zip", flipped, "the archive is "},
        {"cut.gz", resized(*gzipped(clean), 1000), damaged},
        {"cut.7z", resized(fixture("solid.7z"), 100), damaged},
        {"encrypted.zip", fixture("encrypted.zip"), "the archive is encrypted"},
        {"encrypted.7z", fixture("encrypted-names.7z"), "the archive is encrypted"},
        {"empty.zip", zip({}), "the archive holds no Genesis ROM"},
        {"readme.zip", zip({readme}), R"(the archive holds no Genesis ROM, only "README.TXT")"},
        {"nested.zip", zip({{"in\x1B.zip", packed}}),
         R"(the archive holds no Genesis ROM, only "in?.zip")"},
        {"two.zip", zip({{"us.bin", clean}, {"eu.bin", image().text(0x1F0, "E  ").bytes}}),
         R"(the archive holds more than one Genesis ROM; unpack one of "us.bin", "eu.bin")"},
    };
    for (const OddFile& file : files) {
        const auto rom = load(file);
        CHECK_THAT(rom ? "accepted" : rom.error().message,
                   Catch::StartsWith((folder / file.name).string() + ": " + file.cause));
    }
    CHECK(cartridge::Rom::load(folder.path()).error().message.ends_with("Is a directory"));
    CHECK(cartridge::Rom::load("/dev/zero")
              .error()
              .message.starts_with("/dev/zero: larger than the limit"));
}

}  // namespace
}  // namespace scarab
