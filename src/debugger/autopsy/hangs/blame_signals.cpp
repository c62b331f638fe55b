// Interrupts that do not come, and bits of a port that do not change.
#include <fmt/core.h>

#include <algorithm>

#include "debugger/autopsy/hangs/inquest.hpp"
#include "debugger/inspection/ports.hpp"
#include "debugger/origins/why.hpp"
#include "machine/address_map.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger::hangs {

namespace {

constexpr Location vdp_control{Space::M68k, vdp_control_address};

// Bits of a VDP register that keep something from happening, unless they have the value `cure`.
struct Setting {
    unsigned index;
    u8 mask;
    u8 cure;
    std::string_view cause;
    std::string_view deed;

    [[nodiscard]] u8 in(const MachineState& state) const {
        return state.vdp.registers.raw[index] & mask;
    }
    void put_right(MachineState& state) const {
        u8& value = state.vdp.registers.raw[index];
        value = (value & ~mask) | cure;
    }
};

constexpr std::array interrupt_settings{
    Setting{1, 0x20, 0x20, "The vertical interrupt is disabled in the VDP.",
            "cleared bit 5 of VDP register 1"},
    Setting{0, 0x10, 0x10, "The line interrupt is disabled in the VDP.",
            "cleared bit 4 of VDP register 0"},
    Setting{10, 0xFF, 0x40, "The line interrupt's interval is longer than the picture.",
            "set that interval in VDP register 10"},
    Setting{1, 0x08, 0, "With 30 rows, an NTSC console has no vertical blanking.",
            "set bit 3 of VDP register 1"},
};

constexpr std::array status_settings{
    Setting{1, 0x40, 0x40, "While the display is off, the VDP's blanking flag stays set.",
            "turned the display off"},
    Setting{0, 0x02, 0, "The HV counter is latched.", "set bit 1 of VDP register 0"},
    interrupt_settings[3],
    Setting{12, 0x02, 0x02, "Without interlace, the VDP's odd-field flag stays clear.",
            "turned interlace off"},
};

Finding blame_setting(Inquest& inquest, const Setting& setting, AutopsyKind kind) {
    const u8 value = setting.in(inquest.state());
    return {kind, std::string{setting.cause},
            inquest.who_made([&](const MachineState& state) { return setting.in(state) == value; },
                             vdp_control, 4),
            std::string{setting.deed}};
}

class MainCallees final : public Witness {
public:
    void flowed(Processor cpu, const FlowEvent& event, const Sight& /*sight*/) override {
        if (cpu == Processor::M68k) {
            nesting_.follow(event);
            if (event.kind == FlowEvent::Kind::Call && nesting_.party() == Party::Waiter) {
                found.insert(event.to);
            }
        }
    }

    std::set<u32> found;

private:
    Nesting nesting_;
};

class CallFinder final : public Witness {
public:
    explicit CallFinder(const FlowEvent& call) : call_{call} {}

    void flowed(Processor cpu, const FlowEvent& event, const Sight& sight) override {
        if (cpu == Processor::M68k && event.kind == call_.kind && event.from == call_.from &&
            event.slot == call_.slot) {
            found = sight.moment;
        }
    }

