// Between the ROM's offsets, in which its edits are kept, and the addresses that a game has now.
#pragma once

#include "debugger/digging/rom_edits.hpp"
#include "player/edit.hpp"

namespace scarab::debugger {

[[nodiscard]] RomEdits::Step pieces_of(std::span<const ByteRun> runs, std::span<const u8> image);
// What of this write lands in the ROM.
[[nodiscard]] RomEdits::Step pieces_of(const Machine& machine, const Poke& poke);
// Fails if a piece is switched out.
Result<std::vector<Poke>> pokes_for(const Machine& machine, const RomEdits::Step& step,
                                    Bytes RomEdits::Piece::*side = &RomEdits::Piece::after);

// The game's ROM, as large as `underneath`, which shows where a cheat is in force.
[[nodiscard]] Bytes image_without_cheats(const Player& player, std::span<const u8> underneath);

}  // namespace scarab::debugger
