// Slices a shape in two, as an edit. Ropes and sheets are torn instead, which only the run remembers.
#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/ray.hpp>
#include <wobble/sandbox/tools/gesture.hpp>
#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/sandbox/tools/placing.hpp>
#include <wobble/sandbox/tools/work.hpp>
#include <wobble/scene/attachments.hpp>
#include <wobble/scene/transform.hpp>

namespace wobble::sandbox {
namespace {

using scene::Item;
using Outline = std::vector<Vec2d>;

struct Crossing {
    std::size_t edge = 0;
    double along = 0;  // from 0 to 1
};

// The two sides of a cut through an outline, or none if one would not be a shape.
std::optional<std::array<Outline, 2>> pieces_of(const Outline& whole, std::span<const Crossing> crossings) {
    const auto corner = [&](std::size_t i) { return whole[i % whole.size()]; };
    const auto cut = [&](std::size_t side) {
        const auto [edge, along] = crossings[side];
        // A sliver of an edge would be unsteady, so a cut near a corner goes through it.
        return along < 0.1   ? corner(edge)
               : along > 0.9 ? corner(edge + 1)
                             : lerp(corner(edge), corner(edge + 1), along);
    };
    std::array<Outline, 2> pieces;
    for (std::size_t side = 0; side < 2; ++side) {
        Outline& piece = pieces[side] = {cut(side)};
        const std::size_t last = crossings[1 - side].edge + side * whole.size();
        for (std::size_t i = crossings[side].edge + 1; i <= last; ++i) piece.push_back(corner(i));
        piece.push_back(cut(1 - side));
        piece.erase(std::unique(piece.begin(), piece.end()), piece.end());
        if (piece.size() < 3 || crosses_itself<double>(piece) || signed_area<double>(piece) <= 0) return std::nullopt;
    }
    if (signed_area<double>(pieces[0]) < signed_area<double>(pieces[1])) std::swap(pieces[0], pieces[1]);
    return pieces;
}

// It keeps the whole's own coordinates, so that places on it keep their numbers.
Item piece_of(Item whole, const Outline& outline, double share) {
    if (whole.has(key::mass)) whole.set(key::mass, whole[key::mass].number() * share);
    if (whole.variety() != "blob") whole.set(key::shape, "polygon");
    for (const scene::Key key : std::array<scene::Key, 8>{key::hub, key::inertia, key::teeth, key::joints, key::masses,
                                                          key::outline, key::drive_points, key::velocity})
        whole.set(key, {});
    if (whole[key::pinned].is_list()) whole.set(key::pinned, {});
    return with_vertices(std::move(whole), outline);
}

class Knife : public Gesture {
public:
    void release(const Context& context, Requests& requests) override {
        const scene::Frame& frame = context.frame;
        const physics::Topology& topology = *frame.topology;
        const auto crossed = [&](std::uint32_t joint) {
            const std::vector<Vec2f> route = route_of(frame, topology.joints[joint]);
            const auto meets = [&](Vec2f a, Vec2f b) {
                return cast(blade(), a.as<double>(), b.as<double>()).has_value();
            };
            return kind_of(frame, topology.joints[joint]) == physics::JointKind::link &&
                   std::ranges::adjacent_find(route, meets) != route.end();
        };
        std::vector<const physics::BodyInfo*> shapes;
        for (const physics::BodyInfo& body : topology.bodies) {
            if (crossings_of(context, body).size() == 2) shapes.push_back(&body);
            const Vec2d centre = frame.positions[body.points.first].as<double>();
            if (body.is_disc &&
                distance(centre, blade().at(closest_on_segment(path.front(), path.back(), centre))) < body.radius)
                requests.hint = "A disc cannot be sliced, but a blob can.";
            for (std::uint32_t i = body.joints.first; body.outline.count == 0 && !body.is_disc &&
                                                      body.beam == physics::JointId::none && i < body.joints.end();
                 ++i)
                if (crossed(i)) requests.cuts.push_back(topology.joints[i].id);
        }
        Work work(context);
        work.start_as_seen(shapes);
        for (const physics::BodyInfo* body : shapes) slice(context, *body, work);
        work.hand_in(requests);
        std::vector<std::string> joints;
        for (std::uint32_t i = topology.links.first; i < topology.links.end(); ++i)
            if (const scene::JointLabel* label = frame.labels->find(topology.joints[i].id); label && crossed(i))
                joints.push_back(label->name);
        erase(context, joints, requests);
        if (requests.edits.empty() && requests.cuts.empty() && requests.commands.empty() && requests.hint.empty())
            requests.hint = "Drag right across a shape, a rope or a joint. Copies in a repeat cannot be sliced.";
    }

    void draw(view::DrawList& list, const Context& context) const override {
        list.line(context.camera.to_screen(path.front()), context.camera.to_screen(path.back()),
                  {palette::danger, 2, 6});
    }

private:
    Ray<double> blade() const { return {path.front(), path.back() - path.front()}; }

    std::vector<Crossing> crossings_of(const Context& context, const physics::BodyInfo& body) const {
        const Item* const item = item_of(context, body);
        const Outline now =
            item != nullptr && !item->has(key::repeat_count) ? outline_of(context.frame, body) : Outline();
        std::vector<Crossing> crossings;
        for (std::size_t i = 0; i < now.size(); ++i) {
            const Vec2d a = now[i], b = now[(i + 1) % now.size()];
            // A corner that is right on the blade counts as being to one side, so that it is crossed once.
            const double from = side_of_edge(path.front(), path.back(), a),
                         to = side_of_edge(path.front(), path.back(), b);
            if ((from > 0) != (to > 0) && cast(blade(), a, b)) crossings.push_back({i, from / (from - to)});
        }
        return crossings;
    }

    // The cut is carried over to the rest shape, so that pieces of a squashed body are not squashed for good. The
    // larger piece keeps the name, and each keeps what was attached to it.
    void slice(const Context& context, const physics::BodyInfo& body, Work& work) const {
        const scene::Layout before(work.scene());
        const Item& whole = *before.names().item(item_of(context, body)->name);
        const physics::Shape& shape = before.shape(whole);
        if (shape.outline.size() != body.outline.count || shape.points.size() != body.points.count) return;
        Outline rest;
        for (const int corner : shape.outline) rest.push_back(shape.points[static_cast<std::size_t>(corner)]);
        const auto pieces = pieces_of(rest, crossings_of(context, body));
        if (!pieces) return;
        const double share = signed_area<double>((*pieces)[0]) / signed_area<double>(rest);
        work.put(piece_of(whole, (*pieces)[0], share));
        const std::string other = work.add(
            "piece", piece_of(whole, (*pieces)[1], 1 - share).set(key::torque, {}).set(key::pinned_within, {}));
        reattach(work, before, {whole.name}, [&](scene::Attachment end) {
            const auto gap = [&](const Outline& piece) {
                return contains<double>(piece, end.place) ? 0 : distance(nearest_on(piece, end.place), end.place);
            };
            if (gap((*pieces)[1]) < gap((*pieces)[0]) - scene::same_place) end.body = other;
            return end;
        });
    }
};

}  // namespace

NewGesture knife_gesture() { return std::make_unique<Knife>(); }

}  // namespace wobble::sandbox
