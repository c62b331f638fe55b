// Reads the format that docs/demo-format.md specifies.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "formats/demos/codecs.hpp"
#include "formats/demos/native_header.hpp"
#include "formats/demos/pad_lines.hpp"

namespace scarab::demos {

namespace {

class NativeReader {
public:
    explicit NativeReader(std::string_view text) : text_{text}, lines_{text} {
        demo_.format = "scarab";
    }

    Result<Demo> read() && {
        while (const auto line = lines_.next()) {
            const auto added = add_line(*line);
            // What is wrong with a last, unfinished line is that the rest is missing.
            if (!added && part_ != Part::Ended && is_unfinished(*line)) {
                return cut_short(
                    fmt::format("delete line {}, which is unfinished, and add", lines_.number()));
            }
            if (!added) {
                return line_error(lines_.number(), added.error());
            }
        }
        if (part_ != Part::Ended) {
            return cut_short("add");
        }
        if (demo_.first_frame != 0 && demo_.state.empty()) {
            return Error{fmt::format("it starts at frame {}, but has no \"state\" lines",
                                     demo_.first_frame)};
        }
        demo_.edited = digest_ != native_digest(demo_);
        return std::move(demo_);
    }

private:
    enum class Part : u8 { Signature, Header, Frames, Ended };

    [[nodiscard]] bool is_unfinished(std::string_view line) const {
        return line.data() + line.size() == text_.data() + text_.size();
    }

    // One past the last frame that any line has spoken of.
    [[nodiscard]] s64 frames_seen() const {
        return std::max(last_frame_ + 1, demo_.first_frame + std::ssize(demo_.checks));
    }

    [[nodiscard]] Error cut_short(std::string_view remedy) const {
        if (part_ == Part::Signature || (part_ == Part::Header && !demo_.state.empty())) {
            return Error{"the file is cut short, inside its header"};
        }
        return Error{fmt::format(
            "the file is cut short: it has no whole \"end\" line; to play what is there, {} the "
            "line \"end {}\"",
            remedy, frames_seen())};
    }

    Result<> add_line(std::string_view line) {
        std::string_view words = without_comment(line);
        const std::string first = to_lower(take_word(words));
        if (first.empty()) {
            return {};
        }
        if (part_ == Part::Signature) {
            return read_signature(first, trimmed(words));
        }
        if (part_ == Part::Ended) {
            return Error{"only comments may follow the \"end\" line"};
        }
        if (first == "end") {
            return read_end(words, is_unfinished(line));
        }
        if (part_ == Part::Header && !is_decimal_digit(first[0])) {
            return header_.read(first, line.substr(words.data() - line.data()), demo_);
        }
        part_ = Part::Frames;
        return add_frame_line(first, words);
    }

    Result<> read_signature(std::string_view first, std::string_view rest) {
        const auto version = whole_number<u32>(take_word(rest));
        if (first != native_signature || !version || *version == 0) {
            return Error{fmt::format("expected \"{} {}\"", native_signature, native_version)};
        }
        part_ = Part::Header;
        if (*version > u32{native_version}) {
            part_ = Part::Ended;
            return Error{fmt::format(
                "the demo is of version {}, from a newer Scarab; this one reads up to version {}",
                *version, native_version)};
        }
        return {};
    }

    [[nodiscard]] Result<s64> frame_in_range(std::string_view word, s64 most_past_start) const {
        auto frame = parse_frame(word);
        if (frame && *frame < demo_.first_frame) {
            return Error{
                fmt::format("frame {} is before the start, frame {}", *frame, demo_.first_frame)};
        }
        if (frame && *frame - demo_.first_frame > most_past_start) {
            return too_many_frames();
        }
        return frame;
    }

