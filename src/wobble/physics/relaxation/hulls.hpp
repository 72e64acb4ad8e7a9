#pragma once

#include <wobble/physics/contact/collider.hpp>
#include <wobble/physics/relaxation/blocks.hpp>
#include <wobble/physics/solver/workers.hpp>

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

    // For each hull, in order, and then rebase(). `surface`: with the roots of its frictions.
    void describe(std::uint32_t member, const Side& hull, Node first, const Nodes& nodes,
                  const MixedSurface<double>& surface);
    // The nodes' movement is to count from where they are now.
    void rebase(const Nodes& nodes);
    // Brings the records up to date, and says how the hulls' boxes suit them.
    Fit<double> pose(const PosePass& pass, const Kernels& kernels, const Workers& workers);
    // After pose(): has the collider of any springy hull that is inside out read backwards, as its record is.
    void mirror(Colliders& colliders, const Nodes& nodes);
    // After pose(): gives each hull a new box. They are listed by member.
    void refit(std::span<Aabbd> boxes, bool follow_courses, const Workers& workers);

    // As in a Collider, for a springy hull. Its bend counts from the restart.
    float feature_size(std::uint32_t member) const { return springy_field(&HullBlock::feature_size, member); }
    float spread(std::uint32_t member) const { return springy_field(&HullBlock::spread, member); }
    float bend(std::uint32_t member) const { return springy_field(&HullBlock::bend, member); }
    float most_spread() const;
    const std::vector<HullKind>& kinds() const { return kinds_; }
    int most_corners(HullKind kind) const { return kind == HullKind::plate ? plate_corners_ : corners_; }
    Node first_node(std::uint32_t member) const { return first_nodes_[member]; }
    const Quad* records() const { return records_.data(); }
    // The first record is of no member.
    Node record_of(std::uint32_t member) const { return (member + 1) * stride_; }
    std::uint32_t member_of(Node record) const { return record / stride_ - 1; }
    std::size_t bytes() const;

private:
    // The hulls of one form.
    struct List {
        std::vector<HullBlock> blocks;
        std::vector<HullCorner> corners;
        std::size_t count = 0;
        int corners_each = 0;
    };

    List& list_of(HullForm form) { return lists_[static_cast<int>(form)]; }
    const List& springy() const { return lists_[static_cast<int>(HullForm::springy)]; }
    float springy_field(Floats HullBlock::*field, std::uint32_t member) const {
        return (springy().blocks[places_[member] / lanes].*field).lane[places_[member] % lanes];
    }

    std::array<List, 3> lists_;
    std::vector<HullKind> kinds_;
    std::vector<Node> first_nodes_;
    std::vector<std::uint32_t> places_;  // of each member, in its list
    std::vector<Quad> records_;
    Node stride_ = 0;
    int corners_ = 1, plate_corners_ = 3;
};

}  // namespace wobble::physics
