// SingleStepTests/m68000. No case is left out, though its authors doubt two instructions:
// - TAS. Motorola's read-modify-write cycle lasts ten clocks, with the write in the last four.
//   The cases list it as a read, two idle clocks and a write, which is the same.
// - TRAPV. When it traps, the cases fetch with the supervisor's function code already. No console
//   pin sees that bit, so only program or data space is compared, here as everywhere.
#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <stdexcept>
#include <string>

#include "base/files.hpp"
#include "m68k/dispatch.hpp"
#include "m68k/exceptions.hpp"
#include "m68k/rig.hpp"
#include "support/catch.hpp"
#include "support/environment.hpp"

namespace scarab::m68k {
namespace {

struct Snapshot {
    std::array<u32, 21> values{};  // in the order of `value_names`
    std::map<u32, u16> memory;
};

constexpr std::array value_names{"d0", "d1", "d2", "d3", "d4",  "d5",  "d6", "d7", "a0", "a1", "a2",
                                 "a3", "a4", "a5", "a6", "usp", "ssp", "sr", "pc", "ir", "irc"};
enum ValueIndex { Usp = 15, Ssp, Sr, Pc, Ir, Irc };

struct Case {
    std::string name;
    Snapshot before;
    Snapshot after;
    s64 cycles = 0;
    BusLog log;
};

class CaseReader {
public:
    explicit CaseReader(const Bytes& bytes) : bytes_{bytes} {
        expect(0x1A3F5D71);
        remaining_ = number(4);
    }

    std::optional<Case> next() {
        if (remaining_ == 0) {
            return std::nullopt;
        }
        --remaining_;
        Case result;
        open_part(0xABC12367);
        open_part(0x89ABCDEF);
        result.name.resize(number(4));
        for (char& letter : result.name) {
            letter = static_cast<char>(number(1));
        }
        result.before = snapshot();
        result.after = snapshot();
        open_part(0x456789AB);
        result.cycles = number(4);
        result.log = bus_log(result.name.find(" TAS ") != std::string::npos);
        return result;
    }

private:
    u32 number(int size) {
        u32 value = 0;
        for (int i = 0; i < size; ++i) {
            value |= u32{bytes_.at(position_++)} << 8 * i;
        }
        return value;
    }

    void expect(u32 magic) {
        if (number(4) != magic) {
            throw std::runtime_error{
                fmt::format("no mark {:08X} before byte {}", magic, position_)};
        }
    }

    void open_part(u32 magic) {
        number(4);
        expect(magic);
    }

    Snapshot snapshot() {
        open_part(0x01234567);
        Snapshot result;
        for (u32& value : result.values) {
            value = number(4);
        }
        for (u32 count = number(4); count > 0; --count) {
            const u32 address = number(4);
            result.memory[address] = static_cast<u16>(number(2));
        }
        return result;
    }

    // A cycle that raises an address error has no strobe, so it only takes its time. Its address,
    // direction and function code are checked in the frame that follows.
    BusLog bus_log(bool is_tas) {
        enum Kind { IdleCycle, WriteCycle, ReadCycle, TasCycle };
        BusLog log;
        s64 elapsed = 0;
        for (u32 count = number(4); count > 0; --count) {
            const u32 kind = number(1);
            const s64 start = std::exchange(elapsed, elapsed + number(4));
            if (kind == IdleCycle) {
                continue;
            }
            const Access read = bit<1>(number(4)) ? Access::Fetch : Access::Read;
            const Access write = is_tas ? Access::WriteAfterTest : Access::Write;
            const u32 address = number(4);
            const u32 data = number(4);
            const bool upper = number(4) != 0;
            const bool lower = number(4) != 0;
            if (kind <= TasCycle) {
                log.push_back({start, kind == ReadCycle ? read : write, address | u32{!upper},
                               lower ? (upper ? data : data & 0xFF) : data >> 8, upper != lower});
            }
        }
        return log;
    }

    const Bytes& bytes_;
    std::size_t position_ = 0;
    u32 remaining_ = 0;
};

void load(RecordingBus& bus, const Snapshot& snapshot) {
    const auto& values = snapshot.values;
    State& cpu = bus.cpu;
    std::copy_n(values.begin(), 15, cpu.registers.begin());
    cpu.a(7) = values[Ssp];
    cpu.inactive_stack_pointer = values[Usp];
    cpu.set_sr(values[Sr]);
    cpu.prefetch_address = values[Pc] - 2;
    cpu.next_opcode = static_cast<u16>(values[Ir]);
    cpu.prefetched = static_cast<u16>(values[Irc]);
    bus.memory = snapshot.memory;
}

std::array<u32, 21> values_of(const State& cpu) {
    std::array<u32, 21> values{};
    std::copy_n(cpu.registers.begin(), 15, values.begin());
    values[Usp] = cpu.usp();
    values[Ssp] = cpu.ssp();
    values[Sr] = cpu.sr();
    // The cases give the next address to be fetched, and STOP has left the queue empty.
    values[Pc] = cpu.instruction_address() + (cpu.activity == Activity::Stopped ? 0 : 4);
    values[Ir] = cpu.next_opcode;
    values[Irc] = cpu.prefetched;
    return values;
}

// Empty if the case passes.
std::string differences(const Case& expected) {
    RecordingBus bus;
    load(bus, expected.before);
    if (bus.cpu.trace) {
        // The cases end just before the trace exception, which `step` would go on to.
        catching_faults(bus.cpu, bus, [&] { DispatchTable::execute(bus.cpu, bus); });
    } else {
        step(bus.cpu, bus);
    }

    std::ostringstream text;
    const auto compare = [&](const auto& what, s64 ours, s64 theirs) {
        if (ours != theirs) {
            text << std::hex << what << " is " << ours << ", not " << theirs << '\n';
        }
    };
    const auto values = values_of(bus.cpu);
    for (std::size_t i = 0; i < values.size(); ++i) {
        compare(value_names.at(i), values.at(i), expected.after.values.at(i));
    }
    for (const auto& [address, word] : expected.after.memory) {
        compare(address, bus.word_at(address), word);
    }
    compare("clock", bus.cpu.clock, expected.cycles * ticks_per_m68k_cycle);
    if (bus.log != expected.log) {
        text << "bus is  " << Catch::Detail::stringify(bus.log) << "\nand not "
             << Catch::Detail::stringify(expected.log) << '\n';
    }
    return text.str();
}

TEST_CASE("The 68000 matches the reference cases in state and in every bus cycle", "[vectors]") {
    const auto folder = test::vectors_folder("m68k");
    if (!folder) {
        return;
    }
    int cases = 0;
    for (const auto& entry : std::filesystem::directory_iterator{*folder}) {
        if (entry.path().extension() != ".bin") {
            continue;
        }
        INFO(entry.path().filename().string());
        const Result<Bytes> bytes = read_file(entry.path(), 64 << 20);
        REQUIRE(bytes);
        CaseReader reader{*bytes};
        int failures = 0;
        while (const std::optional<Case> next = reader.next()) {
            ++cases;
            const std::string found = differences(*next);
            if (!found.empty() && ++failures <= 2) {
                FAIL_CHECK(next->name << '\n' << found);
            }
        }
        CHECK(failures == 0);
    }
    fmt::print("{} cases\n", cases);
    CHECK(cases > 0);
}

}  // namespace
}  // namespace scarab::m68k
