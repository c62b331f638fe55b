#include "base/text.hpp"

#include "base/integers.hpp"

namespace scarab {

std::string printable(std::string_view text) {
    std::string safe;
    for (const char letter : text) {
        const auto code = static_cast<u8>(letter);
        // U+0080 to U+009F are controls too, and UTF-8 writes them as C2 80 to C2 9F.
        if (safe.ends_with('\xC2') && code >= 0x80 && code < 0xA0) {
            safe.back() = '?';
        } else {
            safe += code < 0x20 || code == 0x7F ? '?' : letter;
        }
    }
    return safe;
}

}  // namespace scarab
