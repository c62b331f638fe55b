// Joins two sounds that do not belong together, without a click.
#pragma once

#include <cmath>

namespace scarab::ui {

// Both channels, from -1 to 1, as libsamplerate and the device take them.
struct FloatSample {
    float left = 0;
    float right = 0;
};

// After a `cut`, the step between the old sound and the new is spread over a few milliseconds.
class Seam {
public:
    explicit Seam(double sample_rate)
        : decay_{static_cast<float>(std::exp(-1 / (sample_rate * time_constant)))} {}

    void cut() { cut_ = true; }

    [[nodiscard]] FloatSample pass(FloatSample sample) {
        if (cut_) {
            step_ = {last_.left - sample.left, last_.right - sample.right};
            cut_ = false;
        }
        step_ = {decayed(step_.left), decayed(step_.right)};
        last_ = {sample.left + step_.left, sample.right + step_.right};
        return last_;
    }

private:
    static constexpr double time_constant = 0.002;
    static constexpr float inaudible = 1e-6F;  // stops short of denormals, which are slow

    [[nodiscard]] float decayed(float step) const {
        return std::abs(step) < inaudible ? 0 : step * decay_;
    }

    float decay_;
    FloatSample last_;
    FloatSample step_;
    bool cut_ = true;
};

}  // namespace scarab::ui
