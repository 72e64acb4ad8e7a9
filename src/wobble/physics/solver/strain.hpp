#pragma once

#include <algorithm>
#include <array>

#include <wobble/geometry/vec2.hpp>
#include <wobble/physics/material.hpp>

// The six-node triangle, with the corotated strain of a plate in plane stress. Vectors serve as complex numbers.
namespace wobble::physics {

using ElementPoints = std::array<Vec2d, 6>;

inline Vec2d conjugate(Vec2d z) { return {z.x, -z.y}; }

// In the material's own axes. The same type holds the stresses, impulses and moduli that go with the two parts.
struct Strain {
    double swell = 0;  // εxx + εyy
    Vec2d shear;       // εxx - εyy, and 2 εxy

    double largest() const { return (swell + length(shear)) / 2; }  // the greater principal strain
    friend Strain operator+(Strain a, Strain b) { return {a.swell + b.swell, a.shear + b.shear}; }
    friend Strain operator-(Strain a, Strain b) { return {a.swell - b.swell, a.shear - b.shear}; }
    friend Strain operator*(Strain a, double s) { return {a.swell * s, a.shear * s}; }
    friend double dot(Strain a, Strain b) { return a.swell * b.swell + dot(a.shear, b.shear); }
};

// In N/m. The energy in each square metre is  (bulk swell² + shear |shear|²) / 2.
struct Moduli {
    double bulk = 0, shear = 0;

    Moduli() = default;
    explicit Moduli(const Elastic& plate)
        : bulk(plate.young * plate.thickness / (2 * (1 - plate.poisson))),
          shear(plate.young * plate.thickness / (2 * (1 + plate.poisson))) {}
    friend Strain operator*(Moduli k, Strain e) { return {k.bulk * e.swell, e.shear * k.shear}; }
};

// One of the three points at which an element is sampled. Each lies halfway from the centre to a corner.
struct QuadraturePoint {
    ElementPoints slopes;  // 1/m: the gradient of each shape function
    double area = 0;       // m^2 that it stands for
};

std::array<QuadraturePoint, 3> quadrature_of(const ElementPoints& rest);

// What the samples of something that varies linearly come to at a corner.
inline Strain at_corner(const std::array<Strain, 3>& samples, int corner) {
    return samples[corner] * 2 - (samples[0] + samples[1] + samples[2]) * (1.0 / 3);
}

// The deformation gradient splits into a part that turns and scales, Z = Σ x g*, and one that shears, W = Σ x g.
// With the turn R = Z / |Z|:   swell = |Z| - 2,   shear = R* W.
// Those are linear in the principal stretches, so an element that is flat, or inside out, still pushes back.
struct Deformation {
    Vec2d turn{1, 0};
    double per_scale = 0.5;  // 1 / |Z|
    Strain strain;

    Deformation() = default;
    Deformation(const QuadraturePoint& point, const ElementPoints& at) {
        const auto [z, w] = parts(point, at);
        const double scale = length(z);
        per_scale = 1 / std::max(scale, 0.1);
        turn = scale > 0 ? z * (1 / scale) : Vec2d{1, 0};
        strain = {scale - 2, rotated(w, conjugate(turn))};
    }

    // J v
    Strain rate(const QuadraturePoint& point, const ElementPoints& velocity) const {
        const auto [z, w] = parts(point, velocity);
        return {dot(turn, z), rotated(w, conjugate(turn)) - perp(strain.shear) * (cross(turn, z) * per_scale)};
    }
    // Adds Jᵀ load.
    void push(const QuadraturePoint& point, Strain load, ElementPoints& forces) const {
        const Vec2d z = rotated({load.swell, -dot(load.shear, perp(strain.shear)) * per_scale}, turn),
                    w = rotated(load.shear, turn);
        const Vec2d along_x = z + w, along_y = perp(z - w);
        for (int i = 0; i < 6; ++i) forces[i] += along_x * point.slopes[i].x + along_y * point.slopes[i].y;
    }

private:
    // From differences, so that a body in straight flight has exactly no rate.
    static std::array<Vec2d, 2> parts(const QuadraturePoint& point, const ElementPoints& values) {
        Vec2d along_x, along_y;
        for (int i = 1; i < 6; ++i) {
            along_x += (values[i] - values[0]) * point.slopes[i].x;
            along_y += (values[i] - values[0]) * point.slopes[i].y;
        }
        return {along_x - perp(along_y), along_x + perp(along_y)};
    }
};

}  // namespace wobble::physics
