#include "player/machine_pool.hpp"

#include <algorithm>

#include "machine/machine.hpp"

namespace scarab {

std::shared_ptr<Machine> MachinePool::copy_of(const Machine& machine) {
    constexpr std::size_t most_kept = 6;
    const auto idle =
        std::ranges::find_if(machines_, [](const auto& kept) { return kept.use_count() == 1; });
    auto copy = idle != machines_.end() ? *idle : std::make_shared<Machine>(machine);
    if (idle == machines_.end() && machines_.size() < most_kept) {
        machines_.push_back(copy);
    }
    copy->observe(nullptr, nullptr);
    copy->hide_layers({});
    copy->show(machine);
    return copy;
}

}  // namespace scarab
