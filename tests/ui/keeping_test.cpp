// Nothing that the window stores is lost, whatever becomes of the process, the disk or the folder.
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <random>
#include <thread>

#include "debugger/coverage/code_data_log.hpp"
#include "debugger/past/past.hpp"
#include "formats/archive.hpp"
#include "keeping.hpp"
#include "ui/play/states.hpp"

namespace scarab::ui::keeping {
namespace {

void log_play(Frontend& frontend) {
    debugger::CodeDataLog& log = frontend.game->session().code_data_log();
    log.begin();
    frontend.start_job("", "", [&](debugger::Past& past) { log.catch_up(past); });
    while (frontend.has_job()) {
        frontend.work_until(0);
    }
}

// A kind of stored file: what changes it in memory, and the action that saves it, if it needs one.
struct Kind {
    const char* file;  // the end of its name
    void (*change)(Frontend&, u32 round);
    std::optional<Action> action{};

    void save(Frontend& frontend) const { action ? frontend.perform(*action) : frontend.store(); }
};

void play_on(Frontend& frontend, u32 /*round*/) {
    play(frontend);
}

const std::array kinds{
    Kind{"game.srm", play_on},
    Kind{"game.1.state", play_on, Action::SaveState},
    Kind{"game.1.before.state",
         [](Frontend& frontend, u32 /*round*/) {
             frontend.perform(Action::SaveState);
             play(frontend);
             frontend.perform(Action::SaveState);
         },
         Action::UndoSave},
    Kind{"game-002.demo", play_on, Action::SaveDemo},
    Kind{"game-001.demo",
         [](Frontend& frontend, u32 round) {
             frontend.perform(round == 0 ? Action::RecordFromNow : Action::Pause);
             play(frontend);
             frontend.perform(Action::Pause);
         }},
    Kind{"game-002.png", play_on, Action::Screenshot},
    Kind{".json",
         [](Frontend& frontend, u32 round) {
             add_label(frontend, 0x200 + 2 * round, "label" + std::to_string(round));
         }},
    Kind{".cdl",
         [](Frontend& frontend, u32 /*round*/) {
             REQUIRE(frontend.game->session().start({}));
             play(frontend);
             log_play(frontend);
         }},
    Kind{".bps", [](Frontend& frontend, u32 round) { edit_rom(frontend, 0x300 + round); }},
    Kind{"game.cheats", [](Frontend& frontend,
                           u32 round) { add_cheat(frontend, "FF0100:" + std::to_string(round)); }},
    Kind{"settings.json", [](Frontend& frontend, u32 /*round*/) { --frontend.settings.volume; }},
};

void save_every_kind(Frontend& frontend) {
    for (const Kind& kind : kinds) {
        REQUIRE(frontend.game->session().start({}));
        kind.change(frontend, 0);
        kind.save(frontend);
    }
    CHECK(warnings_of(frontend).empty());
}

// A game with one version of the file on disk, and another that is yet to be saved.
struct Unsaved {
    explicit Unsaved(const Kind& chosen) : kind{chosen} {
        kind.change(frontend, 0);
        kind.save(frontend);
        frontend.store();
        kind.change(frontend, 1);
        REQUIRE(warnings_of(frontend).empty());
        old_files = home.files();

        const Seconds start = seconds_now();
        REQUIRE_FALSE(is_killed(save_in_child(RLIM_INFINITY)));
        time_to_save = seconds_now() - start;
        new_files = home.files();
        file = home.file_ending(kind.file);
        REQUIRE(new_files.contains(file));
        REQUIRE((!old_files.contains(file) || old_files[file] != new_files[file]));
        put_old_files_back();
    }

    // The child is killed by the write that would pass the limit.
    pid_t save_in_child(rlim_t size_limit) {
        const pid_t child = fork();
        if (child == 0) {
            const rlimit limit{size_limit, size_limit};
            setrlimit(RLIMIT_FSIZE, &limit);
            std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
            kind.save(frontend);
            _exit(0);
        }
        REQUIRE(child > 0);
        return child;
    }

    // Without Scarab's own way of writing, which would clear the drafts away.
    void put_old_files_back() const {
        fs::remove(file.parent_path() / "game.1.leaving.state");
        for (const auto& [path, bytes] : home.files()) {
            fs::remove(path);
        }
        for (const auto& [path, bytes] : old_files) {
            std::ofstream{path, std::ios::binary} << text_of(bytes);
        }
    }

