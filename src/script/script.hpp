// One script: its interpreter, its callbacks, and the tasks that are under way in it.
//
// The main chunk and each call of a callback is a task, with a Lua thread of its own. So any of
// them can wait: for a frame, for a command, or for the machine to stand still.
#pragma once

#include <map>
#include <set>

#include "script/file_policy.hpp"
#include "script/helm.hpp"
#include "script/interpreter.hpp"

namespace scarab::script {

class Host;

enum class Wait : u8 {
    Turn,   // until the machine is between runs
    Frame,  // until one has ended
    Idle,   // that, or the next time that a face tends the scripts
    Reply,  // to its errand
};

enum class Occasion : u8 { FrameStart, FrameEnd, Hook, StateLoaded, StateSaved, Exit, Command };

struct Callback {
    Occasion occasion = Occasion::FrameEnd;
    int function = LUA_NOREF;  // in the registry
    std::string name{};
    int hook = 0;
    std::string usage{};  // of a command
    std::string summary{};
};

// What comes of a task that the console has started.
struct Outcome {
    bool has_ended = false;
    bool is_awaited = true;      // else it goes to the log
    bool takes_printing = true;  // until the task first waits
    bool is_of_start = false;    // of a script, whose failure stops all of it
    std::optional<std::string> failure;
    std::string text;
    std::string value_json = "null";
};

struct Task {
    lua_State* thread = nullptr;
    int reference = LUA_NOREF;
    int callback = 0;  // its id, if it is one's
    Wait wait = Wait::Turn;
    bool has_begun = false;
    std::shared_ptr<Errand> errand{};
    std::shared_ptr<Outcome> outcome{};
};

// What a script's own calls have chosen.
struct Preferences {
    std::size_t domain = 0;
    u32 foreground = 0xFFFFFFFF;
    u32 background = 0;
    u32 text_background = 0x80000000;
    bool has_large_font = false;
    bool draws_on_client = false;
    int left_padding = 0;
    int top_padding = 0;
};

class Script {
public:
    // The console's has no file, and outlives its errors.
    Script(Host& host, std::filesystem::path file, int number);
    ~Script();

    // It starts at the next `run_ready`.
    Result<> add_chunk(std::string_view code, std::shared_ptr<Outcome> outcome = {});
    // Gives the task's thread, for the arguments to be pushed on.
    lua_State* add_call(int callback, std::shared_ptr<Outcome> outcome = {});
    void add_calls(Occasion occasion, const std::optional<std::string>& argument = {});
    // What its first task prints and how that fails, until it first waits.
    void report_start_to(std::shared_ptr<Outcome> outcome);
    void end_waits(Wait wait);
    // True if any task ran.
    bool run_ready();
    // Only those that have not begun.
    void run_new();
    // True if it waits for the machine to stand still.
    bool run_hook(const debugger::HookHit& hit);
    // Drops its tasks and callbacks, and calls those for its exit.
    void stop();

    Result<int> add_callback(Callback callback);
    bool remove_callback(int id);
    [[nodiscard]] const std::map<int, Callback>& callbacks() const { return callbacks_; }

    void print(std::string_view text);
    // Once for each line of the script.
    void warn(lua_State* thread, std::string_view text);

    [[nodiscard]] bool is_alive() const;
    [[nodiscard]] bool is_console() const { return file_.empty(); }
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] const std::filesystem::path& whole_path() const { return whole_path_; }
    [[nodiscard]] std::string name() const;
    // Such as "waits for a frame, 2 callbacks".
    [[nodiscard]] std::string state_text() const;
    // The task that is running.
    [[nodiscard]] Task& task() const { return *running_; }
    [[nodiscard]] int drawing_group(bool of_text) const { return 2 * number_ + (of_text ? 1 : 0); }

    Host& host;
    FilePolicy files;
    Preferences preferences;

private:
    std::shared_ptr<Task> add_task();
    void run(const std::shared_ptr<Task>& task);
    void finish(Task& task, int results);
    void fail(Task& task, const std::string& cause);
    void drop_tasks();
    void release(Task& task, bool is_reusable);
    void print_line(std::string_view line);

    std::filesystem::path file_;
    std::filesystem::path whole_path_;
    int number_;
    std::vector<std::shared_ptr<Task>> tasks_;
    Task* running_ = nullptr;
    Task spare_;  // its thread is for the next task
    std::map<int, Callback> callbacks_;
    std::map<int, int> callbacks_by_hook_;
    int last_callback_ = 0;
    bool is_stopping_ = false;
    std::string unfinished_line_;
    std::set<std::string> warned_places_;

public:
    // Last, since closing it runs finalizers, which may print.
    Interpreter interpreter;
};

}  // namespace scarab::script
