#include <atomic>

#include <wobble/physics/batch/batch.hpp>

// The order in which a batch's regions and seams work. A region waits only for its neighbours, so it can be several
// substeps ahead of one further off. That keeps its data in the cache, and keeps threads from waiting for each other.
// Each region still meets its seams in one fixed order, so the bits do not depend on who gets there first.
namespace wobble::physics {

Aftermath Batch::step(const Surroundings& world) {
    constexpr int most_lead = 12;  // substeps
    Stage now = stage(world);
    begin_frame(world);
    if (!primed_) prime(world, now);
    for (Region& region : regions_) region.contacts.begin_frame();
    for (Seam& seam : seams_) seam.contacts.begin_frame();

    // There is only one pose of the scenery at a time, so regions that meet a moving solid keep in step.
    const int lead = regions_.size() > 1 && !meets_moving_solid_ ? most_lead : 1;
    const double start = now.time;
    now.time = start + h_;
    world.workers.for_each(regions_.size(), [&](std::size_t i) { regions_[i].take_step(now); });
    for (int done = 0; done < substeps_;) {
        const int count = std::min(lead, substeps_ - done);
        Stage next = now;
        done += count;
        next.time = start + std::min(done + 1, substeps_) * h_;
        run_substeps(world, now, count, [&](Region& region) {
            done < substeps_ ? region.take_step(next) : region.publish(next, world.model, substeps_ * h_);
        });
        now.time = next.time;
    }
    summed_substeps_ = substeps_;
    ++frames_;
    Aftermath aftermath = collect_aftermath();
    aftermath.detection_seconds /= static_cast<double>(std::min<std::size_t>(world.workers.threads(), regions_.size()));
    under_way_ = aftermath.under_way;
    return aftermath;
}

void Batch::run_substeps(const Surroundings& world, const Stage& now, int count,
                         const std::function<void(Region&)>& finish) {
    // Only in the first of them may anchors move, since it is here that the seams can let go of the old ones.
    const auto is_due = [](const Region& region) { return region.schedule.remaining <= 0; };
    if (meets_moving_solid_ && std::any_of(regions_.begin(), regions_.end(), is_due))
        world.scenery.pose(world.model, now.time);
    if (regions_.size() == 1) {
        regions_[0].substep(now, substeps_, true);
        return finish(regions_[0]);
    }

    world.workers.for_each(seams_.size(), [&](std::size_t i) {
        Seam& seam = seams_[i];
        const bool in_use = !seam.contacts.empty();
        if (in_use && (is_due(regions_[seam.regions[0]]) || is_due(regions_[seam.regions[1]]))) seam.retire(now);
    });
    struct Progress {
        int substeps = 0;
        std::size_t seams = ~std::size_t{0};  // that it has reached in the last of those
    };
    std::vector<Progress> progress(regions_.size());
    world.workers.cascade(regions_.size(), [&](std::size_t index, const Workers::Resume& resume) {
        Region& region = regions_[index];
        Stage then = now;
        for (Progress& done = progress[index]; done.substeps < count || done.seams < region.seams.size();) {
            if (done.seams >= region.seams.size()) {
                then.time = now.time + done.substeps * h_;
                if (done.substeps > 0) region.take_step(then);
                region.substep(then, substeps_, done.substeps == 0);
                done = {done.substeps + 1, 0};
                continue;
            }
            Seam& seam = seams_[region.seams[done.seams++]];
            then.time = now.time + (done.substeps - 1) * h_;
            if (std::atomic_ref(seam.arrivals).fetch_add(1) == 0) return;
            seam.arrivals = 0;
            seam.solve(then, regions_[seam.regions[0]], regions_[seam.regions[1]]);
            resume(seam.regions[0] + seam.regions[1] - index);
        }
        finish(region);
    });
}

}  // namespace wobble::physics
