#pragma once

#include <wobble/geometry/affine.hpp>
#include <wobble/scene/layout.hpp>

// Moving, turning, scaling and mirroring what a scene holds.
namespace wobble::scene {

// `motion` keeps shapes, though it may scale and mirror them. Attachments are kept.
void transform(Revision& revision, const ItemNames& items, const Affine& motion);

Pose pose_of(const Item& item);
Item posed(Item item, Pose pose);

// The corners of an outline that has any, or the points that a curve runs through, in the item's own coordinates.
std::vector<Vec2d> vertices_of(const Item& item);
// A box or a triangle becomes a polygon.
Item with_vertices(Item item, const std::vector<Vec2d>& vertices);
// What it covers, in its own coordinates.
Aabbd own_bounds(const Item& item);
// Whether its width and height can change apart.
bool can_stretch(const Item& item);
// Scaled about its own origin. If it cannot stretch, the two factors must be of one size.
Item stretched(Item item, Vec2d factors);

// Whether no key that places its points differs.
bool has_same_shape(const Item& a, const Item& b);

// Where each place on a body goes when its shape changes.
struct Reshaping {
    Affine whole;
    std::vector<std::array<Vec2d, 2>> vertices;  // that have moved by themselves: from, and to

    Vec2d operator()(Vec2d place) const;
};
Reshaping reshaping(const Item& from, const Item& to);

}  // namespace wobble::scene
