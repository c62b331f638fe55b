#include "player/opening.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "formats/checksum.hpp"
#include "formats/field_file.hpp"
#include "player/battery_file.hpp"

namespace scarab {

namespace {

namespace fs = std::filesystem;

std::string game_text(const RomIdentity& rom) {
    return rom.title.empty()
               ? fmt::format("a ROM without a title (CRC-32 {:08X})", rom.crc32)
               : printable(fmt::format("\"{}\" ({})", rom.title,
                                       rom.serial.empty() ? "no serial" : rom.serial));
}

bool is_same_game(const RomIdentity& one, const RomIdentity& other) {
    return one.title == other.title && one.serial == other.serial &&
           !(one.title.empty() && one.serial.empty());
}

Result<Fit::Kinship> admit(const Provenance& made, const fs::path& file, Opening& opening,
                           const OpeningRequest& request) {
    const Fit fit =
        fit_of(made, opening.rom, identity_of(*request.rom), request.options.board.has_value());
    if (fit.kinship == Fit::Kinship::OtherGame && !request.options.force) {
        return file_error(file, fit.doubt + advice_to_force);
    }
    if (!fit.doubt.empty()) {
        opening.warnings.push_back(file_error(file, fit.doubt).message);
    }
    opening.rom = fit.rom;
    return fit.kinship;
}

Result<> start_from_state(Opening& opening, const OpeningRequest& request) {
    const fs::path& path = *request.options.state;
    const auto read = request.state != nullptr ? *request.state : read_file(path, state_size_limit);
    if (!read) {
        return read.error();
    }
    auto state = parse_state_file(*read);
    if (!state) {
        return file_error(path, state.error().message);
    }
    if (const auto kinship =
            admit({"state", (*state)->rom, (*state)->board}, path, opening, request);
        !kinship) {
        return kinship.error();
    }
    opening.start = std::move(*state);
    opening.has_own_save_ram = true;
    return {};
}

Result<> start_from_state_in(const Demo& demo, Opening& opening, const fs::path& path) {
    auto state = parse_state_file(demo.state);
    if (!state) {
        return file_error(path, state.error().message);
    }
    if ((*state)->frame != demo.first_frame) {
        return file_error(path, fmt::format("the demo starts in frame {}, but its state is of {}",
                                            demo.first_frame, (*state)->frame));
    }
    opening.start = std::move(*state);
    opening.has_own_save_ram = true;
    return {};
}

ConsoleSetup setup_for(const Demo& demo, const OpeningRequest& request) {
    const PlayOptions& options = request.options;
    const cartridge::Rom& rom = *request.rom;
    const bool six_buttons = demo.pad_buttons ? *demo.pad_buttons == 6 : rom.prefers_six_buttons();
    const auto usual_fm = rom.prefers_ym3438() ? ym2612::Model::Ym3438 : ym2612::Model::Ym2612;
    return {.region = options.region.value_or(demo.region.value_or(rom.preferred_region())),
            .pad = options.pad.value_or(six_buttons ? PadKind::SixButton : PadKind::ThreeButton),
            .fm = options.fm.value_or(model_named(demo.fm).value_or(usual_fm)),
            .power_on = options.power_on.value_or(demo.power_on.value_or(PowerOn{})),
            .ports = options.ports.value_or(demo.ports),
            .tmss = options.tmss.value_or(demo.tmss.value_or(false))};
}

void start_from_power_on(const Demo& demo, Opening& opening, const OpeningRequest& request) {
    const ConsoleSetup setup = setup_for(demo, request);
    opening.power_on = setup.power_on;
    opening.start = std::make_unique<SavedState>();
    opening.start->machine = std::make_unique<Machine>(opening.rom, setup)->state();

    // A recording that holds no save RAM began with a fresh one.
    cartridge::SaveRam& save_ram = opening.start->machine.cartridge.save_ram;
    opening.has_own_save_ram = demo.rom || !demo.save_ram.empty();
    if (opening.has_own_save_ram) {
        std::copy_n(demo.save_ram.begin(), std::min(demo.save_ram.size(), save_ram.size()),
                    save_ram.begin());
    } else if (request.battery != nullptr && saves_alike(*opening.rom, *request.rom)) {
        save_ram = *request.battery;
    }
}

// From `first_event` on, with the user's cheats added to each list.
std::vector<Edit> edits_of(const Demo& demo, s64 first_event, const SavedState& start,
                           std::span<const Cheat> more_cheats) {
    std::vector<Edit> edits;
    std::vector<Cheat> in_force = start.cheats;
    for (const Edit& edit : start.edits) {
        if (const auto* set = std::get_if<SetCheats>(&edit.change)) {
            in_force = set->cheats;
        }
    }
    // A state from inside a run has passed that run's start.
    const s64 first_free = start.pads ? start.machine.schedule.frame + 1 : start.frame;
    if (auto all = joined(in_force, more_cheats); all != in_force) {
        edits.push_back({{.run = first_free}, SetCheats{std::move(all)}});
    }
    for (const auto& [frame, cheats] : demo.cheats) {
        if (frame >= first_event) {
            edits.push_back({{.run = frame}, SetCheats{joined(cheats, more_cheats)}});
        }
    }
    for (const s64 frame : demo.resets) {
        if (frame >= first_event) {
            edits.push_back({{.run = frame}, PressReset{}});
        }
    }
    std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return edit.moment.run; });
    return edits;
}

