// What the window keeps: its settings, and a game's list of cheats.
#include "ui/settings.hpp"

#include "fuzz/reader.hpp"
#include "ui/play/cheat_list.hpp"

namespace scarab::robustness {

namespace {

namespace fs = std::filesystem;

void check_set_aside(const fs::path& file, Input input) {
    const fs::path aside = file.string() + ".unread-1";
    const auto kept = read_file(aside, input.size());
    promise(kept && std::ranges::equal(*kept, input), "an unread file is not set aside");
    fs::remove(aside);
}

bool read_settings_file(const fs::path& file, Input input) {
    const auto settings = ui::load_settings(file);
    if (!is_taken(settings)) {
        check_set_aside(file, input);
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
        if (!fs::exists(file)) {
            check_set_aside(file, input);
        }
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
