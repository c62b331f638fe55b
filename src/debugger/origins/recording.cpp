#include <algorithm>
#include <bit>

#include "debugger/origins/record.hpp"
#include "debugger/past/past.hpp"
#include "machine/machine.hpp"
#include "machine/memory.hpp"

namespace scarab::debugger {

namespace {

DmaRun dma_run_of(const Event& start, const vdp::Registers& registers) {
    switch (registers.dma_kind()) {
        case vdp::DmaKind::FromBus:
            return {DmaRun::Kind::Transfer,
                    {Space::M68k, registers.dma_bus_address()},
                    start.where,
                    2 * start.value};
        case vdp::DmaKind::Copy:
            return {DmaRun::Kind::Copy,
                    {Space::Vram, registers.dma_source_counter()},
                    start.where,
                    start.value};
        default:
            return {DmaRun::Kind::Fill,
                    {},
                    start.where,
                    start.where.space == Space::Vram ? start.value : 2 * start.value};
    }
}

class RunRecorder final : public Witness {
public:
    RunRecorder(Record& record, const Timeline& timeline, const Moment& until)
        : record_{record}, timeline_{timeline}, until_{until} {}

    void attend(Attention& attention, const Machine& machine) override {
        record_.run = machine.state().schedule.frame;
        record_.start = std::make_shared<Machine>(machine);
        attention.video_accesses = true;
        for (const Processor cpu : all_processors) {
            Attention::OfBus& bus = attention.buses[cpu];
            bus.every_instruction = true;
            bus.read = bus.written.set();
            bus.read_pages = bus.written_pages.set();
            keep_registers(cpu, machine);
            cpus_[cpu].rested_at = {.run = record_.run};
        }
        for (const u32 index : rom_cheat_accesses_) {
            Touch& touch = record_.accesses[index].touch;
            touch.value = peek(machine, touch.where).value_or(0);
            record_.accesses[index].lands = touch.value != touch.old;
        }
        if (until_ != Moment{.run = record_.run}) {
            write_ram_cheats(machine);
        }
    }

    void notice(const Event& event, const Sight& sight) override {
        const Processor cpu = processor_of(event.actor);
        const Machine& machine = sight.machine();
        switch (event.kind) {
            case Event::Kind::Instruction:
                if (cpus_[cpu].was_edited) {
                    keep_registers(cpu, machine);
                }
                begin_work(Author::Instruction, cpu, sight);
                record_.deeds.back().code = next_code(machine, cpu);
                break;
            case Event::Kind::Done: end_work(cpu, sight); break;
            case Event::Kind::Dma:
                record_.last_dma = dma_ = begin(Author::Dma, cpu, sight.moment, machine);
                record_.deeds[dma_].cause = cpus_[cpu].deed;
                record_.deeds[dma_].detail =
                    add(record_.dmas, dma_run_of(event, machine.state().vdp.registers));
                break;
            case Event::Kind::BusCycle:
            case Event::Kind::Borrowed:
            case Event::Kind::VideoAccess:
                if (event.direction != Direction::Fetch) {
                    add_accesses(event, sight);
                }
                break;
            default: break;
        }
    }

    void flowed(Processor cpu, const FlowEvent& event, const Sight& sight) override {
        using enum FlowEvent::Kind;
        if (event.kind == Interrupt || event.kind == Exception) {
            const u32 deed = work_of(cpu, sight);
            record_.deeds[deed].exception = add(record_.exceptions, event);
        } else if (event.kind == Reset && cpu == Processor::Z80 && cpus_.m68k.deed != none) {
            const u32 deed = add_reset(cpu, sight, {sight.machine().state(), cpu});
            record_.deeds[deed].cause = cpus_.m68k.deed;
        }
    }

