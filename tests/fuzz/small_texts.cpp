// The small parsers of text, which all take the same input.
#include "debugger/symbols/source_files.hpp"
#include "formats/demos/data_lines.hpp"
#include "formats/demos/stream.hpp"
#include "formats/packed/packed.hpp"
#include "formats/ports.hpp"
#include "fuzz/reader.hpp"

#ifdef SCARAB_HAS_LUA
#include "script/patterns.hpp"
#endif

namespace scarab::robustness {

namespace {

bool read_data_lines(std::string_view text) {
    const auto bytes = demos::parse_data_lines(text);
    if (!is_taken(bytes)) {
        return false;
    }
    const auto again = demos::parse_data_lines(demos::data_lines(*bytes, text));
    promise(again && *again == *bytes, "data lines do not read back", text);
    return true;
}

void read_source(const std::filesystem::path& file) {
    if (const auto lines = debugger::read_source_lines(file); is_taken(lines)) {
        for (const std::string& line : *lines) {
            promise_plain(line);
        }
    }
}

// The first line is a pattern, and the rest is searched.
void read_pattern([[maybe_unused]] std::string_view text) {
#ifdef SCARAB_HAS_LUA
    using enum script::Search;
    const std::string_view pattern = take_field(text, "\n");
    for (const script::Search search : {Plain, First, Each, EachUnanchored}) {
        int patience = 2;
        rehearse_search(text, pattern, search, [&] { return --patience < 0; });
    }
#endif
}

}  // namespace

// After "find" comes a search, as Lua makes them.
bool read_small_texts(Workshop& workshop, Input input) {
    const std::string_view text = text_of(input);
    if (std::string_view rest = text; take_word(rest) == "find") {
        read_pattern(trimmed(rest));
        return true;
    }
    read_source(workshop.file_of(input));
    static_cast<void>(debugger::split_source_path(text));
    bool is_any = read_data_lines(text);
    is_any |= is_taken(demos::parse_stream_bits(text));
    is_any |= is_taken(Ports::parse(text));
    is_any |= packed::parse_key(text).has_value();
    return is_any;
}

}  // namespace scarab::robustness
