#include "ui/host/sound_device.hpp"

#include <SDL.h>

namespace scarab::ui {

namespace {

constexpr int block_samples = 512;

void fill_block(void* queue, Uint8* bytes, int size) {
    static_cast<SoundQueue*>(queue)->pull(
        {reinterpret_cast<FloatSample*>(bytes), size / sizeof(FloatSample)});
}

}  // namespace

void SoundDevice::handle(const SDL_Event& event) {
    if (event.type == SDL_AUDIODEVICEREMOVED && event.adevice.which == device_) {
        close();
        open();
    } else if (event.type == SDL_AUDIODEVICEADDED && event.adevice.iscapture == 0 && !is_open()) {
        open();
    }
}

void SoundDevice::open() {
    if (SDL_WasInit(SDL_INIT_AUDIO) == 0) {
        return;
    }
    SDL_AudioSpec wanted{};
    wanted.freq = sample_rate;
    wanted.format = AUDIO_F32SYS;
    wanted.channels = 2;
    wanted.samples = block_samples;
    wanted.callback = fill_block;
    wanted.userdata = &queue_;
    device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    if (is_open()) {
        SDL_PauseAudioDevice(device_, 0);
    }
}

void SoundDevice::close() {
    if (is_open()) {
        SDL_CloseAudioDevice(device_);
        device_ = 0;
    }
}

}  // namespace scarab::ui
