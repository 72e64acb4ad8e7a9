// Hinges, axles, welds, sliders and pins.
#include <wobble/base/text.hpp>
#include <wobble/sandbox/drives.hpp>
#include <wobble/sandbox/tools/gesture.hpp>
#include <wobble/sandbox/tools/mounting.hpp>
#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/sandbox/tools/placing.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/settings.hpp>

namespace wobble::sandbox {
namespace {

using physics::BodyInfo;
using scene::Attachment;
using scene::Item;
using scene::Kind;

Item joint_of(const char* kind) { return Item{Kind::joint}.set(key::kind, kind); }

// What is behind the wheel's centre; failing that, what it overlaps; or else null, for the world.
const BodyInfo* chassis_for(const Context& context, const BodyInfo& wheel, Vec2d hub) {
    for (const BodyInfo* body : bodies_at(context, hub))
        if (body != &wheel) return body;
    for (const BodyInfo& body : context.frame.topology->bodies)
        if (&body != &wheel && body.outline.count >= 3 && !hub_of(context, body) && item_of(context, body) != nullptr &&
            overlap(context.frame, wheel, body))
            return &body;
    return nullptr;
}

// A light hub slides up and down on a spring, and the wheel turns on that. Half the chassis sinks it a fifth of the
// wheel's radius.
Attachment add_suspension(Work& work, const scene::Attachments& ends, double radius) {
    const scene::Layout layout(work.scene());
    const auto mass = [&](const Attachment& end) { return scene::Settings(layout.names(), *layout.item(end)).mass(); };
    const double load = mass(ends[0]) / 2, stiffness = load * standard_gravity / (0.2 * radius);
    const Attachment hub{work.add("hub", Item{Kind::body}
                                             .set(key::shape, "disc")
                                             .set(key::at, scene::neat(layout.in_world(ends[1])))
                                             .set(key::radius, to_figures(radius / 5, 2))
                                             .set(key::mass, to_figures(mass(ends[1]) / 4, 2))
                                             .set(key::collides, false)
                                             .set(key::color, "grey"))};
    const double travel = to_figures(0.6 * radius, 2);
    work.add_joint("suspension",
                   joint_of("slider")
                       .set(key::axis, Vec2d{0, -1})
                       .set(key::limits, Vec2d{-travel, travel / 2})
                       .set(key::stiffness, to_figures(stiffness, 2))
                       .set(key::damping, to_figures(0.7 * std::sqrt(stiffness * load), 2)),
                   {ends[0], hub});
    return hub;
}

// A soft wheel is pumped up for its load, unless the user has chosen its softness.
void inflate(Work& work, const scene::Attachments& ends) {
    const scene::Layout layout(work.scene());
    const auto mass = [&](const Attachment& end) { return scene::Settings(layout.names(), *layout.item(end)).mass(); };
    const Item wheel = *layout.item(ends[1]);
    if (wheel.variety() != "blob" || wheel[key::material].text() != "jelly" || wheel.has(key::firmness)) return;
    work.put(Item(wheel)
                 .set(key::firmness, to_figures(std::min(5 * (1 + mass(ends[0]) / (2 * mass(ends[1]))), 50.0), 2))
                 .set(key::settle, 30));
}

class Pivoting : public StillGesture {
public:
    explicit Pivoting(Pivot pivot) : pivot_(pivot) {}

    void release(const Context& context, Requests& requests) override {
        const Spot spot =
            spot_at(context, pivot_ == Pivot::slider || pivot_ == Pivot::axle ? path.front() : path.back());
        if (spot.bodies.empty())
            requests.hint = pivot_ == Pivot::axle ? "Click a disc or a blob" : "Begin on a body";
        else if (pivot_ == Pivot::axle)
            add_axle(context, spot, requests);
        else if (pivot_ == Pivot::slider)
            add_slider(context, spot, requests);
        else if (pivot_ == Pivot::pin)
            pin(context, spot, requests);
        else
            join_at(context, spot, pivot_ == Pivot::hinge ? "hinge" : "weld", requests);
    }

