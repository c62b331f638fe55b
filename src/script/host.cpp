#include "script/host.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace scarab::script {

using debugger::LogEntry;

namespace {

constexpr std::size_t most_scripts = 64;
// More than the instructions of a frame.
constexpr int most_steerings_in_frame = 50'000;

}  // namespace

std::unique_ptr<debugger::ScriptHost> make_lua_host(debugger::Session& session, Options options) {
    return std::make_unique<Host>(session, std::move(options));
}

std::string printable_with(std::string_view line, std::string_view tab) {
    std::string safe;
    for (std::size_t end = 0; (end = line.find('\t')) != line.npos; line.remove_prefix(end + 1)) {
        safe.append(printable(line.substr(0, end))).append(tab);
    }
    return safe + printable(line);
}

Result<> Host::load(const std::filesystem::path& file) {
    const auto code = scripts_.size() < most_scripts
                          ? read_source(file)
                          : file_error(file, fmt::format("up to {} scripts can run", most_scripts));
    if (!code) {
        return code.error();
    }
    auto script = std::make_unique<Script>(*this, file, ++last_number_);
    Result<> compiled = script->add_chunk(*code);
    if (compiled) {
        scripts_.push_back(std::move(script));
    }
    return compiled;
}

std::vector<std::filesystem::path> Host::running_files() const {
    std::vector<std::filesystem::path> files;
    for (const auto& script : scripts_) {
        if (!script->is_console()) {
            files.push_back(script->file());
        }
    }
    return files;
}

bool Host::is_active() const {
    return pad_override != debugger::PadOverride{} ||
           std::ranges::any_of(scripts_, &Script::is_alive);
}

void Host::renew() {
    repeats_past_ = false;
    for (const auto& script : scripts_) {
        script->interpreter.renew();
    }
}

void Host::run_ready() {
    is_in_script_ = true;
    for (bool has_run = true; std::exchange(has_run, false);) {
        for (const auto& script : scripts_) {
            has_run |= script->run_ready();
        }
    }
    is_in_script_ = false;
}

void Host::give_turn() {
    run_ready();
    is_in_script_ = true;
    for (const auto& script : scripts_) {
        if (exit_status_ || (!script->is_alive() && !script->is_console())) {
            script->stop();
        }
    }
    std::erase_if(scripts_,
                  [](auto& script) { return !script->is_alive() && !script->is_console(); });
    if (exit_status_ || (driver_ && driver_->has_ended)) {
        driver_.reset();
        helm_.leave_with(std::nullopt);
    }
    is_in_script_ = false;
    helm_.hand_back();
    if (std::exchange(has_new_failure_, false) && options.failure_stops_game && session.running() &&
        session.remaining_goal().kind == debugger::Goal::Kind::Continue) {
        session.pause();
    }
}

// A script's edit would cancel the user's question.
void Host::tend() {
    if (!session.progress() && is_active()) {
        renew();
        for (const auto& script : scripts_) {
            if (!session.running()) {
                script->end_waits(Wait::Idle);
            }
        }
        give_turn();
    }
}

void Host::stop_all() {
    renew();
    is_in_script_ = true;
    for (const auto& script : scripts_) {
        script->stop();
    }
    is_in_script_ = false;
    scripts_.clear();
    helm_.hand_back();
}

void Host::goes_on() {
    helm_.goes_on();
    if (!session.progress()) {
        give_turn();
    }
}

debugger::PadOverride Host::frame_begins(Pads held) {
    held_pads = held;
    renew();
    repeats_past_ = session.has_replayed_edits_here() && session.is_in_the_past();
    for (const auto& script : scripts_) {
        script->add_calls(Occasion::FrameStart);
    }
    give_turn();
    return std::exchange(pad_override, {});
}

bool Host::hook_fired(const debugger::HookHit& hit) {
    repeats_past_ = session.has_replayed_edits_here();
    bool holds = false;
    is_in_script_ = true;
    for (const auto& script : scripts_) {
        holds |= !exit_status_ && script->run_hook(hit);
    }
    is_in_script_ = false;
    return holds || exit_status_ || has_new_failure_;
}

void Host::advanced(bool frame_ended) {
    helm_.collect();
    if (session.progress()) {
        return;
    }
    repeats_past_ = session.has_replayed_edits_here() && (frame_ended || session.running());
    if (frame_ended) {
        steerings_in_frame_ = 0;
        for (const auto& script : scripts_) {
            script->add_calls(Occasion::FrameEnd);
        }
        // The callbacks come before any task that has waited.
        is_in_script_ = true;
        for (const auto& script : scripts_) {
            script->run_new();
            script->end_waits(Wait::Frame);
            script->end_waits(Wait::Idle);
        }
    }
    give_turn();
}

void Host::steered(debugger::Steering steering) {
    if (helm_.is_at_work()) {
        return;
    }
    helm_.steered(steering, is_in_script_);
    steerings_in_frame_ += is_in_script_ ? 1 : 0;
    if (!is_in_script_ && steering == debugger::Steering::Start) {
        driver_.reset();
    }
}

void Host::state_saved(const std::string& name) {
    for (const auto& script : scripts_) {
        script->add_calls(Occasion::StateSaved, name);
    }
}

void Host::state_loaded(const std::string& name) {
    forget_edits();
    for (const auto& script : scripts_) {
        script->add_calls(Occasion::StateLoaded, name);
    }
}

void Host::say(LogEntry::Source source, std::string_view text) {
    session.log().add(source, session.player().frames_played(), printable_with(text, "  "));
}

void Host::print_line(std::string_view line) {
    say(LogEntry::Source::Script, line);
    if (options.print) {
        options.print(printable_with(line, "\t"), session.player().frames_played());
    }
}

void Host::tell_of_failure(std::string_view cause) {
    has_failed_ = has_new_failure_ = true;
    std::string line{cause};
    std::ranges::replace(line, '\n', ' ');
    say(LogEntry::Source::ScriptError, line);
    if (options.tell_of_failure) {
        options.tell_of_failure(printable_with(line, "  "), session.player().frames_played());
    }
}

void Host::request_exit(int status) {
    exit_status_ = exit_status_.value_or(0) != 0 ? *exit_status_ : status;
}

Result<Helm*> Host::take_helm() {
    if (steerings_in_frame_ >= most_steerings_in_frame) {
        return Error{fmt::format("scripts have moved the game {} times, and no frame has ended",
                                 most_steerings_in_frame)};
    }
    repeats_past_ = false;
    helm_.prepare();
    return &helm_;
}

void Host::set_running(bool running) {
    driver_.reset();
    running ? helm_.leave_with(debugger::Goal{}) : helm_.pause();
}

// The timeline keeps every edit, and the code/data log a copy.
Result<> Host::count_edit(std::size_t bytes) {
    edited_bytes_ += sizeof(Edit) + bytes;
    if (edited_bytes_ > options.memory_limit) {
        return Error{
            fmt::format("scripts' writes fill {} MB of the timeline; loading a state "
                        "starts a new one",
                        options.memory_limit >> 20)};
    }
    return {};
}

Result<> Host::poke(Poke poke) {
    const auto length = static_cast<u32>(poke.bytes.size());
    if (repeats_past_ || session.inspector().peek_range(poke.start, length) == poke.bytes) {
        return {};
    }
    const Result<> counted = count_edit(length);
    return counted ? session.poke(std::move(poke)) : counted;
}

Result<> Host::set_register(const Register& which, u32 value) {
    if (repeats_past_) {
        return {};
    }
    const Result<> counted = count_edit(0);
    return counted ? session.set_register(which, value) : counted;
}

}  // namespace scarab::script
