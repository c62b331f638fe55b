// What a stranger's files say stays text: it steers no terminal, and is never carried out.
#include <sys/stat.h>

#include <set>

#include "base/text.hpp"
#include "debugger/commands/words.hpp"
#include "support/hostile_game.hpp"
#include "variables/c_program.hpp"

namespace scarab::debugger {
namespace {

std::set<std::filesystem::path> all_files_in(const std::filesystem::path& folder) {
    return {std::filesystem::recursive_directory_iterator{folder}, {}};
}

// Gives the project's file.
std::filesystem::path open_with_project(Debugged& game, nlohmann::json project) {
    game.options.projects_folder = game.folder / "projects";
    std::filesystem::create_directories(*game.options.projects_folder);
    const auto file = ProjectFile::open(*game.options.projects_folder, game.options.rom, {});
    project["format"] = "scarab-project";
    project["version"] = 1;
    test::write_text(file->path(),
                     project.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    game.open();
    return file->path();
}

// Its line 2 is at $200.
void load_source_called(const Debugged& game, const std::string& name) {
    std::string lines;
    for (int line = 1; line <= 40; ++line) {
        lines += fmt::format("line {} {}\n", line, test::hostile_text);
    }
    test::write_text(game.folder / name, lines);
    test::write_text(game.folder / "lines.s",
                     fmt::format(".file 1 {}\n.space 0x200\n.loc 1 2\nnop\nnop\n",
                                 commands::as_quotation(name)));
    test::assemble_file(game.folder / "lines.s");
    REQUIRE(game->load_symbols({game.folder / "lines.elf"}));
}

TEST_CASE("No text from symbols or a project steers a terminal or breaks JSON", "[foreign]") {
    Debugged game{"nop\n nop\n idle"};
    const std::string odd{test::hostile_text};
    test::write_text(game.folder / "list\x1B",
                     fmt::format("00000200 T routine{0}\n00ff0000 B variable{0}\n", odd));
    using Object = nlohmann::json::object_t;
    open_with_project(
        game,
        Object{
            {"symbol_files",
             {Object{{"path", game.folder / "list\x1B"}}, Object{{"path", "/" + odd}}}},
            {"labels", {Object{{"address", "$202"}, {"anchor", odd}, {"name", odd}}}},
            {"comments", {Object{{"address", "$200"}, {"text", odd + "\nforged"}}}},
            {"breakpoints",
             {Object{{"trigger", "execute"}, {"where", "$202"}, {"message", odd + "{d0}"}},
              Object{{"trigger", "catch"}, {"where", odd + "\nforged"}},
              Object{{"trigger", "write"}, {"where", "0"}, {"condition", "a\xC2\x9B::b\nforged"}}}},
            {"watches", {odd + "\nforged"}}});
    REQUIRE(game->symbols().at({Space::M68k, 0xFF0000}) != nullptr);

    for (const char* command : {"symbols", "breakpoints", "display", "disassemble", "globals",
                                "backtrace", "dump $FF0000", "print routin", "frame", "trace last",
                                "who-wrote $FF0000", "profile", "autopsy"}) {
        const Reply reply = reply_from(*game.session, command);
        INFO(command);
        test::check_is_plain(reply.text);
        CHECK(reply.text.find("\nforged") == std::string::npos);
        test::check_is_plain(reply.json);
        CHECK(nlohmann::json::accept(reply.json));
    }
    CHECK(game.log().find("$0") != std::string::npos);
    test::check_is_plain(game.log());
    for (const char* line : {"break rout", "print var"}) {
        const auto words = Console{*game.session}.complete(line);
        REQUIRE(words.size() == 1);
        test::check_is_plain(words[0]);
        CHECK_FALSE(reply_from(*game.session, "print " + words[0]).failed);
    }
}

TEST_CASE("Opening a project carries nothing out, and writes only into its folder", "[foreign]") {
    Debugged game{"nop\n nop\n idle"};
    const std::string target = game.folder / "written";
    REQUIRE(mkfifo((game.folder / "pipe").c_str(), 0600) == 0);
    test::write_text(game.folder / "script.lua", fmt::format("io.open('{}', 'w')", target));
    const MachineState untouched = game.state();
    auto files = all_files_in(game.folder.path());

    nlohmann::json project{{"rom", target}};
    for (const std::string& order :
         {"save 0 4 " + target, "0; trace " + target, "0\nscreenshot " + target,
          std::string{"d0 = 5"}, std::string{"[$FF0000].w = 5"}}) {
        project["watches"].push_back(order);
        project["labels"].push_back({{"address", "$200"}, {"anchor", order}, {"name", order}});
        project["breakpoints"].push_back({{"trigger", "execute"}, {"where", order}});
        project["breakpoints"].push_back(
            {{"trigger", "execute"}, {"where", "$200"}, {"condition", order}});
        project["breakpoints"].push_back(
            {{"trigger", "execute"}, {"where", "$202"}, {"message", order}});
    }
    for (const char* name : {"script.lua", "pipe", "written"}) {
        project["symbol_files"].push_back({{"path", game.folder / name}});
    }
    const bool has_actions = GENERATE(false, true);
    if (has_actions) {
        project["breakpoints"][0]["commands"] = "save 0 4 " + target;
    }
    const auto file = open_with_project(game, project);
    CHECK(game->breakpoints().size() == (has_actions ? 0 : 15));
    CHECK_FALSE(game->running());
    CHECK_FALSE(reply_from(*game.session, "display").failed);
    check_same(game.state(), untouched);
    CHECK(game.run().reason == Stop::Reason::Frame);
    REQUIRE(game->store());
    CHECK_FALSE(game->save_range({}, 4, file));

    std::filesystem::remove_all(game.folder / "projects");
    CHECK(all_files_in(game.folder.path()) == files);
}

TEST_CASE("A source file's name is never read as an expression or as more arguments", "[foreign]") {
#ifndef SCARAB_HAS_LIBDW
    test::skip("libdw is needed");
    return;
#endif
    const std::string name = GENERATE("1?2", "vram", "a\" 1 \"b.s", "my game.s");
    INFO(name);
    const Debugged game{"nop\n nop\n idle"};
    load_source_called(game, name);
    const SourceMap& sources = game->symbols().sources();
    const auto position = sources.locate_all(name, 2)->position;
    CHECK(game.place(sources.text_of(position)) == Location{Space::M68k, 0x200});

    Console console{*game.session};
    const std::string first = "list " + commands::as_quotation(sources.text_of(position));
    REQUIRE_FALSE(console.execute(first)->failed);
    const Reply more = *console.execute(console.repetition_of(first));
    CHECK_THAT(more.text, Catch::Matchers::StartsWith("     11  line 11 ?"));
    test::check_is_plain(more.text);
}

TEST_CASE("A name in DWARF that is no identifier is shown, and never parsed", "[foreign]") {
    CProgram game{"-O0"};
    if (!game.cartridge) {
        return;
    }
    std::string elf{text_of(test::read_bytes(game.cartridge->elf))};
    for (const auto& [name, forged] : {std::pair{"lives", "pos.x"}, {"after", "d0+d1"}}) {
        const std::string whole = std::string{name} + '\0';
        for (std::size_t at = 0; (at = elf.find(whole, at)) != std::string::npos;) {
            elf.replace(at, whole.size() - 1, forged);
        }
    }
    test::write_text(game.cartridge->elf, elf);
    game.open();

    game.go_to("main");
    const Variable member = children(*game.session, game.variable("player"), 1, 1).at(0);
    CHECK(member.name == "pos.x");
    CHECK(member.text == "3");
    CHECK_FALSE(assign(*game.session, member, "7"));
    CHECK(game.value("player.pos.x") == 160);

    game.go_to("store");
    for (const Variable& local : locals(*game.session)) {
        CHECK(game.variable(local.expression).location == local.location);
    }
}

}  // namespace
}  // namespace scarab::debugger
