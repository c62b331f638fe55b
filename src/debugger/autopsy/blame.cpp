#include "debugger/autopsy/blame.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "debugger/autopsy/addressing.hpp"
#include "debugger/autopsy/code_shapes.hpp"
#include "debugger/autopsy/lost_registers.hpp"
#include "debugger/autopsy/trespass.hpp"

#include "machine/address_map.hpp"

namespace scarab::debugger {

namespace {

bool is_nowhere(u32 value) {
    const Area area = area_of(bits<23, 0>(value));
    return area == Area::Nothing || area == Area::Expansion;
}

bool has_defect(u32 value, Defect defect) {
    switch (defect) {
        case Defect::Odd: return value % 2 != 0;
        case Defect::Zero: return value == 0;
        case Defect::Null: return bits<23, 0>(value) < end_of_header;
        case Defect::Nowhere: return is_nowhere(value);
        default: return false;
    }
}

// Turning a number into an offset or an address makes it neither better nor worse.
bool only_converts(u16 opcode, const Write& write, const Input& source) {
    const bool shifts_left = (opcode & 0xF100) == 0xE100;
    const bool multiplies = (opcode & 0xF0C0) == 0xC0C0;
    const bool extends = (opcode & 0xFFB8) == 0x4880 || opcode >> 12 == 3;
    const bool takes_address = (opcode & 0xF1C0) == 0x41C0 && write.kind != Transfer::Kind::Step;
    const u32 made = shown_value(write.holder, write.new_value);
    const bool makes_address = bits<23, 0>(made) >= end_of_header && source.value < 0x8000 &&
                               made - source.value >= end_of_header && write.holder.mask >> 16 != 0;
    return shifts_left || multiplies || extends || takes_address || makes_address ||
           made == 2 * source.value;
}

// A mask or a division is there to keep an index within its table.
bool sets_bounds(u16 opcode, const Write& write) {
    const bool masks = (opcode & 0xFF00) == 0x0200 || (opcode & 0xF100) == 0xC000;
    const bool divides = (opcode & 0xF0C0) == 0x80C0;
    const bool only_widens = write.new_value == bits<7, 0>(write.old_value) ||
                             write.new_value == bits<15, 0>(write.old_value);
    return divides || (masks && write.kind == Transfer::Kind::Bitwise && !only_widens);
}

// Of a DBcc that closes a short loop round that instruction.
std::optional<Holder> loop_counter(const Inquest& inquest, const Site& site) {
    constexpr u32 short_loop = 32;
    for (u32 pc = site.pc + 2; pc < site.pc + short_loop; pc += 2) {
        const u16 opcode = word_at(inquest.machine(), pc);
        const u32 target = pc + 2 + static_cast<s16>(word_at(inquest.machine(), pc + 2));
        if ((opcode & 0xF0F8) == 0x50C8 && site.pc - target < short_loop) {
            return Holder::of(static_cast<Reg>(opcode & 7), 0xFFFF);
        }
    }
    return std::nullopt;
}

// It first finds the maker of the value. It then goes on a little, in case that was itself misled
// by a value that had been written over.
class BlameWalk {
public:
    BlameWalk(Inquest& inquest, Defect defect, bool is_return_address)
        : inquest_{inquest}, defect_{defect}, is_return_address_{is_return_address} {}

    Finding follow(const Reading& first) {
        hops_.push_back({first.reader, {}});
        for (std::optional<Reading> reading = first; reading;) {
            reading = step_back(*reading);
            is_return_address_ = false;
        }
        auto loss = find_lost_register(inquest_, hops_);
        if (loss && (!loss->finding.is_guess || !finding_ ||
                     (!finding_->shows_corruption && loss->hop <= carriers_end_))) {
            convict(std::move(loss->finding), loss->hop);
        }
        if (!finding_) {
            convict({std::nullopt, "The bad value comes from too far back to tell what made it."},
                    hops_.size());
        }
        for (std::size_t hop = carriers_end_; hop-- > 1;) {
            finding_->carriers.push_back({hops_[hop].site, change_text(hops_[hop].write)});
        }
        finding_->shows_corruption = finding_->shows_corruption || is_out_of_bounds_;
        return *finding_;
    }

private:
    static constexpr std::size_t most_hops = 40;

