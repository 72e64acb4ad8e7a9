#include <wobble/physics/relaxation/stacks.hpp>

#include <algorithm>
#include <vector>

namespace wobble::physics {

double slenderness_of(std::span<const Bearing> bearings, std::size_t bodies) {
    // What is under a body.
    struct Stack {
        const Bearing* bearing = nullptr;
        int supports = 0;
        bool is_summed = false;
        double height = 0, faces = 0, softness = 0;
    };
    std::vector<Stack> stacks(bearings.empty() ? 0 : bodies);
    for (const Bearing& bearing : bearings) stacks[bearing.upper].bearing = &bearing, ++stacks[bearing.upper].supports;
    double most = 0;
    std::vector<Stack*> path;
    for (const Bearing& top : bearings) {
        for (Stack* own = &stacks[top.upper]; own->supports == 1 && !own->is_summed;
             own = &stacks[own->bearing->lower]) {
            own->is_summed = true;
            path.push_back(own);
        }
        for (; !path.empty(); path.pop_back()) {
            Stack& own = *path.back();
            const Stack& below = stacks[own.bearing->lower];
            own.height = below.height + own.bearing->rise;
            own.faces = below.faces + 1;
            own.softness = below.softness + 1 / (double{own.bearing->width} * own.bearing->width);
            most = std::max(most, own.height * own.faces * own.softness);
        }
    }
    return most;
}

}  // namespace wobble::physics
