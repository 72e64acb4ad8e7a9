#include <wobble/physics/batch/batch.hpp>

#include <utility>

namespace wobble::physics {

constexpr double lulling_drag = 6;  // 1/s

void Batch::start(const Surroundings& world) {
    Stage now = stage(world);
    begin_frame(world);
    prime(world, now);
    now.kick = summed_substeps_ = 0.5;
    world.workers.for_each(regions_.size(), [&](std::size_t i) { regions_[i].publish(now, world.model, 0); });
    collect_aftermath();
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
    for (const Member& member : members_) {
        for (Grip grip : std::exchange(world.model.bodies[member.body].grips, {})) {
            const Place place = world.model.place(static_cast<PointId>(grip.holder));
            if (place.body != member.body) continue;
            grip.holder = member.node(place.point);
            regions_[member.region].inherited.push_back(grip);
        }
    }
    for (Seam& seam : seams_) {
        for (const int region : seam.regions)
            seam.grips.insert(seam.grips.end(), regions_[region].inherited.begin(), regions_[region].inherited.end());
    }
    now.kick = 0.5;
    run_substeps(world, now, 1, [](Region&) {});
    now.kick = 1;
    for (Region& region : regions_) ++region.schedule.remaining;
    primed_ = true;
    first_seam_share_ = std::max(0.05, seam_share());
}

void Batch::begin_frame(const Surroundings& world) {
    if (pairs_version_ != world.neighbours.version()) deal_pairs(world);
    world.workers.for_each(regions_.size(), [&](std::size_t i) { begin_frame(world, regions_[i]); });
    if (const Place held = world.model.place(world.model.held); held && member_of_[held.body] >= 0) {
        const Member& member = members_[member_of_[held.body]];
        regions_[member.region].drivers.hold(&member, held.point);
    }
}

// Contacts are kept from frame to frame while nothing in their region can have moved out of their margin.
void Batch::begin_frame(const Surroundings& world, Region& region) {
    Schedule& schedule = region.schedule;
    const bool could_touch = std::exchange(schedule.may_touch, schedule.has_pairs);
    float pace = 0, urgency = 0, shifting = 0;
    for (std::uint32_t index = region.members.first; index < region.members.end(); ++index) {
        Member& member = members_[index];
        const Prospect& prospect = world.neighbours.prospects()[member.body];
        risks_[index] = prospect.exposure.risk;
        member.walls = prospect.walls;
        schedule.may_touch |= member.walls != 0 || member.can_cross;
        pace = std::max(pace, std::max(prospect.speed, prospect.exposure.risk));
        urgency = std::max(urgency, prospect.exposure.urgency);
        shifting = std::max(shifting, prospect.exposure.shifting);
    }
    schedule.flung = false;
    schedule.pace = pace;
    schedule.urgency = urgency;
    schedule.shift = shifting * substeps_ * h_;
    schedule.strayed += schedule.shift;
    const auto is_parting = [&](int seam) { return seams_[seam].contacts.is_parting_overlap(); };
    const bool holds = primed_ && schedule.may_touch && could_touch && schedule.strayed < schedule.margin * 0.65 &&
                       !region.has_outrun_anchors() && !region.contacts.is_parting_overlap() &&
                       std::none_of(region.seams.begin(), region.seams.end(), is_parting);
    schedule.remaining = holds ? substeps_ : 0;
    region.drivers.hold(nullptr, 0);
}

Seam& Batch::seam_between(int first, int second) {
    std::vector<int>& known = regions_[first].seams_above;
    const auto found = std::find_if(known.begin(), known.end(), [&](int i) { return seams_[i].regions[1] == second; });
    if (found != known.end()) return seams_[*found];
    known.push_back(static_cast<int>(seams_.size()));
    return seams_.emplace_back(Seam{{first, second}, ContactSet(regions_[first].nodes.first)});
}

void Batch::deal_pairs(const Surroundings& world) {
    pairs_version_ = world.neighbours.version();
    for (Seam& seam : seams_) seam.contacts.pairs.clear();
    for (Region& region : regions_) region.contacts.pairs.clear();
    meets_moving_solid_ = false;
    const auto bodies = static_cast<std::uint32_t>(world.model.bodies.size());
    for (const auto [a, b] : world.neighbours.pairs()) {
        if (member_of_[a] < 0) continue;
        const auto member = static_cast<std::uint32_t>(member_of_[a]);
        const int own = region_of_[member];
        if (b >= bodies) {
            regions_[own].contacts.pairs.push_back({member, Party::of_part(b - bodies)});
            meets_moving_solid_ |= world.scenery.parts()[b - bodies].moves;
            continue;
        }
        const int other = region_of_[member_of_[b]];
        (other == own ? regions_[own].contacts : seam_between(std::min(own, other), std::max(own, other)).contacts)
            .pairs.push_back({member, {static_cast<std::uint32_t>(member_of_[b])}});
    }
    if (!seams_.empty()) order_seams(seams_, regions_);
    for (Region& region : regions_) region.schedule.has_pairs = !region.contacts.pairs.empty() || !region.seams.empty();
}

Aftermath Batch::collect_aftermath() {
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
    return seam_share() > 1.3 * first_seam_share_;
}

double Batch::seam_share() const {
    std::size_t between = 0, within = 1;
    for (const Seam& seam : seams_) between += seam.contacts.pairs.size();
    for (const Region& region : regions_) within += region.contacts.pairs.size();
    return static_cast<double>(between) / static_cast<double>(between + within);
}

void Batch::add_loads(const Model& model, const Scenery& scenery, std::vector<Load>& loads) const {
    for (const Region& region : regions_)
        region.contacts.add_loads(nodes_, members_, model, scenery, h_, summed_substeps_, loads);
    for (const Seam& seam : seams_)
        seam.contacts.add_loads(nodes_, members_, model, scenery, h_, summed_substeps_, loads);
}

void Batch::hand_back(Model& model) const {
    model.work += under_way_.work;
    model.dissipated += under_way_.dissipated;
    for (const Region& region : regions_) region.joints.hand_back(nodes_, model);
    std::vector<Grip> grips;
    for (const Region& region : regions_) region.contacts.add_grips(kernels(false), nodes_, grips);
    for (const Seam& seam : seams_) seam.contacts.add_grips(kernels(false), nodes_, grips);
    for (Grip& grip : grips) {
        const PointId id = nodes_.id[grip.holder];
        grip.holder = static_cast<std::uint32_t>(id);
        model.bodies[model.place(id).body].grips.push_back(grip);
    }
}

std::size_t Batch::bytes() const {
    constexpr std::size_t per_node = sizeof(Vec2d) + 13 * sizeof(Vec2f);
    std::size_t total = nodes_.anchor.size() * per_node + surfaces_.bytes() + members_.size() * sizeof(Member);
    for (const Seam& seam : seams_) total += seam.contacts.bytes();
    for (const Region& region : regions_)
        total += region.joints.bytes() + region.contacts.bytes() + region.packs.size() * sizeof(Pack);
    return total;
}

}  // namespace wobble::physics
