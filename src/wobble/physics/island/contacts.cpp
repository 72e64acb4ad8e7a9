#include <wobble/physics/island/contacts.hpp>

#include <utility>

namespace wobble::physics {
namespace {

using Kind = PairId::Kind;

// In feature sizes.
constexpr double exact_margin = 2e-3, exact_sag = 1e-4;

Contacts::Traits traits_of(const Surface& surface) {
    const auto root = [](std::optional<double> friction) { return friction ? std::sqrt(*friction) : -1; };
    return {root(surface.friction), root(surface.static_friction ? surface.static_friction : surface.friction),
            surface.bounce};
}

// m: the least margin within which contacts are kept. It covers what gravity can do before they are next found.
double resting_margin(double size, const Lookahead& ahead, const WorldSettings& settings) {
    const double gravity = std::abs(settings.gravity.x) + std::abs(settings.gravity.y);
    return (ahead.exact ? exact_margin : relaxed_margin) * size + gravity * ahead.horizon * ahead.horizon;
}

// `rest`: its resting margin. `risk`: m/s at which anything near it is closing.
Need<double> need_of(const Collider& own, double rest, double risk, const Lookahead& ahead) {
    if (!ahead.exact)
        return Need<double>::moving(own.box, own.velocity * ahead.horizon,
                                    rest + (own.spread + risk / 2) * ahead.horizon, own.feature_size);
    const double unsure = std::max(ahead.between_bodies, ahead.with_scenery) * ahead.horizon;
    return {own.box.grown(rest + unsure), 0.04 * own.feature_size + 2 * unsure};
}

// m from a place to a collider, at least.
double least_distance(Vec2d from, const Side& to) {
    const Aabbd& box = to.shape.box;
    double least = length(max_each(max_each(box.low - from, from - box.high), {}));
    if (to.is_circle()) return distance(from, to.at[0]) - to.shape.radius;
    for (std::uint32_t i = 0; to.shape.convex && i < to.shape.ring; ++i)
        least = std::max(least, dot(from - to.at[i], to.normal[i]) - to.shape.radius);
    return least;
}

// A relaxed row takes a corner to go straight on. That of a body which spins fast would meet things that it never
// comes near, so such a body is first tested by its circle. This gives the radius, or `never` for any other body.
double whirling_reach(const Side& own, const Lookahead& ahead) {
    const Collider& shape = own.shape;
    if (ahead.exact || !shape.rigid || shape.spread * ahead.horizon <= whirling_travel * shape.feature_size)
        return never;
    double most = 0;
    for (std::uint32_t i = 0; i < shape.count; ++i) most = std::max(most, distance(own.at[i], shape.centre));
    return most + shape.radius;
}

}  // namespace

Contacts::Contacts(const Model& model, const Members& members, const Nodes& nodes, ContactCache cache)
    : risks_(members.size()), finder_(model, members), cache_(std::move(cache)) {
    std::vector<std::uint32_t> corner_of;
    for (const Member& member : members.all()) {
        const Body& body = model.bodies[member.body];
        const Material& material = body.properties.material;
        Traits& traits = traits_.emplace_back(traits_of(material.surface));
        traits.springy =
            member.count > 1 && (material.joints.stiffness != rigid || body.bulk() > 0 || material.shape_stiffness > 0);
        traits.soft_outline = body.can_cross;
        traits.skinned = body.can_cross && !body.is_plate();
        traits.hollow = body.triangles.empty();
        traits.pinned = body.pins > 0;

        const bool collides = body.properties.collides != Collides::nothing;
        const Collider& collider =
            colliders_.add(collides ? body.outline.size() : 0, body.radius, body.feature_size, body.rigid);
        corner_of.resize(body.points.size());
        for (const std::vector<int>* points : {&body.outline, &body.loose}) {
            for (std::size_t i = 0; collides && i < points->size(); ++i) {
                corner_of[(*points)[i]] = collider.count;
                colliders_.add_corner(member.anchor(body, (*points)[i]), (*points)[i]);
            }
        }
        for (std::size_t i = 0; collides && i < body.strands.size(); ++i)
            colliders_.strands.push_back({corner_of[body.strands[i][0]], corner_of[body.strands[i][1]]});
        if (collides) colliders_.finish(nodes);
    }
}

void Contacts::begin_frame() {
    spent_.clear();
    if (!is_packed_) pressed_ = {{0, static_cast<std::uint32_t>(cache_.contacts.size())}};
    for (const Range range : pressed_) {
        for (std::uint32_t i = range.first; i < range.end(); ++i)
            cache_.contacts[i].cached.pressed = cache_.contacts[i].cached.rubbed = {};
    }
    pressed_.clear();
}

void Contacts::forget_scenery() {
    finder_.forget();
    if (!moving_parts_.empty()) review_scenery();
    moving_parts_.clear();
    colliders_.keep_first(traits_.size());
}

void Contacts::review_scenery() {
    fresh_ = true;
    for (Pair& pair : cache_.pairs) {
        if (pair.id.kind == Kind::part) pair.bend = -never;
    }
}

bool Contacts::is_near_moving_solid(const Model& model) const {
    return std::ranges::any_of(cache_.pairs, [&](const Pair& pair) {
        const int solid = pair.id.kind == Kind::part ? index_of(model.solids, SolidId{pair.id.other}) : -1;
        return solid >= 0 && model.solids[solid].moves();
    });
}

MixedSurface<double> Contacts::surface_of(const StepContext& context, const Pair& pair) const {
    const Traits& own = traits_[pair.a];
    const Traits other = pair.id.kind == Kind::wall ? traits_of(context.model.settings.walls.surface)
                         : pair.id.kind == Kind::part
                             ? traits_of(context.model.solids[context.scenery.parts()[pair.b].solid].definition.surface)
                             : traits_[pair.b];
    const double sliding = law::mixed_friction(own.sliding, other.sliding);
    const bool takes_mean =
        context.model.settings.mean_bounce && pair.id.kind != Kind::wall && pair.id.kind != Kind::part;
    const double bounce = takes_mean ? (own.bounce + other.bounce) / 2 : std::max(own.bounce, other.bounce);
    return {sliding, law::mixed_friction(own.sticking, other.sticking), pair.id.kind == Kind::self ? 0 : bounce};
}

Side Contacts::second_side(const Scenery& scenery, const Pair& pair) const {
    if (pair.id.kind != Kind::part) return {colliders_, pair.b, true};
    const bool moves = scenery.parts()[pair.b].moves;
    const std::size_t index = moves ? std::ranges::lower_bound(moving_parts_, std::pair{pair.b, 0U})->second : pair.b;
    Side side(moves ? colliders_ : scenery.colliders(), index, true);
    side.part = pair.b;
    return side;
}

void Contacts::survey(const StepContext& context, Members& members, Nodes& nodes, const Lookahead& ahead,
                      Relaxation* relaxation) {
    thread_local std::vector<Need<double>> all_needs;
    const std::span singles = finder_.singles();
    all_needs.resize(singles.size());
    const std::span needs(all_needs);
    context.workers.for_runs(singles.size(), colliders_per_task, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const std::uint32_t member = singles[i];
            Collider& own = colliders_.all[member];
            colliders_.update(own, nodes);
            const double rest = resting_margin(own.feature_size, ahead, context.model.settings) +
                                (traits_[member].skinned ? skin * own.feature_size : 0);
            needs[i] = need_of(own, rest, risks_[member], ahead);
        }
    });
    Hulls* const hulls = finder_.kinds().empty() ? nullptr : &relaxation->hulls.hulls();
    finder_.fit_boxes(context.workers, needs, ahead.exact, hulls,
                      hulls != nullptr ? pose_hulls(context, ahead.horizon, *relaxation) : Fit<double>{});
    const bool relisted = finder_.update(context, members, ahead, cache_.pairs, dropped_);
    pose_moving_parts(context, members, nodes, ahead.time);
    if (hulls != nullptr) {
        if (relisted) relaxation->hulls.relist(finder_.hull_pairs(), context.workers);
        hulls->mirror(colliders_, nodes);
        update_paired_hulls(nodes);
    }
    review_overlaps(context, members, nodes, std::exchange(reviewed_in_, context.model.frame) != context.model.frame);
}

