// The lines of a Scarab demo that say how the console was set up.
#pragma once

#include <set>
#include <string>

#include "formats/demos/demo.hpp"

namespace scarab::demos {

class HeaderReader {
public:
    // `keyword` is in lower case, and `rest` is what follows it, with any comment.
    Result<> read(std::string_view keyword, std::string_view rest, Demo& demo);

private:
    std::set<std::string> seen_;
};

// Appends a number for each `width` hex digits. Blanks may stand between numbers.
template <typename Number>
Result<> append_hex_numbers(std::string_view words, std::size_t width,
                            std::vector<Number>& numbers);

}  // namespace scarab::demos
