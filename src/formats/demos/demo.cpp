#include "formats/demos/demo.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "formats/archive.hpp"
#include "formats/demos/codecs.hpp"
#include "formats/demos/pad_lines.hpp"

namespace scarab {

namespace demos {

namespace {

bool looks_native(std::string_view text) {
    LineReader lines{text};
    while (const auto line = lines.next()) {
        std::string_view words = without_comment(*line);
        if (const std::string_view first = take_word(words); !first.empty()) {
            // A file may be cut short even inside its signature.
            return native_signature.starts_with(to_lower(first));
        }
    }
    return false;
}

Result<Demo> parse_by_content(std::span<const u8> bytes) {
    std::string_view text = text_of(bytes);
    if (text.starts_with(gmv_signature)) {
        return parse_gmv(bytes);
    }
    if (is_archive(bytes)) {
        return parse_bk2(bytes);
    }
    text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    text.remove_suffix(text.ends_with('\x1A') ? 1 : 0);
    if (looks_native(text)) {
        return parse_native(text);
    }
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        return Error{"not plain text (if it is UTF-16, save it as UTF-8)"};
    }
    auto input = parse_input(text);
    if (text.find('\0') != std::string_view::npos ||
        (!input && text.find_first_of("\x7F\xFF") != std::string_view::npos)) {
        return Error{
            "not a Scarab demo, an input file, GMV or BK2 (for a game's own stream, see "
            "`scarab demo convert --from`)"};
    }
    return input;
}

}  // namespace

Result<Demo> parse_any(std::span<const u8> bytes) {
    auto demo = parse_by_content(bytes);
    if (!demo) {
        return demo;
    }
    if (has_six_buttons(*demo)) {
        demo->pad_buttons = 6;
    }
    if (demo->needs_gens_state) {
        demo->warnings.emplace_back(
            "it needs a Gens save state, which Scarab cannot load, so it plays from power-on");
    }
    return demo;
}

bool has_six_buttons(const Demo& demo) {
    if (demo.pad_buttons) {
        return *demo.pad_buttons == 6;
    }
    return std::ranges::any_of(demo.buttons_used().players, &Buttons::needs_six);
}

Error too_many_frames() {
    return Error{fmt::format("longer than the limit of {} frames (24 hours)", Demo::most_frames)};
}

Result<Demo> with_file_name(Result<Demo> demo, const std::filesystem::path& path) {
    if (!demo) {
        return file_error(path, demo.error().message);
    }
    for (std::string& warning : demo->warnings) {
        warning = file_error(path, warning).message;
    }
    return demo;
}

}  // namespace demos

std::string Demo::device_in(std::size_t port) const {
    const PortDevice device = ports.devices[port];
    return fmt::format("{}{}", device_name(device),
                       pads_on(device) == 0 ? "" : std::to_string(pad_buttons.value_or(3)));
}

Pads Demo::buttons_used() const {
    Pads used;
    for (const Pads& frame : pads) {
        for (std::size_t player = 0; player < most_pads; ++player) {
            used[player].mask |= frame[player].mask;
        }
        used.mouse = {std::max<s16>(used.mouse.x, static_cast<s16>(std::abs(frame.mouse.x))),
                      std::max<s16>(used.mouse.y, static_cast<s16>(std::abs(frame.mouse.y))),
                      static_cast<u8>(used.mouse.buttons | frame.mouse.buttons)};
    }
    return used;
}

Result<Demo> read_demo(const std::filesystem::path& path) {
    const auto bytes = read_file(path, demos::size_limit);
    if (!bytes) {
        return bytes.error();
    }
    return demos::with_file_name(demos::parse_any(*bytes), path);
}

}  // namespace scarab
