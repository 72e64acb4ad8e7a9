#pragma once

#include <wobble/scene/names.hpp>

namespace wobble::scene {

// The values in force at some frame of a run.
struct Tuning {
    Scene first;    // as the run began
    Scene changed;  // the items whose keys edits, events and controls have changed since

    Names names() const { return {first, &changed}; }
};

}  // namespace wobble::scene
