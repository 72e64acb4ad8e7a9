#pragma once

#include <wobble/physics/contact/collider.hpp>
#include <wobble/physics/relaxation/blocks.hpp>

namespace wobble::physics {

// The rigid kinds come last, in the order of the table in hull_lanes.cpp.
enum class HullKind : std::uint8_t {
    none,
    springy,      // a triangle of free point masses
    plate,        // rigid, with three or four corners
    large_plate,  // or with five or six
    round,        // a disc, or a point mass with a radius
};

// Two springy hulls, or two of the other kinds, find their contacts in their own lane, with no Contact made.
inline bool meet_in_a_lane(HullKind a, HullKind b) {
    return std::min(a, b) > HullKind::springy || (a == HullKind::springy && b == HullKind::springy);
}

// The hulls of a relaxed island as the kernels read them: a record of Quads for each member.
class Hulls {
public:
    Hulls() = default;
    Hulls(std::vector<HullKind> kinds, const Colliders& colliders);

    // `surface`: with the roots of its frictions.
    void describe(std::uint32_t member, const Side& hull, Node first, const Nodes& nodes,
                  const MixedSurface<double>& surface);
    // Follows the nodes. Of the collider, only the box, the speeds and a springy one's bend are brought up to date.
    // Hulls may be posed on several threads at once.
    void pose(std::uint32_t member, Colliders& colliders, const Nodes& nodes);

    const std::vector<HullKind>& kinds() const { return kinds_; }
    int most_corners(HullKind kind) const { return kind == HullKind::plate ? plate_corners_ : corners_; }
    Node first_node(std::uint32_t member) const { return first_nodes_[member]; }
    const Quad* records() const { return records_.data(); }
    // The first record is of no member.
    Node record_of(std::uint32_t member) const { return (member + 1) * stride_; }
    std::uint32_t member_of(Node record) const { return record / stride_ - 1; }
    std::size_t bytes() const { return records_.size() * sizeof(Quad) + first_nodes_.size() * sizeof(Node); }

private:
    void pose_rigid(Quad* record, Collider& shape, const Colliders& colliders, const Nodes& nodes) const;
    void pose_springy(Quad* record, Node first, Collider& shape, Colliders& colliders, const Nodes& nodes) const;

    std::vector<HullKind> kinds_;
    std::vector<Node> first_nodes_;
    std::vector<Quad> records_;
    Node stride_ = 0;
    int corners_ = 1, plate_corners_ = 3;
};

}  // namespace wobble::physics
