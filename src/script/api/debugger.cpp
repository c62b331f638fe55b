// `scarab`: the debugger's commands, labels and expressions, and the picture.
#include <fmt/core.h>

#include "base/text.hpp"
#include "script/api/api.hpp"
#include "script/api/domains.hpp"

namespace scarab::script {

namespace {

int run_debugger_command(Call& call) {
    std::shared_ptr<Errand>& errand = call.script.task().errand;
    if (call.waited != Wait::Reply) {
        const debugger::FileGate gate = [&files = call.script.files](const auto& name,
                                                                     auto access) {
            return files.admit(name, access);
        };
        Helm& helm = *or_raise(call.host.take_helm());
        errand = std::make_shared<Errand>(Errand{
            debugger::Console{call.session, debugger::Console::Face::Script, gate}, call.text(1)});
        helm.send(errand);
    }
    const std::shared_ptr<Errand> sent = std::move(errand);
    if (sent == nullptr) {
        throw Error{"the script has resumed a coroutine that was waiting for the game"};
    }
    if (!sent->reply) {
        const int waiting = call.wait(Wait::Reply);
        errand = sent;
        return waiting;
    }
    if (sent->reply->failed) {
        throw Error{sent->reply->text};
    }
    push_json(call.lua, sent->reply->json);
    return 1 + call.give(sent->reply->text);
}

int add_console_command(Call& call) {
    constexpr std::size_t longest_help = 200;
    const std::string name = call.text(1);
    const auto is_letter = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || is_decimal_digit(letter) || letter == '-';
    };
    if (name.empty() || name.size() > longest_help || !std::ranges::all_of(name, is_letter)) {
        throw Error{quoted_excerpt(name) + " is not made of small letters, digits and hyphens"};
    }
    if (const auto known = debugger::commands::CommandTable{call.session}.find(name)) {
        if (known->run == nullptr || known->name == "help" || known->name == "quit") {
            throw Error{name + " is a command already"};
        }
        call.script.warn(call.lua, name + " now hides Scarab's own command");
    }
    const auto help = [&](int index) {
        return printable(trimmed(call.text_or(index, "")).substr(0, longest_help));
    };
    const std::string summary = call.has(3) ? help(3) : "Added by " + call.script.name();
    const std::string usage = help(4);
    return call.give(std::to_string(or_raise(
        call.script.add_callback({Occasion::Command, call.function(2), name, 0, usage, summary}))));
}

int give_symbol(Call& call) {
    const debugger::Label* const label = call.session.symbols().lookup(call.text(1));
    if (label == nullptr) {
        lua_pushnil(call.lua);
        return 1 + call.give(call.session.symbols().find(call.text(1)).error().message);
    }
    return call.give(label->value);
}

int give_label(Call& call) {
    const std::string label =
        call.session.inspector().label_of(place_at(call, 1, domain_argument(call, 2)));
    label.empty() ? lua_pushnil(call.lua) : push_value(call.lua, label);
    return 1;
}

int evaluate_expression(Call& call) {
    return call.give(or_raise(call.session.evaluate(call.text(1))));
}

const Picture& last_picture(const Call& call) {
    const Picture& picture = call.session.picture();
    return !picture.pixels.empty() ? picture : throw Error{"the game has not drawn a picture yet"};
}

int give_pixel(Call& call) {
    const Picture& picture = last_picture(call);
    const s64 x = call.integer(1, 0, picture.width - 1);
    return call.give(picture.pixels[call.integer(2, 0, picture.height - 1) * picture.width + x]);
}

int give_picture_hash(Call& call) {
    return call.give(fmt::format("{:016x}", picture_hash(last_picture(call))));
}

int take_screenshot(Call& call) {
    std::string name = call.text_or(1, "");
    name = name.empty() ? fmt::format("frame-{}.png", call.session.player().frames_played()) : name;
    or_raise(call.session.save_picture(
        or_raise(call.script.files.admit(name, debugger::FileAccess::Write))));
    return 0;
}

}  // namespace

void define_debugger(Script& script) {
    define_functions(script, "scarab",
                     {{"command", run_debugger_command, 0, Function::Needs::Rest},
                      {"addcommand", add_console_command},
                      {"symbol", give_symbol},
                      {"label", give_label},
                      {"evaluate", evaluate_expression},
                      {"getpixel", give_pixel},
                      {"picturehash", give_picture_hash}});
    define_functions(script, "client", {{"screenshot", take_screenshot}});
}

}  // namespace scarab::script
