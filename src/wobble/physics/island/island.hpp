#pragma once

#include <wobble/physics/island/exact_step.hpp>
#include <wobble/physics/island/frame_forces.hpp>
#include <wobble/physics/island/relaxed_step.hpp>
#include <wobble/physics/island/sleep_timer.hpp>

namespace wobble::physics {

// An island of more bodies than this is always relaxed.
inline constexpr std::size_t most_exact_bodies = 600;

// What an island's frame came to.
struct StepResult {
    Tally tally;
    double detection_ms = 0;
    int substeps = 0;
    BodyId not_finite = BodyId::none;
    LawFailure failure;
    bool torn = false;
    std::vector<int> to_freeze;  // plates
    bool is_outgrown =
        false;  // a mesh or a plate is to be solved more cheaply from now on, so the island must be made again
};

inline double top_speed(const Body& body) { return length(body.motion.velocity) + body.motion.spread; }

// m/s^2: the most that a push, a drive or a law may do to it in the next frame.
double driven_acceleration(const Body& body);

// All that a body may touch in the next frame, if something that it meets may be going at `knock` m/s.
inline Aabbd reach_of(const Body& body, const WorldSettings& settings, double knock) {
    if (!body.collides) return {};
    const double frame = 1 / settings.rate;
    double acceleration = std::abs(settings.gravity.x) + std::abs(settings.gravity.y) + hand_strength / 4;
    if (body.driven || body.forced) acceleration = std::max(acceleration, driven_acceleration(body));
    // The margin keeps a crowd in one island, where it is cheapest to step.
    const Vec2d size = body.motion.box.size();
    const double margin = 0.3 * std::min(std::min(size.x, size.y) + body.feature_size / 4, 3 * body.feature_size);
    return body.motion.box.grown(
        margin + frame * (top_speed(body) + (knock == 0 || body.immobile() ? 0 : knock) + acceleration * frame));
}

// Bodies that are joined, or near enough to meet, with all that it takes to step them. An island lasts until it meets
// another, falls apart or is edited, and nothing outside it has any part in its result.
class Island {
public:
    // Both lists are indices into the model's, in order.
    Island(Model& model, std::span<const int> bodies, std::span<const int> links, Inheritance inheritance);

    // Gives forces and accelerations their values for time 0.
    void start(const StepContext& context);
    StepResult step(const StepContext& context);
    // Before it is dissolved. Its bodies keep a note of how it was solved.
    void bequeath(Model& model, Inheritance& inheritance) const;

    void wake();
    // A body's motion has been changed in the model.
    void reload(const Model& model, int body);
    void read_pushes(const Model& model);
    void reindex(const Model& model) { system_.members.reindex(model); }
    void forget_scenery() { system_.contacts.forget_scenery(); }
    // A solid within its reach has been added, changed or removed.
    void review_scenery();

    const Members& members() const { return system_.members; }
    Node node_count() const { return system_.nodes.size(); }
    bool is_asleep() const { return asleep_; }
    // A large pile in which neighbours are closing at over a metre a second.
    bool is_churning() const {
        return must_relax_ && relaxed_.closing_speed > 1 && system_.members.size() > most_exact_bodies;
    }
    bool has_frozen_plates() const { return has_frozen_plates_; }
    bool is_relaxed() const { return is_relaxed_; }
    bool is_approximate() const { return system_.approximate; }
    const Aabbd& reach() const { return reach_; }
    double knock() const { return knock_; }      // m/s, for reach_of()
    double fastest() const { return fastest_; }  // m/s
    double escrow() const;                       // J that soft bounces under way are holding
    BodyId softened(const Model& model) const;
    // Whether its bodies are now in groups that cannot meet in the next frame, or have left the moving solids that it
    // has nodes for.
    bool has_parted(const Model& model) const;
    // Whether a solid that moves in this frame may touch it.
    bool is_stirred(const Model& model, const Scenery& scenery) const;

    void add_loads(const Model& model, std::vector<Load>& loads) const {
        system_.contacts.add_loads(model, system_.members, system_.relaxation, loads);
    }
    // Calls visit(body, joint, tension) for each relaxed rod. The model has these only once the island is dissolved.
    template <class Visit>
    void each_rod(Visit visit) const {
        system_.joints.each_rod(system_.relaxation, [&](int member, int joint, double tension) {
            visit(system_.members[member].body, joint, tension);
        });
    }
    // As forces_in_rigid_frames(), with the loads that add_loads() gave.
    const std::vector<float>& frame_forces(const Model& model, std::span<const Load> loads) const;
    // Fills in the pins' force and torque for its bodies. `state` has the model's bodies, in order.
    // `on_points` is empty unless each point's own is wanted too.
    void add_pin_forces(const Model& model, std::span<const Load> loads, State& state,
                        std::span<Vec2f> on_points) const;
    std::size_t bytes() const;

private:
    double step_exactly(const StepContext& context, StepResult& result);
    void step_relaxed(const StepContext& context, double seconds, StepResult& result);
    bool may_be_relaxed() const;
    bool is_pressed_in() const { return is_relaxed_ && relaxed_.deepest > relaxed_band(system_.typical_size) / 2; }
    void begin_frame(const StepContext& context);
    void hand_over(bool to_relaxed);
    bool give_up_meshes(Model& model) const;
    void shed_jam(const WorldSettings& settings);
    void shed_loads();
    double publish(const StepContext& context, double elapsed, StepResult& result);
    bool has_torn(const Model& model) const;
    void mend_outlines(const StepContext& context, const std::vector<std::pair<int, std::vector<Vec2d>>>& tangled);
    void measure_reach(const Model& model);
    void set_reach(const Aabbd& boxes, const WorldSettings& settings);
    double energy(const StepContext& context) const;
    void fall_asleep(const StepContext& context, StepResult& result);

    System system_;
    ExactMemory exact_;
    RelaxedMemory relaxed_;
    SleepTimer sleep_timer_;
    mutable std::optional<std::vector<float>> frame_forces_;  // worked out when they are first asked for

    Aabbd reach_;
    double knock_ = 0, fastest_ = 0;
    EffortBudget budget_;
    std::optional<double> energy_;  // J after the last frame, if that was relaxed
    double unbooked_heat_ = 0;      // J; never above 0
    double mean_weight_ = 0;        // N, of its bodies
    bool must_relax_ = false, is_relaxed_ = false, asleep_ = false;
    bool has_pins_ = false, dissipates_ = false, can_tear_ = false, has_frozen_plates_ = false;
};

}  // namespace wobble::physics
