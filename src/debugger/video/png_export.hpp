#pragma once

#include "formats/indexed_picture.hpp"

namespace scarab::debugger {

class Session;

// Refuses a file that the game is using.
Result<> export_png(const Session& session, const IndexedPicture& picture,
                    const std::filesystem::path& file);

}  // namespace scarab::debugger
