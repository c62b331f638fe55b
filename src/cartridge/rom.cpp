#include "cartridge/rom.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "formats/rom_patch.hpp"

namespace scarab::cartridge {

namespace {

constexpr u32 usual_save_ram_address = 0x200000;
constexpr u8 erased = 0xFF;

std::optional<SaveRamRange> wire_save_ram(const std::optional<DeclaredSaveRam>& declared) {
    if (!declared || declared->serial) {
        return std::nullopt;
    }
    // Some headers give nonsense, such as work RAM's address.
    const bool plausible = declared->first >= page_size && declared->first < address_space;
    const u32 first = plausible ? declared->first & ~1U : usual_save_ram_address;
    const u32 page_end = first | (page_size - 1);
    const u32 last =
        plausible && declared->last >= first ? std::min(declared->last | 1, page_end) : page_end;
    return SaveRamRange{first, last, declared->lanes};
}

Result<Bytes> with_patch_file(const Bytes& image, const std::filesystem::path& path) {
    const auto patch = read_file(path, rom_file_limit);
    if (!patch) {
        return patch.error();
    }
    auto result = apply_rom_patch(image, *patch, address_space);
    if (!result) {
        return file_error(path, result.error().message);
    }
    if (!check_is_rom(*result)) {
        return file_error(path, "what the patch makes is not a Genesis ROM");
    }
    return result;
}

}  // namespace

Rom::Rom(Bytes bytes, RomContainer container)
    : file_size_{bytes.size()},
      container_{std::move(container)},
      header_{parse_rom_header(bytes)},
      save_ram_{wire_save_ram(header_.save_ram)} {
    bytes.resize(std::bit_ceil(std::max<std::size_t>(file_size_, page_size)), erased);
    image_ = std::make_shared<const Bytes>(std::move(bytes));
    for (std::size_t offset = 0; offset < image_->size(); offset += page_size) {
        pages_.emplace_back(image_, image_->data() + offset);
    }
}

std::shared_ptr<const Rom> Rom::patched(std::span<const Patch> patches) const {
    const auto copy = std::make_shared<Rom>(*this);
    std::vector<std::shared_ptr<Bytes>> new_pages(pages_.size());
    for (const Patch& patch : patches) {
        const u32 number = offset_of(patch.address) / page_size;
        std::shared_ptr<Bytes>& page = new_pages[number];
        if (!page) {
            page = std::make_shared<Bytes>(pages_[number].get(), pages_[number].get() + page_size);
            copy->pages_[number] = {page, page->data()};
        }
        (*page)[patch.address % page_size] = patch.value;
    }
    return copy;
}

std::vector<Rom::Patch> Rom::edits() const {
    std::vector<Patch> found;
    for (u32 page = 0; page < image_->size(); page += page_size) {
        const u8* const now = at(page);
        const u8* const original = &(*image_)[page];
        for (u32 offset = 0; now != original && offset < page_size; ++offset) {
            if (now[offset] != original[offset]) {
                found.push_back({page + offset, now[offset]});
            }
        }
    }
    return found;
}

std::string_view Rom::board_name() const {
    if (!save_ram_) {
        return "rom";
    }
    return save_ram_overlaps_rom() ? "switched-sram" : "sram";
}

Result<std::shared_ptr<const Rom>> Rom::from_bytes(Bytes bytes, RomContainer container) {
    if (const auto checked = check_is_rom(bytes); !checked) {
        return checked.error();
    }
    if (bytes.size() > address_space) {
        return Error{fmt::format("larger than the limit of {} MB", address_space >> 20)};
    }
    return std::make_shared<const Rom>(Rom{std::move(bytes), std::move(container)});
}

Result<std::shared_ptr<const Rom>> Rom::load(const std::filesystem::path& path,
                                             std::span<const std::filesystem::path> patches) {
    const auto bytes = read_file(path, rom_file_limit);
    if (!bytes) {
        return bytes.error();
    }
    auto file = unpack_rom_file(*bytes);
    if (!file) {
        return file_error(path, file.error().message);
    }
    for (const std::filesystem::path& patch : patches) {
        auto image = with_patch_file(file->image, patch);
        if (!image) {
            return image.error();
        }
        file->image = std::move(*image);
    }
    auto rom = from_bytes(std::move(file->image), std::move(file->container));
    if (!rom) {
        return file_error(path, rom.error().message);
    }
    return rom;
}

}  // namespace scarab::cartridge
