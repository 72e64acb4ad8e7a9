// Gear wheels, and the joints that turn one by another.
#include <fmt/format.h>

#include <wobble/sandbox/tools/gesture.hpp>
#include <wobble/sandbox/tools/mounting.hpp>
#include <wobble/sandbox/tools/placing.hpp>
#include <wobble/scene/body_shape.hpp>

namespace wobble::sandbox {
namespace {

using physics::BodyInfo;
using scene::Attachment;
using scene::Item;
using scene::Kind;

constexpr double radius_a_tooth = 3.6;  // px, in a wheel that meshes with no other
constexpr double usual_radius = 50;     // px
constexpr double fewest_teeth = 6;

struct Wheel {
    Vec2d centre;
    double radius = 0, teeth = 0;
    double angle = 0;  // degrees
    const BodyInfo* meshes_with = nullptr;
};

const BodyInfo* disc_at(const Context& context, Vec2d at) {
    const std::vector<const BodyInfo*> bodies = bodies_at(context, at);
    const auto found = std::ranges::find_if(bodies, &BodyInfo::is_disc);
    return found != bodies.end() ? *found : nullptr;
}

// Teeth of the same pitch as the other's, with a gap facing each of those that comes round.
Wheel meshed(const Context& context, const BodyInfo& other, Vec2d centre) {
    const Item& item = *item_of(context, other);
    const double radius = item[key::radius].number(), teeth = item[key::teeth].number();
    const Vec2d hub = *hub_of(context, other), apart = centre - hub;
    Wheel wheel{.teeth = std::clamp(std::round((length(apart) - radius) * teeth / radius), fewest_teeth, 400.0),
                .meshes_with = &other};
    wheel.radius = scene::neat(radius * wheel.teeth / teeth);
    wheel.centre = scene::neat(hub + normalized(apart) * (radius + wheel.radius));
    const double bearing = std::atan2(apart.y, apart.x) / scene::degree;
    const double turned =
        context.frame.bodies[static_cast<std::size_t>(&other - context.frame.topology->bodies.data())].angle /
        scene::degree;
    const double pitch = 360 / wheel.teeth;
    wheel.angle =
        std::round(100 * std::remainder(bearing + 180 - (0.5 - (bearing - turned) * teeth / 360) * pitch, pitch)) / 100;
    return wheel;
}

class Gearing : public StillGesture {
public:
    void release(const Context& context, Requests& requests) override {
        Work work(context);
        if (const auto [first, second] = pair(context); second != nullptr) {
            work.start_as_seen(std::vector{first, second});
            for (const BodyInfo* disc : {first, second}) mount(context, work, *disc);
            const bool touch =
                distance(*hub_of(context, *first), *hub_of(context, *second)) < 1.05 * (first->radius + second->radius);
            const std::string name = couple(work, work.attachment(first, *hub_of(context, *first)),
                                            work.attachment(second, *hub_of(context, *second)), touch);
            return work.hand_in(requests, {{name}});
        }
        const Wheel wheel = sketch(context);
        const std::vector<const BodyInfo*> behind = bodies_at(context, wheel.centre);
        const BodyInfo* const base = behind.empty() ? nullptr : behind.front();
        work.start_as_seen(std::vector{base, wheel.meshes_with});
        Item disc = new_body(work.scene(), "disc")
                        .set(key::at, wheel.centre)
                        .set(key::radius, wheel.radius)
                        .set(key::teeth, wheel.teeth);
        if (wheel.angle != 0) disc.set(key::angle, wheel.angle);
        const Attachment gear{work.add("gear", std::move(disc))};
        // On another wheel's own axle, the two turn as one.
        const bool is_compound =
            base != nullptr && base->is_disc && distance(*hub_of(context, *base), wheel.centre) < context.metres(1);
        const std::string axle = work.add_joint(is_compound ? "weld" : "axle",
                                                Item{Kind::joint}.set(key::kind, is_compound ? "weld" : "hinge"),
                                                pivot_on(work, base, gear));
        if (is_compound) work.pass_through_each_other({item_of(context, *base)->name, gear.body});
        if (wheel.meshes_with != nullptr)
            couple(work, work.attachment(wheel.meshes_with, *hub_of(context, *wheel.meshes_with)), gear, true);
        untangle(work, gear.body);
        work.hand_in(requests, {{axle}});
    }

    void draw(view::DrawList& list, const Context& context) const override {
        const view::Camera& camera = context.camera;
        if (const auto [first, second] = pair(context); second != nullptr)
            return list.line(camera.to_screen(*hub_of(context, *first)), camera.to_screen(*hub_of(context, *second)),
                             {palette::accent, 3, 6});
        const Wheel wheel = sketch(context);
        list.circle(camera.to_screen(wheel.centre), camera.pixels(wheel.radius), sketch_fill(),
                    {wheel.meshes_with != nullptr ? palette::good : palette::accent, 2, 5});
        list.text(fmt::format("{} teeth{}", wheel.teeth, wheel.meshes_with != nullptr ? ", in mesh" : ""),
                  camera.to_screen(path.back()) + Vec2f{14, 14}, {.size = 12, .tabular = true});
    }

private:
    // The two discs that the drag runs between, or else a null second.
    std::array<const BodyInfo*, 2> pair(const Context& context) const {
        const BodyInfo *const first = disc_at(context, path.front()), *const second = disc_at(context, path.back());
        return {first, first != nullptr && second != first ? second : nullptr};
    }

    // It meshes with the gear whose rim it comes nearest to reaching.
    Wheel sketch(const Context& context) const {
        const Vec2d centre = spot_at(context, path.front()).at;
        const double drawn = dragged ? distance(path.front(), path.back()) : context.metres(usual_radius);
        const double teeth = std::clamp(std::round(drawn / context.metres(radius_a_tooth)), fewest_teeth, 400.0);
        Wheel wheel{centre, tidy(teeth * context.metres(radius_a_tooth), context.camera), teeth};
        double least = context.metres(dragged ? 22 : 45);
        for (const BodyInfo& other : context.frame.topology->bodies) {
            const Item* const item = other.is_disc ? item_of(context, other) : nullptr;
            if (item == nullptr || !item->has(key::teeth) || !item->has(key::radius)) continue;
            const double room = distance(*hub_of(context, other), centre) - other.radius;
            if (room <= 0 || std::abs(room - drawn) >= least) continue;
            least = std::abs(room - drawn);
            wheel = meshed(context, other, centre);
        }
        return wheel;
    }

    static void mount(const Context& context, Work& work, const BodyInfo& disc) {
        const Vec2d hub = *hub_of(context, disc);
        if (pivots_at(context, hub).empty())
            work.add_joint("axle", Item{Kind::joint}.set(key::kind, "hinge"),
                           pivot_on(work, nullptr, work.attachment(&disc, hub)));
    }

    // Teeth turn the second wheel the other way, and a belt the same way.
    static std::string couple(Work& work, const Attachment& first, const Attachment& second, bool by_teeth) {
        if (work.refused()) return {};
        const scene::Layout layout(work.scene());
        const double ratio = layout.shape(*layout.item(first)).radius / layout.shape(*layout.item(second)).radius;
        return work.add_joint(
            by_teeth ? "mesh" : "belt",
            Item{Kind::joint}.set(key::kind, "gear").set(key::ratio, scene::neat(by_teeth ? -ratio : ratio)),
            {first, second});
    }
};

}  // namespace

NewGesture gear_gesture() { return std::make_unique<Gearing>(); }

}  // namespace wobble::sandbox
