#include "formats/picture.hpp"
#include "formats/rom_header.hpp"
#include "formats/wav_writer.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"
#include "support/rom_image.hpp"

namespace scarab {
namespace {

using test::RomImage;

TEST_CASE("A header's region is letters or a hex digit or a word") {
    using enum Region;
    const std::pair<std::string_view, std::vector<Region>> cases[] = {{"JUE", {Us, Japan, Europe}},
                                                                      {"E", {Europe}},
                                                                      {"J E", {Japan, Europe}},
                                                                      {"ue", {Us, Europe}},
                                                                      {"4", {Us}},
                                                                      {"9", {Japan, Europe}},
                                                                      {"F", {Us, Japan, Europe}},
                                                                      {"EUROPE", {Europe}},
                                                                      {"JAPAN", {Japan}},
                                                                      {"USA", {Us}},
                                                                      {"8G", {Europe}},
                                                                      {"K", {Japan}},
                                                                      {"", {}}};
    for (const auto& [field, regions] : cases) {
        INFO(field);
        CHECK(parse_rom_header(RomImage{}.text(0x1F0, field).bytes).regions == regions);
    }
}

TEST_CASE("Header text comes as tidy printable UTF-8") {
    const RomImage rom =
        RomImage{}.text(0x120, "\x83\x5C\xFF\x83\x6A").text(0x150, " THE    \x1BGAME");
    const RomHeader header = parse_rom_header(rom.bytes);
    CHECK(header.domestic_title == "ソニ");
    CHECK(header.title() == "THE ?GAME");
}

TEST_CASE("The checksum adds the words after the header and takes an odd last byte as high") {
    CHECK(compute_checksum(RomImage{0x205}.text(0x202, "\xA0\x03\x01").bytes) == 0x0201);
}

TEST_CASE("The picture hash has its published check values whatever the colours") {
    CHECK(picture_hash({2, 2, {0xFF0000, 0xFF, 0xFF, 0xFF0000}}) == 0x6C2C4007905E301D);
    CHECK(picture_hash({2, 2, {1, 2, 2, 1}}) == 0x6C2C4007905E301D);
    CHECK(picture_hash({320, 224, std::vector<u32>(320 * 224)}) == 0x571274139595E325);
}

TEST_CASE("A WAV file states its rate and length") {
    const test::ScratchFolder folder;
    auto wav = WavWriter::create(folder / "a.wav", 0x1234);
    wav->append(std::array{StereoSample{1, -2}});
    REQUIRE(wav->finish());
    using namespace std::string_view_literals;
    CHECK(text_of(test::read_bytes(folder / "a.wav")) ==
          "RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\1\0\2\0\x34\x12\0\0\xD0\x48\0\0\4\0\x10\0"
          "data\4\0\0\0\1\0\xFE\xFF"sv);
}

}  // namespace
}  // namespace scarab
