#include <wobble/sandbox/tools/picking.hpp>

#include <unordered_set>

#include <wobble/geometry/polygon.hpp>
#include <wobble/sandbox/tools/markers.hpp>
#include <wobble/scene/names.hpp>
#include <wobble/view/scene_view.hpp>

namespace wobble::sandbox {
namespace {

using physics::BodyInfo;
using scene::Frame;
using NameSet = std::unordered_set<std::string_view>;

constexpr double reach_pixels = 8;

double gap_to_segment(Vec2f a, Vec2f b, Vec2f at) { return distance(at, lerp(a, b, closest_on_segment(a, b, at))); }

// Where a click takes hold of a joint.
std::vector<Vec2f> grip_of(const Context& context, const physics::JointInfo& joint) {
    const std::vector<Vec2f> route = context.camera.to_screen(route_of(context.frame, joint));
    const physics::JointKind kind = kind_of(context.frame, joint);
    if (kind == physics::JointKind::slider) return view::rail_of(context.frame, joint, context.camera);
    if (kind != physics::JointKind::gear) return route;
    // Where its wheels meet, and not at their axles.
    const auto radius = [&](int end) {
        return context.frame.topology->bodies[owner_of(context.frame, joint.ends[end])].radius;
    };
    const float share = radius(0) > 0 && radius(1) > 0 ? radius(0) / (radius(0) + radius(1)) : 0.5F;
    return {lerp(route[0], route[1], share - 0.1F), lerp(route[0], route[1], share + 0.1F)};
}

// A hinge or a weld is a small mark, so it comes before any line that runs through it.
Pick pick_joint(const Context& context, Vec2d at, double reach) {
    const Frame& frame = context.frame;
    Pick best;
    for (std::uint32_t i = frame.topology->links.first; i < frame.topology->links.end(); ++i) {
        const physics::JointInfo& joint = frame.topology->joints[i];
        const physics::JointKind kind = kind_of(frame, joint);
        const bool is_mark = kind == physics::JointKind::hinge || kind == physics::JointKind::weld;
        const std::vector<Vec2f> grip = grip_of(context, joint);
        for (std::size_t leg = 1; leg < grip.size(); ++leg) {
            double gap = gap_to_segment(grip[leg - 1], grip[leg], context.camera.to_screen(at));
            if (is_mark && gap < reach_pixels) gap -= reach_pixels;
            const scene::JointLabel* label = gap < reach ? frame.labels->find(joint.id) : nullptr;
            if (!label) continue;
            best = {label->name};
            reach = gap;
        }
    }
    return best;
}

// Calls visit(name, box) for each fluid, sensor, spawner, force and label, from the back to the front.
template <class Visit>
void for_each_region(const Context& context, Visit visit) {
    const Frame& frame = context.frame;
    for (const physics::FluidInfo& fluid : frame.topology->fluids)
        if (const scene::FluidLabel* label = frame.labels->find(fluid.id)) visit(label->name, fluid.box);
    for (const physics::SensorInfo& sensor : frame.topology->sensors)
        if (const scene::SensorLabel* label = frame.labels->find(sensor.id))
            visit(label->name, sensor.box.grown(4 / context.camera.scale));
    for (const Marker& marker : markers_of(context))
        visit(marker.name, Aabbd{marker.at, marker.at}.grown(context.metres(12)));
    for (const scene::Caption& caption : frame.labels->captions) {
        const Vec2d half = view::measure_text(caption.text, {.size = 15}).as<double>() / (2 * context.camera.scale);
        if (const std::optional<Vec2d> at = view::caption_place(frame, caption))
            visit(caption.name, Aabbd{*at - half, *at + half});
    }
}

template <class Visit>
void for_each_solid(const Frame& frame, Visit visit) {
    for (std::size_t i = 0; i < frame.solids.size(); ++i)
        if (const scene::SolidLabel* label = frame.labels->find(frame.topology->solids[i].id)) visit(label->name, i);
}

}  // namespace

double gap_to(const Frame& frame, const BodyInfo& body, Vec2d at) {
    if (body.outline.count >= 3 && contains<double>(outline_of(frame, body), at)) return 0;
    double gap = distance(frame.positions[body.points.first].as<double>(), at);
    for (std::uint32_t i = body.joints.first; !body.is_disc && i < body.joints.end(); ++i) {
        const auto [a, b] = frame.topology->joints[i].ends;
        gap = std::min(gap, gap_to_segment(frame.positions[a], frame.positions[b], at.as<float>()));
    }
    return std::max(gap - body.radius, 0.0);
}

Pick pick_body(const Context& context, Vec2d at) {
    const Frame& frame = context.frame;
    const double reach = reach_pixels / context.camera.scale;
    Pick best;
    double least = reach;
    for (const BodyInfo& body : frame.topology->bodies) {
        const Aabbf box = scene::box_of(frame, body);
        if (!box.grown(static_cast<float>(reach)).contains(at.as<float>())) continue;
        // A lone point is drawn on top, and is hard to hit.
        const double gap = gap_to(frame, body, at) - (body.points.count == 1 ? 0.7 * reach : 0);
        const scene::BodyLabel* label = frame.labels->find(body);
        if (gap > least || !label) continue;
        best = {label->name, &body};
        least = gap;
    }
    return best;
}

Pick pick(const Context& context, Vec2d at) {
    const Pick body = pick_body(context, at);
    if (body && body.body->points.count == 1) return body;
    const bool inside = body && gap_to(context.frame, *body.body, at) == 0;
    const Pick joint = pick_joint(context, at, inside ? 4 : reach_pixels);
    if (body && !joint) return body;
    Pick found = joint;
    for_each_region(context, [&](const std::string& name, const Aabbd& box) {
        if (!joint && box.contains(at)) found = {name};
    });
    const scene::Item* const region = context.scene.find(found.name);
    for_each_solid(context.frame, [&](const std::string& name, std::size_t index) {
        if (region != nullptr && region->kind != scene::Kind::fluid) return;
        for (const auto& outline : view::solid_outlines(context.frame, index))
            if (contains<double>(outline, at) || distance(nearest_on(outline, at), at) < context.metres(4))
                found = {name};
    });
    return found;
}

std::vector<std::string> pick_all(const Context& context, const Aabbd& box) {
    const Frame& frame = context.frame;
    std::vector<std::string> names;
    for (const BodyInfo& body : frame.topology->bodies) {
        const scene::BodyLabel* label = frame.labels->find(body);
        if (label && box.contains(scene::mass_mean(frame, body, frame.positions))) names.push_back(label->name);
    }
    for (std::uint32_t i = frame.topology->links.first; i < frame.topology->links.end(); ++i) {
        const auto [a, b] = ends_of(frame, frame.topology->joints[i]);
        const scene::JointLabel* label = frame.labels->find(frame.topology->joints[i].id);
        if (label && box.contains(a.as<double>()) && box.contains(b.as<double>())) names.push_back(label->name);
    }
    for_each_solid(frame, [&](const std::string& name, std::size_t index) {
        Aabbd whole;
        for (const auto& outline : view::solid_outlines(frame, index)) whole.include(bounds<double>(outline));
        if (box.contains(whole)) names.push_back(name);
    });
    for_each_region(context, [&](const std::string& name, const Aabbd& whole) {
        if (box.contains(whole)) names.push_back(name);
    });
    return names;
}

Vec2d nearest_on(std::span<const Vec2d> outline, Vec2d at) {
    Vec2d nearest{physics::never, physics::never};
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2d a = outline[i], b = outline[(i + 1) % outline.size()], p = lerp(a, b, closest_on_segment(a, b, at));
        if (length_squared(p - at) < length_squared(nearest - at)) nearest = p;
    }
    return nearest;
}

