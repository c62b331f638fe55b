#pragma once

#include <functional>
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
    explicit PlainInput(
        std::string prompt, std::function<void()> before_waiting = [] {})
        : prompt_{std::move(prompt)}, before_waiting_{std::move(before_waiting)} {}

    std::optional<std::string> read_line() override;

private:
    [[nodiscard]] std::optional<char> next_byte() const;

    std::string prompt_;
    std::function<void()> before_waiting_;
};

}  // namespace scarab::cli
