// Opening and reloading a game, and the files that a session reads and writes.
#include <fmt/core.h>

#include <algorithm>

#include "debugger/session_parts.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::debugger {

namespace {

Result<std::unique_ptr<Player>> open_player(const SessionOptions& options) {
    return options.rom ? Player::open(*options.rom, options.play)
                       : Player::open_sample(options.play);
}

}  // namespace

Result<std::unique_ptr<Session>> Session::open(const SessionOptions& options) {
    auto parts = std::make_unique<Parts>();
    parts->options = options;
    SymbolRequest& request = parts->symbol_request;
    if (options.rom) {
        request.rom = absolute_path(*options.rom);
    }
    for (const std::filesystem::path& path : options.symbol_files) {
        request.given.push_back({path});
    }

    auto player = open_player(options);
    if (!player) {
        return player.error();
    }
    parts->switch_on(std::move(*player));
    parts->open_project();
    if (const auto loaded = parts->load_symbols(request); !loaded) {
        return loaded.error();
    }
    parts->open_rom_edits();
    parts->resume_rom_edits();
    std::unique_ptr<Session> session{new Session{std::move(parts)}};
    if (const auto attached = session->attach_scripts(); !attached) {
        return attached.error();
    }
    if (options.record) {
        if (const auto started =
                session->start_recording(*options.record, Player::From::TimelineStart);
            !started) {
            return started.error();
        }
    }
    return session;
}

Session::~Session() {
    if (scripts() != nullptr) {
        scripts()->stop_all();
    }
    parts_->scripts.reset();
    if (tracing()) {
        static_cast<void>(stop_trace());
    }
    static_cast<void>(code_data_log().store(true));
}

void Session::Parts::switch_on(std::unique_ptr<Player> next) {
    if (const auto file = player ? player->recording() : std::nullopt) {
        const auto stopped = player->stop_recording();
        say(LogEntry::Source::Warning,
            (stopped ? file_error(*file, "the recording has ended here") : stopped.error())
                .message);
    }
    tell_of_steering();
    end_job();
    ++timelines;
    if (code_data_log && !code_data_log->turn_to(*next)) {
        if (const Result<> stored = code_data_log->store(true); !stored) {
            say(LogEntry::Source::Warning, stored.error().message);
        }
        code_data_log.reset();
        ram_search = {};
    }
    player = std::move(next);
    if (!code_data_log) {
        code_data_log.emplace(*player, options.projects_folder, [this](const std::string& warning) {
            say(LogEntry::Source::Warning, warning);
        });
    }
    tell_warnings();
    runner.take_over(*player);
    breakpoints.forget_hits();
    remember_registers();
}

void Session::Parts::open_project() {
    if (!options.projects_folder) {
        return;
    }
    auto file = ProjectFile::open(*options.projects_folder, symbol_request.rom, rom());
    if (!file) {
        say(LogEntry::Source::Warning,
            file.error().message + ". It is left as it is, and new notes are not kept.");
        return;
    }
    project = std::move(*file);
    tell_of(project->take_warning());
    const Project& stored = project->contents();
    notebook = Notebook{stored};
    symbol_request.added = stored.symbol_files;
    if (!options.scripted) {
        watches = stored.watches;
        for (const BreakpointSpec& spec : stored.breakpoints) {
            breakpoints.adopt(spec, runner.inspector());
        }
    }
}

void Session::Parts::adopt(LoadedSymbols loaded) {
    symbols = std::move(loaded);
    std::vector<std::string> warnings = std::exchange(symbols.warnings, {});
    std::ranges::move(notebook.attach_to(symbols.table), std::back_inserter(warnings));
    breakpoints.bind_again(runner.inspector());
    breakpoints_changed();
    for (const Breakpoint& breakpoint : breakpoints.all()) {
        if (breakpoint.spec.enabled && !breakpoint.problem.empty()) {
            warnings.push_back(fmt::format("Breakpoint {} is out of action: {}", breakpoint.id,
                                           breakpoint.problem));
        }
    }
    for (const std::string& warning : warnings) {
        say(LogEntry::Source::Warning, warning);
    }
}