// Most hulls meet only each other, and need no colliders.
void Contacts::update_paired_hulls(const Nodes& nodes) {
    thread_local std::vector<bool> is_updated;
    is_updated.assign(traits_.size(), false);
    const auto update = [&](std::uint32_t member) {
        if (is_updated[member] || !finder_.is_hull(member)) return;
        is_updated[member] = true;
        colliders_.update(colliders_.all[member], nodes);
    };
    for (const Pair& pair : cache_.pairs) {
        update(pair.a);
        if (pair.id.kind == Kind::body) update(pair.b);
    }
}

void Contacts::find(const StepContext& context, Members& members, Nodes& nodes, const Lookahead& ahead) {
    survey(context, members, nodes, ahead);
    for (const Pair& pair : dropped_) inherit(pair, {}, spent_);
    dropped_.clear();
    thread_local std::vector<Contact> found;
    found.clear();
    NarrowPhase narrow(context.scenery, nodes, found);
    for (Pair& pair : cache_.pairs) {
        const auto first = static_cast<std::uint32_t>(found.size());
        if (!pair.overlapped) meet(context, narrow, pair, ahead);
        if (pair.contacts.count > 0) inherit(pair, std::span(found).subspan(first), spent_);
        pair.contacts = {first, static_cast<std::uint32_t>(found.size()) - first};
    }
    cache_.contacts.assign(found.begin(), found.end());
    gaps_ = 0;
}