    std::optional<Moment> found;

private:
    FlowEvent call_;
};

// The call that should not be in a handler is the outermost to a routine which the main program
// uses too, or else that of the routine which waits.
Finding blame_wait_in_handler(Inquest& inquest, const Call& interrupt) {
    constexpr s64 frames_looked_at = 300;
    const Site& onset = inquest.onset.site;
    Finding finding{AutopsyKind::WaitInHandler,
                    "That takes another interrupt, which is masked until the handler returns."};
    MainCallees callees;
    inquest.past.replay(std::max(inquest.past.first_run(), onset.moment.run - frames_looked_at),
                        onset.moment, callees);
    std::optional<FlowEvent> call;
    for (const StackEntry& entry : onset.stack) {
        if (!entry.call || entry.call->serial == interrupt.serial) {
            break;
        }
        if (!call || callees.found.contains(entry.call->entry.to)) {
            call = entry.call->entry;
        }
    }
    if (!call) {
        finding.culprit = onset;
        finding.deed = "began to wait inside the handler";
        return finding;
    }
    CallFinder finder{*call};
    inquest.past.search_back(onset.moment, finder, [&] { return finder.found.has_value(); });
    if (finder.found) {
        // The call has ended by then.
        Moment during = *finder.found;
        --during.progress;
        finding.culprit = inquest.past.site_at(Processor::M68k, during);
    }
    finding.deed = fmt::format("called {} from inside the handler",
                               inquest.inspector().describe({Space::M68k, call->to}));
    return finding;
}

std::optional<Finding> blame_fm_timers(Inquest& inquest) {
    const auto is_off = [](const auto& timer) {
        return timer.stop_time != never || !timer.raises_flag;
    };
    const std::array<Inquest::Condition, 2> conditions{
        [&](const MachineState& state) { return is_off(state.sound.fm.timer_a); },
        [&](const MachineState& state) { return is_off(state.sound.fm.timer_b); }};
    Finding finding{AutopsyKind::StatusNeverComes, "The FM chip's status does not change."};
    for (std::size_t timer = 0; timer < conditions.size(); ++timer) {
        if (!conditions[timer](inquest.state())) {
            continue;
        }
        const auto site = inquest.who_made(conditions[timer], {Space::Z80, z80_map::fm}, 4);
        if (site && (!finding.culprit || finding.culprit->moment.is_before(site->moment))) {
            finding.culprit = site;
            finding.deed = fmt::format("turned off the FM chip's timer {}", "AB"[timer]);
        }
    }
    return finding;
}

}  // namespace

Finding blame_mask(Inquest& inquest) {
    const u8 mask = inquest.state().m68k.mask;
    Finding finding{AutopsyKind::InterruptsMasked,
                    fmt::format("No interrupt gets through, since the 68000's mask is {}.", mask)};
    const Site& onset = inquest.onset.site;
    const bool was_masked = inquest.past.scene_at(onset.moment).machine->state().m68k.mask == mask;
    const bool by_stop = inquest.stall.kind == Stall::Kind::Stopped;
    if (by_stop) {
        finding.culprit = onset;
        finding.deed = "masked interrupts as it stopped the 68000";
        return finding;
    }
    // Raising a mask that already kept the interrupts out changes nothing.
    constexpr int most_steps = 64;
    constexpr u32 highest_level = 6;
    Write write = last_real_write(inquest.tracer, interrupt_mask,
                                  was_masked ? onset.moment : inquest.present());
    for (int step = 0; step < most_steps && write.author == Write::Author::Instruction &&
                       write.old_value >> 8 >= std::min<u32>(mask, highest_level);
         ++step) {
        Write earlier = last_real_write(inquest.tracer, interrupt_mask, write.before);
        if (earlier.author == Write::Author::Reset || !earlier.happened()) {
            break;
        }
        write = std::move(earlier);
    }
    const auto interrupt = interrupt_of(onset);
    if (write.author == Write::Author::Exception && interrupt) {
        return blame_wait_in_handler(inquest, *interrupt);
    }
    if (write.author == Write::Author::Exception) {
        finding.cause +=
            fmt::format(" The {} of frame {} set it, and its handler left without restoring it.",
                        vector_name(write.vector), write.frame);
    } else if (write.author == Write::Author::Reset) {
        finding.cause += " Nothing has lowered it since the reset.";
    }
    finding.deed = "masked interrupts";
    return inquest.blame(std::move(finding), std::move(write));
}

