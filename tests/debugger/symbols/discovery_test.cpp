#include "debugger/symbols/discovery.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "support/catch.hpp"
#include "support/programs.hpp"
#include "support/rom_image.hpp"

namespace scarab::debugger {
namespace {

namespace fs = std::filesystem;
using Catch::Matchers::EndsWith;
using Catch::Matchers::StartsWith;

std::string names_beside(const fs::path& rom) {
    std::string names;
    for (const fs::path& path : symbol_files_beside(rom)) {
        names += (names.empty() ? "" : " ") + path.filename().string();
    }
    return names;
}

// Forty routines of different lengths, with `inserted` after the first few. The labels of calls
// within a routine are left out of the map.
fs::path build_routines(const test::ScratchFolder& folder, std::string_view inserted) {
    std::string calls;
    std::string routines;
    std::mt19937 random{1};
    for (int index = 0; index < 40; ++index) {
        calls += fmt::format("bsr routine{}\n", index);
        routines += fmt::format(
            "routine{}: bsr 1f\n.rept {}\nadd.l #{},0xFF8000\n.endr\n1: rts\n{}\n", index,
            2 + random() % 9, 0x10000 + random() % 0x1000000, index == 5 ? inserted : "");
    }
    return test::assemble_cartridge(folder, calls + "idle: bra idle\n" + routines);
}

SymbolFile symbols_with(fs::path rom, const char* extension) {
    return *read_symbol_file(rom.replace_extension(extension));
}

TEST_CASE("Files with the ROM's name are found in any letter case, the richest first",
          "[discovery]") {
    const test::ScratchFolder folder;
    for (const char* name : {"Game.bin", "GAME.MAP", "game.lst", "game.bin.sym", "Game.elf",
                             "game.txt", "game2.sym", "symbol.txt"}) {
        test::write_text(folder / name, name);
    }
    fs::create_directory(folder / "game.cof");
    CHECK(names_beside(folder / "Game.bin") == "Game.elf game.lst game.bin.sym GAME.MAP");
    CHECK(names_beside(folder / "Game.elf") == "game.lst GAME.MAP");
    CHECK(names_beside(folder / "missing/game.bin").empty());
}

TEST_CASE("SGDK's files belong to rom.bin and its copies, and to no other ROM", "[discovery]") {
    const test::ScratchFolder folder;
    for (const char* name : {"rom.bin", "copy.md", "rom.out", "symbol.txt"}) {
        test::write_text(folder / name, "one");
    }
    test::write_text(folder / "other.bin", "two");
    CHECK(names_beside(folder / "rom.bin") == "rom.out symbol.txt");
    CHECK(names_beside(folder / "copy.md") == "rom.out symbol.txt");
    CHECK(names_beside(folder / "other.bin").empty());
}

TEST_CASE("The symbols of an earlier build do not fit, and those of this one do", "[discovery]") {
    const test::ScratchFolder folder;
    const fs::path path = build_routines(folder, "");
    Bytes rom = test::read_bytes(path);
    SymbolFile list = symbols_with(path, ".sym");
    SymbolFile guessed = list;
    guessed.format = "ASM68K symbol file";
    SymbolFile listing = list;
    listing.excerpts = {{0, rom}};
    const Bytes rebuilt = test::read_bytes(build_routines(folder, "nop\nnop\nnop"));

    rom.resize(0x20000, 0xFF);
    for (const SymbolFile* file : {&list, &guessed, &listing}) {
        CHECK_FALSE(misfit(*file, rom));
        CHECK_THAT(misfit(*file, rebuilt).value_or(""),
                   StartsWith(fmt::format("{}: this {} does not fit the ROM: ", list.path.string(),
                                          file->format)));
    }
}

TEST_CASE("Another game's symbols do not fit", "[discovery]") {
    const test::ScratchFolder folder;
    fs::copy_file(test::project_path("tests/fixtures/cartridges/floor.s"), folder / "floor.s");
    const fs::path floor = test::assemble_file(folder / "floor.s");
    const fs::path other = build_routines(folder, "");
    std::vector extensions{".sym"};
#ifdef SCARAB_HAS_LIBDW
    extensions.push_back(".elf");
#endif
    for (const char* extension : extensions) {
        CHECK_FALSE(misfit(symbols_with(floor, extension), test::read_bytes(floor)));
        CHECK(misfit(symbols_with(floor, extension), test::read_bytes(other)));
        CHECK(misfit(symbols_with(other, extension), test::read_bytes(floor)));
    }
}

TEST_CASE("Labels past the ROM's end do not fit, unless they may be save RAM", "[discovery]") {
    const Bytes rom = test::RomImage{}.bytes;
    const auto larger = parse_symbols(bytes_of("200 T go\n20000 T a\n21000 T b\n22000 T c\n"));
    CHECK_THAT(misfit(*larger, rom).value_or(""),
               EndsWith("3 of its labels lie past the ROM's end at $000400"));
    const auto saves = parse_symbols(bytes_of("200 T go\n200001 B a\n200003 B b\n200005 B c\n"));
    CHECK_FALSE(misfit(*saves, rom));
    CHECK_FALSE(misfit(*saves, {}));
}

TEST_CASE("Missing labels, equates, patches and Z80 code do not make a right file a misfit",
          "[discovery]") {
    const test::ScratchFolder folder;
    const fs::path path = build_routines(folder, "");
    const Bytes rom = test::read_bytes(path);
    const SymbolFile whole = symbols_with(path, ".sym");
    SymbolFile guessed =
        *read_symbol_file(test::project_path("tests/fixtures/symbols/probe-asm68k.sym"));
    std::mt19937 random{5};
    for (int round = 0; round < 20; ++round) {
        SymbolFile file = whole;
        std::erase_if(file.symbols, [&](const Symbol&) { return random() % 3 == 0; });
        CHECK_FALSE(misfit(file, rom));

        guessed.symbols = file.symbols;
        while (guessed.symbols.size() < 80) {
            guessed.symbols.push_back({"equate", static_cast<u32>(random() % rom.size())});
        }
        std::ranges::sort(guessed.symbols, {}, &Symbol::address);
        CHECK_FALSE(misfit(guessed, rom));

        Bytes driver(0x400);
        std::ranges::generate(driver, [&] { return static_cast<u8>(random()); });
        file.excerpts = {{0, rom}, {0, driver}};
        Bytes patched = rom;
        std::fill_n(patched.begin() + 0x400 + random() % 0x400, 24, 0x4E);
        CHECK_FALSE(misfit(file, patched));
    }
}

TEST_CASE("A listing shows that a few bytes near the end have moved", "[discovery]") {
    std::mt19937 random{9};
    Bytes rom(0x8000);
    std::ranges::generate(rom, [&] { return static_cast<u8>(random()); });
    SymbolFile listing;
    listing.excerpts = {{0, rom}};
    rom.insert(rom.begin() + 0x7F00, {0x4E, 0x71});
    CHECK_THAT(misfit(listing, rom).value_or(""),
               EndsWith("what it shows at $007F00 is at $007F02 in the ROM"));
}

}  // namespace
}  // namespace scarab::debugger
