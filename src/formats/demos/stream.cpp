#include "formats/demos/stream.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "formats/demos/codecs.hpp"

namespace scarab::demos {

namespace {

std::optional<Button> button_at_bit(const StreamLayout& layout, unsigned bit) {
    const std::size_t index = button_letters.find(layout.bits[bit]);
    return index == std::string_view::npos ? std::nullopt
                                           : std::optional{static_cast<Button>(index)};
}

Buttons buttons_in_byte(u8 byte, const StreamLayout& layout) {
    Buttons buttons;
    for (unsigned bit = 0; bit < 8; ++bit) {
        const auto button = button_at_bit(layout, bit);
        if (button && ((byte >> bit & 1) != 0) == layout.pressed) {
            buttons.press(*button);
        }
    }
    return buttons;
}

u8 byte_of_buttons(Buttons buttons, const StreamLayout& layout) {
    u8 byte = 0;
    for (unsigned bit = 0; bit < 8; ++bit) {
        const char role = layout.bits[bit];
        const auto button = button_at_bit(layout, bit);
        const bool held = button && buttons.held(*button);
        if (role == '1' || (role != '0' && held == layout.pressed)) {
            byte |= 1U << bit;
        }
    }
    return byte;
}

// A pair lasts one frame more than its count. The game takes one from the first count before it
// starts, in eight bits.
s64 frames_of_run(u8 count, bool first) {
    return static_cast<u8>(count - (first ? 1 : 0)) + 1;
}

Bytes runs_of(std::span<const u8> frames) {
    Bytes pairs;
    for (const u8 byte : frames) {
        if (!pairs.empty() && pairs[pairs.size() - 2] == byte && pairs.back() < 0xFF) {
            ++pairs.back();
        } else {
            pairs.insert(pairs.end(), {byte, static_cast<u8>(pairs.empty() ? 1 : 0)});
        }
    }
    return pairs;
}

}  // namespace

Result<std::string> parse_stream_bits(std::string_view text) {
    std::string bits;
    for (const u8 letter : text) {
        const auto role = static_cast<char>(std::toupper(letter));
        const bool is_button = button_letters.find(role) != std::string_view::npos;
        if (is_button ? bits.find(role) == std::string::npos
                      : role == '0' || role == '1' || role == '-') {
            bits += role;
        }
    }
    if (text.size() != 8 || bits.size() != 8) {
        return Error{
            fmt::format("{} is not eight bits, from bit 0: letters of {} once each, 0, 1 or -",
                        quoted_excerpt(text), button_letters)};
    }
    return bits;
}

Result<Demo> parse_stream(std::span<const u8> bytes, const StreamLayout& layout,
                          const StreamPlace& place) {
    const s64 start = place.start.value_or(0);
    if (start > Demo::most_frames) {
        return too_many_frames();
    }
    Demo demo;
    demo.pads.resize(start);
    const s64 end = start + place.frames.value_or(Demo::most_frames + 1);
    const std::size_t step = layout.runs ? 2 : 1;
    std::size_t at = 0;
    for (; at + step <= bytes.size() && bytes[at] != layout.stop && demo.end_frame() < end;
         at += step) {
        const s64 frames = layout.runs ? frames_of_run(bytes[at + 1], at == 0) : 1;
        Pads pads;
        pads[place.port] = buttons_in_byte(bytes[at], layout);
        demo.pads.resize(std::min(demo.end_frame() + frames, end), pads);
        if (demo.end_frame() > Demo::most_frames) {
            return too_many_frames();
        }
    }
    if (at == 0) {
        demo.warnings.emplace_back("the stream has no frames");
    }
    if (demo.end_frame() < end && layout.runs && at < bytes.size()) {
        demo.warnings.emplace_back("its last byte is half a pair, and is ignored");
    }
    if (demo.end_frame() < end && layout.stop && at == bytes.size()) {
        demo.warnings.push_back(fmt::format("no byte ${:02X} ends the stream", *layout.stop));
    }
    return demo;
}

Result<Bytes> stream_bytes(const Demo& demo, const StreamLayout& layout, const StreamPlace& place) {
    const s64 start = place.start.value_or(demo.first_frame);
    if (start < demo.first_frame || start > demo.end_frame()) {
        return Error{fmt::format("frame {} is outside the demo, which runs from {} to {}", start,
                                 demo.first_frame, demo.end_frame())};
    }
    const s64 end = std::min(start + place.frames.value_or(Demo::most_frames), demo.end_frame());
    Bytes bytes;
    for (s64 frame = start; frame < end; ++frame) {
        bytes.push_back(byte_of_buttons(demo.pads[frame - demo.first_frame][place.port], layout));
        if (bytes.back() == layout.stop) {
            return Error{fmt::format("the buttons of frame {} make ${:02X}, which ends the stream",
                                     frame, *layout.stop)};
        }
    }
    if (layout.stop) {
        bytes.push_back(*layout.stop);
    }
    return layout.runs ? runs_of(bytes) : bytes;
}

}  // namespace scarab::demos
