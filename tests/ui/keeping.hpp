// A game that saves, in a home of its own.
#pragma once

#include <sys/wait.h>

#include <limits>
#include <map>

#include "support/catch.hpp"
#include "support/programs.hpp"
#include "support/rom_image.hpp"
#include "ui/frontend.hpp"

namespace scarab::ui::keeping {

namespace fs = std::filesystem;

using Files = std::map<fs::path, Bytes>;

// It counts in the first byte of its save RAM, once a frame or more.
inline Bytes saving_rom(std::string_view title = "KEPT") {
    using namespace std::string_view_literals;
    test::RomImage rom;
    rom.text(0x150, title).save_ram(0x200001, 0x203FFF);
    rom.text(0x200,
             "\x52\x39\x00\x20\x00\x01"  // addq.b #1,$200001
             "\x30\x3C\x20\x00"          // move.w #$2000,d0
             "\x51\xC8\xFF\xFE"          // dbra d0,*
             "\x60\xF0"sv);              // bra.s $200
    return rom.bytes;
}

inline bool is_temporary(const fs::path& file) {
    return file.extension() == ".part" || file.string().ends_with(".leaving.state");
}

inline std::string warnings_of(Frontend& frontend) {
    frontend.catch_up();
    std::string all;
    for (const Notice& notice : frontend.notices.all()) {
        all += notice.is_failure ? notice.text + '\n' : "";
    }
    frontend.notices.expire(std::numeric_limits<Seconds>::infinity());
    return all;
}

inline void play(Frontend& frontend, int frames = 1) {
    for (int frame = 0; frame < frames; ++frame) {
        REQUIRE(play_frame(frontend, {}) != nullptr);
    }
}

inline void add_cheat(Frontend& frontend, std::string_view code) {
    frontend.deck.cheat_list.cheats.push_back(*NamedCheat::parse("", code));
}

inline void add_label(Frontend& frontend, u32 address, const std::string& name) {
    REQUIRE(frontend.game->session().set_label({Space::M68k, address}, name));
}

inline void edit_rom(Frontend& frontend, u32 address) {
    REQUIRE(frontend.game->session().write({Space::M68k, address}, Bytes{0x42}));
}

struct Home {
    Home() { REQUIRE(write_file(rom, saving_rom())); }

    [[nodiscard]] Frontend start() const {
        auto frontend = Frontend::start({.rom = rom, .options = {}}, folders);
        REQUIRE(frontend);
        return std::move(*frontend);
    }

    [[nodiscard]] Files files(bool temporary = false) const {
        Files found;
        for (const auto& entry : fs::recursive_directory_iterator{scratch.path()}) {
            if (entry.is_regular_file() && is_temporary(entry) == temporary) {
                found[entry] = test::read_bytes(entry);
            }
        }
        return found;
    }

    // The last by name, or empty.
    [[nodiscard]] fs::path file_ending(std::string_view ending) const {
        fs::path last;
        for (const auto& [path, bytes] : files()) {
            last = path.string().ends_with(ending) ? path : last;
        }
        return last;
    }

    test::ScratchFolder scratch;
    fs::path rom = scratch / "game.bin";
    Folders folders{scratch.path(), scratch / "config", scratch / "data"};
};

inline bool is_killed(pid_t child) {
    int status = 0;
    waitpid(child, &status, 0);
    REQUIRE((status == 0 || WTERMSIG(status) == SIGKILL));
    return status != 0;
}

}  // namespace scarab::ui::keeping
