// Whatever is dragged from one place to another: springs, rods, strings, beams, muscles and ropes.
#include <wobble/base/text.hpp>
#include <wobble/geometry/polygon.hpp>
#include <wobble/sandbox/tools/gesture.hpp>
#include <wobble/sandbox/tools/mounting.hpp>
#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/sandbox/tools/placing.hpp>
#include <wobble/scene/settings.hpp>
#include <wobble/view/scene_view.hpp>

namespace wobble::sandbox {
namespace {

using scene::Attachment;
using scene::Attachments;
using scene::Item;
using scene::Kind;

constexpr double node_mass = 0.2;      // kg
constexpr double beam_strength = 250;  // N: a truss of them carries a wooden car, but not ten
constexpr double steepest_road = 0.4;  // the sine of its slope

// kg: of the heavier end that is free to move, or else 1.
double load_on(const scene::Names& names, const Attachments& ends) {
    double mass = 0;
    for (const Attachment& end : ends)
        if (const Item* body = names.body(end.body).item; body != nullptr && !(*body)[key::pinned].flag())
            mass = std::max(mass, scene::Settings(names, *body).mass());
    return mass > 0 ? mass : 1;
}

bool reaches_scenery(const scene::Names& names, const Attachments& ends) {
    if (ends[0].on_world() || ends[1].on_world()) return true;
    for (const std::string& name : joined_to(names, {ends[0].body, ends[1].body}, [](const Item&) { return true; })) {
        const Item* const body = names.item(name, Kind::body);
        const auto is_on_world = [&](const Item* joint) {
            return !body_at(names, *joint, 0) || !body_at(names, *joint, 1);
        };
        if (body != nullptr && (body->has(key::pinned) || std::ranges::any_of(joints_on(names, *body), is_on_world)))
            return true;
    }
    return false;
}

// The straight rod or beam that passes under a place, and the nearest place on it.
std::optional<std::pair<std::string, Vec2d>> beam_under(const Context& context, Vec2d at) {
    const Item* const link = context.scene.find(pick(context, at).name);
    if (link == nullptr || link->kind != Kind::joint || !is_rigid_link(context.scene, *link) || link->has(key::over) ||
        link->has(key::angle))
        return std::nullopt;
    const auto [a, b] = ends_of(context.frame, *joint_named(context.frame, link->name));
    const float share = closest_on_segment(a, b, at.as<float>());
    if (context.camera.pixels(distance(a, b) * std::min(share, 1 - share)) < 10) return std::nullopt;
    return std::pair{link->name, lerp(a, b, share).as<double>()};
}

class Linking : public StillGesture {
public:
    explicit Linking(Link link) : link_(link) {}

    void release(const Context& context, Requests& requests) override {
        std::array spots{spot_at(context, path.front()), spot_at(context, path.back())};
        if (distance(spots[0].at, spots[1].at) < context.metres(5)) return click(context, spots[0], requests);
        // Where bodies overlap, the one behind may be the one that is meant.
        if (spots[0].top() == spots[1].top()) {
            Spot& deeper = spots[spots[1].bodies.size() > 1 ? 1 : 0];
            if (deeper.bodies.size() > 1) deeper.bodies.erase(deeper.bodies.begin());
        }
        if (const physics::BodyInfo* body = spots[0].top();
            body != nullptr && body == spots[1].top() && (body->rigid || link_ == Link::rope)) {
            requests.hint = "Drag on to another body, or into the open";
            return;
        }
        Work work(context);
        work.start_as_seen(std::vector{spots[0].top(), spots[1].top()});
        const Attachments ends{end_at(context, work, spots, 0), end_at(context, work, spots, 1)};
        const std::vector<std::string> wheels = pulleys_on_the_way(context, spots);
        if (!wheels.empty() && !work.refused()) {
            const Item string = Item{Kind::joint}
                                    .set(key::slack, true)
                                    .set(key::over, scene::Value::List(wheels.begin(), wheels.end()));
            const std::string name = work.add_joint("string", string, ends);
            return work.hand_in(requests, {{name}});
        }
        const std::string name = link_ == Link::rope ? add_rope(context, work, spots, ends)
                                                     : add_link(context, work, spots[1].at - spots[0].at, ends);
        work.hand_in(requests, {{name}});
    }

