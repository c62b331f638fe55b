#include <fmt/core.h>

#include "debugger/commands/command.hpp"
#include "fuzz/reader.hpp"
#include "robustness/samples.hpp"
#include "robustness/wild_rom.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"

namespace scarab::robustness {

namespace {

using debugger::commands::Command;

// Makes lines from the usages of the command table, so that a new command is tried at once.
class CommandMaker {
public:
    explicit CommandMaker(std::mt19937& random) : random_{random} {
        for (const auto& family : debugger::commands::all_families()) {
            commands_.insert(commands_.end(), family.commands.begin(), family.commands.end());
        }
    }

    std::string next_line(debugger::Console& console) {
        const Command& command = commands_[random_() % commands_.size()];
        std::string line{command.name};
        for (std::string_view usage = command.usage; !usage.empty();) {
            const bool is_optional = usage.starts_with('[');
            usage.remove_prefix(is_optional ? 1 : 0);
            std::string_view part = take_field(usage, is_optional ? "]" : " ");
            usage = trimmed(usage);
            while (!part.empty() && (!is_optional || random_() % 3 != 0)) {
                line += ' ';
                line += filling(one_of(take_word(part), "|"), console.complete(line));
            }
        }
        return line;
    }

private:
    std::string_view one_of(std::string_view choices, std::string_view separators) {
        std::vector<std::string_view> all{take_field(choices, separators)};
        while (!choices.empty()) {
            all.push_back(take_field(choices, separators));
        }
        return all[random_() % all.size()];
    }

    std::string filling(std::string_view word, const std::vector<std::string>& completions) {
        constexpr std::string_view small = "0 1 1 2 2 3 4 8 16 100";
        constexpr std::string_view large =
            "-1 223 319 $800 $FFFF $10000 $FFFFFF $7FFFFFFF $FFFFFFFF $100000000 (1<<63) (1<<63)-1";
        constexpr std::string_view places =
            "pc sp a0 d0 $200 $201 $1FFFE $200001 $FF0000 $FFFFFE $FFFFFF $C00004 $A00000 z80:0 "
            "z80:$1FFF z80:$FFFF vram:0 vram:$FFFF cram:126 vsram:78 sram:0 vdp1 z80.hl [sp].l";
        if (to_lower(word) == word) {
            return std::string{word};
        }
        if (word.starts_with("FILE")) {
            return std::string{one_of("a a b.png c.bps d.py", " ")};
        }
        const bool is_place = word == "ADDR" || word == "REGISTER" || word == "TARGET";
        if (word.size() > 4 && !completions.empty() && random_() % 2 == 0) {
            return completions[random_() % completions.size()];
        }
        return std::string{one_of(random_() % 6 == 0 ? large : is_place ? places : small, " ")};
    }

    std::mt19937& random_;
    std::vector<Command> commands_;
};

// `choose_game` fills in the options.
void obey_wild_commands(u32 trials, auto choose_game) {
    const test::ScratchFolder folder;
    if (!furnish_workshop(folder)) {
        return;
    }
    const Workshop workshop{folder.path()};
    for (u32 seed = 0; seed < trial_count(trials); ++seed) {
        std::mt19937 random{seed};
        debugger::SessionOptions options;
        choose_game(options, folder, random);
        const auto session = open_session(options);
        debugger::Console console{*session};
        CommandMaker maker{random};
        std::string script = "frame 8";
        obey(*session, script, 8);
        int obeyed = 0;
        for (int count = 0; count < 100; ++count) {
            const std::string line = maker.next_line(console);
            script += '\n' + line;
            INFO("seed " << seed << ":\n" << script);
            REQUIRE_NOTHROW(obeyed += obey(*session, line, 5).failed ? 0 : 1);
        }
        CHECK(obeyed > 25);
    }
}

}  // namespace

TEST_CASE("Random commands do no harm to the sample game") {
    obey_wild_commands(4, [](auto&, auto&, auto&) {});
}

TEST_CASE("Random commands do no harm to a game in C") {
    obey_wild_commands(
        2, [](auto& options, auto& folder, auto&) { options.rom = folder / "game.bin"; });
}

TEST_CASE("Random commands do no harm to a wild program") {
    obey_wild_commands(6, [](auto& options, auto& folder, auto& random) {
        options.rom = folder / "wild.bin";
        const auto wildness = static_cast<Wildness>(random() % 3);
        test::write_text(*options.rom, text_of(wild_rom(wildness, random)));
        options.play = wild_console(random);
    });
}

}  // namespace scarab::robustness
