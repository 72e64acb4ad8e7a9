#include <wobble/geometry/polygon.hpp>

#include <map>

#include <wobble/geometry/closest.hpp>
#include <wobble/geometry/decompose.hpp>
#include <wobble/geometry/simplify.hpp>
#include <wobble/geometry/triangulate.hpp>

#include "geometry/random_shapes.hpp"

namespace wobble::testing {
namespace {

const Points ell{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};

bool on_segment(Vec2d a, Vec2d b, Vec2d p) { return side_of_edge(a, b, p) == 0 && dot(p - a, p - b) <= 0; }

bool crosses_by_brute_force(const Points& p) {
    const std::size_t n = p.size();
    for (std::size_t i = 0; i < n; ++i) {
        for (std::size_t j = 0; j < n; ++j) {
            const Vec2d a = p[i], b = p[(i + 1) % n], c = p[j], d = p[(j + 1) % n];
            if (j != i && j != (i + 1) % n && on_segment(a, b, c)) return true;
            if (side_of_edge(a, b, c) * side_of_edge(a, b, d) < 0 && side_of_edge(c, d, a) * side_of_edge(c, d, b) < 0)
                return true;
        }
    }
    return false;
}

// The triangles are proper, fill the outline, use `used` points, and are Delaunay across each inner edge.
void expect_triangulation(const Points& outline, const Points& interior, std::size_t used) {
    Points all = outline;
    all.insert(all.end(), interior.begin(), interior.end());
    const auto triangles = triangulate(outline, interior);
    ASSERT_EQ(triangles.size(), 2 * used - outline.size() - 2);
    double area = 0;
    std::map<std::pair<int, int>, int> opposite;
    for (const auto& t : triangles) {
        ASSERT_GT(side_of_edge(all[t[0]], all[t[1]], all[t[2]]), 1e-9);
        area += side_of_edge(all[t[0]], all[t[1]], all[t[2]]) / 2;
        for (int k = 0; k < 3; ++k)
            ASSERT_TRUE(opposite.emplace(std::pair{t[k], t[(k + 1) % 3]}, t[(k + 2) % 3]).second);
    }
    EXPECT_NEAR(area, std::abs(signed_area<double>(outline)), 1e-9);
    for (const auto& [edge, apex] : opposite) {
        const auto twin = opposite.find({edge.second, edge.first});
        if (twin == opposite.end()) continue;
        const auto angle = [&, e = edge](int at) {
            return std::acos(dot(normalized(all[e.first] - all[at]), normalized(all[e.second] - all[at])));
        };
        ASSERT_LE(angle(apex) + angle(twin->second), std::numbers::pi + 1e-5);
    }
}

TEST(Polygon, MeasuresFarFromTheOrigin) {
    const Vec2d far{1e9, -1e9};
    EXPECT_EQ(signed_area<double>(moved(ell, far)), 3);
    EXPECT_LT(distance(centroid<double>(moved(ell, far)), far + Vec2d{5, 5} / 6), 1e-6);
    EXPECT_EQ(centroid<double>(Points{{0, 0}, {1, 1}, {2, 2}}), (Vec2d{1, 1}));
    EXPECT_EQ(bounds<double>(ell).size(), (Vec2d{2, 2}));
}

TEST(Polygon, ContainsWhatItsWindingNumberSays) {
    for_seeds(500, [](Random& random) {
        const Points star = any_star(random, 9);
        const Vec2d p = any_point(random);
        double turned = 0;
        for (int i = 0; i < 9; ++i)
            turned += std::atan2(cross(star[i] - p, star[(i + 1) % 9] - p), dot(star[i] - p, star[(i + 1) % 9] - p));
        EXPECT_EQ(contains<double>(star, p), std::abs(turned) > 3);
    });
}

TEST(Polygon, CrossingAndConvexityAgreeWithBruteForce) {
    for_seeds(6000, [](Random& random) {
        const Points outline = grid_points(random, random.integer(3, 7), 4);
        const bool crosses = crosses_by_brute_force(outline);
        ASSERT_EQ(crosses_itself<double>(outline), crosses);
        if (crosses) return;
        const double hull_area = signed_area<double>(convex_hull<double>(outline));
        EXPECT_EQ(is_convex<double>(outline), hull_area == std::abs(signed_area<double>(outline)));
        expect_triangulation(outline, {}, outline.size());
    });
}

TEST(Polygon, APentagramIsNotConvex) {
    Points star;
    for (int i = 0; i < 5; ++i) star.push_back(portable::direction(i * 0.8 * std::numbers::pi));
    EXPECT_FALSE(is_convex<double>(star));
}

TEST(Triangulate, FillsStarsRoundTheirInteriorPoints) {
    for_seeds(100, [](Random& random) {
        const Points star = any_star(random, random.integer(4, 40)), points = cloud(random, 40);
        const auto inside =
            std::count_if(points.begin(), points.end(), [&](Vec2d p) { return contains<double>(star, p); });
        expect_triangulation(star, points, star.size() + inside);
    });
}

TEST(Triangulate, MakesNoSliversFromATurnedLattice) {
    for_seeds(20, [](Random& random) {
        const Vec2d turn = any_direction(random);
        Points outline, interior;
        for (Vec2d side{1, 0}; outline.size() < 32; side = perp(side)) {
            for (int i = -4; i < 4; ++i) outline.push_back(rotated(side * i - perp(side) * 4, turn));
        }
        for (int i = 0; i < 49; ++i) interior.push_back(rotated(Vec2<int>{i % 7 - 3, i / 7 - 3}.as<double>(), turn));
        expect_triangulation(outline, {}, 32);
        expect_triangulation(outline, interior, 81);
    });
}

TEST(Triangulate, LeavesOutPointsThatAreNotStrictlyInside) {
    expect_triangulation(ell, {{0.5, 0.5}, {0.5, 0.5}, {1, 0}, {2, 1}, {1.5, 1.5}, {-7, 1}, {1e30, 0.5}}, 7);
}

TEST(Triangulate, EndsOnOutlinesThatCrossThemselves) {
    for_seeds(300, [](Random& random) {
        const Points outline = grid_points(random, 12, 3);
        EXPECT_EQ(triangulate(outline).size(), 10U);
        EXPECT_GE(triangulate(outline, cloud(random, 6, {1.5, 1.5})).size(), 10U);
    });
}

TEST(Hull, HoldsEveryPointWithStrictCorners) {
    for_seeds(1000, [](Random& random) {
        const Points points = grid_points(random, random.integer(1, 30), 6), hull = convex_hull<double>(points);
        const std::size_t n = hull.size();
        for (std::size_t i = 0; i < n; ++i) {
            EXPECT_NE(std::find(points.begin(), points.end(), hull[i]), points.end());
            EXPECT_TRUE(n < 3 || side_of_edge(hull[i], hull[(i + 1) % n], hull[(i + 2) % n]) > 0);
            for (const Vec2d p : points) {
                ASSERT_TRUE(n < 3 ? on_segment(hull[0], hull.back(), p)
                                  : side_of_edge(hull[i], hull[(i + 1) % n], p) >= 0);
            }
        }
    });
}

TEST(Decompose, MakesFewConvexPartsThatFillTheOutline) {
    EXPECT_EQ(convex_parts(ell).size(), 2U);
    for_seeds(200, [](Random& random) {
        const Points star = any_star(random, random.integer(4, 30));
        const double area = signed_area<double>(star);
        std::size_t reflex = 0;
        for (std::size_t i = 0, n = star.size(); i < n; ++i)
            reflex += side_of_edge(star[i], star[(i + 1) % n], star[(i + 2) % n]) * area < 0;
        const auto parts = convex_parts(star);
        EXPECT_LE(parts.size(), 2 * reflex + 1);
        double sum = 0;
        for (const auto& part : parts) {
            Points corners;
            for (const int i : part) corners.push_back(star[i]);
            EXPECT_TRUE(is_convex<double>(corners));
            sum += signed_area<double>(corners);
        }
        EXPECT_NEAR(sum, std::abs(area), 1e-12);
    });
}

TEST(Simplify, StaysWithinTheTolerance) {
    EXPECT_EQ(simplified(Points{{1, 0}, {2, 0}, {2, 2}, {0, 2}, {0, 1}, {0, 0}}, 0).size(), 4U);
    for_seeds(50, [](Random& random) {
        const Points star = any_star(random, 60), fewer = simplified(star, 0.2);
        EXPECT_LT(fewer.size(), star.size());
        for (const Vec2d p : star) EXPECT_LE(std::abs(closest_feature<double>(fewer, p).distance), 0.2);
    });
}

}  // namespace
}  // namespace wobble::testing
