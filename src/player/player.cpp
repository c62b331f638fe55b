#include "player/player.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "player/battery_file.hpp"
#include "player/opening.hpp"
#include "player/playhead.hpp"
#include "player/recording.hpp"
#include "sample/sample_cartridge.hpp"

namespace scarab {

namespace fs = std::filesystem;

namespace {

// The share of the memory for the past that the timeline before a load may keep.
constexpr std::size_t undo_share = 8;

}  // namespace

// A timeline, and how it began.
struct Player::Story {
    Playhead playhead;
    std::optional<PowerOn> power_on;  // if it began with that
    std::optional<Replay> replay;
    bool told_of_departure = false;

    // A state's save RAM stands for what the battery held until the game writes to it. A demo's
    // reaches the battery only if the user has named the file.
    struct Loan {
        cartridge::SaveRam borrowed;
        cartridge::SaveRam in_battery;
    };
    std::optional<Loan> loan{};
    bool battery_is_detached = false;
};

struct Player::Parts {
    std::shared_ptr<const cartridge::Rom> rom;
    fs::path path;
    PlayOptions options;
    RomIdentity identity = identity_of(*rom);
    std::optional<BatteryFile> battery{};

    std::unique_ptr<Story> story{};
    std::unique_ptr<Story> earlier_story{};
    bool was_out_of_step = false;  // in a story that has been left
    std::optional<Recording> recording{};
    std::vector<std::string> warnings{};

    Result<> open_battery();

