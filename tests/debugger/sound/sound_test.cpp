#include <fmt/core.h>

#include "debugger/sound/operators.hpp"
#include "likeness.hpp"
#include "sounding.hpp"
#include "support/vgm_reader.hpp"

namespace scarab::debugger {
namespace {

// Every channel plays, but FM 6 gives way to a saw on the DAC unless `with_dac` is cleared. Each FM
// channel is operator 4 alone: A4 times its number.
std::string orchestra(bool with_dac = true) {
    return fmt::format(R"(
        .macro  fm address, value
        move.b  #\address & 0xFF,0xA04000 + (\address >> 8) * 2
        move.b  #\value,0xA04001 + (\address >> 8) * 2
        .endm
        .macro  voice place, keys, multiple
        fm      (0xB0 + \place), 7
        fm      (0x40 + \place), 127
        fm      (0x44 + \place), 127
        fm      (0x48 + \place), 127
        fm      (0x3C + \place), \multiple
        fm      (0x4C + \place), 16
        fm      (0x5C + \place), 31
        fm      (0xA4 + \place), 0x24
        fm      (0xA0 + \place), 0x3B
        fm      0x28, (0x80 + \keys)
        .endm
        take_z80_bus
        voice   0, 0, 1
second: voice   1, 1, 2
third:  voice   2, 2, 3
        voice   0x100, 4, 4
        voice   0x101, 5, 5
        voice   0x102, 6, 6
        fm      0x2B, {}
tones:  .irp    value, 0x8E, 0x0F, 0x92, 0xAF, 0x07, 0xB2, 0xC0, 0x04, 0xD2, 0xE4, 0xF2
        move.b  #\value,0xC00011
        .endr
        move.b  #0x2A,0xA04000
saw:    move.b  d0,0xA04001
        addq.b  #4,d0
        moveq   #90,d1
1:      dbra    d1,1b
        bra.s   saw
)",
                       with_dac ? 0x80 : 0);
}

struct Orchestra : Debugged, Sounding {
    using Debugged::session;

