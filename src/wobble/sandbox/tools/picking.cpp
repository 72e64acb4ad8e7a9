#include <wobble/sandbox/tools/picking.hpp>

#include <unordered_set>

#include <wobble/geometry/polygon.hpp>
#include <wobble/view/scene_view.hpp>

namespace wobble::sandbox {
namespace {

using physics::BodyInfo;
using scene::Frame;
using NameSet = std::unordered_set<std::string_view>;

constexpr double reach_pixels = 8;

double gap_to(Vec2f a, Vec2f b, Vec2f at) { return distance(at, lerp(a, b, closest_on_segment(a, b, at))); }

// 0 inside it.
double gap_to(const Frame& frame, const BodyInfo& body, Vec2d at) {
    if (body.outline.count >= 3 && contains<double>(outline_of(frame, body), at)) return 0;
    double gap = distance(frame.positions[body.points.first].as<double>(), at);
    for (std::uint32_t i = body.joints.first; i < body.joints.end(); ++i) {
        const auto [a, b] = frame.topology->joints[i].ends;
        gap = std::min(gap, gap_to(frame.positions[a], frame.positions[b], at.as<float>()));
    }
    return std::max(gap - body.radius, 0.0);
}

Pick pick_joint(const Context& context, Vec2d at) {
    const Frame& frame = context.frame;
    Pick best;
    double least = reach_pixels / context.camera.scale;
    for (std::uint32_t i = frame.topology->links.first; i < frame.topology->links.end(); ++i) {
        const physics::JointInfo& joint = frame.topology->joints[i];
        std::vector<Vec2f> route = route_of(frame, joint);
        // A gear is picked where its wheels meet, and not at their axles.
        if (kind_of(frame, joint) == physics::JointKind::gear)
            route = {lerp(route[0], route[1], 0.2F), lerp(route[0], route[1], 0.8F)};
        for (std::size_t leg = 1; leg < route.size(); ++leg) {
            const double gap = gap_to(route[leg - 1], route[leg], at.as<float>());
            const scene::JointLabel* label = gap < least ? frame.labels->find(joint.id) : nullptr;
            if (!label) continue;
            best = {label->name};
            least = gap;
        }
    }
    return best;
}

// Calls visit(name, box) for each fluid, sensor and label, from the back to the front.
template <class Visit>
void for_each_region(const Context& context, Visit visit) {
    const Frame& frame = context.frame;
    for (const physics::FluidInfo& fluid : frame.topology->fluids)
        if (const scene::FluidLabel* label = frame.labels->find(fluid.id)) visit(label->name, fluid.box);
    for (const physics::SensorInfo& sensor : frame.topology->sensors)
        if (const scene::SensorLabel* label = frame.labels->find(sensor.id))
            visit(label->name, sensor.box.grown(4 / context.camera.scale));
    for (const scene::Caption& caption : frame.labels->captions) {
        const Vec2d half = view::measure_text(caption.text, {.size = 15}).as<double>() / (2 * context.camera.scale);
        if (const std::optional<Vec2d> at = view::caption_place(frame, caption))
            visit(caption.name, Aabbd{*at - half, *at + half});
    }
}

bool is_pivot(const Frame& frame, const std::string& joint) {
    const physics::JointKind kind =
        kind_of(frame, frame.topology->joints[*scene::index_of(frame, frame.labels->joint(joint)->id)]);
    return kind == physics::JointKind::hinge || kind == physics::JointKind::weld;
}

template <class Visit>
void for_each_solid(const Frame& frame, Visit visit) {
    for (std::size_t i = 0; i < frame.solids.size(); ++i)
        if (const scene::SolidLabel* label = frame.labels->find(frame.topology->solids[i].id)) visit(label->name, i);
}

}  // namespace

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
    const Pick body = pick_body(context, at), joint = pick_joint(context, at);
    const bool inside = body && (body.body->points.count == 1 || gap_to(context.frame, *body.body, at) == 0);
    if (joint && is_pivot(context.frame, joint.name) && !(body && body.body->points.count == 1)) return joint;
    if (inside || (body && !joint)) return body;
    Pick found = joint;
    for_each_region(context, [&](const std::string& name, const Aabbd& box) {
        if (!joint && box.contains(at)) found = {name};
    });
    for_each_solid(context.frame, [&](const std::string& name, std::size_t index) {
        if (joint) return;
        for (const auto& outline : view::solid_outlines(context.frame, index))
            if (contains<double>(outline, at)) found = {name};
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
        const std::vector<Vec2f> route = context.camera.to_screen(route_of(frame, frame.topology->joints[i]));
        list.polyline(route, {stroke.color.faded(0.25F), 14});
        for (const Vec2f end : {route.front(), route.back()}) list.circle(end, 6, {}, stroke);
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
