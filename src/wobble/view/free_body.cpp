// Free-body diagrams: an arrow for each weight, contact, joint and pin.
#include <wobble/view/free_body.hpp>

#include <algorithm>
#include <map>

#include <fmt/format.h>

namespace wobble::view {
namespace {

using physics::BodyInfo;
using physics::ContactDetail;
using scene::Frame;

constexpr std::size_t most_labels = 40;

double mass_of(const Frame& frame, const BodyInfo& body) {
    double mass = 0;
    for (std::uint32_t i = body.points.first; i < body.points.end(); ++i) mass += frame.topology->masses[i];
    return mass;
}

bool can_move(const Frame& frame, const BodyInfo& body) {
    for (std::uint32_t i = body.points.first; i < body.points.end(); ++i)
        if (frame.topology->pinned[i] == 0) return true;
    return false;
}

// All that one thing presses on a body in one direction, at its centre of pressure.
void add_contacts(const Frame& frame, std::vector<Force>& forces) {
    struct Patch {
        Vec2f normal, moment, pressing, rubbing;
        float total = 0;
    };
    std::multimap<std::tuple<std::size_t, std::size_t, physics::SolidId>, Patch> patches;
    const auto owner = [&](std::uint32_t point) {
        return point == ContactDetail::scenery ? frame.bodies.size() : owner_of(frame, point);
    };
    for (const ContactDetail& contact : frame.details->contacts) {
        const std::array sides{owner(contact.vertex), owner(contact.edge[0])};
        for (std::size_t side = 0; side < 2 && sides[0] != sides[1] && contact.force > 0; ++side) {
            if (sides[side] == frame.bodies.size() ||
                frame.topology->bodies[sides[side]].beam != physics::JointId::none)
                continue;
            const Vec2f normal = side == 0 ? contact.normal : -contact.normal;
            const std::tuple pair{sides[side], sides[1 - side], contact.solid};
            auto [found, end] = patches.equal_range(pair);
            while (found != end && dot(found->second.normal, normal) < 0.8F) ++found;
            Patch& patch = (found != end ? found : patches.insert({pair, {normal}}))->second;
            patch.moment += contact.at * contact.force;
            patch.total += contact.force;
            patch.pressing += normal * contact.force;
            patch.rubbing += perp(normal) * contact.friction;
        }
    }
    for (const auto& [pair, patch] : patches) {
        forces.push_back({Force::normal, patch.moment / patch.total, patch.pressing});
        forces.push_back({Force::friction, patch.moment / patch.total, patch.rubbing});
    }
}

// Statics cannot tell how several pins share a rigid body's load, so they do so as equally stiff ones would.
void add_pins(const Frame& frame, const BodyInfo& body, const physics::BodyState& state, std::vector<Force>& forces) {
    constexpr std::size_t most = 4;  // more are a clamp, and have one arrow
    std::vector<std::uint32_t> pins;
    Vec2f middle;
    for (std::uint32_t i = body.points.first; i < body.points.end(); ++i)
        if (frame.topology->pinned[i])
            pins.push_back(i), middle += (frame.positions[i] - middle) / static_cast<float>(pins.size());
    if (pins.empty()) return;
    if (pins.size() > most || (!body.rigid && !frame.details))
        return forces.push_back({Force::pin, middle, state.pin_force});
    float spread = 0;
    for (const std::uint32_t i : pins) spread += length_squared(frame.positions[i] - middle);
    for (const std::uint32_t i : pins) {
        const Vec2f twist = spread > 0 ? perp(frame.positions[i] - middle) * (state.pin_torque / spread) : Vec2f{};
        forces.push_back(
            {Force::pin, frame.positions[i],
             body.rigid ? state.pin_force / static_cast<float>(pins.size()) + twist : frame.details->pin_forces[i]});
    }
}

void add_joints(const Frame& frame, std::vector<Force>& forces) {
    const physics::Topology& topology = *frame.topology;
    for (std::size_t i = topology.links.first; i < topology.links.end(); ++i) {
        const physics::JointInfo& joint = topology.joints[i];
        const physics::MechanismInfo* const mechanism = mechanism_of(frame, joint);
        const std::vector<Vec2f> route = route_of(frame, joint);
        const Vec2f on_second = force_on_second_end(frame, i);
        const Vec2f on_first = kind_of(frame, joint) == physics::JointKind::link
                                   ? normalized(route[1] - route[0], {}) * frame.joints[i].force
                                   : -on_second;
        for (const int side : {0, 1})
            if (!topology.pinned[joint.ends[side]] && (mechanism == nullptr || !mechanism->on_world[side]))
                forces.push_back({Force::joint, side ? route.back() : route.front(), side ? on_second : on_first});
    }
}

}  // namespace

std::vector<Force> forces_in(const Frame& frame) {
    std::vector<Force> forces;
    for (std::size_t i = 0; i < frame.bodies.size(); ++i) {
        const BodyInfo& body = frame.topology->bodies[i];
        const Vec2f centre = scene::mass_mean(frame, body, frame.positions).as<float>();
        const Vec2f weight = (frame.topology->gravity * mass_of(frame, body)).as<float>();
        if (!can_move(frame, body)) {
            // A support's own weight is of no interest.
            forces.push_back({Force::pin, centre, frame.bodies[i].pin_force + weight});
            continue;
        }
        forces.push_back({Force::weight, centre, weight});
        add_pins(frame, body, frame.bodies[i], forces);
        if (frame.details) continue;
        forces.push_back({Force::normal, centre, frame.bodies[i].normal_force});
        forces.push_back({Force::friction, centre, frame.bodies[i].friction_force});
    }
    if (frame.details) add_contacts(frame, forces);
    add_joints(frame, forces);
    return forces;
}

void draw_forces(DrawList& list, const Frame& frame, const Camera& camera) {
    constexpr float weight_length = 70;  // px
    double heaviest = 0;
    for (const BodyInfo& body : frame.topology->bodies)
        if (can_move(frame, body)) heaviest = std::max(heaviest, mass_of(frame, body));
    const double gravity = length(frame.topology->gravity);
    const auto scale = static_cast<float>(weight_length / (heaviest * (gravity > 0 ? gravity : 9.81)));
    const std::array colors{palette::violet, palette::sky, palette::amber, palette::teal, palette::pink};
    std::vector<Force> forces = heaviest > 0 ? forces_in(frame) : std::vector<Force>();
    std::erase_if(forces, [&](const Force& force) {
        return !(length(force.newtons) * scale >= 4) || !camera.viewport.contains(camera.to_screen(force.at));
    });
    const auto heading = [](const Force& force) { return normalized(Vec2f{force.newtons.x, -force.newtons.y}); };
    const auto tip = [&](const Force& force) {
        return camera.to_screen(force.at) + heading(force) * std::min(length(force.newtons) * scale, 4 * weight_length);
    };
    for (const Force& force : forces) list.arrow(camera.to_screen(force.at), tip(force), {colors[force.kind], 2});
    if (forces.size() > most_labels) return;

    // Each label takes the first place round its arrow's tip that is clear of the others, and of every tip.
    std::vector<Rect> taken;
    for (const Force& force : forces) taken.push_back(Rect{tip(force), tip(force)}.grown(3));
    for (const Force& force : forces) {
        const TextStyle style{
            .size = 12, .color = colors[force.kind], .align = Align::centre, .valign = VAlign::middle, .tabular = true};
        const std::string text = fmt::format("{:.3g} N", length(force.newtons));
        const Vec2f half = measure_text(text, style) / 2 + Vec2f{3, 1};
        for (int attempt = 0; attempt < 24; ++attempt) {
            const int step = attempt % 8, ring = attempt / 8, turns = (step + 1) / 2;
            const float angle = 0.7854F * static_cast<float>(step % 2 == 0 ? turns : -turns);
            const Vec2f way = rotated(heading(force), {std::cos(angle), std::sin(angle)});
            const float reach =
                5 + 16 * static_cast<float>(ring) +
                std::min(half.x / std::max(std::abs(way.x), 1e-3F), half.y / std::max(std::abs(way.y), 1e-3F));
            const Rect box{tip(force) + way * reach - half, tip(force) + way * reach + half};
            if (!camera.viewport.contains(box) ||
                std::ranges::any_of(taken, [&](const Rect& other) { return other.overlaps(box); }))
                continue;
            list.rect(taken.emplace_back(box), palette::stage.faded(0.8F), 4);
            list.text(text, box.centre(), style);
            break;
        }
    }
}

}  // namespace wobble::view
