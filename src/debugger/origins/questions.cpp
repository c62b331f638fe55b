#include "debugger/origins/questions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>

#include "base/text.hpp"
#include "debugger/breakpoints/marking.hpp"
#include "debugger/origins/touches.hpp"
#include "debugger/past/past.hpp"
#include "debugger/places.hpp"
#include "debugger/session.hpp"
#include "debugger/variables/in_frame.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger {

namespace {

Result<Holder> range_holder(const Inspector& inspector, Location where, u32 length) {
    const Location start = inspector.without_mirrors(where);
    if (length == 0) {
        length = usual_length(start, inspector);
    }
    if (auto inside = check_range(inspector.machine(), start, length); !inside) {
        return inside.error();
    }
    return Holder::memory(start, length);
}

class LastEvent final : public Witness {
public:
    explicit LastEvent(const std::function<bool(const Event&)>& is_wanted)
        : is_wanted_{is_wanted} {}

    void notice(const Event& event, const Sight& sight) override {
        if (is_wanted_(event)) {
            found = sight.moment;
        }
    }

    std::optional<Moment> found;

private:
    const std::function<bool(const Event&)>& is_wanted_;
};

// Counts each instruction once, however many cycles it takes to read.
class ReadCounter final : public Witness {
public:
    struct Tally {
        Reader reader;
        Processor cpu = Processor::M68k;
        Moment last;
    };

    // A long DMA can begin a replay before the first frame.
    ReadCounter(const Holder& range, s64 first_frame) : range_{range}, first_frame_{first_frame} {}

    void attend(Attention& attention, const Machine& machine) override {
        attention_ = &attention;
        mark_range(attention, machine, range_.start, range_.size, Direction::Read);
    }

    void notice(const Event& event, const Sight& sight) override {
        const Processor cpu = processor_of(event.actor);
        if (event.kind == Event::Kind::Done) {
            finish(reading_[cpu]);
            attention_->buses[cpu].every_instruction = false;
        } else if (event.kind == Event::Kind::Dma) {
            finish(dma_);
            dma_ = begun(Actor::Dma, cpu, sight);
        } else if (const auto part = part_read(event, sight.machine());
                   part && sight.machine().state().schedule.frame >= first_frame_) {
            Reading& reading = event.actor == Actor::Dma ? dma_ : reading_[cpu];
            if (event.actor != Actor::Dma && !reading.read) {
                reading = begun(event.actor, cpu, sight);
                attention_->buses[cpu].every_instruction = true;
            }
            reading.read = reading.read ? spanning(*reading.read, *part) : part;
        }
    }

    void flowed(Processor cpu, const FlowEvent& event, const Sight& /*sight*/) override {
        reading_[cpu].is_interrupt = event.kind == FlowEvent::Kind::Interrupt;
    }

    // After `tallies`.
    [[nodiscard]] bool is_complete() const { return is_complete_; }

    // It ends the readings that are under way.
    [[nodiscard]] std::vector<Tally> tallies() {
        for (Reading* reading : {&reading_.m68k, &reading_.z80, &dma_}) {
            finish(*reading);
        }
        std::vector<Tally> all;
        for (const auto& [key, tally] : tallies_) {
            all.push_back(tally);
        }
        return all;
    }

private:
    struct Reading {
        Actor actor = Actor::M68k;
        Processor cpu = Processor::M68k;
        u32 pc = 0;
        std::optional<Moment> moment{};  // none for a DMA that began before the replay
        bool is_interrupt = false;
        std::optional<Holder> read{};
    };

    static Reading begun(Actor actor, Processor cpu, const Sight& sight) {
        return {actor, cpu, sight.inspector.pc(cpu), sight.moment};
    }

    [[nodiscard]] std::optional<Holder> part_read(const Event& event,
                                                  const Machine& machine) const {
        std::optional<Holder> read;
        for (const Touch& touch : Touches{event, machine}) {
            const auto part = range_.shared_with(touch.holder());
            if (part && touch.direction == Direction::Read) {
                read = read ? spanning(*read, *part) : part;
            }
        }
        return read;
    }

    void finish(Reading& reading) {
        if (const auto read = std::exchange(reading.read, std::nullopt); read && reading.moment) {
            const Location highest = read->start + (read->size - 1);
            const std::tuple key{reading.actor, reading.cpu, reading.is_interrupt,
                                 reading.is_interrupt ? read->start.address : reading.pc};
            if (tallies_.size() == most_readers && !tallies_.contains(key)) {
                is_complete_ = false;
                return;
            }
            Tally& tally = tallies_[key];
            Reader& reader = tally.reader;
            if (reader.count++ == 0) {
                reader.actor = reading.actor;
                reader.is_interrupt = reading.is_interrupt;
                reader.lowest = reader.highest = read->start;
            }
            reader.lowest.address = std::min(reader.lowest.address, read->start.address);
            reader.highest.address = std::max(reader.highest.address, highest.address);
            tally.cpu = reading.cpu;
            tally.last = *reading.moment;
        }
    }

