#include "debugger/autopsy/hang.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "debugger/autopsy/hangs/inquest.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger {

namespace hangs {

namespace {

Footing footing_at_present(Past& past) {
    const Scene& present = past.present();
    const bool is_inside = std::ranges::any_of(
        all_processors, [&](Processor cpu) { return present.machine->inside_instruction(cpu); });
    return is_inside ? footing_in(past, present.moment.run) : Footing{present.machine};
}

bool is_confirmed(Inquest& inquest) {
    const Site& onset = inquest.onset.site;
    return !inquest.stall.is_doubtful ||
           breaks_habit(inquest.stall, footing_in(inquest.past, onset.moment.run - frames_of_habit),
                        inquest.effort);
}

Finding find_cause(Inquest& inquest) {
    switch (inquest.stall.kind) {
        case Stall::Kind::Stopped:
        case Stall::Kind::Idle:
            return blame_interrupts(inquest).value_or(
                Finding{AutopsyKind::InterruptDisabled, "No interrupt comes."});
        case Stall::Kind::Starved: return blame_starvation(inquest);
        case Stall::Kind::Awaiting: break;
        default:
            // Another exit of the loop may be the one that it is meant to take.
            if (inquest.stall.survey.is_paced()) {
                if (auto finding = blame_interrupts(inquest)) {
                    return *finding;
                }
            }
            return blame_loop(inquest);
    }
    if (auto finding = blame_z80(inquest)) {
        return *finding;
    }
    if (auto finding = blame_interrupts(inquest)) {
        return *finding;
    }
    if (auto finding = blame_ports(inquest, inquest.stall.slice)) {
        return *finding;
    }
    return blame_awaited_value(inquest);
}

// As in "the 68000 has been ...".
std::string plight_of(const Inquest& inquest) {
    const std::string routine = routine_of(inquest.onset.site);
    switch (inquest.stall.kind) {
        case Stall::Kind::Stopped: return fmt::format("stopped in {}, for an interrupt", routine);
        case Stall::Kind::Idle: return fmt::format("idling in {}, for an interrupt", routine);
        case Stall::Kind::Starved: return fmt::format("kept from going on in {}", routine);
        case Stall::Kind::Awaiting: break;
        default: return fmt::format("going round a loop in {}", routine);
    }
    const std::vector<Holder> polled = inquest.polled();
    return fmt::format("waiting in {}{}", routine,
                       polled.empty() ? ""
                                      : fmt::format(" for {} to change",
                                                    holder_text(polled[0], inquest.inspector())));
}

Autopsy report(const Inquest& inquest, Finding finding) {
    const Site& onset = inquest.onset.site;
    const auto interrupt =
        inquest.stall.kind == Stall::Kind::Starved ? std::nullopt : interrupt_of(onset);
    Autopsy autopsy{
        .verdict = Autopsy::Verdict::Hang,
        .kind = std::string{autopsy_kind_name(finding.kind)},
        .frame = onset.frame,
        .message = fmt::format(
            "Since frame {} the 68000 has been {}{}. {}", onset.frame, plight_of(inquest),
            interrupt ? ", inside the handler of the " + vector_name(interrupt->entry.vector) : "",
            finding.cause),
        .last_sane = onset,
        .culprit = std::move(finding.culprit),
        .chain = std::move(finding.steps)};
    if (const auto& culprit = autopsy.culprit) {
        autopsy.message +=
            fmt::format(" In frame {}, {} {}.", culprit->frame, routine_of(*culprit), finding.deed);
        autopsy.chain.push_back({*culprit, "It " + finding.deed + '.'});
    } else {
        autopsy.message += " No instruction can be named as the culprit.";
    }
    autopsy.chain.push_back({onset, "The wait that never ends began here."});
    std::ranges::stable_sort(autopsy.chain, [](const auto& left, const auto& right) {
        return left.site.moment.is_before(right.site.moment);
    });
    return autopsy;
}

}  // namespace

}  // namespace hangs

std::optional<Autopsy> find_hang(Past& past) {
    const hangs::Thoroughness thoroughness{
        .survey_frames = {6, 40}, .most_code = 3000, .frames_ahead = 600, .forced_runs = 150};
    hangs::Effort effort{[&] { past.breathe(); }};
    const hangs::Footing present = hangs::footing_at_present(past);
    const auto stall = hangs::find_stall(present, thoroughness, effort);
    if (!stall || !hangs::is_caught_in(*stall, present, effort)) {
        return std::nullopt;
    }
    auto onset = hangs::find_onset(past, *stall, effort);
    if (!onset) {
        return std::nullopt;
    }
    hangs::Inquest inquest{past, *stall, std::move(*onset), effort, Tracer{past}};
    if (!hangs::is_confirmed(inquest)) {
        return std::nullopt;
    }
    return hangs::report(inquest, hangs::find_cause(inquest));
}

}  // namespace scarab::debugger
