// A game's named cheats, and the file that keeps them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/kept_file.hpp"
#include "formats/cheat.hpp"

namespace scarab::ui {

struct NamedCheat {
    static constexpr std::size_t most_codes = 64;

    std::string name;  // printable; may be empty
    std::vector<Cheat> codes;
    bool on = true;

    // The codes are separated by '+' or commas.
    static Result<NamedCheat> parse(std::string_view name, std::string_view codes);
    [[nodiscard]] std::string codes_text() const;

    bool operator==(const NamedCheat&) const = default;
};

class CheatList {
public:
    // A missing file is an empty list. So is a damaged one, which is set aside, and a newer
    // Scarab's, which is never written.
    static CheatList open(const std::filesystem::path& file);

    // Why the file was not understood; empty if it was.
    [[nodiscard]] const std::string& problem() const { return problem_; }
    // If the list has changed. What another Scarab has added to the file or removed stays so.
    Result<> store();
    // That `store` has had to set the file aside, once.
    [[nodiscard]] std::optional<std::string> take_warning() { return std::exchange(warning_, {}); }
    // `codes`, and then those of the cheats that are on, each once.
    [[nodiscard]] std::vector<Cheat> in_force(std::vector<Cheat> codes) const;

    std::vector<NamedCheat> cheats;

private:
    std::filesystem::path file_;
    std::vector<NamedCheat> stored_;
    AsideWatch aside_;
    std::string problem_;
    std::optional<std::string> warning_;
};

}  // namespace scarab::ui