const physics::JointInfo* joint_named(const Frame& frame, std::string_view name) {
    const scene::JointLabel* label = frame.labels->joint(name);
    const auto index = label ? scene::index_of(frame, label->id) : std::nullopt;
    return index ? &frame.topology->joints[*index] : nullptr;
}

std::vector<std::string> with_assembly(const scene::Scene& scene, const std::string& name) {
    const scene::Item* const item =
        scene.find(name) != nullptr ? scene.find(name) : scene::Names(scene).body(name).item;
    if (item == nullptr || !item->has(key::assembly)) return {name};
    std::vector<std::string> names;
    for (const scene::Item* other : scene.items())
        if ((*other)[key::assembly] == (*item)[key::assembly]) names.push_back(other->name);
    return names;
}

std::vector<std::string> after_click(const Context& context, const std::string& name, bool shift) {
    std::vector<std::string> names = shift ? context.selection : std::vector<std::string>();
    if (name.empty()) return names;
    const std::vector<std::string> whole = with_assembly(context.scene, name);
    const bool is_within =
        std::ranges::any_of(whole, [&](const std::string& each) { return context.is_selected(each); });
    if (!is_within)
        names.insert(names.end(), whole.begin(), whole.end());
    else if (std::erase(names, name) == 0)
        names.push_back(name);
    return names;
}

