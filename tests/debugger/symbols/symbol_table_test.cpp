#include "debugger/symbols/symbol_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <random>
#include <set>

#include "debugger/expressions/rig.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"

namespace scarab::debugger {
namespace {

using Catch::Matchers::EndsWith;
using Catch::Matchers::StartsWith;

SymbolFile symbols_from(std::string_view text) {
    auto file = parse_symbols(bytes_of(text));
    REQUIRE(file);
    return *file;
}

SymbolTable table_from(std::string_view text) {
    SymbolTable table;
    table.add(symbols_from(text));
    return table;
}

SymbolTable table_of_probes(std::initializer_list<std::string> names) {
    SymbolTable table;
    for (const std::string& name : names) {
        table.add(*read_symbol_file(test::project_path("tests/fixtures/symbols/" + name)));
    }
    return table;
}

constexpr Location on_68000(u32 address) {
    return {Space::M68k, address};
}

u32 value_of(const SymbolTable& table, std::string_view name, std::optional<Location> scope = {}) {
    const auto label = table.find(name, scope);
    INFO((label ? "" : label.error().message));
    REQUIRE(label);
    return (*label)->value;
}

TEST_CASE("A place is named by the user, a label, a local, a constant, a mark, in that order",
          "[symbols]") {
    const std::vector<Symbol> names{{"__bss_start", 0xFF0000},
                                    {"Ram", 0xFF0000, SymbolKind::Constant},
                                    {"Old@end", 0xFF0000, SymbolKind::Local},
                                    {"_start", 0xFF0000},
                                    {"score", 0xFF0000}};
    SymbolFile file;
    SymbolTable table;
    for (const Symbol& symbol : names) {
        file.symbols.push_back(symbol);
        table = {};
        table.add(file);
        CHECK(table.at(on_68000(0xFF0000))->name == symbol.name);
    }
    REQUIRE(table.set_user_label(on_68000(0xFF0000), "points"));
    CHECK(table.at(on_68000(0xFF0000))->name == "points");
    CHECK(value_of(table, "score") == 0xFF0000);
    CHECK(table.all().size() == 6);
    CHECK(table.all().front().is_users);

    REQUIRE(table.set_user_label(on_68000(0xFF0000), ""));
    CHECK(table.at(on_68000(0xFF0000))->name == "score");
    CHECK(table.lookup("points") == nullptr);
    CHECK(table.all().size() == 5);
}

TEST_CASE("A constant keeps all its bits, and names a place only in RAM or among the ports",
          "[symbols]") {
    const SymbolTable table = table_of_probes({"probe-snasm2.lst"});
    CHECK(value_of(table, "Minus") == 0xFFFFFFFE);
    CHECK(value_of(table, "PlayerX") == 0xFFFF8000);
    CHECK(table.at(on_68000(3)) == nullptr);
    CHECK(table.label_of(on_68000(0xFF8003)) == "PlayerY+$1");
    CHECK(table.label_of(on_68000(0xC00000)) == "VdpData");
    CHECK(table.label_of(on_68000(0xC00004)).empty());
    CHECK(table.extent_of(on_68000(0xFF8000)) == 2U);
}

TEST_CASE("The files of one build merge, and keep the letter case that one of them knows",
          "[symbols]") {
    const SymbolTable listing = table_of_probes({"probe-asm68k.lst"});
    const SymbolTable both =
        table_of_probes({"probe-asm68k.sym", "probe-asm68k.lst", "probe-asm68k.lst"});
    CHECK(both.all().size() == listing.all().size());
    CHECK(both.label_of(on_68000(0x218)) == "MainLoop+$6");
}

TEST_CASE("A local is found under its parent, and never holds a place", "[symbols]") {
    const SymbolTable table = table_of_probes({"probe-snasm2.map"});
    CHECK(table.at(on_68000(0x206))->name == "Start@loop");
    CHECK(table.label_of(on_68000(0x208)) == "Start+$8");
    CHECK(table.extent_of(on_68000(0x200)) == 0x12U);
    CHECK(table.extent_of(on_68000(0x206)) == 0xCU);
    CHECK(value_of(table, "mainloop@LOOP") == 0x218);
    for (const char* bare : {"@loop", ".loop", "loop"}) {
        CHECK(value_of(table, bare, on_68000(0x204)) == 0x206);
        CHECK(value_of(table, bare, on_68000(0x212)) == 0x218);
    }
    CHECK(table.find("@loop", on_68000(0x21C)).error().message ==
          "no label is called \"@loop\"; did you mean MainLoop@loop or Start@loop?");
}

TEST_CASE("Names that repeat or cannot be typed are changed until they can", "[symbols]") {
    const SymbolTable table = table_from(
        "200 t init\n204 t .loop\n210 t init\n214 t .loop\n220 t init__2\n230 T draw(int, char*)\n"
        "ff0000 b sp\n");
    CHECK(value_of(table, "init") == 0x200);
    CHECK(value_of(table, "init__2") == 0x220);
    CHECK(table.label_of(on_68000(0x212)) == "init__3+$2");
    CHECK(value_of(table, ".loop", on_68000(0x210)) == 0x214);
    CHECK(value_of(table, ".loop__2") == 0x214);
    CHECK(table.label_of(on_68000(0x230)) == "draw_int__char__");
    CHECK(table.label_of(on_68000(0xFF0000)) == "sp_");
}

TEST_CASE("What label_of gives is an expression for the same address", "[symbols]") {
    ExpressionRig rig;
    u32 address = 0xFF1000;
    for (const char* name :
         {"Start", "start", "d0", "hl", "line", "value", "alg.80", "main.w", "ok?", "?x", "a::b<c>",
          "1st", "$x", "größe", ".lit", "VDP_CTRL", "z80"}) {
        rig.add_symbols({{name, address}});
        const std::string label = rig.symbols.label_of(on_68000(address + 2));
        CHECK(rig.address(label) == address_text(on_68000(address + 2)));
        address += 0x10;
    }
}

TEST_CASE("Look-up forgives letter case unless that is ambiguous, and suggests near names",
          "[symbols]") {
    const SymbolTable table = table_from("200 T Draw\n210 T draw\n220 T unpack_floor\n");
    CHECK(value_of(table, "UNPACK_floor") == 0x220);
    CHECK(value_of(table, "draw") == 0x210);
    CHECK_THAT(table.find("DRAW").error().message, StartsWith("\"DRAW\" could be Draw or draw"));
    for (const char* slip : {"unpakc_floor", "unpack_flor", "upack_floors", "floor"}) {
        CHECK_THAT(table.find(slip).error().message, EndsWith("did you mean unpack_floor?"));
    }
    CHECK(table.find("\x1B[2J").error().message == "no label is called \"?[2J\"");
    CHECK_THAT(SymbolTable{}.find("main").error().message, EndsWith("no symbol file is loaded"));
}

TEST_CASE("A label reaches to the next one, but not across a gap, an area or an end mark",
          "[symbols]") {
    SymbolTable table = table_from(
        "200 T main\n20000 T music\n200001 B saved\ne0ff0000 B buffer\ne0ff4000 B _bend\n");
    CHECK(table.label_of(on_68000(0x1FE)).empty());
    CHECK(table.label_of(on_68000(0x1FFFF)) == "main+$1FDFF");
    CHECK(table.label_of(on_68000(0x20FFF)) == "music+$FFF");
    CHECK(table.label_of(on_68000(0x100000)).empty());
    CHECK(table.label_of(on_68000(0xA00000)).empty());
    CHECK(table.label_of(on_68000(0xE03FFF)) == "buffer+$3FFF");
    CHECK(table.label_of(on_68000(0xFF4000)) == "_bend");
    CHECK(table.label_of(on_68000(0xFF4001)).empty());
    CHECK(table.label_of({Space::Z80, 0x200}).empty());
    CHECK_FALSE(table.extent_of(on_68000(0x20000)));

    Bytes rom(0x80000, 0xFF);
    std::fill_n(rom.begin(), 0x28000, 1);
    table.set_rom(rom);
    CHECK(table.label_of(on_68000(0x27FFF)) == "music+$7FFF");
    CHECK(table.label_of(on_68000(0x28000)).empty());
}

TEST_CASE("A label ends with its section, or soon where the file leaves routines out",
          "[symbols]") {
    SymbolFile linked = symbols_from("200 T main\n8000 T data\n");
    linked.linked = true;
    linked.excerpts = {{0, Bytes(0x300)}};
    SymbolTable table;
    table.add(linked);
    CHECK(table.label_of(on_68000(0x2FF)) == "main+$FF");
    CHECK(table.label_of(on_68000(0x300)).empty());

    Bytes padded(0x300, 0xFF);
    std::fill_n(padded.begin(), 0x240, 1);
    table.set_rom(padded);
    CHECK(table.label_of(on_68000(0x23F)) == "main+$3F");
    CHECK(table.label_of(on_68000(0x240)).empty());

    table = table_from("main = $200\ndata = $8000\n");
    CHECK(table.label_of(on_68000(0x11FF)) == "main+$FFF");
    CHECK(table.label_of(on_68000(0x1200)).empty());
}

TEST_CASE("A Z80 file's labels stay in the Z80's space", "[symbols]") {
    SymbolTable table = table_from("200 T start\n");
    table.add(symbols_from("start = $0\nirq = $38\nbig = $123456\n"), Space::Z80);
    CHECK(table.label_of({Space::Z80, 0x3A}) == "irq+$2");
    CHECK(table.at({Space::Z80, 0})->name == "start__2");
    CHECK(table.at(on_68000(0x38)) == nullptr);
    CHECK_FALSE(table.lookup("big")->is_place);
}

TEST_CASE("A user's label must be a free, plain name", "[symbols]") {
    SymbolTable table = table_from("200 T main\n300 T next\n");
    for (const std::string name : {"9lives", "a b", "a+b", "##x", "D0", "hl", "MAIN"}) {
        CHECK_FALSE(table.set_user_label(on_68000(0x210), name));
    }
    CHECK_FALSE(table.set_user_label(on_68000(0x210), std::string(129, 'x')));
    REQUIRE(table.set_user_label(on_68000(0x210), "mine"));
    CHECK(table.set_user_label(on_68000(0x220), "mine").error().message ==
          "mine already stands for $210");
    CHECK(table.set_user_label(on_68000(0x210), "Mine"));
    CHECK(table.complete("m", 5) == std::vector<std::string>{"main", "Mine"});
    CHECK(table.complete("", 1) == std::vector<std::string>{"main"});

    table.add(symbols_from("400 T Mine\n"));
    CHECK(value_of(table, "Mine") == 0x210);
    CHECK(table.label_of(on_68000(0x400)) == "Mine__2");
}

TEST_CASE("An anchor passes over the user's labels, and follows a rebuild", "[symbols]") {
    SymbolTable table = table_from("200 T main\n8000 T next\n");
    REQUIRE(table.set_user_label(on_68000(0x210), "mine"));
    CHECK(table.label_of(on_68000(0x20E)) == "main+$E");
    CHECK(table.label_of(on_68000(0x7000)) == "mine+$6DF0");
    CHECK(table.label_of(on_68000(0x8002)) == "next+$2");
    CHECK(table.anchor_of(on_68000(0x21A)) == "main+$1A");
    CHECK_FALSE(table.place_of("mine"));

    const SymbolTable rebuilt = table_from("300 T main\n");
    CHECK(rebuilt.place_of("main+$1A") == on_68000(0x31A));
    CHECK(rebuilt.place_of("main") == on_68000(0x300));
    for (const char* lost : {"", "next", "main+$", "main+$FFFFFFFF"}) {
        CHECK_FALSE(rebuilt.place_of(lost));
    }
}

TEST_CASE("In any table, names are unique and each label leads back to its place", "[symbols]") {
    const std::vector<std::string> stems{"go", "Go", "go__2", "pc", "a b", "_end", "7", "x.w"};
    const std::array<u32, 4> areas{0x200, 0x3FFF80, 0xE08000, 0xFF8000};
    std::mt19937 random{3};
    const auto any_address = [&] { return static_cast<u32>(areas[random() % 4] + random() % 256); };
    for (int round = 0; round < 40; ++round) {
        SymbolTable table;
        for (int count = 0; count < 3; ++count) {
            SymbolFile file;
            file.partial = random() % 2 == 0;
            while (file.symbols.size() < 12) {
                file.symbols.push_back({stems[random() % stems.size()], any_address(),
                                        static_cast<SymbolKind>(random() % 3)});
            }
            table.add(file);
            const std::string name = fmt::format("go__{}", 2 + random() % 20);
            const bool is_free = table.complete(name, 1).empty();
            CHECK((table.set_user_label(on_68000(any_address()), name) || !is_free));
        }
        for (const Label& label : table.all()) {
            REQUIRE(table.lookup(label.name) != nullptr);
            CHECK(table.lookup(label.name)->where == label.where);
        }
        for (int count = 0; count < 50; ++count) {
            const Location where = folded_place(on_68000(any_address()));
            if (const Label* holder = table.holder_of(where)) {
                CHECK(holder->kind != SymbolKind::Local);
                CHECK(where.address - holder->where.address < 0x1000);
            }
            if (const std::string anchor = table.anchor_of(where); !anchor.empty()) {
                CHECK(table.place_of(anchor) == where);
            }
        }
    }
}

TEST_CASE("Reading, adding and asking 100000 symbols", "[.][benchmark]") {
    constexpr u32 count = 100'000;
    std::string snasm = "SNASM68K version 2.1D\n";
    std::string nm;
    for (u32 index = 0; index < count; ++index) {
        const u32 address = 0x200 + 4 * (index * 7919 % count);
        const std::string name = fmt::format("Routine_Number_{}", index % 99'000);
        snasm += fmt::format("{:10x}{:15}{:24} 1 {:6} GAME.68K\n", address, "", name, index + 1);
        nm += fmt::format("{:08x} T {}\n", address, name);
    }
    snasm += " Filename Table\n";
    const auto median_ms = [](auto work) {
        using Clock = std::chrono::steady_clock;
        std::multiset<double> times;
        while (times.size() < 5) {
            const auto start = Clock::now();
            work();
            times.insert(std::chrono::duration<double, std::milli>{Clock::now() - start}.count());
        }
        return *std::next(times.begin(), 2);
    };

    const test::ScratchFolder folder;
    SymbolTable table;
    for (const auto& [format, content] : {std::pair{"SNASM68K map", &snasm}, {"nm list", &nm}}) {
        test::write_text(folder / "large", *content);
        fmt::print("{:14} {:4.0f} ms to read and add\n", format, median_ms([&] {
                       table = {};
                       table.add(*read_symbol_file(folder / "large"));
                   }));
        fmt::print("{:14} {:4.0f} ms to read alone\n", format,
                   median_ms([&] { CHECK(read_symbol_file(folder / "large")); }));
        REQUIRE(table.all().size() == count);
    }
    u32 found = 0;
    const double asking = median_ms([&] {
        for (u32 index = 0; index < count; ++index) {
            const Location where = on_68000(0x200 + 4 * (index * 7919 % count));
            found += table.lookup(table.label_of(where)) == table.at(where) ? 1 : 0;
        }
    });
    CHECK(found == 5 * count);
    fmt::print("{:.2f} microseconds for label_of, lookup and at\n", asking * 1000 / count);
    fmt::print("{:.0f} ms for suggestions\n",
               median_ms([&] { CHECK_FALSE(table.find("Routine_Numbre_777")); }));
}

}  // namespace
}  // namespace scarab::debugger
