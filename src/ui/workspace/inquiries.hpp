// The questions that the panels' menus put to the debugger, and its answers as findings.
#pragma once

#include <array>
#include <functional>

#include "debugger/origins/holder.hpp"
#include "debugger/session.hpp"
#include "ui/workspace/findings.hpp"

namespace scarab::ui {

enum class Inquiry : u8 { WhoWrote, History, WhoReads, Why };

inline constexpr std::array all_inquiries{Inquiry::WhoWrote, Inquiry::History, Inquiry::WhoReads,
                                          Inquiry::Why};

[[nodiscard]] const char* inquiry_label(Inquiry inquiry);
[[nodiscard]] bool applies_to(Inquiry inquiry, const debugger::Holder& subject);

// A register, memory such as "[score].w", or else the memory that the expression points to.
[[nodiscard]] std::optional<debugger::Holder> subject_of_watch(const debugger::Session& session,
                                                               std::string_view expression);

// Starts the session's job, which calls `take` at its end unless it is cancelled.
void start_inquiry(debugger::Session& session, Inquiry inquiry, const debugger::Holder& subject,
                   std::function<void(Findings)> take);

}  // namespace scarab::ui