// The values from frame `from` on, of a list that begins at frame `first`.
template <typename Value>
std::vector<Value> from_frame(std::vector<Value> values, s64 first, s64 from) {
    values.erase(values.begin(),
                 values.begin() + std::clamp<s64>(from - first, 0, std::ssize(values)));
    values.insert(values.begin(), std::max<s64>(first - from, 0), Value{});
    return values;
}

std::string suspicion_about(const Demo& demo, const Opening& opening,
                            const OpeningRequest& request) {
    const MachineState& machine = opening.start->machine;
    const int buttons = button_count(machine.io.pads[0].kind);
    if (demo.region.value_or(machine.io.region) != machine.io.region ||
        demo.pad_buttons.value_or(buttons) != buttons ||
        (demo.names_ports() && demo.ports != machine.io.plugged) ||
        demo.tmss.value_or(machine.tmss.present) != machine.tmss.present ||
        (demo.power_on && opening.power_on && demo.power_on != opening.power_on) ||
        (!demo.fm.empty() && demo.fm != model_name(machine.sound.fm.model)) ||
        !request.options.cheats.empty() || request.options.state) {
        return "; the console was not set up as the demo says";
    }
    if (demo.emulation.value_or(emulation_revision) != emulation_revision) {
        return fmt::format("; it was recorded with revision {} of the emulation, and this is {}",
                           *demo.emulation, emulation_revision);
    }
    return "";
}

Result<Replay> check_demo(const Demo& demo, Opening& opening, const OpeningRequest& request) {
    const fs::path& path = *request.options.demo;
    opening.warnings = demo.warnings;
    const auto kinship = admit({"demo", demo.rom.value_or(identity_of(*request.rom)), demo.board},
                               path, opening, request);
    if (!kinship) {
        return kinship.error();
    }
    if (demo.edited && !demo.checks.empty()) {
        opening.warnings.push_back(
            file_error(path,
                       "the demo has been edited since it was recorded, so its checks may no "
                       "longer hold")
                .message);
    }
    return Replay{path, 0, *kinship != Fit::Kinship::Rebuilt && !demo.edited, ""};
}

void warn_of_absent_devices(const Demo& demo, Opening& opening) {
    const Ports& ports = opening.start->machine.io.plugged;
    const Pads used = demo.buttons_used();
    const bool lacks_pad = used.last_in_use() > ports.pad_count();
    if (lacks_pad || (used.mouse != MouseInput{} && !ports.has(PortDevice::Mouse))) {
        const std::string device =
            lacks_pad ? fmt::format("pad {}", used.last_in_use()) : "the mouse";
        opening.warnings.push_back(
            file_error(opening.replay->file,
                       fmt::format("it uses {}, which is not plugged in; see --ports", device))
                .message);
    }
}

