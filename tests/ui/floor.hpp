// The cartridge whose unpacker overwrites the return address of `start_level`.
#pragma once

#include "support/programs.hpp"

namespace scarab::test {

// With its source and symbols beside it.
inline std::filesystem::path assemble_floor(const ScratchFolder& folder) {
    for (const std::string name : {"floor.s", "common.inc"}) {
        std::filesystem::copy(project_path("tests/fixtures/cartridges/" + name), folder / name);
    }
    return assemble_file(folder / "floor.s");
}

}  // namespace scarab::test
