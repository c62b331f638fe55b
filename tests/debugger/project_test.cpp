#include "debugger/project.hpp"

#include <random>

#include "support/catch.hpp"
#include "support/programs.hpp"

namespace scarab::debugger {
namespace {

namespace fs = std::filesystem;
using Catch::Matchers::EndsWith;
using Catch::Matchers::StartsWith;

const Bytes project_rom{'1', '2', '3', '4', '5', '6', '7', '8', '9'};  // its CRC-32 is CBF43926

Project fixture_project() {
    return {
        .labels = {{{Space::M68k, 0x6BA}, "unpack+$C", "copy_run"},
                   {{Space::Z80, 0x38}, "", "on_interrupt"}},
        .comments = {{{Space::M68k, 0xFF80D4}, "floor_map", "0 bytes? \"größer\" \\ machen"}},
        .breakpoints = {{.where = "start_level", .condition = "", .message = ""},
                        {Trigger::Change, "score", 2, "value > 100", 3, "now {value:d}", false},
                        {Trigger::Read, "z80:$80", 0, "", 1, "", true, Processor::Z80},
                        {Trigger::Write, "vram:$C000", 64, "", 1, ""},
                        {Trigger::Catch, "scanline 100", 0, "", 1, ""}},
        .watches = {"[score].w", "d0"},
        .symbol_files = {{"/games/floor.map"}, {"/games/driver.sym", Space::Z80}},
    };
}

std::string fixture_project_text() {
    return std::string{
        text_of(test::read_bytes(test::project_path("tests/fixtures/project-version-1.json")))};
}

struct ProjectRig {
    test::ScratchFolder scratch;
    fs::path folder = scratch / "projects";

    [[nodiscard]] Result<ProjectFile> open(const fs::path& rom = "/games/floor.bin",
                                           const Bytes& bytes = project_rom) const {
        return ProjectFile::open(folder, rom, bytes);
    }

