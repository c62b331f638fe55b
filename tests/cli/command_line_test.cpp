#include <nlohmann/json.hpp>
#include <regex>

#include "scarab_program.hpp"
#include "support/rom_image.hpp"

namespace scarab::test {
namespace {

TEST_CASE("run writes hashes and pictures and sound and RAM") {
    const Workplace here;
    assemble_cartridge(here.folder, "1: move.b 0xA10003,0xFF0001\n bra.s 1b");
    write_text(here.folder / "input.txt", "2 UB\n");
    const Outcome outcome = here.scarab(
        "run game.bin --demo input.txt --hashes - --png 1:a.png --png 2:b.png --wav a.wav --ram "
        "a.ram");
    CHECK(outcome.status == 0);
    CHECK(std::regex_match(outcome.output,
                           std::regex{"0 256 224 (\\w{16})\n1 256 224 \\1\n2 256 224 \\1\n"}));
    CHECK(text_of(read_bytes(here.folder / "b.png")).starts_with("\x89PNG"));
    CHECK(read_bytes(here.folder / "a.wav").size() > 2 * 888 * 4);
    const Bytes ram = read_bytes(here.folder / "a.ram");
    CHECK(ram.size() == 0x10000);
    CHECK(ram[1] == 0x6E);
}

TEST_CASE("A run that is cut short leaves no file behind") {
    const Workplace here;
    REQUIRE(write_file(here.folder / "game.bin", RomImage{}.bytes));
    const Outcome outcome =
        here.scarab("run game.bin --frames 100000 --wav a.wav --hashes - | head -c 9");
    CHECK(outcome.output == "0 256 224");
    for (const auto& file : std::filesystem::directory_iterator{here.folder.path()}) {
        CHECK_FALSE(file.path().filename().string().starts_with("a.wav"));
    }
}

TEST_CASE("run --bench prints one line of figures") {
    const Workplace here;
    REQUIRE(write_file(here.folder / "game.bin", RomImage{}.bytes));
    CHECK(std::regex_match(
        here.scarab("run game.bin --frames 10 --region eu --bench").output,
        std::regex{
            R"(fps=[\d.]+ frames=10 cpu_s=[\d.]+ native_fps=49.701 pictures=10 samples=\d+ audio_peak=\d+\n)"}));
    const auto figures =
        nlohmann::json::parse(here.scarab("run game.bin --frames 10 --bench --json").output);
    CHECK(figures["slowest_frame_s"] <= figures["cpu_s"]);
    CHECK(figures["slowest_frame_s"].get<double>() * 11 >= figures["cpu_s"]);
}

TEST_CASE("info gives the header and board as text and as JSON") {
    const Workplace here;
    REQUIRE(write_file(here.folder / "game.bin", RomImage{}
                                                     .text(0x150, "A \xFF\x1BGAME")
                                                     .text(0x1F0, "JE")
                                                     .save_ram(0x200001, 0x203FFF)
                                                     .bytes));
    CHECK(here.scarab("info game.bin")
              .output.find("8192 bytes of RAM at $200000-$203FFF, odd addresses") !=
          std::string::npos);
    const auto info = nlohmann::json::parse(here.scarab("info game.bin --json").output);
    CHECK(info["title"] == "A ?GAME");
    CHECK(info["layout"] == "plain");
    CHECK(info["archive"].is_null());
    CHECK(info["size"] == 0x400);
    CHECK(info["computed_checksum"] == 0x60FE);
    CHECK(info["region"] == "jp");
    CHECK(info["board"] == "sram");
    CHECK(info["save_memory"]["size"] == 8192);
}

TEST_CASE("A bad file gets one line and status 1 and wrong usage gets status 2") {
    const Workplace here;
    REQUIRE(write_file(here.folder / "game.bin", RomImage{}.bytes));
    REQUIRE(write_file(here.folder / "huge.bin", RomImage{(32 << 20) + 1}.bytes));
    write_text(here.folder / "notes.txt", "These are not the bytes of a game.\n");
    const std::tuple<std::string, int, std::string> cases[] = {
        {"info missing.bin", 1, "missing.bin: No such file"},
        {"missing.bin", 1, "missing.bin: No such file"},
        {"info .", 1, ".: Is a directory"},
        {"info huge.bin", 1, "huge.bin: larger than the limit of 32 MB"},
        {"run notes.txt --frames 1", 1, "notes.txt: not a Genesis ROM"},
        {"run game.bin --demo notes.txt", 1, "notes.txt: line 1:"},
        {"run game.bin --frames 1 --wav no/a.wav", 1, "no/a.wav: cannot write"},
        {"run game.bin --frames 1 --png 1:a.png", 1, "a.png: a run of 1 frames has no frame 1"},
        {"run game.bin --frames 1 --wav ./game.bin", 1,
         "./game.bin: named for both the ROM and --wav"},
        {"run game.bin --demo notes.txt --hashes notes.txt", 1, "notes.txt: named for both --demo"},
        {"run game.bin --frames 1 --ram a --png 0:a", 1, "a: named for both --ram and --png"},
        {"run game.bin --frames 1 --sram -", 2, "--sram: needs a file"},
        {"rnu game.bin", 2, "\"rnu\" is neither a command nor a file"},
        {"run game.bin", 2, "--frames or --demo is required"},
        {"run game.bin --frames -1", 2, "--frames"},
        {"run game.bin --frames 1 --region mars", 2, "--region"},
        {"--region eu run game.bin --frames 1", 2, "--region: must come after the command"}};
    for (const auto& [arguments, status, message] : cases) {
        const Outcome outcome = here.scarab(arguments);
        INFO(arguments << " gave " << outcome.errors);
        CHECK(outcome.status == status);
        CHECK(outcome.errors.starts_with("scarab: " + message));
        CHECK(std::ranges::count(outcome.errors, '\n') == 1);
    }
}

}  // namespace
}  // namespace scarab::test
