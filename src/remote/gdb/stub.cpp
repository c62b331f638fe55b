// The packets that ask and tell. Those that run the game are in stub_running.cpp.
#include "remote/gdb/stub.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "remote/gdb/target.hpp"

namespace scarab::remote::gdb {

namespace {

// There is one process with one thread, and the game was there before GDB.
constexpr auto fixed_answers = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"qAttached", "1"},
    {"qC", "QC1"},
    {"qfThreadInfo", "m1"},
    {"qsThreadInfo", "l"},
    {"qSymbol", "OK"},
    {"vCont?", "vCont;c;C;s;S;r"},
});

std::string description_part(std::string_view request) {
    if (take_field(request, ":") != "features" || take_field(request, ":") != "read") {
        return "";
    }
    const std::string_view annex = take_field(request, ":");
    const auto offset = take_number(request);
    const auto length = take_number(request);
    const std::string whole = target_description();
    if (annex != "target.xml" || !offset || !length) {
        return "E00";
    }
    if (*offset > whole.size()) {
        return "E16";  // EINVAL
    }
    return (*length < whole.size() - *offset ? 'm' : 'l') + whole.substr(*offset, *length);
}

// For E.TEXT, which has no escapes.
std::string plain_error_text(std::string text) {
    const auto is_special = [](char letter) {
        return letter < ' ' || letter > '|' || letter == '$' || letter == '#' || letter == '*';
    };
    std::ranges::replace_if(text, is_special, ' ');
    return text;
}

}  // namespace

Stub::Stub(debugger::Session& session) : stop_packet_{stopped_by(Signal::Trap)} {
    turn_to(session);
}

void Stub::take(const Message& message) {
    switch (message.kind) {
        case Message::Kind::Damaged: output_ += acknowledges_ ? "-" : ""; return;
        case Message::Kind::Resend: output_ += acknowledges_ ? last_sent_ : ""; return;
        case Message::Kind::Interrupt:
            // GDB may go on from a stop by itself, as from a condition that is false.
            interrupt_is_queued_ = !session().running();
            session().pause();
            return;
        case Message::Kind::Packet: break;
    }
    output_ += acknowledges_ ? "+" : "";
    // GDB has given up waiting, as it does at Ctrl+C in a monitor command.
    if (std::exchange(awaited_, Awaited::Nothing) != Awaited::Nothing) {
        session().pause();
    }
    if (const Answer given = answer(message.packet); !given) {
        send(takes_error_text_ ? "E." + plain_error_text(given.error().message) : "E01");
    } else if (*given) {
        send(**given);
    }
}

void Stub::tell_exit() {
    if (awaited_ == Awaited::Stop) {
        send("W00");
    }
}

void Stub::send(std::string_view packet) {
    last_sent_ = framed(packet);
    output_ += last_sent_;
}

// Only while GDB waits for a stop or for a monitor command.
void Stub::print(std::string_view text) {
    constexpr std::size_t longest_part = 0x800;
    for (std::size_t start = 0; start < text.size(); start += longest_part) {
        send('O' + to_hex(bytes_of(text.substr(start, longest_part))));
    }
}

Stub::Answer Stub::answer(std::string_view packet) {
    const char letter = packet.empty() ? '\0' : packet[0];
    std::string_view rest = packet.substr(packet.empty() ? 0 : 1);
    switch (letter) {
        case '?': return say(stop_packet_);
        case '!': is_extended_ = true; return say("OK");
        case 'H': return say("OK");
        case 'T': return say(take_number(rest) == 1U ? "OK" : "E01");
        case 'g': return give_registers(0, general_registers);
        case 'G':
            return rest.size() == 8 * general_registers ? set_registers(0, rest) : malformed();
        case 'p':
        case 'P': {
            const auto number = take_number(rest);
            if (!number || rest.size() != (letter == 'P' ? 8U : 0U)) {
                return malformed();
            }
            return letter == 'P' ? set_registers(*number, rest) : give_registers(*number, 1);
        }
        case 'm': return give_memory(rest);
        case 'M':
        case 'X': return set_memory(rest, letter == 'X');
        case 'Z':
        case 'z': return change_point(rest, letter == 'Z');
        case 'C':
        case 'S': take_field(rest, ";"); return resume_from(letter, rest);
        case 'c':
        case 's': return resume_from(letter, rest);
        case 'D': ending_ = Ending::Detached; return say("OK");
        case 'k': static_cast<void>(kill()); return {};
        case 'R':
            if (!is_extended_) {
                return say("");
            }
            static_cast<void>(restart());
            return {};
        default: return answer_named(packet);
    }
}

