#include <wobble/sandbox/requests.hpp>

#include <wobble/sandbox/tools/picking.hpp>

namespace wobble::sandbox {
namespace {

// Puts a body that was made anew back as it was.
std::optional<scene::Place> carried_on(const scene::Frame& before, const physics::BodyInfo* old,
                                       const physics::BodyInfo* made) {
    if (!old || !made || old->id == made->id || made->points.count != old->points.count) return std::nullopt;
    scene::Place place{made->id};
    for (std::uint32_t i = old->points.first; i < old->points.end(); ++i) {
        place.positions.push_back(before.positions[i].as<double>());
        place.velocities.push_back(before.velocities[i].as<double>());
    }
    return place;
}

void carry_on(workspace::Workspace& workspace, const scene::Frame& before, const std::vector<std::string>& names) {
    if (names.empty()) return;
    const scene::SharedFrame after = workspace.frame();
    BodiesByName old = bodies_by_name(before), made = bodies_by_name(*after);
    for (const std::string& name : names)
        if (const auto place = carried_on(before, old[name], made[name])) workspace.live.send({*place});
}

Status edit(workspace::Workspace& workspace, const Requests& requests) {
    if (requests.tuning) return workspace.live.tune(requests.edits, requests.continues);
    if (!requests.keep_moving.empty()) workspace.live.finish_step();
    const scene::SharedFrame before = workspace.frame();
    Status made = workspace.live.edit(requests.edits, requests.continues, requests.cuts);
    carry_on(workspace, *before, requests.keep_moving);
    return made;
}

}  // namespace

bool Requests::take(Result<scene::Edits> made) {
    if (made)
        std::ranges::move(*made, std::back_inserter(edits));
    else
        hint = made.error().cause;
    return static_cast<bool>(made);
}

void serve(workspace::Workspace& workspace, Requests requests) {
    if (requests.resume) workspace.player.set_paused(false);
    workspace.camera.pan(requests.pan);
    // The run's own commands name things by id, so they go before edits make those anew.
    if (!requests.commands.empty() && workspace.editable()) workspace.live.send(requests.commands);
    const bool accepted =
        (requests.edits.empty() && requests.cuts.empty()) ||
        (workspace.editable() && workspace.notices.report(edit(workspace, requests), widgets::Tone::warning));
    if (requests.select && accepted) workspace.selection.set(*std::move(requests.select));
    if (!requests.hint.empty()) workspace.notices.add(std::move(requests.hint), widgets::Tone::warning);
}

}  // namespace wobble::sandbox
