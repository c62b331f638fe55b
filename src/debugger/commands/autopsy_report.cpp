#include "debugger/commands/autopsy_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "debugger/commands/inquiry.hpp"
#include "player/playhead.hpp"

namespace scarab::debugger::commands {

namespace {

std::string_view verdict_word(Autopsy::Verdict verdict) {
    return std::array{"ok", "crash", "hang"}[static_cast<unsigned>(verdict)];
}

std::string in_lines(std::string_view text, std::string_view indent) {
    constexpr std::size_t width = 96;
    std::string lines;
    while (!text.empty()) {
        std::size_t end = text.size();
        if (indent.size() + end > width) {
            end = text.rfind(' ', width - indent.size());
            end = end != std::string_view::npos ? end : std::min(text.find(' '), text.size());
        }
        lines += fmt::format("{}{}\n", indent, text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return lines;
}

// Of a deep one, only the innermost calls.
std::string stack_lines(const Session& session, const Site& site) {
    constexpr std::size_t most_shown = 12;
    const std::span shown{site.stack.data(), std::min(site.stack.size(), most_shown)};
    return stack_text(session, site.cpu, shown, "  ") +
           (shown.size() < site.stack.size() ? "  ...\n" : "");
}

std::string site_lines(const Session& session, std::string_view title, const Site& site) {
    return fmt::format("\n{}: {}: {}\n{}", title, site_text(session, site), site.instruction,
                       stack_lines(session, site));
}

Json site_or_null(const Session& session, const std::optional<Site>& site) {
    return site ? Json{site_json(session, *site)} : Json{};
}

std::string how_to_replay(const Session& session, const Autopsy& autopsy,
                          const std::filesystem::path& demo) {
    const bool was_edited =
        !std::ranges::all_of(session.player().playhead().timeline().edits(),
                             [](const Edit& edit) { return fits_in_demo(edit.change); });
    // The demo may go on to a death that this report is from before.
    const TimeSpan span = session.player().time_span();
    const bool ends_early = autopsy.verdict == Autopsy::Verdict::Ok && autopsy.frame < span.end();
    return fmt::format("\nTo see it again: scarab check ROM --demo {}{}\n{}",
                       printable(demo.filename().string()),
                       ends_early ? fmt::format(" --frames {}", autopsy.frame - span.first) : "",
                       was_edited ? "Memory or registers were changed in the debugger. A demo does "
                                    "not hold that, so it may end otherwise.\n"
                                  : "");
}

}  // namespace

std::string autopsy_text(const Session& session, const Autopsy& autopsy) {
    if (autopsy.verdict == Autopsy::Verdict::Ok) {
        return fmt::format("ok: no crash or hang up to frame {}.\n{}", autopsy.frame,
                           in_lines(autopsy.message, ""));
    }
    std::string text = fmt::format("{} ({}) in frame {}\n\n{}", verdict_word(autopsy.verdict),
                                   autopsy.kind, autopsy.frame, in_lines(autopsy.message, ""));
    if (autopsy.culprit) {
        text += site_lines(session, "Culprit", *autopsy.culprit);
    }
    if (autopsy.last_sane) {
        text += site_lines(session, "Last sane place", *autopsy.last_sane);
    }
    text += autopsy.chain.empty() ? "" : "\nChain:\n";
    for (const Autopsy::Step& step : autopsy.chain) {
        text += fmt::format("  {}: {}\n{}", site_text(session, step.site), step.site.instruction,
                            in_lines(step.text, "    "));
    }
    return text;
}

Json::Members autopsy_json(const Session& session, const Autopsy& autopsy) {
    Json::List chain;
    for (const Autopsy::Step& step : autopsy.chain) {
        Json::Members members = site_json(session, step.site);
        members.emplace_back("text", step.text);
        chain.emplace_back(members);
    }
    return {{"verdict", verdict_word(autopsy.verdict)},
            {"kind", null_if_empty(autopsy.kind)},
            {"frame", autopsy.frame},
            {"message", autopsy.message},
            {"last_sane", site_or_null(session, autopsy.last_sane)},
            {"culprit", site_or_null(session, autopsy.culprit)},
            {"chain", chain},
            {"stack",
             autopsy.last_sane ? stack_json(session, autopsy.last_sane->stack) : Json::List{}}};
}

std::filesystem::path report_beside(const std::filesystem::path& demo) {
    return std::filesystem::path{demo}.replace_extension(".report.txt");
}

Result<std::filesystem::path> save_autopsy(Session& session, const Autopsy& autopsy,
                                           const std::filesystem::path& demo) {
    if (demo == "-") {
        return Error{"a demo with its report needs a file, not standard output"};
    }
    const std::filesystem::path report = report_beside(demo);
    const Result<> allowed = session.check_is_free(report);
    if (const auto saved = allowed ? session.save_demo(demo) : allowed.error(); !saved) {
        return saved.error();
    }
    const std::string text =
        fmt::format("Autopsy of {}\n\n{}{}", session.player().title(),
                    autopsy_text(session, autopsy), how_to_replay(session, autopsy, demo));
    if (const auto written = write_file(report, bytes_of(text)); !written) {
        return written.error();
    }
    return report;
}

}  // namespace scarab::debugger::commands
