#include <wobble/sandbox/tools/markers.hpp>

#include <wobble/base/text.hpp>
#include <wobble/sandbox/drives.hpp>
#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/scene/settings.hpp>

namespace wobble::sandbox {
namespace {

std::optional<Marker> arrow_of(const Context& context, const scene::Item& force) {
    const std::vector<std::string> law = effort_of(context.scene, force).texts(), bodies = force[key::on].texts();
    const physics::BodyInfo* const body = bodies.size() == 1 ? body_named(context.frame, bodies[0]) : nullptr;
    const scene::Item* const item = body != nullptr ? context.scene.find(bodies[0]) : nullptr;
    if (item == nullptr || law.size() != 2 || !parse_number(law[0]) || !parse_number(law[1])) return std::nullopt;
    const Vec2d newtons{*parse_number(law[0]), *parse_number(law[1])};
    const double weights = length(newtons) / (standard_gravity * scene::Settings(context.scene, *item).mass());
    const Vec2d tail = scene::mass_mean(context.frame, *body, context.frame.positions);
    return Marker{force.name,
                  tail + normalized(newtons) * context.metres(std::clamp(weight_arrow * weights, 30.0, 240.0)), tail};
}

}  // namespace

std::vector<Marker> markers_of(const Context& context) {
    std::vector<Marker> markers;
    for (const scene::Item* item : context.scene.items()) {
        if (item->has(key::add_shape) && (item->kind == scene::Kind::control || item->has(key::every)))
            markers.push_back({item->name, (*item)[scene::Key(key::at).added()].vector()});
        if (const auto arrow = item->kind == scene::Kind::force ? arrow_of(context, *item) : std::nullopt)
            markers.push_back(*arrow);
    }
    return markers;
}

void draw_marker(view::DrawList& list, const view::Camera& camera, const Marker& marker) {
    const Vec2f at = camera.to_screen(marker.at);
    if (marker.tail) return list.arrow(camera.to_screen(*marker.tail), at, {palette::amber, 3});
    list.polygon({at + Vec2f{-17, -24}, at + Vec2f{17, -24}, at + Vec2f{8, -8}, at + Vec2f{8, 0}, at + Vec2f{-8, 0},
                  at + Vec2f{-8, -8}},
                 palette::solid, {palette::amber, 1.5F});
}

}  // namespace wobble::sandbox
