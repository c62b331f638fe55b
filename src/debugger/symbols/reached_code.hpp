// The bytes of a ROM that are surely 68000 code, found without running it.
#pragma once

#include <set>
#include <span>
#include <vector>

#include "base/disassembly.hpp"

namespace scarab::debugger {

inline constexpr u32 cartridge_space_end = 0x400000;

// Follows the vectors and every plain jump and call from them. `rom` must outlive it.
class ReachedCode final : CodeView {
public:
    explicit ReachedCode(std::span<const u8> rom);

    // The targets of calls and vectors.
    [[nodiscard]] const std::set<u32>& routines() const { return routines_; }
    [[nodiscard]] bool starts_instruction(u32 address) const { return mark(address) == Start; }
    [[nodiscard]] bool is_inside_instruction(u32 address) const { return mark(address) == Inside; }

private:
    enum Mark : u8 { Unseen, Inside, Start };

    [[nodiscard]] Mark mark(u32 address) const {
        return address < marks_.size() ? marks_[address] : Unseen;
    }
    [[nodiscard]] u8 byte_at(u32 address) const override {
        return address < rom_.size() ? rom_[address] : 0;
    }
    [[nodiscard]] std::string name_of(u32 /*address*/) const override { return {}; }

    void reach(u32 address, bool is_routine);
    void reach_plain_calls();
    void follow(u32 address);

    std::span<const u8> rom_;
    std::vector<Mark> marks_;
    std::vector<u32> pending_;
    std::set<u32> routines_;
};

}  // namespace scarab::debugger
