#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include <wobble/physics/state.hpp>

namespace wobble::scene {

struct BodyLabel {
    physics::BodyId id{};
    physics::PointId first_point{};      // BODY:i is first_point + i
    int point_count = 0;                 // as it was made
    std::string name;                    // "crate_3"
    std::string item;                    // the Item that it came from: "crate"
    std::string shape;                   // "blob", "rope", ...
    std::string material;                // may be empty
    std::optional<std::uint32_t> color;  // 0xRRGGBB, if the scene gives one
    int teeth = 0;                       // that a disc is drawn with
    bool operator==(const BodyLabel&) const = default;
};

template <class Id>
struct Label {
    Id id{};
    std::string name;  // also its Item's
    std::optional<std::uint32_t> color;
    bool operator==(const Label&) const = default;
};
using JointLabel = Label<physics::JointId>;
using SolidLabel = Label<physics::SolidId>;

using FluidLabel = Label<physics::FluidId>;

struct SensorLabel {
    physics::SensorId id{};
    std::string name;
    std::optional<std::uint32_t> color;
    bool flag = false;

    bool operator==(const SensorLabel&) const = default;
};

// Words in the picture: a [[label]].
struct Caption {
    std::string name, text;
    Vec2d at;
    std::string follow;  // a body whose centre `at` counts from
    std::optional<std::uint32_t> color;

    bool operator==(const Caption&) const = default;
};

// How a run ended.
struct Ending {
    std::string text;
    double time = 0;  // s
};

// What physics does not know. Each list is in order of id, and may still name things that are gone.
struct Labels {
    std::vector<BodyLabel> bodies;
    std::vector<JointLabel> joints;  // of Topology::links
    std::vector<SolidLabel> solids;  // the tiles are one solid, "tiles"
    std::vector<FluidLabel> fluids;
    std::vector<SensorLabel> sensors;
    std::vector<Caption> captions;
    std::optional<Ending> ending;

    // Null if there is none.
    const BodyLabel* find(physics::BodyId id) const;
    const JointLabel* find(physics::JointId id) const;
    const SolidLabel* find(physics::SolidId id) const;
    const FluidLabel* find(physics::FluidId id) const;
    const SensorLabel* find(physics::SensorId id) const;
    // A torn piece has the label of the body that it came from.
    const BodyLabel* find(const physics::BodyInfo& body) const;
    // By a search of the whole list.
    const BodyLabel* body(std::string_view name) const;
    const JointLabel* joint(std::string_view name) const;
    const SensorLabel* sensor(std::string_view name) const;
};

struct Tuning;

// One instant of a live run, a ghost or a recording. Frames share their labels until those change.
struct Frame : physics::State {
    std::shared_ptr<const Labels> labels;
    std::shared_ptr<const Tuning> tuning;  // the values in force, which formulas may read; it may be null
};

using SharedFrame = std::shared_ptr<const Frame>;
// In order of time. A large scene's are thinned to fit in memory, so their numbers may skip.
using FrameList = std::deque<SharedFrame>;

// The instant a fraction `t` of the way from `from` to `to`, or `to` if their points differ. Reuses `out`'s memory.
void interpolate(const Frame& from, const Frame& to, float t, Frame& out);

// Where something is in a state's arrays, if it is still there.
std::optional<std::size_t> index_of(const physics::State& state, physics::BodyId body);
std::optional<std::size_t> index_of(const physics::State& state, physics::PointId point);
std::optional<std::size_t> index_of(const physics::State& state, physics::JointId joint);

// The mean over a body's points, weighted by mass, of state.positions, velocities or accelerations.
Vec2d mass_mean(const physics::State& state, const physics::BodyInfo& body, const std::vector<Vec2f>& values);

bool has_pins(const physics::State& state, const physics::BodyInfo& body);
std::vector<Vec2d> outline_of(const physics::State& state, const physics::BodyInfo& body);
// What a body covers.
Aabbf box_of(const physics::State& state, const physics::BodyInfo& body);
// Null for a plain link between two points.
const physics::MechanismInfo* mechanism_of(const physics::State& state, const physics::JointInfo& joint);
physics::JointKind kind_of(const physics::State& state, const physics::JointInfo& joint);
std::array<Vec2f, 2> ends_of(const physics::State& state, const physics::JointInfo& joint);
// N on its second end.
Vec2f force_on_second_end(const physics::State& state, std::size_t joint);
// A joint's way from end to end, over any pulleys and round any wheels.
std::vector<Vec2f> route_of(const physics::State& state, const physics::JointInfo& joint);
// The index of the body that has this point.
std::size_t owner_of(const physics::State& state, std::size_t point);

// Of every point's id, position and velocity, in order of id.
std::uint64_t state_hash(const physics::State& state);

}  // namespace wobble::scene