    Result<> add_frame_line(std::string_view frame_word, std::string_view words) {
        const auto frame = frame_in_range(frame_word, Demo::most_frames - 1);
        if (!frame) {
            return frame.error();
        }
        std::string_view arguments = words;
        const std::string kind = to_lower(take_word(arguments));
        if (kind == "check") {
            return add_checks(*frame, arguments);
        }
        if (auto ascends = check_ascending(*frame, last_frame_); !ascends) {
            return ascends;
        }
        auto added = kind == "cheats"  ? add_cheats(*frame, arguments)
                     : kind == "reset" ? add_reset(*frame, arguments)
                                       : add_pads(*frame, words);
        if (added) {
            last_frame_ = *frame;
        }
        return added;
    }

    Result<> add_pads(s64 frame, std::string_view words) {
        const auto pads = parse_pads(words);
        if (!pads) {
            return pads.error();
        }
        hold_pads_for(demo_.pads, frame - demo_.first_frame);
        demo_.pads.push_back(*pads);
        return {};
    }

    Result<> add_reset(s64 frame, std::string_view words) {
        if (!take_word(words).empty()) {
            return Error{"nothing may follow \"reset\""};
        }
        demo_.resets.insert(frame);
        return {};
    }

    Result<> add_cheats(s64 frame, std::string_view words) {
        if (trimmed(words).empty()) {
            return Error{"\"cheats\" takes codes, or - for none"};
        }
        std::vector<Cheat> cheats;
        for (auto code = take_word(words); !code.empty(); code = take_word(words)) {
            if (++codes_ > most_cheat_codes) {
                return Error{
                    fmt::format("more than the limit of {} cheat codes", most_cheat_codes)};
            }
            if (code == "-") {
                continue;
            }
            auto cheat = parse_cheat(code);
            if (!cheat) {
                return cheat.error();
            }
            cheats.push_back(std::move(*cheat));
        }
        demo_.cheats[frame] = std::move(cheats);
        return {};
    }

    Result<> add_checks(s64 frame, std::string_view words) {
        std::vector<u16> checks;
        if (auto read = append_hex_numbers(words, 3, checks); !read) {
            return read;
        }
        const s64 next = demo_.first_frame + std::ssize(demo_.checks);
        if (frame == next && !checks_broken_) {
            demo_.checks.insert(demo_.checks.end(), checks.begin(), checks.end());
        } else if (!std::exchange(checks_broken_, true)) {
            demo_.warnings.push_back(fmt::format(
                "line {}: these checks do not follow on from the last, so frames from {} on are "
                "not checked",
                lines_.number(), next));
        }
        return {};
    }

    Result<> read_end(std::string_view words, bool unfinished) {
        const auto end = frame_in_range(take_word(words), Demo::most_frames);
        if (!end) {
            return end.error();
        }
        const std::string_view digest = trimmed(words);
        digest_ = digest.size() == 8 ? whole_number<u32>(digest, 16) : std::nullopt;
        if (!digest_ && (!digest.empty() || (unfinished && *end < frames_seen()))) {
            return Error{"\"end\" takes a frame number, then a digest of eight hex digits or none"};
        }
        end_at(*end);
        part_ = Part::Ended;
        return {};
    }

    void end_at(s64 end) {
        if (last_frame_ > end) {
            demo_.warnings.push_back(
                fmt::format("it ends at frame {}, so the lines for later frames are ignored", end));
        }
        hold_pads_for(demo_.pads, end - demo_.first_frame);
        demo_.checks.resize(std::min(demo_.checks.size(), demo_.pads.size()));
        demo_.resets.erase(demo_.resets.lower_bound(end), demo_.resets.end());
        demo_.cheats.erase(demo_.cheats.lower_bound(end), demo_.cheats.end());
    }

    std::string_view text_;
    LineReader lines_;
    HeaderReader header_;
    Demo demo_;
    Part part_ = Part::Signature;
    s64 last_frame_ = -1;  // of pads, resets and cheats
    std::size_t codes_ = 0;
    bool checks_broken_ = false;
    std::optional<u32> digest_;
};

}  // namespace

Result<Demo> parse_native(std::string_view text) {
    return NativeReader{text}.read();
}

}  // namespace scarab::demos
