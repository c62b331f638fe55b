// A cartridge whose every text would steer a terminal, and is not UTF-8.
#pragma once

#include <fmt/core.h>

#include "support/catch.hpp"
#include "support/programs.hpp"

namespace scarab::test {

// Colour by ESC and by U+009B, a bell, DEL, a stray byte, and what GDB's packets and `printf` act
// on.
inline constexpr std::string_view hostile_text =
    "\x1B[31m\xC2\x9B"
    "1m\a\x7F\xFF$#}*%n";

// Makes game.bin and game.elf. The text is in the header, a KDebug line, the labels, one source's
// lines and another's name. In its third frame the game crashes.
inline void make_hostile_game(const ScratchFolder& folder) {
    const std::string program = fmt::format(R"(
"routine{0}":
        lea     text,a0                 | {0}
1:      move.w  #0x9E00,d0              | {0}
        move.b  (a0)+,d0
        move.w  d0,VDP_CTRL
        tst.b   d0
        bne.s   1b
        move.w  #30000,d0
2:      dbra    d0,2b
# 1 "source{0}.s"
        move.w  d0,start                | {0}
        move.l  #0xFF0001,.Lvariable    | {0}
        move.l  .Lvariable,a0           | {0}
        clr.w   (a0)                    | {0}
on_fault: idle
text:   .asciz  "said{0}"
        .bss
"variable{0}":
.Lvariable: .space 4
)",
                                            hostile_text);
    Bytes rom = read_bytes(assemble_cartridge(folder, program));
    for (const std::size_t field : {0x110, 0x120, 0x150, 0x180, 0x190}) {
        std::ranges::copy(hostile_text.substr(0, 14), &rom[field]);
    }
    REQUIRE(write_file(folder / "game.bin", rom));
}

inline void check_is_plain(std::string_view text) {
    INFO(text);
    CHECK(text.find_first_of("\x1B\a\x7F") == std::string_view::npos);
    CHECK(text.find("\xC2\x9B") == std::string_view::npos);
}

}  // namespace scarab::test