    [[nodiscard]] std::string change_text(const Write& write) const {
        if (is_push(write)) {
            return "pushed " + value_text(write.holder, write.new_value);
        }
        return fmt::format("set {} to {}", inquest_.name_of(write.holder),
                           value_text(write.holder, write.new_value));
    }

    [[nodiscard]] std::string making_text(const Write& write) const {
        const std::string name = inquest_.name_of(write.holder);
        const std::string made = value_text(write.holder, write.new_value);
        if (defect_ == Defect::Odd && !is_push(write)) {
            return fmt::format("left {} odd, at {}", name, made);
        }
        const bool is_update =
            std::ranges::find(write.inputs, write.holder, &Input::holder) != write.inputs.end();
        return (is_update ? fmt::format("took {} from {} to {}", name,
                                        value_text(write.holder, write.old_value), made)
                          : change_text(write)) +
               (bound_.empty() ? "" : ", which leads " + bound_);
    }

    void settle(std::size_t hop, std::string deed, bool is_guess = false) {
        if (!finding_) {
            finding_ = {hops_[hop].site, std::move(deed), is_guess || is_unsure_};
            carriers_end_ = hop;
            allowance_ = Allowance{inquest_, frames_beyond_maker};
        }
    }

    void convict(Finding finding, std::size_t carriers_end) {
        finding_ = std::move(finding);
        carriers_end_ = carriers_end;
    }

    // A loop's instructions are listed once.
    std::size_t note(const Write& write) {
        const auto known = std::find_if(hops_.begin() + 1, hops_.end(), [&](const Hop& hop) {
            return hop.site.pc == write.site->pc && hop.write.target == write.target;
        });
        is_looping_ = known != hops_.end();
        if (is_looping_) {
            return known - hops_.begin();
        }
        hops_.push_back({*write.site, write});
        return hops_.size() - 1;
    }

    std::optional<Reading> step_back(const Reading& reading) {
        const Input& value = reading.value;
        if (hops_.size() == most_hops) {
            return std::nullopt;
        }
        switch (value.store) {
            case Input::Store::Register: return through_register(value);
            case Input::Store::Ram: return through_ram(reading);
            case Input::Store::Rom: return through_rom(reading);
            default:
                settle(hops_.size() - 1, "took the value from " + inquest_.name_of(value.holder));
                return std::nullopt;
        }
    }

    std::optional<Reading> through_rom(const Reading& reading) {
        const Input& value = reading.value;
        const u32 target = bits<23, 0>(value.value);
        const u32 neighbour =
            inquest_.inspector().peek({Space::M68k, value.holder.start.address - 4}, 4);
        // An odd pointer to just beside what its neighbour points to is data that lacks an `even`.
        const bool is_misaligned = defect_ == Defect::Odd && value.holder.size == 4 &&
                                   target >= end_of_header && neighbour >= end_of_header &&
                                   target + 0x1000 - neighbour < 0x2000;
        if (finding_ || (is_misaligned && !reads_out_of_bounds(reading))) {
            settle(hops_.size() - 1,
                   fmt::format("loaded the odd address {} from {}",
                               value_text(value.holder, target), inquest_.name_of(value.holder)));
            return std::nullopt;
        }
        is_unsure_ = is_unsure_ || !reads_out_of_bounds(reading);
        return through_address(reading);
    }

    bool reads_out_of_bounds(const Reading& reading) {
        const u32 address = reading.value.holder.start.address;
        if (address < end_of_header && !reading.address_parts.empty()) {
            return true;
        }
        const Root root = root_of(inquest_, address, reading.address_parts);
        if (root.is_direct || leaves_object(inquest_, root, address) != true) {
            return false;
        }
        bound_ = bound_text(inquest_, root, address);
        is_out_of_bounds_ = true;
        return true;
    }

