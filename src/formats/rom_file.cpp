#include "formats/rom_file.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "formats/archive.hpp"
#include "formats/other_systems.hpp"
#include "formats/rom_header.hpp"

namespace scarab {

namespace {

constexpr std::size_t reset_vectors_size = 8;
constexpr std::size_t smd_header_size = 512;
constexpr std::size_t smd_block_size = 0x4000;

bool has_reset_vectors(std::span<const u8> image) {
    if (image.size() < reset_vectors_size) {
        return false;
    }
    const u32 entry = bits<23, 0>(load_be32(&image[4]));
    const bool stack_in_ram = bits<23, 0>(load_be32(image.data()) - 1) >= 0xE00000;
    return stack_in_ram && entry >= reset_vectors_size && entry < image.size() && entry % 2 == 0;
}

// What people open by mistake, and the archives that Scarab does not unpack.
std::string_view why_no_rom(std::string_view file) {
    constexpr auto kinds = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"Rar!\x1A", "it is a RAR archive; unpack it first"},
        {"PK00", "it is a zip archive in parts; unpack it first"},
        {"PK\7\x08", "it is a zip archive in parts; unpack it first"},
        {"\3757zXZ", "it is packed with xz; unpack it first"},
        {"BZh", "it is packed with bzip2; unpack it first"},
        {"\x28\xB5\x2F\xFD", "it is packed with zstd; unpack it first"},
        {"\177ELF", "it is an ELF file; open the binary that was made from it"},
        {"PATCH", "it is an IPS patch; open the ROM that it is for, and apply it to that"},
        {"BPS1", "it is a BPS patch; open the ROM that it is for, and apply it to that"},
    });
    for (const auto& [mark, cause] : kinds) {
        if (file.starts_with(mark)) {
            return cause;
        }
    }
    return "it has neither a SEGA header nor usable reset vectors";
}

bool has_smd_mark(std::span<const u8> file) {
    return file.size() >= smd_header_size && load_be16(&file[8]) == 0xAABB;
}

// Each block holds its odd bytes, then its even ones. Empty unless the blocks are whole.
Bytes from_smd(std::span<const u8> file) {
    if (file.size() % smd_block_size != smd_header_size) {
        return {};
    }
    const auto blocks = file.subspan(smd_header_size);
    Bytes image(blocks.size());
    for (std::size_t at = 0; at < image.size(); at += 2) {
        const std::size_t odd = at - at % smd_block_size / 2;
        image[at] = blocks[odd + smd_block_size / 2];
        image[at + 1] = blocks[odd];
    }
    return image;
}

Bytes with_bytes_swapped(std::span<const u8> file) {
    Bytes image{file.begin(), file.end()};
    for (std::size_t at = 0; at + 1 < image.size(); at += 2) {
        std::swap(image[at], image[at + 1]);
    }
    return image;
}

RomFile in_layout(RomLayout layout, Bytes image) {
    RomFile rom;
    rom.image = std::move(image);
    rom.container.layout = layout;
    return rom;
}

// A header is better evidence than vectors, so every layout is searched for one first.
Result<RomFile> in_plain_layout(std::span<const u8> file) {
    if (!has_sega_mark(file)) {
        Bytes image = from_smd(file);
        if (has_sega_mark(image) || (has_smd_mark(file) && has_reset_vectors(image))) {
            return in_layout(RomLayout::Interleaved, std::move(image));
        }
        if (has_sega_mark(with_bytes_swapped(file.first(std::min(file.size(), rom_header_end))))) {
            return in_layout(RomLayout::ByteSwapped, with_bytes_swapped(file));
        }
        if (file.size() > smd_header_size && !has_reset_vectors(file) &&
            has_sega_mark(file.subspan(smd_header_size))) {
            return in_layout(RomLayout::Plain, {file.begin() + smd_header_size, file.end()});
        }
        if (has_smd_mark(file) && image.empty() && !has_reset_vectors(file)) {
            return Error{"an SMD file that is cut short: its last block of 16 KB is not whole"};
        }
    }
    return in_layout(RomLayout::Plain, {file.begin(), file.end()});
}

Result<RomFile> unpack_bare_rom(std::span<const u8> file) {
    auto rom = in_plain_layout(file);
    if (const auto checked = rom ? check_is_rom(rom->image) : Result<>{}; !checked) {
        return checked.error();
    }
    return rom;
}

// 3 for a ROM with a header, 2 for one without, 1 for another system's, 0 for anything else.
int rom_likeness(const ArchiveMember& member) {
    // A readme may say "SEGA" just where a header does, but it has no zeros.
    if (std::ranges::find(member.bytes, 0) == member.bytes.end()) {
        return 0;
    }
    const auto rom = in_plain_layout(member.bytes);
    if (!rom) {
        return 0;
    }
    if (!check_is_rom(rom->image)) {
        return refuse_other_systems(rom->image) ? 0 : 1;
    }
    return has_sega_mark(rom->image) ? 3 : 2;
}

}  // namespace

std::string_view layout_name(RomLayout layout) {
    return std::array{"plain", "smd", "byte-swapped"}[static_cast<unsigned>(layout)];
}

Result<> check_is_rom(std::span<const u8> image) {
    if (image.empty()) {
        return Error{"the file is empty"};
    }
    if (auto checked = refuse_other_systems(image); !checked) {
        return checked;
    }
    if (!has_sega_mark(image) && !has_reset_vectors(image)) {
        return Error{"not a Genesis ROM: " + std::string{why_no_rom(text_of(image))}};
    }
    return {};
}

Result<RomFile> unpack_rom_file(std::span<const u8> file) {
    const auto kind = archive_kind(file);
    if (!kind) {
        return unpack_bare_rom(file);
    }
    auto member = pick_from_archive(file, rom_file_limit, "Genesis ROM", rom_likeness);
    if (!member) {
        return member.error();
    }
    auto rom = unpack_bare_rom(member->bytes);
    if (rom) {
        rom->container.archive = *kind;
        rom->container.member = std::move(member->name);
    }
    return rom;
}

}  // namespace scarab
