#include "cli/unpack.hpp"

#include <fmt/core.h>

#include <array>

#include "cli/game_files.hpp"
#include "cli/json_line.hpp"
#include "formats/packed/scan.hpp"
#include "formats/rom_file.hpp"

namespace scarab::cli {

namespace {

// A ROM in an archive, interleaved or byte-swapped is taken as the console sees it. Packed data can
// look like any of those, so the ROM must have its header.
Result<Bytes> read_for_unpacking(const std::filesystem::path& path) {
    constexpr std::size_t console_name = 0x100;
    auto file = read_file(path, rom_file_limit);
    auto rom = file ? unpack_rom_file(*file) : file.error();
    const bool is_rom = rom && rom->image.size() > console_name &&
                        text_of(rom->image).substr(console_name, 5).find("SEGA") <= 1;
    return is_rom ? Result<Bytes>{std::move(rom->image)} : std::move(file);
}

void print_packed_block(const packed::Find& find, bool is_guess, bool json) {
    if (json) {
        print_json_line({{"offset", find.offset},
                         {"format", format_name(find.format)},
                         {"packed_size", find.packed_size},
                         {"size", find.size},
                         {"guess", is_guess},
                         {"needs_key", find.needs_key}});
    } else {
        fmt::print("0x{:06X}  {:<16}  {:>7} -> {:>7} bytes{}\n", find.offset,
                   format_name(find.format), find.packed_size, find.size,
                   is_guess         ? "  guess"
                   : find.needs_key ? "  needs a key"
                                    : "");
    }
}

void list_packed_blocks(std::span<const u8> file, const UnpackRequest& request) {
    std::vector<packed::Find> finds = packed::scan(file);
    std::erase_if(finds, [&](const packed::Find& find) {
        return request.format && find.format != request.format;
    });
    for (const packed::Find& find : finds) {
        print_packed_block(find, find.is_guess(), request.json);
    }
    if (finds.empty() && !request.json) {
        fmt::print(stderr, "No packed blocks were found.\n");
    }
}

}  // namespace

Result<> unpack(const UnpackRequest& request) {
    const Result<> differ = check_files_differ(
        std::array{FileUse{"FILE", request.file}, FileUse{"-o", request.output, true}});
    const auto file = differ ? read_for_unpacking(request.file) : differ.error();
    if (!file) {
        return file.error();
    }
    if (!request.output) {
        list_packed_blocks(*file, request);
        return {};
    }
    const std::size_t offset = request.at.value_or(0);
    const auto block = packed::unpack(*file, {offset, request.format, request.key, request.length});
    if (!block) {
        return file_error(request.file, block.error().message);
    }
    auto written = write_file(*request.output, block->bytes);
    if (written && *request.output != "-") {
        print_packed_block({offset, block->format, block->packed_size, block->bytes.size()}, false,
                           request.json);
    }
    return written;
}

}  // namespace scarab::cli