std::size_t nearest_point(const Frame& frame, const BodyInfo& body, Vec2d at) {
    const auto first = frame.positions.begin() + body.points.first;
    const auto nearer = [&](Vec2f a, Vec2f b) { return distance(a.as<double>(), at) < distance(b.as<double>(), at); };
    return static_cast<std::size_t>(std::min_element(first, first + body.points.count, nearer) -
                                    frame.positions.begin());
}

const BodyInfo* body_named(const Frame& frame, std::string_view name) {
    const scene::BodyLabel* label = frame.labels->body(name);
    const auto index = label ? scene::index_of(frame, label->id) : std::nullopt;
    return index ? &frame.topology->bodies[*index] : nullptr;
}

BodiesByName bodies_by_name(const Frame& frame) {
    BodiesByName bodies;
    for (const BodyInfo& body : frame.topology->bodies)
        if (const scene::BodyLabel* label = frame.labels->find(body.id)) bodies[label->name] = &body;
    return bodies;
}

std::vector<std::string> items_of(const Frame& frame, const std::vector<std::string>& names) {
    std::unordered_map<std::string_view, std::string_view> item_of;
    for (const std::string& name : names) item_of.emplace(name, name);
    for (const scene::BodyLabel& label : frame.labels->bodies)
        if (const auto found = item_of.find(label.name); found != item_of.end()) found->second = label.item;
    std::vector<std::string> items;
    NameSet seen;
    for (const std::string& name : names)
        if (seen.insert(item_of[name]).second) items.emplace_back(item_of[name]);
    return items;
}

void highlight(view::DrawList& list, const Context& context, const std::vector<std::string>& names,
               view::Stroke stroke) {
    if (names.empty()) return;
    const Frame& frame = context.frame;
    const NameSet wanted(names.begin(), names.end());
    for (const BodyInfo& body : frame.topology->bodies) {
        const scene::BodyLabel* label = frame.labels->find(body);
        if (label &&
            (wanted.contains(label->name) || wanted.contains(label->item) || wanted.contains(label->material))) {
            const bool strands =
                body.outline.count == 0 && body.points.count > 1 && !body.is_disc;  // whose colour must still show
            view::trace_body(list, frame, body, context.camera,
                             strands ? view::Stroke{stroke.color.faded(0.22F), 7} : stroke);
        }
    }
    for (std::uint32_t i = frame.topology->links.first; i < frame.topology->links.end(); ++i) {
        const scene::JointLabel* label = frame.labels->find(frame.topology->joints[i].id);
        if (!label || !wanted.contains(label->name)) continue;
        const std::vector<Vec2f> grip = grip_of(context, frame.topology->joints[i]);
        list.polyline(grip, {stroke.color.faded(0.25F), 14});
        for (const Vec2f end : context.camera.to_screen(std::vector{ends_of(frame, frame.topology->joints[i])[0],
                                                                    ends_of(frame, frame.topology->joints[i])[1]}))
            list.circle(end, 7, {}, stroke);
    }
    for_each_solid(frame, [&](const std::string& name, std::size_t index) {
        if (!wanted.contains(name)) return;
        for (const auto& outline : view::solid_outlines(frame, index))
            list.polygon(context.camera.to_screen(outline), {}, stroke);
    });
    for_each_region(context, [&](const std::string& name, const Aabbd& box) {
        const Vec2f a = context.camera.to_screen(box.low), b = context.camera.to_screen(box.high);
        if (wanted.contains(name)) list.rect({min_each(a, b), max_each(a, b)}, {}, 0, stroke);
    });
}

}  // namespace wobble::sandbox
