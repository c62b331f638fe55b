#include "debugger/origins/why.hpp"

#include <algorithm>
#include <deque>

namespace scarab::debugger {

namespace {

// A register that every interrupt saves, or a counter of frames, leads back through all the past.
constexpr s64 most_frames_for_restores = 600;
constexpr s64 most_frames_for_chain = 240;
constexpr s64 most_frames_for_loop = 24;  // in which it only goes round
constexpr s64 most_frames_for_branch = 24;
constexpr u32 most_rounds = 0x20000;
constexpr int deepest_branch = 3;

bool covers(const Holder& whole, const Holder& part) {
    return whole.shared_with(part) == part;
}

bool is_stack_pointer(const Holder& holder) {
    return holder == Holder::of(Reg::Ssp) || holder == Holder::of(Reg::Usp) ||
           holder == Holder::of(Reg::Sp);
}

bool can_be_followed(const Input& input) {
    return input.store == Input::Store::Register || input.store == Input::Store::Ram;
}

const Input* copied_input(const Write& write) {
    const bool is_copy = write.kind == Transfer::Kind::Copy && write.author != Write::Author::Dma &&
                         covers(write.target, write.holder);
    return is_copy && can_be_followed(write.inputs.front()) ? &write.inputs.front() : nullptr;
}

// When the value was saved, if this write only put it back by a few plain copies.
std::optional<Moment> saving_of(Tracer& tracer, const Write& restore) {
    constexpr int most_copies = 4;
    const Input* input = copied_input(restore);
    Write copy;
    for (int copies = 0; input != nullptr && copies < most_copies; ++copies) {
        if (covers(input->holder, restore.holder)) {
            return input->moment;
        }
        copy = tracer.last_write(input->holder, input->moment);
        input = copied_input(copy);
    }
    return std::nullopt;
}

// When the stack was last as high, if this write only took off what had been pushed since.
std::optional<Moment> pushing_of(Tracer& tracer, const Write& pop, s64 frame_limit) {
    const auto moves_along = [](const Write& write) {
        return write.kind == Transfer::Kind::Step || write.kind == Transfer::Kind::Computed;
    };
    // A stack may begin at the very end of the addresses, which is zero.
    const auto is_lower = [&](const Write& write) {
        const u32 depth = (pop.new_value - write.old_value) & pop.holder.mask;
        return depth != 0 && depth <= pop.holder.mask / 2;
    };
    Write write = pop;
    while (moves_along(write) && is_lower(write) && tracer.frames_recorded() <= frame_limit) {
        write = tracer.previous(pop.holder, write);
        if (moves_along(write) && write.old_value == pop.new_value) {
            return write.before;
        }
    }
    return std::nullopt;
}

Link real_write(Tracer& tracer, const Holder& holder, const Moment& moment, s64 frame_limit) {
    Link link{.write = tracer.last_write(holder, moment)};
    const bool is_stack = is_stack_pointer(holder);
    if (is_stack) {
        frame_limit = std::min(frame_limit, tracer.frames_recorded() + most_frames_for_loop);
    }
    while (const auto saved = is_stack && link.write.kind != Transfer::Kind::Copy
                                  ? pushing_of(tracer, link.write, frame_limit)
                                  : saving_of(tracer, link.write)) {
        if (tracer.frames_recorded() > frame_limit) {
            link.is_cut = true;
            break;
        }
        Write earlier = tracer.last_write(holder, *saved);
        if (earlier.new_value != link.write.new_value) {  // the copies moved its bytes about
            break;
        }
        link.write = std::move(earlier);
        ++link.restores;
    }
    link.is_cut |= is_stack && tracer.frames_recorded() > frame_limit;
    return link;
}

// What a write left of a holder as it was. Zeros above a register's new part are no news.
std::vector<Holder> rest_of(const Write& write) {
    const Holder& holder = write.holder;
    if (!holder.is_memory()) {
        const Holder rest = Holder::of(holder.reg, holder.mask & ~write.target.mask);
        return (write.new_value & rest.mask) != 0 ? std::vector{rest} : std::vector<Holder>{};
    }
    const Holder part = *holder.shared_with(write.target);
    const u32 below = part.start.address - holder.start.address;
    std::vector rests{Holder::memory(holder.start, below),
                      Holder::memory(part.start + part.size, holder.size - below - part.size)};
    std::erase_if(rests, [](const Holder& rest) { return rest.size == 0; });
    return rests;
}

// The data that it goes on with: itself if it was made from itself, so that a loop folds.
const Input* main_input(const Write& write) {
    const auto found = std::ranges::find_if(write.inputs, [](const Input& input) {
        return input.role == Role::Data && can_be_followed(input);
    });
    return found != write.inputs.end() ? &*found : nullptr;
}

class ChainBuilder {
public:
    ChainBuilder(Tracer& tracer, std::size_t most_links)
        : tracer_{tracer},
          links_left_{most_links},
          frame_limit_{tracer.frames_recorded() + most_frames_for_chain} {}

    Chain build(const Holder& holder, const Moment& moment) && {
        trails_.push_back({.start = {.holder = holder, .moment = moment}});
        for (std::size_t index = 0; index < trails_.size(); ++index) {
            follow(index);
        }
        Chain chain;
        flatten(0, chain);
        return chain;
    }

private:
    struct Trail {
        Input start;
        int depth = 0;
        std::size_t parent = 0;  // the trail and the link in it that used this value
        std::size_t parent_link = 0;
        bool only_if_computed = false;
        std::vector<Link> links{};
    };

