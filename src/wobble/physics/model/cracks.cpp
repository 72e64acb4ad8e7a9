// A plate breaks right through, along the edges of its elements that lie nearest to a line. So every piece has a simple
// outline, and no mass is lost.
#include <map>
#include <numeric>
#include <utility>

#include <wobble/geometry/portable_math.hpp>
#include <wobble/physics/model/disjoint_sets.hpp>
#include <wobble/physics/model/model.hpp>
#include <wobble/physics/model/plates.hpp>
#include <wobble/physics/shapes/meshing.hpp>

namespace wobble::physics {
namespace {

// An edge between two elements.
struct Seam {
    std::array<int, 2> elements, ends;
    int midside;
};

std::vector<Seam> seams_of(const Body& body) {
    std::vector<Seam> seams;
    std::vector<int> first_with(body.points.size(), -1);
    for (int index = 0; index < std::ssize(body.elements); ++index) {
        const std::array<int, 6>& points = body.elements[index].points;
        for (int i = 0; i < 3; ++i) {
            if (const int other = std::exchange(first_with[points[3 + i]], index); other >= 0)
                seams.push_back({{other, index}, {points[i], points[(i + 1) % 3]}, points[3 + i]});
        }
    }
    return seams;
}

// The elements that stay together. Where the line meets the plate again, as it may a hook's other arm, that holds.
DisjointSets pieces_about(const Body& body, const Crack& crack) {
    const auto rest = [&](int point) { return body.origins[point].rest; };
    const auto centre = [&](int element) {
        const std::array<int, 6>& points = body.elements[element].points;
        return (rest(points[0]) + rest(points[1]) + rest(points[2])) / 3.0;
    };
    const std::vector<Seam> seams = seams_of(body);
    const auto is_crossed = [&](const Seam& seam) {
        return (dot(centre(seam.elements[0]) - crack.at, crack.normal) > 0) !=
               (dot(centre(seam.elements[1]) - crack.at, crack.normal) > 0);
    };
    DisjointSets runs(body.points.size());
    int start = -1;
    double least = never;
    for (const Seam& seam : seams) {
        if (!is_crossed(seam)) continue;
        runs.join(seam.ends[0], seam.ends[1]);
        const double away = distance(rest(seam.midside), crack.at);
        if (away < least && away < 2 * distance(rest(seam.ends[0]), rest(seam.ends[1])))
            start = seam.ends[0], least = away;
    }
    // A line that only grazes the plate chips one element off.
    int chip = -1;
    for (int index = 0; start < 0 && index < std::ssize(body.elements); ++index) {
        if (distance(centre(index), crack.at) < least) chip = index, least = distance(centre(index), crack.at);
    }
    DisjointSets pieces(body.elements.size());
    for (const Seam& seam : seams) {
        const bool opens = start >= 0 ? is_crossed(seam) && runs.find(seam.ends[0]) == runs.find(start)
                                      : seam.elements[0] == chip || seam.elements[1] == chip;
        if (!opens) pieces.join(seam.elements[0], seam.elements[1]);
    }
    return pieces;
}

}  // namespace

void open_crack(Model& model, Body& body) {
    DisjointSets pieces = pieces_about(body, *std::exchange(body.crack, std::nullopt));
    std::vector<bool> is_taken(body.points.size());
    std::map<std::pair<int, int>, int> copies;  // of a point, for a piece
    Shape shape;
    for (int index = 0; index < std::ssize(body.elements); ++index) {
        for (int& point : body.elements[index].points) {
            const auto [copy, is_new] = copies.try_emplace({point, pieces.find(index)}, point);
            if (is_new && is_taken[point]) {
                copy->second = static_cast<int>(body.points.size());
                body.points.push_back(Point(body.points[point]));
                body.origins.push_back(PointOrigin(body.origins[point]));
                body.points.back().id = model.new_point_id();
            }
            is_taken[point] = true;
            point = copy->second;
        }
        shape.elements.push_back(body.elements[index].points);
    }
    for (const PointOrigin& origin : body.origins) shape.points.push_back(origin.rest);
    shapes::fill_in_plate(shape);
    const double area = std::accumulate(shape.mass_shares.begin(), shape.mass_shares.end(), 0.0);
    for (std::size_t i = 0; i < body.origins.size(); ++i)
        body.origins[i].share = shape.mass_shares[i] / area * body.mass / body.properties.mass;
    body.triangles = shape.triangles;
    body.outline.clear();
    body.joints.clear();
    for (const ShapeJoint& joint : shape.joints)
        body.joints.push_back({.id = JointId{++model.last_joint},
                               .a = joint.a,
                               .b = joint.b,
                               .role = joint.role,
                               .length = distance(shape.points[joint.a], shape.points[joint.b])});
}

// The principal axis of their middles; or for one alone, the line across it.
Crack crack_along_cuts(const Body& body) {
    std::vector<Vec2d> middles;
    Crack crack;
    for (const Joint& joint : body.joints) {
        if (!joint.torn) continue;
        middles.push_back(lerp(body.origins[joint.a].rest, body.origins[joint.b].rest, 0.5));
        crack.normal = normalized(body.origins[joint.b].rest - body.origins[joint.a].rest);
    }
    crack.at = std::accumulate(middles.begin(), middles.end(), Vec2d{}) / static_cast<double>(middles.size());
    Vec2d doubled;
    for (const Vec2d middle : middles) doubled += rotated(middle - crack.at, middle - crack.at);
    if (doubled != Vec2d{}) crack.normal = perp(portable::direction(portable::atan2(doubled.y, doubled.x) / 2));
    return crack;
}

}  // namespace wobble::physics
