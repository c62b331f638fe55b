// Cartridges in C, built with debugging information and linked as SGDK links.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string_view>

#include "support/catch.hpp"
#include "support/programs.hpp"

namespace scarab::test {

struct CCartridge {
    std::filesystem::path rom;
    std::filesystem::path elf;  // beside the ROM
    std::filesystem::path source;

    // The number of the line that has the comment /* @marker */.
    [[nodiscard]] int line(std::string_view marker) const {
        const Bytes bytes = read_bytes(source);
        const std::string_view text = text_of(bytes);
        const std::size_t at = text.find(fmt::format("/* @{} */", marker));
        INFO(marker);
        REQUIRE(at != std::string_view::npos);
        return 1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n'));
    }
};

// Copies tests/fixtures/c_game into `folder` and builds `source` there. `options` are gcc's, and
// may name more sources. Nothing after a `skip`, without the compiler or libdw.
[[nodiscard]] inline std::optional<CCartridge> build_c_cartridge(
    const ScratchFolder& folder, std::string_view options = "-O0",
    std::string_view source = "game.c") {
#ifdef SCARAB_HAS_LIBDW
    constexpr bool reads_elf = true;
#else
    constexpr bool reads_elf = false;
#endif
    if (!reads_elf || run_command(".", "m68k-linux-gnu-gcc --version").status != 0) {
        skip("gcc-m68k-linux-gnu and libdw are needed");
        return std::nullopt;
    }
    std::filesystem::copy(
        project_path("tests/fixtures/c_game"), folder.path(),
        std::filesystem::copy_options::skip_existing | std::filesystem::copy_options::recursive);
    const Outcome built = run_command(
        folder.path(),
        fmt::format(
            "m68k-linux-gnu-gcc -m68000 -g -Wall -ffreestanding -fno-pic -nostdlib -static"
            " -T rom.ld -Wl,-e,start,-z,noexecstack,--build-id=none -o game.elf boot.s {} {}"
            " && m68k-linux-gnu-objcopy -O binary -j .text -j .eh_frame -j .data game.elf game.bin",
            source, options));
    INFO(built.errors);
    REQUIRE(built.status == 0);
    return CCartridge{folder / "game.bin", folder / "game.elf", folder / source};
}

}  // namespace scarab::test
