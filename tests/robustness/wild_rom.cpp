#include "robustness/wild_rom.hpp"

#include "cartridge/board.hpp"
#include "support/rom_image.hpp"

namespace scarab::robustness {

namespace {

struct PortRange {
    u32 first;
    u32 count;
};

constexpr auto m68k_ports = std::to_array<PortRange>({
    {0xC00000, 0x20},      // the VDP, its counter, the PSG and the debug register
    {0xC00000, 8},         // its two main ports
    {0xA04000, 4},         // FM
    {0xA00000, 0x10000},   // the Z80's space
    {0xA06000, 2},         // its bank
    {0xA10000, 0x20},      // pads
    {0xA11100, 2},         // BUSREQ
    {0xA11200, 2},         // RESET
    {0xA130F0, 0x10},      // mappers
    {0xA14000, 0x102},     // TMSS
    {0x200000, 4},         // EEPROMs
    {0x200000, 0x200000},  // save RAM and banks
    {0x300000, 2},
    {0xFF0000, 0xF000},
});

constexpr auto z80_ports = std::to_array<PortRange>(
    {{0x4000, 4}, {0x4000, 4}, {0x6000, 1}, {0x7F00, 0x20}, {0x7F11, 1}, {0x8000, 0x8000}});

class WildProgram {
public:
    explicit WildProgram(std::mt19937& random) : random_{random} {
        for (u32 vector = 1; vector < 64; ++vector) {
            image_.number(4 * vector, entry);
        }
        put({0x2038, next_step, 0x4FF8, 0xFE00});  // move.l next_step,d0; lea $FE00,sp
        put({0x0280, 0x0001, 0xFFFE, 0x6704});     // andi.l #$1FFFE,d0; beq over the jump
        put({0x2040, 0x4ED0});                     // movea.l d0,a0; jmp (a0)
    }

    Bytes finished(Wildness wildness) && {
        while (end_ < rom_size - longest_step) {
            put({0x21FC, 0, 0, next_step});  // move.l #its end,next_step
            const u32 place_of_end = end_ - 6;
            wildness == Wildness::Code&& any(3) == 0 ? put_code() : put_port_step();
            image_.number(place_of_end, end_);
        }
        put({0x42B8, next_step, 0x4EF8, entry});  // clr.l next_step; jmp entry
        return std::move(image_.bytes);
    }

private:
    static constexpr u32 rom_size = 0x20000;
    static constexpr u32 longest_step = 0x1000;
    static constexpr u32 entry = 0x200;
    static constexpr u32 next_step = 0xFFF0;
    static constexpr u32 vdp_data = 0xC00000;
    static constexpr u32 vdp_control = 0xC00004;

    u32 any(u32 below) { return random_() % below; }
    u32 any_of(std::span<const PortRange> ranges) {
        const PortRange& range = ranges[any(ranges.size())];
        return range.first + any(range.count);
    }

    void put(std::initializer_list<u32> words) {
        for (const u32 word : words) {
            store_be16(&image_.bytes[std::exchange(end_, end_ + 2)], static_cast<u16>(word));
        }
    }
    void write_byte(u32 address, u32 value) { put({0x13FC, value & 0xFF, address >> 16, address}); }
    void write_word(u32 address, u32 value) { put({0x33FC, value, address >> 16, address & ~1U}); }
    void hold_z80(bool held) {
        write_word(0xA11100, held ? 0x100 : 0);
        write_word(0xA11200, 0x100);
    }

    void put_port_step() {
        const u32 port = any_of(m68k_ports);
        const u32 value = any(0x10000);
        switch (any(16)) {
            case 0:
            case 1: write_byte(port, value); break;
            case 2: write_word(port, value); break;
            case 3: put({0x1039, port >> 16, port}); break;                       // move.b port,d0
            case 4: put({0x2039, port >> 16, port & ~1U}); break;                 // move.l port,d0
            case 5: put({0x46FC, 0x2000 | (value & 0x700)}); break;               // move #,sr
            case 6: put({0x303C, value >> any(12) >> 5, 0x51C8, 0xFFFE}); break;  // a delay
            case 7: put_dma(); break;
            case 8:
            case 9: put_vdp_data(); break;
            case 10:
            case 11: put_fm_writes(); break;
            case 12: put_z80_program(); break;
            case 13: write_word(vdp_control, 0x8144 | (value & 0xFF)); break;  // a picture
            default: write_word(vdp_control, 0x8000 | any(24) << 8 | (value & 0xFF)); break;
        }
    }

