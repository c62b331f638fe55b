#include "cli/info.hpp"

#include <fmt/format.h>

#include "cartridge/rom.hpp"
#include "cli/json_line.hpp"
#include "ym2612/model.hpp"

namespace scarab::cli {

namespace {

using cartridge::Rom;

std::vector<std::string_view> region_codes(const RomHeader& header) {
    std::vector<std::string_view> codes;
    for (const Region region : header.regions) {
        codes.push_back(region_code(region));
    }
    return codes;
}

std::string_view lanes_name(ByteLanes lanes) {
    return std::array{"both", "even", "odd"}[static_cast<unsigned>(lanes)];
}

u32 capacity(const cartridge::SaveRamRange& range) {
    return range.lanes == ByteLanes::Both ? range.span() : range.span() / 2;
}

std::string describe_save_memory(const Rom& rom) {
    const cartridge::Board& board = rom.board();
    if (board.eeprom != nullptr) {
        return fmt::format("{} bytes in a serial EEPROM, {}", board.eeprom->size,
                           board.eeprom->name);
    }
    if (board.ram == cartridge::RamWiring::Undeclared) {
        return "none declared; RAM answers at $200000-$20FFFF in case the game has some";
    }
    if (const auto& range = rom.save_ram()) {
        return fmt::format("{} bytes of RAM at ${:06X}-${:06X}{}", capacity(*range), range->first,
                           range->last,
                           range->lanes == ByteLanes::Both
                               ? ""
                               : fmt::format(", {} addresses", lanes_name(range->lanes)));
    }
    return "none";
}

nlohmann::ordered_json save_memory_json(const Rom& rom) {
    if (const cartridge::EepromChip* chip = rom.board().eeprom) {
        return {{"kind", "eeprom"}, {"size", chip->size}, {"chip", chip->name}};
    }
    const auto& range = rom.save_ram();
    if (!range) {
        return nullptr;
    }
    return {{"kind", "sram"},
            {"size", capacity(*range)},
            {"first", range->first},
            {"last", range->last},
            {"lanes", lanes_name(range->lanes)}};
}

int pad_buttons(const Rom& rom) {
    return rom.prefers_six_buttons() ? 6 : 3;
}

std::string_view fm_name(const Rom& rom) {
    return model_name(rom.prefers_ym3438() ? ym2612::Model::Ym3438 : ym2612::Model::Ym2612);
}

// The keys of the JSON whose values the table of games has a say in.
std::vector<std::string_view> known_keys(const cartridge::KnownGame& game) {
    std::vector<std::string_view> keys;
    for (const auto& [key, known] :
         {std::pair{"board", !game.board.empty() || game.zeroed_save_ram},
          {"save_memory", game.save_ram_size != 0},
          {"region", game.region.has_value()},
          {"pad", game.pad_buttons.has_value()},
          {"fm", game.fm.has_value()}}) {
        if (known) {
            keys.emplace_back(key);
        }
    }
    return keys;
}

std::string describe_known_game(const cartridge::KnownGame& game) {
    std::string facts = fmt::to_string(fmt::join(known_keys(game), ", "));
    std::ranges::replace(facts, '_', ' ');
    return facts.empty() ? std::string{game.title} : fmt::format("{}: {}", game.title, facts);
}

std::string describe_container(const RomContainer& container) {
    const std::string_view layout = layout_name(container.layout);
    if (container.archive.empty()) {
        return std::string{layout};
    }
    return fmt::format("{}, in {}{}", layout, container.archive,
                       container.member.empty() ? "" : " as " + container.member);
}

void print_text(const Rom& rom) {
    const auto row = [](std::string_view name, const std::string& value) {
        fmt::print("{:<16}{}\n", name, value.empty() ? "-" : value);
    };
    const RomHeader& header = rom.header();
    const u16 sum = compute_checksum(rom.file());
    row("Title", header.title());
    row("Domestic title", header.domestic_title);
    row("System", header.system);
    row("Copyright", header.copyright);
    row("Serial", header.serial);
    row("Devices", header.devices);
    row("Container", describe_container(rom.container()));
    row("Size", fmt::format("{} bytes", rom.file().size()));
    row("Checksum", sum == header.checksum
                        ? fmt::format("${:04X}, matches", sum)
                        : fmt::format("${:04X} in the header; the words add up to ${:04X}",
                                      header.checksum, sum));
    row("Regions",
        fmt::format(
            "{} (runs as {})",
            header.regions.empty() ? "none" : fmt::to_string(fmt::join(region_codes(header), " ")),
            region_code(rom.preferred_region())));
    row("Board", fmt::format("{}: {}", rom.board_name(), rom.board().description));
    row("Save memory", describe_save_memory(rom));
    if (const auto& upper = rom.locked_on()) {
        row("Locked on", upper->title());
    }
    row("Pad", fmt::format("{} buttons", pad_buttons(rom)));
    row("FM chip", std::string{fm_name(rom)});
    row("In the table",
        rom.known_game() != nullptr ? describe_known_game(*rom.known_game()) : "no");
}

void print_json(const Rom& rom) {
    const RomHeader& header = rom.header();
    nlohmann::ordered_json result{{"title", header.title()},
                                  {"domestic_title", header.domestic_title},
                                  {"system", header.system},
                                  {"copyright", header.copyright},
                                  {"serial", header.serial},
                                  {"devices", header.devices},
                                  {"layout", layout_name(rom.container().layout)},
                                  {"archive", text_or_null(rom.container().archive)},
                                  {"member", text_or_null(rom.container().member)},
                                  {"size", rom.file().size()},
                                  {"checksum", header.checksum},
                                  {"computed_checksum", compute_checksum(rom.file())},
                                  {"regions", region_codes(header)},
                                  {"region", region_code(rom.preferred_region())},
                                  {"board", rom.board_name()},
                                  {"save_memory", save_memory_json(rom)},
                                  {"locked_on", nullptr},
                                  {"pad", pad_buttons(rom)},
                                  {"fm", fm_name(rom)},
                                  {"known_game", nullptr}};
    if (const auto& upper = rom.locked_on()) {
        result["locked_on"] = {{"title", upper->title()}, {"serial", upper->serial}};
    }
    if (const cartridge::KnownGame* game = rom.known_game()) {
        result["known_game"] = {{"title", game->title}, {"knows", known_keys(*game)}};
    }
    print_json_line(result);
}

}  // namespace

Result<> info(const InfoRequest& request) {
    const auto rom = Rom::load(request.rom, {}, overrides_of(request.choices));
    if (!rom) {
        return rom.error();
    }
    request.json ? print_json(**rom) : print_text(**rom);
    return {};
}

}  // namespace scarab::cli
