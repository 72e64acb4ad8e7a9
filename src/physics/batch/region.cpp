#include <wobble/physics/batch/region.hpp>

#include <chrono>
#include <utility>

namespace wobble::physics {
namespace {

// Between detections, nothing may pass anything else by more than this many grains.
constexpr double most_travel = 0.5;

// A float offset rounds each step that is added to it, so the anchors follow after this many grains or frames.
constexpr double most_offset = 0.25;
constexpr int most_frames_offset = 8;

void rebase_rigid(Nodes& nodes, const Member& member, Pack& pack) {
    const Vec2d first = nodes.anchor[member.first];
    const auto from_first = [&](Node node) { return (nodes.anchor[node] - first) + nodes.moved[node].as<double>(); };
    const Vec2d origin = from_first(member.first);
    Vec2d pivot = origin, fit;
    for (int k = 1; k < member.count; ++k)
        pivot += (from_first(member.node(k)) - origin) * double{nodes.weights[member.node(k)].x};
    for (int k = 0; k < member.count; ++k) {
        const Node node = member.node(k);
        const Vec2d rest = nodes.rest_arm[node].as<double>(), arm = from_first(node) - pivot;
        fit += Vec2d{dot(rest, arm), cross(rest, arm)} * double{nodes.weights[node].y};
    }
    const Vec2d turn = normalized(fit);
    Vec2f lean;
    for (int k = 0; k < member.count; ++k) {
        const Node node = member.node(k);
        const Vec2d arm = rotated(nodes.rest_arm[node].as<double>(), turn);
        nodes.moved[node] = (from_first(node) - (pivot + arm)).as<float>();
        nodes.anchor[node] = first + (pivot + arm);
        nodes.arm[node] = arm.as<float>();
        lean += nodes.arm[node] * nodes.weights[node].y;
    }
    pack.lean_x[member.lane] = lean.x;
    pack.lean_y[member.lane] = lean.y;
}

void rebase_soft(Nodes& nodes, const Member& member) {
    const Vec2d first = nodes.at(member.first);
    Vec2d pivot;
    for (int k = 0; k < member.count; ++k) {
        const Node node = member.node(k);
        nodes.anchor[node] = nodes.at(node);
        nodes.moved[node] = {};
        pivot += (nodes.anchor[node] - first) * double{nodes.weights[node].x};
    }
    for (int k = 0; k < member.count; ++k) {
        nodes.arm[member.node(k)] = (nodes.anchor[member.node(k)] - first - pivot).as<float>();
    }
}

void note_free_steps(Nodes& nodes, Node first, Node end) {
    std::copy(nodes.step.begin() + first, nodes.step.begin() + end, nodes.free_step.begin() + first);
}

// All but the forces act for a whole substep, so a half step first gives back the half that has already acted.
void give_back_lag(const Stage& stage, Range members) {
    for (std::uint32_t index = members.first; index < members.end(); ++index) {
        const Member& member = stage.members[index];
        const std::vector<Point>& points = stage.model.bodies[member.body].points;
        for (int k = 0; k < member.count; ++k)
            stage.nodes.step[member.node(k)] -= points[k].lag * static_cast<float>(stage.h);
    }
}

}  // namespace

void Aftermath::add(const Aftermath& other) {
    tally.add(other.tally);
    under_way.add(other.under_way);
    detection_seconds += other.detection_seconds;
    torn |= other.torn;
    tangled.insert(tangled.end(), other.tangled.begin(), other.tangled.end());
    if (not_finite == BodyId::none) not_finite = other.not_finite;
}

void Region::rebase(const Stage& stage) {
    for (std::uint32_t index = members.first; index < members.end(); ++index) {
        const Member& member = stage.members[index];
        if (member.rigid) {
            rebase_rigid(stage.nodes, member, packs[member.pack]);
        } else {
            rebase_soft(stage.nodes, member);
        }
    }
    joints.measure_spans(stage.nodes);
    schedule.travelled = 0;
    schedule.rebased_at = stage.model.frame;
}

bool Region::has_outrun_anchors() const { return schedule.travelled > most_offset * schedule.finest; }

void Region::substep(const Stage& stage, int substeps, bool may_rebase) {
    schedule.just_detected = schedule.remaining <= 0;
    if (schedule.just_detected) {
        const auto began = std::chrono::steady_clock::now();
        find_contacts(stage, substeps, may_rebase);
        aftermath.detection_seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    }
    solve(stage);
    --schedule.remaining;
}

void Region::find_contacts(const Stage& stage, int substeps, bool may_rebase) {
    thread_local std::vector<Grip> grips;
    grips.assign(inherited.begin(), inherited.end());
    inherited = std::vector<Grip>();
    contacts.retire(stage, grips);
    const bool overdue = has_outrun_anchors() || stage.model.frame - schedule.rebased_at >= most_frames_offset;
    if (may_rebase && (overdue || !schedule.may_touch)) rebase(stage);
    for (std::uint32_t member = members.first; schedule.may_touch && member < members.end(); ++member)
        stage.surfaces.measure_hull(stage, member);
    const double frame = substeps * stage.h;
    const double detections =
        std::clamp(std::ceil(schedule.urgency * frame / most_travel), 1.0, static_cast<double>(substeps));
    schedule.remaining = detections >= 1 ? static_cast<int>(std::ceil(substeps / detections)) : substeps;
    // Each pair's margin has room for its own speed until the frame ends. But a normal must not be kept for too far.
    schedule.strayed = std::max(0.0, schedule.shift - schedule.margin);
    contacts.detect(stage, schedule.may_touch ? members : Range{}, {schedule.flung, schedule.pace},
                    (schedule.remaining + 1) * stage.h, grips);
}

void Region::solve(const Stage& stage) {
    const Kernels& kernels = stage.kernels;
    const WorldSettings& settings = stage.model.settings;

    joints.apply_forces(stage, under_way);
    if (has_body_forces) kernels.body_forces(stage.arrays, packs, outlines.data(), static_cast<float>(stage.kick));
    drivers.apply_forces(stage, nodes, centre);
    note_free_steps(stage.nodes, after_rings, nodes.end());
    joints.apply_ring_forces(stage);
    if (stage.kick < 1) give_back_lag(stage, members);

    if (stage.drag > 0 || settings.quadratic_drag > 0) {
        kernels.drag(stage.arrays, nodes.first, nodes.end(), static_cast<float>(stage.drag * stage.h),
                     static_cast<float>(settings.quadratic_drag));
    }
    drivers.move_pins(stage);
    if (settles) kernels.settle(stage.arrays, packs);
    joints.constrain(stage, under_way);
    if (has_rigid) kernels.rigid_bodies(stage.arrays, packs);
    kernels.look_ahead(stage.arrays, nodes.first, nodes.end());
    contacts.solve(stage, under_way, jolted);
}

void Region::take_step(const Stage& stage) {
    const double dissipated = aftermath.tally.dissipated;
    delay_impacts(jolted, stage.nodes, stage.h, aftermath.tally);
    const Advanced advanced = stage.kernels.advance(stage.arrays, nodes.first, nodes.end());
    aftermath.tally.add(std::exchange(under_way, {}));
    aftermath.tally.add({drivers.take_work(stage.nodes, stage.h), advanced.lost / (2 * stage.h * stage.h)});
    // Energy that comes over a seam, or from a driven pin, would look like a gain.
    if (seams.empty() && !drivers.has_pins())
        aftermath.tally.dissipated += governor.govern(stage, nodes, aftermath.tally.dissipated - dissipated);
    schedule.travelled += advanced.fastest;

    // Something has been flung faster than the contacts were found for.
    const double frames = stage.model.settings.rate * stage.h;
    if (advanced.fastest > 1.5 * schedule.pace * stage.h + schedule.margin * frames) {
        schedule.pace = 1.5 * advanced.fastest / stage.h;
        schedule.urgency = std::max(schedule.urgency, schedule.pace / schedule.finest / 2);
        schedule.shift = schedule.pace / stage.model.settings.rate;
        schedule.remaining = 0;
        schedule.flung = schedule.may_touch = true;
    }
}

}  // namespace wobble::physics
