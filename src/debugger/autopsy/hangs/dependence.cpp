#include "debugger/autopsy/hangs/dependence.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <utility>

#include "m68k/opcode.hpp"
#include "machine/address_map.hpp"
#include "machine/machine.hpp"
#include "machine/memory.hpp"

namespace scarab::debugger::hangs {

namespace {

constexpr int cost_of_tracing = 700;  // nanoseconds

// A lane is a byte of RAM or of a register, or one flag. Its tag is the node that last wrote it.
constexpr u32 z80_ram_lanes = 0x10000;
constexpr u32 register_lanes = z80_ram_lanes + z80_map::ram_size;
constexpr u32 lanes_per_register = 12;
constexpr u32 lane_count = register_lanes + reg_count * lanes_per_register;
constexpr u32 m68k_flag_lanes = register_lanes + static_cast<u32>(Reg::Sr) * lanes_per_register + 4;
constexpr u32 m68k_flag_count = 5;
constexpr Holder zero_flag = Holder::of(Reg::Sr, 4);

// Most significant first.
struct Lanes {
    std::array<u32, lanes_per_register> all{};
    std::size_t count = 0;

    void add(u32 lane) { all[count++] = lane; }
    [[nodiscard]] auto begin() const { return all.begin(); }
    [[nodiscard]] auto end() const { return all.begin() + count; }
};

// None for ROM and ports.
Lanes lanes_in(const Holder& holder) {
    Lanes lanes;
    if (holder.is_memory()) {
        for (u32 offset = 0; offset < std::min(holder.size, 4U); ++offset) {
            const u32 address = holder.start.address;
            if (holder.start.space == Space::M68k && address >= work_ram_start) {
                lanes.add(static_cast<u16>(address + offset));
            } else if (holder.start.space == Space::Z80 && address < z80_map::ram_size) {
                lanes.add(z80_ram_lanes + (address + holder.size - 1 - offset) % z80_map::ram_size);
            }
        }
        return lanes;
    }
    const u32 first = register_lanes + static_cast<u32>(holder.reg) * lanes_per_register;
    const bool has_flags = holder.is(Reg::Sr) || holder.is(Reg::Af) || holder.is(Reg::OtherAf);
    for (int byte = 3; byte >= (has_flags ? 1 : 0) && !holder.is(Reg::Sr); --byte) {
        if ((holder.mask >> 8 * byte & 0xFF) != 0) {
            lanes.add(first + byte);
        }
    }
    for (u32 flag = 0; has_flags && flag < 8; ++flag) {
        if (bit<0>(holder.mask >> flag)) {
            lanes.add(first + 4 + flag);
        }
    }
    return lanes;
}

bool uses_stack(const Transfer& transfer, Role role) {
    return std::ranges::any_of(transfer.sources, [&](const Source& source) {
        return source.role == role && points_to_stack(source.holder);
    });
}

bool is_output_port(Location where) {
    if (where.space == Space::Z80) {
        return where.address >= z80_map::fm && where.address < z80_map::bank_register;
    }
    return where.space == Space::M68k && area_of(where.address) == Area::Vdp;
}

u32 width_mask(const Holder& holder) {
    return holder.is_memory() ? 0xFFFFFFFF >> (32 - 8 * std::min(holder.size, 4U)) : holder.mask;
}

bool is_linear(std::string_view mnemonic) {
    constexpr std::array linear{"add", "sub", "cmp", "tst", "move", "lea", "db", "beq", "bne"};
    return std::ranges::any_of(linear,
                               [&](const char* name) { return mnemonic.starts_with(name); });
}

// Sets `effect` in the nodes that have `cause`, and in all that depend on those.
void spread(std::vector<Node>& nodes, bool Node::*cause, bool Node::*effect) {
    std::vector<std::vector<u32>> users(nodes.size());
    std::vector<u32> open;
    for (u32 id = 0; id < nodes.size(); ++id) {
        for (const u32 source : nodes[id].sources) {
            users[source].push_back(id);
        }
        if (nodes[id].*cause) {
            open.push_back(id);
        }
    }
    while (!open.empty()) {
        const u32 id = open.back();
        open.pop_back();
        if (!std::exchange(nodes[id].*effect, true)) {
            open.insert(open.end(), users[id].begin(), users[id].end());
        }
    }
}

class DependenceTracer final : public Rehearsal {
public:
    DependenceTracer(const Survey& survey, bool with_z80, Effort& effort)
        : Rehearsal{survey.start, effort}, inspector_{nameless(machine())}, tags_(lane_count) {
        result_.nodes.emplace_back();
        attend_to_all(Processor::M68k);
        if (with_z80) {
            attend_to_all(Processor::Z80);
        }
    }

