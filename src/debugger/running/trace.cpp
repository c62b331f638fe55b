#include "debugger/running/trace.hpp"

#include <fmt/format.h>

#include "machine/registers.hpp"

namespace scarab::debugger {

void Trace::add_line(const Inspector& inspector) {
    const Location where{space_of(cpu_), inspector.pc(cpu_)};
    const Line line = inspector.disassemble(cpu_, where.address);
    const BeamPosition beam = inspector.beam();
    fmt::memory_buffer text;
    const auto out = std::back_inserter(text);
    fmt::format_to(out, "{:>5} {:>3} {} {:<24} {:<7} {:<32}", beam.frame, beam.line,
                   address_text(where), inspector.label_of(where), line.instruction.mnemonic,
                   line.instruction.operands);
    for (const Register& which : registers_of(cpu_)) {
        if (which.listed && which.name != "pc") {
            fmt::format_to(out, " {}={:0{}X}", which.name, which.read(inspector.machine()),
                           (which.bits + 3) / 4);
        }
    }
    if (!line.effects.empty()) {
        fmt::format_to(out, " ; {}", line.effects);
    }
    text.push_back('\n');
    file_.write(bytes_of({text.data(), text.size()}));
    ++lines_;
}

Result<s64> Trace::finish() {
    if (const auto committed = file_.commit(); !committed) {
        return committed.error();
    }
    return lines_;
}

}  // namespace scarab::debugger
