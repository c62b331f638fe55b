// The front end, as the callbacks that it has given.
#pragma once

#include <libretro.h>

#include <string>

namespace scarab::libretro {

struct Host {
    retro_environment_t environment = nullptr;
    retro_video_refresh_t video = nullptr;
    retro_audio_sample_batch_t audio = nullptr;
    retro_input_poll_t poll_input = nullptr;
    retro_input_state_t input = nullptr;

    // The value that a command gives, or `otherwise` if the front end does not know the command.
    template <typename Value>
    [[nodiscard]] Value ask(unsigned command, Value otherwise) const {
        Value value = otherwise;
        return environment(command, &value) ? value : otherwise;
    }
    template <typename Value>
    bool tell(unsigned command, Value value) const {
        return environment(command, &value);
    }

    void log(retro_log_level level, const char* text) const;
    // On the screen too.
    void show(retro_log_level level, const std::string& text) const;
};

}  // namespace scarab::libretro
