// The 68000's address map, which a DMA and the Z80's bank window use too.
#pragma once

#include "m68k/bus.hpp"
#include "m68k/wait_loop.hpp"
#include "machine/observer.hpp"
#include "machine/wiring.hpp"

namespace scarab {

class MainBus final : public m68k::Bus, public vdp::DmaSource {
public:
    explicit MainBus(const Wiring& wiring) : wiring_{wiring}, state_{wiring.state} {}

    // For after a change to the cartridge's state, or to what is being watched.
    void map_pages();

    void power_on();
    // The reset button: it reaches both CPUs, the FM chip and the cartridge. The I/O chip keeps its
    // registers, which is how start-up code tells a reset from power-on.
    void press_reset();

    u16 fetch_word(u32 address) override;
    u8 read_byte(u32 address, m68k::Space space) override;
    u16 read_word(u32 address, m68k::Space space) override;
    void write_byte(u32 address, u8 value) override;
    void write_word(u32 address, u16 value) override;
    void write_after_test(u32 address, u8 value) override;
    void acknowledge_interrupt(int level) override;
    [[nodiscard]] std::optional<m68k::SteadyWord> foresee(u32 address, u16 tested,
                                                          u16 undriven) const override;

    u16 read_for_dma(u32 address) override;
    [[nodiscard]] std::span<const u8> bytes_for_dma(u32 address) override;
    void resume_after_dma(Ticks time);

    u8 read_for_z80(u32 address);
    // The same at less cost, or null unless it is ROM that nobody watches and no DMA is in the way.
    const u8* read_rom_for_z80(u32 address);
    [[gnu::noinline]] void write_for_z80(u32 address, u8 value);

    u8 cartridge_written = 0;  // like `written`
    m68k::WaitLoop wait_loop;

private:
    // One bus cycle. A byte travels on its own half of the bus; written, it appears on both.
    struct Cycle {
        u32 address = 0;
        bool word = false;
        bool by_z80 = false;
        Ticks time = 0;  // when the device sees it
    };

    [[nodiscard]] Cycle m68k_cycle(u32 address, bool word) const;
    void end_m68k_cycle(const Cycle& cycle);
    Cycle z80_cycle(u32 address);
    void lend_bus_to_z80();
    void delay(const Cycle& cycle, Ticks until);
    [[nodiscard]] u16 open_bus(const Cycle& cycle) const;
    [[gnu::cold]] u16 lock_up(const Cycle& cycle, LockUp::Cause cause);

    void start_m68k(Ticks time);
    u16 read_for_m68k(u32 address, bool word, Direction direction);
    void write_for_m68k(u32 address, bool word, u16 value);
    [[gnu::noinline]] u16 read(const Cycle& cycle);
    [[gnu::noinline]] void write(const Cycle& cycle, u16 value);
    [[nodiscard]] u16 read_memory(u32 address) const;

    // main_bus_ports.cpp
    u16 read_z80_area(const Cycle& cycle);
    void write_z80_area(const Cycle& cycle, u16 value);
    bool enter_z80_area(const Cycle& cycle);
    [[nodiscard]] bool reaches_tmss(const Cycle& cycle) const;
    u16 read_system_area(const Cycle& cycle);
    void write_system_area(const Cycle& cycle, u16 value);
    void set_z80_reset(bool held, Ticks now);
    [[gnu::noinline]] bool stall_for_vdp(const Cycle& cycle, vdp::Wait wait);
    u16 read_vdp(const Cycle& cycle);
    void write_vdp_control(const Cycle& cycle, u16 value);
    void write_vdp(const Cycle& cycle, u16 value);

    Wiring wiring_;
    MachineState& state_;
    std::array<const u8*, page_count> memory_pages_{};  // watched or not
};

}  // namespace scarab
