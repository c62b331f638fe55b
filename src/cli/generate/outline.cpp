#include "cli/generate/outline.hpp"

namespace scarab::cli {

std::vector<const Outline*> Outline::flattened() const {
    std::vector<const Outline*> all{this};
    for (const Outline& command : commands) {
        const auto below = command.flattened();
        all.insert(all.end(), below.begin(), below.end());
    }
    return all;
}

std::string backslashed(std::string_view text, std::string_view special) {
    std::string escaped;
    for (const char letter : text) {
        if (special.find(letter) != std::string_view::npos) {
            escaped += '\\';
        }
        escaped += letter;
    }
    return escaped;
}

}  // namespace scarab::cli
