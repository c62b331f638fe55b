#include "ui/panels/sound_errands.hpp"

#include <fmt/core.h>

#include "debugger/sound/writers.hpp"
#include "ui/frontend.hpp"

namespace scarab::ui {

namespace sound = debugger::sound;

namespace {

Result<> start_saving_sound(Frontend& frontend, const sound::LogRequest& request) {
    auto opened = frontend.game->session().create_file(request.file);
    if (!opened) {
        return opened.error();
    }
    const auto output = std::make_shared<OutputFile>(std::move(*opened));
    frontend.start_chore(
        channels_panel_name, "Saving the sound", [=, &frontend](debugger::Past& past) {
            if (const auto seconds = sound::save_log(past, request, std::move(*output))) {
                frontend.notices.tell_at_length(
                    "sound log",
                    fmt::format("Saved {} of sound to {}", sound::duration_text(*seconds),
                                frontend.folders.abbreviate(request.file)));
            } else {
                frontend.notices.warn("sound log",
                                      "The sound is not saved. " + seconds.error().message);
            }
        });
    return {};
}

}  // namespace

std::filesystem::path sounds_folder(const Frontend& frontend) {
    return frontend.folders.data / "sounds";
}

void ask_to_save_sound(Frontend& frontend, sound::LogFormat format, sound::Stretch stretch) {
    const bool is_vgm = format == sound::LogFormat::Vgm;
    const debugger::Session& session = frontend.game->session();
    const SoundChannels muted = session.muted();
    const double seconds = static_cast<double>(stretch.frames()) / session.player().frame_rate();
    frontend.ask(saving_question(
        is_vgm ? "Save the sound as VGM" : "Save the sound as WAV",
        fmt::format("Frames {} to {} · {}{}", stretch.first, stretch.last,
                    sound::duration_text(seconds),
                    muted.any() ? " · " + sound::muting_text(muted) : ""),
        frontend.game->fresh_file(sounds_folder(frontend), is_vgm ? ".vgm" : ".wav"),
        [=, &frontend](debugger::Session& game, const std::string& file) -> Result<> {
            // A rebuilt ROM may have taken the past away meanwhile.
            const auto still = sound::played_stretch(game.player(), stretch.first, stretch.last);
            return still ? start_saving_sound(frontend,
                                              {format, file, stretch, muted, game.low_pass()})
                         : still.error();
        }));
}

void ask_who_played(Frontend& frontend, unsigned channel, std::optional<u16> only) {
    const std::string subject = sound::channel_titles[channel] +
                                (only ? fmt::format(", register ${:02X}", *only & 0xFF) : "");
    frontend.desk.focus_on(panel_name::answers);
    frontend.start_job(
        panel_name::answers, "Looking for the writes to " + subject,
        [=, &frontend](debugger::Past& past) {
            Findings findings{"The last writes to " + subject, {}};
            for (auto& [write, site] :
                 sound::last_writes(past, channel, sound::usual_write_count, only)) {
                findings.list.push_back({.site = std::move(site),
                                         .in_full = findings.list.empty(),
                                         .text = write.text()});
            }
            if (findings.list.empty()) {
                findings.list.push_back({.text = "Nothing has written it in the past."});
            }
            frontend.desk.add_answer(std::move(findings));
        });
}

}  // namespace scarab::ui