    void draw(view::DrawList& list, const Context& context) const override {
        const bool is_dragged_out = pivot_ == Pivot::slider || pivot_ == Pivot::axle;
        const Spot spot = spot_at(context, is_dragged_out ? path.front() : path.back());
        draw_spot(list, context, spot, true);
        if (!dragged || !is_dragged_out) return;
        const Vec2d reach =
            pivot_ == Pivot::axle ? path.back() - spot.at : axis(context) * distance(path.front(), path.back());
        list.line(context.camera.to_screen(pivot_ == Pivot::axle ? spot.at : spot.at - reach),
                  context.camera.to_screen(spot.at + reach), {palette::accent, 2, 5});
    }

private:
    // A hand that is nearly level or upright means to be.
    Vec2d axis(const Context& context) const {
        const Vec2d span = path.back() - path.front();
        const double angle = dragged ? snapped_angle(std::atan2(span.y, span.x) / scene::degree, context) : 0;
        return scene::neat(
            scene::Pose{{}, std::abs(std::remainder(angle, 90)) < 8 ? 90 * std::round(angle / 90) : angle}({1, 0}));
    }

    void add_slider(const Context& context, const Spot& spot, Requests& requests) const {
        Work work(context);
        work.start_as_seen(spot.bodies);
        const Attachment end = work.attachment(spot.top(), spot.at);
        const std::string name = work.add_joint("slider", joint_of("slider").set(key::axis, axis(context)),
                                                pivot_on(work, spot.bodies.size() > 1 ? spot.bodies[1] : nullptr, end));
        untangle(work, end.body);
        work.hand_in(requests, {{name}});
    }

    // A drag from the wheel says which body it goes on.
    void add_axle(const Context& context, const Spot& spot, Requests& requests) const {
        const auto round =
            std::ranges::find_if(spot.bodies, [&](const BodyInfo* body) { return hub_of(context, *body).has_value(); });
        const BodyInfo& wheel = round != spot.bodies.end() ? **round : *spot.top();
        const Vec2d centre = scene::mass_mean(context.frame, wheel, context.frame.positions);
        if (const scene::Items there = pivots_at(context, centre); !there.empty()) {
            requests.select = {{there.back()->name}};
            return;
        }
        const BodyInfo* chassis = chassis_for(context, wheel, centre);
        for (const BodyInfo* body : dragged ? bodies_at(context, path.back()) : std::vector<const BodyInfo*>())
            if (body != &wheel) chassis = body;
        Work work(context);
        work.start_as_seen(std::vector{&wheel, chassis});
        scene::Attachments ends = pivot_on(work, chassis, work.attachment(&wheel, centre));
        if (chassis != nullptr && !work.refused()) inflate(work, ends);
        if (chassis != nullptr && context.brush.suspension && !work.refused())
            ends[0] = add_suspension(work, ends, scene::box_of(context.frame, wheel).size().y / 2);
        const std::string name = work.add_joint("axle", joint_of("hinge"), ends);
        untangle(work, ends[1].body);
        work.hand_in(requests, {{name}});
    }

    // One of a body's points is pinned by its index, and any other place is hinged to the world.
    static void pin(const Context& context, const Spot& spot, Requests& requests) {
        Work work(context);
        for (const Item* pivot : pivots_at(context, spot.at))
            if (pivot->variety() == "hinge" && std::ranges::count((*pivot)[key::ends].texts(), "world") > 0)
                return work.erase(pivot->name), work.hand_in(requests);
        work.start_as_seen(std::vector{spot.top()});
        const Attachment end = work.attachment(spot.top(), spot.at);
        if (work.refused()) return work.hand_in(requests);
        const scene::Layout layout(work.scene());
        const Item& body = *layout.item(end);
        const std::optional<int> point = layout.point_at(end);
        if (!point || body.has(key::pinned_within) || body.has(key::repeat_count)) {
            work.add_joint("pin", joint_of("hinge"), pivot_on(work, nullptr, end));
            return work.hand_in(requests);
        }
        const int count = static_cast<int>(layout.shape(body).points.size());
        std::vector<int> pins = scene::point_indices(body[key::pinned], count);
        for (int i = 0; body[key::pinned].flag() && i < count; ++i) pins.push_back(i);
        if (std::erase(pins, *point) == 0) pins.push_back(*point);
        work.set(body.name, key::pinned, pins.empty() ? scene::Value() : scene::Value(pins));
        work.hand_in(requests);
    }

    Pivot pivot_;
};

}  // namespace

NewGesture pivot_gesture(Pivot pivot) { return std::make_unique<Pivoting>(pivot); }

}  // namespace wobble::sandbox
