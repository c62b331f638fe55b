// A cartridge's unchanging part: its ROM, and how its board is wired.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "base/files.hpp"
#include "formats/rom_file.hpp"
#include "formats/rom_header.hpp"

namespace scarab::cartridge {

inline constexpr u32 address_space = 4 << 20;
inline constexpr u32 page_size = 0x10000;

// Inside one page. `first` is even and `last` is odd.
struct SaveRamRange {
    u32 first = 0;
    u32 last = 0;
    ByteLanes lanes = ByteLanes::Both;

    [[nodiscard]] bool contains(u32 address) const { return address >= first && address <= last; }
    [[nodiscard]] u32 span() const { return last - first + 1; }
};

class Rom {
public:
    // Of a plain image. An error gives the cause alone.
    static Result<std::shared_ptr<const Rom>> from_bytes(Bytes bytes, RomContainer container = {});
    // From any container, with IPS or BPS files applied in order.
    static Result<std::shared_ptr<const Rom>> load(
        const std::filesystem::path& path, std::span<const std::filesystem::path> patches = {});

    struct Patch {
        u32 address;
        u8 value;
    };

    // A copy that shares every page that the patches leave alone.
    [[nodiscard]] std::shared_ptr<const Rom> patched(std::span<const Patch> patches) const;
    // Those that would lead from the file to this.
    [[nodiscard]] std::vector<Patch> edits() const;

    // The plain image, with what `load` applied and without what `patched` did.
    [[nodiscard]] std::span<const u8> file() const { return std::span{*image_}.first(file_size_); }
    [[nodiscard]] const RomContainer& container() const { return container_; }
    [[nodiscard]] const RomHeader& header() const { return header_; }
    [[nodiscard]] const std::optional<SaveRamRange>& save_ram() const { return save_ram_; }
    [[nodiscard]] bool save_ram_overlaps_rom() const {
        return save_ram_ && save_ram_->first < file_size_;
    }
    [[nodiscard]] std::string_view board_name() const;

    // A ROM chip ignores the address lines that it does not need, so it repeats.
    [[nodiscard]] u32 offset_of(u32 address) const { return address & (image_->size() - 1); }
    // Good to the end of its page.
    [[nodiscard]] const u8* at(u32 address) const {
        return pages_[offset_of(address) / page_size].get() + address % page_size;
    }

private:
    Rom(Bytes bytes, RomContainer container);

    std::size_t file_size_;
    RomContainer container_;
    RomHeader header_;
    std::optional<SaveRamRange> save_ram_;
    std::shared_ptr<const Bytes> image_;  // padded to a power of two
    std::vector<std::shared_ptr<const u8>> pages_;
};

}  // namespace scarab::cartridge
