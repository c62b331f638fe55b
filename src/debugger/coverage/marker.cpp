#include "debugger/coverage/marker.hpp"

#include "m68k/disassembler.hpp"
#include "m68k/opcode.hpp"
#include "machine/address_map.hpp"
#include "machine/machine.hpp"
#include "machine/memory.hpp"

namespace scarab::debugger::coverage {

namespace {

constexpr u32 outside_the_rom = 0x80000000;
constexpr u32 vector_table_size = 0x100;

class UnnamedCode final : public CodeView {
public:
    explicit UnnamedCode(const Machine& machine) : machine_{machine} {}

    [[nodiscard]] u8 byte_at(u32 address) const override {
        return peek(machine_, {Space::M68k, address}).value_or(0);
    }
    [[nodiscard]] std::string name_of(u32 /*address*/) const override { return {}; }

private:
    const Machine& machine_;
};

u8 mark_for_write_to(u32 address) {
    switch (area_of(address)) {
        case Area::Vdp: return bits<4, 0>(address) < 4 ? rom_mark::video : 0;
        case Area::Z80: return z80_map::local_address(address) < z80_map::fm ? rom_mark::z80 : 0;
        default: return 0;
    }
}

// As `m68k::State::registers` counts them.
u32 register_index(m68k::Mode mode, u32 number) {
    return mode == m68k::Mode::AddressRegister ? 8 + number : number;
}

}  // namespace

// Writes to RAM go through the page table, so only those to ports are reported.
Marker::Marker(RomMarks& marks) : marks_{marks} {
    Attention::OfBus& bus = attention_.buses.m68k;
    bus.any_executed = true;
    bus.executed.set();
    bus.read.set();
    bus.written.set();
    for (u32 page = 0; page < cartridge::address_space / cartridge::page_size; ++page) {
        bus.read_pages.set(page);
    }
}

// The reset sequence, which reads the first two vectors, belongs to no run.
void Marker::watch(const Machine& machine) {
    machine_ = &machine;
    if (machine.state().schedule.frame == 0) {
        marks_.add(offset_at(0), rom_mark::read, 8);
        marks_.add(offset_at(bits<23, 0>(machine.pc(Processor::M68k))), rom_mark::entry);
    }
}

u32 Marker::offset_at(u32 address) const {
    return rom_offset_at(*machine_, {Space::M68k, address}).value_or(outside_the_rom | address);
}

bool Marker::holds_at(const Event& event) {
    if (event.where.space != Space::M68k) {
        return false;
    }
    const bool is_access =
        event.kind == Event::Kind::BusCycle || event.kind == Event::Kind::Borrowed;
    if (event.kind == Event::Kind::Instruction) {
        end_instruction();
        begin_instruction(event.where.address);
    } else if (is_access && event.direction == Direction::Read) {
        note_read(event);
    } else if (is_access && event.direction == Direction::Write && event.actor == Actor::M68k) {
        deeds_.sent |= mark_for_write_to(event.where.address);
    }
    return false;
}

void Marker::begin_instruction(u32 address) {
    const m68k::State& cpu = machine_->state().m68k;
    deeds_.offset = offset_at(address);
    deeds_.opcode = cpu.next_opcode;
    deeds_.extension = cpu.prefetched;
    if (deeds_.offset < marks_.size() && (marks_.at(deeds_.offset) & rom_mark::start) == 0) {
        marks_.add(deeds_.offset, rom_mark::code,
                   m68k::disassemble(UnnamedCode{*machine_}, address).size);
        marks_.add(deeds_.offset, rom_mark::start);
    }
}

void Marker::note_read(const Event& event) {
    const RomSpan read{offset_at(event.where.address), event.size};
    if (read.offset >= outside_the_rom) {
        return;
    }
    if (event.actor != Actor::M68k) {
        marks_.add(read.offset, event.actor == Actor::Dma ? rom_mark::video : rom_mark::z80,
                   read.length);
    } else if (read.offset < vector_table_size) {
        marks_.add(read.offset, rom_mark::read, read.length);  // most are no instruction's
    } else if (deeds_.read_count < deeds_.reads.size()) {
        deeds_.reads[deeds_.read_count++] = read;
    }
}

// Arithmetic leaves a register's origin alone: a cell of a map is sent with a base tile added.
void Marker::end_instruction() {
    const m68k::Opcode opcode{deeds_.opcode};
    const u32 line = bits<15, 12>(opcode.word);
    if (line >= 1 && line <= 3) {
        follow_move();
    } else if ((opcode.word & 0xFB80) == 0x4880 && m68k::is_memory(opcode.ea_mode())) {
        follow_movem();
    } else if (line == 7) {  // MOVEQ
        loaded_from_[opcode.upper_register()] = {};
    } else if ((opcode.word & 0xFF38) == 0x4200) {  // CLR Dn
        loaded_from_[opcode.ea_register()] = {};
    } else if ((opcode.word & 0xF1C0) == 0x41C0) {  // LEA
        loaded_from_[register_index(m68k::Mode::AddressRegister, opcode.upper_register())] = {};
    } else if (opcode.word == 0x4E73) {  // RTE
        loaded_from_ = before_interrupt_;
    }
    for (std::size_t i = 0; i < deeds_.read_count; ++i) {
        sweeps_.add(deeds_.reads[i], deeds_.offset, machine_->state().m68k.clock);
    }
    deeds_.offset = outside_the_rom;
    deeds_.opcode = 0;
    deeds_.sent = 0;
    deeds_.read_count = 0;
}

RomSpan Marker::span_of_reads(std::size_t first, std::size_t count) const {
    if (count == 0 || first + count > deeds_.read_count) {
        return {};
    }
    const RomSpan& one = deeds_.reads[first];
    return {std::min(one.offset, deeds_.reads[first + count - 1].offset),
            static_cast<u32>(one.length * count)};
}

void Marker::follow_move() {
    const m68k::Opcode opcode{deeds_.opcode};
    const bool is_long = bits<15, 12>(opcode.word) == 2;
    const RomSpan origin =
        m68k::is_register(opcode.ea_mode())
            ? loaded_from_[register_index(opcode.ea_mode(), opcode.ea_register())]
            : span_of_reads(0, is_long ? 2 : 1);
    if (m68k::is_register(opcode.move_destination())) {
        loaded_from_[register_index(opcode.move_destination(), opcode.upper_register())] = origin;
    } else if (deeds_.sent != 0) {
        marks_.add(origin.offset, deeds_.sent, origin.length);
    }
}

void Marker::follow_movem() {
    const m68k::Opcode opcode{deeds_.opcode};
    const bool loads = bit<10>(opcode.word);
    const bool backwards = opcode.ea_mode() == m68k::Mode::PreDecrement;
    const std::size_t words = bit<6>(opcode.word) ? 2 : 1;
    std::size_t taken = 0;
    for (std::size_t index = 0; index < register_count; ++index) {
        if (!bit<0>(deeds_.extension >> (backwards ? register_count - 1 - index : index))) {
            continue;
        }
        if (loads) {
            loaded_from_[index] = span_of_reads(taken, words);
            taken += words;
        } else {
            marks_.add(loaded_from_[index].offset, deeds_.sent, loaded_from_[index].length);
        }
    }
    if (loads) {
        deeds_.read_count = std::min(deeds_.read_count, taken);
    }
}

// A handler gives back the registers that it found.
void Marker::flowed(Processor cpu, const FlowEvent& event) {
    using enum FlowEvent::Kind;
    if (cpu != Processor::M68k || event.kind == Return || event.kind == StackLoad ||
        event.kind == Reset) {
        return;
    }
    marks_.add(offset_at(bits<23, 0>(event.to)), rom_mark::entry);
    if (event.kind != Call) {
        end_instruction();
        before_interrupt_ = loaded_from_;
    }
}

void Marker::run_ended(const Machine& machine) {
    end_instruction();
    sweeps_.settle(machine.state().m68k.clock);
}

}  // namespace scarab::debugger::coverage