std::optional<Finding> blame_interrupts(Inquest& inquest) {
    constexpr u8 line_interrupt_level = 4;
    const Footing& start = inquest.stall.survey.start;
    const bool is_masked = inquest.state().m68k.mask >= line_interrupt_level;
    const auto unmask = [](MachineState& state) { state.m68k.mask = 0; };
    // An idle loop has no end, but its handler can run again.
    const auto helps = [&](const Footing& footing) {
        if (inquest.stall.kind != Stall::Kind::Idle) {
            return inquest.would_end(footing);
        }
        const auto seen = survey(footing, {2, 8}, inquest.effort);
        return !seen || seen->size_of(Party::Handler) != 0;
    };
    if (is_masked && helps(start.with(unmask))) {
        return blame_mask(inquest);
    }
    for (const Setting& setting : interrupt_settings) {
        const auto put_right = [&](MachineState& state) { setting.put_right(state); };
        if (setting.in(inquest.state()) == setting.cure) {
            continue;
        }
        if (helps(start.with(put_right))) {
            return blame_setting(inquest, setting, AutopsyKind::InterruptDisabled);
        }
        if (is_masked && helps(start.with(put_right).with(unmask))) {
            Finding finding = blame_mask(inquest);
            const Finding other = blame_setting(inquest, setting, AutopsyKind::InterruptDisabled);
            finding.cause += ' ' + other.cause;
            if (other.culprit) {
                finding.steps.push_back({*other.culprit, "It " + other.deed + '.'});
            }
            return finding;
        }
    }
    return std::nullopt;
}

std::optional<Finding> blame_ports(Inquest& inquest, const Slice& slice) {
    const auto reads = [&](auto is_it) {
        return std::ranges::any_of(slice, [&](u32 id) {
            const Node& node = inquest.stall.dependence.nodes[id];
            return node.reads_port && is_it(node.load->start);
        });
    };
    if (reads([](Location port) { return port.space == Space::Z80; })) {
        return blame_fm_timers(inquest);
    }
    if (!reads([](Location port) { return area_of(port.address) == Area::Vdp; })) {
        return std::nullopt;
    }
    const Footing& start = inquest.stall.survey.start;
    for (const Setting& setting : status_settings) {
        if (setting.in(inquest.state()) != setting.cure &&
            inquest.would_end(start.with([&](MachineState& state) { setting.put_right(state); }))) {
            return blame_setting(inquest, setting, AutopsyKind::StatusNeverComes);
        }
    }
    const auto dma_waits = [](const MachineState& state) { return state.vdp.dma.requested; };
    if (dma_waits(inquest.state()) && inquest.would_end(start.with([](MachineState& state) {
            state.vdp.dma.requested = false;
        }))) {
        return Finding{AutopsyKind::StatusNeverComes,
                       "The VDP's busy flag stays set until a fill has its word.",
                       inquest.who_made(dma_waits, vdp_control, 4),
                       "asked for a fill and never sent that word"};
    }
    const Finding finding{AutopsyKind::StatusNeverComes,
                          "The VDP never gives the value that it waits for."};
    const std::vector<Holder> wanted = inquest.stall.dependence.fixed_in(slice);
    return wanted.empty() ? finding : inquest.blame(finding, inquest.latest_origin(wanted));
}

Finding blame_starvation(Inquest& inquest) {
    Finding finding{AutopsyKind::InterruptStorm,
                    "The next interrupt is due before each handler returns."};
    const auto& registers = inquest.state().vdp.registers;
    const Setting line_interrupt{0, 0x10, 0, "", ""};
    if (registers.line_interrupt_enabled() &&
        inquest.would_end(inquest.stall.survey.start.with(
            [&](MachineState& state) { line_interrupt.put_right(state); }))) {
        const u8 interval = registers.line_interrupt_interval();
        finding.culprit = inquest.who_made(
            [&](const MachineState& state) {
                return state.vdp.registers.line_interrupt_enabled() &&
                       state.vdp.registers.line_interrupt_interval() == interval;
            },
            vdp_control, 4);
        finding.deed = fmt::format("asked for a line interrupt with an interval of {}", interval);
    }
    return finding;
}

}  // namespace scarab::debugger::hangs
