// Good inputs for each reader, from which the damaged ones are made.
#pragma once

#include <vector>

#include "base/files.hpp"
#include "support/environment.hpp"

namespace scarab::robustness {

// Builds the C game in `folder`. False after a `skip`.
[[nodiscard]] bool furnish_workshop(const test::ScratchFolder& folder);

// `folder` has been furnished.
[[nodiscard]] std::vector<Bytes> samples_for(std::string_view reader,
                                             const test::ScratchFolder& folder);

// The files of tests/fixtures/FOLDER, by name. None if there is no such folder.
[[nodiscard]] std::vector<std::filesystem::path> fixtures_in(const std::string& folder);

// `usual`, times SCARAB_TRIALS if that is set.
[[nodiscard]] u32 trial_count(u32 usual);

}  // namespace scarab::robustness
