// Picture and sound into a video file, through ffmpeg.
#pragma once

#include <chrono>
#include <memory>

#include "base/platform/child_process.hpp"
#include "formats/avi_stream.hpp"
#include "formats/picture.hpp"

namespace scarab {

struct VideoOptions {
    VideoStandard standard = VideoStandard::Ntsc;  // sets the frame rate and the aspect ratio
    double sample_rate = 0;
    bool blend = false;  // each pair of frames becomes one, at half the rate
    std::chrono::milliseconds patience = std::chrono::minutes{1};  // with an ffmpeg that is stuck
};

// The file gets its name in `finish`; without that, nothing is left. Every error names the file,
// and after one, each call gives it again.
class VideoWriter {
public:
    // The name ends in .mkv or .avi for a lossless file, or in .mp4.
    static Result<VideoWriter> create(const std::filesystem::path& path,
                                      const VideoOptions& options);

    // One frame of the console, of any size but without a border. Waits if ffmpeg is behind.
    Result<> add(const Picture& picture, std::span<const StereoSample> sound);
    Result<> finish();

private:
    VideoWriter(std::filesystem::path path, OutputFile file, const AviFormat& format, bool blend);

    void add_sound(std::span<const StereoSample> sound);
    void add_picture(const Picture& picture);
    void send_canvas();
    void send(std::span<const u8> bytes);
    void note(const Result<>& outcome);
    [[nodiscard]] double samples_per_frame() const;

    std::filesystem::path path_;
    OutputFile file_;
    std::unique_ptr<ChildProcess> ffmpeg_;  // ends before the draft is removed
    AviFormat format_;
    bool blend_;
    std::vector<u32> canvas_;
    std::vector<u32> second_canvas_;  // for blending
    u64 frames_ = 0;                  // the console's, before blending
    u64 samples_ = 0;
    Result<> outcome_;
};

}  // namespace scarab
