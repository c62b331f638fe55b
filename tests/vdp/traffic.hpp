// Random memory, and a random program at the ports that is the same for the same seed.
#pragma once

#include <algorithm>
#include <random>

#include "rig.hpp"

namespace scarab::vdp {

class Traffic : public Rig {
public:
    // The seed's low bits choose the video standard, the width and the interlace mode.
    explicit Traffic(unsigned seed)
        : Rig{bit<1>(seed) ? VideoStandard::Pal : VideoStandard::Ntsc},
          random_{seed},
          mode4_{(bit<0>(seed) ? 0x00U : 0x81U) | (seed % 5 == 0 ? 6U : 0U)} {
        std::ranges::generate(bus_, [&] { return random_() & random_(); });
        // Much is blank or unflipped, as in a game.
        for (u32 address = 0; address < vram_size; address += 512) {
            const u8 mask = std::array<u8, 4>{0x00, 0xE7, 0xFF, 0xFF}[below(4)];
            std::generate_n(&state.vram[address], 512, [&] { return random_() & mask; });
        }
        std::ranges::generate(state.cram, [&] { return random_() & cram_bits; });
        std::ranges::generate(state.vsram, [&] { return random_() & vsram_bits; });
        const unsigned scale = bit<2>(mode4_) ? 2 : 1;
        const unsigned spread = one_in(2) ? 300 : 60;
        for (unsigned number = 0; number < Sprites::most_in_table; ++number) {
            u8* const entry = &state.sprites.cache[number * 4];
            store_be16(entry, (100 + below(spread)) * scale);
            entry[2] = random_();
            entry[3] = one_in(100) ? random_() : number + 1;
        }
        vdp.state_replaced();
        set(12, mode4_);
        set(1, display_on);
    }

    // Each catch-up is cut into this many.
    int slices = 1;
    std::vector<Picture> pictures;
    std::vector<u16> words_read;

    u16 read_for_dma(u32 address) override { return load_be16(&bus_[address % bus_.size()]); }

    // Every fourth page must be read word by word.
    std::span<const u8> bytes_for_dma(u32 address) override {
        const std::size_t size = address / page % 4 == 3 ? 0 : page - address % page;
        return std::span{bus_}.subspan(address % bus_.size(), size);
    }

    void step() {
        switch (below(12)) {
            case 0:
            case 1: write_words(); break;
            case 2:
            case 3: transfer(); break;
            case 4: fill_or_copy(); break;
            case 5: read_word(); break;
            case 6: words_read.push_back(vdp.read_status()); break;
            case 7: switch_display(); break;
            default: set_register(); break;
        }
        run_for(below(one_in(3) ? 12 * ticks_per_line : 400));
    }

    void run_for(Ticks ticks) {
        const Ticks start = state.clock;
        for (int slice = 1; slice <= slices; ++slice) {
            const Ticks end = start + ticks * slice / slices;
            while (state.clock < end) {
                vdp.catch_up(std::min(end, vdp.next_event()));
                keep_picture();
            }
        }
    }

    unsigned below(unsigned limit) { return random_() % limit; }

private:
    static constexpr u32 page = 0x400;

    bool one_in(unsigned count) { return below(count) == 0; }

    void keep_picture() {
        if (vdp.take_finished_frame()) {
            pictures.push_back(vdp.picture());
        }
    }

    void stall(Wait what) {
        while (vdp.run_until_over(what, vdp.next_event() - 1), !vdp.is_over(what)) {
            vdp.catch_up(vdp.next_event());
            keep_picture();
        }
    }

    u8 any_target() {
        return one_in(4) ? std::array<u8, 3>{code::write_cram, code::write_vsram, 7}[below(3)]
                         : code::write_vram;
    }

    u32 any_address() {
        const Registers& registers = state.registers;
        const std::array<u32, 6> starts{registers.sprite_table_address() - 64,
                                        registers.name_table_address(Plane::A) + below(0x1000),
                                        registers.window_table_address() + below(0x1000),
                                        vram_size - 600,
                                        below(2 * vram_size),
                                        0};
        const u32 address = starts[below(starts.size())] + below(600);
        return bits<16, 0>(one_in(8) ? address : address & ~1U);
    }

    void set_increment() { set(15, one_in(3) ? below(one_in(2) ? 4 : 256) : 2); }

    void put_any_word() {
        stall(Wait::FifoRoom);
        vdp.write_data(random_());
    }

    void write_words() {
        set_increment();
        const u8 target = any_target();
        command(target, any_address());
        const unsigned longest_gap = 20 + below(200);
        for (unsigned left = below(40); left > 0; --left) {
            put_any_word();
            run_for(below(longest_gap));
        }
    }

    void start_any_dma(u8 target, u32 source_registers) {
        set_increment();
        const u32 address = any_address();
        start_dma(target, address, source_registers, 1 + below(one_in(2) ? 20 : 500));
    }

    void transfer() {
        const u8 target = any_target();
        start_any_dma(target, one_in(4) ? 0xFFFF - below(200) : below(0x20000));
        stall(Wait::BusRelease);
    }

    void fill_or_copy() {
        if (one_in(2)) {
            start_any_dma(0x10, copy_dma | below(vram_size));
        } else {
            start_any_dma(any_target(), fill_dma);
            put_any_word();
        }
    }

    void read_word() {
        command(std::array{code::read_vram, code::read_cram}[below(2)], 0x40);
        stall(Wait::ReadData);
        words_read.push_back(vdp.read_data());
    }

    void switch_display() {
        const unsigned mode = one_in(3) ? display_off : display_on;
        const unsigned vram_128k = one_in(12) ? 0x80 : 0;
        set(1, mode | vram_128k | (one_in(12) ? 8 : 0));
        vdp.write_debug(one_in(8) ? below(8) << 6 : 0);
    }

    void set_register() {
        const unsigned index = below(19);
        const unsigned value = below(256);
        switch (index) {
            case 0: set(0, (value & 0x30) | (one_in(8) ? 0 : 4)); break;
            case 1: set(1, display_on); break;
            case 12: set(12, (mode4_ ^ (one_in(4) ? 0x81 : 0)) | (value & 8)); break;
            case 11:
            case 17:
            case 18: set(index, one_in(2) ? 0 : value); break;
            default: set(index, value); break;
        }
    }

    std::mt19937 random_;
    unsigned mode4_;
    std::array<u8, 0x4000> bus_{};
};

}  // namespace scarab::vdp
