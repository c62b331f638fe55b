// Sprites pass three steps on their way to a line. They are found in the horizontal blank a line
// ahead, their attributes are fetched during the line before, and their cells in the line's own
// horizontal blank. Each step has its slots, and loses those in which the display is off.
#pragma once

#include <span>

#include "base/fast_paths.hpp"
#include "vdp/picture/layer.hpp"
#include "vdp/picture/sprite_list.hpp"
#include "vdp/state.hpp"

namespace scarab::vdp {

class SpriteUnit {
public:
    SpriteUnit(State& state, Layer& layer) : state_{state}, layer_{layer} { restart(); }

    void set_fast_paths(FastPaths paths) {
        use_avx2_ = paths.vectors && has_avx2();
        uses_list_ = paths.blocks;
        restart();
    }

    // For after the state was assigned to, and for each field, whose interlace mode may differ.
    void restart() {
        registers_changed();
        list_is_current_ = false;
        lists_made_ = 0;
    }

    void registers_changed() {
        const u32 size = state_.registers.width() / 4 * 8;
        list_is_current_ = list_is_current_ && size == table_size_;
        table_size_ = size;
        table_ = state_.registers.sprite_table_address();
    }

    [[nodiscard]] bool caches(u32 address) const { return address - table_ < table_size_; }

    // Call for every byte written to VRAM.
    void update_cache(u32 address, u8 value) {
        const u32 offset = address - table_;
        if (caches(address) && !bit<2>(offset)) {
            u8& cached = state_.sprites.cache[offset / 8 * 4 + offset % 4];
            list_is_current_ = list_is_current_ && cached == value;
            cached = value;
        }
    }

    // Or this, for whole words.
    void update_cache(u32 address, std::span<const u8> bytes);

    // Runs the slots that have started by `now`. Call before a change to VRAM or a register.
    void run_slots(Ticks now);
    // At the end of horizontal blanking. Unless the line will be `seen`, the layer is only a means
    // to find collisions.
    void draw(bool seen);
    // After the line's last column.
    void finish_attributes() {
        if (state_.sprites.found_count > 0) {
            fetch_last_attributes();
        }
    }

private:
    void fetch_last_attributes();
    void make_list();
    void find(u8 slots_due);
    void find_in_list(SpriteList::Places places, unsigned begin, unsigned end);
    void draw_fetched_cells();

    State& state_;
    Layer& layer_;
    u32 table_ = 0;
    u32 table_size_ = 0;  // in bytes
    bool layer_is_clear_ = false;
    bool use_avx2_ = false;
    bool uses_list_ = false;
    bool list_is_current_ = false;
    int lists_made_ = 0;  // in this field
    SpriteList list_;
};

}  // namespace scarab::vdp
