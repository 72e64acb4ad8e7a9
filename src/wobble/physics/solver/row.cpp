#include <wobble/physics/solver/row.hpp>

#include <wobble/geometry/tangent.hpp>
#include <wobble/physics/solver/arc.hpp>
#include <wobble/physics/solver/laws.hpp>

namespace wobble::physics {
namespace {

using Places = std::array<Vec2d, Row::most_nodes>;

int anchors_of(const Row& row) {
    return row.gauge == Gauge::line || row.gauge == Gauge::area || (row.gauge == Gauge::turn && row.via[1].x != 0) ? 3
                                                                                                                   : 2;
}

bool reads_angles(const Row& row) { return row.gauge >= Gauge::slide; }

// For those gauges: C after h seconds.
double error_with_angles(const Row& row, const Nodes& nodes, double h) {
    const Placement own = nodes.placement(row.anchors[0], h), other = nodes.placement(row.anchors[1], h);
    double measure = 0;
    if (row.gauge == Gauge::slide) {
        measure = dot(own.at - other.at, rotated(row.via[0], other.turn));
    } else if (row.gauge == Gauge::turn) {
        measure = row.via[0].x * own.angle + row.via[0].y * other.angle +
                  row.via[1].x * nodes.placement(row.anchors[2], h).angle;
    } else {
        const std::array radii{row.via[0].x, row.via[0].y};
        measure = Tangent(own.at - other.at, radii).rope_between(radii, {other.angle, own.angle}, row.via[1]);
    }
    return (measure - row.rest) * row.scale;
}

Vec2d outward(const Row& row, Vec2d offset) { return Arc{.from = row.via[0], .to = row.via[1]}.toward(offset); }

double error_at(const Row& row, const Places& at) {
    const auto [p, a, b] = at;
    double measure = 0;
    switch (row.gauge) {
        case Gauge::distance:
            measure = distance(a, p);
            break;
        case Gauge::hollow:
            measure = dot(p - a, outward(row, p - a));
            break;
        case Gauge::line:
            measure = cross(p - a, normalized(b - a));
            break;
        case Gauge::axis:
            measure = dot(p - a, row.via[0]);
            break;
        case Gauge::pulley:
            measure = distance(row.via[0], p) + distance(row.via[1], a);
            break;
        case Gauge::area:
            measure = law::TwiceArea<double>(a - p, b - p).value;
            break;
        default:
            break;
    }
    return (measure - row.rest) * row.scale;
}

// A push along `normal` on the first anchor, or across it for friction, and the equal and opposite push on the rest.
// Both act at one place, so they keep angular momentum.
void press(Row& row, const Nodes& nodes, const Places& at, Vec2d normal) {
    const bool is_across = row.role == Role::friction || row.role == Role::sway;
    const Vec2d way = is_across ? perp(normal) : normal;
    const Vec2d place =
        nodes.meeting_place(row.nodes[0], row.count == 2 ? row.nodes[1] : ground, at[0] - normal * row.radius);
    row.gradient[0] = acting_at(place - nodes.position[row.nodes[0]].linear, way);
    if (row.count == 2) {
        row.gradient[1] = acting_at(place - nodes.position[row.nodes[1]].linear, -way);
        return;
    }
    const Vec2d edge = at[2] - at[1];
    const double along = dot(at[0] - at[1], edge), size = length_squared(edge);
    const double t = size > 0 ? std::clamp(along / size, -0.5, 1.5) : 0.5;
    const law::EdgeShares<double> shares(t);
    // Friction acts a little off the edge, whose ends take the couple.
    const Vec2d couple = is_across && size > 0 ? perp(edge) * (cross(place - at[1], way) / size) : Vec2d{};
    row.gradient[1] = {way * shares.start + couple};
    row.gradient[2] = {way * shares.end - couple};
}

}  // namespace

double Row::rate_of_sites(const Nodes& all, const Twist* velocity) const {
    double sum = 0;
    for (int i = 0; i < count; ++i) sum += dot(gradient[i], all.motion(nodes[i], velocity));
    return sum;
}

std::span<const std::pair<Node, Twist>> merged_gradient(const Row& row, const Nodes& nodes) {
    thread_local std::vector<std::pair<Node, Twist>> merged;
    merged.clear();
    row.each_node(nodes, [&](Node node, Twist along) {
        const auto known = std::ranges::find(merged, node, &std::pair<Node, Twist>::first);
        known == merged.end() ? void(merged.emplace_back(node, along)) : void(known->second += along);
    });
    return merged;
}

void linearise(Row& row, const Nodes& nodes) {
    Places at;
    const int anchors = anchors_of(row);
    for (int i = 0; i < anchors; ++i) {
        at[i] = nodes.at(row.anchors[i]);
        row.nodes[i] = row.anchors[i].node;
    }
    row.count = anchors == 3 && row.nodes[1] != row.nodes[2] ? 3 : 2;
    row.sited = !nodes.sites.empty() && std::any_of(row.nodes.begin(), row.nodes.begin() + row.count,
                                                    [&](Node node) { return nodes.site(node) != nullptr; });
    row.error = reads_angles(row) ? error_with_angles(row, nodes, 0) : error_at(row, at);
    const auto pull = [&](int i, Vec2d way) {
        row.gradient[i] = acting_at(at[i] - nodes.position[row.nodes[i]].linear, way * row.scale);
    };
    switch (row.gauge) {
        case Gauge::distance:
            row.span = distance(at[0], at[1]);
            press(row, nodes, at, row.span > 0 ? (at[0] - at[1]) * (row.scale / row.span) : Vec2d{-row.scale, 0});
            break;
        case Gauge::hollow:
            press(row, nodes, at, outward(row, at[0] - at[1]) * row.scale);
            break;
        case Gauge::line:
            press(row, nodes, at, -perp(normalized(at[2] - at[1])));
            break;
        case Gauge::axis:
            pull(0, row.via[0]);
            pull(1, -row.via[0]);
            break;
        case Gauge::pulley:
            row.span = std::min(distance(at[0], row.via[0]), distance(at[1], row.via[1]));
            for (int i = 0; i < 2; ++i) pull(i, normalized(at[i] - row.via[i], Vec2d{}));
            break;
        case Gauge::slide:
            // Both pushes act at the sliding anchor, so they keep angular momentum.
            at[1] = at[0];
            for (int i = 0; i < 2; ++i) pull(i, rotated(row.via[0], nodes.turn[row.nodes[1]]) * (i == 0 ? 1.0 : -1.0));
            break;
        case Gauge::turn:
            row.gradient = {
                {{{}, row.via[0].x * row.scale}, {{}, row.via[0].y * row.scale}, {{}, row.via[1].x * row.scale}}};
            break;
        case Gauge::wrap: {
            const Tangent tangent(at[0] - at[1], {row.via[0].x, row.via[0].y});
            row.span = tangent.length;
            at[0] -= perp(tangent.direction) * row.via[0].y;
            at[1] -= perp(tangent.direction) * row.via[0].x;
            for (int i = 0; i < 2; ++i) pull(i, i == 0 ? tangent.direction : -tangent.direction);
            break;
        }
        case Gauge::area: {
            const law::TwiceArea<double> area(at[1] - at[0], at[2] - at[0]);
            pull(0, area.at_a);
            pull(1, area.at_b);
            pull(2, area.at_c);
        }
    }
    row.mobility = 0;
    if (row.sited) {
        for (const auto& [node, along] : merged_gradient(row, nodes))
            row.mobility += dot(along, nodes.inverse_mass[node] * along);
        return;
    }
    for (int i = 0; i < row.count; ++i)
        row.mobility += dot(row.gradient[i], nodes.inverse_mass[row.nodes[i]] * row.gradient[i]);
}

double error_after(const Row& row, const Nodes& nodes, double h) {
    if (reads_angles(row)) return error_with_angles(row, nodes, h);
    Places at;
    for (int i = 0; i < anchors_of(row); ++i) at[i] = nodes.at(row.anchors[i], h);
    return error_at(row, at);
}

double free_acceleration(const Row& row, const Nodes& nodes) {
    double sum = 0;
    row.each_node(nodes, [&](Node node, Twist along) { sum += dot(along, nodes.acceleration(node)); });
    return sum;
}

double imposed_rate(const Row& row, const Nodes& nodes) {
    double sum = 0;
    row.each_node(nodes, [&](Node node, Twist along) {
        if (!nodes.is_free(node)) sum += dot(along, nodes.velocity[node]);
    });
    return sum;
}

}  // namespace wobble::physics
