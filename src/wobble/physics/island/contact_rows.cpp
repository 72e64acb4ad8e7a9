#include <utility>

#include <wobble/physics/island/exact_step.hpp>

// Finds an exact substep's contacts and guards, and makes rows of them.
namespace wobble::physics {
namespace {

// In feature sizes: how far things may move before contacts are found again, and past each other in one substep.
constexpr double stale_travel = 1e-3, most_travel = 0.4;

// Two things can close at twice the top speed, and the rest allows for a knock.
constexpr double closing_speeds = 3;

constexpr double most_shortening = 512, most_plate_shortening = 4;

// `arc`: of the part of the scenery that it is with, if any.
Row row_of(const Contact& contact, const Nodes& nodes, const Arc* arc) {
    const auto [vertex, a, b] = contact.nodes;
    const Vec2d foot = contact.at - contact.normal * (contact.gap + contact.thickness);
    Row row{.role = Role::contact,
            .gauge = contact.round ? Gauge::distance : Gauge::line,
            .anchors = {nodes.anchor_at(vertex, contact.at), {a}, {b}},
            .rest = std::abs(contact.thickness),
            .scale = contact.thickness < 0 && contact.round ? -1.0 : 1.0,
            .radius = contact.radius,
            .force = contact.cached.force};
    if (!contact.round) row.rest = contact.thickness;
    if (row.scale < 0 && arc != nullptr) {
        const Arc posed = arc->posed({}, nodes.turn[a]);
        row.gauge = Gauge::hollow;
        row.via = {posed.from, posed.to};
    }
    if (a == b) {
        row.anchors[1] = nodes.anchor_at(a, foot);
        row.anchors[2] = nodes.anchor_at(a, foot + perp(contact.normal));
    }
    linearise(row, nodes);
    return row;
}

}  // namespace

void ExactStep::find_contacts() {
    if (std::exchange(keeps_contacts_, false)) return;
    nodes_.follow_sites();
    bool detected = false;
    for (bool looks_far = substeps_ == 0 && !memory_.touching && h_ < left_;; looks_far = false) {
        if (system_.members.has_solids()) system_.members.steer(context_.model, system_.time, h_, nodes_);
        speeds_ = top_speeds(nodes_, h_);
        for (int i = 0; i < 2; ++i) speeds_[i] = std::max(speeds_[i], least_speeds_[i]);
        const bool is_fresh =
            travel_ + closing_speeds * speeds_[0] * h_ < std::max(clear_travel_, stale_travel * system_.smallest_size);
        if (is_fresh && !detected && !system_.members.has_solids()) break;

        const Node known = nodes_.size();
        detect(looks_far ? 2 * left_ : h_);
        detected = true;
        clear_travel_ = looks_far && !memory_.touching ? closing_speeds * speeds_[0] * 2 * left_ : 0;
        if (looks_far && memory_.touching) continue;
        if (nodes_.size() > known) continue;  // a moving solid has come near, and may be the fastest thing here
        const double tried = h_;
        if (memory_.touching) {
            const double limit = std::max(
                travel_step(), usual_step_ / (system_.plates.empty() ? most_shortening : most_plate_shortening));
            memory_.travel_step = limit < usual_step_ ? limit : never;
            shorten(std::min(limit, usual_step_));
            shorten(turning_step());
        }
        if (h_ > tried / 3) break;
    }
    if (detected) make_contact_rows();
    make_guard_rows();
}

// Over more than one substep, bodies that now move together may not go on doing so.
void ExactStep::detect(double horizon) {
    const double closing = closing_speeds * speeds_[horizon > h_ ? 0 : 1];
    system_.contacts.find(context_, system_.members, nodes_,
                          {system_.time, horizon, frame_end_, true, closing, closing_speeds * speeds_[0]});
    memory_.touching = !system_.contacts.all().empty() || !system_.contacts.overlaps().empty();
}

// The longest substep in which no two things that are about to meet pass each other by much of a feature.
double ExactStep::travel_step() const {
    const Contacts& contacts = system_.contacts;
    double longest = never;
    for (const Pair& pair : contacts.pairs()) {
        if (pair.contacts.count == 0) continue;
        const Collider& own = contacts.collider(pair.a);
        double speed = own.spread, size = own.feature_size, closing = 0;
        if (pair.id.kind == PairId::Kind::wall) {
            // Nothing can pass a wall, so only a soft body's guards need the time.
            closing = std::max(0.0, -dot(own.velocity, context_.scenery.walls()[pair.b].normal));
            if (system_.members[pair.a].count > 1) speed += std::exchange(closing, 0);
        } else {
            const Collider& other = contacts.second_side(context_.scenery, pair).shape;
            speed += other.spread + distance(own.velocity, other.velocity);
            size = std::min(size, other.feature_size);
        }
        const double gap = std::ranges::min(contacts.cache().of(pair), {}, &Contact::gap).gap;
        if (gap < 2 * (speed + closing) * h_ && speed > 0) longest = std::min(longest, most_travel * size / speed);
    }
    return longest;
}

void ExactStep::make_contact_rows() {
    travel_ = 0;
    rows_.resize(system_.joints.count());
    bouncy_ = soft_bounces_ = false;
    const Contacts& contacts = system_.contacts;
    for (const Pair& pair : contacts.pairs()) {
        if (pair.contacts.count == 0) continue;
        const MixedSurface<double> surface = contacts.surface_of(context_, pair);
        const bool hard = contacts.is_hard(pair);
        (hard ? bouncy_ : soft_bounces_) |= surface.bounce > 0;
        const bool has_arc = pair.id.kind == PairId::Kind::part && context_.scenery.parts()[pair.b].has_arc;
        const Arc* const arc = has_arc ? &context_.scenery.parts()[pair.b].arc : nullptr;
        const std::span<const Contact> found = contacts.cache().of(pair);
        for (std::size_t first = 0, end = 0; first < found.size(); first = end) {
            // The contacts on one face share a friction row, at the deepest of them.
            std::size_t deepest = rows_.size();
            double friction = 0;
            for (; end < found.size() && (end == first || share_a_face(found[first], found[end])); ++end) {
                Row& row = rows_.emplace_back(row_of(found[end], nodes_, arc));
                row.source = static_cast<int>(pair.contacts.first + end);
                row.hard = hard;
                row.bounce = hard ? surface.bounce : 0;
                if (row.error < rows_[deepest].error - 1e-9 * system_.smallest_size) deepest = rows_.size() - 1;
                friction += found[end].cached.friction;
            }
            if (surface.sliding == 0 && surface.sticking == 0) continue;
            Row& row = rows_.emplace_back(Row(rows_[deepest]));
            row.role = Role::friction;
            row.normals = static_cast<int>(end - first);
            row.friction = row.sliding = surface.sliding;
            row.sticking = surface.sticking;
            row.force = friction;
            row.bounce = 0;
            linearise(row, nodes_);
        }
    }
    contacts_end_ = rows_.size();
}

void ExactStep::make_guard_rows() {
    rows_.resize(contacts_end_);
    const double reach = closing_speeds * speeds_[memory_.touching ? 0 : 1] * h_ + stale_travel * system_.smallest_size;
    system_.guards.each_near(
        nodes_,
        [&](std::uint32_t member) {
            return Guards::Outlook{system_.plates.has(system_.members[member].first) ? 0 : reach};
        },
        [&](const auto& guard, std::uint32_t index) {
            Row& row = rows_.emplace_back(guard.row());
            row.source = static_cast<int>(index);
            linearise(row, nodes_);
        });
    guards_end_ = rows_.size();
}

}  // namespace wobble::physics
