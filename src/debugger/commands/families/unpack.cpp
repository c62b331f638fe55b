#include <fmt/format.h>

#include "debugger/commands/inquiry.hpp"
#include "debugger/commands/wording.hpp"
#include "debugger/digging/exports.hpp"
#include "debugger/digging/graphics.hpp"
#include "debugger/video/png_export.hpp"

namespace scarab::debugger::commands {

namespace {

digging::Spot take_spot(const Session& session, Arguments& arguments) {
    const auto spot = digging::spot_named(session.inspector(), arguments.location());
    if (!spot) {
        arguments.fail(spot.error());
    }
    return spot ? *spot : digging::Spot{};
}

// A format's name, with "key N" or "length N" after it.
packed::Request take_packing(Arguments& arguments) {
    packed::Request request{.format = packed::format_named(arguments.next_word())};
    if (request.format) {
        arguments.take_keyword(format_name(*request.format));
    }
    if (arguments.take_keyword("key")) {
        request.key = arguments.number({"the key", 0, 0xFFFF});
    } else if (arguments.take_keyword("length")) {
        request.length = arguments.number({"the length", 1, packed::unpacked_limit});
    }
    return request;
}

// The memory itself, unless a format follows its address.
digging::Material take_material(const Session& session, Arguments& arguments) {
    digging::Material material{take_spot(session, arguments)};
    if (packed::format_named(arguments.next_word())) {
        auto block = unpack_at(session.inspector(), material.spot, take_packing(arguments));
        if (block) {
            material.unpacked = std::make_shared<const Bytes>(std::move(block->bytes));
        } else {
            arguments.fail(block.error());
        }
    }
    return material;
}

bool take_palette_choice(const Session& session, Arguments& arguments,
                         digging::PaletteChoice& palette) {
    using Kind = digging::PaletteChoice::Kind;
    if (arguments.take_keyword("line")) {
        palette = {Kind::Cram, static_cast<int>(arguments.number({"the line", 0, 3}))};
    } else if (arguments.take_keyword("palette")) {
        palette = {Kind::Memory, 0, take_spot(session, arguments)};
    } else {
        return false;
    }
    return true;
}

Result<Report> unpack_block(Session& session, Arguments& arguments) {
    const digging::Spot spot = take_spot(session, arguments);
    const packed::Request request = take_packing(arguments);
    const auto file = arguments.take_keyword("to") ? std::optional{arguments.file()} : std::nullopt;
    if (const auto read = arguments.finish(); !read) {
        return Error{fmt::format(
            "{}{}", read.error().message,
            read.error().message.starts_with("unexpected") && !request.format
                ? fmt::format("; FORMAT is one of {}", fmt::join(packed::format_names, ", "))
                : "")};
    }
    const auto block = unpack_at(session.inspector(), spot, request);
    if (!block) {
        return block.error();
    }
    if (const auto saved = file ? digging::export_bytes(session, block->bytes, *file) : Result<>{};
        !saved) {
        return saved.error();
    }
    Json::Members json = place_json(session, spot.name());
    json.insert(json.end(), {{"format", format_name(block->format)},
                             {"packed_size", block->packed_size},
                             {"size", block->bytes.size()},
                             {"file", file ? Json{file->string()} : Json{}}});
    return Report{
        fmt::format("{}: {} of {} unpack to {}{}.", session.inspector().describe(spot.name()),
                    counted(static_cast<s64>(block->packed_size), "byte"),
                    format_name(block->format), block->bytes.size(),
                    file ? ", saved to " + file->string() : ""),
        json};
}

Report packed_blocks_report(const Session& session, std::span<const packed::Find> finds) {
    Rows rows;
    Json::List list;
    for (const packed::Find& find : finds) {
        const Location where{Space::M68k, static_cast<u32>(find.offset)};
        const std::string label = session.inspector().name_at(where);
        rows.push_back({address_text(where), std::string{format_name(find.format)},
                        fmt::format("{} -> {} bytes", find.packed_size, find.size),
                        find.is_guess()  ? "guess"
                        : find.needs_key ? "needs a key"
                                         : "",
                        label});
        list.emplace_back(Json::Members{{"offset", find.offset},
                                        {"label", null_if_empty(label)},
                                        {"format", format_name(find.format)},
                                        {"packed_size", find.packed_size},
                                        {"size", find.size},
                                        {"guess", find.is_guess()},
                                        {"needs_key", find.needs_key}});
    }
    return {rows.empty() ? "No packed blocks were found." : in_columns(rows), {{"blocks", list}}};
}

Result<Report> scan_for_packed_blocks(Session& session, Arguments& arguments) {
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    return inquire(session, "Scanning", [&session](Past& past) {
        const digging::FlatRom rom{session.inspector()};
        return packed_blocks_report(session, scan_rom(rom, past));
    });
}

Result<Report> export_graphics(Session& session, Arguments& arguments) {
    const digging::Material material = take_material(session, arguments);
    const u32 length =
        material.unpacked ? material.size() : arguments.number({"LENGTH", 1, material.size()});
    const std::filesystem::path file = arguments.file();
    SheetLayout layout;
    digging::Material tiles = digging::vram_material(session.inspector());
    digging::PaletteChoice palette;
    std::optional<s64> width;
    for (bool goes_on = true; goes_on;) {
        if (arguments.take_keyword("map")) {
            layout.is_map = true;
        } else if (arguments.take_keyword("width")) {
            width = arguments.number({"the width", 1, SheetLayout::most_columns});
        } else if (arguments.take_keyword("tall")) {
            layout.tall = static_cast<int>(arguments.number({"tall", 1, SheetLayout::tallest}));
        } else if (arguments.take_keyword("base")) {
            layout.base = static_cast<int>(arguments.number({"the base", -0xFFFF, 0xFFFF}));
        } else if (arguments.take_keyword("tiles")) {
            tiles = take_material(session, arguments);
            layout.is_map = true;
        } else {
            goes_on = take_palette_choice(session, arguments, palette);
        }
    }
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    layout.columns = static_cast<int>(width.value_or(layout.is_map ? 40 : 16));
    const auto picture =
        draw_material(session.inspector(), material, 0, length, layout, tiles, palette);
    if (const auto saved = picture ? export_png(session, *picture, file) : picture.error();
        !saved) {
        return saved.error();
    }
    return Report{
        fmt::format("Saved {} by {} pixels to {}.", picture->width, picture->height, file.string()),
        {{"file", file.string()}, {"width", picture->width}, {"height", picture->height}}};
}

std::string chopper_area_text(const PixelArea& area) {
    return fmt::format("{}x{} at {},{}", area.width, area.height, area.x, area.y);
}

Report chopper_table_report(std::span<const u8> rom, const chopper::Table& table) {
    Rows rows;
    Json::List frames;
    for (const u32 offset : table.frames) {
        const chopper::Frame frame = chopper::read_frame(rom, offset).value();
        frames.emplace_back(digging::chopper_json(frame, rows.size()));
        rows.push_back({std::to_string(rows.size()), address_text({Space::M68k, offset}),
                        counted(std::ssize(frame.parts), "part"), chopper_area_text(frame.bounds()),
                        "collision " + chopper_area_text(frame.collision)});
    }
    return {fmt::format("{} in the table at ${:06X}\n{}", counted(std::ssize(rows), "frame"),
                        table.offset, in_columns(rows)),
            {{"table", table.offset}, {"frames", frames}}};
}

Report chopper_frame_report(const chopper::Frame& frame, std::size_t number) {
    Rows rows;
    for (const chopper::Part& part : frame.parts) {
        rows.push_back({fmt::format("part {}", rows.size()), chopper_area_text(part.area),
                        fmt::format("tiles ${:06X}", part.tiles)});
    }
    return {fmt::format("Frame {} at ${:06X}: {}, collision {}\n{}", number, frame.offset,
                        chopper_area_text(frame.bounds()), chopper_area_text(frame.collision),
                        in_columns(rows, "  ")),
            digging::chopper_json(frame, number)};
}

Report export_chopper_frames(Session& session, const chopper::Table& table,
                             const std::vector<u32>& colours, const std::filesystem::path& folder) {
    return inquire(session, "Exporting", [=, &session](Past& past) -> Result<Report> {
        const digging::FlatRom rom{session.inspector()};
        const auto saved =
            digging::export_chopper(session, rom.bytes(), table, colours, folder, past);
        if (!saved) {
            return saved.error();
        }
        return Report{fmt::format("Saved {} and frames.json in {}.",
                                  counted(std::ssize(table.frames), "frame"), folder.string()),
                      {{"folder", folder.string()}, {"count", table.frames.size()}}};
    });
}

Result<Report> show_chopper(Session& session, Arguments& arguments) {
    std::optional<std::size_t> number;
    std::optional<u32> table_offset;
    std::optional<std::filesystem::path> path;
    digging::PaletteChoice palette;
    while (!arguments.empty()) {
        if (arguments.take_keyword("to")) {
            path = arguments.file();
        } else if (arguments.take_keyword("table")) {
            table_offset = arguments.number({"the table's address", 0, 0xFFFFFFFF});
        } else if (take_palette_choice(session, arguments, palette)) {
            continue;
        } else if (!number) {
            number = arguments.number({"N", 0, chopper::most_frames});
        } else {
            break;
        }
    }
    const digging::FlatRom rom{session.inspector()};
    const Result<> read = arguments.finish();
    const auto table = read ? chopper::read_table(rom.bytes(), table_offset) : read.error();
    if (!table) {
        return table.error();
    }
    const std::vector<u32> colours = colours_of(session.inspector(), palette);
    if (!number) {
        return path ? export_chopper_frames(session, *table, colours, *path)
                    : chopper_table_report(rom.bytes(), *table);
    }
    if (*number >= table->frames.size()) {
        return Error{fmt::format("the frames are numbered 0 to {}", table->frames.size() - 1)};
    }
    const chopper::Frame frame = chopper::read_frame(rom.bytes(), table->frames[*number]).value();
    Report report = chopper_frame_report(frame, *number);
    if (path) {
        const IndexedPicture picture = draw_frame(rom.bytes(), frame, frame.bounds(), colours);
        if (const auto saved = export_png(session, picture, *path); !saved) {
            return saved.error();
        }
        report.text += fmt::format("Saved it to {}.", path->string());
        report.json.emplace_back("file", path->string());
    }
    return report;
}

constexpr std::array unpack_commands{
    Command{.name = "unpack",
            .usage = "ADDR [FORMAT] [key N|length N] [to FILE]",
            .summary = "Unpack a block, and tell its sizes or save it",
            .details = "FORMAT is rnc1, rnc2, kosinski, kosinski-moduled, nemesis, enigma, saxman, "
                       "aplib or lz4w; RNC needs none. The key is RNC's, and the length is for "
                       "Saxman that does not begin with its size.",
            .run = unpack_block},
    Command{.name = "scan",
            .summary = "Look for packed blocks in the ROM",
            .details = "RNC is known by its header and checksums. Any other find is a guess.",
            .run = scan_for_packed_blocks},
    Command{.name = "graphics",
            .usage = "ADDR LENGTH|FORMAT FILE [map] [width N] [tall N] [line N|palette ADDR] "
                     "[tiles ADDR [FORMAT]] [base N]",
            .summary = "Save memory or a packed block as a PNG of tiles or of a map",
            .details = "The width is in cells. With \"tall\", tiles fill columns of that many, as "
                       "a sprite's do. The colours are greys, a line of CRAM, or CRAM words at an "
                       "address. A map's tiles are VRAM's unless \"tiles\" names others, and the "
                       "base is added to each of its words.",
            .run = export_graphics},
    Command{.name = "chopper",
            .usage = "[N] [to FILE] [table ADDR] [line N|palette ADDR]",
            .summary = "List or export Chopper sprite frames",
            .details = "With N, it shows that frame's parts and collision box, and \"to\" saves it "
                       "as a PNG. Without N, \"to\" names a folder for all the frames.",
            .run = show_chopper},
};

}  // namespace

Family unpack_family() {
    return {"Packed data and graphics", unpack_commands};
}

}  // namespace scarab::debugger::commands
