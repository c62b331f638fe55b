#include "cli/demo.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "cartridge/rom.hpp"
#include "cli/json_line.hpp"
#include "formats/demos/codecs.hpp"
#include "formats/demos/data_lines.hpp"
#include "formats/demos/pad_lines.hpp"

namespace scarab::cli {

namespace {

namespace fs = std::filesystem;
using demos::Format;

void print_demo_warnings(const Demo& demo) {
    for (const std::string& warning : demo.warnings) {
        fmt::print(stderr, "scarab: warning: {}\n", warning);
    }
}

// Each once, in the order of first use.
std::vector<std::string> cheat_codes(const Demo& demo) {
    std::vector<std::string> codes;
    std::set<std::string_view> seen;
    for (const auto& [frame, cheats] : demo.cheats) {
        for (const Cheat& cheat : cheats) {
            if (seen.insert(cheat.code).second) {
                codes.push_back(cheat.code);
            }
        }
    }
    return codes;
}

// Two pads, or as many as the demo has.
std::vector<std::string> letters_by_pad(const Demo& demo) {
    const Pads used = demo.buttons_used();
    std::vector<std::string> letters(
        std::max<std::size_t>({2, demo.ports.pad_count(), used.last_in_use()}));
    for (std::size_t player = 0; player < letters.size(); ++player) {
        letters[player] = demos::letters_of(used[player]);
    }
    return letters;
}

nlohmann::ordered_json demo_facts(const Demo& demo) {
    using Json = nlohmann::ordered_json;
    return {{"format", demo.format},
            {"frames", demo.pads.size()},
            {"first_frame", demo.first_frame},
            {"author", text_or_null(demo.author)},
            {"rerecords", demo.rerecords},
            {"emulation", demo.emulation ? Json(*demo.emulation) : Json{}},
            {"rom", demo.rom ? Json{{"title", demo.rom->title},
                                    {"serial", demo.rom->serial},
                                    {"crc32", fmt::format("{:08X}", demo.rom->crc32)}}
                             : Json{}},
            {"region", demo.region ? Json(region_code(*demo.region)) : Json{}},
            {"ports",
             demo.names_ports() ? Json::array({demo.device_in(0), demo.device_in(1)}) : Json{}},
            {"board", text_or_null(demo.board)},
            {"fm", text_or_null(demo.fm)},
            {"tmss", demo.tmss ? Json(*demo.tmss) : Json{}},
            {"power_on", demo.power_on ? Json(demo.power_on->text()) : Json{}},
            {"save_ram_size", demo.save_ram.size()},
            {"state_size", demo.state.size()},
            {"needs_gens_state", demo.needs_gens_state},
            {"buttons", letters_by_pad(demo)},
            {"resets", demo.resets},
            {"cheats", cheat_codes(demo)},
            {"checked_frames", demo.checks.size()},
            {"edited", demo.edited},
            {"warnings", demo.warnings}};
}

std::string describe_demo_length(const Demo& demo) {
    const std::size_t seconds = demo.pads.size() / (demo.region == Region::Europe ? 50 : 60);
    return fmt::format("{} ({}:{:02}:{:02})", demo.pads.size(), seconds / 3600, seconds / 60 % 60,
                       seconds % 60);
}

std::string describe_demo_start(const Demo& demo) {
    if (!demo.state.empty()) {
        return fmt::format("its own state, at frame {}", demo.first_frame);
    }
    return demo.needs_gens_state ? "a Gens state" : "power-on";
}

// Leaves out what the demo does not say.
void print_demo_rows(const Demo& demo) {
    const auto row = [](std::string_view name, std::string_view value) {
        if (!value.empty()) {
            fmt::print("{:<16}{}\n", name, value);
        }
    };
    const auto count = [&](std::string_view name, std::size_t number, std::string_view unit = "") {
        row(name, number == 0 ? "" : fmt::format("{}{}", number, unit));
    };
    row("Format", demo.format + (demo.edited ? ", edited by hand" : ""));
    row("Frames", describe_demo_length(demo));
    row("Starts from", describe_demo_start(demo));
    row("Author", demo.author);
    count("Rerecords", demo.rerecords);
    row("Emulation", demo.emulation ? fmt::format("revision {}", *demo.emulation) : "");
    if (demo.rom) {
        row("ROM title", demo.rom->title);
        row("ROM serial", demo.rom->serial);
        row("ROM CRC-32", fmt::format("{:08X}", demo.rom->crc32));
    }
    row("Region", demo.region ? region_code(*demo.region) : "");
    row("Pads", demo.pad_buttons ? fmt::format("{} buttons", *demo.pad_buttons) : "");
    row("Ports", demo.ports != Ports{} ? demo.ports.text() : "");
    row("Board", demo.board);
    row("FM chip", demo.fm);
    row("TMSS", demo.tmss.value_or(false) ? "on" : "");
    row("Power-on RAM", demo.power_on ? demo.power_on->text() : "");
    count("Save RAM", demo.save_ram.size(), " bytes");
    for (int number = 0; const std::string& letters : letters_by_pad(demo)) {
        row(fmt::format("Pad {} presses", ++number), letters);
    }
    count("Resets", demo.resets.size());
    row("Cheats", fmt::to_string(fmt::join(cheat_codes(demo), " ")));
    count("Checked frames", demo.checks.size());
}

bool ends_in_one_of(const fs::path& path, std::initializer_list<std::string_view> extensions) {
    return std::ranges::count(extensions, to_lower(path.extension().string())) != 0;
}

bool names_assembler_source(const fs::path& path) {
    return ends_in_one_of(path, {".asm", ".s", ".inc", ".68k"});
}

Format format_by_extension(const fs::path& path) {
    if (ends_in_one_of(path, {".gmv"})) {
        return Format::Gmv;
    }
    return ends_in_one_of(path, {".bk2"}) ? Format::Bk2 : Format::Scarab;
}

// All the bytes that --at counts in.
Result<Bytes> load_stream_holder(const fs::path& path) {
    constexpr std::size_t size_limit = 64 << 20;
    if (ends_in_one_of(path, {".zip", ".7z", ".gz", ".smd"})) {
        const auto rom = cartridge::Rom::load(path);
        if (!rom) {
            return rom.error();
        }
        return Bytes{(*rom)->file().begin(), (*rom)->file().end()};
    }
    if (!names_assembler_source(path)) {
        return read_file(path, size_limit);
    }
    const auto text = read_text_file(path, size_limit);
    if (!text) {
        return text.error();
    }
    auto bytes = demos::parse_data_lines(*text);
    if (!bytes) {
        return file_error(path, bytes.error().message);
    }
    return bytes;
}

demos::StreamOptions stream_options(const DemoConvertRequest& request) {
    demos::StreamOptions options;
    options.pad_bytes.bits = request.bits.value_or(options.pad_bytes.bits);
    options.pad_bytes.pressed = request.pressed.value_or(options.pad_bytes.pressed);
    options.pad_bytes.stop = request.stop;
    options.place = {request.port.value_or(0), request.start, request.frames};
    return options;
}

Result<Demo> load_as(Format format, const DemoConvertRequest& request) {
    const auto bytes = is_stream(format) ? load_stream_holder(request.input)
                                         : read_file(request.input, demos::size_limit);
    if (!bytes) {
        return bytes.error();
    }
    const std::size_t at = request.at.value_or(0);
    if (at + request.length.value_or(request.at ? 1 : 0) > bytes->size()) {
        return file_error(request.input,
                          fmt::format("the stream would reach past the end of its {} (${:X}) bytes",
                                      bytes->size(), bytes->size()));
    }
    const auto range = std::span{*bytes}.subspan(at, request.length.value_or(bytes->size() - at));
    return demos::with_file_name(demos::decode(range, format, stream_options(request)),
                                 request.input);
}

// "runs.bin out.demo --format pad-runs" names the only format that the files do not show.
bool format_may_be_the_inputs(const DemoConvertRequest& request) {
    return !request.from && request.format && is_stream(*request.format) && !request.as_source &&
           ends_in_one_of(request.output, {".demo", ".gmv", ".bk2", ".txt"});
}

struct DemoToWrite {
    Result<Demo> demo;
    Format format;
};

DemoToWrite load_for_conversion(const DemoConvertRequest& request) {
    const Format by_name = format_by_extension(request.output);
    const Format format = request.format.value_or(by_name);
    if (request.from) {
        return {load_as(*request.from, request), format};
    }
    auto demo = read_demo(request.input);
    if (format_may_be_the_inputs(request) && (!demo || request.at || request.length)) {
        return {load_as(format, request), by_name};
    }
    return {std::move(demo), format};
}

Result<> write_converted(const DemoConvertRequest& request, Format format,
                         const demos::Encoded& encoded) {
    if (is_stream(format) && (request.as_source || names_assembler_source(request.output))) {
        const std::string comment = fmt::format("{} frames as {}, {} bytes", encoded.frames,
                                                format_name(format), encoded.bytes.size());
        return write_file(request.output, bytes_of(demos::data_lines(encoded.bytes, comment)));
    }
    return write_file(request.output, encoded.bytes);
}

}  // namespace

Result<> demo_info(const DemoInfoRequest& request) {
    const auto demo = read_demo(request.file);
    if (!demo) {
        return demo.error();
    }
    print_demo_warnings(*demo);
    request.json ? print_json_line(demo_facts(*demo)) : print_demo_rows(*demo);
    return {};
}

Result<> check_usage(const DemoConvertRequest& request) {
    const bool stream_in = request.from && is_stream(*request.from);
    const bool stream_out = request.format && is_stream(*request.format);
    const bool looks_like_stream = request.as_source || names_assembler_source(request.output) ||
                                   (!request.format && ends_in_one_of(request.output, {".bin"}));
    if (looks_like_stream && !stream_out) {
        return Error{"a game's stream needs --format pad-bytes, aladdin or pad-runs"};
    }
    if ((request.at || request.length) && !stream_in && !format_may_be_the_inputs(request)) {
        return Error{"--at and --length need --from pad-bytes, aladdin or pad-runs"};
    }
    if ((request.bits || request.pressed || request.stop) && request.from != Format::PadBytes &&
        request.format != Format::PadBytes) {
        return Error{"--bits, --pressed and --stop need pad-bytes as --from or --format"};
    }
    if ((request.port || request.start || request.frames) && !stream_in && !stream_out) {
        return Error{"--port, --start and --frames need a game's stream as --from or --format"};
    }
    if (request.json && request.output == "-") {
        return Error{"--json and the converted demo cannot share standard output"};
    }
    return {};
}

Result<> demo_convert(const DemoConvertRequest& request) {
    if (is_same_file(request.input, request.output)) {
        return file_error(request.output, "the output would replace the input");
    }
    const auto [demo, format] = load_for_conversion(request);
    if (!demo) {
        return demo.error();
    }
    print_demo_warnings(*demo);
    const auto encoded = demos::encode(*demo, format, stream_options(request));
    if (!encoded) {
        return file_error(request.input, encoded.error().message);
    }
    if (auto written = write_converted(request, format, *encoded); !written) {
        return written;
    }
    if (!encoded->losses.empty()) {
        fmt::print(stderr, "scarab: warning: the conversion to {} loses: {}\n", format_name(format),
                   fmt::join(encoded->losses, "; "));
    }
    if (request.json) {
        print_json_line({{"from", demo->format},
                         {"format", format_name(format)},
                         {"frames", encoded->frames},
                         {"losses", encoded->losses},
                         {"warnings", demo->warnings}});
    }
    return {};
}

}  // namespace scarab::cli
