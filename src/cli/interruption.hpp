// Lets a command that is told to stop clear its unfinished files away first.
#pragma once

namespace scarab::cli {

// While one exists, Ctrl+C and its like only make `requested` true. The signal takes its usual
// course when the object is destroyed.
class Interruption {
public:
    Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    [[nodiscard]] static bool requested();
    // Forgets a Ctrl+C, and tells whether there was one. Other signals stay.
    static bool take_break();
};

}  // namespace scarab::cli
