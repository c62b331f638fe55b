#include <fmt/format.h>

#include "debugger/commands/inquiry.hpp"
#include "debugger/commands/wording.hpp"
#include "debugger/past/retrace.hpp"

namespace scarab::debugger::commands {

namespace {

Report symbol_files_report(const Session& session) {
    Report report;
    Json::List files;
    for (const std::filesystem::path& file : session.symbol_files()) {
        report.text += file.string() + '\n';
        files.emplace_back(file.string());
    }
    if (files.empty()) {
        report.text = "No symbol files are loaded.";
    }
    report.json = {{"files", files}};
    return report;
}

Result<Report> unload_symbols(Session& session, Arguments& arguments,
                              const std::filesystem::path& file) {
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    const auto unloaded = session.unload_symbols(file);
    return unloaded ? Result<Report>{symbol_files_report(session)} : unloaded.error();
}

Result<Report> load_symbols(Session& session, Arguments& arguments) {
    if (arguments.empty()) {
        return symbol_files_report(session);
    }
    const std::filesystem::path file = arguments.file(FileAccess::Symbols);
    if (arguments.take_keyword("off")) {
        return unload_symbols(session, arguments, file);
    }
    const Processor cpu = arguments.processor_or(Processor::M68k);
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    const auto count = session.load_symbols({absolute_path(file), space_of(cpu)});
    if (!count) {
        return count.error();
    }
    return Report{
        fmt::format("Loaded {} for the {} from {}.", counted(static_cast<s64>(*count), "symbol"),
                    processor_name(cpu), file.string()),
        {{"file", file.string()}, {"cpu", cpu_word(cpu)}, {"count", *count}}};
}

Json::Members transfer_json(const Session& session, Location start, u32 length,
                            const std::filesystem::path& file) {
    Json::Members json = place_json(session, start);
    json.insert(json.end(), {{"length", length}, {"file", file.string()}});
    return json;
}

Result<Report> save_memory(Session& session, Arguments& arguments) {
    const Location start = arguments.location();
    const auto length = static_cast<u32>(arguments.number({"LENGTH", 1, 0x1000000}));
    const std::filesystem::path file = arguments.file();
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    if (const auto saved = session.save_range(start, length, file); !saved) {
        return saved.error();
    }
    return Report{fmt::format("Saved {} from {} to {}.", counted(length, "byte"),
                              session.inspector().describe(start), file.string()),
                  transfer_json(session, start, length, file)};
}

Result<Report> load_memory(Session& session, Arguments& arguments) {
    const Location start = arguments.location();
    const std::filesystem::path file = arguments.file(FileAccess::Read);
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    const auto length = session.load_range(start, file);
    if (!length) {
        return length.error();
    }
    return Report{fmt::format("Loaded {} from {} at {}.", counted(*length, "byte"), file.string(),
                              session.inspector().describe(start)),
                  transfer_json(session, start, *length, file)};
}

Result<Report> end_trace(Session& session, Arguments& arguments) {
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    const auto count = session.stop_trace();
    if (!count) {
        return count.error();
    }
    return Report{fmt::format("Traced {}.", counted(*count, "instruction")),
                  {{"tracing", false}, {"count", *count}}};
}

Result<Report> show_latest_trace(Session& session, Arguments& arguments) {
    const s64 count = arguments.number_or(20, {"N", 1, 10'000});
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    return inquire(session, "Tracing", [count, cpu = session.cpu()](Past& past) {
        const std::vector<std::string> lines = trace_latest(past, cpu, count);
        return Report{lines.empty() ? fmt::format("The {} has run nothing.", processor_name(cpu))
                                    : fmt::to_string(fmt::join(lines, "\n")),
                      {{"lines", Json::List(lines.begin(), lines.end())}}};
    });
}

Result<Report> trace_the_past(Session& session, Arguments& arguments,
                              const std::filesystem::path& file) {
    const s64 now = session.inspector().beam().frame;
    const s64 first = arguments.number({"FIRST", session.player().time_span().first, now});
    const s64 last = arguments.number_or(first, {"LAST", first, now});
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    return inquire(session, "Tracing", [=, &session](Past& past) -> Result<Report> {
        auto output = session.create_file(file);
        if (!output) {
            return output.error();
        }
        Trace trace{std::move(*output), session.cpu()};
        trace_frames(past, trace, first, last);
        const auto count = trace.finish();
        if (!count) {
            return count.error();
        }
        return Report{fmt::format("Traced {} to {}{}.", counted(*count, "instruction"),
                                  file.string(), trace.is_full() ? ", which is the limit" : ""),
                      {{"file", file.string()}, {"count", *count}}};
    });
}

Result<Report> trace_instructions(Session& session, Arguments& arguments) {
    if (arguments.empty()) {
        return Report{
            session.tracing() ? "A trace is being written." : "No trace is being written.",
            {{"tracing", session.tracing()}}};
    }
    if (arguments.take_keyword("off")) {
        return end_trace(session, arguments);
    }
    if (arguments.take_keyword("last")) {
        return show_latest_trace(session, arguments);
    }
    const std::filesystem::path file = arguments.file();
    if (!arguments.empty()) {
        return trace_the_past(session, arguments, file);
    }
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    if (const auto started = session.start_trace(file); !started) {
        return started.error();
    }
    return Report{fmt::format("Tracing the {}; {} appears at \"trace off\".",
                              processor_name(session.cpu()), file.string()),
                  {{"tracing", true}, {"file", file.string()}}};
}

Result<Report> save_screenshot(Session& session, Arguments& arguments) {
    const std::filesystem::path file = arguments.file();
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    if (const auto saved = session.save_picture(file); !saved) {
        return saved.error();
    }
    const Picture& picture = session.picture();
    return Report{
        fmt::format("Saved {} by {} pixels to {}.", picture.width, picture.height, file.string()),
        {{"file", file.string()}, {"width", picture.width}, {"height", picture.height}}};
}

constexpr std::array file_commands{
    Command{.name = "symbols",
            .usage = "[FILE] [m68k|z80|off]",
            .summary = "Load a symbol file; alone, list those loaded",
            .details = "Its addresses are the 68000's unless z80 follows; off unloads it.",
            .run = load_symbols},
    Command{.name = "save",
            .usage = "ADDR LENGTH FILE",
            .summary = "Write memory to a file",
            .run = save_memory},
    Command{.name = "load",
            .usage = "ADDR FILE",
            .summary = "Read a file into memory",
            .run = load_memory},
    Command{.name = "trace",
            .usage = "[FILE [FIRST [LAST]]|last [N]|off]",
            .summary = "Write each instruction of the chosen CPU to a file",
            .details = "With FIRST and LAST, it has those frames of the past. Otherwise it has "
                       "what runs from now on, and appears at \"trace off\" or on leaving. \"trace "
                       "last\" shows the N instructions that led here.",
            .run = trace_instructions},
    Command{.name = "screenshot",
            .usage = "FILE",
            .summary = "Save the last whole frame as a PNG",
            .run = save_screenshot},
};

}  // namespace

Family file_family() {
    return {"Files", file_commands};
}

}  // namespace scarab::debugger::commands
