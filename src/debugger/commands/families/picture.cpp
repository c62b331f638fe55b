#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "debugger/commands/inquiry.hpp"
#include "debugger/commands/picture_export.hpp"
#include "debugger/commands/wording.hpp"
#include "debugger/video/register_fields.hpp"
#include "debugger/video/scrolling.hpp"
#include "debugger/video/sprites.hpp"
#include "debugger/video/tiles.hpp"
#include "debugger/video/vram_map.hpp"

namespace scarab::debugger::commands {

namespace {

std::string vram_text(u32 address) {
    return address_text({Space::Vram, address});
}

std::optional<video::Plane> take_plane(Arguments& arguments) {
    for (const video::Plane plane : video::all_planes) {
        if (arguments.take_keyword(video::plane_word(plane))) {
            return plane;
        }
    }
    return std::nullopt;
}

Json::Members with_tile_name(Json::Members json, const video::State& state, TileName name) {
    json.insert(json.end(), {{"name", name.word},
                             {"tile", name.tile()},
                             {"tile_address", video::tile_address(state.registers, name.tile())},
                             {"palette", name.line()},
                             {"priority", name.priority()},
                             {"flip_x", name.flips_x()},
                             {"flip_y", name.flips_y()}});
    return json;
}

Json::Members plane_cell_json(const video::Cell& cell) {
    return {{"plane", video::plane_word(cell.plane)},
            {"column", cell.column},
            {"row", cell.row},
            {"address", cell.address}};
}

Report plane_cell_report(const video::State& state, const video::Cell& cell) {
    const std::string attributes = video::attributes_text(cell.name);
    return {fmt::format("{}, cell {}, {} at {} is ${:04X}: tile ${:03X} at {}, palette {}{}{}.",
                        video::plane_title(cell.plane), cell.column, cell.row,
                        vram_text(cell.address), cell.name.word, cell.name.tile(),
                        vram_text(video::tile_address(state.registers, cell.name.tile())),
                        cell.name.line(), attributes.empty() ? "" : ", ", attributes),
            with_tile_name(plane_cell_json(cell), state, cell.name)};
}

// Each joined with the one above it where both the screen and the plane go straight on.
Json::List visible_json(const std::vector<video::Stretch>& stretches) {
    std::vector<std::pair<video::Stretch, int>> blocks;
    for (const video::Stretch& next : stretches) {
        const auto above = std::find_if(blocks.rbegin(), blocks.rend(), [&](const auto& block) {
            const auto& [first, height] = block;
            return first.x == next.x && first.length == next.length && first.y + height == next.y &&
                   first.plane_x == next.plane_x && first.plane_y + height == next.plane_y;
        });
        if (above != blocks.rend()) {
            ++above->second;
        } else {
            blocks.emplace_back(next, 1);
        }
    }
    Json::List list;
    for (const auto& [first, height] : blocks) {
        list.emplace_back(Json::Members{{"x", first.x},
                                        {"y", first.y},
                                        {"width", first.length},
                                        {"height", height},
                                        {"plane_x", first.plane_x},
                                        {"plane_y", first.plane_y}});
    }
    return list;
}

Report planes_report(const Session& session, const video::State& state,
                     std::span<const video::Plane> planes) {
    std::optional<video::Scrolling> raster;
    session.glance([&](Past& past) { raster = video::raster_scrolling(past); });
    const video::Scrolling scrolling = raster ? *raster : video::scrolling_of(state);
    Rows rows;
    Json::List list;
    for (const video::Plane plane : planes) {
        const video::PlaneShape shape = video::shape_of(state.registers, plane);
        const u32 table = shape.table % vdp::vram_size;
        rows.push_back({video::plane_title(plane), vram_text(table),
                        fmt::format("{} by {} cells", shape.columns, shape.rows),
                        video::scrolling_text(scrolling, state.registers, plane)});
        Json::List names;
        for (int cell = 0; cell < shape.columns * shape.rows; ++cell) {
            names.emplace_back(
                video::cell_at(state, plane, cell % shape.columns, cell / shape.columns).name.word);
        }
        list.emplace_back(Json::Members{
            {"plane", video::plane_word(plane)},
            {"address", table},
            {"columns", shape.columns},
            {"rows", shape.rows},
            {"cell_height", shape.cell_height},
            {"visible", visible_json(video::stretches_of(scrolling, state.registers, plane))},
            {"names", names}});
    }
    return {
        in_columns(rows) +
            (raster ? "The scrolling changed during the last frame, and is given as that was drawn."
                    : ""),
        {{"planes", list}, {"as_drawn", raster.has_value()}}};
}

Result<Report> show_planes(Session& session, Arguments& arguments) {
    const video::State state = video::state_of(session.inspector());
    const std::optional<video::Plane> plane = take_plane(arguments);
    std::optional<video::Cell> cell;
    if (plane && !arguments.empty()) {
        const video::PlaneShape shape = video::shape_of(state.registers, *plane);
        const auto column = static_cast<int>(arguments.number({"COLUMN", 0, shape.columns - 1}));
        const auto row = static_cast<int>(arguments.number({"ROW", 0, shape.rows - 1}));
        cell = video::cell_at(state, *plane, column, row);
    }
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    if (cell) {
        return plane_cell_report(state, *cell);
    }
    return plane ? planes_report(session, state, {&*plane, 1})
                 : planes_report(session, state, video::all_planes);
}

Report one_tile_report(const video::State& state, u32 tile) {
    const u32 address = video::tile_address(state.registers, tile);
    const video::TileUsers users = video::users_of(state, tile);
    std::string text =
        fmt::format("Tile ${:03X} at {} is used by {}.\n", tile, vram_text(address), users.text());
    Json::List pixels;
    for (int row = 0; row < video::tile_height(state.registers); ++row) {
        const std::string digits =
            fmt::format("{:08X}", load_be32(&state.vram[address + row * bytes_per_tile_row]));
        text += digits + '\n';
        pixels.emplace_back(digits);
    }
    Json::List cells;
    for (const video::Cell& cell : users.cells) {
        cells.emplace_back(plane_cell_json(cell));
    }
    return {text,
            {{"tile", tile},
             {"address", address},
             {"pixels", pixels},
             {"cells", cells},
             {"sprites", Json::List(users.sprites.begin(), users.sprites.end())}}};
}

Report tiles_in_use_report(const video::State& state) {
    const std::vector<video::TileUse> uses = video::tile_uses(state);
    Rows rows;
    Json::List ranges;
    for (u32 first = 0, end = 1; first < uses.size(); first = end++) {
        const video::TileUse use = uses[first];
        while (end < uses.size() && uses[end] == use) {
            ++end;
        }
        if (!use.in_plane && !use.in_sprite) {
            continue;
        }
        const u32 address = video::tile_address(state.registers, first);
        rows.push_back({fmt::format("${:03X}", first), vram_text(address),
                        counted(end - first, "tile"), fmt::format("palette {}", use.line),
                        !use.in_sprite ? "planes"
                        : use.in_plane ? "planes and sprites"
                                       : "sprites"});
        ranges.emplace_back(Json::Members{{"tile", first},
                                          {"address", address},
                                          {"count", end - first},
                                          {"palette", use.line},
                                          {"in_plane", use.in_plane},
                                          {"in_sprite", use.in_sprite}});
    }
    return {in_columns(rows),
            {{"tile_height", video::tile_height(state.registers)}, {"ranges", ranges}}};
}

Result<Report> show_tiles(Session& session, Arguments& arguments) {
    const video::State state = video::state_of(session.inspector());
    const s64 tile = arguments.number_or(-1, {"TILE", 0, video::tile_count(state.registers) - 1});
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    return tile < 0 ? tiles_in_use_report(state) : one_tile_report(state, static_cast<u32>(tile));
}

Result<Report> show_palettes(Session& session, Arguments& arguments) {
    const s64 changed = arguments.number_or(-1, {"INDEX", 0, vdp::cram_words - 1});
    const s64 value = changed < 0 ? 0 : arguments.number({"VALUE", 0, 0xFFFF});
    Result<> done = arguments.finish();
    if (done && changed >= 0) {
        done = video::set_colour(session, static_cast<int>(changed), static_cast<u16>(value));
    }
    if (!done) {
        return done.error();
    }
    const video::State state = video::state_of(session.inspector());
    std::string text;
    Json::List colours;
    for (unsigned index = 0; index < vdp::cram_words; ++index) {
        const u16 word = state.cram[index];
        if (index % colours_per_line == 0) {
            text += fmt::format("{}{} ", index == 0 ? "" : "\n", index / colours_per_line);
        }
        text += fmt::format(" {:03X}", word);
        const auto in = [&](Shade shade) { return bits<23, 0>(colour_of_cram(word, shade)); };
        colours.emplace_back(Json::Members{{"value", word},
                                           {"normal", in(Shade::Normal)},
                                           {"shadow", in(Shade::Shadow)},
                                           {"highlight", in(Shade::Highlight)}});
    }
    const u8 backdrop = state.registers.backdrop();
    return Report{fmt::format("{}\nThe backdrop is line {}, colour {}.", text,
                              backdrop / colours_per_line, backdrop % colours_per_line),
                  {{"colours", colours},
                   {"backdrop", backdrop},
                   {"shadow_highlight", state.registers.shadow_highlight()}}};
}

Json sprite_entry_json(const video::State& state, const video::Sprite& sprite) {
    return with_tile_name({{"number", sprite.number},
                           {"address", sprite.address},
                           {"x", sprite.area.x},
                           {"y", sprite.area.y},
                           {"width", sprite.area.width},
                           {"height", sprite.area.height},
                           {"link", sprite.link},
                           {"linked", sprite.linked},
                           {"on_screen", sprite.on_screen},
                           {"stale", sprite.stale},
                           {"lines_dropped", sprite.rows_dropped},
                           {"lines_masked", sprite.rows_masked}},
                          state, sprite.name);
}

std::string sprite_overflows_text(const video::SpriteList& list) {
    std::string text;
    const auto& loads = list.loads;
    for (std::size_t first = 0, end = 1; first < loads.size(); first = end++) {
        while (end < loads.size() && loads[end] == loads[first]) {
            ++end;
        }
        if (loads[first].overflows) {
            text += fmt::format("Overflow on {}: {}.\n",
                                end - first == 1 ? fmt::format("line {}", first)
                                                 : fmt::format("lines {} to {}", first, end - 1),
                                list.text_of(loads[first]));
        }
    }
    return text;
}

Result<Report> show_sprites(Session& session, Arguments& arguments) {
    const bool all = arguments.take_keyword("all");
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    const video::State state = video::state_of(session.inspector());
    const video::SpriteList list = video::sprites_of(state);
    Rows rows{{"#", "X", "Y", "Size", "Tile", "Palette", "Flags", "Link", ""}};
    Json::List sprites;
    for (const int number : list.listed(all)) {
        const video::Sprite& sprite = list.table[number];
        rows.push_back({std::to_string(number), std::to_string(sprite.area.x),
                        std::to_string(sprite.area.y),
                        fmt::format("{}x{}", sprite.area.width, sprite.area.height),
                        fmt::format("${:03X}", sprite.name.tile()),
                        std::to_string(sprite.name.line()), video::attribute_letters(sprite.name),
                        std::to_string(sprite.link), video::remark_on(sprite)});
        sprites.push_back(sprite_entry_json(state, sprite));
    }
    Json::List lines;
    for (const video::SpriteLoad& load : list.loads) {
        lines.emplace_back(Json::Members{{"sprites", load.sprites},
                                         {"pixels", load.pixels},
                                         {"overflows", load.overflows},
                                         {"masked", load.masked}});
    }
    return Report{in_columns(rows) + (list.loops ? "The links run in a loop.\n" : "") +
                      sprite_overflows_text(list),
                  {{"sprites", sprites},
                   {"loops", list.loops},
                   {"most_sprites", list.most_sprites},
                   {"most_pixels", list.most_pixels},
                   {"lines", lines}}};
}

// Of all of them if `only` is negative.
Report vdp_registers_report(const video::State& state, s64 only) {
    const video::Registers& registers = state.registers;
    Rows rows;
    Json::Members fields;
    std::optional<unsigned> last;
    for (const video::RegisterField& field : video::register_fields()) {
        if (only >= 0 && field.index != only) {
            continue;
        }
        const bool is_first = std::exchange(last, field.index) != field.index;
        rows.push_back({is_first ? fmt::format("vdp{}", field.index) : "",
                        is_first ? fmt::format("${:02X}", registers.raw[field.index]) : "",
                        field.title, field.text(registers)});
        fields.emplace_back(field.key, Json::Members{{"register", field.index},
                                                     {"value", field.value_in(registers)},
                                                     {"text", field.text(registers)}});
    }
    Json::Members status;
    for (const video::StatusFact& fact : video::status_of(state)) {
        if (only < 0) {
            rows.push_back({"", "", fact.title, fact.text});
        }
        status.emplace_back(fact.key, fact.text);
    }
    return {in_columns(rows),
            {{"registers", Json::List(registers.raw.begin(), registers.raw.end())},
             {"fields", fields},
             {"status", status}}};
}

Result<Report> show_vdp_registers(Session& session, Arguments& arguments) {
    const s64 index = arguments.number_or(-1, {"N", 0, video::Registers::count - 1});
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    const Report words = vdp_registers_report(video::state_of(session.inspector()), index);
    if (index < 0) {
        return words;
    }
    return inquire(session, "Searching", [&session, words, index](Past& past) {
        const auto site = video::last_register_write(past, static_cast<unsigned>(index));
        Report report = words;
        report.text += site
                           ? fmt::format("The game last wrote it at {}.", site_text(session, *site))
                           : "The timeline has no write to it by the game.";
        report.json.emplace_back("written", site ? Json{site_json(session, *site)} : Json{});
        return report;
    });
}

Json::List vram_ranges_json(const std::vector<video::VramRange>& ranges) {
    Json::List list;
    for (const video::VramRange& range : ranges) {
        Json::List uses;
        for (const video::Use use : video::all_uses) {
            if (range.uses.has(use)) {
                uses.emplace_back(video::use_word(use));
            }
        }
        list.emplace_back(
            Json::Members{{"address", range.address}, {"length", range.size}, {"uses", uses}});
    }
    return list;
}

Result<Report> show_vram_map(Session& session, Arguments& arguments) {
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    const video::VramMap map = video::vram_map_of(video::state_of(session.inspector()));
    Rows rows;
    Json::List uses;
    for (const video::Use use : video::all_uses) {
        const std::optional<u32> table = map.address_of(use);
        rows.push_back({video::use_title(use), table ? vram_text(*table) : "",
                        counted(map.size_of(use), "byte")});
        uses.emplace_back(Json::Members{{"use", video::use_word(use)},
                                        {"address", table ? Json{*table} : Json{}},
                                        {"length", map.size_of(use)}});
    }
    std::string text = in_columns(rows);
    const std::vector<video::VramRange> overlaps = map.overlaps();
    for (const video::VramRange& range : overlaps) {
        text += fmt::format("{} overlap at {}, for {}.\n", range.uses.text(),
                            vram_text(range.address), counted(range.size, "byte"));
    }
    return Report{text + (overlaps.empty() ? "Nothing overlaps." : ""),
                  {{"uses", uses},
                   {"ranges", vram_ranges_json(map.ranges())},
                   {"overlaps", vram_ranges_json(overlaps)}}};
}

constexpr std::array picture_commands{
    Command{.name = "planes",
            .usage = "[a|b|window [COLUMN ROW]]",
            .summary = "Show where the planes lie and how they are scrolled, or one cell",
            .run = show_planes},
    Command{.name = "tiles",
            .usage = "[TILE]",
            .summary = "List the tiles in use, or show one with what uses it",
            .run = show_tiles},
    Command{.name = "palettes",
            .usage = "[INDEX VALUE]",
            .summary = "Show the 64 colours, or change one",
            .details = "VALUE is a word of CRAM, such as $00E for red.",
            .run = show_palettes},
    Command{
        .name = "sprites",
        .usage = "[all]",
        .summary = "List the sprites, and the lines that have too many",
        .details =
            "They are in the order of their links, front first; all adds the rest of the table. "
            "The flags are priority and the flips in X and Y.",
        .run = show_sprites},
    Command{.name = "vdp-registers",
            .usage = "[N]",
            .summary = "Show the VDP's registers in words, or one with its last writer",
            .details = "They are vdp0 to vdp23 in expressions: \"set vdp7 = $20\" changes one.",
            .run = show_vdp_registers},
    Command{.name = "vram-map",
            .summary = "Show what VRAM is used as, and where that overlaps",
            .run = show_vram_map},
    Command{.name = "save-png",
            .usage = "game|a|b|window|tiles|sprites|palettes|vram-map FILE [N|without LAYERS]",
            .summary = "Save a viewer's picture as an indexed PNG",
            .details =
                "N is the palette line for tiles, or the one sprite to save. The game can be "
                "saved without any of a, b, window and sprites.",
            .run = export_viewer},
};

}  // namespace

Family picture_family() {
    return {"Picture", picture_commands};
}

}  // namespace scarab::debugger::commands
