// Plain input files: pad lines and nothing else.
#include "base/text.hpp"
#include "formats/demos/codecs.hpp"
#include "formats/demos/pad_lines.hpp"

namespace scarab::demos {

namespace {

Result<> add_input_line(Demo& demo, std::string_view words) {
    const std::string_view first = take_word(words);
    if (first.empty()) {
        return {};
    }
    const auto frame = parse_frame(first);
    if (!frame) {
        return frame.error();
    }
    if (*frame >= Demo::most_frames) {
        return too_many_frames();
    }
    if (auto ascends = check_ascending(*frame, demo.end_frame() - 1); !ascends) {
        return ascends;
    }
    const auto pads = parse_pads(words);
    if (!pads) {
        return pads.error();
    }
    hold_pads_for(demo.pads, *frame);
    demo.pads.push_back(*pads);
    return {};
}

}  // namespace

Result<Demo> parse_input(std::string_view text) {
    Demo demo;
    demo.format = "input";
    demo.holds_last_pads = true;
    LineReader lines{text};
    while (const auto line = lines.next()) {
        if (const auto added = add_input_line(demo, without_comment(*line)); !added) {
            return line_error(lines.number(), added.error());
        }
    }
    if (text.empty()) {
        demo.warnings.emplace_back("the file is empty");
    }
    return demo;
}

std::string input_text(const Demo& demo) {
    std::string text = "# frame, pad 1, pad 2\n";
    Pads held;
    for (std::size_t frame = 0; frame < demo.pads.size(); ++frame) {
        // The last line gives the length.
        if (demo.pads[frame] != held || frame + 1 == demo.pads.size()) {
            held = demo.pads[frame];
            text += pad_line(static_cast<s64>(frame), held) + '\n';
        }
    }
    return text;
}

}  // namespace scarab::demos