    // An edit comes before the event at its moment, which may be the end of an instruction.
    void edited(const Change& change, const Sight& sight) override {
        const Machine& machine = sight.machine();
        for (const Processor cpu : all_processors) {
            if (!machine.inside_instruction(cpu)) {
                end_work(cpu, sight);
                keep_registers(cpu, machine);
            }
            cpus_[cpu].was_edited = true;
        }
        if (const auto* poke = std::get_if<Poke>(&change)) {
            add_poke(Author::User, *poke, sight.moment, machine);
        } else if (const auto* set = std::get_if<SetRegister>(&change)) {
            set_register(*set, sight);
        } else if (const auto* cheats = std::get_if<SetCheats>(&change)) {
            change_rom_cheats(joined(cheats_in(timeline_, sight.moment.run - 1), cheats->cheats),
                              sight);
        } else {
            RegisterValues after{machine.state(), Processor::M68k};
            after[Reg::Sr] = (after[Reg::Sr] & m68k_flags.mask) | 0x2700;
            after[Reg::Ssp] = sight.inspector.peek({Space::M68k, 0}, 4);
            after[Reg::Pc] = sight.inspector.peek({Space::M68k, 4}, 4);
            add_reset(Processor::M68k, sight, after);
        }
    }

private:
    using Author = Write::Author;
    using Kind = Record::Entry::Kind;
    static constexpr u32 none = Record::none;

    struct Cpu {
        u32 deed = none;  // under way
        u32 registers = none;
        bool was_edited = false;
        Moment rested_at;
        std::vector<u32> reached;  // accesses whose own bus cycle has yet to end
    };

    template <typename Item>
    static u32 add(std::vector<Item>& list, const Item& item) {
        list.push_back(item);
        return list.size() - 1;
    }

    void keep_registers(Processor cpu, const Machine& machine) {
        cpus_[cpu].registers = add(record_.registers, {machine.state(), cpu});
        cpus_[cpu].was_edited = false;
    }

    void enter(Kind kind, u32 deed, const Moment& moment, u32 access = none) {
        record_.deeds[deed].last_entry = add(record_.entries, {moment, deed, access, kind});
    }

    u32 begin(Author author, Processor cpu, const Moment& moment, const Machine& machine) {
        const u32 deed =
            add(record_.deeds, {.author = author,
                                .cpu = cpu,
                                .first_entry = static_cast<u32>(record_.entries.size()),
                                .before = cpus_[cpu].registers,
                                .frame = machine.state().schedule.frame});
        enter(Kind::Begin, deed, moment);
        return deed;
    }

    void begin_work(Author author, Processor cpu, const Sight& sight) {
        const u32 deed = begin(author, cpu, sight.moment, sight.machine());
        cpus_[cpu].deed = record_.deeds[deed].cause = deed;
    }

    // The entry to an interrupt is not announced.
    u32 work_of(Processor cpu, const Sight& sight) {
        if (cpus_[cpu].deed == none) {
            begin_work(Author::Exception, cpu, sight);
            record_.interrupts.push_back({cpus_[cpu].deed, cpus_[cpu].rested_at});
        }
        return cpus_[cpu].deed;
    }

    void end_with(u32 deed, const RegisterValues& after, const Moment& moment) {
        Record::Deed& ended = record_.deeds[deed];
        cpus_[ended.cpu].registers = ended.after = add(record_.registers, after);
        enter(Kind::End, deed, moment);
    }

    void end_work(Processor cpu, const Sight& sight) {
        if (const u32 deed = std::exchange(cpus_[cpu].deed, none); deed != none) {
            end_with(deed, {sight.machine().state(), cpu}, sight.moment);
            cpus_[cpu].rested_at = sight.moment;
        }
    }

    u32 add_reset(Processor cpu, const Sight& sight, const RegisterValues& after) {
        const u32 deed = begin(Author::Reset, cpu, sight.moment, sight.machine());
        record_.deeds[deed].exception = add(record_.exceptions, {.kind = FlowEvent::Kind::Reset});
        end_with(deed, after, sight.moment);
        return deed;
    }

    void set_register(const SetRegister& set, const Sight& sight) {
        if (is_vdp_register(*set.which)) {
            return;
        }
        const Holder holder = Holder::of(*set.which, sight.machine());
        const u32 deed = begin(Author::User, set.which->cpu, sight.moment, sight.machine());
        record_.deeds[deed].detail = add(record_.set_registers, holder);
        RegisterValues after{sight.machine().state(), set.which->cpu};
        after[holder.reg] &= ~holder.mask;
        after[holder.reg] |= set.value << std::countr_zero(holder.mask) & holder.mask;
        end_with(deed, after, sight.moment);
    }

