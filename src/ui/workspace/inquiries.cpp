#include "ui/workspace/inquiries.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "debugger/origins/answers.hpp"
#include "debugger/past/past.hpp"

namespace scarab::ui {

namespace {

using debugger::Holder;

const char* job_title(Inquiry inquiry) {
    switch (inquiry) {
        case Inquiry::WhoWrote: return "Looking for the last write to";
        case Inquiry::History: return "Looking for the writes to";
        case Inquiry::WhoReads: return "Looking for what reads";
        default: return "Following back";
    }
}

debugger::Answer answer_to(Inquiry inquiry, const Holder& subject, debugger::Past& past) {
    switch (inquiry) {
        case Inquiry::WhoWrote: return answer_of(past, who_wrote(past, subject));
        case Inquiry::History: return answer_of(past, subject, history_of(past, subject));
        case Inquiry::WhoReads:
            return answer_of(past, subject.start, subject.size,
                             who_reads(past, subject.start, subject.size));
        default: {
            debugger::Tracer tracer{past};
            return answer_of(past, why(tracer, subject, past.present().moment));
        }
    }
}

Findings findings_in(debugger::Answer answer) {
    Findings findings{std::move(answer.heading), {}};
    for (debugger::Answer::Row& row : answer.rows) {
        findings.list.push_back({.site = std::move(row.site),
                                 .in_full = answer.rows.size() == 1,
                                 .text = std::move(row.text),
                                 .depth = row.depth});
    }
    if (!answer.remark.empty()) {
        findings.list.push_back({.text = std::move(answer.remark)});
    }
    return findings;
}

}  // namespace

const char* inquiry_label(Inquiry inquiry) {
    switch (inquiry) {
        case Inquiry::WhoWrote: return "Who wrote this?";
        case Inquiry::History: return "History";
        case Inquiry::WhoReads: return "Who reads this?";
        default: return "Why?";
    }
}

bool applies_to(Inquiry inquiry, const Holder& subject) {
    return inquiry != Inquiry::WhoReads || subject.is_memory();
}

std::optional<Holder> subject_of_watch(const debugger::Session& session,
                                       std::string_view expression) {
    const auto holder = parse_holder(session, expression);
    return holder ? std::optional{*holder} : std::nullopt;
}

void start_inquiry(debugger::Session& session, Inquiry inquiry, const Holder& subject,
                   std::function<void(Findings)> take) {
    session.inquire(
        fmt::format("{} {}", job_title(inquiry), holder_text(subject, session.inspector())),
        [inquiry, subject, take = std::move(take)](debugger::Past& past) {
            take(findings_in(answer_to(inquiry, subject, past)));
        });
}

}  // namespace scarab::ui
