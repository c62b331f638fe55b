// Expected values are from Zilog's Z80 CPU User Manual and, for what it leaves out, from what has
// been published about the undocumented opcodes and flags, WZ and Q. F reads SZYH XPNC.
#include "rig.hpp"
#include "support/catch.hpp"

namespace scarab::z80 {
namespace {

using enum Access;

// The cycles other than fetches from the start of memory.
BusLog data_cycles(const Rig& rig) {
    BusLog log = rig.log;
    std::erase_if(log, [](const BusCycle& c) { return c.access == Read && c.address < 0x10; });
    return log;
}

// With F clear, so NZ, NC, PO and P hold. 0 marks a prefix.
constexpr std::array<u8, 256> main_t_states{
    4,  10, 7,  6,  4,  4,  7,  4,  4,  11, 7,  6,  4,  4,  7, 4,   //
    13, 10, 7,  6,  4,  4,  7,  4,  12, 11, 7,  6,  4,  4,  7, 4,   //
    12, 10, 16, 6,  4,  4,  7,  4,  7,  11, 16, 6,  4,  4,  7, 4,   //
    12, 10, 13, 6,  11, 11, 10, 4,  7,  11, 13, 6,  4,  4,  7, 4,   //
    4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7, 4,   //
    4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7, 4,   //
    4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7, 4,   //
    7,  7,  7,  7,  7,  7,  4,  7,  4,  4,  4,  4,  4,  4,  7, 4,   //
    4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7, 4,   //
    4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7, 4,   //
    4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7, 4,   //
    4,  4,  4,  4,  4,  4,  7,  4,  4,  4,  4,  4,  4,  4,  7, 4,   //
    11, 10, 10, 10, 17, 11, 7,  11, 5,  10, 10, 0,  10, 17, 7, 11,  //
    11, 10, 10, 11, 17, 11, 7,  11, 5,  4,  10, 11, 10, 0,  7, 11,  //
    11, 10, 10, 19, 17, 11, 7,  11, 5,  4,  10, 4,  10, 0,  7, 11,  //
    11, 10, 10, 4,  17, 11, 7,  11, 5,  6,  10, 4,  10, 0,  7, 11,
};

TEST_CASE("Every unprefixed opcode takes its documented time", "[z80]") {
    for (int opcode = 0; opcode < 256; ++opcode) {
        if (main_t_states.at(opcode) != 0) {
            CAPTURE(opcode);
            CHECK(Rig{static_cast<u8>(opcode)}.step() == main_t_states.at(opcode));
        }
    }
}

TEST_CASE("Prefixed opcodes take their documented time and count twice in R", "[z80]") {
    using Row = std::array<u8, 3>;
    const auto [prefix, opcode, t_states] = GENERATE(values<Row>({
        {0xCB, 0x00, 8},  {0xCB, 0x06, 15}, {0xCB, 0x46, 12}, {0xCB, 0xC6, 15}, {0xDD, 0x00, 8},
        {0xDD, 0x09, 15}, {0xDD, 0x21, 14}, {0xDD, 0x2A, 20}, {0xDD, 0x34, 23}, {0xDD, 0x36, 19},
        {0xFD, 0x7E, 19}, {0xFD, 0x86, 19}, {0xFD, 0xCB, 23}, {0xFD, 0xE3, 23}, {0xFD, 0xE5, 15},
        {0xED, 0x00, 8},  {0xED, 0x40, 12}, {0xED, 0x41, 12}, {0xED, 0x42, 15}, {0xED, 0x43, 20},
        {0xED, 0x44, 8},  {0xED, 0x4D, 14}, {0xED, 0x56, 8},  {0xED, 0x57, 9},  {0xED, 0x6F, 18},
        {0xED, 0xA0, 16}, {0xED, 0xA1, 16}, {0xED, 0xB2, 21}, {0xED, 0xBB, 21},
    }));
    CAPTURE(+prefix, +opcode);
    Rig rig{prefix, opcode};
    CHECK(rig.step() == t_states);
    CHECK(rig.cpu.r == 2);
}

TEST_CASE("Arithmetic and shifts on A give the documented result and flags", "[z80]") {
    struct Row {
        const char* name;
        u8 opcode, operand, a, f, result, flags;
    };
    const Row row = GENERATE(values<Row>({
        {"add overflows", 0xC6, 0x01, 0x7F, 0x01, 0x80, 0b1001'0100},
        {"adc carries", 0xCE, 0x00, 0xFF, 0x01, 0x00, 0b0101'0001},
        {"sub overflows", 0xD6, 0x01, 0x80, 0x01, 0x7F, 0b0011'1110},
        {"sbc borrows", 0xDE, 0x00, 0x00, 0x01, 0xFF, 0b1011'1011},
        {"and", 0xE6, 0x0F, 0xC3, 0xFF, 0x03, 0b0001'0100},
        {"xor", 0xEE, 0x5A, 0x5A, 0xFF, 0x00, 0b0100'0100},
        {"or", 0xF6, 0x80, 0x28, 0xFF, 0xA8, 0b1010'1000},
        {"cp takes X and Y from the operand", 0xFE, 0x28, 0x28, 0x00, 0x28, 0b0110'1010},
        {"inc keeps the carry", 0x3C, 0, 0x7F, 0x01, 0x80, 0b1001'0101},
        {"dec", 0x3D, 0, 0x80, 0x00, 0x7F, 0b0011'1110},
        {"neg", 0xED, 0x44, 0x80, 0x00, 0x80, 0b1000'0111},
        {"cpl", 0x2F, 0, 0xB4, 0x00, 0x4B, 0b0001'1010},
        {"daa after 15+27", 0x27, 0, 0x3C, 0x00, 0x42, 0b0001'0100},
        {"daa after 99+01", 0x27, 0, 0x9A, 0x00, 0x00, 0b0101'0101},
        {"daa after 10-01", 0x27, 0, 0x0F, 0x12, 0x09, 0b0000'1110},
        {"rlca keeps S, Z and P/V", 0x07, 0, 0x88, 0xD6, 0x11, 0b1100'0101},
        {"rrca", 0x0F, 0, 0x11, 0x00, 0x88, 0b0000'1001},
        {"rla", 0x17, 0, 0x76, 0x01, 0xED, 0b0010'1000},
        {"rra", 0x1F, 0, 0xE1, 0x00, 0x70, 0b0010'0001},
        {"rl", 0xCB, 0x17, 0x80, 0x00, 0x00, 0b0100'0101},
        {"sla", 0xCB, 0x27, 0xB1, 0x00, 0x62, 0b0010'0001},
        {"sra", 0xCB, 0x2F, 0xB8, 0x00, 0xDC, 0b1000'1000},
        {"sll", 0xCB, 0x37, 0x80, 0x00, 0x01, 0b0000'0001},
        {"srl", 0xCB, 0x3F, 0x8F, 0x00, 0x47, 0b0000'0101},
        {"bit 7 sets S", 0xCB, 0x7F, 0x80, 0x01, 0x80, 0b1001'0001},
        {"a clear bit sets P/V", 0xCB, 0x47, 0x28, 0x00, 0x28, 0b0111'1100},
        {"res", 0xCB, 0x9F, 0xFF, 0x55, 0xF7, 0x55},
        {"set", 0xCB, 0xE7, 0x00, 0xAA, 0x10, 0xAA},
    }));
    INFO(row.name);
    Rig rig{row.opcode, row.operand};
    rig.cpu.a = row.a;
    rig.cpu.f = row.f;
    rig.step();
    CHECK(+rig.cpu.a == +row.result);
    CHECK(+rig.cpu.f == +row.flags);
}

TEST_CASE("ADD HL keeps S and Z and P/V where ADC HL and SBC HL compute them", "[z80]") {
    Rig rig{0x09, 0xED, 0x4A, 0xED, 0x62};  // add hl,bc; adc hl,bc; sbc hl,hl
    rig.cpu.hl = 0xFFFF;
    rig.cpu.bc = 0x4000;
    rig.cpu.f = 0b1100'0110;
    rig.step();
    CHECK(rig.cpu.hl == 0x3FFF);
    CHECK(rig.cpu.f == 0b1110'1101);
    rig.step();
    CHECK(rig.cpu.hl == 0x8000);
    CHECK(rig.cpu.f == 0b1001'0100);
    rig.step();
    CHECK(rig.cpu.hl == 0);
    CHECK(rig.cpu.f == 0b0100'0010);
}

TEST_CASE("SCF keeps old X and Y unless the instruction before it computed flags", "[z80]") {
    Rig rig{0xFE, 0x28, 0x37, 0xFE, 0x28, 0x00, 0x37};  // cp $28; scf; cp $28; nop; scf
    rig.cpu.a = 0;
    rig.step(2);
    CHECK((rig.cpu.f & 0x28) == 0);
    rig.step(3);
    CHECK((rig.cpu.f & 0x28) == 0x28);
}

TEST_CASE("BIT on memory shows the high byte of WZ in X and Y", "[z80]") {
    Rig rig{0x3A, 0xFF, 0x27, 0xCB, 0x46};  // ld a,($27FF); bit 0,(hl)
    rig.step(2);
    CHECK(rig.cpu.wz == 0x2800);
    CHECK(rig.cpu.f == 0b0111'1100);
}

TEST_CASE("An index prefix renames H and L except beside a memory operand", "[z80]") {
    Rig rig{0xDD, 0x65, 0xFD, 0x66, 0xFE, 0xDD, 0xEB};  // ld ixh,ixl; ld h,(iy-2); ex de,hl
    rig.cpu.ix = 0x1234;
    rig.cpu.iy = 0x4001;
    rig.memory[0x3FFF] = 0x56;
    rig.step(3);
    CHECK(rig.cpu.ix == 0x3434);
    CHECK(rig.cpu.iy == 0x4001);
    CHECK(rig.cpu.de == 0x56FF);
}

TEST_CASE("The last of several prefixes decides", "[z80]") {
    Rig rig{0xDD, 0xFD, 0x23, 0xDD, 0xED, 0x62};  // inc iy; sbc hl,hl
    CHECK(rig.step(4) == 4 + 10 + 4 + 15);
    CHECK(rig.cpu.ix == 0xFFFF);
    CHECK(rig.cpu.iy == 0);
    CHECK(rig.cpu.hl == 0);
}

TEST_CASE("An indexed SET also copies its result to a register", "[z80]") {
    Rig rig{0xDD, 0xCB, 0x05, 0xC4};  // set 0,(ix+5),h
    rig.cpu.ix = 0x4000;
    rig.memory[0x4005] = 0x80;
    rig.step();
    CHECK(rig.cpu.hl == 0x81FF);
    CHECK(data_cycles(rig) == BusLog{{16, Read, 0x4005, 0x80}, {20, Write, 0x4005, 0x81}});
}

TEST_CASE("CALL pushes the high byte first and RET pops the low byte first", "[z80]") {
    Rig rig{0xCD, 0x04, 0x00, 0x00, 0xC9};
    rig.step(2);
    CHECK(rig.cpu.pc == 3);
    CHECK(data_cycles(rig) == BusLog{{11, Write, 0x7FFF, 0},
                                     {14, Write, 0x7FFE, 3},
                                     {21, Read, 0x7FFE, 3},
                                     {24, Read, 0x7FFF, 0}});
}

TEST_CASE("Each condition tests its own flag", "[z80]") {
    constexpr std::array<u8, 4> tested{0x40, 0x01, 0x04, 0x80};
    const int condition = GENERATE(range(0, 8));
    const bool set = GENERATE(false, true);
    Rig rig{static_cast<u8>(0xC2 + 8 * condition), 0x34, 0x12};
    rig.cpu.f = set ? tested.at(condition / 2) : ~tested.at(condition / 2);
    rig.step();
    CHECK(rig.cpu.pc == (set == (condition % 2 == 1) ? 0x1234 : 3));
}

TEST_CASE("DJNZ loops until B is zero", "[z80]") {
    Rig rig{0x06, 0x03, 0x10, 0xFE};
    CHECK(rig.step(4) == 7 + 13 + 13 + 8);
    CHECK(rig.cpu.pc == 4);
    CHECK(rig.cpu.bc == 0x00FF);
}

TEST_CASE("Exchanges swap with the other register set and with the stack", "[z80]") {
    Rig rig{0xE3, 0xD9, 0x08};  // ex (sp),hl; exx; ex af,af'
    rig.cpu.hl = 0x1234;
    rig.cpu.alternate_af = 0x9ABC;
    rig.place(0x8000, {0x78, 0x56});
    rig.step(3);
    CHECK(rig.word_at(0x8000) == 0x1234);
    CHECK(rig.cpu.alternate_hl == 0x5678);
    CHECK(rig.cpu.alternate_af == 0xFF00);
    CHECK(rig.cpu.a == 0x9A);
    CHECK(rig.cpu.f == 0xBC);
}

TEST_CASE("RLD and RRD rotate digits between A and memory", "[z80]") {
    Rig rig{0xED, 0x6F, 0xED, 0x67};
    rig.cpu.a = 0x7A;
    rig.memory[rig.cpu.hl] = 0x31;
    rig.step();
    CHECK(rig.cpu.a == 0x73);
    CHECK(rig.memory[rig.cpu.hl] == 0x1A);
    rig.step();
    CHECK(rig.cpu.a == 0x7A);
    CHECK(rig.memory[rig.cpu.hl] == 0x31);
}

TEST_CASE("Ports see A or B on the upper address lines", "[z80]") {
    Rig rig{0xD3, 0x10, 0xED, 0x50, 0xED, 0x71};  // out ($10),a; in d,(c); out (c),0
    rig.cpu.a = 0x12;
    rig.cpu.bc = 0x3456;
    rig.port_input = {0x81};
    rig.step(3);
    CHECK(data_cycles(rig) ==
          BusLog{{7, Out, 0x1210, 0x12}, {19, In, 0x3456, 0x81}, {31, Out, 0x3456, 0}});
    CHECK(rig.cpu.de == 0x81FF);
    CHECK(rig.cpu.f == 0b1000'0100);
}

TEST_CASE("LDIR copies a byte a round and shows its own address in X and Y meanwhile", "[z80]") {
    Rig rig;
    rig.place(0x2800, {0xED, 0xB0});
    rig.place(0x4000, {0x11, 0x44});
    rig.cpu = {.pc = 0x2800, .a = 0, .f = 0, .bc = 2, .de = 0x5000, .hl = 0x4000};
    CHECK(rig.step() == 21);
    CHECK(rig.cpu.f == 0b0010'1100);
    CHECK(rig.step() == 16);
    CHECK(rig.cpu.f == 0);
    CHECK(rig.cpu.pc == 0x2802);
    CHECK(rig.word_at(0x5000) == 0x4411);
}

TEST_CASE("CPDR stops at the first match", "[z80]") {
    Rig rig{0xED, 0xB9};
    rig.cpu.a = rig.memory[0x4001] = 0xF3;
    rig.cpu.hl = 0x4002;
    rig.cpu.bc = 7;
    CHECK(rig.step(2) == 21 + 16);
    CHECK(rig.cpu.hl == 0x4000);
    CHECK(rig.cpu.bc == 5);
    CHECK(rig.cpu.f == 0b0100'0110);
}

TEST_CASE("INI counts B down after the port cycle and OUTD before it", "[z80]") {
    Rig rig{0xED, 0xA2, 0xED, 0xAB};
    rig.cpu.hl = 0x4000;
    rig.cpu.bc = 0x0207;
    rig.step(2);
    CHECK(data_cycles(rig) == BusLog{{9, In, 0x0207, 0xFF},
                                     {13, Write, 0x4000, 0xFF},
                                     {25, Read, 0x4001, 0},
                                     {28, Out, 0x0007, 0}});
    CHECK(rig.cpu.f == 0b0100'0100);
}

TEST_CASE("A repeating INIR changes H and P/V from what INI gives", "[z80]") {
    const bool repeating = GENERATE(false, true);
    Rig rig{0xED, static_cast<u8>(repeating ? 0xB2 : 0xA2)};
    rig.cpu.bc = 0x0301;  // $FF + C + 1 carries and leaves 1; B becomes 2
    rig.step();
    CHECK(rig.cpu.f == (repeating ? 0b0000'0011 : 0b0001'0111));
}

TEST_CASE("R counts in seven bits and keeps the top bit that was loaded", "[z80]") {
    Rig rig{0xED, 0x4F, 0x00, 0xED, 0x5F};  // ld r,a; nop; ld a,r
    rig.cpu.a = 0xFE;
    rig.step(3);
    CHECK(rig.cpu.a == 0x81);
}

}  // namespace
}  // namespace scarab::z80
