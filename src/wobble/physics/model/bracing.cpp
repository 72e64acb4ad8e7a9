#include <wobble/physics/model/body.hpp>

namespace wobble::physics {

// Grows a rigid part from one joint: a point belongs to it once two joints that are not in line tie it there.
// That finds every triangulated body. One that it misses is still solved, joint by joint.
bool is_braced(const Body& body) {
    const std::size_t count = body.points.size();
    std::vector<std::vector<int>> neighbours(count);
    std::vector<int> part;
    for (const Joint& joint : body.joints) {
        if (joint.role == JointRole::limit || joint.length == 0) continue;
        neighbours[joint.a].push_back(joint.b);
        neighbours[joint.b].push_back(joint.a);
        if (part.empty()) part = {joint.a, joint.b};
    }
    if (count < 3 || part.empty()) return false;

    constexpr int untied = -1, in_part = -2;
    std::vector<int> first_tie(count, untied);
    first_tie[part[0]] = first_tie[part[1]] = in_part;
    for (std::size_t next = 0; next < part.size(); ++next) {
        const int from = part[next];
        for (const int point : neighbours[from]) {
            int& tie = first_tie[point];
            if (tie == untied) tie = from;
            if (tie == in_part || tie == from) continue;
            const Vec2d here = body.origins[point].rest;
            const Vec2d u = body.origins[tie].rest - here, v = body.origins[from].rest - here;
            if (std::abs(cross(u, v)) <= 1e-9 * length(u) * length(v)) continue;
            tie = in_part;
            part.push_back(point);
        }
    }
    return part.size() == count;
}

}  // namespace wobble::physics
