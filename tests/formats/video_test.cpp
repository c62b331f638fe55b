#include <fmt/core.h>

#include <cstdlib>
#include <random>

#include "formats/composite.hpp"
#include "formats/video_writer.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"

namespace scarab {
namespace {

namespace fs = std::filesystem;

constexpr VideoStandard ntsc = VideoStandard::Ntsc;
constexpr VideoStandard pal = VideoStandard::Pal;
constexpr VideoOptions ntsc_video{.standard = ntsc, .sample_rate = 53267.04};
constexpr std::size_t canvas_size = std::size_t{1280} * 480;

template <typename Paint>
Picture painted(int width, int height, Paint colour_at) {
    Picture picture{width, height, {}};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            picture.pixels.push_back(colour_at(x, y));
        }
    }
    return picture;
}

Picture flat_picture(u32 colour, int height = 224) {
    return {320, height, std::vector<u32>(std::size_t{320} * height, colour)};
}

TEST_CASE("The border has the hardware's size and each line's backdrop") {
    Picture picture = flat_picture(1, 448);
    picture.borders.fill({.above = {{0, 2}},
                          .beside = {{0, 4}, {100 * 3420 - 104, 5}, {101 * 3420 - 104, 4}},
                          .below = {{0, 3}}});
    const Picture framed = with_border(picture, ntsc);
    REQUIRE(std::pair{framed.width, framed.height} == std::pair{347, 486});
    const auto at = [&](int x, int y) { return framed.pixels.at(y * 347 + x); };
    CHECK(std::array{at(13, 21), at(13, 22), at(13, 469), at(13, 470)} ==
          std::array<u32, 4>{2, 1, 1, 3});
    CHECK(std::array{at(12, 221), at(12, 222), at(332, 223), at(333, 223)} ==
          std::array<u32, 4>{4, 5, 1, 5});
    CHECK(picture_hash(picture) == picture_hash(flat_picture(1, 448)));

    const Picture tall = with_border(painted(256, 240, [](int, int) { return 1; }), pal);
    CHECK(std::pair{tall.width, tall.height} == std::pair{283, 294});
    CHECK(std::ranges::find(tall.pixels, 1) - tall.pixels.begin() == 30 * 283 + 13);
    CHECK(with_border(flat_picture(1, 240), ntsc).pixels.size() == std::size_t{347} * 243);
}

TEST_CASE("NTSC pixels have the shapes 8:7 and 32:35") {
    CHECK(television_aspect({256, 224, {}}, ntsc) == Approx(256.0 / 224 * 8 / 7));
    CHECK(television_aspect({320, 448, {}}, ntsc) == Approx(320.0 / 224 * 32 / 35));
    CHECK(television_aspect({347, 243, {}}, ntsc) == Approx(347.0 / 243 * 32 / 35));
}

// Of one channel, from 0 to 255, over the middle of the first row.
int stripe_contrast(int width, int stripe, u32 one, u32 other, VideoStandard standard) {
    const Picture shown = through_composite(
        painted(width, 2, [&](int x, int) { return x / stripe % 2 == 0 ? one : other; }), standard);
    const auto [least, most] = std::ranges::minmax(std::span{shown.pixels}.subspan(100, 100), {},
                                                   [](u32 colour) { return colour >> 16; });
    return static_cast<int>((most >> 16) - (least >> 16));
}

TEST_CASE("Composite video blends fine stripes, and colour more than brightness") {
    CHECK(stripe_contrast(320, 1, 0, 0xFFFFFF, ntsc) < 8);
    CHECK(stripe_contrast(320, 2, 0, 0xFFFFFF, ntsc) > 190);
    const int at_slower_clock = stripe_contrast(256, 1, 0, 0xFFFFFF, ntsc);
    CHECK((at_slower_clock > 30 && at_slower_clock < 90));
    CHECK(stripe_contrast(320, 1, 0, 0xFFFFFF, pal) > 30);
    // This red and this green are equally bright.
    CHECK(stripe_contrast(320, 2, 0xFF0000, 0x008200, ntsc) < 30);
    CHECK(stripe_contrast(320, 16, 0xFF0000, 0x008200, ntsc) > 250);
}

