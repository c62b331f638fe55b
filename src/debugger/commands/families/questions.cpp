#include <fmt/core.h>

#include "debugger/commands/answer_report.hpp"
#include "debugger/commands/inquiry.hpp"
#include "debugger/past/past.hpp"

namespace scarab::debugger::commands {

namespace {

constexpr Limits question_length{"LENGTH", 1, 0x1000000};

// Reads "ADDR|REGISTER [LENGTH]", up to any of the command's keywords.
Holder take_holder(const Session& session, Arguments& arguments) {
    const std::string text = arguments.address();
    const std::string next = arguments.next_word();
    const bool has_length = !next.empty() && next != "last" && next != "changes";
    const auto length = static_cast<u32>(has_length ? arguments.number(question_length) : 0);
    const auto holder = parse_holder(session, text, length);
    if (!holder) {
        arguments.fail(holder.error());
    }
    return holder ? *holder : Holder{};
}

Result<Report> ask_who_wrote(Session& session, Arguments& arguments) {
    const Holder holder = take_holder(session, arguments);
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    return inquire(session, "Looking for the last write", [&session, holder](Past& past) {
        const Write write = who_wrote(past, holder);
        const Answer answer = answer_of(past, write);
        const bool has_callers = write.site && write.site->stack.size() > 1;
        const std::string stack =
            has_callers ? stack_text(session, write.site->cpu, write.site->stack, "    ") : "";
        return Report{row_text(session, answer.rows[0]) + stack + answer.remark,
                      write_json(session, write, answer.rows[0])};
    });
}

Result<Report> ask_history(Session& session, Arguments& arguments) {
    const Holder holder = take_holder(session, arguments);
    const bool only_changes = arguments.take_keyword("changes");
    const std::size_t most =
        arguments.take_keyword("last") ? arguments.number({"N", 1, 10'000}) : usual_history_length;
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    return inquire(session, "Looking for writes", [=, &session](Past& past) {
        const History history = history_of(past, holder, most, only_changes);
        const Answer answer = answer_of(past, holder, history);
        Json::List writes;
        for (const Write& write : history.writes) {
            writes.emplace_back(write_json(session, write, answer.rows[writes.size()]));
        }
        return Report{answer_text(session, answer),
                      {{"writes", writes}, {"complete", history.is_complete && !history.has_gaps}}};
    });
}

Result<Report> ask_who_reads(Session& session, Arguments& arguments) {
    const Holder range = take_holder(session, arguments);
    const s64 frames = arguments.take_keyword("last") ? arguments.number({"FRAMES"}) : 0;
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    if (!range.is_memory()) {
        return Error{"who-reads takes an address, not a register; for where a0 points, say [a0].b"};
    }
    return inquire(session, "Looking for reads", [=, &session](Past& past) {
        const Readers found = who_reads(past, range.start, range.size, frames);
        Json::List readers;
        for (const Reader& reader : found.readers) {
            const char* by = reader.actor == Actor::Dma ? "dma"
                             : reader.is_interrupt      ? "exception"
                                                        : "instruction";
            readers.emplace_back(site_json(session, reader.site) +
                                 Json::Members{{"by", by},
                                               {"count", reader.count},
                                               {"lowest", reader.lowest.address},
                                               {"highest", reader.highest.address}});
        }
        return Report{answer_text(session, answer_of(past, range.start, range.size, found)),
                      {{"readers", readers},
                       {"first_frame", found.first_frame},
                       {"last_frame", found.last_frame},
                       {"complete", found.is_complete}}};
    });
}

Result<Report> ask_why(Session& session, Arguments& arguments) {
    const Holder holder = take_holder(session, arguments);
    const std::size_t most =
        arguments.take_keyword("last") ? arguments.number({"N", 1, 1000}) : usual_chain_length;
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    return inquire(session, "Following the value back", [=, &session](Past& past) {
        Tracer tracer{past};
        const Chain chain = why(tracer, holder, past.present().moment, most);
        return Report{answer_text(session, answer_of(past, chain)),
                      {{"chain", chain_json(session, past, chain)}}};
    });
}

constexpr std::array question_commands{
    Command{.name = "who-wrote",
            .usage = "ADDR|REGISTER [LENGTH]",
            .summary = "Show the last instruction, DMA or edit that wrote a value",
            .details = "With its call stack, frame, and the old and new value. Without LENGTH, an "
                       "address means the variable there, or one byte; [a0+4].w and d0.w work too.",
            .run = ask_who_wrote},
    Command{.name = "history",
            .usage = "ADDR|REGISTER [LENGTH] [changes] [last N]",
            .summary = "List the writes to a value, newest first",
            .details = "The last 20, or N. With changes, only those that changed it.",
            .run = ask_history},
    Command{.name = "who-reads",
            .usage = "ADDR [LENGTH] [last FRAMES]",
            .summary = "List each instruction and DMA that has read a range, with counts",
            .details = "It replays all the past, or only its last FRAMES frames.",
            .run = ask_who_reads},
    Command{.name = "why",
            .usage = "ADDR|REGISTER [LENGTH] [last N]",
            .summary = "Follow a value back to where it came from",
            .details =
                "Through moves, arithmetic, the stack and tables, in at most 16 steps, or N. "
                "An indented step explains another operand or an index of the step above.",
            .run = ask_why},
};

}  // namespace

Family question_family() {
    return {"Questions about the past", question_commands};
}

}  // namespace scarab::debugger::commands
