#include "debugger/autopsy/trespass.hpp"

#include <fmt/core.h>

#include "debugger/autopsy/addressing.hpp"
#include "debugger/autopsy/code_shapes.hpp"
#include "debugger/autopsy/stack_faults.hpp"

namespace scarab::debugger {

namespace {

constexpr u32 stack_increment = 0x1F;  // the mode (sp)+

// It moves its own pointer on, as a copy or a fill does.
bool is_block_write(const Inquest& inquest, const Write& write) {
    if (write.author != Write::Author::Instruction || write.site->cpu != Processor::M68k ||
        writes_through_stack_pointer(write)) {
        return false;
    }
    // The opcode is the present one, and code in RAM may have been replaced since.
    const u32 mode = opcodes::destination_of(inquest.opcode_at(*write.site)).mode;
    return (mode == 3 || mode == 4) && !inputs_as(write, Role::Destination).empty();
}

Judgement trespass_of(Finding finding) {
    finding.shows_corruption = !finding.is_guess;
    return {finding.is_guess ? Judgement::Kind::Doubtful : Judgement::Kind::Trespassed,
            std::move(finding)};
}

// Compares the objects that the writer and the reader of one place were meant for.
class Dispute {
public:
    Dispute(Inquest& inquest, const Reading& reading, const Write& write, bool is_return_address)
        : inquest_{inquest},
          reading_{reading},
          write_{write},
          is_return_address_{is_return_address},
          read_{reading.value.holder.start.address},
          written_{write.target.start.address},
          reader_{root_of(inquest, read_, reading.address_parts)},
          writer_{write.author == Write::Author::Exception
                      ? Root{Root::Kind::Stack, written_, true}
                      : root_of(inquest, written_, inputs_as(write, Role::Destination))} {}

    Judgement judge() {
        if (reads_dead_local()) {
            Judgement dangling = trespass_of(
                {reader_.taken_by, "took the address of a local variable, which outlived it"});
            dangling.finding.carriers.push_back(
                {*write_.site, "used that part of the stack again"});
            return dangling;
        }
        if (reader_.kind == Root::Kind::Stack) {
            return writer_.kind == Root::Kind::Stack ? within_stack() : into_stack();
        }
        if (writer_.kind == Root::Kind::Stack) {
            return reader_.kind == Root::Kind::Fixed ? out_of_stack() : by_shape();
        }
        return between_variables();
    }

private:
    [[nodiscard]] bool fits_exactly() const { return write_.target == reading_.value.holder; }

    [[nodiscard]] std::string victim() const {
        if (reader_.kind != Root::Kind::Stack) {
            return inquest_.name_of(reading_.value.holder);
        }
        return is_return_address_ ? "the stack, over a return address" : "the stack";
    }

    [[nodiscard]] Judgement blame_writer(std::string deed, bool is_guess = false) const {
        return trespass_of({write_.site, std::move(deed), is_guess});
    }

    [[nodiscard]] Judgement overrun(bool is_guess = false) const {
        const bool has_bound = writer_.kind == Root::Kind::Fixed && !writer_.is_direct;
        return blame_writer(
            has_bound
                ? fmt::format("wrote {} into {}", bound_text(inquest_, writer_, written_), victim())
                : "wrote into " + victim(),
            is_guess);
    }

    [[nodiscard]] Judgement overflow(Finding cause, std::string collision) const {
        cause.carriers.push_back({*write_.site, std::move(collision)});
        return trespass_of(std::move(cause));
    }

    // With nothing known of the objects, a write that does not fit the value was not meant for it.
    [[nodiscard]] Judgement by_shape() const {
        const bool is_whole = write_.target.shared_with(reading_.value.holder) ==
                              std::optional{reading_.value.holder};
        if (is_block_write(inquest_, write_) || !is_whole || written_ != read_) {
            return {Judgement::Kind::Doubtful,
                    {write_.site,
                     fmt::format("changed {} from {} to {}", victim(),
                                 value_text(write_.holder, write_.old_value),
                                 value_text(write_.holder, write_.new_value)),
                     true}};
        }
        return {};
    }