    Dependence take() {
        for (u32 id = 1; id < result_.nodes.size(); ++id) {
            Node& node = result_.nodes[id];
            const auto is_lost = [&](u32 lane) { return tags_[lane] != id; };
            node.is_overwritten = node.leaf && std::ranges::any_of(lanes_in(*node.leaf), is_lost);
            // A count that has moved only once.
            node.varies |= node.count == 1 && node.kind == Transfer::Kind::Step;
        }
        spread(result_.nodes, &Node::varies, &Node::is_live);
        spread(result_.nodes, &Node::reads_port, &Node::follows_port);
        return std::move(result_);
    }

private:
    struct Instruction {
        std::string mnemonic;
        std::vector<u32> nodes;  // by transfer
    };

    struct PendingGap {
        u32 node;
        Holder result;
    };

    void about_to_run(Place place) override {
        spend(cost_of_tracing);
        if (place.party != Party::Z80 && pending_gap_) {
            result_.nodes[pending_gap_->node].gap = value_in(pending_gap_->result, inspector_);
            pending_gap_.reset();
        }
        const auto [entry, is_new] = instructions_.try_emplace(place.key());
        Instruction& instruction = entry->second;
        if (is_new) {
            instruction.mnemonic = code_at(machine(), place.cpu(), place.pc).mnemonic;
        }
        const DataFlow flow = data_flow_of(machine(), place.cpu());
        instruction.nodes.resize(std::max(instruction.nodes.size(), flow.size()));
        new_tags_.clear();
        for (std::size_t index = 0; index < flow.size(); ++index) {
            const Transfer& transfer = flow[index];
            const bool is_jump = transfer.target.is(pc_of(place.cpu()));
            const bool is_plain_jump =
                is_jump && (transfer.sources.empty() ||
                            (transfer.sources[0].role == Role::Data &&
                             uses_stack(transfer, Role::Base) && transfer.sources.size() == 2));
            if (points_to_stack(transfer.target) || is_plain_jump || passes_on(transfer)) {
                continue;
            }
            u32& id = instruction.nodes[index];
            if (id == 0) {
                id = add_node({.place = place, .transfer = index, .kind = transfer.kind});
                result_.nodes[id].is_linear = is_linear(instruction.mnemonic);
            }
            follow(id, transfer);
            if (is_jump) {
                note_branch(id, transfer, instruction.mnemonic);
            } else if (transfer.target.shared_with(zero_flag)) {
                note_gap(id, transfer, flow, instruction.mnemonic);
            }
        }
        for (const auto& [lane, tag] : new_tags_) {
            tags_[lane] = tag;
        }
    }

    void interrupted(Processor cpu, const FlowEvent& event) override {
        if (cpu == Processor::M68k) {
            std::copy_n(&tags_[m68k_flag_lanes], m68k_flag_count, saved_flags_[event.slot].begin());
        }
    }

    void returned(const FlowEvent& event, bool /*further_than_called*/) override {
        if (const auto saved = saved_flags_.extract(event.slot)) {
            std::ranges::copy(saved.mapped(), &tags_[m68k_flag_lanes]);
        }
    }

    u32 add_node(Node node) {
        result_.nodes.push_back(std::move(node));
        return result_.nodes.size() - 1;
    }

    [[nodiscard]] Holder plain(Holder holder) const {
        if (holder.is_memory()) {
            holder.start = without_mirrors(machine(), holder.start);
        }
        return holder;
    }

