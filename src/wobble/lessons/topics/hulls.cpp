#include <wobble/geometry/decompose.hpp>
#include <wobble/geometry/hull.hpp>
#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/triangulate.hpp>
#include <wobble/lessons/figure.hpp>

namespace wobble::lessons {
namespace {

void draw(Figure& figure) {
    const Points start{{-4, -2}, {-1, -3},   {0, -1},  {2, -3},     {4.5, -1},
                       {2, 0},   {3.5, 2.5}, {0, 1.2}, {-2.5, 2.6}, {-2, 0}};
    const Points outline = figure.polygon("outline", start, text), hull = convex_hull<double>(outline);
    const int view = figure.choice({"Hull", "Triangles", "Convex parts"}, 2);
    const bool simple = !crosses_itself<double>(outline);

    if (view == 0) figure.shape(hull, amber);
    if (view != 0) figure.ghost(hull, faint);
    figure.show("Corners of the hull", std::to_string(hull.size()), amber);
    figure.show("Area of the hull", signed_area<double>(hull), amber);
    if (!simple) {
        for (std::size_t i = 0; i < outline.size(); ++i)
            figure.line(outline[i], outline[(i + 1) % outline.size()], coral);
        return figure.verdict("The outline crosses itself, so it has no inside to cut up", coral);
    }

    std::vector<std::vector<int>> triangles;
    for (const auto& triangle : triangulate(outline)) triangles.emplace_back(triangle.begin(), triangle.end());
    const std::vector<std::vector<int>> parts = convex_parts(outline);
    if (view == 0) {
        figure.shape(outline, sky);
    } else {
        std::size_t drawn = 0;
        for (const std::vector<int>& piece : view == 1 ? triangles : parts) {
            Points corners;
            for (const int i : piece) corners.push_back(outline[i]);
            figure.shape(corners, series(drawn++));
        }
    }
    figure.show("Area of the outline", std::abs(signed_area<double>(outline)), sky);
    figure.show("Triangles", std::to_string(triangles.size()));
    figure.show("Convex parts", std::to_string(parts.size()));
    figure.verdict(parts.size() == 1 ? "Convex: one part is enough" : "Concave", parts.size() == 1 ? teal : amber);
}

}  // namespace

Lesson hulls() {
    return {"hulls", "Hulls and convex parts",
            "Separating axes work only on convex shapes. The hull is the convex shape that a rubber band would "
            "make. Quickhull finds it by adding, again and again, the point furthest outside.\n\n"
            "A hull fills in every dent. To keep them, cut the shape into triangles, then rub out each cut that "
            "leaves its two ends convex.",
            "Pull the dents out one by one, and count the parts. Does the number of triangles ever change?", draw};
}

}  // namespace wobble::lessons
