// Runs a ROM for five seconds, pressing Start on the way, and saves the last picture.
#include <iostream>
#include <scarab/scarab.hpp>

int main(int argc, char** argv) try {
    if (argc != 3) {
        std::cerr << "usage: embed ROM PNG\n";
        return 2;
    }
    auto console = scarab::Console::from_file(argv[1]);
    for (int frame = 0; frame < 300; ++frame) {
        console.run_frame(frame == 120 ? scarab::Buttons::Start : scarab::Buttons::None);
    }
    console.picture().save_png(argv[2]);
    std::cout << console.title() << ": picture " << std::hex << console.picture().hash() << ", pc $"
              << console.get_register("pc") << '\n';
} catch (const scarab::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
