#include "cli/info.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cartridge/rom.hpp"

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
    if (const auto& range = rom.save_ram()) {
        return fmt::format("{} bytes of RAM at ${:06X}-${:06X}{}", capacity(*range), range->first,
                           range->last,
                           range->lanes == ByteLanes::Both
                               ? ""
                               : fmt::format(", {} addresses", lanes_name(range->lanes)));
    }
    return rom.header().save_ram ? "a serial EEPROM, which is not emulated" : "none";
}

std::string describe_container(const RomContainer& container) {
    const std::string_view layout = layout_name(container.layout);
    if (container.archive.empty()) {
        return std::string{layout};
    }
    return fmt::format("{}, in {}{}", layout, container.archive,
                       container.member.empty() ? "" : " as " + container.member);
}

nlohmann::ordered_json text_or_null(const std::string& text) {
    return text.empty() ? nlohmann::ordered_json{} : nlohmann::ordered_json(text);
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
            region_code(header.preferred_region())));
    row("Board", std::string{rom.board_name()});
    row("Save memory", describe_save_memory(rom));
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
                                  {"region", region_code(header.preferred_region())},
                                  {"board", rom.board_name()},
                                  {"save_memory", nullptr}};
    if (const auto& range = rom.save_ram()) {
        result["save_memory"] = {{"kind", "sram"},
                                 {"size", capacity(*range)},
                                 {"first", range->first},
                                 {"last", range->last},
                                 {"lanes", lanes_name(range->lanes)}};
    } else if (header.save_ram) {
        result["save_memory"] = {{"kind", "eeprom"}};
    }
    fmt::print("{}\n", result.dump());
}

}  // namespace

Result<> info(const InfoRequest& request) {
    const auto rom = Rom::load(request.rom);
    if (!rom) {
        return rom.error();
    }
    request.json ? print_json(**rom) : print_text(**rom);
    return {};
}

}  // namespace scarab::cli
