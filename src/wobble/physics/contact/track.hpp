#pragma once

#include <wobble/geometry/spline.hpp>
#include <wobble/physics/contact/box_tree.hpp>

namespace wobble::physics {

// A smooth, open curve, and the places on it that are nearest to things.
class Track {
public:
    struct Foot {
        Vec2d at, direction;
        double curvature = 0;  // 1/m; positive if it turns left
    };

    explicit Track(std::span<const Vec2d> points);

    const Aabbd& box() const { return box_; }
    // Appends each place within about `reach` at which the distance to the point is least among its neighbours.
    void find_nearest(Vec2d point, double reach, std::vector<Foot>& feet) const;
    // Appends each place in about this box at which it runs along `direction`, either way.
    void find_parallel(Vec2d direction, const Aabbd& within, std::vector<Foot>& feet) const;

private:
    template <class Function>
    void find_roots(const Aabbd& within, bool rising_only, Function function, std::vector<Foot>& feet) const;

    std::vector<Cubic> pieces_;
    BoxTree tree_;  // of the steps of each piece
    Aabbd box_;
};

}  // namespace wobble::physics
