#include "debugger/video/video_state.hpp"

#include <fmt/core.h>

#include "debugger/session.hpp"
#include "machine/machine.hpp"
#include "vdp/picture/sprites.hpp"
#include "vdp/video_memory.hpp"

namespace scarab::debugger::video {

namespace {

void apply_waiting_write(State& state, const vdp::Access& write) {
    const u32 address = write.where.address;
    if (write.where.space == Space::Cram) {
        state.cram[address / 2] = write.value;
    } else if (write.where.space == Space::Vsram) {
        state.vsram[address / 2] = write.value;
    } else {
        vdp::Layer unseen;
        vdp::SpriteUnit sprites{state, unseen};
        for (u32 at = address; at < address + write.size; ++at) {
            state.vram[at] = write.size == 1 ? write.value : byte_in_word(at, write.value);
            sprites.update_cache(at, state.vram[at]);
        }
    }
}

}  // namespace

State state_of(const Inspector& inspector) {
    State state = inspector.machine().state().vdp;
    const vdp::Fifo& fifo = state.fifo;
    for (unsigned age = 0; age < fifo.size; ++age) {
        if (const auto write =
                vdp::write_of(state, fifo.entries[(fifo.head + age) % vdp::Fifo::capacity])) {
            apply_waiting_write(state, *write);
        }
    }
    return state;
}

void draw_fetched_tile(const State& state, u32 tile, bool upper, IndexedPicture& picture, int x,
                       int y, TileLook look) {
    const Registers& registers = state.registers;
    const u32 size = tile_size(registers);
    if (!registers.vram_128k()) {
        picture.draw_tile({&state.vram[tile_address(registers, tile)], size}, x, y, look);
        return;
    }
    // Tiles of double height reach the upper half by their number alone.
    const u32 start = rows_in_line(registers) == 2
                          ? tile * size
                          : tile_address(registers, tile) + (upper ? vdp::vram_size : 0);
    std::array<u8, 64> pattern{};
    for (u32 offset = 0; offset < size; offset += 2) {
        store_be16(&pattern[offset], vdp::fetch_word(state, start + offset));
    }
    picture.draw_tile({pattern.data(), size}, x, y, look);
}

std::vector<u32> colours_of(const State& state, bool shaded) {
    std::vector<u32> colours = colours_of_cram(state.cram);
    if (shaded) {
        for (const Shade shade : {Shade::Shadow, Shade::Highlight}) {
            const std::vector<u32> more = colours_of_cram(state.cram, shade);
            colours.insert(colours.end(), more.begin(), more.end());
        }
    }
    return colours;
}

std::vector<u32> grey_colours(u32 count) {
    std::vector<u32> greys(count);
    for (u32 index = 0; index < count; ++index) {
        const u32 level = index % colours_per_line;
        greys[index] = level == 0 ? 0 : 0xFF00'0000 | level * 0x11'1111;
    }
    return greys;
}

IndexedPicture palettes_picture(const State& state) {
    constexpr int side = 8;
    std::vector<u32> colours = colours_of(state, state.registers.shadow_highlight());
    const auto count = static_cast<int>(colours.size());
    auto picture = IndexedPicture::blank(colours_per_line * side, count / colours_per_line * side,
                                         std::move(colours));
    for (int index = 0; index < count; ++index) {
        picture.colours[index] |= 0xFF00'0000;
        picture.fill({index % colours_per_line * side, index / colours_per_line * side, side, side},
                     static_cast<u8>(index));
    }
    return picture;
}

Result<> set_colour(Session& session, int index, u16 word) {
    std::array<u8, 2> bytes{};
    store_be16(bytes.data(), word & vdp::cram_bits);
    return session.write({Space::Cram, static_cast<u32>(index) * 2}, bytes);
}

std::string attribute_letters(TileName name) {
    return {name.priority() ? 'P' : '.', name.flips_x() ? 'X' : '.', name.flips_y() ? 'Y' : '.'};
}

std::string attributes_text(TileName name) {
    const char* flips = name.flips_x() && name.flips_y() ? "flipped in X and Y"
                        : name.flips_x()                 ? "flipped in X"
                        : name.flips_y()                 ? "flipped in Y"
                                                         : "";
    return !name.priority() ? flips : fmt::format("priority{}{}", *flips != 0 ? ", " : "", flips);
}

std::string colour_text(u32 colour) {
    return fmt::format("#{:06X}", bits<23, 0>(colour));
}

}  // namespace scarab::debugger::video