    // The value is as it should be where it lies, so the fault is in its address.
    std::optional<Reading> through_address(const Reading& reading) {
        const Input& value = reading.value;
        const auto [pointer, index] =
            addressing_of(value.holder.start.address, reading.address_parts);
        const bool is_null = pointer && has_defect(pointer->value, Defect::Null);
        const auto& part = index && !is_null && (index->value != 0 || !pointer) ? index : pointer;
        if (!part) {
            settle(hops_.size() - 1,
                   fmt::format("took the value {} from {}", value_text(value.holder, value.value),
                               inquest_.name_of(value.holder)));
            return std::nullopt;
        }
        defect_ = is_null ? Defect::Null : Defect::Unsuited;
        is_behind_variable_ = false;
        is_behind_null_ = is_null;
        return Reading{reading.reader, *part};
    }

    // A push and its pop are passed over, but a variable that held the value is part of its way.
    std::optional<Reading> through_register(const Input& value) {
        const Write last = inquest_.tracer.last_write(value.holder, value.moment);
        const bool pops = std::ranges::any_of(inputs_as(last, Role::Base), is_a7, &Input::holder);
        const auto write = pops ? allowance_.real_write(value.holder, value.moment) : last;
        return write ? through_write(*write) : std::nullopt;
    }

    // The pointer, the index or the count of a stray write may itself have been written over.
    Finding misleader_of(const Write& write, const Finding& finding) {
        if (is_second_walk_ || !write.site || !finding.culprit ||
            finding.culprit->moment != write.site->moment || write.site->cpu != Processor::M68k) {
            return finding;
        }
        std::vector<Input> guides = inputs_as(write, Role::Destination);
        std::erase_if(guides, [](const Input& guide) { return is_a7(guide.holder); });
        if (const auto counter = loop_counter(inquest_, *write.site); counter && !guides.empty()) {
            guides.push_back({*counter, Role::Data, Input::Store::Register, 0, write.site->moment});
        }
        for (const Input& guide : guides) {
            BlameWalk walk{inquest_, Defect::Unsuited, false};
            walk.is_second_walk_ = true;
            walk.finding_.emplace();
            walk.allowance_ = Allowance{inquest_, frames_beyond_maker};
            Finding deeper = walk.follow({*write.site, guide});
            if (deeper.shows_corruption) {
                deeper.carriers.push_back({*write.site, finding.deed});
                return deeper;
            }
        }
        return finding;
    }

    std::optional<Reading> through_ram(const Reading& reading) {
        const Write write = setter_of(inquest_, reading.value.holder, reading.value.moment);
        if (!write.happened()) {
            return never_set(reading);
        }
        if (finding_ && gives_initial_value(inquest_, write)) {
            return std::nullopt;
        }
        const Judgement judgement = judge_write(inquest_, reading, write, is_return_address_);
        switch (judgement.kind) {
            case Judgement::Kind::Trespassed:
                convict(misleader_of(write, judgement.finding), hops_.size());
                break;
            case Judgement::Kind::Doubtful:
                if (!finding_) {
                    convict(misleader_of(write, judgement.finding), hops_.size());
                }
                break;
            case Judgement::Kind::Misread:
                if (!finding_) {
                    is_unsure_ = is_unsure_ || !reads_out_of_bounds(reading);
                    return through_address(reading);
                }
                break;
            case Judgement::Kind::Carried:
                if (mixes_up_pointers(write)) {
                    return std::nullopt;
                }
                is_behind_variable_ = is_behind_variable_ || !writes_through_stack_pointer(write);
                is_out_of_bounds_ = is_out_of_bounds_ || is_behind_null_;
                return through_write(write);
        }
        return std::nullopt;
    }

