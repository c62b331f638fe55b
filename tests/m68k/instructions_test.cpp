// Results, flags and times are those of Motorola's manuals, unless a comment says otherwise.
#include <bitset>

#include "m68k/encodings.hpp"
#include "m68k/rig.hpp"
#include "support/catch.hpp"

namespace scarab::m68k {
namespace {

constexpr u32 c = 1;
constexpr u32 v = 2;
constexpr u32 z = 4;
constexpr u32 n = 8;
constexpr u32 x = 16;

// An instruction with D1 as its source, if it has one, and D0 as its target.
struct Sum {
    const char* text;
    std::vector<u16> program;
    u32 d1, d0, ccr;
    u32 result, result_ccr;
    s64 cycles;
};

void check(const std::vector<Sum>& sums) {
    for (const Sum& sum : sums) {
        CAPTURE(sum.text, sum.d1, sum.d0, sum.ccr);
        Rig rig{sum.program};
        rig.cpu.d(0) = sum.d0;
        rig.cpu.d(1) = sum.d1;
        rig.cpu.set_ccr(sum.ccr);
        CHECK(rig.step() == sum.cycles);
        CHECK(rig.cpu.d(0) == sum.result);
        CHECK(rig.ccr() == sum.result_ccr);
        CHECK(rig.cpu.instruction_address() == Rig::start + 2 * sum.program.size());
    }
}

// clang-format off
TEST_CASE("Moves and logic set N and Z, clear V and C, and keep X", "[m68k]") {
    check({
        {"move.b",  {0x1001}, 0x1280, 0xAAAAAAAA, x | v | c, 0xAAAAAA80, x | n, 4},
        {"move.w",  {0x3001}, 0x10000, 0xAAAAAAAA, 0, 0xAAAA0000, z, 4},
        {"move.l #", {0x203C, 0x8000, 0x0001}, 0, 0, 0, 0x80000001, n, 12},
        {"moveq",   {0x70FE}, 0, 0, z, 0xFFFFFFFE, n, 4},
        {"and.l",   {0xC081}, 0xFF00FF00, 0x8FF00FF0, c, 0x8F000F00, n, 8},
        {"or.b",    {0x8001}, 0xF01, 0x10, v, 0x11, 0, 4},
        {"eor.w",   {0xB340}, 0x1234, 0x51234, x, 0x50000, x | z, 4},
        {"andi.l",  {0x0280, 0x0000, 0xFFFF}, 0, 0x12345678, 0, 0x5678, 0, 16},
        {"not.l",   {0x4680}, 0, 0xFFFFFFFF, 0, 0, z, 6},
        {"clr.w",   {0x4240}, 0, 0x12345678, n | c, 0x12340000, z, 4},
        {"tst.b",   {0x4A00}, 0, 0x180, v, 0x180, n, 4},
        {"tas",     {0x4AC0}, 0, 0x100, 0, 0x180, z, 4},
        {"swap",    {0x4840}, 0, 0x12348765, 0, 0x87651234, n, 4},
        {"ext.w",   {0x4880}, 0, 0x12340080, 0, 0x1234FF80, n, 4},
        {"ext.l",   {0x48C0}, 0, 0x12340080, 0, 0x80, 0, 4},
        {"exg",     {0xC141}, 7, 9, c, 7, c, 6},
    });
}

TEST_CASE("Sums carry and overflow at their own size", "[m68k]") {
    check({
        {"add.b",  {0xD001}, 1, 0x17F, 0, 0x180, n | v, 4},
        {"add.w",  {0xD041}, 1, 0x1FFFF, 0, 0x10000, x | z | c, 4},
        {"add.l",  {0xD081}, 0x80000000, 0x80000000, 0, 0, x | z | v | c, 8},
        {"sub.b",  {0x9001}, 1, 0x100, 0, 0x1FF, x | n | c, 4},
        {"sub.l",  {0x9081}, 1, 0x80000000, x, 0x7FFFFFFF, v, 8},
        {"cmp.l",  {0xB081}, 2, 1, 0, 1, n | c, 6},
        {"cmpi.w", {0x0C40, 5}, 0, 0x70005, x, 0x70005, x | z, 8},
        {"addq #8", {0x5080}, 0, 1, 0, 9, 0, 8},
        {"subi.b", {0x0400, 0xFF02}, 0, 5, 0, 3, 0, 8},
        {"neg.b",  {0x4400}, 0, 0x80, 0, 0x80, x | n | v | c, 4},
    });
}

TEST_CASE("Extended and decimal sums take in X and can only clear Z", "[m68k]") {
    check({
        {"addx.l", {0xD181}, 0, 0xFFFFFFFF, x, 0, x | c, 8},
        {"addx.l", {0xD181}, 0, 0xFFFFFFFF, x | z, 0, x | z | c, 8},
        {"subx.w", {0x9141}, 0xFFFF, 0xFFFF, x | z, 0xFFFF, x | n | c, 4},
        {"negx.b", {0x4000}, 0, 0, x, 0xFF, x | n | c, 4},
        {"abcd",   {0xC101}, 0x19, 0x28, x | z, 0x48, 0, 6},
        {"abcd",   {0xC101}, 0x01, 0x99, z, 0x00, x | z | c, 6},
        {"sbcd",   {0x8101}, 0x19, 0x42, x, 0x22, 0, 6},
        {"nbcd",   {0x4800}, 0, 0x01, 0, 0x99, x | n | c, 6},
    });
}

TEST_CASE("Shifts take two cycles a bit and count modulo 64", "[m68k]") {
    check({
        {"asl.b #2",  {0xE500}, 0, 0x40, 0, 0, x | z | v | c, 10},
        {"asl.l d1",  {0xE3A0}, 32, 0xFFFFFFFF, 0, 0, x | z | v | c, 72},
        {"asl.w d1",  {0xE360}, 15, 0xFFFF, 0, 0x8000, x | n | c, 36},
        {"asr.w #8",  {0xE040}, 0, 0x18080, 0, 0x1FF80, x | n | c, 22},
        {"lsr.l d1",  {0xE2A8}, 65, 3, 0, 1, x | c, 10},
        {"lsl.w d1",  {0xE368}, 64, 1, x | c, 1, x, 6},
        {"lsr.b d1",  {0xE228}, 63, 0xFF, x, 0, z, 132},
        {"rol.b #1",  {0xE318}, 0, 0x81, 0, 0x03, c, 8},
        {"ror.w d1",  {0xE278}, 17, 1, x, 0x8000, x | n | c, 40},
        {"roxl.b #1", {0xE310}, 0, 0x40, x, 0x81, n, 8},
        {"roxr.l d1", {0xE2B0}, 33, 5, x, 5, x | c, 74},
        {"roxr.w d1", {0xE270}, 0, 5, x, 5, x | c, 6},
    });
}

TEST_CASE("Bit instructions change only Z and are slower on a register's high word", "[m68k]") {
    check({
        {"btst",   {0x0300}, 33, 2, n | z, 2, n, 6},
        {"bset",   {0x03C0}, 15, 0, 0, 0x8000, z, 6},
        {"bset",   {0x03C0}, 16, 0, 0, 0x10000, z, 8},
        {"bchg #", {0x0840, 31}, 0, 0x80000001, 0, 1, 0, 12},
        {"bclr",   {0x0380}, 31, 0x80000001, c, 1, c, 10},
    });
}

TEST_CASE("Multiplication takes 38 cycles and two for each addition", "[m68k]") {
    check({
        {"mulu", {0xC0C1}, 0, 0x1234, x | v | c, 0, x | z, 38},
        {"mulu", {0xC0C1}, 0xFFFF, 0x7FFFF, 0, 0xFFFE0001, n, 70},
        {"muls", {0xC1C1}, 0xFFFF, 2, 0, 0xFFFFFFFE, n, 40},
        {"muls", {0xC1C1}, 0x5555, 2, 0, 0xAAAA, 0, 70},
    });
}

// Times, and N and Z on overflow, are from Jorge Cwik's analysis of the microcode.
TEST_CASE("Division takes a time that follows its quotient and gives up on overflow", "[m68k]") {
    check({
        {"divu", {0x80C1}, 5, 1, c, 0x10000, z, 136},
        {"divu", {0x80C1}, 1, 0xFFFF, 0, 0xFFFF, n, 106},
        {"divu", {0x80C1}, 0xFFFF, 0xFFFEFFFF, 0, 0xFFFEFFFF, n, 76},
        {"divu", {0x80C1}, 2, 0x20000, x | z | c, 0x20000, x | n | v, 10},
        {"divs", {0x81C1}, 1, 0x7FFF, 0, 0x7FFF, 0, 122},
        {"divs", {0x81C1}, 2, 0xFFFFFFFF, 0, 0xFFFF0000, z, 156},
        {"divs", {0x81C1}, 1, 0xFFFF8000, 0, 0x8000, n, 154},
        {"divs", {0x81C1}, 1, 0x8000, z, 0x8000, n | v, 148},
        {"divs", {0x81C1}, 1, 0x10000, 0, 0x10000, n | v, 16},
        {"divs", {0x81C1}, 0xFFFF, 0x80000000, 0, 0x80000000, n | v, 18},
    });
}

TEST_CASE("The condition codes can be read, written and combined", "[m68k]") {
    check({
        {"move from sr", {0x40C0}, 0, 0x12345678, x | c, 0x12342711, x | c, 6},
        {"move to ccr",  {0x44C1}, 0xFFEA, 0, c, 0, n | v, 12},
        {"andi to ccr",  {0x023C, z | c}, 0, 0, x | z, 0, z, 20},
        {"ori to ccr",   {0x003C, c}, 0, 0, x, 0, x | c, 20},
        {"eori to ccr",  {0x0A3C, x | c}, 0, 0, x, 0, c, 20},
        {"nop",          {0x4E71}, 0, 0, n, 0, n, 4},
        {"reset",        {0x4E70}, 0, 3, n, 3, n, 132},
    });
}

TEST_CASE("Each addressing mode finds its operand in its own time", "[m68k]") {
    struct Read {
        const char* mode;
        std::vector<u16> program;  // move.w <mode>,d0
        u32 address;
        s64 cycles;
        u32 a0 = 0x2000;
    };
    for (const Read& read : std::vector<Read>{
        {"(a0)",          {0x3010}, 0x2000, 8},
        {"(a0)+",         {0x3018}, 0x2000, 8, 0x2002},
        {"-(a0)",         {0x3020}, 0x1FFE, 10, 0x1FFE},
        {"-16(a0)",       {0x3028, 0xFFF0}, 0x1FF0, 12},
        {"-2(a0,d1.w)",   {0x3030, 0x10FE}, 0x1EFE, 14},
        {"4(a0,d1.l)",    {0x3030, 0x1804}, 0x21F04, 14},
        {"$8000.w",       {0x3038, 0x8000}, 0xFF8000, 12},
        {"$12345678",     {0x3039, 0x1234, 0x5678}, 0x345678, 16},
        {"$100(pc)",      {0x303A, 0x0100}, 0x1102, 12},
        {"2(pc,a0.w)",    {0x303B, 0x8002}, 0x3004, 14},
    }) {
        CAPTURE(read.mode);
        Rig rig{read.program};
        rig.cpu.a(0) = 0x2000;
        rig.cpu.d(1) = 0x1FF00;
        rig.memory[read.address] = 0xBEEF;
        CHECK(rig.step() == read.cycles);
        CHECK(rig.cpu.d(0) == 0xBEEF);
        CHECK(rig.cpu.a(0) == read.a0);
    }
}

TEST_CASE("Branches, jumps and returns arrive in their documented times", "[m68k]") {
    struct Jump {
        const char* text;
        std::vector<u16> program;
        u32 target;
        s64 cycles;
        s32 stack_change = 0;
    };
    for (const Jump& jump : std::vector<Jump>{
        {"bra.s",           {0x60FE}, 0x1000, 10},
        {"bne.w",           {0x6600, 0x0100}, 0x1102, 10},
        {"beq.s not taken", {0x6710}, 0x1002, 8},
        {"beq.w not taken", {0x6700, 0x0100}, 0x1004, 12},
        {"bsr.s",           {0x6110}, 0x1012, 18, -4},
        {"bsr.w",           {0x6100, 0xFF00}, 0x0F02, 18, -4},
        {"dbne",            {0x56C8, 0x0010}, 0x1004, 12},
        {"dbf d1",          {0x51C9, 0x0010}, 0x1012, 10},
        {"dbf d0 expiring", {0x51C8, 0x0010}, 0x1004, 14},
        {"jmp (a0)",        {0x4ED0}, 0x2000, 8},
        {"jmp 2(a0,d1.w)",  {0x4EF0, 0x1002}, 0x2004, 14},
        {"jmp abs.l",       {0x4EF9, 0x0012, 0x3456}, 0x123456, 12},
        {"jsr (a0)",        {0x4E90}, 0x2000, 16, -4},
        {"jsr abs.w",       {0x4EB8, 0x3000}, 0x3000, 18, -4},
        {"jsr abs.l",       {0x4EB9, 0x0012, 0x3456}, 0x123456, 20, -4},
        {"rts",             {0x4E75}, 0x27000002, 16, 4},
        {"rtr",             {0x4E77}, 0x23456, 20, 6},
        {"rte",             {0x4E73}, 0x23456, 20, 6},
    }) {
        CAPTURE(jump.text);
        Rig rig{jump.program};
        rig.cpu.a(0) = 0x2000;
        rig.cpu.d(1) = 2;
        rig.set_words(Rig::supervisor_stack, {0x2700, 0x0002, 0x3456});
        CHECK(rig.step() == jump.cycles);
        CHECK(rig.cpu.instruction_address() == jump.target);
        CHECK(rig.cpu.a(7) == Rig::supervisor_stack + jump.stack_change);
        if (jump.stack_change < 0) {
            CHECK(rig.long_at(rig.cpu.a(7)) == Rig::start + 2 * jump.program.size());
        }
    }
}
// clang-format on

TEST_CASE("After CMP the conditions order numbers as signed and as unsigned", "[m68k]") {
    const std::array<u8, 6> samples{0, 1, 0x7F, 0x80, 0x81, 0xFF};
    for (const u8 a : samples) {
        for (const u8 b : samples) {
            const int difference = static_cast<s8>(a) - static_cast<s8>(b);
            const bool overflow = difference < -128 || difference > 127;
            const bool minus = bit<7>(a - b);
            // Each odd condition is the opposite of the one before.
            const std::array even{true,      a > b,  a >= b,          a != b,
                                  !overflow, !minus, difference >= 0, difference > 0};
            for (u32 condition = 0; condition < 16; ++condition) {
                CAPTURE(a, b, condition);
                const bool met = even.at(condition / 2) != bit<0>(condition);
                Rig rig{{0xB001, static_cast<u16>(0x50C2 | condition << 8)}};  // cmp.b; scc d2
                rig.cpu.d(0) = a;
                rig.cpu.d(1) = b;
                rig.step();
                CHECK(rig.step() == (met ? 6 : 4));
                CHECK(rig.cpu.d(2) == (met ? 0xFF : 0));
            }
        }
    }
}

TEST_CASE("Address registers change whole and leave the flags alone", "[m68k]") {
    // movea.w d0,a0; adda.w d0,a0; subq.w #1,a0; lea 3(a0,d0.w),a1; cmpa.w d0,a1
    Rig rig{{0x3040, 0xD0C0, 0x5348, 0x43F0, 0x0003, 0xB2C0}};
    rig.cpu.d(0) = 0x8000;
    CHECK(rig.step() == 4);
    CHECK(rig.step() == 8);
    CHECK(rig.step() == 8);
    CHECK(rig.step() == 12);
    CHECK(rig.cpu.a(0) == 0xFFFEFFFF);
    CHECK(rig.cpu.a(1) == 0xFFFE8002);
    CHECK(rig.ccr() == 0);
    CHECK(rig.step() == 6);
    CHECK(rig.ccr() == (n | c));
}

TEST_CASE("A byte moves the stack pointer by two", "[m68k]") {
    Rig rig{{0x1F18}};  // move.b (a0)+,-(a7)
    rig.step();
    CHECK(rig.cpu.a(0) == 1);
    CHECK(rig.cpu.a(7) == Rig::supervisor_stack - 2);
}

TEST_CASE("LINK and UNLK make and drop a stack frame", "[m68k]") {
    Rig rig{{0x4E56, 0xFFF0, 0x4856, 0x4E5E}};  // link a6,#-16; pea (a6); unlk a6
    rig.cpu.a(6) = 0x12345678;
    CHECK(rig.step() == 16);
    CHECK(rig.step() == 12);
    CHECK(rig.cpu.a(7) == Rig::supervisor_stack - 24);
    CHECK(rig.long_at(rig.cpu.a(7)) == Rig::supervisor_stack - 4);
    CHECK(rig.step() == 12);
    CHECK(rig.cpu.a(6) == 0x12345678);
    CHECK(rig.cpu.a(7) == Rig::supervisor_stack);
}

// With A0 at $2000, A1 at $3000, D0 $11223344, and $8001 $0002 at A0.
Rig after(const std::vector<u16>& program) {
    Rig rig{program};
    rig.cpu.a(0) = 0x2000;
    rig.cpu.a(1) = 0x3000;
    rig.cpu.d(0) = 0x11223344;
    rig.set_long(0x2000, 0x80010002);
    rig.step();
    return rig;
}

// Motorola gives only the number of bus cycles; their order is that of the microcode.
using enum Access;

TEST_CASE("CLR.L reads its operand, then clears the low word first", "[m68k]") {
    CHECK(after({0x4290}).log == BusLog{{0, Read, 0x2000, 0x8001},
                                        {4, Read, 0x2002, 2},
                                        {8, Fetch, 0x1004},
                                        {12, Write, 0x2002},
                                        {16, Write, 0x2000}});
}

TEST_CASE("MOVE.L writes high word first, except downwards, when it prefetches first", "[m68k]") {
    CHECK(after({0x2280}).log ==
          BusLog{{0, Write, 0x3000, 0x1122}, {4, Write, 0x3002, 0x3344}, {8, Fetch, 0x1004}});
    CHECK(after({0x2300}).log ==
          BusLog{{0, Fetch, 0x1004}, {4, Write, 0x2FFE, 0x3344}, {8, Write, 0x2FFC, 0x1122}});
}

TEST_CASE("MOVE from memory to a long address writes before its last two fetches", "[m68k]") {
    CHECK(after({0x33D0, 0x00C0, 0x0004}).log == BusLog{{0, Read, 0x2000, 0x8001},
                                                        {4, Fetch, 0x1004, 4},
                                                        {8, Write, 0xC00004, 0x8001},
                                                        {12, Fetch, 0x1006},
                                                        {16, Fetch, 0x1008}});
}

TEST_CASE("TAS holds the bus for ten cycles and writes in the last four", "[m68k]") {
    CHECK(after({0x4AD1}).log == BusLog{{0, Read, 0x3000, 0, true},
                                        {6, WriteAfterTest, 0x3000, 0x80, true},
                                        {10, Fetch, 0x1004}});
}

TEST_CASE("MOVEM to registers extends words and reads one word too many", "[m68k]") {
    const Rig rig = after({0x4C98, 0x0202});  // movem.w (a0)+,d1/a1
    CHECK(rig.log == BusLog{{0, Fetch, 0x1004},
                            {4, Read, 0x2000, 0x8001},
                            {8, Read, 0x2002, 2},
                            {12, Read, 0x2004},
                            {16, Fetch, 0x1006}});
    CHECK(rig.cpu.d(1) == 0xFFFF8001);
    CHECK(rig.cpu.a(1) == 2);
    CHECK(rig.cpu.a(0) == 0x2004);
}

TEST_CASE("MOVEM downwards stores its own address register as it was", "[m68k]") {
    const Rig rig = after({0x48E1, 0x8040});  // movem.l d0/a1,-(a1)
    CHECK(rig.cycles() == 24);
    CHECK(rig.long_at(0x2FFC) == 0x3000);
    CHECK(rig.long_at(0x2FF8) == 0x11223344);
    CHECK(rig.cpu.a(1) == 0x2FF8);
}

TEST_CASE("MOVEP uses every other byte", "[m68k]") {
    CHECK(after({0x0189, 0x0001}).log == BusLog{{0, Fetch, 0x1004},
                                                {4, Write, 0x3001, 0x33, true},
                                                {8, Write, 0x3003, 0x44, true},
                                                {12, Fetch, 0x1006}});
    CHECK(after({0x0148, 0x0001}).cpu.d(0) == 0x01020000);
}

TEST_CASE("Arithmetic, shifts and bit instructions work on memory", "[m68k]") {
    CHECK(after({0xD190}).long_at(0x2000) == 0x91233346);          // add.l d0,(a0)
    CHECK(after({0xE0D0}).long_at(0x2000) == 0xC0000002);          // asr.w (a0)
    CHECK(after({0x08D0, 0x0009}).long_at(0x2000) == 0x82010002);  // bset #9,(a0)
    CHECK(after({0xB348}).ccr() == c);                             // cmpm.w (a0)+,(a1)+
    CHECK(after({0xD388}).cycles() == 30);                         // addx.l -(a0),-(a1)
}

TEST_CASE("A write cannot change the two words that are already in the queue", "[m68k]") {
    Rig rig{{0x2080, 0x7201, 0x7401}};  // move.l d0,(a0); moveq #1,d1; moveq #1,d2
    rig.cpu.a(0) = Rig::start + 2;
    rig.cpu.d(0) = 0x72027402;
    rig.step();
    rig.step();
    rig.step();
    CHECK(rig.cpu.d(1) == 1);
    CHECK(rig.cpu.d(2) == 2);  // fetched after the write
}

TEST_CASE("The open bus holds the word fetched last, even in mid-instruction", "[m68k]") {
    const Rig rig = after({0x3028, 0x0010, 0xAAAA, 0xBBBB});  // move.w 16(a0),d0
    CHECK(rig.open_bus_log == std::vector<u16>{0x0010, 0xAAAA, 0xAAAA});
    CHECK(rig.cpu.open_bus() == 0xBBBB);
}

TEST_CASE("The 68000 has 45815 opcodes, and every other word traps", "[m68k]") {
    Rig rig{{}};
    const State initial = rig.cpu;
    const auto memory = rig.memory;
    std::map<u32, int> arrivals;
    for (u32 word = 0; word < 0x10000; ++word) {
        rig.cpu = initial;
        rig.cpu.next_opcode = static_cast<u16>(word);
        rig.log.clear();
        rig.step();
        ++arrivals[rig.cpu.instruction_address()];
        for (const BusCycle& cycle : rig.log) {
            const u32 address = cycle.address & ~1U;
            rig.memory[address] = memory.contains(address) ? memory.at(address) : 0;
        }
    }
    CHECK(arrivals[Rig::handler(10)] == 0x1000);
    CHECK(arrivals[Rig::handler(11)] == 0x1000);
    CHECK(arrivals[Rig::handler(4)] == 0x10000 - 0x2000 - 45815);
}

TEST_CASE("No opcode has two meanings", "[m68k]") {
    std::bitset<0x10000> taken;
    int clashes = 0;
    for (const Encoding& encoding : encodings) {
        const Pattern pattern = encoding.pattern;
        for (u32 word = pattern.value; word <= (pattern.value | (~pattern.fixed & 0xFFFF));
             ++word) {
            if ((word & pattern.fixed) == pattern.value && encoding.decode({word})) {
                clashes += taken[word];
                taken[word] = true;
            }
        }
    }
    CHECK(clashes == 0);
    CHECK(taken.count() == 45815 + 0x2000);
}

}  // namespace
}  // namespace scarab::m68k
