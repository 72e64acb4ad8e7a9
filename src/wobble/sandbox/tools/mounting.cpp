#include <wobble/sandbox/tools/mounting.hpp>

#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/scene/body_shape.hpp>

namespace wobble::sandbox {
namespace {

using physics::BodyInfo;
using scene::Item;

// What is welded on may be meant as a stop, so it still meets the rest of a linkage unless it begins inside that.
void untangle_weld(const Context& context, Work& work, const BodyInfo& body) {
    const std::string name = item_of(context, body)->name;
    for (const std::string& other : joined_to(work.scene(), {name}, scene::is_pivot)) {
        const BodyInfo* const part = body_named(context.frame, other);
        const auto is_with_it = [&](const Item* joint) {
            return std::ranges::count(joints_on(work.scene(), *work.scene().find(other)), joint) > 0;
        };
        if (part != nullptr && other != name &&
            std::ranges::none_of(joints_on(work.scene(), *work.scene().find(name)), is_with_it) &&
            overlap(context.frame, body, *part))
            work.pass_through_each_other({name, other});
    }
}

}  // namespace

scene::Attachments pivot_on(Work& work, const BodyInfo* base, const scene::Attachment& end) {
    const scene::Layout layout(work.scene());
    const Vec2d at = layout.in_world(end);
    scene::Attachment first = work.attachment(base, at);
    // Snapping to the base's own centre or corner must not pull the two apart. A lone point has no other place.
    if (!first.on_world() && layout.item(first)->variety() != "point" && base->rigid)
        first.place = layout.pose(first.body).own(at);
    return {first, end};
}

void untangle(Work& work, const std::string& body) {
    if (work.refused()) return;
    const scene::Scene scene = work.scene();
    const scene::Names names(scene);
    const scene::ItemNames linkage = joined_to(names, {names.body(body).item->name}, [](const Item& joint) {
        return joint.variety() != "link" && joint.variety() != "weld";
    });
    if (linkage.size() > 2) work.pass_through_each_other(linkage);
}

scene::Items pivots_at(const Context& context, Vec2d at) {
    const scene::Frame& frame = context.frame;
    scene::Items pivots;
    for (std::uint32_t i = frame.topology->links.first; i < frame.topology->links.end(); ++i) {
        const physics::JointInfo& joint = frame.topology->joints[i];
        const scene::JointLabel* label = distance(ends_of(frame, joint)[1].as<double>(), at) < context.metres(3)
                                             ? frame.labels->find(joint.id)
                                             : nullptr;
        if (const Item* item = label != nullptr ? context.scene.find(label->name) : nullptr;
            item != nullptr && is_pivot(*item))
            pivots.push_back(item);
    }
    return pivots;
}

void join_at(const Context& context, const Spot& spot, const std::string& kind, Requests& requests) {
    const scene::Names names(context.scene);
    const scene::Items pivots = pivots_at(context, spot.at);
    const auto is_joined = [&](const BodyInfo* body) {
        return std::ranges::any_of(pivots, [&](const Item* pivot) {
            return body_at(names, *pivot, 0) == item_of(context, *body) ||
                   body_at(names, *pivot, 1) == item_of(context, *body);
        });
    };
    const auto rank = [&](const BodyInfo* body) {
        // What is behind is the base, unless it is much the smaller.
        return std::pair{is_joined(body),
                         scene::census(*item_of(context, *body)).area * (body == spot.top() ? 0.5 : 1)};
    };
    std::vector<const BodyInfo*> loose = spot.bodies;
    const BodyInfo* const base = loose.size() > 1 ? *std::ranges::max_element(loose, {}, rank) : nullptr;
    std::erase_if(loose, [&](const BodyInfo* body) { return body == base || is_joined(body); });
    if (loose.empty()) {
        if (!pivots.empty()) requests.select = {{pivots.back()->name}};
        if (pivots.empty()) requests.hint = "Click on a body, or where two overlap";
        return;
    }
    Work work(context);
    work.start_as_seen(spot.bodies);
    std::vector<std::string> made;
    for (const BodyInfo* body : loose) {
        const scene::Attachment end = work.attachment(body, spot.at);
        made.push_back(work.add_joint(kind, Item{scene::Kind::joint}.set(key::kind, kind), pivot_on(work, base, end)));
        if (kind == "hinge") untangle(work, end.body);
        if (kind == "weld" && !work.refused()) untangle_weld(context, work, *body);
    }
    work.hand_in(requests, made);
}

}  // namespace wobble::sandbox
