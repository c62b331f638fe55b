// 32 sines at once. Gathers are no quicker than single loads, so both ROMs are cut into tables of
// 16 bytes, in which one shuffle looks up a whole vector.
#include "ym2612/sine.hpp"

#if defined(__x86_64__)

#include <immintrin.h>

#include <algorithm>
#include <cmath>

namespace scarab::ym2612 {

namespace {

constexpr u32 table_size = 16;

struct ByteTable {
    // Once for each half of a vector.
    alignas(sizeof(__m256i)) std::array<u8, std::size_t{2} * table_size> bytes{};

    void set(u32 index, u32 value) { bytes[index] = bytes[table_size + index] = value; }
};

struct WordTable {
    ByteTable low;
    ByteTable high;

    void set(u32 index, u32 value) {
        low.set(index, value);
        high.set(index, value >> 8);
    }
};

// A power is worked out with this many bits of fraction.
constexpr int power_fraction_bits = 5;
constexpr u32 silent_octave = inaudible * logarithm_per_attenuation / rom_size;

struct ShuffleTables {
    // Low bytes. Each row of a half is combined by XOR with the one before it.
    std::array<ByteTable, rom_size / table_size> logarithm_rows;
    // The high byte counts the ends above the index. The steep first row adds more.
    std::array<u8, 3> octave_ends{};
    ByteTable first_row_octaves;

    // A power is the product of a factor for each nibble of the fraction, and one for the octave.
    WordTable coarse_powers;
    WordTable fine_powers;
    WordTable octave_factors;

    // By the quarter of the wave.
    ByteTable mirrors;
    ByteTable signs;

    ShuffleTables() noexcept {
        cut_logarithms();
        factor_powers();
        for (u32 octave = 0; octave <= silent_octave; ++octave) {
            octave_factors.set(octave, 1U << (silent_octave - octave));
        }
        for (u32 quarter = 0; quarter < 4; ++quarter) {
            mirrors.set(quarter, bit<0>(quarter) ? 0xFF : 0);
            signs.set(quarter, bit<1>(quarter) ? 0xFF : 1);
        }
    }

    void cut_logarithms() {
        for (u32 index = 0; index < rom_size; ++index) {
            const u32 logarithm = logarithm_rom(index);
            const bool starts_half = index % (rom_size / 2) < table_size;
            const u32 row_before = starts_half ? 0 : logarithm_rom(index - table_size);
            logarithm_rows[index / table_size].set(index % table_size, logarithm ^ row_before);
            if (index < table_size) {
                first_row_octaves.set(index, logarithm / rom_size - octave_ends.size());
            } else if (logarithm >= rom_size) {
                octave_ends[logarithm / rom_size - 1] = index + 1;
            }
        }
    }