    // A value that was at home in a variable for data pointers went bad only where it replaced a
    // routine's address, as when the link of a free list takes over an object that is still in use.
    bool mixes_up_pointers(const Write& write) {
        const auto points_to_ram = [](u32 value) {
            return area_of(bits<23, 0>(value)) == Area::WorkRam;
        };
        if (finding_ || writes_through_stack_pointer(write) || write.holder.size != 4) {
            return false;
        }
        if (!code_store_) {
            if (held_code_pointer(inquest_, write) && !points_to_ram(write.old_value)) {
                code_store_ = hops_.size();
            }
            return false;
        }
        if (*code_store_ >= hops_.size() ||
            hops_[*code_store_].write.new_value != write.new_value ||
            !(points_to_ram(write.old_value) || points_to_ram(write.new_value))) {
            return false;
        }
        settle(*code_store_,
               fmt::format("replaced the address in {} with that of data, taken from {}",
                           inquest_.name_of(hops_[*code_store_].write.holder),
                           inquest_.name_of(write.holder)));
        return true;
    }

    std::optional<Reading> never_set(const Reading& reading) {
        if (finding_) {
            return std::nullopt;
        }
        if (reads_out_of_bounds(reading)) {
            return through_address(reading);
        }
        const std::string name = inquest_.name_of(reading.value.holder);
        is_out_of_bounds_ = is_out_of_bounds_ || is_behind_null_;
        if (inquest_.past.began_at_power_on()) {
            settle(hops_.size() - 1, fmt::format("used {}, which had never been set", name));
        } else {
            convict({std::nullopt, name + " already held the bad value in the state that was "
                                          "loaded, so the culprit cannot be told."},
                    hops_.size());
        }
        return std::nullopt;
    }

    std::optional<Reading> through_write(const Write& write) {
        if (!finding_ && write.author == Write::Author::User) {
            convict(blame_outsider(inquest_, write), hops_.size());
        } else if (!write.happened() && inquest_.past.began_at_power_on()) {
            settle(hops_.size() - 1, fmt::format("used {}, which had never been set",
                                                 inquest_.name_of(write.holder)));
        }
        if (write.author != Write::Author::Instruction || !allowance_.spend_on(write)) {
            return std::nullopt;
        }
        const std::size_t hop = note(write);
        if (leaves_old_upper_part(write)) {
            settle(hop, fmt::format("set only a part of {}, which left it at {}",
                                    inquest_.name_of(write.holder),
                                    value_text(write.holder, write.new_value)));
        }
        std::vector<Input> data = inputs_as(write, Role::Data);
        std::erase_if(data, [&](const Input& input) {
            return input.holder.is(Reg::Sr) && write.kind != Transfer::Kind::Copy;
        });
        if (data.empty()) {
            settle(hop, making_text(write));
            return std::nullopt;
        }
        const Input source = choose_source(write, data);
        if (!finding_ && write.kind != Transfer::Kind::Copy && makes_it_bad(write, source)) {
            settle(hop, making_text(hops_[hop].write));
        }
        return reading_of(write, source);
    }

    [[nodiscard]] bool leaves_old_upper_part(const Write& write) const {
        const Holder& wanted = write.holder;
        if (wanted.is_memory() || defect_ == Defect::Odd || write.target.mask % 2 == 0) {
            return false;
        }
        return (write.new_value & wanted.mask & ~write.target.mask) != 0 &&
               (wanted.mask == 0xFFFF || write.kind == Transfer::Kind::Copy);
    }

    Input choose_source(const Write& write, std::span<const Input> data) {
        const auto defective = std::ranges::find_if(
            data, [&](const Input& input) { return has_defect(input.value, defect_); });
        if (data.size() == 1 || defective != data.end()) {
            return defective != data.end() ? *defective : data.front();
        }
        const auto is_constant = [&](const Input& input) {
            if (input.holder.is_memory()) {
                return false;
            }
            const auto setting = Allowance{inquest_, 2}.real_write(input.holder, input.moment);
            return !setting || setting->kind == Transfer::Kind::Constant;
        };
        if (is_constant(data[0]) != is_constant(data[1])) {
            return data[is_constant(data[0]) ? 1 : 0];
        }
        const Addressing parts = addressing_of(write.new_value, data);
        if (parts.pointer && parts.index && write.holder.mask >> 16 != 0) {
            return *parts.index;
        }
        is_unsure_ = is_unsure_ || (!finding_ && !write.holder.is_memory());
        return data.front();
    }

