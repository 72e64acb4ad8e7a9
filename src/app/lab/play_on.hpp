#pragma once

#include <wobble/app/lab/job.hpp>
#include <wobble/app/workbench.hpp>

namespace wobble::app {

// Opens the scene of the recording that is being watched, in a live run whose present is the frame on show.
Job::Work play_on(Workbench& bench);

}  // namespace wobble::app
