#include <wobble/physics/model/neighbourhood.hpp>

#include <algorithm>

namespace wobble::physics {
namespace {

constexpr std::size_t fewest_points = 3, most_points = 24;
constexpr double most_extrapolation = 1.7;  // in the points' own standard deviations

// The weighted mean and covariance of the points within a radius.
struct Patch {
    std::vector<std::pair<int, double>> weights;  // they add up to 1
    Vec2d mean;
    double xx = 0, xy = 0, yy = 0;

    Patch(const Body& body, std::span<const std::pair<double, int>> by_distance, double radius) {
        const auto within =
            static_cast<std::size_t>(std::ranges::lower_bound(by_distance, std::pair{radius, 0}) - by_distance.begin());
        std::vector<std::pair<double, int>> near(by_distance.begin(),
                                                 by_distance.begin() + static_cast<std::ptrdiff_t>(within));
        // In the order of the points, so that every so many of a ring still go all round it.
        std::ranges::sort(near, {}, &std::pair<double, int>::second);
        double total = 0;
        for (std::size_t i = 0, count = std::min(within, most_points); i < count; ++i) {
            const auto [away, point] = near[i * within / count];
            const double closeness = 1 - away * away / (radius * radius);
            total += weights.emplace_back(point, closeness * closeness).second;
        }
        for (auto& [point, weight] : weights) mean += body.points[point].arm * (weight /= total);
        for (const auto& [point, weight] : weights) {
            const Vec2d r = body.points[point].arm - mean;
            xx += weight * r.x * r.x, xy += weight * r.x * r.y, yy += weight * r.y * r.y;
        }
    }

    // 1 for a round patch, and 0 for points in a line.
    double roundness() const { return 4 * (xx * yy - xy * xy) / ((xx + yy) * (xx + yy)); }

    // The covariance's inverse times v; for points in a line, along that line only.
    Vec2d solve(Vec2d v) const {
        if (!(xx + yy > 0)) return {};
        if (roundness() < 1e-4) return Vec2d{xx * v.x + xy * v.y, xy * v.x + yy * v.y} / ((xx + yy) * (xx + yy));
        return Vec2d{yy * v.x - xy * v.y, xx * v.y - xy * v.x} / (xx * yy - xy * xy);
    }
};

}  // namespace

Neighbourhood neighbourhood_of(const Body& body, Vec2d place) {
    std::vector<std::pair<double, int>> by_distance;
    for (int i = 0; i < std::ssize(body.points); ++i) by_distance.emplace_back(distance(body.points[i].arm, place), i);
    std::ranges::sort(by_distance);
    // A load on too few of a plate's points would dent it the more, the finer its mesh.
    const std::size_t wanted = std::min(body.is_plate() ? 3 * fewest_points : fewest_points, by_distance.size());
    double radius = 1.4 * by_distance[wanted - 1].first + 1e-12;
    Patch patch(body, by_distance, radius);
    while (body.has_outline && !body.is_plate() && patch.roundness() < 0.1 && radius < 1.4 * by_distance.back().first)
        patch = Patch(body, by_distance, radius *= 1.5);

    Vec2d slope = patch.solve(place - patch.mean);
    slope *=
        most_extrapolation / std::max(std::sqrt(std::max(dot(slope, place - patch.mean), 0.0)), most_extrapolation);
    const auto [least, nearest] = by_distance[0];
    const bool is_on_point = least <= 1e-9 * body.reach;
    Neighbourhood found{.arm = place};
    if (is_on_point && std::ranges::count(patch.weights, nearest, &std::pair<int, double>::first) == 0)
        patch.weights.emplace_back(nearest, 0);
    for (const auto& [point, weight] : patch.weights) {
        const Vec2d r = body.points[point].arm - patch.mean;
        found.points.push_back({point, is_on_point ? point == nearest : weight * (1 + dot(r, slope)), r * weight});
        found.arm -= body.points[point].arm * found.points.back().weight;
    }
    std::ranges::stable_sort(found.points, std::greater(), &Neighbourhood::Neighbour::weight);
    return found;
}

}  // namespace wobble::physics