    [[nodiscard]] Result<ProjectFile> open_text(std::string_view text) const {
        fs::remove_all(folder);
        fs::create_directories(folder);
        test::write_text(open()->path(), text);
        return open();
    }
};

TEST_CASE("A project of version 1 opens whole, and is written as it was", "[project]") {
    const ProjectRig rig;
    auto file = rig.open();
    REQUIRE(file->store(fixture_project()));
    CHECK(text_of(test::read_bytes(file->path())) == fixture_project_text());
    CHECK(file->path().filename() == "floor-27c39a27.json");

    CHECK(rig.open_text(fixture_project_text())->contents() == fixture_project());
}

TEST_CASE("A project opens after a DOS or Windows editor has saved it", "[project]") {
    std::string text = "\xEF\xBB\xBF";
    for (const char letter : fixture_project_text()) {
        text += letter == '\n' ? std::string{"\r\n"} : std::string{letter};
    }
    CHECK(ProjectRig{}.open_text(text + "\x1A")->contents() == fixture_project());
}

TEST_CASE("A typed project needs only the keys that have no default", "[project]") {
    const auto file = ProjectRig{}.open_text(R"({"version": 1, "format": "scarab-project",
        "labels": [{"name": "lives", "address": "0xffff8000"}, {"name": "a", "address": "Z80:$8"}]})");
    REQUIRE(file);
    CHECK(file->contents().labels ==
          std::vector<Note>{{{Space::M68k, 0xFF8000}, "", "lives"}, {{Space::Z80, 8}, "", "a"}});
}

TEST_CASE("A newer project is left alone", "[project]") {
    const ProjectRig rig;
    auto open = rig.open();
    const std::string text = R"({"format": "scarab-project", "version": 2, "new": 1})";
    const auto file = rig.open_text(text);
    REQUIRE_FALSE(file);
    CHECK_THAT(file.error().message,
               EndsWith("version 2, but this Scarab reads version 1; open it with a newer one"));
    CHECK_FALSE(open->store(fixture_project()));
    CHECK(text_of(test::read_bytes(open->path())) == text);
}

TEST_CASE("A damaged project is set aside, with the file, the entry and the cause", "[project]") {
    const ProjectRig rig;
    const auto refusal = [&](std::string_view text) {
        auto file = rig.open_text(text);
        REQUIRE(file);
        const std::string warning = file->take_warning().value();
        return warning.substr(0, warning.rfind(". It is set aside"));
    };
    const std::string path = rig.open()->path().string();
    CHECK_THAT(refusal("{\n\n  oops"),
               StartsWith(path + ": not valid JSON: parse error at line 3"));
    CHECK_THAT(refusal("[1]"), StartsWith(path + ": not a project"));
    CHECK_THAT(refusal(std::string(10'000, '[') + std::string(10'000, ']')),
               StartsWith(path + ": not a project"));

    const std::pair<std::string, std::string> faults[] = {
        {R"("lables": [])", R"(there is no key "lables")"},
        {R"("labels": {})", R"("labels" must be a list, between [ and ])"},
        {R"("labels": [7])", "it must be an object, between { and }"},
        {R"("labels": [{"address": "$0", "name": "x"}, {"address": "$0"}])",
         R"(entry 2 of "labels": "name" is missing)"},
        {R"("comments": [{"address": "200", "text": ""}])", R"(such as "$FF8000" or "z80:$0038")"},
        {R"("breakpoints": [{"trigger": "exec", "where": "x"}])", R"("change", "catch")"},
        {R"("breakpoints": [{"trigger": "read", "where": "x", "length": -1}])",
         R"("length" must be a number from 0 to 4294967295)"},
        {R"("watches": [1])", R"("watches" must be a list of strings)"},
        {R"("crc32": "none")", "must be eight hex digits"},
    };
    for (const auto& [entries, message] : faults) {
        CHECK_THAT(refusal(R"({"format": "scarab-project", "version": 1, )" + entries + "}"),
                   EndsWith(message));
    }
}

TEST_CASE("A project with any byte changed opens or gets an error that names it", "[project]") {
    const ProjectRig rig;
    const std::string whole = fixture_project_text();
    std::mt19937 random{7};
    for (int round = 0; round < 60; ++round) {
        std::string text = whole;
        text[random() % text.size()] = static_cast<char>(random());
        auto file = rig.open_text(text);
        if (const auto warning = file ? file->take_warning() : std::nullopt) {
            CHECK_THAT(*warning, StartsWith(rig.folder.string()));
            CHECK(text_of(test::read_bytes(fs::path{file->path()} += ".unread-1")) == text);
        } else if (file) {
            CHECK(file->contents().breakpoints.size() == 5);
        } else {
            CHECK_THAT(file.error().message, StartsWith(rig.folder.string()));
        }
    }
}

TEST_CASE("A project is written only when it has something new", "[project]") {
    const ProjectRig rig;
    auto file = rig.open();
    file->set_rom(Bytes{1});
    REQUIRE(file->store({}));
    CHECK_FALSE(fs::exists(rig.folder));

    REQUIRE(file->store(fixture_project()));
    fs::remove(file->path());
    REQUIRE(file->store(fixture_project()));
    CHECK_FALSE(fs::exists(file->path()));

    file->set_rom(project_rom);
    REQUIRE(file->store(fixture_project()));
    CHECK(text_of(test::read_bytes(file->path())) == fixture_project_text());
}

TEST_CASE("A project stays with a rebuilt ROM, and is copied for a moved one", "[project]") {
    const ProjectRig rig;
    REQUIRE(rig.open()->store(fixture_project()));
    test::write_text(rig.folder / "damaged.json", "{");

    CHECK(rig.open("/games/../games/floor.bin", {1})->contents() == fixture_project());
    CHECK(rig.open("/other/floor.bin", {1})->contents() == Project{});

    auto moved = rig.open("/other/moved.md");
    CHECK(moved->contents() == fixture_project());
    REQUIRE(moved->store({}));
    CHECK(rig.open("/other/moved.md")->contents() == Project{});
    CHECK(rig.open()->contents() == fixture_project());
}

TEST_CASE("The sample and ROMs with odd names have projects too", "[project]") {
    const ProjectRig rig;
    CHECK(ProjectFile::open(rig.folder, {}, project_rom)->path() == rig.folder / "sample.json");

    const fs::path odd = "/games/\xFF\n" + std::string(240, 'x') + ".bin";
    REQUIRE(rig.open(odd)->store(fixture_project()));
    CHECK(rig.open(odd, {1})->contents() == fixture_project());
}

TEST_CASE("A project that cannot be written is tried again", "[project]") {
    const ProjectRig rig;
    auto file = rig.open();
    test::write_text(rig.folder, "in the way");
    CHECK_THAT(file->store(fixture_project()).error().message,
               EndsWith("cannot write: Not a directory"));

    fs::remove(rig.folder);
    REQUIRE(file->store(fixture_project()));
    CHECK(rig.open()->contents() == fixture_project());
}

}  // namespace
}  // namespace scarab::debugger