    bool makes_it_bad(const Write& write, const Input& source) {
        const bool updates_variable = write.holder.is_memory() && !is_push(write);
        if (has_defect(source.value, defect_)) {
            // An odd length is nothing wrong, until it is added to a pointer that is kept.
            const auto pointer =
                addressing_of(write.new_value, inputs_as(write, Role::Data)).pointer;
            return defect_ == Defect::Odd && is_behind_variable_ && pointer &&
                   pointer->value % 2 == 0;
        }
        if (defect_ == Defect::Odd || defect_ == Defect::Zero) {
            return true;
        }
        defect_ = Defect::Unsuited;
        const u16 opcode = inquest_.opcode_at(*write.site);
        if (write.old_value == write.new_value && write.holder.shared_with(source.holder)) {
            return false;
        }
        return updates_variable || is_looping_ || sets_bounds(opcode, write) ||
               (is_behind_variable_ && !only_converts(opcode, write, source));
    }

    static constexpr std::size_t frames_to_maker = 200;
    static constexpr std::size_t frames_beyond_maker = 16;

    Inquest& inquest_;
    Defect defect_;
    bool is_return_address_;
    Allowance allowance_{inquest_, frames_to_maker, Allowance::Need::Culprit};
    std::vector<Hop> hops_;  // newest first, beginning with the instruction that tripped
    std::optional<Finding> finding_;
    std::size_t carriers_end_ = 0;
    std::optional<std::size_t> code_store_;  // the hop that wrote over an address in ROM
    std::string bound_;                      // of the table that an index has left

    bool is_behind_variable_ = false;  // the value was kept in RAM, so it was meant to be final
    bool is_behind_null_ = false;
    bool is_second_walk_ = false;
    bool is_looping_ = false;
    bool is_out_of_bounds_ = false;
    bool is_unsure_ = false;
};

}  // namespace

Defect defect_of_address(u32 address) {
    for (const Defect defect : {Defect::Null, Defect::Nowhere, Defect::Odd}) {
        if (has_defect(address, defect)) {
            return defect;
        }
    }
    return Defect::Unsuited;
}

Finding blame_value(Inquest& inquest, const Reading& reading, Defect defect,
                    bool is_return_address) {
    return BlameWalk{inquest, defect, is_return_address}.follow(reading);
}

Finding blame_address(Inquest& inquest, const Site& site, u32 address, Defect defect) {
    const auto is_there = [&](const Holder& holder) {
        const Location place = inquest.inspector().without_mirrors({Space::M68k, address});
        return holder.is_memory() && holder.start.space == place.space &&
               place.address + 4 - holder.start.address <= 8;
    };
    std::vector<Input> parts;
    for (const Write& write : inquest.tracer.writes_of(site)) {
        for (const Input& input : write.inputs) {
            if (parts.empty() && is_there(input.holder)) {
                parts = reading_of(write, input).address_parts;
            }
        }
        if (parts.empty() && is_there(write.target)) {
            parts = inputs_as(write, Role::Destination);
        }
    }
    auto part = std::ranges::find_if(
        parts, [&](const Input& input) { return has_defect(input.value, defect); });
    if (part == parts.end() && defect != Defect::Odd) {
        part = parts.begin();  // an index comes before its base
        defect = Defect::Unsuited;
    }
    if (part == parts.end()) {
        return {site, "names that address itself"};
    }
    return blame_value(inquest, {site, *part}, defect);
}

}  // namespace scarab::debugger