Result<> lay_out(Demo demo, Opening& opening, const OpeningRequest& request) {
    const SavedState& start = *opening.start;
    const s64 root = start.machine.schedule.frame;
    const bool joins_later = request.options.state.has_value();
    if (demo.holds_last_pads) {  // a plain input file counts from wherever the run starts
        demo.first_frame = start.frame;
        opening.script.lasting_pads = demo.pads.empty() ? Pads{} : demo.pads.back();
    } else if (opening.replay && start.frame < demo.first_frame) {
        return file_error(opening.replay->file,
                          fmt::format("the demo starts in frame {}, after the state's frame {}",
                                      demo.first_frame, start.frame));
    }
    if (opening.replay) {
        opening.replay->end_frame = demo.end_frame();
        opening.replay->suspicion = suspicion_about(demo, opening, request);
        warn_of_absent_devices(demo, opening);
    }
    Script& script = opening.script;
    script.is_replay = opening.replay.has_value();
    script.edits = edits_of(demo, joins_later ? root + 1 : root, start, request.options.cheats);
    script.pads = from_frame(std::move(demo.pads), demo.first_frame, script.is_replay ? root : 0);
    if (root >= demo.first_frame) {
        script.checks = from_frame(std::move(demo.checks), demo.first_frame, root);
    }
    return {};
}

}  // namespace

RomIdentity identity_of(const cartridge::Rom& rom) {
    // Each cartridge that is locked on makes another game.
    const auto& upper = rom.locked_on();
    return {rom.header().title() + (upper ? " + " + upper->title() : ""), rom.header().serial,
            crc32_of(rom.file())};
}

Fit fit_of(const Provenance& made, std::shared_ptr<const cartridge::Rom> rom,
           const RomIdentity& own, bool board_is_fixed) {
    Fit fit{.rom = std::move(rom)};
    if (made.rom.crc32 != own.crc32 && is_same_game(made.rom, own)) {
        fit.kinship = Fit::Kinship::Rebuilt;
        fit.doubt = fmt::format(
            "the {} was made with another build of this ROM (CRC-32 {:08X}, now {:08X}), and may "
            "go wrong",
            made.what, made.rom.crc32, own.crc32);
    } else if (made.rom.crc32 != own.crc32) {
        fit.kinship = Fit::Kinship::OtherGame;
        fit.doubt = fmt::format("the {} is for another game: {}, not {}", made.what,
                                game_text(made.rom), game_text(own));
    } else if (!made.board.empty() && made.board != fit.rom->board_name()) {
        if (const auto board = cartridge::parse_board(made.board); board && !board_is_fixed) {
            fit.rom = fit.rom->with_board(**board);
        } else {
            fit.doubt = fmt::format("the {} was made with the board {}, but runs with {}",
                                    made.what, quoted_excerpt(made.board), fit.rom->board_name());
        }
    }
    return fit;
}

ConsoleSetup console_for(const OpeningRequest& request) {
    return setup_for(Demo{}, request);
}

Result<Opening> prepare_opening(const OpeningRequest& request) {
    const PlayOptions& options = request.options;
    Opening opening;
    opening.rom = request.rom;
    auto demo = options.demo ? read_demo(*options.demo) : Demo{};
    if (!demo) {
        return demo.error();
    }
    if (options.demo) {
        auto replay = check_demo(*demo, opening, request);
        if (!replay) {
            return replay.error();
        }
        opening.replay = std::move(*replay);
    }

    Result<> started;
    if (options.state) {
        started = start_from_state(opening, request);
    } else if (!demo->state.empty()) {
        started = start_from_state_in(*demo, opening, *options.demo);
    } else {
        start_from_power_on(*demo, opening, request);
    }
    if (started && !opening.power_on &&
        (options.region || options.pad || options.fm || options.power_on || options.ports ||
         options.tmss)) {
        opening.warnings.push_back(
            file_error(options.state ? *options.state : *options.demo,
                       "its state brings its own region, pads, FM chip, TMSS and memory")
                .message);
    }
    const Result<> laid_out = started ? lay_out(std::move(*demo), opening, request) : started;
    if (!laid_out) {
        return laid_out.error();
    }
    return opening;
}

}  // namespace scarab
