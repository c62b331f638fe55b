#include "script/script.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "player/playhead.hpp"
#include "script/api/api.hpp"
#include "script/guards.hpp"
#include "script/host.hpp"
#include "script/values.hpp"

namespace scarab::script {

namespace {

constexpr std::size_t most_tasks = 1000;
constexpr std::size_t most_callbacks = 10'000;
constexpr std::size_t most_warnings = 20;
constexpr std::size_t longest_printed_line = 4096;
constexpr std::size_t longest_reply = 1 << 16;

// BizHawk's: the size in bits 16 and up, the kind of access in bits 12 to 14.
lua_Integer flags_of(const Event& event) {
    if (event.kind == Event::Kind::Instruction) {
        return 0x4100;
    }
    return std::min<int>(event.size, 3) << 16 |
           (event.direction == Direction::Read ? 0x1100 : 0x2100);
}

}  // namespace

Script::Script(Host& own_host, std::filesystem::path file, int number)
    : host{own_host},
      files{host.session, absolute_path(file.empty() ? "./console" : file).parent_path(),
            host.options.unsafe},
      file_{std::move(file)},
      whole_path_{file_.empty() ? file_ : absolute_path(file_)},
      number_{number},
      interpreter{host.options} {
    install_guards(interpreter);
    install_api(*this);
}

Script::~Script() {
    while (!callbacks_.empty()) {
        remove_callback(callbacks_.begin()->first);
    }
}

std::string Script::name() const {
    return is_console() ? "console" : printable(file_.string());
}

std::shared_ptr<Task> Script::add_task() {
    interpreter.wake();
    auto task = std::make_shared<Task>(std::exchange(spare_, {}));
    if (task->thread == nullptr) {
        task->thread = lua_newthread(interpreter.lua());
        task->reference = luaL_ref(interpreter.lua(), LUA_REGISTRYINDEX);
    }
    return tasks_.emplace_back(std::move(task));
}

Result<> Script::add_chunk(std::string_view code, std::shared_ptr<Outcome> outcome) {
    const std::string chunk_name = (is_console() ? "=" : "@") + name();
    const auto task = add_task();
    if (luaL_loadbufferx(task->thread, code.data(), code.size(), chunk_name.c_str(), "t") ==
        LUA_OK) {
        task->outcome = std::move(outcome);
        return {};
    }
    const std::string cause = printable(lua_tostring(task->thread, -1));
    release(*task, true);
    return Error{cause};
}

lua_State* Script::add_call(int callback, std::shared_ptr<Outcome> outcome) {
    const auto task = add_task();
    task->callback = callback;
    task->outcome = std::move(outcome);
    lua_rawgeti(task->thread, LUA_REGISTRYINDEX, callbacks_.at(callback).function);
    return task->thread;
}

void Script::add_calls(Occasion occasion, const std::optional<std::string>& argument) {
    for (const auto& [id, callback] : callbacks_) {
        if (callback.occasion == occasion) {
            lua_State* const thread = add_call(id);
            if (argument) {
                push_value(thread, *argument);
            }
        }
    }
}

void Script::report_start_to(std::shared_ptr<Outcome> outcome) {
    outcome->is_of_start = true;
    tasks_.front()->outcome = std::move(outcome);
}

void Script::end_waits(Wait wait) {
    for (const auto& task : tasks_) {
        task->wait = task->wait == wait ? Wait::Turn : task->wait;
    }
}

bool Script::run_ready() {
    bool has_run = false;
    for (const auto& task : std::vector{tasks_}) {
        const bool is_ready =
            task->wait == Wait::Turn || (task->wait == Wait::Reply && task->errand->reply);
        if (is_ready && task->thread != nullptr && !host.exit_status()) {
            run(task);
            has_run = true;
        }
    }
    return has_run;
}

void Script::run_new() {
    for (const auto& task : std::vector{tasks_}) {
        if (!task->has_begun && task->thread != nullptr && !host.exit_status()) {
            run(task);
        }
    }
}

bool Script::run_hook(const debugger::HookHit& hit) {
    const auto found = callbacks_by_hook_.find(hit.hook);
    if (found == callbacks_by_hook_.end()) {
        return false;
    }
    const Event& event = hit.event;
    const bool is_execution = event.kind == Event::Kind::Instruction;
    const unsigned opcode_size = event.actor == Actor::Z80 ? 1 : 2;
    const u32 value =
        is_execution ? host.session.inspector().peek(event.where, opcode_size) : event.value;
    lua_State* const thread = add_call(found->second);
    for (const lua_Integer argument : {lua_Integer{event.where.address}, lua_Integer{value},
                                       flags_of(event), lua_Integer{hit.instruction}}) {
        lua_pushinteger(thread, argument);
    }
    const auto task = tasks_.back();
    run(task);
    return task->thread != nullptr && task->wait == Wait::Turn;
}

void Script::run(const std::shared_ptr<Task>& task) {
    const bool is_new = !std::exchange(task->has_begun, true);
    if (is_new && task->callback != 0 && !callbacks_.contains(task->callback)) {
        release(*task, true);
        return;
    }
    task->wait = Wait::Idle;  // unless it says otherwise, as `coroutine.yield` does not
    int results = 0;
    running_ = task.get();
    interpreter.wake();
    interpreter.is_waiting = false;
    const int status = interpreter.resume(task->thread, nullptr,
                                          is_new ? lua_gettop(task->thread) - 1 : 0, results);
    running_ = nullptr;
    if (task->outcome) {
        task->outcome->takes_printing = false;
    }

    if (interpreter.is_halted() || (status != LUA_OK && status != LUA_YIELD)) {
        fail(*task, interpreter.failure_of(task->thread, status));
    } else if (status == LUA_OK) {
        finish(*task, results);
    } else if (tasks_.size() > most_tasks) {
        interpreter.halt(fmt::format("more than {} of its callbacks are waiting", most_tasks),
                         task->thread);
        fail(*task, interpreter.failure_of(task->thread, status));
    } else {
        lua_pop(task->thread, results);
    }
}

void Script::finish(Task& task, int results) {
    if (Outcome* const outcome = task.outcome.get(); outcome != nullptr && !outcome->is_of_start) {
        std::string text = std::exchange(unfinished_line_, {});
        for (int index = -results; index < 0; ++index) {
            text += (index == -results ? "" : "  ") + describe_value(task.thread, index);
        }
        outcome->value_json = results > 0 ? value_as_json(task.thread, -results) : "null";
        if (outcome->is_awaited) {
            outcome->text += text;
        } else if (!text.empty()) {
            print(text + '\n');
        }
    }
    release(task, true);
}

void Script::fail(Task& task, const std::string& cause) {
    const std::shared_ptr<Outcome> outcome = task.outcome;
    const int callback = task.callback;
    release(task, false);
    const bool is_exit = interpreter.is_halted() && interpreter.halt_cause().empty();
    if (outcome && outcome->is_awaited) {
        outcome->failure = is_exit ? std::nullopt : std::optional{cause};
    } else if (!is_exit) {
        const bool has_no_place = cause.find(':') == std::string::npos;
        host.tell_of_failure(has_no_place ? name() + ": " + cause : cause);
    }
    if (!interpreter.is_halted() && (is_console() || (outcome && !outcome->is_of_start))) {
        remove_callback(outcome ? 0 : callback);
    } else if (is_console() || !host.session.player().playhead().is_in_run()) {
        stop();
    } else {
        // The host stops it when the machine stands still, which its last callbacks may need.
        drop_tasks();
        for (const auto& [id, other] : std::map{callbacks_}) {
            remove_callback(other.occasion != Occasion::Exit ? id : 0);
        }
    }
}

void Script::release(Task& task, bool is_reusable) {
    if (task.outcome) {
        task.outcome->has_ended = true;
    }
    if (is_reusable && spare_.thread == nullptr) {
        lua_settop(task.thread, 0);
        spare_ = {task.thread, task.reference};
    } else {
        luaL_unref(interpreter.lua(), LUA_REGISTRYINDEX, task.reference);
    }
    task.thread = nullptr;
    task.errand.reset();
    std::erase_if(tasks_, [&](const auto& other) { return other.get() == &task; });
}

void Script::drop_tasks() {
    while (!tasks_.empty()) {
        release(*std::shared_ptr{tasks_.back()}, false);
    }
}

void Script::stop() {
    drop_tasks();
    if (!std::exchange(is_stopping_, true)) {
        interpreter.renew();
        add_calls(Occasion::Exit);
        for (const auto& task : std::vector{tasks_}) {
            if (task->thread != nullptr) {
                run(task);
            }
        }
        drop_tasks();
        is_stopping_ = false;
    }
    while (!callbacks_.empty()) {
        remove_callback(callbacks_.begin()->first);
    }
    if (!unfinished_line_.empty()) {
        print("\n");
    }
}

Result<int> Script::add_callback(Callback callback) {
    if (callbacks_.size() >= most_callbacks) {
        host.session.remove_hook(callback.hook);
        return Error{fmt::format("a script may have up to {} callbacks", most_callbacks)};
    }
    if (callback.occasion == Occasion::Hook) {
        callbacks_by_hook_[callback.hook] = last_callback_ + 1;
    }
    callbacks_[++last_callback_] = std::move(callback);
    return last_callback_;
}

bool Script::remove_callback(int id) {
    const auto removed = callbacks_.extract(id);
    if (removed) {
        luaL_unref(interpreter.lua(), LUA_REGISTRYINDEX, removed.mapped().function);
        if (callbacks_by_hook_.erase(removed.mapped().hook) > 0) {
            host.session.remove_hook(removed.mapped().hook);
        }
    }
    return !removed.empty();
}

void Script::print(std::string_view text) {
    for (const char letter : text) {
        if (letter == '\n' || unfinished_line_.size() >= longest_printed_line) {
            print_line(std::exchange(unfinished_line_, {}));
        }
        if (letter != '\n' && letter != '\r') {
            unfinished_line_ += letter;
        }
    }
}

void Script::print_line(std::string_view line) {
    Outcome* const outcome = running_ != nullptr ? running_->outcome.get() : nullptr;
    if (outcome != nullptr && outcome->takes_printing && outcome->text.size() < longest_reply) {
        outcome->text += printable_with(line, "  ") + '\n';
    } else {
        host.print_line(line);
    }
}

void Script::warn(lua_State* thread, std::string_view text) {
    if (warned_places_.size() == most_warnings) {
        return;
    }
    const auto places = places_of(thread, 1);
    const std::string place = places.empty() ? name() : places.front();
    if (warned_places_.insert(is_console() ? std::string{text} : place).second) {
        host.say(debugger::LogEntry::Source::Warning, fmt::format("{}: {}", place, text));
    }
}

bool Script::is_alive() const {
    return !tasks_.empty() || std::ranges::any_of(callbacks_, [](const auto& entry) {
        return entry.second.occasion != Occasion::Exit;
    });
}

std::string Script::state_text() const {
    std::vector<std::string> parts;
    if (!tasks_.empty()) {
        constexpr std::array waits{"is about to run", "waits for a frame", "waits for its turn",
                                   "waits for a command"};
        const auto places = places_of(tasks_.front()->thread, 1);
        parts.push_back(waits[static_cast<unsigned>(tasks_.front()->wait)] +
                        (places.empty() ? "" : " at " + places.front()));
    }
    if (const std::size_t count = callbacks_.size(); count > 0) {
        parts.push_back(fmt::format("has {} callback{}", count, count == 1 ? "" : "s"));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace scarab::script