    u32 add_access(u32 deed, const Moment& moment, const Record::Access& access) {
        const u32 index = add(record_.accesses, access);
        enter(Kind::Access, deed, moment, index);
        return index;
    }

    void add_poke(Author author, const Poke& poke, const Moment& moment, const Machine& machine) {
        const u32 deed = begin(author, Processor::M68k, moment, machine);
        for (u32 offset = 0; offset < poke.bytes.size(); ++offset) {
            const Location where = without_mirrors(machine, poke.start + offset);
            if (const auto old = peek(machine, where)) {
                add_access(deed, moment,
                           {{where, 1, 0, Direction::Write, poke.bytes[offset], *old}});
            }
        }
    }

    // What they become is seen once all the edits have been made.
    void change_rom_cheats(const std::vector<Cheat>& cheats, const Sight& sight) {
        for (const Cheat& cheat : cheats) {
            if (cheat.address < cartridge::address_space) {
                u32 index = record_.accesses.size();
                add_poke(Author::Cheat, {{Space::M68k, cheat.address}, cheat.bytes}, sight.moment,
                         sight.machine());
                while (index < record_.accesses.size()) {
                    rom_cheat_accesses_.push_back(index++);
                }
            }
        }
    }

    void write_ram_cheats(const Machine& machine) {
        for (const Cheat& cheat : cheats_in(timeline_, record_.run)) {
            if (cheat.address >= cartridge::address_space) {
                add_poke(Author::Cheat, {{Space::M68k, cheat.address}, cheat.bytes},
                         {.run = record_.run, .progress = 1}, machine);
            }
        }
    }

    void add_accesses(const Event& event, const Sight& sight) {
        const Touches touches{event, sight.machine()};
        if (event.actor == Actor::Dma) {
            if (dma_ == none) {
                dma_ = begin(Author::Dma, Processor::M68k, sight.moment, sight.machine());
            }
            for (const Touch& touch : touches) {
                add_access(dma_, sight.moment, {touch});
            }
            return;
        }
        const u32 deed = work_of(processor_of(event.actor), sight);
        std::vector<u32>& reached = cpus_[processor_of(event.actor)].reached;
        const bool is_cycle = event.kind == Event::Kind::BusCycle;
        const bool is_direct =
            is_cycle && touches.end() - touches.begin() == 1 && touches.begin()->size == event.size;
        for (const Touch& touch : touches) {
            reached.push_back(
                add_access(deed, sight.moment, {.touch = touch, .is_cycle = is_direct}));
        }
        if (!is_cycle) {
            return;
        }
        if (!is_direct) {
            const Touch cycle{event.where, event.size, 0, event.direction,
                              static_cast<u16>(event.value)};
            reached.push_back(
                add_access(deed, sight.moment, {.touch = cycle, .is_cycle = true, .lands = false}));
        }
        for (const u32 index : reached) {
            Record::Access& access = record_.accesses[index];
            access.bus_address = event.where.address + access.touch.offset;
            access.bus_size = event.size;
        }
        reached.clear();
    }

    Record& record_;
    const Timeline& timeline_;
    Moment until_;
    PerProcessor<Cpu> cpus_;
    u32 dma_ = none;
    std::vector<u32> rom_cheat_accesses_;
};

}  // namespace

void Record::make(Past& past, s64 frame) {
    [](auto&... lists) { (lists.clear(), ...); }(entries, deeds, accesses, registers, exceptions,
                                                 dmas, set_registers, interrupts);
    written_bytes_.reset();
    last_dma = none;
    last_frame = frame;
    const Moment& present = past.present().moment;
    const Moment until = frame >= present.run ? present : Moment::end_of(frame);
    RunRecorder recorder{*this, past.timeline(), until};
    past.replay(until.run, until, recorder);
}

std::vector<Cheat> cheats_in(const Timeline& timeline, s64 run) {
    const auto keyframe = timeline.keyframe_at_or_before(run);
    const std::vector<Cheat>* cheats = &keyframe->cheats.all();
    const auto edits = timeline.edits();
    for (std::size_t i = keyframe->edits_done; i < edits.size() && edits[i].moment.run <= run;
         ++i) {
        if (const auto* set = std::get_if<SetCheats>(&edits[i].change)) {
            cheats = &set->cheats;
        }
    }
    return *cheats;
}

}  // namespace scarab::debugger
