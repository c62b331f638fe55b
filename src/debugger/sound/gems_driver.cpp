#include "debugger/sound/gems_driver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "debugger/digging/exports.hpp"
#include "debugger/origins/listed_site.hpp"
#include "debugger/past/past.hpp"
#include "debugger/session.hpp"
#include "formats/wav_writer.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger::sound {

namespace {

constexpr Location gems_ring{Space::Z80, gems::ring_address};

// Puts the 68000's writes to the ring together, and keeps the last commands that begin in the
// runs from `first` to before `end`.
class RingListener final : public Witness {
public:
    using Wanted = std::function<bool(const gems::Command&)>;

    RingListener(s64 first, s64 end, std::size_t most, Wanted wanted)
        : first_{first}, end_{end}, most_{most}, wanted_{std::move(wanted)} {}

    void attend(Attention& attention, const Machine& /*machine*/) override {
        for (u32 slot = 0; slot < gems::ring_size; ++slot) {
            attention.buses.z80.written.set(gems::ring_address + slot);
        }
        next_slot_.reset();
        begun_.reset();
    }

    void notice(const Event& event, const Sight& sight) override {
        const u32 slot = event.where.address - gems::ring_address;
        if (event.kind == Event::Kind::Borrowed && event.actor == Actor::M68k &&
            event.direction == Direction::Write && event.where.space == Space::Z80 &&
            slot < gems::ring_size) {
            take(slot, static_cast<u8>(event.value), sight);
        }
        has_seen_enough = sight.moment.run >= end_ && !begun_;
    }

    std::deque<SentCommand> heard;

private:
    void take(u32 slot, u8 value, const Sight& sight) {
        const bool follows = std::exchange(next_slot_, std::nullopt) == slot;
        if (follows && begun_) {
            add(value);
        } else if (value == gems::command_mark && sight.moment.run >= first_ &&
                   sight.moment.run < end_ &&
                   (follows ||
                    sight.machine().state().z80_ram[gems::write_index_address] == slot)) {
            begun_ = as_listed(site_of(Processor::M68k, sight));
            command_.reset();
        } else {
            begun_.reset();
            return;
        }
        next_slot_ = (slot + 1) % gems::ring_size;
    }

    void add(u8 value) {
        if (command_) {
            command_->bytes.push_back(value);
        } else {
            command_ = gems::Command{value};
        }
        if (!command_->is_whole()) {
            return;
        }
        if (wanted_(*command_)) {
            heard.push_back({std::move(*command_), std::move(*begun_)});
        }
        if (heard.size() > most_) {
            heard.pop_front();
        }
        begun_.reset();
    }

    s64 first_;
    s64 end_;
    std::size_t most_;
    Wanted wanted_;
    std::optional<u32> next_slot_;
    std::optional<Site> begun_;
    std::optional<gems::Command> command_;
};

// Stretch by stretch from keyframe to keyframe, the newest first. A replay runs on into the next
// for the rest of a command.
std::vector<SentCommand> commands_heard(Past& past, std::size_t most, s64 earliest,
                                        const RingListener::Wanted& wanted) {
    const Moment present = past.present().moment;
    const Past::Filter written = past.where_written(gems_ring, gems::ring_size);
    earliest = std::max(earliest, past.first_run());
    std::deque<SentCommand> all;
    for (s64 end = present.run + 1; end > earliest && all.size() < most;) {
        constexpr s64 shortest_stretch = 240;
        const s64 first = std::max(
            past.timeline().keyframe_at_or_before(end - shortest_stretch)->frame(), earliest);
        if (written(first, end)) {
            RingListener listener{first, end, most - all.size(), wanted};
            past.replay(first, present, listener);
            all.insert(all.begin(), listener.heard.begin(), listener.heard.end());
        }
        end = first;
    }
    return {all.begin(), all.end()};
}

Bytes ring_with_index(const Machine& machine) {
    const auto& ram = machine.state().z80_ram;
    Bytes ring(&ram[gems::ring_address], &ram[gems::ring_address + gems::ring_size]);
    ring.push_back(ram[gems::write_index_address]);
    return ring;
}

std::optional<gems::Banks> banks_set_by(const gems::Command& command, const Machine& machine) {
    const auto banks = command.is_whole() ? command.banks() : std::nullopt;
    return banks && banks->fit(machine.rom().file().size()) ? banks : std::nullopt;
}

}  // namespace

GemsDriver gems_in_rom(const Machine& machine) {
    const auto library = gems::find_library(machine.rom().file());
    return {library, library ? gems::find_banks(machine.rom().file(), *library) : std::nullopt};
}

