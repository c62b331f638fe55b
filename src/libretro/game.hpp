// A game in a libretro front end, from loading to unloading.
#pragma once

#include <deque>
#include <map>

#include "libretro/console.hpp"
#include "libretro/controllers.hpp"
#include "libretro/screen.hpp"
#include "libretro/shared_memory.hpp"

namespace scarab::libretro {

class Game {
public:
    // The host must outlast it.
    static Result<std::unique_ptr<Game>> open(const Host& host, const retro_game_info& content,
                                              DeviceIds devices);

    void run();
    // The console's button, or its power switch if the options now ask for another console.
    void reset();
    void plug_in(DeviceIds devices);

    [[nodiscard]] std::size_t state_size() const { return state_size_; }
    Result<> save_state(std::span<u8> room);
    // A failure changes nothing.
    Result<> load_state(std::span<const u8> file);

    // The codes take the place of those that had that index.
    Result<> set_cheat(unsigned index, std::string_view codes);
    void clear_cheats();

    [[nodiscard]] const retro_system_av_info& av_info() const { return screen_.av_info(); }
    [[nodiscard]] VideoStandard standard() const;
    [[nodiscard]] std::span<u8> memory(unsigned kind) { return memory_.area(kind); }

private:
    Game(const Host& host, std::shared_ptr<const cartridge::Rom> rom, Options options,
         DeviceIds devices);

    [[nodiscard]] Machine& machine() const { return console_->machine(); }
    void follow_options();
    void take_edits();
    void fit_hardware();
    void turn_to(Console& console);
    void play_missed_frames();
    void apply_cheats();
    void play(std::span<const StereoSample> sound) const;

    const Host& host_;
    std::shared_ptr<const cartridge::Rom> rom_;
    Options options_;
    ConsoleSetup wanted_;  // by the options
    PowerOn powered_on_with_;
    DeviceIds devices_;
    Controllers controllers_;

    // The sound's filters are in no state. So frames whose sound nobody wants, and loaded states,
    // go to a console of their own, and the heard one goes on unbroken if the game comes by where
    // it left off. In running ahead it does, whether the real frame is heard or the one ahead.
    Console heard_;
    Console unheard_;
    Console* console_ = &heard_;
    std::deque<Pads> unheard_pads_;  // of the latest frames since one was heard

    SharedMemory memory_;
    Screen screen_;
    SavedState saved_;  // names the ROM; the rest is scratch
    std::size_t state_size_ = 0;
    std::map<unsigned, std::vector<Cheat>> cheats_;
    std::string told_lock_up_;
};

}  // namespace scarab::libretro
