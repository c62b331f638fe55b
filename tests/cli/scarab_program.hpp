#pragma once

#include "support/catch.hpp"
#include "support/programs.hpp"

namespace scarab::test {

// Runs the built program in a scratch folder, which is also its home.
struct Workplace {
    ScratchFolder folder;

    [[nodiscard]] Outcome scarab(const std::string& arguments) const {
        return run_command(
            folder.path(),
            "HOME=$PWD XDG_CONFIG_HOME= XDG_DATA_HOME= XDG_STATE_HOME= '" SCARAB_PROGRAM "' " +
                arguments);
    }
};

}  // namespace scarab::test
