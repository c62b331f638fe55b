#include "debugger/autopsy/lock_ups.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "debugger/autopsy/blame.hpp"
#include "debugger/autopsy/z80_crash.hpp"
#include "debugger/breakpoints/marking.hpp"
#include "debugger/origins/questions.hpp"
#include "machine/address_map.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger {

namespace {

// The latest command that ended a set-up for reading.
class ReadCanceller final : public Witness {
public:
    void attend(Attention& attention, const Machine& machine) override {
        mark_range(attention, machine, {Space::M68k, vdp_ports + 4}, 4, Direction::Write);
        was_reading_ = is_reading(machine);
    }
    void notice(const Event& event, const Sight& sight) override {
        if (event.kind != Event::Kind::BusCycle) {
            return;
        }
        const bool reads = is_reading(sight.machine());
        if (std::exchange(was_reading_, reads) && !reads) {
            found = {processor_of(event.actor), sight.moment};
        }
    }

    std::optional<std::pair<Processor, Moment>> found;

private:
    static bool is_reading(const Machine& machine) {
        return machine.state().vdp.command.reads_memory();
    }

    bool was_reading_ = false;
};

Finding blame_z80_access(Inquest& inquest, const Site& site, u32 address) {
    constexpr s64 frames_searched = 1800;
    constexpr unsigned window_bits = 15;
    const u32 bank = inquest.past.scene_at(site.moment).machine->state().z80_control.bank;
    if (address >> window_bits != bank) {
        return {site, "makes that access"};
    }
    const auto moves_window = [](const Event& event) {
        return event.kind == Event::Kind::BankSwitch && event.where.space == Space::Z80;
    };
    const auto mover =
        who_caused(inquest.past, site.moment, moves_window, site.frame - frames_searched);
    return {mover,
            mover ? "moved the Z80's window to " + address_text({Space::M68k, bank << window_bits})
                  : "The Z80's window had long been there."};
}

Failure explain_vdp_read(Inquest& inquest, const Site& site) {
    Failure failure{AutopsyKind::LockUp,
                    site,
                    "read the VDP's data port while it was not set to read",
                    {site, "reads without a command to do so"}};
    const std::vector<Write> writes = inquest.tracer.writes_of(site);
    if (std::ranges::any_of(writes, [](const Write& write) {
            return write.target.is_memory() && area_of(write.target.start.address) == Area::Vdp;
        })) {
        failure.finding.deed = "reads its operand before it writes it";
        return failure;
    }
    ReadCanceller canceller;
    inquest.past.replay(std::max(site.frame - 1, inquest.past.first_run()), site.moment, canceller);
    if (canceller.found) {
        failure.finding = {inquest.past.site_at(canceller.found->first, canceller.found->second),
                           "gave the VDP another command between the set-up and the read"};
    }
    return failure;
}

}  // namespace

Failure explain_lock_up(Inquest& inquest, const Site& site, const LockUp& lock_up) {
    if (lock_up.by_z80) {
        if (auto crash = find_z80_crash(inquest, site)) {
            return std::move(*crash);
        }
    }
    const std::string address = address_text({Space::M68k, lock_up.address});

    switch (lock_up.cause) {
        case LockUp::Cause::VdpNotReading: return explain_vdp_read(inquest, site);
        case LockUp::Cause::VdpKeptBusy:
            return {AutopsyKind::LockUp,
                    site,
                    "waited for the VDP while the Z80 kept starting its DMA again",
                    {}};
        case LockUp::Cause::TmssLocked:
            return {AutopsyKind::LockUp,
                    site,
                    "accessed the VDP while TMSS locked it",
                    {site, "did so before \"SEGA\" had been written to $A14000"}};
        default: break;
    }
    const bool loops = lock_up.cause == LockUp::Cause::Z80WindowLoop;
    return {
        AutopsyKind::LockUp, site,
        fmt::format("accessed {}, {}", address,
                    loops ? "which leads back to the bus that it holds" : "where nothing answers"),
        lock_up.by_z80 ? blame_z80_access(inquest, site, lock_up.address)
                       : blame_address(inquest, site, lock_up.address, Defect::Nowhere)};
}

}  // namespace scarab::debugger
