#include <wobble/physics/plan/neighbours.hpp>

#include <cstring>

namespace wobble::physics {
namespace {

// In grains: the margin of a resting body, the room that a box is given to move in, and the most that it may keep.
constexpr float least_room = 0.015F, fresh_room = 0.04F, most_room = 0.3F;

// m/s^2: the most that pushes can do to any point.
double strongest_push(const Body& body) {
    double most = 0;
    for (std::size_t i = 0; i < body.points.size(); ++i)
        most = std::max(most, length(body.origins[i].push) * body.points[i].inverse_mass);
    return most + length(body.push) / body.mass;
}

void expose(Prospect& prospect, Four exposure) {
    // Unlike std::bit_cast, these keep it in one register.
    Four worst;
    std::memcpy(&worst, &prospect.exposure, sizeof worst);
    worst = max_each(worst, exposure);
    std::memcpy(static_cast<void*>(&prospect.exposure), &worst, sizeof worst);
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
        weigh_pairs(model.bodies.size());
        weigh_walls(model, scenery);
        const auto outruns_box = [&](std::size_t i) {
            return prospects_[i].exposure.urgency * frame_ > 2 &&
                   !rooms_[i].grown(prospects_[i].grain).contains(reach_of(prospects_[i]));
        };
        std::size_t body = 0;
        while (body < model.bodies.size() && !(prospects_[body].meets_scenery && outruns_box(body))) ++body;
        if (body == model.bodies.size()) break;
    }
}

void Neighbours::read_filters(const Model& model, const Scenery& scenery) {
    prospects_.assign(model.bodies.size() + scenery.parts().size(), Prospect{});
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
    for (const Parting& pair : model.parting)
        except(index_of(model.bodies, pair.low), index_of(model.bodies, pair.high));
    std::sort(exceptions_.begin(), exceptions_.end());
    has_filters_ = std::any_of(filters_.begin(), filters_.end(), [](const Filter& filter) {
        return filter.group != 0 || !filter.meets_bodies || filter.immobile || filter.has_exceptions;
    });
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
        prospect.bounds = Bounds::around(body.motion.box);
        prospect.velocity = body.motion.velocity;
        prospect.spread = body.motion.spread + static_cast<float>(forced) * frame_;
        const Vec2d size = body.motion.box.size();
        const bool is_stretched = prospect.can_cross && std::max(size.x, size.y) > 2.5F * body.reach;
        prospect.exposure.ringing = is_stretched ? static_cast<float>(pressure_frequency(body, false)) : 0;
        prospect.speed = length(prospect.velocity) + prospect.spread;
    }
    for (std::size_t i = 0; (stale_ || scenery.moves()) && i < scenery.parts().size(); ++i) {
        const Scenery::Part& part = scenery.parts()[i];
        const Collider& collider = scenery.colliders().all[i];
        const Solid& solid = model.solids[part.solid];
        Prospect& prospect = prospects_[model.bodies.size() + i];
        const double turning = distance(solid.velocity(model.time()), solid.velocity(model.time() + frame_));
        prospect.bounds = Bounds::around(part.box);
        prospect.velocity = collider.velocity.as<float>();
        prospect.spread =
            static_cast<float>(collider.spread + turning + std::abs(solid.definition.spin) * collider.radius);
        prospect.grain = part.moves ? 0.1F : 0;
        prospect.meets_scenery = true;
    }
}

inline Bounds Neighbours::reach_of(const Prospect& prospect) const {
    const float unsure = std::max(prospect.spread, prospect.exposure.risk / 2);
    return prospect.bounds.swept(prospect.velocity * frame_)
        .grown(unsure * frame_ + fall_ + least_room * prospect.grain);
}

bool Neighbours::boxes_hold() const {
    for (std::size_t i = 0; i < prospects_.size(); ++i) {
        if (!prospects_[i].meets_scenery) continue;
        const Four outgrown = rooms_[i].outgrown_by(reach_of(prospects_[i]));
        if (!(largest(max_each(outgrown, -outgrown - most_room * prospects_[i].grain))[0] <= 0)) return false;
    }
    return true;
}

