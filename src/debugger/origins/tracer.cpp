#include "debugger/origins/tracer.hpp"

#include <algorithm>
#include <list>
#include <map>

#include "debugger/origins/listed_site.hpp"
#include "debugger/origins/record.hpp"
#include "debugger/origins/scouting.hpp"
#include "debugger/past/past.hpp"
#include "machine/memory.hpp"

namespace scarab::debugger {

namespace {

// Each takes a few megabytes, unless a DMA has drawn its run out over many frames.
constexpr std::size_t most_records = 8;
constexpr std::size_t most_recorded_entries = 1'500'000;
// A replay breathes only between runs.
constexpr std::size_t most_sites_in_replay = 500;

Site completed(Processor cpu, const Sight& sight, Tracer::Stacks stacks) {
    Site site = site_of(cpu, sight);
    return stacks == Tracer::Stacks::AsListed ? as_listed(std::move(site)) : site;
}

// For the sites of one run.
class SiteCompleter final : public Witness {
public:
    SiteCompleter(std::span<Site* const> sites, Tracer::Stacks stacks)
        : sites_{sites.begin(), sites.end()}, stacks_{stacks} {
        std::ranges::sort(sites_, std::greater{},
                          [](const Site* site) { return site->moment.progress; });
    }

    void attend(Attention& attention, const Machine& /*machine*/) override {
        for (const Site* site : sites_) {
            site->moment.ask_for(attention);
        }
    }

    void notice(const Event& /*event*/, const Sight& sight) override {
        for (auto site = sites_.end();
             site != sites_.begin() && !sight.moment.is_before(site[-1]->moment);) {
            if (--site; (*site)->moment.is_reached_at(sight.moment)) {
                if ((*site)->moment == sight.moment) {
                    **site = completed((*site)->cpu, sight, stacks_);
                }
                site = sites_.erase(site);
            }
        }
        has_seen_enough = sites_.empty();
    }

private:
    std::vector<Site*> sites_;  // the next is last
    Tracer::Stacks stacks_;
};

}  // namespace

class Tracer::Search {
public:
    explicit Search(Past& past) : past_{past} {}

    [[nodiscard]] Past& past() const { return past_; }
    [[nodiscard]] s64 frames_recorded() const { return frames_recorded_; }

    // It is valid until the next call.
    const Record& record_of(s64 frame) {
        frame = std::clamp(frame, past_.first_run(), past_.present().moment.run);
        auto record = cached(frame);
        if (record == records_.end()) {
            make_room();
            record = std::prev(records_.end());
            record->make(past_, frame);
            ++frames_recorded_;
        }
        records_.splice(records_.begin(), records_, record);
        return *record;
    }

    Write from_moment(const Holder& holder, const Moment& moment, bool only_changes) {
        const Record& record = record_of(moment.run);
        return from(holder, {record.run, record.entries_until(moment)}, only_changes);
    }

    Write from(Holder holder, Write::Position position, bool only_changes) {
        past_.breathe();
        const Record* record = &record_of(position.run);
        if (holder.is_memory()) {
            holder.start = without_mirrors(*record->start, holder.start);
        }
        bool passed_over = false;
        for (u32 count = position.entry;; count = Record::none) {
            if (auto write = record->last_write(holder, count, only_changes, sieve_)) {
                write->may_be_superseded = passed_over;
                if (write->author == Write::Author::Dma && !write->dma) {
                    add_start_of_dma(*write);
                }
                return std::move(*write);
            }
            const Lead lead = lead_before(*record, holder, only_changes);
            passed_over |= lead.passed_over;
            if (!lead.run) {
                return no_write(holder, position, passed_over);
            }
            record = &record_of(*lead.run);
        }
    }

private:
    // The last record is then free to be made anew.
    void make_room() {
        std::size_t entries = 0;
        for (const Record& record : records_) {
            entries += record.entries.capacity();
        }
        if (records_.size() < most_records && entries < most_recorded_entries) {
            records_.emplace_back();
        }
    }

    std::list<Record>::iterator cached(s64 frame) {
        return std::ranges::find_if(records_, [&](const Record& record) {
            return record.run <= frame && frame <= record.last_frame;
        });
    }

