#include "debugger/pixels/provenance.hpp"

#include <algorithm>

#include "debugger/past/past.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger::pixels {

namespace {

// An unpacker copies a byte from its own output again and again.
constexpr std::size_t most_links_followed = 200;
constexpr std::size_t most_steps_shown = 4;

const Input* rom_data_of(const Write& write) {
    const auto found = std::ranges::find_if(write.inputs, [](const Input& input) {
        return input.role == Role::Data && input.store == Input::Store::Rom;
    });
    return found != write.inputs.end() ? &*found : nullptr;
}

std::optional<Location> start_of_reading(Tracer& tracer, const Write& write) {
    constexpr s64 most_frames = 120;
    const auto base = std::ranges::find(write.inputs, Role::Base, &Input::role);
    if (base == write.inputs.end() || base->holder.is_memory()) {
        return std::nullopt;
    }
    const s64 limit = tracer.frames_recorded() + most_frames;
    for (Moment moment = base->moment; tracer.frames_recorded() < limit;) {
        const auto set = last_real_write_within(tracer, base->holder, moment, most_frames);
        if (!set || !set->happened()) {
            break;
        }
        if (set->kind != Transfer::Kind::Step) {
            return Location{Space::M68k, bits<23, 0>(set->new_value)};
        }
        moment = set->before;
    }
    return std::nullopt;
}

RomSource source_of(Tracer& tracer, const Write& write, const Input& input, bool is_copy) {
    const Scene then = tracer.past().scene_at(input.moment);
    const Location where = input.holder.start;
    return {.where = where,
            .offset = then.machine->cartridge().target_of(where.address).offset,
            .is_copy = is_copy,
            .read_from = write.author == Write::Author::Instruction
                             ? start_of_reading(tracer, write)
                             : std::nullopt};
}

// Whether the ROM has all of `whole` round the byte that became the holder's.
bool lies_plain(const Scene& scene, const Holder& holder, const Holder& whole, u32 offset) {
    const std::span<const u8> image = scene.machine->rom().file();
    const u32 before = holder.start.address - whole.start.address;
    return offset >= before && offset - before + whole.size <= image.size() &&
           std::ranges::equal(scene.inspector.peek_range(whole.start, whole.size),
                              image.subspan(offset - before, whole.size));
}

}  // namespace

Provenance provenance_of(Tracer& tracer, const Holder& holder, const Holder& whole,
                         const Moment& moment) {
    const Chain chain = why(tracer, holder, moment, most_links_followed);
    const auto reads_rom = [](const Link& link) { return rom_data_of(link.write) != nullptr; };
    Provenance found;
    std::ranges::copy_if(chain, std::back_inserter(found.steps),
                         [](const Link& link) { return link.depth == 0; });

    // On the value's own trail, or else as an operand of it.
    auto reader = std::ranges::find_if(found.steps, reads_rom);
    bool is_copy = reader != found.steps.end() &&
                   std::all_of(found.steps.begin(), reader + 1, [](const Link& link) {
                       return link.write.kind == Transfer::Kind::Copy;
                   });
    if (reader != found.steps.end()) {
        found.steps.erase(reader + 1, found.steps.end());
    } else if (const auto operand = std::ranges::find_if(
                   chain,
                   [&](const Link& link) { return link.role == Role::Data && reads_rom(link); });
               operand != chain.end()) {
        found.steps.push_back(*operand);
    }
    if (const Write& last = found.steps.back().write; const Input* input = rom_data_of(last)) {
        found.rom = source_of(tracer, last, *input, is_copy);
        found.rom->is_plain =
            is_copy && lies_plain(tracer.past().scene_at(moment), holder, whole, found.rom->offset);
    }
    if (found.steps.size() > most_steps_shown) {
        found.steps_left_out = found.steps.size() - most_steps_shown;
        found.steps.erase(found.steps.begin() + most_steps_shown - 1, found.steps.end() - 1);
    }
    return found;
}

}  // namespace scarab::debugger::pixels
