#include "debugger/coverage/exports.hpp"

#include <random>

#include "base/text.hpp"
#include "debugger/coverage/logged.hpp"
#include "sample/sample_cartridge.hpp"
#include "support/vgm_reader.hpp"

namespace scarab::debugger {
namespace {

// It follows the recipe at the top of the file.
std::string check_assembles_back(const Logged& game, u32 start, u32 length, std::string_view how) {
    game.command(
        fmt::format("save-assembly {} {} {} {}", start, length, game.file_named("FILE"), how));
    std::string text{text_of(test::read_bytes(game.folder / "FILE"))};
    std::string recipe = "true";
    for (LineReader lines{text}; const auto line = lines.next();) {
        recipe += line->starts_with(";   ") ? " && " + std::string{line->substr(1)} : "";
    }
    const test::Outcome outcome = test::run_command(game.folder.path(), recipe);
    REQUIRE(outcome.errors.substr(0, 500).empty());
    const Bytes made = test::read_bytes(game.folder / "range.bin");
    const Bytes wanted = game->inspector().peek_range({Space::M68k, start}, length);
    REQUIRE(made.size() == wanted.size());
    CHECK(start + (std::ranges::mismatch(made, wanted).in1 - made.begin()) == start + length);
    return text;
}

// What the script for that tool does, a call to a line. It needs Python.
std::string calls_of_script(const Logged& game, const std::string& tool) {
    // The tool is stood in for by an object that prints each call.
    test::write_text(game.folder / "tool.py", R"(
import builtins, sys
class Tool:
    def __init__(self, name): self.name = name
    def __getattr__(self, name): return Tool(name)
    def __or__(self, other): return self
    def __repr__(self): return self.name
    def __call__(self, *arguments):
        print(self.name, *arguments)
        return arguments[0] if self.name == "toAddr" else self.name == "is_unknown" or (
            self if self.name == "getMemory" else None)
for name in """ida_bytes ida_funcs ida_name ida_segment ida_ua ghidra.program.model.data
               ghidra.program.model.symbol""".split():
    sys.modules[name] = Tool(name)
class Names(dict):
    def __missing__(self, name): return getattr(builtins, name, None) or Tool(name)
sys.stdout.reconfigure(encoding="utf-8")
exec(open(sys.argv[1], encoding="ascii").read(), {"__builtins__": Names(vars(builtins))})
)");
    game.command("save-coverage " + game.file_named("script.py") + ' ' + tool);
    const test::Outcome outcome =
        test::run_command(game.folder.path(), "python3 tool.py script.py");
    CHECK(outcome.errors.empty());
    return outcome.output;
}

// False after a `skip`.
bool has_python(const Logged& game) {
    const bool is_there = test::run_command(game.folder.path(), "python3 -c pass").status == 0;
    if (!is_there) {
        test::skip("python3 is needed");
    }
    return is_there;
}

TEST_CASE("The sample cartridge assembles back to the same bytes", "[cdl]") {
    Logged game{"idle"};
    if (!game.open_sample()) {
        return;
    }
    game.run(Goal::Kind::Frames, 15);
    const std::string text = check_assembles_back(game, 0, sample_rom().size(), "");
    CHECK(has_part(text, "\nupdate_title:\n        bsr.w   scroll_scenery"));
    CHECK(has_part(text, "never ran"));
    check_assembles_back(game, static_cast<u32>(game.value("update_hero")) | 2, 333, "code");
}

TEST_CASE("Any bytes assemble back to themselves", "[cdl]") {
    std::mt19937 random{11};
    constexpr std::array<u16, 10> edges{0, 1, 8, 0x7F, 0x80, 0xFF, 0x7FFF, 0x8000, 0xFFFE, 0xFFFF};
    Bytes bytes(0x18000);
    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        store_be16(&bytes[at], random() % 3 == 0 ? edges[random() % edges.size()] : random());
    }
    const Logged game{"idle\n.space 0x20000"};
    REQUIRE(game->write({Space::M68k, 0x400}, bytes));
    check_assembles_back(game, 0x400, bytes.size(), "code");
}

TEST_CASE("Names and comments stay text in assembly and in scripts", "[cdl]") {
    const Logged game{R"(
        bsr.s   1f
        tst.w   (0x20C).l
        idle
1:      rts
        .word   5)"};
    test::write_text(game.folder / "odd.txt", "200 Vbr\n202 a.b\n208 a_b\nFF0000 status\n");
    REQUIRE(game->load_symbols({game.folder / "odd.txt"}));
    const std::string comment = R"(""" \ '; é %s {})";
    REQUIRE(game->set_comment({Space::M68k, 0x202}, comment));
    game.run(Goal::Kind::Frames, 1);
    CHECK(has_part(check_assembles_back(game, 0x200, 14, ""), "sub_00020A:\n        rts"));
    CHECK(game.reply_to("save-assembly $201 2 " + game.file_named("odd")).failed);
    CHECK(game.reply_to("save-assembly 0 2 " + game.file_named("game.bin")).failed);

    if (!has_python(game)) {
        return;
    }
    const std::string ghidra = calls_of_script(game, "ghidra");
    for (const std::string& call :
         {"setEOLComment 514 " + comment, std::string{"createData 524 "},
          std::string{"createLabel 16711680 status "}, std::string{"createFunction 522 "},
          std::string{"disassemble 520"}}) {
        CHECK(has_part(ghidra, call));
    }
    const std::string ida = calls_of_script(game, "ida");
    for (const std::string& call : {"set_cmt 514 " + comment, std::string{"create_byte 524 2"},
                                    std::string{"set_name 514 a.b "}, std::string{"add_func 522"},
                                    std::string{"create_insn 520"}}) {
        CHECK(has_part(ida, call));
    }
}

TEST_CASE("A script has the comments on bytes that neither ran nor have a name", "[cdl]") {
    const Logged game{"idle\n.space 16,1"};
    REQUIRE(game->set_comment({Space::M68k, 0x209}, "a cut level"));
    REQUIRE(game->set_comment({Space::M68k, 0xE01235}, "lives"));
    if (!has_python(game)) {
        return;
    }
    const std::string calls = calls_of_script(game, "ghidra");
    CHECK(has_part(calls, "setEOLComment 521 a cut level\n"));
    CHECK(has_part(calls, fmt::format("setEOLComment {} lives\n", 0xFF1235)));
}

TEST_CASE("Text that would mean something elsewhere stays text in every export", "[cdl]") {
#ifndef SCARAB_HAS_LIBDW
    test::skip("libdw is needed");
#else
    struct Name {
        std::string given;
        std::string as_comment;
    };
    const std::vector<Name> names{{R"(a"""b\)", R"(a"""b\)"},
                                  {"*/x/*;y#", "*/x/*;y#"},
                                  {"../../up", "../../up"},
                                  {"e\033[2J\r\n0z", "e?[2J??0z"},
                                  {"bad\xFF{}%s", "bad\uFFFD{}%s"}};
    Logged game{R"(
        .irp    offset, 0, 2, 4, 6, 8
        jsr     (0x300 + \offset).w
        .endr
        idle
        .org    0x300
        .fill   5, 2, 0x4E75)"};
    std::string renaming = "m68k-linux-gnu-objcopy game.elf";
    for (std::size_t index = 0; index < names.size(); ++index) {
        renaming +=
            fmt::format(" --add-symbol '{}=.text:{}'", names[index].given, 0x300 + 2 * index);
    }
    REQUIRE(test::run_command(game.folder.path(), renaming + " && rm game.sym").status == 0);
    Bytes rom = test::read_bytes(game.folder / "game.bin");
    std::ranges::copy(std::string_view{"../\"\\\033[2J\n*/"}, &rom[0x150]);
    REQUIRE(write_file(game.folder / "game.bin", rom));
    game.options.symbol_files = {game.folder / "game.elf"};
    game.open();
    for (u32 index = 0; index < names.size(); ++index) {
        REQUIRE(game->set_comment({Space::M68k, 0x300 + 2 * index}, names[index].given));
    }
    game.run(Goal::Kind::Frames, 2);
    const auto label_of = [&](u32 index) {
        const Label* const label = game->symbols().at({Space::M68k, 0x300 + 2 * index});
        return label != nullptr ? label->name : "none";
    };
    REQUIRE(label_of(2) == ".._.._up");

    SECTION("assembly") {
        const std::string text = check_assembles_back(game, 0x200, 0x10A, "");
        CHECK(has_part(text, "jsr     (______up).w"));
        CHECK_FALSE(has_part(text, "\033"));
    }
    SECTION("JSON and speedscope") {
        const auto profile =
            json_from(*game.session, "profile 2 save " + game.file_named("p.json"));
        const auto saved = nlohmann::json::parse(test::read_bytes(game.folder / "p.json"));
        for (u32 index = 0; index < names.size(); ++index) {
            const auto has_it = [&](const nlohmann::json& item) {
                return item["name"] == label_of(index);
            };
            CAPTURE(index);
            CHECK(std::ranges::count_if(profile["routines"], has_it) == 1);
            CHECK(std::ranges::count_if(saved["shared"]["frames"], has_it) == 1);
        }
    }
    SECTION("VGM") {
        game.command("save-vgm " + game.file_named("a.vgm"));
        const test::VgmFile vgm{test::read_bytes(game.folder / "a.vgm")};
        std::string tags;
        for (std::size_t at = 0x14 + vgm.field(0x14) + 12; at < vgm.bytes.size(); at += 2) {
            tags += vgm.field(at, 2) == 0 ? '|' : static_cast<char>(vgm.field(at, 2));
        }
        const std::string title = game->player().machine().rom().header().title();
        CHECK(title.starts_with("../\""));
        CHECK(has_part(tags, "||" + title + "||Sega"));
        CHECK(std::ranges::count(tags, '|') == 11);
        CHECK(printable(tags) == tags);
    }
    SECTION("scripts") {
        if (!has_python(game)) {
            return;
        }
        const std::string ghidra = calls_of_script(game, "ghidra");
        const std::string ida = calls_of_script(game, "ida");
        for (u32 index = 0; index < names.size(); ++index) {
            const std::string place = fmt::format(" {} ", 0x300 + 2 * index);
            const std::string label = place + label_of(index);
            const std::string comment = place + names[index].as_comment;
            CAPTURE(label, comment);
            CHECK(has_part(ghidra, "createLabel" + label + " True"));
            CHECK(has_part(ghidra, "setEOLComment" + comment + '\n'));
            CHECK(has_part(ida, "set_name" + label + ' '));
            CHECK(has_part(ida, "set_cmt" + comment + " False"));
        }
    }
#endif
}

TEST_CASE("What was never touched is listed, longest first and with its text", "[cdl]") {
    const Logged game{R"(
        tst.w   (used).w
        idle
short:  .space  40,1
used:   .word   1
cut:    .ascii  "\033[2JTHE LOST \"LEVEL\" OF THE DESERT TEMPLE IS HERE.."
        .space  600,0xFF)"};
    game.run(Goal::Kind::Frames, 1);
    CHECK(game.command("rom-ranges first 1") ==
          R"({"use":"unused","count":2,"ranges":[{"offset":560,"length":51,"address":560,)"
          R"("label":"cut","text":"[2JTHE LOST \"LEVEL\" OF THE DESERT TEMPLE IS HERE.."}]})");
    CHECK(has_part(game.command("rom-ranges padding least 600"), R"("count":1,)"));
}

}  // namespace
}  // namespace scarab::debugger
