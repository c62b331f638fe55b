#include "base/platform/shift_jis.hpp"

#include <iconv.h>

#include <cerrno>

namespace scarab::platform {

std::string shift_jis_to_utf8(std::string text) {
    std::string converted(text.size() * 3, '\0');
    char* in = text.data();
    char* out = converted.data();
    std::size_t in_left = text.size();
    std::size_t out_left = converted.size();
    iconv_t converter = iconv_open("UTF-8", "CP932");
    // Not every C library can be asked to pass over a bad byte.
    constexpr auto failed = static_cast<std::size_t>(-1);
    while (iconv(converter, &in, &in_left, &out, &out_left) == failed && errno == EILSEQ) {
        ++in;
        --in_left;
    }
    iconv_close(converter);
    converted.resize(converted.size() - out_left);
    return converted;
}

}  // namespace scarab::platform
