#include <atomic>
#include <utility>

#include <wobble/physics/island/contacts.hpp>

// Keeps a relaxed island's contacts in their lanes, and finds afresh only those of pairs that have moved against each
// other. A pile that sways or falls as one costs next to nothing here.
namespace wobble::physics {
namespace {

using Kind = PairId::Kind;

// In feature sizes: how far a pair may move against each other at once, which is well within the margin that contacts
// are found in, besides any skin; and for good, for which it is looked at once in so many turns.
constexpr double most_travel = 0.025, lasting_travel = 0.003;
constexpr std::uint32_t turns = 16;

constexpr float hull_margin = 0.02F;  // in feature sizes

constexpr std::size_t pairs_per_task = 1024;
constexpr double expired = -never;

// m/s. A disc's spin changes none of its contacts.
double turning_of(const Collider& own) { return own.count > 1 ? own.spread : 0; }

// m: twice as far as gravity takes anything from rest.
float fall_in(double seconds, const WorldSettings& settings) {
    return static_cast<float>(length(settings.gravity) * seconds * seconds);
}

}  // namespace

void Contacts::list_expired(const StepContext& context, const Lookahead& ahead) {
    thread_local std::vector<float> all_leeways;
    std::vector<Pair>& pairs = cache_.pairs;
    all_leeways.resize(pairs.size());
    // In metres that each pair can yet close by; negative if it has expired.
    float* const leeways = all_leeways.data();
    const Collider wall{.feature_size = never, .rigid = true};
    const auto other_of = [&](const Pair& pair) -> const Collider& {
        if (pair.id.kind <= Kind::body) [[likely]]
            return colliders_.all[pair.b];
        return pair.id.kind == Kind::part ? second_side(context.scenery, pair).shape : wall;
    };

    const std::uint32_t turn = ++looks_ % turns;
    context.workers.for_runs(pairs.size(), 8 * pairs_per_task, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            const Pair& pair = pairs[index];
            const Collider &own = colliders_.all[pair.a], &other = other_of(pair);
            const bool touches = pair.contacts.count > 0;
            const double travel =
                length((own.centre - other.centre - pair.offset).as<float>()) + (own.bend + other.bend - pair.bend);
            const double passing = length((own.velocity - other.velocity).as<float>()) * ahead.horizon;
            const double coming = passing + (touches ? 0 : (own.spread + other.spread) * ahead.horizon);
            const double moving = passing + (turning_of(own) + turning_of(other)) * ahead.horizon;
            const double size = std::min(own.feature_size, other.feature_size);
            const bool has_drifted = touches & (travel > lasting_travel * size);
            const bool rocks = touches & own.rigid & other.rigid & (moving > rocking_travel * size);
            const bool is_due = !is_packed_ | pair.overlapped | rocks | (has_drifted & (pair.a % turns == turn));
            leeways[index] =
                is_due ? -1
                       : static_cast<float>((most_travel + (is_skinned(pair) ? skin : 0)) * size - travel - coming);
        }
    });

    // A member may be stopped, or struck, by anything that is closing on it, and then closes on its other neighbours.
    expired_.resize(pairs.size() + 1);
    std::size_t count = 0;
    for (std::uint32_t index = 0; index < pairs.size(); ++index) expired_[count] = index, count += leeways[index] < 0;
    for (const std::uint32_t index : std::span(expired_).first(count)) {
        const Pair& pair = pairs[index];
        const auto risk = static_cast<float>(risk_from(context.scenery, pair, ahead.horizon));
        risks_[pair.a] = std::max(risks_[pair.a], risk);
        if (pair.id.kind == Kind::body) risks_[pair.b] = std::max(risks_[pair.b], risk);
    }
    count = 0;
    for (std::uint32_t index = 0; index < pairs.size(); ++index) {
        const Pair& pair = pairs[index];
        const double risk = std::max(risks_[pair.a], risks_[pair.id.kind == Kind::body ? pair.b : pair.a]);
        expired_[count] = index;
        count += leeways[index] < (pair.contacts.count > 0 ? 0 : risk * ahead.horizon);
    }
    expired_.resize(count);
    for (const std::uint32_t index : expired_) {
        Pair& pair = pairs[index];
        const Collider &own = colliders_.all[pair.a], &other = other_of(pair);
        pair.offset = own.centre - other.centre;
        pair.bend = pair.overlapped ? expired : own.bend + other.bend;
    }
}

