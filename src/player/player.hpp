// A game being played: the console, its cartridge's battery save, and frames one at a time.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/buttons.hpp"
#include "base/result.hpp"
#include "base/stereo_sample.hpp"
#include "controller/pad_kind.hpp"
#include "formats/picture.hpp"
#include "formats/region.hpp"
#include "ym2612/model.hpp"

namespace scarab {

// What is left empty follows the ROM's header.
struct PlayOptions {
    std::optional<Region> region;
    std::optional<PadKind> pad;
    ym2612::Model fm = ym2612::Model::Ym2612;
    // The battery save is this file, or else one in that folder. With neither it lasts for the run.
    std::optional<std::filesystem::path> battery_file;
    std::optional<std::filesystem::path> battery_folder;
};

struct Frame {
    Picture picture;                  // 256 or 320 wide; 224 or 240 high, doubled by interlace
    std::vector<StereoSample> sound;  // at `Player::sample_rate`
};

class BatteryFile;
class Machine;

namespace cartridge {
class Rom;
}

class Player {
public:
    static Result<std::unique_ptr<Player>> open(const std::filesystem::path& rom,
                                                const PlayOptions& options);
    static Result<std::unique_ptr<Player>> open_sample(const PlayOptions& options);
    [[nodiscard]] static bool has_sample();
    ~Player();

    // Runs one frame with these buttons held. The result is valid until the next call.
    const Frame& next_frame(Pads pads);
    void press_reset();

    // Writes the battery file if the game has changed its save RAM. Cheap when it has not.
    Result<> store_battery_save();

    [[nodiscard]] std::string title() const;  // printable UTF-8, never empty
    [[nodiscard]] Region region() const;
    [[nodiscard]] PadKind pad_kind() const;
    [[nodiscard]] s64 frames_played() const;
    [[nodiscard]] double frame_rate() const;
    [[nodiscard]] double sample_rate() const;
    // Why the console has frozen, if it has.
    [[nodiscard]] std::optional<std::string> lock_up() const;
    [[nodiscard]] const Machine& machine() const { return *machine_; }

private:
    Player() = default;

    static Result<std::unique_ptr<Player>> start(std::shared_ptr<const cartridge::Rom> rom,
                                                 const std::filesystem::path& path,
                                                 const PlayOptions& options);
    void run_machine(Pads pads);

    std::unique_ptr<Machine> machine_;
    std::unique_ptr<BatteryFile> battery_;
    std::string name_;
    s64 frames_played_ = 0;
    // The last run's frames: more than one when a DMA held the 68000 for that long.
    std::vector<Frame> frames_;
    std::size_t frames_handed_out_ = 0;
};

}  // namespace scarab
