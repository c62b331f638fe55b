#include "formats/console_setup.hpp"

#include "base/text.hpp"

namespace scarab {

std::optional<PowerOn> PowerOn::parse(std::string_view text) {
    if (text == "zero") {
        return PowerOn{};
    }
    if (text == "random") {
        return PowerOn{1};
    }
    constexpr std::string_view prefix = "random:";
    if (!text.starts_with(prefix)) {
        return std::nullopt;
    }
    const auto seed = whole_number<u32>(text.substr(prefix.size()));
    return seed ? std::optional{PowerOn{seed}} : std::nullopt;
}

std::string PowerOn::text() const {
    return random_seed ? "random:" + std::to_string(*random_seed) : "zero";
}

}  // namespace scarab
