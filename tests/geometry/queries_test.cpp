#include <functional>

#include <wobble/geometry/sat.hpp>
#include <wobble/geometry/sweep.hpp>
#include <wobble/geometry/tile.hpp>

#include "geometry/random_shapes.hpp"

namespace wobble::testing {
namespace {

using CollidesAt = std::function<bool(double)>;

// A hit is where the shapes first collide: at no sample before it, and just after it.
void expect_first_touch(const std::optional<Hit<double>>& hit, Vec2d travel, const CollidesAt& collides) {
    const std::optional<double> sampled = multisample<double>(60, collides);
    ASSERT_TRUE(hit || !sampled);
    if (!hit) return;
    EXPECT_LE(hit->time, sampled.value_or(1));
    EXPECT_TRUE(collides(hit->time + 1e-9));
    if (hit->time == 0) return;
    EXPECT_FALSE(collides(hit->time - 1e-9));
    EXPECT_NEAR(length(hit->normal), 1, 1e-12);
    EXPECT_LT(dot(hit->normal, travel), 0);
}

TEST(Closest, IsNoFurtherThanAnyPointOfTheOutline) {
    for_seeds(300, [](Random& random) {
        const Points star = any_star(random, 7);
        const Vec2d p = any_point(random, 1.5);
        const ClosestFeature<double> closest = closest_feature<double>(star, p);
        double sampled = 1e9;
        for (int i = 0; i < 700; ++i)
            sampled = std::min(sampled, distance(p, lerp(star[i / 100], star[(i / 100 + 1) % 7], i % 100 / 100.0)));
        EXPECT_LE(std::abs(closest.distance), sampled + 1e-12);
        EXPECT_GE(std::abs(closest.distance), sampled - 0.01);
        EXPECT_LT(distance(closest.point + closest.normal * closest.distance, p), 1e-12);
        EXPECT_EQ(closest.is_corner, closest.point == star[closest.index]);
    });
}

TEST(Ray, StopsWhereItFirstEnters) {
    for_seeds(400, [](Random& random) {
        const Ray<double> ray{any_point(random, 2), any_point(random, 4)};
        const Points star = any_star(random, 8);
        const Circle<double> circle{any_point(random), random.range(0.1, 1)};
        const Aabbd box = bounds<double>(cloud(random, 3));
        expect_first_touch(cast<double>(ray, star), ray.travel,
                           [&](double t) { return contains<double>(star, ray.at(t)); });
        expect_first_touch(cast(ray, circle), ray.travel, [&](double t) { return circle.contains(ray.at(t)); });
        expect_first_touch(cast(ray, box), ray.travel, [&](double t) { return box.contains(ray.at(t)); });
    });
}

TEST(Sweep, FindsTheTimeOfImpact) {
    for_seeds(300, [](Random& random) {
        const Points mover = moved(any_convex(random), {-2, 0}), obstacle = any_convex(random),
                     star = any_star(random, 8);
        const Vec2d travel = Vec2d{3, 0} + any_point(random, 3);
        const Circle<double> ball{mover[0], random.range(0.05, 0.6)}, post{obstacle[0], 0.5};
        expect_first_touch(sweep<double>(mover, travel, obstacle), travel,
                           [&](double t) { return way_out<double>(moved(mover, travel * t), obstacle).collides(); });
        expect_first_touch(sweep<double>(ball, travel, star), travel, [&](double t) {
            return closest_feature<double>(star, ball.centre + travel * t).distance <= ball.radius;
        });
        expect_first_touch(sweep(ball, travel, post), travel, [&](double t) {
            return post.overlaps({ball.centre + travel * t, ball.radius});
        });
    });
}

TEST(Sweep, CatchesWhatSamplesMiss) {
    const Box<double> bullet{{0, 0}, {0.01, 0.01}}, wall{{5.5, 0}, {0.01, 1}};
    const auto collides = [&](double t) { return way_out(Box<double>{{10 * t, 0}, bullet.half}, wall).collides(); };
    EXPECT_FALSE(multisample<double>(10, collides));
    EXPECT_EQ(multisample<double>(20, collides), 0.55);
    EXPECT_NEAR(sweep<double>(bullet.corners(), {10, 0}, wall.corners())->time, 0.548, 1e-12);
}

// The tile as a fan of thin triangles about its solid corner.
std::vector<Points> pieces_of(const TileShape<double>& tile) {
    const Vec2d size = tile.box.size();
    Points rim{{size.x, 0}, {0, size.y}};
    if (tile.kind == TileKind::full) rim.insert(rim.begin() + 1, size);
    for (int i = 1; i < 24 && tile.kind >= TileKind::convex; ++i) {
        const Vec2d on_arc = portable::direction(i * std::numbers::pi / 48) * size.x;
        rim.insert(rim.end() - 1, tile.kind == TileKind::convex ? on_arc : size - Vec2d{on_arc.y, on_arc.x});
    }
    std::vector<Points> pieces;
    for (std::size_t i = 1; i < rim.size(); ++i) {
        pieces.push_back(
            convex_hull<double>(Points{tile.to_world({}), tile.to_world(rim[i - 1]), tile.to_world(rim[i])}));
    }
    return pieces;
}

// The way out clears the tile, and no move that is much shorter does.
void expect_shortest_way_out(const WayOut<Vec2d>& way, const TileShape<double>& tile,
                             const std::function<double(Vec2d, const Points&)>& depth_after) {
    const std::vector<Points> pieces = pieces_of(tile);
    const auto sinks = [&](Vec2d move, double by) {
        return std::any_of(pieces.begin(), pieces.end(),
                           [&](const Points& piece) { return depth_after(move, piece) > by; });
    };
    constexpr double chord_error = 0.002;
    EXPECT_FALSE(sinks(way.collides() ? way.mtv() : Vec2d{}, chord_error));
    for (int i = 0; i < 24 && way.depth > 0.01; ++i) {
        EXPECT_TRUE(sinks(portable::direction(i * std::numbers::pi / 12) * (way.depth - 0.01), 0));
    }
}

TEST(Tile, GivesTheShortestWayOut) {
    for_seeds(600, [](Random& random) {
        TileShape<double> tile{static_cast<TileKind>(std::min(random.integer(0, 5), 3)),
                               {{1, 1}, {2, 2}},
                               random.integer(0, 1) == 1,
                               random.integer(0, 1) == 1};
        if (tile.kind <= TileKind::triangle) tile.box.high.y = random.range(1.3, 3);
        const Vec2d at = Vec2d{1.5, 1.5} + any_point(random, random.integer(0, 1) ? 0.6 : 1.4);
        const Vec2d half{random.range(0.02, 0.7), random.range(0.02, 0.7)};
        expect_shortest_way_out(way_out(Aabbd{at - half, at + half}, tile), tile, [&](Vec2d move, const Points& piece) {
            return way_out<double>(Box<double>{at + move, half}.corners(), piece).depth;
        });
        for (const double radius : {0.0, random.range(0, 1.6)}) {
            const WayOut<Vec2d> way = radius == 0 ? way_out(at, tile) : way_out(Circle<double>{at, radius}, tile);
            expect_shortest_way_out(way, tile, [&](Vec2d move, const Points& piece) {
                return way_out<double>(Circle<double>{at + move, radius}, piece).depth + 1e-12;
            });
        }
    });
}

}  // namespace
}  // namespace wobble::testing
