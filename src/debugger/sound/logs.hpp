// Files of the sound of any stretch that has been played.
#pragma once

#include <filesystem>

#include "base/files.hpp"
#include "debugger/sound/channels.hpp"
#include "machine/sound/mixer.hpp"

namespace scarab {
class Player;
}

namespace scarab::debugger {
class Past;
}

namespace scarab::debugger::sound {

// Frames, both included.
struct Stretch {
    s64 first = 0;
    s64 last = 0;

    [[nodiscard]] s64 frames() const { return last + 1 - first; }
};

// An end that is not given is that of the past. The error says which frames there are.
[[nodiscard]] Result<Stretch> played_stretch(const Player& player, std::optional<s64> first,
                                             std::optional<s64> last);

enum class LogFormat : u8 { Vgm, Wav };

struct LogRequest {
    LogFormat format = LogFormat::Vgm;
    std::filesystem::path file;  // a VGM is compressed if this ends in .vgz
    Stretch stretch;
    SoundChannels muted;
    LowPass low_pass = LowPass::Model1;  // for a WAV
};

// Gives the seconds. `output` is open on the request's file.
Result<double> save_log(Past& past, const LogRequest& request, OutputFile output);

// "1:05.2".
[[nodiscard]] std::string duration_text(double seconds);

}  // namespace scarab::debugger::sound