TEST_CASE("Composite video leaves a flat colour as it is, up to the edges") {
    std::mt19937 random{1};
    for (int round = 0; round < 100; ++round) {
        const u32 colour = random() >> 8;
        const Picture shown =
            through_composite(flat_picture(colour, 2), round % 2 == 0 ? ntsc : pal);
        CHECK((shown == Picture{640, 2, std::vector<u32>(1280, colour)}));
    }
}

TEST_CASE("Only PAL mixes the colour of neighbouring lines") {
    const Picture lines = painted(320, 2, [](int, int y) { return y == 0 ? 0xFF0000 : 0x008200; });
    CHECK(through_composite(lines, ntsc).pixels.back() == 0x008200);
    CHECK((through_composite(lines, pal).pixels.back() >> 16) == Approx(127.5).margin(1));
}

TEST_CASE("The composite filter and the border at 320 by 240", "[.][benchmark]") {
    std::mt19937 random{1};
    const Picture picture = painted(320, 240, [&](int, int) { return random() >> 8; });
    for (const VideoStandard standard : {ntsc, pal}) {
        for (const auto work : {through_composite, with_border}) {
            std::vector<std::chrono::duration<double, std::milli>> times;
            while (times.size() < 201) {
                const auto start = std::chrono::steady_clock::now();
                REQUIRE(work(picture, standard).width > 320);
                times.emplace_back(std::chrono::steady_clock::now() - start);
            }
            std::ranges::sort(times);
            fmt::print("{} {}: {:.2f} ms\n", standard == pal ? "PAL" : "NTSC",
                       work == with_border ? "border" : "composite", times[100].count());
        }
    }
}

struct Studio {
    test::ScratchFolder folder;

    [[nodiscard]] bool has_ffmpeg() const {
        const bool found =
            test::run_command(folder.path(), "command -v ffmpeg ffprobe").status == 0;
        if (!found) {
            test::skip("ffmpeg is not installed");
        }
        return found;
    }

    [[nodiscard]] std::string output_of(const std::string& command) const {
        const test::Outcome outcome = test::run_command(folder.path(), command);
        REQUIRE(outcome.errors.empty());
        return outcome.output;
    }

    // The values, with commas, in ffprobe's order.
    [[nodiscard]] std::string probe(const std::string& name, char stream,
                                    const char* entries) const {
        const std::string line =
            output_of(fmt::format("ffprobe -v error -count_packets -select_streams {} "
                                  "-show_entries stream={} -of csv=p=0 './{}'",
                                  stream, entries, name));
        return line.substr(0, line.find('\n'));
    }

    [[nodiscard]] std::string decoded(const std::string& name, const char* format) const {
        return output_of(fmt::format("ffmpeg -nostdin -v error -i './{}' {} -", name, format));
    }

    [[nodiscard]] std::vector<std::string> drafts() const {
        std::vector<std::string> names;
        for (const auto& entry : fs::directory_iterator{folder.path()}) {
            if (entry.path().extension() == ".part") {
                names.push_back(entry.path().filename().string());
            }
        }
        return names;
    }
};

u32 decoded_pixel(const std::string& rgb, std::size_t frame, int x, int y) {
    const u8* const pixel = &bytes_of(rgb)[3 * (frame * canvas_size + std::size_t{1280} * y + x)];
    return pixel[0] << 16 | load_be16(pixel + 1);
}

