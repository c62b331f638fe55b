#include "cli/captures.hpp"

#include <fmt/core.h>

#include <cmath>

#include "debugger/sound/logs.hpp"

namespace scarab::cli {

Result<> Captures::open(const Player& player) {
    const double sample_rate = player.sample_rate();
    if (request_.hashes) {
        auto file = OutputFile::create(*request_.hashes);
        if (!file) {
            return file.error();
        }
        hashes_ = std::move(*file);
    }
    if (request_.wav) {
        auto file = WavWriter::create(*request_.wav, static_cast<u32>(std::lround(sample_rate)));
        if (!file) {
            return file.error();
        }
        wav_ = std::move(*file);
    }
    if (request_.vgm) {
        auto file = OutputFile::create(*request_.vgm);
        if (!file) {
            return file.error();
        }
        vgm_ = std::move(*file);
        first_frame_ = player.frames_played();
    }
    if (request_.video) {
        auto file = VideoWriter::create(
            *request_.video, {video_standard(player.region()), sample_rate, request_.blend});
        if (!file) {
            return file.error();
        }
        video_.emplace(std::move(*file));
    }
    return {};
}

Result<> Captures::add(s64 number, const Frame& frame, const Game& game) {
    const Picture& picture = frame.picture;
    if (hashes_) {
        hashes_->write(bytes_of(fmt::format("{} {} {} {:016x}\n", number, picture.width,
                                            picture.height, picture_hash(picture))));
    }
    if (wav_) {
        wav_->append(frame.sound);
    }
    const auto drawn =
        video_ || request_.pngs.contains(number) ? game.drawn_over(picture) : std::nullopt;
    const Picture& shown = drawn ? *drawn : picture;
    for (auto [png, end] = request_.pngs.equal_range(number); png != end; ++png) {
        if (auto written = write_png(png->second, shown); !written) {
            return written;
        }
    }
    return video_ ? video_->add(shown, frame.sound) : Result<>{};
}

Result<> Captures::finish() {
    return first_failure({hashes_ ? hashes_->commit() : Result<>{},
                          wav_ ? wav_->finish() : Result<>{}, finish_video()});
}

Result<> Captures::finish_video() {
    return video_ ? video_->finish() : Result<>{};
}

Result<> Captures::write_vgm(Game& game) {
    if (!vgm_) {
        return {};
    }
    const debugger::sound::LogRequest log{
        .file = *request_.vgm,
        .stretch = {first_frame_, game.player().frames_played() - 1},
        .muted = {}};
    Result<double> saved;
    const Result<> looked = game.look_back(
        [&](debugger::Past& past) { saved = save_log(past, log, std::move(*vgm_)); });
    return saved ? looked : saved.error();
}

}  // namespace scarab::cli
