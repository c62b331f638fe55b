// GDB's side of a talk, over a real socket on loopback.
#pragma once

#include <arpa/inet.h>
#include <fmt/core.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <numeric>

#include "debugger/debugged.hpp"
#include "remote/gdb/server.hpp"

namespace scarab::remote::gdb {

inline constexpr std::string_view counting_program = R"(
        vdp_register 1, 0x24
        move.w  #0x2000,sr
loop:   bsr     count
again:  bra.s   loop
count:  addq.w  #1,0xE0FF0010
peek:   move.w  0xFF0010,d1
leave:  rts
on_frame: addq.w #1,d7
        rte)";

// The checksum as the manual defines it.
inline std::string packet_of(std::string_view data) {
    return fmt::format("${}#{:02x}", data, std::accumulate(data.begin(), data.end(), 0) & 0xFF);
}

struct Talk {
    debugger::Debugged game;
    u16 port = 0;
    std::unique_ptr<Server> server;
    std::unique_ptr<platform::Link> link;
    std::string unread;
    std::string printed;

    explicit Talk(std::string_view program = counting_program) : game{program} {
        auto listener = std::move(*game.sure(platform::Listener::open(0)));
        port = listener->port();
        server = std::make_unique<Server>(std::move(listener));
        server->attach(game.session.get());
        link = call();
    }

    [[nodiscard]] std::unique_ptr<platform::Link> call() const {
        const int own = socket(AF_INET, SOCK_STREAM, 0);
        const int on = 1;
        setsockopt(own, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        sockaddr_in address{};
        address.sin_family = AF_INET;
        address.sin_port = htons(port);
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        REQUIRE(connect(own, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
        return std::make_unique<platform::Link>(own, own);
    }

    void turn() const {
        server->serve();
        game->advance({});
    }

    void until(const std::function<bool()>& holds) const {
        for (int turns = 0; turns < 5000 && !holds(); ++turns) {
            turn();
            if (!game->running()) {
                server->wait(std::chrono::milliseconds{1});
            }
        }
        REQUIRE(holds());
    }

    void await_hang_up(platform::Link& caller) const {
        until([&] { return caller.receive().empty() && !caller.is_open(); });
    }

    // What is printed before it goes to `printed`.
    std::string next_packet() {
        for (;;) {
            until([&] {
                unread += link->receive();
                return unread.find('#') != std::string::npos &&
                       unread.find('#') + 2 < unread.size();
            });
            const std::size_t start = unread.find('$');
            const std::size_t end = unread.find('#');
            std::string data = unread.substr(start + 1, end - start - 1);
            CHECK(unread.substr(start, end + 3 - start) == packet_of(data));
            unread.erase(0, end + 3);
            if (!data.starts_with('O') || data == "OK") {
                return data;
            }
            printed += text_of(from_hex(data.substr(1)).value());
        }
    }

    std::string ask(std::string_view data) {
        link->send(packet_of(data));
        return next_packet();
    }

    std::string monitor(std::string_view command) {
        printed.clear();
        CHECK(ask("qRcmd," + to_hex(bytes_of(command))) == "OK");
        return printed;
    }

    [[nodiscard]] u32 at(std::string_view label) const { return game.place(label).address; }
};

}  // namespace scarab::remote::gdb
