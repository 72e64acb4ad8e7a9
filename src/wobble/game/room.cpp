#include <wobble/game/room.hpp>

#include <wobble/game/sight.hpp>
#include <wobble/scene/frame.hpp>

namespace wobble::game {
namespace {

constexpr int nodes_across = 96;
constexpr double narrowest = 0.2;  // m of clearance that a soft triangle can squeeze through
constexpr double roomy = 0.45;     // m of clearance at which it does not scrape

using Outline = std::vector<Vec2d>;

std::vector<Outline> obstacles_of(const physics::State& state,
                                  const std::function<bool(physics::SolidId)>& is_left_out) {
    const physics::Topology& topology = *state.topology;
    std::vector<Outline> obstacles;
    for (std::size_t i = 0; i < topology.solids.size(); ++i)
        for (Mover& part : is_left_out(topology.solids[i].id) ? std::vector<Mover>() : parts_of_solid(state, i))
            obstacles.push_back(std::move(part.corners));
    for (std::uint32_t i = topology.links.first; i < topology.links.end(); ++i) {
        const physics::MechanismInfo* const axle = scene::mechanism_of(state, topology.joints[i]);
        const physics::BodyInfo& wheel = topology.bodies[scene::owner_of(state, topology.joints[i].ends[0])];
        if (axle != nullptr && axle->kind == physics::JointKind::hinge && (axle->on_world[0] || axle->on_world[1]) &&
            wheel.is_disc)
            obstacles.push_back(mover_of(state, wheel).corners);
    }
    for (const physics::BodyInfo& body : topology.bodies) {
        if (!scene::has_pins(state, body)) continue;
        for (std::uint32_t i = body.joints.first; i < body.joints.end(); ++i) {
            const auto [a, b] = topology.joints[i].ends;
            obstacles.push_back({state.positions[a].as<double>(), state.positions[b].as<double>()});
        }
    }
    return obstacles;
}

}  // namespace

Room::Room(const physics::State& first, const std::function<bool(physics::SolidId)>& is_left_out) {
    const physics::Walls& walls = first.topology->walls;
    walls_ = {{walls.left.value(), walls.bottom.value()}, {walls.right.value(), walls.top.value()}};
    const std::vector<Outline> obstacles = obstacles_of(first, is_left_out);
    if (obstacles.empty()) return;
    spacing_ = std::max(walls_.size().x, walls_.size().y) / nodes_across;
    columns_ = static_cast<int>(walls_.size().x / spacing_) + 2;
    rows_ = static_cast<int>(walls_.size().y / spacing_) + 2;
    clearances_.assign(static_cast<std::size_t>(columns_) * rows_, length(walls_.size()));
    for (int node = 0; node < columns_ * rows_; ++node)
        for (const Outline& obstacle : obstacles)
            clearances_[node] = std::min(clearances_[node], signed_distance(obstacle, place_of(node)));
}

Vec2d Room::inside(Vec2d place, double margin) const {
    const Aabbd box = walls_.grown(-margin);
    return max_each(box.low, min_each(place, box.high));
}

double Room::clearance(Vec2d place) const {
    const Vec2d to_walls = min_each(place - walls_.low, walls_.high - place);
    return std::min({to_walls.x, to_walls.y, obstacle_clearance(place)});
}

Vec2d Room::away(Vec2d place) const {
    const auto rise = [&](Vec2d step) { return clearance(place + step) - clearance(place - step); };
    return normalized(Vec2d{rise({0.05, 0}), rise({0, 0.05})});
}

bool Room::in_sight(Vec2d from, Vec2d to) const {
    if (clearances_.empty()) return true;
    const double needed = 0.9 * std::min({roomy, obstacle_clearance(from), obstacle_clearance(to)});
    const int steps = static_cast<int>(distance(from, to) / spacing_) + 1;
    for (int i = 1; i < steps; ++i)
        if (obstacle_clearance(lerp(from, to, 1.0 * i / steps)) < needed) return false;
    return true;
}

Vec2d Room::waypoint(Vec2d from, Vec2d to) const {
    if (in_sight(from, to)) return to;
    // A breadth-first search from the goal, in which each node remembers the one that reached it.
    const int start = node_near(from), goal = node_near(to);
    std::vector<int> onward(clearances_.size(), -1), queue{goal};
    onward[goal] = goal;
    for (std::size_t head = 0; head < queue.size() && onward[start] < 0; ++head) {
        const int node = queue[head];
        for (const auto& [right, up] :
             {std::pair{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}) {
            const int column = node % columns_ + right, row = node / columns_ + up, next = row * columns_ + column;
            if (column < 1 || column >= columns_ - 1 || row < 1 || row >= rows_ - 1 || onward[next] >= 0) continue;
            if (next != start && clearances_[next] < narrowest) continue;
            onward[next] = node;
            queue.push_back(next);
        }
    }
    if (onward[start] < 0) return to;
    int node = onward[start];
    while (node != goal && in_sight(from, place_of(onward[node]))) node = onward[node];
    const Vec2d corner = place_of(node);
    return corner + away(corner) * std::max(0.0, roomy - clearance(corner));
}

double Room::obstacle_clearance(Vec2d place) const {
    if (clearances_.empty()) return std::numeric_limits<double>::infinity();
    const Vec2d grid = (inside(place, 0) - walls_.low) / spacing_;
    const int column = static_cast<int>(grid.x), row = static_cast<int>(grid.y);
    const auto along = [&](int line) {
        const double* left = &clearances_[line * columns_ + column];
        return left[0] + (left[1] - left[0]) * (grid.x - column);
    };
    return along(row) + (along(row + 1) - along(row)) * (grid.y - row);
}

Vec2d Room::place_of(int node) const {
    return walls_.low + Vec2<int>{node % columns_, node / columns_}.as<double>() * spacing_;
}

int Room::node_near(Vec2d place) const {
    const Vec2d grid = (inside(place, 0) - walls_.low) / spacing_;
    return static_cast<int>(std::lround(grid.y) * columns_ + std::lround(grid.x));
}

}  // namespace wobble::game
