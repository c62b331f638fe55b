#include "ui/play/recordings.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/kept_file.hpp"
#include "debugger/scripting/drawing.hpp"
#include "ui/frontend.hpp"
#include "ui/play/states.hpp"

namespace scarab::ui {

namespace fs = std::filesystem;

namespace {

fs::path fresh_demo_file(const Frontend& frontend) {
    return frontend.game->fresh_file(usual_folder(frontend, Loadable::Kind::Demo), ".demo");
}

Result<> tell_of_saved_demo(Frontend& frontend, const fs::path& file, const Result<s64>& frames) {
    if (!frames) {
        frontend.notices.warn("saved demo", "The demo is not saved. " + frames.error().message);
        return frames.error();
    }
    frontend.notices.tell_at_length("saved demo", fmt::format("Saved {} frames to {}", *frames,
                                                              frontend.folders.abbreviate(file)));
    frontend.notices.withdraw("demo");
    return {};
}

void tell_of_recording(Frontend& frontend, const char* topic, const fs::path& file, Action stop) {
    frontend.deck.overlay.reset();
    frontend.notices.tell_at_length(
        topic, fmt::format("Recording to {}\n{} stops.", frontend.folders.abbreviate(file),
                           shortcut_name(stop)));
}

// Gives the name that it has afterwards.
fs::path number_video(const Game& game, const fs::path& file) {
    const platform::FolderLock lock = lock_folder_of(file);
    const fs::path numbered = game.fresh_file(file.parent_path(), file.extension().string());
    std::error_code failure;
    fs::rename(file, numbered, failure);
    return failure ? file : numbered;
}

}  // namespace

void record_demo(Frontend& frontend, Player::From from) {
    const fs::path file = fresh_demo_file(frontend);
    if (const Result<> started = frontend.game->session().start_recording(file, from)) {
        tell_of_recording(frontend, "demo", file, Action::RecordFromNow);
    } else {
        frontend.notices.warn("demo", "Nothing is being recorded. " + started.error().message);
    }
}

void record_from_power_on(Frontend& frontend) {
    const int power_ons = frontend.power_ons();
    frontend.perform(Action::PowerCycle);
    if (frontend.power_ons() != power_ons) {
        record_demo(frontend, Player::From::TimelineStart);
    }
}

void save_demo_so_far(Frontend& frontend) {
    const fs::path file = fresh_demo_file(frontend);
    static_cast<void>(tell_of_saved_demo(frontend, file, frontend.game->session().save_demo(file)));
}

void take_over(Frontend& frontend, bool records) {
    frontend.game->session().take_over();
    frontend.notices.tell("demo", "The pads are yours");
    if (records && !frontend.game->player().recording()) {
        record_demo(frontend, Player::From::TimelineStart);
    }
}

Result<> finish_demo(Frontend& frontend) {
    const auto file = frontend.game ? frontend.game->player().recording() : std::nullopt;
    if (!file) {
        return {};
    }
    Result<> saved = tell_of_saved_demo(frontend, *file, frontend.game->session().stop_recording());
    frontend.catch_up();  // its warnings would go with the game
    return saved;
}

void record_video(Frontend& frontend, const char* extension) {
    const Player& player = frontend.game->player();
    // No file stands for a video until it is finished, so another Scarab may take its number.
    const fs::path file = frontend.game->fresh_file(
        frontend.folders.data / "videos", fmt::format(".{}{}", platform::process_id(), extension));
    const VideoStandard standard = video_standard(player.region());
    auto writer = VideoWriter::create(file, {.standard = standard,
                                             .sample_rate = player.sample_rate(),
                                             .blend = frontend.deck.blends_video});
    if (!writer) {
        frontend.notices.warn("video", writer.error().message);
        return;
    }
    frontend.deck.filming = Filming{std::move(*writer), file, standard};
    tell_of_recording(frontend, "video", file.parent_path(), Action::RecordVideo);
}

void add_to_video(Frontend& frontend, const Frame& frame) {
    std::optional<Filming>& filming = frontend.deck.filming;
    // A file has one frame rate. After a failure, finishing gives the same error.
    if (filming && (filming->standard != video_standard(frontend.game->player().region()) ||
                    !filming->writer.add(frontend.game->session().drawing().over(frame.picture),
                                         frame.sound))) {
        static_cast<void>(finish_video(frontend));
    }
}

Result<> finish_video(Frontend& frontend) {
    std::optional<Filming> filming = std::exchange(frontend.deck.filming, std::nullopt);
    if (!filming) {
        return {};
    }
    Result<> finished = filming->writer.finish();
    if (finished) {
        frontend.notices.tell_at_length(
            "video",
            "Saved " + frontend.folders.abbreviate(number_video(*frontend.game, filming->file)));
    } else {
        frontend.notices.warn("video", "The video is not saved. " + finished.error().message);
    }
    return finished;
}

}  // namespace scarab::ui
