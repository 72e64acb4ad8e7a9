#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/sandbox/tools/gesture.hpp>
#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/sandbox/tools/placing.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/settings.hpp>
#include <wobble/view/scene_view.hpp>

namespace wobble::sandbox {
namespace {

using scene::Edit;
using scene::Insert;
using scene::Item;

// A point of a body, or a place in the open.
struct Attachment {
    Vec2d at;
    std::string body, item;  // empty in the open
    int index = 0;
    std::optional<Edit> centre;  // gives the body the centre point that this is, if it has none yet
    double mass = 0;             // kg of the body; 0 if the point is pinned

    std::string reference() const { return fmt::format("{}:{}", body, index); }
};

std::optional<Edit> adding_centre(const Item& item) {
    const std::string& shape = item[key::shape].text();
    if (item.has(key::repeat_count)) return std::nullopt;
    if (shape == "blob" && !item[key::hub].flag()) return Edit{item.name, key::hub, true};
    const bool plate = shape == "triangle" || (shape == "box" && !item.has(key::spacing));
    if (plate && item[key::inertia].text() != "solid") return Edit{item.name, key::inertia, "solid"};
    return std::nullopt;
}

Attachment attachment_on(const Context& context, const physics::BodyInfo* body, Vec2d pointer) {
    const scene::Frame& frame = context.frame;
    const scene::BodyLabel* label = body ? frame.labels->find(*body) : nullptr;
    const Item* item = label ? context.scene.find(label->item) : nullptr;
    if (!item) return {snapped(pointer, context)};
    const std::size_t point = nearest_point(frame, *body, pointer);
    Attachment found{frame.positions[point].as<double>(), label->name, label->item,
                     static_cast<int>(frame.topology->point_ids[point]) - static_cast<int>(label->first_point)};
    for (std::uint32_t i = body->points.first; i < body->points.end(); ++i) found.mass += frame.topology->masses[i];
    const Vec2d centre = scene::mass_mean(frame, *body, frame.positions);
    if (distance(centre, pointer) < distance(found.at, pointer) &&
        !scene::Settings(scene::Names(context.scene), *item).is_plate() && (found.centre = adding_centre(*item))) {
        found.at = centre;
        found.index = label->point_count;
    } else if (frame.topology->pinned[point]) {
        found.mass = 0;
    }
    return found;
}

Attachment attachment_at(const Context& context, Vec2d pointer) {
    return attachment_on(context, pick_body(context, pointer).body, pointer);
}

// Joints are written between starting places, so what is joined must start as the user now sees it.
void prepare(const Context& context, std::initializer_list<Attachment> ends, Requests& requests) {
    ItemNames items;
    for (const Attachment& end : ends)
        if (!end.item.empty()) items.insert(end.item);
    start_where_they_are(context, context.frame, linked_to(context.frame, items), requests);
    for (const Attachment& end : ends)
        if (end.centre) requests.edits.emplace_back(*end.centre);
}

Item joint_between(std::string name, const std::string& from, const std::string& to, double length) {
    Item joint{scene::Kind::joint, std::move(name)};
    return joint.set(key::ends, scene::Value::List{from, to}).set(key::length, length);
}

void ring(view::DrawList& list, Vec2f at) { list.circle(at, 6, sketch_fill, {palette::white, 2}); }

enum class Link { spring, rod, rope };

class Join : public Gesture {
public:
    explicit Join(Link link) : link_(link) {}

    // The body may move on, and the first end goes with it.
    void press(const Context& context, Requests&) override {
        const Attachment first = attachment_at(context, path.front());
        first_body_ = first.body;
        first_index_ = first.index;
    }

    void release(const Context& context, Requests& requests) override {
        Attachment from = first_end(context), to = attachment_at(context, path.back());
        if (!dragged) {
            const Pick clicked = pick(context, path.front());
            if (clicked) requests.select = {{clicked.name}};
            if (!clicked) requests.hint = "Drag from one body or place to another";
            return;
        }
        if (!from.body.empty() && from.body == to.body && (link_ == Link::rope || from.index == to.index)) {
            requests.hint = "Drag on to another body, or into the open";
            return;
        }
        prepare(context, {from, to}, requests);
        link_ == Link::rope ? add_rope(context, from, to, requests) : add_joint(context, from, to, requests);
    }

    void draw(view::DrawList& list, const Context& context) const override {
        const Vec2f from = context.camera.to_screen(first_end(context).at);
        const Vec2f to = context.camera.to_screen(attachment_at(context, path.back()).at);
        if (link_ == Link::spring) view::draw_spring(list, from, to, distance(from, to), sketch_line.color);
        if (link_ != Link::spring) list.line(from, to, {sketch_line.color, 3});
        ring(list, from);
        ring(list, to);
    }

private:
    Attachment first_end(const Context& context) const {
        const physics::BodyInfo* body = first_body_.empty() ? nullptr : body_named(context.frame, first_body_);
        if (!body) return attachment_on(context, nullptr, path.front());
        const auto point =
            scene::index_of(context.frame, context.frame.labels->find(*body)->first_point + first_index_);
        const bool own = point && *point >= body->points.first && *point < body->points.end();
        return attachment_on(context, body,
                             own ? context.frame.positions[*point].as<double>()
                                 : scene::mass_mean(context.frame, *body, context.frame.positions));
    }

