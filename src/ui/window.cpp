#include "ui/window.hpp"

#include <SDL_events.h>

#include <thread>

#include "ui/frontend.hpp"
#include "ui/host/display.hpp"
#include "ui/host/sound_device.hpp"
#include "ui/input/pad_input.hpp"
#include "ui/pacing/pacer.hpp"
#include "ui/pacing/sound_stream.hpp"
#include "ui/views/interface.hpp"

namespace scarab::ui {

namespace {

constexpr Seconds store_interval = 1;
constexpr int fast_forward_speed = 4;
// The rest of a turn is left for drawing, so that a slow computer still keeps its sound whole.
constexpr Seconds fast_forward_budget = 0.011;
constexpr int animation_wait_ms = 15;
constexpr int idle_wait_ms = 1000;

class Window {
public:
    Window(Frontend& frontend, Display& display) : frontend_{frontend}, display_{display} {}

    void run() {
        while (!frontend_.wants_to_quit()) {
            take_events();
            if (is_playing()) {
                play_turn();
            } else {
                idle_turn();
            }
            if (seconds_now() >= next_store_) {
                next_store_ = seconds_now() + store_interval;
                frontend_.store();
            }
        }
    }

private:
    [[nodiscard]] bool is_playing() const {
        return frontend_.game && !frontend_.paused && !interface_.covers_game() &&
               !display_.minimised();
    }

    void take_events() {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT) {
                frontend_.perform(Action::Quit);
            } else if (event.type == SDL_DROPFILE) {
                frontend_.open(event.drop.file);
                display_.raise();
            }
            if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) {
                SDL_free(std::exchange(event.drop.file, nullptr));
            }
            sound_device_.handle(event);
            if (!interface_.handle(event)) {
                input_.handle(event);
            }
        }
    }

    void play_turn() {
        const Player& player = frontend_.game->player();
        pacer_.set_rates(player.frame_rate(), display_.refresh_rate());
        const Seconds start = seconds_now();
        if (std::exchange(power_ons_, frontend_.power_ons()) != frontend_.power_ons()) {
            sound_.cut();
        }
        for (int frames = pacer_.frames_due(start); frames > 0; --frames) {
            sound_.add(run_frame().sound);
            if (frontend_.fast_forward) {
                run_unheard_frames(start + fast_forward_budget);
            }
        }
        sound_queue_.set_gain(frontend_.sound_gain());
        sound_.send(player.sample_rate());
        draw();
        const Seconds now = seconds_now();
        std::this_thread::sleep_for(std::chrono::duration<Seconds>{pacer_.next_turn(now) - now});
    }

    // Fast-forward keeps the sound's pitch by leaving frames of it out.
    void run_unheard_frames(Seconds deadline) {
        for (int frame = 1; frame < fast_forward_speed; ++frame) {
            run_frame();
            sound_.cut();
            if (seconds_now() >= deadline) {
                break;
            }
        }
    }

    void idle_turn() {
        pacer_.restart();
        input_.settle();
        if (frontend_.take_frame_advance() && frontend_.game) {
            run_frame();
            sound_.cut();
        }
        const bool draws = interface_.is_changing() && !display_.minimised();
        if (draws) {
            draw();
        }
        if (!is_playing() && !frontend_.wants_to_quit()) {
            SDL_WaitEventTimeout(nullptr, draws ? animation_wait_ms : idle_wait_ms);
        }
    }

    const Frame& run_frame() {
        return frontend_.game->next_frame(
            input_.next_frame(frontend_.settings.keyboard_is_player_2 ? 1 : 0));
    }

    void draw() {
        display_.synchronise(frontend_.settings);
        display_.set_title(frontend_.game ? frontend_.game->player().title() + " - Scarab"
                                          : "Scarab");
        interface_.feed_events();
        display_.begin_frame();
        interface_.draw(sound_device_.is_open());
        display_.present();
    }

    Frontend& frontend_;
    Display& display_;
    PadInput input_{frontend_.notices};
    Interface interface_{frontend_, input_};
    Pacer pacer_;
    SoundQueue sound_queue_{SoundDevice::sample_rate};
    SoundStream sound_{sound_queue_};
    SoundDevice sound_device_{sound_queue_};
    Seconds next_store_ = 0;
    int power_ons_ = 0;
};

}  // namespace

Result<> run_window(const Launch& launch) {
    auto frontend = Frontend::start(launch, Folders::from_environment());
    if (!frontend) {
        return frontend.error();
    }
    const auto display = Display::open(frontend->settings);
    if (!display) {
        return display.error();
    }
    Window{*frontend, **display}.run();
    return frontend->finish();
}

}  // namespace scarab::ui
