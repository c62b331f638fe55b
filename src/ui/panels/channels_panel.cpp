#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "debugger/sound/scopes.hpp"
#include "ui/panels/panel.hpp"
#include "ui/panels/registry.hpp"
#include "ui/panels/sound_errands.hpp"

namespace scarab::ui {

namespace sound = debugger::sound;

namespace {

// Scopes cost a replay, so a running game's are renewed only this often.
constexpr s64 frames_between_scopes = 4;
constexpr double meter_range = 48;  // in decibels

ImU32 colour_of_channel(unsigned channel) {
    return channel < dac_sound_channel    ? colour::green
           : channel == dac_sound_channel ? colour::orange
                                          : colour::blue;
}

// A quiet wave is enlarged, but only so far.
void paint_scope(const Box& box, const sound::Scope& scope, ImU32 ink) {
    const float middle = std::round(box.at(0, 0.5F).y);
    if (scope.samples.empty()) {
        fill({{box.corner.x, middle}, {box.size.x, 1}}, colour::line);
        return;
    }
    constexpr std::size_t step = 2;
    const int swing = std::max(scope.highest - scope.lowest, sound::Scope::full_swing / 12);
    const float scale = box.size.y / static_cast<float>(swing);
    const float centre = static_cast<float>(scope.highest + scope.lowest) / 2;
    std::array<ImVec2, sound::scope_length / step> line;
    const std::size_t count = scope.samples.size() / step;
    const float stride = box.size.x / line.size();
    for (std::size_t index = 0; index < count; ++index) {
        line[index] = {box.corner.x + stride * static_cast<float>(index),
                       middle - (scope.samples[index * step] - centre) * scale};
    }
    ImGui::GetWindowDrawList()->AddPolyline(line.data(), static_cast<int>(count), ink, 0,
                                            points(1));
}

void paint_meter(const Box& box, double level, ImU32 ink) {
    const auto share = static_cast<float>(std::clamp(1 + level / meter_range, 0.0, 1.0));
    fill(box, colour::raised);
    fill(anchored(box.at(0, 1), {0, 1}, {box.size.x, box.size.y * share}), ink);
}

void toggle_mute(debugger::Session& session, unsigned channel) {
    session.set_muted(session.muted() ^ sound::just(channel));
}

bool is_solo(const debugger::Session& session, unsigned channel) {
    return session.muted() == ~sound::just(channel);
}

void toggle_solo(debugger::Session& session, unsigned channel) {
    session.set_muted(is_solo(session, channel) ? SoundChannels{} : ~sound::just(channel));
}

class ChannelsPanel : public Panel {
public:
    void draw(PanelContext& context, Box box) override {
        look(context);
        draw_header(context, take_header(box));
        if (std::ranges::none_of(fields_, &TextField::has_keyboard)) {
            follow_keys(context);
        }
        draw_footer(context, take_footer(box));
        const float height = std::floor(box.size.y / sound_channel_count);
        for (unsigned channel = 0; channel < sound_channel_count; ++channel) {
            ImGui::PushID(static_cast<int>(channel));
            const bool wants_menu =
                draw_row(context, channel,
                         {{box.corner.x, box.corner.y + height * channel}, {box.size.x, height}});
            ImGui::PopID();
            if (wants_menu) {
                ImGui::OpenPopup("menu");
            }
        }
        if (begin_menu(context.input, "menu")) {
            draw_menu(context, context.desk.sound_channel);
            end_menu();
        }
    }

    [[nodiscard]] const char* note(bool focused) const override {
        return focused ? "M mutes, S solos, Enter finds the code" : "";
    }

private:
    void look(const PanelContext& context) {
        const debugger::Session& session = context.session;
        const std::pair now{session.present(), session.revision()};
        if (std::exchange(read_at_, now) != now) {
            readings_ = sound::read_channels(session.player().machine());
        }
        const bool is_recent =
            !context.stopped && scoped_at_ &&
            std::abs(now.first.run - scoped_at_->first.run) < frames_between_scopes;
        if (scoped_at_ != now && !is_recent && !session.progress()) {
            scoped_at_ = now;
            session.glance([&](debugger::Past& past) { scopes_ = sound::read_scopes(past); });
        }
    }