// m/s at which a pair is closing, if it may meet.
double Contacts::risk_from(const Scenery& scenery, const Pair& pair, double horizon) const {
    const Collider& own = colliders_.all[pair.a];
    if (pair.id.kind == Kind::wall) return -dot(own.velocity, scenery.walls()[pair.b].normal);
    const Collider& other = pair.id.kind == Kind::part ? second_side(scenery, pair).shape : colliders_.all[pair.b];
    const Vec2d relative = own.velocity - other.velocity;
    const bool is_track = pair.id.kind == Kind::part && scenery.parts()[pair.b].track;
    return is_track || own.box.swept(relative * horizon).overlaps(other.box) ? length(relative) : 0;
}

HullKind Contacts::hull_kind(const Member& member, std::uint32_t index, const Nodes& nodes) const {
    const Collider& own = colliders_.all[index];
    if (!nodes.is_free(member.first)) return HullKind::none;
    if (own.count == 1 && member.count == 1 && own.radius > 0)
        return length(colliders_.arm[own.first]) < 1e-9 * own.radius ? HullKind::round : HullKind::none;
    if (!own.is_hull()) return HullKind::none;
    if (own.rigid) return own.ring <= 4 ? HullKind::plate : HullKind::large_plate;
    return member.count == 3 && !traits_[index].pinned ? HullKind::springy : HullKind::none;
}

void Contacts::set_hulls_aside(const StepContext& context, const Members& members, const Nodes& nodes, double interval,
                               Relaxation& relaxation) {
    // Their kernels know only the larger of two bounces.
    if (context.model.settings.mean_bounce) return;
    std::vector<HullKind> kinds;
    for (std::uint32_t member = 0; member < members.size(); ++member)
        kinds.push_back(hull_kind(members[member], member, nodes));
    // A disc that starts inside something is slid out as a whole, which a lane cannot do.
    for (const auto& [index, way] : overlaps_) {
        const Pair& pair = cache_.pairs[index];
        for (const std::uint32_t member : {pair.a, pair.id.kind == Kind::body ? pair.b : pair.a}) {
            if (kinds[member] == HullKind::round) kinds[member] = HullKind::none;
        }
    }
    if (std::ranges::count(kinds, HullKind::none) + 1 >= std::ssize(kinds)) return;
    relaxation.hulls.take(Hulls(kinds, colliders_));
    finder_.set_aside(std::move(kinds));
    for (std::uint32_t member = 0; member < members.size(); ++member) {
        if (!finder_.is_hull(member)) continue;
        const Traits& own = traits_[member];
        relaxation.hulls.hulls().describe(member, {colliders_, member}, members[member].first, nodes,
                                          {own.sliding, own.sticking, own.springy ? 0 : own.bounce});
    }
    relaxation.hulls.hulls().rebase(nodes);
    pose_hulls(context, interval, relaxation);
    ContactCache rest;
    std::vector<std::size_t> new_index;
    for (Pair pair : cache_.pairs) {
        const std::span contacts = cache_.of(pair);
        new_index.push_back(rest.pairs.size());
        if (pair.id.kind == Kind::body && finder_.is_set_aside(pair.a, pair.b)) {
            relaxation.hulls.adopt({pair.a, pair.b}, contacts);
            continue;
        }
        pair.contacts.first = static_cast<std::uint32_t>(rest.contacts.size());
        pair.room = pair.contacts.count;
        rest.pairs.push_back(pair);
        rest.contacts.insert(rest.contacts.end(), contacts.begin(), contacts.end());
    }
    for (auto& [index, way] : overlaps_) index = new_index[index];
    cache_ = std::move(rest);
}

Fit<double> Contacts::pose_hulls(const StepContext& context, double interval, Relaxation& relaxation) {
    const PosePass pass{relaxation.pack_settings(interval).motion, risks_.data(), static_cast<float>(interval),
                        fall_in(interval, context.model.settings)};
    return relaxation.hulls.hulls().pose(pass, context.kernels, context.workers);
}

void Contacts::refresh_hulls(const StepContext& context, double interval, bool releases, Relaxation& relaxation) {
    if (finder_.kinds().empty()) return;
    HullPass pass{.pack = relaxation.pack_settings(interval),
                  .margin = hull_margin,
                  .fall = fall_in(interval, context.model.settings)};
    relaxation.hulls.sort_out(pass, context.kernels, context.workers, releases);
    relaxation.add_spares();
    pass.pack = relaxation.pack_settings(interval);
    if (relaxation.hulls.collide(pass, context.kernels, context.workers, risks_)) relaxation.expect_rebounds();
}

void Contacts::refresh_hulls_alone(const StepContext& context, double interval, Relaxation& relaxation) {
    pose_hulls(context, interval, relaxation);
    refresh_hulls(context, interval, false, relaxation);
}

