#include <wobble/scene/attachments.hpp>

#include <algorithm>
#include <deque>

#include <wobble/base/text.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/scene/settings.hpp>
#include <wobble/scene/transform.hpp>

namespace wobble::scene {
namespace {

ItemNames joints_on_any(const Names& names, const ItemNames& bodies) {
    ItemNames joints;
    for (const std::string& body : bodies)
        for (const Item* joint : joints_on(names, *names.item(body))) joints.insert(joint->name);
    return joints;
}

// Where a pin's point has gone and left none, a hinge holds the same place. A drive can only take the nearest point.
void move_pins(Revision& revision, const Layout& before, const Layout& now, const Item& body, Key key,
               const Relocation& moved) {
    const std::vector<Vec2d>& points = before.shape(body).points;
    const bool only_points = body.has(key::drive_amplitude) || key != key::pinned || body.has(key::repeat_count);
    std::map<std::string, std::vector<int>> pins{{body.name, {}}};
    for (const int index : point_indices(body[key], static_cast<int>(points.size()))) {
        const Attachment pin = moved({copy_name(body, 0), points[static_cast<std::size_t>(index)]});
        if (only_points || now.point_at(pin))
            pins[now.item(pin)->name].push_back(now.nearest_point(pin));
        else
            revision.add("pin", now.attached(Item{Kind::joint}.set(key::kind, "hinge"),
                                             {Attachment{.place = now.in_world(pin)}, pin}));
    }
    for (const auto& [name, indices] : pins) {
        const Item& owner = *now.names().item(name);
        if (indices != point_indices(owner[key], static_cast<int>(now.shape(owner).points.size())))
            revision.set(name, key, indices.empty() ? Value() : Value(indices));
    }
}

// Such as the 2 of "bob:2.vx".
void move_point_references(Revision& revision, const Layout& before, const Layout& now, const Item& body,
                           const Relocation& moved) {
    for (const Item* old : before.scene().mentioning(body.id())) {
        if (revision.scene().find(old->name) == nullptr) continue;
        Item user = *revision.scene().find(old->name);
        change_references(user, [&](Refers refers, const std::string& text) {
            const std::size_t colon = text.find(':'), end = std::min(text.find('.'), text.size());
            if (refers == Refers::end || colon >= end) return text;
            const Result<Names::Point> point = before.names().point(text.substr(0, end));
            if (!point || point->body.item != &body) return text;
            const Attachment place =
                moved({std::string(named_in(text)), before.shape(body).points[static_cast<std::size_t>(point->index)]});
            const int index = now.nearest_point(place);
            const Result<Names::Point> same = now.names().point(text.substr(0, end));
            if (same && same->index == index && place.body == named_in(text)) return text;
            return place.body + ":" + std::to_string(index) + text.substr(end);
        });
        if (user != *revision.scene().find(old->name)) revision.put(std::move(user));
    }
}

void move_points(Revision& revision, const Layout& before, const ItemNames& bodies, const Relocation& moved) {
    const Layout now(revision.scene());
    for (const std::string& name : bodies) {
        const Item& body = *before.names().item(name);
        for (const Key key : std::array<Key, 2>{key::pinned, key::drive_points})
            if (!body[key].list().empty()) move_pins(revision, before, now, body, key, moved);
        if (std::vector<Vec2d> corners = body[key::pinned_within].points(); !corners.empty()) {
            for (Vec2d& corner : corners) corner = neat(moved({copy_name(body, 0), corner}).place);
            revision.set(name, key::pinned_within, corners);
        }
        move_point_references(revision, before, now, body, moved);
    }
}

// A hinge that is seen in a mirror turns the other way.
void reverse(Item& hinge) {
    const Vec2d limits = hinge[key::limits].vector();
    if (hinge.has(key::limits)) hinge.set(key::limits, neat(Vec2d{-limits.y, -limits.x}));
    for (const Key key : std::array<Key, 2>{key::motor_speed, key::rest})
        if (hinge.has(key)) hinge.set(key, 0 - hinge[key].number());
}

void turn_axis(Item& slider, const Affine& by) {
    const Vec2d axis = slider[key::axis].vector({1, 0}), turned = normalized(by.direction(axis));
    if (distance(turned, normalized(axis)) > 1e-9) slider.set(key::axis, neat(turned));
}

Affine turning(double degrees) { return Affine::turning(Pose{{}, degrees}({1, 0})); }

class Keeper {
public:
    Keeper(Revision& revision, const Scene& before, const Carried& carried)
        : revision_(revision), before_(before), carried_(carried) {}

