// GDB's protocol and the editors'. Each line of an input is one message, which is framed here.
#include <fmt/core.h>

#include "fuzz/reader.hpp"
#include "remote/dap/adapter.hpp"
#include "remote/gdb/stub.hpp"

namespace scarab::robustness {

namespace {

namespace dap = remote::dap;
namespace gdb = remote::gdb;

// "monitor COMMAND" stands for its packet, and what follows "raw " is sent as it is.
std::string gdb_bytes(std::string_view line) {
    std::string_view rest = line;
    const std::string_view word = take_field(rest, " ");
    return word == "raw"       ? std::string{rest}
           : word == "monitor" ? gdb::framed("qRcmd," + gdb::to_hex(bytes_of(rest)))
                               : gdb::framed(line);
}

bool names_other_folder(std::string_view packet) {
    const bool is_command = take_field(packet, ",;:") == "qRcmd";
    return is_command && may_leave_folder(text_of(gdb::from_hex(packet).value_or(Bytes{})));
}

// "COMMAND ARGUMENTS" stands for its request, and what follows "raw " is sent with | for CR LF.
std::string dap_bytes(std::string_view line, int number) {
    const std::string_view command = take_field(line, " ");
    if (command == "raw") {
        std::string bytes{take_field(line, "|")};
        while (!line.empty()) {
            bytes += fmt::format("\r\n{}", take_field(line, "|"));
        }
        return bytes;
    }
    const std::string content =
        fmt::format(R"({{"seq":{},"type":"request","command":"{}","arguments":{}}})", number,
                    command, line.empty() ? "{}" : line);
    return fmt::format("Content-Length: {}\r\n\r\n{}", content.size(), content);
}

// Gives the number of requests that have succeeded.
int check_dap_output(std::string_view output) {
    dap::MessageReader reader;
    reader.add(output);
    int successes = 0;
    std::size_t size_read = 0;
    while (const auto content = *reader.next()) {
        const auto message = dap::Json::parse(*content);
        successes += message.value("success", false) ? 1 : 0;
        size_read += dap::framed(message).size();
    }
    promise(size_read == output.size(), "the adapter's framing is wrong", output);
    return successes;
}

}  // namespace

bool read_gdb(Workshop& workshop, Input input) {
    const auto game = workshop.fresh_game();
    gdb::Stub stub{*game};
    gdb::MessageReader from_gdb;
    std::string output;
    for (LineReader lines{text_of(input)}; const auto line = lines.next();) {
        for (const auto& message :
             from_gdb.read(gdb_bytes(*line)).value_or(std::vector<gdb::Message>{})) {
            if (stub.ending() == gdb::Stub::Ending::None && !names_other_folder(message.packet)) {
                stub.take(message);
                stub.follow_game();
            }
        }
        game->advance({});
        stub.follow_game();
        output += stub.take_output();
    }
    stub.leave_game();
    promise(std::ranges::count(output, '$') == std::ranges::count(output, '#'),
            "the stub's framing is wrong", output);
    return output.find("$OK") != std::string::npos;
}

// The talk begins with the C game launched, and stopped at its entry.
bool read_dap(Workshop& workshop, Input input) {
    if (may_leave_folder(text_of(input)) || text_of(input).find("\\u") != std::string_view::npos) {
        return false;
    }
    const auto game = workshop.fresh_game();
    dap::Adapter adapter;
    const std::string talk = R"(launch {"program":"game.bin","stopOnEntry":true})"
                             "\nconfigurationDone\n" +
                             std::string{text_of(input)};
    int successes = 0;
    for (LineReader lines{talk}; const auto line = lines.next();) {
        if (!is_taken(adapter.take(dap_bytes(*line, lines.number())))) {
            break;
        }
        if (adapter.wanted_launch()) {
            adapter.attach(game.get());
        } else if (adapter.wants_game_to_end()) {
            adapter.end_game({});
        }
        game->advance({});
        successes += check_dap_output(adapter.take_output());
    }
    return successes > 2;
}

}  // namespace scarab::robustness
