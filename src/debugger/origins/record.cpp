// Reading a record: which deed wrote a holder, and from what.
#include "debugger/origins/record.hpp"

#include <algorithm>
#include <set>

#include "debugger/symbols/label.hpp"
#include "m68k/exceptions.hpp"
#include "machine/machine.hpp"
#include "machine/memory.hpp"

namespace scarab::debugger {

namespace {

using WriteAuthor = Write::Author;

u32 value_of_bytes(const Holder& holder, auto byte_at) {
    const u32 size = std::min(holder.size, 4U);
    u32 value = 0;
    for (u32 i = 0; i < size; ++i) {
        value = value << 8 | byte_at(holder.start.space == Space::Z80 ? size - 1 - i : i);
    }
    return value;
}

void widen(std::optional<Holder>& holder, const Holder& more) {
    holder = holder ? spanning(*holder, more) : more;
}

std::vector<std::pair<u64, u32>> bytes_written_in(const Record& record) {
    std::vector<std::pair<u64, u32>> written;
    for (u32 entry = 0; entry < record.entries.size(); ++entry) {
        if (const u32 index = record.entries[entry].access; index != Record::none) {
            const Record::Access& access = record.accesses[index];
            const bool writes = access.lands && access.touch.direction == Direction::Write;
            for (u32 offset = 0; writes && offset < access.touch.size; ++offset) {
                written.emplace_back(place_order(access.touch.where + offset), entry);
            }
        }
    }
    std::ranges::sort(written);
    return written;
}

// One deed of a record, as far as its first `count` entries go.
class DeedReader {
public:
    DeedReader(const Record& record, u32 index, u32 count)
        : record_{record}, index_{index}, deed_{record.deeds[index]}, count_{count} {}

    [[nodiscard]] std::optional<Write> register_write(const Holder& holder) const {
        const u32 old_value = before()[holder];
        const u32 new_value = record_.registers[deed_.after][holder];
        Write write = blank(holder, deed_.last_entry);
        write.old_value = old_value;
        write.new_value = new_value;
        if (deed_.author == WriteAuthor::User) {
            write.target = record_.set_registers[deed_.detail];
            return write.target.shared_with(holder) ? std::optional{write} : std::nullopt;
        }
        const auto own = transfer_to(holder, own_flow());
        const auto entry = transfer_to(holder, entry_flow());
        // A fault leaves an instruction half done.
        const bool own_counts = own && (deed_.exception == Record::none || was_traced() ||
                                        (old_value != new_value && !entry));
        if (!entry && !own_counts) {
            return std::nullopt;
        }
        describe(write, entry ? *entry : *own, entry.has_value());
        return write;
    }

    [[nodiscard]] Write memory_write(const Holder& asked) const {
        const std::vector<u32> all = writes_to(asked);
        Holder holder = asked;
        if (asked.size > 4) {
            holder = *asked.shared_with(span_of(all));
            holder = holder.size > 4 ? *asked.shared_with(touch_at(all.back()).holder()) : holder;
        }
        const std::vector<u32> writes = asked.size > 4 ? writes_to(holder) : all;
        Write write = blank(holder, all.front());
        write.target = span_of(writes);
        write.old_value = value_round(holder, writes, false);
        write.new_value = value_round(holder, writes, true);
        if (deed_.author == WriteAuthor::Dma) {
            describe_dma(write, lasting(holder, writes));
        } else if (deed_.cause == index_) {
            describe_store(write, writes);
        }
        return write;
    }

    [[nodiscard]] std::vector<Write> intended_writes() const {
        const bool is_entry = deed_.author != WriteAuthor::Instruction;
        std::vector<Write> writes;
        for (const Transfer& transfer : is_entry ? entry_flow() : own_flow()) {
            Holder holder = transfer.target;
            if (holder.is_memory()) {
                holder.start = without_mirrors(*record_.start, holder.start);
            }
            Write& write = writes.emplace_back(blank(holder, deed_.first_entry + 1));
            describe(write, transfer, is_entry);
            write.target = holder;
            write.old_value = holder.is_memory() ? record_.value_after(holder, deed_.first_entry)
                                                 : before()[holder];
            write.new_value = record_.value_after(holder, deed_.last_entry + 1);
        }
        return writes;
    }

private:
    [[nodiscard]] const RegisterValues& before() const { return record_.registers[deed_.before]; }
    [[nodiscard]] const Record::Access& access_at(u32 entry) const {
        return record_.accesses[record_.entries[entry].access];
    }
    [[nodiscard]] const Touch& touch_at(u32 entry) const { return access_at(entry).touch; }

