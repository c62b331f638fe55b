// The JSON files of SingleStepTests/z80, gzipped or plain.
#pragma once

#include <filesystem>
#include <string>
#include <utility>

#include "rig.hpp"

namespace scarab::z80 {

struct VectorSnapshot {
    State cpu;  // the clock starts at 0
    std::vector<std::pair<u16, u8>> memory;
};

struct VectorCase {
    std::string name;
    VectorSnapshot before;
    VectorSnapshot after;
    BusLog bus;
};

// Throws if the file is unreadable or malformed.
[[nodiscard]] std::vector<VectorCase> read_vector_file(const std::filesystem::path& path);

}  // namespace scarab::z80
