#include "debugger/commands/families/gems.hpp"

#include <fmt/core.h>

#include "debugger/commands/inquiry.hpp"
#include "debugger/commands/wording.hpp"
#include "debugger/past/past.hpp"
#include "debugger/sound/gems_driver.hpp"

namespace scarab::debugger::commands {

namespace {

constexpr const char* gems_search_title = "Looking for the GEMS driver";
constexpr const char* gems_is_absent = "neither its code nor its first command has been found";

struct SampleChoices {
    std::optional<u32> table;
    std::optional<u32> rate;
};

SampleChoices take_sample_choices(Arguments& arguments, bool with_rate) {
    SampleChoices choices;
    while (true) {
        if (arguments.take_keyword("at")) {
            choices.table = arguments.number({"ADDR", 0, 0xFFFFFF});
        } else if (with_rate && arguments.take_keyword("rate")) {
            choices.rate = arguments.number({"HZ", 1, 384'000});
        } else {
            return choices;
        }
    }
}

Result<std::vector<gems::Sample>> samples_in_table(Past& past, std::optional<u32> table) {
    if (!table) {
        const sound::GemsDriver driver = sound::find_gems(past);
        if (!driver.banks) {
            return Error{fmt::format("{}; \"at ADDR\" names the table of samples",
                                     driver.is_there()
                                         ? "the game has not told GEMS where its banks are"
                                         : "this game does not seem to use GEMS")};
        }
        table = driver.banks->samples();
    }
    return sound::gems_samples(past.present().inspector, *table);
}

Report gems_driver_report(const Session& session, const sound::GemsDriver& driver) {
    Rows rows;
    const auto add = [&](std::string_view name, u32 address) {
        rows.push_back({std::string{name}, session.inspector().describe({Space::M68k, address})});
    };
    if (driver.library) {
        add("library", *driver.library);
    }
    Json::Members banks;
    for (std::size_t index = 0; driver.banks && index < gems::Banks::names.size(); ++index) {
        add(gems::Banks::names[index], driver.banks->addresses[index]);
        banks.emplace_back(gems::Banks::names[index], driver.banks->addresses[index]);
    }
    return {driver.is_there() ? "The game uses GEMS.\n" + in_columns(rows, "  ") +
                                    (driver.banks ? "" : "It has not set its banks.")
                              : fmt::format("No GEMS: {}.", gems_is_absent),
            {{"found", driver.is_there()},
             {"library", driver.library ? Json{*driver.library} : Json{}},
             {"banks", driver.banks ? Json{banks} : Json{}}}};
}

Json sent_command_json(const Session& session, const sound::SentCommand& sent) {
    Json::Members values;
    for (const auto& [name, value] : sent.command.arguments()) {
        values.emplace_back(name, value);
    }
    Json::Members members = site_json(session, sent.site);
    members.insert(members.begin(),
                   {{"number", sent.command.number},
                    {"name", sent.command.name()},
                    {"arguments", values},
                    {"sender", place_json(session, {Space::M68k, sent.sender().address})}});
    return members;
}

Report gems_samples_report(std::span<const gems::Sample> samples, double fm_rate) {
    Rows rows{{"sample", "data", "bytes", "bits", "Hz", "seconds", "loop"}};
    Json::List list;
    for (const gems::Sample& sample : samples) {
        const int width = sample.is_four_bit() ? 4 : 8;
        list.emplace_back(Json::Members{{"number", sample.number},
                                        {"entry", sample.entry},
                                        {"address", sample.data},
                                        {"size", sample.size},
                                        {"bits", width},
                                        {"rate", sample.rate(fm_rate)},
                                        {"length", sample.length()},
                                        {"loop", sample.loop_length()}});
        if (sample.size != 0) {
            rows.push_back({std::to_string(sample.number), address_text({Space::M68k, sample.data}),
                            std::to_string(sample.size), std::to_string(width),
                            std::to_string(sample.rate(fm_rate)),
                            fmt::format("{:.2f}", sample.seconds(fm_rate)),
                            sample.loop_size == 0 ? "-" : std::to_string(sample.loop_size)});
        }
    }
    return {in_columns(rows), {{"samples", list}}};
}

}  // namespace

Result<Report> show_gems(Session& session, Arguments& arguments) {
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    return inquire(session, gems_search_title, [&session](Past& past) {
        return gems_driver_report(session, sound::find_gems(past));
    });
}

Result<Report> list_gems_commands(Session& session, Arguments& arguments) {
    constexpr std::size_t usual_count = 20;
    const std::size_t most =
        arguments.take_keyword("last") ? arguments.number({"N", 1, 100'000}) : usual_count;
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    return inquire(session, gems_search_title, [&session, most](Past& past) -> Result<Report> {
        if (!sound::find_gems(past).is_there()) {
            return Error{fmt::format("this game does not seem to use GEMS: {}", gems_is_absent)};
        }
        Rows rows;
        Json::List list;
        for (const sound::SentCommand& sent : sound::gems_commands(past, most)) {
            rows.push_back({fmt::format("frame {}", sent.site.frame),
                            session.inspector().describe({Space::M68k, sent.sender().address}),
                            sent.command.name(), sent.command.arguments_text()});
            list.push_back(sent_command_json(session, sent));
        }
        return Report{rows.empty() ? "GEMS has been sent no command." : in_columns(rows),
                      {{"commands", list}}};
    });
}

Result<Report> list_gems_samples(Session& session, Arguments& arguments) {
    const SampleChoices choices = take_sample_choices(arguments, false);
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    return inquire(session, gems_search_title, [&session, choices](Past& past) -> Result<Report> {
        const auto samples = samples_in_table(past, choices.table);
        if (!samples) {
            return samples.error();
        }
        return gems_samples_report(*samples, session.player().sample_rate());
    });
}

Result<Report> save_gems_samples(Session& session, Arguments& arguments) {
    const bool saves_all = arguments.take_keyword("all");
    const std::size_t number = saves_all ? 0 : arguments.number({"N", 0, gems::most_samples - 1});
    const std::filesystem::path file = arguments.file();
    const SampleChoices choices = take_sample_choices(arguments, true);
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    return inquire(session, gems_search_title, [=, &session](Past& past) -> Result<Report> {
        const auto samples = samples_in_table(past, choices.table);
        if (!samples) {
            return samples.error();
        }
        if (number >= samples->size()) {
            return Error{fmt::format("the last sample is number {}", samples->size() - 1)};
        }
        Result<std::size_t> count{1};
        if (saves_all) {
            count = sound::save_samples(session, *samples, file, choices.rate);
        } else if (const auto saved =
                       sound::save_sample(session, (*samples)[number], file, choices.rate);
                   !saved) {
            count = saved.error();
        }
        if (!count) {
            return count.error();
        }
        return Report{fmt::format("Saved {} to {}.", counted(*count, "sample"), file.string()),
                      {{"file", file.string()}, {"count", *count}}};
    });
}

}  // namespace scarab::debugger::commands
