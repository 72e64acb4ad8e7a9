#include <wobble/geometry/spline.hpp>

#include <algorithm>

namespace wobble {

// The second derivatives M solve  h0 M0 + 2 (h0 + h1) M1 + h1 M2 = 6 (the change of direction),  by Thomas's algorithm.
std::vector<Cubic> spline_through(std::span<const Vec2d> given) {
    std::vector<Vec2d> points(given.begin(), given.end());
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 2) return {};
    const std::size_t last = points.size() - 1;
    const auto chord = [&](std::size_t i) { return distance(points[i], points[i + 1]); };
    const auto direction = [&](std::size_t i) { return normalized(points[i + 1] - points[i]); };

    // After the forward sweep,  M[i] + upper[i] M[i + 1] = bends[i].
    std::vector<double> upper(points.size(), -1);
    std::vector<Vec2d> bends(points.size());
    for (std::size_t i = 1; i < last; ++i) {
        const double pivot = 2 * (chord(i - 1) + chord(i)) - chord(i - 1) * upper[i - 1];
        upper[i] = chord(i) / pivot;
        bends[i] = ((direction(i) - direction(i - 1)) * 6.0 - bends[i - 1] * chord(i - 1)) / pivot;
    }
    if (last > 1) bends[last] = bends[last - 1] / (1 + upper[last - 1]);
    for (std::size_t i = last; i-- > 0;) bends[i] -= bends[i + 1] * upper[i];

    std::vector<Cubic> pieces;
    for (std::size_t i = 0; i < last; ++i) {
        const double squared = chord(i) * chord(i);
        const Vec2d c = bends[i] * (squared / 2), d = (bends[i + 1] - bends[i]) * (squared / 6);
        pieces.push_back({points[i], points[i + 1] - points[i] - c - d, c, d});
    }
    return pieces;
}

std::vector<Vec2d> sampled(std::span<const Cubic> pieces, int steps) {
    std::vector<Vec2d> points;
    for (const Cubic& piece : pieces)
        for (int step = 0; step < steps; ++step) points.push_back(piece.at(static_cast<double>(step) / steps));
    if (!pieces.empty()) points.push_back(pieces.back().at(1));
    return points;
}

}  // namespace wobble
