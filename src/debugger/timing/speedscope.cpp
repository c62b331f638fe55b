#include "debugger/timing/speedscope.hpp"

#include <fmt/core.h>

#include "debugger/commands/json.hpp"
#include "debugger/timing/flame.hpp"

namespace scarab::debugger::timing {

namespace {

using commands::Json;

// What speedscope calls a frame.
Json speedscope_frame(const Span& span, const Profiler& profiler, const Inspector& inspector) {
    Json::Members members{{"name", span_name(span, profiler.tree(), profiler.cpu(), inspector)}};
    const Routine routine = profiler.tree()[span.node].routine;
    const SourceMap& sources = inspector.symbols().sources();
    if (!span.is_pause() && routine.kind == Routine::Kind::Code) {
        if (const auto source = sources.position_of({space_of(profiler.cpu()), routine.address})) {
            members.emplace_back("file", sources.files()[source->file]);
            members.emplace_back("line", source->line);
        }
    }
    return members;
}

}  // namespace

Result<> save_speedscope(Past& past, Profiler& profiler, FrameRange frames, OutputFile& file,
                         const std::function<void(const FrameProfile&)>& also) {
    const Json name{fmt::format("{} cycles, frames {} to {}", processor_name(profiler.cpu()),
                                frames.first, frames.last)};
    std::string text = fmt::format(
        R"({{"$schema":"https://www.speedscope.app/file-format-schema.json","exporter":"Scarab",)"
        R"("name":{0},"profiles":[{{"type":"evented","name":{0},"unit":"none","events":[)",
        name.text());

    Json::List names;
    std::unordered_map<u32, std::size_t> numbers;
    std::optional<s64> start;
    s64 now = 0;
    const auto add_event = [&](char type, const Span& span, s64 time) {
        const u32 key = span.is_pause() ? ~static_cast<u32>(span.use)
                                        : profiler.tree()[span.node].routine.key();
        const auto [number, is_new] = numbers.try_emplace(key, names.size());
        if (is_new) {
            names.push_back(speedscope_frame(span, profiler, past.present().inspector));
        }
        text += start ? ",\n" : "\n";
        start = start.value_or(time);
        now = time - *start;
        text += fmt::format(R"({{"type":"{}","frame":{},"at":{}}})", type, number->second, now);
    };
    SpanWalker walker{profiler.tree(), [&](const Span& span) { add_event('O', span, span.start); },
                      [&](const Span& span) { add_event('C', span, span.end); }};
    std::size_t size = 0;
    const auto fits = [&] { return size <= most_exported_bytes; };
    const auto keep = [&](const FrameProfile& frame) {
        walker.walk(frame);
        size += text.size();
        file.write(bytes_of(text));
        text.clear();
        if (also) {
            also(frame);
        }
    };
    profiler.record(past, frames, keep, {.breathe = fits, .looks_ahead = true});
    if (!fits()) {
        return Error{fmt::format("a file for speedscope holds at most {} MB; save fewer frames",
                                 most_exported_bytes >> 20)};
    }
    walker.finish();
    text += fmt::format(R"(],"startValue":0,"endValue":{}}}],"shared":{{"frames":{}}}}})", now,
                        Json{names}.text());
    file.write(bytes_of(text + '\n'));
    return file.commit();
}

}  // namespace scarab::debugger::timing
