#pragma once

#include <wobble/scene/joints.hpp>
#include <wobble/scene/revision.hpp>

// Where a scene's bodies start, and where on them its joints are.
namespace wobble::scene {

inline constexpr double same_place = 1e-6;  // m

// To a tenth of that, which takes the noise of arithmetic out of a saved number.
double neat(double value);
Vec2d neat(Vec2d place);

struct Pose {
    Vec2d at;
    double angle = 0;  // degrees

    Vec2d operator()(Vec2d own) const;
    Vec2d own(Vec2d place) const;
};

// A place on a body, in its own coordinates, or in the world. Unlike a point's index, it outlasts a change of mesh.
struct Attachment {
    std::string body = "world";  // a copy has its own name
    Vec2d place;

    bool on_world() const { return body == "world"; }
};
using Attachments = std::array<Attachment, 2>;

class Layout {
public:
    explicit Layout(Scene scene);
    Layout(const Layout&) = delete;

    const Scene& scene() const { return scene_; }
    const Names& names() const { return names_; }
    // Null for the world.
    const Item* item(const Attachment& attachment) const;
    const physics::Shape& shape(const Item& body) const;
    Pose pose(const std::string& body) const;
    Vec2d in_world(const Attachment& attachment) const { return pose(attachment.body)(attachment.place); }
    // The index of the point that is nearest to it, and of one that is right there.
    int nearest_point(const Attachment& attachment) const;
    std::optional<int> point_at(const Attachment& attachment) const;
    bool is_centre(const Attachment& attachment) const;

    Attachments ends(const Item& joint) const;
    // The joint with these ends, written in the plainest way. One that has them already is left as it is.
    Item attached(Item joint, const Attachments& ends) const;

private:
    bool has_ends(const Item& joint, const Attachments& ends) const;
    std::optional<std::string> name_for(const Attachment& attachment) const;

    Scene scene_;
    Names names_{scene_};
    Shifts shifts_;
    mutable std::unordered_map<const Item*, physics::Shape> shapes_;
};

// Whether it keeps a place on one body at a place on the other: a hinge, a weld, a slider or a link of no length.
bool is_pivot(const Item& joint);
// Whether it is a link that cannot stretch: a rod or a string.
bool is_rigid_link(const Names& names, const Item& joint);
// The item at one end of a joint, or null for the world.
const Item* body_at(const Names& names, const Item& joint, std::size_t end);
// Those that end on the body, or run round it.
Items joints_on(const Names& names, const Item& body);
// These items, and every body that the joints which pass the test lead to.
ItemNames joined_to(const Names& names, ItemNames items, const std::function<bool(const Item& joint)>& passes);

}  // namespace wobble::scene
