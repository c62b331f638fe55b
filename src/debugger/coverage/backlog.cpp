#include "debugger/coverage/backlog.hpp"

#include <utility>

#include "formats/field_file.hpp"
#include "player/playhead.hpp"

namespace scarab::debugger::coverage {

namespace {

constexpr s64 take_version = 1;
constexpr s64 longest_take = s64{1} << 31;
// The pads, and the mouse's x, y and buttons.
constexpr std::size_t numbers_in_pads = most_pads + 3;

std::vector<Pads> pads_of_take(FieldReader& in) {
    const auto numbers = in.list<s16>("input");
    std::vector<Pads> all(numbers.size() / numbers_in_pads);
    auto next = numbers.begin();
    const auto movement = [&] {
        return std::clamp<s16>(*next++, -MouseInput::farthest, MouseInput::farthest);
    };
    for (Pads& pads : all) {
        for (Buttons& buttons : pads.players) {
            buttons.mask = bits<11, 0>(*next++);
        }
        pads.mouse.x = movement();
        pads.mouse.y = movement();
        pads.mouse.buttons = bits<3, 0>(*next++);
    }
    return all;
}

}  // namespace

Bytes take_file(const Take& take) {
    std::vector<s16> input;
    for (const Pads& pads : take.pads) {
        for (const Buttons buttons : pads.players) {
            input.push_back(static_cast<s16>(buttons.mask));
        }
        input.insert(input.end(), {pads.mouse.x, pads.mouse.y, pads.mouse.buttons});
    }
    FieldWriter out;
    out.put_number("play", take_version);
    out.put_number("first", take.first);
    out.put_number("end", take.end);
    out.put<u8>("state", state_file(*take.start));
    out.put<s16>("input", input);
    return out.file();
}

Result<Take> read_take(const std::filesystem::path& file, bool whole) {
    const auto bytes = read_file(file, state_size_limit);
    if (!bytes) {
        return bytes.error();
    }
    auto in = FieldReader::open(*bytes);
    if (!in) {
        return file_error(file, in.error().message);
    }
    Take take;
    static_cast<void>(in->number("play", {take_version, take_version}));
    take.first = in->number("first", {0, longest_take});
    take.end = in->number("end", {take.first, longest_take});
    take.file = file;
    take.frames_in_file = take.frames();
    if (whole && !in->error()) {
        auto state = parse_state_file(in->list<u8>("state"));
        if (!state) {
            return file_error(file, state.error().message);
        }
        take.start = std::move(*state);
        take.pads = pads_of_take(*in);
        const s64 frame = take.start->machine.schedule.frame;
        if (frame > take.first || frame + std::ssize(take.pads) != take.end) {
            in->fail("input", "has the wrong length");
        }
    }
    return in->error() ? Result<Take>{file_error(file, in->error()->message)} : std::move(take);
}

bool is_newer_take(const std::filesystem::path& file) {
    const auto bytes = read_file(file, state_size_limit);
    if (!bytes) {
        return false;
    }
    auto in = FieldReader::open(*bytes);
    return in ? in->number("play", {0, longest_take}) > take_version
              : FieldReader::is_newer(*bytes);
}

void Backlog::follow(const Playhead& playhead) {
    const Timeline& timeline = playhead.timeline();
    if (auto root = timeline.root().keyframe; root != present_.root) {
        close();
        std::swap(present_, earlier_);
        if (root != present_.root) {
            present_ = {std::move(root), timeline.rewrites(), timeline.first_frame()};
        }
        doubted_ = present_.end;
    }
    const Moment& latest = timeline.latest();
    if (std::exchange(present_.rewrites, timeline.rewrites()) != timeline.rewrites()) {
        doubt(std::max(latest.run - 1, timeline.first_frame()));
    }
    if (const auto doubted = std::exchange(doubted_, std::nullopt);
        doubted && (*doubted < present_.end || !growing.start)) {
        // An edit in the last frame drops too little to make a take of.
        const bool goes_on = growing.start && *doubted + 1 >= present_.end;
        if (!goes_on) {
            close();
        }
        growing.strand = ++strands_;
        growing.frames_in_file = 0;
        begin_at(std::min(*doubted, goes_on ? growing.first : present_.end), playhead);
    }

    // A frame that has begun counts whole.
    const s64 end = latest.run + (latest.progress != 0 ? 1 : 0);
    const s64 origin = growing.start->machine.schedule.frame;
    while (origin + std::ssize(growing.pads) < end) {
        growing.pads.push_back(timeline.pads_in(origin + std::ssize(growing.pads)));
    }
    const auto edits = timeline.edits();
    while (edits_copied_ < edits.size() && edits[edits_copied_].moment.run < end) {
        Edit& edit = growing.start->edits.emplace_back(edits[edits_copied_++]);
        edit.moment.run = std::max(edit.moment.run, origin);
    }
    present_.end = growing.end = std::max(end, growing.first);
    // Its file has room for no more than one run's beyond these, and a script makes many.
    if (growing.start->edits.size() >= most_edits_in_a_run / 2 && growing.frames() > 0) {
        cut(playhead);
    }
}

void Backlog::cut(const Playhead& playhead) {
    const u64 strand = growing.strand;
    close();
    growing.strand = strand;
    begin_at(present_.end, playhead);
}

s64 Backlog::frames() const {
    s64 count = growing.frames();
    for (const Take& take : closed) {
        count += take.frames();
    }
    return count;
}

void Backlog::close() {
    if (Take take = std::exchange(growing, {}); take.frames() > 0) {
        closed.push_back(std::move(take));
    }
}

void Backlog::begin_at(s64 frame, const Playhead& playhead) {
    const auto keyframe = playhead.timeline().keyframe_at_or_before(frame);
    edits_copied_ = keyframe->edits_done;
    growing.start = playhead.save({keyframe, edits_copied_});
    growing.pads.clear();
    growing.first = growing.end = frame;
}

}  // namespace scarab::debugger::coverage