TEST_CASE("A lossless video gives back every pixel and sample while the size changes") {
    const Studio studio;
    if (!studio.has_ffmpeg()) {
        return;
    }
    std::mt19937 random{2};
    const auto noise = [&](int, int) { return random() >> 8; };
    const std::array pictures{painted(256, 224, noise), painted(320, 240, noise),
                              painted(320, 448, noise), painted(256, 480, noise)};
    for (const std::string name : {"-y %d:a.mkv", "concat:b|c.AVI"}) {
        auto video = VideoWriter::create(studio.folder / name, ntsc_video);
        std::string sent;
        for (const Picture& picture : pictures) {
            std::vector<StereoSample> sound(889);
            for (StereoSample& sample : sound) {
                sample = {static_cast<s16>(random()), static_cast<s16>(random())};
            }
            sent.append(reinterpret_cast<const char*>(sound.data()), 4 * sound.size());
            REQUIRE(video->add(picture, sound));
        }
        CHECK_FALSE(fs::exists(studio.folder / name));
        REQUIRE(video->finish());

        CHECK((studio.decoded(name, "-f s16le") == sent));
        const std::string rgb = studio.decoded(name, "-f rawvideo -pix_fmt rgb24");
        REQUIRE(rgb.size() == 3 * canvas_size * pictures.size());
        for (std::size_t frame = 0; frame < pictures.size(); ++frame) {
            const Picture& picture = pictures[frame];
            const int rows = picture.height > 240 ? 1 : 2;
            const int top = (480 - picture.height * rows) / 2;
            CHECK((picture == painted(picture.width, picture.height, [&](int x, int y) {
                       return decoded_pixel(rgb, frame, x * (1280 / picture.width), top + y * rows);
                   })));
        }
    }
}

TEST_CASE("An MP4 has common codecs, square pixels and the console's frame rate") {
    const Studio studio;
    if (!studio.has_ffmpeg()) {
        return;
    }
    auto video = VideoWriter::create(studio.folder / "a.mp4", ntsc_video);
    for (int frame = 0; frame < 4; ++frame) {
        REQUIRE(
            video->add(flat_picture(0xC04020), std::vector<StereoSample>(frame == 0 ? 220 : 889)));
    }
    REQUIRE(video->finish());
    // 53,693,175 ticks a second over 262 lines of 3420.
    CHECK(
        studio.probe(
            "a.mp4", 'v',
            "codec_name,width,height,sample_aspect_ratio,pix_fmt,avg_frame_rate,nb_read_packets") ==
        "h264,1170,896,1:1,yuv420p,3579545/59736,4");
    CHECK(studio.probe("a.mp4", 'a', "codec_name,sample_rate,channels") == "aac,48000,2");
    const std::string rgb = studio.decoded("a.mp4", "-frames:v 1 -f rawvideo -pix_fmt rgb24");
    for (int channel = 0; channel < 3; ++channel) {
        CHECK(static_cast<u8>(rgb.at(channel)) ==
              Approx(std::array{0xC0, 0x40, 0x20}[channel]).margin(3));
    }
}

TEST_CASE("Blending keeps flicker as half the light, at half the rate") {
    const Studio studio;
    if (!studio.has_ffmpeg()) {
        return;
    }
    auto video = VideoWriter::create(studio.folder / "a.avi",
                                     {.standard = pal, .sample_rate = 52781.17, .blend = true});
    for (const u32 colour : {0xFF0040, 0x000040, 0x123456}) {
        REQUIRE(video->add(flat_picture(colour, 240), std::vector<StereoSample>(1062)));
    }
    REQUIRE(video->finish());
    CHECK(studio.probe("a.avi", 'v', "avg_frame_rate,nb_read_packets") == "6650428/267615,2");
    const std::string rgb = studio.decoded("a.avi", "-f rawvideo -pix_fmt rgb24");
    CHECK(decoded_pixel(rgb, 0, 0, 0) == 0xBA0040);
    CHECK(decoded_pixel(rgb, 1, 0, 0) == 0x123456);
}

// While it lasts, PATH finds this shell script as ffmpeg, or with no script, no ffmpeg at all.
class FakeFfmpeg {
public:
    FakeFfmpeg(const test::ScratchFolder& folder, std::string_view script) {
        if (!script.empty()) {
            test::write_text(folder / "ffmpeg",
                             fmt::format("#!/bin/sh\nPATH='{}'\nfor last; do :; done\n{}\n",
                                         usual_path_, script));
            fs::permissions(folder / "ffmpeg", fs::perms::owner_all);
        }
        setenv("PATH", folder.path().c_str(), 1);
    }
    ~FakeFfmpeg() { setenv("PATH", usual_path_.c_str(), 1); }
    FakeFfmpeg(const FakeFfmpeg&) = delete;
    FakeFfmpeg& operator=(const FakeFfmpeg&) = delete;

private:
    std::string usual_path_ = std::getenv("PATH");
};

