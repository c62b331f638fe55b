// A game's numbered save states. Each remembers what it held before, for an undo.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "formats/picture.hpp"

namespace scarab {

struct SlotPreview {
    std::filesystem::file_time_type saved_at;
    s64 frame = 0;
    Picture picture;  // may be empty
};

class StateSlots {
public:
    static constexpr int count = 9;  // numbered from 1

    // The files are STEM.1.state and so on.
    explicit StateSlots(std::filesystem::path stem) : stem_{std::move(stem)} {}

    [[nodiscard]] std::filesystem::path file(int slot) const;
    // Nothing for an empty slot, and an error for one that cannot be loaded.
    [[nodiscard]] Result<std::optional<SlotPreview>> preview(int slot) const;

    // Gives the sentence that tells of it.
    [[nodiscard]] std::optional<std::string> set_aside_if_unreadable(int slot) const;
    Result<> store(int slot, std::span<const u8> state) const;
    [[nodiscard]] bool can_undo_store(int slot) const;
    // The two change places, so this can be undone too.
    Result<> undo_store(int slot) const;

private:
    [[nodiscard]] std::filesystem::path earlier_file(int slot) const;
    [[nodiscard]] std::filesystem::path parked_file(int slot) const;
    Result<> recover_parked(int slot) const;
    // What the slot held becomes its earlier state, if `fill` succeeds.
    Result<> replace(int slot, const std::function<Result<>()>& fill) const;

    std::filesystem::path stem_;
};

}  // namespace scarab
