// Draws the picture and its border lazily, a span at a time. The VDP tells it to catch up just
// before anything that they depend on changes, so a line that nothing touched is one long span.
// Nothing here is console state.
#pragma once

#include <optional>
#include <vector>

#include "base/fast_paths.hpp"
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

    void set_fast_paths(FastPaths paths);
    // While this is off the picture stays as it is, and the other calls do nothing.
    void set_enabled(bool enabled);
    [[nodiscard]] bool is_enabled() const { return enabled_; }

    // In horizontal sync: the last row is all out, and the beam's line becomes the next.
    void next_row() {
        if (enabled_) {
            finish_row();
            begin_row();
        }
    }
    // After the line's last column.
    void finish_fetching() {
        if (planes_.has_slots_left()) {
            planes_.fetch_until(planes_.slot_count(), state_);
        }
    }
    // When the picture is all out. The border beside its last row takes the colour of the moment.
    void finish_frame();

    // Before a change to anything that the planes are fetched by.
    void fetch_until(Ticks now) {
        unread_block_ = no_block;
        if (planes_.has_slots_left()) {
            fetch_due_cells(now, 1);
        }
    }

    // Before a change to a byte of VRAM. Most are to tiles and rows that the line does not show.
    void fetch_before_write(u32 address, Ticks now) {
        if (planes_.has_slots_left() && address / vram_block_size != unread_block_) {
            fetch_if_block_is_read(address / vram_block_size, now);
        }
        planes_.forget_names_at(address);
    }

    // After a change to VRAM that was not announced so. One in blanking needs neither call, since
    // blanking forgets the names itself.
    void vram_changed() { planes_.forget_names(); }

    // Before a change to a register.
    void output_until(Ticks now) {
        if (drawing_) {
            fetch_until(now);
            output_due_pixels(now);
        }
    }

    // Around a read or write of CRAM.
    void before_colour_access(Ticks now) {
        if (drawing_) {
            fetch_due_cells(now, slots_per_column);
            output_due_pixels(now);
        }
    }
    void colour_accessed(unsigned index, Ticks now);
    // After a change to register 1 bit 6.
    void display_switched(Ticks now);
    void colour_format_changed() { palette_.decode_all(state_); }

    [[nodiscard]] Layer& sprite_layer() { return layers_.sprites; }
    [[nodiscard]] const Picture& picture() const { return canvas_.picture(); }

private:
    static constexpr u32 no_block = ~0U;

    void begin_row();
    void finish_row();
    [[nodiscard]] bool is_one_span() const;
    [[nodiscard]] bool shows_layers() const;
    void fetch_due_cells(Ticks now, int slots_at_a_time);
    void fetch_if_block_is_read(u32 block, Ticks now);
    void output_due_pixels(Ticks now);
    void output_pixels(int end);
    void output_between_switches(int end);
    void output_span(int end, bool of_layers);
    void output_backdrop(int end);
    void output_wide_span(int end);
    void output_plain_span(int end, bool of_layers);
    void output_any_dot(u8 replaced);
    void erase_hidden_layers(int end);
    void output_colour(int end, u32 colour);
    [[nodiscard]] int whole_pixels(Ticks ticks) const;
    [[nodiscard]] int pixels_started_by(Ticks now) const;
    [[nodiscard]] bool is_in_picture(int x) const {
        return output_ != nullptr && x >= 0 && x < width_;
    }

    const State& state_;
    Palette palette_;
    Layers layers_;
    Layer merged_;
    HiddenLayers hidden_;
    bool enabled_ = true;
    bool use_avx2_ = false;
    bool checks_blocks_ = false;
    Canvas canvas_{state_};

    // The row being drawn.
    bool drawing_ = false;
    bool open_ = false;  // to the layers: the vertical border does not cover it
    const LineTiming* timing_ = nullptr;
    Ticks line_start_ = 0;
    int width_ = 0;
    PlaneCursor planes_{layers_};
    u32 unread_block_ = no_block;  // of VRAM, by the rest of the row
    int next_x_ = 0;
    bool display_on_ = false;            // at `next_x_`
    std::vector<int> display_switches_;  // the pixels ahead at which that changes
    std::optional<u8> dot_;              // the CRAM index that the pixel at `next_x_` shows
    u32* output_ = nullptr;
};

}  // namespace scarab::vdp
