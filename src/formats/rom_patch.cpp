#include "formats/rom_patch.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/archive.hpp"
#include "formats/checksum.hpp"
#include "formats/little_endian.hpp"
#include "formats/rom_file.hpp"

namespace scarab {

namespace {

constexpr std::string_view ips_mark = "PATCH";
constexpr std::string_view bps_mark = "BPS1";

// Gives zeros and nothing once it has run out.
class PatchReader {
public:
    explicit PatchReader(std::span<const u8> bytes) : rest_{bytes} {}

    [[nodiscard]] std::size_t left() const { return rest_.size(); }
    [[nodiscard]] bool ran_out() const { return ran_out_; }

    std::span<const u8> take(u64 count) {
        ran_out_ = ran_out_ || count > rest_.size();
        const auto taken = rest_.first(ran_out_ ? 0 : count);
        rest_ = rest_.subspan(ran_out_ ? rest_.size() : count);
        return taken;
    }

    u32 big_endian(std::size_t size) {
        u32 value = 0;
        for (const u8 byte : take(size)) {
            value = value << 8 | byte;
        }
        return value;
    }

    u32 little_endian_long() { return load_little_endian(take(4)); }

    // Seven bits a byte, low first. Bit 7 ends it, and each further byte adds its place value.
    u64 bps_number() {
        u64 value = 0;
        for (int shift = 0; shift < 56; shift += 7) {
            const u32 byte = big_endian(1);
            value += u64{bits<6, 0>(byte) + (shift == 0 ? 0 : 1)} << shift;
            if (bit<7>(byte)) {
                return value;
            }
        }
        ran_out_ = true;
        return 0;
    }

private:
    std::span<const u8> rest_;
    bool ran_out_ = false;
};

Error patched_too_large(std::size_t size_limit) {
    return Error{
        fmt::format("the patch makes a ROM larger than the limit of {} MB", size_limit >> 20)};
}

Result<Bytes> apply_ips(std::span<const u8> source, PatchReader patch, std::size_t size_limit) {
    constexpr u32 end_mark = 0x454F46;  // "EOF"
    Bytes image{source.begin(), source.end()};
    std::size_t written = 0;
    for (u32 offset = patch.big_endian(3); offset != end_mark; offset = patch.big_endian(3)) {
        const u32 size = patch.big_endian(2);
        const u32 count = size == 0 ? patch.big_endian(2) : size;
        const auto data = patch.take(size == 0 ? 1 : size);
        if (patch.ran_out()) {
            return Error{"the IPS patch is cut short"};
        }
        if (offset + count > size_limit) {
            return patched_too_large(size_limit);
        }
        if (written += count; written > rom_file_limit) {
            return Error{fmt::format("the IPS patch writes more than the limit of {} MB",
                                     rom_file_limit >> 20)};
        }
        image.resize(std::max<std::size_t>(image.size(), offset + count));
        if (size == 0) {
            std::fill_n(image.begin() + offset, count, data[0]);
        } else {
            std::ranges::copy(data, image.begin() + offset);
        }
    }
    if (patch.left() == 3) {
        image.resize(std::min<std::size_t>(image.size(), patch.big_endian(3)));
    }
    if (patch.left() != 0) {
        return Error{"the IPS patch is damaged: it goes on after its end mark"};
    }
    return image;
}

// Runs the actions of a BPS patch. False if one reaches outside what it reads or writes.
bool run_bps_actions(std::span<const u8> source, PatchReader& patch, std::span<u8> target) {
    enum Action : u8 { SourceRead, TargetRead, SourceCopy, TargetCopy };
    u64 written = 0;
    u64 source_cursor = 0;
    u64 target_cursor = 0;
    const auto copy = [&](std::span<const u8> from, u64 start, u64 length) {
        const bool fits = start <= from.size() && length <= from.size() - start &&
                          length <= target.size() - written;
        // A byte at a time, since a copy within the target may read what it has just written.
        for (u64 index = 0; fits && index < length; ++index) {
            target[written++] = from[start + index];
        }
        return fits;
    };
    const auto copy_at_cursor = [&](std::span<const u8> from, u64& cursor, u64 end, u64 length) {
        const u64 move = patch.bps_number();
        const u64 start = move % 2 == 0 ? cursor + move / 2 : cursor - move / 2;
        cursor = start + length;
        return start < end && copy(from, start, length);
    };
    bool good = true;
    while (good && patch.left() != 0) {
        const u64 word = patch.bps_number();
        const u64 length = word / 4 + 1;
        switch (word % 4) {
            case SourceRead: good = copy(source, written, length); break;
            case TargetRead: good = copy(patch.take(length), 0, length); break;
            case SourceCopy:
                good = copy_at_cursor(source, source_cursor, source.size(), length);
                break;
            default: good = copy_at_cursor(target, target_cursor, written, length); break;
        }
    }
    return good && !patch.ran_out() && written == target.size();
}

Result<Bytes> apply_bps(std::span<const u8> source, std::span<const u8> file,
                        std::size_t size_limit) {
    constexpr std::size_t footer_size = 12;
    if (file.size() < bps_mark.size() + footer_size) {
        return Error{"the BPS patch is cut short"};
    }
    PatchReader footer{file.last(footer_size)};
    const u32 source_crc = footer.little_endian_long();
    const u32 target_crc = footer.little_endian_long();
    if (footer.little_endian_long() != crc32_of(file.first(file.size() - 4))) {
        return Error{"the BPS patch is damaged or cut short: its own checksum is wrong"};
    }
    PatchReader patch{file.first(file.size() - footer_size).subspan(bps_mark.size())};
    const u64 source_size = patch.bps_number();
    const u64 target_size = patch.bps_number();
    patch.take(patch.bps_number());  // the author's notes

    if (const u32 crc = crc32_of(source); crc != source_crc || source.size() != source_size) {
        if (crc == target_crc) {
            return Error{"the ROM already has this patch"};
        }
        return Error{
            fmt::format("the patch is for another ROM: one of {} bytes with CRC-32 {:08X}, "
                        "where this one has {} bytes and {:08X}",
                        source_size, source_crc, source.size(), crc)};
    }
    if (target_size > size_limit) {
        return patched_too_large(size_limit);
    }
    Bytes target(target_size);
    if (!run_bps_actions(source, patch, target)) {
        return Error{"the BPS patch is faulty: its steps do not fit the sizes that it states"};
    }
    if (const u32 crc = crc32_of(target); crc != target_crc) {
        return Error{fmt::format(
            "the BPS patch is faulty: the result's CRC-32 is {:08X} and should be {:08X}", crc,
            target_crc)};
    }
    return target;
}

Result<Bytes> apply_bare_patch(std::span<const u8> image, std::span<const u8> patch,
                               std::size_t size_limit) {
    if (text_of(patch).starts_with(ips_mark)) {
        return apply_ips(image, PatchReader{patch.subspan(ips_mark.size())}, size_limit);
    }
    if (text_of(patch).starts_with(bps_mark)) {
        return apply_bps(image, patch, size_limit);
    }
    return Error{"neither an IPS nor a BPS patch"};
}

// A readme may begin with "PATCH" too, but has no end mark.
int patch_likeness(const ArchiveMember& member) {
    const std::string_view text = text_of(member.bytes);
    if (text.starts_with(ips_mark)) {
        const bool ends = text.ends_with("EOF") || text.substr(0, text.size() - 3).ends_with("EOF");
        return ends ? 2 : 1;
    }
    return text.starts_with(bps_mark) ? 2 : 0;
}

}  // namespace

Result<Bytes> apply_rom_patch(std::span<const u8> image, std::span<const u8> file,
                              std::size_t size_limit) {
    if (!is_archive(file)) {
        return apply_bare_patch(image, file, size_limit);
    }
    const auto member = pick_from_archive(file, rom_file_limit, "IPS or BPS patch", patch_likeness);
    if (!member) {
        return member.error();
    }
    return apply_bare_patch(image, member->bytes, size_limit);
}

}  // namespace scarab
