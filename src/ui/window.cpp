#include "ui/window.hpp"

#include <SDL_events.h>

#include <thread>
#include <utility>

#include "debugger/coverage/code_data_log.hpp"
#include "ui/frontend.hpp"
#include "ui/guest_service.hpp"
#include "ui/host/display.hpp"
#include "ui/host/sound_device.hpp"
#include "ui/input/pad_input.hpp"
#include "ui/pacing/pacer.hpp"
#include "ui/pacing/sound_stream.hpp"
#include "ui/views/interface.hpp"

namespace scarab::ui {

namespace {

constexpr Seconds store_interval = 1;
constexpr Seconds reload_interval = 0.25;
constexpr int fast_forward_speed = 4;
// The rest of a turn is left for drawing, so that a slow computer still keeps its sound whole.
constexpr Seconds fast_forward_budget = 0.011;
constexpr Seconds seek_budget = 0.05;
// Drawing takes what is left, so a job gets most of the time and the window still answers.
constexpr Seconds job_budget = 0.06;
constexpr Seconds idle_log_budget = 0.04;
constexpr Seconds playing_log_budget = 0.006;  // from the start of a turn
constexpr int animation_wait_ms = 15;
constexpr int idle_wait_ms = 250;  // shorter than any fade

class Window {
public:
    Window(Frontend& frontend, Display& display, debugger::Guest* guest)
        : frontend_{frontend}, display_{display}, guest_{frontend, guest} {}

    void run() {
        while (!frontend_.wants_to_quit()) {
            take_events();
            guest_.serve();
            if (frontend_.deck.shuttle.is_rewinding()) {
                rewind_turn();
            } else if (frontend_.deck.shuttle.sought()) {
                seek_turn();
            } else if (frontend_.has_job()) {
                job_turn();
            } else if (is_playing()) {
                play_turn();
            } else {
                idle_turn();
            }
            tend_files();
        }
    }

private:
    [[nodiscard]] bool is_playing() const {
        return frontend_.is_running() && !interface_.covers_game() &&
               (!display_.minimised() || guest_.is_attending());
    }

