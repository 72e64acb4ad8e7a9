#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <wobble/physics/definitions.hpp>
#include <wobble/physics/events.hpp>
#include <wobble/physics/queries.hpp>
#include <wobble/physics/state.hpp>

namespace wobble::physics {

// Rises whenever the same input would give different bits.
inline constexpr int solver_version = 4;

struct AddedBody {
    BodyId id{};
    PointId first_point{};  // point i of the Shape is first_point + i
    int points = 0;
};

// How the last frame went. None of it feeds the simulation. With several threads, the split between
// detecting and solving is approximate.
struct StepReport {
    double plan_ms = 0, detect_ms = 0, solve_ms = 0, finish_ms = 0;
    int substeps = 0;                  // the most that any island took
    int batches = 0;                   // the islands that were awake
    BodyId softened = BodyId::none;    // a body with a spring too stiff for the step, so that it rings too little
    BodyId not_finite = BodyId::none;  // a body whose state is no longer finite; the world then stops stepping
    JointId failed_joint{};            // if the cause was that this link's law had no finite value,
    ForceId failed_force{};            // or this force's
};

struct Engine;

// Point masses, joints and scenery. Edits happen between frames. A copy is a snapshot: it steps to the same bits.
// One thread may use a world at a time, even to observe it. Numbers must be finite unless their field says otherwise,
// and masses, `rate` and `refinement` above 0. An id whose owner is gone is ignored.
class World {
public:
    explicit World(const WorldSettings& settings = {}, Execution execution = {});
    World(const World& other);
    World(World&& other) noexcept;
    World& operator=(World other) noexcept;
    ~World();

    // Says that the scene is built: the ledger opens, and forces and accelerations get their values for time 0.
    // The first step() does this if nobody has.
    void start();

    // Advances one frame: 1 / rate seconds.
    void step();

    std::int64_t frame() const;  // how many have been stepped
    double time() const;         // s

    // Observing never changes the run. The second form reuses the memory of `state`.
    State observe(bool details = false) const;
    void observe(State& state, bool details = false) const;
    const StepReport& report() const;

    const Events& events() const;
    // Whether events() is to hold contacts. That costs a pass over them in every frame.
    void report_contacts(bool wanted);

    // These read no more than they need, and take time in proportion to the number of bodies at most.
    std::optional<BodyMotion> body(BodyId body) const;
    std::vector<BodyId> bodies_at(Vec2d point) const;
    std::vector<BodyId> bodies_in(const Aabbd& box) const;  // that overlap it
    // The first body, solid or wall in the way. What the ray starts inside is left out.
    std::optional<RayHit> cast_ray(Vec2d from, Vec2d to) const;
    // What is now at this place in the world, as a place in the body's Shape, for JointDef::anchors.
    Vec2d anchor_at(BodyId body, Vec2d place) const;
    BodyId beam_of(JointId link) const;

    // Each of these gives none if it refuses, as set() then does nothing. error() says why, until the next of them.
    AddedBody add_body(const BodyDef& body);
    JointId add_joint(const JointDef& joint);
    SolidId add_solid(const SolidDef& solid);
    ForceId add_force(const ForceDef& force);
    FluidId add_fluid(const FluidDef& fluid);
    SensorId add_sensor(const Aabbd& box);
    const std::string& error() const;

    void remove(std::span<const BodyId> bodies);  // with their torn pieces, and the joints that end on them
    void remove(std::span<const SolidId> solids);
    void remove(BodyId body) { remove({&body, 1}); }
    void remove(SolidId solid) { remove({&solid, 1}); }
    void remove(ForceId force);
    void remove(FluidId fluid);
    void remove(SensorId sensor);

    // Constants are patched in place: motion and plastic offsets survive. A body's pieces follow it.
    const WorldSettings& settings() const;
    void set(const WorldSettings& settings);
    void set(BodyId body, const BodyProperties& properties);
    void set(JointId joint, const JointProperties& properties);
    void set(SolidId solid, const SolidDef& definition);
    void set(ForceId force, const ForceDef& definition);
    void set(FluidId fluid, const FluidDef& definition);
    void set(SensorId sensor, const Aabbd& box);

    // Pulls a point toward a target by a critically damped spring, whose force is capped by its body's mass.
    void grab(PointId point, Vec2d target);
    void release();
    void push(BodyId body, Vec2d force);                       // N, spread by mass, until the next push
    void push(PointId point, Vec2d force);                     // N on this point alone, besides its body's push
    void kick(BodyId body, Vec2d velocity);                    // added to every free point
    void apply_impulse(BodyId body, Vec2d at, Vec2d impulse);  // N s, at a place in the world
    // Moves a body's points and sets their velocities, in the order of State. Its rest shape stays.
    void place(BodyId body, std::span<const Vec2d> positions, std::span<const Vec2d> velocities);

    // Removes joints, whether a body's own or not. The largest piece of a body keeps its id. An
    // elastic plate breaks right through, along the line that its cut joints lie on.
    void cut(std::span<const JointId> joints);
    void cut(JointId joint) { cut({&joint, 1}); }
    AddedBody split(BodyId blob);          // returns the new half, or none if this is not a whole blob
    bool merge(BodyId kept, BodyId gone);  // false unless both are whole blobs

    // The instruction set in use, such as "AVX2" or "off", and the threads that a large scene gets.
    std::string_view simd() const;
    int threads() const;
    std::size_t bytes() const;  // about how much memory a copy takes

private:
    std::unique_ptr<Engine> engine_;
};

}  // namespace wobble::physics
