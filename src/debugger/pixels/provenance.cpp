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

// `before` is how many of the wanted bytes come before the one at `offset`.
bool lies_plain(std::span<const u8> file, std::span<const u8> wanted, u32 before, u32 offset) {
    return offset >= before && offset - before + wanted.size() <= file.size() &&
           std::ranges::equal(wanted, file.subspan(offset - before, wanted.size()));
}

std::optional<Package> package_with(std::span<const u8> file, std::span<const u8> wanted,
                                    const RomSource& source) {
    // Some unpackers take a new pointer behind the header, or read it by another.
    constexpr std::array header_sizes{0U, 2U, 4U, 18U};
    const u32 read = source.where.address - source.read_from->address;
    for (const u32 header : header_sizes) {
        for (std::size_t index = 0; index < packed::format_names.size(); ++index) {
            const auto format = static_cast<packed::Format>(index);
            if (u64{read} + header > source.offset) {
                return std::nullopt;
            }
            auto block = packed::unpack(file, {source.offset - read - header, format});
            if (!block || block->packed_size <= read + header) {
                continue;
            }
            const auto found =
                std::search(block->bytes.begin(), block->bytes.end(), wanted.begin(), wanted.end());
            if (!wanted.empty() && found != block->bytes.end()) {
                const auto position = static_cast<u32>(found - block->bytes.begin());
                return Package{{Space::M68k, source.read_from->address - header},
                               format,
                               std::move(block->bytes),
                               position};
            }
        }
    }
    return std::nullopt;
}

void look_for_whole(const Scene& scene, const Holder& holder, const Holder& whole,
                    RomSource& source) {
    const std::span<const u8> file = scene.machine->rom().file();
    const Bytes wanted = scene.inspector.peek_range(whole.start, whole.size);
    source.is_plain =
        source.is_copy &&
        lies_plain(file, wanted, holder.start.address - whole.start.address, source.offset);
    if (!source.is_plain && source.read_from && whole != holder) {
        source.package = package_with(file, wanted, source);
    }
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
        look_for_whole(tracer.past().scene_at(moment), holder, whole, *found.rom);
    }
    if (found.steps.size() > most_steps_shown) {
        found.steps_left_out = found.steps.size() - most_steps_shown;
        found.steps.erase(found.steps.begin() + most_steps_shown - 1, found.steps.end() - 1);
    }
    return found;
}

}  // namespace scarab::debugger::pixels