    void take_events() {
        input_.set_player_count(frontend_.ports().pad_count());
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT) {
                frontend_.perform(Action::Quit);
            } else if (event.type == SDL_DROPFILE) {
                frontend_.take_dropped(event.drop.file);
                display_.raise();
            }
            if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) {
                SDL_free(std::exchange(event.drop.file, nullptr));
            }
            sound_device_.handle(event);
            interface_.take(event);
        }
        interface_.dispatch();
    }

    void tend_files() {
        const Seconds now = seconds_now();
        if (now >= next_store_) {
            next_store_ = now + store_interval;
            frontend_.store();
        }
        if (now >= next_reload_ && frontend_.game) {
            next_reload_ = now + reload_interval;
            if (guest_.lets_game_reload() && frontend_.game->session().reload_if_rebuilt()) {
                sound_.cut();
            }
            frontend_.catch_up();
        }
    }

    void play_turn() {
        pacer_.set_rates(frontend_.game->player().frame_rate(), display_.refresh_rate());
        const Seconds start = seconds_now();
        if (heard_until_ != place()) {
            sound_.cut();
        }
        const int frames_due = pacer_.frames_due(start);
        for (int frames = frames_due; frames > 0 && is_playing(); --frames) {
            // A step makes no sound.
            if (const Frame* frame = run_frame(); frame != nullptr && is_playing()) {
                sound_.add(frame->sound);
            } else {
                sound_.cut();
            }
            if (frontend_.fast_forward) {
                run_unheard_frames(start + fast_forward_budget);
            }
        }
        heard_until_ = place();
        if (frames_due > 0 && !frontend_.fast_forward && !frontend_.is_debugging()) {
            frontend_.game->look_ahead(frontend_.settings.run_ahead);
        }
        sound_queue_.set_gain(frontend_.sound_gain());
        sound_.send(frontend_.game->player().sample_rate());
        // Before drawing, which may wait for the display.
        spend_on_log(start + playing_log_budget - seconds_now());
        if (!display_.minimised()) {
            draw();
        }
        if (!is_playing()) {
            pacer_.restart();
            return;
        }
        sleep_until_next_turn();
    }

    void rewind_turn() {
        frontend_.deck.shuttle.rewind(frontend_.game->session(), pacer_.frames_due(seconds_now()));
        input_.settle();
        draw();
        sleep_until_next_turn();
    }

    void seek_turn() {
        frontend_.deck.shuttle.seek(frontend_.game->session(), seconds_now() + seek_budget);
        pacer_.restart();
        draw();
    }

    void job_turn() {
        frontend_.work_until(seconds_now() + job_budget);
        pacer_.restart();
        input_.settle();
        if (!display_.minimised()) {
            draw();
        }
    }

    // Sound is whole only while this moves on by playing.
    [[nodiscard]] std::pair<int, s64> place() const {
        return {frontend_.power_ons(), frontend_.game->player().frames_played()};
    }

    // Gives whether the code/data log had anything to replay.
    bool spend_on_log(Seconds spare) {
        if (!frontend_.is_debugging() || spare <= 0) {
            return false;
        }
        debugger::CodeDataLog& log = frontend_.game->session().code_data_log();
        return log.has_begun() && log.work_for(std::chrono::duration<Seconds>{spare});
    }

    void sleep_until_next_turn() {
        const Seconds now = seconds_now();
        std::this_thread::sleep_for(std::chrono::duration<Seconds>{pacer_.next_turn(now) - now});
    }

    // Fast-forward keeps the sound's pitch by leaving frames of it out.
    void run_unheard_frames(Seconds deadline) {
        for (int frame = 1; frame < fast_forward_speed && is_playing(); ++frame) {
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
        const bool logged = frontend_.game && spend_on_log(idle_log_budget);
        const bool draws = (logged || interface_.is_changing()) && !display_.minimised();
        if (draws) {
            draw();
        }
        const bool has_more_to_do = logged || is_playing() || frontend_.has_job() ||
                                    frontend_.wants_to_quit() || (draws && interface_.is_behind());
        if (!has_more_to_do) {
            SDL_WaitEventTimeout(nullptr,
                                 draws || guest_.is_there() ? animation_wait_ms : idle_wait_ms);
        }
    }

    const Frame* run_frame() {
        return play_frame(frontend_, input_.next_frame(frontend_.settings.keyboard_is_player_2));
    }

    void draw() {
        display_.synchronise(frontend_.settings, frontend_.is_debugging());
        display_.set_title(frontend_.window_title());
        interface_.feed_events();
        display_.begin_frame();
        interface_.draw(sound_device_.is_open());
        display_.present();
    }

    Frontend& frontend_;
    Display& display_;
    GuestService guest_;
    PadInput input_{frontend_.notices, frontend_.settings.bindings};
    Interface interface_{frontend_, input_};
    Pacer pacer_;
    SoundQueue sound_queue_{SoundDevice::sample_rate};
    SoundStream sound_{sound_queue_};
    SoundDevice sound_device_{sound_queue_};
    Seconds next_store_ = 0;
    Seconds next_reload_ = 0;
    std::pair<int, s64> heard_until_;
};

}  // namespace

bool has_display() {
    return Display::is_available();
}

Result<> run_window(const Launch& launch, debugger::Guest* guest) {
    auto frontend = Frontend::start(launch, Folders::from_environment());
    if (!frontend) {
        return frontend.error();
    }
    const auto display = Display::open(frontend->settings, frontend->is_debugging());
    if (!display) {
        return display.error();
    }
    Window{*frontend, **display, guest}.run();
    return frontend->finish();
}

}  // namespace scarab::ui
