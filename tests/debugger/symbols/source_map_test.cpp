#include "debugger/symbols/source_map.hpp"

#include <sys/stat.h>

#include "debugger/symbols/source_files.hpp"
#include "support/c_cartridge.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"

namespace scarab::debugger {
namespace {

namespace fs = std::filesystem;
using Catch::Matchers::EndsWith;

SourceMap sources_of_probes(std::initializer_list<std::string> names) {
    SourceMap sources;
    for (const std::string& name : names) {
        sources.add(*read_symbol_file(test::project_path("tests/fixtures/symbols/" + name)),
                    Space::M68k);
    }
    return sources;
}

// Line 10 of the first file made $200 to $20F, that of the second $210 to $21F, and so on.
SourceMap sources_named(std::initializer_list<std::string> names, const fs::path& path = {}) {
    SymbolFile file;
    file.path = path;
    for (const std::string& name : names) {
        const auto index = static_cast<u32>(file.sources.size());
        file.lines.push_back({0x200 + 0x10 * index, 0x10, index, 10});
        file.sources.push_back({name});
    }
    SourceMap sources;
    sources.add(file, Space::M68k);
    return sources;
}

u32 address_of_line(const SourceMap& sources, std::string_view file, int line) {
    const auto where = sources.locate(file, line);
    INFO((where ? "" : where.error().message));
    REQUIRE(where);
    return where->address;
}

std::string line_at(const SourceMap& sources, u32 address) {
    const auto position = sources.position_of({Space::M68k, address});
    return position ? sources.text_of(*position) : "";
}

TEST_CASE("Line records lead from an address to its line and back", "[sources]") {
    const SourceMap sources = sources_of_probes({"probe-asm68k-lines.sym"});
    CHECK(line_at(sources, 0x202) == "PROBE.68K:18");
    CHECK(line_at(sources, 0x222) == "SUB.68K:5");
    CHECK(line_at(sources, 0x8000).empty());
    CHECK_FALSE(sources.position_of({Space::Z80, 0x202}));
    CHECK(address_of_line(sources, "probe.68k", 19) == 0x204);
    CHECK(address_of_line(sources, "sub.68k", 4) == 0x222);

    const u32 sub = sources.position_of({Space::M68k, 0x222})->file;
    CHECK(sources.address_of({sub, 5}) == Location{Space::M68k, 0x222});
    CHECK_FALSE(sources.address_of({sub, 4}));
    CHECK_THAT(sources.locate("sub.68k", 99).error().message, EndsWith("the last is SUB.68K:7"));
    CHECK_FALSE(sources.locate("sub.68k", 0));

    CHECK(line_at(sources_of_probes({"probe-snasm2.cof"}), 0x204) == "DATA.68K:8");
}

TEST_CASE("A map gives the lines of labels only, until a finer file is added", "[sources]") {
    const SourceMap map = sources_of_probes({"probe-snasm2.map"});
    CHECK(line_at(map, 0x204) == "PROBE.68K:18");
    CHECK(address_of_line(map, "PROBE.68K", 23) == 0x212);
    CHECK_THAT(map.locate("PROBE.68K", 19).error().message, EndsWith("such as PROBE.68K:18"));

    const SourceMap all =
        sources_of_probes({"probe-snasm2.map", "probe-snasm2.lst", "probe-asm68k-lines.sym"});
    CHECK(all.files().size() == 3);
    CHECK(line_at(all, 0x204) == "PROBE.68K:19");
    CHECK(address_of_line(all, "PROBE.68K", 19) == 0x204);
}

#ifdef SCARAB_HAS_LIBDW
TEST_CASE("DWARF lines lead to the source, and do not reach over data", "[sources]") {
    const test::ScratchFolder folder;
    fs::path path = test::assemble_cartridge(folder, "first: nop\nlast: rts\ntable: .long 1, 2");
    SourceMap sources;
    sources.add(*read_symbol_file(path.replace_extension(".elf")), Space::M68k);
    const u32 last = address_of_line(sources, "game.s", 3);
    CHECK(line_at(sources, last - 2) == "game.s:2");
    CHECK(line_at(sources, last + 2).empty());
    CHECK((*sources.lines_of(sources.position_of({Space::M68k, last})->file))[2] == "last: rts");
}
#endif

TEST_CASE("A listing shows its own text where the source is gone", "[sources]") {
    const SourceMap sources =
        sources_of_probes({GENERATE(as<std::string>{}, "probe-snasm2.lst", "probe-asm68k.lst",
                                    "probe-as.lst", "probe-vasm.lst")});
    const auto position = sources.position_of({Space::M68k, 0x200});
    REQUIRE(position);
    CHECK_THAT((*sources.lines_of(position->file))[position->line - 1], EndsWith("#$2700,sr"));
}

TEST_CASE("A file is named by any tail of its path, in DOS or Unix form", "[sources]") {
    const SourceMap sources = sources_named(
        {R"(C:\GAME\SRC\MAIN.68K)", R"(C:\GAME\SRC\UTIL.68K)", R"(C:\GAME\SRC\..\LIB\UTIL.68K)"});
    for (const char* name : {R"(C:\GAME\SRC\MAIN.68K)", "main.68k", R"(src\Main.68k)", "./main.68k",
                             "/home/me/checkout/src/main.68k"}) {
        CHECK(address_of_line(sources, name, 10) == 0x200);
    }
    CHECK(line_at(sources, 0x200) == "MAIN.68K:10");
    CHECK(line_at(sources, 0x220) == "LIB/UTIL.68K:10");
    CHECK(address_of_line(sources, "LIB/UTIL.68K", 10) == 0x220);
    CHECK(sources.locate("util.68k", 10).error().message ==
          "\"util.68k\" could be any of SRC/UTIL.68K, LIB/UTIL.68K");
    CHECK_THAT(sources.locate("ain.68k", 10).error().message,
               EndsWith("the symbols name MAIN.68K, SRC/UTIL.68K, LIB/UTIL.68K"));
    CHECK_FALSE(sources.locate("lib/main.68k", 10));
    CHECK_FALSE(sources.locate("", 10));
    CHECK_FALSE(SourceMap{}.locate("main.68k", 10));

    const SourceMap nested = sources_named({"z80/main.s", "main.s"});
    CHECK(line_at(nested, 0x210) == "main.s:10");
    CHECK(address_of_line(nested, "main.s", 10) == 0x210);
}

TEST_CASE("Source is found near the symbol file by the longest tail of its path", "[sources]") {
    const test::ScratchFolder folder;
    for (const char* name : {"out/release", "src/lib", "inc"}) {
        fs::create_directories(folder / name);
    }
    for (const char* name :
         {"src/main.68k", "src/lib/Util.68k", "out/release/util.68k", "inc/a.i"}) {
        test::write_text(folder / name, name);
    }
    const SourceMap sources =
        sources_named({R"(C:\GAME\SRC\LIB\UTIL.68K)", "MAIN.68K", "../../inc/a.i", "/build/gone.c"},
                      folder / "out/release/rom.out");
    CHECK(sources.lines_of(0)->front() == "src/lib/Util.68k");
    CHECK(sources.lines_of(1)->front() == "src/main.68k");
    CHECK(sources.lines_of(2)->front() == "inc/a.i");
    CHECK(sources.lines_of(3).error().message ==
          "/build/gone.c: not found in or near the folder of its symbol file");
    CHECK_FALSE(sources.lines_of(4));

    fs::remove_all(folder / "src");
    CHECK(sources.lines_of(1)->front() == "src/main.68k");
}

TEST_CASE("Source from DOS or Windows reads as printable lines", "[sources]") {
    const test::ScratchFolder folder;
    test::write_text(folder / "a.s",
                     "\xEF\xBB\xBFgo:\trts\r\n\f\r\n\xC3\xA9\tx\r; caf\x82 \x1B[0m\r\n\x1Ajunk");
    const SourceMap sources = sources_named({"a.s"}, folder / "a.map");
    const auto lines = *sources.lines_of(0);
    CHECK(std::vector(lines.begin(), lines.end()) ==
          std::vector<std::string>{"go:     rts", "", "é       x", "; caf\uFFFD ?[0m"});
}

TEST_CASE("Only a regular file within the limits is read as source", "[sources]") {
    const test::ScratchFolder folder;
    fs::create_directory(folder / "folder.s");
    REQUIRE(mkfifo((folder / "pipe.s").c_str(), 0600) == 0);
    test::write_text(folder / "huge.s", "");
    fs::resize_file(folder / "huge.s", source_size_limit + 1);
    const SourceMap sources = sources_named({"folder.s", "pipe.s", "huge.s"}, folder / "a.map");
    CHECK_FALSE(sources.lines_of(0));
    CHECK_FALSE(sources.lines_of(1));
    CHECK_THAT(sources.lines_of(2).error().message, EndsWith("larger than the limit of 64 MB"));
}

TEST_CASE("An editor's path names the file that a DOS path was found at", "[sources]") {
    const test::ScratchFolder folder;
    fs::create_directories(folder / "src");
    fs::create_directories(folder / "lib");
    test::write_text(folder / "src/main.68k", "nop");
    test::write_text(folder / "lib/main.68k", "nop");
    const SourceMap sources =
        sources_named({"C:\\OLD\\LIB\\MAIN.68K", "MAIN.68K", "gone.s"}, folder / "a.map");
    CHECK(sources.path_of(0) == folder / "lib/main.68k");
    CHECK(sources.path_of(1) == folder / "src/main.68k");
    CHECK_FALSE(sources.path_of(2));
    CHECK(address_of_line(sources, (folder / "lib/main.68k").string(), 10) == 0x200);
    CHECK(address_of_line(sources, (folder / "src/main.68k").string(), 10) == 0x210);
}

TEST_CASE("A line of C begins once, or once for each copy of an unrolled loop", "[sources]") {
    const auto [options, copies] = GENERATE(std::pair{"-O0", 1U}, std::pair{"-O3", 3U});
    const test::ScratchFolder folder;
    const auto game = test::build_c_cartridge(folder, options);
    if (!game) {
        return;
    }
    SourceMap sources;
    sources.add(*read_symbol_file(game->elf), Space::M68k);
    const auto places = sources.locate_all(game->source.string(), game->line("call_hurt"));
    REQUIRE(places);
    CHECK(places->position.line == game->line("call_hurt"));
    CHECK(places->starts.size() == copies);
    CHECK(sources.path_of(places->position.file) == game->source);
}

}  // namespace
}  // namespace scarab::debugger
