#pragma once

#include <optional>
#include <string>

namespace scarab::cli {

class LineSource {
public:
    virtual ~LineSource() = default;

    // Without its line end. Nothing at the end of the input, or at an `Interruption`.
    virtual std::optional<std::string> read_line() = 0;
};

// Standard input as it comes. The prompt goes to standard error.
class PlainInput : public LineSource {
public:
    explicit PlainInput(std::string prompt) : prompt_{std::move(prompt)} {}

    std::optional<std::string> read_line() override;

private:
    std::string prompt_;
};

}  // namespace scarab::cli
