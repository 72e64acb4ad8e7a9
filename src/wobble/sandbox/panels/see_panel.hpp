#pragma once

#include <wobble/physics/world.hpp>
#include <wobble/sandbox/requests.hpp>
#include <wobble/view/overlays.hpp>

namespace wobble::sandbox {

// Lately, in milliseconds.
struct StageTimes {
    double plan = 0, detect = 0, solve = 0, finish = 0, picture = 0;
    int substeps = 0;

    void note(const physics::StepReport& report);
};

// Switches for the overlays and the guards, and where the time goes.
void show_see_panel(const Context& context, const StageTimes& times, view::Overlays& overlays, bool& sat,
                    Requests& requests);

}  // namespace wobble::sandbox
