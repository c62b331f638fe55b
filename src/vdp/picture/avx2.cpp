#include "vdp/picture/avx2.hpp"

#if defined(__x86_64__)

#include <immintrin.h>

#include <algorithm>

#include "vdp/picture/cell_row.hpp"

#define SCARAB_VDP_INLINE SCARAB_VDP_AVX2 __attribute__((always_inline)) inline

namespace scarab::vdp::avx2 {

namespace {

// The operators &, |, ^ and ~ act on all 32 bytes.
using Wide = __m256i;
using Half = __m128i;

SCARAB_VDP_INLINE Wide load(const void* bytes) {
    return _mm256_loadu_si256(static_cast<const Wide*>(bytes));
}

SCARAB_VDP_INLINE Half load_half(const void* bytes) {
    return _mm_loadu_si128(static_cast<const Half*>(bytes));
}

SCARAB_VDP_INLINE void store(void* bytes, Wide value) {
    _mm256_storeu_si256(static_cast<Wide*>(bytes), value);
}

SCARAB_VDP_INLINE Wide each(u8 byte) {
    return _mm256_set1_epi8(static_cast<char>(byte));
}

// Sixteen bytes in both halves.
SCARAB_VDP_INLINE Wide table(const void* bytes) {
    return _mm256_broadcastsi128_si256(load_half(bytes));
}

// By the low four bits of each index. One with bit 7 set gives 0.
SCARAB_VDP_INLINE Wide look_up(Wide entries, Wide indices) {
    return _mm256_shuffle_epi8(entries, indices);
}

// By bit 7 of each byte of the condition.
SCARAB_VDP_INLINE Wide choose(Wide condition, Wide if_set, Wide otherwise) {
    return _mm256_blendv_epi8(otherwise, if_set, condition);
}

// The upper four bits of the result are a neighbour's.
SCARAB_VDP_INLINE Wide upper_nibbles(Wide bytes) {
    return _mm256_srli_epi16(bytes, 4);
}

SCARAB_VDP_INLINE Wide equals(Wide bytes, u8 value) {
    return _mm256_cmpeq_epi8(bytes, each(value));
}

SCARAB_VDP_INLINE Wide clear_pixels(Wide pixels) {
    return look_up(_mm256_setr_epi64x(0xFF, 0, 0xFF, 0), pixels);
}

// Planes

int load_int(const u8* bytes) {
    int value = 0;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

u32 first_column_of(u32 group, int columns) {
    return std::min<u32>(group * fewest_columns, columns - fewest_columns);
}

SCARAB_VDP_INLINE Half load_eight_names(const u8* row, u32 column, u32 mask) {
    column &= mask;
    if (column + 3 <= mask) [[likely]] {
        return load_half(row + column * 4);
    }
    return _mm_setr_epi32(load_int(row + column * 4), load_int(row + ((column + 1) & mask) * 4),
                          load_int(row + ((column + 2) & mask) * 4),
                          load_int(row + ((column + 3) & mask) * 4));
}

// Eight names as they lie in VRAM, each with the offset of its first line in an unflipped tile.
SCARAB_VDP_INLINE void set_group(CellRun& run, u32 group, Half names, Half offsets,
                                 unsigned height_shift) {
    const Half words = _mm_slli_epi16(names, 8) | _mm_srli_epi16(names, 8);
    const Half upside_down = _mm_srai_epi16(_mm_slli_epi16(names, 11), 15);
    const Half last_offset = _mm_set1_epi16(static_cast<s16>((4 << height_shift) - 4));
    const Half addresses =
        _mm_slli_epi16(words, height_shift + 2) | (offsets ^ (upside_down & last_offset));
    std::memcpy(&run.addresses[group * 8], &addresses, sizeof addresses);

    // The cells stand in the order 0 1 4 5 2 3 6 7, which `fetch_group` undoes.
    const Wide high_bytes =
        look_up(_mm256_broadcastsi128_si256(names),
                _mm256_setr_epi32(0, 0x02020202, 0x08080808, 0x0A0A0A0A, 0x04040404, 0x06060606,
                                  0x0C0C0C0C, 0x0E0E0E0E));
    store(&run.attributes[group * 32], _mm256_srli_epi16(high_bytes, 1) & each(0x70));
    store(&run.mirrored[group * 32], _mm256_cmpgt_epi8(Wide{}, _mm256_slli_epi16(high_bytes, 4)));
}

// The patterns at four 16-bit addresses, in places 0, 1, 4 and 5 and again in 2, 3, 6 and 7. The
// gather instruction is very slow on some processors.
SCARAB_VDP_INLINE Wide load_four_patterns(const u8* vram, const u16* first_line, u64 offsets) {
    u64 addresses = 0;
    std::memcpy(&addresses, first_line, sizeof addresses);
    addresses ^= offsets;
    const auto low = static_cast<u32>(addresses);
    const Wide first = _mm256_set1_epi32(load_int(vram + (low & 0xFFFF)));
    const Wide second = _mm256_set1_epi32(load_int(vram + (low >> 16)));
    const Wide third = _mm256_set1_epi32(load_int(vram + (addresses >> 32 & 0xFFFF)));
    const Wide fourth = _mm256_set1_epi32(load_int(vram + (addresses >> 48)));
    return _mm256_blend_epi32(_mm256_blend_epi32(first, second, 0xAA),
                              _mm256_blend_epi32(third, fourth, 0xAA), 0xF0);
}

// The pixels of four cells each.
struct EightCells {
    Wide first;
    Wide second;

    SCARAB_VDP_INLINE void store_at(u8* pixels) const {
        store(pixels, first);
        store(pixels + 32, second);
    }
};

template <bool may_be_mirrored>
SCARAB_VDP_INLINE EightCells fetch_group(const CellRun& run, std::size_t group, const u8* vram,
                                         u64 offsets) {
    const u16* const addresses = &run.addresses[group * 8];
    const Wide patterns =
        _mm256_blend_epi32(load_four_patterns(vram, addresses, offsets),
                           load_four_patterns(vram, addresses + 4, offsets), 0xCC);
    Wide left = upper_nibbles(patterns);
    Wide right = patterns;
    if constexpr (may_be_mirrored) {
        const Wide mirrored = load(&run.mirrored[group * 32]);
        const Wide reversed =
            look_up(patterns, _mm256_setr_epi64x(0x0405'0607'0001'0203, 0x0C0D'0E0F'0809'0A0B,
                                                 0x0405'0607'0001'0203, 0x0C0D'0E0F'0809'0A0B));
        left = choose(mirrored, reversed, left);
        right = choose(mirrored, upper_nibbles(reversed), right);
    }
    const Wide attributes = load(&run.attributes[group * 32]);
    left = (left & each(pixel_colour)) | attributes;
    right = (right & each(pixel_colour)) | attributes;
    return {_mm256_unpacklo_epi8(left, right), _mm256_unpackhi_epi8(left, right)};
}

template <bool may_be_mirrored>
SCARAB_VDP_INLINE void fetch_groups(const CellRun& run, const u8* vram, u64 offsets, u8* pixels) {
    u8* const last = pixels + (run.columns - fewest_columns) * 16;
    std::size_t group = 0;
    for (; pixels < last; pixels += 64) {
        fetch_group<may_be_mirrored>(run, group++, vram, offsets).store_at(pixels);
    }
    fetch_group<may_be_mirrored>(run, group, vram, offsets).store_at(last);
}

// Priority and colour

// All ones where the upper layer is clear, or the lower one alone has priority. The lower one must
// have no priority where it is clear.
SCARAB_VDP_INLINE Wide stays_behind(Wide upper, Wide lower) {
    constexpr s64 opaque = 0x3F3F'3F3F'3F3F'3F3F;
    const Wide ranks = _mm256_setr_epi64x(opaque | 0xFF, opaque, opaque | 0xFF, opaque);
    return _mm256_cmpgt_epi8(lower, upper | look_up(ranks, upper));
}

// A table of 64 bytes. A look-up reads each quarter that starts at or below its index, so each is
// kept as its difference from the one before.
class ColourTable {
public:
    SCARAB_VDP_INLINE explicit ColourTable(const u8* bytes)
        : first_{table(bytes)},
          second_{table(bytes + 16) ^ table(bytes)},
          third_{table(bytes + 32) ^ table(bytes + 16)},
          fourth_{table(bytes + 48) ^ table(bytes + 32)} {}

    SCARAB_VDP_INLINE Wide operator[](Wide indices) const {
        return (look_up(first_, indices) ^ look_up(second_, _mm256_sub_epi8(indices, each(16)))) ^
               (look_up(third_, _mm256_sub_epi8(indices, each(32))) ^
                look_up(fourth_, _mm256_sub_epi8(indices, each(48))));
    }

private:
    Wide first_;
    Wide second_;
    Wide third_;
    Wide fourth_;
};

// Puts groups of four pixels in the order that `store_colours` undoes.
SCARAB_VDP_INLINE Wide in_storing_order(Wide pixels) {
    return _mm256_permutevar8x32_epi32(pixels, _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
}

SCARAB_VDP_INLINE void store_colours(u32* row, Wide red, Wide green, Wide blue) {
    const Wide low_words = _mm256_unpacklo_epi8(blue, green);
    const Wide low_reds = _mm256_unpacklo_epi8(red, Wide{});
    store(row, _mm256_unpacklo_epi16(low_words, low_reds));
    store(row + 8, _mm256_unpackhi_epi16(low_words, low_reds));
    const Wide high_words = _mm256_unpackhi_epi8(blue, green);
    const Wide high_reds = _mm256_unpackhi_epi8(red, Wide{});
    store(row + 16, _mm256_unpacklo_epi16(high_words, high_reds));
    store(row + 24, _mm256_unpackhi_epi16(high_words, high_reds));
}

SCARAB_VDP_INLINE Wide merge_planes(Wide a, Wide b, Wide backdrop) {
    const Wide behind = choose(clear_pixels(b), backdrop, b);
    return choose(stays_behind(a, behind), behind, a);
}

SCARAB_VDP_INLINE Wide merge_plain(Wide a, Wide b, Wide sprite, Wide backdrop) {
    const Wide plane = merge_planes(a, b, backdrop);
    return choose(stays_behind(sprite, plane), plane, sprite) & each(pixel_cram_index);
}

SCARAB_VDP_INLINE Wide merge_shaded(Wide a, Wide b, Wide sprite, Wide backdrop) {
    const Wide plane = merge_planes(a, b, backdrop);
    const Wide behind = stays_behind(sprite, plane);
    const Wide brightens = ~behind & equals(sprite & each(pixel_cram_index), 62);
    const Wide darkens = ~behind & equals(sprite & each(pixel_cram_index), 63);
    const Wide unseen = behind | brightens | darkens;

    const Wide sprite_light = sprite | equals(sprite & each(pixel_colour), 14);
    const Wide dark = equals((a | b | (~unseen & sprite_light)) & each(pixel_priority), 0);
    const Wide shade = ((darkens | (~brightens & dark)) & each(shade_shadow)) |
                       (~dark & brightens & each(shade_highlight));
    return (choose(unseen, plane, sprite) & each(pixel_cram_index)) | shade;
}

// From intensities to steps of the DAC, for two in each byte.
SCARAB_VDP_INLINE Wide shaded_steps(Wide intensities, Wide shades) {
    const Wide added = choose(shades, each(0x77), intensities & equals(shades, shade_normal));
    return _mm256_add_epi8(intensities, added);
}

// The layers are merged for the whole span first: in one step, the chain from their pixels to the
// colours is too long for a processor to overlap.
template <bool shaded>
SCARAB_VDP_INLINE void paint_span(const Layers& layers, const Palette& palette, u8 backdrop,
                                  std::size_t begin, std::size_t end, u32* row) {
    static constexpr std::array<u8, 16> normal_levels{dac_levels[0],  dac_levels[2], dac_levels[4],
                                                      dac_levels[6],  dac_levels[8], dac_levels[10],
                                                      dac_levels[12], dac_levels[14]};
    alignas(32) std::array<u8, widest_picture> merged;
    const Wide backdrops = each(backdrop);
    for (std::size_t x = begin; x < end; x += fewest_pixels) {
        const Wide a = load(layers.plane_a.at(0) + x);
        const Wide b = load(layers.plane_b.at(0) + x);
        const Wide sprite = load(layers.sprites.at(0) + x);
        store(&merged[x], in_storing_order(shaded ? merge_shaded(a, b, sprite, backdrops)
                                                  : merge_plain(a, b, sprite, backdrops)));
    }

    const Wide levels = table(shaded ? dac_levels.data() : normal_levels.data());
    const ColourTable reds_and_greens{palette.reds_and_greens()};
    const ColourTable blues{palette.blues()};
    for (std::size_t x = begin; x < end; x += fewest_pixels) {
        u32* const colours = row + x;
        const Wide pixels = load(&merged[x]);
        if constexpr (shaded) {
            const Wide indices = pixels & each(pixel_cram_index);
            const Wide red_green = shaded_steps(reds_and_greens[indices], pixels ^ indices);
            const Wide blue = shaded_steps(blues[indices], pixels ^ indices);
            store_colours(colours, look_up(levels, red_green & each(15)),
                          look_up(levels, upper_nibbles(red_green) & each(15)),
                          look_up(levels, blue));
        } else {
            // An intensity has three bits, so no index here has bit 7 set.
            const Wide red_green = reds_and_greens[pixels];
            store_colours(colours, look_up(levels, red_green),
                          look_up(levels, upper_nibbles(red_green)),
                          look_up(levels, blues[pixels]));
        }
    }
}

}  // namespace

SCARAB_VDP_AVX2 void read_names(CellRun& run, int columns, const u8* row, u32 start,
                                u32 column_mask, unsigned height_shift) {
    const Half first = _mm_broadcastw_epi16(load_eight_names(row, start, column_mask));
    Half differences{};
    for (u32 group = 0; group * fewest_columns < static_cast<u32>(columns); ++group) {
        const Half names =
            load_eight_names(row, start + first_column_of(group, columns), column_mask);
        set_group(run, group, names, Half{}, height_shift);
        differences |= names ^ first;
    }
    const Half mirror_bits = _mm_set1_epi16(0x0008);
    run.columns = columns;
    run.all_alike = _mm_testz_si128(differences, differences) != 0;
    run.any_mirrored = _mm_testz_si128(differences | first, mirror_bits) == 0;
}

SCARAB_VDP_AVX2 void read_scattered_names(CellRun& run, int columns, const u32* names,
                                          const u32* lines, unsigned height_shift) {
    for (u32 group = 0; group * fewest_columns < static_cast<u32>(columns); ++group) {
        const u32 column = first_column_of(group, columns);
        const Half offsets = _mm_slli_epi32(load_half(lines + column), 2);
        set_group(run, group, load_half(names + column), offsets | _mm_slli_epi32(offsets, 16),
                  height_shift);
    }
    run.columns = columns;
    run.all_alike = false;
    run.any_mirrored = true;
}

SCARAB_VDP_AVX2 void fetch_cells(const CellRun& run, const u8* vram, u32 line_in_cell, u8* pixels) {
    // A flipped cell's address starts at its last line, so this counts it down.
    const u64 offsets = line_in_cell * u64{0x0004'0004'0004'0004};
    if (run.all_alike) {
        const EightCells cells = fetch_group<true>(run, 0, vram, offsets);
        u8* const last = pixels + (run.columns - fewest_columns) * 16;
        for (; pixels < last; pixels += 64) {
            cells.store_at(pixels);
        }
        cells.store_at(last);
    } else if (run.any_mirrored) {
        fetch_groups<true>(run, vram, offsets, pixels);
    } else {
        fetch_groups<false>(run, vram, offsets, pixels);
    }
}

SCARAB_VDP_AVX2 bool draw_sprite(u16 name, int x, std::span<const u32> patterns, int width,
                                 Layer& layer) {
    // For each pixel, the byte of its half's patterns that holds it, and whether in the upper
    // nibble.
    struct Unpacking {
        std::array<u64, 2> bytes;
        u16 in_upper_nibble;
    };
    static constexpr std::array<Unpacking, 2> unpackings{
        {{{0x0000'0101'0202'0303, 0x0404'0505'0606'0707}, 0x00FF},
         {{0x0303'0202'0101'0000, 0x0707'0606'0505'0404}, 0xFF00}}};
    const Unpacking& unpacking = unpackings[flipped_horizontally(name) ? 1 : 0];
    const std::size_t last = patterns.size() - 1;
    const Wide cells =
        _mm256_blend_epi32(_mm256_blend_epi32(_mm256_set1_epi32(patterns[0]),
                                              _mm256_set1_epi32(patterns[last == 0 ? 0 : 1]), 0x02),
                           _mm256_blend_epi32(_mm256_set1_epi32(patterns[last == 3 ? 2 : last]),
                                              _mm256_set1_epi32(patterns[last]), 0x20),
                           0xF0);
    const Wide pairs = look_up(cells, _mm256_broadcastsi128_si256(load_half(&unpacking.bytes)));
    const Wide colours = choose(_mm256_set1_epi16(static_cast<s16>(unpacking.in_upper_nibble)),
                                upper_nibbles(pairs), pairs) &
                         each(pixel_colour);

    const Wide places = _mm256_setr_epi64x(0x0706'0504'0302'0100, 0x0F0E'0D0C'0B0A'0908,
                                           0x1716'1514'1312'1110, 0x1F1E'1D1C'1B1A'1918);
    const int end = std::min(static_cast<int>(patterns.size()) * 8, width - x);
    const Wide visible =
        ~_mm256_cmpgt_epi8(each(std::max(-x, 0)), places) & _mm256_cmpgt_epi8(each(end), places);
    const Wide in_front = load(layer.at(x));
    const Wide untaken = clear_pixels(in_front);
    store(layer.at(x), choose(visible & untaken, colours | each(attributes_of(name)), in_front));
    return _mm256_testz_si256(~untaken & visible, colours) == 0;
}

SCARAB_VDP_AVX2 void paint(const Layers& layers, const Palette& palette, const Registers& registers,
                           int begin, int end, u32* row) {
    if (registers.shadow_highlight()) {
        paint_span<true>(layers, palette, registers.backdrop(), begin, end, row);
    } else {
        paint_span<false>(layers, palette, registers.backdrop(), begin, end, row);
    }
}

}  // namespace scarab::vdp::avx2

#endif