    // The routine whose part of the stack it was has returned since its address was taken.
    bool reads_dead_local() {
        if (reader_.kind != Root::Kind::Stack || !reader_.taken_by ||
            !reader_.taken_by->moment.is_before(write_.site->moment)) {
            return false;
        }
        const CallStack then = inquest_.past.scene_at(reader_.taken_by->moment).notes.calls.m68k;
        const CallStack now = inquest_.past.scene_at(write_.site->moment).notes.calls.m68k;
        const std::vector<Call>& calls = then.stacks(false).calls();
        const auto owner = std::find_if(calls.rbegin(), calls.rend(), [&](const Call& call) {
            return bits<15, 0>(call.entry.slot) > bits<15, 0>(read_);
        });
        const std::vector<Call>& later = now.stacks(false).calls();
        return owner != calls.rend() && then.stacks(false).task() == now.stacks(false).task() &&
               std::ranges::find(later, owner->serial, &Call::serial) == later.end();
    }

    Judgement within_stack() {
        if (!writer_.is_direct && !writes_through_stack_pointer(write_)) {
            const bool is_same_buffer = !reader_.is_direct && writer_.address == reader_.address;
            return is_same_buffer && !is_return_address_
                       ? by_shape()
                       : blame_writer("wrote past a buffer on the stack, over " +
                                          std::string{is_return_address_ ? "a return address"
                                                                         : "what lay above it"},
                                      !is_return_address_ && !is_popped());
        }
        if (is_return_address_) {
            return is_push(write_)  ? from_another_stack()
                   : fits_exactly() ? Judgement{}
                                    : overrun();
        }
        return {};
    }

    [[nodiscard]] bool is_popped() const {
        return reading_.address_parts.size() == 1 &&
               bits<5, 0>(inquest_.opcode_at(reading_.reader)) == stack_increment;
    }

    // A routine may drop its return address and push another. A task's stack may also have grown
    // into its neighbour's.
    Judgement from_another_stack() {
        const auto task_at = [&](const Site& site) {
            return inquest_.past.scene_at(site.moment).notes.calls.m68k.stacks(false).task();
        };
        if (task_at(*write_.site) == task_at(reading_.reader)) {
            return {};
        }
        const auto growth = blame_growth(inquest_, *write_.site);
        return growth ? overflow(growth->finding, "pushed onto another task's stack")
                      : trespass_of({.culprit = write_.site,
                                     .deed = "pushed onto another task's stack",
                                     .is_stack_overflow = true});
    }

    Judgement into_stack() {
        if (!is_return_address_ && writer_.kind == Root::Kind::Unknown) {
            return by_shape();
        }
        // That is how a new task's stack is laid out.
        if (!is_return_address_ && fits_exactly() && is_block_write(inquest_, write_) &&
            address_in(inputs_as(write_, Role::Destination).back()) > written_) {
            return {};
        }
        // The variable may be where it should be, and the stack too deep.
        const auto growth = blame_growth(inquest_, *write_.site);
        if (growth && writer_.kind == Root::Kind::Fixed &&
            (growth->is_runaway || (writer_.address >= growth->stack_pointer &&
                                    was_variable_before(*growth->finding.culprit)))) {
            return overflow(growth->finding,
                            fmt::format("wrote to {}, which the stack had come to cover",
                                        inquest_.name_of(write_.target)));
        }
        return overrun();
    }

    // A large frame or a deep recursion may be as designed.
    bool was_variable_before(const Site& growth) {
        if (inquest_.inspector().symbols().at({Space::M68k, writer_.address}) != nullptr) {
            return true;
        }
        const Write earlier = setter_of(inquest_, write_.target, growth.moment);
        return earlier.site && earlier.site->pc == write_.site->pc;
    }

    Judgement out_of_stack() {
        const auto growth = blame_growth(inquest_, *write_.site);
        if (growth && leaves_object(inquest_, reader_, read_) != true) {
            return overflow(growth->finding, "wrote a part of the stack over " + victim());
        }
        if (!reader_.is_direct && !was_read_before()) {
            return {Judgement::Kind::Misread};
        }
        return trespass_of({.culprit = write_.site,
                            .deed = "used " + victim() + " as part of the stack",
                            .is_stack_overflow = true});
    }

    bool was_read_before() {
        return inquest_.has_accessed_before(reading_.reader.pc, reading_.value.holder.start,
                                            Direction::Read, write_.site->moment);
    }

    // Without labels, an object ends where the next one is seen to begin.
    [[nodiscard]] std::optional<bool> strays(const Root& own, const Root& other, u32 at) const {
        if (own.is_direct) {
            return false;
        }
        if (const auto by_labels = leaves_object(inquest_, own, at)) {
            return by_labels;
        }
        if (own.kind != Root::Kind::Fixed || other.kind != Root::Kind::Fixed) {
            return std::nullopt;
        }
        return own.address != other.address &&
               (own.address > at || (own.address < other.address && other.address <= at));
    }

