#include <wobble/geometry/hull.hpp>

#include <algorithm>
#include <tuple>

namespace wobble {

template <class T>
std::vector<Vec2<T>> convex_hull(std::span<const Vec2<T>> points) {
    if (points.empty()) return {};
    using Point = Vec2<T>;
    const auto side = [](Point a, Point b, Point p) {
        return side_of_edge(a.template as<double>(), b.template as<double>(), p.template as<double>());
    };
    const auto [leftmost, rightmost] = std::minmax_element(
        points.begin(), points.end(), [](Point a, Point b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });
    if (*leftmost == *rightmost) return {*leftmost};

    // A chord of the hull, with the points that lie outside it.
    struct Chord {
        Point from, to;
        std::span<Point> outside;
    };
    std::vector<Chord> chords;
    const auto split = [&](Point from, Point via, Point to, std::span<Point> among) {
        const auto middle = std::partition(among.begin(), among.end(), [&](Point p) { return side(from, via, p) < 0; });
        const auto end = std::partition(middle, among.end(), [&](Point p) { return side(via, to, p) < 0; });
        chords.push_back({via, to, {middle, end}});
        chords.push_back({from, via, {among.begin(), middle}});
    };
    std::vector<Point> work(points.begin(), points.end()), hull;
    const auto add_corner = [&](Point p) {  // in a tie, the furthest point may have been in the middle of an edge
        while (hull.size() >= 2 && side(hull[hull.size() - 2], hull.back(), p) <= 0) hull.pop_back();
        hull.push_back(p);
    };

    split(*leftmost, *rightmost, *leftmost, work);
    while (!chords.empty()) {
        const Chord chord = chords.back();
        chords.pop_back();
        if (chord.outside.empty()) {
            add_corner(chord.from);
            continue;
        }
        const auto further = [&](Point p, Point q) {
            return side(chord.from, chord.to, p) < side(chord.from, chord.to, q);
        };
        split(chord.from, *std::min_element(chord.outside.begin(), chord.outside.end(), further), chord.to,
              chord.outside);
    }
    while (hull.size() > 2 && side(hull[hull.size() - 2], hull.back(), hull.front()) <= 0) hull.pop_back();
    return hull;
}

template std::vector<Vec2f> convex_hull(std::span<const Vec2f>);
template std::vector<Vec2d> convex_hull(std::span<const Vec2d>);

}  // namespace wobble
