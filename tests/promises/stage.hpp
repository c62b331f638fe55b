// A folder in which commands run as the manual writes them.
#pragma once

#include "pinned_list.hpp"

namespace scarab::test {

// False after a `skip`, unless the build has all its parts and these programs are installed.
[[nodiscard]] bool has_whole_build(std::string_view programs = "");

// A shell command, with what is then typed into the debugger and all that is to be printed.
struct Talk {
    std::string command;
    std::vector<std::string> typed{};
    std::vector<std::string> printed{};  // "..." stands for any number of lines
};

// A line that starts with "$ " is a new talk, and one with "(scarab) " is typed into the last.
void add_transcript(std::vector<Talk>& talks, std::string_view transcript);

// It holds the files of stand_ins.sh, and is the program's home.
class Stage {
public:
    Stage();
    // It shares the files, which Scarab only ever replaces.
    Stage(const Stage& other);
    Stage& operator=(const Stage&) = delete;

    // As c/game.bin.
    void add_c_game() const;
    // In bash, where any failure counts.
    [[nodiscard]] Outcome run(const std::string& commands) const;
    [[nodiscard]] Outcome run(const Talk& talk, std::string_view options) const;

    ScratchFolder folder;
};

}  // namespace scarab::test