    static void draw_header(PanelContext& context, Strip strip) {
        const unsigned channel = context.desk.sound_channel;
        const SoundChannels muted = context.session.muted();
        const ButtonLook who{.text = fmt::format("Who played {}?", sound::channel_titles[channel]),
                             .tip = "List the last writes to it, with their code (Enter)"};
        if (flat_button("who", who, strip.take_left(who.width()))) {
            ask_who_played(context.frontend, channel);
        }
        const ButtonLook all{.text = "Hear all", .enabled = muted.any()};
        if (flat_button("all", all, strip.take_right(all.width()))) {
            context.session.set_muted({});
        }
        paint_remark(strip, sound::muting_text(muted), colour::gold);
    }

    static void follow_keys(PanelContext& context) {
        const Input& input = context.input;
        unsigned& channel = context.desk.sound_channel;
        channel = std::clamp<int>(static_cast<int>(channel) + input.rows_moved(sound_channel_count),
                                  0, sound_channel_count - 1);
        if (input.typed('m') || input.typed('M')) {
            toggle_mute(context.session, channel);
        } else if (input.typed('s') || input.typed('S')) {
            toggle_solo(context.session, channel);
        } else if (input.pressed(SDLK_RETURN)) {
            ask_who_played(context.frontend, channel);
        }
    }

    // Returns whether it was right-clicked.
    bool draw_row(PanelContext& context, unsigned channel, const Box& row) const {
        if (channel == context.desk.sound_channel) {
            paint_selection(row, context.input.has_keys);
        }
        if (channel == dac_sound_channel || channel == first_psg_sound_channel) {
            fill({row.corner, {row.size.x, 1}}, colour::raised);
        }
        const float inset = std::min(points(5), row.size.y / 6);
        Strip strip{{{row.corner.x + points(6), row.corner.y + inset},
                     {row.size.x - points(16), row.size.y - 2 * inset}}};
        draw_switches(context.session, channel, strip);
        const bool is_muted = context.session.muted()[channel];
        const ImU32 ink = is_muted ? colour::faint : colour_of_channel(channel);
        const Box words = strip.take_left(std::min(27 * cell_size().x, strip.rest().size.x));
        paint_words(words, channel, ink, is_muted);
        if (strip.rest().size.x > points(40)) {
            const sound::Scope& scope = scopes_.channels[channel];
            paint_meter(strip.take_left(points(4)), scope.level(), ink);
            static_cast<void>(strip.take_left(points(2)));
            paint_scope(strip.rest(), scope, ink);
        }

        if (!pointer_in(
                {{words.corner.x, row.corner.y}, {row.at(1, 0).x - words.corner.x, row.size.y}})) {
            return false;
        }
        const bool right_clicked = ImGui::IsMouseClicked(ImGuiMouseButton_Right);
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || right_clicked) {
            context.desk.sound_channel = channel;
            if (channel < sound::fm_channel_count && !right_clicked) {
                context.desk.layout.bring_forward(operators_panel_name);
            }
        }
        return right_clicked;
    }

    static void draw_switches(debugger::Session& session, unsigned channel, Strip& strip) {
        const auto next_box = [&] {
            const Box column = strip.take_left(control_height());
            return anchored(column.at(0.5F, 0.5F), {0.5F, 0.5F},
                            {column.size.x, std::clamp(column.size.y, 1.0F, control_height())});
        };
        if (flat_button("mute", {.text = "M", .tip = "Mute (M)", .lit = session.muted()[channel]},
                        next_box())) {
            toggle_mute(session, channel);
        }
        if (flat_button("solo", {.text = "S", .tip = "Solo (S)", .lit = is_solo(session, channel)},
                        next_box())) {
            toggle_solo(session, channel);
        }
    }

