// What a session is made of. Only its own source files include this.
#pragma once

#include "base/kept_file.hpp"
#include "base/text.hpp"
#include "debugger/coverage/code_data_log.hpp"
#include "debugger/digging/rom_edits.hpp"
#include "debugger/notebook.hpp"
#include "debugger/past/job.hpp"
#include "debugger/places.hpp"
#include "debugger/rebuild_watch.hpp"
#include "debugger/running/runner.hpp"
#include "debugger/scripting/drawing.hpp"
#include "debugger/search/ram_search.hpp"
#include "debugger/session.hpp"

namespace scarab::debugger {

struct Session::Parts {
    SessionOptions options;
    Log log;
    std::unique_ptr<Player> player;
    std::string recording_error;  // the last that was logged

    SymbolRequest symbol_request;
    LoadedSymbols symbols;
    RebuildWatch rebuild_watch;

    Notebook notebook;
    BreakpointList breakpoints;
    std::vector<std::string> watches;
    std::optional<ProjectFile> project;
    std::optional<CodeDataLog> code_data_log;  // made with the first player
    RamSearch ram_search;

    RomEdits rom_edits;
    std::optional<GuardedFile> rom_edits_file;  // where they are kept, if they are
    u64 rom_edits_stored = 0;                   // their revision

    Runner runner{symbols.table, breakpoints, log};
    PerProcessor<std::vector<u32>> registers_before;  // as `registers_of` lists them
    u64 changes = 0;                                  // all that `revision` counts but stops

    std::unique_ptr<ScriptHost> scripts;
    Drawing drawing;
    s64 frame_of_drawing = 0;                        // those played
    std::optional<std::pair<u64, s64>> frame_begun;  // as told to scripts, and on which timeline
    Frame last_frame;

    std::optional<Autopsy> autopsy;
    u64 past_revision_of_autopsy = 0;
    u64 timelines = 0;  // that it has turned to
    u64 job_revision = 0;
    std::optional<Job> job;  // last, so that it ends before what it uses

    [[nodiscard]] std::span<const u8> rom() const { return player->machine().rom().file(); }

    void say(LogEntry::Source source, std::string_view text) {
        log.add(source, player->machine().state().schedule.frame, printable(text));
    }
    void tell_of(const std::optional<std::string>& warning) {
        if (warning) {
            say(LogEntry::Source::Warning, *warning);
        }
    }

    // session.cpp
    void remember_registers();
    void breakpoints_changed();
    Result<> edit(Change change);

    // session_past.cpp
    void advance_job(u64 present_revision);
    void end_job();

    // session_play.cpp
    void tell_warnings();
    void keep_recording(Player::When when);
    Result<> follow_change_of_timeline(Result<> changed);

    // session_scripts.cpp
    void tell_of_steering(Steering steering = Steering::StopOrJump) const;

    // session_rom_edits.cpp
    Result<> write(const Poke& poke);
    Result<> poke_rom(const RomEdits::Step& step, Bytes RomEdits::Piece::*side);
    void open_rom_edits();
    void resume_rom_edits();
    void follow_rom_of_timeline();
    void carry_rom_edits_over(bool is_same_build);
    Result<> store_rom_edits();

    // session_files.cpp
    void open_project();
    void switch_on(std::unique_ptr<Player> next);
    void adopt(LoadedSymbols loaded);
    void adopt(SymbolRequest request, LoadedSymbols loaded);
    Result<bool> reload(bool even_if_unchanged);
    Result<> load_symbols(SymbolRequest request);
    // A demo may be saved over the one that it was made from.
    [[nodiscard]] Result<> check_is_free(const std::filesystem::path& output,
                                         bool for_whole_demo = false) const;
};

}  // namespace scarab::debugger
