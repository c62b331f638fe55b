// The user's changes to the ROM, as a document with a history. The game has them by edits on its
// timeline, so going back in time or loading a state can leave it out of step.
#pragma once

#include <deque>
#include <filesystem>
#include <optional>

#include "formats/patch_writer.hpp"

namespace scarab {
class Player;
}

namespace scarab::debugger {

class Session;

class RomEdits {
public:
    struct Piece {
        u32 offset = 0;
        Bytes before;
        Bytes after;
    };
    using Step = std::vector<Piece>;

    RomEdits() = default;
    // With no edits. `size` is that of the ROM's chip, which is no less than the file's.
    RomEdits(std::span<const u8> file, u32 size);

    // Where it differs from the file, in order.
    [[nodiscard]] const std::vector<ByteRun>& runs() const;
    [[nodiscard]] std::size_t bytes_changed() const;
    // Both have the size of the chip.
    [[nodiscard]] std::span<const u8> original() const { return original_; }
    [[nodiscard]] std::span<const u8> edited() const { return edited_; }
    // As a file, which is longer than the original if an edit lies beyond that.
    [[nodiscard]] std::span<const u8> edited_file() const;
    [[nodiscard]] Result<Bytes> patch(PatchFormat format) const;
    // Rises with each change.
    [[nodiscard]] u64 revision() const { return revision_; }

    // Only `after` need be given. Nothing comes of a step that changes nothing.
    void take(Step step);
    // Null if there is none.
    [[nodiscard]] const Step* next_undo() const { return done_.empty() ? nullptr : &done_.back(); }
    [[nodiscard]] const Step* next_redo() const {
        return undone_.empty() ? nullptr : &undone_.back();
    }
    void undo();
    void redo();

private:
    void put(const Step& step, Bytes Piece::*side);

    std::size_t file_size_ = 0;
    Bytes original_;
    Bytes edited_;
    mutable std::optional<std::vector<ByteRun>> runs_;  // found when first needed
    std::deque<Step> done_;
    std::size_t done_size_ = 0;
    std::vector<Step> undone_;
    u64 revision_ = 0;
};

// Where the game's ROM is not as the edits have it. Bytes under a cheat do not count.
[[nodiscard]] std::vector<ByteRun> runs_out_of_step(const RomEdits& edits, const Player& player);

// Brings the game into step.
Result<> apply_rom_edits(Session& session);
// Each is an edit, which can be undone.
Result<> revert_rom_edit(Session& session, ByteRun run);
Result<> revert_all_rom_edits(Session& session);
// Puts the sum of the edited ROM into its header, since many games refuse to start otherwise.
// Gives that sum.
Result<u16> mend_rom_checksum(Session& session);

// The name ends in ".ips" or ".bps".
Result<PatchFormat> save_rom_patch(const Session& session, const std::filesystem::path& file);

}  // namespace scarab::debugger
