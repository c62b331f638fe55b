// Files of what has been dug out. None replaces a file that the game is using.
#pragma once

#include <filesystem>

#include "debugger/commands/json.hpp"
#include "formats/chopper.hpp"

namespace scarab::debugger {
class Past;
class Session;
}  // namespace scarab::debugger

namespace scarab::debugger::digging {

Result<> export_bytes(const Session& session, std::span<const u8> bytes,
                      const std::filesystem::path& file);

// With its parents, unless it is there.
Result<> make_export_folder(const std::filesystem::path& folder);

// Its place, bounds, collision box and parts.
[[nodiscard]] commands::Json::Members chopper_json(const chopper::Frame& frame, std::size_t number);

// Makes the folder, and writes "frame-0000.png" and so on, and "frames.json". For a job.
Result<> export_chopper(const Session& session, std::span<const u8> rom,
                        const chopper::Table& table, const std::vector<u32>& colours,
                        const std::filesystem::path& folder, Past& past);

}  // namespace scarab::debugger::digging