    void paint_words(const Box& box, unsigned channel, ImU32 ink, bool is_muted) const {
        const sound::ChannelReading& reading = readings_[channel];
        const float line_height = cell_size().y;
        const bool has_two_lines = box.size.y >= 2 * line_height - points(4);
        const float top = std::round(box.at(0, 0.5F).y - line_height * (has_two_lines ? 1 : 0.5F));
        Pen pen{{{box.corner.x, top}, {box.size.x, line_height}}};
        pen.write(sound::channel_titles[channel], ink);
        pen.tab(7);
        if (reading.hertz && reading.sounds()) {
            const sound::Note heard = sound::Note::nearest(*reading.hertz);
            pen.write(heard.name(), reading.keyed && !is_muted ? colour::text : colour::faint);
            pen.tab(11);
            pen.write(heard.cents == 0 ? "" : fmt::format("{:+}", heard.cents), colour::faint);
            pen.write_last(fmt::format("{:.1f} Hz ", *reading.hertz), colour::muted);
        } else if (channel == dac_sound_channel && reading.keyed && scopes_.dac_rate) {
            pen.write(fmt::format("{:.1f} kHz", *scopes_.dac_rate / 1000),
                      scopes_.channels[channel].samples.empty() ? colour::faint : colour::text);
        }
        if (has_two_lines) {
            Pen second{{{box.corner.x, top + line_height}, {box.size.x, line_height}}};
            if (channel < first_psg_sound_channel) {
                second.write_last(fmt::format("{} ", reading.sides()), colour::faint);
            }
            second.write(reading.detail, colour::faint);
        }
    }

    static void draw_menu(PanelContext& context, unsigned channel) {
        label(sound::channel_titles[channel], Font::Small, colour::muted);
        if (ImGui::MenuItem("Mute", "M", context.session.muted()[channel])) {
            toggle_mute(context.session, channel);
        }
        if (ImGui::MenuItem("Solo", "S", is_solo(context.session, channel))) {
            toggle_solo(context.session, channel);
        }
        ImGui::Separator();
        if (ImGui::MenuItem("Who played this?", "Enter")) {
            ask_who_played(context.frontend, channel);
        }
        if (channel < sound::fm_channel_count && ImGui::MenuItem("Show its operators")) {
            context.desk.focus_on(operators_panel_name);
        }
    }

    // An empty field means an end of the past.
    [[nodiscard]] Result<sound::Stretch> stretch(const debugger::Session& session) const {
        std::array<std::optional<s64>, 2> ends;
        for (std::size_t index = 0; index < ends.size(); ++index) {
            if (!trimmed(fields_[index].text()).empty()) {
                const auto frame = session.evaluate(fields_[index].text());
                if (!frame) {
                    return frame.error();
                }
                ends[index] = *frame;
            }
        }
        return sound::played_stretch(session.player(), ends[0], ends[1]);
    }

    void draw_footer(PanelContext& context, Strip strip) {
        const Player& player = context.session.player();
        const auto chosen = stretch(context.session);
        for (const auto& [format, text, tip] :
             {std::tuple{sound::LogFormat::Wav, "Save WAV…", "These frames as they are heard"},
              {sound::LogFormat::Vgm, "Save VGM…", "These frames as a log for music players"}}) {
            const ButtonLook save{.text = text, .tip = tip, .enabled = static_cast<bool>(chosen)};
            if (flat_button(text, save, strip.take_right(save.width()))) {
                ask_to_save_sound(context.frontend, format, *chosen);
            }
        }
        const std::array<ButtonLook, 2> marks{
            ButtonLook{.text = "From", .tip = "Click to start the log at this frame"},
            ButtonLook{.text = "to", .tip = "Click to end the log here"}};
        for (std::size_t index = 0; index < marks.size(); ++index) {
            if (strip.rest().size.x < marks[index].width() + points(76)) {
                return;
            }
            ImGui::PushID(static_cast<int>(index));
            if (flat_button("mark", marks[index], strip.take_left(marks[index].width()))) {
                fields_[index].set_text(
                    std::to_string(player.frames_played() - static_cast<s64>(index)));
            }
            fields_[index].draw(context.input, "##frame", index == 0 ? "start" : "now",
                                strip.take_left(points(72)));
            ImGui::PopID();
        }
        if (chosen) {
            paint_remark(strip, sound::duration_text(static_cast<double>(chosen->frames()) /
                                                     player.frame_rate()));
        } else {
            paint_remark(strip, chosen.error().message);
            if (pointer_in(strip.rest())) {
                show_tip(chosen.error().message);
            }
        }
    }

    std::optional<std::pair<Moment, u64>> read_at_;  // with the session's revision
    std::optional<std::pair<Moment, u64>> scoped_at_;
    std::array<sound::ChannelReading, sound_channel_count> readings_;
    sound::Scopes scopes_;
    std::array<TextField, 2> fields_;
};

}  // namespace

std::unique_ptr<Panel> make_channels_panel() {
    return std::make_unique<ChannelsPanel>();
}

}  // namespace scarab::ui
