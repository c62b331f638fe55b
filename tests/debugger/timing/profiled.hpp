#pragma once

#include "debugger/debugged.hpp"
#include "debugger/timing/profiler.hpp"

namespace scarab::debugger::timing {

// Calls `turn` once in each frame. Its interrupt takes 20 + 20 cycles, beside the way in.
inline std::string once_a_frame(std::string_view routines) {
    return std::string{R"(
        vdp_register 1, 0x74
        vdp_register 12, 0x81
        move.w  #0x2000,sr
main:   stop    #0x2000
        bsr.w   turn
        bra.s   main
on_frame:
        move.w  #1,0xFF0000
        rte
)"}
        .append(routines);
}

struct Profiled {
    Profiler profiler;
    std::vector<FrameProfile> frames;
    ProfileSum sum;
    std::vector<RoutineCost> routines;

    Profiled(const Session& session, FrameRange range, Processor cpu = Processor::M68k)
        : profiler{cpu, Detail::Slices} {
        session.glance([&](Past& past) {
            profiler.record(past, range, [&](FrameProfile frame) {
                sum.add(frame);
                frames.push_back(std::move(frame));
            });
        });
        routines = sum.routines(profiler.tree());
    }

    [[nodiscard]] RoutineCost at(u32 address) const {
        const auto found = std::ranges::find(routines, Routine::at(address), &RoutineCost::routine);
        return found != routines.end() ? *found : RoutineCost{};
    }
};

// Frame 3 of such a program, by its labels, whether or not the session has them.
struct OneTurn {
    Debugged game;
    SymbolTable labels;
    std::optional<Profiled> profile;

    explicit OneTurn(std::string_view routines, bool with_symbols = true)
        : game{once_a_frame(routines)}, labels{game->symbols()} {
        if (!with_symbols) {
            std::filesystem::remove(game.folder / "game.sym");
            std::filesystem::remove(game.folder / "game.elf");
            game.open();
            REQUIRE(game->symbols().all().empty());
        }
        game.run(Goal::Kind::Frames, 5);
        profile.emplace(*game.session, FrameRange{3, 3});
    }

    RoutineCost operator[](std::string_view name) const {
        return profile->at(labels.lookup(name)->where.address);
    }
    // Calls, self and total.
    [[nodiscard]] std::array<s64, 3> figures(std::string_view name) const {
        const RoutineCost cost = (*this)[name];
        return {cost.calls, cost.self(), cost.total};
    }
};

}  // namespace scarab::debugger::timing
