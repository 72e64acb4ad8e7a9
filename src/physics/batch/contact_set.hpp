#pragma once

#include <wobble/physics/batch/contact_search.hpp>
#include <wobble/physics/batch/grips.hpp>

namespace wobble::physics {

// The contacts of one region, or of the seams between regions, from one detection to the next.
class ContactSet {
public:
    explicit ContactSet(Node ground = 0) : ground_(ground) {}

    std::vector<Pair> pairs;  // that may meet in this frame

    // Keeps what the present contacts have done, and adds how they grip. It comes before their nodes get new anchors.
    void retire(const Stage& stage, std::vector<Grip>& grips);
    // Finds the contacts of `pairs` for the next `horizon` seconds, and those of `members` with walls and themselves.
    void detect(const Stage& stage, Range members, WallSearch walls, double horizon, const std::vector<Grip>& grips);
    // Adds to `jolted` the nodes that impacts have struck.
    void solve(const Stage& stage, Tally& tally, std::vector<Node>& jolted);

    bool empty() const { return blocks_.empty(); }
    void begin_frame();
    bool is_parting_overlap() const { return excusing_; }
    // `substeps`: how many the sums are over.
    void add_loads(const Nodes& nodes, const std::vector<Member>& members, const Model& model, const Scenery& scenery,
                   double h, double substeps, std::vector<Load>& loads) const;
    void add_grips(const Kernels& kernels, const Nodes& nodes, std::vector<Grip>& grips) const;
    std::size_t bytes() const;

private:
    // A contact whose plane must be moved at every substep: it is curved, or on a solid that moves.
    struct Tracked {
        std::uint32_t slot;
        int solid = -1;
        double side = 1;               // +1 if the solid is the edge, and -1 if it is the vertex
        Vec2d arm;                     // from the solid's origin to the contact
        Vec2d offset;                  // of an arc: from its centre to the vertex, between anchors
        Vec2d step;                    // of the solid's surface in this substep
        float excess = 0;              // what an arc's gap is raised by while an overlap leaves
        float pushed = 0, rubbed = 0;  // the block's sums before this substep
        float lead = 0;                // what the gap holds that is not there at the substep's start
    };
    // A contact that may close fast enough to count as an impact.
    struct Watched {
        std::uint32_t slot;
        float bounce, least_approach;
        int tracked;
    };
    struct Spent {
        Contact contact;
        float pushed, rubbed;
    };
    class Impacts;

    void fill_block(const Stage& stage, std::uint32_t index, double horizon, const GripTable& grips);
    void watch(const Stage& stage, std::uint32_t slot, const Opening& opening, float bounce, double horizon);
    void start_tracking(const Stage& stage, std::uint32_t slot, bool on_moving_solid, float excess);
    void track(const Stage& stage, Tracked& tracked);
    void solve_impacts(const Stage& stage, std::vector<Node>& jolted);
    float excuse(double h) const;

    Node ground_;  // stands in for scenery and for empty lanes
    Findings findings_;
    std::vector<std::uint32_t> slots_;  // the contact in each lane
    std::vector<ContactBlock> blocks_;
    std::vector<Tracked> tracked_;
    std::vector<Watched> watched_;
    std::vector<Spent> spent_;  // loads from earlier in this frame
    float excuse_ = 0;
    int age_ = 0;  // substeps since detection
    bool excusing_ = false;
    bool sums_are_stale_ = false;  // the blocks' sums are still those of the last frame
};

// Comes before the nodes that impacts have struck take their step.
void delay_impacts(std::vector<Node>& jolted, Nodes& nodes, double h, Tally& tally);

// Where the vertex is, from its place on the edge, in one of the node arrays.
inline Vec2f apart(const ContactBlock& block, int lane, std::span<const Vec2f> array) {
    const Vec2f a = array[block.a[lane]];
    return (array[block.vertex[lane]] - a) - (array[block.b[lane]] - a) * block.t[lane];
}

inline Vec2f normal_of(const ContactBlock& block, int lane) { return {block.normal_x[lane], block.normal_y[lane]}; }

// w_vertex + (1 - t)^2 w_a + t^2 w_b
inline float inverse_mass_of(const Contact& contact, const Nodes& nodes) {
    const auto of = [&](Node node) { return node == scenery_node ? 0 : nodes.inverse_mass[node]; };
    return of(contact.vertex) + (1 - contact.t) * (1 - contact.t) * of(contact.a) +
           contact.t * contact.t * of(contact.b);
}

}  // namespace wobble::physics
