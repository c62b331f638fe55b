// The files of a run that grow frame by frame.
#pragma once

#include "cli/arguments.hpp"
#include "cli/game.hpp"
#include "formats/video_writer.hpp"
#include "formats/wav_writer.hpp"

namespace scarab::cli {

class Captures {
public:
    explicit Captures(const RunRequest& request) : request_{request} {}

    // Before the first frame, so that a bad path fails at once.
    Result<> open(const Player& player);
    Result<> add(s64 number, const Frame& frame, const Game& game);
    // All but the VGM log.
    Result<> finish();
    Result<> finish_video();
    // It comes from a replay.
    Result<> write_vgm(Game& game);

private:
    const RunRequest& request_;
    std::optional<OutputFile> hashes_;
    std::optional<WavWriter> wav_;
    std::optional<OutputFile> vgm_;
    s64 first_frame_ = 0;
    std::optional<VideoWriter> video_;
};

}  // namespace scarab::cli
