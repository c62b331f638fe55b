#include "controller/io_chip.hpp"

#include "support/state_checks.hpp"

namespace scarab::controller {
namespace {

constexpr unsigned data_1 = 1;
constexpr unsigned control_1 = 4;

struct Rig {
    IoChip io;
    Ticks now = 1'000'000;

    Rig(PadKind kind, std::initializer_list<Button> held, unsigned port = 0) {
        io.pads[port].kind = kind;
        for (const Button button : held) {
            io.pads[port].buttons.press(button);
        }
        io.write(control_1 + port, 0x40, now);
    }

    // TH goes high, low, high and so on.
    std::vector<int> poll(int reads, unsigned port = 0) {
        std::vector<int> answers;
        for (int i = 0; i < reads; ++i) {
            io.write(data_1 + port, i % 2 == 0 ? 0x40 : 0, now += 100);
            answers.push_back(io.read(data_1 + port, now += 100));
        }
        return answers;
    }
};

TEST_CASE("A three-button pad answers the same on every poll in either port") {
    for (const unsigned port : {0, 1}) {
        Rig rig{PadKind::ThreeButton,
                {Button::Up, Button::Right, Button::C, Button::A, Button::X},
                port};
        CHECK(rig.poll(8, port) == std::vector{0x56, 0x22, 0x56, 0x22, 0x56, 0x22, 0x56, 0x22});
    }
}

TEST_CASE("A six-button pad gives its other buttons after TH's third low") {
    Rig rig{PadKind::SixButton, {Button::Down, Button::Start, Button::X, Button::Z}};
    const std::vector all_buttons{0x7D, 0x11, 0x7D, 0x11, 0x7D, 0x10, 0x7A, 0x1F, 0x7D};
    CHECK(rig.poll(9) == all_buttons);
    test::check_field_list(rig.io);

    rig.now += 53'700;  // 1 ms
    CHECK(rig.poll(9) != all_buttons);
    rig.now += 107'400;
    CHECK(rig.poll(9) == all_buttons);
}

TEST_CASE("TH let go while low reads high after more than 15 and fewer than 70 cycles") {
    Rig rig{PadKind::ThreeButton, {}};
    rig.poll(2);
    rig.io.write(control_1, 0, rig.now);
    CHECK(rig.io.read(data_1, rig.now + 15 * ticks_per_m68k_cycle) == 0x33);
    CHECK(rig.io.read(data_1, rig.now + 69 * ticks_per_m68k_cycle) == 0x7F);
}

TEST_CASE("The I/O registers power on as documented for each region") {
    IoChip io;
    std::vector<int> registers;
    registers.reserve(16);
    for (unsigned index = 0; index < 16; ++index) {
        registers.push_back(io.read(index, 0));
    }
    CHECK(registers ==
          std::vector{0xA0, 0x7F, 0x7F, 0x7F, 0, 0, 0, 0xFF, 0, 0, 0xFF, 0, 0, 0xFF, 0, 0});
    CHECK(IoChip{Region::Japan}.read(0, 0) == 0x20);
    CHECK(IoChip{Region::Europe}.read(0, 0) == 0xE0);
}

}  // namespace
}  // namespace scarab::controller
