#include "scarab_program.hpp"
#include "support/vgm_reader.hpp"

namespace scarab::test {
namespace {

TEST_CASE("run and check log the frames that they play to VGM", "[cli]") {
    const Workplace place;
    assemble_cartridge(place.folder, "move.b #0x93,0xC00011\nidle");
    REQUIRE(place.scarab("run game.bin --frames 5 --vgm a.vgm --save-state a.state").status == 0);
    const Bytes whole = read_bytes(place.folder / "a.vgm");
    CHECK(VgmFile{whole}.values_to(VgmWrite::psg).back() == 0x93);

    REQUIRE(place.scarab("check game.bin --frames 5 --vgm b.vgz").status == 0);
    REQUIRE(run_command(place.folder.path(), "gzip -d <b.vgz >b.vgm").status == 0);
    CHECK(read_bytes(place.folder / "b.vgm") == whole);

    // A frame is 735.9 samples.
    REQUIRE(place.scarab("run game.bin --state a.state --frames 10 --vgm c.vgm").status == 0);
    CHECK(VgmFile{read_bytes(place.folder / "c.vgm")}.samples == Approx(7359).margin(2));
    REQUIRE(place.scarab("run game.bin --frames 0 --vgm d.vgm").status == 0);
    CHECK(VgmFile{read_bytes(place.folder / "d.vgm")}.samples == 0);
    CHECK(place.scarab("run game.bin --frames 1 --vgm game.bin").status != 0);
}

}  // namespace
}  // namespace scarab::test
