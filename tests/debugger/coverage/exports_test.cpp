#include "debugger/coverage/exports.hpp"

#include <random>

#include "base/text.hpp"
#include "debugger/coverage/logged.hpp"
#include "sample/sample_cartridge.hpp"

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

    if (test::run_command(game.folder.path(), "python3 -c pass").status != 0) {
        test::skip("python3 is needed");
        return;
    }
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
    const auto calls_of = [&](const std::string& tool) {
        game.command("save-coverage " + game.file_named("script.py") + ' ' + tool);
        const test::Outcome outcome =
            test::run_command(game.folder.path(), "python3 tool.py script.py");
        CHECK(outcome.errors.empty());
        return outcome.output;
    };
    const std::string ghidra = calls_of("ghidra");
    for (const std::string& call :
         {"setEOLComment 514 " + comment, std::string{"createData 524 "},
          std::string{"createLabel 16711680 status "}, std::string{"createFunction 522 "},
          std::string{"disassemble 520"}}) {
        CHECK(has_part(ghidra, call));
    }
    const std::string ida = calls_of("ida");
    for (const std::string& call : {"set_cmt 514 " + comment, std::string{"create_byte 524 2"},
                                    std::string{"set_name 514 a.b "}, std::string{"add_func 522"},
                                    std::string{"create_insn 520"}}) {
        CHECK(has_part(ida, call));
    }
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
