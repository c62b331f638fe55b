// `joypad` and `movie`.
#include <fmt/core.h>

#include "player/playhead.hpp"
#include "script/api/api.hpp"
#include "script/api/call.hpp"

namespace scarab::script {

namespace {

// In the order of `Button`.
constexpr std::array<std::string_view, 12> bizhawk_buttons{
    "Up", "Down", "Left", "Right", "A", "B", "C", "Start", "X", "Y", "Z", "Mode"};

// With a controller's number, its buttons as "Up". Without, those of all as "P1 Up".
void for_each_button(const Call& call, int controller_index, const auto& visit) {
    const Player& player = call.session.player();
    const bool is_one = call.has(controller_index);
    const auto chosen = static_cast<std::size_t>(is_one ? call.integer(controller_index) : 1) - 1;
    const std::size_t buttons = player.pad_kind() == PadKind::SixButton ? 12 : 8;
    for (std::size_t pad = 0; pad < static_cast<std::size_t>(player.ports().pad_count()); ++pad) {
        for (std::size_t button = 0; button < buttons && (!is_one || pad == chosen); ++button) {
            const std::string_view name = bizhawk_buttons[button];
            visit(is_one ? std::string{name} : fmt::format("P{} {}", pad + 1, name), pad,
                  static_cast<Button>(button));
        }
    }
}

int give_pads(const Call& call, int controller_index, const Pads& pads) {
    lua_settop(call.lua, controller_index);
    lua_newtable(call.lua);
    for_each_button(call, controller_index, [&](const auto& name, std::size_t pad, Button button) {
        set_entry(call.lua, name, pads[pad].held(button));
    });
    return 1;
}

Pads pads_of_last_frame(const Call& call) {
    const Player& player = call.session.player();
    const bool has_begun = call.session.present().progress != 0;
    return player.input_in(has_begun ? player.playhead().run() : player.frames_played() - 1).pads;
}

int get_pads(Call& call) {
    return give_pads(call, 1,
                     call.session.player().is_replaying()
                         ? pads_of_last_frame(call)
                         : call.host.pad_override.applied_to(call.host.held_pads));
}

// True holds a button and false releases it. One that is not named is the player's again.
int set_pads(Call& call) {
    call.expect(1, LUA_TTABLE);
    lua_settop(call.lua, 2);
    debugger::PadOverride& forced = call.host.pad_override;
    std::set<std::string> known;
    for_each_button(call, 2, [&](const std::string& name, std::size_t pad, Button button) {
        known.insert(name);
        forced.pressed[pad].release(button);
        forced.released[pad].release(button);
        push_value(call.lua, name);
        if (const int type = lua_rawget(call.lua, 1); type != LUA_TNIL) {
            const bool is_down = type == LUA_TSTRING ? text_at(call.lua, -1) != "False" &&
                                                           text_at(call.lua, -1) != "false"
                                                     : call.truth(-1);
            (is_down ? forced.pressed : forced.released)[pad].press(button);
        }
        lua_pop(call.lua, 1);
    });
    call.for_each_entry(1, [&] {
        if (lua_type(call.lua, -2) == LUA_TSTRING && call.truth(-1) &&
            !known.contains(call.text(-2))) {
            call.warn(fmt::format(
                "no pad has a button \"{}\": they are named like {}", call.text(-2).substr(0, 24),
                call.has(2) ? "Up and A" : "\"P1 Up\", or Up with a pad's number"));
        }
    });
    return 0;
}

int get_pads_of_frame(Call& call) {
    const TimeSpan span = call.session.player().time_span();
    const s64 frame = call.integer(1);
    return frame < span.first || frame >= span.input_end
               ? 0
               : give_pads(call, 2, call.session.player().input_in(frame).pads);
}

std::optional<std::filesystem::path> movie_file(const Call& call) {
    const Player& player = call.session.player();
    return player.recording() ? player.recording() : player.demo_file();
}

int give_movie_mode(Call& call) {
    const Player& player = call.session.player();
    return call.give(player.is_replaying() ? "PLAY"
                     : player.recording()  ? "RECORD"
                     : player.demo_file()  ? "FINISHED"
                                           : "INACTIVE");
}

int give_movie_length(Call& call) {
    const Player& player = call.session.player();
    return call.give(player.recording() ? player.time_span().end() : player.demo_end().value_or(0));
}

int give_rerecords(Call& call) {
    return call.give(call.session.player().playhead().timeline().rewrites());
}

int tell_if_from_state(Call& call) {
    return call.give(call.session.player().time_span().first > 0);
}

}  // namespace

void define_pads(Script& script) {
    define_functions(
        script, "joypad",
        {{"get", get_pads},
         {"getimmediate", [](Call& call) { return give_pads(call, 1, call.host.held_pads); }},
         {"getwithmovie", [](Call& call) { return give_pads(call, 1, pads_of_last_frame(call)); }},
         {"set", set_pads}});
    define_functions(
        script, "movie",
        {{"isloaded", [](Call& call) { return call.give(movie_file(call).has_value()); }},
         {"filename", [](Call& call) { return call.give(movie_file(call).value_or("").string()); }},
         {"getfps", [](Call& call) { return call.give(call.session.player().frame_rate()); }},
         {"getreadonly",
          [](Call& call) { return call.give(call.session.player().is_replaying()); }},
         {"getrerecordcount", give_rerecords},
         {"rerecordcount", give_rerecords},
         {"startsfromsavestate", tell_if_from_state},
         {"getinput", get_pads_of_frame},
         {"length", give_movie_length},
         {"mode", give_movie_mode}});
}

}  // namespace scarab::script
