#include "debugger/origins/data_flow.hpp"

#include <algorithm>
#include <bit>

#include "debugger/origins/flow_builder.hpp"
#include "debugger/origins/snapshot.hpp"
#include "m68k/exceptions.hpp"

namespace scarab::debugger {

namespace {

// Where a byte of memory stands in its holder's value.
u32 lane_of_byte(const Holder& holder, u32 offset) {
    return 0xFFU << 8 * (holder.start.space == Space::Z80 ? offset : holder.size - 1 - offset);
}

// The bits of the whole's value, moved down to bit 0, that the part has.
u32 lanes_of(const Holder& whole, const Holder& part) {
    if (!whole.is_memory()) {
        return (part.mask & whole.mask) >> std::countr_zero(whole.mask);
    }
    u32 lanes = 0;
    for (u32 offset = 0; offset < whole.size; ++offset) {
        if (part.shared_with(Holder::memory(whole.start + offset, 1))) {
            lanes |= lane_of_byte(whole, offset);
        }
    }
    return lanes;
}

std::optional<Holder> part_in_lanes(const Holder& whole, u32 lanes) {
    if (!whole.is_memory()) {
        return whole.shared_with(Holder::of(whole.reg, lanes << std::countr_zero(whole.mask)));
    }
    std::optional<Holder> part;
    for (u32 offset = 0; offset < whole.size; ++offset) {
        if ((lanes & lane_of_byte(whole, offset)) != 0) {
            const Location start = part ? part->start : whole.start + offset;
            part = Holder::memory(start, whole.start.address + offset + 1 - start.address);
        }
    }
    return part;
}

bool has_data(const std::vector<Source>& sources) {
    return std::ranges::find(sources, Role::Data, &Source::role) != sources.end();
}

void enter_m68k_handler(FlowBuilder& flow, const FlowEvent& event) {
    constexpr u32 trace_and_supervisor = 0xA000;
    const auto stacked = [&](u32 below_slot, u32 size) {
        return Holder::memory({Space::M68k, bits<23, 0>(event.slot - below_slot)}, size);
    };
    const bool masks = event.kind != FlowEvent::Kind::Exception;
    flow.set(Holder::of(Reg::Sr, trace_and_supervisor | (masks ? interrupt_mask.mask : 0)));
    if (event.kind == FlowEvent::Kind::Reset) {
        flow.copy(Holder::of(Reg::Ssp), Holder::memory({Space::M68k, 0}, 4));
        flow.copy(Holder::of(Reg::Pc), Holder::memory({Space::M68k, 4}, 4));
        return;
    }
    flow.step(Holder::of(Reg::Ssp));
    flow.set(stacked(0, 4));
    flow.copy(stacked(2, 2), Holder::of(Reg::Sr));
    if (event.vector == static_cast<u8>(m68k::Vector::AddressError)) {
        flow.set(stacked(4, 2));
        flow.set(stacked(8, 4));
        flow.set(stacked(10, 2));
    }
    flow.copy(Holder::of(Reg::Pc), Holder::memory({Space::M68k, 4U * event.vector}, 4));
}

void enter_z80_handler(FlowBuilder& flow, const RegisterValues& registers, const FlowEvent& event) {
    for (const Reg reg : {Reg::Iff1, Reg::Iff2, Reg::Z80Pc}) {
        flow.set(Holder::of(reg));
    }
    if (event.kind == FlowEvent::Kind::Reset) {
        for (const Reg reg : {Reg::I, Reg::R, Reg::Im}) {
            flow.set(Holder::of(reg));
        }
        return;
    }
    flow.step(Holder::of(Reg::Sp));
    flow.set(Holder::memory({Space::Z80, event.slot}, 2));
    if (registers[Reg::Im] == 2) {
        Operand vector{Holder::memory({Space::Z80, registers[Reg::I] << 8 | 0xFF}, 2)};
        vector.base = Holder::of(Reg::I);
        flow.copy(Holder::of(Reg::Z80Pc), vector);
    }
}

}  // namespace

Transfer Transfer::narrowed_to(const Holder& part) const {
    Transfer narrow{target.shared_with(part).value_or(target), kind, {}};
    if (kind != Kind::Copy && kind != Kind::Bitwise) {
        narrow.sources = sources;
        return narrow;
    }
    const u32 lanes = lanes_of(target, narrow.target);
    for (const Source& source : sources) {
        if (source.role != Role::Data) {
            narrow.sources.push_back(source);
        } else if (const auto used = part_in_lanes(source.holder, lanes)) {
            narrow.sources.push_back({*used});
        }
    }
    narrow.kind = has_data(narrow.sources) ? kind : Kind::Constant;
    return narrow;
}

std::optional<Transfer> transfer_to(const Holder& holder, const DataFlow& flow) {
    std::optional<Transfer> whole;
    for (const Transfer& transfer : flow) {
        if (!transfer.target.shared_with(holder)) {
            continue;
        }
        Transfer part = transfer.narrowed_to(holder);
        part.target = transfer.target;
        if (!whole) {
            whole = std::move(part);
            continue;
        }
        whole->target = spanning(whole->target, part.target);
        if (part.kind != Transfer::Kind::Constant || whole->kind != part.kind) {
            whole->kind = Transfer::Kind::Computed;
        }
        for (const Source& source : part.sources) {
            const auto same = std::ranges::find_if(whole->sources, [&](const Source& known) {
                return known.role == source.role && !source.holder.is_memory() &&
                       known.holder.is(source.holder.reg);
            });
            if (same != whole->sources.end()) {
                same->holder = spanning(same->holder, source.holder);
            } else {
                whole->sources.push_back(source);
            }
        }
    }
    return whole;
}

void FlowBuilder::add(const Operand& target, Transfer::Kind kind,
                      std::initializer_list<Operand> operands) {
    if (!target.holder || *target.holder == Holder::of(target.holder->reg, 0)) {
        return;
    }
    std::vector<Source> sources;
    const auto use = [&](const std::optional<Holder>& holder, Role role) {
        if (holder && (holder->is_memory() || holder->mask != 0) &&
            std::ranges::find(sources, Source{*holder, role}) == sources.end()) {
            sources.push_back({*holder, role});
        }
    };
    for (const Operand& operand : operands) {
        use(operand.holder, operand.role);
    }
    for (const Operand& operand : operands) {
        use(operand.index, Role::Index);
        use(operand.base, Role::Base);
    }
    use(target.index, Role::Destination);
    use(target.base, Role::Destination);
    std::erase_if(flow_, [&](const Transfer& earlier) {
        return earlier.target.shared_with(*target.holder).has_value();
    });
    flow_.push_back(
        {*target.holder, has_data(sources) ? kind : Transfer::Kind::Constant, std::move(sources)});
}

DataFlow entry_data_flow(Processor cpu, const RegisterValues& registers, const FlowEvent& event) {
    FlowBuilder flow;
    if (cpu == Processor::M68k) {
        enter_m68k_handler(flow, event);
    } else {
        enter_z80_handler(flow, registers, event);
    }
    return flow.take();
}

}  // namespace scarab::debugger
