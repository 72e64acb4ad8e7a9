#pragma once

#include <wobble/recording/recording.hpp>

// What the user did during a recorded run.
namespace wobble::recording {

struct Alteration {
    double time = 0;   // s
    std::string what;  // "spring.stiffness from 40 to 63 N/m"
};

// A slider's drag is one, and so is a pull with the hand.
std::vector<Alteration> alterations(scene::Scene scene, std::span<const scene::TimedCommand> commands);
inline std::vector<Alteration> alterations(const Recording& recording) {
    return alterations(recording.scene(), recording.commands());
}
// As the edits up to its first recorded step have left it.
Result<scene::Scene> first_scene(const Recording& recording);

// The last part of a run, in which nothing was pulled and none of `paths` was changed.
struct Stretch {
    double from = 0;  // s
    scene::Scene scene;
};
Result<Stretch> last_stretch(const Recording& recording, std::span<const std::string> paths);

}  // namespace wobble::recording