Result<> Session::Parts::load_symbols(SymbolRequest request) {
    auto loaded = load_symbols_for(request, rom());
    if (!loaded) {
        return loaded.error();
    }
    adopt(std::move(request), std::move(*loaded));
    return {};
}

void Session::Parts::adopt(SymbolRequest request, LoadedSymbols loaded) {
    symbol_request = std::move(request);
    rebuild_watch.remember(symbol_request);
    adopt(std::move(loaded));
}

Result<std::size_t> Session::load_symbols(const SymbolSource& source) {
    // All are read again, since this may be a newer build of one that is loaded.
    SymbolRequest request = parts_->symbol_request;
    const auto is_it = [&](const SymbolSource& other) {
        return is_same_file(other.path, source.path);
    };
    const auto given = std::ranges::find_if(request.given, is_it);
    const bool was_given = given != request.given.end();
    const std::filesystem::path path = was_given ? given->path : absolute_path(source.path);
    std::erase_if(request.added, is_it);
    if (was_given) {
        given->space = source.space;
    } else {
        request.added.push_back({path, source.space});
    }

    auto loaded = load_symbols_for(request, parts_->rom());
    Result<std::size_t> count = loaded ? loaded->counts.at(path) : loaded.error();
    if (count) {
        parts_->adopt(std::move(request), std::move(*loaded));
    }
    return count;
}

Result<> Session::unload_symbols(const std::filesystem::path& file) {
    SymbolRequest request = parts_->symbol_request;
    const auto is_it = [&](const SymbolSource& source) {
        return source.path == absolute_path(file) || is_same_file(source.path, file);
    };
    if (std::erase_if(request.added, is_it) + std::erase_if(request.given, is_it) == 0) {
        return file_error(file, "it is none of the symbol files that were loaded by name");
    }
    return parts_->load_symbols(std::move(request));
}

std::vector<std::filesystem::path> Session::symbol_files() const {
    return parts_->symbols.files;
}

// Gives whether the console was switched on again.
Result<bool> Session::Parts::reload(bool even_if_unchanged) {
    rebuild_watch.remember(symbol_request);
    if (auto stored = player->store_battery_save(); !stored) {
        return stored.error();
    }
    tell_warnings();
    options.play.last_battery_file = player->battery_file();
    auto next = open_player(options);
    if (!next) {
        return next.error();
    }
    const std::span<const u8> next_rom = (*next)->machine().rom().file();
    auto loaded = load_symbols_for(symbol_request, next_rom);
    if (!loaded) {
        return loaded.error();
    }
    const bool is_same_build = std::ranges::equal(next_rom, rom());
    const bool switches_on = even_if_unchanged || !is_same_build;
    if (switches_on) {
        switch_on(std::move(*next));
        if (project) {
            project->set_rom(rom());
        }
        carry_rom_edits_over(is_same_build);
    }
    adopt(std::move(*loaded));
    return switches_on;
}

Result<> Session::reload() {
    const auto reloaded = parts_->reload(true);
    return reloaded ? Result<>{} : reloaded.error();
}

bool Session::reload_if_rebuilt() {
    if (!parts_->rebuild_watch.has_news(parts_->symbol_request)) {
        return false;
    }
    const bool was_running = parts_->runner.running();
    const auto switched_on = parts_->reload(false);
    if (!switched_on) {
        parts_->say(LogEntry::Source::Warning, "Not reloaded: " + switched_on.error().message);
        return false;
    }
    parts_->say(LogEntry::Source::Notice, *switched_on ? "The ROM was rebuilt, and starts again."
                                                       : "The symbols were read again.");
    if (*switched_on && was_running) {
        static_cast<void>(start({}));
    }
    return *switched_on;
}

