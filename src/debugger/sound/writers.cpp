#include "debugger/sound/writers.hpp"

#include <deque>

#include "debugger/origins/listed_site.hpp"
#include "debugger/past/past.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger::sound {

namespace {

struct HeardWrite {
    ChipWrite write;
    Moment moment;
};

class ChannelListener final : public Witness {
public:
    ChannelListener(unsigned channel, std::size_t most, std::optional<u16> only)
        : channel_{channel}, most_{most}, only_{only} {}

    void attend(Attention& attention, const Machine& /*machine*/) override {
        attention.sound_writes = true;
    }

    void notice(const Event& event, const Sight& sight) override {
        const auto write = ChipWrite::of(event, sight.machine().state().sound);
        if (!write || !write->channels()[channel_] ||
            (only_ && write->kind == ChipWrite::Kind::Fm && write->address != only_)) {
            return;
        }
        stretch_.push_front({*write, sight.moment});
        if (found.size() + stretch_.size() > most_) {
            stretch_.pop_back();
        }
    }

    // Gives whether there are enough.
    bool end_stretch() {
        found.insert(found.end(), stretch_.begin(), stretch_.end());
        stretch_.clear();
        return found.size() == most_;
    }

    std::vector<HeardWrite> found;

private:
    unsigned channel_;
    std::size_t most_;
    std::optional<u16> only_;
    std::deque<HeardWrite> stretch_;
};

}  // namespace

std::vector<ChannelWrite> last_writes(Past& past, unsigned channel, std::size_t most,
                                      std::optional<u16> only) {
    ChannelListener listener{channel, most, only};
    past.search_back(past.present().moment, listener, [&] { return listener.end_stretch(); });
    std::vector<ChannelWrite> writes;
    for (const auto& [write, moment] : listener.found) {
        if (auto site = past.site_at(processor_of(moment.actor), moment)) {
            writes.push_back({write, as_listed(std::move(*site))});
        }
    }
    return writes;
}

}  // namespace scarab::debugger::sound
