#include <wobble/physics/solver/strain.hpp>

namespace wobble::physics {

// With the barycentric coordinates L, a corner's shape function is L (2 L - 1), and a midside's is 4 La Lb. The same
// functions map the element itself, so its edges may be curved.
std::array<QuadraturePoint, 3> quadrature_of(const ElementPoints& rest) {
    constexpr std::array<Vec2d, 3> corner_slopes{{{-1, -1}, {1, 0}, {0, 1}}};
    std::array<QuadraturePoint, 3> points;
    for (int sample = 0; sample < 3; ++sample) {
        const auto share = [&](int corner) { return corner == sample ? 2.0 / 3 : 1.0 / 6; };
        ElementPoints plain;
        for (int a = 0; a < 3; ++a) {
            const int b = (a + 1) % 3;
            plain[a] = corner_slopes[a] * (4 * share(a) - 1);
            plain[3 + a] = (corner_slopes[a] * share(b) + corner_slopes[b] * share(a)) * 4.0;
        }
        Vec2d u, v;
        for (int i = 1; i < 6; ++i) u += (rest[i] - rest[0]) * plain[i].x, v += (rest[i] - rest[0]) * plain[i].y;
        const double jacobian = cross(u, v);
        if (!(jacobian > 0)) continue;
        points[sample].area = jacobian / 6;
        for (int i = 0; i < 6; ++i) points[sample].slopes[i] = (perp(u) * plain[i].y - perp(v) * plain[i].x) / jacobian;
    }
    return points;
}

}  // namespace wobble::physics
