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
SCARAB_VDP_INLINE Wide table(const u8* bytes) {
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

// The patterns at four 16-bit addresses, in places 0, 1, 4 and 5 and again in 2, 3, 6 and 7. A
// gather instruction is no faster on any processor, and on some much slower.
SCARAB_VDP_INLINE Wide load_four_patterns(const u8* vram, u64 addresses) {
    const auto low = static_cast<u32>(addresses);
    const Wide first = _mm256_set1_epi32(load_int(vram + (low & 0xFFFF)));
    const Wide second = _mm256_set1_epi32(load_int(vram + (low >> 16)));
    const Wide third = _mm256_set1_epi32(load_int(vram + (addresses >> 32 & 0xFFFF)));
    const Wide fourth = _mm256_set1_epi32(load_int(vram + (addresses >> 48)));
    return _mm256_blend_epi32(_mm256_blend_epi32(first, second, 0xAA),
                              _mm256_blend_epi32(third, fourth, 0xAA), 0xF0);
}

// Eight names as they lie in VRAM, and for each the offset of its line in an unflipped tile.
template <unsigned height_shift>
SCARAB_VDP_INLINE void fetch_eight_cells(const u8* vram, Half names, Half offsets, u8* pixels) {
    const Half words =
        _mm_shuffle_epi8(names, _mm_set_epi64x(0x0E0F'0C0D'0A0B'0809, 0x0607'0405'0203'0001));
    const Half upside_down = _mm_srai_epi16(_mm_slli_epi16(words, 3), 15);
    const Half addresses = _mm_slli_epi16(words, height_shift + 2) |
                           (offsets ^ (upside_down & _mm_set1_epi16((4 << height_shift) - 4)));

    // The cells stand in the order 0 1 4 5 2 3 6 7, which the interleaving at the end undoes.
    const Wide patterns =
        _mm256_blend_epi32(load_four_patterns(vram, _mm_cvtsi128_si64(addresses)),
                           load_four_patterns(vram, _mm_extract_epi64(addresses, 1)), 0xCC);
    const Wide high_bytes =
        look_up(_mm256_broadcastsi128_si256(names),
                _mm256_setr_epi32(0, 0x02020202, 0x08080808, 0x0A0A0A0A, 0x04040404, 0x06060606,
                                  0x0C0C0C0C, 0x0E0E0E0E));
    const Wide attributes = _mm256_srli_epi16(high_bytes, 1) & each(0x70);
    const Wide mirrored = _mm256_slli_epi16(high_bytes, 4);

    const Wide reversed =
        look_up(patterns, _mm256_setr_epi64x(0x0405'0607'0001'0203, 0x0C0D'0E0F'0809'0A0B,
                                             0x0405'0607'0001'0203, 0x0C0D'0E0F'0809'0A0B));
    const Wide left = choose(mirrored, reversed, upper_nibbles(patterns));
    const Wide right = choose(mirrored, upper_nibbles(reversed), patterns);
    const Wide even = (left & each(pixel_colour)) | attributes;
    const Wide odd = (right & each(pixel_colour)) | attributes;
    store(pixels, _mm256_unpacklo_epi8(even, odd));
    store(pixels + 32, _mm256_unpackhi_epi8(even, odd));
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

// Here and below, the last step goes back over the one before so as to stop at the end.
template <unsigned height_shift>
SCARAB_VDP_INLINE void fetch_row_of(Columns columns, const u8* row, u32 first, u32 mask, u32 line) {
    const Half offsets = _mm_set1_epi16(static_cast<s16>(line * 4));
    for (int next = 0; next < columns.count; next += fewest_columns) {
        const u32 column = std::min(next, columns.count - fewest_columns);
        fetch_eight_cells<height_shift>(columns.vram, load_eight_names(row, first + column, mask),
                                        offsets, columns.pixels + column * 16);
    }
}

template <unsigned height_shift>
SCARAB_VDP_INLINE void fetch_scattered_of(Columns columns, const u32* names, const u32* lines) {
    for (int next = 0; next < columns.count; next += fewest_columns) {
        const u32 column = std::min(next, columns.count - fewest_columns);
        const Half offsets = _mm_slli_epi32(load_half(lines + column), 2);
        fetch_eight_cells<height_shift>(columns.vram, load_half(names + column),
                                        offsets | _mm_slli_epi32(offsets, 16),
                                        columns.pixels + column * 16);
    }
}

// Sprites

SCARAB_VDP_INLINE Wide sixteen_on_line(const SpriteList& list, unsigned place, Wide y) {
    const Wide rows = _mm256_sub_epi16(y, load(&list.tops[place]));
    return _mm256_cmpeq_epi16(_mm256_subs_epu16(rows, load(&list.last_rows[place])), Wide{});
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

SCARAB_VDP_INLINE Wide merge_at(const Layers& layers, int x, Wide backdrop) {
    const Wide plane =
        merge_planes(load(layers.plane_a.at(x)), load(layers.plane_b.at(x)), backdrop);
    const Wide sprite = load(layers.sprites.at(x));
    return choose(stays_behind(sprite, plane), plane, sprite);
}

SCARAB_VDP_AVX2 void paint_plain(const Layers& layers, const Palette& palette, u8 backdrop,
                                 int begin, int end, u32* row) {
    static constexpr std::array<u8, 16> normal_levels{dac_levels[0],  dac_levels[2], dac_levels[4],
                                                      dac_levels[6],  dac_levels[8], dac_levels[10],
                                                      dac_levels[12], dac_levels[14]};
    const Wide levels = table(normal_levels.data());
    const Wide backdrops = each(backdrop);
    const ColourTable reds_and_greens{palette.reds_and_greens()};
    const ColourTable blues{palette.blues()};
    for (int next = begin; next < end; next += fewest_pixels) {
        const int x = std::min(next, end - fewest_pixels);
        const Wide indices =
            in_storing_order(merge_at(layers, x, backdrops) & each(pixel_cram_index));
        // An intensity has three bits, so no index here has bit 7 set.
        const Wide red_green = reds_and_greens[indices];
        store_colours(row + x, look_up(levels, red_green),
                      look_up(levels, upper_nibbles(red_green)), look_up(levels, blues[indices]));
    }
}

// Palette indices with their shade.
SCARAB_VDP_INLINE Wide merge_shaded_at(const Layers& layers, int x, Wide backdrop) {
    const Wide a = load(layers.plane_a.at(x));
    const Wide b = load(layers.plane_b.at(x));
    const Wide sprite = load(layers.sprites.at(x));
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

SCARAB_VDP_AVX2 void paint_shaded(const Layers& layers, const Palette& palette, u8 backdrop,
                                  int begin, int end, u32* row) {
    const Wide levels = table(dac_levels.data());
    const Wide backdrops = each(backdrop);
    const ColourTable reds_and_greens{palette.reds_and_greens()};
    const ColourTable blues{palette.blues()};
    for (int next = begin; next < end; next += fewest_pixels) {
        const int x = std::min(next, end - fewest_pixels);
        const Wide merged = in_storing_order(merge_shaded_at(layers, x, backdrops));
        const Wide indices = merged & each(pixel_cram_index);
        const Wide red_green = shaded_steps(reds_and_greens[indices], merged ^ indices);
        const Wide blue = shaded_steps(blues[indices], merged ^ indices);
        store_colours(row + x, look_up(levels, red_green & each(15)),
                      look_up(levels, upper_nibbles(red_green) & each(15)), look_up(levels, blue));
    }
}

}  // namespace

SCARAB_VDP_AVX2 void fetch_row(const Columns& columns, const u8* row, u32 first_column,
                               u32 column_mask, u32 line_in_cell) {
    if (columns.height_shift == 3) {
        fetch_row_of<3>(columns, row, first_column, column_mask, line_in_cell);
    } else {
        fetch_row_of<4>(columns, row, first_column, column_mask, line_in_cell);
    }
}

SCARAB_VDP_AVX2 void fetch_scattered(const Columns& columns, const u32* names,
                                     const u32* lines_in_cell) {
    if (columns.height_shift == 3) {
        fetch_scattered_of<3>(columns, names, lines_in_cell);
    } else {
        fetch_scattered_of<4>(columns, names, lines_in_cell);
    }
}

SCARAB_VDP_AVX2 SpriteList::Places sprites_on_line(const SpriteList& list, u32 y) {
    const Wide line = _mm256_set1_epi16(static_cast<s16>(y));
    SpriteList::Places places{};
    for (unsigned place = 0; place < list.length; place += 32) {
        const Wide hits = _mm256_packs_epi16(sixteen_on_line(list, place, line),
                                             sixteen_on_line(list, place + 16, line));
        places[place / 32] = _mm256_movemask_epi8(_mm256_permute4x64_epi64(hits, 0xD8));
    }
    return places;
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
        paint_shaded(layers, palette, registers.backdrop(), begin, end, row);
    } else {
        paint_plain(layers, palette, registers.backdrop(), begin, end, row);
    }
}

}  // namespace scarab::vdp::avx2

#endif
