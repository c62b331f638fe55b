#include "debugger/search/ram_search.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace scarab::debugger {

s64 RamSearch::Step::value_of(u32 raw) const {
    const s64 range = s64{1} << 8 * shape.size;
    const s64 value = raw % range;
    return shape.is_signed && value >= range / 2 ? value - range : value;
}

s64 RamSearch::Step::value_at(u32 offset) const {
    u32 raw = 0;
    for (unsigned index = 0; index < shape.size; ++index) {
        raw = raw << 8 |
              memory[offset + (shape.space == Space::Z80 ? shape.size - 1 - index : index)];
    }
    return value_of(raw);
}

Result<> RamSearch::start(const Inspector& inspector, const RamShape& shape) {
    const std::vector<MemoryArea> areas = inspector.memory_areas();
    const auto area = std::ranges::find_if(areas, [&](const MemoryArea& one) {
        return one.start.space == shape.space && one.start != Location{};
    });
    if (area == areas.end() ||
        (shape.space != Space::M68k && shape.space != Space::Z80 && shape.space != Space::Sram)) {
        return Error{"a RAM search is of work RAM, Z80 RAM or the cartridge's save RAM"};
    }
    Step step{shape, area->start, inspector.peek_range(area->start, area->size), {}, ""};
    const u32 alignment = shape.size == 1 || shape.space == Space::Z80 ? 1 : 2;
    for (u32 offset = 0; offset + shape.size <= area->size; offset += alignment) {
        step.offsets.push_back(static_cast<u16>(offset));
    }
    push(std::move(step));
    return {};
}

Result<> RamSearch::narrow(const Inspector& inspector, const RamTest& test) {
    using enum RamTest::Kind;
    const std::string_view word = ram_test_words[static_cast<unsigned>(test.kind)];
    if (test.needs_number() && !test.number) {
        return Error{fmt::format("\"{}\" needs a number", word)};
    }
    if (!has_begun()) {
        return Error{"no RAM search has been started"};
    }
    const Step& last = steps_.back();
    const auto number = test.takes_number() ? test.number : std::nullopt;
    const unsigned width = 8 * last.shape.size;
    if (number && (*number < -(s64{1} << (width - 1)) || *number >= s64{1} << width)) {
        return Error{fmt::format("{} does not fit in {} bits", *number, width)};
    }

    Step step{last.shape,
              last.start,
              inspector.peek_range(last.start, static_cast<u32>(last.memory.size())),
              {},
              fmt::format("{}{}{}{}", last.story, last.story.empty() ? "" : ", ", word,
                          number ? fmt::format(" {}", *number) : "")};
    // So $FF is -1 to a signed search, and -1 is $FF to an unsigned one.
    const s64 given = step.value_of(static_cast<u32>(number.value_or(0)));
    std::ranges::copy_if(last.offsets, std::back_inserter(step.offsets), [&](u16 offset) {
        const s64 now = step.value_at(offset);
        const s64 other = number && test.kind != By ? given : last.value_at(offset);
        switch (test.kind) {
            case Changed:
            case Unequal: return now != other;
            case Same:
            case Equal: return now == other;
            case Less: return now < other;
            case Greater: return now > other;
            case By: break;
        }
        return step.value_of(static_cast<u32>(now - other)) == given;
    });
    push(std::move(step));
    return {};
}

Result<> RamSearch::undo() {
    if (!can_undo()) {
        return Error{"the RAM search has no step to undo"};
    }
    steps_.pop_back();
    return {};
}

RamSearch::Candidate RamSearch::candidate(const Inspector& inspector, s64 index) const {
    const Step& step = steps_.back();
    const u32 offset = step.offsets[index];
    const Location where = step.start + offset;
    return {where, step.value_of(inspector.peek(where, step.shape.size)), step.value_at(offset)};
}

void RamSearch::push(Step step) {
    steps_.push_back(std::move(step));
    if (steps_.size() > most_undone + 1) {
        steps_.pop_front();
    }
}

}  // namespace scarab::debugger