    // The least coarse factor with which no product falls short also makes none too large.
    void factor_powers() {
        std::array<u32, table_size> fine{};
        for (u32 low = 0; low < table_size; ++low) {
            fine[low] = std::lround(0xFFFF * std::exp2(low / -256.0));
            fine_powers.set(low, fine[low]);
        }
        for (u32 high = 0; high < table_size; ++high) {
            u64 coarse = 0;
            for (u32 low = 0; low < table_size; ++low) {
                const u64 product = u64{power_rom(high * table_size + low)}
                                    << (16 + power_fraction_bits);
                coarse = std::max(coarse, (product + fine[low] - 1) / fine[low]);
            }
            coarse_powers.set(high, coarse);
        }
    }
};

const ShuffleTables shuffle_tables;

// 32 values. Splitting them into bytes and joining those again keeps their order.
struct Words {
    __m256i first;
    __m256i second;
};

[[gnu::target("avx2")]] inline Words load_words(const u16* words) {
    const auto* const vectors = reinterpret_cast<const __m256i_u*>(words);
    return {_mm256_loadu_si256(vectors), _mm256_loadu_si256(vectors + 1)};
}

[[gnu::target("avx2")]] inline __m256i low_bytes(const Words& words) {
    const __m256i mask = _mm256_set1_epi16(0xFF);
    return _mm256_packus_epi16(words.first & mask, words.second & mask);
}

[[gnu::target("avx2")]] inline __m256i high_bytes(const Words& words) {
    return _mm256_packus_epi16(_mm256_srli_epi16(words.first, 8),
                               _mm256_srli_epi16(words.second, 8));
}

[[gnu::target("avx2")]] inline Words join_bytes(__m256i low, __m256i high) {
    return {_mm256_unpacklo_epi8(low, high), _mm256_unpackhi_epi8(low, high)};
}

// Takes the low four bits of each index, and gives zero for a negative one.
[[gnu::target("avx2")]] inline __m256i look_up(const ByteTable& table, __m256i indices) {
    return _mm256_shuffle_epi8(_mm256_load_si256(reinterpret_cast<const __m256i*>(&table)),
                               indices);
}

[[gnu::target("avx2")]] inline Words look_up(const WordTable& table, __m256i indices) {
    return join_bytes(look_up(table.low, indices), look_up(table.high, indices));
}

// The high halves of the products.
[[gnu::target("avx2")]] inline Words multiply(const Words& left, const Words& right) {
    return {_mm256_mulhi_epu16(left.first, right.first),
            _mm256_mulhi_epu16(left.second, right.second)};
}

// An index takes part in every row of a half up to its own, and the XOR of those is its entry.
[[gnu::target("avx2")]] inline __m256i logarithm_fractions(__m256i indices) {
    constexpr u32 rows_in_half = rom_size / table_size / 2;
    __m256i in_row = indices & _mm256_set1_epi8(0x7F);
    __m256i lower = _mm256_setzero_si256();
    __m256i upper = lower;
#pragma GCC unroll 8
    for (u32 row = 0; row < rows_in_half; ++row) {
        lower ^= look_up(shuffle_tables.logarithm_rows[row], in_row);
        upper ^= look_up(shuffle_tables.logarithm_rows[rows_in_half + row], in_row);
        in_row = _mm256_subs_epi8(in_row, _mm256_set1_epi8(table_size));
    }
    return _mm256_blendv_epi8(lower, upper, indices);
}

[[gnu::target("avx2")]] inline __m256i logarithm_octaves(__m256i indices) {
    const __m256i in_first_row = _mm256_adds_epu8(indices, _mm256_set1_epi8(0x80 - table_size));
    const __m256i positive = _mm256_min_epu8(indices, _mm256_set1_epi8(0x7F));
    __m256i octaves = look_up(shuffle_tables.first_row_octaves, in_first_row);
    for (const u8 end : shuffle_tables.octave_ends) {
        const __m256i ends = _mm256_set1_epi8(static_cast<char>(end));
        octaves = _mm256_sub_epi8(octaves, _mm256_cmpgt_epi8(ends, positive));
    }
    return octaves;
}

[[gnu::target("avx2")]] inline Words powers_of(const Words& logarithms) {
    const __m256i nibble = _mm256_set1_epi8(0x0F);
    const __m256i fractions = low_bytes(logarithms);
    const Words powers =
        multiply(look_up(shuffle_tables.coarse_powers, _mm256_srli_epi16(fractions, 4) & nibble),
                 look_up(shuffle_tables.fine_powers, fractions & nibble));
    const __m256i whole = _mm256_set1_epi16(-(1 << power_fraction_bits));
    const __m256i octaves =
        _mm256_min_epu8(high_bytes(logarithms), _mm256_set1_epi8(silent_octave));
    return multiply({powers.first & whole, powers.second & whole},
                    look_up(shuffle_tables.octave_factors, octaves));
}

[[gnu::target("avx2")]] inline Words sines_of(const Words& phases, const Words& dampings) {
    const __m256i quarters = high_bytes(phases);
    const __m256i indices = low_bytes(phases) ^ look_up(shuffle_tables.mirrors, quarters);
    const Words logarithms = join_bytes(logarithm_fractions(indices), logarithm_octaves(indices));
    const Words powers = powers_of({_mm256_add_epi16(logarithms.first, dampings.first),
                                    _mm256_add_epi16(logarithms.second, dampings.second)});
    const __m256i sign_bytes = look_up(shuffle_tables.signs, quarters);
    const Words signs = join_bytes(sign_bytes, sign_bytes);
    return {_mm256_sign_epi16(powers.first, signs.first),
            _mm256_sign_epi16(powers.second, signs.second)};
}

[[gnu::target("avx2")]] void shuffle_sines(const u16* phases, const u16* dampings, s16* outputs,
                                           u32 count) {
    for (std::size_t i = 0; i < count; i += sines_at_once) {
        const Words sines = sines_of(load_words(phases + i), load_words(dampings + i));
        auto* const vectors = reinterpret_cast<__m256i_u*>(outputs + i);
        _mm256_storeu_si256(vectors, sines.first);
        _mm256_storeu_si256(vectors + 1, sines.second);
    }
}

}  // namespace

void list_sines_with_avx2(const u16* phases, const u16* dampings, s16* outputs, u32 count) {
    shuffle_sines(phases, dampings, outputs, count);
}

}  // namespace scarab::ym2612

#else

void scarab::ym2612::list_sines_with_avx2(const u16* phases, const u16* dampings, s16* outputs,
                                          u32 count) {
    list_sines(phases, dampings, outputs, count);
}

#endif
