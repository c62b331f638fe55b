#include "vdp/picture/renderer.hpp"

#include <algorithm>

#include "vdp/picture/planes.hpp"

namespace scarab::vdp {

namespace {

constexpr int tallest_field = 240;

}  // namespace

Renderer::Renderer(const State& state) : state_{state} {
    restart();
}

void Renderer::restart() {
    drawing_ = false;
    palette_.decode_all(state_);
    shape_picture(state_.registers.width(), state_.registers.height());
}

void Renderer::shape_picture(int width, int lines) {
    const int fields = state_.beam.double_resolution() ? 2 : 1;
    if (width != picture_.width || fields != fields_) {
        other_field_ = false;
    }
    fields_ = fields;
    picture_.width = width;
    picture_.height = lines * fields;
    picture_.pixels.resize(static_cast<std::size_t>(width) * picture_.height);
    picture_.backdrop.lines.resize(lines);
}

u32* Renderer::picture_row() {
    const int y = v_ * fields_ + (fields_ == 2 && state_.beam.odd_field ? 1 : 0);
    return &picture_.pixels[static_cast<std::size_t>(y) * picture_.width];
}

void Renderer::begin_row() {
    if (state_.beam.v >= tallest_field) {
        return;
    }
    drawing_ = true;
    timing_ = &line_timing(state_.registers.h40());
    line_start_ = state_.beam.line_start;
    v_ = state_.beam.v;
    width_ = state_.registers.width();
    next_column_ = first_column;
    next_x_ = 0;

    if (v_ == 0) {
        shape_picture(width_, state_.registers.height());
        picture_.backdrop.above = backdrop_colour();
    } else if (v_ * fields_ >= picture_.height) {
        shape_picture(picture_.width, tallest_field);
    }
    output_ = width_ == picture_.width ? picture_row() : odd_width_row_.data();
}

void Renderer::finish_row() {
    if (!drawing_) {
        return;
    }
    output_due_pixels(line_start_ + 2 * ticks_per_line);
    drawing_ = false;
    picture_.backdrop.lines[v_] = backdrop_colour();

    u32* const row = picture_row();
    // Both widths span the same screen, so a row of the other width is stretched to fit.
    if (output_ != row) {
        for (int x = 0; x < picture_.width; ++x) {
            row[x] = odd_width_row_[x * width_ / picture_.width];
        }
    }
    if (fields_ == 2 && !other_field_) {
        std::copy_n(row, picture_.width,
                    state_.beam.odd_field ? row - picture_.width : row + picture_.width);
    }
}

void Renderer::finish_frame() {
    shape_picture(picture_.width, std::min<int>(state_.beam.v, tallest_field));
    picture_.backdrop.below = backdrop_colour();
    other_field_ = true;
}

void Renderer::fetch_due_columns(Ticks now) {
    const Ticks column_ticks = 8 * timing_->slot_ticks;
    const Ticks since_first = now - (line_start_ + timing_->first_column_fetch - column_ticks);
    if (since_first < (next_column_ - first_column) * column_ticks) {
        return;
    }
    const int end = std::min(static_cast<int>(since_first / column_ticks), width_ / column_width);
    if (state_.registers.display_enabled()) {
        fetch_columns(state_, v_, next_column_, end, layers_.plane_a, layers_.plane_b);
    } else {
        // With the display off the fetches do not happen.
        for (Layer* plane : {&layers_.plane_a, &layers_.plane_b}) {
            std::fill(plane->at(next_column_ * column_width), plane->at(width_), 0);
        }
    }
    next_column_ = end;
}

void Renderer::output_due_pixels(Ticks now) {
    fetch_due_columns(now);
    const Ticks due = (now - line_start_ - timing_->first_pixel) * 2 / timing_->slot_ticks;
    if (due > next_x_) {
        output_span(static_cast<int>(std::min<Ticks>(due, width_)));
    }
}

void Renderer::output_span(int end) {
    const Registers& registers = state_.registers;
    u32* const output = output_;
    if (registers.display_enabled() && registers.mode5()) {
        merge_layers(layers_, registers, next_x_, end, merged_);
        const u8* const indices = merged_.at(0);
#pragma GCC unroll 8
        for (int x = next_x_; x < end; ++x) {
            output[x] = palette_[indices[x]];
        }
    } else {
        std::fill(output + next_x_, output + end, backdrop_colour());
    }
    next_x_ = end;
}

void Renderer::colour_written(unsigned index) {
    palette_.decode(state_, index);
    // CRAM has one port, so the pixel that is going out shows the colour being written.
    if (drawing_ && next_x_ > 0 && next_x_ < width_) {
        output_[next_x_++] = palette_[static_cast<u8>(index)];
    }
}

}  // namespace scarab::vdp
