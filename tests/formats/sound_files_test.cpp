#include <algorithm>
#include <random>

#include "formats/gems.hpp"
#include "formats/vgm_writer.hpp"
#include "formats/wav_writer.hpp"
#include "support/catch.hpp"
#include "support/vgm_reader.hpp"

namespace scarab::test {
namespace {

constexpr Ticks at_vgm_sample(s64 sample) {
    return sample * ticks_per_second(VideoStandard::Ntsc) / 44'100;
}

bool holds_bytes(const Bytes& whole, const Bytes& part) {
    return text_of(whole).find(text_of(part)) != std::string_view::npos;
}

TEST_CASE("A VGM's header gives the console's clocks, the length and the tags", "[vgm]") {
    const auto [standard, psg_clock, fm_clock] =
        GENERATE(std::tuple{VideoStandard::Ntsc, 3'579'545U, 7'670'453U},
                 std::tuple{VideoStandard::Pal, 3'546'894U, 7'600'489U});
    VgmWriter writer{standard};
    const VgmFile file{
        writer.finish(3 * ticks_per_second(standard), {"T", "Ké\xFF\xE3\x82\xBD", ""})};

    CHECK(text_of(file.bytes).starts_with("Vgm "));
    CHECK(file.field(0x04) + 4 == file.bytes.size());
    CHECK(file.field(0x08) == 0x150);
    CHECK(file.field(0x0C) == psg_clock);
    CHECK(file.field(0x2C) == fm_clock);
    CHECK(file.field(0x28) == 0x10'0009);
    CHECK(file.field(0x18) == 3 * 44'100);
    CHECK(file.samples == 3 * 44'100);
    const std::size_t tag = 0x14 + file.field(0x14);
    CHECK(text_of(file.bytes).substr(tag, 4) == "Gd3 ");
    CHECK(tag + 12 + file.field(tag + 8) == file.bytes.size());
    CHECK(holds_bytes(file.bytes,
                      {'T', 0, 0, 0, 0, 0, 'K', 0, 0xE9, 0, 0xFD, 0xFF, 0xBD, 0x30, 0, 0}));
}

TEST_CASE("A VGM's tags hold no control character, however it is spelled", "[vgm]") {
    const Bytes file = VgmWriter{VideoStandard::Ntsc}.finish(0, {"a\x1B\xC0\x9B\xC2\x9Bz", "", ""});
    CHECK(holds_bytes(file, {'a', 0, 0xFD, 0xFF, 0xFD, 0xFF, 0xFD, 0xFF, 'z', 0, 0, 0}));
}

TEST_CASE("A player gets every write of a VGM at its sample", "[vgm]") {
    std::mt19937 random{GENERATE(1U, 2U, 3U)};
    Bytes drum(200);
    std::ranges::generate(drum, [&] { return static_cast<u8>(random()); });
    VgmWriter writer{VideoStandard::Ntsc};
    std::vector<VgmWrite> wanted;
    u32 sample = 0;
    std::size_t place = 0;
    for (int count = 0; count < 5000; ++count) {
        sample += random() % 400 == 0 ? random() % 200'000 : random() % 40;
        const auto value = static_cast<u8>(random());
        place = random() % 100 == 0 ? random() : place;
        if (const u32 kind = random() % 10; kind == 0) {
            wanted.push_back({sample, VgmWrite::psg, value});
            writer.write_psg(at_vgm_sample(sample), value);
        } else if (kind == 1) {
            wanted.push_back({sample, static_cast<u16>(0x30 + random() % 2 * 0x100), value});
            writer.write_fm(at_vgm_sample(sample), wanted.back().address, value);
        } else {
            wanted.push_back({sample, 0x2A, drum[place++ % drum.size()]});
            writer.write_dac(at_vgm_sample(sample), wanted.back().value);
        }
    }

    const bool is_same = VgmFile{writer.finish(0, {})}.writes == wanted;
    CHECK(is_same);
}

TEST_CASE("A DAC sample that is played again costs a VGM one byte a level", "[vgm]") {
    VgmWriter writer{VideoStandard::Ntsc};
    s64 sample = 0;
    for (int hit = 0; hit < 10; ++hit) {
        std::mt19937 drum{7};
        for (int level = 0; level < 1000; ++level) {
            writer.write_dac(at_vgm_sample(sample += 3), static_cast<u8>(drum()));
        }
    }
    CHECK(writer.finish(0, {}).size() < 10'000 + 1000 + 300);
}

TEST_CASE("A sample's WAV is unsigned 8-bit mono, with its loop after the padded data", "[wav]") {
    const Bytes wav = mono_wav(Bytes{1, 2, 3, 4, 5}, 8000, 2);
    const auto field = [&](std::size_t place, std::size_t size = 4) {
        return load_little_endian(std::span{wav}.subspan(place, size));
    };
    REQUIRE(wav.size() == 44 + 6 + 68);
    CHECK(field(4) + 8 == wav.size());
    CHECK(field(22, 2) == 1);
    CHECK(field(24) == 8000);
    CHECK(field(34, 2) == 8);
    CHECK(field(40) == 5);
    CHECK(text_of(wav).substr(50, 4) == "smpl");
    CHECK(field(50 + 36) == 1);
    CHECK(field(50 + 52) == 3);
    CHECK(field(50 + 56) == 4);
}

TEST_CASE("A table of GEMS samples ends at the first sample's data", "[gems]") {
    const Bytes table{
        0x05, 36, 0, 0, 0, 0, 12, 0, 0, 0, 0, 0,  //
        0,    0,  0, 0, 0, 0, 0,  0, 0, 0, 0, 0,  // not in use
        0x9A, 48, 0, 0, 1, 0, 2,  0, 1, 0, 0, 0,  //
        0x05, 48, 0, 0, 0, 0, 1,  0, 0, 0, 0, 0,  // data that looks like an entry
    };
    const auto samples = gems::parse_samples(table, 0x1000, 0x2000);
    REQUIRE(samples);
    REQUIRE(samples->size() == 3);
    CHECK((*samples)[0].data == 0x1024);
    CHECK((*samples)[0].rate(53'267) == 10'653);
    CHECK((*samples)[1].size == 0);
    const gems::Sample& packed = (*samples)[2];
    CHECK(packed.data == 0x1031);
    CHECK(packed.rate(53'267) == 5327);
    CHECK(packed.length() == 4);
    CHECK(packed.loop_length() == 2);
    CHECK(gems::levels_of(packed, Bytes{0x21, 0xF0}) == Bytes{0x10, 0x20, 0x00, 0xF0});
}

TEST_CASE("No table of GEMS samples leads outside the ROM", "[gems]") {
    CHECK_FALSE(gems::parse_samples({}, 0, 0));
    CHECK_FALSE(gems::parse_samples(Bytes(4000, 0), 0, 4000));
    CHECK_FALSE(gems::parse_samples(Bytes(4000, 0xFF), 0, 4000));
    std::mt19937 random{4};
    int found = 0;
    for (int turn = 0; turn < 500; ++turn) {
        Bytes table(random() % 100);
        std::ranges::generate(table,
                              [&] { return random() % 2 == 0 ? 0 : static_cast<u8>(random()); });
        const auto samples = gems::parse_samples(table, 0x1000, 0x20000);
        for (const gems::Sample& sample : samples ? *samples : std::vector<gems::Sample>{}) {
            found += sample.size != 0 ? 1 : 0;
            REQUIRE((sample.size == 0 || sample.data + sample.size <= 0x20000));
            REQUIRE(sample.loop_size <= sample.size);
            REQUIRE(sample.rate(53'267) > 0);
        }
    }
    CHECK(found > 50);
}

}  // namespace
}  // namespace scarab::test
