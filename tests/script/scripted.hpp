#pragma once

#include "debugger/commands/console.hpp"
#include "debugger/debugged.hpp"
#include "script/lua.hpp"

namespace scarab::script {

// Once in each frame: counts it in `ticks`, and copies that to `wide` in one long write, and the
// directions, B and C of pad 1 to `held`.
inline constexpr std::string_view ticking_program = R"(
        move.w  #0x8164,0xC00004
        move.b  #0x40,0xA10009
        move.b  #0x40,0xA10003
        move.w  #0x2000,sr
idle:   bra.s   idle
on_frame:
        bsr     tick
        rte
tick:   addq.w  #1,ticks
        moveq   #0,d0
        move.w  ticks,d0
store:  move.l  d0,wide
        move.b  0xA10003,d1
        not.b   d1
        and.b   #0x3F,d1
        move.b  d1,held
        rts
table:  .long   0x12345678
        .bss
ticks:  .space  2
spare:  .space  2
wide:   .space  4
held:   .space  2
room:   .space  64
)";

// A game with a Lua host. Its scripts are in a folder of their own.
struct Scripted : debugger::Debugged {
    std::filesystem::path scripts = folder.path() / "scripts";

    explicit Scripted(Options lua = {}, std::string_view program = ticking_program)
        : Debugged{program} {
        std::filesystem::create_directory(scripts);
        lua.states_folder = folder.path() / "states";
        options.scripts.make_host = [lua](debugger::Session& own) {
            return make_lua_host(own, lua);
        };
        open();
    }

    [[nodiscard]] debugger::ScriptHost& host() const { return *session->scripts(); }

    void finish_running() const {
        for (int turn = 0; session->running(); ++turn) {
            if (turn == 5000) {
                FAIL("the game does not stop");
            }
            session->advance({});
        }
    }

    // Runs it until it waits for a frame.
    void start(std::string_view code, const std::string& name = "s.lua") const {
        test::write_text(scripts / name, code);
        static_cast<void>(sure(host().load(scripts / name)));
        host().tend();
        finish_running();
    }

    // Gives what has been logged, with the scripts' folder left out of their names.
    std::string play(s64 frames, Pads pads = {}) const {
        run(debugger::Goal::Kind::Frames, frames, pads);
        return said();
    }

    [[nodiscard]] std::string said() const {
        std::string text = log();
        for (std::size_t end = 0; (end = text.find("scripts/")) != std::string::npos;) {
            const std::size_t first = text.find_last_of(" \n", end) + 1;
            text.erase(first, end + 8 - first);
        }
        return text;
    }

    [[nodiscard]] std::string output_of(std::string_view code) const {
        session->log().clear();
        start(code);
        return said();
    }

    debugger::Reply command(std::string_view line) const {
        debugger::Console console{*session};
        const auto at_once = console.execute(line);
        finish_running();
        return at_once ? *at_once : console.stop_reply();
    }
};

}  // namespace scarab::script
