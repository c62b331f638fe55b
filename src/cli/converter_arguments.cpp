#include "cli/converter_arguments.hpp"

#include "cli/option_kinds.hpp"
#include "formats/demos/data_lines.hpp"

namespace scarab::cli {

namespace {

// Decimal, or hex after $ or 0x.
CLI::Option* add_number(CLI::App& app, const std::string& name, std::optional<u32>& target,
                        u32 most, const std::string& help) {
    const auto take = [=, &target](const std::string& text) {
        target = demos::assembler_number(text);
        if (!target || *target > most) {
            throw CLI::ValidationError{
                name, fmt::format("{} is not a number from 0 to {}", quoted_excerpt(text), most)};
        }
    };
    return app.add_option_function<std::string>(name, take, help)->type_name("N");
}

void add_stream_options(CLI::App& app, DemoConvertRequest& request) {
    app.option_defaults()->group("A game's own stream");
    add_number(app, "--at", request.at, UINT32_MAX, "Where it starts in IN; hex after 0x or $")
        ->type_name("OFFSET");
    add_number(app, "--length", request.length, UINT32_MAX, "How many bytes of IN it has");
    add_number(app, "--start", request.start, UINT32_MAX, "The demo's frame at which it starts")
        ->type_name("FRAME");
    add_number(app, "--frames", request.frames, Demo::most_frames, "How many frames, at most");
    add_choice(app, "--port", request.port, {{"1", 0}, {"2", 1}}, "Whose pad it is; 1 by default");
    const auto take_bits = [&](const std::string& text) {
        const auto bits = demos::parse_stream_bits(text);
        if (!bits) {
            throw CLI::ValidationError{"--bits", bits.error().message};
        }
        request.bits = *bits;
    };
    app.add_option_function<std::string>("--bits", take_bits,
                                         "pad-bytes: the buttons from bit 0; UDLRBCAS by default")
        ->type_name("LETTERS");
    add_choice(app, "--pressed", request.pressed, {{"0", false}, {"1", true}},
               "pad-bytes: the bit of a held button; 1 by default");
    add_number(app, "--stop", request.stop, 0xFF, "pad-bytes: the byte that ends it")
        ->type_name("BYTE");
    app.add_flag("--asm", request.as_source, "Write dc.b lines in place of bytes");
}

}  // namespace

CLI::App* add_demo_convert(CLI::App& demo, DemoConvertRequest& request) {
    CLI::App& convert = *demo.add_subcommand("convert", "Write a demo in another format");
    add_path(convert, "IN", request.input, "A demo; with --from, also a stream, ROM or memory dump")
        ->required();
    add_path(convert, "OUT", request.output, "The new file; - is standard output")->required();
    std::vector<std::pair<std::string, std::optional<demos::Format>>> formats;
    formats.reserve(demos::format_names.size());
    for (const std::string_view name : demos::format_names) {
        formats.emplace_back(name, static_cast<demos::Format>(formats.size()));
    }
    add_choice(convert, "--format", request.format, formats,
               "Of OUT; by default gmv or bk2 if its name ends so, else scarab");
    add_choice(convert, "--from", request.from, formats, "Of IN; only a game's stream needs it");
    convert.add_flag("--json", request.json, "Print the result as JSON");
    add_stream_options(convert, request);
    convert.callback([&] {
        if (const auto usable = check_usage(request); !usable) {
            throw CLI::ValidationError{usable.error().message};
        }
    });
    return &convert;
}

CLI::App* add_demo_info(CLI::App& demo, DemoInfoRequest& request) {
    CLI::App& info = *demo.add_subcommand("info", "Show a demo's length and setup");
    add_path(info, "FILE", request.file, "A Scarab demo, an input file, GMV or BK2")->required();
    info.add_flag("--json", request.json, "Print the result as JSON");
    return &info;
}

CLI::App* add_unpack(CLI::App& app, UnpackRequest& request) {
    CLI::App& unpack = *app.add_subcommand("unpack", "Unpack a compressed block, or look for them");
    add_path(unpack, "FILE", request.file, "A ROM, or packed data")->required();
    CLI::Option* output =
        add_path(unpack, "-o,--output", request.output, "The new file; - is standard output");
    CLI::Option* at =
        add_number(unpack, "--at", request.at, UINT32_MAX, "Where it starts; hex after 0x or $")
            ->type_name("OFFSET");
    std::vector<std::pair<std::string, std::optional<packed::Format>>> formats;
    formats.reserve(packed::format_names.size());
    for (const std::string_view name : packed::format_names) {
        formats.emplace_back(name, packed::format_named(name));
    }
    add_choice(unpack, "--format", request.format, formats, "RNC needs none");
    const auto take_key = [&](const std::string& text) {
        request.key = packed::parse_key(text);
        if (!request.key) {
            throw CLI::ValidationError{
                "--key", fmt::format("{} is not up to four hex digits", quoted_excerpt(text))};
        }
    };
    CLI::Option* key =
        unpack.add_option_function<std::string>("--key", take_key, "Of RNC")->type_name("HEX");
    CLI::Option* length = add_number(unpack, "--length", request.length, UINT32_MAX,
                                     "Of Saxman that does not begin with its size");
    CLI::Option* scan = unpack.add_flag("--scan")
                            ->description("List the blocks; all but RNC are guesses")
                            ->excludes(output, at, key, length);
    unpack.add_flag("--json", request.json, "Print each block as JSON");
    unpack.callback([&, scan] {
        if (!request.output && scan->empty()) {
            throw CLI::RequiredError{"-o or --scan"};
        }
        if (request.json && request.output == "-") {
            throw CLI::ValidationError{"--json", "cannot share standard output with -o"};
        }
    });
    return &unpack;
}

}  // namespace scarab::cli
