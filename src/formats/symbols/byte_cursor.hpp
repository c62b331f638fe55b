// Reads a binary symbol file. Past the end it gives zeros and remembers that it did.
#pragma once

#include <algorithm>
#include <string_view>

#include "base/integers.hpp"

namespace scarab {

class ByteCursor {
public:
    ByteCursor(std::string_view content, bool big_endian)
        : content_{content}, big_endian_{big_endian} {}

    void seek(u64 position) { position_ = position; }
    [[nodiscard]] u64 position() const { return position_; }
    [[nodiscard]] std::string_view rest() const {
        return content_.substr(std::min<u64>(position_, content_.size()));
    }
    [[nodiscard]] bool overran() const { return overran_; }

    std::string_view take(u64 count) {
        const std::string_view part = rest().substr(0, count);
        overran_ |= part.size() < count;
        position_ += count;
        return part;
    }

    u32 number(unsigned size) {
        u32 value = 0;
        unsigned shift = 0;
        for (const char letter : take(size)) {
            const u32 byte = static_cast<u8>(letter);
            value = big_endian_ ? value << 8 | byte : value | byte << shift;
            shift += 8;
        }
        return value;
    }

private:
    std::string_view content_;
    bool big_endian_;
    u64 position_ = 0;
    bool overran_ = false;
};

}  // namespace scarab