    Holder range_;
    s64 first_frame_;
    Attention* attention_ = nullptr;
    PerProcessor<Reading> reading_;
    Reading dma_;
    std::map<std::tuple<Actor, Processor, bool, u32>, Tally> tallies_;
    bool is_complete_ = true;
};

}  // namespace

Result<Holder> parse_holder(const Session& session, std::string_view text, u32 length) {
    if (to_lower(text) == "sr.mask" && length == 0) {
        return interrupt_mask;
    }
    const Inspector inspector = session.inspector();
    const InFrame innermost{session, 0};
    const auto target = parse_target(text, innermost.context);
    if (!target) {
        const auto address = parse_address(text, innermost.context);
        return address
                   ? range_holder(inspector, address->where, length != 0 ? length : address->size)
                   : address.error();
    }
    if (length != 0) {
        return Error{fmt::format("{} has a size of its own; a length goes with an address", text)};
    }
    if (target->in_register == nullptr) {
        return range_holder(inspector, target->in_memory, target->bits / 8);
    }
    if (is_vdp_register(*target->in_register)) {
        return Error{fmt::format("\"vdp-registers {}\" shows who last wrote that register",
                                 target->in_register->index)};
    }
    const Holder whole = Holder::of(*target->in_register, inspector.machine());
    if (whole.is(Reg::R)) {
        return Error{"r counts every instruction, so it has no last writer"};
    }
    const auto low_bits = static_cast<u32>((u64{1} << target->bits) - 1);
    return Holder::of(whole.reg, whole.mask & low_bits << std::countr_zero(whole.mask));
}

Holder subject_of_line(const Line& line, Processor cpu) {
    const Disassembly& instruction = line.instruction;
    const MemoryOperand used = instruction.memory.empty()
                                   ? MemoryOperand{instruction.address, instruction.size}
                                   : instruction.memory.back();
    return Holder::memory({space_of(cpu), used.address}, std::max(used.size, 1U));
}

Write who_wrote(Past& past, const Holder& holder) {
    Tracer tracer{past};
    Write write = tracer.last_write(holder, past.present().moment);
    tracer.complete(write);
    return write;
}

std::optional<Site> who_caused(Past& past, const Moment& until,
                               const std::function<bool(const Event&)>& is_wanted, s64 earliest) {
    LastEvent last{is_wanted};
    past.search_back(
        until, last, [&] { return last.found.has_value(); }, {}, earliest);
    return last.found ? past.site_at(processor_of(last.found->actor), *last.found) : std::nullopt;
}

History history_of(Past& past, const Holder& holder, std::size_t most, bool only_changes) {
    Tracer tracer{past};
    const Moment& now = past.present().moment;
    History history;
    Write write = only_changes ? tracer.last_change(holder, now) : tracer.last_write(holder, now);
    while (write.happened() && history.writes.size() < most) {
        history.has_gaps |= write.may_be_superseded;
        history.writes.push_back(write);
        write = tracer.previous(holder, write, only_changes);
    }
    history.is_complete = !write.happened();
    history.has_gaps |= history.is_complete && write.may_be_superseded;
    std::vector<Site*> sites;
    for (Write& found : history.writes) {
        if (found.site) {
            sites.push_back(&*found.site);
        }
    }
    tracer.complete(sites, Tracer::Stacks::AsListed);
    return history;
}

Readers who_reads(Past& past, Location start, u32 length, s64 frames) {
    const Scene& present = past.present();
    Readers result;
    // A frame that has yet to begin is not one of them.
    result.last_frame = std::max(
        past.first_run(), present.inspector.beam().frame - (present.moment.progress == 0 ? 1 : 0));
    result.first_frame =
        std::max(past.first_run(), frames == 0 ? 0 : result.last_frame + 1 - frames);
    ReadCounter counter{Holder::memory(present.inspector.without_mirrors(start), length),
                        result.first_frame};
    past.replay(result.first_frame, present.moment, counter);

    auto tallies = counter.tallies();
    result.is_complete = counter.is_complete();
    std::ranges::sort(tallies, {}, [](const auto& tally) { return tally.last.run; });
    Tracer tracer{past};
    std::vector<Site*> sites;
    result.readers.reserve(tallies.size());
    for (const auto& [reader, cpu, last] : tallies) {
        if (const auto site = tracer.site_at(cpu, last)) {
            sites.push_back(&(result.readers.emplace_back(reader).site = *site));
        }
    }
    tracer.complete(sites, Tracer::Stacks::AsListed);
    std::ranges::sort(result.readers, {}, [](const Reader& reader) {
        return std::tuple{~reader.count, reader.site.cpu, reader.site.pc, reader.actor};
    });
    return result;
}

}  // namespace scarab::debugger
