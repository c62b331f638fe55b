#include "debugger/pixels/who_drew.hpp"

#include <fmt/core.h>

#include <memory>

#include "debugger/past/past.hpp"
#include "machine/machine.hpp"
#include "vdp/picture/palette.hpp"

namespace scarab::debugger::pixels {

namespace {

// Keeps the VDP as it was when the beam last passed a pixel of the picture.
class BeamCatcher final : public Witness {
public:
    struct Catch {
        vdp::State state;
        vdp::Sprites sprites;
        int x = 0;  // in the width of that line
        s64 frame = 0;
        Moment line_began;
        Moment moment;  // of the last event before the pixel
    };

    BeamCatcher(const Picture& picture, int x, int y, s64 last_frame)
        : picture_{picture}, x_{x}, y_{y}, last_frame_{last_frame} {}

    [[nodiscard]] u32 line() const { return y_ / rows_per_line(picture_); }

    void attend(Attention& attention, const Machine& /*machine*/) override {
        attention.video_accesses = true;
    }

    void notice(const Event& event, const Sight& sight) override {
        const MachineState& machine = sight.machine().state();
        const vdp::State& state = machine.vdp;
        const bool is_line = event.kind == Event::Kind::Line;
        if (next_ && (is_line || has_passed_pixel(state))) {
            next_->state = state;
            if (event.kind == Event::Kind::VdpRegister &&
                event.where.address < vdp::Registers::count) {
                next_->state.registers.raw[event.where.address] = event.old;
            }
            next_->x = x_in_line(next_->state);
            caught = std::move(next_);
        }
        if (is_line && event.value == line() && machine.schedule.frame <= last_frame_ &&
            (rows_per_line(picture_) == 1 || state.beam.odd_field == (y_ % 2 == 1))) {
            next_ = std::make_unique<Catch>();
            next_->sprites = state.sprites;
            next_->frame = machine.schedule.frame;
            next_->line_began = sight.moment;
        }
        if (next_) {
            next_->moment = sight.moment;
        }
    }

    std::unique_ptr<Catch> caught;

private:
    [[nodiscard]] int x_in_line(const vdp::State& state) const {
        return x_ * state.registers.width() / picture_.width;
    }

    [[nodiscard]] bool has_passed_pixel(const vdp::State& state) const {
        const vdp::LineTiming& timing = vdp::line_timing(state.registers.h40());
        return state.clock - state.beam.line_start >=
               timing.first_pixel + x_in_line(state) * timing.slot_ticks / 2;
    }

    const Picture& picture_;
    int x_;
    int y_;
    s64 last_frame_;
    std::unique_ptr<Catch> next_;
};

u32 rgb_of(const vdp::State& state, const Dot& dot) {
    static constexpr std::array shades{vdp::shade_normal, vdp::shade_shadow, vdp::shade_highlight};
    vdp::Palette palette;
    palette.decode(state, dot.shown.colour);
    return palette[dot.shown.colour | shades[static_cast<std::size_t>(dot.shade)]];
}

void add_provenances(Past& past, const BeamCatcher::Catch& caught, PixelOrigin& origin) {
    const auto vram = [](u32 address, u32 size) {
        return Holder::memory({Space::Vram, address}, size);
    };
    Tracer tracer{past};
    const LayerDot& shown = origin.dot.shown;
    const Holder colour = Holder::memory({Space::Cram, 2U * shown.colour}, 2);
    origin.colour = provenance_of(tracer, colour, colour, caught.moment);
    if (shown.layer == LayerKind::Backdrop) {
        return;
    }
    const u32 tile_size = 4U << caught.state.beam.cell_height_shift();
    origin.pattern = provenance_of(tracer, vram(shown.byte_address, 1),
                                   vram(shown.tile_address, tile_size), caught.moment);
    // A sprite's attributes are fetched on the line before.
    const bool is_sprite = shown.layer == LayerKind::Sprite;
    const Holder placing = vram(shown.name_address + (is_sprite ? 2 : 0), 2);
    origin.placing =
        provenance_of(tracer, placing, placing, is_sprite ? caught.line_began : caught.moment);
}

}  // namespace

Result<PixelOrigin> who_drew(Past& past, int x, int y) {
    const auto frame = past.last_frame();
    if (!frame) {
        return Error{"the game has not drawn a picture yet; run a frame first"};
    }
    const Picture picture = past.picture_of(*frame, {});
    if (x < 0 || y < 0 || x >= picture.width || y >= picture.height) {
        return Error{fmt::format("{},{} is outside the picture, which is {} by {}", x, y,
                                 picture.width, picture.height)};
    }
    BeamCatcher catcher{picture, x, y, *frame};
    past.replay_frames(*frame + 1 - rows_per_line(picture), *frame, catcher);
    if (!catcher.caught) {
        return Error{fmt::format("row {} was drawn before the past began; run a frame first", y)};
    }
    const BeamCatcher::Catch& caught = *catcher.caught;
    PixelOrigin origin;
    origin.x = x;
    origin.y = y;
    origin.frame = caught.frame;
    origin.dot = dot_at(caught.state, caught.sprites, catcher.line(), caught.x);
    origin.colour_value = caught.state.cram[origin.dot.shown.colour];
    origin.rgb = picture.pixels[static_cast<std::size_t>(y) * picture.width + x];
    origin.is_certain = origin.rgb == rgb_of(caught.state, origin.dot);
    add_provenances(past, caught, origin);
    return origin;
}

}  // namespace scarab::debugger::pixels