    // An end in the open gets a fixed anchor. If both are, the second gets a bob.
    void add_joint(const Context& context, Attachment& from, Attachment& to, Requests& requests) const {
        const scene::Scene& scene = context.scene;
        if (from.body.empty() && to.body.empty()) {
            Item bob = new_body(scene, "point")
                           .set(key::at, to.at)
                           .set(key::radius, context.camera.round_length(10))
                           .set(key::mass, 1);
            bob.name = to.body = scene.unused_name("bob");
            to.mass = 1;
            requests.edits.emplace_back(Insert{std::move(bob)});
        }
        if (Attachment& open = from.body.empty() ? from : to; open.body.empty()) {
            open.body = scene.unused_name("anchor");
            requests.edits.emplace_back(Insert{Item{scene::Kind::body, open.body}
                                                   .set(key::shape, "point")
                                                   .set(key::at, open.at)
                                                   .set(key::pinned, true)
                                                   .set(key::collides, false)});
        }
        const bool hinge = distance(from.at, to.at) * context.camera.scale < 8 && link_ == Link::rod;
        Item joint =
            joint_between(scene.unused_name(hinge                ? "hinge"
                                            : link_ == Link::rod ? "rod"
                                                                 : "spring"),
                          from.reference(), to.reference(), hinge ? 0 : tidy(distance(from.at, to.at), context.camera));
        if (link_ == Link::spring) {
            // Stiff enough to hold the heavier end at a sag of about 8 cm, and lightly damped.
            const double mass = from.mass + to.mass > 0 ? std::max(from.mass, to.mass) : 1;
            joint.set(key::stiffness, to_figures(120 * mass, 2)).set(key::damping, to_figures(0.8 * mass, 2));
        }
        requests.select = {{joint.name}};
        requests.edits.emplace_back(Insert{std::move(joint)});
    }

    // It is tied to whatever its ends are on. In the open, the first end is pinned, and so is the second with Shift.
    void add_rope(const Context& context, const Attachment& from, const Attachment& to, Requests& requests) const {
        const view::Camera& camera = context.camera;
        Item rope = new_body(context.scene, "rope");
        rope.set(key::from, tidy(from.at, camera)).set(key::to, tidy(to.at, camera));
        rope.set(key::segments, std::clamp(std::round(distance(from.at, to.at) * camera.scale / 14), 3.0, 60.0));
        rope.set(key::mass, to_figures(std::max(0.1, 0.25 * std::max(from.mass, to.mass)), 2));
        scene::Value::List pins;
        if (from.body.empty()) pins.emplace_back(0);
        if (to.body.empty() && (shift || !from.body.empty())) pins.emplace_back(-1);
        if (!pins.empty()) rope.set(key::pinned, pins);
        requests.select = {{rope.name}};
        requests.edits.emplace_back(Insert{rope});
        if (!from.body.empty())
            requests.edits.emplace_back(Insert{joint_between("", from.reference(), rope.name + ":0", 0)});
        if (!to.body.empty())
            requests.edits.emplace_back(Insert{joint_between("", to.reference(), rope.name + ":-1", 0)});
    }

    Link link_;
    std::string first_body_;
    int first_index_ = 0;
};

class Pin : public Gesture {
public:
    void press(const Context& context, Requests& requests) override {
        const Attachment point = attachment_at(context, path.front());
        const Item* item = point.item.empty() ? nullptr : context.scene.find(point.item);
        if (!item) {
            requests.hint = "Click a point of a body to pin it, or a pin to free it";
            return;
        }
        const int count = scene::point_count(context.scene, *item);
        std::vector<int> pins = scene::point_indices((*item)[key::pinned], count);
        for (int i = 0; (*item)[key::pinned].flag() && std::ssize(pins) < count; ++i) pins.push_back(i);
        if (std::erase(pins, point.index) == 0) pins.push_back(point.index);
        if (item->has(key::pinned_within)) {
            requests.hint = "This body is clamped by its “Pinned within”, under More";
            return;
        }
        prepare(context, {point}, requests);
        requests.edits.emplace_back(Edit{item->name, key::pinned, pins.empty() ? scene::Value() : scene::Value(pins)});
    }
};

}  // namespace

void draw_attachment(view::DrawList& list, const Context& context, Vec2d pointer) {
    const physics::BodyInfo* body = pick_body(context, pointer).body;
    if (!body) return;
    for (std::uint32_t i = body->points.first; body->points.count < 500 && i < body->points.end(); ++i)
        list.circle(context.camera.to_screen(context.frame.positions[i]), 2, palette::white);
    const Attachment middle =
        attachment_on(context, body, scene::mass_mean(context.frame, *body, context.frame.positions));
    list.circle(context.camera.to_screen(middle.at), 2, palette::white);
    ring(list, context.camera.to_screen(attachment_on(context, body, pointer).at));
}

NewGesture spring_gesture() { return std::make_unique<Join>(Link::spring); }
NewGesture rod_gesture() { return std::make_unique<Join>(Link::rod); }
NewGesture rope_gesture() { return std::make_unique<Join>(Link::rope); }
NewGesture pin_gesture() { return std::make_unique<Pin>(); }

}  // namespace wobble::sandbox
