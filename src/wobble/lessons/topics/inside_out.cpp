#include <wobble/geometry/polygon.hpp>
#include <wobble/lessons/figure.hpp>

namespace wobble::lessons {
namespace {

void draw(Figure& figure) {
    const Vec2d a = figure.handle("A", {-2, 0}, text), b = figure.handle("B", {2, 0}, text);
    const double shortest = figure.slider("Minimum length", 1.2, 0, 3);
    const auto kept_clear = [&](Vec2d p) {
        for (int pass = 0; pass < 50; ++pass) {
            for (const Vec2d end : {a, b})
                if (distance(p, end) < shortest) p = end + normalized(p - end + Vec2d{0, 1e-3}) * shortest;
        }
        return p;
    };
    const Vec2d c = kept_clear(figure.handle("C", {0.5, -2.5}, amber, {}, kept_clear));

    const Points triangle{a, b, c};
    const double area = signed_area<double>(triangle);
    const double ab = distance(a, b), bc = distance(b, c), ca = distance(c, a);
    const double spare = ab + bc + ca - 2 * std::max({ab, bc, ca});
    const bool flat = spare < 0.05;
    const Color color = area < 0 ? coral : teal;

    for (const Vec2d end : {a, b}) figure.ghost(circle_outline(end, shortest), violet);
    const Vec2d normal = perp(normalized(b - a)), mirrored = c - normal * (2 * dot(c - a, normal));
    figure.ghost(Points{a, b, mirrored}, faint);
    figure.label("same three lengths", mirrored, faint, mirrored - c);
    figure.shape(triangle, color);
    for (int i = 0; i < 3; ++i) {
        figure.arrow(triangle[i], lerp(triangle[i], triangle[(i + 1) % 3], 0.55), color, 2);
        figure.label(std::string(1, "ABC"[i]), triangle[i], i == 2 ? amber : text,
                     triangle[i] - centroid<double>(triangle));
    }

    figure.show("Two short edges − the long one", spare);
    figure.show("The edge-sum test says", flat ? "flat" : "fine", flat ? amber : teal);
    figure.show("Signed area", area, color);
    figure.show("The area test says", area < 0 ? "inside out" : "fine", color);
    figure.show("Shortest edge to C", std::min(bc, ca), violet);
    figure.verdict(flat       ? "Flat: the one moment when the edge sum notices"
                   : area < 0 ? "Inside out, and only the area knows"
                              : "The right way round",
                   flat ? amber : color);
}

}  // namespace

Lesson inside_out() {
    return {"inside-out", "Inside out",
            "A triangle and its mirror image have the same edges, so joints are happy with both. The two short "
            "edges add up to the long one only at the instant when it is flat, which a fast corner skips.\n\n"
            "The signed area stays negative for as long as it is inverted. Minimum lengths make the trip harder, "
            "but not impossible.",
            "Raise the minimum length until C cannot pass between A and B. Can it still get round?", draw};
}

}  // namespace wobble::lessons
