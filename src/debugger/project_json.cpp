#include "debugger/project_json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/kept_file.hpp"
#include "base/text.hpp"
#include "debugger/breakpoints/breakpoint_list.hpp"
#include "debugger/inspector.hpp"
#include "debugger/project_limits.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::debugger {

namespace {

using ProjectJson = nlohmann::json;

constexpr std::string_view project_format_name = "scarab-project";
constexpr s64 project_format_version = 1;

std::optional<Location> parse_stored_address(std::string_view text) {
    Location where;
    for (const Space space : all_spaces) {
        if (const auto prefix = fmt::format("{}:", space_name(space)); text.starts_with(prefix)) {
            where.space = space;
            text.remove_prefix(prefix.size());
            break;
        }
    }
    const std::size_t mark = text.starts_with('$') ? 1 : text.starts_with("0x") ? 2 : 0;
    const auto address = whole_number<u32>(text.substr(mark), 16);
    const bool wide = where.space == Space::M68k || where.space == Space::Sram;
    if (mark == 0 || !address || (!wide && *address > 0xFFFF)) {
        return std::nullopt;
    }
    where.address = *address & 0xFFFFFF;
    return where;
}

std::string json_string(std::string_view text) {
    return ProjectJson(text).dump(-1, ' ', false, ProjectJson::error_handler_t::replace);
}

// The writer and the reader take the same field lists. These names are the file format.
void stored_note_fields(auto& note, auto& visit, const char* text_key) {
    visit.required("address", note.where);
    visit.optional("anchor", note.anchor, std::string{});
    visit.required(text_key, note.text);
}

void stored_breakpoint_fields(auto& spec, auto& visit) {
    const BreakpointSpec usual;
    visit.required("trigger", spec.trigger);
    visit.required("where", spec.where);
    visit.optional("length", spec.length, usual.length);
    visit.optional("condition", spec.condition, usual.condition);
    auto after = static_cast<u32>(spec.from_hit - 1);
    visit.optional("after", after, u32{0});
    if constexpr (!std::is_const_v<std::remove_reference_t<decltype(spec)>>) {
        spec.from_hit = s64{after} + 1;
    }
    visit.optional("message", spec.message, usual.message);
    visit.optional("enabled", spec.enabled, usual.enabled);
    visit.optional("cpu", spec.cpu, usual.cpu);
}

void stored_project_fields(auto& project, auto& visit) {
    visit.objects("symbol_files", project.symbol_files, [](auto& source, auto& entry) {
        entry.required("path", source.path);
        entry.optional("cpu", source.space, Space::M68k);
    });
    visit.objects("labels", project.labels,
                  [](auto& note, auto& entry) { stored_note_fields(note, entry, "name"); });
    visit.objects("comments", project.comments,
                  [](auto& note, auto& entry) { stored_note_fields(note, entry, "text"); });
    visit.objects("breakpoints", project.breakpoints,
                  [](auto& spec, auto& entry) { stored_breakpoint_fields(spec, entry); });
    visit.strings("watches", project.watches);
}

// Puts each entry of a list on one line, so that the file reads and compares well.
class ProjectWriter {
public:
    explicit ProjectWriter(std::string_view separator) : separator_{separator} {}

    void put(std::string_view key, std::string_view json) {
        text_ += fmt::format("{}\"{}\": {}", text_.empty() ? "" : separator_, key, json);
    }

    void required(std::string_view key, const auto& value) { put(key, json_of(value)); }

    template <typename Value>
    void optional(std::string_view key, const Value& value, const Value& usual) {
        if (value != usual) {
            required(key, value);
        }
    }

    void objects(std::string_view key, const auto& entries, auto fields) {
        list(key, entries, [&](const auto& entry) {
            ProjectWriter writer{", "};
            fields(entry, writer);
            return fmt::format("{{{}}}", writer.text());
        });
    }

    void strings(std::string_view key, const std::vector<std::string>& entries) {
        list(key, entries, json_string);
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    static std::string json_of(const std::string& text) { return json_string(text); }
    static std::string json_of(const std::filesystem::path& path) { return json_of(path.string()); }
    static std::string json_of(Location where) { return json_string(address_text(where)); }
    static std::string json_of(Space space) { return json_string(space_name(space)); }
    static std::string json_of(Processor cpu) { return json_string(cpu_word(cpu)); }
    static std::string json_of(Trigger trigger) { return json_string(trigger_name(trigger)); }
    static std::string json_of(std::integral auto value) { return fmt::format("{}", value); }

    void list(std::string_view key, const auto& entries, auto to_json) {
        std::string lines;
        for (const auto& entry : entries) {
            lines += fmt::format("{}\n    {}", lines.empty() ? "" : ",", to_json(entry));
        }
        put(key, lines.empty() ? "[]" : fmt::format("[{}\n  ]", lines));
    }

    std::string_view separator_;
    std::string text_;
};

// Reads one object, and keeps the first thing that is wrong in `problem`.
class ProjectReader {
public:
    ProjectReader(const ProjectJson& object, std::string place, std::string& problem)
        : object_{&object}, place_{std::move(place)}, problem_{&problem} {
        if (!object.is_object()) {
            complain("it must be an object, between { and }");
        }
    }

