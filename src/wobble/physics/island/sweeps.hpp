#pragma once

#include <wobble/physics/island/pairs.hpp>

namespace wobble::physics {

// Where the moving parts of the scenery that are near some boxes may be, until the end of the frame.
class Sweeps {
public:
    Sweeps(const StepContext& context, std::span<const Aabbd> boxes, const Lookahead& ahead);

    // Calls visit(part) for each that may meet one of those boxes.
    template <class Visit>
    void query(const Aabbd& box, Visit visit) const {
        tree_.query(box, [&](std::uint32_t i) {
            if (all_[i].may_meet(box)) visit(all_[i].part);
        });
    }

private:
    // A long part that lies aslant has a large box in the world, so it is tested in its own axes too.
    struct Sweep {
        std::uint32_t part;
        Aabbd own;
        Vec2d at, unturn;

        bool may_meet(const Aabbd& box) const {
            const Vec2d centre = rotated(box.centre() - at, unturn), half = box.size() / 2.0;
            const double c = std::abs(unturn.x), s = std::abs(unturn.y);
            const Vec2d apart =
                max_each(own.low - centre, centre - own.high) - Vec2d{c * half.x + s * half.y, s * half.x + c * half.y};
            return std::max(apart.x, apart.y) <= 0;
        }
    };

    std::vector<Sweep> all_;
    BoxTree tree_;
};

}  // namespace wobble::physics
