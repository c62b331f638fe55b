#include "libretro/game.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "player/opening.hpp"
#include "player/playhead.hpp"

namespace scarab::libretro {

namespace {

// Catching up with more would hold up a frame.
constexpr std::size_t most_missed_frames = 30;

Result<std::shared_ptr<const cartridge::Rom>> rom_in(const retro_game_info& content,
                                                     const Options& options) {
    const std::size_t size = content.data != nullptr ? content.size : 0;
    auto file = unpack_rom_file({static_cast<const u8*>(content.data), size});
    if (!file) {
        return file.error();
    }
    return cartridge::Rom::from_bytes(std::move(file->image), std::move(file->container),
                                      options.play.board.value_or(""));
}

// A state from the debugger may stand inside a run, or have edits on the way to its moment.
void play_out_run(SavedState& saved, const std::shared_ptr<const cartridge::Rom>& rom) {
    saved.moment.reset();
    saved.machine = Playhead{rom, saved, {}, 0}.machine().state();
    saved.pads.reset();
    saved.frame = saved.machine.schedule.frame;
}

}  // namespace

Result<std::unique_ptr<Game>> Game::open(const Host& host, const retro_game_info& content,
                                         DeviceIds devices) {
    Options options = read_options(host);
    const auto rom = rom_in(content, options);
    if (!rom) {
        const std::filesystem::path path = content.path != nullptr ? content.path : "the game";
        return file_error(path.filename(), rom.error().message);
    }
    if (!host.tell(RETRO_ENVIRONMENT_SET_PIXEL_FORMAT, RETRO_PIXEL_FORMAT_XRGB8888)) {
        return Error{"the front end does not take pictures in XRGB8888"};
    }
    return std::unique_ptr<Game>{new Game{host, *rom, std::move(options), devices}};
}

Game::Game(const Host& host, std::shared_ptr<const cartridge::Rom> rom, Options options,
           DeviceIds devices)
    : host_{host},
      rom_{std::move(rom)},
      options_{std::move(options)},
      wanted_{console_for({rom_, options_.play})},
      powered_on_with_{wanted_.power_on},
      devices_{devices},
      controllers_{devices, wanted_.pad},
      heard_{rom_, wanted_},
      unheard_{rom_, wanted_},
      memory_{machine()},
      screen_{standard(), options_} {
    unheard_.machine().set_outputs({.sound = false});
    saved_.rom = identity_of(*rom_);
    saved_.board = rom_->board_name();
    saved_.pads.emplace();  // which only a state from inside a long DMA has
    state_size_ = plain_state_file(saved_).size();

    memory_.declare(host_);
    follow_options();
    host_.log(RETRO_LOG_INFO, fmt::format("{}: CRC-32 {:08X}, region {}, board {}",
                                          quoted_excerpt(saved_.rom.title), saved_.rom.crc32,
                                          region_code(wanted_.region), saved_.board)
                                  .c_str());
}

VideoStandard Game::standard() const {
    return video_standard(machine().state().io.region);
}

void Game::follow_options() {
    options_ = read_options(host_);
    wanted_ = console_for({rom_, options_.play});
    heard_.machine().set_low_pass(options_.play.low_pass.value_or(LowPass::Model1));
    plug_in(devices_);
}

void Game::plug_in(DeviceIds devices) {
    devices_ = devices;
    controllers_ = {devices, wanted_.pad};
    controllers_.describe(host_);
}

void Game::take_edits() {
    memory_.pass_edits_to(machine());
    fit_hardware();
}

void Game::fit_hardware() {
    const MachineState& state = machine().state();
    controller::IoChip io = state.io;
    if (io.plugged != controllers_.ports()) {
        io.plugged = controllers_.ports();
        io.handshakes = {};
        io.four_way_choice = 0;
    }
    for (std::size_t pad = 0; pad < io.pads.size(); ++pad) {
        io.pads[pad].kind = controllers_.kind_of(pad);
    }
    if (io != state.io || state.sound.fm.model != wanted_.fm) {
        saved_.machine = state;
        saved_.machine.io = io;
        saved_.machine.sound.fm.model = wanted_.fm;
        machine().restore(saved_.machine);
    }
}

void Game::turn_to(Console& console) {
    if (console_ != &console) {
        console_->save(saved_);
        console.load(saved_);
        console_ = &console;
    }
}

// The heard console's filters then hold what they would if all had been heard.
void Game::play_missed_frames() {
    const s64 missed = console_->frames_played() - heard_.frames_played();
    if (missed > 0 && missed <= std::ssize(unheard_pads_)) {
        std::for_each(unheard_pads_.end() - missed, unheard_pads_.end(),
                      [&](const Pads& pads) { heard_.next_frame(pads); });
    }
    unheard_pads_.clear();
}

void Game::run() {
    constexpr int wants_sound = 2;
    if (host_.ask(RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE, false)) {
        follow_options();
    }
    const int outputs = host_.ask(RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE, wants_sound);
    const Pads pads = controllers_.read(host_, options_.opposites_cancel);
    if ((outputs & wants_sound) != 0) {
        play_missed_frames();
        turn_to(heard_);
    } else {
        turn_to(unheard_);
        unheard_pads_.push_back(pads);
        if (unheard_pads_.size() > most_missed_frames) {
            unheard_pads_.pop_front();
        }
    }

    // Edits wait while the machine is ahead of the frames that have been shown.
    const bool begins_run = console_->is_between_runs();
    if (begins_run) {
        take_edits();
    }
    const Frame& frame = console_->next_frame(pads);
    if (begins_run) {
        memory_.copy_from(machine());
    }

    screen_.show(host_, frame.picture, standard(), options_);
    play(frame.sound);
    if (const auto why = machine().why_frozen(); why && *why != told_lock_up_) {
        told_lock_up_ = *why;
        host_.show(RETRO_LOG_WARN, *why);
    }
}

void Game::play(std::span<const StereoSample> sound) const {
    static_assert(sizeof(StereoSample) == 2 * sizeof(s16));
    for (std::size_t taken = 1; !sound.empty() && taken != 0;) {
        taken = host_.audio(&sound.front().left, sound.size());
        sound = sound.subspan(std::min(taken, sound.size()));
    }
}

void Game::reset() {
    follow_options();
    told_lock_up_.clear();
    memory_.pass_edits_to(machine());
    const MachineState& state = machine().state();
    if (wanted_.region == state.io.region && wanted_.tmss == state.tmss.present &&
        wanted_.power_on == powered_on_with_) {
        console_->press_reset();
    } else {
        // The cheats in its ROM count from the reset vectors on.
        const auto fresh = std::make_unique<Console>(machine().shared_rom(), wanted_);
        fresh->save(saved_);
        saved_.machine.cartridge.save_ram = state.cartridge.save_ram;
        console_->load(saved_);
        powered_on_with_ = wanted_.power_on;
    }
    memory_.copy_from(machine());
}

Result<> Game::save_state(std::span<u8> room) {
    if (!console_->is_saved_by_replay()) {
        take_edits();
    }
    console_->save(saved_);
    const Bytes file = plain_state_file(saved_);
    if (const std::size_t size = std::max(file.size(), state_size_); size > room.size()) {
        return Error{
            fmt::format("a state takes {} bytes, and there is room for {}", size, room.size())};
    }
    std::fill(std::copy(file.begin(), file.end(), room.begin()), room.end(), 0);
    return {};
}

Result<> Game::load_state(std::span<const u8> file) {
    const auto parsed = parse_state_file(file);
    if (!parsed) {
        return parsed.error();
    }
    SavedState& state = **parsed;
    const Fit fit = fit_of({"state", state.rom, state.board}, rom_, saved_.rom, true);
    if (fit.kinship == Fit::Kinship::OtherGame) {
        return Error{fit.doubt};
    }
    if (!fit.doubt.empty()) {
        host_.show(RETRO_LOG_WARN, fit.doubt);
    }
    if (state.moment || !state.edits.empty()) {
        play_out_run(state, rom_);
    }
    unheard_.load(state);
    console_ = &unheard_;
    memory_.copy_from(machine());
    return {};
}

Result<> Game::set_cheat(unsigned index, std::string_view codes) {
    const auto cheats = parse_cheats(codes, "+;,\r\n");
    cheats_[index] = cheats ? *cheats : std::vector<Cheat>{};  // half of a cheat can do harm
    apply_cheats();
    return cheats ? Result<>{} : cheats.error();
}

void Game::clear_cheats() {
    cheats_.clear();
    apply_cheats();
}

void Game::apply_cheats() {
    std::vector<Cheat> all;
    for (const auto& [index, cheats] : cheats_) {
        all = joined(std::move(all), cheats);
    }
    heard_.set_cheats(all);
    unheard_.set_cheats(all);
}

}  // namespace scarab::libretro
