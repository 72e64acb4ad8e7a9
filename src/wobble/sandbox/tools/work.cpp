#include <wobble/sandbox/tools/work.hpp>

#include <unordered_set>

#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/sandbox/tools/placing.hpp>
#include <wobble/scene/attachments.hpp>
#include <wobble/scene/body_shape.hpp>

namespace wobble::sandbox {
namespace {

using scene::Item;
using scene::ItemNames;
using scene::Kind;
using scene::Pose;

// Adds the bodies that share a value of this key with any of them.
ItemNames sharing(const scene::Scene& scene, scene::Key key, ItemNames items) {
    std::set<std::string> values;
    for (const std::string& name : items)
        if (const Item* item = scene.find(name); item != nullptr && item->has(key))
            values.insert(to_text((*item)[key]));
    for (const Item* body : values.empty() ? scene::Items() : scene.all(Kind::body))
        if (values.contains(to_text((*body)[key]))) items.insert(body->name);
    return items;
}

using JointsByName = std::unordered_map<std::string_view, const physics::JointInfo*>;

JointsByName joints_by_name(const scene::Frame& frame) {
    JointsByName joints;
    for (std::uint32_t i = frame.topology->links.first; i < frame.topology->links.end(); ++i)
        if (const scene::JointLabel* label = frame.labels->find(frame.topology->joints[i].id))
            joints[label->name] = &frame.topology->joints[i];
    return joints;
}

// A frame's places are floats, so a body that has not moved is only nearly where it was written.
bool has_moved(Pose written, Pose present) {
    return distance(written.at, present.at) > 1e-5 * std::max(1.0, length(written.at)) ||
           std::abs(std::remainder(written.angle - present.angle, 360)) > 0.02;
}

}  // namespace

const Item* item_of(const Context& context, const physics::BodyInfo& body) {
    const scene::BodyLabel* label = context.frame.labels->find(body);
    return label != nullptr ? scene::Names(context.scene).item(label->item, Kind::body) : nullptr;
}

ItemNames carried_with(const scene::Scene& scene, ItemNames items) {
    const scene::Names names(scene);
    items = joined_to(names, sharing(scene, key::glue, std::move(items)), scene::is_pivot);
    // A wheel on two springs goes too, but a bob on one does not, nor a node of a truss.
    ItemNames hanging;
    for (const std::string& name : items) {
        const Item* const body = names.item(name, Kind::body);
        for (const Item* joint :
             body != nullptr && body->variety() != "point" ? joints_on(names, *body) : scene::Items()) {
            const Item* const other = body_at(names, *joint, body_at(names, *joint, 0) == body ? 1 : 0);
            if (other == nullptr || items.contains(other->name) || other->has(key::pinned)) continue;
            const scene::Items holds = joints_on(names, *other);
            const auto is_to_body = [&](const Item* hold) {
                return body_at(names, *hold, 0) == body || body_at(names, *hold, 1) == body;
            };
            if (holds.size() > 1 && std::ranges::all_of(holds, is_to_body)) hanging.insert(other->name);
        }
    }
    items.merge(hanging);
    return items;
}

void Work::start_as_seen(const ItemNames& items) {
    const scene::Frame& frame = context_.frame;
    const scene::Layout layout(scene());
    const JointsByName joints = joints_by_name(frame);
    BodiesByName bodies = bodies_by_name(frame);
    std::map<std::string, Pose> poses;
    for (const std::string& name :
         joined_to(layout.names(), sharing(scene(), key::glue, items), [](const Item&) { return true; })) {
        const Item* const item = layout.names().item(name, Kind::body);
        const std::optional<Pose> pose =
            item != nullptr ? present_pose(layout.names(), *item, frame, bodies[name]) : std::nullopt;
        if (!pose) continue;
        for (const Item* joint : joints_on(layout.names(), *item))
            if (!joints.contains(joint->name))
                return refuse("“" + joint->name + "” has come apart. Restart (Ctrl+R), and then build on.");
        poses[name] = has_moved(layout.pose(name), *pose)
                          ? Pose{tidy(pose->at, context_.camera), std::round(pose->angle * 100) / 100}
                          : layout.pose(name);
    }
    repose(*this, poses, [&](const Item& joint) {
        const auto found = joints.find(joint.name);
        if (found == joints.end()) return 0.0;
        const double gone = frame.mechanisms[static_cast<std::size_t>(found->second->mechanism)].coordinate;
        return joint.variety() == "hinge" ? std::round(gone / scene::degree * 100) / 100 : tidy(gone, context_.camera);
    });
    for (const auto& [name, pose] : poses) seen_[name] = *scene().find(name);
}

void Work::start_as_seen(const std::vector<const physics::BodyInfo*>& bodies) {
    ItemNames items;
    for (const physics::BodyInfo* body : bodies)
        if (const Item* item = body != nullptr ? item_of(context_, *body) : nullptr) items.insert(item->name);
    start_as_seen(items);
}

scene::Attachment Work::attachment(const physics::BodyInfo* body, Vec2d at) {
    if (body == nullptr) return {.place = at};
    const scene::Frame& frame = context_.frame;
    const scene::Layout layout(scene());
    const std::string& name = frame.labels->find(*body)->name;
    const Item* const item = layout.names().body(name).item;
    const std::optional<Pose> present =
        item != nullptr ? present_pose(layout.names(), *item, frame, body) : std::nullopt;
    if (!present) return refuse("That has torn. Restart (Ctrl+R), and then build on."), scene::Attachment{};
    const Pose pose = seen_.contains(name) ? layout.pose(name) : *present;
    const std::size_t nearest = nearest_point(frame, *body, at);
    const Vec2d point = frame.positions[nearest].as<double>(),
                rest = layout.shape(*item).points[nearest - body->points.first];
    if (distance(at, scene::mass_mean(frame, *body, frame.positions)) < context_.metres(0.5))
        return {name, scene::centre_of(layout.shape(*item))};
    if (distance(at, point) < context_.metres(0.5) || body->points.count == 1) return {name, rest};
    // A squashed body has carried the place along with its nearest point.
    const Vec2d squash = pose.own(point) - rest;
    return {name, pose.own(at) - (length(squash) > context_.metres(1.5) ? squash : Vec2d{})};
}

std::string Work::add_joint(std::string_view stem, Item joint, const scene::Attachments& ends) {
    return refused() ? "" : add(stem, scene::Layout(scene()).attached(std::move(joint), ends));
}

void Work::pass_through_each_other(const ItemNames& bodies) {
    const ItemNames all = sharing(scene(), key::group, bodies);
    scene::Value group;
    for (const std::string& name : all)
        if (group.empty()) group = (*scene().find(name))[key::group];
    for (const std::string& name : all) set(name, key::group, group.empty() ? *all.begin() : group);
}

void Work::hand_in(Requests& requests, std::optional<std::vector<std::string>> select) const {
    if (!requests.take(edits())) return;
    if (select) requests.select = std::move(select);
    for (const auto& [name, seen] : seen_)
        if (const Item* item = scene().find(name);
            item != nullptr && Item(*item).set(key::group, seen[key::group]) == seen)
            requests.keep_moving.push_back(name);
}

}  // namespace wobble::sandbox
