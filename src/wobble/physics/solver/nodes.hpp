#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <wobble/geometry/portable_math.hpp>

namespace wobble::physics {

// A point mass or a rigid body, by its index in an island. The first is the ground, which lies at the origin.
using Node = std::uint32_t;
inline constexpr Node ground = 0;

// A position, velocity, force or gradient of one node.
struct Twist {
    Vec2d linear;
    double angular = 0;

    Twist& operator+=(Twist t) { return *this = *this + t; }
    Twist& operator-=(Twist t) { return *this = *this - t; }
    friend Twist operator+(Twist a, Twist b) { return {a.linear + b.linear, a.angular + b.angular}; }
    friend Twist operator-(Twist a, Twist b) { return {a.linear - b.linear, a.angular - b.angular}; }
    friend Twist operator*(Twist t, double s) { return {t.linear * s, t.angular * s}; }
    friend double dot(Twist a, Twist b) { return dot(a.linear, b.linear) + a.angular * b.angular; }
};

// A force that acts `arm` away from a node's centre.
inline Twist acting_at(Vec2d arm, Vec2d force) { return {force, cross(arm, force)}; }

// A mass and a moment of inertia, or their inverses. Both are 0 for what nothing can push.
struct Inertia {
    double linear = 0, angular = 0;

    Inertia inverse() const { return {linear > 0 ? 1 / linear : 0, angular > 0 ? 1 / angular : 0}; }
    friend Twist operator*(Inertia w, Twist t) { return {t.linear * w.linear, t.angular * w.angular}; }
};

// A place on a node, in the node's own axes.
struct Anchor {
    Node node = ground;
    Vec2d arm;
};

// The cosine and sine `turn`, after a further `angle`. Below the threshold the series is exact to a double's last bit.
inline Vec2d turned(Vec2d turn, double angle) {
    if (std::abs(angle) > 0.03) return rotated(turn, portable::direction(angle));
    const double s = angle * angle;
    return rotated(turn, {1 + s * (-1.0 / 2 + s * (1.0 / 24 + s * (-1.0 / 720))),
                          angle * (1 + s * (-1.0 / 6 + s * (1.0 / 120 + s * (-1.0 / 5040))))});
}

// A node with no mass that follows others: a place in the material of a soft body, or the end of a beam. What pushes
// it pushes them. It lies at  Σ w x,  and has the angle of the best fit of their rest places,  Σ fit* x.
struct Site {
    struct Share {
        Anchor anchor;
        double weight = 1;
        Vec2d fit;             // nothing if the site does not turn
        Vec2d lever, turning;  // as they now are: ∂position/∂angle of a rigid body, and ∂angle/∂position of a point

        Twist follow(Twist motion) const {
            return {motion.linear * weight + lever * motion.angular, dot(turning, motion.linear)};
        }
        Twist pass_on(Twist force) const {
            return {force.linear * weight + turning * force.angular, dot(lever, force.linear)};
        }
    };

    Node node = ground;
    std::vector<Share> shares;  // the heaviest first
};

struct Placement {
    Vec2d at, turn{1, 0};
    double angle = 0;  // rad, unwrapped
};

struct Nodes {
    std::vector<Twist> position;  // the angle counts from the start of the frame
    std::vector<Vec2d> turn;      // cosine and sine of the whole angle
    std::vector<Twist> velocity;
    std::vector<Twist> force;  // all but what the rows exert
    std::vector<Inertia> mass, inverse_mass;
    std::vector<double> reach;  // m from a rigid body's centre to its furthest point
    std::vector<double> wound;  // rad: the whole angle at the start of the frame
    std::vector<Site> sites;
    std::vector<int> site_of;  // by node, as far as the last site; -1 for any other node

    Nodes() { add({}, {}, {}); }

    Node size() const { return static_cast<Node>(position.size()); }
    Node add(Vec2d at, Twist speed, Inertia inertia, Vec2d angle = {1, 0}, double furthest = 0) {
        position.push_back({at});
        turn.push_back(angle);
        velocity.push_back(speed);
        force.emplace_back();
        mass.push_back(inertia);
        inverse_mass.push_back(inertia.inverse());
        reach.push_back(furthest);
        wound.push_back(0);
        return size() - 1;
    }

    bool is_free(Node node) const { return inverse_mass[node].linear > 0; }
    Twist acceleration(Node node) const { return inverse_mass[node] * force[node]; }

    Vec2d arm(const Anchor& anchor) const { return rotated(anchor.arm, turn[anchor.node]); }
    Vec2d at(const Anchor& anchor) const { return position[anchor.node].linear + arm(anchor); }
    // Where an anchor will be after h seconds at the present velocity.
    Vec2d at(const Anchor& anchor, double h) const {
        if (site(anchor.node) != nullptr) return placement(anchor, h).at;
        const Twist v = velocity[anchor.node];
        const Vec2d now = turn[anchor.node];
        return position[anchor.node].linear + v.linear * h +
               rotated(anchor.arm, v.angular == 0 ? now : turned(now, v.angular * h));
    }
    Placement placement(const Anchor& anchor, double h = 0) const;  // likewise

    const Site* site(Node node) const {
        return node < site_of.size() && site_of[node] >= 0 ? &sites[site_of[node]] : nullptr;
    }
    // `angle`: roughly the whole angle that it has now.
    void make_site(Node node, std::vector<Site::Share> shares, double angle);
    // Puts each site where the nodes that it follows now are.
    void follow_sites();
    // The node itself, or the one that a site follows most.
    Node stand_in(Node node) const { return site(node) != nullptr ? site(node)->shares[0].anchor.node : node; }
    // A node's own entry in a list of velocities, or for a site what follows from the others.
    Twist motion(Node node, const Twist* velocities) const {
        if (site(node) == nullptr) return velocities[node];
        Twist sum;
        for (const Site::Share& share : site(node)->shares) sum += share.follow(velocities[share.anchor.node]);
        return sum;
    }
    // Calls visit(node, force) for the node itself, or for each that a site passes the force on to.
    template <class Visit>
    void spread(Node node, Twist load, Visit visit) const {
        if (site(node) == nullptr) return visit(node, load);
        for (const Site::Share& share : site(node)->shares) visit(share.anchor.node, share.pass_on(load));
    }
    // For a site, as it would answer to a push in the worst direction, and to a torque.
    Inertia mobility(Node node) const;

    Anchor anchor_at(Node node, Vec2d place) const {
        return {node, rotated(place - position[node].linear, {turn[node].x, -turn[node].y})};
    }

    // Where two nodes that touch at `surface` act on each other. A point mass cannot turn, so like a block that slides
    // without tipping it passes any force through its centre.
    Vec2d meeting_place(Node a, Node b, Vec2d surface) const {
        const auto is_point = [&](Node node) { return is_free(node) && inverse_mass[node].angular == 0; };
        return is_point(a) ? position[a].linear : is_point(b) ? position[b].linear : surface;
    }

    double kinetic_energy() const {
        double twice = 0;
        for (Node node = 1; node < size(); ++node) twice += dot(velocity[node], mass[node] * velocity[node]);
        return twice / 2;
    }
};

}  // namespace wobble::physics