void Contacts::refresh(const StepContext& context, const Members& members, const Nodes& nodes, const Lookahead& ahead,
                       Relaxation& relaxation) {
    std::vector<Contact>& all = cache_.contacts;
    const auto contacts_of = [&](const Pair& pair) {
        return std::span(all).subspan(pair.contacts.first, pair.contacts.count);
    };
    for (const Pair& pair : dropped_) {
        for (Contact& contact : contacts_of(pair)) relaxation.read(contact);
        for (const Contact& contact : contacts_of(pair)) relaxation.remove(contact);
        inherit(pair, {}, spent_);
        gaps_ += pair.room;
    }
    dropped_.clear();
    if (!is_packed_ && finder_.kinds().empty()) set_hulls_aside(context, members, nodes, ahead.horizon, relaxation);
    std::ranges::fill(risks_, 0);
    const bool is_new_frame = std::exchange(released_in_, context.model.frame) != context.model.frame;
    refresh_hulls(context, ahead.horizon, is_new_frame, relaxation);
    list_expired(context, ahead);
    closing_speed_ = std::max(std::ranges::max(risks_), relaxation.hulls.hulls().most_spread());
    for (const std::uint32_t member : finder_.singles()) {
        if (!members[member].rigid) closing_speed_ = std::max(closing_speed_, colliders_.all[member].spread);
    }

    thread_local std::vector<Found> kept_for_reuse;
    std::vector<Found> tasks = std::move(kept_for_reuse);
    const std::size_t task_count = (expired_.size() + pairs_per_task - 1) / pairs_per_task;
    tasks.resize(std::max(tasks.size(), task_count));
    const auto expired_in = [&](std::size_t task) {
        return std::span(expired_).subspan(task * pairs_per_task,
                                           std::min(pairs_per_task, expired_.size() - task * pairs_per_task));
    };
    const bool keeps_lanes = !members.is_steered() && nodes.sites.empty();
    const auto find_run = [&](std::size_t task, Found& found) {
        found.contacts.clear();
        found.spent.clear();
        found.counts.clear();
        NarrowPhase narrow(context.scenery, nodes, found.contacts);
        const std::span own = expired_in(task);
        for (std::size_t i = 0; i < own.size(); ++i) {
            const Pair& later = cache_.pairs[own[std::min(i + 2, own.size() - 1)]];
            prefetch_lines(contacts_of(later).data(), later.contacts.count * sizeof(Contact));
            if (later.id.kind <= Kind::body) colliders_.prefetch_corners(colliders_.all[later.b]);
            Pair& pair = cache_.pairs[own[i]];
            const std::size_t first = found.contacts.size();
            const double clearance = pair.overlapped ? 0 : meet(context, narrow, pair, ahead);
            // It may close by that much before its travel counts.
            const double size = colliders_.all[pair.a].feature_size;
            if (found.contacts.size() == first) pair.bend += std::max(clearance - most_travel * size, 0.0);
            if (keeps_lanes) relaxation.pass_on_lanes(contacts_of(pair), std::span(found.contacts).subspan(first));
            for (Contact& contact : contacts_of(pair)) {
                if (contact.lane != no_lane) relaxation.read(contact);
            }
            if (pair.contacts.count > 0) inherit(pair, std::span(found.contacts).subspan(first), found.spent);
            found.counts.push_back(static_cast<std::uint32_t>(found.contacts.size() - first));
        }
    };
    const auto place_run = [&](std::size_t task, Found& found) {
        spent_.insert(spent_.end(), found.spent.begin(), found.spent.end());
        auto next = found.contacts.begin();
        for (auto count = found.counts.begin(); const std::uint32_t index : expired_in(task)) {
            replace(cache_.pairs[index], {next, *count}, members, nodes, relaxation);
            next += *count++;
        }
        relaxation.add_spares();
    };
    std::atomic<bool> rebounds = false;
    const auto fill_run = [&](std::size_t task) {
        const PackSettings pack = relaxation.pack_settings(ahead.horizon);
        for (const std::uint32_t index : expired_in(task)) {
            const Pair& pair = cache_.pairs[index];
            if (pair.contacts.count == 0) continue;
            MixedSurface<double> own = surface_of(context, pair);
            if (!is_hard(pair)) own.bounce = 0;
            if (relaxation.fill(nodes, cache_.of(pair), own, pack)) rebounds.store(true, std::memory_order_relaxed);
        }
    };
    steered_.clear();
    if (context.workers.threads() == 1) {
        // Each run is packed while it is still in the cache.
        for (std::size_t task = 0; task < task_count; ++task) {
            find_run(task, tasks[0]);
            place_run(task, tasks[0]);
            fill_run(task);
        }
    } else {
        context.workers.for_each(task_count, [&](std::size_t task) { find_run(task, tasks[task]); });
        for (std::size_t task = 0; task < task_count; ++task) place_run(task, tasks[task]);
        context.workers.for_each(task_count, fill_run);
    }
    if (rebounds) relaxation.expect_rebounds();
    kept_for_reuse = std::move(tasks);
    is_packed_ = true;
}

