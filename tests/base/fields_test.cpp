#include "base/fields.hpp"

#include "support/state_checks.hpp"

namespace scarab {
namespace {

enum class Mode : u8 { Off, Once };

struct Timer {
    u16 count = 0;
    Mode mode = Mode::Off;

    bool operator==(const Timer&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("count", self.count, Bits{10});
        visit("mode", self.mode, Between{Mode::Off, Mode::Once});
    }
};

struct Chip {
    std::array<Timer, 2> timers{};
    std::array<u8, 4> memory{};

    bool operator==(const Chip&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("timers", self.timers);
        visit("memory", self.memory);
    }
};

TEST_CASE("The first difference between two states is given by its full name") {
    const Chip before;
    Chip after;
    CHECK_FALSE(first_difference(list_fields(before), list_fields(after)));

    after.memory[3] = 255;
    CHECK(first_difference(list_fields(before), list_fields(after)) == "memory[3]: 0 and 255");

    after.timers[1].mode = Mode::Once;
    CHECK(first_difference(list_fields(before), list_fields(after)) == "timers[1].mode: 0 and 1");
    test::check_field_list(after);
}

TEST_CASE("A field knows whether its value is one that the chip can hold") {
    CHECK(list_fields(Timer{.count = 1023})[0].in_bounds());
    CHECK_FALSE(list_fields(Timer{.count = 1024})[0].in_bounds());
}

}  // namespace
}  // namespace scarab
