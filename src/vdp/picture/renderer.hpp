// Draws the picture lazily, a span at a time. The VDP tells it to catch up just before anything
// that the picture depends on changes, so a line that nothing touched is one long span. Nothing
// here is console state.
#pragma once

#include <array>

#include "formats/picture.hpp"
#include "vdp/picture/palette.hpp"
#include "vdp/picture/priority.hpp"
#include "vdp/state.hpp"

namespace scarab::vdp {

class Renderer {
public:
    explicit Renderer(const State& state);

    // For after the state was assigned to.
    void restart();

    // The beam's line becomes the row being drawn.
    void begin_row();
    void finish_row();
    void finish_frame();

    // Before a change to VRAM or VSRAM.
    void fetch_until(Ticks now) {
        if (drawing_) {
            fetch_due_columns(now);
        }
    }

    // Before a change to CRAM or a register.
    void output_until(Ticks now) {
        if (drawing_) {
            output_due_pixels(now);
        }
    }

    // After a change to CRAM.
    void colour_written(unsigned index);
    void colour_depth_changed() { palette_.decode_all(state_); }

    [[nodiscard]] Layer& sprite_layer() { return layers_.sprites; }
    [[nodiscard]] const Picture& picture() const { return picture_; }

private:
    void fetch_due_columns(Ticks now);
    void output_due_pixels(Ticks now);
    void output_span(int end);
    void shape_picture(int width, int lines);
    [[nodiscard]] u32* picture_row();
    [[nodiscard]] u32 backdrop_colour() const { return palette_[state_.registers.backdrop()]; }

    const State& state_;
    Palette palette_;
    Layers layers_;
    Layer merged_;
    Picture picture_;
    int fields_ = 1;            // woven into the picture
    bool other_field_ = false;  // the picture holds the previous field's rows

    // The row being drawn.
    bool drawing_ = false;
    const LineTiming* timing_ = nullptr;
    Ticks line_start_ = 0;
    int v_ = 0;
    int width_ = 0;
    int next_column_ = 0;
    int next_x_ = 0;
    u32* output_ = nullptr;
    std::array<u32, widest_picture> odd_width_row_{};
};

}  // namespace scarab::vdp
