#include <wobble/physics/model/parting.hpp>

#include <map>
#include <utility>

#include <wobble/geometry/portable_math.hpp>
#include <wobble/physics/model/energy.hpp>
#include <wobble/physics/model/overlap.hpp>

namespace wobble::physics {
namespace {

constexpr double parting_speed = 0.5;  // m/s
// A pair is jammed if it makes less than this share of its way in this many seconds. After that it may have
// a load to shift, so a way that makes any headway is kept.
constexpr double least_progress = 0.2, least_headway = 0.02, trial_seconds = 0.5;

double speed_of(const Body& body) { return std::min(parting_speed, 4 * (body.reach + body.radius)); }

// The way for the second body to go. A free pair parts along the line of its centres. A jammed one is lifted apart,
// and after that tries other ways, a golden angle from each other.
Vec2d way_out(const Parting& parting, Vec2d offset, Vec2d gravity) {
    const Vec2d down = normalized(gravity, Vec2d{});
    if (parting.jams == 0) {
        // One that is straight above the other would only fall back in, so they also go a little sideways.
        const Vec2d apart = normalized(offset), level = perp(down);
        return normalized(apart + level * (dot(apart, level) < 0 ? -0.3 : 0.3));
    }
    if (parting.jams == 1 && down != Vec2d{}) return dot(offset, down) > 0 ? down : -down;
    return rotated(parting.way, portable::direction(2.4));
}

void judge_progress(Parting& parting, Vec2d offset, double speed, const WorldSettings& settings) {
    const bool is_over = parting.frames >= trial_seconds * settings.rate;
    const bool is_jammed = is_over && dot(offset - parting.trial_offset, parting.way) <
                                          (parting.jams == 0 ? least_progress : least_headway) * speed * trial_seconds;
    parting.jams += is_jammed;
    if (is_jammed || parting.jams == 0) parting.way = way_out(parting, offset, settings.gravity);
    if (is_over || parting.frames == 0) {
        parting.frames = 0;
        parting.trial_offset = offset;
    }
    ++parting.frames;
}

// Returns the energy lost.
double change_velocity(Body& body, Vec2f change) {
    if (body.pins > 0) return 0;
    const double before = kinetic_energy(body);
    for (Point& point : body.points) point.velocity += change;
    update_motion(body);
    return before - kinetic_energy(body);
}

// Stops a from closing on b along `way`, by slowing whichever moves toward the other. Returns the energy lost.
double stop_closing(Body& a, Body& b, Vec2f way) {
    const float of_a = dot(a.motion.velocity, way), of_b = dot(b.motion.velocity, way);
    if (of_a <= of_b) return 0;
    const float common = std::clamp(0.0F, of_b, of_a);
    return change_velocity(a, way * (common - of_a)) + change_velocity(b, way * (common - of_b));
}

struct Move {
    Vec2d heading, regained;  // in its own speed, and in m
    bool lifts = false;       // whatever rests on it
};

// A load would only press a lifted body back down, so it is stopped from sinking and lifted too.
void carry_loads(Model& model, std::map<BodyId, Move>& moves) {
    const Vec2f up = -normalized(model.settings.gravity, Vec2d{}).as<float>();
    for (bool grew = true; std::exchange(grew, false);) {
        for (const Load& load : model.loads) {
            const float upward = dot(load.normal, up);
            const BodyId upper = upward > 0 ? load.body : load.other, lower = upward > 0 ? load.other : load.body;
            const auto carrier = moves.find(lower);
            if (std::abs(upward) < 0.3F || upper == BodyId::none || carrier == moves.end() || !carrier->second.lifts)
                continue;
            Body& body = model.bodies[index_of(model.bodies, upper)];
            if (body.pins > 0 || !moves.emplace(upper, carrier->second).second) continue;
            model.dissipated += change_velocity(body, up * std::max(-dot(body.motion.velocity, up), 0.0F));
            grew = true;
        }
    }
}

}  // namespace

void slide_apart(Model& model) {
    const double frame = 1 / model.settings.rate;
    const auto body_of = [&](BodyId id) -> Body& { return model.bodies[index_of(model.bodies, id)]; };
    std::erase_if(model.parting, [&](const Parting& parting) {
        return !overlap_deeper_than(shallow_overlap, body_of(parting.low), body_of(parting.high));
    });
    std::map<BodyId, Move> moves;
    for (Parting& parting : model.parting) {
        Body &a = body_of(parting.low), &b = body_of(parting.high);
        if (a.pins > 0 && b.pins > 0) continue;
        const Vec2d offset = b.motion.pivot - a.motion.pivot;
        judge_progress(parting, offset, std::min(speed_of(a), speed_of(b)), model.settings);
        // What jams a pair also pushes it back together, so from then on it may not give up any ground.
        double of_b = a.pins > 0 ? 1 : b.pins > 0 ? 0 : a.mass / (double{a.mass} + b.mass), lost = 0;
        if (parting.jams > 0) {
            if (a.pins == 0 && b.pins == 0) of_b = 0.5;
            model.dissipated += stop_closing(a, b, parting.way.as<float>());
            lost = std::clamp(dot(parting.last_offset - offset, parting.way), 0.0, 4 * parting_speed * frame);
        }
        parting.last_offset = offset + parting.way * lost;
        for (const auto& [body, share] : {std::pair{&a, of_b - 1}, std::pair{&b, of_b}}) {
            moves[body->id].heading += parting.way * share;
            moves[body->id].regained += parting.way * (share * lost);
            moves[body->id].lifts |= parting.jams > 0 && dot(parting.way * share, model.settings.gravity) < 0;
        }
    }
    carry_loads(model, moves);
    for (const auto& [id, move] : moves) {
        Body& body = body_of(id);
        if (body.pins > 0) continue;
        const Vec2d shift =
            move.heading * (speed_of(body) * frame / std::max(1.0, length(move.heading))) + move.regained;
        for (Point& point : body.points) point.at += shift;
        body.asleep = false;
        update_motion(body);
        keep_within(model.settings.walls, body);
    }
}

}  // namespace wobble::physics
