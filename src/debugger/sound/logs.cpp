#include "debugger/sound/logs.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "debugger/past/past.hpp"
#include "debugger/sound/vgm_log.hpp"
#include "formats/wav_writer.hpp"
#include "machine/machine.hpp"
#include "player/player.hpp"

namespace scarab::debugger::sound {

namespace {

// The console's coupling capacitor forgets a step in about ten.
constexpr s64 frames_to_charge = 20;

// Both give the length in ticks.
Result<Ticks> save_wav(Past& past, const LogRequest& request, OutputFile output) {
    const auto [first, last] = request.stretch;
    const double rate = fm_rate_of(*past.present().machine);
    WavWriter wav{std::move(output), static_cast<u32>(std::lround(rate))};
    SoundState state;
    Sound chips{state};
    chips.set_low_pass(request.low_pass);
    chips.set_muted(request.muted);
    bool has_begun = false;
    Ticks length = 0;
    std::vector<StereoSample> samples;
    replay_takes(past, first - frames_to_charge, last, [&](const Take& take) {
        if (!std::exchange(has_begun, true)) {
            state = take.before;
            chips.state_replaced();
        }
        for (const ChipWrite& write : take.writes) {
            write_to(chips, write);
        }
        chips.finish_frame(take.end, samples);
        if (take.frame >= request.stretch.first) {
            wav.append(samples);
            length += take.end - take.start;
        }
        return true;
    });
    const Result<> finished = wav.finish();
    return finished ? Result<Ticks>{length} : finished.error();
}

Result<Ticks> save_vgm(Past& past, const LogRequest& request, OutputFile output) {
    const Machine& machine = *past.present().machine;
    const auto [first, last] = request.stretch;
    std::optional<VgmLog> log;
    Ticks length = 0;
    replay_takes(past, first, last, [&](const Take& take) {
        if (!log) {
            log.emplace(take, standard_of(machine), request.muted);
        }
        log->add(take);
        length += take.end - take.start;
        return !log->is_full();
    });
    if (!log) {
        log.emplace(Take{}, standard_of(machine), request.muted);
    }
    if (log->is_full()) {
        return file_error(
            request.file,
            "a VGM log holds at most 256 MB of writes, and 27 hours; save fewer frames");
    }
    Result<Bytes> bytes = log->finish({.track = fmt::format("Frames {} to {}", first, last),
                                       .game = machine.rom().header().title(),
                                       .notes = muting_text(request.muted)});
    if (to_lower(request.file.extension().string()) == ".vgz") {
        bytes = gzipped(*bytes);
    }
    if (!bytes) {
        return file_error(request.file, bytes.error().message);
    }
    output.write(*bytes);
    const Result<> finished = output.commit();
    return finished ? Result<Ticks>{length} : finished.error();
}

}  // namespace

Result<Stretch> played_stretch(const Player& player, std::optional<s64> first,
                               std::optional<s64> last) {
    const Stretch whole{player.time_span().first, player.frames_played() - 1};
    if (whole.frames() < 1) {
        return Error{"no frame has been played yet"};
    }
    const Stretch wanted{first.value_or(whole.first), last.value_or(whole.last)};
    for (const s64 frame : {wanted.first, wanted.last}) {
        if (frame < whole.first || frame > whole.last) {
            return Error{fmt::format("frame {} is not in the past, which has frames {} to {}",
                                     frame, whole.first, whole.last)};
        }
    }
    if (wanted.frames() < 1) {
        return Error{fmt::format("frame {} is after frame {}", wanted.first, wanted.last)};
    }
    return wanted;
}

Result<double> save_log(Past& past, const LogRequest& request, OutputFile output) {
    const Result<Ticks> length =
        (request.format == LogFormat::Vgm ? save_vgm : save_wav)(past, request, std::move(output));
    if (!length) {
        return length.error();
    }
    return static_cast<double>(*length) /
           static_cast<double>(ticks_per_second(standard_of(*past.present().machine)));
}

std::string duration_text(double seconds) {
    const auto tenths = std::llround(seconds * 10);
    return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

}  // namespace scarab::debugger::sound
