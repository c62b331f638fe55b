#include "debugger/autopsy/autopsy.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "debugger/autopsy/code_shapes.hpp"
#include "debugger/autopsy/derailment.hpp"
#include "debugger/autopsy/faults.hpp"
#include "debugger/autopsy/hang.hpp"
#include "debugger/autopsy/lock_ups.hpp"
#include "debugger/autopsy/prognosis.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger {

namespace {

Ending ending_of(const Sign& sign, const Footstep& last) {
    if (sign.kind == Sign::Kind::StrayReturn || sign.kind == Sign::Kind::Restart) {
        return Ending::Open;
    }
    const unsigned vector = sign.kind == Sign::Kind::Fault ? sign.flow.vector : 0;
    const bool is_no_instruction =
        vector == vectors::line_a || vector == vectors::line_f ||
        (vector == vectors::illegal_instruction && last.opcode != opcodes::illegal);
    return is_no_instruction ? Ending::Garbage : Ending::Death;
}

Moment end_of_sign(const Past& past, const Sign& sign) {
    const Moment& present = past.present().moment;
    return present.run <= sign.frame ? present : Moment::end_of(sign.frame);
}

std::optional<Failure> explain_frozen(Inquest& inquest, const Sign& sign) {
    const Moment end = end_of_sign(inquest.past, sign);
    const LockUp lock_up = inquest.past.scene_at(end).machine->state().lock_up;
    const auto site = inquest.past.site_at(lock_up.by_z80 ? Processor::Z80 : Processor::M68k, end);
    if (!site) {
        return std::nullopt;
    }
    return lock_up.happened() ? explain_lock_up(inquest, *site, lock_up)
                              : explain_double_fault(inquest, *site);
}

std::optional<Failure> explain_trail(Inquest& inquest, const Sign& sign, const Trail& trail) {
    if (!trail.steps.empty()) {
        if (auto failure = find_derailment(inquest, trail, ending_of(sign, trail.steps.back()))) {
            return failure;
        }
    }
    if (sign.kind == Sign::Kind::LockUp || sign.kind == Sign::Kind::DoubleFault) {
        return explain_frozen(inquest, sign);
    }
    const auto site = trail.steps.empty() ? inquest.past.site_at(Processor::M68k, {sign.frame})
                                          : std::optional{trail.steps.back().site()};
    if (site && sign.kind == Sign::Kind::RunawayStack) {
        return explain_runaway_stack(inquest, *site);
    }
    if (site && (sign.kind == Sign::Kind::Fault || (trail.dead_end && trail.last_entry))) {
        return explain_fault(inquest, *site, trail.last_entry.value_or(sign.flow).vector);
    }
    return std::nullopt;
}

bool is_derailment(const Failure& failure) {
    return failure.kind == AutopsyKind::WildJump || failure.kind == AutopsyKind::WildReturn ||
           failure.kind == AutopsyKind::BadCodeInRam || failure.kind == AutopsyKind::RanIntoData;
}

// Nothing for a doubt that turns out to be harmless, or where no instruction can be found.
std::optional<Failure> explain_sign(Inquest& inquest, const Sign& sign) {
    Trail trail = trail_to(inquest.past, sign.frame, sign.clock);
    if (sign.kind == Sign::Kind::NoCode && !trail.dead_end) {
        trail.dead_end = sign.flow.to;
    }
    std::optional<Failure> failure = explain_trail(inquest, sign, trail);
    // A damaged frame can mislead a branch, and then no value leads back to it.
    const auto& damage = trail.damage;
    if (failure && damage && is_derailment(*failure) && !failure->finding.shows_corruption &&
        !failure->finding.is_stack_overflow &&
        damage->writer.moment.is_before(failure->site.moment) &&
        !inquest.has_accessed_before(damage->writer.pc, folded_place(damage->where),
                                     Direction::Write, damage->writer.moment)) {
        failure->finding = {damage->writer,
                            "wrote into the stack, over what was saved on entering " +
                                inquest.name_of(Location{Space::M68k, damage->call.to}),
                            true};
    }
    return failure;
}

// What came of it, where that is not the failure itself.
std::string outcome_text(const Inquest& inquest, const Sign& sign, const Failure& failure) {
    switch (sign.kind) {
        case Sign::Kind::Fault: {
            const bool restarts = sign.flow.to == handler_of(inquest.machine(), vectors::reset);
            if (!is_derailment(failure)) {
                return restarts ? " The vector of that exception restarts the game."
                                : " The game did not come back from that exception.";
            }
            return fmt::format(" That ended in {}, {}.", fault_phrase(sign.flow.vector),
                               restarts ? "whose vector restarts the game"
                                        : "from which the game did not come back");
        }
        case Sign::Kind::DoubleFault: return " A double fault then halted the 68000.";
        case Sign::Kind::LockUp:
            return failure.kind == AutopsyKind::LockUp
                       ? " That bus cycle never ends, so the console froze."
                       : " The console then locked up.";
        case Sign::Kind::Restart: return " The game then restarted.";
        default: return "";
    }
}

std::string cause_text(const Inquest& inquest, const Failure& failure) {
    const Finding& finding = failure.finding;
    if (!finding.culprit) {
        return finding.deed.empty() ? "What caused it cannot be told." : finding.deed;
    }
    if (finding.culprit->moment == failure.site.moment) {
        return fmt::format("The {}cause is that instruction itself, which {}.",
                           finding.is_guess ? "likely " : "", finding.deed);
    }
    return fmt::format("The {}cause is {}, which in frame {} {}.",
                       finding.is_guess ? "likely " : "", inquest.routine_of(*finding.culprit),
                       finding.culprit->frame, finding.deed);
}

std::string as_sentence(std::string clause) {
    clause.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(clause.front())));
    return clause + '.';
}

