#include "cartridge/rom.hpp"

#include <algorithm>
#include <bit>

namespace scarab::cartridge {

namespace {

constexpr u32 usual_save_ram_address = 0x200000;
constexpr std::size_t vectors_size = 8;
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

// A broken build still has its header, and a headerless program still has a reset vector.
Result<> check_is_rom(std::span<const u8> bytes) {
    if (bytes.empty()) {
        return Error{"the file is empty"};
    }
    if (has_sega_mark(bytes)) {
        return {};
    }
    const u32 entry = bytes.size() < vectors_size ? 0 : bits<23, 0>(load_be32(&bytes[4]));
    const bool stack_in_ram = entry != 0 && bits<23, 0>(load_be32(bytes.data()) - 1) >= 0xE00000;
    if (!stack_in_ram || entry < vectors_size || entry >= bytes.size() || entry % 2 != 0) {
        return Error{
            "not a plain Genesis ROM: it has neither a SEGA header nor usable reset vectors"};
    }
    return {};
}

}  // namespace

Rom::Rom(Bytes bytes)
    : file_size_{bytes.size()},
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

Result<std::shared_ptr<const Rom>> Rom::from_bytes(Bytes bytes) {
    if (const auto checked = check_is_rom(bytes); !checked) {
        return checked.error();
    }
    return std::make_shared<const Rom>(Rom{std::move(bytes)});
}

Result<std::shared_ptr<const Rom>> Rom::load(const std::filesystem::path& path) {
    auto bytes = read_file(path, address_space);
    if (!bytes) {
        return bytes.error();
    }
    auto rom = from_bytes(std::move(*bytes));
    if (!rom) {
        return file_error(path, rom.error().message);
    }
    return rom;
}

}  // namespace scarab::cartridge
