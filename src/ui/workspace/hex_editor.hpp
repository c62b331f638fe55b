// A selection in one of the console's memories, and typing into it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "debugger/session.hpp"

namespace scarab::ui {

class HexEditor {
public:
    [[nodiscard]] const debugger::MemoryArea& area() const { return area_; }
    // These two count from the area's start.
    [[nodiscard]] u32 cursor() const { return cursor_; }
    [[nodiscard]] bool selects(u32 offset) const;
    [[nodiscard]] Location start() const;
    [[nodiscard]] u32 length() const;
    // The first digit of a byte that is being typed.
    [[nodiscard]] std::optional<u8> half_typed() const { return half_typed_; }

    void open(const debugger::MemoryArea& area);
    // Opens the area that holds it, through any mirror. Fails if none does.
    Result<> go_to(const debugger::Inspector& inspector, Location where);
    // It stays inside the area.
    void move_to(s64 offset, bool extends);

    // Both write at the cursor and move it on. The first ignores all but hex digits.
    Result<> type_digits(debugger::Session& session, std::string_view text);
    Result<> type_letters(debugger::Session& session, std::string_view text);
    // As "4E 75", and back. `paste` takes blanks, commas, $ and 0x between the bytes.
    [[nodiscard]] std::string copy(const debugger::Inspector& inspector) const;
    Result<> paste(debugger::Session& session, std::string_view text);

private:
    Result<> put(debugger::Session& session, std::span<const u8> bytes);

    debugger::MemoryArea area_;
    u32 cursor_ = 0;
    u32 anchor_ = 0;
    std::optional<u8> half_typed_;
};

}  // namespace scarab::ui
