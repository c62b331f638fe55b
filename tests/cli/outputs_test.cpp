#include <fmt/core.h>

#include "scarab_program.hpp"
#include "support/rom_image.hpp"

namespace scarab {
namespace {

TEST_CASE("An output keeps its old content when the disk is full or the run is killed", "[cli]") {
    using namespace std::string_view_literals;
    const test::Workplace place;
    test::RomImage rom;
    rom.save_ram(0x200001, 0x2000FF);
    rom.text(0x200, "\x52\x39\x00\x20\x00\x01\x60\xFE"sv);  // addq.b #1,$200001; bra.s *
    REQUIRE(write_file(place.folder / "game.bin", rom.bytes));
    const std::string old(0x100, 'x');
    const auto count_files = [&] {
        return std::distance(std::filesystem::directory_iterator{place.folder.path()}, {});
    };

    for (const char* option : {"--hashes ", "--wav ", "--vgm ", "--ram ",
                               "--png 1:", "--save-state ", "--record ", "--sram "}) {
        INFO(option);
        test::write_text(place.folder / "out", old);
        // The limit holds for standard error too, unless that is a pipe, and for a coverage
        // profile.
        const auto run_after = [&](const char* preparation) {
            return test::run_command(place.folder.path(),
                                     fmt::format("({} ulimit -c 0; ulimit -f 0; HOME=$PWD "
                                                 "LLVM_PROFILE_FILE=/dev/null '{}' run game.bin "
                                                 "--frames 2 {}out; echo status $?) 2>&1 | cat",
                                                 preparation, SCARAB_PROGRAM, option))
                .output;
        };
        CHECK_THAT(run_after(""), !Catch::Contains("status 0") && !Catch::Contains("status 1\n"));
        CHECK(count_files() == 3);
        CHECK_THAT(run_after("trap '' XFSZ;"),
                   Catch::EndsWith(fmt::format("{}: cannot write: File too large\nstatus 1\n",
                                               option == "--record "sv ? "out.bak" : "out")));
        CHECK(count_files() == 2);
        CHECK(text_of(test::read_bytes(place.folder / "out")) == old);
    }
}

}  // namespace
}  // namespace scarab
