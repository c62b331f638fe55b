// `scarab run`, and the part of it that `scarab check` shares.
#pragma once

#include "cli/arguments.hpp"
#include "cli/game.hpp"
#include "cli/game_files.hpp"

namespace scarab::cli {

Result<> check_run_files(const RunRequest& request, std::vector<FileUse> uses = {});
// It draws and mixes only what some file or the benchmark needs.
[[nodiscard]] PlayOptions play_options_for(const RunRequest& request);
void tell_warnings(Game& game);
// Plays the frames, writes the files and prints what `run` prints.
Result<> play(const RunRequest& request, Game& game);

Result<ExitStatus> run(const RunRequest& request);

}  // namespace scarab::cli