std::vector<Autopsy::Step> chain_of(const Failure& failure) {
    constexpr std::size_t most_carriers = 12;
    const Finding& finding = failure.finding;
    std::vector<Autopsy::Step> chain;
    if (finding.culprit && finding.culprit->moment != failure.site.moment) {
        chain.push_back({*finding.culprit, as_sentence("it " + finding.deed)});
    }
    for (std::size_t index = 0; index < finding.carriers.size(); ++index) {
        if (index < most_carriers / 2 || index + most_carriers / 2 >= finding.carriers.size()) {
            const auto& [site, text] = finding.carriers[index];
            chain.push_back({site, as_sentence("it " + text)});
        }
    }
    chain.push_back({failure.site, as_sentence("it " + failure.event)});
    return chain;
}

Autopsy write_up(Inquest& inquest, const Failure& failure, std::string_view outcome) {
    const AutopsyKind kind =
        failure.finding.is_stack_overflow ? AutopsyKind::StackOverflow : failure.kind;
    Autopsy autopsy{.verdict = failure.kind == AutopsyKind::LockUp ? Autopsy::Verdict::Hang
                                                                   : Autopsy::Verdict::Crash,
                    .kind = std::string{autopsy_kind_name(kind)},
                    .frame = failure.site.frame,
                    .message = fmt::format("In frame {}, {} {}.{} {}", failure.site.frame,
                                           inquest.routine_of(failure.site), failure.event, outcome,
                                           cause_text(inquest, failure)),
                    .last_sane = failure.site,
                    .culprit = failure.finding.culprit,
                    .chain = chain_of(failure)};
    std::vector<Site*> sites{&*autopsy.last_sane};
    if (autopsy.culprit) {
        sites.push_back(&*autopsy.culprit);
    }
    for (Autopsy::Step& step : autopsy.chain) {
        sites.push_back(&step.site);
    }
    inquest.tracer.complete(sites);
    return autopsy;
}

Autopsy unexplained(const Sign& sign) {
    const bool is_lock_up = sign.kind == Sign::Kind::LockUp;
    Autopsy autopsy;
    autopsy.verdict = is_lock_up ? Autopsy::Verdict::Hang : Autopsy::Verdict::Crash;
    autopsy.kind =
        autopsy_kind_name(is_lock_up                             ? AutopsyKind::LockUp
                          : sign.kind == Sign::Kind::DoubleFault ? AutopsyKind::DoubleFault
                                                                 : AutopsyKind::WildJump);
    autopsy.frame = sign.frame;
    autopsy.message = summary_of(sign) + " The timeline does not show how it came to that.";
    return autopsy;
}

std::optional<Autopsy> examine_sign(Inquest& inquest, const Sign& sign) {
    if (const auto failure = explain_sign(inquest, sign)) {
        return write_up(inquest, *failure, outcome_text(inquest, sign, *failure));
    }
    const bool is_doubt = sign.kind == Sign::Kind::StrayReturn || sign.kind == Sign::Kind::Restart;
    return is_doubt ? std::nullopt : std::optional{unexplained(sign)};
}

bool was_reset_after(const Past& past, s64 frame) {
    return std::ranges::any_of(past.timeline().edits(), [&](const Edit& edit) {
        return std::holds_alternative<PressReset>(edit.change) && edit.moment.run >= frame &&
               !past.present().moment.is_before(edit.moment);
    });
}

// The first that proves to be a crash, of those from frame `first` to before `end`.
std::optional<Autopsy> examine_doubts(Inquest& inquest, s64 first, s64 end) {
    for (const Sign& sign : inquest.past.present().notes.watchdog.doubts()) {
        if (sign.frame >= first && sign.frame < end) {
            if (auto autopsy = examine_sign(inquest, sign)) {
                if (was_reset_after(inquest.past, sign.frame)) {
                    autopsy->message += " The console has been reset since.";
                }
                return autopsy;
            }
        }
    }
    return std::nullopt;
}

Autopsy dead_from_start(const Past& past) {
    Autopsy autopsy;
    autopsy.verdict = Autopsy::Verdict::Crash;
    autopsy.kind = autopsy_kind_name(AutopsyKind::EarlierFault);
    autopsy.frame = past.first_run();
    autopsy.message =
        "The 68000 is in its handler for faults, as it was in the state that was loaded. The crash "
        "came before that state, so its cause cannot be told.";
    return autopsy;
}

// A wild jump can end in any loop.
Autopsy crash_behind(Inquest& inquest, Autopsy hang) {
    const auto failure =
        find_derailment(inquest, trail_to(inquest.past, hang.frame, never), Ending::Hang);
    return failure ? write_up(inquest, *failure, " The game has hung since.") : std::move(hang);
}

}  // namespace

Autopsy perform_autopsy(Past& past) {
    // An earlier crash is no part of a death if the game ran well for this long after it.
    constexpr s64 longest_agony = 120;
    Inquest inquest{past};
    const s64 present = past.present().inspector.beam().frame;
    const std::optional<Sign> death = foreseen_death(past);
    if (!death && began_dead(past)) {
        return dead_from_start(past);
    }
    std::optional<Autopsy> hang = death ? std::nullopt : find_hang(past);
    const s64 end = death ? death->frame : hang ? hang->frame : present;
    if (auto autopsy = examine_doubts(inquest, end - longest_agony, death ? end : never)) {
        return std::move(*autopsy);
    }
    if (death) {
        return *examine_sign(inquest, *death);
    }
    if (hang) {
        return crash_behind(inquest, std::move(*hang));
    }
    Autopsy healthy;
    healthy.frame = present;
    return examine_doubts(inquest, 0, end - longest_agony).value_or(healthy);
}

}  // namespace scarab::debugger
