// The computer's sound output, if it has one.
#pragma once

#include <SDL_audio.h>
#include <SDL_events.h>

#include "ui/pacing/sound_queue.hpp"

namespace scarab::ui {

// Plays the queue. Without a device nothing drains the queue, and nothing else changes.
class SoundDevice {
public:
    static constexpr int sample_rate = 48000;

    explicit SoundDevice(SoundQueue& queue) : queue_{queue} { open(); }
    ~SoundDevice() { close(); }
    SoundDevice(const SoundDevice&) = delete;
    SoundDevice& operator=(const SoundDevice&) = delete;

    // Follows devices as they come and go.
    void handle(const SDL_Event& event);
    [[nodiscard]] bool is_open() const { return device_ != 0; }

private:
    void open();
    void close();

    SoundQueue& queue_;
    SDL_AudioDeviceID device_ = 0;
};

}  // namespace scarab::ui
