#include <wobble/sandbox/tools/strokes.hpp>

#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/ray.hpp>
#include <wobble/geometry/simplify.hpp>

namespace wobble::sandbox {
namespace {

// The distance along the stroke to each of its points.
std::vector<double> distances_along(std::span<const Vec2d> stroke) {
    std::vector<double> distances{0};
    for (std::size_t i = 1; i < stroke.size(); ++i)
        distances.push_back(distances.back() + distance(stroke[i - 1], stroke[i]));
    return distances;
}

}  // namespace

// Walks the closed stroke. Each time it crosses itself, that loop is set aside; the largest loop is the shape.
std::vector<Vec2d> mended_outline(std::span<const Vec2d> stroke, double tolerance) {
    std::vector<Vec2d> walked, largest;
    double largest_area = 0, all_areas = 0;
    const auto set_aside = [&](std::vector<Vec2d> loop) {
        const double area = std::abs(signed_area<double>(loop));
        all_areas += area;
        if (area <= largest_area) return;
        largest_area = area;
        largest = std::move(loop);
    };
    for (std::size_t next = 0; !stroke.empty() && next <= stroke.size(); ++next) {
        const bool closing = next == stroke.size();
        const Vec2d to = stroke[closing ? 0 : next];
        if (!walked.empty() && !closing && distance(walked.back(), to) < tolerance) continue;
        for (std::size_t i = closing ? 1 : 0; i + 2 < walked.size(); ++i) {
            const Ray<double> step{walked.back(), to - walked.back()};
            const auto hit = cast(step, walked[i], walked[i + 1]);
            if (!hit) continue;
            walked.push_back(step.at(hit->time));
            set_aside({walked.begin() + static_cast<std::ptrdiff_t>(i) + 1, walked.end()});
            walked.erase(walked.begin() + static_cast<std::ptrdiff_t>(i) + 1, walked.end() - 1);
        }
        if (!closing) walked.push_back(to);
    }
    set_aside(std::move(walked));
    if (largest_area == 0 || largest_area < 0.7 * all_areas) return {};
    std::vector<Vec2d> outline = simplified(largest, tolerance);
    return outline.size() < 3 || crosses_itself<double>(outline) ? std::vector<Vec2d>() : outline;
}

bool is_open(std::span<const Vec2d> stroke) {
    return distance(stroke.front(), stroke.back()) > 0.6 * length(bounds(stroke).size());
}

std::vector<Vec2d> track_along(std::span<const Vec2d> stroke, double step) {
    const std::vector<double> distances = distances_along(stroke);
    const auto at = [&](double along) {
        const auto next = static_cast<std::size_t>(std::ranges::upper_bound(distances, along) - distances.begin());
        if (next == stroke.size()) return stroke.back();
        return lerp(stroke[next - 1], stroke[next],
                    (along - distances[next - 1]) / (distances[next] - distances[next - 1]));
    };
    const int count = std::clamp(static_cast<int>(distances.back() / step), 1, 500);
    step = distances.back() / count;
    std::vector<Vec2d> points{stroke.front()};
    for (int i = 1; i < count; ++i) {
        Vec2d mean;
        for (int sample = -3; sample <= 3; ++sample) mean += at((i + sample / 6.0) * step) / 7.0;
        points.push_back(mean);
    }
    points.push_back(stroke.back());
    return points;
}

}  // namespace wobble::sandbox