    Lead lead_before(const Record& record, const Holder& holder, bool only_changes) {
        const Scouting order{holder, only_changes, record.run - 1};
        if (order.last_run < past_.first_run()) {
            return {};
        }
        if (cached(order.last_run) != records_.end()) {
            return {order.last_run};
        }
        if (const auto known = std::ranges::find(leads_, order, &KnownLead::order);
            known != leads_.end()) {
            return known->lead;
        }
        const Lead lead = holder.is_memory()
                              ? scout_memory(past_, order)
                              : scout_register(past_, order, record.value_after(holder, 0), sieve_);
        leads_.push_back({order, lead});
        return lead;
    }

    // A fill or a copy goes on from one run into the next.
    void add_start_of_dma(Write& write) {
        if (const auto run = scout_dma(past_, write.position.run - 1)) {
            const Record& record = record_of(*run);
            write.site = record.site_of(record.last_dma);
            write.dma = record.dmas.back();
        }
    }

    Write no_write(const Holder& holder, const Write::Position& from, bool passed_over) {
        Write write;
        write.frame = past_.first_run();
        write.before = Moment::end_of(write.frame - 1);
        write.position = {write.frame, 0};
        write.holder = write.target = holder;
        write.old_value = write.new_value = record_of(from.run).value_after(holder, from.entry);
        write.may_be_superseded = passed_over;
        return write;
    }

    struct KnownLead {
        Scouting order;
        Lead lead;
    };

    Past& past_;
    std::list<Record> records_;  // the last used first
    std::vector<KnownLead> leads_;
    WriteSieve sieve_;
    s64 frames_recorded_ = 0;
};

Tracer::Tracer(Past& past) : search_{std::make_unique<Search>(past)} {}

Tracer::~Tracer() = default;

Past& Tracer::past() const {
    return search_->past();
}

s64 Tracer::frames_recorded() const {
    return search_->frames_recorded();
}

Write Tracer::last_write(const Holder& holder, const Moment& moment) {
    return search_->from_moment(holder, moment, false);
}

Write Tracer::last_change(const Holder& holder, const Moment& moment) {
    return search_->from_moment(holder, moment, true);
}

Write Tracer::previous(const Holder& holder, const Write& write, bool only_changes) {
    return search_->from(holder, write.position, only_changes);
}

std::optional<Site> Tracer::site_at(Processor cpu, const Moment& moment) {
    const Record& record = search_->record_of(moment.run);
    const auto deed = record.deed_at(cpu, record.entries_until(moment));
    return deed ? record.site_of(*deed) : std::nullopt;
}

std::vector<Write> Tracer::writes_of(const Site& site) {
    const Record& record = search_->record_of(site.moment.run);
    for (const Record::Begun& interrupt : record.interrupts) {
        if (interrupt.moment == site.moment && record.deeds[interrupt.deed].cpu == site.cpu) {
            return record.intended_writes(interrupt.deed);
        }
    }
    const auto deed = record.deed_at(site.cpu, record.entries_until(site.moment));
    return deed ? record.intended_writes(*deed) : std::vector<Write>{};
}

void Tracer::complete(std::span<Site* const> sites, Stacks stacks) const {
    std::map<s64, std::vector<Site*>> by_run;
    for (Site* site : sites) {
        if (site->moment.progress == 0) {
            const Scene scene = past().scene_at(site->moment);
            *site =
                completed(site->cpu, {scene.inspector, scene.notes.calls, site->moment}, stacks);
        } else {
            by_run[site->moment.run].push_back(site);
        }
    }
    const Moment& present = past().present().moment;
    for (const auto& [run, of_run] : by_run) {
        for (std::size_t done = 0; done < of_run.size(); done += most_sites_in_replay) {
            const std::size_t count = std::min(of_run.size() - done, most_sites_in_replay);
            SiteCompleter completer{std::span{of_run}.subspan(done, count), stacks};
            past().replay(run, run == present.run ? present : Moment::end_of(run), completer);
        }
    }
}

void Tracer::complete(Write& write) const {
    if (write.site) {
        complete(std::array{&*write.site});
    }
}

}  // namespace scarab::debugger
