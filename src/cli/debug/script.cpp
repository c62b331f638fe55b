#include "cli/debug/script.hpp"

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/text.hpp"

namespace scarab::cli {

bool holds_command(std::string_view line) {
    return !trimmed(line).empty() && !trimmed(line).starts_with('#');
}

Result<std::vector<ScriptLine>> load_script(std::span<const CommandSource> sources) {
    constexpr std::size_t size_limit = 4 << 20;
    std::vector<ScriptLine> script;
    for (const CommandSource& source : sources) {
        const auto text = source.is_file ? read_text_file(source.text, size_limit) : source.text;
        if (!text) {
            return text.error();
        }
        LineReader lines{*text};
        while (const auto line = lines.next()) {
            if (holds_command(*line)) {
                script.push_back(
                    {std::string{*line},
                     source.is_file
                         ? fmt::format("{}: line {}", printable(source.text), lines.number())
                         : fmt::format("-x {}", quoted_excerpt(*line))});
            }
        }
    }
    return script;
}

}  // namespace scarab::cli
