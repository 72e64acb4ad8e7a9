#pragma once

#include <wobble/sandbox/panels/readings.hpp>
#include <wobble/session/history.hpp>
#include <wobble/study/oscillation.hpp>

// What a spring or a body does, in numbers.
namespace wobble::sandbox {

// For a spring whose ends are fixed or else held by nothing but springs beside it. `period` is the damped one, and
// infinite if it does not swing.
std::optional<study::Oscillation> predicted_swing(const scene::Scene& scene, const scene::Frame& frame,
                                                  std::size_t joint);

// Of the joint's length, from `since` until the frame `now`.
std::optional<study::Oscillation> measured_swing(const scene::FrameList& frames, physics::JointId joint,
                                                 std::int64_t since, std::int64_t now);

struct Poke {
    std::optional<double> frequency;    // Hz; none if it creeps back without swinging
    std::optional<double> settle_time;  // s, to within 5%; none if it takes longer than the test
};
inline constexpr double poke_seconds = 8;

// Squeezes a weightless copy of the body by 1% and lets it go. None for one that is rigid, has no inside or is huge.
Task<std::optional<Poke>> poke(scene::Scene scene, scene::Item body);

// Keeps the readings for the inspector up to date, without doing the work each frame.
class Gauges {
public:
    Readings read(const scene::Scene& scene, const session::History& history, const std::string& item);
    bool busy() const { return poking_.running(); }
    // Takes the result of a poke that has finished.
    void update();

private:
    Readings read_joint(const scene::Scene& scene, const session::History& history, const std::string& name);
    Readings read_body(const scene::Scene& scene, const scene::Item& body);

    physics::JointId measured_joint_{};
    std::int64_t measured_since_ = 0, measured_at_ = 0;
    std::optional<study::Oscillation> measured_;

    std::string poked_;
    scene::Scene poked_in_;
    Job<std::optional<Poke>> poking_;
    std::optional<Poke> poke_;
};

}  // namespace wobble::sandbox