    [[nodiscard]] bool was_traced() const {
        return record_.exceptions[deed_.exception].vector == static_cast<u8>(m68k::Vector::Trace);
    }

    [[nodiscard]] DataFlow own_flow() const {
        return deed_.author == WriteAuthor::Instruction
                   ? data_flow_of(deed_.cpu, before(), deed_.code)
                   : DataFlow{};
    }

    [[nodiscard]] DataFlow entry_flow() const {
        return deed_.exception != Record::none
                   ? entry_data_flow(deed_.cpu, before(), record_.exceptions[deed_.exception])
                   : DataFlow{};
    }

    // The entries of those that are wanted.
    [[nodiscard]] std::vector<u32> accesses(u32 end, auto is_wanted) const {
        std::vector<u32> found;
        for (u32 i = deed_.first_entry; i < std::min(end, deed_.last_entry + 1); ++i) {
            const Record::Entry& entry = record_.entries[i];
            if (entry.deed == index_ && entry.access != Record::none && is_wanted(access_at(i))) {
                found.push_back(i);
            }
        }
        return found;
    }

    [[nodiscard]] std::vector<u32> writes_to(const Holder& holder) const {
        return accesses(count_, [&](const Record::Access& access) {
            return access.lands && access.touch.writes(holder);
        });
    }

    [[nodiscard]] Holder span_of(const std::vector<u32>& entries) const {
        std::optional<Holder> span;
        for (const u32 entry : entries) {
            widen(span, touch_at(entry).holder());
        }
        return *span;
    }

    // A DMA can write one byte thousands of times, and only the last counts.
    [[nodiscard]] std::vector<u32> lasting(const Holder& holder,
                                           const std::vector<u32>& writes) const {
        std::set<u32> lasts;
        for (u32 offset = 0; offset < holder.size; ++offset) {
            const auto last = std::find_if(writes.rbegin(), writes.rend(), [&](u32 entry) {
                return touch_at(entry).writes(Holder::memory(holder.start + offset, 1));
            });
            if (last != writes.rend()) {
                lasts.insert(*last);
            }
        }
        return {lasts.begin(), lasts.end()};
    }

    [[nodiscard]] u32 value_round(const Holder& holder, std::vector<u32> writes, bool after) const {
        const u32 count = after ? writes.back() + 1 : writes.front();
        if (after) {
            std::ranges::reverse(writes);
        }
        return value_of_bytes(holder, [&](u32 offset) -> u32 {
            const Holder byte = Holder::memory(holder.start + offset, 1);
            for (const u32 entry : writes) {
                if (const Touch& touch = touch_at(entry); touch.writes(byte)) {
                    return touch.byte_of(after ? touch.value : touch.old, byte.start.address);
                }
            }
            return record_.value_after(byte, count);
        });
    }

    // The latest moment that does not include that entry.
    [[nodiscard]] Moment moment_before(u32 entry) const {
        const auto& entries = record_.entries;
        if (entry >= entries.size()) {
            return entries.back().moment;
        }
        for (u32 i = entry; i-- > 0;) {
            if (entries[i].moment != entries[entry].moment) {
                return entries[i].moment;
            }
        }
        return entries[entry].moment.progress == 0 ? Moment::end_of(record_.run - 1)
                                                   : Moment{.run = record_.run};
    }

    [[nodiscard]] Write blank(const Holder& holder, u32 entry) const {
        Write write;
        write.author = deed_.author;
        write.site = record_.site_of(index_);
        write.frame = deed_.frame;
        write.before = moment_before(entry);
        write.position = {record_.run, entry};
        write.holder = holder;
        return write;
    }

    void describe(Write& write, const Transfer& transfer, bool is_entry) const {
        if (is_entry && deed_.author != WriteAuthor::Reset) {
            write.author = WriteAuthor::Exception;
            write.vector = record_.exceptions[deed_.exception].vector;
        }
        write.target = transfer.target;
        write.kind = transfer.kind;
        for (const Source& source : transfer.sources) {
            const Input& input = write.inputs.emplace_back(input_of(source));
            if (input.role == Role::Data && input.holder.size != source.holder.size) {
                write.kind = Transfer::Kind::Computed;
            }
        }
        std::ranges::stable_sort(write.inputs, {}, &Input::role);
    }

