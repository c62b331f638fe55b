// `emu`, `gameinfo`, and what `client` does to the game.
#include <fmt/core.h>

#include "base/text.hpp"
#include "machine/machine.hpp"
#include "player/opening.hpp"
#include "script/api/api.hpp"
#include "script/api/domains.hpp"

namespace scarab::script {

namespace {

int wait_once(Call& call) {
    return call.waited ? 0 : call.wait(static_cast<Wait>(call.variant));
}

FrameInput last_frame_of(const Call& call) {
    const Player& player = call.session.player();
    return player.input_in(player.frames_played() - 1);
}

// "M68K D0" as BizHawk has it, or "d0" and "z80.hl" as the debugger does.
const Register& register_at(const Call& call, int index) {
    std::string name = call.text(index);
    std::ranges::replace(name, ' ', '.');
    const Register* const which = find_register(name, Processor::M68k);
    return which != nullptr ? *which
                            : throw Error{quoted_excerpt(call.text(index)) + " is no register"};
}

int get_register(Call& call) {
    return call.give(register_at(call, 1).read(call.session.player().machine()));
}

int get_registers(Call& call) {
    lua_newtable(call.lua);
    for (const Processor cpu : all_processors) {
        for (const debugger::RegisterValue& entry : call.session.registers(cpu)) {
            std::string name = fmt::format("{} {}", space_name(space_of(cpu)), entry.which->name);
            std::ranges::transform(name, name.begin(),
                                   [](char letter) { return std::toupper(letter); });
            set_entry(call.lua, name, entry.value);
        }
    }
    return 1;
}

int set_register(Call& call) {
    const Register& which = register_at(call, 1);
    const auto value = static_cast<u32>(call.integer(2) & ((s64{1} << which.bits) - 1));
    or_raise(call.host.set_register(which, value));
    return 0;
}

int disassemble_at(Call& call) {
    const Location where = place_at(call, 1, domain_argument(call, 2));
    const Processor cpu = processor_in(where.space);
    const Disassembly code = call.session.inspector().disassemble(cpu, where.address).instruction;
    lua_newtable(call.lua);
    set_entry(call.lua, "disasm", trimmed(code.mnemonic + ' ' + code.operands));
    set_entry(call.lua, "length", code.size);
    return 1;
}

int give_cycles(Call& call) {
    return call.give(call.session.player().machine().state().m68k.clock / ticks_per_m68k_cycle);
}

int give_display_type(Call& call) {
    const bool is_pal = video_standard(call.session.player().region()) == VideoStandard::Pal;
    return call.give(is_pal ? "PAL" : "NTSC");
}

int give_board(Call& call) {
    return call.give(call.session.player().board_name());
}

int give_rom_hash(Call& call) {
    return call.give(
        fmt::format("{:08X}", identity_of(call.session.player().machine().rom()).crc32));
}

enum Pausing : int { Pause, Unpause, Toggle };

int change_pause(Call& call) {
    call.host.set_running(call.variant == Toggle ? !call.session.running()
                                                 : call.variant == Unpause);
    return 0;
}

int reboot_console(Call& call) {
    or_raise(call.host.take_helm());
    or_raise(call.session.reload());
    call.host.forget_edits();
    return 0;
}

}  // namespace

void define_emulator(Script& script) {
    define_functions(
        script, "emu",
        {{"frameadvance", wait_once, static_cast<int>(Wait::Frame)},
         {"yield", wait_once, static_cast<int>(Wait::Idle)},
         {"framecount",
          [](Call& call) { return call.give(call.session.player().frames_played()); }},
         {"islagged", [](Call& call) { return call.give(last_frame_of(call).lagged); }},
         {"lagcount", [](Call& call) { return call.give(last_frame_of(call).lag_count); }},
         {"getregister", get_register},
         {"getregisters", get_registers},
         {"setregister", set_register},
         {"disassemble", disassemble_at},
         {"totalexecutedcycles", give_cycles},
         {"getsystemid", [](Call& call) { return call.give("GEN"); }},
         {"getdisplaytype", give_display_type},
         {"getboardname", give_board}});
    define_functions(
        script, "gameinfo",
        {{"getromname", [](Call& call) { return call.give(call.session.player().title()); }},
         {"getromhash", give_rom_hash},
         {"getboardtype", give_board}});
    define_functions(script, "client",
                     {{"pause", change_pause, Pause, Function::Needs::Rest},
                      {"unpause", change_pause, Unpause, Function::Needs::Rest},
                      {"togglepause", change_pause, Toggle, Function::Needs::Rest},
                      {"ispaused", [](Call& call) { return call.give(!call.session.running()); }},
                      {"getversion", [](Call& call) { return call.give(SCARAB_VERSION); }},
                      {"reboot_core", reboot_console, 0, Function::Needs::Rest}});
}

}  // namespace scarab::script