    void draw(view::DrawList& list, const Context& context) const override {
        const std::array spots{spot_at(context, path.front()), spot_at(context, path.back())};
        const Vec2f from = context.camera.to_screen(spots[0].at), to = context.camera.to_screen(spots[1].at);
        std::vector<Vec2f> route{from};
        for (const std::string& wheel : pulleys_on_the_way(context, spots))
            route.push_back(context.camera.to_screen(
                scene::box_of(context.frame, *body_named(context.frame, wheel)).centre().as<double>()));
        route.push_back(to);
        if (link_ == Link::spring || link_ == Link::muscle)
            view::draw_spring(list, from, to, distance(from, to), palette::accent);
        else
            list.polyline(route, {palette::accent, 3});
        for (const Spot& spot : spots) draw_spot(list, context, spot, false);
    }

private:
    // The discs that a string or a rope went out of its way to pass over.
    std::vector<std::string> pulleys_on_the_way(const Context& context, const std::array<Spot, 2>& spots) const {
        std::vector<std::pair<std::ptrdiff_t, std::string>> met;
        for (const physics::BodyInfo& body : context.frame.topology->bodies) {
            if ((link_ != Link::string && link_ != Link::rope) || !body.is_disc || &body == spots[0].top() ||
                &body == spots[1].top() || item_of(context, body) == nullptr)
                continue;
            const Vec2d centre = context.frame.positions[body.points.first].as<double>();
            const double reach = body.radius + context.metres(12);
            const auto passes = [&](Vec2d a, Vec2d b) {
                return distance(centre, lerp(a, b, closest_on_segment(a, b, centre))) < reach;
            };
            if (const auto at = std::ranges::adjacent_find(path, passes);
                at != path.end() && !passes(spots[0].at, spots[1].at) && !pivots_at(context, centre).empty())
                met.emplace_back(at - path.begin(), context.frame.labels->find(body)->name);
        }
        std::ranges::sort(met);
        std::vector<std::string> names(met.size());
        std::ranges::transform(met, names.begin(), [](const auto& each) { return each.second; });
        return names;
    }

    // A rod of no length is a hinge.
    void click(const Context& context, const Spot& spot, Requests& requests) const {
        if (link_ == Link::rod && spot.bodies.size() > 1) return join_at(context, spot, "hinge", requests);
        if (const Pick clicked = pick(context, path.front()))
            requests.select = {{clicked.name}};
        else
            requests.hint = "Drag from one body or place to another";
    }

    // In the open, a beam or a muscle ends on a free node, and any other link on the world or else on a new bob.
    Attachment end_at(const Context& context, Work& work, const std::array<Spot, 2>& spots, std::size_t end) const {
        const Spot& spot = spots[end];
        if (spot.top() != nullptr || link_ == Link::rope) return work.attachment(spot.top(), spot.at);
        // A joint needs one body, so a span from bank to bank ends on a pinned node.
        if (link_ == Link::beam && end == 1 && spot.on_scenery && spots[0].on_scenery && spots[0].top() == nullptr) {
            Attachment node = add_node(context, work, spot.at);
            work.set(node.body, key::pinned, true);
            return node;
        }
        if (link_ == Link::beam || link_ == Link::muscle)
            return spot.on_scenery ? Attachment{.place = spot.at} : add_node(context, work, spot.at);
        const bool is_bob =
            spots[1 - end].top() == nullptr && end == (spots[1].on_scenery && !spots[0].on_scenery ? 0U : 1U);
        if (!is_bob) return {.place = spot.at};
        return {work.add("bob", new_body(work.scene(), "point")
                                    .set(key::at, spot.at)
                                    .set(key::radius, context.camera.round_length(10))
                                    .set(key::mass, 1))};
    }

    // One that falls on a beam parts it in two.
    static Attachment add_node(const Context& context, Work& work, Vec2d at) {
        const auto beam = beam_under(context, at);
        const auto add = [&](Vec2d place) {
            return Attachment{work.add("node", Item{Kind::body}
                                                   .set(key::shape, "point")
                                                   .set(key::at, scene::neat(place))
                                                   .set(key::radius, context.camera.round_length(4))
                                                   .set(key::mass, node_mass)
                                                   .set(key::friction, 1)
                                                   .set(key::collides, "scenery")
                                                   .set(key::color, "grey"))};
        };
        if (!beam) return add(at);
        const auto [first, second] = scene::Layout(work.scene()).ends(*work.scene().find(beam->first));
        work.start_as_seen(scene::ItemNames{first.body, second.body});
        const Attachment node = add(beam->second);
        const scene::Layout layout(work.scene());
        const auto half = [&](const Attachments& ends) {
            return layout.attached(*layout.scene().find(beam->first), ends)
                .set(key::length, scene::neat(distance(layout.in_world(ends[0]), layout.in_world(ends[1]))));
        };
        work.put(half({first, node}));
        work.add("beam", half({node, second}));
        return node;
    }