    // By way of the addresses on the CPU's own bus, which are those of its data flow.
    void describe_store(Write& write, const std::vector<u32>& writes) const {
        std::optional<Holder> on_bus;
        for (const u32 entry : writes) {
            const Record::Access& access = access_at(entry);
            const Holder part = *write.holder.shared_with(access.touch.holder());
            const bool is_doubled = access.touch.size > access.bus_size;
            const u32 offset = is_doubled ? 0 : part.start.address - access.touch.where.address;
            widen(on_bus, Holder::memory({space_of(deed_.cpu), access.bus_address + offset},
                                         is_doubled ? 1 : part.size));
        }
        const auto entry = transfer_to(*on_bus, entry_flow());
        const auto transfer = entry ? entry : transfer_to(*on_bus, own_flow());
        if (!transfer) {
            return;
        }
        const Holder touched = write.target;
        describe(write, *transfer, entry.has_value());
        const std::vector<u32> whole = accesses(count_, [&](const Record::Access& access) {
            const Location cycle{space_of(deed_.cpu), access.bus_address};
            return access.lands && access.touch.direction == Direction::Write &&
                   access.touch.where.space == touched.start.space &&
                   transfer->target.shared_with(Holder::memory(cycle, 1));
        });
        const bool is_compact = !whole.empty() && span_of(whole).size <= transfer->target.size;
        write.target = is_compact ? span_of(whole) : touched;
        if (write.kind == Transfer::Kind::Copy &&
            on_bus->size != touched.shared_with(write.holder)->size) {
            write.kind = Transfer::Kind::Computed;
        }
    }

    // Each word that a transfer or a copy writes is the one that it has just read.
    void describe_dma(Write& write, const std::vector<u32>& writes) const {
        if (deed_.detail != Record::none) {
            write.dma = record_.dmas[deed_.detail];
        }
        for (const u32 entry : writes) {
            u32 read = entry - 1;
            while (read > deed_.first_entry && record_.entries[read].deed != index_) {
                --read;
            }
            if (read == deed_.first_entry || touch_at(read).direction != Direction::Read) {
                return;
            }
            const Touch& from = touch_at(read);
            const Touch& to = touch_at(entry);
            Holder source = from.holder();
            if (const Holder part = *write.holder.shared_with(to.holder());
                from.value == to.value && from.size == to.size) {
                source =
                    Holder::memory(from.where + (part.start.address - to.where.address), part.size);
            }
            const u32 value = source.size == from.size
                                  ? from.value
                                  : from.byte_of(from.value, source.start.address);
            add_dma_input(write, {source, Role::Data, store_of(source, *record_.start), value,
                                  record_.entries[read].moment});
        }
    }

    static void add_dma_input(Write& write, const Input& input) {
        if (Input* last = write.inputs.empty() ? nullptr : &write.inputs.back();
            last != nullptr && last->holder.start + last->holder.size == input.holder.start &&
            last->holder.size + input.holder.size <= 4) {
            last->value = last->value << 8 * input.holder.size | input.value;
            last->holder.size += input.holder.size;
        } else {
            write.inputs.push_back(input);
        }
        const Input& only = write.inputs.front();
        write.kind = write.inputs.size() == 1 && only.value == write.new_value &&
                             only.holder.size == write.holder.size
                         ? Transfer::Kind::Copy
                         : Transfer::Kind::Computed;
    }

    [[nodiscard]] Input input_of(const Source& source) const {
        const Moment& begun = record_.entries[deed_.first_entry].moment;
        if (!source.holder.is_memory()) {
            return {source.holder, source.role, store_of(source.holder, *record_.start),
                    before()[source.holder], begun};
        }
        const auto reads_of = [&](u32 offset) {
            return accesses(Record::none, [&](const Record::Access& access) {
                return access.touch.direction == Direction::Read &&
                       source.holder.start.address + offset - access.bus_address <
                           access.touch.size;
            });
        };
        const auto landing = [&](u32 offset, u32 entry) {
            return touch_at(entry).where +
                   (source.holder.start.address + offset - access_at(entry).bus_address);
        };
        Input input{source.holder, source.role, {}, 0, begun};
        const std::vector<u32> first = reads_of(0);
        if (first.empty()) {  // it faulted before that
            input.holder.start = without_mirrors(*record_.start, source.holder.start);
            input.value = record_.value_after(input.holder, deed_.first_entry);
            input.store = store_of(input.holder, *record_.start);
            return input;
        }
        input.holder = Holder::memory(landing(0, first.front()), 1);
        input.moment = record_.entries[first.front()].moment;
        for (u32& size = input.holder.size; size < source.holder.size; ++size) {
            const std::vector<u32> next = reads_of(size);
            if (next.empty() || landing(size, next.front()) != input.holder.start + size) {
                break;
            }
        }
        input.value = value_of_bytes(input.holder, [&](u32 offset) {
            const u32 cycle = reads_of(offset).back();
            return touch_at(cycle).byte_of(touch_at(cycle).value, landing(offset, cycle).address);
        });
        // Nothing answers the Z80 in work RAM, or the 68000 in Z80 RAM without the bus.
        const bool is_answered =
            access_at(first.front()).lands &&
            !(deed_.cpu == Processor::Z80 && input.holder.start.space == Space::M68k &&
              input.holder.start.address >= cartridge::address_space);
        input.store = is_answered ? store_of(input.holder, *record_.start) : Input::Store::Port;
        return input;
    }