    // Gives a leaf to those that have no tag yet.
    Lanes tagged_lanes(const Holder& holder) {
        const Lanes lanes = lanes_in(holder);
        u32 leaf = 0;
        for (const u32 lane : lanes) {
            if (tags_[lane] == 0) {
                leaf = leaf != 0 ? leaf : add_node({.leaf = holder});
                tags_[lane] = leaf;
            }
        }
        return lanes;
    }

    // A value keeps its tags through registers and the stack. Otherwise a handler that saves a
    // register would mix all that the register ever holds.
    bool passes_on(const Transfer& transfer) {
        if (transfer.kind != Transfer::Kind::Copy || transfer.target.is(Reg::Pc) ||
            transfer.target.is(Reg::Z80Pc)) {
            return false;
        }
        const Holder& source = transfer.sources.front().holder;
        if ((source.is_memory() && !uses_stack(transfer, Role::Base)) ||
            (transfer.target.is_memory() && !uses_stack(transfer, Role::Destination)) ||
            uses_index(transfer)) {
            return false;
        }
        const Lanes from = tagged_lanes(plain(source));
        const Lanes to = lanes_in(plain(transfer.target));
        for (std::size_t lane = 0; from.count == to.count && lane < to.count; ++lane) {
            new_tags_.emplace_back(to.all[lane], tags_[from.all[lane]]);
        }
        return from.count == to.count;
    }

    static bool uses_index(const Transfer& transfer) {
        return std::ranges::find(transfer.sources, Role::Index, &Source::role) !=
               transfer.sources.end();
    }

    void follow(u32 id, const Transfer& transfer) {
        for (const Source& source : transfer.sources) {
            if (source.role == Role::Destination || points_to_stack(source.holder)) {
                continue;
            }
            const Holder holder = plain(source.holder);
            for (const u32 lane : tagged_lanes(holder)) {
                result_.nodes[id].sources.insert(tags_[lane]);
                if (source.role == Role::Base || source.role == Role::Index) {
                    result_.nodes[id].address_sources.insert(tags_[lane]);
                }
            }
            if (holder.is_memory() && !uses_stack(transfer, Role::Base)) {
                note_load(result_.nodes[id], holder, source.holder.start.address);
            }
        }
        Node& node = result_.nodes[id];
        const u64 inputs = inputs_of(transfer, machine());
        node.varies |= node.count++ != 0 && node.inputs != inputs;
        node.inputs = inputs;

        const Holder target = plain(transfer.target);
        if (target.is_memory()) {
            node.stores |= !uses_stack(transfer, Role::Destination);
            node.outputs |= is_output_port(target.start);
        }
        for (const u32 lane : lanes_in(target)) {
            new_tags_.emplace_back(lane, id);
        }
    }

    void note_load(Node& node, const Holder& holder, u32 address) {
        node.load_moves |= !node.address_sources.empty() && node.load != holder;
        node.load = holder;
        node.load_address = address;
        node.reads_port |= !peek(machine(), holder.start);
        node.lacks_z80_bus |= node.place.party != Party::Z80 && holder.start.space == Space::Z80 &&
                              !machine().state().z80_control.bus_granted();
    }

    void note_branch(u32 id, const Transfer& transfer, std::string_view mnemonic) {
        Node& node = result_.nodes[id];
        const Source& first = transfer.sources.front();
        node.is_indirect_jump = std::ranges::find(transfer.sources, Role::Condition,
                                                  &Source::role) == transfer.sources.end();
        if (node.count == 1) {
            result_.branches.emplace(node.place, id);
        }
        const Ticks clock = machine().state().m68k.clock;
        if (mnemonic.starts_with("dbra") || mnemonic.starts_with("dbf")) {
            result_.gaps[node.place].sample(value_in(first.holder, inspector_), 0xFFFF, clock);
        } else if (first.holder == zero_flag) {
            const Node& test = result_.nodes[tags_[*lanes_in(zero_flag).begin()]];
            result_.gaps[node.place].sample(test.gap, test.gap_mask, clock);
        }
    }

