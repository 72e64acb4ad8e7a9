#include <wobble/physics/batch/batch.hpp>

#include <chrono>
#include <utility>

namespace wobble::physics {

constexpr double lulling_drag = 6;  // 1/s

Aftermath Batch::step(const Surroundings& world, double& detection_seconds) {
    Stage now = stage(world);
    begin_frame(world);
    if (!primed_) prime(world, now);
    for (Region& region : regions_) region.contacts.begin_frame();
    seams_.begin_frame();

    Tally seam_tally;
    const double start = now.time;
    for (int substep = 1; substep <= substeps_; ++substep) {
        now.time = start + substep * h_;
        seams_.delay_impacts(nodes_, h_, seam_tally);
        seam_tally.add(std::exchange(seams_under_way_, {}));
        const auto is_due = [](const Region& region) { return region.schedule.remaining <= 0; };
        const bool detecting = std::any_of(regions_.begin(), regions_.end(), is_due);
        if (detecting) {
            world.workers.for_each(regions_.size(), [&](std::size_t i) { regions_[i].take_step(now); });
            const auto began = std::chrono::steady_clock::now();
            find_contacts(world, now, {});
            detection_seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
        }
        world.workers.for_each(regions_.size(), [&](std::size_t i) {
            if (!detecting) regions_[i].take_step(now);
            regions_[i].solve(now);
            --regions_[i].schedule.remaining;
        });
        seams_.solve(now, seams_under_way_);
    }
    summed_substeps_ = substeps_;
    ++frames_;
    Aftermath aftermath = publish(world, now, substeps_ * h_);
    aftermath.tally.add(seam_tally);
    under_way_ = aftermath.under_way;
    under_way_.add(seams_under_way_, 0.5);
    return aftermath;
}

void Batch::start(const Surroundings& world) {
    Stage now = stage(world);
    begin_frame(world);
    prime(world, now);
    now.kick = summed_substeps_ = 0.5;
    publish(world, now, 0);
}

Stage Batch::stage(const Surroundings& world) {
    return {world.model,
            world.scenery,
            world.kernels,
            members_,
            risks_,
            nodes_,
            nodes_.arrays(),
            surfaces_,
            h_,
            world.model.time(),
            world.model.settings.drag + (lulled_ ? lulling_drag : 0)};
}

void Batch::prime(const Surroundings& world, Stage& now) {
    std::vector<Grip> grips;
    for (const int body : bodies_) {
        for (Grip grip : std::exchange(world.model.bodies[body].grips, {})) {
            const Place place = world.model.place(static_cast<PointId>(grip.holder));
            if (place.body != body) continue;
            grip.holder = members_[member_of_[body]].node(place.point);
            grips.push_back(grip);
        }
    }
    find_contacts(world, now, grips);
    now.kick = 0.5;
    world.workers.for_each(regions_.size(), [&](std::size_t i) { regions_[i].solve(now); });
    seams_.solve(now, seams_under_way_);
    now.kick = 1;
    primed_ = true;
    first_seam_share_ =
        std::max(0.05, static_cast<double>(seams_.pairs.size()) / static_cast<double>(pair_count() + 1));
}

// Contacts are kept from frame to frame while nothing in their region can have moved out of their margin.
void Batch::begin_frame(const Surroundings& world) {
    const Model& model = world.model;
    if (pairs_version_ != world.neighbours.version()) deal_pairs(world);
    const double frame = substeps_ * h_;
    for (Region& region : regions_) {
        Schedule& schedule = region.schedule;
        schedule.pace = schedule.urgency = 0;
        const bool could_touch = std::exchange(schedule.may_touch, schedule.has_pairs);
        for (std::uint32_t index = region.members.first; index < region.members.end(); ++index) {
            Member& member = members_[index];
            const Prospect& prospect = world.neighbours.prospects()[member.body];
            risks_[index] = prospect.risk;
            member.walls = prospect.walls;
            schedule.may_touch |= member.walls != 0 || member.can_cross;
            schedule.pace = std::max({schedule.pace, double{prospect.speed}, double{prospect.risk}});
            schedule.urgency = std::max(schedule.urgency, double{prospect.urgency});
        }
        schedule.strayed += schedule.pace * frame;
        const bool holds = primed_ && schedule.may_touch && could_touch && schedule.strayed < schedule.margin / 2.5 &&
                           !region.contacts.is_parting_overlap() && !seams_.is_parting_overlap();
        schedule.remaining = holds ? substeps_ : 0;
        region.drivers.hold(nullptr, 0);
    }
    if (const Place held = model.place(model.held); held && member_of_[held.body] >= 0) {
        const Member& member = members_[member_of_[held.body]];
        regions_[member.region].drivers.hold(&member, held.point);
    }
}

void Batch::deal_pairs(const Surroundings& world) {
    pairs_version_ = world.neighbours.version();
    seams_.pairs.clear();
    for (Region& region : regions_) {
        region.contacts.pairs.clear();
        region.schedule.has_pairs = false;
    }
    meets_moving_solid_ = false;
    const auto bodies = static_cast<std::uint32_t>(world.model.bodies.size());
    for (const auto [a, b] : world.neighbours.pairs()) {
        if (member_of_[a] < 0) continue;
        const auto member = static_cast<std::uint32_t>(member_of_[a]);
        Region& region = regions_[members_[member].region];
        region.schedule.has_pairs = true;
        if (b >= bodies) {
            region.contacts.pairs.push_back({member, Party::of_part(b - bodies)});
            meets_moving_solid_ |= world.scenery.parts()[b - bodies].moves;
            continue;
        }
        Region& other = regions_[members_[member_of_[b]].region];
        other.schedule.has_pairs = true;
        (&other == &region ? region.contacts : seams_)
            .pairs.push_back({member, {static_cast<std::uint32_t>(member_of_[b])}});
    }
}

void Batch::find_contacts(const Surroundings& world, const Stage& now, const std::vector<Grip>& inherited) {
    if (meets_moving_solid_) world.scenery.pose(world.model, now.time);
    std::vector<Grip> seam_grips = inherited;
    seams_.retire(nodes_, seam_grips);
    for (const Pair pair : seams_.pairs) {
        for (const std::uint32_t member : {pair.member, pair.other.code}) {
            if (regions_[members_[member].region].schedule.remaining > 0) surfaces_.measure_hull(now, member);
        }
    }
    world.workers.for_each(regions_.size(), [&](std::size_t i) {
        thread_local std::vector<Grip> grips;
        grips = inherited;
        if (regions_[i].schedule.remaining <= 0) regions_[i].find_contacts(now, substeps_, grips);
    });
    int soonest = substeps_;
    for (const Region& region : regions_) soonest = std::min(soonest, region.schedule.remaining);
    if (regions_.size() > 1) seams_.detect(now, {}, (soonest + 1) * h_, seam_grips);
}

Aftermath Batch::publish(const Surroundings& world, const Stage& now, double seconds) {
    world.workers.for_each(regions_.size(), [&](std::size_t i) { regions_[i].publish(now, world.model, seconds); });
    Aftermath all;
    for (Region& region : regions_) all.add(std::exchange(region.aftermath, {}));
    return all;
}

void Batch::update_pushes(const Surroundings& world, int body) {
    if (member_of_[body] < 0) return;
    const Member& member = members_[member_of_[body]];
    regions_[member.region].drivers.update_pushes(stage(world), member);
}

bool Batch::is_scrambled() const {
    constexpr int patience = 60;  // frames
    if (regions_.size() < 2 || frames_ < patience) return false;
    return static_cast<double>(seams_.pairs.size()) > 1.3 * first_seam_share_ * static_cast<double>(pair_count());
}

std::size_t Batch::pair_count() const {
    std::size_t count = seams_.pairs.size();
    for (const Region& region : regions_) count += region.contacts.pairs.size();
    return count;
}

void Batch::add_loads(const Model& model, const Scenery& scenery, std::vector<Load>& loads) const {
    for (const Region& region : regions_)
        region.contacts.add_loads(nodes_, members_, model, scenery, h_, summed_substeps_, loads);
    seams_.add_loads(nodes_, members_, model, scenery, h_, summed_substeps_, loads);
}

void Batch::hand_back(Model& model) const {
    model.work += under_way_.work;
    model.dissipated += under_way_.dissipated;
    std::vector<Grip> grips;
    for (const Region& region : regions_) region.contacts.add_grips(nodes_, grips);
    seams_.add_grips(nodes_, grips);
    for (Grip& grip : grips) {
        const PointId id = nodes_.id[grip.holder];
        grip.holder = static_cast<std::uint32_t>(id);
        model.bodies[model.place(id).body].grips.push_back(grip);
    }
}

std::size_t Batch::bytes() const {
    constexpr std::size_t per_node = sizeof(Vec2d) + 13 * sizeof(Vec2f);
    std::size_t total =
        nodes_.anchor.size() * per_node + surfaces_.bytes() + members_.size() * sizeof(Member) + seams_.bytes();
    for (const Region& region : regions_)
        total += region.joints.bytes() + region.contacts.bytes() + region.packs.size() * sizeof(Pack);
    return total;
}

}  // namespace wobble::physics
