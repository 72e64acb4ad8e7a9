#pragma once

#include <wobble/physics/island/system.hpp>

namespace wobble::physics {

// Decides when an island has come to rest. It goes by how far its bodies have moved in half a second, not by their
// speed, which spikes whenever a contact shifts.
class SleepTimer {
public:
    // After each frame. True if the island may sleep. `is_mending`: it has overlaps that are still opening.
    bool tick(const Model& model, const System& system, bool is_mending);
    void reset() { *this = {}; }

private:
    // Where a member was when the timer started.
    struct Mark {
        Aabbd box;
        Vec2d turn;
        double strayed = 0;  // the furthest since, squared, in feature sizes
    };

    // In feature sizes: the rms of how far the members have strayed, or more if one has gone far or all have gone one
    // way.
    double movement(const Model& model, const Members& members) const;

    std::vector<Mark> marks_;
    double last_movement_ = 0;  // in the spell before
    int frames_ = 0, still_spells_ = 0;
};

}  // namespace wobble::physics
