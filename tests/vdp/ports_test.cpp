#include <random>

#include "rig.hpp"
#include "support/state_checks.hpp"

namespace scarab::vdp {
namespace {

constexpr u32 fill_dma = 0x800000;
constexpr u32 copy_dma = 0xC00000;

TEST_CASE("Each memory reads back its own bits and takes the rest from the FIFO") {
    Rig rig;
    rig.write(code::write_vram, 0x100, {0x1234, 0x5678});
    rig.write(code::write_cram, 2, {0xFFFF});
    rig.write(code::write_vsram, 2, {0xFFFF});
    rig.command(code::read_vram, 0x100);
    CHECK(rig.read() == 0x1234);
    CHECK(rig.read() == 0x5678);
    rig.command(code::read_cram, 2);
    CHECK(rig.read() == 0x1EFE);
    rig.command(code::read_vsram, 2);
    CHECK(rig.read() == 0x17FF);
    rig.command(code::read_vram_byte, 0x102);
    CHECK(rig.read() == 0x1278);
}

TEST_CASE("A word to an odd VRAM address lands swapped") {
    Rig rig;
    rig.write(code::write_vram, 1, {0x1234});
    CHECK(rig.vram(0, 2) == std::vector{0x34, 0x12});
}

TEST_CASE("A status read ends a half-written command and the upper address stays") {
    Rig rig;
    rig.command(code::write_vram, 0x8000);
    rig.vdp.write_control(0x4010);
    rig.vdp.read_status();
    rig.vdp.write_control(0x4020);
    rig.put(0xABCD);
    rig.drain();
    CHECK(rig.state.vram_word(0x8020) == 0xABCD);
}

TEST_CASE("Data under a read code is dropped and a read under a write code never completes") {
    Rig rig;
    rig.write(code::read_vram, 0, {0x1234});
    CHECK(rig.state.vram_word(0) == 0);
    rig.command(code::write_vram, 0);
    CHECK_FALSE(rig.vdp.begin_data_read());
}

TEST_CASE("Outside mode 5 the registers above 10 ignore writes") {
    Rig rig;
    rig.set(1, 0);
    rig.set(10, 9);
    rig.set(15, 9);
    CHECK(rig.state.registers.line_interrupt_interval() == 9);
    CHECK(rig.state.registers.auto_increment() == 2);
}

TEST_CASE("The FIFO holds four words and shows it in the status") {
    Rig rig;
    rig.command(code::write_vram, 0);
    for (const unsigned flags : {0b10, 0b00, 0b00, 0b00}) {
        CHECK(bits<9, 8>(rig.vdp.read_status()) == flags);
        rig.vdp.write_data(0);
    }
    CHECK(bits<9, 8>(rig.vdp.read_status()) == 0b01);
    CHECK_FALSE(rig.vdp.is_over(Wait::FifoRoom));
}

TEST_CASE("A line has 16 or 18 free slots in the picture and 166 or 204 blanked") {
    const auto [mode, display, slots] =
        GENERATE(table<u8, u8, int>({{0x00, Rig::display_on, 16},
                                     {0x81, Rig::display_on, 18},
                                     {0x00, Rig::display_off, 166},
                                     {0x81, Rig::display_off, 204}}));
    // Steps in a line: a filled byte takes one slot, a VRAM word or a copied byte two.
    const auto [source, slots_a_step] =
        GENERATE(table<u32, int>({{fill_dma, 1}, {0, 2}, {copy_dma, 2}}));
    Rig rig;
    rig.set(12, mode);
    rig.set(1, display);
    rig.go_to_line(10);
    rig.start_dma(code::write_vram, 0, source, 0x1000);
    if (source == fill_dma) {
        rig.put(0);
    }
    rig.go_to_line(12);
    const int before = rig.state.registers.dma_length();
    rig.go_to_line(22);
    CHECK(before - rig.state.registers.dma_length() == 10 * slots / slots_a_step);
}

TEST_CASE("A DMA's source wraps inside 128 KB and its registers move on") {
    Rig rig;
    rig.start_dma(code::write_vram, 0, 0x01FFFF, 2);
    rig.wait(Wait::BusRelease);
    rig.drain();
    CHECK(rig.vram(0, 6) == std::vector{0xFF, 0xFF, 0, 0, 0, 0});
    CHECK(rig.state.registers.dma_length() == 0);
    CHECK(rig.state.registers.dma_bus_address() == 0x020002);
}

TEST_CASE("A DMA needs its enable bit and length 0 means 65536") {
    Rig rig;
    rig.set(1, 0x04);
    rig.start_dma(code::write_vram, 0, 0, 0);
    CHECK(rig.vdp.is_over(Wait::BusRelease));
    rig.set(1, Rig::display_off);
    rig.start_dma(code::write_vram, 0, 0, 0);
    rig.wait(Wait::BusRelease);
    rig.drain();
    CHECK(rig.state.vram_word(0xFFFE) == 0xFFFF);
}

TEST_CASE("A fill writes its word and then its high byte while the CPU runs on") {
    Rig rig;
    rig.set(15, 1);
    rig.start_dma(code::write_vram, 0, fill_dma, 4);
    rig.put(0x1234);
    CHECK(rig.vdp.is_over(Wait::BusRelease));
    CHECK(bit<1>(rig.vdp.read_status()));
    rig.pass(ticks_per_line);
    CHECK_FALSE(bit<1>(rig.vdp.read_status()));
    CHECK(rig.vram(0, 6) == std::vector{0x12, 0x34, 0x12, 0x12, 0x00, 0x12});
    CHECK(rig.state.registers.dma_source_counter() == 4);
}

TEST_CASE("A copy goes byte by byte whatever the code") {
    Rig rig;
    rig.write(code::write_vram, 0x10, {0x0102, 0x0304});
    rig.set(15, 1);
    rig.start_dma(code::write_cram, 0x20, copy_dma | 0x10, 4);
    rig.pass(ticks_per_line);
    CHECK(rig.vram(0x20, 5) == std::vector{1, 2, 3, 4, 0});
}

TEST_CASE("The V counter jumps so that a frame has 262 or 313 lines") {
    const auto [standard, mode, from, to] =
        GENERATE(table<VideoStandard, u8, u16, u16>({{VideoStandard::Ntsc, 0x04, 0xEA, 0x1E5},
                                                     {VideoStandard::Pal, 0x04, 0x102, 0x1CA},
                                                     {VideoStandard::Pal, 0x0C, 0x10A, 0x1D2}}));
    Rig rig{standard};
    rig.set(1, mode);
    rig.go_to_line(from);
    const Ticks start = rig.state.clock;
    rig.pass(ticks_per_line);
    CHECK(rig.vdp.read_hv_counter() == ((to & 0xFF) << 8 | 0xA5));
    rig.go_to_line(from);
    CHECK(rig.state.clock - start == lines_per_frame(standard) * ticks_per_line);
}

TEST_CASE("Interlaced fields alternate and double the V counter in mode 2") {
    Rig rig;
    rig.set(12, 0x87);
    rig.finish_frame();
    const Ticks start = rig.state.clock;
    const bool odd = bit<4>(rig.vdp.read_status());
    rig.go_to_line(0x81);
    CHECK(rig.vdp.read_hv_counter() >> 8 == 0x03);
    rig.finish_frame();
    CHECK(bit<4>(rig.vdp.read_status()) != odd);
    rig.finish_frame();
    CHECK(rig.state.clock - start == 525 * ticks_per_line);
}

TEST_CASE("Register 0 bit 1 freezes the HV counter") {
    Rig rig;
    rig.go_to_line(0x40);
    rig.set(0, 0x06);
    rig.pass(5000);
    CHECK(rig.vdp.read_hv_counter() == 0x40A5);
}

TEST_CASE("The status flags for blanking and the vertical interrupt rise on time") {
    const auto [mode, hblank_from, hblank_to, interrupt] =
        GENERATE(table<u8, int, int, int>({{0x00, 280, 860, 770}, {0x81, 228, 872, 788}}));
    Rig rig;
    rig.set(12, mode);
    rig.set(1, Rig::display_on);
    rig.go_to_line(0xDF);
    CHECK_FALSE(bit<3>(rig.vdp.read_status()));
    rig.go_to_line(0xE0);
    for (int tick = 0; tick < 1000; ++tick, rig.pass(1)) {
        const unsigned expected = (tick >= interrupt ? 0x80 : 0) | 0x08 |
                                  (tick >= hblank_from && tick < hblank_to ? 0x04 : 0);
        REQUIRE((rig.vdp.read_status() & 0x8C) == expected);
    }
}

TEST_CASE("The line counter reloads in blanking and on expiry and stays pending while disabled") {
    Rig rig;
    rig.set(10, 3);
    rig.go_to_line(0);
    rig.set(10, 9);
    rig.go_to_line(2);
    CHECK_FALSE(rig.state.line_interrupt_pending);
    rig.go_to_line(3);
    CHECK_FALSE(rig.vdp.raises_line_interrupt());
    rig.set(0, 0x14);
    CHECK(rig.vdp.raises_line_interrupt());
    rig.vdp.acknowledge_interrupt();
    rig.go_to_line(12);
    CHECK_FALSE(rig.vdp.raises_line_interrupt());
    rig.go_to_line(13);
    CHECK(rig.vdp.raises_line_interrupt());
}

TEST_CASE("A frame with no vertical blank ends where the counter wraps") {
    Rig rig{VideoStandard::Pal};
    rig.set(1, 0x2C);
    rig.go_to_line(230);
    rig.set(1, 0x24);
    CHECK(rig.finish_frame().height == 240);
    CHECK(rig.state.beam.v == Beam::last_line);
    CHECK_FALSE(rig.vdp.raises_frame_interrupt());
}

TEST_CASE("Random port traffic ends the same however finely the VDP catches up") {
    std::mt19937 random{GENERATE(1U, 2U, 3U)};
    Rig whole;
    Rig sliced;
    for (int step = 0; step < 3000; ++step) {
        const u32 kind = random() % 8;
        const auto value = static_cast<u16>(random());
        for (Rig* rig : {&whole, &sliced}) {
            if (kind < 4) {
                rig->vdp.write_control(kind < 2 ? value : 0x8000 | value % 0x1800);
            } else if (rig->vdp.is_over(Wait::FifoRoom)) {
                rig->vdp.write_data(value);
            }
        }
        const Ticks end = whole.state.clock + static_cast<Ticks>(random() % 3000);
        whole.vdp.catch_up(end);
        while (sliced.state.clock < end) {
            sliced.vdp.catch_up(
                std::min<Ticks>(end, sliced.state.clock + 1 + static_cast<Ticks>(random() % 200)));
        }
    }
    CHECK(first_difference(list_fields(whole.state), list_fields(sliced.state)) == std::nullopt);
    CHECK((whole.vdp.picture() == sliced.vdp.picture()));
    test::check_field_list(whole.state);
}

}  // namespace
}  // namespace scarab::vdp
