// What the window keeps: its settings, and a game's list of cheats.
#include "ui/settings.hpp"

#include "base/kept_file.hpp"
#include "fuzz/reader.hpp"
#include "ui/play/cheat_list.hpp"

namespace scarab::robustness {

namespace {

namespace fs = std::filesystem;

// A newer Scarab's file stays, and any other is set aside.
void check_is_kept(const fs::path& file, Input input, std::string_view refusal) {
    const fs::path place =
        refusal.ends_with(advice_on_newer_file) ? file : fs::path{file} += ".unread-1";
    const auto kept = read_file(place, input.size());
    promise(kept && std::ranges::equal(*kept, input), "an unread file is not kept", refusal);
    fs::remove(place);
}

bool read_settings_file(const fs::path& file, Input input) {
    const auto settings = ui::load_settings(file);
    if (!is_taken(settings)) {
        check_is_kept(file, input, settings.error().message);
        return false;
    }
    fs::remove(file);
    promise(is_taken(ui::save_settings(file, *settings)), "settings are not saved");
    const auto again = ui::load_settings(file);
    promise(again && *again == *settings, "settings do not read back", text_of(input));
    return true;
}

bool read_cheats_file(const fs::path& file, Input input) {
    ui::CheatList list = ui::CheatList::open(file);
    if (!list.problem().empty()) {
        promise_plain(list.problem());
        check_is_kept(file, input, list.problem());
        return false;
    }
    for (ui::NamedCheat& cheat : list.cheats) {
        promise_plain(cheat.name);
        cheat.on = !cheat.on;
    }
    promise(is_taken(list.store()), "cheats are not saved");
    promise(ui::CheatList::open(file).cheats == list.cheats, "cheats do not read back",
            text_of(input));
    return true;
}

}  // namespace

bool read_settings(Workshop& workshop, Input input) {
    return read_settings_file(workshop.file_of(input), input) ||
           read_cheats_file(workshop.file_of(input), input);
}

}  // namespace scarab::robustness
