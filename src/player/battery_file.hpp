// A cartridge's save RAM on disk: both byte lanes of its address range, or an EEPROM's cells, with
// no header.
#pragma once

#include <filesystem>

#include "base/kept_file.hpp"
#include "cartridge/cartridge.hpp"

namespace scarab {

// "TITLE/NAME.srm", from the header and the ROM's file name. Both outlast a rebuild of the game.
[[nodiscard]] std::filesystem::path usual_battery_name(const std::filesystem::path& rom,
                                                       const RomHeader& header);

// Whether one battery file suits both.
[[nodiscard]] bool saves_alike(const cartridge::Rom& left, const cartridge::Rom& right);

// A short file is filled up with $FF. One that holds an 8-bit chip without gaps is spread over that
// chip's lane. An error gives the cause alone.
Result<cartridge::SaveRam> parse_battery_file(std::span<const u8> file,
                                              const cartridge::SaveRamRange& range);

class BatteryFile {
public:
    // A missing file is a fresh battery.
    static Result<BatteryFile> open(const std::filesystem::path& path,
                                    const cartridge::SaveRamRange& range);

    [[nodiscard]] const std::filesystem::path& path() const { return file_.path(); }
    [[nodiscard]] const cartridge::SaveRam& contents() const { return stored_; }
    void back_up_first() { needs_backup_ = true; }
    // Does nothing if these are the contents last read or written. A file of another size than the
    // save RAM's may be something else, and is first copied to NAME.bak.
    Result<> store(const cartridge::SaveRam& contents);
    [[nodiscard]] std::optional<std::string> take_warning() { return file_.take_warning(); }

private:
    explicit BatteryFile(const std::filesystem::path& path)
        : file_{path, sizeof(cartridge::SaveRam)} {}

    GuardedFile file_;
    std::size_t size_ = 0;
    bool needs_backup_ = false;
    cartridge::SaveRam stored_ = cartridge::fresh_save_ram();
};

}  // namespace scarab