    explicit Orchestra(const std::string& program = orchestra())
        : Debugged{program}, Sounding{*Debugged::session, Debugged::folder} {}
};

// As a WAV holds it.
Bytes sound_of_frames(Session& session, s64 frames) {
    Bytes bytes;
    REQUIRE(session.start({}));
    for (; frames > 0; --frames) {
        for (const StereoSample sample : session.advance({})->sound) {
            append_little_endian(bytes, static_cast<u16>(sample.left), 2);
            append_little_endian(bytes, static_cast<u16>(sample.right), 2);
        }
    }
    session.pause();
    return bytes;
}

std::vector<int> left_side_of(std::span<const u8> bytes) {
    std::vector<int> side;
    for (; !bytes.empty(); bytes = bytes.subspan(4)) {
        side.push_back(static_cast<s16>(load_little_endian(bytes.first(2))));
    }
    return side;
}

int largest_gap(const std::vector<int>& one, const std::vector<int>& other) {
    REQUIRE(one.size() == other.size());
    int largest = 0;
    for (std::size_t index = 0; index < one.size(); ++index) {
        largest = std::max(largest, std::abs(one[index] - other[index]));
    }
    return largest;
}

constexpr std::size_t wav_header_size = 44;

TEST_CASE("Channels are named by the notes that their registers give", "[sound]") {
    Orchestra band;
    band.run(Goal::Kind::Frames, 3);
    const auto channels = band.json("channels")["channels"];
    std::string notes;
    for (const auto& channel : channels) {
        notes += channel["level"].is_null() ? "silent " : channel["note"].dump() + ' ';
    }
    CHECK(notes.starts_with(R"("A4" "A5" "E6" "A6" "C#7" silent )"));
    CHECK(notes.ends_with(R"( "A4" "A5" "A6" null )"));
    CHECK(channels[0]["hertz"].get<double>() ==
          Approx(1083 * 8 * 53'267.0 / (1 << 20)).epsilon(1e-4));
    CHECK(channels[0]["level"] == -12.0);
    CHECK(channels[7]["hertz"].get<double>() == Approx(3'579'545.0 / 32 / 254).epsilon(1e-4));
    CHECK(channels[7]["level"] == -4.0);

    const auto voice = band.json("operators fm5");
    CHECK(voice["algorithm"] == 7);
    CHECK(voice["operators"][3]["multiple"] == 5);
    CHECK(voice["operators"][3]["stage"] == "sustain");
    CHECK(voice["operators"][0]["stage"] == "off");
    band.check_refused("operators dac", "fm1 to fm6");
    band.check_refused("scope fm7", "not a sound channel");
    CHECK(sound::Note::nearest(261.63).name() == "C4");
    CHECK(sound::Note::nearest(7.7).name() == "B-2");
}

TEST_CASE("An operator's times are those that its envelope takes", "[sound]") {
    const u8 rate = GENERATE(8, 17, 26);
    SoundState state;
    ym2612::Chip chip{state.fm};
    for (const auto& [address, value] :
         {std::pair<u8, u8>{0x50, 31}, {0x60, rate}, {0x80, 0x80}, {0x28, 0x10}}) {
        chip.write(0, 0, address);
        chip.write(0, 1, value);
    }
    const auto first_operator = [&] { return sound::read_voice(state.fm, 0, 1).operators[0]; };
    const double samples = first_operator().seconds[1];
    chip.run_to(static_cast<Ticks>(0.9 * samples) * ticks_per_fm_sample);
    CHECK(first_operator().stage == ym2612::Stage::Decay);
    chip.run_to(static_cast<Ticks>(1.1 * samples) * ticks_per_fm_sample);
    CHECK(first_operator().stage == ym2612::Stage::Sustain);
}

TEST_CASE("A scope shows its own channel, muted or not, wherever the game stands", "[sound]") {
    Orchestra band;
    CHECK(band.json("scope fm1")["samples"].empty());
    band.run(Goal::Kind::Frames, 4);
    band.json("mute fm2");
    band.run(Goal::Kind::Step, 500);
    const MachineState before = band.state();
    // 640 samples are 5.3 waves of A4.
    for (const auto& [name, waves] :
         {std::pair{"fm1", 5.3}, {"fm2", 10.6}, {"psg1", 5.3}, {"dac", 1.5}}) {
        INFO(name);
        const std::vector<int> wave = band.json(fmt::format("scope {}", name))["samples"];
        REQUIRE(wave.size() == 640);
        const int middle = (std::ranges::min(wave) + std::ranges::max(wave)) / 2;
        int rises = 0;
        for (std::size_t index = 1; index < wave.size(); ++index) {
            rises += wave[index - 1] < middle && wave[index] >= middle ? 1 : 0;
        }
        CHECK(std::abs(rises - waves) < 1);
    }
    CHECK(band.json("scope fm1")["level"].get<double>() == Approx(-12).margin(0.3));
    CHECK(band.json("scope fm6")["samples"].empty());
    check_same(before, band.state());
    band.json("goto-frame 0");
    CHECK(band.json("scope fm1")["samples"].empty());
}

TEST_CASE("A channel leads to the code that last wrote it", "[sound]") {
    Orchestra band;
    CHECK(band.json("who-played fm2")["writes"].empty());
    band.run(Goal::Kind::Frames, 5);
    const auto writes = band.json("who-played fm2")["writes"];
    REQUIRE(writes.size() == 10);
    CHECK(writes[0]["text"] == "$81 to $28: key on");
    CHECK(writes[0]["pc"] == band.value("third") - 8);
    CHECK(writes[9]["register"] == 0xB1);
    CHECK(writes[9]["pc"] == band.value("second") + 8);
    CHECK(band.json("who-played psg1 last 1")["writes"][0]["pc"] == band.value("tones") + 16);
    CHECK(band.json("who-played dac last 1")["writes"][0]["label"] == "saw");
}

TEST_CASE("Muting silences just that channel, and changes no state", "[sound]") {
    const bool with_dac = GENERATE(true, false);
    Debugged game{orchestra(with_dac)};
    // Its channels simply add up.
    game.options.play.fm = ym2612::Model::Ym3438;
    std::optional<MachineState> end;
    const auto heard = [&](SoundChannels muted) {
        game.open();
        game->set_muted(muted);
        std::vector<int> side = left_side_of(sound_of_frames(*game.session, 2));
        check_same(end ? *end : end.emplace(game.state()), game.state());
        return side;
    };
    const std::vector<int> all = heard({});
    const std::vector<int> silence(all.size());
    CHECK(largest_gap(heard(~SoundChannels{}), silence) == 0);
    for (unsigned channel = 0; channel < sound_channel_count; ++channel) {
        INFO(sound::channel_words[channel]);
        std::vector<int> sum = heard(~sound::just(channel));
        const bool is_replaced = channel == (with_dac ? 5 : dac_sound_channel);
        CHECK((largest_gap(sum, silence) > 1000) != is_replaced);
        std::ranges::transform(sum, heard(sound::just(channel)), sum.begin(), std::plus{});
        CHECK(largest_gap(sum, all) <= 4);
    }
}

TEST_CASE("mute, unmute and solo tell what is silenced", "[sound]") {
    Orchestra band;
    CHECK(band.reply("mute FM1 dac").text.starts_with("FM 1, DAC muted."));
    CHECK(band.json("unmute dac")["muted"] == nlohmann::json{"fm1"});
    band.check_refused("mute fm2 flute", "flute");
    band.check_refused("solo", "CHANNEL is missing");
    CHECK(band.json("mute")["muted"] == nlohmann::json{"fm1"});
    CHECK(band.reply("solo psg").text.starts_with("Only PSG 1, PSG 2, PSG 3, Noise."));
    band.json("reload");
    CHECK(band.json("channels")["channels"][0]["muted"] == true);
    CHECK(band.json("unmute")["muted"].empty());
}

TEST_CASE("A WAV of the past is what was heard, through a reset too", "[sound]") {
    Orchestra band;
    band.check_refused("save-wav @/none.wav", "no frame has been played");
    band->set_low_pass(LowPass::Model2);
    band.json("mute fm3");
    Bytes heard = sound_of_frames(*band.session, 30);
    band->reset();
    const Bytes later = sound_of_frames(*band.session, 20);
    heard.insert(heard.end(), later.begin(), later.end());
    const auto saved = [&](const std::string& stretch) {
        band.json("save-wav @/a.wav " + stretch);
        return left_side_of(std::span<const u8>{band.file("a.wav")}.subspan(wav_header_size));
    };
    CHECK(largest_gap(saved(""), left_side_of(heard)) == 0);
    CHECK(largest_gap(saved("from 30"), left_side_of(later)) <= 1);
    CHECK(band.json("save-wav @/a.wav to 20 last 5")["first_frame"] == 16);
    band.check_refused("save-wav @/a.wav to 50", "frames 0 to 49");
    band.check_refused("save-vgm @/a.vgm from 9 to 8", "is after");
    band.check_refused("save-vgm @/game.bin", "game.bin");
    band.check_refused("save-vgm @/no/a.vgm", "a.vgm");
}

TEST_CASE("A VGM that starts in mid-game sets every register and sounds the held notes",
          "[sound]") {
    Orchestra band;
    band.run(Goal::Kind::Frames, 10);
    band.json("mute fm2 psg2");
    band.json("save-vgm @/a.vgm from 4 to 9");
    const test::VgmFile log{band.file("a.vgm")};
    CHECK(log.samples == Approx(6 * 262 * 3420 * 44'100.0 / 53'693'175).margin(1));
    for (u16 address = 0x30; address < 0xA0; ++address) {
        CHECK(log.values_to(address).empty() == (address % 4 == 3));
        CHECK(log.values_to(address + 0x100).empty() == (address % 4 == 3));
    }
    CHECK(log.values_to(0x13D) == Bytes{5});
    CHECK(log.values_to(0x1A5) == Bytes{0x24});
    CHECK(log.values_to(0x2B) == Bytes{0x80});
    CHECK(log.values_to(0x28) == Bytes{0x80, 0x82, 0x84, 0x85, 0x86});
    CHECK(log.values_to(test::VgmWrite::psg) ==
          Bytes{0x8E, 0x0F, 0x92, 0xAF, 0x07, 0xBF, 0xC0, 0x04, 0xD2, 0xE4, 0xF2});
    const Bytes saw = log.values_to(0x2A);
    REQUIRE(saw.size() > 700);
    CHECK(std::ranges::adjacent_find(saw, [](u8 one, u8 next) { return u8(one + 4) != next; }) ==
          saw.end());
}

TEST_CASE("A VGM strikes a fading note as quietly as it has become, and a reset ends it",
          "[sound]") {
    std::string program = orchestra();
    program.insert(program.find("tones:"), "fm 0x7C, 10\n");
    Orchestra band{program};
    band.run(Goal::Kind::Frames, 30);
    const double level = band.json("channels")["channels"][0]["level"];
    REQUIRE(level < -16);
    band.run(Goal::Kind::Frames, 2);
    band->reset();
    band.run(Goal::Kind::Frames, 20);
    band.json("save-vgm @/a.vgm from 30");
    const Bytes levels = test::VgmFile{band.file("a.vgm")}.values_to(0x4C);
    REQUIRE(levels.size() == 4);
    CHECK(levels[0] == 16);
    CHECK(levels[1] * -0.75 == Approx(level).margin(0.75));
    CHECK(levels[2] == 127);
    CHECK(levels[3] == 16);
}

TEST_CASE("A VGM gives channel 3 its levels when timer A is to strike its keys", "[sound]") {
    std::string program = orchestra();
    program.insert(program.find("tones:"), R"(
        move.w  #0,Z80_RESET
        take_z80_bus
        fm      0x4E, 9
        fm      0x24, 200
        fm      0x27, 0x95
)");
    Orchestra band{program};
    band.run(Goal::Kind::Frames, 3);
    band.json("save-vgm @/a.vgm");
    const test::VgmFile log{band.file("a.vgm")};
    CHECK(log.values_to(0x4E) == Bytes{0, 16, 127, 9});
    CHECK(log.values_to(0x24) == Bytes{0, 200});
    CHECK(log.values_to(0x27) == Bytes{0, 0x81});
}

TEST_CASE("The sample's VGM plays in ffmpeg and sounds like its WAV", "[sound]") {
    const test::ScratchFolder folder;
    if (!Player::has_sample() ||
        test::run_command(folder.path(), "ffmpeg -demuxers | grep libgme").status != 0) {
        test::skip("ffmpeg with libgme, or the sample cartridge, is missing");
        return;
    }
    const auto session = std::move(*Debugged::sure(Session::open({})));
    Sounding game{*session, folder};
    session->set_low_pass(LowPass::None);
    game.json("frame 330");
    const auto played = [&](const std::string& format, const std::string& stretch) {
        game.json(fmt::format("save-{0} @/log.{0} {1}", format, stretch));
        const auto outcome = test::run_command(
            folder.path(), fmt::format("ffmpeg -nostdin -y -i log.{} -ac 1 -ar {} -f s16le raw",
                                       format, test::likeness_rate));
        INFO(outcome.errors);
        REQUIRE(outcome.status == 0);
        return test::spectrogram_of(game.file("raw"));
    };
    const auto opening = played("wav", "to 149");
    const auto later = played("vgm", "from 217");
    CHECK(test::likeness(played("vgm", "to 149"), opening) > 0.9);
    CHECK(test::likeness(later, played("wav", "from 217")) > 0.9);
    CHECK(test::likeness(later, opening) < 0.8);
}

}  // namespace
}  // namespace scarab::debugger
