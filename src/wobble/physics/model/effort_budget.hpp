#pragma once

#include <algorithm>

namespace wobble::physics {

// Decides when solving an island exactly has become too costly. Effort is a count of operations, scaled so that one
// core does about 1 in a second; so the choice is the same on every machine.
class EffortBudget {
public:
    // For `seconds` of simulation. `must_last`: whether to hold it to the lower rate that a long run is allowed.
    // A crowd of bodies that runs over will only get worse as it piles up, so it is given less time; and so are fewer
    // that are in a pile already. `piled`: the count of bodies or of loaded contacts, whichever is less.
    EffortBudget after(double effort, double seconds, bool must_last, std::size_t bodies, std::size_t piled) const {
        const double haste = std::max({1.0, static_cast<double>(bodies) / crowd, static_cast<double>(piled) / pile});
        effort *= haste;
        seconds *= haste;
        EffortBudget next;
        next.lag_ = std::max(0.0, lag_ + effort - fastest_rate * seconds);
        next.debt_ = must_last ? std::max(0.0, debt_ + effort - lasting_rate * seconds) : 0;
        // What cannot be handed over runs on, and is not to pay for that for ever.
        next.lag_ = std::min(next.lag_, 2 * most_lag);
        next.debt_ = std::min(next.debt_, 2 * most_debt);
        return next;
    }
    bool is_behind() const { return lag_ > most_lag; }
    bool is_spent() const { return is_behind() || debt_ > most_debt; }

    // While the island is relaxed. True once it may try again.
    bool recover(double seconds) {
        const double repaid = seconds / resting_seconds;
        lag_ = std::clamp(lag_ - most_lag * repaid, 0.0, most_lag);
        debt_ = std::clamp(debt_ - most_debt * repaid, 0.0, most_debt);
        return lag_ == 0 && debt_ == 0;
    }
    void include(const EffortBudget& other) {
        lag_ = std::max(lag_, other.lag_);
        debt_ = std::max(debt_, other.debt_);
    }

private:
    // It may never fall far behind the clock, and may run well above the lasting rate only for a while.
    static constexpr double fastest_rate = 1, most_lag = 0.12;
    static constexpr double lasting_rate = 0.15, most_debt = 0.7;
    static constexpr double resting_seconds = 6, crowd = 100, pile = 12;

    double lag_ = 0, debt_ = 0;
};

}  // namespace wobble::physics
