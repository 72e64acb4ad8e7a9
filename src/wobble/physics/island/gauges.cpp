#include <wobble/physics/island/gauges.hpp>

#include <tuple>

namespace wobble::physics {

Row gauge_of(const Model& model, const Members& members, std::size_t index, int span, double time) {
    const Link& link = model.links[members.links()[index]];
    const std::vector<Vec2d>& over = link.properties.over;
    Row row{.anchors = {members.ends(index)[1], members.ends(index)[0]}};
    if (link.kind == JointKind::slider) {
        row.gauge = Gauge::slide;
        row.via[0] = link.axis;
    } else if (link.kind != JointKind::link) {
        row.gauge = Gauge::turn;
        row.via[0] = {1, -1};
    } else if (!link.spans.empty()) {
        const auto [wheels, radii] = std::tie(link.spans[span].wheels, link.spans[span].radii);
        row.gauge = Gauge::wrap;
        row.via[0] = {radii[0], radii[1]};
        for (int side = 0; side < 2; ++side) {
            if (wheels[side] != PointId::none) row.anchors[1 - side] = members.anchor(model, wheels[side]);
        }
    } else if (!over.empty()) {
        row.gauge = Gauge::pulley;
        row.via = {over.back(), over.front()};
    }
    aim_gauge(row, link, span, time);
    return row;
}

double rest_of(const Link& link, int span, double whole) {
    if (!link.spans.empty()) return link.spans[span].datum + (whole - link.first_length) / link.span_count();
    // A run between pulleys never changes, and is left out.
    const std::vector<Vec2d>& over = link.properties.over;
    return over.empty() ? whole : whole - path_length(link.properties, over.front(), over.back());
}

void aim_gauge(Row& gauge, const Link& link, int span, double time) {
    gauge.rest = rest_of(link, span, rest_length(link, time));
    if (!link.spans.empty()) gauge.via[1] = link.spans[span].direction;
}

}  // namespace wobble::physics
