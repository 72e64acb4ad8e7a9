#include <wobble/scene/joints.hpp>

#include <algorithm>

#include <wobble/geometry/portable_math.hpp>
#include <wobble/geometry/tangent.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/settings.hpp>

namespace wobble::scene {
namespace {

// One end of a joint, with its body as that starts. The world is a body at the origin.
class End {
public:
    End(const Names& names, const Item& joint, std::size_t which, const Shifts& shifts) : names_(names) {
        const Result<Names::Point> found = names.end(joint[key::ends].list()[which].text());
        point_ = found ? *found : Names::Point{};
        if (is_world()) return;
        const Item& body = *point_.body.item;
        origin_ = body[key::at].vector() + copy_offset(body, point_.body.copy);
        if (const auto shift = shifts.find(copy_name(body, point_.body.copy)); shift != shifts.end())
            origin_ += shift->second;
        turn_ = portable::direction(body[key::angle].number() * degree);
    }

    bool is_world() const { return point_.body.item == nullptr; }
    bool is_centre() const { return point_.index == Ref::centre; }
    Vec2d own_centre() const { return is_world() ? Vec2d{} : centre_of(shape_of(names_, *point_.body.item)); }
    // Of what it names.
    Vec2d own_place() const {
        return is_world() || is_centre()
                   ? own_centre()
                   : shape_of(names_, *point_.body.item).points[static_cast<std::size_t>(point_.index)];
    }
    Vec2d in_world(Vec2d own) const { return origin_ + rotated(own, turn_); }
    Vec2d own_direction(Vec2d direction) const { return rotated(direction, {turn_.x, -turn_.y}); }
    Vec2d own(Vec2d place) const { return own_direction(place - origin_); }

private:
    const Names& names_;
    Names::Point point_;
    Vec2d origin_, turn_{1, 0};
};

}  // namespace

bool is_free_point(const Names& names, const Item& joint, std::size_t end) {
    const Item* const body = names.body(named_in(joint[key::ends].list()[end].text())).item;
    return body != nullptr && body->variety() == "point" && !(*body)[key::pinned].flag() &&
           (*body)[key::pinned].list().empty();
}

physics::JointDef joint_layout(const Names& names, const Item& joint, const Shifts& shifts) {
    physics::JointDef def{
        .kind = static_cast<physics::JointKind>(std::ranges::find(joint_kinds, joint.variety()) - joint_kinds)};
    const std::array ends{End(names, joint, 0, shifts), End(names, joint, 1, shifts)};
    def.axis = ends[0].own_direction(joint[key::axis].vector({1, 0}));
    // A point has no extent, so whatever holds it does so where it is.
    const std::size_t leader =
        ends[1].is_world() || (is_free_point(names, joint, 0) && def.kind != physics::JointKind::slider) ? 0 : 1;
    const bool is_placed = joint.has(key::at) && !is_free_point(names, joint, leader);
    for (std::size_t i = 0; i < 2; ++i) {
        if (joint.has(key::anchors))
            def.anchors[i] = joint[key::anchors].list()[i].vector();
        else if (def.kind == physics::JointKind::gear)
            def.anchors[i] = ends[i].is_world() ? ends[1 - i].in_world(ends[1 - i].own_centre()) : ends[i].own_centre();
        else if (def.kind != physics::JointKind::link)
            def.anchors[i] =
                ends[i].own(is_placed ? joint[key::at].vector() : ends[leader].in_world(ends[leader].own_place()));
        else if (ends[i].is_world() || ends[i].is_centre())
            def.anchors[i] = ends[i].is_world() ? joint[key::at].vector() : ends[i].own_centre();
    }
    return def;
}

Vec2d written_place(const Names& names, const Item& joint, std::size_t which) {
    const End end(names, joint, which, {});
    const std::optional<Vec2d> anchor = joint_layout(names, joint, {}).anchors[which];
    return end.in_world(anchor ? *anchor : end.own_place());
}

std::vector<Vec2d> pulleys_of(const Item& joint) {
    return wheels_of(joint).empty() ? joint[key::over].points() : std::vector<Vec2d>();
}

std::vector<std::string> wheels_of(const Item& joint) {
    const Value& over = joint[key::over];
    return !over.list().empty() && over.list()[0].is_text() ? over.texts() : std::vector<std::string>();
}

Shifts joint_shifts(const Names& names, std::span<const Item* const> joints) {
    const auto end = [](const Item& joint, std::size_t which) { return joint[key::ends].list()[which].text(); };
    std::unordered_map<std::string, const Item*> placed_by;
    std::vector<std::string> moved;
    for (const Item* joint : joints) {
        if (!joint->has(key::angle)) continue;
        moved.emplace_back(named_in(end(*joint, 1)));
        placed_by[moved.back()] = joint;
    }
    Shifts shifts;
    for (const std::string& body : moved) {
        // A body hangs from one that may be moved too, so go up the chain first, whatever the order of the joints.
        std::vector<const Item*> chain;
        for (std::string name = body; placed_by.contains(name) && shifts.try_emplace(name).second;) {
            chain.push_back(placed_by[name]);
            name = named_in(end(*chain.back(), 0));
        }
        for (; !chain.empty(); chain.pop_back()) {
            const Item& joint = *chain.back();
            const Vec2d first = written_place(names, joint, 0), second = written_place(names, joint, 1);
            const Vec2d direction = -perp(portable::direction(joint[key::angle].number() * degree));
            const auto above = shifts.find(std::string(named_in(end(joint, 0))));
            const Vec2d anchor = first + (above != shifts.end() ? above->second : Vec2d{});
            shifts[std::string(named_in(end(joint, 1)))] =
                anchor + direction * joint[key::length].number(distance(first, second)) - second;
        }
    }
    return shifts;
}

double written_length(const Names& names, const Item& joint) {
    if (joint[key::ends].list().size() != 2) return 0;
    std::vector<Vec2d> stops = pulleys_of(joint);
    std::vector<double> radii(stops.size() + 1);
    for (const std::string& name : wheels_of(joint)) {
        const auto [wheel, copy] = names.body(name);
        if (wheel == nullptr) continue;
        stops.push_back((*wheel)[key::at].vector() + copy_offset(*wheel, copy));
        radii.push_back(given_or_default(*wheel, key::radius).number());
    }
    stops.insert(stops.begin(), written_place(names, joint, 0));
    stops.push_back(written_place(names, joint, 1));
    radii.push_back(0);
    for (std::size_t i = 1; i + 1 < stops.size(); ++i) radii[i] *= way_round(stops[i - 1], stops[i], stops[i + 1]);
    // An end that is wound on a wheel counts from where the rope leaves that, on the end's own side.
    const std::vector<std::string> wheels = wheels_of(joint), ends = joint[key::ends].texts();
    if (!wheels.empty() && named_in(ends[1]) == wheels.back() && stops.size() > 2)
        stops.pop_back(), radii.pop_back(), radii.back() *= -1;
    if (!wheels.empty() && named_in(ends[0]) == wheels.front() && stops.size() > 2)
        stops.erase(stops.begin()), radii.erase(radii.begin()), radii.front() *= -1;
    double total = 0;
    std::optional<Tangent> before;
    for (std::size_t i = 0; i + 1 < stops.size(); ++i) {
        const Tangent next(stops[i + 1] - stops[i], {radii[i], radii[i + 1]});
        total += next.length + (before ? next.arc_from(before->direction, radii[i]) * radii[i] : 0);
        before = next;
    }
    return total;
}

}  // namespace wobble::scene