// New contacts take the old ones' room in the list if they fit.
void Contacts::replace(Pair& pair, std::span<Contact> found, const Members& members, const Nodes& nodes,
                       Relaxation& relaxation) {
    std::vector<Contact>& all = cache_.contacts;
    const std::span old = std::span(all).subspan(pair.contacts.first, pair.contacts.count);
    for (const Contact& contact : old) {
        if (contact.lane != no_lane) relaxation.remove(contact);
    }
    const auto count = static_cast<std::uint32_t>(found.size());
    if (count > pair.room) {
        gaps_ += pair.room;
        pair.contacts.first = static_cast<std::uint32_t>(all.size());
        all.resize(all.size() + (pair.room = std::max(count, 2U)));
    }
    pair.contacts.count = count;
    if (count == 0) return;
    const std::span own = std::span(all).subspan(pair.contacts.first, count);
    std::ranges::copy(found, own.begin());
    // A lane knows nothing of sites.
    for (std::size_t i = 0; !nodes.sites.empty() && i < own.size(); ++i) {
        for (Node& node : own[i].nodes) node = nodes.stand_in(node);
    }
    if (std::ranges::any_of(own, [](const Contact& contact) { return contact.cached.pressed != Vec2f{}; }))
        pressed_.push_back(pair.contacts);

    const auto is_steered = [&](const Contact& contact) {
        return std::ranges::any_of(contact.nodes, [&](Node node) { return members.steers(node); });
    };
    const bool steered = members.is_steered() && std::ranges::any_of(own, is_steered);
    relaxation.place(nodes, own, steered);
    if (!steered) return;
    for (std::uint32_t i = pair.contacts.first; i < pair.contacts.end(); ++i) steered_.push_back(i);
    pressed_.push_back(pair.contacts);
    pair.bend = expired;
}

ContactCache Contacts::unpacked(const Members& members, const Relaxation& relaxation, bool with_hulls) const {
    ContactCache all;
    all.contacts.reserve(cache_.contacts.size() + (with_hulls ? 2 * relaxation.hulls.size() : 0));
    const auto add = [&](Pair pair, std::span<const Contact> contacts) {
        pair.room = static_cast<std::uint32_t>(contacts.size());
        pair.contacts = {static_cast<std::uint32_t>(all.contacts.size()), pair.room};
        all.pairs.push_back(pair);
        for (const Contact& contact : contacts) {
            relaxation.read(all.contacts.emplace_back(contact));
            all.contacts.back().lane = no_lane;
        }
    };
    auto next = cache_.pairs.begin();
    const auto add_hulls = [&](IndexPair own, std::span<const Contact> contacts) {
        const PairId id = id_of(members, own);
        for (; next != cache_.pairs.end() && next->id < id; ++next) add(*next, cache_.of(*next));
        add({id, own.a, own.b}, contacts);
    };
    if (with_hulls) relaxation.hulls.each_pair(add_hulls);
    for (; next != cache_.pairs.end(); ++next) add(*next, cache_.of(*next));
    return all;
}

void Contacts::unpack(const Members& members, const Relaxation& relaxation, bool with_hulls) {
    for (const Pair& pair : dropped_) {
        for (std::uint32_t i = pair.contacts.first; i < pair.contacts.end(); ++i) relaxation.read(cache_.contacts[i]);
        inherit(pair, {}, spent_);
    }
    dropped_.clear();
    cache_ = unpacked(members, relaxation, with_hulls);
    if (with_hulls && !finder_.kinds().empty()) {
        finder_.set_aside({});
        finder_.forget();
    }
    pressed_.clear();
    steered_.clear();
    gaps_ = 0;
    is_packed_ = false;
}

// Each impulse on such a node, times its velocity.
double Contacts::imposed_work(const Nodes& nodes, Relaxation& relaxation) {
    double work = 0;
    for (const std::uint32_t index : steered_) {
        Contact& contact = cache_.contacts[index];
        const Vec2f before = contact.cached.pressed + contact.cached.rubbed;
        relaxation.read(contact);
        relaxation.clear_impulses(contact);
        const Vec2d on_vertex =
            (contact.cached.pressed + contact.cached.rubbed - before).as<double>() * (contact.flipped ? -1 : 1);
        const std::array<double, 3> shares{-1, 1 - contact.t, contact.t};
        for (int k = 0; k < 3; ++k) {
            const Node node = contact.nodes[k];
            if (!nodes.is_free(node))
                work += shares[k] *
                        dot(acting_at(contact.place() - nodes.position[node].linear, on_vertex), nodes.velocity[node]);
        }
    }
    return work;
}

}  // namespace wobble::physics
