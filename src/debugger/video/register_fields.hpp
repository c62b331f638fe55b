// The VDP's registers in words.
#pragma once

#include <optional>

#include "debugger/past/site.hpp"
#include "debugger/video/video_state.hpp"

namespace scarab::debugger {
class Past;
}

namespace scarab::debugger::video {

// Some bits of a register that have one meaning.
struct RegisterField {
    unsigned index;
    unsigned high;
    unsigned low;
    const char* key;  // for JSON
    const char* title;
    std::string (*words)(const Registers&, u32 value);

    [[nodiscard]] u32 most() const { return (2U << (high - low)) - 1; }
    [[nodiscard]] u32 value_in(const Registers& registers) const {
        return registers.raw[index] >> low & most();
    }
    // The whole register, with that in these bits.
    [[nodiscard]] u8 with_value(const Registers& registers, u32 value) const {
        return static_cast<u8>((registers.raw[index] & ~(most() << low)) | value << low);
    }
    [[nodiscard]] std::string text(const Registers& registers) const {
        return words(registers, value_in(registers));
    }
};

// In order of register. Each register has at least one.
[[nodiscard]] std::span<const RegisterField> register_fields();

// What no register holds: the beam, the data port, the FIFO, DMA and the flags of the status.
struct StatusFact {
    const char* key;
    const char* title;
    std::string text;
};

[[nodiscard]] std::vector<StatusFact> status_of(const State& state);

Result<> set_vdp_register(Session& session, unsigned index, s64 value);
// The instruction that last wrote it, if one has.
[[nodiscard]] std::optional<Site> last_register_write(Past& past, unsigned index);

}  // namespace scarab::debugger::video
