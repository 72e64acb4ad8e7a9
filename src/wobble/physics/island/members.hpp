#pragma once

#include <wobble/physics/contact/scenery.hpp>
#include <wobble/physics/relaxation/blocks.hpp>
#include <wobble/physics/solver/prefetch.hpp>
#include <wobble/physics/solver/workers.hpp>

namespace wobble::physics {

// What an island works with while it steps. It changes only its own bodies and links in the model.
struct StepContext {
    Model& model;
    const Scenery& scenery;
    const Kernels& kernels;
    const Workers& workers;
};

// Joules since they were last taken to the ledger.
struct Tally {
    double work = 0, heat = 0;
};

// A body in an island: one node if it is rigid, and otherwise one for each point.
struct Member {
    int body = 0;  // index into the model's
    BodyId id{};
    Node first = ground;
    int count = 0;  // of nodes
    bool rigid = false;
    bool grouped = false;  // when it is relaxed, its soft forces are worked out beside those of its like

    Node end() const { return first + static_cast<Node>(count); }
    Anchor anchor(const Body& own, int point) const {
        return rigid ? Anchor{first, own.points[point].arm} : Anchor{first + static_cast<Node>(point)};
    }
};

// A force whose work is `work` in the ledger.
struct AppliedForce {
    Node node = ground;
    Twist force;
};

// What a force that has no fixed stiffness needs of the substeps just now.
struct Demand {
    double frequency = 0;  // rad/s
    double decay = 0;      // 1/s

    void include(Demand other) { *this = {std::max(frequency, other.frequency), std::max(decay, other.decay)}; }
};

// A member's motion as a whole: its momentum and angular momentum, as a velocity and a spin.
struct BulkMotion {
    Vec2d centre;
    Twist velocity;
    Inertia mass;

    Vec2d velocity_at(Vec2d arm) const { return velocity.linear + perp(arm) * velocity.angular; }
};

// The bodies and links of an island, and the passage between them and its nodes.
class Members {
public:
    // Both lists are indices into the model's, in order.
    Members(const Model& model, std::span<const int> bodies, std::span<const int> links, Nodes& nodes);

    // After bodies or links of other islands have gone from the model.
    void reindex(const Model& model);

    const std::vector<Member>& all() const { return all_; }
    const Member& operator[](std::size_t index) const { return all_[index]; }
    std::size_t size() const { return all_.size(); }
    const std::vector<int>& links() const { return links_; }
    const std::vector<Node>& rigid_nodes() const { return rigid_nodes_; }
    void mark_grouped(int member) { all_[member].grouped = true; }
    // The member that is this body of the model, or -1.
    int find(int body) const;
    Anchor anchor(const Model& model, PointId point) const;
    // Of a link, counted among the island's.
    const std::array<Anchor, 2>& ends(std::size_t link) const { return ends_[link]; }

    // For a loop over the members that is at this one: starts to fetch the bodies that it will soon come to.
    [[gnu::always_inline]] void prefetch_after(const Model& model, std::size_t index) const {
        if (index + 16 >= all_.size()) return;
        prefetch_lines(&model.bodies[all_[index + 16].body], 3 * 64);
        const std::vector<Point>& points = model.bodies[all_[index + 8].body].points;
        prefetch_lines(points.data(), std::min<std::size_t>(points.size(), 24) * sizeof(Point));
    }
    void load(const Model& model, const Member& member, Nodes& nodes) const;
    // `elapsed`: the seconds since the last time.
    void publish(Model& model, const Member& member, Nodes& nodes, std::span<const Twist> accelerations,
                 double elapsed) const;

    // The node that follows a driven pin of a rigid body that can swing about it.
    Node add_driven_pin(const Body& body, int point, double time, Nodes& nodes);
    // The node that follows a moving solid, which is added when it is first asked for.
    Node node_of(const Solid& solid, double time, Nodes& nodes);
    bool has_driven_pins() const { return !courses_.empty(); }
    bool steers(Node node) const {
        return std::ranges::binary_search(courses_, node, {}, &Course::node) ||
               std::ranges::binary_search(solids_, node, {}, &MovingSolid::node);
    }
    bool has_solids() const { return !solids_.empty(); }
    bool is_steered() const { return !solids_.empty() || !courses_.empty(); }

    // Gives the nodes that move as they are told the velocities that keep them on course for h seconds.
    void steer(const Model& model, double time, double h, Nodes& nodes) const;
    // Gives driven pins their velocities at this instant.
    void steer_now(double time, Nodes& nodes) const;
    // Calls visit(node) for each driven pin.
    template <class Visit>
    void each_driven(Visit visit) const {
        for (const Course& course : courses_) visit(course.node);
    }

    // Likewise for every node that moves as it is told.
    template <class Visit>
    void each_steered(Visit visit) const {
        each_driven(visit);
        for (const MovingSolid& solid : solids_) visit(solid.node);
    }

private:
    struct Course {
        Node node;
        Vec2d home;
        Drive<Vec2d> drive;
        double lead;
    };
    struct MovingSolid {
        Node node;
        SolidId id;
    };

    Anchor attach(const Model& model, const Link& link, int end, Nodes& nodes) const;

    std::vector<Member> all_;
    std::vector<std::array<Anchor, 2>> ends_;
    std::vector<int> links_;
    std::vector<JointId> link_ids_;
    std::vector<Node> rigid_nodes_;
    std::vector<Course> courses_;
    std::vector<MovingSolid> solids_;
};

BulkMotion bulk_motion(const Member& member, const Nodes& nodes, std::span<const Twist> velocity);

// Changes a member's velocity and spin as a whole.
void add_bulk_velocity(const Member& member, Vec2d centre, Twist change, Nodes& nodes);

}  // namespace wobble::physics
