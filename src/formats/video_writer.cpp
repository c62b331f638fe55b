#include "formats/video_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "base/text.hpp"

namespace scarab {

namespace {

// A video has one size. This one holds 256 and 320 pixels, and both fields, by whole factors.
constexpr int canvas_width = 1280;
constexpr int canvas_rows_per_line = 2;

static_assert(std::endian::native == std::endian::little, "pixels are sent as they lie in memory");

AviFormat stream_format(const VideoOptions& options, bool lossless) {
    // Only a PAL television can show 240 lines.
    const int lines = lossless || options.standard == VideoStandard::Pal ? 240 : 224;
    const Ticks second = ticks_per_second(options.standard);
    const Ticks frame =
        ticks_per_line * lines_per_frame(options.standard) * (options.blend ? 2 : 1);
    const Ticks common = std::gcd(second, frame);
    return {canvas_width, lines * canvas_rows_per_line, static_cast<u32>(second / common),
            static_cast<u32>(frame / common), static_cast<u32>(std::lround(options.sample_rate))};
}

std::string encoding_options(std::string_view extension, const AviFormat& format,
                             VideoStandard standard) {
    const double aspect =
        television_aspect({320, format.height / canvas_rows_per_line, {}}, standard);
    if (extension == ".mkv") {
        return fmt::format(
            "-aspect {:.4f} -c:v libx264rgb -qp 0 -preset ultrafast -c:a flac -f matroska", aspect);
    }
    if (extension == ".avi") {
        return fmt::format("-aspect {:.4f} -c:v ffv1 -level 3 -g 1 -c:a pcm_s16le -f avi", aspect);
    }
    // Square pixels, since many players know no others. Four rows to a line keep the edges of
    // colours, which yuv420p stores at half the size.
    const int height = 2 * format.height;
    return fmt::format(
        "-vf "
        "scale={}:{}:flags=area+accurate_rnd:out_color_matrix=bt709:out_range=tv,format=yuv420p,"
        "setsar=1 "
        "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv "
        "-c:v libx264 -preset veryfast -crf 16 -c:a aac -b:a 192k -ar 48000 "
        "-movflags +faststart -f mp4",
        2 * std::lround(height * aspect / 2), height);
}

std::vector<std::string> ffmpeg_arguments(std::string_view encoding,
                                          const std::filesystem::path& draft) {
    // The header says all, so there is no need to study seconds of the stream first.
    const std::string options = fmt::format(
        "ffmpeg -nostdin -loglevel error -xerror -y -probesize 32 -f avi -i pipe:0 {}", encoding);
    std::vector<std::string> arguments;
    for (std::string_view rest = options; !rest.empty();) {
        arguments.emplace_back(take_word(rest));
    }
    // With the prefix, no name is an option or another protocol.
    arguments.push_back("file:" + draft.string());
    return arguments;
}

// In the middle, between black bars or with its top and bottom cut off.
void draw_on_canvas(const Picture& picture, int height, std::vector<u32>& canvas) {
    canvas.resize(std::size_t{canvas_width} * height);
    const int rows = canvas_rows_per_line / rows_per_line(picture);
    const int top = (height - picture.height * rows) / 2;
    std::array<int, canvas_width> columns{};
    for (int x = 0; x < canvas_width; ++x) {
        columns[x] = x * picture.width / canvas_width;
    }
    for (int y = 0; y < height; ++y) {
        u32* const row = &canvas[std::size_t{canvas_width} * y];
        if (y < top || y >= top + picture.height * rows) {
            std::fill_n(row, canvas_width, 0);
        } else {
            const u32* const source =
                &picture.pixels[static_cast<std::size_t>((y - top) / rows) * picture.width];
            std::ranges::transform(columns, row, [&](int x) { return source[x]; });
        }
    }
}

// The eye averages light, to which a level is not proportional.
Bytes blended_levels() {
    constexpr double gamma = 2.2;
    Bytes table;
    for (int pair = 0; pair < 0x10000; ++pair) {
        const double light = (std::pow(pair >> 8, gamma) + std::pow(pair & 0xFF, gamma)) / 2;
        table.push_back(static_cast<u8>(std::lround(std::pow(light, 1 / gamma))));
    }
    return table;
}

u32 blended_colour(u32 one, u32 other) {
    if (one == other) {
        return one;
    }
    static const Bytes levels = blended_levels();
    u32 colour = 0;
    for (const int shift : {0, 8, 16}) {
        colour |= u32{levels[(one >> shift & 0xFF) << 8 | (other >> shift & 0xFF)]} << shift;
    }
    return colour;
}

}  // namespace

VideoWriter::VideoWriter(std::filesystem::path path, OutputFile file, const AviFormat& format,
                         bool blend)
    : path_{std::move(path)}, file_{std::move(file)}, format_{format}, blend_{blend} {}

Result<VideoWriter> VideoWriter::create(const std::filesystem::path& path,
                                        const VideoOptions& options) {
    const std::string extension = to_lower(path.extension().string());
    if (extension != ".mkv" && extension != ".avi" && extension != ".mp4") {
        return file_error(path, "a video's name must end in .mp4, or in .mkv or .avi for lossless");
    }
    // Opening a pipe would wait for a reader.
    std::error_code missing;
    if (std::filesystem::exists(path, missing) &&
        !std::filesystem::is_regular_file(path, missing)) {
        return file_error(path, "a video can only be written to a plain file");
    }
    auto file = OutputFile::create(path);
    if (!file) {
        return file.error();
    }
    const AviFormat format = stream_format(options, extension != ".mp4");
    auto ffmpeg = ChildProcess::start(
        ffmpeg_arguments(encoding_options(extension, format, options.standard), file->draft()),
        options.patience);
    if (!ffmpeg) {
        return file_error(path, ffmpeg.error().message);
    }
    VideoWriter writer{path, std::move(*file), format, options.blend};
    writer.ffmpeg_ = std::move(*ffmpeg);
    writer.send(avi_header(format));
    return writer;
}

double VideoWriter::samples_per_frame() const {
    return 1.0 * format_.sample_rate * format_.seconds / format_.frames / (blend_ ? 2 : 1);
}

// Interlaced frames are half a line longer or shorter than the video's. The sound is the clock:
// when it is a whole frame ahead or behind, a picture is repeated or left out.
Result<> VideoWriter::add(const Picture& picture, std::span<const StereoSample> sound) {
    add_sound(sound);
    const double frames_of_sound = static_cast<double>(samples_) / samples_per_frame();
    if (frames_of_sound > static_cast<double>(frames_)) {
        do {
            add_picture(picture);
        } while (frames_of_sound >= static_cast<double>(frames_ + 1));
    }
    return outcome_;
}

void VideoWriter::add_sound(std::span<const StereoSample> sound) {
    // The first frame after power-on is only the end of one.
    const auto usual = static_cast<std::size_t>(samples_per_frame());
    std::vector<StereoSample> samples(sound.size() < usual * 99 / 100 ? usual - sound.size() : 0);
    samples.insert(samples.end(), sound.begin(), sound.end());
    samples_ += samples.size();
    send(avi_sound(samples));
}

void VideoWriter::add_picture(const Picture& picture) {
    const bool second_of_pair = blend_ && frames_ % 2 == 1;
    ++frames_;
    draw_on_canvas(picture, format_.height, second_of_pair ? second_canvas_ : canvas_);
    if (second_of_pair) {
        std::ranges::transform(canvas_, second_canvas_, canvas_.begin(), blended_colour);
    }
    if (second_of_pair || !blend_) {
        send_canvas();
    }
}

void VideoWriter::send_canvas() {
    send(avi_picture_start(format_));
    send({reinterpret_cast<const u8*>(canvas_.data()), canvas_.size() * sizeof(u32)});
}

void VideoWriter::send(std::span<const u8> bytes) {
    if (outcome_) {
        note(ffmpeg_->write(bytes));
    }
}

void VideoWriter::note(const Result<>& outcome) {
    if (!outcome) {
        outcome_ = file_error(path_, outcome.error().message);
    }
}

Result<> VideoWriter::finish() {
    if (outcome_ && frames_ == 0) {
        note(Error{"no frame was recorded"});
    }
    if (blend_ && frames_ % 2 == 1) {
        send_canvas();
    }
    if (outcome_) {
        note(ffmpeg_->finish());
    }
    if (!outcome_) {
        return outcome_;
    }
    note(Error{"the video is already finished"});
    return file_.commit();
}

}  // namespace scarab
