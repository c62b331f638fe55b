#include "debugger/running/kdebug.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "machine/state.hpp"

namespace scarab::debugger {

namespace {

constexpr u32 kdebug_halt = 0x1D;
constexpr u32 kdebug_text = 0x1E;
constexpr u32 kdebug_timer = 0x1F;
constexpr std::size_t longest_kdebug_line = 1024;

}  // namespace

bool KDebug::take(const Event& write, const MachineState& state, Log& log) {
    const auto say = [&](const std::string& text) {
        log.add(LogEntry::Source::Game, state.schedule.frame, text);
    };
    if (write.where.address == kdebug_text) {
        const auto letter = static_cast<char>(write.value);
        const bool ends_line = letter == '\0' || letter == '\n';
        if (!ends_line && letter != '\r') {
            text_ += letter == '\t' ? ' ' : letter;
        }
        if ((ends_line && !text_.empty()) || text_.size() == longest_kdebug_line) {
            say(printable(std::exchange(text_, {})));
        }
    } else if (write.where.address == kdebug_timer && bit<7>(write.value)) {
        timer_start_ = state.m68k.clock;
    } else if (write.where.address == kdebug_timer && timer_start_) {
        const Ticks elapsed = state.m68k.clock - *std::exchange(timer_start_, std::nullopt);
        say(fmt::format("Timer: {} cycles", elapsed / ticks_per_m68k_cycle));
    }
    return write.where.address == kdebug_halt;
}

}  // namespace scarab::debugger
