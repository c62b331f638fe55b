// Draws the picture and its border lazily, a span at a time. The VDP tells it to catch up just
// before anything that they depend on changes, so a line that nothing touched is one long span.
// Nothing here is console state.
#pragma once

#include <optional>
#include <vector>

#include "vdp/picture/canvas.hpp"
#include "vdp/picture/hidden_layers.hpp"
#include "vdp/picture/palette.hpp"
#include "vdp/picture/planes.hpp"
#include "vdp/state.hpp"

namespace scarab::vdp {

class Renderer {
public:
    explicit Renderer(const State& state);

    // For after the state was assigned to.
    void restart();

    void hide(HiddenLayers hidden) { hidden_ = hidden; }

    // In horizontal sync: the last row is all out, and the beam's line becomes the next.
    void next_row();
    // When the picture is all out. The border beside its last row takes the colour of the moment.
    void finish_frame();

    // Before a change to VRAM or VSRAM.
    void fetch_until(Ticks now) {
        if (planes_.next_slot() < plane_slots_) {
            fetch_due_cells(now);
        }
    }

    // Before an access to CRAM or a change to a register.
    void output_until(Ticks now) {
        if (drawing_) {
            output_due_pixels(now);
        }
    }

    // After a read or write of CRAM.
    void colour_accessed(unsigned index, Ticks now);
    // After a change to register 1 bit 6.
    void display_switched(Ticks now);
    void colour_format_changed() { palette_.decode_all(state_); }

    [[nodiscard]] Layer& sprite_layer() { return layers_.sprites; }
    [[nodiscard]] const Picture& picture() const { return canvas_.picture(); }

private:
    void begin_row();
    void finish_row();
    void fetch_due_cells(Ticks now);
    void output_due_pixels(Ticks now);
    void output_pixels(int end);
    void output_between_switches(int end);
    void output_span(int end, bool shows_layers);
    void erase_hidden_layers(int end);
    void output_colour(int end, u32 colour);
    [[nodiscard]] int pixels_started_by(Ticks now) const;
    [[nodiscard]] bool is_in_picture(int x) const {
        return output_ != nullptr && x >= 0 && x < width_;
    }

    const State& state_;
    Palette palette_;
    Layers layers_;
    Layer merged_;
    HiddenLayers hidden_;
    Canvas canvas_{state_};

    // The row being drawn.
    bool drawing_ = false;
    bool open_ = false;  // to the layers: the vertical border does not cover it
    const LineTiming* timing_ = nullptr;
    Ticks line_start_ = 0;
    int width_ = 0;
    PlaneCursor planes_;
    int plane_slots_ = 0;
    int next_x_ = 0;
    bool display_on_ = false;            // at `next_x_`
    std::vector<int> display_switches_;  // the pixels ahead at which that changes
    std::optional<u8> dot_;              // the CRAM index that the pixel at `next_x_` shows
    u32* output_ = nullptr;
};

}  // namespace scarab::vdp
