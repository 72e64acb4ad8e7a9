#pragma once

#include <wobble/scene/paths.hpp>

// A scene's [class]: values that are locked, hidden or dealt, and noise on readings. None of it holds until the scene
// has been dealt to a student. It stops a glance, and not someone who reads the file.
namespace wobble::scene {

// Whether it has a [class], and no student yet.
bool awaits_student(const Scene& scene);
inline const std::string& student_of(const Scene& scene) {
    return scene.single(Kind::scene)[key::class_student].text();
}
// The student's own copy. The case and the spacing of the name make no difference to the values.
Result<Scene> dealt(Scene scene, std::string_view student);

enum class Guard : std::uint8_t { none, locked, hidden };
// A part of a vector guards the whole of it.
Guard guard_of(const Scene& scene, const std::string& item, Key key);
Status check_visible(const Scene& scene, const Path& path);
bool hides_anything(const Scene& scene);
// The paths of its unknowns, then those that are hidden, then those that are locked.
std::vector<std::string> guarded_paths(const Scene& scene);
// Fails if a guarded value has changed.
Status check_locks(const Scene& before, const Scene& after);
// A part of check_references().
Status check_class(const Scene& scene);

// The same reading gets the same noise, so a recording always gives the numbers that its student saw.
struct Noise {
    double deviation = 0;
    std::uint64_t seed = 0;

    double operator()(double reading, std::int64_t frame) const {
        return deviation == 0 ? reading : reading + deviation * draw(reading, frame);
    }
    double draw(double reading, std::int64_t frame) const;
};
Noise noise_of(const Scene& scene, std::string_view quantity);

}  // namespace wobble::scene
