#include "formats/composite.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace scarab {

namespace {

constexpr int filter_reach = 5;  // in pixels, to each side
using FilterTaps = std::array<float, 2 * filter_reach + 1>;
using SignalRow = std::vector<float>;

constexpr float red_in_luma = 0.299F;
constexpr float green_in_luma = 0.587F;
constexpr float blue_in_luma = 0.114F;

// In hertz. A bandwidth is where 3 dB are lost.
struct CompositeSignal {
    double subcarrier;
    double luma_bandwidth;
    double chroma_bandwidth;
};

constexpr CompositeSignal ntsc_signal{ticks_per_second(VideoStandard::Ntsc) / 15.0, 4.2e6, 0.6e6};
constexpr CompositeSignal pal_signal{ticks_per_second(VideoStandard::Pal) / 12.0, 5.0e6, 1.0e6};

// A low-pass filter, and two traps with a Q of 1 that keep brightness off the colour subcarrier:
// the console's and the television's. One-pixel stripes of 40-cell mode fall into NTSC's.
double luma_gain(const CompositeSignal& signal, double frequency) {
    const double ratio = frequency / signal.subcarrier;
    const double detuning = std::pow(1 - ratio * ratio, 2);
    const double traps = detuning / (detuning + ratio * ratio);
    return traps / std::sqrt(1 + std::pow(frequency / signal.luma_bandwidth, 8));
}

double chroma_gain(const CompositeSignal& signal, double frequency) {
    return std::pow(0.5, std::pow(frequency / signal.chroma_bandwidth, 2) / 2);
}

// What each neighbour adds at `position` pixels from a pixel's middle: the response to a pulse one
// pixel long, by the inverse Fourier transform.
FilterTaps filter_taps(double (*gain)(const CompositeSignal&, double),
                       const CompositeSignal& signal, double dot_clock, double position) {
    using std::numbers::pi;
    constexpr int steps_per_dot_clock = 128;
    FilterTaps taps{};
    float sum = 0;
    for (int step = 0; step < 2 * steps_per_dot_clock; ++step) {
        const double cycles = (step + 0.5) / steps_per_dot_clock;  // per pixel
        const double level = gain(signal, cycles * dot_clock) * std::sin(pi * cycles) / cycles;
        for (int tap = 0; tap < std::ssize(taps); ++tap) {
            const double distance = tap - filter_reach - position;
            const auto share = static_cast<float>(level * std::cos(2 * pi * cycles * distance));
            taps[tap] += share;
            sum += share;
        }
    }
    for (float& tap : taps) {
        tap /= sum;
    }
    return taps;
}

// Colour changes too slowly to need two samples to a pixel.
struct CompositeFilters {
    FilterTaps left_luma;
    FilterTaps right_luma;
    FilterTaps chroma;
};

CompositeFilters design_filters(VideoStandard standard, double pixel_ticks) {
    const CompositeSignal& signal = standard == VideoStandard::Ntsc ? ntsc_signal : pal_signal;
    const double dot_clock = static_cast<double>(ticks_per_second(standard)) / pixel_ticks;
    return {filter_taps(luma_gain, signal, dot_clock, -0.25),
            filter_taps(luma_gain, signal, dot_clock, 0.25),
            filter_taps(chroma_gain, signal, dot_clock, 0)};
}

const CompositeFilters& filters_for(const Picture& picture, VideoStandard standard) {
    static const std::array designs{
        design_filters(VideoStandard::Ntsc, 10), design_filters(VideoStandard::Ntsc, 8),
        design_filters(VideoStandard::Pal, 10), design_filters(VideoStandard::Pal, 8)};
    return designs[(standard == VideoStandard::Pal ? 2 : 0) +
                   (ticks_per_pixel(picture) == 8 ? 1 : 0)];
}

// Brightness, and how far red and blue are from it. The ends go on for `filter_reach` pixels.
struct EncodedRow {
    SignalRow luma;
    SignalRow red;
    SignalRow blue;

