#include "formats/retroarch_state.hpp"

#include <zlib.h>

#include <algorithm>

#include "formats/field_file.hpp"
#include "formats/little_endian.hpp"

namespace scarab {

namespace {

constexpr std::string_view rzip_mark = "#RZIPv\x01#";
constexpr std::string_view rastate_mark = "RASTATE\x01";

Error damaged_wrapping() {
    return Error{"the state is corrupted: RetroArch's wrapping is damaged or cut short"};
}

// The mark, a chunk's size in 4 bytes and the whole's in 8, then zlib streams after their sizes.
Result<Bytes> unpack_rzip(std::span<const u8> file) {
    constexpr std::size_t header_size = 20;
    if (file.size() < header_size) {
        return damaged_wrapping();
    }
    if (load_little_endian(file.subspan(16, 4)) != 0 ||
        load_little_endian(file.subspan(12, 4)) > state_size_limit) {
        return Error{"RetroArch's wrapping unpacks to more than the limit of " +
                     std::to_string(state_size_limit >> 20) + " MB"};
    }
    Bytes whole(load_little_endian(file.subspan(12, 4)));
    file = file.subspan(header_size);
    for (std::span<u8> room = whole; !room.empty();) {
        const std::size_t packed_size = file.size() < 4 ? 0 : load_little_endian(file.first(4));
        uLongf size = room.size();
        if (packed_size == 0 || packed_size > file.size() - 4 ||
            uncompress(room.data(), &size, &file[4], packed_size) != Z_OK) {
            return damaged_wrapping();
        }
        room = room.subspan(size);
        file = file.subspan(4 + packed_size);
    }
    return whole;
}

// After the mark come blocks: a name and a size of 4 bytes each, and contents filled up to 8.
Result<Bytes> core_block_of(std::span<const u8> file) {
    constexpr std::size_t head_size = 8;
    for (file = file.subspan(rastate_mark.size()); file.size() >= head_size;) {
        const std::size_t size = load_little_endian(file.subspan(4, 4));
        const bool is_cores = text_of(file).starts_with("MEM ");
        file = file.subspan(head_size);
        if (size > file.size()) {
            break;
        }
        if (is_cores) {
            return Bytes{file.data(), file.data() + size};
        }
        file = file.subspan(std::min((size + 7) / 8 * 8, file.size()));
    }
    return damaged_wrapping();
}

}  // namespace

bool is_retroarch_state(std::span<const u8> file) {
    return text_of(file).starts_with(rzip_mark) || text_of(file).starts_with(rastate_mark);
}

Result<Bytes> unwrap_retroarch_state(std::span<const u8> file) {
    if (!text_of(file).starts_with(rzip_mark)) {
        return core_block_of(file);
    }
    auto whole = unpack_rzip(file);
    return whole && text_of(*whole).starts_with(rastate_mark) ? core_block_of(*whole) : whole;
}

}  // namespace scarab
