// The other stored formats are opened by their own folders' tests, which docs/promises.md lists.
#include <zlib.h>

#include "player/saved_state.hpp"
#include "stage.hpp"

namespace scarab::test {
namespace {

Bytes fixture(const char* name) {
    return read_bytes(project_path("tests/fixtures") / name);
}

// Each with its width, count and numbers. It is read as docs/state-format.md says.
std::map<std::string, Bytes> fields_of_state(const Bytes& file) {
    Bytes body(load_be32(&file.at(20)));
    uLongf size = body.size();
    REQUIRE(uncompress(body.data(), &size, &file.at(24), load_be32(&file[16])) == Z_OK);
    std::map<std::string, Bytes> fields;
    for (std::span<const u8> rest = body; !rest.empty();) {
        const std::string name{text_of(rest.subspan(1, rest[0]))};
        rest = rest.subspan(1 + name.size());
        const auto field = rest.first(5 + std::size_t{rest[0]} * load_be32(&rest[1]));
        fields[name].assign(field.begin(), field.end());
        rest = rest.subspan(field.size());
    }
    return fields;
}

TEST_CASE("A state of version 1 loses no field when it is opened and saved again") {
    const Bytes file = fixture("version-1.state");
    const auto state = parse_state_file(file);
    REQUIRE(state);
    auto old_fields = fields_of_state(file);
    old_fields.erase("emulation");
    CHECK(old_fields.size() > 500);
    for (const Bytes& saved : {state_file(**state), plain_state_file(**state)}) {
        auto new_fields = fields_of_state(saved);
        std::vector<std::string> changed;
        for (const auto& [name, field] : old_fields) {
            if (new_fields[name] != field) {
                changed.push_back(name);
            }
        }
        CAPTURE(changed);
        CHECK(changed.empty());
    }
}

TEST_CASE("A battery save reaches the cartridge whole, and is written back in the same layout") {
    const auto [name, rom] = GENERATE(table<const char*, const char*>(
        {{"battery-sram.srm", "game.bin"}, {"battery-eeprom.srm", "wonder-boy.bin"}}));
    if (!has_whole_build()) {
        return;
    }
    const Stage stage;
    Bytes expected = fixture(name);
    REQUIRE(write_file(stage.folder / "game.srm", expected));

    const Outcome outcome = stage.run(fmt::format(
        "scarab debug {} --sram game.srm -x 'save sram:0 {} seen' -x 'set [sram:1].b = 7' -x frame",
        rom, expected.size()));

    INFO(name << outcome.errors);
    CHECK(read_bytes(stage.folder / "seen") == expected);
    expected[1] = 7;
    CHECK(read_bytes(stage.folder / "game.srm") == expected);
    CHECK_FALSE(std::filesystem::exists(stage.folder / "game.srm.bak"));
}

TEST_CASE("The ROM edits that were kept for a game are found and applied") {
    const ScratchFolder folder;
    Bytes rom(0x400);
    std::ranges::copy(bytes_of("SEGA GENESIS"), rom.begin() + 0x100);
    REQUIRE(write_file(folder / "game.bin", rom));
    const std::string path = (std::filesystem::canonical(folder.path()) / "game.bin").string();
    const auto crc_of = [](std::span<const u8> bytes) {
        return crc32_z(0, bytes.data(), bytes.size());
    };
    std::filesystem::create_directories(folder / "scarab/projects");
    REQUIRE(write_file(folder / fmt::format("scarab/projects/game-{:08x}.{:08x}.bps",
                                            crc_of(bytes_of(path)), crc_of(rom)),
                       fixture("edits-version-1.bps")));

    const Outcome outcome =
        run_command(folder.path(), "echo 'save 0 1024 seen' | XDG_DATA_HOME=$PWD '" SCARAB_PROGRAM
                                   "' debug game.bin");

    INFO(outcome.errors);
    store_be16(&rom[0x200], 0x4E71);
    rom[0x3FF] = 0x2A;
    CHECK(read_bytes(folder / "seen") == rom);
}

}  // namespace
}  // namespace scarab::test