void Contacts::pose_moving_parts(const StepContext& context, Members& members, Nodes& nodes, double time) {
    if (context.scenery.moving_parts().empty()) return;
    for (const auto& [part, collider] : moving_parts_) colliders_.update(colliders_.all[collider], nodes);
    for (const Pair& pair : cache_.pairs) {
        if (pair.id.kind == Kind::part && context.scenery.parts()[pair.b].moves)
            pose_moving_part(context, members, nodes, pair.b, time);
    }
}

void Contacts::pose_moving_part(const StepContext& context, Members& members, Nodes& nodes, std::uint32_t part,
                                double time) {
    const auto place = std::ranges::lower_bound(moving_parts_, std::pair{part, 0U});
    if (place != moving_parts_.end() && place->first == part) return;
    moving_parts_.insert(place, {part, static_cast<std::uint32_t>(colliders_.all.size())});
    const Scenery::Part& own = context.scenery.parts()[part];
    const Node node = members.node_of(context.model.solids[own.solid], time, nodes);
    nodes.reach[node] = std::max(nodes.reach[node], length(max_each(own.box.high, -own.box.low)));
    const Side shape(context.scenery.colliders(), part);
    colliders_.add(shape.shape.ring, shape.shape.radius, never, true);
    for (std::uint32_t i = 0; i < shape.shape.count; ++i) colliders_.add_corner({node, shape.at[i]}, -1);
    colliders_.finish(nodes);
}

double Contacts::meet(const StepContext& context, NarrowPhase& narrow, const Pair& pair, const Lookahead& ahead) const {
    const Collider& own = colliders_.all[pair.a];
    // `passing`: the speed of one past the other. `unsure`: all else that could bring them together.
    const auto outlook_for = [&](double size, double passing, double unsure, double risk) -> Outlook {
        const double rest = resting_margin(size, ahead, context.model.settings);
        if (ahead.exact)
            return {ahead.horizon, rest + ahead.horizon * risk, rest + ahead.horizon * risk, 0, exact_sag * size};
        return {.horizon = ahead.horizon,
                .margin = rest + ahead.horizon * std::max(passing + unsure, risk),
                .slack = rest + ahead.horizon * std::max(unsure, risk - passing),
                .sag = law::resting_sag(size)};
    };
    const Side first(colliders_, pair.a);
    const double fall = resting_margin(0, ahead, context.model.settings);
    const double own_risk = ahead.exact ? ahead.with_scenery : risks_[pair.a];
    if (pair.id.kind == Kind::wall) {
        const Wall& wall = context.scenery.walls()[pair.b];
        Outlook outlook =
            outlook_for(own.feature_size, std::max(0.0, -dot(own.velocity, wall.normal)), own.spread, own_risk);
        const double sinking = -dot(own.velocity, wall.normal) * ahead.horizon;
        if (wall.clearance(own.centre) - whirling_reach(first, ahead) > std::max(sinking, 0.0) + fall) return 0;
        // A wall can hold any vertex however deep, and nothing may get behind one, so it reaches further.
        if (!ahead.exact) outlook.margin *= 2;
        return narrow.with_wall(first, wall, outlook);
    }
    if (pair.id.kind == Kind::self) {
        Outlook outlook =
            outlook_for(own.feature_size, 0, 2 * own.spread, ahead.exact ? ahead.between_bodies : own_risk);
        outlook.skin = own.ring > 0 ? 2 * skin * own.feature_size : 0;
        own.ring > 0 ? narrow.outline_with_itself(first, traits_[pair.a].hollow, outlook)
                     : narrow.strands_with_themselves(first, outlook);
        return 0;
    }
    const bool is_body = pair.id.kind == Kind::body;
    const Side second = second_side(context.scenery, pair);
    const Collider& other = second.shape;
    const double size = std::min(own.feature_size, other.feature_size);
    const double risk = !is_body      ? own_risk
                        : ahead.exact ? ahead.between_bodies
                                      : std::max(own_risk, double{risks_[pair.b]});
    Outlook outlook =
        outlook_for(size, ahead.exact ? 0 : distance(own.velocity, other.velocity), own.spread + other.spread, risk);
    if (is_skinned(pair)) outlook.skin = skin * size;
    const bool is_larger = !is_body && context.scenery.parts()[pair.b].outgrows_collider();
    const auto whirls_clear = [&](const Side& spinner, const Side& beside) {
        const double reach = whirling_reach(spinner, ahead);
        return reach != never &&
               least_distance(spinner.shape.centre, beside) - reach >
                   (distance(own.velocity, other.velocity) + beside.shape.spread) * ahead.horizon + fall + outlook.skin;
    };
    if (!is_larger && (whirls_clear(first, second) || (is_body && whirls_clear(second, first)))) return 0;
    const Vec2d apart = max_each(own.box.low - other.box.high, other.box.low - own.box.high);
    const double clearance = std::max(apart.x, apart.y) - outlook.skin;
    return is_larger || clearance <= outlook.margin ? narrow.between(first, second, outlook) : clearance;
}

