#include "support/objdump.hpp"

#include <fmt/core.h>

#include <charconv>

#include "base/text.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"

namespace scarab::test {

std::string NamedCode::name_of(u32 address) const {
    const auto found = names.find(address);
    return found == names.end() ? "" : found->second;
}

std::string full_text(const Disassembly& instruction) {
    return instruction.mnemonic + (instruction.operands.empty() ? "" : " ") + instruction.operands;
}

std::optional<std::vector<ObjdumpLine>> objdump(std::string_view program, const Bytes& code) {
    constexpr int not_found = 127;
    const ScratchFolder folder;
    REQUIRE(write_file(folder / "code.bin", code));
    const Outcome outcome = run_command(
        folder.path(), fmt::format("{} -D -z -b binary --no-show-raw-insn code.bin", program));
    if (outcome.status == not_found) {
        skip(fmt::format("{} is needed", take_word(program)));
        return std::nullopt;
    }
    INFO(outcome.errors);
    REQUIRE(outcome.status == 0);

    std::vector<ObjdumpLine> lines(code.size());
    u32 previous = 0;
    LineReader reader{outcome.output};
    while (std::optional<std::string_view> line = reader.next()) {
        const std::string_view label = take_word(*line);
        u32 address = 0;
        const char* end = std::from_chars(label.begin(), label.end(), address, 16).ptr;
        if (std::string_view{end, label.end()} == ":") {
            lines[previous].size = address - previous;
            lines.at(address) = {static_cast<u32>(code.size() - address),
                                 std::string{line->substr(1)}};
            previous = address;
        }
    }
    return lines;
}

}  // namespace scarab::test
