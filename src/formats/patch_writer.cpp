#include "formats/patch_writer.hpp"

#include <algorithm>
#include <cstring>

#include "formats/checksum.hpp"
#include "formats/little_endian.hpp"

namespace scarab {

namespace {

// A shorter one takes less room spelled out.
constexpr u32 shortest_patch_fill = 16;

void append_patch_bytes(Bytes& patch, std::span<const u8> bytes) {
    patch.insert(patch.end(), bytes.begin(), bytes.end());
}

struct PatchPiece : ByteRun {
    bool is_fill = false;  // one value throughout
};

std::vector<PatchPiece> patch_pieces(std::span<const u8> source, std::span<const u8> target) {
    std::vector<PatchPiece> pieces;
    for (const ByteRun& run : differing_runs(source, target)) {
        for (u32 start = run.offset, end = start; start < run.end(); start = end) {
            while (end < run.end() && target[end] == target[start]) {
                ++end;
            }
            const bool is_fill = end - start >= shortest_patch_fill;
            if (is_fill || start == run.offset || pieces.back().is_fill) {
                pieces.push_back({{start, 0}, is_fill});
            }
            pieces.back().length += end - start;
        }
    }
    return pieces;
}

Result<Bytes> make_ips(std::span<const u8> source, std::span<const u8> target) {
    constexpr u32 end_mark = 0x454F46;  // "EOF"
    Bytes patch;
    const auto put = [&](u32 value, int size) {
        while (size-- > 0) {
            patch.push_back(static_cast<u8>(value >> 8 * size));
        }
    };
    append_text(patch, "PATCH");
    for (const PatchPiece& piece : patch_pieces(source, target)) {
        if (piece.end() > 1 << 24) {
            return Error{"IPS reaches only the first 16 MB of a ROM; BPS has no such limit"};
        }
        for (u32 start = piece.offset, count = 0; start < piece.end(); start += count) {
            // A record there would read as the end, so it starts a byte earlier.
            const bool is_at_mark = start == end_mark;
            start -= is_at_mark ? 1 : 0;
            count = is_at_mark ? 2 : std::min<u32>(piece.end() - start, 0xFFFF);
            const bool fills = piece.is_fill && !is_at_mark;
            put(start, 3);
            put(count, fills ? 4 : 2);
            append_patch_bytes(patch, target.subspan(start, fills ? 1 : count));
        }
    }
    put(end_mark, 3);
    return patch;
}

Bytes make_bps(std::span<const u8> source, std::span<const u8> target) {
    enum Action : u8 { SourceRead, TargetRead, SourceCopy, TargetCopy };
    Bytes patch;
    const auto put_number = [&](u64 value) {
        for (; value > 0x7F; value = (value >> 7) - 1) {
            patch.push_back(value & 0x7F);
        }
        patch.push_back(0x80 | value);
    };
    const auto put_action = [&](Action action, u64 length) {
        if (length != 0) {
            put_number((length - 1) << 2 | action);
        }
    };
    append_text(patch, "BPS1");
    put_number(source.size());
    put_number(target.size());
    put_number(0);  // no notes
    u32 written = 0;
    u32 target_cursor = 0;
    for (const PatchPiece& piece : patch_pieces(source, target)) {
        const u32 spelled = piece.is_fill ? 1 : piece.length;
        put_action(SourceRead, piece.offset - written);
        put_action(TargetRead, spelled);
        append_patch_bytes(patch, target.subspan(piece.offset, spelled));
        if (piece.is_fill) {
            put_action(TargetCopy, piece.length - 1);
            put_number(u64{piece.offset - target_cursor} << 1);
            target_cursor = piece.end() - 1;
        }
        written = piece.end();
    }
    put_action(SourceRead, target.size() - written);
    append_little_endian(patch, crc32_of(source), 4);
    append_little_endian(patch, crc32_of(target), 4);
    append_little_endian(patch, crc32_of(patch), 4);
    return patch;
}

}  // namespace

std::vector<ByteRun> differing_runs(std::span<const u8> source, std::span<const u8> target) {
    constexpr u32 stride = 1024;
    const std::size_t shared = std::min(source.size(), target.size());
    std::vector<ByteRun> runs;
    for (u32 offset = 0; offset < target.size(); ++offset) {
        if (offset % stride == 0 && offset + stride <= shared &&
            std::memcmp(&source[offset], &target[offset], stride) == 0) {
            offset += stride - 1;
        } else if (offset >= shared || source[offset] != target[offset]) {
            if (runs.empty() || runs.back().end() != offset) {
                runs.push_back({offset, 0});
            }
            ++runs.back().length;
        }
    }
    return runs;
}

Result<Bytes> make_rom_patch(std::span<const u8> source, std::span<const u8> target,
                             PatchFormat format) {
    return format == PatchFormat::Ips ? make_ips(source, target) : make_bps(source, target);
}

}  // namespace scarab
