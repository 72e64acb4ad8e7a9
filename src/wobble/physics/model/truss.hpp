#pragma once

#include <span>

#include <wobble/physics/model/body.hpp>
#include <wobble/physics/solver/skyline.hpp>

namespace wobble::physics {

// A rigid body's joints as equal elastic bars, in its own axes. The stiffness method gives their tensions under any
// loads:  K u = p,  T = n · (u_b - u_a).  K never changes, so it is factorised once.
class Truss {
public:
    void build(const Body& body);
    // `loads`: N on each point, less its mass times its acceleration. Pins take theirs, and any that do not balance
    // accelerate the whole.
    void solve(const Body& body, std::span<const Vec2d> loads, std::span<float> tensions) const;

private:
    void number_points(const Body& body);

    std::vector<int> columns_;  // of each point's x, or -1 for a pin
    std::vector<Vec2d> ways_;   // of each joint; 0 for one that bears nothing
    int size_ = 0;
    Skyline stiffness_;
};

// The same tensions for a free triangle, which comes by the thousand, by the method of joints. False for any other
// body.
bool solve_free_triangle(const Body& body, std::span<const Vec2d> loads, std::span<float> tensions);

}  // namespace wobble::physics