    std::string add_link(const Context& context, Work& work, Vec2d span, const Attachments& ends) const {
        constexpr const char* stems[] = {"spring", "rod", "string", "beam", "muscle"};
        if (ends[0].on_world() && ends[1].on_world())
            return work.refuse("Both ends are on the scenery. End it in the open, or on a body."), "";
        const scene::Layout layout(work.scene());
        const double mass = load_on(layout.names(), ends), seen = length(span),
                     written = distance(layout.in_world(ends[0]), layout.in_world(ends[1]));
        // Tidying must not leave a rod fighting the places that its bodies start at.
        Item link = Item{Kind::joint}.set(key::length,
                                          scene::neat(std::abs(written - seen) < context.metres(2) ? written : seen));
        if (link_ == Link::string) link.set(key::slack, true);
        // Stiff enough to hold the heavier end at a sag of about 8 cm, and lightly damped.
        if (link_ == Link::spring)
            link.set(key::stiffness, to_figures(120 * mass, 2)).set(key::damping, to_figures(0.8 * mass, 2));
        if (link_ == Link::beam) {
            // A loose frame, such as a creature's, would shatter on its first landing.
            if (reaches_scenery(layout.names(), ends)) link.set(key::break_force, beam_strength);
            if (context.brush.road == "always" ||
                (context.brush.road != "never" && std::abs(span.y) < steepest_road * seen))
                link.set(key::width, 2 * context.camera.round_length(4))
                    .set(key::friction, 0.8)
                    .set(key::color, "brown");
        }
        if (link_ == Link::muscle) {
            // Each new one beats a quarter of a cycle after the last, which is what makes a gait.
            const auto earlier = std::ranges::count_if(
                work.scene().all(Kind::joint), [](const Item* joint) { return joint->has(key::drive_amplitude); });
            link.set(key::stiffness, to_figures(1500 * mass, 2))
                .set(key::damping, to_figures(20 * mass, 2))
                .set(key::drive_amplitude, to_figures(0.15 * seen, 2))
                .set(key::drive_frequency, 2)
                .set(key::drive_phase, std::remainder(-90.0 * static_cast<double>(earlier), 360) + 0.0)
                .set(key::color, "pink");
        }
        return work.add_joint(stems[static_cast<std::size_t>(link_)], std::move(link), ends);
    }

    // It is tied to whatever its ends are on. In the open, the first end is pinned, and so is the second with Shift.
    std::string add_rope(const Context& context, Work& work, const std::array<Spot, 2>& spots,
                         const Attachments& ends) const {
        const view::Camera& camera = context.camera;
        const std::array places{tidy(spots[0].at, camera), tidy(spots[1].at, camera)};
        Item rope = new_body(work.scene(), "rope").set(key::from, places[0]).set(key::to, places[1]);
        rope.set(key::segments, std::clamp(std::round(distance(places[0], places[1]) * camera.scale / 14), 3.0, 60.0));
        rope.set(key::mass, to_figures(std::max(0.1, 0.25 * load_on(work.scene(), ends)), 2));
        scene::Value::List pins;
        if (ends[0].on_world()) pins.emplace_back(0);
        if (ends[1].on_world() && (shift || !ends[0].on_world() || spots[1].on_scenery)) pins.emplace_back(-1);
        if (!pins.empty()) rope.set(key::pinned, pins);
        work.put(rope);
        for (std::size_t end = 0; end < 2; ++end)
            if (!ends[end].on_world())
                work.add_joint("knot", Item{Kind::joint}.set(key::length, 0),
                               {ends[end], Attachment{rope.name, places[end]}});
        return rope.name;
    }

    Link link_;
};

}  // namespace

NewGesture link_gesture(Link link) { return std::make_unique<Linking>(link); }

}  // namespace wobble::sandbox
