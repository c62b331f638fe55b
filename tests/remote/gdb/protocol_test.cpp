#include <random>

#include "remote/gdb/talk.hpp"
#include "support/hostile_game.hpp"

namespace scarab::remote::gdb {
namespace {

using Catch::StartsWith;

constexpr std::string_view trapped = "T05thread:1;";

TEST_CASE("The game waits for GDB at its first instruction", "[gdb]") {
    Talk talk;
    CHECK(talk.server->follows_rebuilds());
    CHECK(talk.ask("?") == trapped);
    CHECK_FALSE(talk.server->follows_rebuilds());
    CHECK(talk.ask("p11") == "00000200");
    CHECK(talk.game.state().schedule.frame == 0);
}

TEST_CASE("Registers are in GDB's order, and a write of the same values is no edit", "[gdb]") {
    Talk talk;
    CHECK(talk.ask("P3=12345678") == "OK");
    CHECK(talk.ask("Pe=00ff0100") == "OK");
    CHECK(talk.game.value("d3") == 0x12345678);
    CHECK(talk.game.value("a6") == 0xFF0100);
    const std::string all = talk.ask("g");
    REQUIRE(all.size() == 18 * 8);
    CHECK(all.substr(3 * 8, 8) == "12345678");
    CHECK(all.substr(16 * 8) == "0000270000000200");
    CHECK(talk.ask("p13") == all.substr(15 * 8, 8));
    CHECK(talk.ask("p14") == "E01");

    const u64 revision = talk.game->revision();
    CHECK(talk.ask('G' + all) == "OK");
    CHECK(talk.game->revision() == revision);
}

TEST_CASE("The target description can be read in parts of any size", "[gdb]") {
    Talk talk;
    const std::string whole = talk.ask("qXfer:features:read:target.xml:0,fff");
    CHECK_THAT(whole, StartsWith("l<?xml"));
    std::string joined;
    for (std::string part = "m"; part[0] == 'm'; joined += part.substr(1)) {
        part = talk.ask(fmt::format("qXfer:features:read:target.xml:{:x},65", joined.size()));
    }
    CHECK('l' + joined == whole);
    CHECK(talk.ask("qXfer:features:read:other.xml:0,10") == "E00");
    CHECK(talk.ask("qXfer:auxv:read::0,10").empty());
}

TEST_CASE("Work RAM has both its 24-bit addresses and SGDK's", "[gdb]") {
    Talk talk;
    CHECK(talk.ask("Me0ff0020,2:beef") == "OK");
    for (const char* address : {"ff0020", "e0ff0020", "ffff0020", "ffffffffe0ff0020"}) {
        CHECK(talk.ask(fmt::format("m{},2", address)) == "beef");
    }
    CHECK(talk.ask("Xff0020,0:") == "OK");
    CHECK(talk.ask("Xff0020,4:}\x03}\x04}]\x03") == "OK");
    CHECK(talk.ask("mff0020,4") == "23247d03");
    CHECK(talk.ask("mc00004,2") == "E01");
    CHECK(talk.ask("Mc00004,2:8000") == "E01");
}

TEST_CASE("Errors have text only for a GDB that has asked for it", "[gdb]") {
    Talk talk;
    CHECK_THAT(talk.ask("qSupported:error-message+"), StartsWith("PacketSize=4000;"));
    CHECK(talk.ask("mc00004,2") == "E.there is no memory at  C00004");
}

TEST_CASE("A breakpoint stops forwards and backwards, under the address that GDB gave", "[gdb]") {
    Talk talk;
    talk.ask("qSupported:swbreak+;hwbreak+");
    const u32 mirror = 0x80000000 | talk.at("peek");
    for (int twice = 0; twice < 2; ++twice) {
        CHECK(talk.ask(fmt::format("Z0,{:x},2", mirror)) == "OK");
    }
    CHECK(talk.game->breakpoints().size() == 1);
    for (const char* count : {"0001", "0002"}) {
        CHECK(talk.ask("c") == "T05swbreak:;thread:1;");
        CHECK(talk.ask("mff0010,2") == count);
    }
    CHECK(talk.ask("p11") == fmt::format("{:08x}", mirror));
    CHECK(talk.ask("bc") == "T05swbreak:;thread:1;");
    CHECK(talk.ask("mff0010,2") == "0001");
    CHECK(talk.ask("bc") == "T05replaylog:begin;thread:1;");
    CHECK(talk.ask(fmt::format("z0,{:x},2", mirror)) == "OK");
    CHECK(talk.game->breakpoints().empty());
}

TEST_CASE("A watchpoint stops after the access, and before it when going backwards", "[gdb]") {
    Talk talk;
    CHECK(talk.ask("Z2,e0ff0010,2") == "OK");
    for (const char* way_back : {"bc", "bs"}) {
        CHECK(talk.ask("c") == "T05watch:e0ff0010;thread:1;");
        CHECK(talk.game.label() == "peek");
        CHECK(talk.ask(way_back) == "T05watch:e0ff0010;thread:1;");
        CHECK(talk.game.label() == "count");
        CHECK(talk.ask("mff0010,2") == "0000");
    }
    CHECK(talk.ask("z2,e0ff0010,2") == "OK");
    CHECK(talk.ask("Z3,ff000e,3") == "OK");
    CHECK(talk.ask("c") == "T05rwatch:ff0010;thread:1;");
    CHECK(talk.ask("z3,ff000e,3") == "OK");
    CHECK(talk.ask("Z4,ff0011,1") == "OK");
    CHECK(talk.ask("c") == "T05awatch:ff0011;thread:1;");
    CHECK(talk.game.label() == "leave");
}

TEST_CASE("A step enters calls, and a range is stepped as a whole", "[gdb]") {
    Talk talk;
    talk.game.run_to("loop");
    CHECK(talk.ask("vCont;s:1;c") == trapped);
    CHECK(talk.game.label() == "count");
    CHECK(talk.ask(fmt::format("vCont;r{:x},{:x}:1", talk.at("count"), talk.at("leave"))) ==
          trapped);
    CHECK(talk.game.label() == "leave");
    CHECK(talk.ask(fmt::format("s{:x}", talk.at("peek"))) == trapped);
    CHECK(talk.game.label() == "leave");
}

TEST_CASE("Ctrl+C stops the game, and one that comes too early is kept", "[gdb]") {
    Talk talk;
    talk.link->send(packet_of("c"));
    talk.until([&] { return talk.game.state().schedule.frame > 3; });
    talk.link->send("\x03");
    CHECK(talk.next_packet() == "T02thread:1;");
    talk.link->send("\x03");
    CHECK(talk.ask("c") == "T02thread:1;");
}

TEST_CASE("A Ctrl+C that crosses a stop is kept for the next run", "[gdb]") {
    Talk talk;
    talk.ask(fmt::format("Z0,{:x},2", talk.at("peek")));
    talk.link->send(packet_of("c"));
    talk.until([&] { return talk.game.label() == "peek"; });
    talk.link->send("\x03");
    talk.server->wait(std::chrono::seconds{10});
    CHECK(talk.next_packet() == trapped);
    CHECK(talk.ask("c") == "T02thread:1;");
}

TEST_CASE("A jump to a breakpoint stops at once", "[gdb]") {
    Talk talk;
    talk.game.run_to("peek");
    talk.ask(fmt::format("Z0,{:x},2", talk.at("count")));
    CHECK(talk.ask(fmt::format("P11={:08x}", talk.at("count"))) == "OK");
    CHECK(talk.ask("c") == trapped);
    CHECK(talk.ask("mff0010,2") == "0001");
    CHECK(talk.ask("c") == trapped);
    CHECK(talk.ask("mff0010,2") == "0002");
}

TEST_CASE("A crash is a signal at the instruction that failed, with the autopsy", "[gdb]") {
    Talk talk{R"(
        lea     0xFF0001,a0
fatal:  move.w  d0,(a0)
        bra.s   fatal)"};
    CHECK(talk.ask("c") == "T0athread:1;");
    CHECK(talk.game.label() == "fatal");
    CHECK_THAT(talk.printed, StartsWith("crash (address-error)"));

    // From before it, it is met again; from there, the game runs on into its handler.
    talk.ask("bs");
    CHECK(talk.ask("C0a") == "T0athread:1;");
    talk.link->send(packet_of("c"));
    talk.until([&] { return talk.game.state().schedule.frame > 200; });
}

#ifdef SCARAB_HAS_LIBDW
TEST_CASE("Text from the ROM and its symbols reaches GDB as text, in whole packets", "[gdb]") {
    Talk talk;
    test::make_hostile_game(talk.game.folder);
    talk.ask("!");
    talk.ask("vRun;");

    CHECK(talk.ask("c") == "T0athread:1;");
    std::string printed = talk.printed;
    for (const char* command : {"backtrace", "list $200", "disassemble $200", "globals"}) {
        printed += talk.monitor(command);
    }

    CHECK_THAT(printed, Catch::Contains("said?[31m") && Catch::Contains("source?[31m") &&
                            Catch::Contains("| ?[31m"));
    test::check_is_plain(printed);
}
#endif

TEST_CASE("monitor runs Scarab's commands, also those that run the game", "[gdb]") {
    Talk talk;
    CHECK(talk.monitor("print 6*7") == "$2A (42)\n");
    CHECK_THAT(talk.monitor("nonsense"), StartsWith("error: "));
    CHECK_THAT(talk.monitor("continue"), StartsWith("error: use GDB's own"));
    CHECK(talk.monitor("frame 3").find("flush register-cache") != std::string::npos);
    CHECK(talk.game.state().schedule.frame == 3);
    CHECK(talk.monitor("who-wrote $FF0010").find("count") != std::string::npos);
    CHECK(talk.monitor("help").size() > longest_packet / 8);
}

TEST_CASE("Unknown packets get the empty answer, and damaged ones are asked for again", "[gdb]") {
    Talk talk;
    for (const char* unknown :
         {"", "vMustReplyEmpty", "qNoSuchThing:1", "Z9,200,2", "i", "R00", "vRun;"}) {
        CHECK(talk.ask(unknown).empty());
    }
    talk.link->send("$?#00");
    talk.until([&] { return (talk.unread += talk.link->receive()) == "-"; });
    CHECK(talk.ask("qC") == "QC1");
    talk.link->send("-");
    CHECK(talk.next_packet() == "QC1");

    CHECK(talk.ask("QStartNoAckMode") == "OK");
    talk.link->send(packet_of("qC"));
    talk.until([&] { return (talk.unread += talk.link->receive()) == packet_of("QC1"); });
}

TEST_CASE("What is not GDB's protocol is hung up on, and no packet in it is acted on", "[gdb]") {
    Talk talk;
    const std::string poke = packet_of("Mff0000,1:55");
    for (const std::string& foreign :
         {"POST / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n" + poke, poke + " / HTTP/1.1\r\n",
          std::string{"\x16\x03\x01"}, '$' + std::string(longest_packet + 4, 'm')}) {
        const auto stranger = talk.call();
        stranger->send(foreign);
        talk.await_hang_up(*stranger);
        CHECK_FALSE(talk.server->is_attending());
    }
    CHECK(talk.ask("mff0000,1") == "00");
}

TEST_CASE("Silent callers do not keep GDB out, and a second GDB is turned away", "[gdb]") {
    Talk talk;
    std::vector<std::unique_ptr<platform::Link>> silent;
    for (int count = 0; count < 20; ++count) {
        silent.push_back(talk.call());
        talk.turn();
    }
    talk.link = talk.call();
    CHECK(talk.ask("?") == trapped);
    const auto second = talk.call();
    second->send(packet_of("k"));
    talk.await_hang_up(*second);
    CHECK(talk.ask("?") == trapped);
}

TEST_CASE("After a lost connection the game waits, and after a detach it runs", "[gdb]") {
    Talk talk;
    CHECK(talk.ask("Z2,ff4000,2") == "OK");
    talk.link->send(packet_of("c"));
    talk.until([&] { return talk.game->running(); });
    talk.link.reset();
    talk.until([&] { return !talk.server->is_attending(); });
    CHECK_FALSE(talk.game->running());
    CHECK(talk.game->breakpoints().empty());
    CHECK(talk.server->standstill() == fmt::format("Waiting for GDB on port {}", talk.port));

    talk.link = talk.call();
    CHECK(talk.ask("D") == "OK");
    CHECK(talk.game->running());

    talk.link = talk.call();
    CHECK(talk.ask("?") == trapped);
    CHECK_FALSE(talk.game->running());
    CHECK_FALSE(talk.server->has_left());
    CHECK(talk.ask("vKill;1") == "OK");
    CHECK(talk.server->has_left());
}

TEST_CASE("In extended mode, kill and run start the game again", "[gdb]") {
    Talk talk;
    CHECK(talk.ask("!") == "OK");
    talk.monitor("frame 2");
    CHECK(talk.ask("vKill;1") == "OK");
    CHECK(talk.ask("vRun;") == trapped);
    CHECK(talk.game.state().schedule.frame == 0);
    CHECK_FALSE(talk.server->has_left());
}

TEST_CASE("GDB's breakpoints follow it to another session, and are never stored", "[gdb]") {
    Talk talk;
    CHECK(talk.ask(fmt::format("Z1,{:x},2", talk.at("peek"))) == "OK");
    talk.game.options.projects_folder = talk.game.folder / "projects";
    talk.game.open();
    talk.server->attach(talk.game.session.get());
    CHECK(talk.ask("c") == trapped);
    CHECK(talk.game.label() == "peek");

    talk.game.add(debugger::Trigger::Execute, "leave");
    REQUIRE(talk.game->store());
    talk.server->attach(nullptr);
    talk.game.open();
    REQUIRE(talk.game->breakpoints().size() == 1);
    CHECK(talk.game->breakpoints()[0].spec.where == "leave");
}

TEST_CASE("While GDB holds the game, the window cannot run it away", "[gdb]") {
    Talk talk;
    talk.ask("?");
    REQUIRE(talk.game->start({}));
    talk.turn();
    CHECK(talk.ask("p11") == "00000200");
}

TEST_CASE("A port that is taken is named", "[gdb]") {
    const Talk talk;
    const auto second = platform::Listener::open(talk.port);
    REQUIRE_FALSE(second);
    CHECK_THAT(second.error().message,
               StartsWith(fmt::format("cannot listen on port {}: ", talk.port)));
}

TEST_CASE("Packets with random damage, cut anywhere, each get one whole answer", "[gdb]") {
    constexpr std::array samples{"mff0000,10",
                                 "Mff0000,2:1234",
                                 "Xff0000,2:}]a",
                                 "p11",
                                 "P2=00000001",
                                 "Z2,ff0000,4",
                                 "z0,200,2",
                                 "qXfer:features:read:target.xml:0,20",
                                 "qSupported:swbreak+",
                                 "Hg0",
                                 "T1"};
    constexpr std::string_view letters = "0123456789abcdef,;:=}-\xFF";
    std::mt19937 random{9};
    Talk talk;
    for (int round = 0; round < 600; ++round) {
        std::string data = samples[random() % samples.size()];
        for (u32 changes = random() % 3; changes > 0; --changes) {
            data.replace(1 + random() % data.size(), random() % 2, random() % 9,
                         letters[random() % letters.size()]);
        }
        INFO(data);
        const std::string packet = packet_of(data);
        const std::size_t cut = random() % packet.size();
        talk.link->send(packet.substr(0, cut));
        talk.turn();
        talk.link->send(packet.substr(cut));
        talk.next_packet();
        CHECK(talk.unread.empty());
    }
}

}  // namespace
}  // namespace scarab::remote::gdb
