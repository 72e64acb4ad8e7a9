#pragma once

#include <wobble/physics/island/members.hpp>
#include <wobble/physics/solver/strut.hpp>

namespace wobble::physics {

// A guard that bears a load, as it passes from an old island to a new one.
struct GuardLoad {
    BodyId body{};
    std::uint32_t index = 0;  // among its body's limits, and then its cells
    double force = 0;
    float slow = 0;
};

// What keeps soft bodies whole: least and greatest lengths, and a least area for each triangle. Nearly all are idle
// nearly always, so only those that are about to act are solved.
class Guards {
public:
    // `loads`: in order of body.
    Guards(const Model& model, const Members& members, std::span<const GuardLoad> loads);
    void add_loads(const Members& members, std::vector<GuardLoad>& loads) const;

    // Calls visit(guard, index) for each limit and each cell that bears a load, or could if the points of its member
    // closed by reach_of(member) metres.
    template <class Reach, class Visit>
    void each_near(const Nodes& nodes, Reach reach_of, Visit visit) const {
        const auto at = [&](Node node) { return nodes.position[node].linear; };
        for (const Guarded& body : bodies_) {
            const double reach = reach_of(body.member);
            for (std::uint32_t i = body.limits.first; i < body.limits.end(); ++i) {
                const Strut& limit = limits[i];
                const double near = std::max(limit.length + limit.way * reach, 0.0);
                if (limit.force > 0 || limit.way * (length_squared(at(limit.b) - at(limit.a)) - near * near) <= 0)
                    visit(limit, i);
            }
            for (std::uint32_t i = body.cells.first; i < body.cells.end(); ++i) {
                const Cell& cell = cells[i];
                const auto [a, b, c] = cell.corners;
                if (cell.force > 0 || (side_of_edge(at(a), at(b), at(c)) - cell.least) * cell.scale < 1.5 * reach)
                    visit(cell, i);
            }
        }
    }

    bool empty() const { return bodies_.empty(); }
    std::size_t bytes() const { return limits.size() * sizeof(Strut) + cells.size() * sizeof(Cell); }

    std::vector<Strut> limits;
    std::vector<Cell> cells;

private:
    struct Guarded {
        std::uint32_t member;
        Range limits, cells;
    };

    std::vector<Guarded> bodies_;
};

}  // namespace wobble::physics
