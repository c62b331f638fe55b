// A game under the debugger. Every face works through these operations, on one thread.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "debugger/autopsy/autopsy.hpp"
#include "debugger/autopsy/watchdog.hpp"
#include "debugger/breakpoints/breakpoint.hpp"
#include "debugger/inspector.hpp"
#include "debugger/log.hpp"
#include "debugger/past/progress.hpp"
#include "debugger/project.hpp"
#include "debugger/running/backtrace.hpp"
#include "debugger/running/goal.hpp"
#include "debugger/scripting/script_host.hpp"
#include "machine/registers.hpp"
#include "player/edit.hpp"
#include "player/player.hpp"

namespace scarab::debugger {

class CodeDataLog;
class Drawing;
class RamSearch;
class RomEdits;
class Session;

struct ScriptSetup {
    std::function<std::unique_ptr<ScriptHost>(Session&)> make_host;  // empty for no scripts
    std::vector<std::filesystem::path> files;                        // to run from the start
};

struct SessionOptions {
    std::optional<std::filesystem::path> rom;  // none means the sample cartridge
    PlayOptions play;
    std::optional<std::filesystem::path> record;      // a demo to record from the start
    std::vector<std::filesystem::path> symbol_files;  // with none, those beside the ROM load
    // Where each game's labels, comments, breakpoints and watches are kept, if they are.
    std::optional<std::filesystem::path> projects_folder;
    // A script neither meets the stored breakpoints and watches nor replaces them with its own.
    bool scripted = false;
    ScriptSetup scripts{};
};

struct RegisterValue {
    const Register* which = nullptr;
    u32 value = 0;
    bool changed = false;  // since the game last stood still
};

class Session {
public:
    // It starts stopped, at power-on.
    static Result<std::unique_ptr<Session>> open(const SessionOptions& options);
    ~Session();

    // A reload replaces what these refer to, so do not keep them.
    [[nodiscard]] const Player& player() const;
    [[nodiscard]] Inspector inspector() const;
    [[nodiscard]] const SymbolTable& symbols() const;
    [[nodiscard]] Log& log();

    // The CPU that steps, and whose registers bare names mean. A stop selects the one it concerns.
    [[nodiscard]] Processor cpu() const;
    void select_cpu(Processor cpu);

    // Running. `start` only sets the goal; call `advance` for as long as `running`.
    Result<> start(const Goal& goal);
    // Runs at most one frame. Gives the frame if one ended; it is valid until the next call.
    const Frame* advance(Pads pads);
    void pause();
    [[nodiscard]] bool running() const;
    [[nodiscard]] const Stop& last_stop() const;
    // Rises with each stop, edit and change of symbols, for a face that keeps what it has looked
    // up.
    [[nodiscard]] u64 revision() const;
    // The last whole frame's; empty before the first.
    [[nodiscard]] const Picture& picture() const;
    // Holds these on pad 1 for the next frames, beside what `advance` is given.
    void press(Buttons buttons, s64 frames);
    // The console's button. A running game runs on.
    void reset();
    // To the start of a frame that has been played. From there the game replays its input until
    // an edit or a button takes it elsewhere.
    Result<> go_to_frame(s64 frame);
    // While unattended, as in plain play, nothing stops the game. It starts attended.
    void set_attended(bool attended);

    // The past. A question stops the game and starts a job, as does a goal that is backwards:
    // `running` then holds until it ends, and `advance` does a slice of it. `pause` cancels it, and
    // so does whatever raises `revision`.
    void inquire(std::string title, std::function<void(Past&)> work);
    // For a live viewer: work of a few frames, done at once while the game runs on.
    void glance(const std::function<void(Past&)>& work) const;
    // Of the job, if there is one.
    [[nodiscard]] std::optional<Progress> progress() const;
    [[nodiscard]] Moment present() const;
    // To a moment that has been played, before or after the present, and selects that CPU.
    Result<> go_to(const Moment& moment, Processor cpu);
    // Whether the game has gone back from the farthest moment that it reached. An edit or a button
    // makes the place where it stands the farthest.
    [[nodiscard]] bool is_in_the_past() const;
    Result<> return_to_present();
    // Rises when the moments that were known may have become others.
    [[nodiscard]] u64 past_revision() const;
    // That the game seems to have died. It costs no replay.
    [[nodiscard]] std::optional<Alarm> alarm() const;
    void start_autopsy();
    void keep_autopsy(Autopsy autopsy);
    // The last, until the timeline is replaced or its past changed.
    [[nodiscard]] const std::optional<Autopsy>& autopsy() const;

    // States and demos. Loading either starts a new timeline and ends a recording. A game that was
    // running runs on, and a failure changes nothing. `force` takes one of another game.
    Result<> save_state(const std::filesystem::path& file) const;
    Result<> load_state(const std::filesystem::path& file, bool force);
    // One that `Player::state` gave.
    Result<> restore_state(const Bytes& state);
    Result<> play_demo(const std::filesystem::path& file, bool force);
    [[nodiscard]] bool can_undo_load() const;
    Result<> undo_load();
    // Drops the input that lies ahead: a demo's, or what was played before going back.
    void take_over();
    // Keeps the later input, and shows what comes of the change.
    Result<> change_pads(s64 frame, Pads pads);
    // These give the number of frames, as `Player`'s do.
    Result<s64> save_demo(const std::filesystem::path& file);
    Result<> start_recording(const std::filesystem::path& file, Player::From from);
    Result<s64> stop_recording();
    // All that are to be in force, from the next frame to begin and after a reload.
    void set_cheats(std::vector<Cheat> cheats);
    void set_low_pass(LowPass low_pass);
    [[nodiscard]] LowPass low_pass() const;
    void set_muted(SoundChannels muted);
    [[nodiscard]] SoundChannels muted() const;
    // For run-ahead: what these pads would show in some frames.
    [[nodiscard]] Picture picture_ahead(Pads pads, int frames);

