#include "formats/wav_writer.hpp"

#include <algorithm>

namespace scarab {

namespace {

constexpr u32 header_rest_size = 36;
constexpr u64 largest_data_size = 0xFFFF'FFFF - header_rest_size;

void append_little_endian(Bytes& bytes, u32 value, int size) {
    for (int i = 0; i < size; ++i) {
        bytes.push_back(static_cast<u8>(value >> (8 * i)));
    }
}

Bytes header(u32 sample_rate, u64 data_size) {
    const auto size = static_cast<u32>(std::min(data_size, largest_data_size));
    Bytes bytes;
    const auto text = [&](std::string_view tag) {
        std::ranges::copy(tag, std::back_inserter(bytes));
    };
    const auto number = [&](u32 value, int width) { append_little_endian(bytes, value, width); };
    text("RIFF");
    number(header_rest_size + size, 4);
    text("WAVEfmt ");
    number(16, 4);  // the size of this chunk
    number(1, 2);   // PCM
    number(2, 2);   // channels
    number(sample_rate, 4);
    number(sample_rate * sizeof(StereoSample), 4);
    number(sizeof(StereoSample), 2);
    number(16, 2);  // bits
    text("data");
    number(size, 4);
    return bytes;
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

}  // namespace scarab