    void note_gap(u32 id, const Transfer& flags, const DataFlow& flow, std::string_view mnemonic) {
        std::vector<Holder> operands;
        for (const Source& source : flags.sources) {
            if (source.role == Role::Data) {
                operands.push_back(source.holder);
            }
        }
        Node& node = result_.nodes[id];
        if (operands.empty() || !node.is_linear) {
            return;
        }
        node.gap_mask = width_mask(operands[0]);
        node.gap = value_in(operands[0], inspector_);
        if (mnemonic.starts_with("cmp")) {
            node.gap -= operands.size() > 1 ? value_in(operands[1], inspector_)
                                            : immediate_at(node.place.pc, node.gap_mask);
        } else if (std::ranges::find(flow, operands[0], &Transfer::target) != flow.end()) {
            pending_gap_ = {id, operands[0]};
        }
    }

    // CMPA.W extends its word to the register's width.
    [[nodiscard]] u32 immediate_at(u32 pc, u32 mask) const {
        const bool is_cmpa_word = (inspector_.peek({Space::M68k, pc}, 2) & 0xF1C0) == 0xB0C0;
        const Location operand{Space::M68k, pc + 2};
        return mask == 0xFFFFFFFF && !is_cmpa_word
                   ? inspector_.peek(operand, 4)
                   : m68k::sign_extend<m68k::Size::Word>(inspector_.peek(operand, 2));
    }

    Inspector inspector_;
    Dependence result_;
    std::vector<u32> tags_;
    std::vector<std::pair<u32, u32>> new_tags_;  // an instruction reads before it writes
    std::unordered_map<u32, Instruction> instructions_;
    std::map<u32, std::array<u32, m68k_flag_count>> saved_flags_;  // by the interrupt's slot
    std::optional<PendingGap> pending_gap_;
};

}  // namespace

bool points_to_stack(const Holder& holder) {
    return holder.is(Reg::Ssp) || holder.is(Reg::Usp) || holder.is(Reg::Sp);
}

u64 inputs_of(const Transfer& transfer, const Machine& machine) {
    u64 hash = 0;
    for (const Source& source : transfer.sources) {
        if (source.role != Role::Destination && !points_to_stack(source.holder)) {
            hash = mixed(hash + 1, value_in(source.holder, nameless(machine)));
        }
    }
    return hash;
}

void Gap::sample(u32 now, u32 width, Ticks clock) {
    const u32 moved = (now - value) & width;
    if (mask == width && moved != 0) {
        is_even = is_even && (changes == 0 || moved == step);
        step = moved;
        first_change = changes++ == 0 ? clock : first_change;
        last_change = clock;
    }
    mask = width;
    value = now & width;
}

Slice Dependence::slice_of(std::vector<u32> roots) const {
    Slice slice;
    while (!roots.empty()) {
        const u32 node = roots.back();
        roots.pop_back();
        if (slice.insert(node).second) {
            roots.insert(roots.end(), nodes[node].sources.begin(), nodes[node].sources.end());
        }
    }
    return slice;
}

Slice Dependence::slice_of(Place branch) const {
    const auto found = branches.find(branch);
    return found == branches.end() ? Slice{} : slice_of(std::vector{found->second});
}

bool Dependence::any_in(const Slice& slice, bool Node::*property) const {
    return std::ranges::any_of(slice, [&](u32 node) { return nodes[node].*property; });
}

bool Dependence::is_live(Place branch) const {
    const auto found = branches.find(branch);
    return found != branches.end() && nodes[found->second].is_live;
}

bool Dependence::feeds_itself(u32 node) const {
    const std::set<u32>& sources = nodes[node].sources;
    return slice_of(std::vector(sources.begin(), sources.end())).contains(node);
}

bool Dependence::follows_links(u32 node) const {
    const std::set<u32>& sources = nodes[node].address_sources;
    return nodes[node].load && slice_of(std::vector(sources.begin(), sources.end())).contains(node);
}

std::vector<Holder> Dependence::fixed_in(const Slice& slice) const {
    std::vector<Holder> fixed;
    for (const u32 id : slice) {
        if (const Node& node = nodes[id]; node.leaf && !node.is_overwritten) {
            fixed.push_back(*node.leaf);
        }
    }
    return fixed;
}

Dependence dependence_of(const Survey& survey, bool with_z80, Effort& effort) {
    DependenceTracer tracer{survey, with_z80, effort};
    tracer.run(survey.frames);
    return tracer.take();
}

}  // namespace scarab::debugger::hangs
