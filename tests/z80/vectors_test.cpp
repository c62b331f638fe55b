#include <fmt/core.h>

#include "support/catch.hpp"
#include "support/environment.hpp"
#include "vector_file.hpp"

namespace scarab::z80 {
namespace {

// Says what went wrong, or nothing.
std::string run_case(Rig& rig, const VectorCase& expected) {
    rig.cpu = expected.before.cpu;
    rig.log.clear();
    rig.port_input.clear();
    for (const auto& [address, value] : expected.before.memory) {
        rig.memory[address] = value;
    }
    for (const BusCycle& cycle : expected.bus) {
        if (cycle.access == Access::In) {
            rig.port_input.push_back(cycle.value);
        }
    }

    rig.step();

    State after = expected.after.cpu;
    // The set does not record the HALT pin, so the opcode in the name has to say.
    after.halted = expected.name.starts_with("76 ") || expected.name.starts_with("DD 76 ") ||
                   expected.name.starts_with("FD 76 ");
    after.opcode_address = expected.before.cpu.pc;
    if (rig.cpu != after) {
        return difference(rig.cpu, after);
    }
    for (const auto& [address, value] : expected.after.memory) {
        if (rig.memory[address] != value) {
            return fmt::format("${:04X}: {} and {}", address, rig.memory[address], value);
        }
    }
    if (rig.log != expected.bus) {
        return Catch::Detail::stringify(rig.log) + " and " + Catch::Detail::stringify(expected.bus);
    }
    return {};
}

TEST_CASE("Every reference case agrees on registers and memory and on each bus cycle and its time",
          "[z80][vectors]") {
    const auto folder = test::vectors_folder("z80");
    if (!folder) {
        return;
    }
    constexpr int failures_shown = 20;
    Rig rig;
    int cases = 0;
    int failures = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator{*folder}) {
        const std::string name = file.path().filename().string();
        if (!name.ends_with(".json") && !name.ends_with(".json.gz")) {
            continue;
        }
        INFO(name);
        for (const VectorCase& expected : read_vector_file(file.path())) {
            ++cases;
            const std::string fault = run_case(rig, expected);
            if (!fault.empty() && ++failures <= failures_shown) {
                FAIL_CHECK(expected.name << ", ours and theirs: " << fault);
            }
        }
    }
    fmt::print("{} of {} Z80 cases pass\n", cases - failures, cases);
    CHECK(cases > 0);
    CHECK(failures == 0);
}

}  // namespace
}  // namespace scarab::z80
