#include "player/frame_checker.hpp"

#include "formats/demos/demo.hpp"

namespace scarab {

u16 FrameChecker::check_of(const MachineState& state) {
    u32 crc = work_ram_.of(state.work_ram);
    crc = z80_ram_.of(state.z80_ram, crc);
    crc = vram_.of(state.vdp.vram, crc);
    const auto add_words = [&](std::span<const u16> words) {
        std::array<u8, sizeof state.vdp.cram> bytes{};
        for (std::size_t i = 0; i < words.size(); ++i) {
            store_be16(&bytes[2 * i], words[i]);
        }
        crc = crc32_of(std::span{bytes}.first(2 * words.size()), crc);
    };
    add_words(state.vdp.cram);
    add_words(state.vdp.vsram);
    return crc & Demo::check_mask;
}

}  // namespace scarab