    void check_each_is_old_or_new() const {
        Files all = home.files(true);
        all.merge(home.files());
        const auto is_in = [](const Files& files, const fs::path& path, const Bytes& bytes) {
            return files.contains(path) && files.at(path) == bytes;
        };
        for (const auto& [path, bytes] : all) {
            INFO(path);
            CHECK((is_temporary(path) || is_in(old_files, path, bytes) ||
                   is_in(new_files, path, bytes)));
        }
        // An undo moves the earlier state into the slot, and parks the other.
        for (const auto& [path, bytes] : old_files) {
            INFO(path);
            const fs::path folder = path.parent_path();
            CHECK((all.contains(path) || (path.filename() == "game.1.before.state" &&
                                          is_in(all, folder / "game.1.leaving.state",
                                                old_files.at(folder / "game.1.state")))));
        }
    }

    void check_failure_is_shown_and_mended(const std::string& cause) {
        CHECK_THAT(warnings_of(frontend), Catch::Contains(cause));
        CHECK((home.files() == old_files));
        CHECK(home.files(true).empty());
        kind.save(frontend);
        CHECK(warnings_of(frontend).empty());
        CHECK((home.files() == new_files));
    }

    const Kind& kind;
    Home home;
    Frontend frontend = home.start();
    fs::path file;
    Files old_files;
    Files new_files;
    Seconds time_to_save = 0;
};

TEST_CASE("A process that is killed while it saves leaves each file old or new", "[keeping]") {
    constexpr int kills_in_a_write = 20;
    constexpr int kills_at_any_time = 10;
    std::mt19937 random{10};
    for (const Kind& kind : kinds) {
        INFO(kind.file);
        Unsaved game{kind};
        for (int round = 0; round < kills_in_a_write + kills_at_any_time; ++round) {
            if (round < kills_in_a_write) {
                const rlim_t size = random() % game.new_files[game.file].size();
                CHECK(is_killed(game.save_in_child(size)));
            } else {
                const pid_t child = game.save_in_child(RLIM_INFINITY);
                std::this_thread::sleep_for(std::chrono::duration<Seconds>{
                    std::uniform_real_distribution<Seconds>{0, game.time_to_save}(random)});
                kill(child, SIGKILL);
                is_killed(child);
            }
            game.check_each_is_old_or_new();
            game.put_old_files_back();
            CHECK(game.home.files(true).size() <= 2);
        }
        kind.save(game.frontend);
        CHECK((game.home.files() == game.new_files));
        CHECK(game.home.files(true).empty());
    }
}

TEST_CASE("On a full disk the old files stay, and the window says why", "[keeping]") {
    for (const Kind& kind : kinds) {
        INFO(kind.file);
        Unsaved game{kind};
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit full{10, usual.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &full);
        kind.save(game.frontend);
        setrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, handler);
        game.check_failure_is_shown_and_mended("cannot write: File too large");
    }
}

void set_folder_modes(const fs::path& top, fs::perms modes) {
    fs::permissions(top, modes);
    for (const auto& entry : fs::recursive_directory_iterator{top}) {
        fs::permissions(entry, entry.is_directory() ? modes : fs::perms{0666});
    }
}

// Modes do not hold for root.
void as_plain_user(const std::function<void()>& work) {
    constexpr uid_t nobody = 65534;
    const uid_t own = geteuid();
    REQUIRE(seteuid(own == 0 ? nobody : own) == 0);
    work();
    REQUIRE(seteuid(own) == 0);
}

TEST_CASE("In a read-only folder the old files stay, and the window says why", "[keeping]") {
    for (const Kind& kind : kinds) {
        INFO(kind.file);
        Unsaved game{kind};
        set_folder_modes(game.home.scratch.path(), fs::perms{0555});
        as_plain_user([&] { kind.save(game.frontend); });
        set_folder_modes(game.home.scratch.path(), fs::perms{0755});
        game.check_failure_is_shown_and_mended("cannot write: Permission denied");
    }
}

TEST_CASE("A save that the user has made read-only is not replaced", "[keeping]") {
    Unsaved game{kinds[0]};
    set_folder_modes(game.home.scratch.path(), fs::perms::all);
    fs::permissions(game.file, fs::perms{0444});
    as_plain_user([&] { game.frontend.store(); });
    CHECK(game.frontend.has_unsaved_progress());
    fs::permissions(game.file, fs::perms{0644});
    game.check_failure_is_shown_and_mended("game.srm: cannot write: Permission denied");
    CHECK_FALSE(game.frontend.has_unsaved_progress());
}

TEST_CASE("A file that cannot be read is set aside, and a new one takes its place", "[keeping]") {
    const std::string damaged = "#RZIPv, and nothing that Scarab can read";
    for (const Kind& kind : kinds) {
        // These are never read, and each is a new file.
        if (std::string_view{kind.file}.starts_with("game-") || kind.action == Action::UndoSave) {
            continue;
        }
        INFO(kind.file);
        const Unsaved earlier{kind};
        test::write_text(earlier.file, damaged);
        Frontend frontend = earlier.home.start();
        kind.change(frontend, 2);
        kind.save(frontend);

        const fs::path aside = fs::path{earlier.file} += ".unread-1";
        CHECK_THAT(warnings_of(frontend),
                   Catch::Contains("set aside as " + aside.filename().string()));
        CHECK(text_of(test::read_bytes(aside)) == damaged);
        CHECK(fs::exists(earlier.file));
    }
}

TEST_CASE("A file that is damaged while the game is open is set aside too", "[keeping]") {
    for (const Kind& kind : {kinds[6], kinds[9], kinds[10]}) {
        INFO(kind.file);
        Unsaved game{kind};
        test::write_text(game.file, "{");
        kind.save(game.frontend);

        const fs::path aside = fs::path{game.file} += ".unread-1";
        CHECK_THAT(warnings_of(game.frontend),
                   Catch::Contains("set aside as " + aside.filename().string()));
        CHECK(text_of(test::read_bytes(aside)) == "{");
        CHECK((test::read_bytes(game.file) == game.new_files[game.file]));
    }
}

TEST_CASE("A state that a kill has left parked comes back by an undo", "[keeping]") {
    const Home home;
    Frontend frontend = home.start();
    frontend.perform(Action::SaveState);
    const fs::path slot = home.file_ending("game.1.state");
    const Bytes first = test::read_bytes(slot);
    play(frontend);
    frontend.perform(Action::SaveState);
    fs::rename(home.file_ending("game.1.before.state"),
               slot.parent_path() / "game.1.leaving.state");

    frontend.perform(Action::UndoSave);

    CHECK((test::read_bytes(slot) == first));
    CHECK(home.files(true).empty());
}

TEST_CASE("A ROM with the longest name has all its files", "[keeping]") {
    Home home;
    std::string name;
    while (name.size() < 249) {
        name += "あ";
    }
    fs::rename(std::exchange(home.rom, home.scratch / (name + ".bin")),
               home.scratch / (name + ".bin"));
    Frontend frontend = home.start();
    save_every_kind(frontend);
    CHECK_FALSE(home.file_ending("あ.1.before.state").empty());
}

TEST_CASE("No title or name leads a game's files out of Scarab's folders", "[keeping]") {
    Home home;
    home.rom = home.scratch / GENERATE("...bin", "-%s%n##.bin", "\x1B[2J.bin");
    REQUIRE(write_file(home.rom, saving_rom("../../../%n%s##\x1B[2J/")));
    test::write_text(fs::path{home.rom}.replace_extension(".lua"), "");
    const Files before = home.files();

    Frontend frontend = home.start();
    save_every_kind(frontend);
    CHECK_THAT(frontend.window_title(), Catch::StartsWith("../../../%n%s##"));
    CHECK(frontend.window_title().find('\x1B') == std::string::npos);

    frontend.take_dropped(home.file_ending("-001.demo"));
    CHECK(frontend.game->player().is_replaying());
    frontend.open(home.rom);
    CHECK(frontend.game->options().scripts.files.empty());
    for (const auto& [path, bytes] : home.files()) {
        const fs::path folder = path.parent_path().lexically_relative(home.scratch.path());
        INFO(path);
        CHECK((before.contains(path) || folder == "config" || folder.parent_path() == "data" ||
               (folder.filename() == "n-s-2j" && folder.parent_path().parent_path() == "data")));
    }
}

TEST_CASE("A zip with two ROMs gets a notice that names them", "[keeping]") {
    const Home home;
    const fs::path zip = home.scratch / "two.zip";
    const std::vector<ArchiveMember> members{{"us.bin", saving_rom("US")},
                                             {"eu.bin", saving_rom("EU")}};
    REQUIRE(write_file(zip, *make_zip(members)));

    auto frontend =
        Frontend::start({.rom = zip, .options = {}, .always_opens = true}, home.folders);
    REQUIRE(frontend);
    CHECK_THAT(warnings_of(*frontend), Catch::Contains("us.bin") && Catch::Contains("eu.bin"));
    frontend->open(home.rom);
    frontend->take_dropped(zip);
    CHECK_THAT(warnings_of(*frontend), Catch::Contains("us.bin") && Catch::Contains("eu.bin"));
    CHECK(frontend->game->options().rom == home.rom);
}

}  // namespace
}  // namespace scarab::ui::keeping
