#include <wobble/physics/solver/row.hpp>

#include <wobble/physics/solver/arc.hpp>
#include <wobble/physics/solver/laws.hpp>

namespace wobble::physics {
namespace {

using Places = std::array<Vec2d, Row::most_nodes>;

int anchors_of(const Row& row) { return row.gauge == Gauge::line || row.gauge == Gauge::area ? 3 : 2; }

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

void linearise(Row& row, const Nodes& nodes) {
    Places at;
    const int anchors = anchors_of(row);
    for (int i = 0; i < anchors; ++i) {
        at[i] = nodes.at(row.anchors[i]);
        row.nodes[i] = row.anchors[i].node;
    }
    row.count = anchors == 3 && row.nodes[1] != row.nodes[2] ? 3 : 2;
    row.error = error_at(row, at);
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
        case Gauge::area: {
            const law::TwiceArea<double> area(at[1] - at[0], at[2] - at[0]);
            pull(0, area.at_a);
            pull(1, area.at_b);
            pull(2, area.at_c);
        }
    }
    row.mobility = 0;
    for (int i = 0; i < row.count; ++i)
        row.mobility += dot(row.gradient[i], nodes.inverse_mass[row.nodes[i]] * row.gradient[i]);
}

double error_after(const Row& row, const Nodes& nodes, double h) {
    Places at;
    for (int i = 0; i < anchors_of(row); ++i) at[i] = nodes.at(row.anchors[i], h);
    return error_at(row, at);
}

double free_acceleration(const Row& row, const Nodes& nodes) {
    double sum = 0;
    for (int i = 0; i < row.count; ++i) sum += dot(row.gradient[i], nodes.acceleration(row.nodes[i]));
    return sum;
}

double imposed_rate(const Row& row, const Nodes& nodes) {
    double sum = 0;
    for (int i = 0; i < row.count; ++i) {
        if (!nodes.is_free(row.nodes[i])) sum += dot(row.gradient[i], nodes.velocity[row.nodes[i]]);
    }
    return sum;
}

}  // namespace wobble::physics
