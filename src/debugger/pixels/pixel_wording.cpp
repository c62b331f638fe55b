#include <fmt/core.h>

#include <array>

#include "debugger/past/past.hpp"
#include "debugger/pixels/who_drew.hpp"
#include "vdp/picture/cell_row.hpp"

namespace scarab::debugger::pixels {

namespace {

std::string layer_text(const LayerDot& dot) {
    return dot.layer == LayerKind::Sprite ? fmt::format("sprite {}", dot.sprite)
                                          : std::string{layer_name(dot.layer)};
}

std::string tile_text(const LayerDot& dot) {
    static constexpr std::array flips{"", " mirrored", " upside down", " mirrored and upside down"};
    return fmt::format(", tile ${:03X}{}{}", dot.tile, flips[bits<12, 11>(dot.name)],
                       dot.has_priority ? " with priority" : "");
}

std::string shade_text(const Dot& dot) {
    static constexpr std::array shades{"", ", shadowed", ", highlighted"};
    const std::string by = dot.shading_sprite ? " by " + layer_text(*dot.shading_sprite) : "";
    if (dot.shade == Shade::Normal) {
        return by.empty() ? "" : ", lifted out of shadow" + by;
    }
    return shades[static_cast<std::size_t>(dot.shade)] + by;
}

std::string rom_place(const Inspector& inspector, const RomSource& rom, u32 back = 0) {
    const Location where{Space::M68k, rom.where.address - back};
    return inspector.describe(where) + (rom.offset == rom.where.address
                                            ? ""
                                            : fmt::format(" (offset ${:X})", rom.offset - back));
}

// `back` leads from the byte that was followed to the start of the thing.
std::string rom_text(const Inspector& inspector, const Provenance& provenance,
                     std::string_view thing, u32 back) {
    if (!provenance.rom) {
        return "";
    }
    const RomSource& rom = *provenance.rom;
    if (rom.is_plain) {
        return fmt::format("The {} is in the ROM at {}.", thing, rom_place(inspector, rom, back));
    }
    if (const auto& package = rom.package) {
        return fmt::format("The {} is in the ROM, packed as {} at {}: at ${:X} of its {} bytes.",
                           thing, format_name(package->format), inspector.describe(package->start),
                           package->position, package->unpacked.size());
    }
    return fmt::format("This part of the {} was {} the ROM at {}{}.", thing,
                       rom.is_copy ? "copied from" : "computed, with other values, from",
                       rom_place(inspector, rom),
                       rom.read_from && *rom.read_from != rom.where
                           ? ", by code that began to read at " + inspector.describe(*rom.read_from)
                           : "");
}

Answer section_answer(const Past& past, const Provenance& provenance, std::string heading,
                      std::string remark) {
    Answer answer = answer_of(past, provenance.steps);
    answer.heading = std::move(heading);
    answer.remark = std::move(remark);
    for (Answer::Row& row : answer.rows) {
        row.depth = 0;
    }
    if (const std::size_t count = provenance.steps_left_out; count != 0) {
        answer.rows.insert(answer.rows.end() - 1,
                           {{}, fmt::format("(and {} more step{})", count, count == 1 ? "" : "s")});
    }
    return answer;
}

}  // namespace

std::string_view layer_name(LayerKind layer) {
    static constexpr std::array names{"the backdrop", "plane B", "plane A", "the window", "sprite"};
    return names[static_cast<std::size_t>(layer)];
}

std::string summary_of(const PixelOrigin& origin) {
    const Dot& dot = origin.dot;
    std::string text = "It is " + layer_text(dot.shown);
    text += dot.is_blanked ? ", as the display is blanked there" : "";
    text += dot.shown.layer != LayerKind::Backdrop ? tile_text(dot.shown) : "";
    text += fmt::format(", colour {} of line {} (${:04X}){}.", dot.shown.colour % 16,
                        dot.shown.colour / 16, origin.colour_value, shade_text(dot));
    for (const LayerDot& layer : dot.covered) {
        text += &layer == &dot.covered.front() ? " It covers " : " and ";
        text += layer_text(layer) + (&layer == &dot.covered.back() ? "." : "");
    }
    if (!origin.is_certain) {
        text +=
            " The picture shows another colour, so a write during this line, or the debug "
            "register, had a part in it.";
    }
    return text;
}

std::vector<Section> sections_of(const Past& past, const PixelOrigin& origin) {
    const Inspector& inspector = past.present().inspector;
    const LayerDot& shown = origin.dot.shown;
    std::vector<Section> sections;
    if (origin.pattern && origin.placing) {
        const bool is_sprite = shown.layer == LayerKind::Sprite;
        sections.push_back({Section::Topic::Tile,
                            section_answer(past, *origin.pattern, "The tile's pixels",
                                           rom_text(inspector, *origin.pattern, "tile",
                                                    shown.byte_address - shown.tile_address))});
        sections.push_back(
            {Section::Topic::Placing,
             section_answer(past, *origin.placing, is_sprite ? "The sprite's X" : "The cell",
                            is_sprite ? "" : rom_text(inspector, *origin.placing, "cell", 0))});
    }
    sections.push_back(
        {Section::Topic::Colour, section_answer(past, origin.colour, "The colour",
                                                rom_text(inspector, origin.colour, "colour", 0))});
    return sections;
}

}  // namespace scarab::debugger::pixels