    void keep() {
        find_changes();
        if (changed_.empty() && carried_.items.empty()) return;
        const Layout before(before_);
        if (reshapings_.size() == 1 && carried_.items.empty()) stay_mounted(before, reshapings_.begin()->first);
        bring_followers(before);
        const Layout now(revision_.scene());
        ItemNames joints = joints_on_any(before.names(), changed_);
        for (const std::string& name : carried_.items)
            if (before.names().item(name, Kind::joint) != nullptr) joints.insert(name);
        for (const std::string& name : joints)
            if (const Item* joint = now.names().item(name)) revision_.put(mended(before, now, *joint));
        ItemNames reshaped;
        for (const auto& [name, reshaping] : reshapings_) reshaped.insert(name);
        move_points(revision_, before, reshaped, [&](const Attachment& old) { return moved(before, old); });
    }

private:
    void find_changes() {
        const Names was(before_), is(revision_.scene());
        ItemNames suspects(revision_.touched().begin(), revision_.touched().end());
        for (const std::string& name : revision_.touched())
            for (const Item* user : is.item(name, Kind::material) != nullptr ? was.mentioning(id_of(name)) : Items())
                suspects.insert(user->name);
        for (const std::string& name : suspects) {
            const Item *old = was.item(name, Kind::body), *body = is.item(name, Kind::body);
            if (old == nullptr || body == nullptr) continue;
            const auto differs = [&](Key key) { return (*old)[key] != (*body)[key]; };
            const bool is_carried = carried_.items.contains(name);
            const Vec2d factors = Vec2d{carried_.motion.mirrors() ? -1.0 : 1.0, 1} * length(carried_.motion.y);
            if (is_carried && distance(factors, Vec2d{1, 1}) > 1e-9)
                reshapings_[name] = {Affine::scaling(factors)};
            else if (!has_same_shape(*old, *body) || Settings(was, *old).is_plate() != Settings(is, *body).is_plate())
                reshapings_[name] = reshaping(*old, *body);
            if (reshapings_.contains(name) || differs(key::at) || differs(key::angle) || differs(key::repeat_step))
                changed_.insert(name);
        }
    }

    Attachment moved(const Layout& before, Attachment end) const {
        const auto found = end.on_world() ? reshapings_.end() : reshapings_.find(before.item(end)->name);
        if (found == reshapings_.end()) return end;
        end.place = found->second(end.place);
        return end;
    }

    // How an end has moved in the world, with all that is near it.
    Affine motion_of(const Layout& before, const Attachment& end) const {
        const Item &old = *before.item(end), &body = *revision_.scene().find(old.name);
        const Attachment place = moved(before, end);
        const int copy = before.names().body(end.body).copy;
        const Vec2d shift =
            body[key::at].vector() + copy_offset(body, copy) - old[key::at].vector() - copy_offset(old, copy);
        const Pose pose{before.pose(end.body).at + shift, body[key::angle].number()};
        const Affine linear =
            carried_.items.contains(old.name) ? carried_.motion : turning(pose.angle - old[key::angle].number());
        return linear.taking(before.in_world(end), pose(place.place));
    }

    // A lever that is resized stays on its pivot, and a leg on its hip: the world or a heavier body does not give way.
    void stay_mounted(const Layout& before, const std::string& name) {
        const Item& body = *before.names().item(name);
        double heaviest = Settings(before.names(), body).mass();
        std::optional<Attachment> mount;
        for (const Item* joint : joints_on(before.names(), body)) {
            for (std::size_t end = 0; end < 2 && is_pivot(*joint); ++end) {
                const Item* const other = body_at(before.names(), *joint, 1 - end);
                const double mass = other != nullptr ? Settings(before.names(), *other).mass() : physics::never;
                if (body_at(before.names(), *joint, end) != &body || mass <= heaviest) continue;
                heaviest = mass;
                mount = before.ends(*joint)[end];
            }
        }
        if (!mount) return;
        const Vec2d at = before.in_world(*mount), shift = motion_of(before, *mount)(at) - at;
        if (length(shift) > same_place)
            revision_.set(name, key::at, neat((*revision_.scene().find(name))[key::at].vector() - shift));
    }

