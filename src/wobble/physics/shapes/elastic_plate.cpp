#include <algorithm>
#include <map>
#include <utility>

#include <wobble/geometry/polygon.hpp>
#include <wobble/physics/shapes/meshing.hpp>
#include <wobble/physics/shapes/shapes.hpp>

namespace wobble::physics::shapes {
namespace {

// One layer of six-node triangles bends as a beam should, so a slender plate needs no more. A stout one gets a few
// dozen.
double usual_element_size(std::span<const Vec2d> corners) {
    double perimeter = 0;
    for (std::size_t i = 0; i < corners.size(); ++i)
        perimeter += distance(corners[i], corners[(i + 1) % corners.size()]);
    const double area = std::abs(signed_area(corners)), depth = 2 * area / perimeter;
    return std::max(std::min(1.1 * depth, std::sqrt(area) / 4), perimeter / 64);
}

// Whether the four corners of the triangles a b c and b a d lie on one circle: then the angles at c and d add up to π.
bool is_cyclic(Vec2d a, Vec2d b, Vec2d c, Vec2d d) {
    return std::abs(dot(normalized(a - c), normalized(b - c)) + dot(normalized(a - d), normalized(b - d))) < 1e-6;
}

// Either diagonal of such a quadrilateral is as good, and the triangulation's choice is arbitrary. This makes it by the
// side of the middle that it is on, and gives one on the middle both. So a symmetric plate has a symmetric mesh, and
// does not lean under an even load.
void break_ties_evenly(Shape& shape) {
    const Aabbd box = bounds<double>(shape.points);
    std::map<std::pair<int, int>, std::pair<std::size_t, int>> behind;  // an edge's triangle, and its third corner
    std::vector<bool> is_settled(shape.triangles.size());
    for (std::size_t own = 0; own < is_settled.size(); ++own) {
        for (int i = 0; i < 3 && !is_settled[own]; ++i) {
            const int a = shape.triangles[own][i], b = shape.triangles[own][(i + 1) % 3],
                      c = shape.triangles[own][(i + 2) % 3];
            behind[{a, b}] = {own, c};
            const auto found = behind.find({b, a});
            if (found == behind.end()) continue;
            const auto [other, d] = found->second;
            const std::vector<Vec2d>& at = shape.points;
            if (is_settled[other] || !is_cyclic(at[a], at[b], at[c], at[d])) continue;
            is_settled[own] = is_settled[other] = true;
            const Vec2d middle = (at[a] + at[b] + at[c] + at[d]) / 4.0, now = normalized(at[b] - at[a]),
                        flipped = normalized(at[d] - at[c]);
            const double side = middle.x - box.centre().x;
            if (std::abs(side) < 1e-9 * box.size().x) {
                const int centre = static_cast<int>(at.size());
                shape.points.push_back(middle);
                shape.triangles[own] = {b, c, centre};
                shape.triangles[other] = {c, a, centre};
                shape.triangles.insert(shape.triangles.end(), {{a, d, centre}, {d, b, centre}});
            } else if ((flipped.x * flipped.y - now.x * now.y) * side > 0) {
                shape.triangles[own] = {c, a, d};
                shape.triangles[other] = {d, b, c};
            }
        }
    }
}

}  // namespace

std::array<std::array<int, 3>, 4> cells_of(const std::array<int, 6>& element) {
    const auto [a, b, c, ab, bc, ca] = element;
    return {{{a, ab, ca}, {b, bc, ab}, {c, ca, bc}, {ab, bc, ca}}};
}

void fill_in_plate(Shape& shape) {
    shape.triangles.clear();
    shape.joints.clear();
    shape.mass_shares.assign(shape.points.size(), 0);
    std::map<std::pair<int, int>, std::size_t> joint_between;
    for (const std::array<int, 6>& element : shape.elements) {
        // The diagonal of the consistent mass matrix, scaled to the whole mass (Hinton, Rock and Zienkiewicz, 1976).
        const double area =
            side_of_edge(shape.points[element[0]], shape.points[element[1]], shape.points[element[2]]) / 2;
        for (int i = 0; i < 6; ++i) shape.mass_shares[element[i]] += area * (i < 3 ? 3.0 : 16.0) / 57;
        for (const std::array<int, 3>& cell : cells_of(element)) {
            shape.triangles.push_back(cell);
            for (int i = 0; i < 3; ++i) {
                const auto [known, is_new] =
                    joint_between.try_emplace(std::minmax(cell[i], cell[(i + 1) % 3]), shape.joints.size());
                if (is_new) shape.joints.push_back({cell[i], cell[(i + 1) % 3]});
                if (!is_new) shape.joints[known->second].role = JointRole::brace;
            }
        }
    }
}

Shape elastic_plate(std::span<const Vec2d> points, double spacing, const Aabbd& clamp) {
    // Much longer elements would be too stiff in bending.
    const double usual = usual_element_size(points);
    Shape shape = triangulated(points, spacing > 0 ? std::min(2 * spacing, 2.5 * usual) : usual, clamp);
    break_ties_evenly(shape);
    std::map<std::pair<int, int>, int> midsides;
    const auto midside = [&](int a, int b) {
        const auto [known, is_new] = midsides.try_emplace(std::minmax(a, b), static_cast<int>(shape.points.size()));
        if (is_new) shape.points.push_back(lerp(shape.points[a], shape.points[b], 0.5));
        return known->second;
    };
    for (const auto [a, b, c] : shape.triangles)
        shape.elements.push_back({a, b, c, midside(a, b), midside(b, c), midside(c, a)});
    const std::vector<int> corners = std::exchange(shape.outline, {});
    for (std::size_t i = 0; i < corners.size(); ++i)
        shape.outline.insert(shape.outline.end(), {corners[i], midside(corners[i], corners[(i + 1) % corners.size()])});
    fill_in_plate(shape);
    return shape;
}

}  // namespace wobble::physics::shapes
