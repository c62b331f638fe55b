#include "player/player.hpp"

#include "base/text.hpp"
#include "player/battery_file.hpp"
#include "player/playhead.hpp"
#include "sample/sample_cartridge.hpp"

namespace scarab {

Player::~Player() = default;

Result<std::unique_ptr<Player>> Player::open(const std::filesystem::path& rom,
                                             const PlayOptions& options) {
    const auto loaded = cartridge::Rom::load(rom);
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
    const auto rom = cartridge::Rom::from_bytes({sample_rom().begin(), sample_rom().end()});
    if (!rom) {
        return rom.error();
    }
    return start(*rom, "sample", options);
}

Result<std::unique_ptr<Player>> Player::start(std::shared_ptr<const cartridge::Rom> rom,
                                              const std::filesystem::path& path,
                                              const PlayOptions& options) {
    const RomHeader& header = rom->header();
    const PadKind usual_pad =
        header.supports_six_buttons() ? PadKind::SixButton : PadKind::ThreeButton;
    const ConsoleSetup setup{.region = options.region.value_or(header.preferred_region()),
                             .pad = options.pad.value_or(usual_pad),
                             .fm = options.fm};

    auto battery_file = options.battery_file;
    if (!battery_file && options.battery_folder) {
        battery_file = *options.battery_folder / usual_battery_name(path, header);
    }

    std::unique_ptr<Player> player{new Player};
    player->name_ = printable(path.filename().string());
    auto machine = std::make_unique<Machine>(std::move(rom), setup);
    if (const auto& range = machine->rom().save_ram(); range && battery_file) {
        const auto battery = BatteryFile::open(*battery_file, *range);
        if (!battery) {
            return battery.error();
        }
        player->battery_ = std::make_unique<BatteryFile>(*battery);
        machine->load_save_ram(battery->contents());
    }
    player->playhead_ = std::make_unique<Playhead>(std::move(machine));
    return player;
}

const Frame& Player::next_frame(Pads pads) {
    return *playhead_->advance(pads);
}

const Machine& Player::machine() const {
    return playhead_->machine();
}

Result<> Player::store_battery_save() {
    return battery_ ? battery_->store(machine().state().cartridge.save_ram) : Result<>{};
}

std::string Player::title() const {
    const std::string& title = machine().rom().header().title();
    return title.empty() ? name_ : title;
}

Region Player::region() const {
    return machine().state().io.region;
}

PadKind Player::pad_kind() const {
    return machine().state().io.pads[0].kind;
}

s64 Player::frames_played() const {
    return playhead_->frames_played();
}

double Player::frame_rate() const {
    const VideoStandard standard = video_standard(region());
    return static_cast<double>(ticks_per_second(standard)) /
           static_cast<double>(ticks_per_line * lines_per_frame(standard));
}

double Player::sample_rate() const {
    return static_cast<double>(ticks_per_second(video_standard(region()))) / ticks_per_fm_sample;
}

std::optional<std::string> Player::lock_up() const {
    return machine().why_frozen();
}

}  // namespace scarab