    void bring_followers(const Layout& before) {
        for (std::deque<std::string> waiting(changed_.begin(), changed_.end()); !waiting.empty(); waiting.pop_front()) {
            const Item& leader = *before.names().item(waiting.front());
            for (const Item* joint : joints_on(before.names(), leader)) {
                const std::size_t own = body_at(before.names(), *joint, 0) == &leader ? 0 : 1;
                const Item* const follower = body_at(before.names(), *joint, 1 - own);
                if (!is_pivot(*joint) || follower == nullptr || changed_.contains(follower->name) ||
                    revision_.scene().find(follower->name) == nullptr)
                    continue;
                const Attachment end = before.ends(*joint)[own];
                const Vec2d pivot = before.in_world(end), at = (*follower)[key::at].vector();
                const double turn =
                    (*revision_.scene().find(leader.name))[key::angle].number() - leader[key::angle].number();
                const Vec2d to = turning(turn).taking(pivot, motion_of(before, end)(pivot))(at);
                if (turn == 0 && distance(at, to) < same_place) continue;
                revision_.put(
                    posed(*revision_.scene().find(follower->name), {to, (*follower)[key::angle].number() + turn}));
                changed_.insert(follower->name);
                waiting.push_back(follower->name);
            }
        }
    }

    Item mended(const Layout& before, const Layout& now, Item joint) const {
        const Item& old = *before.names().item(joint.name);
        const Attachments was = before.ends(old);
        const bool is_carried = carried_.items.contains(joint.name);
        const auto has_moved = [&](const Attachment& end) {
            return !end.on_world() && changed_.contains(before.item(end)->name);
        };
        Attachments ends;
        for (std::size_t i = 0; i < 2; ++i) {
            ends[i] = moved(before, was[i]);
            if (was[i].on_world() && is_pivot(old) && has_moved(was[1 - i]))
                ends[i].place = motion_of(before, was[1 - i])(was[i].place);
            else if (was[i].on_world() && is_carried && !is_pivot(old))
                ends[i].place = carried_.motion(was[i].place);
        }
        // A copy may have gone, which check_references() will say.
        if (std::ranges::any_of(ends, [&](const Attachment& end) { return !end.on_world() && !now.item(end); }))
            return joint;
        joint = now.attached(std::move(joint), ends);
        if (const Attachment& first = was[was[0].on_world() ? 1 : 0]; has_moved(first)) {
            const Affine motion = motion_of(before, first);
            if (joint.variety() == "slider") turn_axis(joint, motion);
            if (joint.variety() == "hinge" && motion.mirrors()) reverse(joint);
        }
        if (std::vector<Vec2d> pulleys = pulleys_of(old); is_carried && !pulleys.empty()) {
            for (Vec2d& pulley : pulleys) pulley = neat(carried_.motion(pulley));
            joint.set(key::over, pulleys);
        }
        if (joint.variety() == "gear") refit_gear(before, now, joint);
        if (joint[key::length].number() > 0 && !joint.has(key::angle)) refit_link(before, now, joint);
        return joint;
    }

    // A rod that was left at its old length would snatch the body back. A spring keeps its own, unless all was scaled.
    void refit_link(const Layout& before, const Layout& now, Item& link) const {
        const double was = written_length(before.names(), *before.names().item(link.name)),
                     is = written_length(now.names(), link), length = link[key::length].number();
        if (std::abs(is - was) < same_place) return;
        if (std::abs(is - was * wobble::length(carried_.motion.y)) < same_place)
            link.set(key::length, neat(length * is / was));
        else if (is_rigid_link(now.names(), link))
            link.set(key::length, neat(std::max(length + is - was, same_place)));
    }

