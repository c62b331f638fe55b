#include "debugger/video/register_fields.hpp"

#include <fmt/core.h>

#include "debugger/inspection/vdp_commands.hpp"
#include "debugger/origins/questions.hpp"
#include "debugger/past/past.hpp"
#include "debugger/session.hpp"

namespace scarab::debugger::video {

namespace {

using Words = std::string;

Words off_or_on(const Registers& /*registers*/, u32 value) {
    return value != 0 ? "on" : "off";
}

Words vram_words(u32 address) {
    return fmt::format("${:04X}", address);
}

Words upper_half(const Registers& registers, u32 value) {
    return value != 0 && registers.vram_128k() ? "upper 64 KB" : "lower 64 KB";
}

Words no_meaning(const Registers& /*registers*/, u32 /*value*/) {
    return "unused";
}

Words plane_extent(const Registers& /*registers*/, u32 value) {
    return std::array{"32 cells", "64 cells", "forbidden", "128 cells"}[value];
}

Words window_extent(u8 value, int unit, int whole, const char* before, const char* after) {
    const int boundary = static_cast<int>(bits<4, 0>(value)) * unit;
    if (boundary == 0 || boundary >= whole) {
        return (boundary == 0) == bit<7>(value) ? "all" : "none";
    }
    return fmt::format("{} {}", bit<7>(value) ? after : before, boundary);
}

Words dma_length_words(const Registers& registers, u32 /*value*/) {
    const u32 length = registers.dma_length() == 0 ? 0x10000 : registers.dma_length();
    return fmt::format("{} {}{}", length,
                       registers.dma_kind() == vdp::DmaKind::FromBus ? "word" : "byte",
                       length == 1 ? "" : "s");
}

Words dma_source_words(const Registers& registers, u32 /*value*/) {
    switch (registers.dma_kind()) {
        case vdp::DmaKind::FromBus: return fmt::format("${:06X}", registers.dma_bus_address());
        case vdp::DmaKind::Copy: return "vram:" + vram_words(registers.dma_source_counter());
        default: return "the data port";
    }
}

// clang-format off
constexpr auto vdp_register_fields = std::to_array<RegisterField>({
    {0, 5, 5, "blank_left_column", "Blank left column", off_or_on},
    {0, 4, 4, "line_interrupt", "Line interrupt", off_or_on},
    {0, 2, 2, "full_colour", "Colours", [](const Registers&, u32 value) -> Words { return value != 0 ? "512" : "8"; }},
    {0, 1, 1, "latch_hv_counter", "Latch HV counter", off_or_on},
    {1, 7, 7, "vram_128k", "VRAM", [](const Registers&, u32 value) -> Words { return value != 0 ? "128 KB" : "64 KB"; }},
    {1, 6, 6, "display", "Display", off_or_on},
    {1, 5, 5, "frame_interrupt", "Frame interrupt", off_or_on},
    {1, 4, 4, "dma", "DMA", off_or_on},
    {1, 3, 3, "v30", "Height", [](const Registers& all, u32) { return fmt::format("{} lines", all.height()); }},
    {1, 2, 2, "mode_5", "Mode", [](const Registers&, u32 value) -> Words { return value != 0 ? "5, Genesis" : "4, Master System"; }},
    {2, 6, 3, "plane_a", "Plane A", [](const Registers& all, u32) { return vram_words(all.name_table_address(vdp::Plane::A)); }},
    {3, 6, 1, "window", "Window", [](const Registers& all, u32) { return vram_words(all.window_table_address()); }},
    {4, 3, 0, "plane_b", "Plane B", [](const Registers& all, u32) { return vram_words(all.name_table_address(vdp::Plane::B)); }},
    {5, 7, 0, "sprite_table", "Sprite table", [](const Registers& all, u32) { return vram_words(all.sprite_table_address()); }},
    {6, 5, 5, "sprite_tiles", "Sprite tiles", upper_half},
    {7, 5, 0, "backdrop", "Backdrop", [](const Registers&, u32 value) { return fmt::format("line {}, colour {}", value / 16, value % 16); }},
    {8, 7, 0, "mode_4_x", "Mode 4 scroll X", no_meaning},
    {9, 7, 0, "mode_4_y", "Mode 4 scroll Y", no_meaning},
    {10, 7, 0, "line_counter", "Line counter", [](const Registers& all, u32 value) -> Words {
         return value == 0 ? "every line" : static_cast<int>(value) > all.height() ? "never runs out" : fmt::format("every {} lines", value + 1); }},
    {11, 3, 3, "external_interrupt", "Port interrupt", off_or_on},
    {11, 2, 2, "vertical_scroll", "Vertical scroll", [](const Registers&, u32 value) -> Words { return value != 0 ? "by 16 pixels" : "whole plane"; }},
    {11, 1, 0, "horizontal_scroll", "Horizontal scroll", [](const Registers&, u32 value) -> Words {
         return std::array{"whole plane", "8 lines repeated", "by 8 lines", "by line"}[value]; }},
    {12, 7, 7, "fast_clock", "Dot clock", [](const Registers&, u32 value) -> Words { return value != 0 ? "for 40 cells" : "for 32 cells"; }},
    {12, 3, 3, "shadow_highlight", "Shadow/highlight", off_or_on},
    {12, 2, 1, "interlace", "Interlace", [](const Registers&, u32 value) -> Words {
         return std::array{"off", "mode 1, same rows", "off (forbidden)", "mode 2, double rows"}[value]; }},
    {12, 0, 0, "h40", "Width", [](const Registers& all, u32) { return fmt::format("{} cells, {} pixels", all.width() / 8, all.width()); }},
    {13, 6, 0, "scroll_table", "Scroll table", [](const Registers& all, u32) { return vram_words(all.scroll_table_address()); }},
    {14, 4, 4, "plane_b_tiles", "Plane B tiles", upper_half},
    {14, 0, 0, "plane_a_tiles", "Plane A tiles", upper_half},
    {15, 7, 0, "increment", "Increment", [](const Registers&, u32 value) { return fmt::format("{} byte{}", value, value == 1 ? "" : "s"); }},
    {16, 5, 4, "plane_height", "Plane height", plane_extent},
    {16, 1, 0, "plane_width", "Plane width", plane_extent},
    {17, 7, 0, "window_x", "Window columns", [](const Registers& all, u32 value) { return window_extent(value, 16, all.width(), "left of X", "from X"); }},
    {18, 7, 0, "window_y", "Window lines", [](const Registers& all, u32 value) { return window_extent(value, 8, all.height(), "above line", "from line"); }},
    {19, 7, 0, "dma_length_low", "DMA length, low", dma_length_words},
    {20, 7, 0, "dma_length_high", "DMA length, high", dma_length_words},
    {21, 7, 0, "dma_source_low", "DMA source, low", dma_source_words},
    {22, 7, 0, "dma_source_middle", "DMA source, mid", dma_source_words},
    {23, 7, 0, "dma_source_high", "DMA kind, source", [](const Registers& all, u32 value) -> Words {
         return all.dma_kind() == vdp::DmaKind::Fill ? "fill" : (all.dma_kind() == vdp::DmaKind::Copy ? "copy from " : "from ") + dma_source_words(all, value); }},
});
// clang-format on

std::string listed_if_set(std::initializer_list<std::pair<bool, const char*>> flags) {
    std::string words;
    for (const auto& [is_set, word] : flags) {
        words += is_set ? (words.empty() ? "" : ", ") + std::string{word} : "";
    }
    return words.empty() ? "none" : words;
}

// As the two words that would set it up.
std::string data_port_text(const vdp::Command& command) {
    if (command.half_written) {
        return "half of a command";
    }
    if (bits<1, 0>(command.code) == 2) {
        return "closed by a register";
    }
    return vdp_long_text(bits<1, 0>(command.code) << 30 | bits<13, 0>(command.address) << 16 |
                         bits<3, 2>(command.code) << 4 | bits<16, 14>(command.address));
}

}  // namespace

std::span<const RegisterField> register_fields() {
    return vdp_register_fields;
}

std::vector<StatusFact> status_of(const State& state) {
    const vdp::Beam& beam = state.beam;
    const char* field = beam.interlace == vdp::Interlace::Off ? ""
                        : beam.odd_field                      ? ", odd"
                                                              : ", even";
    return {
        {"beam", "Beam",
         fmt::format("line {}{}{}", beam.v, field, beam.in_vblank ? ", blank" : "")},
        {"data_port", "Data port", data_port_text(state.command)},
        {"fifo", "FIFO", fmt::format("{} of {} words", state.fifo.size, vdp::Fifo::capacity)},
        {"transfer", "DMA",
         state.dma.running     ? "running"
         : state.dma.requested ? "awaits its word"
                               : "idle"},
        {"pending", "Pending interrupts",
         listed_if_set(
             {{state.frame_interrupt_pending, "frame"}, {state.line_interrupt_pending, "line"}})},
        {"sprite_flags", "Sprite flags",
         listed_if_set(
             {{state.sprites.overflow, "overflow"}, {state.sprites.collision, "collision"}})},
    };
}

Result<> set_vdp_register(Session& session, unsigned index, s64 value) {
    return session.assign(fmt::format("m68k.vdp{}", index), value);
}

std::optional<Site> last_register_write(Past& past, unsigned index) {
    return who_caused(past, past.present().moment, [&](const Event& event) {
        return event.kind == Event::Kind::VdpRegister && event.where.address == index;
    });
}

}  // namespace scarab::debugger::video