    explicit EncodedRow(std::size_t width)
        : luma(width + std::size_t{2} * filter_reach), red(luma.size()), blue(luma.size()) {}

    void encode(std::span<const u32> pixels) {
        for (std::size_t x = 0; x < pixels.size(); ++x) {
            const auto level = [&](int shift) {
                return static_cast<float>(static_cast<int>(pixels[x] >> shift & 0xFF));
            };
            const float brightness =
                red_in_luma * level(16) + green_in_luma * level(8) + blue_in_luma * level(0);
            luma[x + filter_reach] = brightness;
            red[x + filter_reach] = level(16) - brightness;
            blue[x + filter_reach] = level(0) - brightness;
        }
        for (SignalRow* row : {&luma, &red, &blue}) {
            std::fill_n(row->begin(), filter_reach, (*row)[filter_reach]);
            std::fill_n(row->rbegin(), filter_reach, row->rbegin()[filter_reach]);
        }
    }
};

// The taps are a copy, so that they stay in registers.
void filter_row(const SignalRow& input, const FilterTaps taps, SignalRow& output) {
    for (std::size_t x = 0; x < output.size(); ++x) {
        float sum = 0;
#pragma GCC unroll 16
        for (std::size_t tap = 0; tap < taps.size(); ++tap) {
            sum += taps[tap] * input[x + tap];
        }
        output[x] = sum;
    }
}

// A PAL television averages each line's colour with that of the line before.
void mix_with_delayed(SignalRow& row, SignalRow& delayed) {
    if (delayed.empty()) {
        delayed = row;
    }
    for (std::size_t x = 0; x < row.size(); ++x) {
        const float now = row[x];
        row[x] = (now + delayed[x]) / 2;
        delayed[x] = now;
    }
}

inline u32 decoded_colour(float luma, float red, float blue) {
    const float green =
        red * (-red_in_luma / green_in_luma) + blue * (-blue_in_luma / green_in_luma);
    // Clamped as a 16-bit integer, which every vector unit can do.
    const auto level = [rounded = luma + 0.5F](float difference) {
        const auto value = static_cast<s16>(static_cast<int>(rounded + difference));
        return static_cast<u32>(std::min<s16>(std::max<s16>(value, 0), 255));
    };
    return level(red) << 16 | level(green) << 8 | level(blue);
}

}  // namespace

Picture through_composite(const Picture& picture, VideoStandard standard) {
    const CompositeFilters& filters = filters_for(picture, standard);
    const std::size_t width = picture.width;
    Picture shown{2 * picture.width, picture.height, std::vector<u32>(2 * picture.pixels.size())};
    EncodedRow encoded{width};
    SignalRow left(width);
    SignalRow right(width);
    SignalRow red(width);
    SignalRow blue(width);
    std::array<SignalRow, 2> delayed_red;  // for each field
    std::array<SignalRow, 2> delayed_blue;
    for (int y = 0; y < picture.height; ++y) {
        encoded.encode(std::span{picture.pixels}.subspan(y * width, width));
        filter_row(encoded.luma, filters.left_luma, left);
        filter_row(encoded.luma, filters.right_luma, right);
        filter_row(encoded.red, filters.chroma, red);
        filter_row(encoded.blue, filters.chroma, blue);
        if (standard == VideoStandard::Pal) {
            mix_with_delayed(red, delayed_red[y % rows_per_line(picture)]);
            mix_with_delayed(blue, delayed_blue[y % rows_per_line(picture)]);
        }
        u32* const output = shown.pixels.data() + 2 * width * y;
        for (std::size_t x = 0; x < width; ++x) {
            output[2 * x] = decoded_colour(left[x], red[x], blue[x]);
            output[2 * x + 1] = decoded_colour(right[x], red[x], blue[x]);
        }
    }
    return shown;
}

}  // namespace scarab