    void put_dma() {
        write_word(vdp_control, 0x8114 | any(0x100));
        for (u32 number = 19; number < 24; ++number) {
            write_word(vdp_control, 0x8000 | number << 8 | any(number == 20 ? 1 + any(32) : 0x100));
        }
        write_word(vdp_control, any(2) << 15 | 0x4000 | any(0x4000));
        write_word(vdp_control, 0x80 | any(0x80));
        write_word(vdp_data, random_());
    }

    void put_vdp_data() {
        write_word(vdp_control, any(2) << 15 | 0x4000 | any(0x4000));
        write_word(vdp_control, any(0x20));
        for (u32 count = any(24); count > 0; --count) {
            write_word(vdp_data, random_());
        }
    }

    void put_fm_writes() {
        hold_z80(true);
        for (u32 count = any(24); count > 0; --count) {
            const u32 port = 0xA04000 + 2 * any(2);
            write_byte(port, 0x20 + any(any(3) == 0 ? 0x10 : 0xA0));
            write_byte(port + 1, random_());
        }
        hold_z80(false);
    }

    void put_z80_program() {
        hold_z80(true);
        write_word(0xA11200, 0);
        write_word(0xA11200, 0x100);
        u32 address = 0xA00000;
        for (u32 count = any(24); count > 0; --count) {
            const u32 port = any_of(z80_ports);
            // Anything, and then ld (port),a or ld a,(port).
            for (const u32 byte : {any(0x100), any(0x100), 0x32 + 8 * any(2), port, port >> 8}) {
                write_byte(address++, byte);
            }
        }
        write_byte(address, 0xC7);  // rst 0
        hold_z80(false);
    }

    void put_code() {
        const u32 port = any_of(m68k_ports) & ~1U;
        put({0x207C | any(7) << 9, port >> 16, port});  // movea.l #port,aN
        for (u32 count = 1 + any(8); count > 0; --count) {
            put({any(0x10000)});
        }
    }

    std::mt19937& random_;
    test::RomImage image_{rom_size};
    u32 end_ = entry;
};

Bytes noise_rom(std::mt19937& random) {
    test::RomImage image{0x400 + random() % 0x20000};
    std::ranges::generate(image.bytes, std::ref(random));
    // Half of them have vectors that lead somewhere.
    for (u32 vector = random() % 2 == 0 ? 63 : 1; vector > 0; --vector) {
        image.number(4 * vector, random() % image.bytes.size() & ~1U);
    }
    return image.number(0, 0xFFFE00).text(0x100, "SEGA").bytes;
}

}  // namespace

Bytes wild_rom(Wildness wildness, std::mt19937& random) {
    return wildness == Wildness::Noise ? noise_rom(random) : WildProgram{random}.finished(wildness);
}

PlayOptions wild_console(std::mt19937& random) {
    const auto boards = cartridge::all_boards();
    const auto any_device = [&] {
        return static_cast<PortDevice>(random() % port_device_names.size());
    };
    PlayOptions options;
    options.board = boards[random() % boards.size()].name;
    options.region = random() % 2 == 0 ? Region::Us : Region::Europe;
    options.pad = random() % 2 == 0 ? PadKind::ThreeButton : PadKind::SixButton;
    options.ports = Ports{}.with(0, any_device());
    options.ports = options.ports->with(1, any_device());
    options.fm = random() % 2 == 0 ? ym2612::Model::Ym2612 : ym2612::Model::Ym3438;
    options.tmss = random() % 16 == 0;
    return options;
}

}  // namespace scarab::robustness
