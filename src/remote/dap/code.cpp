#include "remote/dap/code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "debugger/commands/wording.hpp"
#include "debugger/variables/variables.hpp"

namespace scarab::remote::dap {

namespace {

constexpr s64 most_instructions = 10'000;

std::string frame_name(const debugger::Session& session, Location where,
                       const debugger::StackEntry& entry) {
    std::string name = debugger::function_at(session, where);
    if (name.empty()) {
        name = entry.label.empty() ? debugger::address_text(where) : entry.label;
    }
    return entry.remark.empty() ? name : fmt::format("{} ({})", name, entry.remark);
}

Json instruction_json(const debugger::Session& session, const Client& client, Space space,
                      const debugger::Line& line) {
    Json json{{"address", memory_reference({space, line.instruction.address})},
              {"instructionBytes", fmt::format("{:02X}", fmt::join(line.bytes, " "))},
              {"instruction", debugger::commands::instruction_text(session, space, line)}};
    if (!line.label.empty()) {
        json["symbol"] = line.label;
    }
    if (line.source) {
        json["location"] = source_json(session.symbols().sources(), line.source->file);
        json["line"] = client.line_for_it(line.source->line);
    }
    return json;
}

}  // namespace

Json source_json(const debugger::SourceMap& sources, u32 file) {
    Json source{{"name", sources.short_name(file)}};
    if (const auto path = sources.path_of(file)) {
        source["path"] = path->string();
    } else {
        source["sourceReference"] = file + 1;
        source["presentationHint"] = sources.lines_of(file) ? "normal" : "deemphasize";
    }
    return source;
}

Result<Json> stack_trace(const debugger::Session& session, const Client& client,
                         const Json& arguments) {
    const auto cpu = thread_in(arguments);
    if (!cpu) {
        return cpu.error();
    }
    const std::vector<debugger::StackEntry> entries = session.backtrace(*cpu);
    const auto levels = member_or<u32>(arguments, "levels", 0);
    Json frames = Json::array();
    for (auto depth = member_or<u32>(arguments, "startFrame", 0);
         depth < entries.size() && (levels == 0 || frames.size() < levels); ++depth) {
        const debugger::StackEntry& entry = entries[depth];
        const Location where{space_of(*cpu), entry.address};
        Json frame{{"id", FrameId{*cpu, depth}.number()},
                   {"name", frame_name(session, where, entry)},
                   {"instructionPointerReference", memory_reference(where)},
                   {"line", entry.source ? client.line_for_it(entry.source->line) : 0},
                   {"column", entry.source ? client.first_column : 0}};
        if (entry.source) {
            frame["source"] = source_json(session.symbols().sources(), entry.source->file);
        }
        frames.push_back(std::move(frame));
    }
    return Json{{"stackFrames", std::move(frames)}, {"totalFrames", entries.size()}};
}

Result<Json> source_content(const debugger::Session& session, const Json& arguments) {
    const debugger::SourceMap& sources = session.symbols().sources();
    const u32 file = member_or(member_or(arguments, "source", Json::object()), "sourceReference",
                               member_or<u32>(arguments, "sourceReference", 0)) -
                     1;
    if (file >= sources.files().size()) {
        return Error{"there is no such source"};
    }
    const auto lines = sources.lines_of(file);
    if (!lines) {
        return lines.error();
    }
    return Json{{"content", fmt::format("{}\n", fmt::join(*lines, "\n"))}};
}

Result<Json> disassembly(const debugger::Session& session, const Client& client,
                         const Json& arguments) {
    const auto start = Reference::in(arguments, "memoryReference");
    if (!start) {
        return start.error();
    }
    if (start->space != Space::M68k && start->space != Space::Z80) {
        return Error{fmt::format("no code runs in {}", space_name(start->space))};
    }
    const s64 first = member_or<s32>(arguments, "instructionOffset", 0);
    const s64 count = arguments.at("instructionCount").get<s32>();
    if (count > most_instructions || std::abs(first) > most_instructions) {
        return Error{fmt::format("the limit is {} instructions", most_instructions)};
    }
    const Processor cpu = processor_in(start->space);
    const debugger::Inspector inspector = session.inspector();
    const auto exists = [&](s64 address) {
        return address >= 0 && address < inspector.size_of(start->space);
    };

    // Backwards one by one, so that the instruction at the reference has the place that was asked.
    std::deque<s64> addresses{start->address};
    for (s64 index = 0; index > first; --index) {
        const s64 later = addresses.front();
        addresses.push_front(
            later > 0 && exists(later) ? s64{inspector.instruction_before(cpu, later)} : -1);
    }
    const s64 skipped = std::max<s64>(first, 0);
    while (std::ssize(addresses) < skipped + count) {
        const s64 last = addresses.back();
        addresses.push_back(exists(last) ? last + inspector.disassemble(cpu, last).instruction.size
                                         : -1);
    }
    Json instructions = Json::array();
    for (s64 index = 0; index < count; ++index) {
        const s64 address = addresses[skipped + index];
        instructions.push_back(
            exists(address)
                ? instruction_json(session, client, start->space,
                                   inspector.disassemble(cpu, address))
                : Json{{"address", "-1"}, {"instruction", ""}, {"presentationHint", "invalid"}});
    }
    return Json{{"instructions", std::move(instructions)}};
}

}  // namespace scarab::remote::dap
