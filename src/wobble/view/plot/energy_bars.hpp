#pragma once

#include <wobble/physics/state.hpp>
#include <wobble/view/draw_list.hpp>

namespace wobble::view {

// The ledger as bars on one scale, which only grows, so that a bar's length means the same from frame to frame.
class EnergyBars {
public:
    void draw(DrawList& list, const physics::Ledger& ledger, Rect rect);

private:
    double low_ = 0, high_ = 1e-9;  // J
};

}  // namespace wobble::view
