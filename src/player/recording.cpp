#include "player/recording.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/kept_file.hpp"
#include "formats/demos/codecs.hpp"
#include "player/playhead.hpp"

namespace scarab {

namespace {

void name_setup(Demo& demo, const Keyframe& start) {
    const MachineState& state = start.state;
    demo.emulation = emulation_revision;
    demo.region = state.io.region;
    demo.pad_buttons = button_count(state.io.pads[0].kind);
    demo.ports = state.io.plugged;
    demo.tmss = state.tmss.present;
    demo.board = start.rom->board_name();
    demo.fm = model_name(state.sound.fm.model);
}

void name_save_ram(Demo& demo, const Keyframe& start) {
    const cartridge::SaveRam& contents = start.state.cartridge.save_ram;
    if (const auto& range = start.rom->save_ram();
        range && contents != cartridge::power_on(*start.rom).save_ram) {
        demo.save_ram.assign(contents.begin(), contents.begin() + range->span());
    }
}

void add_edits(Demo& demo, std::span<const Edit> edits) {
    for (const auto& [moment, change] : edits) {
        const s64 frame = std::max(moment.run, demo.first_frame);
        if (frame >= demo.end_frame()) {
            break;
        }
        if (const auto* set = std::get_if<SetCheats>(&change)) {
            demo.cheats[frame] = set->cheats;
        } else if (std::holds_alternative<PressReset>(change)) {
            demo.resets.insert(frame);
        } else if (demo.warnings.empty()) {
            demo.warnings.push_back(fmt::format(
                "a demo cannot hold the debugger's edit in frame {}, and will go out of "
                "step there; record from after the edit",
                frame));
        }
    }
}

}  // namespace

Demo demo_of(const Playhead& playhead, const Mark& start, s64 end_frame, const RomIdentity& rom,
             const std::optional<PowerOn>& power_on) {
    const Timeline& timeline = playhead.timeline();
    const Keyframe& keyframe = *start.keyframe;
    Demo demo;
    demo.rom = rom;
    demo.first_frame = keyframe.frame();
    name_setup(demo, keyframe);

    const auto edits = timeline.edits();
    const auto fits = [](const Edit& edit) { return fits_in_demo(edit.change); };
    std::size_t first_edit = start.edits_done;
    if (power_on && keyframe.frame() == 0 && std::ranges::all_of(edits.first(first_edit), fits)) {
        demo.power_on = power_on;
        name_save_ram(demo, keyframe);
        first_edit = 0;
    } else {
        const auto saved = playhead.save(start);
        saved->rom = rom;
        demo.state = state_file(*saved);
    }

    const auto outcomes = timeline.outcomes();
    for (s64 frame = demo.first_frame; frame < end_frame; ++frame) {
        demo.pads.push_back(timeline.pads_in(std::min(frame, timeline.input_end() - 1)));
        if (const s64 index = frame - timeline.first_frame(); index < std::ssize(outcomes)) {
            demo.checks.push_back(outcomes[index].check);
        }
    }
    add_edits(demo, edits.subspan(first_edit));
    return demo;
}

Result<> keep_earlier_recording(const std::filesystem::path& file) {
    if (std::error_code missing; file == "-" || !std::filesystem::is_regular_file(file, missing)) {
        return {};
    }
    const auto old = read_file(file, demos::size_limit);
    return old ? back_up(file, *old) : Error{old.error().message + ", so it cannot be backed up"};
}

bool Recording::can_be_rewritten() const {
    std::error_code missing;
    return path_ != "-" && !std::filesystem::is_other(path_, missing);
}

Result<> Recording::write(const Demo& demo) {
    constexpr std::chrono::milliseconds shortest_pause{500};
    constexpr int pause_per_work = 50;
    const Clock::time_point start = Clock::now();
    const std::string text = demo_text(demo);
    const std::size_t hash = std::hash<std::string>{}(text);
    Result<> written = hash == written_hash_ ? Result<>{} : write_file(path_, bytes_of(text));
    written_hash_ = written ? hash : 0;
    const Clock::duration pause = (Clock::now() - start) * pause_per_work;
    due_ = Clock::now() + std::clamp<Clock::duration>(pause, shortest_pause, 10 * shortest_pause);
    return written;
}

}  // namespace scarab
