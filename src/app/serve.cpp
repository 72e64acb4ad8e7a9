#include <wobble/app/serve.hpp>

#include <wobble/ui/tools/picking.hpp>

namespace wobble::app {
namespace {

// Puts a body that was made anew back as it was. A centre point that it has gained goes at its centre.
std::optional<scene::Place> carried_on(const scene::Frame& before, const physics::BodyInfo* old,
                                       const physics::BodyInfo* made) {
    if (!old || !made || old->id == made->id || made->points.count < old->points.count) return std::nullopt;
    scene::Place place{made->id};
    place.positions.assign(made->points.count, scene::mass_mean(before, *old, before.positions));
    place.velocities.assign(made->points.count, scene::mass_mean(before, *old, before.velocities));
    for (std::uint32_t i = 0; i < old->points.count; ++i) {
        place.positions[i] = before.positions[old->points.first + i].as<double>();
        place.velocities[i] = before.velocities[old->points.first + i].as<double>();
    }
    return place;
}

void carry_on(Workbench& bench, const scene::Frame& before, const std::vector<std::string>& names) {
    if (names.empty()) return;
    const session::SharedFrame after = bench.frame();
    ui::BodiesByName old = ui::bodies_by_name(before), made = ui::bodies_by_name(*after);
    for (const std::string& name : names)
        if (const auto place = carried_on(before, old[name], made[name])) bench.send(*place);
}

}  // namespace

void serve(Workbench& bench, ui::Requests requests) {
    if (requests.resume) bench.set_paused(false);
    bench.camera.pan(requests.pan);
    // The run's own commands name things by id, so they go before edits make those anew.
    for (const scene::Command& command : requests.commands) bench.send(command);
    bool accepted = true;
    if (requests.tuning) {
        bench.tune(requests.edits, requests.continues);
    } else if (!requests.edits.empty()) {
        if (!requests.keep_moving.empty()) bench.finish_step();
        const session::SharedFrame before = bench.frame();
        accepted = bench.edit(requests.edits, requests.continues);
        carry_on(bench, *before, requests.keep_moving);
    }
    if (requests.select && accepted) bench.select(*std::move(requests.select));
    if (!requests.hint.empty()) bench.notify(std::move(requests.hint), ui::Tone::warning);
}

}  // namespace wobble::app
