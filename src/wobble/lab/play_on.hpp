#pragma once

#include <wobble/platform/job.hpp>
#include <wobble/recording/recording.hpp>
#include <wobble/session/history.hpp>

namespace wobble::lab {

// A live run whose present is a frame of a recording.
struct Resumed {
    scene::Scene scene;
    std::unique_ptr<session::History> history;
    std::string warning;
};
Task<Result<Resumed>> play_on(recording::Recording recording, scene::SharedFrame target, Progress& progress);

}  // namespace wobble::lab
