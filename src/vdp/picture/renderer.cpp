#include "vdp/picture/renderer.hpp"

#include <algorithm>
#include <utility>

#include "vdp/picture/avx2.hpp"
#include "vdp/picture/cell_row.hpp"
#include "vdp/picture/priority.hpp"

namespace scarab::vdp {

namespace {

// The lines that can reach a screen: a PAL console sends 38 above 224, and 24 below 240.
constexpr int first_line_sent = -38;
constexpr int last_line_sent = 263;

// The display bit passes twelve more stages than a colour does, so a line interrupt's handler can
// clear it early without cutting off the last pixels. Overdrive does.
constexpr int display_switch_delay = 12;

// The V counter ends each frame counting up to -1.
int signed_line(u16 v) {
    return v < 0x180 ? v : v - 0x200;
}

}  // namespace

Renderer::Renderer(const State& state) : state_{state} {
    restart();
}

void Renderer::restart() {
    drawing_ = false;
    planes_.stop();
    if (!enabled_) {
        return;
    }
    planes_.clear_planes();
    planes_.forget_names();
    palette_.decode_all(state_);
    canvas_.restart();
    layers_.sprites.clear();
    if (state_.beam.next_stage > Stage::ReadScroll) {
        begin_row();
    }
}

void Renderer::set_fast_paths(FastPaths paths) {
    use_avx2_ = paths.vectors && has_avx2();
    checks_blocks_ = paths.blocks;
    planes_.use_avx2(use_avx2_);
}

void Renderer::set_enabled(bool enabled) {
    if (std::exchange(enabled_, enabled) != enabled) {
        restart();
    }
}

void Renderer::finish_frame() {
    if (enabled_) {
        finish_row();
        canvas_.finish_frame();
    }
}

void Renderer::finish_row() {
    if (!std::exchange(drawing_, false)) {
        return;
    }
    if (!is_one_span()) {
        output_pixels(width_ + Border::right);
        return;
    }
    // The border has one colour on both sides.
    canvas_.paint_border(next_x_, palette_[blank_index(state_)]);
    if (output_ != nullptr) {
        next_x_ = 0;
        output_span(width_, shows_layers());
    }
}

// In an opened border the layers show on rows that are not the picture's.
bool Renderer::is_one_span() const {
    return next_x_ == -Border::left && (output_ != nullptr || !open_) && !dot_ &&
           display_switches_.empty() && state_.debug.forced_layer() == ForcedLayer::None &&
           !state_.registers.left_column_blanked();
}

bool Renderer::shows_layers() const {
    return open_ && display_on_ && state_.registers.mode5() && !state_.debug.layers_hidden();
}

void Renderer::begin_row() {
    const Beam& beam = state_.beam;
    const int line = signed_line(beam.v);
    drawing_ = line >= first_line_sent && line <= last_line_sent;
    if (!drawing_) {
        planes_.stop();
        return;
    }
    // The line before the picture is fetched, but shows only if no vertical blank closed it.
    open_ = !beam.in_vblank && (beam.v != Beam::last_line || beam.frame_ends);
    timing_ = &line_timing(state_.registers.h40());
    line_start_ = beam.line_start;
    width_ = state_.registers.width();
    planes_.begin_line(beam.v, width_, !beam.in_vblank);
    unread_block_ = no_block;
    next_x_ = -Border::left;
    display_on_ = state_.registers.display_enabled();
    display_switches_.clear();
    dot_.reset();
    output_ = canvas_.begin_line(line, width_);
}

// Division by a constant is several times faster.
int Renderer::whole_pixels(Ticks ticks) const {
    const auto time = static_cast<u32>(ticks);
    return static_cast<int>(width_ == widest_picture ? time / 8 : time / 10);
}

// A pixel goes out after the whole of its column has been fetched, so output alone needs no part
// of a column.
void Renderer::fetch_due_cells(Ticks now, int slots_at_a_time) {
    const auto since_first = static_cast<int>(now - line_start_ - timing_->first_plane_fetch);
    if (since_first >= 0) {
        const int started = whole_pixels(since_first) / 2 + 1;
        const int slot = std::min(started & -slots_at_a_time, planes_.slot_count());
        if (slot > planes_.next_slot()) {
            planes_.fetch_until(slot, state_);
        }
    }
}

void Renderer::fetch_if_block_is_read(u32 block, Ticks now) {
    if (checks_blocks_ && !planes_.may_read_block(block, state_)) {
        unread_block_ = block;
    } else {
        fetch_until(now);
    }
}

// Negative in the left border, and lower still before it.
int Renderer::pixels_started_by(Ticks now) const {
    // Counted from before the start of the line, so that the division rounds down.
    constexpr int head_start = 128;
    const Ticks since_first = now - line_start_ - timing_->first_pixel;
    return whole_pixels(since_first + head_start * timing_->slot_ticks / 2) - head_start + 1;
}

void Renderer::output_due_pixels(Ticks now) {
    const int end = std::min(pixels_started_by(now), width_ + Border::right);
    if (end > next_x_ || !display_switches_.empty()) {
        output_pixels(end);
    }
}

void Renderer::display_switched(Ticks now) {
    planes_.forget_names();
    if (drawing_) {
        display_switches_.push_back(pixels_started_by(now) + display_switch_delay);
    }
}

void Renderer::output_pixels(int end) {
    while (!display_switches_.empty() && display_switches_.front() < end) {
        output_between_switches(display_switches_.front());
        display_switches_.erase(display_switches_.begin());
        display_on_ = !display_on_;
    }
    output_between_switches(end);
}

void Renderer::output_between_switches(int end) {
    output_span(std::min(end, 0), false);
    if (state_.registers.left_column_blanked()) {
        output_span(std::min(end, 8), false);
    }
    output_span(std::min(end, width_), shows_layers());
    output_span(end, false);
}

// The span lies inside the picture or outside it.
[[gnu::always_inline]] inline void Renderer::output_span(int end, bool of_layers) {
    if (next_x_ >= end) {
        return;
    }
    if (of_layers && hidden_.any()) [[unlikely]] {
        erase_hidden_layers(end);
    }
    const bool is_forced = state_.debug.forced_layer() != ForcedLayer::None;
    if (!of_layers && !is_forced) {
        output_backdrop(end);
    } else if (avx2::is_built && use_avx2_ && !is_forced && output_ != nullptr &&
               end - next_x_ > avx2::fewest_pixels) {
        output_wide_span(end);
    } else {
        output_plain_span(end, of_layers);
    }
}

[[gnu::always_inline]] inline void Renderer::output_backdrop(int end) {
    const u8 index = blank_index(state_);
    output_any_dot(index);
    if (next_x_ < end) {
        output_colour(end, palette_[index]);
    }
}

[[gnu::always_inline]] inline void Renderer::output_wide_span(int end) {
    if (dot_) {
        output_plain_span(next_x_ + 1, true);
    }
    // What whole vectors leave over is covered by one more, which overlaps them.
    const int left_over = (end - next_x_) % avx2::fewest_pixels;
    if (left_over != 0) {
        avx2::paint(layers_, palette_, state_.registers, next_x_, next_x_ + avx2::fewest_pixels,
                    output_);
    }
    avx2::paint(layers_, palette_, state_.registers, next_x_ + left_over, end, output_);
    next_x_ = end;
}

void Renderer::output_plain_span(int end, bool of_layers) {
    if (of_layers) {
        merge_layers(layers_, state_, next_x_, end, merged_);
    } else {
        show_forced_layer(layers_, state_, next_x_, end, merged_);
    }
    const u8* const indices = merged_.at(0);
    output_any_dot(indices[next_x_]);
    if (is_in_picture(next_x_)) {
        u32* const output = output_;
#pragma GCC unroll 8
        for (int x = next_x_; x < end; ++x) {
            output[x] = palette_[indices[x]];
        }
        next_x_ = end;
    } else {
        while (next_x_ < end) {
            output_colour(next_x_ + 1, palette_[indices[next_x_]]);
        }
    }
}

// It takes the shade of the pixel that it replaces.
[[gnu::always_inline]] inline void Renderer::output_any_dot(u8 replaced) {
    if (dot_) {
        output_colour(next_x_ + 1, palette_[(replaced & ~pixel_cram_index) | *dot_]);
        dot_.reset();
    }
}

void Renderer::erase_hidden_layers(int end) {
    const auto erase_if = [](bool hidden, u8* pixel) { *pixel &= hidden ? ~pixel_colour : ~0; };
    for (int x = next_x_; x < end; ++x) {
        const bool in_window = window_covers(state_.latches, planes_.v(), x);
        erase_if(in_window ? hidden_.window : hidden_.plane_a, layers_.plane_a.at(x));
        erase_if(hidden_.plane_b, layers_.plane_b.at(x));
        erase_if(hidden_.sprites, layers_.sprites.at(x));
    }
}

[[gnu::always_inline]] inline void Renderer::output_colour(int end, u32 colour) {
    if (is_in_picture(next_x_)) {
        std::fill(output_ + next_x_, output_ + end, colour);
    } else {
        canvas_.paint_border(next_x_, colour);
    }
    next_x_ = end;
}

// CRAM has one port, so the next pixel to go out shows the colour being read or written.
void Renderer::colour_accessed(unsigned index, Ticks now) {
    if (enabled_) {
        palette_.decode(state_, index);
    }
    if (drawing_ && pixels_started_by(now) == next_x_) {
        dot_ = static_cast<u8>(index);
    }
}

}  // namespace scarab::vdp