Result<> Session::store() {
    parts_->keep_recording(running() ? Player::When::Due : Player::When::Now);
    const Result<> battery = parts_->player->store_battery_save();
    parts_->tell_warnings();
    const Result<> logged = code_data_log().store(!running() && !code_data_log().is_replaying());
    Result<> others = battery ? logged : battery;
    if (!parts_->project) {
        return others;
    }
    const Project& stored = parts_->project->contents();
    Project project{parts_->notebook.labels(), parts_->notebook.comments(), stored.breakpoints,
                    stored.watches, stored.symbol_files};
    if (!parts_->options.scripted) {
        project.watches = parts_->watches;
        project.symbol_files = parts_->symbol_request.added;
        std::erase_if(project.symbol_files, [](const SymbolSource& source) {
            return !symbol_words::is_utf8(source.path.string());
        });
        project.breakpoints.clear();
        for (const Breakpoint& breakpoint : breakpoints()) {
            if (breakpoint.spec.kept) {
                project.breakpoints.push_back(breakpoint.spec);
            }
        }
    }
    const Result<> notes = parts_->project->store(project);
    parts_->tell_of(parts_->project->take_warning());
    const Result<> edits = parts_->store_rom_edits();
    return others && notes ? edits : others ? notes : others;
}

Result<> Session::Parts::check_is_free(const std::filesystem::path& output,
                                       bool for_whole_demo) const {
    std::vector<std::pair<std::optional<std::filesystem::path>, std::string_view>> in_use{
        {options.rom, "the ROM"},
        {options.play.lock_on, "the ROM that is locked on"},
        {options.play.lock_on_patch, "the lock-on patch ROM"},
        {player->battery_file(), "the battery save"},
        {project ? std::optional{project->path()} : std::nullopt, "the game's project"},
        {code_data_log->file(), "the game's code/data log"},
        {player->recording(), "the demo that is being recorded"},
        {for_whole_demo ? std::nullopt : player->demo_file(), "the demo that was played"}};
    for (const std::filesystem::path& patch : options.play.patches) {
        in_use.emplace_back(patch, "a patch of the ROM");
    }
    for (const std::filesystem::path& file : symbols.files) {
        in_use.emplace_back(file, "a loaded symbol file");
    }
    for (const auto& [file, use] : in_use) {
        if (file &&
            (is_same_file(*file, output) || absolute_path(*file) == absolute_path(output))) {
            return file_error(output, fmt::format("that is {}, and is not written over", use));
        }
    }
    return {};
}

Result<> Session::save_range(Location start, u32 length, const std::filesystem::path& file) const {
    if (auto inside = check_range(player().machine(), start, length); !inside) {
        return inside;
    }
    const Result<> allowed = parts_->check_is_free(file);
    return allowed ? write_file(file, inspector().peek_range(start, length)) : allowed;
}

Result<u32> Session::load_range(Location start, const std::filesystem::path& file) {
    const auto bytes = read_file(file, cartridge::address_space);
    if (!bytes) {
        return bytes.error();
    }
    if (const auto written = write(start, *bytes); !written) {
        return file_error(file, written.error().message);
    }
    return static_cast<u32>(bytes->size());
}

Result<> Session::save_picture(const std::filesystem::path& file) const {
    if (picture().pixels.empty()) {
        return Error{"the game has not drawn a picture yet"};
    }
    const Result<> allowed = parts_->check_is_free(file);
    return allowed ? write_png(file, drawing().over(picture())) : allowed;
}

Result<> Session::check_is_free(const std::filesystem::path& file) const {
    return parts_->check_is_free(file);
}

Result<OutputFile> Session::create_file(const std::filesystem::path& file) const {
    const Result<> allowed = parts_->check_is_free(file);
    return allowed ? OutputFile::create(file) : allowed.error();
}

Result<> Session::start_trace(const std::filesystem::path& file) {
    auto output = tracing() ? Error{"a trace is being written already"} : create_file(file);
    if (!output) {
        return output.error();
    }
    parts_->runner.trace.emplace(std::move(*output), cpu());
    return {};
}

Result<s64> Session::stop_trace() {
    auto trace = std::exchange(parts_->runner.trace, std::nullopt);
    return trace ? trace->finish() : Error{"no trace is being written"};
}

bool Session::tracing() const {
    return parts_->runner.trace.has_value();
}

}  // namespace scarab::debugger