// Each old contact passes what it carries to the new one with the same vertex, or else the nearest, if that pushes the
// same way.
void Contacts::inherit(const Pair& pair, std::span<Contact> found, std::vector<Spent>& spent) const {
    std::size_t next = 0;
    for (const Contact& old : cache_.of(pair)) {
        const CachedContact& from = old.cached;
        const bool has_pressed = from.pressed != Vec2f{};
        if (from.force == 0 && from.slow == 0 && !has_pressed) continue;
        Contact* heir = nullptr;
        double nearest = never;
        for (std::size_t tried = 0; tried < found.size() && nearest > 0; ++tried) {
            const std::size_t i = next + tried < found.size() ? next + tried : next + tried - found.size();
            Contact& contact = found[i];
            if (dot(contact.push(), old.push()) < 0.8) continue;
            const bool same = contact.corners[0] == old.corners[0] && contact.corners[1] == old.corners[1] &&
                              contact.corners[2] == old.corners[2] && contact.flipped == old.flipped;
            const double apart = same ? 0 : length_squared(contact.place() - old.place()) + 1e-300;
            if (apart < nearest) heir = &contact, nearest = apart;
        }
        if (heir == nullptr || (found.size() > 2 && nearest > 0.25 * colliders_.all[pair.a].feature_size *
                                                                  colliders_.all[pair.a].feature_size)) {
            if (has_pressed) spent.push_back({pair.id, old});
            continue;
        }
        next = static_cast<std::size_t>(heir - found.data());
        CachedContact& to = heir->cached;
        to = {to.force + from.force, to.friction + from.friction, to.slow + from.slow,
              to.slip + from.slip,   to.pressed + from.pressed,   to.rubbed + from.rubbed};
    }
}

void Contacts::add_loads(const Model& model, const Members& members, const Relaxation& relaxation,
                         std::vector<Load>& loads) const {
    const auto per_frame = static_cast<float>(model.settings.rate);
    const auto add = [&](const PairId& id, const Contact& contact, const Pair* pair) {
        if (contact.cached.pressed == Vec2f{}) return;
        Load& load = loads.emplace_back(Load{.body = id.body,
                                             .other = id.kind == Kind::body   ? BodyId{id.other}
                                                      : id.kind == Kind::self ? id.body
                                                                              : BodyId::none,
                                             .solid = id.kind == Kind::part ? SolidId{id.other} : SolidId::none,
                                             .vertex_of_body = !contact.flipped,
                                             .current = pair != nullptr,
                                             .at = contact.place().as<float>(),
                                             .normal = normalized(contact.cached.pressed),
                                             .t = contact.t,
                                             .depth = static_cast<float>(std::max(-contact.gap, 0.0)),
                                             .force = length(contact.cached.pressed) * per_frame});
        load.friction = cross(load.normal, contact.cached.rubbed) * per_frame;
        for (int i = 0; pair != nullptr && i < 3; ++i) {
            const bool of_second = (i == 0) == contact.flipped;
            if (of_second && id.kind > Kind::body) continue;
            const std::uint32_t member = of_second ? pair->b : pair->a;
            const int point = colliders_.point[colliders_.all[member].first + contact.corners[i]];
            load.points[i] = model.bodies[members[member].body].points[point].id;
        }
    };
    for (const Pair& pair : cache_.pairs) {
        for (Contact contact : cache_.of(pair)) {
            relaxation.read(contact);
            // The pair may have gone a long way together since the contact was found.
            if (is_packed_ && (!contact.flipped || pair.id.kind <= Kind::body))
                contact.at =
                    colliders_.at[colliders_.all[contact.flipped ? pair.b : pair.a].first + contact.corners[0]];
            add(pair.id, contact, &pair);
        }
    }
    relaxation.hulls.each_pair([&](IndexPair own, std::span<const Contact> contacts) {
        const Pair pair{id_of(members, own), own.a, own.b};
        for (const Contact& contact : contacts) add(pair.id, contact, &pair);
    });
    for (const Spent& spent : spent_) add(spent.id, spent.contact, nullptr);
}

std::size_t Contacts::bytes() const {
    return colliders_.all.size() * (sizeof(Collider) + sizeof(Traits) + sizeof(Aabbd)) +
           colliders_.at.size() * 6 * sizeof(Vec2d) + cache_.pairs.size() * sizeof(Pair) +
           cache_.contacts.size() * sizeof(Contact);
}

}  // namespace wobble::physics
