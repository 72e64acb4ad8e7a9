#include <wobble/sandbox/tools/placing.hpp>

#include <map>

#include <wobble/formats/scene_file.hpp>
#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/joints.hpp>
#include <wobble/scene/names.hpp>
#include <wobble/scene/settings.hpp>

namespace wobble::sandbox {
namespace {

using scene::degree;
using scene::Item;
using scene::Kind;

// Dividing by a whole power of ten gives the double that the decimal would be read as.
double rounded(double value, double per_unit) { return std::round(value * per_unit) / per_unit + 0.0; }

// A hinge, weld or slider is written by its place in the world, and must stay at the same place on its body.
void carry_along(const scene::Names& names, const Item& joint, const std::map<std::string, Pose>& placed,
                 scene::Edits& edits) {
    if (joint.variety() == "link" || joint.has(key::anchors)) return;
    for (const std::string& end : joint[key::ends].texts()) {
        const auto moved = placed.find(std::string(scene::named_in(end)));
        if (moved == placed.end()) continue;
        const Item& body = *names.item(moved->first);
        const Pose turn{{}, moved->second.angle - body[key::angle].number()};
        const auto change = [&](scene::Key key, Vec2d from, Vec2d to) {
            if (distance(from, to) > 1e-9)
                edits.emplace_back(scene::Edit{joint.name, key, Vec2d{rounded(to.x, 1e6), rounded(to.y, 1e6)}});
        };
        const Vec2d at = joint[key::at].vector(), axis = joint[key::axis].vector({1, 0});
        if (joint.has(key::at)) change(key::at, at, moved->second.at + turn(at - body[key::at].vector()));
        if (joint.variety() == "slider") change(key::axis, axis, turn(axis));
        return;
    }
}

}  // namespace

double tidy(double metres, const view::Camera& camera) {
    return rounded(metres, std::pow(10, std::max(0.0, std::ceil(std::log10(4 * camera.scale)))));
}

Vec2d tidy(Vec2d place, const view::Camera& camera) { return {tidy(place.x, camera), tidy(place.y, camera)}; }

Vec2d snapped(Vec2d place, const Context& context) {
    const double step = context.camera.round_length(70) / 5;
    if (context.brush.snap) place = Vec2d{std::round(place.x / step), std::round(place.y / step)} * step;
    return tidy(place, context.camera);
}

double snapped_angle(double degrees, const Context& context) {
    degrees = std::remainder(degrees, 360);
    return context.brush.snap ? std::round(degrees / 15) * 15 : rounded(degrees, 10);
}

Vec2d Pose::operator()(Vec2d point) const {
    return at + rotated(point, {std::cos(angle * degree), std::sin(angle * degree)});
}

// The least-squares fit of a turn and a shift. Pins do not move, so where there are any they decide it.
std::optional<Pose> present_pose(const scene::Names& names, const Item& item, const scene::Frame& frame,
                                 const physics::BodyInfo* body) {
    if (!body || point_count(names, item) != static_cast<int>(body->points.count)) return std::nullopt;
    const std::vector<Vec2d> rest = shape_of(names, item).points;
    const auto now = [&](std::size_t i) { return frame.positions[body->points.first + i].as<double>(); };
    std::vector<std::size_t> all, pins;
    for (std::size_t i = 0; i < rest.size(); ++i) {
        all.push_back(i);
        if (frame.topology->pinned[body->points.first + i]) pins.push_back(i);
    }
    const auto& anchors = pins.empty() ? all : pins;
    Vec2d rest_centre, centre, turn;
    for (const std::size_t i : anchors) {
        rest_centre += rest[i] / static_cast<double>(anchors.size());
        centre += now(i) / static_cast<double>(anchors.size());
    }
    for (const std::size_t i : pins.size() > 1 ? pins : all)
        turn += {dot(rest[i] - rest_centre, now(i) - centre), cross(rest[i] - rest_centre, now(i) - centre)};
    turn = normalized(turn);
    return Pose{centre - rotated(rest_centre, turn), rounded(std::atan2(turn.y, turn.x) / degree, 100)};
}

ItemNames linked_to(const scene::Frame& frame, ItemNames items, bool hinges_only) {
    const physics::Topology& topology = *frame.topology;
    const auto owner = [&](std::uint32_t point) { return frame.labels->find(topology.bodies[owner_of(frame, point)]); };
    std::multimap<std::string_view, std::string_view> neighbours;
    for (std::uint32_t i = topology.links.first; i < topology.links.end(); ++i) {
        const scene::BodyLabel *a = owner(topology.joints[i].ends[0]), *b = owner(topology.joints[i].ends[1]);
        if (!a || !b || (hinges_only && frame.joints[i].rest_length > 0)) continue;
        neighbours.emplace(a->item, b->item);
        neighbours.emplace(b->item, a->item);
    }
    std::vector<std::string> waiting(items.begin(), items.end());
    while (!waiting.empty()) {
        const auto [first, last] = neighbours.equal_range(waiting.back());
        waiting.pop_back();
        for (auto link = first; link != last; ++link)
            if (items.emplace(link->second).second) waiting.emplace_back(link->second);
    }
    return items;
}

void place_item(const Item& item, Pose pose, scene::Edits& edits) {
    if (pose.at != item[key::at].vector()) edits.emplace_back(scene::Edit{item.name, key::at, pose.at});
    if (find_parameter(item, key::angle) != nullptr && pose.angle != item[key::angle].number())
        edits.emplace_back(scene::Edit{item.name, key::angle, pose.angle == 0 ? scene::Value() : pose.angle});
}

void start_where_they_are(const Context& context, const scene::Frame& frame, const ItemNames& items,
                          Requests& requests) {
    const scene::Names names(context.scene);
    BodiesByName bodies = bodies_by_name(frame);
    std::map<std::string, Pose> placed;
    for (const std::string& name : items) {
        const Item* item = names.item(name, Kind::body);
        const auto pose = item ? present_pose(names, *item, frame, bodies[name]) : std::nullopt;
        if (!pose) continue;
        place_item(*item, {tidy(pose->at, context.camera), pose->angle}, requests.edits);
        requests.keep_moving.push_back(name);
        placed[name] = {tidy(pose->at, context.camera), pose->angle};
    }
    // A joint's `angle` would move its second body away again.
    for (const Item* joint : context.scene.all(Kind::joint)) {
        if (joint->has(key::angle) &&
            placed.contains(std::string(scene::named_in((*joint)[key::ends].texts().back())))) {
            requests.edits.emplace_back(scene::Edit{joint->name, key::angle, {}});
        }
        carry_along(names, *joint, placed, requests.edits);
    }
}

std::string copy_selection(const Context& context) {
    const std::vector<std::string> items = items_of(context.frame, context.selection);
    Requests placing;
    start_where_they_are(context, context.frame, {items.begin(), items.end()}, placing);
    scene::Scene as_seen = context.scene;
    for (const scene::SceneEdit& edit : placing.edits)
        if (Result<scene::Change> change = apply_edit(as_seen, edit)) as_seen = std::move(change->scene);
    return formats::copy_items(as_seen, items);
}

void paste(const Context& context, std::string_view text, std::optional<Vec2d> centre, Requests& requests) {
    auto items = formats::paste_items(context.scene, text, {});
    Aabbd box;
    for (const Item& item : items ? *items : std::vector<Item>()) {
        if (item.kind >= Kind::solid) box.include(item[key::at].vector());
        if (item.kind != Kind::body) continue;
        for (const Vec2d p : scene::shape_of(item).points) box.include(scene::starting_place(item, p));
    }
    if (!box.empty()) {
        const Vec2d beside{box.size().x + 20 / context.camera.scale, 0};
        items = formats::paste_items(context.scene, text, snapped(centre ? *centre - box.centre() : beside, context));
    }
    if (!items || items->empty()) {
        requests.hint = items ? "There is nothing to paste" : "That cannot be pasted: " + items.error().cause;
        return;
    }
    requests.select.emplace();
    for (Item& item : *items) {
        if (item.has(key::at) && item.kind != Kind::joint)
            item.set(key::at, tidy(item[key::at].vector(), context.camera));
        if (item.kind == Kind::body || item.kind >= Kind::solid) requests.select->push_back(item.name);
        requests.edits.emplace_back(scene::Insert{std::move(item)});
    }
}

void erase(const Context& context, const std::vector<std::string>& names, Requests& requests) {
    const scene::Names known(context.scene);
    for (const std::string& name : items_of(context.frame, names)) {
        if (known.item(name)) {
            requests.edits.emplace_back(scene::Erase{name});
        } else {
            requests.commands.emplace_back(scene::Remove{name});  // an event made it
        }
    }
}

}  // namespace wobble::sandbox
