// Other programs, run from a test.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/files.hpp"
#include "support/environment.hpp"

namespace scarab::test {

struct Outcome {
    int status = 0;
    std::string output;
    std::string errors;
};

// Runs a shell command in `folder`.
Outcome run_command(const std::filesystem::path& folder, const std::string& command);

void write_text(const std::filesystem::path& path, std::string_view text);
[[nodiscard]] Bytes read_bytes(const std::filesystem::path& path);

// GNU assembler source, with its .bss at $FF8000. Makes NAME.bin, NAME.elf and NAME.sym beside
// NAME.s and gives the first. Without the assembler, the test ends as skipped.
std::filesystem::path assemble_file(const std::filesystem::path& source,
                                    std::string_view options = "");

// Puts vectors, a header and names for the ports in front of `program`, which starts at $200 with
// interrupts masked and the stack at the top of RAM. It may define `on_line`, `on_frame` and
// `on_fault`. The macro `start_z80` runs the code from `z80_code` to `z80_end`.
std::filesystem::path assemble_cartridge(const ScratchFolder& folder, std::string_view program);

// Z80 source as 68000 source for `start_z80`.
[[nodiscard]] std::string z80_code(std::string_view source);

}  // namespace scarab::test