    Judgement between_variables() {
        const auto writer_strays = strays(writer_, reader_, written_);
        const bool is_labelled = leaves_object(inquest_, writer_, written_).has_value();
        // One table may span several labels, which then both reach from the same start.
        if (writer_.kind == Root::Kind::Fixed && reader_.kind == Root::Kind::Fixed &&
            writer_.address == reader_.address) {
            return fits_exactly() || written_ == read_ ? Judgement{} : by_shape();
        }
        if (writer_strays == true) {
            return overrun(!is_labelled && !held_code_pointer(inquest_, write_));
        }
        if (strays(reader_, writer_, read_) == true && !held_code_pointer(inquest_, write_) &&
            !was_read_before()) {
            return {Judgement::Kind::Misread};
        }
        const Label* const object = inquest_.object_at(read_);
        if (written_ < read_ && object != nullptr && object != inquest_.object_at(written_)) {
            return blame_writer(fmt::format("wrote {} bytes to {}, and so into {}",
                                            write_.target.size, inquest_.name_of(write_.target),
                                            victim()));
        }
        return writer_strays == false && fits_exactly() ? Judgement{} : by_shape();
    }

    Inquest& inquest_;
    const Reading& reading_;
    const Write& write_;
    bool is_return_address_;
    u32 read_;
    u32 written_;
    Root reader_;
    Root writer_;
};

}  // namespace

bool held_code_pointer(const Inquest& inquest, const Write& write) {
    const u32 old = bits<23, 0>(write.old_value);
    return write.holder.size == 4 && old >= end_of_header && can_be_code(inquest.machine(), old);
}

Write setter_of(Inquest& inquest, const Holder& holder, const Moment& moment) {
    constexpr int most_fills = 12;  // more are a habit, as with a buffer cleared for each frame
    Write last = inquest.tracer.last_write(holder, moment);
    Write write = last;
    for (int fills = 0; fills < most_fills; ++fills) {
        if (!is_block_write(inquest, write)) {
            return write;
        }
        if (write.old_value != write.new_value) {
            const bool is_first_clear = last.new_value == 0 && inquest.past.began_at_power_on() &&
                                        !inquest.tracer.previous(write.target, write).happened();
            return is_first_clear ? Write{} : write;
        }
        write = inquest.tracer.previous(holder, write);
    }
    return last;
}

bool gives_initial_value(Inquest& inquest, const Write& write) {
    constexpr s64 start_up_frames = 10;  // clearing all of RAM first takes three
    const std::vector<Input> data = inputs_as(write, Role::Data);
    return write.frame < start_up_frames && is_block_write(inquest, write) && data.size() == 1 &&
           data.front().store == Input::Store::Rom &&
           !setter_of(inquest, write.target, write.site->moment).happened();
}

bool writes_through_stack_pointer(const Write& write) {
    const std::vector<Input> parts = inputs_as(write, Role::Destination);
    return write.author == Write::Author::Exception ||
           (parts.size() == 1 && is_a7(parts.front().holder));
}

bool is_push(const Write& write) {
    if (write.author != Write::Author::Instruction) {
        return write.author == Write::Author::Exception;
    }
    return writes_through_stack_pointer(write) &&
           static_cast<s16>(write.target.start.address -
                            inputs_as(write, Role::Destination).front().value) < 0;
}

Finding blame_outsider(const Inquest& inquest, const Write& write) {
    const std::string deed =
        fmt::format("{} set {} to {}",
                    write.author == Write::Author::User ? "an edit in the debugger" : "a cheat",
                    inquest.name_of(write.holder), value_text(write.holder, write.new_value));
    Finding finding{std::nullopt,
                    fmt::format("No instruction is to blame: {} in frame {}.", deed, write.frame)};
    if (write.site) {
        finding.carriers.push_back({*write.site, "is where the game stood when " + deed});
    }
    return finding;
}

Judgement judge_write(Inquest& inquest, const Reading& reading, const Write& write,
                      bool is_return_address) {
    if (write.author == Write::Author::User || write.author == Write::Author::Cheat) {
        return trespass_of(blame_outsider(inquest, write));
    }
    if (!write.site || reading.value.holder.start.space != Space::M68k) {
        return {};
    }
    if (write.site->cpu == Processor::Z80) {
        return trespass_of(
            {write.site, "wrote through the bank window into " + inquest.name_of(write.holder)});
    }
    return Dispute{inquest, reading, write, is_return_address}.judge();
}

}  // namespace scarab::debugger
