#include <wobble/physics/island/fluids.hpp>

#include <numbers>

#include <wobble/physics/island/pace.hpp>
#include <wobble/physics/model/overlap.hpp>

namespace wobble::physics {
namespace {

// One body in one fluid.
class Immersion {
public:
    Immersion(const Body& body, const Member& member, const Nodes& nodes, const ForceArrays& arrays,
              const FluidDef& fluid, Vec2d gravity, std::vector<AppliedForce>& applied)
        : body_(body),
          member_(member),
          nodes_(nodes),
          arrays_(arrays),
          fluid_(fluid),
          lift_(gravity * -fluid.density),
          applied_(applied) {}

    void apply() {
        if (body_.is_disc) return on_rigid(part_within(body_.radius, box_from(place(0))), circle_area());
        if (!body_.has_outline) return on_circles();
        if (!body_.rigid) return on_soft();
        thread_local std::vector<Vec2d> ring;
        ring.clear();
        for (const int corner : body_.outline) ring.push_back(nodes_.arm(member_.anchor(body_, corner)));
        on_rigid(part_within(ring, box_from(nodes_.position[member_.first].linear)), body_.rest_area);
    }

private:
    Vec2d place(int point) const { return nodes_.at(member_.anchor(body_, point)); }
    Aabbd box_from(Vec2d origin) const { return {fluid_.box.low - origin, fluid_.box.high - origin}; }
    double circle_area() const { return std::numbers::pi * body_.radius * body_.radius; }

    void on_rigid(const Moments& wet, double area) {
        const Twist speed = arrays_.velocity[member_.first];
        const Twist momentum{speed.linear * wet.area + perp(wet.first) * speed.angular,
                             cross(wet.first, speed.linear) + wet.polar * speed.angular};
        applied_.push_back({member_.first, {lift_ * wet.area, cross(wet.first, lift_)}});
        arrays_.resistance[member_.first] -= momentum * (fluid_.drag * body_.mass / area);
    }

    // `share`: how much of the point's own mass is wet.
    void on_point(int point, double wet_area, double share) {
        const Anchor anchor = member_.anchor(body_, point);
        const Vec2d arm = nodes_.arm(anchor);
        const Twist speed = arrays_.velocity[anchor.node];
        applied_.push_back({anchor.node, acting_at(arm, lift_ * wet_area)});
        arrays_.resistance[anchor.node] -= acting_at(
            arm, (speed.linear + perp(arm) * speed.angular) * (fluid_.drag * share * body_.points[point].mass));
    }

    void on_circles() {
        for (int point = 0; body_.radius > 0 && point < std::ssize(body_.points); ++point) {
            const double area = part_within(body_.radius, box_from(place(point))).area;
            if (area > 0) on_point(point, area, area / circle_area());
        }
    }

    // The wet part of each triangle is shared among its corners so that it acts at its own centre. A body that is not
    // a mesh is a fan of triangles about the mean of its corners, and they all share what falls to that.
    void on_soft() {
        thread_local std::vector<Vec2d>
            shares;  // of the wet area and of the whole, by point; and last for the fan's middle
        const auto middle = static_cast<int>(body_.points.size());
        const auto corners = static_cast<double>(body_.outline.size());
        shares.assign(body_.points.size() + 1, {});
        Vec2d mean;
        for (const int corner : body_.outline) mean += place(corner) / corners;
        const auto add = [&](std::array<int, 3> cell) {
            const Vec2d origin = cell[0] == middle ? mean : place(cell[0]), u = place(cell[1]) - origin,
                        v = place(cell[2]) - origin;
            const double twice = cross(u, v);
            if (twice == 0) return;
            const Moments wet = part_within(std::array{Vec2d{}, u, v}, box_from(origin));
            const double to_u = cross(wet.first, v) / twice, to_v = cross(u, wet.first) / twice;
            shares[cell[0]] += {wet.area - to_u - to_v, twice / 6};
            shares[cell[1]] += {to_u, twice / 6};
            shares[cell[2]] += {to_v, twice / 6};
        };
        // By Euler's formula, this many triangles fill the outline.
        if (body_.triangles.size() + body_.outline.size() + 2 == 2 * body_.points.size()) {
            std::ranges::for_each(body_.triangles, add);
        } else {
            for (std::size_t i = 0; i < body_.outline.size(); ++i)
                add({middle, body_.outline[i], body_.outline[(i + 1) % body_.outline.size()]});
            for (const int corner : body_.outline) shares[corner] += shares[middle] / corners;
        }
        for (int point = 0; point < middle; ++point) {
            const auto [wet, whole] = shares[point];
            on_point(point, wet, whole > 0 ? std::clamp(wet / whole, 0.0, 1.0) : fluid_.box.contains(place(point)));
        }
    }

    const Body& body_;
    const Member& member_;
    const Nodes& nodes_;
    const ForceArrays& arrays_;
    const FluidDef& fluid_;
    Vec2d lift_;  // N/m^2
    std::vector<AppliedForce>& applied_;
};

}  // namespace

void Fluids::begin_frame(Model& model, const Members& members) {
    dips_.clear();
    demand_ = {};
    if (model.fluids.empty()) return;
    const double frame = 1 / model.settings.rate, gravity = length(model.settings.gravity);
    for (int index = 0; index < std::ssize(members.all()); ++index) {
        Body& body = model.bodies[members[index].body];
        const Aabbd reach = body.motion.box.grown(
            body.feature_size + 2 * frame * (length(body.motion.velocity) + body.motion.spread + gravity * frame));
        for (const Fluid& fluid : model.fluids) {
            if (body.is_beam() || !reach.overlaps(fluid.definition.box)) continue;
            FluidDef& own = dips_.emplace_back(Dip{index, fluid.definition}).fluid;
            own.drag = std::min(own.drag, Stability(model.settings).decay);
            body.forced = true;
            // It bobs on a spring of  density × g × its width at the surface.
            if (!body.immobile())
                demand_.include(
                    {std::sqrt(own.density * gravity * length(body.motion.box.size()) / body.mass), own.drag});
        }
    }
}

void Fluids::apply(const Model& model, const Members& members, const Nodes& nodes, const ForceArrays& arrays,
                   std::vector<AppliedForce>& applied) const {
    for (const auto& [member, fluid] : dips_)
        Immersion(model.bodies[members[member].body], members[member], nodes, arrays, fluid, model.settings.gravity,
                  applied)
            .apply();
}

}  // namespace wobble::physics
