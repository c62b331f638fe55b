// States, demos and cheats.
#include <fmt/core.h>

#include "debugger/session_parts.hpp"

namespace scarab::debugger {

void Session::Parts::tell_warnings() {
    for (const std::string& warning : player->take_warnings()) {
        say(LogEntry::Source::Warning, warning);
    }
}

void Session::Parts::keep_recording(Player::When when) {
    const Result<> stored = player->store_recording(when);
    if (!stored && stored.error().message != recording_error) {
        recording_error = stored.error().message;
        say(LogEntry::Source::Warning, recording_error);
    }
}

Result<> Session::Parts::follow_change_of_timeline(Result<> changed) {
    if (changed) {
        tell_of_steering();
        ++timelines;
        remember_registers();
        runner.jumped();
        code_data_log->follow();
        follow_rom_of_timeline();
    }
    tell_warnings();
    return changed;
}

Result<> Session::save_state(const std::filesystem::path& file) const {
    const Result<> allowed = parts_->check_is_free(file);
    Result<> saved = allowed ? write_file(file, player().state()) : allowed;
    if (saved && scripts() != nullptr) {
        scripts()->state_saved(file.string());
    }
    return saved;
}

Result<> Session::load_state(const std::filesystem::path& file, bool force) {
    auto loaded = parts_->follow_change_of_timeline(parts_->player->load_state(file, force));
    if (loaded && scripts() != nullptr) {
        scripts()->state_loaded(file.string());
    }
    return loaded;
}

Result<> Session::restore_state(const Bytes& state) {
    return parts_->follow_change_of_timeline(parts_->player->load_state("state", false, &state));
}

bool Session::can_undo_load() const {
    return player().can_undo_load();
}

Result<> Session::undo_load() {
    return parts_->follow_change_of_timeline(parts_->player->undo_load());
}

Result<> Session::play_demo(const std::filesystem::path& file, bool force) {
    return parts_->follow_change_of_timeline(parts_->player->play_demo(file, force));
}

void Session::take_over() {
    parts_->player->playhead().drop_future();
    ++parts_->changes;
}

Result<> Session::change_pads(s64 frame, Pads pads) {
    const TimeSpan span = player().time_span();
    if (frame < span.first || frame > span.end()) {
        return Error{fmt::format("the timeline does not reach frame {}", frame)};
    }
    parts_->tell_of_steering();
    parts_->player->playhead().change_pads(frame, pads);
    code_data_log().follow_change_in(frame);
    parts_->runner.jumped();
    return {};
}

Result<s64> Session::save_demo(const std::filesystem::path& file) {
    const Result<> allowed = parts_->check_is_free(file, true);
    auto frames = allowed ? parts_->player->save_demo(file) : allowed.error();
    parts_->tell_warnings();
    return frames;
}

Result<> Session::start_recording(const std::filesystem::path& file, Player::From from) {
    const Result<> allowed = parts_->check_is_free(file);
    parts_->recording_error.clear();
    return allowed ? parts_->player->start_recording(file, from) : allowed;
}

Result<s64> Session::stop_recording() {
    auto frames = parts_->player->stop_recording();
    parts_->tell_warnings();
    return frames;
}

void Session::set_cheats(std::vector<Cheat> cheats) {
    parts_->options.play.cheats = cheats;
    if (cheats != player().cheats()) {
        parts_->tell_of_steering();
        parts_->runner.change_between_runs(SetCheats{std::move(cheats)});
    }
}

void Session::set_muted(SoundChannels muted) {
    parts_->options.play.muted = muted;
    parts_->player->set_muted(muted);
}

SoundChannels Session::muted() const {
    return parts_->options.play.muted;
}

void Session::set_low_pass(LowPass low_pass) {
    parts_->options.play.low_pass = low_pass;
    parts_->player->set_low_pass(low_pass);
}

LowPass Session::low_pass() const {
    return parts_->options.play.low_pass.value_or(LowPass::Model1);
}

Picture Session::picture_ahead(Pads pads, int frames) {
    return parts_->player->playhead().picture_ahead(pads, frames);
}

}  // namespace scarab::debugger
