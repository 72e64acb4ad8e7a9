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

    // In metres: how far a member's points may close, and how far they have gone in all, seen from its centre.
    struct Outlook {
        double reach = 0, bend = never;
    };

    // Calls visit(guard, index) for each limit and each cell that bears a load, or could within outlook_of(member).
    template <class Outlooks, class Visit>
    void each_near(const Nodes& nodes, Outlooks outlook_of, Visit visit) {
        const auto at = [&](Node node) { return nodes.position[node].linear; };
        for (Guarded& body : bodies_) {
            const auto [reach, bend] = outlook_of(body.member);
            if (reach + 2 * bend < body.idle_until) continue;
            double least = never;
            const auto offer = [&, within = reach](const auto& guard, std::uint32_t index, double room) {
                least = std::min(least, guard.force > 0 ? 0 : room);
                if (guard.force > 0 || room <= within) visit(guard, index);
            };
            for (std::uint32_t i = body.limits.first; i < body.limits.end(); ++i)
                offer(limits[i], i, limits[i].way * (distance(at(limits[i].a), at(limits[i].b)) - limits[i].length));
            for (std::uint32_t i = body.cells.first; i < body.cells.end(); ++i) {
                const auto [a, b, c] = cells[i].corners;
                offer(cells[i], i, (side_of_edge(at(a), at(b), at(c)) - cells[i].least) * cells[i].scale / 1.5);
            }
            body.idle_until = bend == never ? 0 : least + 2 * bend;
        }
    }

    // Bends are about to count from another start.
    void forget_bends() {
        for (Guarded& body : bodies_) body.idle_until = 0;
    }

    std::size_t bytes() const { return limits.size() * sizeof(Strut) + cells.size() * sizeof(Cell); }

    std::vector<Strut> limits;
    std::vector<Cell> cells;

private:
    struct Guarded {
        std::uint32_t member;
        Range limits, cells;
        double idle_until = 0;  // m of reach and twice the bend
    };

    std::vector<Guarded> bodies_;
};

}  // namespace wobble::physics
