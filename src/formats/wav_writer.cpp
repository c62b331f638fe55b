#include "formats/wav_writer.hpp"

#include <algorithm>
#include <array>

#include "formats/little_endian.hpp"

namespace scarab {

namespace {

constexpr u32 header_rest_size = 36;
constexpr u64 largest_data_size = 0xFFFF'FFFF - header_rest_size;

// `more` is the size of what follows the samples.
Bytes header(u32 sample_rate, u32 channels, u32 sample_size, u64 data_size, u32 more = 0) {
    const auto size = static_cast<u32>(std::min(data_size, largest_data_size));
    Bytes bytes;
    const auto number = [&](u32 value, int width) { append_little_endian(bytes, value, width); };
    append_text(bytes, "RIFF");
    number(header_rest_size + size + more, 4);
    append_text(bytes, "WAVEfmt ");
    number(16, 4);  // the size of this chunk
    number(1, 2);   // PCM
    number(channels, 2);
    number(sample_rate, 4);
    number(sample_rate * channels * sample_size, 4);
    number(channels * sample_size, 2);
    number(8 * sample_size, 2);
    append_text(bytes, "data");
    number(size, 4);
    return bytes;
}

Bytes header(u32 sample_rate, u64 data_size) {
    return header(sample_rate, 2, sizeof(s16), data_size);
}

// What samplers read: one endless forward loop, which includes its last sample.
void append_loop_chunk(Bytes& bytes, u32 sample_rate, u32 first, u32 last) {
    constexpr u32 middle_c = 60;
    const u32 nanoseconds = 1'000'000'000 / sample_rate;
    const std::array<u32, 15> fields{0, 0, nanoseconds, middle_c, 0, 0, 0, 1, 0, 0, 0, first, last};
    append_text(bytes, "smpl");
    append_little_endian(bytes, sizeof fields, 4);
    for (const u32 field : fields) {
        append_little_endian(bytes, field, 4);
    }
}

}  // namespace

WavWriter::WavWriter(OutputFile file, u32 sample_rate)
    : file_{std::move(file)}, sample_rate_{sample_rate} {
    file_.write(header(sample_rate, largest_data_size));
}

Result<WavWriter> WavWriter::create(const std::filesystem::path& path, u32 sample_rate) {
    auto file = OutputFile::create(path);
    if (!file) {
        return file.error();
    }
    return WavWriter{std::move(*file), sample_rate};
}

void WavWriter::append(std::span<const StereoSample> samples) {
    Bytes bytes;
    for (const StereoSample sample : samples) {
        append_little_endian(bytes, static_cast<u16>(sample.left), 2);
        append_little_endian(bytes, static_cast<u16>(sample.right), 2);
    }
    file_.write(bytes);
    data_size_ += bytes.size();
}

Result<> WavWriter::finish() {
    file_.overwrite_start(header(sample_rate_, data_size_));
    return file_.commit();
}

Bytes mono_wav(std::span<const u8> levels, u32 sample_rate, u32 looped) {
    const auto count = static_cast<u32>(levels.size());
    Bytes rest(count % 2);  // chunks start at even places
    if (looped != 0) {
        append_loop_chunk(rest, sample_rate, count - looped, count - 1);
    }
    Bytes file = header(sample_rate, 1, 1, count, static_cast<u32>(rest.size()));
    file.insert(file.end(), levels.begin(), levels.end());
    file.insert(file.end(), rest.begin(), rest.end());
    return file;
}

}  // namespace scarab