    // The value's own trail may take most of the links, and the others share what is left.
    [[nodiscard]] std::size_t allowance(std::size_t index) const {
        constexpr std::size_t least = 4;
        const std::size_t share =
            index == 0 ? links_left_ - links_left_ / 4 : links_left_ / (trails_.size() - index);
        return std::min(links_left_, std::max(share, least));
    }

    // The same instruction again, for the same holder or for a third time.
    static Link* earlier_round(std::vector<Link>& links, const Write& write) {
        Link* same_code = nullptr;
        int times_shown = 0;
        for (Link& link : links) {
            const Write& shown = link.write;
            if (write.site && shown.site && shown.site->where() == write.site->where() &&
                shown.author == write.author) {
                if (shown.holder == write.holder) {
                    return &link;
                }
                same_code = &link;
                ++times_shown;
            }
        }
        return times_shown >= 2 ? same_code : nullptr;
    }

    void follow(std::size_t index) {
        Trail& trail = trails_[index];
        const std::size_t most = allowance(index);
        const s64 limit = index == 0 || trails_[trail.parent].links.size() == trail.parent_link + 1
                              ? frame_limit_
                              : tracer_.frames_recorded() + most_frames_for_branch;
        Input input = trail.start;
        s64 news_at = tracer_.frames_recorded();
        for (u32 round = 0; most != 0; ++round) {
            Link link = real_write(tracer_, input.holder, input.moment, limit);
            if (round == 0 && trail.only_if_computed &&
                link.write.kind != Transfer::Kind::Computed) {
                return;
            }
            const Write write = link.write;
            const bool is_cut = link.is_cut;
            if (Link* earlier = earlier_round(trail.links, write)) {
                ++earlier->times;
                earlier->first_value = write.old_value;
            } else if (trail.links.size() == most) {
                break;
            } else {
                link.depth = trail.depth;
                link.role = input.role;
                link.first_value = write.old_value;
                trail.links.push_back(std::move(link));
                --links_left_;
                news_at = tracer_.frames_recorded();
                add_branches(index);
            }
            const Input* next = main_input(write);
            if (next == nullptr) {
                return;
            }
            if (is_cut || round == most_rounds ||
                tracer_.frames_recorded() > std::min(limit, news_at + most_frames_for_loop)) {
                break;
            }
            input = *next;
        }
        if (!trail.links.empty()) {
            trail.links.back().is_cut = true;
        }
    }

    void add_branches(std::size_t index) {
        const Trail& trail = trails_[index];
        const Write& write = trail.links.back().write;
        if (!write.happened() || trail.depth == deepest_branch) {
            return;
        }
        const auto branch = [&](const Input& input, bool only_if_computed = false) {
            trails_.push_back(
                {input, trail.depth + 1, index, trail.links.size() - 1, only_if_computed});
        };
        const Input* main = main_input(write);
        const bool reads_rom =
            std::ranges::find(write.inputs, Input::Store::Rom, &Input::store) != write.inputs.end();
        const bool has_index =
            std::ranges::find(write.inputs, Role::Index, &Input::role) != write.inputs.end();
        for (const Input& input : write.inputs) {
            if (&input == main || !can_be_followed(input)) {
                continue;
            }
            if (input.role == Role::Data || input.role == Role::Index ||
                (input.role == Role::Condition && write.kind == Transfer::Kind::Constant)) {
                branch(input);
            } else if (input.role == Role::Base && !is_stack_pointer(input.holder)) {
                // A pointer that had something added to it is an index by other means.
                branch(input, !reads_rom || has_index);
            }
        }
        for (const Holder& rest : rest_of(write)) {
            branch({.holder = rest, .moment = write.before});
        }
    }

    void flatten(std::size_t index, Chain& chain) {
        for (std::size_t link = 0; link < trails_[index].links.size(); ++link) {
            chain.push_back(std::move(trails_[index].links[link]));
            for (std::size_t other = index + 1; other < trails_.size(); ++other) {
                if (trails_[other].parent == index && trails_[other].parent_link == link) {
                    flatten(other, chain);
                }
            }
        }
    }

    Tracer& tracer_;
    std::size_t links_left_;
    s64 frame_limit_;
    std::deque<Trail> trails_;
};

}  // namespace

Chain why(Tracer& tracer, const Holder& holder, const Moment& moment, std::size_t most_links) {
    Chain chain = ChainBuilder{tracer, most_links}.build(holder, moment);
    std::vector<Site*> sites;
    for (Link& link : chain) {
        if (link.write.site) {
            sites.push_back(&*link.write.site);
        }
    }
    tracer.complete(sites, Tracer::Stacks::AsListed);
    return chain;
}

Write last_real_write(Tracer& tracer, const Holder& holder, const Moment& moment) {
    return real_write(tracer, holder, moment, tracer.frames_recorded() + most_frames_for_restores)
        .write;
}

std::optional<Write> last_real_write_within(Tracer& tracer, const Holder& holder,
                                            const Moment& moment, s64 frames) {
    Link link = real_write(tracer, holder, moment, tracer.frames_recorded() + frames);
    return link.is_cut ? std::nullopt : std::optional{std::move(link.write)};
}

}  // namespace scarab::debugger
