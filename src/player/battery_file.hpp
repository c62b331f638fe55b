// A cartridge's save RAM on disk: both byte lanes of its address range, with no header.
#pragma once

#include <filesystem>

#include "cartridge/cartridge.hpp"

namespace scarab {

class BatteryFile {
public:
    // A missing file is a fresh battery, and a short one is filled up as fresh.
    static Result<BatteryFile> open(const std::filesystem::path& path,
                                    const cartridge::SaveRamRange& range);

    [[nodiscard]] const cartridge::SaveRam& contents() const { return stored_; }
    // Does nothing if these are the contents last read or written.
    Result<> store(const cartridge::SaveRam& contents);

private:
    std::filesystem::path path_;
    std::size_t size_ = 0;
    cartridge::SaveRam stored_ = cartridge::fresh_save_ram();
};

}  // namespace scarab
