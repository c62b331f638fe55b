#include "ui/workspace/hex_editor.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace scarab::ui {

bool HexEditor::selects(u32 offset) const {
    return offset - std::min(cursor_, anchor_) < length();
}

Location HexEditor::start() const {
    return area_.start + std::min(cursor_, anchor_);
}

u32 HexEditor::length() const {
    return std::max(cursor_, anchor_) - std::min(cursor_, anchor_) + 1;
}

void HexEditor::open(const debugger::MemoryArea& area) {
    area_ = area;
    move_to(0, false);
}

Result<> HexEditor::go_to(const debugger::Inspector& inspector, Location where) {
    for (const Location place : {inspector.without_mirrors(where), where}) {
        for (const debugger::MemoryArea& area : inspector.memory_areas()) {
            if (place.space == area.start.space && place.address - area.start.address < area.size) {
                area_ = area;
                move_to(place.address - area.start.address, false);
                return {};
            }
        }
    }
    return Error{fmt::format("There is no memory at {}", inspector.describe(where))};
}

void HexEditor::move_to(s64 offset, bool extends) {
    cursor_ = static_cast<u32>(std::max<s64>(std::min<s64>(offset, s64{area_.size} - 1), 0));
    anchor_ = extends ? anchor_ : cursor_;
    half_typed_.reset();
}

Result<> HexEditor::type_digits(debugger::Session& session, std::string_view text) {
    for (const char& letter : text) {
        const auto digit = whole_number<u8>({&letter, 1}, 16);
        if (digit && half_typed_) {
            const auto byte = static_cast<u8>(*half_typed_ << 4 | *digit);
            if (auto written = put(session, {&byte, 1}); !written) {
                return written;
            }
        } else if (digit) {
            anchor_ = cursor_;
            half_typed_ = digit;
        }
    }
    return {};
}

Result<> HexEditor::type_letters(debugger::Session& session, std::string_view text) {
    const bool is_ascii = std::ranges::all_of(bytes_of(text), [](u8 byte) { return byte < 0x80; });
    return is_ascii ? put(session, bytes_of(text)) : Error{"Only ASCII can be typed as text"};
}

std::string HexEditor::copy(const debugger::Inspector& inspector) const {
    std::string text;
    for (const u8 byte : inspector.peek_range(start(), length())) {
        text += fmt::format("{}{:02X}", text.empty() ? "" : " ", byte);
    }
    return text;
}

Result<> HexEditor::paste(debugger::Session& session, std::string_view text) {
    Bytes bytes;
    for (std::string_view rest = text; !rest.empty();) {
        if (std::string_view{" \t\r\n,$"}.find(rest.front()) != std::string_view::npos) {
            rest.remove_prefix(1);
            continue;
        }
        const auto byte = rest.size() >= 2 ? whole_number<u8>(rest.substr(0, 2), 16) : std::nullopt;
        if (byte) {
            bytes.push_back(*byte);
        } else if (!rest.starts_with("0x")) {
            return Error{fmt::format("{} is not pairs of hex digits", quoted_excerpt(text))};
        }
        rest.remove_prefix(2);
    }
    move_to(std::min(cursor_, anchor_), false);
    return put(session, bytes);
}

Result<> HexEditor::put(debugger::Session& session, std::span<const u8> bytes) {
    half_typed_.reset();
    if (bytes.size() > area_.size - cursor_) {
        return Error{
            fmt::format("{} bytes do not fit before the end of {}", bytes.size(), area_.name)};
    }
    auto written = bytes.empty() ? Result<>{} : session.write(area_.start + cursor_, bytes);
    if (written) {
        move_to(cursor_ + std::ssize(bytes), false);
    }
    return written;
}

}  // namespace scarab::ui
