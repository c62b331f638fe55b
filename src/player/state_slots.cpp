#include "player/state_slots.hpp"

#include <fmt/core.h>

#include "formats/field_file.hpp"
#include "player/saved_state.hpp"

namespace scarab {

namespace fs = std::filesystem;

fs::path StateSlots::file(int slot) const {
    return fmt::format("{}.{}.state", stem_.string(), slot);
}

fs::path StateSlots::earlier_file(int slot) const {
    return fmt::format("{}.{}.before.state", stem_.string(), slot);
}

Result<std::optional<SlotPreview>> StateSlots::preview(int slot) const {
    std::error_code missing;
    const fs::file_time_type saved_at = fs::last_write_time(file(slot), missing);
    if (missing) {
        return std::optional<SlotPreview>{};
    }
    const auto bytes = read_file(file(slot), state_size_limit);
    if (!bytes) {
        return bytes.error();
    }
    const auto state = parse_state_file(*bytes);
    if (!state) {
        return file_error(file(slot), state.error().message);
    }
    return std::optional{SlotPreview{saved_at, (*state)->frame, std::move((*state)->picture)}};
}

// The old state is copied, not moved, so that the slot is never empty.
Result<> StateSlots::store(int slot, std::span<const u8> state) const {
    if (std::error_code missing; fs::exists(file(slot), missing)) {
        const auto old = read_file(file(slot), state_size_limit);
        if (auto kept = old ? write_file(earlier_file(slot), *old) : old.error(); !kept) {
            return kept;
        }
    }
    return write_file_and_folders(file(slot), state);
}

bool StateSlots::can_undo_store(int slot) const {
    std::error_code missing;
    return fs::exists(earlier_file(slot), missing);
}

Result<> StateSlots::undo_store(int slot) const {
    const auto earlier = read_file(earlier_file(slot), state_size_limit);
    return earlier ? store(slot, *earlier) : earlier.error();
}

}  // namespace scarab
