#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "base/text.hpp"
#include "formats/symbols/symbol_file.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"

namespace scarab {
namespace {

using Catch::Matchers::StartsWith;

// Real output of each tool. Expected values below were read from the listings and hex dumps.
const std::pair<std::string_view, std::string_view> probes[] = {
    {"probe-snasm2.map", "SNASM68K map"},
    {"probe-snasm2-sections.map", "SNASM68K map"},
    {"probe-snasm2.lst", "SNASM68K listing"},
    {"probe-snasm2.cof", "SNASM68K COFF file"},
    {"probe-asm68k.sym", "ASM68K symbol file"},
    {"probe-asm68k-lines.sym", "ASM68K symbol file"},
    {"probe-asm68k-sections.sym", "ASM68K symbol file"},
    {"probe-asm68k-gaps.sym", "ASM68K symbol file"},
    {"probe-asm68k.lst", "ASM68K listing"},
    {"probe-psylink.sym", "ASM68K symbol file"},
    {"probe-psylink.map", "PSYLINK map"},
    {"probe-as.map", "AS map"},
    {"probe-as.lst", "AS listing"},
    {"probe-vasm.lst", "vasm listing"},
    {"probe-ld.map", "ld map"},
};

std::string content_of(const std::filesystem::path& path) {
    return std::string{text_of(test::read_bytes(path))};
}

std::string probe(std::string_view name) {
    return content_of(test::project_path("tests/fixtures/symbols") / name);
}

SymbolFile symbols_in(std::string_view content) {
    auto file = parse_symbols(bytes_of(content));
    INFO((file ? "" : file.error().message));
    REQUIRE(file);
    return std::move(*file);
}

std::string refusal_of(std::string_view content) {
    const auto file = parse_symbols(bytes_of(content));
    REQUIRE(!file);
    return file.error().message;
}

// Such as "Start=200 Start@loop=206".
std::string names_in(const SymbolFile& file, SymbolKind kind) {
    std::string names;
    for (const Symbol& symbol : file.symbols) {
        if (symbol.kind == kind) {
            names +=
                fmt::format("{}{}={:X}", names.empty() ? "" : " ", symbol.name, symbol.address);
        }
    }
    return names;
}

// "FILE:LINE" of each record that covers the address.
std::string lines_at(const SymbolFile& file, u32 address) {
    std::string found;
    for (const LineRecord& record : file.lines) {
        if (address - record.address < record.size) {
            found += fmt::format("{}:{}", file.sources.at(record.source).name, record.line);
        }
    }
    return found;
}

std::string with_line_ends(std::string_view text, std::string_view line_end) {
    std::string changed;
    for (const char letter : text) {
        if (letter == '\n') {
            changed += line_end;
        } else if (letter != '\r') {
            changed += letter;
        }
    }
    return changed;
}

void check_as_saved_by_other_tools(const std::string& content) {
    const SymbolFile original = symbols_in(content);
    CHECK(symbols_in(content + '\x1A') == original);
    if (content.find('\0') == std::string::npos) {
        CHECK(symbols_in("\xEF\xBB\xBF" + content) == original);
        for (const std::string_view line_end : {"\n", "\r\n", "\r"}) {
            CHECK(symbols_in(with_line_ends(content, line_end)) == original);
        }
    }
}

TEST_CASE("A symbol file is known by its content under any name and line ends", "[symbols]") {
    const test::ScratchFolder folder;
    for (const auto& [name, format] : probes) {
        INFO(name);
        test::write_text(folder / "game.dat", probe(name));
        const auto file = read_symbol_file(folder / "game.dat");
        REQUIRE(file);
        CHECK(file->format == format);
        CHECK(file->warning.empty());
        check_as_saved_by_other_tools(probe(name));
    }
}

TEST_CASE("A symbol file gives the same with tabs for its spaces, or spaces for its tabs",
          "[symbols]") {
    const test::ScratchFolder folder;
    for (const auto& [name, format] : probes) {
        if (probe(name).find('\0') != std::string::npos) {
            continue;
        }
        const SymbolFile original = symbols_in(probe(name));
        test::write_text(folder / "probe", probe(name));
        for (const char* command : {"expand probe", "unexpand -a probe"}) {
            CAPTURE(name, command);
            const SymbolFile changed = symbols_in(test::run_command(folder.path(), command).output);
            CHECK(changed.symbols == original.symbols);
            CHECK(changed.lines == original.lines);
            CHECK(changed.warning.empty());
        }
    }
}

TEST_CASE("Every sample symbol file gives the values listed for it", "[symbols]") {
    const auto folder = test::shared_folder("samples");
    if (!folder) {
        return;
    }
    const std::string table = content_of(*folder / "samples.tsv");
    int checked = 0;
    LineReader rows{table};
    while (auto row = rows.next()) {
        const std::string_view name = take_word(*row);
        const std::string_view format = take_word(*row);
        if (!name.starts_with("probe-") && format != "nm" && format != "convsym-log") {
            continue;
        }
        INFO(name);
        const std::string content = content_of(*folder / name);
        const SymbolFile file = symbols_in(content);
        std::vector<std::string> facts{fmt::format("count={}", file.symbols.size())};
        for (const Symbol& symbol : file.symbols) {
            facts.push_back(fmt::format("{}={:06X}", symbol.name, symbol.address));
        }
        std::string_view expected = row->substr(row->rfind('\t'));
        for (auto fact = take_word(expected); !fact.empty(); fact = take_word(expected)) {
            INFO(fact);
            CHECK(std::ranges::count(facts, fact) == 1);
        }
        CHECK(file.warning.empty());
        check_as_saved_by_other_tools(content);
        ++checked;
    }
    CHECK(checked > 0);
}

TEST_CASE("Local labels stay under their parent", "[symbols]") {
    constexpr std::string_view unpack = "Unpack_Floor_Data_To_Work_Ram_Long_Name";
    const auto locals = [](std::string_view name) {
        return names_in(symbols_in(probe(name)), SymbolKind::Local);
    };
    for (const auto* name :
         {"probe-snasm2.map", "probe-snasm2.lst", "probe-asm68k.lst", "probe-asm68k-lines.sym"}) {
        INFO(name);
        CHECK(locals(name) == fmt::format("Start@loop=206 MainLoop@loop=218 {}@copy=222", unpack));
    }
    const std::string of_as = fmt::format("Start.loop=204 MainLoop.loop=216 {}.copy=220", unpack);
    CHECK(locals("probe-as.map") == of_as);
    CHECK(locals("probe-as.lst") == of_as);
    CHECK(locals("probe-vasm.lst") ==
          fmt::format("Start.loop=204 MainLoop.loop=214 {}.copy=21E", unpack));
    CHECK(locals("probe-snasm2.cof") == "First@part=202");
}

TEST_CASE("Equates are constants and a tool's own names are left out", "[symbols]") {
    const auto names = [](std::string_view name, SymbolKind kind) {
        return names_in(symbols_in(probe(name)), kind);
    };
    using enum SymbolKind;
    CHECK(names("probe-as.lst", Constant) == "Lives=3 VdpData=C00000");
    CHECK(names("probe-snasm2.cof", Constant) == "Lives=3 PlayerX=FF8000");
    CHECK(names("probe-asm68k-lines.sym", Constant) == "Lives=3 VdpData=C00000 Minus=FFFFFE");
    CHECK(names("probe-psylink.map", Label) == "START=200 TITLE=20A SCORE=FF0000");
    CHECK(names("probe-psylink.sym", Label) == "START=200 hidden=206 TITLE=20A SCORE=FF0000");
    CHECK(names("probe-ld.map", Label) ==
          "Start=200 Unpack_Floor_Data=20A Title=20C Score=FF0000 _bend=FF0004");
}

TEST_CASE("A later section of an SNASM68K map counts from its own address", "[symbols]") {
    CHECK(names_in(symbols_in(probe("probe-snasm2-sections.map")), SymbolKind::Label) ==
          "Vectors=0 Start=200 Title=214 Score=FF0000 Floor=FF0004 Pad=FF0404");
}

TEST_CASE("Line records name the one line that made an address", "[symbols]") {
    struct Case {
        std::string_view file;
        u32 address;
        std::string_view line;  // a listing that stands in for its source has no name here
    };
    const Case cases[] = {
        {"probe-snasm2.map", 0x206, "PROBE.68K:20"},
        {"probe-snasm2.map", 0x21C, "SUB.68K:2"},
        {"probe-snasm2-sections.map", 0x219, "SECT.68K:15"},
        {"probe-snasm2-sections.map", 0x21A, ""},
        {"probe-snasm2.cof", 0x207, "C:/DATA.68K:8"},
        {"probe-snasm2.cof", 0x208, "C:/MORE.68K:1"},
        {"probe-snasm2.cof", 0x20B, "C:/DATA.68K:10"},
        {"probe-snasm2.cof", 0x20C, ""},
        {"probe-snasm2.lst", 0x1FF, ":19"},
        {"probe-snasm2.lst", 0x208, ":22"},
        {"probe-snasm2.lst", 0xFF0102, ":40"},
        {"probe-asm68k-lines.sym", 0x000, R"(C:\PROBE.68K:16)"},
        {"probe-asm68k-lines.sym", 0x208, R"(C:\PROBE.68K:20)"},
        {"probe-asm68k-lines.sym", 0x212, R"(C:\PROBE.68K:24)"},
        {"probe-asm68k-lines.sym", 0x222, R"(C:\SUB.68K:5)"},
        {"probe-asm68k-lines.sym", 0x242, ""},
        {"probe-asm68k-gaps.sym", 0x202, R"(C:\GAP.68K:303)"},
        {"probe-asm68k-gaps.sym", 0x20C, R"(C:\GAP.68K:508)"},
        {"probe-asm68k.lst", 0x000, ":16"},
        {"probe-asm68k.lst", 0x226, ":33"},
        {"probe-asm68k.lst", 0x23B, ":35"},
        {"probe-asm68k.lst", 0x23C, ""},
        {"probe-as.map", 0x004, "probe.asm:15"},
        {"probe-as.map", 0x206, "probe.asm:18"},
        {"probe-as.lst", 0x206, "probe.asm:18"},
        {"probe-as.lst", 0x239, "probe.asm:30"},
        {"probe-vasm.lst", 0x206, "probe.asm:13"},
        {"probe-vasm.lst", 0x21E, "sub.asm:4"},
        {"probe-vasm.lst", 0x236, "probe.asm:20"},
    };
    for (const auto& [file, address, line] : cases) {
        INFO(fmt::format("{} at ${:X}", file, address));
        CHECK(lines_at(symbols_in(probe(file)), address) == line);
    }
    CHECK(symbols_in(probe("probe-snasm2.map")).coarse);
    CHECK(!symbols_in(probe("probe-snasm2.cof")).coarse);
}

TEST_CASE("ASM68K's padding does not claim the address it is listed at", "[symbols]") {
    const SymbolFile file = symbols_in(
        "00000200 07                         Lives\tdc.b\t7\n"
        "00000202 00                         \teven\n"
        "00000202 4E75                       Done\trts\n");
    CHECK(lines_at(file, 0x202) == ":3");
}

TEST_CASE("A listing gives its source text and the bytes it shows", "[symbols]") {
    const SymbolFile file = symbols_in(probe("probe-vasm.lst"));
    CHECK(file.sources.at(1).quoted.at(3) == SourceFile::Line{4, ".copy   move.w  d0,(a0)"});
    CHECK(file.excerpts.at(0) == RomExcerpt{0, {0x00, 0xFF, 0xFE, 0x00, 0x00, 0x00, 0x02, 0x00}});
}

TEST_CASE("An ELF file gives what nm does and the lines of its DWARF", "[symbols]") {
    const test::ScratchFolder folder;
    test::write_text(folder / "game.s",
                     ".org 0x200\n"
                     "start: move.w #0x2700,sr\n"
                     "\n"
                     "spin: nop\n"
                     "bra.s spin\n"
                     ".bss\n"
                     "score: .space 4\n");
    const std::string options = GENERATE("--gdwarf-2", "--gdwarf-5");
    test::assemble_file(folder / "game.s", options);
    constexpr std::string_view labels = "start=200 spin=204 score=FF8000";
    CHECK(names_in(symbols_in(content_of(folder / "game.sym")), SymbolKind::Label) == labels);
#ifdef SCARAB_HAS_LIBDW
    const SymbolFile elf = symbols_in(content_of(folder / "game.elf"));
    const std::string source = std::filesystem::canonical(folder / "game.s").string();
    CHECK(names_in(elf, SymbolKind::Label) == labels);
    CHECK(lines_at(elf, 0x203) == source + ":2");
    CHECK(lines_at(elf, 0x204) == source + ":4");
    CHECK(lines_at(elf, 0x206) == source + ":5");
    CHECK(lines_at(elf, 0x208).empty());
    CHECK_THAT(refusal_of(content_of(folder / "game.o")),
               StartsWith("this ELF file is not linked"));
#else
    CHECK_THAT(refusal_of(content_of(folder / "game.elf")), StartsWith("this ELF file cannot be"));
#endif
}

TEST_CASE("nm's sizes and undefined names are no symbols", "[symbols]") {
    const SymbolFile file = symbols_in(
        "         U missing\n"
        "00000010 A tiles_size\n"
        "00000200 T main\tC:/game/main.c:12\n"
        "00000240 00000008 t alg.80\n"
        "e0ff0054 B vintCB\n");
    CHECK(file.symbols ==
          std::vector<Symbol>{{"main", 0x200}, {"alg.80", 0x240}, {"vintCB", 0xFF0054}});
    CHECK(lines_at(file, 0x200) == "C:/game/main.c:12");
}

TEST_CASE("A plain list is read as convsym and people write it", "[symbols]") {
    const std::pair<std::string_view, std::string_view> cases[] = {
        {"18E: checksum\nAEC: music\nBEE: face\n", "checksum=18E music=AEC face=BEE"},
        {"Start 000200\nFace1 FF0000\n", "Start=200 Face1=FF0000"},
        {"; RAM\nscore:\tequ\t$FFFF8000 ; BCD\n", "score=FF8000"},
        {"start = 0x200\nnext = 1024\n", "start=200 next=400"},
        {"start,$ABC\n", "start=ABC"},
    };
    for (const auto& [list, labels] : cases) {
        INFO(list);
        CHECK(names_in(symbols_in(list), SymbolKind::Label) == labels);
    }
    CHECK(refusal_of("Face1 FF0000\n") ==
          R"(this plain list is ambiguous: in line 1, "Face1 FF0000", put a $ before the address)");
}

TEST_CASE("What is left out of a symbol file is reported", "[symbols]") {
    CHECK_THAT(symbols_in("200 a1\n202 go\nwhat is this\n204 on\n").warning,
               StartsWith(R"(line 3: "what is this" is not a symbol)"));
    CHECK_THAT(symbols_in("200 go\n202 " + std::string(symbol_name_limit + 1, 'x')).warning,
               StartsWith("names of more than 1024 bytes"));

    std::string map = probe("probe-snasm2.map");
    CHECK_THAT(symbols_in(map.substr(0, map.find("RomEnd"))).warning, StartsWith("cut short"));
    map.erase(map.find("  MainLoop"), 2);
    CHECK_THAT(symbols_in(map).warning, StartsWith("line 12: "));
}

TEST_CASE("A file that is no symbol file is refused with the cause", "[symbols]") {
    CHECK(refusal_of("") == "not a symbol file: it is empty");
    CHECK_THAT(refusal_of("Dear reader,\nbad face\n"), StartsWith("not a symbol file: no map"));
    CHECK_THAT(refusal_of({"\0\xFF\xFE\0SEGA", 8}), StartsWith("not a symbol file: it holds zero"));
    CHECK(refusal_of(probe("probe-asm68k.sym").substr(0, 15)) ==
          "this ASM68K symbol file is cut short in the middle of a record");
    CHECK_THAT(refusal_of(probe("probe-snasm2.cof").substr(0, 300)),
               StartsWith("this SNASM68K COFF file is cut short"));

    const test::ScratchFolder folder;
    const std::filesystem::path path = folder / "notes.map";
    test::write_text(path, "to the north, a cave\n");
    const auto file = read_symbol_file(path);
    REQUIRE(!file);
    CHECK_THAT(file.error().message, StartsWith(path.string() + ": not a symbol file"));
}

TEST_CASE("More symbols than the limit are refused", "[symbols]") {
    std::string list;
    for (std::size_t count = 0; count <= symbol_count_limit; ++count) {
        list += "00 T a\n";
    }
    CHECK(refusal_of(list) == "this nm list holds more than 1000000 symbols, which is the limit");
}

TEST_CASE("A name cannot steer a terminal and is always UTF-8", "[symbols]") {
    CHECK(names_in(
              symbols_in("00000200 T a\x1B[2J\n00000202 T caf\x82\n00000204 T \xC3\xA9t\xC3\xA9\n"),
              SymbolKind::Label) == "a?[2J=200 caf\uFFFD=202 \u00E9t\u00E9=204");
}

bool is_sound_result(std::string_view content) {
    const auto file = parse_symbols(bytes_of(content));
    if (!file) {
        return !file.error().message.empty() &&
               printable(file.error().message) == file.error().message;
    }
    const auto sound_symbol = [](const Symbol& symbol) {
        return symbol.address <= 0xFFFFFF && printable(symbol.name) == symbol.name;
    };
    const auto sound_line = [&](const LineRecord& record) {
        return record.source < file->sources.size() && record.line > 0 && record.size > 0;
    };
    return std::ranges::is_sorted(file->symbols, {}, &Symbol::address) &&
           std::ranges::is_sorted(file->lines, {}, &LineRecord::address) &&
           std::ranges::all_of(file->symbols, sound_symbol) &&
           std::ranges::all_of(file->lines, sound_line);
}

TEST_CASE("A cut or damaged symbol file gives an error or a sound result", "[symbols]") {
    const test::ScratchFolder folder;
    test::assemble_cartridge(folder, "spin: nop\nbra.s spin");
    std::vector<std::string> files{content_of(folder / "game.elf"), content_of(folder / "game.sym"),
                                   "200: start\n@loop = $204\nscore equ $FF8000\n"};
    for (const auto& [name, format] : probes) {
        files.push_back(probe(name));
    }
    std::mt19937 random{1};
    for (std::size_t index = 0; index < files.size(); ++index) {
        for (int round = 0; round < 300; ++round) {
            std::string content = files[index];
            for (auto edits = 1 + random() % 4; edits > 0 && !content.empty(); --edits) {
                const std::size_t place = random() % content.size();
                switch (random() % 4) {
                    case 0: content.resize(place); break;
                    case 1: content.erase(place, random() % 32); break;
                    case 2: content[place] = content[random() % content.size()]; break;
                    default: content[place] = static_cast<char>(random()); break;
                }
            }
            INFO("file " << index << ", round " << round);
            REQUIRE(is_sound_result(content));
        }
    }
}

}  // namespace
}  // namespace scarab
