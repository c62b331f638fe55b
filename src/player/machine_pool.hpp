// Copies of a machine whose memory is used again. Fresh memory for one costs more than a frame.
#pragma once

#include <memory>
#include <vector>

namespace scarab {

class Machine;

class MachinePool {
public:
    // As by `Machine::show`, and without an observer. It returns to the pool with its last owner.
    [[nodiscard]] std::shared_ptr<Machine> copy_of(const Machine& machine);

private:
    std::vector<std::shared_ptr<Machine>> machines_;
};

}  // namespace scarab
