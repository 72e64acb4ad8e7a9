#include <wobble/physics/plan/islands.hpp>

#include <unordered_map>
#include <utility>

namespace wobble::physics {
namespace {

// Radians that a vibration may advance in a substep, to keep its period to 1 part in 10,000.
constexpr double accurate_phase = 0.045;
constexpr double most_travel = 0.25;      // grains in a substep
constexpr double easy_mass_ratio = 20;    // that the base count holds up
constexpr double easy_size = 0.039;       // m: a load presses things in by a fixed depth, which shows on smaller ones
constexpr std::size_t small_island = 64;  // points: such an island can afford accuracy

// The most that each need may raise the level to.
constexpr double small_level = 4, heavy_level = 8, accurate_level = 8;
constexpr int fast_level = 16;
constexpr int frames_held = 30;
constexpr float rousing_speed = 2;  // grains a second

float need_for_masses(float lightest, float heaviest) {
    if (!(heaviest > 2 * easy_mass_ratio * lightest)) return 0;
    return static_cast<float>(base_substep_rate *
                              std::min(std::sqrt(heaviest / lightest / easy_mass_ratio), heavy_level));
}

bool is_spring(const Link& link) { return link.properties.elasticity.stiffness != rigid; }

// Gershgorin's bound again: each springy link's share of the frequency squared at each end.
void bound_link_frequencies(Model& model) {
    struct AtPoint {
        double squared = 0;
        int links = 0;
    };
    std::unordered_map<PointId, AtPoint> points;
    const auto share = [&](const Link& link, int end) {
        const double own = model.point(model.place(link.ends[end])).inverse_mass;
        const double other = model.point(model.place(link.ends[1 - end])).inverse_mass;
        return link.properties.elasticity.stiffness * (own + std::sqrt(own * other));
    };
    for (const Link& link : model.links) {
        for (int end = 0; is_spring(link) && end < 2; ++end) {
            points[link.ends[end]].squared += share(link, end);
            ++points[link.ends[end]].links;
        }
    }
    for (Body& body : model.bodies) body.link_frequency = 0;
    for (Link& link : model.links) {
        link.frequency = link.own_frequency = 0;
        for (int end = 0; is_spring(link) && end < 2; ++end) {
            const AtPoint& point = points[link.ends[end]];
            link.frequency = std::max(link.frequency, std::sqrt(point.squared));
            link.own_frequency = std::max(link.own_frequency, std::sqrt(share(link, end) * point.links));
            float& of_body = model.bodies[model.place(link.ends[end]).body].link_frequency;
            of_body = std::max(of_body, static_cast<float>(std::sqrt(point.squared)));
        }
    }
}

}  // namespace

void Islands::read_links(Model& model) {
    const std::size_t count = model.bodies.size();
    bound_link_frequencies(model);
    linked_.reset(count);
    for (std::vector<float>* list : {&own_need_, &fine_need_, &lightest_, &heaviest_}) list->assign(count, 0);
    has_driven_link_.assign(count, 0);
    level_.assign(count, 1);
    held_for_.assign(count, 0);
    for (std::size_t i = 0; i < count; ++i) {
        const Body& body = model.bodies[i];
        const double frequency = length(Vec2d{body.frequency, body.link_frequency});
        own_need_[i] = static_cast<float>(std::min(frequency / stable_phase, stiff_level * base_substep_rate));
        if (!body.rigid) own_need_[i] = std::max(own_need_[i], need_for_masses(body.lightest, body.heaviest));
        if (body.properties.collides != Collides::nothing && body.pins == 0) {
            const double level = std::sqrt(easy_size / (2 * (body.reach + body.radius)));
            own_need_[i] = std::max(own_need_[i], static_cast<float>(base_substep_rate * std::min(level, small_level)));
        }
        if (body.points.size() == 1) {
            fine_need_[i] =
                static_cast<float>(std::min(body.link_frequency / accurate_phase, accurate_level * base_substep_rate));
        }
        lightest_[i] = body.lightest;
        heaviest_[i] = body.heaviest;
    }
    has_unequal_masses_ = count > 0 && need_for_masses(*std::min_element(lightest_.begin(), lightest_.end()),
                                                       *std::max_element(heaviest_.begin(), heaviest_.end())) > 0;
    for (const Link& link : model.links) {
        const int a = model.place(link.ends[0]).body, b = model.place(link.ends[1]).body;
        linked_.join(a, b);
        has_driven_link_[a] |= link.properties.drive.amplitude != 0;
        if (is_spring(link)) continue;
        own_need_[a] = std::max(
            {own_need_[a], need_for_masses(lightest_[a], heaviest_[b]), need_for_masses(lightest_[b], heaviest_[a])});
    }
    // Every body feels where a moving centre of attraction is.
    const CentralForce& central = model.settings.central;
    for (int i = 1; central.strength != 0 && model.place(central.point) && i < static_cast<int>(count); ++i)
        linked_.join(0, i);
    assembly_.resize(count);
    for (int i = 0; i < static_cast<int>(count); ++i) assembly_[i] = linked_.find(i);
    pairs_version_ = 0;
    const auto is_easy = [](float need) { return need <= base_substep_rate; };
    all_easy_ =
        !has_unequal_masses_ && std::ranges::all_of(own_need_, is_easy) && std::ranges::all_of(fine_need_, is_easy);
}

void Islands::regroup(const Model& model, const Neighbours& neighbours, const Scenery& scenery) {
    if (std::exchange(pairs_version_, neighbours.version()) == neighbours.version()) return;
    const std::size_t count = model.bodies.size();
    DisjointSets touching = linked_;
    std::vector<float> need = own_need_;
    stirred_ = has_driven_link_;
    for (const auto [a, b] : neighbours.pairs()) {
        if (b >= count) {
            stirred_[a] |= scenery.parts()[b - count].moves;
            continue;
        }
        touching.join(static_cast<int>(a), static_cast<int>(b));
        if (!has_unequal_masses_) continue;
        need[a] = std::max(
            {need[a], need_for_masses(lightest_[a], heaviest_[b]), need_for_masses(lightest_[b], heaviest_[a])});
    }
    island_.resize(count);
    std::vector<std::size_t> points(count);
    for (int i = 0; i < static_cast<int>(count); ++i) {
        island_[i] = touching.find(i);
        if (points[island_[i]] <= small_island) points[island_[i]] += model.bodies[i].points.size();
    }
    island_need_.assign(count, 0);
    for (std::size_t i = 0; i < count; ++i) {
        float& most = island_need_[island_[i]];
        most = std::max({most, need[i], points[island_[i]] <= small_island ? fine_need_[i] : 0});
    }
}

bool Islands::choose_levels(const Neighbours& neighbours) {
    bool all_alike = true;
    for (std::size_t i = 0; i < level_.size(); ++i) {
        const Prospect& prospect = neighbours.prospects()[i];
        const float need = std::max({all_easy_ ? 0 : island_need_[island_[i]],
                                     prospect.exposure.urgency * static_cast<float>(1 / most_travel),
                                     prospect.exposure.ringing * static_cast<float>(1 / stable_phase)});
        int level = 1;
        while (level < fast_level && level * (base_substep_rate * 1.001) < need) level *= 2;
        if (level >= level_[i] || --held_for_[i] <= 0) {
            level_[i] = level;
            held_for_[i] = frames_held;
        }
        all_alike &= level_[i] == level_[0] && !prospect.asleep && !prospect.drowsy;
    }
    return all_alike;
}

void Islands::update(Model& model, const Neighbours& neighbours, const Scenery& scenery) {
    const WorldSettings& settings = model.settings;
    const std::size_t count = model.bodies.size();
    const int base = static_cast<int>(std::ceil(base_substep_rate / settings.rate));
    const auto substeps_for = [&](int level) {
        return level == 0 ? 0 : settings.refinement * (settings.substeps > 0 ? settings.substeps : level * base);
    };
    // Where every body would choose the same, it does not matter which are together.
    if (!all_easy_) regroup(model, neighbours, scenery);
    if (choose_levels(neighbours)) return paces_.assign(count, {substeps_for(count > 0 ? level_[0] : 0), false});
    regroup(model, neighbours, scenery);

    // First each island's level, under its name: 0 if all of it is asleep.
    paces_.assign(count, {0, true});
    for (std::size_t i = 0; i < count; ++i) {
        const Prospect& prospect = neighbours.prospects()[i];
        Pace& pace = paces_[island_[i]];
        if (!prospect.asleep || stirred_[i]) pace.substeps = std::max(pace.substeps, level_[i]);
        pace.lulled &= prospect.drowsy && prospect.speed < rousing_speed * prospect.grain;
    }
    for (std::size_t i = count; i-- > 0;) {
        const auto [level, lulled] = paces_[island_[i]];
        paces_[i] = {substeps_for(level), lulled};
        if (level > 0 && neighbours.prospects()[i].asleep) model.bodies[i].asleep = false;
    }
}

}  // namespace wobble::physics
