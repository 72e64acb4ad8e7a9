#pragma once

#include <optional>

#include <wobble/study/series.hpp>

namespace wobble::study {

struct Oscillation {
    double period = 0;  // s
    double damping_ratio = 0;
};

// The swing that the series repeats, whatever its waveform, level, steady drift or rate of decay. None if it does not
// repeat, or lasts less than about 1.7 periods.
std::optional<Oscillation> oscillation_of(const Series& series);

// The damping ratio of a motion that dies away too fast to swing, as a mass on a damped spring would. None if it
// does not move like one.
std::optional<double> damping_ratio_of_decay(const Series& series);

}  // namespace wobble::study
