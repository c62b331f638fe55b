#include "robustness/samples.hpp"

#include <cstdlib>

#include "formats/archive.hpp"
#include "formats/demos/conversion.hpp"
#include "formats/patch_writer.hpp"
#include "fuzz/reader.hpp"
#include "support/c_cartridge.hpp"
#include "support/rom_image.hpp"

namespace scarab::robustness {

namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;
using Samples = std::vector<Bytes>;

Bytes copy_of(std::string_view text) {
    return {text.begin(), text.end()};
}

Bytes fixture(const std::string& name) {
    return test::read_bytes(test::project_path("tests/fixtures/" + name));
}

// The parts of a file of tests/fixtures/talks, which has an empty line between them.
Samples talks_in(const std::string& name) {
    const Bytes file = fixture("talks/" + name + ".txt");
    Samples talks;
    for (std::string_view rest = text_of(file); !rest.empty();) {
        const std::size_t end = std::min(rest.find("\n\n"), rest.size() - 1);
        talks.push_back(copy_of(rest.substr(0, end)));
        rest.remove_prefix(std::min(end + 2, rest.size()));
    }
    return talks;
}

Samples symbol_samples() {
    Samples samples{copy_of("00000200 T start\n00ff8000 b score\n"),
                    copy_of("start = $200\nscore: equ $FF8000\n")};
    for (const fs::path& file : fixtures_in("symbols")) {
        samples.push_back(test::read_bytes(file));
    }
    return samples;
}

Samples elf_samples(const test::ScratchFolder& folder) {
    Samples samples{test::read_bytes(folder / "game.elf")};
    const test::ScratchFolder other;
    for (const auto& [options, source] :
         {std::pair{"-O2", "game.c"}, {"-O1 -gdwarf-4", "game.c"}, {"-O1 other.c", "types.c"}}) {
        samples.push_back(test::read_bytes(test::build_c_cartridge(other, options, source)->elf));
    }
    return samples;
}

Samples demo_samples() {
    Samples samples{fixture("demo-version-1.demo"),
                    copy_of("scarab-demo 1\nregion jp\n0 S\n3 reset\n4 RB L\nend 9\n"),
                    copy_of("# title\n0 -\n10 S\n12 RA U\n")};
    const Demo demo = *demos::decode(samples[1], demos::Format::Scarab, {});
    samples.push_back(demos::encode(demo, demos::Format::Gmv)->bytes);
    samples.push_back(demos::encode(demo, demos::Format::Bk2)->bytes);
    const std::vector<ArchiveMember> members = *read_archive(samples.back(), 1 << 20);
    Bytes& texts = samples.emplace_back();
    for (const char* name : {"Header.txt", "SyncSettings.json", "Input Log.txt"}) {
        const Bytes& text = std::ranges::find(members, name, &ArchiveMember::name)->bytes;
        texts.insert(texts.end(), text.begin(), text.end());
        texts.push_back(0);
    }
    return samples;
}

Samples state_samples() {
    const Bytes state = fixture("version-1.state");
    Bytes wrapped = copy_of("RASTATE\1MEM \0\0\0\0"sv);
    wrapped[12] = static_cast<u8>(state.size());
    wrapped[13] = static_cast<u8>(state.size() >> 8);
    wrapped.insert(wrapped.end(), state.begin(), state.end());
    Samples samples{state, wrapped, copy_of("play\0\1\0\0\4\0\0\0"sv)};
    // Changes that leave their fields as they are, all over the state.
    for (u8 first = 0; first < 6; ++first) {
        Bytes& changes = samples.emplace_back();
        for (u8 count = 0; count < 4; ++count) {
            changes.insert(changes.end(), {first, static_cast<u8>(61 * count), 0, 0, 4, 0, 0, 0});
        }
    }
    return samples;
}

Samples patch_samples() {
    const Bytes changed = copy_of("SEGA GENESIS    (C)SCRB 2026.DEC THE TOMB!!!!!!!!!!!!!!!!II");
    Samples samples{copy_of("PATCH\0\0\4\0\0\0\x20!EOF\0\0\x10"sv)};
    for (const PatchFormat format : {PatchFormat::Ips, PatchFormat::Bps}) {
        samples.push_back(*make_rom_patch(bytes_of(unpatched_image), changed, format));
    }
    samples.push_back(*make_zip(std::array{ArchiveMember{"hack.bps", samples.back()}}));
    return samples;
}

// The shortest block of each format, after its number.
Samples packed_samples() {
    return {copy_of("\0RNC\1\0\0\0\1\0\0\0\0\x30\xC0\0\0\0\1\x08\x08\0\2\0\0A"sv),
            copy_of("\1RNC\2\0\0\0\1\0\0\0\0\x30\xC0\0\0\0\1\x1E\x41\0"sv),
            copy_of("\2\5\0A\0\xF0\0"sv),
            copy_of("\3\0\1\5\0A\0\xF0\0"sv),
            copy_of("\4\0\1\x80\x71\0\xFF\0"sv),
            copy_of("\5\x08\0\0\0\0\0\7\xF8"sv),
            copy_of("\6\3\0\3AB"sv),
            copy_of("\7A\xC0\0"sv),
            copy_of("\x08\x10\0AB\0\0\0\0"sv)};
}

Samples game_file_samples() {
    const Bytes plain = test::RomImage{}.text(0x150, "TOMB").save_ram(0x200001, 0x20FFFF).bytes;
    Bytes swapped = plain;
    for (std::size_t at = 0; at < swapped.size(); at += 2) {
        std::swap(swapped[at], swapped[at + 1]);
    }
    return {plain,
            swapped,
            test::RomImage{}.text(0x100, "SEGA SSF").text(0x1F0, "JUE").bytes,
            *make_zip(std::array{ArchiveMember{"readme.txt", copy_of("Enjoy")},
                                 ArchiveMember{"roms/tomb.md", plain}}),
            fixture("log-version-1.cdl"),
            copy_of("SCRA-BJX0+FFFE12:0009")};
}

Samples settings_samples() {
    Samples samples;
    for (const fs::path& file : fixtures_in("window")) {
        samples.push_back(test::read_bytes(file));
    }
    return samples;
}

}  // namespace

bool furnish_workshop(const test::ScratchFolder& folder) {
    if (!Player::has_sample()) {
        test::skip("the sample cartridge was not built");
        return false;
    }
    return test::build_c_cartridge(folder).has_value();
}

Samples samples_for(std::string_view reader, const test::ScratchFolder& folder) {
    return reader == "symbols"      ? symbol_samples()
           : reader == "elf"        ? elf_samples(folder)
           : reader == "demos"      ? demo_samples()
           : reader == "states"     ? state_samples()
           : reader == "patches"    ? patch_samples()
           : reader == "packed"     ? packed_samples()
           : reader == "game-files" ? game_file_samples()
           : reader == "settings"   ? settings_samples()
           : reader == "projects"   ? Samples{fixture("project-version-1.json")}
                                    : talks_in(std::string{reader});
}

std::vector<fs::path> fixtures_in(const std::string& folder) {
    std::error_code is_absent;
    std::vector<fs::path> files{
        fs::directory_iterator{test::project_path("tests/fixtures/" + folder), is_absent}, {}};
    std::ranges::sort(files);
    return files;
}

u32 trial_count(u32 usual) {
    const char* factor = std::getenv("SCARAB_TRIALS");
    return usual * whole_number<u32>(factor != nullptr ? factor : "1").value();
}

}  // namespace scarab::robustness
