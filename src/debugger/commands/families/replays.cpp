#include <fmt/format.h>

#include "debugger/commands/command.hpp"
#include "debugger/commands/stop_report.hpp"
#include "debugger/commands/wording.hpp"

namespace scarab::debugger::commands {

namespace {

Result<Report> save_state_file(Session& session, Arguments& arguments) {
    const std::filesystem::path file = arguments.file();
    const Result<> read = arguments.finish();
    if (const Result<> saved = read ? session.save_state(file) : read; !saved) {
        return saved.error();
    }
    const s64 frame = session.player().frames_played();
    return Report{fmt::format("Saved frame {} to {}.", frame, file.string()),
                  {{"file", file.string()}, {"frame", frame}}};
}

template <Result<> (Session::*begin)(const std::filesystem::path&, bool)>
Result<Report> begin_from_file(Session& session, Arguments& arguments) {
    const std::filesystem::path file = arguments.file(FileAccess::Read);
    const bool force = arguments.take_keyword("force");
    const Result<> read = arguments.finish();
    const Result<> begun = read ? (session.*begin)(file, force) : read;
    return begun ? restart_report(session) : Result<Report>{begun.error()};
}

Result<Report> undo_loading(Session& session, Arguments& arguments) {
    const Result<> read = arguments.finish();
    const Result<> undone = read ? session.undo_load() : read;
    return undone ? restart_report(session) : Result<Report>{undone.error()};
}

Result<Report> demo_report(const Result<s64>& frames, const std::filesystem::path& file) {
    if (!frames) {
        return frames.error();
    }
    return Report{fmt::format("Saved {} to {}.", counted(*frames, "frame"), file.string()),
                  {{"file", file.string()}, {"frames", *frames}}};
}

Result<Report> save_demo_file(Session& session, Arguments& arguments) {
    const std::filesystem::path file = arguments.file();
    const Result<> read = arguments.finish();
    return demo_report(read ? session.save_demo(file) : read.error(), file);
}

Result<Report> record_demo(Session& session, Arguments& arguments) {
    if (arguments.take_keyword("off")) {
        const std::filesystem::path file = session.player().recording().value_or("");
        const Result<> read = arguments.finish();
        return demo_report(read ? session.stop_recording() : read.error(), file);
    }
    const std::filesystem::path file = arguments.file();
    const auto from =
        arguments.take_keyword("all") ? Player::From::TimelineStart : Player::From::Present;
    const Result<> read = arguments.finish();
    if (const Result<> started = read ? session.start_recording(file, from) : read; !started) {
        return started.error();
    }
    return Report{fmt::format("Recording to {}.", file.string()), {{"file", file.string()}}};
}

Result<Report> take_over_replay(Session& session, Arguments& arguments) {
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    session.take_over();
    const s64 frame = session.player().frames_played();
    return Report{fmt::format("The pads are yours from frame {}.", frame), {{"frame", frame}}};
}

Result<Report> use_cheats(Session& session, Arguments& arguments) {
    std::vector<Cheat> cheats = session.player().cheats();
    const bool only_lists = arguments.empty();
    if (arguments.take_keyword("off")) {
        cheats.clear();
    }
    while (!arguments.empty()) {
        const auto cheat = parse_cheat(arguments.word("CODE"));
        if (!cheat) {
            return cheat.error();
        }
        cheats = joined(std::move(cheats), {&*cheat, 1});
    }
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    // The timeline keeps the whole list for each change.
    constexpr std::size_t most_codes = 1000;
    if (!only_lists && cheats.size() > most_codes) {
        return Error{fmt::format("no more than {} codes can be put in force", most_codes)};
    }
    if (!only_lists) {
        session.set_cheats(cheats);
    }

    Report report{cheats.empty() ? "No cheats are in force." : ""};
    Json::List codes;
    for (const Cheat& cheat : cheats) {
        report.text += fmt::format("{}  ${:02X} at {}\n", cheat.code, fmt::join(cheat.bytes, ""),
                                   session.inspector().describe({Space::M68k, cheat.address}));
        codes.emplace_back(cheat.code);
    }
    report.json = {{"cheats", codes}};
    return report;
}

constexpr std::array replay_commands{
    Command{.name = "save-state",
            .usage = "FILE",
            .summary = "Save this very moment",
            .run = save_state_file},
    Command{.name = "load-state",
            .usage = "FILE [force]",
            .summary = "Go on from a save state",
            .details = "With force, also from one of another game.",
            .run = begin_from_file<&Session::load_state>},
    Command{.name = "undo-load",
            .summary = "Go back to before the last load-state or play-demo",
            .run = undo_loading},
    Command{.name = "record",
            .usage = "FILE|off [all]",
            .summary = "Record a demo from here on, or end the recording",
            .details = "With all, it starts with everything that has been played. A file of that "
                       "name is first copied to FILE.bak.",
            .run = record_demo},
    Command{.name = "save-demo",
            .usage = "FILE",
            .summary = "Save everything that has been played as a demo",
            .run = save_demo_file},
    Command{.name = "play-demo",
            .usage = "FILE [force]",
            .summary = "Go to the start of a demo, which then works the pads",
            .details = "With force, also one of another game.",
            .run = begin_from_file<&Session::play_demo>},
    Command{.name = "take-over",
            .summary = "Drop the input that lies ahead, a demo's or your own",
            .run = take_over_replay},
    Command{.name = "cheat",
            .usage = "[CODE|off]",
            .summary = "Add Game Genie or Action Replay codes; alone, list them",
            .details = "A frame that has begun is finished first.",
            .run = use_cheats},
};

}  // namespace

Family replay_family() {
    return {"States, demos and cheats", replay_commands};
}

}  // namespace scarab::debugger::commands
