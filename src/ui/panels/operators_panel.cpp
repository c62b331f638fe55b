#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "debugger/sound/operators.hpp"
#include "ui/panels/panel.hpp"
#include "ui/panels/registry.hpp"
#include "ui/panels/sound_errands.hpp"

namespace scarab::ui {

namespace sound = debugger::sound;

namespace {

ImU32 colour_of_operator(const sound::OperatorReading& op) {
    return op.is_carrier ? colour::green : colour::violet;
}

// Each algorithm's operators, in columns from the left and half rows from the top.
constexpr std::array<std::array<std::pair<int, int>, 4>, 8> algorithm_places{{
    {{{0, 3}, {1, 3}, {2, 3}, {3, 3}}},
    {{{1, 2}, {1, 4}, {2, 3}, {3, 3}}},
    {{{2, 2}, {1, 4}, {2, 4}, {3, 3}}},
    {{{1, 2}, {2, 2}, {2, 4}, {3, 3}}},
    {{{2, 2}, {3, 2}, {2, 4}, {3, 4}}},
    {{{2, 3}, {3, 1}, {3, 3}, {3, 5}}},
    {{{2, 1}, {3, 1}, {3, 3}, {3, 5}}},
    {{{3, 0}, {3, 2}, {3, 4}, {3, 6}}},
}};

// The sound flows from left to right.
void paint_algorithm(const Box& box, const sound::Voice& voice) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float side = std::floor(box.size.y / 4) - points(3);
    const auto centre = [&](std::size_t index) {
        const auto [column, half_row] = algorithm_places[voice.algorithm][index];
        return box.at((static_cast<float>(column) + 0.6F) / 4.8F,
                      static_cast<float>(half_row + 1) / 8);
    };
    const ImVec2 outlet = box.at(0.97F, 0.5F);
    for (std::size_t index = 0; index < voice.operators.size(); ++index) {
        const sound::OperatorReading& op = voice.operators[index];
        for (std::size_t source = 0; source < index; ++source) {
            if (bit<0>(op.modulators >> source)) {
                list.AddLine(centre(source), centre(index), colour::violet, points(1));
            }
        }
        if (op.is_carrier) {
            list.AddLine(centre(index), outlet, colour::green, points(1));
        }
    }
    list.AddCircleFilled(outlet, points(3), colour::green);
    if (voice.feedback != 0) {
        list.AddCircle({centre(0).x - side / 2, centre(0).y}, side * 0.4F, colour::violet, 0,
                       points(1));
    }
    for (std::size_t index = 0; index < voice.operators.size(); ++index) {
        const sound::OperatorReading& op = voice.operators[index];
        const Box node = anchored(centre(index), {0.5F, 0.5F}, {side, side});
        const auto loudness = static_cast<float>(1 - op.level / sound::silent_level);
        fill(node, colour::ink, points(3));
        fill(node, faded(colour_of_operator(op), 0.12F + 0.5F * loudness), points(3));
        paint_text(list, centre(index), {0.5F, 0.5F}, colour::text, std::to_string(index + 1));
    }
}

// Level upwards, and time on a scale that shows both milliseconds and minutes.
void paint_envelope(const Box& box, const sound::OperatorReading& op) {
    const auto width_of = [&](std::size_t stage) {
        return static_cast<float>(std::min(std::log1p(op.seconds[stage] / 0.004) / 8, 1.0)) / 4;
    };
    const auto stands = [&](std::size_t stage) { return std::isinf(op.seconds[stage]); };
    const double top = stands(0) ? sound::silent_level : op.peak;
    const double knee = stands(1) ? top : std::max(top + op.sustain, sound::silent_level);
    // The key is drawn as held for a second.
    const double fallen = stands(1) ? 0 : std::min(1 / op.seconds[2], 1.0);
    const double held = knee + (sound::silent_level - knee) * fallen;
    const std::array levels{sound::silent_level, top, knee, held, sound::silent_level};
    const std::array widths{width_of(0), width_of(1), 1 - width_of(0) - width_of(1) - width_of(3),
                            width_of(3)};
    const auto height_of = [](double level) {
        return static_cast<float>(level / sound::silent_level);
    };

    std::array<ImVec2, 5> corners{box.at(0, 1)};
    float x = 0;
    for (std::size_t stage = 0; stage < widths.size(); ++stage) {
        x += widths[stage];
        corners[stage + 1] = box.at(x, height_of(levels[stage + 1]));
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 ink = colour_of_operator(op);
    list.AddPolyline(corners.data(), corners.size(), faded(ink, 0.55F), 0, points(1));
    if (op.level > sound::silent_level) {
        const auto stage = static_cast<std::size_t>(op.stage);
        const double fall = levels[stage + 1] - levels[stage];
        // A key that is let go early releases from above the drawn curve.
        const bool is_early = op.stage == ym2612::Stage::Release && op.level > held;
        const auto share = static_cast<float>(
            is_early    ? 0
            : fall == 0 ? 0.5
                        : std::clamp((op.level - levels[stage]) / fall, 0.0, 1.0));
        const ImVec2 dot{std::lerp(corners[stage].x, corners[stage + 1].x, share),
                         box.at(0, height_of(op.level)).y};
        list.AddLine(is_early ? dot : corners[stage], corners[stage + 1], ink, points(2));
        list.AddCircleFilled(dot, points(3), colour::text);
    }
}

std::string envelope_tip(const sound::OperatorReading& op) {
    std::string text =
        fmt::format("A {} at {:.1f} Hz", op.is_carrier ? "carrier" : "modulator", op.hertz);
    if (op.level > sound::silent_level) {
        text += fmt::format(", now at {:.0f} dB", op.level);
    }
    for (std::size_t stage = 0; stage < op.seconds.size(); ++stage) {
        const double seconds = op.seconds[stage];
        text += fmt::format("\n{}: {}", sound::stage_words[stage],
                            std::isinf(seconds) ? "stands still"
                            : seconds < 1       ? fmt::format("{:.0f} ms", 1000 * seconds)
                                                : fmt::format("{:.1f} s", seconds));
    }
    return text;
}

Box take_band(Box& box, float height) {
    const Box band{box.corner, {box.size.x, height}};
    box.corner.y += height;
    box.size.y -= height;
    return band;
}

class OperatorsPanel : public Panel {
public:
    void draw(PanelContext& context, Box box) override {
        draw_header(context, take_header(box));
        const std::tuple now{context.session.present(), context.session.revision(), channel_};
        if (std::exchange(read_at_, now) != now) {
            voice_ = sound::read_voice(context.session.player().machine(), channel_);
        }
        const float line = cell_size().y;
        paint_wiring(take_band(box, std::clamp(box.size.y / 4, 4.8F * line, 7 * line)));
        draw_table(context, take_band(box, 5 * line + points(8)));
        draw_envelopes(box);
    }

private:
    void draw_header(PanelContext& context, Strip strip) {
        unsigned& selected = context.desk.sound_channel;
        if (const int step = context.input.step(SDLK_LEFT, SDLK_RIGHT); step != 0) {
            selected = (channel_ + sound::fm_channel_count + step) % sound::fm_channel_count;
        }
        channel_ = selected < sound::fm_channel_count ? selected : channel_;
        for (unsigned channel = 0; channel < sound::fm_channel_count; ++channel) {
            const char* title = sound::channel_titles[channel];
            const ButtonLook look{.text = title, .lit = channel == channel_};
            if (flat_button(title, look, strip.take_left(look.width()))) {
                selected = channel;
            }
        }
        paint_remark(strip, context.session.muted()[channel_] ? "muted" : "", colour::gold);
    }

    void paint_wiring(const Box& band) const {
        Strip strip{band};
        paint_algorithm(strip.take_left(2 * band.size.y), voice_);
        const std::array lines{
            fmt::format("algorithm {}, feedback {}", voice_.algorithm, voice_.feedback),
            fmt::format("block {}, number {}", voice_.block, voice_.number), voice_.lfo_text(),
            voice_.mode.empty() ? "" : fmt::format("{} mode", voice_.mode)};
        Box rest = strip.rest();
        const float line = cell_size().y;
        static_cast<void>(take_band(rest, std::round((rest.size.y - 3.4F * line) / 2)));
        for (const std::string& text : lines) {
            Pen{take_band(rest, line)}.write(text,
                                             &text == lines.data() ? colour::text : colour::muted);
        }
    }

    void draw_table(PanelContext& context, Box box) const {
        constexpr int cell_columns = 4;
        const float line = cell_size().y;
        Pen heading{take_band(box, line)};
        heading.skip(1);
        for (const sound::Parameter& parameter : sound::parameters) {
            if (pointer_in(heading.write(fmt::format("{:>{}}", parameter.sign, cell_columns),
                                         colour::faint))) {
                show_tip(parameter.meaning);
            }
        }
        constexpr int hertz_columns = 10;
        const bool has_hertz = heading.room() >= hertz_columns;
        heading.write(has_hertz ? fmt::format("{:>{}}", "Hz", hertz_columns) : "", colour::faint);
        for (unsigned index = 0; index < voice_.operators.size(); ++index) {
            const sound::OperatorReading& op = voice_.operators[index];
            Pen pen{take_band(box, line)};
            pen.write(std::to_string(index + 1), colour_of_operator(op));
            for (const sound::Parameter& parameter : sound::parameters) {
                const u32 value = op.value_of(parameter);
                const Box cell = pen.write(fmt::format("{:>{}}", value, cell_columns),
                                           value == 0 ? colour::faint : colour::text);
                if (pointer_in(cell)) {
                    offer_writes(context, cell, parameter, index);
                }
            }
            pen.write(has_hertz ? fmt::format("{:>{}.1f}", op.hertz, hertz_columns) : "",
                      colour::muted);
        }
    }

    void offer_writes(PanelContext& context, const Box& cell, const sound::Parameter& parameter,
                      unsigned op) const {
        const u16 address = sound::register_address(parameter.address, channel_, op);
        fill(cell, faded(colour::text, 0.1F), points(3));
        show_tip(fmt::format("Register ${:02X}{}: {}\nA click finds the code that wrote it.",
                             address & 0xFF, bit<8>(address) ? " of the second bank" : "",
                             parameter.meaning));
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
            ask_who_played(context.frontend, channel_, address);
        }
    }

    void draw_envelopes(const Box& box) const {
        const float line = cell_size().y;
        const unsigned columns = box.size.y > 10 * line ? 2 : 4;
        const ImVec2 size{(box.size.x - points(6)) / columns, (box.size.y * columns) / 4};
        if (size.y < 2.5F * line) {
            return;
        }
        for (unsigned index = 0; index < voice_.operators.size(); ++index) {
            const sound::OperatorReading& op = voice_.operators[index];
            const unsigned row = index / columns;
            Box card{{std::round(box.corner.x + points(6) + size.x * (index % columns)),
                      std::round(box.corner.y + size.y * row)},
                     {size.x - points(6), size.y - points(6)}};
            fill(card, colour::panel, points(4));
            if (pointer_in(card)) {
                show_tip(envelope_tip(op));
            }
            Pen pen{take_band(card, line)};
            pen.write(std::to_string(index + 1), colour_of_operator(op));
            pen.skip(1);
            pen.write(op.stage_word(), op.keyed ? colour::text : colour::faint);
            paint_envelope(anchored(card.at(0.5F, 0.5F), {0.5F, 0.5F},
                                    {card.size.x - points(14), card.size.y - points(12)}),
                           op);
        }
    }

    unsigned channel_ = 0;
    std::optional<std::tuple<Moment, u64, unsigned>> read_at_;
    sound::Voice voice_;
};

}  // namespace

std::unique_ptr<Panel> make_operators_panel() {
    return std::make_unique<OperatorsPanel>();
}

}  // namespace scarab::ui