    // Looking.
    Result<s64> evaluate(std::string_view expression) const;
    // An expression that may start with "z80:", "vram:" and so on, or FILE:LINE.
    Result<Location> locate(std::string_view address) const;
    [[nodiscard]] std::vector<RegisterValue> registers(Processor cpu) const;
    [[nodiscard]] std::vector<StackEntry> backtrace(Processor cpu) const;
    // Tracking costs speed, so a memory viewer asks for it while it is open.
    void track_writes(bool wanted);
    // By the last step or, where more than that has run, in the last half second.
    [[nodiscard]] bool recently_written(Location where) const;

    // Editing. `target` is a register, or memory such as "[score].w".
    Result<> assign(std::string_view target, s64 value);
    Result<> set_register(const Register& which, u32 value);
    // ROM too; the file stays as it is.
    Result<> write(Location start, std::span<const u8> bytes);
    Result<> save_range(Location start, u32 length, const std::filesystem::path& file) const;
    Result<> save_picture(const std::filesystem::path& file) const;
    // Gives the number of bytes.
    Result<u32> load_range(Location start, const std::filesystem::path& file);

    // Digging.
    [[nodiscard]] CodeDataLog& code_data_log();
    [[nodiscard]] const CodeDataLog& code_data_log() const;
    [[nodiscard]] RamSearch& ram_search();
    [[nodiscard]] const RomEdits& rom_edits() const;
    Result<> undo_rom_edit();
    Result<> redo_rom_edit();

    // Breakpoints, watchpoints and catches.
    [[nodiscard]] std::span<const Breakpoint> breakpoints() const;
    // Gives its id.
    Result<int> add_breakpoint(const BreakpointSpec& spec);
    Result<> change_breakpoint(int id, const BreakpointSpec& spec);
    Result<> remove_breakpoint(int id);
    // The one that stops on executing this address, or null.
    [[nodiscard]] const Breakpoint* breakpoint_at(Location where) const;
    // A new one is tied to the nearest label.
    Result<> toggle_breakpoint(Location where);

    // Writes a line for each instruction of the selected CPU. The file appears when the trace ends.
    Result<> start_trace(const std::filesystem::path& file);
    // Gives the number of instructions.
    Result<s64> stop_trace();
    [[nodiscard]] bool tracing() const;

    // The user's notes, for addresses of either CPU. Empty text removes one.
    Result<> set_label(Location where, const std::string& name);
    Result<> set_comment(Location where, const std::string& text);
    [[nodiscard]] std::string comment_at(Location where) const;
    // Expressions for a face to keep showing.
    [[nodiscard]] const std::vector<std::string>& watches() const;
    Result<> set_watches(std::vector<std::string> expressions);

    // Files. Gives the number of symbols; a map that does not fit the ROM loads with a warning.
    Result<std::size_t> load_symbols(const SymbolSource& source);
    // One that was loaded by name.
    Result<> unload_symbols(const std::filesystem::path& file);
    [[nodiscard]] std::vector<std::filesystem::path> symbol_files() const;
    // Both refuse one that the game is using.
    [[nodiscard]] Result<> check_is_free(const std::filesystem::path& file) const;
    [[nodiscard]] Result<OutputFile> create_file(const std::filesystem::path& file) const;
    // Reads the ROM and its symbols again and powers on. A failure leaves the game as it is.
    Result<> reload();
    // Reloads whichever has been rebuilt, and logs that. Call it a few times a second, or before
    // each command. True if the console was powered on again; a running game runs on.
    bool reload_if_rebuilt();
    // Writes the battery save and the project where they have changed.
    Result<> store();

    // Scripts. Null unless the options can make a host.
    [[nodiscard]] ScriptHost* scripts() const;
    // What they have drawn over `picture`. Going to another frame drops it.
    [[nodiscard]] Drawing& drawing();
    [[nodiscard]] const Drawing& drawing() const;
    // Gives its id.
    int add_hook(const Hook& hook);
    void remove_hook(int id);
    // What is left of the goal of a running game.
    [[nodiscard]] Goal remaining_goal() const;
    // While a script awaits a stop, breakpoints stop even an unattended game.
    void set_awaited(bool awaited);
    // The timeline has just repeated what was written at this moment when it was first played.
    [[nodiscard]] bool has_replayed_edits_here() const;
    // Unlike `write`, it passes over ports and gaps, and is none of the user's edits of the ROM.
    Result<> poke(Poke poke);

private:
    struct Parts;

    explicit Session(std::unique_ptr<Parts> parts);

    Result<> start_backwards(const Goal& goal);
    Result<> attach_scripts();
    const Frame* advance_alone(Pads pads);
    const Frame* advance_with_scripts(Pads pads);

    std::unique_ptr<Parts> parts_;
};

}  // namespace scarab::debugger
