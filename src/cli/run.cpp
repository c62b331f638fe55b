#include "cli/run.hpp"

#include <fmt/core.h>

#include <cmath>
#include <ctime>
#include <nlohmann/json.hpp>

#include "cli/game_files.hpp"
#include "cli/interruption.hpp"
#include "debugger/symbols/discovery.hpp"
#include "formats/wav_writer.hpp"
#include "machine/machine.hpp"

namespace scarab::cli {

namespace {

// The files that grow frame by frame. They are opened first, so that a bad path fails at once.
class Recordings {
public:
    explicit Recordings(const RunRequest& request) : request_{request} {}

    Result<> open(double sample_rate) {
        if (request_.hashes) {
            auto file = OutputFile::create(*request_.hashes);
            if (!file) {
                return file.error();
            }
            hashes_ = std::move(*file);
        }
        if (request_.wav) {
            auto file =
                WavWriter::create(*request_.wav, static_cast<u32>(std::lround(sample_rate)));
            if (!file) {
                return file.error();
            }
            wav_ = std::move(*file);
        }
        return {};
    }

    Result<> add(s64 number, const Frame& frame) {
        const Picture& picture = frame.picture;
        if (hashes_) {
            hashes_->write(bytes_of(fmt::format("{} {} {} {:016x}\n", number, picture.width,
                                                picture.height, picture_hash(picture))));
        }
        if (wav_) {
            wav_->append(frame.sound);
        }
        for (auto [png, end] = request_.pngs.equal_range(number); png != end; ++png) {
            if (auto written = write_png(png->second, picture); !written) {
                return written;
            }
        }
        return {};
    }

    Result<> finish() {
        if (auto written = hashes_ ? hashes_->commit() : Result<>{}; !written) {
            return written;
        }
        return wav_ ? wav_->finish() : Result<>{};
    }

private:
    const RunRequest& request_;
    std::optional<OutputFile> hashes_;
    std::optional<WavWriter> wav_;
};

// Times the emulation alone, without hashing and files.
struct Measurements {
    std::clock_t cpu_time = 0;
    u64 samples = 0;
    int audio_peak = 0;

    const Frame& play(Player& player, Pads pads) {
        const std::clock_t start = std::clock();
        const Frame& frame = player.next_frame(pads);
        samples += frame.sound.size();
        for (const StereoSample sample : frame.sound) {
            audio_peak = std::max({audio_peak, std::abs(sample.left), std::abs(sample.right)});
        }
        cpu_time += std::clock() - start;
        return frame;
    }
};

void report(const RunRequest& request, const Player& player, const Measurements& measured) {
    const s64 frames = player.frames_played();
    const double seconds = static_cast<double>(measured.cpu_time) / CLOCKS_PER_SEC;
    const double fps = seconds > 0 ? static_cast<double>(frames) / seconds : 0;
    const auto lock_up = player.lock_up();
    if (request.json) {
        nlohmann::ordered_json result{{"frames", frames}, {"lock_up", nullptr}};
        if (lock_up) {
            result["lock_up"] = *lock_up;
        }
        if (request.bench) {
            result.update({{"fps", fps},
                           {"cpu_s", seconds},
                           {"native_fps", player.frame_rate()},
                           {"pictures", frames},
                           {"samples", measured.samples},
                           {"audio_peak", measured.audio_peak}});
        }
        fmt::print("{}\n", result.dump());
        return;
    }
    if (lock_up) {
        fmt::print(stderr, "scarab: the console locked up. {}\n", *lock_up);
    }
    if (request.bench) {
        fmt::print(
            "fps={:.1f} frames={} cpu_s={:.3f} native_fps={:.3f} pictures={} samples={} "
            "audio_peak={}\n",
            fps, frames, seconds, player.frame_rate(), frames, measured.samples,
            measured.audio_peak);
    }
}

Result<> check_run_files(const RunRequest& request) {
    std::vector<FileUse> uses{{"the ROM", request.rom},
                              {"--demo", request.demo},
                              {"--sram", request.options.battery_file, true},
                              {"--hashes", request.hashes, true},
                              {"--wav", request.wav, true},
                              {"--ram", request.ram, true}};
    for (const auto& png : request.pngs) {
        uses.push_back({"--png", png.second, true});
    }
    for (const std::filesystem::path& file : request.symbol_files) {
        uses.push_back({"--symbols", file});
    }
    return check_files_differ(uses);
}

Result<> check_symbol_files(const RunRequest& request, const Player& player) {
    for (const std::filesystem::path& path : request.symbol_files) {
        const auto file = read_symbol_file(path);
        if (!file) {
            return file.error();
        }
        const auto misfit = debugger::misfit(*file, player.machine().rom().file());
        for (const std::string& warning : {file->warning, misfit.value_or("")}) {
            if (!warning.empty()) {
                fmt::print(stderr, "scarab: {}\n", warning);
            }
        }
    }
    return {};
}

Result<> play(const RunRequest& request, Player& player, const InputScript& demo, s64 frames) {
    const Interruption interruption;
    Recordings recordings{request};
    if (auto opened = recordings.open(player.sample_rate()); !opened) {
        return opened;
    }
    Measurements measurements;
    for (s64 number = 0; number < frames; ++number) {
        if (Interruption::requested()) {
            return Error{"interrupted"};
        }
        const Frame& frame = measurements.play(player, demo.pads_at(number));
        if (auto added = recordings.add(number, frame); !added) {
            return added;
        }
    }

    // One failure does not cost the other files.
    for (const Result<>& written :
         {player.store_battery_save(), recordings.finish(),
          request.ram ? write_file(*request.ram, player.machine().state().work_ram) : Result<>{}}) {
        if (!written) {
            return written;
        }
    }
    report(request, player, measurements);
    return {};
}

}  // namespace

Result<> run(const RunRequest& request) {
    if (auto checked = check_run_files(request); !checked) {
        return checked;
    }
    PlayOptions options = request.options;
    const auto demo = load_demo(request.demo, options);
    if (!demo) {
        return demo.error();
    }
    const auto player = Player::open(request.rom, options);
    if (!player) {
        return player.error();
    }
    if (auto checked = check_symbol_files(request, **player); !checked) {
        return checked;
    }

    const s64 frames = request.frames.value_or(demo->length());
    if (const auto late = request.pngs.lower_bound(frames); late != request.pngs.end()) {
        return file_error(late->second,
                          fmt::format("a run of {} frames has no frame {}: they count from 0",
                                      frames, late->first));
    }
    return play(request, **player, *demo, frames);
}

}  // namespace scarab::cli
