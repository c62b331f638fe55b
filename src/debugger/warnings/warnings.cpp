#include "debugger/warnings/warnings.hpp"

#include <map>

#include "debugger/origins/listed_site.hpp"
#include "debugger/past/past.hpp"
#include "debugger/warnings/flaw_finder.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger {

namespace {

// Its sites are inside their instructions.
class WarningCollector final : public Witness {
public:
    void attend(Attention& attention, const Machine& /*machine*/) override {
        attention_ = &attention;
        FlawFinder::mark_ports(attention);
        for (const Processor cpu : all_processors) {
            FlawFinder::mark_ram(attention, cpu);
        }
    }

    void notice(const Event& event, const Sight& sight) override {
        if (event.kind == Event::Kind::Frame) {
            stop_watching_written_ram(sight.machine());
        } else if (const auto flaw = finder_.find(event, sight.inspector)) {
            add(*flaw, sight);
        }
    }

    std::vector<Warning> warnings;

private:
    void stop_watching_written_ram(const Machine& machine) {
        for (const Processor cpu : all_processors) {
            if (!is_all_written_[cpu] && !machine.fresh_ram().has_any(space_of(cpu))) {
                is_all_written_[cpu] = true;
                FlawFinder::mark_ram(*attention_, cpu, false);
            }
        }
    }

    void add(const Flaw& flaw, const Sight& sight) {
        const Processor cpu = processor_of(flaw.event.actor);
        const u32 pc = sight.inspector.pc(cpu);
        auto& places = places_[static_cast<unsigned>(flaw.kind)];
        if (const auto known = places.find({cpu, pc}); known != places.end()) {
            ++warnings[known->second].count;
        } else if (places.size() < most_places_of_a_kind) {
            places.emplace(std::pair{cpu, pc}, warnings.size());
            Warning& warning = warnings.emplace_back();
            warning.kind = flaw.kind;
            warning.message = describe(flaw, {space_of(cpu), pc}, sight.inspector) + '.';
            warning.site = as_listed(site_of(cpu, sight));
        }
    }

    FlawFinder finder_;
    Attention* attention_ = nullptr;
    PerProcessor<bool> is_all_written_;
    // Indices into `warnings`.
    std::array<std::map<std::pair<Processor, u32>, std::size_t>, warning_names.size()> places_;
};

}  // namespace

std::vector<Warning> warnings_in(Past& past) {
    WarningCollector collector;
    past.replay(past.first_run(), past.present().moment, collector);
    for (Warning& warning : collector.warnings) {
        if (auto start = past.site_at(warning.site.cpu, warning.site.moment)) {
            warning.site = as_listed(std::move(*start));
        }
    }
    return std::move(collector.warnings);
}

}  // namespace scarab::debugger