    // Wheels that rolled on each other go on doing so.
    static void refit_gear(const Layout& before, const Layout& now, Item& gear) {
        const auto ratio_in = [&](const Layout& layout) {
            const auto radius = [&](std::size_t end) {
                const Item* const wheel = body_at(layout.names(), gear, end);
                return wheel != nullptr && wheel->variety() == "disc" ? layout.shape(*wheel).radius : 0;
            };
            return radius(1) > 0 ? radius(0) / radius(1) : 0;
        };
        const double ratio = gear[key::ratio].number(-1), was = ratio_in(before), is = ratio_in(now);
        if (is > 0 && is != was && std::abs(std::abs(ratio) - was) < 1e-5)
            gear.set(key::ratio, neat(std::copysign(is, ratio)));
    }

    Revision& revision_;
    const Scene before_;
    const Carried& carried_;
    ItemNames changed_;
    std::map<std::string, Reshaping> reshapings_;
};

}  // namespace

void keep_attachments(Revision& revision, const Scene& before, const Carried& carried) {
    if (!revision.refused()) Keeper(revision, before, carried).keep();
}

Result<Edits> keeping_attachments(const Scene& scene, const Edits& edits) {
    const auto sets_a_value = [](const SceneEdit& edit) {
        return std::holds_alternative<Edit>(edit) && std::get<Edit>(edit).key != key::name;
    };
    const auto may_move_points = [&](const SceneEdit& each) {
        const Edit& edit = std::get<Edit>(each);
        const Item* const item = scene.find(edit.name);
        return edit.key.is_any(key::material, key::young) ||
               (item != nullptr && item->kind == Kind::body && change_of(*item, edit.key).how == ItemChange::reshaped);
    };
    if (!std::ranges::all_of(edits, sets_a_value) || std::ranges::none_of(edits, may_move_points)) return edits;
    Revision revision(scene);
    for (const SceneEdit& each : edits) {
        const auto& [name, key, value] = std::get<Edit>(each);
        revision.set(name, key, value);
    }
    keep_attachments(revision, scene);
    return revision.edits();
}

void reattach(Revision& revision, const Layout& before, const ItemNames& bodies, const Relocation& moved) {
    if (revision.refused()) return;
    const Layout now(revision.scene());
    for (const std::string& name : joints_on_any(before.names(), bodies)) {
        if (now.names().item(name) == nullptr) continue;
        Attachments ends = before.ends(*before.names().item(name));
        for (Attachment& end : ends)
            if (!end.on_world() && bodies.contains(before.item(end)->name)) end = moved(end);
        revision.put(now.attached(*now.names().item(name), ends));
    }
    move_points(revision, before, bodies, moved);
}

void repose(Revision& revision, const std::map<std::string, Pose>& poses,
            const std::function<double(const Item&)>& coordinate) {
    const Layout before(revision.scene());
    ItemNames bodies;
    for (const auto& [name, pose] : poses) {
        revision.put(posed(*before.names().item(name), pose));
        if (*revision.scene().find(name) != *before.names().item(name)) bodies.insert(name);
    }
    const ItemNames joints = joints_on_any(before.names(), bodies);
    // A joint's `angle` would move its second body away again.
    for (const std::string& name : joints)
        if (const Item* second = body_at(before.names(), *before.names().item(name), 1);
            second != nullptr && poses.contains(second->name))
            revision.set(name, key::angle, {});
    const Layout now(revision.scene());
    for (const std::string& name : joints) {
        const Item& old = *before.names().item(name);
        const Attachments ends = before.ends(old);
        Item joint = now.attached(*now.names().item(name), ends);
        if (joint.variety() == "link") {
            if (!joint.has(key::length)) joint.set(key::length, neat(written_length(before.names(), old)));
        } else if (joint.variety() == "hinge" || joint.variety() == "slider") {
            const double gone = coordinate(old);
            if (joint.has(key::limits)) joint.set(key::limits, neat(joint[key::limits].vector() - Vec2d{gone, gone}));
            if (gone != 0 && (joint.has(key::stiffness) || joint.has(key::angular_stiffness)))
                joint.set(key::rest, neat(joint[key::rest].number() - gone));
        }
        if (joint.variety() == "slider")
            turn_axis(joint, turning(now.pose(ends[0].body).angle - before.pose(ends[0].body).angle));
        revision.put(std::move(joint));
    }
}

}  // namespace wobble::scene
