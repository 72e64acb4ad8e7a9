#include <wobble/physics/model/model.hpp>

#include <numbers>

#include <wobble/geometry/portable_math.hpp>

namespace wobble::physics {

namespace {

struct Travel {
    Vec2d offset, velocity;
};

Travel along_path(const SolidDef& solid, double time) {
    const std::vector<Waypoint>& path = solid.path;
    if (path.empty()) return {};
    if (solid.loop && path.back().time > 0) time = std::fmod(time, path.back().time);
    const auto next =
        std::upper_bound(path.begin(), path.end(), time, [](double t, const Waypoint& stop) { return t < stop.time; });
    if (next == path.begin()) return {path.front().offset, {}};
    if (next == path.end()) return {path.back().offset, {}};
    const Waypoint& last = next[-1];
    const Vec2d velocity = (next->offset - last.offset) / (next->time - last.time);
    return {last.offset + velocity * (time - last.time), velocity};
}

}  // namespace

Pose Solid::pose(double time) const {
    return {definition.at + along_path(definition, time).offset, definition.angle + spin_lead + definition.spin * time};
}

Vec2d Solid::velocity(double time) const { return along_path(definition, time).velocity; }

PointId Model::new_point_id() {
    places.resize(std::max<std::size_t>(places.size(), 1) + 1);
    return static_cast<PointId>(places.size() - 1);
}

void Model::reindex() {
    const auto find_places = [&] {
        std::fill(places.begin(), places.end(), Place{});
        for (int b = 0; b < static_cast<int>(bodies.size()); ++b) {
            for (int p = 0; p < static_cast<int>(bodies[b].points.size()); ++p) {
                places[static_cast<std::size_t>(bodies[b].points[p].id)] = {b, p};
            }
        }
    };
    find_places();
    const auto is_gone = [&](PointId point) { return point != PointId::none && !place(point); };
    std::erase_if(links, [&](const Link& link) {
        return std::ranges::any_of(link.ends, is_gone) || (link.ends[0] == link.ends[1] && link.is_plain()) ||
               std::ranges::any_of(link.spans,
                                   [&](const Span& span) { return std::ranges::any_of(span.wheels, is_gone); });
    });
    const auto has_no_link = [&](const Body& body) {
        return body.is_beam() && (index_of(links, body.beam) < 0 || links[index_of(links, body.beam)].beam != body.id);
    };
    if (std::erase_if(bodies, has_no_link) > 0) find_places();
    pieces.clear();
    for (const Body& body : bodies) {
        if (body.origin != body.id) pieces.push_back({body.origin, body.id});
    }
    if (!place(held)) held = PointId::none;
}

double drive_wave(double frequency, double phase, double time) {
    const double cycles = frequency * time;
    return portable::sin(2 * std::numbers::pi * (cycles - std::floor(cycles)) + phase);
}

}  // namespace wobble::physics
