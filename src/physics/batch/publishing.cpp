#include <utility>

#include <wobble/physics/batch/region.hpp>

// Gives the model the state of a region's bodies at the end of a frame.
namespace wobble::physics {
namespace {

// `rates` starts at the member's first node.
void publish_points(const Stage& stage, const Member& member, Rates rates, Body& body) {
    const Vec2d* anchor = &stage.nodes.anchor[member.first];
    const Vec2f* moved = &stage.nodes.moved[member.first];
    const bool starting = stage.kick<1, has_pins = body.pins> 0;
    std::size_t next = 0;
    for (Point& point : body.points) {
        const std::size_t own = std::exchange(next, next + member.stride);
        if (has_pins && point.inverse_mass == 0 && !body.origins[&point - body.points.data()].driven) continue;
        point.acceleration = rates.acceleration[own];
        if (starting) continue;
        point.at = anchor[own] + moved[own].as<double>() + Vec2d{};
        point.velocity = rates.velocity[own];
        point.lag = rates.lag[own];
    }
}

void publish_motion(const MotionBlock& sums, Node place, Vec2d first, double seconds, Body& body) {
    Motion& motion = body.motion;
    motion.box = Aabbd{first + sums.low[place].as<double>(), first + sums.high[place].as<double>()}.grown(body.radius);
    motion.pivot = first + sums.pivot[place].as<double>();
    motion.velocity = sums.velocity[place];
    motion.spread = sums.spread_and_spin[place].x;
    if (sums.turn[place] != Vec2f{}) turn_to(motion, sums.turn[place], sums.spread_and_spin[place].y * seconds);
}

void keep_vigil(Body& body) {
    const Motion& motion = body.motion;
    const Vec2d low = motion.box.low - body.vigil.box.low, high = motion.box.high - body.vigil.box.high;
    const Vec2f turned = (motion.turn - body.vigil.turn) * body.reach;
    const auto slid = static_cast<float>(std::max(length_squared(low), length_squared(high)));
    body.vigil.strayed_squared = std::max({body.vigil.strayed_squared, slid, length_squared(turned)});
}

// Members are in order of place, not of memory, so without this the loop over them would mostly wait.
void prefetch_after(std::uint32_t index, const Stage& stage) {
    prefetch(stage.model.bodies[stage.members[index + 8].body]);
    const std::vector<Point>& soon = stage.model.bodies[stage.members[index + 4].body].points;
    for (std::size_t k = 0; k < std::min<std::size_t>(soon.size(), 16); ++k) __builtin_prefetch(&soon[k].id, 1);
    __builtin_prefetch(soon.data(), 1);
}

}  // namespace

void Region::publish(const Stage& stage, Model& model, double seconds) {
    aftermath.torn = joints.publish(stage, model, aftermath.tally);
    aftermath.under_way.add(under_way, 0.5);
    aftermath.under_way.work += drivers.work_before(stage.nodes, stage.h);

    thread_local AlignedVector<Vec2f> memory;
    thread_local std::vector<Vec2d> before;
    memory.resize(std::max(memory.size(), 3 * std::size_t{nodes.count}));
    const Rates all{memory.data(), &memory[nodes.count], &memory[2 * std::size_t{nodes.count}]};
    const float lost = stage.kernels.point_rates(stage.arrays, nodes.first, nodes.end(),
                                                 static_cast<float>(1 / stage.h), static_cast<float>(stage.kick), all);
    const bool starting = stage.kick < 1;
    if (!starting) aftermath.under_way.dissipated += lost / 2;

    const bool may_be_crushed = stage.scenery.moves();  // nothing else can fold a rigid body
    MotionBlock sums;
    for (std::uint32_t index = members.first; index < members.end(); ++index) {
        if (index + 8 < members.end()) prefetch_after(index, stage);
        const Member& member = stage.members[index];
        Body& body = model.bodies[member.body];
        const Node skipped = member.first - nodes.first;
        const Rates rates{all.velocity + skipped, all.acceleration + skipped, all.lag + skipped};
        if (member.can_cross) {
            before.clear();
            for (const Point& point : body.points) before.push_back(point.at);
        }
        publish_points(stage, member, rates, body);
        if (starting) {
            update_motion(body);
        } else {
            if (member.lane == 0)
                stage.kernels.body_motion(stage.arrays, member.first, member.stride, member.count, rates.velocity,
                                          sums);
            publish_motion(sums, place_in_row(member.lane), body.points[0].at, seconds, body);
        }
        if (model.settings.sleep) keep_vigil(body);
        const Motion& motion = body.motion;
        if (!std::isfinite(motion.pivot.x + motion.pivot.y + motion.velocity.x + motion.velocity.y + motion.spread)) {
            aftermath.not_finite = body.id;
        } else if (member.can_tangle && (may_be_crushed || !member.rigid) && is_tangled(body)) {
            aftermath.tangled.push_back({member.body, member.can_cross ? before : std::vector<Vec2d>()});
        }
    }
}

}  // namespace wobble::physics