Result<> record_frames(const fs::path& path, int frames, std::size_t samples_each,
                       const VideoOptions& options = ntsc_video) {
    auto video = VideoWriter::create(path, options);
    if (!video) {
        return video.error();
    }
    for (int frame = 0; frame < frames; ++frame) {
        static_cast<void>(video->add(flat_picture(0), std::vector<StereoSample>(samples_each)));
    }
    return video->finish();
}

TEST_CASE("Pictures are repeated or left out to keep in step with the sound") {
    const test::ScratchFolder folder;
    const FakeFfmpeg ffmpeg{folder, R"(wc -c > "${last#file:}")"};
    const auto pictures_sent = [&](int frames, std::size_t samples_each) {
        REQUIRE(record_frames(folder / "a.avi", frames, samples_each));
        return std::stoul(std::string{text_of(test::read_bytes(folder / "a.avi"))}) /
               (4 * canvas_size);
    };
    CHECK(pictures_sent(20, 889) == 20);
    CHECK(pictures_sent(20, 980) == 22);
    CHECK(pictures_sent(110, 880) == 109);
    CHECK(pictures_sent(20, 0) == 20);
}

TEST_CASE("To ffmpeg, a relative name is never an option or a protocol") {
    const test::ScratchFolder folder;
    const FakeFfmpeg ffmpeg{folder, R"(cat > /dev/null; printf %s "$last" > "./${last#file:}")"};
    const fs::path before = fs::current_path();
    fs::current_path(folder.path());
    for (const std::string name : {"-i.avi", "pipe:1.avi", "a b $(c) 'd.avi"}) {
        CHECK(record_frames(name, 1, 889));
        CHECK(text_of(test::read_bytes(name)) == "file:scarab-draft-1.part");
    }
    fs::current_path(before);
}

TEST_CASE("Ctrl+C does not reach ffmpeg, which has a process group of its own") {
    const test::ScratchFolder folder;
    const FakeFfmpeg ffmpeg{folder, "cat > /dev/null; kill -0 -$$"};
    CHECK(record_frames(folder / "a.avi", 1, 889));
}

TEST_CASE("An ffmpeg that is missing, fails or is stuck is an error that keeps the old file") {
    const auto [script, cause] = GENERATE(table<std::string, std::string>(
        {{"", "ffmpeg is not installed, or not in PATH"},
         {"echo 'Unknown encoder' >&2; exit 1", "ffmpeg failed: Unknown encoder"},
         {"cat > /dev/null; exit 3", "ffmpeg failed with status 3"},
         {"exit 0", "ffmpeg ended before its input did"},
         {"kill -9 $$", "ffmpeg was ended by a signal"},
         {"exec sleep 60", "ffmpeg stopped taking input"}}));
    const Studio studio;
    const fs::path path = studio.folder / "a.mp4";
    test::write_text(path, "old");
    const FakeFfmpeg ffmpeg{studio.folder, script};
    VideoOptions options = ntsc_video;
    if (script == "exec sleep 60") {
        options.patience = std::chrono::milliseconds{50};
    }
    const auto outcome = record_frames(path, 2, 889, options);
    REQUIRE_FALSE(outcome);
    CHECK_THAT(outcome.error().message, Catch::Matchers::StartsWith(path.string() + ": " + cause));
    CHECK(text_of(test::read_bytes(path)) == "old");
    CHECK(studio.drafts().empty());
}

TEST_CASE("A video needs a known extension, a folder and a frame") {
    const test::ScratchFolder folder;
    const FakeFfmpeg ffmpeg{folder, "cat > /dev/null"};
    const auto cause = [&](const char* name) {
        return record_frames(folder / name, 0, 0).error().message;
    };
    CHECK(cause("a.gif").ends_with("must end in .mp4, or in .mkv or .avi for lossless"));
    CHECK(cause("no/a.mp4").ends_with("cannot write: No such file or directory"));
    CHECK(cause("a.mp4").ends_with("no frame was recorded"));
    CHECK_FALSE(fs::exists(folder / "a.mp4"));
}

}  // namespace
}  // namespace scarab
