// From an opcode known at run time to code specialised for it at compile time.
#pragma once

#include "base/integers.hpp"

namespace scarab::z80 {

// The instruction set is regular in octal: bits 7-6 choose a quarter of the table, bits 5-3 a row
// and bits 2-0 a column. Where the row names a register pair, its lowest bit picks a variant.
struct Opcode {
    unsigned quarter;
    unsigned row;
    unsigned column;
    unsigned pair;
    bool odd_row;

    constexpr explicit Opcode(u8 byte)
        : quarter{bits<7, 6>(byte)},
          row{bits<5, 3>(byte)},
          column{bits<2, 0>(byte)},
          pair{bits<5, 4>(byte)},
          odd_row{bit<3>(byte)} {}
};

// Calls `handler.operator()<byte>()`. Unlike a table of functions, a switch lets the handlers be
// inlined, and only the preprocessor can write its cases.
template <typename Handler>
void dispatch(u8 byte, Handler handler) {
#define CASE(n) \
    case (n):   \
        return handler.template operator()<(n)>();
#define CASES_4(n) CASE(n) CASE((n) + 1) CASE((n) + 2) CASE((n) + 3)
#define CASES_16(n) CASES_4(n) CASES_4((n) + 4) CASES_4((n) + 8) CASES_4((n) + 12)
#define CASES_64(n) CASES_16(n) CASES_16((n) + 16) CASES_16((n) + 32) CASES_16((n) + 48)
    switch (byte) {
        CASES_64(0x00)
        CASES_64(0x40)
        CASES_64(0x80)
        CASES_64(0xC0)
    }
#undef CASES_64
#undef CASES_16
#undef CASES_4
#undef CASE
}

}  // namespace scarab::z80
