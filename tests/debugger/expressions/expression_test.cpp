#include <fmt/core.h>

#include <limits>

#include "debugger/expressions/rig.hpp"

namespace scarab::debugger {

TEST_CASE_METHOD(ExpressionRig, "Numbers are decimal, hex, binary or characters", "[expression]") {
    CHECK(value("010") == 10);
    CHECK(value("$fF") == 255);
    CHECK(value("0XfF") == 255);
    CHECK(value("%101") == 5);
    CHECK(value("7 %101") == 7);
    CHECK(value("7 % %101") == 2);
    CHECK(value("'AB'") == 0x4142);
    CHECK(value(R"('\0' + '\n' + '\\')") == 0 + 10 + 92);
    CHECK(value(R"('\')") == 92);
    CHECK(value("10u + 0x10UL") == 26);
    CHECK(value("'\xFF ]?'") == 0xFF205D3F);
    CHECK(value(" $FFFFFFFFFFFFFFFF\t") == -1);
}

TEST_CASE_METHOD(ExpressionRig, "Operators bind as in C", "[expression]") {
    CHECK(value("1 + 2 * 3") == 7);
    CHECK(value("10 - 3 - 2") == 5);
    CHECK(value("1 << 2 + 1") == 8);
    CHECK(value("1 < 1 << 1") == 1);
    CHECK(value("2 == 1 < 3") == 0);
    CHECK(value("2 & 2 == 2") == 0);
    CHECK(value("1 | 3 ^ 2 & 2") == 1);
    CHECK(value("1 || 0 && 0") == 1);
    CHECK(value("1 ? 2 : 0 ? 3 : 4") == 2);
    CHECK(value("- -+~!0") == -2);
    CHECK(value("-7 / 2") == -3);
    CHECK(value("-7 % 2") == -1);
}

TEST_CASE_METHOD(ExpressionRig, "Overflow and long shifts have a value", "[expression]") {
    constexpr s64 lowest = std::numeric_limits<s64>::min();
    CHECK(value("$7FFFFFFFFFFFFFFF + 1") == lowest);
    CHECK(value("-(1 << 63)") == lowest);
    CHECK(value("(1 << 63) / -1") == lowest);
    CHECK(value("(1 << 63) % -1") == 0);
    CHECK(value("1 << 64") == 0);
    CHECK(value("1 << -1") == 0);
    CHECK(value("-5 >> 64") == -1);
    CHECK(value("5 >> -1") == 0);
}

TEST_CASE_METHOD(ExpressionRig, "A division by zero fails only if it is reached", "[expression]") {
    CHECK(error("1 / d0") == "division by zero");
    CHECK(error("0 * (1 % 0)") == "division by zero");
    CHECK(value("d0 && 1 / d0") == 0);
    CHECK(value("!d0 || 1 / d0") == 1);
    CHECK(value("d0 ? 1 / d0 : 9") == 9);
}

TEST_CASE_METHOD(ExpressionRig, "Registers have sizes, signs and owners", "[expression]") {
    set("d0", 0x8234FF7E);
    set("sp", 0xFFFE00);
    set("z80.hl", 0x1280);
    set("z80.af'", 0xABCD);
    set("z80.pc", 0x38);

    CHECK(value("D0") == 0x8234FF7E);
    CHECK(value("d0.w") == 0xFF7E);
    CHECK(value("d0.B") == 0x7E);
    CHECK(value("d0.sb") == 0x7E);
    CHECK(value("d0.sw") == -0x82);
    CHECK(value("d0.sl") == -0x7DCB0082);
    CHECK(value("(d0 + 2).sb") == -0x80);
    CHECK(value("a7 == sp") == 1);
    CHECK(value("pc") == 0x200);
    CHECK(value("z80.l") == 0x80);
    CHECK(value("z80.hl.sb") == -0x80);

    context.cpu = Processor::Z80;
    CHECK(value("pc") == 0x38);
    CHECK(value("m68k.pc") == 0x200);
    CHECK(value("af' + 'A'") == 0xABCD + 0x41);
    CHECK(value("af'.b") == 0xCD);
}

TEST_CASE_METHOD(ExpressionRig, "Memory is read in its space's size and order", "[expression]") {
    store({Space::M68k, 0xFF8000}, {0x80, 0x01, 0x02, 0x03, 0x04, 0x05});
    store({Space::Z80, 0x1F00}, {0x34, 0x92});
    store({Space::Vram, 0xC000}, {0xAB, 0xCD});
    set("a0", 0xFFFF8000);
    set("z80.hl", 0x1F00);

    CHECK(value("[buffer]") == 0x8001);
    CHECK(value("[a0+4].w") == 0x0405);
    CHECK(value("[ a0 ].l") == 0x80010203);
    CHECK(value("[a0].sb") == -0x80);
    CHECK(value("[buffer + [buffer+2].b].b") == 2);
    CHECK(value("[vram:$C000]") == 0xABCD);
    CHECK(value("[vram:a0 + $4000].b") == 0xAB);
    CHECK(value("[mailbox]") == 0x34);
    CHECK(value("[z80:hl].w") == 0x9234);
    CHECK(value("[z80.hl + 1].sb") == -0x6E);
    CHECK(value("[Z80_RAM + mailbox].w") == 0x3492);

    context.cpu = Processor::Z80;
    CHECK(value("[$1F00]") == 0x34);
    CHECK(value("[buffer]") == 0x8001);
    CHECK(value("[m68k:$FF8002]") == 0x0203);
}

TEST_CASE_METHOD(ExpressionRig, "Labels are written as assemblers write them", "[expression]") {
    add_symbols({{"done?", 0x240}, {"LIVES", 3, SymbolKind::Constant}});

    CHECK(value("Start@loop") == 0x206);
    CHECK(value("main.loop+2") == 0x226);
    CHECK(value("main.w") == 0x228);
    CHECK(value("BUFFER") == 0xFF8000);
    CHECK(value("done?+1") == 0x241);
    CHECK(value("LIVES?main:Start") == 0x220);
    CHECK(value("@loop") == 0x206);
    context.scope = {Space::M68k, 0x222};
    CHECK(value(".loop") == 0x224);
}

TEST_CASE_METHOD(ExpressionRig, "Backticks reach a label that another name hides", "[expression]") {
    add_symbols({{"hl", 0xFF9000}, {"frame", 0xFF9002}, {"value", 0xFF9004}});
    store({Space::M68k, 0xFF9002}, {0x12, 0x34});
    set("z80.hl", 7);
    CHECK(value("hl") == 0xFF9000);
    CHECK(value("value") == 0xFF9004);

    context.cpu = Processor::Z80;
    context.in_breakpoint = true;
    CHECK(value("hl") == 7);
    CHECK(value("`hl`") == 0xFF9000);
    CHECK(value("value", {.value = 5}) == 5);
    CHECK(value("`value`") == 0xFF9004);
    CHECK(value("frame") == 0);
    CHECK(value("[frame]") == 0x1234);
    CHECK(address("frame") == "$FF9002");
}

TEST_CASE_METHOD(ExpressionRig, "A port's name is its address for the CPU", "[expression]") {
    add_symbols({{"PSG", 0xC00011, SymbolKind::Constant}, {"TMSS", 0x300}});

    CHECK(value("vdp_ctrl") == 0xC00004);
    CHECK(value("TMSS") == 0x300);
    CHECK(address("YM2612_D0") == "$A04001");
    CHECK(address("z80:YM2612_D0") == "z80:$4001");
    context.cpu = Processor::Z80;
    CHECK(address("PSG") == "z80:$7F11");
    CHECK(address("Z80_BUSREQ") == "$A11100");
}

TEST_CASE_METHOD(ExpressionRig, "A pointer meets a label without its top byte", "[expression]") {
    const u32 top = GENERATE(0x00000000U, 0xFF000000U, 0xE0000000U);
    set("a0", top | 0xFF8000);
    set("a1", top | 0xFF8040);
    store({Space::M68k, 0xFF8000}, {0x80, 0x40});

    CHECK(value("a0 == buffer") == 1);
    CHECK(value("buffer != a0") == 0);
    CHECK(value("a1 >= buffer+64") == 1);
    CHECK(value("a1 > 64+buffer") == 0);
    CHECK(value("a0 < buffer_end-1") == 1);
    CHECK(value("a1 < buffer+$8000") == 1);
    CHECK(value("[buffer].sw == buffer_end") == 1);
    CHECK(value("a1 - buffer") == 64);
    CHECK(value("buffer - a1") == -64);
    CHECK(value("buffer - a1 < 0") == 1);
    CHECK(value("buffer - -4") == 0xFF8004);
    CHECK(value("a0 == $FF8000") == (top == 0));
    CHECK(value("buffer_end - buffer == $1000040") == 0);
}

TEST_CASE_METHOD(ExpressionRig, "A condition knows the hit and the time", "[expression]") {
    CHECK(error("hits > 3") == "\"hits\" exists only in a breakpoint's condition or message");
    context.in_breakpoint = true;
    CHECK(value("hits * 1000 + address * 100 + value * 10 + old", {1, 2, 3, 4}) == 1234);
    CHECK(value("value.sb", {.value = 0xFF}) == -1);
    CHECK(value("line") == 0x9F);
}

TEST_CASE_METHOD(ExpressionRig, "Only numbers and labels are fixed", "[expression]") {
    CHECK(parse_address("1 ? buffer + 'A' : -VDP_DATA", context)->fixed);
    for (const char* text : {"d0", "[0]", "frame", "+line", "d0 ? 1 : 2", "1 || sr", "pc < main"}) {
        CHECK_FALSE(parse_address(text, context)->fixed);
    }
    CHECK(parse_address("vram:4", context)->fixed);
    CHECK_FALSE(parse_address("a0", context)->fixed);
}

TEST_CASE_METHOD(ExpressionRig, "An error points at its culprit", "[expression]") {
    CHECK(error(" ") == "expected a value");
    CHECK(error("d0 +") == "expected a value at the end of \"d0 +\"");
    CHECK(error("1 + * 2") == "expected a value at \"* 2\"");
    CHECK(error("(1 + 2") == "expected \")\" at the end of \"(1 + 2\"");
    CHECK(error("[a0)") == "expected \"]\" at \")\"");
    CHECK(error("1)") == "\")\" closes nothing");
    CHECK(error("d0 d1") == "expected an operator at \"d1\"");
    CHECK(error("d0 = 1") == "expected an operator at \"= 1\"; to compare, write ==");
    CHECK(error("FF8000") == "no label is called \"FF8000\"; for hex write $FF8000");
    CHECK(error("1F00") == "\"1F00\" is not a number; for hex write $1F00");
    CHECK(error("%102") == "\"%102\" is not a number");
    CHECK(error("$10000000000000000") == "\"$10000000000000000\" does not fit in 64 bits");
    CHECK(error("'SONIC'") == "\"SONIC\" must have one to four characters");
    CHECK(error("`main") == "\"`main\" lacks its closing `");
    CHECK(error("ix") == "ix is a register of the Z80; write z80.ix");
    CHECK(error("[a0].q") == "\".q\" is not one of the sizes .b, .w, .l, .sb, .sw and .sl");
    CHECK(error("buffer.l") == "a label has no size; for the memory there, write [buffer].l");
    CHECK(error("($FFFF8000).w") == "a constant has no size; to read memory, write [ADDRESS].w");
    CHECK(error("vram:0") == "vram: starts an address; to read memory, write [vram:ADDRESS]");
    CHECK(error("[VDP_HV]") == "$C00008 <VDP_HV> is a port, and not memory");
    CHECK(error("[cram:128]") == "$80 is outside cram, which has $80 bytes");
    CHECK(error("bufer").find("buffer") != std::string::npos);
}

TEST_CASE_METHOD(ExpressionRig, "Length and nesting are limited", "[expression]") {
    CHECK(value(std::string(64, '(') + '1' + std::string(64, ')')) == 1);
    for (const char opening : {'(', '[', '-', '+'}) {
        CHECK(error(std::string(65, opening) + '1') == "the expression nests more than 64 deep");
    }
    std::string sum = "10";
    while (sum.size() < 2000) {
        sum += "+1";
    }
    CHECK(value(sum) == 1009);
    CHECK(error(sum + '0') == "the text is longer than 2000 characters");
}

TEST_CASE_METHOD(ExpressionRig, "An address takes its space from its parts", "[expression]") {
    set("z80.hl", 0x1234);
    set("z80.a", 2);
    set("z80.sp", 0x1FF0);
    store({Space::Z80, 0x1FF0}, {0x43, 0x00});

    CHECK(address("$E0FF8000") == "$FF8000");
    CHECK(address("-2") == "$FFFFFE");
    CHECK(address("$E08000") == "$E08000");
    CHECK(address("Z80:56") == "z80:$0038");
    CHECK(address("z80:hl") == "z80:$1234");
    CHECK(address("driver + 1") == "z80:$0041");
    CHECK(address("mailbox - driver") == "$001EC0");
    CHECK(address("z80.a ? 4:8") == "$000004");
    CHECK(address("vram: 32 * 5") == "vram:$00A0");

    context.cpu = Processor::Z80;
    CHECK(address("$38") == "$000038");
    CHECK(address("hl + 1") == "z80:$1235");
    CHECK(address("[sp].w") == "z80:$0043");
    CHECK(address("buffer + a") == "$FF8002");
    CHECK(address("m68k:$FF0000 + a") == "$FF0002");
}

TEST_CASE("An address outside its space is refused with the size", "[expression]") {
    const ExpressionRig rig;
    CHECK(rig.address("z80:$10000") == "$10000 is outside z80, which has $10000 bytes");
    CHECK(rig.address("vsram:-1") == "-$1 is outside vsram, which has $50 bytes");
    const ExpressionRig without_room_for_it{test::RomImage{0x200002}};
    CHECK(without_room_for_it.address("sram:0") == "the cartridge has no save RAM");
    CHECK(rig.address("vrm:$10") == "\"vrm\" is not one of m68k, z80, vram, cram, vsram and sram");

    const ExpressionRig saving{test::RomImage{}.save_ram(0x200001, 0x203FFF)};
    CHECK(saving.address("sram:$3FFF") == "sram:$3FFF");
    CHECK(saving.address("sram:$4000") == "$4000 is outside sram, which has $4000 bytes");
}

TEST_CASE_METHOD(ExpressionRig, "A file and a line are an address", "[expression]") {
    SymbolFile file;
    file.sources = {{"C:\\SRC\\MAIN.68K"}, {"src/my game.s"}};
    file.lines = {{0x200, 2, 0, 12}, {0x210, 4, 1, 7}};
    symbols.add(file);

    CHECK(address("C:\\SRC\\MAIN.68K:12") == "$000200");
    CHECK(address("main.68k:10") == "$000200");
    CHECK(address("\"my game.s\":7") == "$000210");
    CHECK(address("\"src/my game.s:7\"") == "$000210");
    CHECK(address("other.s:1") == symbols.sources().locate("other.s", 1).error().message);
}

TEST_CASE_METHOD(ExpressionRig, "A target is a register or memory", "[expression]") {
    const auto target = [&](std::string_view text) {
        const Result<Target> found = parse_target(text, context);
        if (!found) {
            return found.error().message;
        }
        const Register* which = found->in_register;
        return fmt::format("{} {}", which ? which->name : address_text(found->in_memory),
                           found->bits);
    };
    set("a0", 0xFFFF8000);

    CHECK(target("d3") == "d3 32");
    CHECK(target(" d3.w ") == "d3 16");
    CHECK(target("sr.l") == "sr 16");
    CHECK(target("z80.af'") == "af' 16");
    CHECK(target("[a0+2]") == "$FF8002 16");
    CHECK(target("[mailbox]") == "z80:$1F00 8");
    CHECK(target("[vram:2].sl") == "vram:$0002 32");
    CHECK(target("[cram:a0]") == "$FFFF8000 is outside cram, which has $80 bytes");
    CHECK(target("buffer") ==
          "\"buffer\" is neither a register nor memory, which is written [ADDRESS].w");
    CHECK_FALSE(parse_target("d0 + 1", context));
}

TEST_CASE_METHOD(ExpressionRig, "A message fills in its expressions", "[expression]") {
    const auto filled = [&](std::string_view text) {
        const Result<Message> message = Message::parse(text, context);
        return message ? message->fill(context.inspector, {.hits = 12}) : message.error().message;
    };
    context.in_breakpoint = true;
    set("d0", 0xFFF6);

    CHECK(filled("hit {hits:d}: {d0} {d0.sw} { d0.sw :d}.") == "hit 12: $FFF6 -$A -10.");
    CHECK(filled("{{{1}}} 100% \x1B[0m") == "{$1} 100% ?[0m");
    CHECK(filled("{1/d1}") == "<division by zero>");
    CHECK(filled("a {d0") == "\"{d0\" lacks its closing }");
    CHECK(filled("{d0 +:d}") == "expected a value at the end of \"d0 +\"");
    context.cpu = Processor::Z80;
    CHECK(filled("{0 ? 1:d} {0 ? 1:d:d}") == "$FF 255");
}

}  // namespace scarab::debugger
