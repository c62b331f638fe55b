#include "debugger/commands/picture_export.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "debugger/video/png_export.hpp"
#include "debugger/video/screen.hpp"
#include "debugger/video/sprites.hpp"
#include "debugger/video/tiles.hpp"
#include "debugger/video/vram_map.hpp"

namespace scarab::debugger::commands {

namespace {

Result<IndexedPicture> game_for_export(const Session& session, Arguments& arguments) {
    vdp::HiddenLayers hidden;
    if (arguments.take_keyword("without")) {
        for (bool took_one = true; took_one;) {
            took_one = false;
            for (const video::Layer& layer : video::all_layers) {
                if (arguments.take_keyword(layer.word)) {
                    hidden.*layer.hidden = took_one = true;
                }
            }
        }
        if (!hidden.any()) {
            return Error{"LAYERS are a, b, window and sprites"};
        }
    }
    return video::indexed_screen(video::picture_without(session, hidden),
                                 video::state_behind_picture(session));
}

Result<IndexedPicture> picture_for_export(const Session& session, const std::string& what,
                                          Arguments& arguments) {
    const video::State state = video::state_of(session.inspector());
    for (const video::Plane plane : video::all_planes) {
        if (what == video::plane_word(plane)) {
            return video::plane_picture(state, plane);
        }
    }
    if (what == "tiles") {
        const s64 line =
            arguments.number_or(static_cast<s64>(video::TilePalette::AsUsed), {"N", 0, 3});
        return video::tiles_picture(state, static_cast<video::TilePalette>(line), 16);
    }
    if (what == "sprites") {
        const video::SpriteList list = video::sprites_of(state);
        const s64 number = arguments.number_or(-1, {"N", 0, std::ssize(list.table) - 1});
        return number < 0 ? video::sprite_sheet(state, list)
                          : video::sprite_picture(state, list.table[number]);
    }
    if (what == "palettes") {
        return video::palettes_picture(state);
    }
    if (what == "vram-map") {
        return video::vram_map_of(state).picture();
    }
    if (what == "game") {
        return game_for_export(session, arguments);
    }
    return Error{fmt::format("{} is not game, a, b, window, tiles, sprites, palettes or vram-map",
                             quoted_excerpt(what))};
}

}  // namespace

Result<Report> export_viewer(Session& session, Arguments& arguments) {
    const std::string what = to_lower(arguments.word("what to export"));
    const std::filesystem::path file = arguments.file();
    const auto picture = picture_for_export(session, what, arguments);
    if (const auto read = arguments.finish(); !read && (picture || file.empty())) {
        return read.error();
    }
    if (const auto saved = picture ? export_png(session, *picture, file) : picture.error();
        !saved) {
        return saved.error();
    }
    return Report{
        fmt::format("Saved {} by {} pixels to {}.", picture->width, picture->height, file.string()),
        {{"file", file.string()},
         {"width", picture->width},
         {"height", picture->height},
         {"colours", picture->colours.size()}}};
}

}  // namespace scarab::debugger::commands
