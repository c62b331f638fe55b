// The commands and their options, as a manual page and a shell need to know them.
#pragma once

#include <string>
#include <vector>

namespace scarab::cli {

// An option, or an operand such as ROM.
struct Parameter {
    std::vector<std::string> names;  // with their dashes; an operand has none
    std::string value;               // as the help shows it; empty for a flag
    std::string help;
    std::vector<std::string> choices{};
    bool takes_file = false;
    bool required = false;
    bool repeatable = false;

    bool operator==(const Parameter&) const = default;
};

struct Outline {
    std::string path;  // "scarab demo info"
    std::string help;
    std::vector<Parameter> options{};
    std::vector<Parameter> operands{};
    std::vector<Outline> commands{};

    [[nodiscard]] std::string name() const { return path.substr(path.rfind(' ') + 1); }
    // This one, and then all below it.
    [[nodiscard]] std::vector<const Outline*> flattened() const;
};

[[nodiscard]] std::string man_page(const Outline& program);
[[nodiscard]] std::string bash_completion(const Outline& program);
[[nodiscard]] std::string zsh_completion(const Outline& program);
[[nodiscard]] std::string fish_completion(const Outline& program);

// With a backslash before each of the `special` letters.
[[nodiscard]] std::string backslashed(std::string_view text, std::string_view special);

}  // namespace scarab::cli
