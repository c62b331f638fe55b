// What the options plug in and switch on, seen from a cartridge.
#include "cli/scarab_program.hpp"

namespace scarab {
namespace {

struct OwnCartridge : test::Workplace {
    void assemble(std::string_view program) const {
        std::filesystem::rename(test::assemble_cartridge(folder, program), folder / "own.bin");
    }

    // The first bytes of work RAM at the end.
    [[nodiscard]] Bytes ram_after(const std::string& arguments, std::size_t count) const {
        const test::Outcome outcome = scarab("run own.bin --ram own.ram " + arguments);
        INFO(outcome.errors);
        CHECK(outcome.errors.empty());
        REQUIRE(outcome.status == 0);
        Bytes ram = test::read_bytes(folder / "own.ram");
        ram.resize(count);
        return ram;
    }
};

// In each frame, 16 nibbles from port 1 to $FF0000 and 16 from port 2 after them.
constexpr std::string_view packet_reader = R"(
        move.b  #0x60,0xA10003
        move.b  #0x60,0xA10005
        move.b  #0x60,0xA10009
        move.b  #0x60,0xA1000B
        vdp_register 1, 0x64
        move.w  #0x2000,sr
        idle
on_frame:
        lea     0xFF0000,a1
        lea     0xA10003,a0
        bsr.s   packet
        addq.l  #2,a0
        bsr.s   packet
        rte
packet: moveq   #15,d2
        moveq   #0x20,d1
1:      move.b  d1,(a0)
2:      move.b  (a0),d0
        add.b   d0,d0
        eor.b   d1,d0
        btst    #5,d0
        bne.s   2b
        moveq   #15,d0
        and.b   (a0),d0
        move.b  d0,(a1)+
        eori.b  #0x20,d1
        dbra    d2,1b
        move.b  #0x60,(a0)
        rts
)";

TEST_CASE_METHOD(OwnCartridge, "Four pads and a mouse reach the game, and a demo keeps them") {
    assemble(packet_reader);
    test::write_text(folder / "input.txt", "0 U - - RS mouse 18 -52 L\n");
    const Bytes expected{15,  0,  0,  0, 0, 0, 0, 0xE, 15, 15, 15, 15, 15, 7, 7, 15,
                         0xB, 15, 15, 0, 1, 1, 2, 3,   4,  4,  4,  4,  4,  4, 4, 4};
    CHECK(ram_after("--ports team-player,mouse --demo input.txt --frames 5 --record a.demo", 32) ==
          expected);
    CHECK(ram_after("--demo a.demo", 32) == expected);
    CHECK_THAT(scarab("demo info a.demo --json").output,
               Catch::Contains(R"("ports":["team-player3","mouse"])") &&
                   Catch::Contains(R"("buttons":["U","-","-","RS"])"));
    CHECK_THAT(scarab("run own.bin --demo input.txt").errors,
               Catch::Contains("input.txt: it uses pad 4, which is not plugged in"));
    CHECK_THAT(scarab("demo convert a.demo a.gmv").errors,
               Catch::Contains("buttons RS of pad 4") && Catch::Contains("the mouse"));
}

TEST_CASE_METHOD(OwnCartridge, "A state from inside a frame keeps every pad and the mouse") {
    assemble(packet_reader);
    test::write_text(folder / "input.txt", "0 - - - A\n3 - - - B mouse 1 2\n4 -\n");
    const std::string start = "--ports team-player,mouse --demo input.txt ";
    REQUIRE(
        scarab("debug own.bin " + start + "-x 'frame 3' -x step -x 'save-state a.state'").status ==
        0);
    CHECK(ram_after("--state a.state --frames 1", 32) == ram_after(start + "--frames 4", 32));
}

TEST_CASE_METHOD(OwnCartridge, "A demo and a state bring their board and TMSS") {
    assemble(R"(
1:      move.b  0xA10001,0xFF0000
        move.b  #7,0x200001
        move.b  0x200001,0xFF0001
        bra.s   1b)");
    CHECK(ram_after("--frames 2", 2) == Bytes{0xA0, 7});
    const Bytes chosen =
        ram_after("--frames 2 --tmss --board rom --record a.demo --save-state a.state", 2);
    CHECK(chosen[0] == 0xA1);
    CHECK(chosen[1] != 7);
    CHECK(ram_after("--demo a.demo", 2) == chosen);
    CHECK(ram_after("--state a.state --frames 1", 2) == chosen);
    CHECK_THAT(scarab("run own.bin --state a.state --frames 1 --sram a.srm").errors,
               Catch::Contains("a.state: its board is rom, so the game's saves are not kept"));
    CHECK_FALSE(std::filesystem::exists(folder / "a.srm"));
    CHECK_THAT(
        scarab("run own.bin --state a.state --frames 1 --board sram").errors,
        Catch::Contains("a.state: the state was made with the board \"rom\", but runs with sram"));
}

TEST_CASE_METHOD(OwnCartridge, "Each filter gives its own sound, and a Model 1's is the default") {
    assemble("move.b #0x88,0xC00011\n move.b #1,0xC00011\n move.b #0x90,0xC00011\n idle");
    const auto sound = [&](const std::string& option) {
        REQUIRE(scarab("run own.bin --frames 3 --wav a.wav " + option).status == 0);
        return test::read_bytes(folder / "a.wav");
    };
    CHECK((sound("") == sound("--filter model1")));
    CHECK((sound("") != sound("--filter model2")));
    CHECK((sound("--filter none") != sound("--filter model2")));
}

TEST_CASE_METHOD(OwnCartridge, "Hardware that does not exist is wrong usage") {
    for (const auto& [option, words] :
         {std::pair{"--ports gun", "\"gun\" is not one of the devices pad, none, mouse"},
          std::pair{"--ports pad,4-way-play", "the 4-Way Play takes both ports"},
          std::pair{"--board oak", "\"oak\""}, std::pair{"--filter 3", "model1|model2|none"},
          std::pair{"--lock-on-patch a.bin", "requires --lock-on"}}) {
        const test::Outcome outcome = scarab(std::string{"run own.bin --frames 1 "} + option);
        CHECK(outcome.status == 2);
        CHECK_THAT(outcome.errors, Catch::Contains(words));
    }
}

}  // namespace
}  // namespace scarab
