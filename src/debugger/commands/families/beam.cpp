#include <fmt/core.h>

#include "debugger/commands/answer_report.hpp"
#include "debugger/commands/inquiry.hpp"
#include "debugger/past/past.hpp"
#include "debugger/pixels/who_drew.hpp"

namespace scarab::debugger::commands {

namespace {

using pixels::LayerDot;
using pixels::LayerKind;

Json::Members layer_dot_json(const LayerDot& dot) {
    const auto unless_backdrop = [&](u32 value) {
        return dot.layer != LayerKind::Backdrop ? Json{value} : Json{};
    };
    return {{"layer", word_for(dot.layer, {"backdrop", "plane-b", "plane-a", "window", "sprite"})},
            {"sprite", dot.layer == LayerKind::Sprite ? Json{dot.sprite} : Json{}},
            {"tile", unless_backdrop(dot.tile)},
            {"tile_address", unless_backdrop(dot.tile_address)},
            {"name", unless_backdrop(dot.name)},
            {"name_address", unless_backdrop(dot.name_address)},
            {"priority", dot.has_priority},
            {"colour", dot.colour}};
}

Json provenance_json(const Session& session, const Past& past,
                     const std::optional<pixels::Provenance>& provenance) {
    if (!provenance) {
        return {};
    }
    Json rom;
    if (const auto& source = provenance->rom) {
        Json package;
        if (const auto& found = source->package) {
            package = Json::Members{{"address", found->start.address},
                                    {"format", format_name(found->format)},
                                    {"position", found->position}};
        }
        rom = Json::Members{
            {"address", source->where.address},
            {"offset", source->offset},
            {"label", null_if_empty(session.inspector().label_of(source->where))},
            {"how", source->is_plain  ? "plain"
                    : source->is_copy ? "copied"
                                      : "computed"},
            {"read_from", source->read_from ? Json{source->read_from->address} : Json{}},
            {"packed", package}};
    }
    return Json::Members{{"chain", chain_json(session, past, provenance->steps)},
                         {"left_out", provenance->steps_left_out},
                         {"rom", rom}};
}

Report pixel_report(const Session& session, const Past& past, const pixels::PixelOrigin& origin) {
    std::string text = fmt::format("Pixel {},{} of frame {}. {}\n", origin.x, origin.y,
                                   origin.frame, summary_of(origin));
    for (const pixels::Section& section : sections_of(past, origin)) {
        text += '\n' + answer_text(session, section.answer);
        text += text.ends_with('\n') ? "" : "\n";
    }
    Json::List covered;
    for (const LayerDot& layer : origin.dot.covered) {
        covered.emplace_back(layer_dot_json(layer));
    }
    return {text, Json::Members{{"x", origin.x}, {"y", origin.y}, {"frame", origin.frame}} +
                      layer_dot_json(origin.dot.shown) +
                      Json::Members{
                          {"colour_value", origin.colour_value},
                          {"rgb", origin.rgb},
                          {"shade", word_for(origin.dot.shade, {"normal", "shadow", "highlight"})},
                          {"certain", origin.is_certain},
                          {"covered", covered},
                          {"tile_origin", provenance_json(session, past, origin.pattern)},
                          {"placing_origin", provenance_json(session, past, origin.placing)},
                          {"colour_origin", provenance_json(session, past, origin.colour)}}};
}

Result<Report> ask_who_drew(Session& session, Arguments& arguments) {
    const auto x = static_cast<int>(arguments.number({"X", 0, 319}));
    const auto y = static_cast<int>(arguments.number({"Y", 0, 479}));
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    return inquire(session, "Following the pixel back",
                   [=, &session](Past& past) -> Result<Report> {
                       const auto origin = pixels::who_drew(past, x, y);
                       if (!origin) {
                           return origin.error();
                       }
                       return pixel_report(session, past, *origin);
                   });
}

constexpr std::array beam_commands{
    Command{.name = "who-drew",
            .usage = "X Y",
            .summary = "Show what made a pixel of the picture, back to the ROM",
            .details = "Its layer, tile and colour, and for each of the tile's pixels, the cell or "
                       "sprite, and the colour, the code or DMA that put it there.",
            .run = ask_who_drew},
};

}  // namespace

Family beam_family() {
    return {"Pixels", beam_commands};
}

}  // namespace scarab::debugger::commands
