// Register logs and the samples that Nuked-OPN2, which was traced from the die, gives for them.
#include <cmath>
#include <complex>
#include <fstream>
#include <numbers>

#include "base/files.hpp"
#include "rig.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"

namespace scarab::ym2612 {

namespace {

using Samples = std::vector<StereoSample>;
using Spectrum = std::vector<std::complex<double>>;

constexpr std::size_t block_length = 1024;

Spectrum fourier_transform(const Spectrum& signal) {
    const std::size_t half = signal.size() / 2;
    if (half == 0) {
        return signal;
    }
    Spectrum even(half);
    Spectrum odd(half);
    for (std::size_t i = 0; i < half; ++i) {
        even[i] = signal[2 * i];
        odd[i] = signal[2 * i + 1];
    }
    even = fourier_transform(even);
    odd = fourier_transform(odd);
    Spectrum whole(signal.size());
    for (std::size_t i = 0; i < half; ++i) {
        const auto turned = odd[i] * std::polar(1.0, -std::numbers::pi * i / half);
        whole[i] = even[i] + turned;
        whole[i + half] = even[i] - turned;
    }
    return whole;
}

Spectrum block_spectrum(const StereoSample* block, s16 StereoSample::*side) {
    double mean = 0;
    for (std::size_t i = 0; i < block_length; ++i) {
        mean += block[i].*side / double{block_length};
    }
    Spectrum windowed(block_length);
    for (std::size_t i = 0; i < block_length; ++i) {
        const double hann = std::pow(std::sin(std::numbers::pi * i / (block_length - 1)), 2);
        windowed[i] = (block[i].*side - mean) * hann;
    }
    return fourier_transform(windowed);
}

// How far the difference between magnitude spectra lies below the reference, in dB.
double score(const Samples& reference, const Samples& ours) {
    if (reference == ours) {
        return INFINITY;
    }
    double signal = 0;
    double error = 0;
    for (std::size_t start = 0; start + block_length <= reference.size(); start += block_length) {
        for (const auto side : {&StereoSample::left, &StereoSample::right}) {
            const Spectrum wanted = block_spectrum(&reference[start], side);
            const Spectrum heard = block_spectrum(&ours[start], side);
            for (std::size_t bin = 0; bin <= block_length / 2; ++bin) {
                signal += std::norm(wanted[bin]);
                error += std::pow(std::abs(wanted[bin]) - std::abs(heard[bin]), 2);
            }
        }
    }
    return 10 * std::log10(signal / error);
}

Samples read_reference(const std::filesystem::path& path) {
    constexpr std::size_t wav_header_size = 44;
    const Bytes bytes = test::read_bytes(path);
    Samples samples;
    for (std::size_t i = wav_header_size; i + 4 <= bytes.size(); i += 4) {
        samples.push_back({static_cast<s16>(bytes[i] | bytes[i + 1] << 8),
                           static_cast<s16>(bytes[i + 2] | bytes[i + 3] << 8)});
    }
    return samples;
}

Samples play_log(const std::filesystem::path& path, Sample length) {
    Rig rig{Model::Ym2612};
    std::ifstream log{path};
    Sample sample = 0;
    unsigned address = 0;
    unsigned value = 0;
    while (log >> std::dec >> sample >> std::hex >> address >> value) {
        // The references had each data byte written four cycles into its sample.
        rig.now = sample * ticks_per_fm_sample + 4 * ticks_per_cycle;
        rig.write_now(address, value);
    }
    REQUIRE(log.eof());
    rig.chip.run_to(length * ticks_per_fm_sample);
    return rig.chip.samples();
}

}  // namespace

TEST_CASE("The spectral score of a sound at half its level is 6 dB", "[ym2612]") {
    Samples loud;
    Samples quiet;
    for (std::size_t i = 0; i < block_length; ++i) {
        const auto level = static_cast<s16>(i % 50);
        quiet.push_back({level, 0});
        loud.push_back({static_cast<s16>(2 * level + 24), 24});
    }

    CHECK(score(loud, quiet) == Approx(6.02).margin(0.01));
}

TEST_CASE("Register logs give the samples of the die", "[ym2612][vectors]") {
    const auto folder = test::vectors_folder("ym2612");
    if (!folder) {
        return;
    }

    std::vector<double> scores;
    for (const auto& entry : std::filesystem::directory_iterator{*folder}) {
        std::filesystem::path path = entry.path();
        if (path.extension() != ".wav") {
            continue;
        }
        INFO(path.stem());
        const Samples reference = read_reference(path);
        const Samples ours = play_log(path.replace_extension(".txt"), std::ssize(reference));
        REQUIRE(ours.size() == reference.size());
        scores.push_back(score(reference, ours));
        INFO(scores.back() << " dB");
        CHECK(scores.back() >= 30);
        CHECK((ours == reference));
    }

    REQUIRE_FALSE(scores.empty());
    std::sort(scores.begin(), scores.end());
    CHECK(scores[scores.size() / 2] >= 45);
}

}  // namespace scarab::ym2612