std::optional<gems::Banks> banks_in_ring(const Machine& machine) {
    constexpr u8 size = 14;
    const Bytes ring = ring_with_index(machine);
    if (ring[0] != gems::command_mark || ring.back() < size || ring.back() >= gems::ring_size) {
        return std::nullopt;
    }
    return banks_set_by({ring[1], Bytes(ring.begin() + 2, ring.begin() + size)}, machine);
}

GemsDriver find_gems(Past& past) {
    const Machine& machine = *past.present().machine;
    GemsDriver driver = gems_in_rom(machine);
    if (const auto banks = banks_in_ring(machine)) {
        driver.banks = banks;
    } else if (!driver.banks) {
        const auto sent = commands_heard(past, 1, 0, [&](const gems::Command& command) {
            return banks_set_by(command, machine).has_value();
        });
        driver.banks = sent.empty() ? std::nullopt : sent[0].command.banks();
    }
    return driver;
}

const StackEntry& SentCommand::sender() const {
    const auto outside = std::ranges::find_if(site.stack, [&](const StackEntry& entry) {
        return std::abs(s64{entry.address} - site.pc) >= gems::library_reach;
    });
    return outside != site.stack.end() ? *outside : site.stack.back();
}

std::vector<SentCommand> gems_commands(Past& past, std::size_t most, s64 earliest) {
    return commands_heard(past, most, earliest, [](const gems::Command&) { return true; });
}

void GemsLog::follow(const Session& session) {
    // Keyframes are this dense, so the replay is short.
    constexpr s64 longest_leap = 16;
    const Moment present = session.present();
    const Bytes ring = ring_with_index(session.player().machine());
    if (std::exchange(past_revision_, session.past_revision()) != session.past_revision() ||
        present.is_before(known_from_) || present.run > known_until_.run + longest_leap) {
        commands_.clear();
        known_from_ = present;
        lacks_earlier_ = Moment{.run = session.player().time_span().first}.is_before(present);
    } else if (!known_until_.is_before(present)) {
        return;
    } else if (ring != ring_) {
        // From a run early, in which one may have been begun.
        const s64 from = known_until_.run - 1;
        std::erase_if(commands_,
                      [&](const SentCommand& sent) { return sent.site.moment.run >= from; });
        session.glance([&](Past& past) {
            std::ranges::move(gems_commands(past, most_kept, from), std::back_inserter(commands_));
        });
        commands_.erase(commands_.begin(),
                        commands_.end() - std::min<s64>(std::ssize(commands_), most_kept));
    }
    known_until_ = present;
    ring_ = ring;
}

void GemsLog::fill(Past& past) {
    commands_ = gems_commands(past, most_kept);
    lacks_earlier_ = false;
    known_from_ = commands_.size() < most_kept ? Moment{} : commands_.front().site.moment;
    known_until_ = past.present().moment;
    ring_ = ring_with_index(*past.present().machine);
}

Result<std::vector<gems::Sample>> gems_samples(const Inspector& inspector, u32 table) {
    const std::size_t rom_size = inspector.machine().rom().file().size();
    const auto room = static_cast<u32>(rom_size - std::min<std::size_t>(table, rom_size));
    const u32 size = std::min(room, gems::most_samples * gems::sample_entry_size);
    return gems::parse_samples(inspector.peek_range({Space::M68k, table}, size), table, rom_size);
}

Bytes sample_levels(const Inspector& inspector, const gems::Sample& sample) {
    return gems::levels_of(sample, inspector.peek_range({Space::M68k, sample.data}, sample.size));
}

Result<> save_sample(const Session& session, const gems::Sample& sample,
                     const std::filesystem::path& file, std::optional<u32> rate) {
    if (sample.size == 0) {
        return Error{fmt::format("sample {} is empty", sample.number)};
    }
    const Bytes wav =
        mono_wav(sample_levels(session.inspector(), sample),
                 rate.value_or(sample.rate(session.player().sample_rate())), sample.loop_length());
    return digging::export_bytes(session, wav, file);
}

std::string sample_file_name(const gems::Sample& sample) {
    return fmt::format("sample-{:03}.wav", sample.number);
}

Result<std::size_t> save_samples(const Session& session, std::span<const gems::Sample> samples,
                                 const std::filesystem::path& folder, std::optional<u32> rate) {
    if (const auto made = digging::make_export_folder(folder); !made) {
        return made.error();
    }
    std::size_t count = 0;
    for (const gems::Sample& sample : samples) {
        if (sample.size == 0) {
            continue;
        }
        if (const auto saved =
                save_sample(session, sample, folder / sample_file_name(sample), rate);
            !saved) {
            return saved.error();
        }
        ++count;
    }
    return count;
}

}  // namespace scarab::debugger::sound
