#include <wobble/scene/layout.hpp>

#include <algorithm>

#include <wobble/geometry/portable_math.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/settings.hpp>

namespace wobble::scene {

// Dividing by a whole power of ten gives the double that the decimal would be read as.
double neat(double value) { return std::round(value * 1e7) / 1e7 + 0.0; }
Vec2d neat(Vec2d place) { return {neat(place.x), neat(place.y)}; }

Vec2d Pose::operator()(Vec2d own) const { return at + rotated(own, portable::direction(angle * degree)); }
Vec2d Pose::own(Vec2d place) const { return rotated(place - at, portable::direction(-angle * degree)); }

Layout::Layout(Scene scene) : scene_(std::move(scene)) {
    Items placing = scene_.all(Kind::joint);
    std::erase_if(placing, [](const Item* joint) { return !joint->has(key::angle); });
    shifts_ = joint_shifts(names_, placing);
}

const Item* Layout::item(const Attachment& attachment) const { return names_.body(attachment.body).item; }

const physics::Shape& Layout::shape(const Item& body) const {
    const auto [entry, is_new] = shapes_.try_emplace(&body);
    if (is_new) entry->second = shape_of(names_, body);
    return entry->second;
}

Pose Layout::pose(const std::string& body) const {
    const auto [item, copy] = names_.body(body);
    if (item == nullptr) return {};
    const auto shift = shifts_.find(body);
    return {(*item)[key::at].vector() + copy_offset(*item, copy) + (shift != shifts_.end() ? shift->second : Vec2d{}),
            (*item)[key::angle].number()};
}

int Layout::nearest_point(const Attachment& attachment) const {
    const std::vector<Vec2d>& points = shape(*item(attachment)).points;
    const auto away = [&](Vec2d point) { return length_squared(point - attachment.place); };
    return static_cast<int>(std::ranges::min_element(points, {}, away) - points.begin());
}

std::optional<int> Layout::point_at(const Attachment& attachment) const {
    const int index = nearest_point(attachment);
    const Vec2d point = shape(*item(attachment)).points[static_cast<std::size_t>(index)];
    return distance(point, attachment.place) < same_place ? std::optional(index) : std::nullopt;
}

bool Layout::is_centre(const Attachment& attachment) const {
    return !attachment.on_world() && distance(centre_of(shape(*item(attachment))), attachment.place) < same_place;
}

Attachments Layout::ends(const Item& joint) const {
    const physics::JointDef def = joint_layout(names_, joint, shifts_);
    Attachments ends;
    for (std::size_t i = 0; i < 2; ++i) {
        const std::string& written = joint[key::ends].list()[i].text();
        ends[i].body = named_in(written);
        ends[i].place = def.anchors[i]
                            ? *def.anchors[i]
                            : shape(*item(ends[i])).points[static_cast<std::size_t>(names_.end(written)->index)];
    }
    return ends;
}

bool Layout::has_ends(const Item& joint, const Attachments& wanted) const {
    const std::vector<std::string> written = joint[key::ends].texts();
    if (written.size() != 2 || !names_.end(written[0]) || !names_.end(written[1])) return false;
    // An `at` away from a free point would be passed over here, but refused by check_references().
    if (joint.has(key::at) && is_pivot(joint) &&
        distance(joint[key::at].vector(), in_world(wanted[1])) > same_place / 2)
        return false;
    return std::ranges::equal(ends(joint), wanted, [&](const Attachment& a, const Attachment& b) {
        return a.body == b.body && (joint.variety() == "gear" || distance(a.place, b.place) < same_place);
    });
}

std::optional<std::string> Layout::name_for(const Attachment& attachment) const {
    if (attachment.on_world() || item(attachment)->variety() == "point") return attachment.body;
    if (is_centre(attachment)) return attachment.body + ":centre";
    const std::optional<int> index = point_at(attachment);
    return index ? std::optional(attachment.body + ":" + std::to_string(*index)) : std::nullopt;
}

Item Layout::attached(Item joint, const Attachments& ends) const {
    if (has_ends(joint, ends)) return joint;
    joint.set(key::at, {}).set(key::anchors, {}).set(key::ends, Value::List{ends[0].body, ends[1].body});
    if (joint.variety() == "gear") return joint;
    if (joint.variety() != "link") {
        const Vec2d at = in_world(ends[1]);
        if (distance(at, in_world(ends[0])) < same_place / 2) return joint.set(key::at, neat(at));
    } else if (const auto first = name_for(ends[0]), second = name_for(ends[1]); first && second) {
        for (const Attachment& end : ends)
            if (end.on_world()) joint.set(key::at, neat(end.place));
        return joint.set(key::ends, Value::List{*first, *second});
    }
    return joint.set(key::anchors, std::vector{neat(ends[0].place), neat(ends[1].place)});
}

bool is_pivot(const Item& joint) {
    return joint.variety() == "link"
               ? joint[key::length] == Value(0) && !joint.has(key::stiffness) && !joint.has(key::law)
               : joint.variety() != "gear";
}

bool is_rigid_link(const Names& names, const Item& joint) {
    return joint.variety() == "link" && !joint.has(key::law) && Settings(names, joint)[key::stiffness].is_text();
}

const Item* body_at(const Names& names, const Item& joint, std::size_t end) {
    return names.body(named_in(joint[key::ends].list()[end].text())).item;
}

Items joints_on(const Names& names, const Item& body) {
    Items joints = names.mentioning(body.id());
    std::erase_if(joints, [&](const Item* joint) {
        const auto is_body = [&](const std::string& wheel) { return names.body(wheel).item == &body; };
        return joint->kind != Kind::joint ||
               (body_at(names, *joint, 0) != &body && body_at(names, *joint, 1) != &body &&
                std::ranges::none_of(wheels_of(*joint), is_body));
    });
    return joints;
}

ItemNames joined_to(const Names& names, ItemNames items, const std::function<bool(const Item&)>& passes) {
    for (std::vector<std::string> waiting(items.begin(), items.end()); !waiting.empty();) {
        const Item* const body = names.item(waiting.back(), Kind::body);
        waiting.pop_back();
        for (const Item* joint : body != nullptr ? joints_on(names, *body) : Items())
            for (std::size_t end = 0; end < 2 && passes(*joint); ++end)
                if (const Item* other = body_at(names, *joint, end);
                    other != nullptr && items.insert(other->name).second)
                    waiting.push_back(other->name);
    }
    return items;
}

}  // namespace wobble::scene
