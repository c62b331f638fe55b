#include "debugged.hpp"
#include "debugger/commands/console.hpp"
#include "debugger/notebook.hpp"
#include "debugger/project_json.hpp"
#include "debugger/symbols/source_files.hpp"
#include "player/saved_state.hpp"
#include "replies.hpp"

namespace scarab::debugger {
namespace {

std::string refusal_of_project(std::string_view text) {
    const auto read = project_from_json(text);
    return read ? "" : read.error().message;
}

std::string project_with(std::string_view key, std::string_view entry, int count) {
    return fmt::format(R"({{"format": "scarab-project", "version": 1, "{}": [{}]}})", key,
                       fmt::join(std::vector(count, entry), ","));
}

TEST_CASE("A project is refused past its limits, and not at them", "[limits]") {
    for (const auto& [key, entry, most] :
         {std::tuple{"symbol_files", R"({"path": "/a"})", 64},
          {"breakpoints", R"({"trigger": "execute", "where": "a"})", 1000},
          {"watches", R"("[[[[[[[[[[\",{{{{{{{{{{\\")", 1000}}) {
        CHECK(refusal_of_project(project_with(key, entry, most)).empty());
        CHECK(refusal_of_project(project_with(key, entry, most + 1)) ==
              fmt::format(R"("{}" has more than the limit of {} entries)", key, most));
    }
    const std::string comment = R"({"address": "$2", "text": ")" + std::string(1001, 'x') + "\"}";
    CHECK(refusal_of_project(project_with("comments", comment, 1)) ==
          "the comment at $000002 is longer than the limit of 1000 bytes");
    CHECK(refusal_of_project(std::string(9, '[')) == "not a project: it nests more than 8 deep");
    CHECK(refusal_of_project('[' + std::string(1'000'000, ',')) ==
          "more than the limit of 1000000 values");
}

TEST_CASE("A full notebook takes changes, but no more notes", "[limits]") {
    Project project;
    for (u32 address = 0; address < 100'000; ++address) {
        project.comments.push_back({{Space::M68k, address}, "", "a"});
    }
    project.labels = project.comments;
    CHECK(check_project_limits(project));
    Notebook notebook{project};
    SymbolTable symbols;
    const Location fresh{Space::M68k, 0xFF0000};
    CHECK(notebook.set_comment(fresh, "b", symbols).error().message ==
          "there can be no more than 100000 comments");
    CHECK_FALSE(notebook.set_label(fresh, "mine", symbols));
    CHECK(symbols.at(fresh) == nullptr);
    CHECK(notebook.set_label({Space::M68k, 7}, "mine", symbols));
    CHECK(notebook.set_comment({Space::M68k, 7}, "", symbols));
    CHECK(notebook.set_comment(fresh, "b", symbols));
    CHECK(notebook.comment_at(fresh) == "b");

    project.labels.push_back({fresh, "", "a"});
    CHECK_FALSE(check_project_limits(project));
}

TEST_CASE("Two notes that come to one place are both kept", "[limits]") {
    SymbolFile file;
    file.symbols = {{"moved", 0x300}};
    SymbolTable symbols;
    symbols.add(file);
    Project project;
    project.comments = {{{Space::M68k, 0x200}, "moved", "one"},
                        {{Space::M68k, 0x300}, "gone", "two"}};
    Notebook notebook{project};
    notebook.attach_to(symbols);
    project.comments[0].where.address = 0x300;
    CHECK(notebook.comments() == project.comments);
}

TEST_CASE("Commands refuse what a project could not hold", "[limits]") {
    const Debugged game{"idle"};
    REQUIRE(game->set_watches(std::vector<std::string>(1000, "1")));
    CHECK(reply_from(*game.session, "display d0").text ==
          "there can be no more than 1000 displays");
    CHECK_FALSE(game->set_watches(std::vector<std::string>(1001, "1")));

    for (int index = 0; index <= 64; ++index) {
        const auto path = game.folder / fmt::format("{}.txt", index);
        test::write_text(path, fmt::format("FF0000 first{0}\nFF0002 second{0}\n", index));
        CHECK(static_cast<bool>(game->load_symbols({path})) == (index < 64));
    }
}

TEST_CASE("Cheats are refused past their limits", "[limits]") {
    const Debugged game{"idle"};
    game->set_cheats(std::vector(1000, *parse_cheat("FF0000:01")));
    CHECK(reply_from(*game.session, "cheat FF0002:01").text ==
          "no more than 1000 codes can be put in force");

    const auto state = std::move(*parse_state_file(game->player().state()));
    state->cheats.assign(100'000, *parse_cheat("FF0000:01"));
    CHECK(parse_state_file(state_file(*state)));
    state->cheats.push_back(state->cheats.front());
    CHECK_THAT(parse_state_file(state_file(*state)).error().message,
               Catch::Contains("more than the limit of 100000 codes"));
}

TEST_CASE("A long line of source is cut", "[limits]") {
    const test::ScratchFolder folder;
    const std::string whole(1000, 'x');
    test::write_text(folder / "table.c", whole + "y\n" + whole);
    CHECK(*read_source_lines(folder / "table.c") == std::vector{whole + "...", whole});
}

TEST_CASE("The cost of many symbols and notes", "[.][benchmark]") {
    for (const u32 count : {10'000, 100'000}) {
        Debugged game{"idle\n .space 0x70000"};
        const auto timed = [&](std::string_view what, const auto& work) {
            const std::clock_t start = std::clock();
            work();
            fmt::print("{:>6} {}: {} ms\n", count, what,
                       (std::clock() - start) * 1000 / CLOCKS_PER_SEC);
        };
        const auto scattered = [&](u32 index) { return 0x1000 + 4 * (index * 7919 % count); };
        std::string list;
        for (u32 index = 0; index < count; ++index) {
            list += fmt::format("{:06X} symbol{}\n", scattered(index), index);
        }
        test::write_text(game.folder / "list.txt", list);
        game.options.symbol_files = {game.folder / "list.txt"};
        game.options.projects_folder = game.folder / "projects";
        timed("symbols loaded", [&] { game.open(); });
        const auto other = Debugged::sure(Session::open(game.options));

        Console console{*game.session};
        timed("symbols completed", [&] { CHECK(console.complete("break sym").size() == count); });
        for (const std::string_view command : {"label", "comment"}) {
            timed(fmt::format("{}s set", command), [&] {
                for (u32 index = 0; index < count; ++index) {
                    REQUIRE_FALSE(console
                                      .execute(fmt::format("{} {} note{}", command,
                                                           scattered(index) + 2, index))
                                      ->failed);
                }
            });
        }
        timed("of each stored", [&] { REQUIRE(game->store()); });
        REQUIRE((*other)->set_watches({"d0"}));
        timed("of each merged", [&] { REQUIRE((*other)->store()); });
        timed("of each opened", [&] { game.open(); });
        CHECK(game->comment_at({Space::M68k, 0x1002}) == "note0");
    }
}

}  // namespace
}  // namespace scarab::debugger
