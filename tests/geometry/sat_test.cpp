#include <wobble/geometry/sat.hpp>

#include <gmock/gmock.h>

#include <wobble/geometry/closest.hpp>

#include "geometry/random_shapes.hpp"

namespace wobble::testing {
namespace {

using ::testing::HasSubstr;
using Points3 = std::vector<Vec3d>;

const Points square{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
const Points3 tetrahedron{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

// Over every direction that could be normal to a face of the Minkowski difference. Negative when apart.
template <class Vec>
double least_overlap(const std::vector<Vec>& a, const std::vector<Vec>& b) {
    std::vector<Vec> spans;
    for (const auto* shape : {&a, &b}) {
        for (std::size_t i = 0; i < shape->size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) spans.push_back((*shape)[i] - (*shape)[j]);
        }
    }
    double least = 1e300;
    const auto try_axis = [&](Vec axis) {
        if (length(axis) < 1e-9) return;
        const auto on_a = project<Vec>(a, normalized(axis)), on_b = project<Vec>(b, normalized(axis));
        least = std::min({least, on_a.high - on_b.low, on_b.high - on_a.low});
    };
    for (std::size_t i = 0; i < spans.size(); ++i) {
        if constexpr (std::is_same_v<Vec, Vec2d>) {
            try_axis(perp(spans[i]));
        } else {
            for (std::size_t j = 0; j < i; ++j) try_axis(cross(spans[i], spans[j]));
        }
    }
    return least;
}

template <class Vec>
void expect_true_mtv(const std::vector<Vec>& a, const std::vector<Vec>& b, Vec offset = {}, double tolerance = 1e-9) {
    const SatAnswer<Vec> answer = sat(SatShape<Vec>{moved(a, offset)}, SatShape<Vec>{moved(b, offset)});
    ASSERT_EQ(answer.error, "");
    const double exact = least_overlap(a, b);
    EXPECT_EQ(answer.collides, exact > -1e-12);
    EXPECT_NEAR(answer.depth, std::max(exact, 0.0), tolerance);
    EXPECT_NEAR(length(answer.axis), 1, 1e-12);
    EXPECT_GE(project<Vec>(moved(a, answer.mtv()), answer.axis).low, project<Vec>(b, answer.axis).high - tolerance);
}

Vec3d any_point3(Random& random, double reach = 1) {
    return Vec3d{random.range(-1, 1), random.range(-1, 1), random.range(-1, 1)} * reach;
}

Points3 cloud3(Random& random, int count, double reach = 1) {
    Points3 points(count);
    for (Vec3d& p : points) p = any_point3(random, reach);
    return moved(points, any_point3(random, 0.6));
}

Points3 cube(Vec3d x, Vec3d y, Vec3d z) { return {{}, x, y, x + y, z, x + z, y + z, x + y + z}; }

TEST(Sat, FindsTheTrueMtvIn2d) {
    for_seeds(600, [](Random& random) {
        const Points a = cloud(random, random.integer(3, 9), any_point(random));
        const Points b = cloud(random, random.integer(3, 9), {}, random.integer(0, 3) ? 1 : 8);  // often round all of a
        expect_true_mtv(a, b);
        expect_true_mtv(a, b, {1e9, -1e9}, 1e-4);
    });
}

TEST(Sat, FindsTheTrueMtvOfPolygonsWithManyCorners) {
    for_seeds(6, [](Random& random) {
        Points a(70), b(70);
        for (Vec2d& p : a) p = any_direction(random);
        for (Vec2d& p : b) p = any_direction(random) * 0.7;
        expect_true_mtv(moved(a, any_point(random, 1.5)), b);
    });
}

TEST(Sat, FindsTheTrueMtvIn3d) {
    for_seeds(200, [](Random& random) {
        const Points3 a = cloud3(random, random.integer(4, 7));
        const Points3 b = cloud3(random, random.integer(4, 7), random.integer(0, 3) ? 1 : 8);
        expect_true_mtv(a, b);
        if (random.integer(0, 3) == 0) expect_true_mtv(a, b, {1e9, -1e9, 1e8}, 1e-4);
    });
}

TEST(Sat, CopesWithFlatFacesAndParallelEdges) {
    for_seeds(40, [](Random& random) {
        const Vec3d x = normalized(any_point3(random)), y = normalized(cross(x, any_point3(random))), z = cross(x, y);
        const Vec2d turn = random.integer(0, 1) ? any_direction(random) : Vec2d{1, 0};
        const Points3 other = cube(x * turn.x + y * turn.y, y * turn.x - x * turn.y, z);
        expect_true_mtv(cube(x, y, z), moved(other, any_point3(random)));
        expect_true_mtv(cube(x, y, z), moved(cube(x, y, z), x));
    });
}

TEST(Sat, OnlyAnAxisAcrossTwoEdgesPartsCrossedWedges) {
    const Points3 below{{-1, 0, 0}, {1, 0, 0}, {0, -1, -1}, {0, 1, -1}},
        above{{0, -1, 0}, {0, 1, 0}, {-1, 0, 1}, {1, 0, 1}};
    EXPECT_FALSE(sat({moved(above, {0, 0, 0.1})}, {below}).collides);
    EXPECT_LT(length(sat({moved(above, {0, 0, -0.1})}, {below}).mtv() - Vec3d{0, 0, 0.1}), 1e-12);
}

TEST(Sat, UsesGivenAxesAsTheyAre) {
    const Points b = moved(square, {-0.6, -0.5});
    EXPECT_EQ(sat({square, {{0, -3}}}, {b, {{0, 1}}}).mtv(), (Vec2d{0, 0.5}));
    EXPECT_LT(distance(sat({square, {{0, 1}}}, {b}).mtv(), {0.4, 0}), 1e-12);
    EXPECT_TRUE(sat({square, {{0, 1}}}, {moved(square, {5, 0}), {{0, 1}}}).collides);
}

TEST(Sat, CountsAGapOfEpsilonAsTouching) {
    const SatShape<Vec2d> near{moved(square, {1.001, 0})};
    EXPECT_TRUE(sat({square}, {moved(square, {1, 1})}, 0).collides);
    EXPECT_FALSE(sat({square}, near).collides);
    EXPECT_TRUE(sat({square}, near, 0.002).collides);
    EXPECT_EQ(sat({square}, near, 0.002).depth, 0);
}

TEST(Sat, SaysWhereShapesMeet) {
    EXPECT_EQ(sat({square}, {moved(square, {1, 0.5})}).points.size(), 2U);
    for_seeds(1000, [](Random& random) {
        const Points a = any_convex(random), b = any_convex(random);
        const SatAnswer<Vec2d> answer = sat({a}, {b});
        EXPECT_EQ(answer.points.empty(), !answer.collides);
        for (const Vec2d p : answer.points) {
            EXPECT_LE(closest_feature<double>(a, p).distance, answer.depth + 1e-9);
            EXPECT_LE(closest_feature<double>(b, p).distance, answer.depth + 1e-9);
        }
    });
}

TEST(Sat, RefusesBadShapes) {
    const auto error = [](Points a, Points axes = {}) { return sat({std::move(a), std::move(axes)}, {square}).error; };
    EXPECT_THAT(error({}), HasSubstr("no positions"));
    EXPECT_THAT(error({{1, 1}}), HasSubstr("degenerate"));
    EXPECT_THAT(error({{0.1, 0.7}, {0.2, 0.8}, {0.4, 1}}), HasSubstr("degenerate"));
    EXPECT_THAT(error({{0, 0}, {1, 0}, {0, NAN}}), HasSubstr("not finite"));
    EXPECT_THAT(error({{0, 0}, {1, 0}, {0, 1e200}}), HasSubstr("limit"));
    EXPECT_THAT(error(square, {{0, 0}}), HasSubstr("no length"));
    EXPECT_THAT(error(Points(sat_limits::points_2d + 1)), HasSubstr("limit"));
    EXPECT_THAT(sat({square}, {square}, -1).error, HasSubstr("epsilon"));
    const Points3 flat{{0.1, 0.2, 0.7}, {0.3, 0.3, 0.4}, {0.6, 0.1, 0.3}, {0.2, 0.7, 0.1}};
    EXPECT_THAT(sat({tetrahedron}, {flat}).error, HasSubstr("shape b is degenerate"));
}

TEST(Sat, BoxesByHalfWidthsAgreeWithTheirCorners) {
    for_seeds(300, [](Random& random) {
        const auto any_box = [&] {
            return Box<double>{any_point(random), Vec2d{0.6, 0.6} + any_point(random, 0.5), any_direction(random)};
        };
        const Box<double> a = any_box(), b = any_box();
        const WayOut<Vec2d> by_halves = way_out(a, b), by_corners = way_out<double>(a.corners(), b.corners());
        EXPECT_LT(distance(by_halves.mtv(), by_corners.mtv()), 1e-12);
    });
}

TEST(Polytope, IsClosedAndHoldsEveryPoint) {
    for_seeds(200, [](Random& random) {
        Points3 points = cloud3(random, random.integer(12, 60), 2);
        if (random.integer(0, 1)) {
            for (Vec3d& p : points) p = p.as<int>().as<double>();  // many in one plane
        }
        const std::optional<Polytope> hull = convex_hull(points);
        ASSERT_TRUE(hull);
        EXPECT_EQ(hull->faces.size(), 2 * hull->corners.size() - 4);
        for (const Polytope::Face& face : hull->faces) {
            EXPECT_NEAR(project<Vec3d>(points, face.normal).high, dot(hull->corners[face.corners[0]], face.normal),
                        1e-9);
        }
    });
    EXPECT_EQ(convex_hull(cube({1, 0, 0}, {0, 1, 0}, {0, 0, 1}))->edges.size(), 12U);
}

TEST(Volumes, AgreeWithSampling) {
    for_seeds(300, [](Random& random) {
        const Points3 points = cloud3(random, 4, 0.6), others = cloud3(random, 4, 0.6);
        const Aabb3<double> box = bounds<double>(points), other = bounds<double>(others);
        const Sphere<double> round = bounding_ball<Vec3d>(points), ball{any_point3(random), random.range(0.1, 1)};
        for (const Vec3d p : points) EXPECT_TRUE(box.contains(p) && round.contains(p));
        const auto corners = [](const Aabb3<double>& b) {
            return moved(cube({b.size().x, 0, 0}, {0, b.size().y, 0}, {0, 0, b.size().z}), b.low);
        };
        EXPECT_EQ(box.overlaps(other), sat({corners(box)}, {corners(other)}).collides);
        EXPECT_EQ(ball.overlaps(round), way_out(ball, round).collides());
        const std::optional<Vec3d> meeting = ball.meeting_point(box);
        EXPECT_TRUE(!meeting || (box.contains(*meeting) && ball.contains(*meeting)));
        for (int i = 0; i < 100; ++i) {
            const Vec3d p = any_point3(random);
            if (!box.contains(p) || !ball.contains(p)) continue;
            ASSERT_TRUE(meeting);
            EXPECT_LE(length(*meeting - ball.centre), length(p - ball.centre));
        }
    });
    EXPECT_EQ((Circle<float>{{2, 0.5}, 1}.meeting_point(Aabbf{{0, 0}, {1, 1}})), (Vec2f{1, 0.5}));
    EXPECT_FALSE((Circle<float>{{2, 2}, 1.4f}.meeting_point(Aabbf{{0, 0}, {1, 1}})));
}

}  // namespace
}  // namespace wobble::testing