void Neighbours::find_pairs(std::size_t bodies) {
    thread_local SparseGrid grid;
    thread_local std::vector<Aabbf> boxes;
    rooms_.resize(prospects_.size());
    boxes.resize(prospects_.size());
    for (std::size_t i = 0; i < prospects_.size(); ++i) {
        const Prospect& prospect = prospects_[i];
        // In a pile that is nearly still, the few that rattle must not make all the pairs be found again.
        const float room =
            std::min(fresh_room * prospect.grain + 4 * prospect.speed * frame_, most_room / 2 * prospect.grain);
        const bool is_falling = prospect.speed * frame_ > room;
        rooms_[i] = reach_of(prospect).grown(is_falling ? 0 : room);
        boxes[i] = prospect.meets_scenery ? rooms_[i].box() : Aabbf{};
    }
    grid.find_pairs(boxes, pairs_);
    grid_cell_ = grid.cell_size();
    ++version_;
    if (!has_filters_) return;
    std::erase_if(pairs_, [&](IndexPair pair) {
        const Filter &a = filters_[pair.a], &b = filters_[pair.b];
        if (a.immobile && b.immobile) return true;
        if (pair.b >= bodies) return false;
        if (!a.meets_bodies || !b.meets_bodies || (a.group != 0 && a.group == b.group)) return true;
        return a.has_exceptions && b.has_exceptions && std::binary_search(exceptions_.begin(), exceptions_.end(), pair);
    });
}

void Neighbours::weigh_pairs(std::size_t bodies) {
    // Two that are both this slow stay well within their resting margin, so their pair need not be weighed.
    constexpr float calm_travel = 5e-4F;  // grains a frame
    calm_.assign(prospects_.size(), 0);
    for (std::size_t i = 0; i < bodies; ++i) {
        Prospect& prospect = prospects_[i];
        calm_[i] = prospect.speed * frame_ < calm_travel * prospect.grain;
        const float folding = prospect.can_cross && prospect.meets_scenery ? prospect.spread : 0;
        prospect.exposure = {.urgency = folding * prospect.fineness,
                             .shifting = 2 * (calm_[i] != 0 ? prospect.speed : folding),
                             .ringing = prospect.exposure.ringing};
    }
    const float frame = frame_, fall = fall_;
    for (const auto [first, second] : pairs_) {
        if ((calm_[first] & calm_[second]) != 0) continue;
        Prospect &a = prospects_[first], &b = prospects_[second];
        const float speed = distance(a.velocity, b.velocity) + a.spread + b.spread;
        // Nothing skips over a rigid body however thin, but a soft one's details can pass each other.
        const float fineness = second >= bodies
                                   ? a.fineness
                                   : std::max({std::min(a.fineness, b.fineness), a.soft_fineness, b.soft_fineness});
        const Four if_near{1, fineness, 1, 0}, if_far{0, 0, 1, 0};
        const Four exposure = (a.bounds.gap_to(b.bounds) > speed * frame + fall ? if_far : if_near) * speed;
        expose(a, exposure);
        if (second < bodies) expose(b, exposure);
    }
}

void Neighbours::weigh_walls(const Model& model, const Scenery& scenery) {
    // A blow can be passed along through several bodies in one frame, and nothing may get behind a wall.
    float fiercest = 0;
    for (const Prospect& prospect : prospects_) fiercest = std::max(fiercest, prospect.exposure.risk);
    const Bounds open = Bounds::nearest(open_space(model.settings.walls));
    for (std::size_t i = 0; !scenery.walls().empty() && i < model.bodies.size(); ++i) {
        Prospect& prospect = prospects_[i];
        prospect.walls = 0;
        if (!prospect.meets_scenery || filters_[i].immobile) continue;
        const float reach = 2 * (prospect.speed + fiercest) * frame_ + 2 * fall_ + 0.1F * prospect.grain;
        if (open.contains(prospect.bounds.grown(reach))) continue;
        const Aabbd& box = model.bodies[i].motion.box;
        for (std::size_t w = 0; w < scenery.walls().size(); ++w) {
            const Wall& wall = scenery.walls()[w];
            if (wall.clearance(box) > reach) continue;
            prospect.walls |= 1U << w;
            if (wall.clearance(box) > reach - 2 * (fiercest - prospect.exposure.risk) * frame_) continue;
            const float inward = -dot(prospect.velocity, wall.normal.as<float>());
            const float closing = std::max(0.0F, inward) + prospect.spread;
            expose(prospect, Four{closing, closing * prospect.fineness, std::abs(inward) + prospect.spread});
        }
    }
}

}  // namespace wobble::physics