Stub::Answer Stub::answer_named(std::string_view packet) {
    using enum debugger::Goal::Kind;
    const std::string_view name = take_field(packet, ",;:");
    if (name == "bs") {
        return resume({.kind = ReverseNext, .into_calls = true});
    }
    if (name == "bc") {
        return resume({.kind = ReverseContinue, .undoes_access = true});
    }
    if (name == "vCont") {
        // With one thread, the first action is the one that counts.
        const std::string_view action = take_field(packet, ";:");
        return action.empty() ? malformed() : resume_by(action[0], action.substr(1));
    }
    if (name == "vKill") {
        return kill();
    }
    if (name == "vRun" && is_extended_) {
        return restart();
    }
    if (name == "qRcmd") {
        return run_command(packet);
    }
    if (name == "qSupported") {
        return agree_on_features(packet);
    }
    if (name == "qXfer") {
        return say(description_part(packet));
    }
    if (name == "QStartNoAckMode") {
        acknowledges_ = false;
        return say("OK");
    }
    const auto* const fixed =
        std::ranges::find_if(fixed_answers, [&](const auto& known) { return known.first == name; });
    return say(fixed != fixed_answers.end() ? std::string{fixed->second} : "");
}

Stub::Answer Stub::agree_on_features(std::string_view offers) {
    takes_swbreak_ = takes_hwbreak_ = takes_error_text_ = false;
    while (!offers.empty()) {
        const std::string_view offer = take_field(offers, ";");
        takes_swbreak_ |= offer == "swbreak+";
        takes_hwbreak_ |= offer == "hwbreak+";
        takes_error_text_ |= offer == "error-message+";
    }
    return say(
        fmt::format("PacketSize={:x};QStartNoAckMode+;qXfer:features:read+;swbreak+;hwbreak+;"
                    "ReverseStep+;ReverseContinue+;vContSupported+;error-message+",
                    longest_packet));
}

Stub::Answer Stub::give_registers(u32 first, u32 count) {
    std::string digits;
    for (u32 index = 0; index < count; ++index) {
        const auto value = read_register(session(), first + index);
        if (!value) {
            return value.error();
        }
        const bool is_at_breakpoint = first + index == pc_number && breakpoint_at_pc_ &&
                                      is_at_pc(session(), *breakpoint_at_pc_);
        digits += fmt::format("{:08x}", is_at_breakpoint ? *breakpoint_at_pc_ : *value);
    }
    return say(digits);
}

Stub::Answer Stub::set_registers(u32 first, std::string_view digits) {
    const auto bytes = from_hex(digits);
    if (!bytes) {
        return malformed();
    }
    const u32 pc = session().inspector().pc(Processor::M68k);
    Result<> done;
    for (u32 index = 0; done && index < bytes->size() / 4; ++index) {
        done = write_register(session(), first + index, load_be32(&(*bytes)[4 * index]));
    }
    has_jumped_ |= session().inspector().pc(Processor::M68k) != pc;
    return say_done(done);
}

Stub::Answer Stub::give_memory(std::string_view range) {
    const auto address = take_number(range);
    const auto length = take_number(range);
    if (!address || !length || *length == 0) {
        return malformed();
    }
    const auto bytes = read_memory(session(), *address, std::min<u32>(*length, longest_packet / 2));
    return bytes ? say(to_hex(*bytes)) : bytes.error();
}

Stub::Answer Stub::set_memory(std::string_view arguments, bool is_binary) {
    const auto address = take_number(arguments);
    const auto length = take_number(arguments);
    const auto bytes = is_binary ? unescaped(arguments) : from_hex(arguments);
    if (!address || !bytes || length != bytes->size()) {
        return malformed();
    }
    return say_done(write_memory(session(), *address, *bytes));
}

// In extended mode, `run` may follow.
Stub::Answer Stub::kill() {
    ending_ = is_extended_ ? Ending::None : Ending::Killed;
    stop_packet_ = "X09";
    return say("OK");
}

}  // namespace scarab::remote::gdb