    // The present story becomes the earlier one.
    void turn_to(std::unique_ptr<Story> next) {
        if (story) {
            story->playhead.make_way_for(next->playhead, options.memory_for_past / undo_share);
        }
        earlier_story = std::exchange(story, std::move(next));
        story->playhead.set_low_pass(options.low_pass.value_or(LowPass::Model1));
        story->playhead.set_muted(options.muted);
        story->playhead.set_outputs(options.outputs);
        story->playhead.set_fast_paths(options.fast_paths);
    }
};

// A board that the user has chosen by mistake must not spoil the save of the right one.
Result<> Player::Parts::open_battery() {
    if (!rom->save_ram() || (!options.battery_file && !options.battery_folder)) {
        return {};
    }
    const auto detected =
        rom->with_board(cartridge::detect_board(rom->file(), rom->header(), rom->known_game()));
    const bool is_foreign = detected->save_ram() && !saves_alike(*detected, *rom);
    // With a lock-on, the save RAM is the upper cartridge's.
    fs::path name = rom->locked_on() && options.lock_on
                        ? usual_battery_name(*options.lock_on, *rom->locked_on())
                        : usual_battery_name(path, rom->header());
    if (is_foreign) {
        name.replace_extension(fmt::format(".{}.srm", rom->board_name()));
    }
    fs::path file = options.battery_file ? *options.battery_file : *options.battery_folder / name;
    if (options.last_battery_file && is_conflict_of(*options.last_battery_file, file)) {
        file = *options.last_battery_file;
    }
    auto opened = BatteryFile::open(file, *rom->save_ram());
    // A file that the user has named may be anything of theirs, and stays where it is.
    if (!opened && !options.battery_file) {
        if (const auto aside = set_aside(file, opened.error())) {
            warnings.push_back(*aside);
            opened = BatteryFile::open(file, *rom->save_ram());
        }
    }
    if (!opened) {
        return opened.error();
    }
    battery = *opened;
    if (is_foreign && options.battery_file) {
        battery->back_up_first();
    }
    return {};
}

Player::Player(std::unique_ptr<Parts> parts) : parts_{std::move(parts)} {}

Player::~Player() {
    if (parts_->recording) {
        static_cast<void>(stop_recording());
    }
}

Result<std::unique_ptr<Player>> Player::open(const fs::path& rom, const PlayOptions& options) {
    const auto loaded = cartridge::Rom::load(rom, options.patches, overrides_of(options));
    if (!loaded) {
        return loaded.error();
    }
    return start(*loaded, rom, options);
}

bool Player::has_sample() {
    return !sample_rom().empty();
}

Result<std::unique_ptr<Player>> Player::open_sample(const PlayOptions& options) {
    if (!has_sample()) {
        return Error{"this build has no sample cartridge: its assemblers were not installed"};
    }
    if (!options.patches.empty()) {
        return file_error(options.patches[0], "the sample cartridge takes no patch");
    }
    if (options.lock_on) {
        return file_error(*options.lock_on, "the sample cartridge has no slot for it");
    }
    const auto rom = cartridge::Rom::from_bytes({sample_rom().begin(), sample_rom().end()}, {},
                                                options.board.value_or(""));
    if (!rom) {
        return rom.error();
    }
    return start(*rom, "sample", options);
}

Result<std::unique_ptr<Player>> Player::start(std::shared_ptr<const cartridge::Rom> rom,
                                              const fs::path& path, const PlayOptions& options) {
    std::unique_ptr<Player> player{
        new Player{std::unique_ptr<Parts>{new Parts{std::move(rom), path, options}}}};
    Parts& parts = *player->parts_;
    if (const auto opened = parts.open_battery(); !opened) {
        return opened.error();
    }
    if (const auto begun = player->begin(options); !begun) {
        return begun.error();
    }
    return player;
}

Result<> Player::begin(const PlayOptions& options, const Bytes* state) {
    Parts& parts = *parts_;
    // Other emulators' demos, and plain input, expect a fresh battery unless one was named.
    const bool reads_battery = parts.battery && (!options.demo || options.battery_file);
    auto opening = prepare_opening(
        {parts.rom, options, reads_battery ? &parts.battery->contents() : nullptr, state});
    if (!opening) {
        return opening.error();
    }
    if (auto left = parts.story ? leave_story() : Result<>{}; !left) {
        return left;
    }

    const std::size_t memory = parts.options.memory_for_past;
    std::unique_ptr<Story> story{new Story{
        {opening->rom, *opening->start, std::move(opening->script), memory - memory / undo_share},
        opening->power_on,
        std::move(opening->replay)}};
    story->battery_is_detached = options.demo && !options.battery_file;
    if (!story->battery_is_detached && !saves_alike(*opening->rom, *parts.rom) &&
        (parts.options.battery_file || parts.options.battery_folder)) {
        story->battery_is_detached = true;
        opening->warnings.push_back(
            file_error(options.state.value_or(options.demo.value_or("")),
                       fmt::format("its board is {0}, so the game's saves are not kept; to keep "
                                   "them, start with the board {0}",
                                   opening->rom->board_name()))
                .message);
    }
    if (opening->has_own_save_ram && parts.battery) {
        story->loan = Story::Loan{story->playhead.machine().state().cartridge.save_ram,
                                  parts.battery->contents()};
    }
    parts.turn_to(std::move(story));
    std::ranges::move(opening->warnings, std::back_inserter(parts.warnings));
    return {};
}

Result<> Player::leave_story() {
    if (auto stored = store_battery_save(); !stored) {
        return stored;
    }
    if (const auto file = recording()) {
        if (const auto stopped = stop_recording(); !stopped) {
            return stopped.error();
        }
        parts_->warnings.push_back(file_error(*file, "the recording has ended here").message);
    }
    parts_->was_out_of_step = is_out_of_step();
    return {};
}

bool Player::can_undo_load() const {
    return parts_->earlier_story != nullptr;
}

Result<> Player::undo_load() {
    Result<> left = can_undo_load() ? leave_story() : Error{"no state or demo has been loaded"};
    if (left) {
        parts_->turn_to(std::move(parts_->earlier_story));
    }
    return left;
}

const Frame& Player::next_frame(Pads pads) {
    // A state may have been saved between the end of a frame and the end of its run.
    const Frame* frame = nullptr;
    while (frame == nullptr) {
        frame = playhead().advance(pads);
    }
    return *frame;
}

void Player::set_muted(SoundChannels muted) {
    parts_->options.muted = muted;
    playhead().set_muted(muted);
}

void Player::set_low_pass(LowPass low_pass) {
    parts_->options.low_pass = low_pass;
    playhead().set_low_pass(low_pass);
}

Playhead& Player::playhead() {
    return parts_->story->playhead;
}

const Playhead& Player::playhead() const {
    return parts_->story->playhead;
}

const Machine& Player::machine() const {
    return playhead().machine();
}

Bytes Player::state() const {
    const auto saved = playhead().save();
    saved->rom = parts_->identity;
    return state_file(*saved);
}

Result<> Player::load_state(const fs::path& file, bool force, const Bytes* contents) {
    PlayOptions options;
    options.state = file;
    options.board = parts_->options.board;
    options.force = force;
    return begin(options, contents);
}

Result<> Player::play_demo(const fs::path& file, bool force) {
    PlayOptions options;
    options.demo = file;
    options.board = parts_->options.board;
    options.force = force;
    options.battery_file = parts_->options.battery_file;
    return begin(options);
}

bool Player::is_replaying() const {
    return playhead().is_replaying();
}

std::optional<s64> Player::demo_end() const {
    return parts_->story->replay ? std::optional{parts_->story->replay->end_frame} : std::nullopt;
}

std::optional<s64> Player::departure_frame() const {
    const auto frame = playhead().timeline().departure();
    return frame && *frame < frames_played() ? frame : std::nullopt;
}

bool Player::is_out_of_step() const {
    return parts_->was_out_of_step || (departure_frame() && parts_->story->replay->must_match);
}

Demo Player::demo_from(const Mark& start, s64 end_frame) const {
    return demo_of(playhead(), start, end_frame, parts_->identity, parts_->story->power_on);
}

Result<s64> Player::written(const Result<>& result, const Demo& demo, const fs::path& file) {
    if (!result) {
        return result.error();
    }
    for (const std::string& warning : demo.warnings) {
        parts_->warnings.push_back(file_error(file, warning).message);
    }
    return std::ssize(demo.pads);
}

Result<s64> Player::save_demo(const fs::path& file) {
    const Demo demo = demo_from(playhead().timeline().root(), time_span().end());
    return written(write_file(file, bytes_of(demo_text(demo))), demo, file);
}

Result<> Player::start_recording(const fs::path& file, From from) {
    if (parts_->recording) {
        return file_error(parts_->recording->path(), "it is being recorded already");
    }
    if (auto kept = keep_earlier_recording(file); !kept) {
        return kept;
    }
    playhead().set_recording_start(from == From::Present ? playhead().mark()
                                                         : playhead().timeline().root());
    parts_->recording.emplace(file);
    Result<> stored = store_recording();
    if (!stored) {
        parts_->recording.reset();
    }
    return stored;
}

Demo Player::recorded_demo() const {
    const Timeline& timeline = playhead().timeline();
    const bool has_gone_back = timeline.last_frame() > machine().state().schedule.frame;
    // A frame that has begun counts, so that a replay comes to the place where the game was held.
    const s64 present = frames_played() + (playhead().held_at() ? 1 : 0);
    return demo_from(*timeline.recording_start, has_gone_back ? timeline.last_frame() : present);
}

Result<> Player::store_recording(When when) {
    std::optional<Recording>& recording = parts_->recording;
    const bool is_time = recording && (when == When::Now || recording->is_due());
    return is_time && recording->can_be_rewritten() ? recording->write(recorded_demo())
                                                    : Result<>{};
}

Result<s64> Player::stop_recording() {
    if (!parts_->recording) {
        return Error{"no demo is being recorded"};
    }
    Recording recording = *std::exchange(parts_->recording, std::nullopt);
    const Demo demo = recorded_demo();
    playhead().set_recording_start({});
    return written(recording.write(demo), demo, recording.path());
}

std::optional<fs::path> Player::recording() const {
    return parts_->recording ? std::optional{parts_->recording->path()} : std::nullopt;
}

std::optional<fs::path> Player::demo_file() const {
    return parts_->story->replay ? std::optional{parts_->story->replay->file} : std::nullopt;
}

std::optional<fs::path> Player::battery_file() const {
    return parts_->battery ? std::optional{parts_->battery->path()} : std::nullopt;
}

Result<> Player::store_battery_save() {
    const Story& story = *parts_->story;
    if (!parts_->battery || story.battery_is_detached) {
        return {};
    }
    const cartridge::SaveRam& contents = machine().state().cartridge.save_ram;
    const bool is_borrowed = story.loan && story.loan->borrowed == contents;
    return parts_->battery->store(is_borrowed ? story.loan->in_battery : contents);
}

std::vector<std::string> Player::take_warnings() {
    if (const auto frame = departure_frame();
        frame && !std::exchange(parts_->story->told_of_departure, true)) {
        const Replay& replay = *parts_->story->replay;
        const std::string text = fmt::format("out of step: frame {} is the first that differs{}",
                                             *frame, replay.suspicion);
        parts_->warnings.push_back(file_error(replay.file, text).message);
    }
    if (auto warning = parts_->battery ? parts_->battery->take_warning() : std::nullopt) {
        parts_->warnings.push_back(std::move(*warning));
    }
    return std::exchange(parts_->warnings, {});
}

std::string Player::title() const {
    const std::string& title = parts_->identity.title;
    return title.empty() ? printable(parts_->path.filename().string()) : title;
}

fs::path Player::shelf() const {
    fs::path shelf = usual_battery_name(parts_->path, parts_->rom->header()).replace_extension();
    if (const auto& upper = parts_->rom->locked_on()) {
        shelf += "+" + usual_battery_name(parts_->path, *upper).parent_path().string();
    }
    return shelf;
}

Region Player::region() const {
    return machine().state().io.region;
}

PadKind Player::pad_kind() const {
    return machine().state().io.pads[0].kind;
}

const Ports& Player::ports() const {
    return machine().state().io.plugged;
}

std::string_view Player::board_name() const {
    return machine().rom().board_name();
}

const std::vector<Cheat>& Player::cheats() const {
    return playhead().cheats();
}

s64 Player::frames_played() const {
    return playhead().frames_played();
}

TimeSpan Player::time_span() const {
    const Timeline& timeline = playhead().timeline();
    return {timeline.first_frame(), timeline.last_frame(), timeline.input_end()};
}

FrameInput Player::input_in(s64 frame) const {
    const Timeline& timeline = playhead().timeline();
    FrameInput input{timeline.pads_in(frame)};
    if (const s64 index = frame - timeline.first_frame();
        index >= 0 && index < std::ssize(timeline.outcomes())) {
        input.lagged = timeline.outcomes()[index].lagged;
        input.lag_count = timeline.outcomes()[index].lag_count;
    }
    return input;
}

double Player::frame_rate() const {
    return frames_per_second(video_standard(region()));
}

double Player::sample_rate() const {
    return fm_samples_per_second(video_standard(region()));
}

std::optional<std::string> Player::lock_up() const {
    return machine().why_frozen();
}

}  // namespace scarab
