#include "libretro/host.hpp"

#include <cstdio>

namespace scarab::libretro {

void Host::log(retro_log_level level, const char* text) const {
    const auto logger = ask(RETRO_ENVIRONMENT_GET_LOG_INTERFACE, retro_log_callback{});
    if (logger.log != nullptr) {
        logger.log(level, "[Scarab] %s\n", text);
    } else if (level >= RETRO_LOG_WARN) {
        std::fprintf(stderr, "[Scarab] %s\n", text);
    }
}

void Host::show(retro_log_level level, const std::string& text) const {
    constexpr unsigned frames_shown = 360;
    log(level, text.c_str());
    tell(RETRO_ENVIRONMENT_SET_MESSAGE, retro_message{text.c_str(), frames_shown});
}

}  // namespace scarab::libretro
