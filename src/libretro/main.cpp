// The functions of libretro.h. They carry no context, so the core's one state is here.
#include <exception>

#include "libretro/game.hpp"

namespace {

using namespace scarab;
using namespace scarab::libretro;

Host host;
DeviceIds devices = usual_devices;
std::unique_ptr<Game> game;

// Tells the user of a failure, and lets no exception out into C.
template <typename Work>
bool attempt(Work work) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
        } else if (const Result<> result = work(); !result) {
            host.show(RETRO_LOG_ERROR, result.error().message);
            return false;
        }
        return true;
    } catch (const std::exception& failure) {
        host.log(RETRO_LOG_ERROR, failure.what());
        return false;
    }
}

template <typename Work>
bool attempt_in_game(Work work) {
    return game && attempt(work);
}

}  // namespace

unsigned retro_api_version() {
    return RETRO_API_VERSION;
}

void retro_get_system_info(retro_system_info* info) {
    *info = {.library_name = "Scarab",
             .library_version = SCARAB_VERSION,
             .valid_extensions = "md|gen|bin|smd|68k",
             .need_fullpath = false,
             .block_extract = false};
}

void retro_set_environment(retro_environment_t environment) {
    host.environment = environment;
    attempt([] {
        declare_options(host);
        declare_devices(host);
    });
}

void retro_set_video_refresh(retro_video_refresh_t video) {
    host.video = video;
}

// A core may use only one of the two.
void retro_set_audio_sample(retro_audio_sample_t /*audio*/) {}

void retro_set_audio_sample_batch(retro_audio_sample_batch_t audio) {
    host.audio = audio;
}

void retro_set_input_poll(retro_input_poll_t poll) {
    host.poll_input = poll;
}

void retro_set_input_state(retro_input_state_t input) {
    host.input = input;
}

void retro_init() {}

void retro_deinit() {
    game.reset();
    devices = usual_devices;
}

bool retro_load_game(const retro_game_info* content) {
    game.reset();
    return attempt([&]() -> Result<> {
        auto opened =
            content != nullptr ? Game::open(host, *content, devices) : Error{"no game was given"};
        if (!opened) {
            return opened.error();
        }
        game = std::move(*opened);
        return {};
    });
}

bool retro_load_game_special(unsigned /*type*/, const retro_game_info* /*contents*/,
                             size_t /*count*/) {
    return false;
}

void retro_unload_game() {
    game.reset();
}

void retro_get_system_av_info(retro_system_av_info* info) {
    *info = game ? game->av_info() : retro_system_av_info{};
}

unsigned retro_get_region() {
    return game && game->standard() == VideoStandard::Pal ? RETRO_REGION_PAL : RETRO_REGION_NTSC;
}

void retro_set_controller_port_device(unsigned port, unsigned device) {
    if (port < devices.size()) {
        devices[port] = device;
        attempt_in_game([] { game->plug_in(devices); });
    }
}

void retro_reset() {
    attempt_in_game([] { game->reset(); });
}

void retro_run() {
    attempt_in_game([] { game->run(); });
}

size_t retro_serialize_size() {
    return game ? game->state_size() : 0;
}

bool retro_serialize(void* data, size_t size) {
    return attempt_in_game([&] { return game->save_state({static_cast<u8*>(data), size}); });
}

bool retro_unserialize(const void* data, size_t size) {
    return attempt_in_game([&] { return game->load_state({static_cast<const u8*>(data), size}); });
}

void retro_cheat_reset() {
    attempt_in_game([] { game->clear_cheats(); });
}

void retro_cheat_set(unsigned index, bool enabled, const char* code) {
    attempt_in_game([&] { return game->set_cheat(index, enabled && code != nullptr ? code : ""); });
}

void* retro_get_memory_data(unsigned kind) {
    return game ? game->memory(kind).data() : nullptr;
}

size_t retro_get_memory_size(unsigned kind) {
    return game ? game->memory(kind).size() : 0;
}
