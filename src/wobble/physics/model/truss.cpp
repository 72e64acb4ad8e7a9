#include <wobble/physics/model/truss.hpp>

#include <algorithm>
#include <numeric>

namespace wobble::physics {
namespace {

// Each point is tied to its place by this much of a bar, shared out by mass, or a free body's K would be singular.
constexpr double grounding = 1e-10;

constexpr std::size_t fewest_to_order = 12;  // points

Graph graph_of(const Body& body) {
    Graph graph{std::vector<int>(body.points.size() + 1), std::vector<int>(2 * body.joints.size())};
    for (const Joint& joint : body.joints) ++graph.starts[joint.a], ++graph.starts[joint.b];
    std::partial_sum(graph.starts.begin(), graph.starts.end(), graph.starts.begin());
    for (const Joint& joint : body.joints) {
        graph.neighbours[--graph.starts[joint.a]] = joint.b;
        graph.neighbours[--graph.starts[joint.b]] = joint.a;
    }
    return graph;
}

}  // namespace

void Truss::number_points(const Body& body) {
    thread_local std::vector<int> order;
    order.resize(body.points.size());
    std::iota(order.begin(), order.end(), 0);
    if (order.size() >= fewest_to_order) order_for_skyline(graph_of(body), order);
    columns_.resize(order.size());
    size_ = 0;
    for (const int point : order) {
        const bool is_pin =
            body.pins > 0 && (std::ranges::binary_search(body.properties.pinned, body.origins[point].index) ||
                              std::ranges::binary_search(body.properties.driven, body.origins[point].index));
        columns_[point] = is_pin ? -1 : size_;
        size_ += is_pin ? 0 : 2;
    }
}

void Truss::build(const Body& body) {
    number_points(body);
    thread_local std::vector<int> first_columns;
    thread_local std::vector<double> diagonal;
    first_columns.resize(size_);
    diagonal.resize(size_);
    for (std::size_t point = 0; point < columns_.size(); ++point) {
        const int column = columns_[point];
        if (column < 0) continue;
        first_columns[column] = first_columns[column + 1] = column;
        diagonal[column] = diagonal[column + 1] = grounding * body.points[point].mass / body.mass;
    }
    ways_.clear();
    for (const Joint& joint : body.joints) {
        const Vec2d span = body.points[joint.b].arm - body.points[joint.a].arm;
        ways_.push_back(joint.role == JointRole::limit ? Vec2d{} : normalized(span, Vec2d{}));
        const auto [low, high] = std::minmax(columns_[joint.a], columns_[joint.b]);
        if (low >= 0) first_columns[high] = first_columns[high + 1] = std::min(first_columns[high], low);
    }
    stiffness_.shape(first_columns);
    stiffness_.clear();
    for (std::size_t i = 0; i < ways_.size(); ++i) {
        // Adds ± n nᵀ, as far as that is on or below the diagonal.
        const auto add = [&, n = ways_[i]](int row, int column, double sign) {
            if (column < 0) return;
            stiffness_.at(row, column) += sign * n.x * n.x;
            stiffness_.at(row + 1, column) += sign * n.x * n.y;
            stiffness_.at(row + 1, column + 1) += sign * n.y * n.y;
            if (row > column) stiffness_.at(row, column + 1) += sign * n.x * n.y;
        };
        const auto [low, high] = std::minmax(columns_[body.joints[i].a], columns_[body.joints[i].b]);
        add(low, low, 1);
        add(high, high, 1);
        add(high, low, -1);
    }
    stiffness_.factorise(diagonal);
}

void Truss::solve(const Body& body, std::span<const Vec2d> loads, std::span<float> tensions) const {
    thread_local std::vector<double> all_shifts;
    all_shifts.resize(size_);
    const std::span shifts = all_shifts;
    for (std::size_t point = 0; point < columns_.size(); ++point) {
        if (columns_[point] < 0) continue;
        shifts[columns_[point]] = dot(body.motion.turn, loads[point]);
        shifts[columns_[point] + 1] = cross(body.motion.turn, loads[point]);
    }
    stiffness_.solve(shifts);
    const auto shift = [&](int point) {
        return columns_[point] < 0 ? Vec2d{} : Vec2d{shifts[columns_[point]], shifts[columns_[point] + 1]};
    };
    for (std::size_t i = 0; i < ways_.size(); ++i)
        tensions[i] = static_cast<float>(dot(ways_[i], shift(body.joints[i].b) - shift(body.joints[i].a)) + 0.0);
}

bool solve_free_triangle(const Body& body, std::span<const Vec2d> loads, std::span<float> tensions) {
    const auto bears = [](const Joint& joint) { return joint.role != JointRole::limit; };
    const auto& points = body.points;
    if (points.size() != 3 || body.pins > 0 || std::ranges::count_if(body.joints, bears) != 3) return false;
    if (cross(points[1].at - points[0].at, points[2].at - points[0].at) == 0) return false;
    Vec2d centre, total;
    for (std::size_t i = 0; i < 3; ++i) centre += points[i].at * points[i].mass, total += loads[i];
    const double per_mass = 1 / (points[0].mass + points[1].mass + points[2].mass);
    centre *= per_mass;
    double moment = 0, inertia = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        moment += cross(points[i].at - centre, loads[i]);
        inertia += points[i].mass * length_squared(points[i].at - centre);
    }
    for (std::size_t i = 0; i < body.joints.size(); ++i) {
        const Joint& joint = body.joints[i];
        const Point& end = points[joint.a];
        const Vec2d load = loads[joint.a] - (total * per_mass + perp(end.at - centre) * (moment / inertia)) * end.mass;
        // Across the other bar at that end, this one alone holds the load.
        const Vec2d own = points[joint.b].at - end.at, other = points[3 - joint.a - joint.b].at - end.at;
        tensions[i] = bears(joint) ? static_cast<float>(length(own) * cross(other, load) / cross(own, other) + 0.0) : 0;
    }
    return true;
}

}  // namespace wobble::physics
