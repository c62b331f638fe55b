#include "support/programs.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>

#include "support/catch.hpp"

namespace scarab::test {

namespace fs = std::filesystem;

namespace {

void run_tools(const fs::path& folder, const std::string& command) {
    constexpr int not_found = 127;
    const Outcome outcome = run_command(folder, command);
    if (outcome.status == not_found) {
        skip("binutils-m68k-linux-gnu and binutils-z80 are needed");
    }
    INFO(outcome.errors);
    REQUIRE(outcome.status == 0);
}

}  // namespace

Outcome run_command(const fs::path& folder, const std::string& command) {
    const ScratchFolder captured;
    const std::string line = fmt::format("cd '{0}' && ({1}) </dev/null >'{2}/out' 2>'{2}/err'",
                                         folder.string(), command, captured.path().string());
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1,
            std::string{text_of(read_bytes(captured / "out"))},
            std::string{text_of(read_bytes(captured / "err"))}};
}

void write_text(const fs::path& path, std::string_view text) {
    REQUIRE(write_file(path, bytes_of(text)));
}

Bytes read_bytes(const fs::path& path) {
    const auto bytes = read_file(path, 1 << 28);
    INFO((bytes ? "" : bytes.error().message));
    REQUIRE(bytes);
    return *bytes;
}

fs::path assemble_file(const fs::path& source, std::string_view options) {
    run_tools(
        source.parent_path(),
        fmt::format(
            "m68k-linux-gnu-as -m68000 --register-prefix-optional -g {1} -I '{2}' -o {0}.o {0}.s"
            " && m68k-linux-gnu-ld -T '{2}/rom.ld' -e 0x200 -z noexecstack -o {0}.elf {0}.o"
            " && m68k-linux-gnu-objcopy -O binary -j .text {0}.elf {0}.bin"
            " && m68k-linux-gnu-nm -n {0}.elf >{0}.sym",
            source.stem().string(), options, project_path("tests/fixtures/cartridges").string()));
    return fs::path{source}.replace_extension(".bin");
}

fs::path assemble_cartridge(const ScratchFolder& folder, std::string_view program) {
    write_text(folder / "game.s", fmt::format(".include \"minimal.inc\"\n{}\n", program));
    return assemble_file(folder / "game.s");
}

std::string z80_code(std::string_view source) {
    const ScratchFolder folder;
    write_text(folder / "code.s", fmt::format("{}\n", source));
    run_tools(folder.path(),
              "z80-unknown-coff-as -o code.o code.s && z80-unknown-coff-ld -Ttext 0 -o code code.o"
              " && z80-unknown-coff-objcopy -O binary code code.bin");
    return fmt::format("\n.text\nz80_code: .byte {}\nz80_end: .even\n",
                       fmt::join(read_bytes(folder / "code.bin"), ","));
}

}  // namespace scarab::test
