#include <wobble/physics/plan/neighbours.hpp>

#include <wobble/physics/batch/drivers.hpp>

namespace wobble::physics {
namespace {

// In grains: the margin of a resting body, the room that a box is given to move in, and the most that it may keep.
constexpr float least_room = 0.015F, fresh_room = 0.04F, most_room = 0.3F;

// Rounded outward.
Aabbf single(const Aabbd& box) {
    const double far = std::max({-box.low.x, -box.low.y, box.high.x, box.high.y});
    const Aabbd safe = box.grown(1.2e-7 * far);
    return {safe.low.as<float>(), safe.high.as<float>()};
}

float gap_between(const Aabbf& a, const Aabbf& b) {
    return std::max(std::max(a.low.x - b.high.x, b.low.x - a.high.x), std::max(a.low.y - b.high.y, b.low.y - a.high.y));
}

// m/s^2: the most that pushes can do to any point.
double strongest_push(const Body& body) {
    double most = 0;
    for (std::size_t i = 0; i < body.points.size(); ++i)
        most = std::max(most, length(body.origins[i].push) * body.points[i].inverse_mass);
    return most + length(body.push) / body.mass;
}

void expose(Prospect& prospect, float shifting, float closing, float urgency) {
    prospect.shifting = std::max(prospect.shifting, shifting);
    prospect.risk = std::max(prospect.risk, closing);
    prospect.urgency = std::max(prospect.urgency, urgency);
}

}  // namespace

void Neighbours::update(const Model& model, const Scenery& scenery) {
    frame_ = static_cast<float>(1 / model.settings.rate);
    fall_ = static_cast<float>(length(model.settings.gravity)) * frame_ * frame_;
    if (stale_) read_filters(model, scenery);
    read_motion(model, scenery);
    // A body that is struck may go on to strike others, so each reaches as far as its risk. That risk is the last
    // frame's, until something turns up that is much faster.
    for (int round = 0; round < 3; ++round) {
        if (stale_ || !boxes_hold()) find_pairs(model.bodies.size());
        stale_ = false;
        weigh_risks(model, scenery);
        const auto outruns_box = [&](std::size_t i) {
            return prospects_[i].urgency * frame_ > 2 &&
                   !roomy_boxes_[i].grown(prospects_[i].grain).contains(reach_of(prospects_[i]));
        };
        std::size_t body = 0;
        while (body < model.bodies.size() && !(prospects_[body].meets_scenery && outruns_box(body))) ++body;
        if (body == model.bodies.size()) break;
    }
}

void Neighbours::read_filters(const Model& model, const Scenery& scenery) {
    prospects_.assign(model.bodies.size() + scenery.parts().size(), {});
    filters_.assign(prospects_.size(), {.immobile = true});
    for (std::size_t i = 0; i < model.bodies.size(); ++i) {
        const Body& body = model.bodies[i];
        filters_[i] = {body.properties.group, body.properties.collides == Collides::all, body.immobile()};
        prospects_[i].grain = body.grain;
        prospects_[i].fineness = 1 / body.grain;
        prospects_[i].soft_fineness = !body.rigid && body.points.size() > 1 ? 1 / body.grain : 0;
        prospects_[i].can_cross = body.can_cross;
        prospects_[i].meets_scenery = body.properties.collides != Collides::nothing;
    }
    exceptions_.clear();
    const auto except = [&](int a, int b) {
        exceptions_.push_back({static_cast<std::uint32_t>(std::min(a, b)), static_cast<std::uint32_t>(std::max(a, b))});
        filters_[a].has_exceptions = filters_[b].has_exceptions = true;
    };
    for (const Link& link : model.links) {
        if (!link.properties.collides) except(model.place(link.ends[0]).body, model.place(link.ends[1]).body);
    }
    for (const BodyPair pair : model.parting)
        except(index_of(model.bodies, pair.low), index_of(model.bodies, pair.high));
    std::sort(exceptions_.begin(), exceptions_.end());
}

void Neighbours::read_motion(const Model& model, const Scenery& scenery) {
    const int held = model.place(model.held).body;
    for (int i = 0; i < static_cast<int>(model.bodies.size()); ++i) {
        const Body& body = model.bodies[i];
        prefetch(model.bodies[std::min<std::size_t>(i + 8, model.bodies.size() - 1)]);
        Prospect& prospect = prospects_[i];
        prospect.asleep = body.asleep;
        prospect.drowsy = body.drowsy;
        const double forced = (body.driven ? strongest_push(body) : 0) + (i == held ? hand_strength : 0);
        prospect.box = single(body.motion.box);
        prospect.velocity = body.motion.velocity;
        prospect.spread = body.motion.spread + static_cast<float>(forced) * frame_;
        prospect.speed = length(prospect.velocity) + prospect.spread;
    }
    for (std::size_t i = 0; (stale_ || scenery.moves()) && i < scenery.parts().size(); ++i) {
        const Scenery::Part& part = scenery.parts()[i];
        const Collider& collider = scenery.colliders().all[i];
        const Solid& solid = model.solids[part.solid];
        Prospect& prospect = prospects_[model.bodies.size() + i];
        const double turning = distance(solid.velocity(model.time()), solid.velocity(model.time() + frame_));
        prospect.box = single(part.box);
        prospect.velocity = collider.velocity.as<float>();
        prospect.spread =
            static_cast<float>(collider.spread + turning + std::abs(solid.definition.spin) * collider.radius);
        prospect.grain = part.moves ? 0.1F : 0;
        prospect.meets_scenery = true;
    }
}

Aabbf Neighbours::reach_of(const Prospect& prospect) const {
    const float unsure = std::max(prospect.spread, prospect.risk / 2);
    return prospect.box.swept(prospect.velocity * frame_).grown(unsure * frame_ + fall_ + least_room * prospect.grain);
}

bool Neighbours::boxes_hold() const {
    for (std::size_t i = 0; i < prospects_.size(); ++i) {
        if (!prospects_[i].meets_scenery) continue;
        const Aabbf reach = reach_of(prospects_[i]);
        if (!roomy_boxes_[i].contains(reach) || !reach.grown(most_room * prospects_[i].grain).contains(roomy_boxes_[i]))
            return false;
    }
    return true;
}

void Neighbours::find_pairs(std::size_t bodies) {
    thread_local SparseGrid grid;
    roomy_boxes_.resize(prospects_.size());
    for (std::size_t i = 0; i < prospects_.size(); ++i) {
        const Prospect& prospect = prospects_[i];
        roomy_boxes_[i] = prospect.meets_scenery ? reach_of(prospect).grown(fresh_room * prospect.grain) : Aabbf{};
    }
    grid.find_pairs(roomy_boxes_, pairs_);
    grid_cell_ = grid.cell_size();
    std::erase_if(pairs_, [&](IndexPair pair) {
        const Filter &a = filters_[pair.a], &b = filters_[pair.b];
        if (a.immobile && b.immobile) return true;
        if (pair.b >= bodies) return false;
        if (!a.meets_bodies || !b.meets_bodies || (a.group != 0 && a.group == b.group)) return true;
        return a.has_exceptions && b.has_exceptions && std::binary_search(exceptions_.begin(), exceptions_.end(), pair);
    });
    ++version_;
}

void Neighbours::weigh_risks(const Model& model, const Scenery& scenery) {
    const std::size_t bodies = model.bodies.size();
    for (std::size_t i = 0; i < bodies; ++i) {
        Prospect& prospect = prospects_[i];
        const float folding = prospect.can_cross && prospect.meets_scenery ? prospect.spread : 0;
        prospect.risk = 0;
        prospect.urgency = folding * prospect.fineness;
        prospect.shifting = 2 * folding;
    }
    const float frame = frame_, fall = fall_;
    for (const auto [first, second] : pairs_) {
        Prospect &a = prospects_[first], &b = prospects_[second];
        const float speed = distance(a.velocity, b.velocity) + a.spread + b.spread;
        const float closing = speed * static_cast<float>(gap_between(a.box, b.box) <= speed * frame + fall);
        if (second >= bodies) {
            expose(a, speed, closing, closing * a.fineness);
            continue;
        }
        // Nothing skips over a rigid body however thin, but a soft one's details can pass each other.
        const float fineness = std::max(std::min(a.fineness, b.fineness), std::max(a.soft_fineness, b.soft_fineness));
        expose(a, speed, closing, closing * fineness);
        expose(b, speed, closing, closing * fineness);
    }
    for (std::size_t i = 0; !scenery.walls().empty() && i < bodies; ++i) {
        Prospect& prospect = prospects_[i];
        prospect.walls = 0;
        if (!prospect.meets_scenery || filters_[i].immobile) continue;
        const Aabbd box{prospect.box.low.as<double>(), prospect.box.high.as<double>()};
        const float reach = 2 * (prospect.speed + prospect.risk) * frame_ + 2 * fall_ + 0.1F * prospect.grain;
        for (std::size_t w = 0; w < scenery.walls().size(); ++w) {
            const Wall& wall = scenery.walls()[w];
            if (wall.clearance(box) > reach) continue;
            prospect.walls |= 1U << w;
            const float closing = std::max(0.0F, -dot(prospect.velocity, wall.normal.as<float>())) + prospect.spread;
            expose(prospect, std::abs(dot(prospect.velocity, wall.normal.as<float>())) + prospect.spread, closing,
                   closing * prospect.fineness);
        }
    }
}

}  // namespace wobble::physics
