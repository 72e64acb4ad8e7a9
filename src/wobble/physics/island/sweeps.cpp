#include <wobble/physics/island/sweeps.hpp>

namespace wobble::physics {

Sweeps::Sweeps(const StepContext& context, std::span<const Aabbd> boxes, const Lookahead& ahead) {
    const Scenery& scenery = context.scenery;
    if (scenery.moving_parts().empty()) return;
    Aabbd bounds;
    for (const Aabbd& box : boxes) bounds.include(box);
    std::vector<Aabbd> swept;
    scenery.query_moving(context.model, bounds, ahead.time, ahead.frame_end, [&](std::uint32_t index) {
        const Scenery::Part& part = scenery.parts()[index];
        const Solid& solid = context.model.solids[part.solid];
        const Pose start = solid.pose(ahead.time), middle = solid.pose((ahead.time + ahead.frame_end) / 2),
                   end = solid.pose(ahead.frame_end);
        const double travel = std::max(distance(start.at, middle.at), distance(end.at, middle.at)) +
                              std::abs(end.angle - middle.angle) * length(max_each(part.box.high, -part.box.low));
        all_.push_back({index, part.box.grown(travel), middle.at, portable::direction(-middle.angle)});
        swept.push_back(scenery.swept_box(context.model, index, ahead.time, ahead.frame_end));
    });
    tree_ = BoxTree(swept);
}

}  // namespace wobble::physics
