#include <wobble/physics/island/island.hpp>
#include <wobble/physics/model/couplings.hpp>
#include <wobble/physics/model/disjoint_sets.hpp>

// What an island may touch in the next frame.
namespace wobble::physics {

double driven_acceleration(const Body& body) {
    double most = 0;
    for (const Point& point : body.points) most = std::max(most, length(point.acceleration.as<double>()));
    return 2 * most + length(body.push) / body.mass;
}

void Island::measure_reach(const Model& model) {
    const Members& members = system_.members;
    fastest_ = 0;
    Aabbd boxes;
    for (const Member& member : members.all()) {
        const Body& body = model.bodies[member.body];
        fastest_ = std::max(fastest_, top_speed(body));
        boxes.include(reach_of(body, model.settings, 0));
    }
    set_reach(boxes, model.settings);
}

void Island::set_reach(const Aabbd& boxes, const WorldSettings& settings) {
    // Something in a large pile is always fast, and is seldom what strikes the bodies at its edge.
    knock_ = system_.members.size() > 1 && !is_relaxed_ ? fastest_ : 0;
    reach_ = boxes.empty() ? boxes : boxes.grown(knock_ / settings.rate);
}

bool Island::has_parted(const Model& model) const {
    const Members& members = system_.members;
    if (members.has_solids() && !system_.contacts.is_near_moving_solid(model)) return true;
    if (members.size() < 2 || (model.settings.central.strength != 0 && model.place(model.settings.central.point)))
        return false;
    std::vector<Aabbd> boxes;
    for (const Member& member : members.all()) {
        const Body& body = model.bodies[member.body];
        const Aabbd box = reach_of(body, model.settings, knock_);
        // A little further than it takes to join, so that bodies do not come and go.
        boxes.push_back(box.empty() ? box : box.grown(0.2 * body.feature_size));
    }
    std::vector<IndexPair> pairs;
    overlapping_boxes(boxes, pairs);
    DisjointSets groups(members.size());
    for (const auto [a, b] : pairs) {
        const bool joined = groups.find(static_cast<int>(a)) == groups.find(static_cast<int>(b));
        if (!joined && Filter(model.bodies[members[a].body]).meets(Filter(model.bodies[members[b].body])))
            groups.join(static_cast<int>(a), static_cast<int>(b));
    }
    const auto join = [&](int a, int b) {
        if (members.find(a) >= 0) groups.join(members.find(a), members.find(b));
    };
    for (const int link : members.links()) join_bodies(model, model.links[link], join);
    for (const Force& force : model.forces) {
        if (couples(model, force.definition)) join_bodies(model, force.definition, join);
    }
    for (int i = 0; i < std::ssize(members.all()); ++i) {
        if (groups.find(i) != 0) return true;
    }
    return false;
}

bool Island::is_stirred(const Model& model, const Scenery& scenery) const {
    if (scenery.moving_parts().empty()) return false;
    const double from = model.time(), until = from + 2 / model.settings.rate;
    bool stirred = false;
    scenery.query_moving(model, reach_, from, until, [&](std::uint32_t part) {
        const Solid& solid = model.solids[scenery.parts()[part].solid];
        if (stirred || (solid.definition.spin == 0 && solid.pose(from).at == solid.pose(until).at)) return;
        const Aabbd swept = scenery.swept_box(model, part, from, until);
        stirred = std::ranges::any_of(system_.members.all(), [&](const Member& member) {
            return reach_of(model.bodies[member.body], model.settings, 0).overlaps(swept);
        });
    });
    return stirred;
}

}  // namespace wobble::physics
