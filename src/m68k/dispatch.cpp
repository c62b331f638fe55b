#include "m68k/dispatch.hpp"

#include "m68k/exceptions.hpp"

namespace scarab::m68k {

DispatchTable::DispatchTable() {
    entries.fill(entry<refused<Vector::IllegalInstruction>>);
    add_move_handlers(*this);
    add_transfer_handlers(*this);
    add_arithmetic_handlers(*this);
    add_unary_handlers(*this);
    add_multiply_handlers(*this);
    add_shift_handlers(*this);
    add_bit_handlers(*this);
    add_flow_handlers(*this);
    add_system_handlers(*this);
}

void DispatchTable::install(Operation operation, const Variants& variants, Pattern only) {
    for (const Encoding& encoding : encodings) {
        const Pattern& pattern = encoding.pattern;
        const bool contradicts = ((pattern.value ^ only.value) & pattern.fixed & only.fixed) != 0;
        if (encoding.operation != operation || contradicts) {
            continue;
        }
        const u32 free_bits = 0xFFFF & ~(pattern.fixed | only.fixed);
        u32 choice = 0;
        do {
            const Opcode opcode{pattern.value | only.value | choice};
            if (const std::optional<Form> form = encoding.decode(opcode)) {
                entries[opcode.word] = variants[index_of(*form)];
            }
            choice = (choice - free_bits) & free_bits;  // counts up in the free bits alone
        } while (choice != 0);
    }
}

}  // namespace scarab::m68k
