#include <tuple>

#include <wobble/physics/batch/batch.hpp>

// Makes a batch: which region and which nodes each body gets, and what they start with.
namespace wobble::physics {
namespace {

// In points. Smaller regions keep their contacts for longer and share the cache better, but have more seams.
constexpr std::size_t region_size = 2048, least_divided = 3072;

// Bodies that links hold together, which must share a region.
struct Cluster {
    Vec2d at;
    std::size_t points = 0;
    std::vector<int> bodies;
};

// Halves the clusters across their longer extent, until there are `parts` groups of about equal size.
void divide(std::span<Cluster> clusters, std::size_t parts, std::vector<std::vector<int>>& groups) {
    if (parts <= 1 || clusters.size() == 1) {
        std::vector<int>& group = groups.emplace_back();
        for (const Cluster& cluster : clusters) group.insert(group.end(), cluster.bodies.begin(), cluster.bodies.end());
        std::sort(group.begin(), group.end());
        return;
    }
    Aabbd box;
    std::size_t total = 0, count = 0;
    for (const Cluster& cluster : clusters) {
        box.include(cluster.at);
        total += cluster.points;
    }
    const bool wide = box.size().x > box.size().y;
    std::stable_sort(clusters.begin(), clusters.end(),
                     [&](const Cluster& a, const Cluster& b) { return wide ? a.at.x < b.at.x : a.at.y < b.at.y; });
    for (std::size_t points = 0; count + 1 < clusters.size() && points * parts < total * (parts / 2);)
        points += clusters[count++].points;
    if (count > 4 * lanes) count -= count % lanes;  // so that like bodies fill their packs
    divide(clusters.first(count), parts / 2, groups);
    divide(clusters.subspan(count), parts - parts / 2, groups);
}

Pack pack_for(const Body& body) {
    const Material& material = body.properties.material;
    const bool soft = !body.rigid && body.points.size() > 1 && !body.immobile();
    return {.points = static_cast<int>(body.points.size()),
            .outline_size = static_cast<std::uint32_t>(body.outline.size()),
            .rigid = body.rigid && !body.immobile(),
            .settles = soft && material.settle > 0,
            .pressurised = soft && body.bulk() > 0,
            .keeps_shape = soft && material.shape_stiffness > 0};
}

bool suits_ring_kernel(const Body& body) {
    return body.plain_ring && !body.softened && body.points.size() <= most_ring_points;
}

// Bodies can lie side by side in a pack if neither of these is less than the other.
bool packs_before(const Body& a, const Body& b) {
    const auto kind = [](const Body& body) {
        const Pack pack = pack_for(body);
        return std::tuple(pack.points, body.rigid, pack.rigid, pack.settles, pack.pressurised, pack.keeps_shape,
                          suits_ring_kernel(body), body.joints.size(), body.triangles.size());
    };
    const auto first = kind(a), second = kind(b);
    return first != second ? first < second : a.outline < b.outline;
}

void fill_lane(Pack& pack, int lane, const Body& body, double h) {
    const Material& material = body.properties.material;
    // Pressure and shape matching that are too stiff for the substep are made as stiff as is stable.
    const double most = body.softened ? 1 : never, pressure_phase = body.pressure_frequency * h;
    pack.inverse_inertia[lane] = body.inertia > 0 && body.pins < 2 ? body.mass / body.inertia : 0;
    if (pack.settles) pack.settle[lane] = settling_share(material, h);
    pack.rest_area[lane] = body.rest_area;
    if (pack.pressurised) {
        pack.bulk[lane] = static_cast<float>(material.bulk / body.rest_area * h * h /
                                             std::max(1.0, pressure_phase * pressure_phase / most));
    }
    pack.shape[lane] = static_cast<float>(std::min(material.shape_stiffness / body.properties.mass * h * h, most / 2));
}

// Springs that would be unstable as forces become rods that give.
void soften_what_is_too_stiff(Model& model, const std::vector<int>& member_of, double h) {
    const WorldSettings& settings = model.settings;
    const auto limit_for = [](double step) { return most_phase_per_substep * most_phase_per_substep / (step * step); };
    // Those that stay springs must not stiffen when speed shortens the substep, or what they hold would grow.
    const double steady_h =
        settings.substeps > 0 ? h : std::max(h, 1 / (settings.refinement * stiff_level * base_substep_rate));
    for (std::size_t i = 0; i < model.bodies.size(); ++i) {
        if (member_of[i] < 0) continue;
        Body& body = model.bodies[i];
        const double own = double{body.frequency} * body.frequency,
                     linked = double{body.link_frequency} * body.link_frequency;
        const bool stays_springy = body.is_plastic() && !body.is_rope();
        const double step = stays_springy ? steady_h : h;
        body.softened = own + linked > limit_for(step) && own > limit_for(step) / 2;
        body.softening =
            static_cast<float>(body.softened && stays_springy ? own * step * step / (stable_phase * stable_phase) : 1);
    }
    for (Link& link : model.links) {
        if (member_of[model.place(link.ends[0]).body] < 0) continue;
        double beside = 0;
        for (const PointId end : link.ends) {
            const Body& body = model.bodies[model.place(end).body];
            beside = std::max(beside, body.softened ? 0.0 : double{body.frequency} * body.frequency);
        }
        link.softened = link.frequency * link.frequency + beside > limit_for(h) &&
                        link.own_frequency * link.own_frequency > limit_for(h) / 4;
    }
}

}  // namespace

Batch::Batch(const Surroundings& world, std::vector<int> bodies, const std::vector<int>& assemblies, Pace pace)
    : bodies_(std::move(bodies)),
      member_of_(world.model.bodies.size(), -1),
      substeps_(pace.substeps),
      lulled_(pace.lulled),
      h_(1 / (world.model.settings.rate * substeps_)) {
    for (const int body : bodies_) member_of_[body] = 0;
    soften_what_is_too_stiff(world.model, member_of_, h_);
    lay_out(world.model, assemblies);
    load(world);
}

void Batch::lay_out(const Model& model, const std::vector<int>& assemblies) {
    std::size_t points = 0;
    for (const int body : bodies_) points += model.bodies[body].points.size();
    std::vector<std::vector<int>> groups;
    if (points < least_divided) {
        groups.push_back(bodies_);
    } else {
        std::vector<Cluster> clusters;
        std::vector<std::size_t> cluster_of(model.bodies.size());
        for (const int body : bodies_) {
            if (assemblies[body] == body) {
                cluster_of[body] = clusters.size();
                clusters.push_back({model.bodies[body].motion.pivot});
            }
            Cluster& cluster = clusters[cluster_of[assemblies[body]]];
            cluster.points += model.bodies[body].points.size();
            cluster.bodies.push_back(body);
        }
        // An even number shares out best.
        divide(clusters, (points + 2 * region_size - 1) / (2 * region_size) * 2, groups);
    }
    members_.reserve(bodies_.size());
    for (std::vector<int>& group : groups) add_region(model, group);
    for (const Member& member : members_) region_of_.push_back(member.region);
    risks_.resize(members_.size());
    nodes_.resize(regions_.back().nodes.end());
}

void Batch::add_region(const Model& model, std::span<int> bodies) {
    const auto before = [&](int a, int b) { return packs_before(model.bodies[a], model.bodies[b]); };
    std::stable_sort(bodies.begin(), bodies.end(), before);
    const Node ground = regions_.empty() ? 0 : regions_.back().nodes.end();
    Region& region = regions_.emplace_back(Region{.contacts = ContactSet(ground)});
    region.members = {static_cast<std::uint32_t>(members_.size()), static_cast<std::uint32_t>(bodies.size())};
    region.schedule.finest = never;

    // Full packs go first, so that they are aligned in the nodes and in the joints' blocks.
    std::vector<std::span<const int>> packs, singles;
    for (std::size_t i = 0; i < bodies.size();) {
        const std::size_t width = i + lanes <= bodies.size() && !before(bodies[i], bodies[i + lanes - 1]) ? lanes : 1;
        (width > 1 ? packs : singles).push_back(bodies.subspan(i, width));
        i += width;
    }
    Node next = ground + (packs.empty() ? 1 : lanes);
    region.after_rings = next;
    packs.insert(packs.end(), singles.begin(), singles.end());
    for (const std::span<const int> side_by_side : packs) {
        const Body& first = model.bodies[side_by_side[0]];
        Pack pack = pack_for(first);
        pack.first = next;
        pack.width = static_cast<int>(side_by_side.size());
        pack.outline_first = static_cast<std::uint32_t>(region.outlines.size());
        const bool ring = pack.width == lanes && suits_ring_kernel(first);
        if (ring) pack.settles = pack.pressurised = false;
        const bool needed = pack.rigid || pack.settles || pack.pressurised || pack.keeps_shape;
        for (int lane = 0; lane < pack.width; ++lane) {
            const Body& body = model.bodies[side_by_side[lane]];
            fill_lane(pack, lane, body, h_);
            member_of_[side_by_side[lane]] = static_cast<int>(members_.size());
            members_.push_back({.body = side_by_side[lane],
                                .id = body.id,
                                .first = next + place_in_row(lane),
                                .stride = pack.width,
                                .count = pack.points,
                                .region = static_cast<int>(regions_.size()) - 1,
                                .pack = needed ? static_cast<int>(region.packs.size()) : -1,
                                .lane = lane,
                                .rigid = pack.rigid,
                                .ring = ring,
                                .soft_outline = body.can_cross,
                                .can_cross = body.can_cross && model.settings.area_guard &&
                                             body.properties.collides != Collides::nothing,
                                .hollow = body.triangles.empty(),
                                .can_tangle = can_tangle(body, model.settings),
                                .finish = Finish::of(body.properties.material.surface),
                                .inverse_mass = body.pins == 0 ? 1 / body.mass : 0,
                                .inverse_inertia = pack.inverse_inertia[lane] / body.mass});
            if (!body.immobile()) region.governor.add_mass(body.mass);
            region.schedule.finest = std::min(region.schedule.finest, double{body.grain});
        }
        if (ring && region.after_rings == next) region.after_rings += pack.points * pack.width;
        next += pack.points * pack.width;
        if (pack.pressurised) region.outlines.insert(region.outlines.end(), first.outline.begin(), first.outline.end());
        if (needed) region.packs.push_back(pack);
        region.has_body_forces |= pack.pressurised || pack.keeps_shape;
        region.settles |= pack.settles;
        region.has_rigid |= pack.rigid;
    }
    region.nodes = {ground, (next - ground + lanes - 1) / lanes * lanes};
    region.schedule.margin = resting_margin(region.schedule.finest, model.settings);
}

void Batch::load(const Surroundings& world) {
    const Model& model = world.model;
    const Vec2f fall = (model.settings.gravity * (h_ * h_)).as<float>();
    for (std::uint32_t index = 0; index < members_.size(); ++index) {
        const Member& member = members_[index];
        const Body& body = model.bodies[member.body];
        for (int k = 0; k < member.count; ++k) {
            const Point& point = body.points[k];
            const Node node = member.node(k);
            const bool free = point.inverse_mass > 0;
            nodes_.id[node] = point.id;
            nodes_.anchor[node] = point.at;
            nodes_.inverse_mass[node] = point.inverse_mass;
            nodes_.mobility[node] = {point.inverse_mass, free ? 1.0F : 0.0F};
            nodes_.free_mass[node] = free ? Vec2f{point.mass, point.mass} : Vec2f{};
            nodes_.fall[node] = free ? fall : Vec2f{};
            nodes_.rest_arm[node] = point.arm;
            nodes_.weights[node] = {point.pivot_share, point.mass / body.mass};
            nodes_.last_step[node] = (point.velocity.as<double>() * h_).as<float>();
            nodes_.step[node] = nodes_.free_step[node] = nodes_.last_step[node] + nodes_.fall[node] * 0.5F;
        }
        surfaces_.add(body, member, model.settings);
        regions_[member.region].drivers.add(model, index, member);
    }

    const auto member_at = [&](Place place) {
        return place && member_of_[place.body] >= 0 ? &members_[member_of_[place.body]] : nullptr;
    };
    std::vector<std::vector<JointSet::LinkEnds>> links(regions_.size());
    for (int index = 0; index < static_cast<int>(model.links.size()); ++index) {
        const Place a = model.place(model.links[index].ends[0]), b = model.place(model.links[index].ends[1]);
        if (const Member* member = member_at(a))
            links[member->region].push_back({index, member->node(a.point), member_at(b)->node(b.point)});
    }
    const Place centre = model.place(model.settings.central.point);
    if (const Member* member = member_at(centre)) regions_[member->region].centre = member->node(centre.point);
    const Stage now = stage(world);
    world.workers.for_each(regions_.size(), [&](std::size_t i) {
        regions_[i].joints.build(now, regions_[i].members, regions_[i].nodes, links[i]);
    });
}

}  // namespace wobble::physics
