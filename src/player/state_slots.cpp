#include "player/state_slots.hpp"

#include <fmt/core.h>

#include "base/kept_file.hpp"
#include "formats/field_file.hpp"
#include "player/saved_state.hpp"

namespace scarab {

namespace fs = std::filesystem;

namespace {

Result<> move_state_file(const fs::path& from, const fs::path& to) {
    std::error_code failure;
    fs::rename(from, to, failure);
    return failure ? file_error(to, "cannot write: " + failure.message()) : Result<>{};
}

// The copy has the age of the original.
Result<> copy_state_file(const fs::path& from, const fs::path& to) {
    const auto bytes = read_file(from, state_size_limit);
    Result<> written = bytes ? write_file(to, *bytes) : bytes.error();
    std::error_code ignored;
    fs::last_write_time(to, fs::last_write_time(from, ignored), ignored);
    return written;
}

}  // namespace

fs::path StateSlots::file(int slot) const {
    return fmt::format("{}.{}.state", stem_.string(), slot);
}

fs::path StateSlots::parked_file(int slot) const {
    return fmt::format("{}.{}.leaving.state", stem_.string(), slot);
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

std::optional<std::string> StateSlots::set_aside_if_unreadable(int slot) const {
    const auto old = preview(slot);
    const auto aside = old ? Error{} : set_aside(file(slot), old.error());
    return aside ? std::optional{*aside} : std::nullopt;
}

// A state that a killed Scarab has left parked is the earlier one, unless it is still in the slot.
Result<> StateSlots::recover_parked(int slot) const {
    const auto parked = read_file(parked_file(slot), state_size_limit);
    const auto present = parked ? read_file(file(slot), state_size_limit) : Error{};
    if (!parked || (present && *present == *parked)) {
        return {};
    }
    return move_state_file(parked_file(slot), earlier_file(slot));
}

// The old state is copied to a third name, so that the slot is never empty, and no state is in
// memory alone.
Result<> StateSlots::replace(int slot, const std::function<Result<>()>& fill) const {
    const platform::FolderLock lock = lock_folder_of(file(slot));
    if (auto recovered = recover_parked(slot); !recovered) {
        return recovered;
    }
    std::error_code ignored;
    if (!fs::exists(file(slot), ignored)) {
        return fill();
    }
    const fs::path parked = parked_file(slot);
    if (auto copied = copy_state_file(file(slot), parked); !copied) {
        return copied;
    }
    if (auto filled = fill(); !filled) {
        fs::remove(parked, ignored);
        return filled;
    }
    return move_state_file(parked, earlier_file(slot));
}

Result<> StateSlots::store(int slot, std::span<const u8> state) const {
    return replace(slot, [&] { return write_file(file(slot), state); });
}

bool StateSlots::can_undo_store(int slot) const {
    std::error_code missing;
    return fs::exists(earlier_file(slot), missing) || fs::exists(parked_file(slot), missing);
}

Result<> StateSlots::undo_store(int slot) const {
    return replace(slot, [&] { return move_state_file(earlier_file(slot), file(slot)); });
}

}  // namespace scarab
