#include <fmt/core.h>

#include <cmath>

#include "debugger/commands/families/gems.hpp"
#include "debugger/commands/inquiry.hpp"
#include "debugger/commands/wording.hpp"
#include "debugger/sound/logs.hpp"
#include "debugger/sound/operators.hpp"
#include "debugger/sound/scopes.hpp"
#include "debugger/sound/writers.hpp"

namespace scarab::debugger::commands {

namespace {

Json hundredths_json(std::optional<double> number) {
    return number ? Json{std::round(*number * 100) / 100} : Json{};
}

Json decibels_json(double level) {
    return level > sound::silent_level ? hundredths_json(level) : Json{};
}

SoundChannels take_channels(Arguments& arguments) {
    const auto named = sound::channels_named(arguments.word("CHANNEL"));
    if (!named) {
        arguments.fail(named.error());
    }
    return named ? *named : SoundChannels{};
}

// One of the first `count`.
unsigned take_channel(Arguments& arguments, unsigned count = sound_channel_count) {
    const SoundChannels named = take_channels(arguments);
    for (unsigned channel = 0; channel < count; ++channel) {
        if (named == sound::just(channel)) {
            return channel;
        }
    }
    arguments.fail(Error{fmt::format("CHANNEL must be one channel, from fm1 to {}",
                                     sound::channel_words[count - 1])});
    return 0;
}

Json::List channel_words_json(SoundChannels channels) {
    Json::List words;
    for (unsigned channel = 0; channel < sound_channel_count; ++channel) {
        if (channels[channel]) {
            words.emplace_back(sound::channel_words[channel]);
        }
    }
    return words;
}

Result<Report> list_sound_channels(Session& session, Arguments& arguments) {
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    Rows rows{{"channel", "key", "note", "Hz", "level", "sides", "", ""}};
    Json::List list;
    for (const sound::ChannelReading& reading : sound::read_channels(session.player().machine())) {
        const std::size_t channel = list.size();
        const bool is_muted = session.muted()[channel];
        const sound::Note note =
            reading.hertz ? sound::Note::nearest(*reading.hertz) : sound::Note{};
        const bool has_note = reading.hertz && reading.sounds();
        rows.push_back({std::string{sound::channel_words[channel]}, reading.keyed ? "on" : "off",
                        has_note ? fmt::format("{} {:+}", note.name(), note.cents) : "-",
                        has_note ? fmt::format("{:.1f}", *reading.hertz) : "-",
                        reading.sounds() ? fmt::format("{:.0f} dB", reading.level) : "-",
                        reading.sides(), reading.detail, is_muted ? "muted" : ""});
        list.emplace_back(Json::Members{{"channel", sound::channel_words[channel]},
                                        {"keyed", reading.keyed},
                                        {"note", reading.hertz ? Json{note.name()} : Json{}},
                                        {"midi", reading.hertz ? Json{note.midi} : Json{}},
                                        {"cents", reading.hertz ? Json{note.cents} : Json{}},
                                        {"hertz", hundredths_json(reading.hertz)},
                                        {"level", decibels_json(reading.level)},
                                        {"left", reading.left},
                                        {"right", reading.right},
                                        {"detail", reading.detail},
                                        {"muted", is_muted}});
    }
    return Report{in_columns(rows), {{"channels", list}}};
}

Json fm_operator_json(const sound::OperatorReading& op) {
    Json::List modulators;
    for (unsigned index = 0; index < 4; ++index) {
        if (bit<0>(op.modulators >> index)) {
            modulators.emplace_back(index + 1);
        }
    }
    Json::Members members{{"carrier", op.is_carrier},
                          {"modulators", modulators},
                          {"keyed", op.keyed},
                          {"stage", op.stage_word()},
                          {"envelope", decibels_json(op.envelope)},
                          {"level", decibels_json(op.level)},
                          {"hertz", hundredths_json(op.hertz)}};
    for (const sound::Parameter& parameter : sound::parameters) {
        members.emplace_back(parameter.key, op.value_of(parameter));
    }
    return members;
}

Result<Report> list_fm_operators(Session& session, Arguments& arguments) {
    const unsigned channel = take_channel(arguments, sound::fm_channel_count);
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    const sound::Voice voice = sound::read_voice(session.player().machine(), channel);
    Rows rows{{"op", ""}};
    for (const sound::Parameter& parameter : sound::parameters) {
        rows[0].emplace_back(parameter.sign);
    }
    rows[0].insert(rows[0].end(), {"Hz", "stage", "level"});
    Json::List list;
    for (const sound::OperatorReading& op : voice.operators) {
        list.push_back(fm_operator_json(op));
        rows.push_back({std::to_string(list.size()), op.is_carrier ? "carrier" : ""});
        for (const sound::Parameter& parameter : sound::parameters) {
            rows.back().push_back(std::to_string(op.value_of(parameter)));
        }
        rows.back().insert(
            rows.back().end(),
            {fmt::format("{:.1f}", op.hertz), op.stage_word(),
             op.level > sound::silent_level ? fmt::format("{:.0f} dB", op.level) : "-"});
    }
    return Report{fmt::format("{}: algorithm {}, feedback {}, block {}, number {}, {}{}\n{}",
                              sound::channel_titles[channel], voice.algorithm, voice.feedback,
                              voice.block, voice.number, voice.lfo_text(),
                              voice.mode.empty() ? "" : fmt::format(", {} mode", voice.mode),
                              in_columns(rows)),
                  {{"channel", sound::channel_words[channel]},
                   {"algorithm", voice.algorithm},
                   {"feedback", voice.feedback},
                   {"block", voice.block},
                   {"number", voice.number},
                   {"mode", null_if_empty(voice.mode)},
                   {"lfo_hertz", hundredths_json(voice.lfo_hertz)},
                   {"vibrato", voice.vibrato},
                   {"tremolo", voice.tremolo},
                   {"operators", list}}};
}

std::string scope_plot(const sound::Scope& scope) {
    constexpr std::size_t columns = 80;
    constexpr int lines = 9;
    std::vector<std::string> plot(lines, std::string(columns, ' '));
    for (std::size_t index = 0; index < scope.samples.size(); ++index) {
        const int line =
            (scope.highest - scope.samples[index]) * lines / (scope.highest - scope.lowest + 1);
        plot[line][index * columns / scope.samples.size()] = '*';
    }
    std::string text;
    for (const std::string& line : plot) {
        text += line.substr(0, line.find_last_of('*') + 1) + '\n';
    }
    return text + fmt::format("{} samples, swinging {:.0f} dB from full volume.",
                              scope.samples.size(), scope.level());
}

Result<Report> show_channel_scope(Session& session, Arguments& arguments) {
    const unsigned channel = take_channel(arguments);
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    sound::Scope scope;
    session.glance([&](Past& past) { scope = sound::read_scopes(past).channels[channel]; });
    return Report{scope.samples.empty()
                      ? fmt::format("{} is silent.", sound::channel_titles[channel])
                      : scope_plot(scope),
                  {{"channel", sound::channel_words[channel]},
                   {"level", decibels_json(scope.level())},
                   {"samples", Json::List(scope.samples.begin(), scope.samples.end())}}};
}

Result<Report> list_channel_writes(Session& session, Arguments& arguments) {
    const unsigned channel = take_channel(arguments);
    const std::size_t most = arguments.take_keyword("last") ? arguments.number({"N", 1, 1000})
                                                            : sound::usual_write_count;
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    return inquire(session, "Looking for writes", [=, &session](Past& past) {
        Rows rows;
        Json::List list;
        for (const auto& [write, site] : sound::last_writes(past, channel, most)) {
            rows.push_back({site_text(session, site), write.text()});
            const bool is_reset = write.kind == sound::ChipWrite::Kind::FmReset;
            Json::Members members = site_json(session, site);
            members.insert(members.end(), {{"register", is_reset ? Json{} : Json{write.address}},
                                           {"value", is_reset ? Json{} : Json{write.value}},
                                           {"text", write.text()}});
            list.emplace_back(members);
        }
        return Report{rows.empty() ? fmt::format("Nothing has written {} in the past.",
                                                 sound::channel_titles[channel])
                                   : in_columns(rows),
                      {{"writes", list}}};
    });
}

enum class MutingVerb : u8 { Mute, Unmute, Solo };

template <MutingVerb verb>
Result<Report> change_muting(Session& session, Arguments& arguments) {
    SoundChannels named = verb == MutingVerb::Solo ? take_channels(arguments) : SoundChannels{};
    while (!arguments.empty()) {
        named |= take_channels(arguments);
    }
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    switch (verb) {
        case MutingVerb::Mute: session.set_muted(session.muted() | named); break;
        case MutingVerb::Unmute:
            session.set_muted(named.any() ? session.muted() & ~named : named);
            break;
        case MutingVerb::Solo: session.set_muted(~named); break;
    }
    const SoundChannels muted = session.muted();
    return Report{muted.none() ? "All channels are heard." : sound::muting_text(muted) + '.',
                  {{"muted", channel_words_json(muted)}}};
}

Result<sound::Stretch> take_sound_stretch(const Session& session, Arguments& arguments) {
    std::optional<s64> first;
    std::optional<s64> last;
    std::optional<s64> count;
    while (true) {
        if (arguments.take_keyword("from")) {
            first = arguments.number({"FRAME", 0});
        } else if (arguments.take_keyword("to")) {
            last = arguments.number({"FRAME", 0});
        } else if (arguments.take_keyword("last")) {
            count = arguments.number({"FRAMES"});
        } else {
            break;
        }
    }
    if (first && count) {
        arguments.fail(Error{R"("from" and "last" both say where it starts; give one)"});
    }
    const Result<> read = arguments.finish();
    auto stretch = read ? sound::played_stretch(session.player(), first, last) : read.error();
    if (stretch && count) {
        stretch->first = std::max(stretch->first, stretch->last + 1 - *count);
    }
    return stretch;
}

template <sound::LogFormat format>
Result<Report> save_sound_log(Session& session, Arguments& arguments) {
    const std::filesystem::path file = arguments.file();
    const auto stretch = take_sound_stretch(session, arguments);
    if (!stretch) {
        return stretch.error();
    }
    const sound::LogRequest request{format, file, *stretch, session.muted(), session.low_pass()};
    return inquire(session, "Saving the sound", [&session, request](Past& past) -> Result<Report> {
        auto output = session.create_file(request.file);
        const auto seconds =
            output ? sound::save_log(past, request, std::move(*output)) : output.error();
        if (!seconds) {
            return seconds.error();
        }
        const auto [first, last] = request.stretch;
        return Report{
            fmt::format("Saved frames {} to {} ({}) to {}.{}", first, last,
                        sound::duration_text(*seconds), request.file.string(),
                        request.muted.any() ? ' ' + sound::muting_text(request.muted) + '.' : ""),
            {{"file", request.file.string()},
             {"first_frame", first},
             {"last_frame", last},
             {"seconds", hundredths_json(*seconds)},
             {"muted", channel_words_json(request.muted)}}};
    });
}

constexpr std::string_view channel_help = "A channel is fm1 to fm6, dac, psg1 to psg3 or noise.";
constexpr std::string_view muting_help =
    "A channel is fm1 to fm6, dac, psg1 to psg3 or noise; fm, psg and all name several.";
constexpr std::string_view stretch_usage = "FILE [from FRAME] [to FRAME] [last FRAMES]";

constexpr std::array sound_commands{
    Command{.name = "channels",
            .summary = "Show what each sound channel is playing",
            .run = list_sound_channels},
    Command{.name = "operators",
            .usage = "CHANNEL",
            .summary = "Show an FM channel's algorithm, operators and envelopes",
            .details = "The channel is fm1 to fm6.",
            .run = list_fm_operators},
    Command{.name = "scope",
            .usage = "CHANNEL",
            .summary = "Draw a channel's wave just before this moment",
            .details = channel_help,
            .run = show_channel_scope},
    Command{.name = "who-played",
            .usage = "CHANNEL [last N]",
            .summary = "List the last writes to a channel, with the code that made them",
            .details = channel_help,
            .run = list_channel_writes},
    Command{.name = "mute",
            .usage = "[CHANNEL...]",
            .summary = "Silence channels; alone, tell which are silenced",
            .details = muting_help,
            .run = change_muting<MutingVerb::Mute>},
    Command{.name = "unmute",
            .usage = "[CHANNEL...]",
            .summary = "Hear channels again; alone, all of them",
            .details = muting_help,
            .run = change_muting<MutingVerb::Unmute>},
    Command{.name = "solo",
            .usage = "CHANNEL...",
            .summary = "Hear only these channels",
            .details = muting_help,
            .run = change_muting<MutingVerb::Solo>},
    Command{.name = "save-vgm",
            .usage = stretch_usage,
            .summary = "Save the sound of the past, or a stretch of it, as a VGM log",
            .details = "Muted channels are left out. A name that ends in .vgz is compressed.",
            .run = save_sound_log<sound::LogFormat::Vgm>},
    Command{.name = "save-wav",
            .usage = stretch_usage,
            .summary = "Save the sound of the past, or a stretch of it, as WAV",
            .details = "Muted channels are left out.",
            .run = save_sound_log<sound::LogFormat::Wav>},
    Command{.name = "gems",
            .summary = "Tell whether the game uses the GEMS driver, and where its banks are",
            .run = show_gems},
    Command{.name = "gems-commands",
            .usage = "[last N]",
            .summary = "List the last commands sent to GEMS, with their senders",
            .run = list_gems_commands},
    Command{.name = "gems-samples",
            .usage = "[at ADDR]",
            .summary = "List the samples of GEMS",
            .details = "With at, those of the table at that address.",
            .run = list_gems_samples},
    Command{.name = "save-sample",
            .usage = "N|all FILE [at ADDR] [rate HZ]",
            .summary = "Save a GEMS sample as WAV, at its own rate",
            .details = "With all, FILE is a folder, which gets sample-000.wav and so on.",
            .run = save_gems_samples},
};

}  // namespace

Family sound_family() {
    return {"Sound", sound_commands};
}

}  // namespace scarab::debugger::commands
