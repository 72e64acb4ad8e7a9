#include <wobble/physics/solver/nodes.hpp>

namespace wobble::physics {
namespace {

double angle_between(Vec2d from, Vec2d to) { return portable::atan2(cross(from, to), dot(from, to)); }

// A site's place, and the sum that gives its turn, after h seconds at the present velocities.
std::array<Vec2d, 2> fit_of(const Nodes& nodes, const Site& site, double h) {
    const Vec2d first = nodes.at(site.shares[0].anchor, h);
    Vec2d offset, fit;
    for (const Site::Share& share : site.shares) {
        const Vec2d at = nodes.at(share.anchor, h) - first;
        offset += at * share.weight;
        fit += {dot(share.fit, at), cross(share.fit, at)};
    }
    return {first + offset, fit};
}

}  // namespace

Placement Nodes::placement(const Anchor& anchor, double h) const {
    const Node node = anchor.node;
    Placement own{position[node].linear, turn[node], wound[node] + position[node].angular};
    if (h != 0 && site(node) != nullptr) {
        const auto [place, fit] = fit_of(*this, *site(node), h);
        own = {place, normalized(fit, own.turn), own.angle + (fit == Vec2d{} ? 0 : angle_between(own.turn, fit))};
    } else if (h != 0) {
        const Twist step = velocity[node] * h;
        own = {own.at + step.linear, turned(own.turn, step.angular), own.angle + step.angular};
    }
    own.at += rotated(anchor.arm, own.turn);
    return own;
}

void Nodes::make_site(Node node, std::vector<Site::Share> shares, double angle) {
    site_of.resize(std::max<std::size_t>(site_of.size(), node + 1), -1);
    site_of[node] = static_cast<int>(sites.size());
    sites.push_back({node, std::move(shares)});
    wound[node] = angle;
    turn[node] = portable::direction(angle);
}

void Nodes::follow_sites() {
    for (Site& own : sites) {
        const auto [place, fit] = fit_of(*this, own, 0);
        const double size = length_squared(fit);
        if (size > 0) {
            wound[own.node] += position[own.node].angular + angle_between(turn[own.node], fit);
            turn[own.node] = normalized(fit);
        }
        for (Site::Share& share : own.shares) {
            share.lever = perp(arm(share.anchor)) * share.weight;
            share.turning = size > 0 ? perp(rotated(share.fit, fit)) / size : Vec2d{};
        }
        position[own.node] = {place};
        velocity[own.node] = motion(own.node, velocity.data());
    }
}

Inertia Nodes::mobility(Node node) const {
    if (site(node) == nullptr) return inverse_mass[node];
    Inertia sum;
    for (const Site::Share& share : site(node)->shares) {
        const Inertia w = inverse_mass[share.anchor.node];
        sum.linear += w.linear * share.weight * share.weight + w.angular * length_squared(share.lever);
        sum.angular += w.linear * length_squared(share.turning);
    }
    return sum;
}

}  // namespace wobble::physics
