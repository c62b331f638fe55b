// A session's scripts, and what they share.
#pragma once

#include "debugger/commands/command.hpp"
#include "script/script.hpp"

namespace scarab::script {

class Host final : public debugger::ScriptHost {
public:
    Host(debugger::Session& own_session, Options own_options)
        : session{own_session}, options{std::move(own_options)} {}

    void tend() override;
    [[nodiscard]] std::vector<std::filesystem::path> running_files() const override;
    [[nodiscard]] bool has_failed() const override { return has_failed_; }
    [[nodiscard]] std::optional<int> exit_status() const override { return exit_status_; }
    void stop_all() override;

    [[nodiscard]] std::vector<debugger::commands::Command> added_commands() const override;
    Result<debugger::commands::Report> run_command(
        const std::string& name, debugger::commands::Arguments& arguments) override;

    Result<> load(const std::filesystem::path& file) override;
    [[nodiscard]] bool is_active() const override;
    void goes_on() override;
    debugger::PadOverride frame_begins(Pads held) override;
    bool hook_fired(const debugger::HookHit& hit) override;
    void advanced(bool frame_ended) override;
    void steered(debugger::Steering steering) override;
    void state_saved(const std::string& name) override;
    void state_loaded(const std::string& name) override;

    // For scripts.
    void say(debugger::LogEntry::Source source, std::string_view text);
    void print_line(std::string_view line);
    void tell_of_failure(std::string_view cause);
    void request_exit(int status);
    // Before a script does what may stop or move the game. Fails if they do little else.
    Result<Helm*> take_helm();
    // The same, where a script says itself whether the game is to run.
    void set_running(bool running);
    // An edit of the timeline, unless that has just repeated the script's earlier ones.
    Result<> poke(Poke poke);
    Result<> set_register(const Register& which, u32 value);
    // For when the timeline that held them has been left.
    void forget_edits() { edited_bytes_ = 0; }

    debugger::Session& session;
    const Options options;
    debugger::PadOverride pad_override;  // for the next frame
    Pads held_pads;                      // the player's, when the last frame began

private:
    using Report = debugger::commands::Report;

    void renew();
    void give_turn();
    void run_ready();
    Result<> count_edit(std::size_t bytes);

    // In lua_command.cpp.
    Result<Report> list_scripts() const;
    Result<Report> load_script(debugger::commands::Arguments& arguments);
    Result<Report> stop_scripts(debugger::commands::Arguments& arguments);
    Result<Report> run_chunk(const std::string& code);
    Result<Report> run_for_console(const std::shared_ptr<Outcome>& outcome);

    Helm helm_{session};
    std::shared_ptr<Outcome> driver_;  // of the console's task that the game runs for
    bool is_in_script_ = false;
    bool repeats_past_ = false;
    bool has_failed_ = false;
    bool has_new_failure_ = false;
    std::optional<int> exit_status_;
    std::size_t edited_bytes_ = 0;  // that the timeline holds
    int steerings_in_frame_ = 0;    // by scripts
    int last_number_ = 0;
    std::vector<std::unique_ptr<Script>> scripts_;
};

// With `tab` for each tab, and no other control character.
[[nodiscard]] std::string printable_with(std::string_view line, std::string_view tab);

}  // namespace scarab::script