    void required(const char* key, auto& value) {
        if (const ProjectJson* json = take(key)) {
            expect(key, read(*json, value));
        } else {
            complain(fmt::format("\"{}\" is missing", key));
        }
    }

    template <typename Value>
    void optional(const char* key, Value& value, const Value& usual) {
        value = usual;
        if (const ProjectJson* json = take(key)) {
            expect(key, read(*json, value));
        }
    }

    void objects(const char* key, auto& entries, auto fields) {
        list(key, [&](const ProjectJson& json) {
            ProjectReader reader{json, fmt::format("entry {} of \"{}\": ", entries.size() + 1, key),
                                 *problem_};
            fields(entries.emplace_back(), reader);
            reader.finish();
        });
    }

    void strings(const char* key, std::vector<std::string>& entries) {
        list(key, [&](const ProjectJson& json) {
            expect(key, read(json, entries.emplace_back()).empty() ? "" : "a list of strings");
        });
    }

    // A misspelled key would otherwise vanish, with its value, at the next write.
    void finish() {
        for (auto item = object_->begin(); problem_->empty() && item != object_->end(); ++item) {
            if (std::ranges::count(taken_, item.key()) == 0) {
                complain(fmt::format("there is no key {}", quoted_excerpt(item.key())));
            }
        }
    }

private:
    // Each `read` gives what the value should have been, or nothing if it was.
    static std::string read(const ProjectJson& json, std::string& text) {
        text = json.is_string() ? json.get<std::string>() : "";
        return json.is_string() ? "" : "a string";
    }

    static std::string read(const ProjectJson& json, std::filesystem::path& path) {
        std::string text;
        read(json, text);
        path = text;
        return path.is_absolute() ? "" : "an absolute path";
    }

    static std::string read(const ProjectJson& json, Location& where) {
        std::string text;
        read(json, text);
        const auto parsed = parse_stored_address(to_lower(trimmed(text)));
        where = parsed.value_or(Location{});
        return parsed ? "" : R"(a string such as "$FF8000" or "z80:$0038")";
    }

    static std::string read(const ProjectJson& json, bool& flag) {
        flag = json.is_boolean() && json.get<bool>();
        return json.is_boolean() ? "" : "true or false";
    }

    template <std::integral Number>
    static std::string read(const ProjectJson& json, Number& number) {
        const bool fits =
            json.is_number_unsigned() && json.get<u64>() <= u64{std::numeric_limits<Number>::max()};
        number = fits ? json.get<Number>() : 0;
        return fits ? "" : fmt::format("a number from 0 to {}", std::numeric_limits<Number>::max());
    }

    static std::string read(const ProjectJson& json, Space& space) {
        Processor cpu{};
        std::string wanted = read(json, cpu);
        space = space_of(cpu);
        return wanted;
    }

    static std::string read(const ProjectJson& json, Processor& cpu) {
        return read_word(json, cpu, all_processors, cpu_word);
    }

    static std::string read(const ProjectJson& json, Trigger& trigger) {
        return read_word(json, trigger, all_triggers, trigger_name);
    }

    static std::string read_word(const ProjectJson& json, auto& value, const auto& choices,
                                 auto name_of) {
        std::string word;
        read(json, word);
        std::string wanted;
        for (const auto choice : choices) {
            if (name_of(choice) == to_lower(word)) {
                value = choice;
                return {};
            }
            wanted += fmt::format("{} \"{}\"", wanted.empty() ? "one of" : ",", name_of(choice));
        }
        return wanted;
    }

    const ProjectJson* take(const char* key) {
        taken_.emplace_back(key);
        const auto found = object_->find(key);
        return found == object_->end() ? nullptr : &*found;
    }

    void list(const char* key, auto read_entry) {
        if (const ProjectJson* json = take(key)) {
            expect(key, json->is_array() ? "" : "a list, between [ and ]");
            for (auto entry = json->begin(); problem_->empty() && entry != json->end(); ++entry) {
                read_entry(*entry);
            }
        }
    }

