// Lines of "FRAME BUTTONS [BUTTONS]": what both pads hold from that frame until the next line.
#pragma once

#include <filesystem>
#include <map>
#include <string_view>

#include "base/buttons.hpp"
#include "base/result.hpp"

namespace scarab {

class InputScript {
public:
    // An error starts with "line N: ".
    static Result<InputScript> parse(std::string_view text);
    static Result<InputScript> load(const std::filesystem::path& path);

    [[nodiscard]] Pads pads_at(s64 frame) const;
    // Up to and including the frame of the last line.
    [[nodiscard]] s64 length() const { return changes_.empty() ? 0 : changes_.rbegin()->first + 1; }
    [[nodiscard]] bool needs_six_buttons() const;

private:
    Result<> add_line(std::string_view line);

    std::map<s64, Pads> changes_;
};

}  // namespace scarab
