// Demos, patches, packed data and the files of a game.
#include "cartridge/rom.hpp"
#include "formats/archive.hpp"
#include "formats/checksum.hpp"
#include "formats/chopper.hpp"
#include "formats/code_data_file.hpp"
#include "formats/demos/codecs.hpp"
#include "formats/demos/conversion.hpp"
#include "formats/gems.hpp"
#include "formats/packed/scan.hpp"
#include "formats/packed/stream.hpp"
#include "formats/patch_writer.hpp"
#include "formats/rom_patch.hpp"
#include "fuzz/reader.hpp"
#include "player/battery_file.hpp"
#include "player/opening.hpp"

namespace scarab::robustness {

namespace {

constexpr std::size_t largest_patched_image = 1 << 20;

// The three files of a BK2 movie, with a zero byte between them.
Bytes zipped_movie(std::string_view texts) {
    std::vector<ArchiveMember> members;
    for (const char* name : {"Header.txt", "SyncSettings.json", "Input Log.txt"}) {
        const Input text = bytes_of(take_field(texts, {"\0", 1}));
        members.push_back({name, {text.begin(), text.end()}});
    }
    return *make_zip(members);
}

void convert_every_way(const Demo& demo) {
    for (std::size_t number = 0; number < demos::format_names.size(); ++number) {
        const auto format = static_cast<demos::Format>(number);
        if (const auto encoded = demos::encode(demo, format); is_taken(encoded)) {
            is_taken(demos::decode(encoded->bytes, format, {}));
        }
    }
    const auto again = demos::parse_native(demo_text(demo));
    promise(again && again->pads == demo.pads, "a demo that was written does not read back",
            again ? demo_text(demo) : again.error().message);
}

void read_rom(const RomFile& file) {
    const auto rom = cartridge::Rom::from_bytes(file.image, file.container);
    if (is_taken(rom)) {
        promise_plain(identity_of(**rom).title);
        if (const auto& range = (*rom)->save_ram()) {
            is_taken(parse_battery_file(file.image, *range));
        }
    }
}

void dig_in(Input rom) {
    if (const auto frame = chopper::read_frame(rom, 0)) {
        static_cast<void>(chopper::draw_frame(rom, *frame, frame->bounds(), std::vector<u32>(16)));
    }
    is_taken(chopper::read_table(rom));
    is_taken(chopper::read_table(rom, 0));
    static_cast<void>(gems::find_banks(rom, gems::find_library(rom).value_or(0)));
    if (const auto samples = gems::parse_samples(rom, 0, rom.size()); is_taken(samples)) {
        for (const gems::Sample& sample : *samples) {
            promise(sample.size == 0 || sample.data + sample.size <= rom.size(),
                    "a GEMS sample lies outside the ROM");
            promise(sample.rate(53267) > 0, "a GEMS sample has no rate");
        }
    }
}

}  // namespace

Bytes with_bps_checksums(Input patch) {
    Bytes mended{patch.begin(), patch.end()};
    const auto put = [&](std::size_t from_end, u32 checksum) {
        for (std::size_t byte = 0; byte < 4; ++byte) {
            mended[mended.size() - from_end + byte] = static_cast<u8>(checksum >> 8 * byte);
        }
    };
    if (mended.size() >= 16) {
        put(12, crc32_of(bytes_of(unpatched_image)));
        put(4, crc32_of(std::span{mended}.first(mended.size() - 4)));
    }
    return mended;
}

Bytes with_rnc_checksum(Input block) {
    Bytes mended{block.begin(), block.end()};
    if (mended.size() >= packed::rnc_header_size) {
        const Input body = block.subspan(packed::rnc_header_size);
        store_be16(&mended[10], static_cast<u16>(body.size()));
        store_be16(&mended[14], packed::rnc_checksum(body));
    }
    return mended;
}

bool read_demos(Workshop& workshop, Input input) {
    const bool is_movie = text_of(input).starts_with("MovieVersion");
    const Bytes file = is_movie ? zipped_movie(text_of(input)) : Bytes{input.begin(), input.end()};
    for (const auto format :
         {demos::Format::PadBytes, demos::Format::Aladdin, demos::Format::PadRuns}) {
        is_taken(demos::decode(input.first(std::min<std::size_t>(input.size(), 32)), format, {}));
    }
    const auto demo = demos::parse_any(file);
    if (!is_taken(demo)) {
        return false;
    }
    if (demo->end_frame() < 1000 && is_one_in(4, input)) {
        convert_every_way(*demo);
    }
    if (demo->end_frame() < 1000 && is_one_in(32, input)) {
        PlayOptions options;
        options.demo = workshop.file_of(file);
        options.force = true;
        if (const auto player = Player::open_sample(options); is_taken(player)) {
            (*player)->next_frame({});
        }
    }
    return true;
}

bool read_patches(Workshop&, Input input) {
    const Input image = bytes_of(unpatched_image);
    const auto patched = apply_rom_patch(image, input, largest_patched_image);
    is_taken(apply_rom_patch(image, with_bps_checksums(input), largest_patched_image));
    if (input.size() >= image.size()) {
        for (const PatchFormat format : {PatchFormat::Ips, PatchFormat::Bps}) {
            const auto result = apply_rom_patch(image, *make_rom_patch(image, input, format),
                                                largest_patched_image);
            promise(result && std::ranges::equal(*result, input), "a written patch goes wrong");
        }
    }
    return is_taken(patched);
}

// The first byte picks the format, a key, and whether to decode as a scan does.
bool read_packed(Workshop&, Input input) {
    if (input.empty()) {
        return false;
    }
    packed::Request request{
        .format = static_cast<packed::Format>(bits<3, 0>(input[0]) % packed::format_names.size())};
    Bytes file{input.begin() + 1, input.end()};
    if (packed::is_rnc(*request.format)) {
        file = with_rnc_checksum(file);
        request.key = bit<7>(input[0]) ? std::optional<u16>{0x1234} : std::nullopt;
    }
    // These set aside room for the largest block, which is slow under ASan.
    if (is_one_in(64, input)) {
        is_taken(packed::unpack(file, request));
        static_cast<void>(packed::identify(file, 0));
        for (const packed::Find& find : packed::scan(file)) {
            promise(find.offset + find.packed_size <= file.size(), "a find lies outside the file");
        }
    }
    Bytes room(0x2000);
    packed::Stream stream{file, 0, room, bit<6>(input[0])};
    packed::decode(stream, *request.format, request);
    promise(stream.taken() <= file.size(), "a block lies outside the file");
    return stream.good();
}

bool read_game_files(Workshop&, Input input) {
    const auto file = unpack_rom_file(input);
    if (is_taken(file)) {
        read_rom(*file);
    }
    dig_in(input);
    const bool is_cheats = is_taken(parse_cheats(text_of(input), "+"));
    const bool is_log = is_taken(parse_code_data_file(input));
    return file || is_cheats || is_log;
}

}  // namespace scarab::robustness
