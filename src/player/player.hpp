// A game being played: the console, its cartridge's battery save, and frames one at a time.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "base/buttons.hpp"
#include "base/result.hpp"
#include "controller/pad_kind.hpp"
#include "formats/region.hpp"
#include "player/frame.hpp"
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

class BatteryFile;
class Machine;
class Playhead;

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
    // For one who would hold the game, edit it or go back, in place of `next_frame`.
    [[nodiscard]] Playhead& playhead() { return *playhead_; }
    [[nodiscard]] const Playhead& playhead() const { return *playhead_; }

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
    [[nodiscard]] const Machine& machine() const;

private:
    Player() = default;

    static Result<std::unique_ptr<Player>> start(std::shared_ptr<const cartridge::Rom> rom,
                                                 const std::filesystem::path& path,
                                                 const PlayOptions& options);

    std::unique_ptr<Playhead> playhead_;
    std::unique_ptr<BatteryFile> battery_;
    std::string name_;
};

}  // namespace scarab
