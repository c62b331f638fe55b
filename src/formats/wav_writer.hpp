#pragma once

#include "base/files.hpp"
#include "base/stereo_sample.hpp"

namespace scarab {

// Streams 16-bit stereo to a WAV file. Where the length is unknown (a pipe) or passes the format's
// 4 GB, the header gives the largest one, which readers take as "until the end".
class WavWriter {
public:
    WavWriter(OutputFile file, u32 sample_rate);
    static Result<WavWriter> create(const std::filesystem::path& path, u32 sample_rate);

    void append(std::span<const StereoSample> samples);
    Result<> finish();

private:
    OutputFile file_;
    u32 sample_rate_;
    u64 data_size_ = 0;
};

// A whole file of unsigned 8-bit levels. The last `looped` of them are marked as a loop.
[[nodiscard]] Bytes mono_wav(std::span<const u8> levels, u32 sample_rate, u32 looped);

}  // namespace scarab