    const Record& record_;
    u32 index_;
    const Record::Deed& deed_;
    u32 count_;
};

}  // namespace

u32 Record::entries_until(const Moment& moment) const {
    const auto later = std::ranges::partition_point(
        entries, [&](const Entry& entry) { return !moment.is_before(entry.moment); });
    for (auto entry = later; entry != entries.begin() && !entry[-1].moment.is_before(moment);
         --entry) {
        if (entry[-1].moment == moment) {
            return entry - entries.begin();
        }
    }
    return later - entries.begin();
}

std::optional<Write> Record::last_write(const Holder& holder, u32 count, bool only_changes,
                                        WriteSieve& sieve) const {
    count = std::min<u32>(count, entries.size());
    for (u32 index = count; index-- > 0;) {
        const Entry& entry = entries[index];
        if (holder.is_memory()) {
            if (entry.kind == Entry::Kind::Access && accesses[entry.access].lands) {
                const Touch& touch = accesses[entry.access].touch;
                if (touch.writes(holder) && (!only_changes || touch.changes(holder))) {
                    return DeedReader{*this, entry.deed, count}.memory_write(holder);
                }
            }
            continue;
        }
        const Deed& deed = deeds[entry.deed];
        if (entry.kind != Entry::Kind::End || deed.cpu != processor_of(holder.reg)) {
            continue;
        }
        const bool changed = registers[deed.before][holder] != registers[deed.after][holder];
        const bool is_plain = deed.author == WriteAuthor::Instruction && deed.exception == none;
        if (changed ||
            (!only_changes &&
             (!is_plain || sieve.may_write(holder, registers[deed.before], deed.code)))) {
            if (auto write = DeedReader{*this, entry.deed, count}.register_write(holder)) {
                return write;
            }
        }
    }
    return std::nullopt;
}

std::optional<u32> Record::deed_at(Processor cpu, u32 count) const {
    for (u32 index = count; index-- > 0;) {
        const u32 deed = entries[index].deed;
        if (deeds[deed].cpu == cpu && deeds[deed].cause == deed) {
            return deed;
        }
    }
    return std::nullopt;
}

std::vector<Write> Record::intended_writes(u32 deed) const {
    return DeedReader{*this, deed, none}.intended_writes();
}

std::optional<Site> Record::site_of(u32 deed) const {
    const u32 index = deeds[deed].cause;
    if (index == none) {
        return std::nullopt;
    }
    const Deed& cause = deeds[index];
    Site site;
    site.moment = cause.author == WriteAuthor::Instruction
                      ? entries[cause.first_entry].moment
                      : std::ranges::find(interrupts, index, &Begun::deed)->moment;
    site.cpu = cause.cpu;
    site.pc = bits<23, 0>(registers[cause.before][pc_of(cause.cpu)]);
    site.frame = cause.frame;
    return site;
}

u32 Record::value_after(const Holder& holder, u32 count) const {
    count = std::min<u32>(count, entries.size());
    if (!holder.is_memory()) {
        const Processor cpu = processor_of(holder.reg);
        for (u32 index = count; index-- > 0;) {
            const Deed& deed = deeds[entries[index].deed];
            if (entries[index].kind == Entry::Kind::End && deed.cpu == cpu) {
                return registers[deed.after][holder];
            }
        }
        return RegisterValues{start->state(), cpu}[holder];
    }
    return value_of_bytes(holder,
                          [&](u32 offset) { return byte_after(holder.start + offset, count); });
}

u8 Record::byte_after(Location where, u32 count) const {
    if (!written_bytes_) {
        written_bytes_ = bytes_written_in(*this);
    }
    const auto& written = *written_bytes_;
    const u64 place = place_order(where);
    const auto later = std::ranges::lower_bound(written, std::pair{place, count});
    if (later != written.begin() && later[-1].first == place) {
        const Touch& last = accesses[entries[later[-1].second].access].touch;
        return last.byte_of(last.value, where.address);
    }
    if (later != written.end() && later->first == place) {
        const Touch& next = accesses[entries[later->second].access].touch;
        return next.byte_of(next.old, where.address);
    }
    return peek(*start, where).value_or(0);
}

}  // namespace scarab::debugger