    void expect(const char* key, std::string_view wanted) {
        if (!wanted.empty()) {
            complain(fmt::format("\"{}\" must be {}", key, wanted));
        }
    }

    void complain(const std::string& sentence) {
        if (problem_->empty()) {
            *problem_ = place_ + sentence;
        }
    }

    const ProjectJson* object_;
    std::string place_;
    std::string* problem_;
    std::vector<std::string_view> taken_;
};

// A value costs the library a hundred times the few bytes that it may take in the text.
Result<> check_project_bulk(std::string_view text) {
    constexpr int deepest = 8;
    constexpr std::size_t most_values = 10 * most_notes;
    int depth = 0;
    std::size_t values = 0;
    bool in_string = false;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const char letter = text[index];
        in_string ^= letter == '"';
        if (in_string) {
            index += letter == '\\' ? 1 : 0;
            continue;
        }
        const bool opens = letter == '[' || letter == '{';
        depth += opens ? 1 : letter == ']' || letter == '}' ? -1 : 0;
        values += opens || letter == ',' ? 1 : 0;
        if (depth > deepest) {
            return Error{fmt::format("not a project: it nests more than {} deep", deepest)};
        }
        if (values > most_values) {
            return Error{fmt::format("more than the limit of {} values", most_values)};
        }
    }
    return {};
}

Result<ProjectJson> parse_project_text(std::string_view text) {
    if (const Result<> bulk = check_project_bulk(text); !bulk) {
        return bulk.error();
    }
    try {
        return ProjectJson::parse(text);
    } catch (const ProjectJson::exception& failure) {
        // "[json.exception.parse_error.101] parse error at line 3, column 1: ...; last read: ..."
        std::string_view cause = failure.what();
        cause.remove_prefix(cause.find("] ") + 2);
        constexpr std::size_t longest = 200;
        return Error{
            fmt::format("not valid JSON: {}", symbol_words::displayable(cause.substr(0, longest)))};
    }
}

}  // namespace

std::string project_to_json(const StoredProject& stored) {
    ProjectWriter writer{",\n  "};
    writer.required("format", std::string{project_format_name});
    writer.required("version", project_format_version);
    writer.optional("rom", stored.rom_path, std::string{});
    writer.required("crc32", fmt::format("{:08X}", stored.rom_crc));
    stored_project_fields(stored.project, writer);
    return fmt::format("{{\n  {}\n}}\n", writer.text());
}

Result<> check_project_limits(const Project& project) {
    for (const auto& [key, count, most] :
         {std::tuple{"symbol_files", project.symbol_files.size(), most_symbol_files},
          {"labels", project.labels.size(), most_notes},
          {"comments", project.comments.size(), most_notes},
          {"breakpoints", project.breakpoints.size(), BreakpointList::capacity},
          {"watches", project.watches.size(), most_watches}}) {
        if (count > most) {
            return Error{fmt::format(R"("{}" has more than the limit of {} entries)", key, most)};
        }
    }
    for (const Note& comment : project.comments) {
        if (comment.text.size() > longest_comment) {
            return Error{fmt::format("the comment at {} is longer than the limit of {} bytes",
                                     address_text(comment.where), longest_comment)};
        }
    }
    return {};
}

Result<StoredProject> project_from_json(std::string_view text) {
    const auto json = parse_project_text(text);
    if (!json) {
        return json.error();
    }
    std::string problem;
    ProjectReader reader{*json, "", problem};
    std::string format;
    reader.required("format", format);
    if (format != project_format_name) {
        return Error{fmt::format(R"(not a project: "format" must be "{}")", project_format_name)};
    }
    s64 version = 0;
    reader.required("version", version);
    if (problem.empty() && version != project_format_version) {
        return Error{fmt::format("this project has version {}, but this Scarab reads version {}{}",
                                 version, project_format_version,
                                 version > 0 ? advice_on_newer_file : "")};
    }
    StoredProject stored;
    std::string crc;
    reader.optional("rom", stored.rom_path, std::string{});
    reader.optional("crc32", crc, std::string{"0"});
    stored_project_fields(stored.project, reader);
    reader.finish();
    const auto number = whole_number<u32>(crc, 16);
    if (!problem.empty() || !number) {
        return Error{problem.empty() ? "\"crc32\" must be eight hex digits" : problem};
    }
    if (const Result<> within = check_project_limits(stored.project); !within) {
        return within.error();
    }
    stored.rom_crc = *number;
    return stored;
}

}  // namespace scarab::debugger
