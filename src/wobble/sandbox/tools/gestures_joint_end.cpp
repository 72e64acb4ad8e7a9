// Dragging a pivot, or one end of a link, to another place.
#include <wobble/sandbox/tools/gesture.hpp>
#include <wobble/sandbox/tools/mounting.hpp>
#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/sandbox/tools/placing.hpp>
#include <wobble/scene/attachments.hpp>
#include <wobble/scene/transform.hpp>

namespace wobble::sandbox {
namespace {

using scene::Item;

class Reattach : public StillGesture {
public:
    Reattach(std::string joint, std::size_t end, Vec2d from) : joint_(std::move(joint)), end_(end), from_(from) {}

    void release(const Context& context, Requests& requests) override {
        if (!dragged) {
            requests.select = after_click(context, joint_, shift);
            return;
        }
        const Item& joint = *context.scene.find(joint_);
        const Spot spot = spot_at(context, path.back());
        Work work(context);
        scene::ItemNames bodies;
        for (const Item* body : {body_at(context.scene, joint, 0), body_at(context.scene, joint, 1),
                                 spot.top() ? item_of(context, *spot.top()) : nullptr})
            if (body != nullptr) bodies.insert(body->name);
        work.start_as_seen(bodies);
        if (is_pivot(joint))
            move_pivots(context, work);
        else
            move_end(work, work.attachment(spot.top(), spot.at));
        work.hand_in(requests, {{joint_}});
    }

    void draw(view::DrawList& list, const Context& context) const override {
        if (!dragged) return;
        const bool is_link = !is_pivot(*context.scene.find(joint_));
        const Spot spot = is_link ? spot_at(context, path.back()) : Spot{from_ + shift_of(context)};
        const Vec2d tail =
            is_link ? ends_of(context.frame, *joint_named(context.frame, joint_))[1 - end_].as<double>() : from_;
        list.line(context.camera.to_screen(tail), context.camera.to_screen(spot.at), {palette::accent, 2, 5});
        draw_spot(list, context, spot, false);
    }

private:
    Vec2d shift_of(const Context& context) const {
        return context.brush.snap ? snapped(path.back(), context) - from_
                                  : tidy(path.back() - path.front(), context.camera);
    }

    // It is as slack or as stretched as it was.
    void move_end(Work& work, const scene::Attachment& place) const {
        if (work.refused()) return;
        const scene::Layout layout(work.scene());
        const Item& old = *layout.scene().find(joint_);
        scene::Attachments ends = layout.ends(old);
        ends[end_] = place;
        if (ends[0].on_world() && ends[1].on_world()) return work.refuse("One end must stay on a body");
        Item link = layout.attached(old, ends);
        const double longer = written_length(layout.names(), link) - written_length(layout.names(), old);
        if (link.has(key::length))
            link.set(key::length, scene::neat(std::max(link[key::length].number() + longer, 0.0)));
        work.put(std::move(link));
    }

    // All the pivots that share the place go together, and so does any wheel or node that is centred on it.
    void move_pivots(const Context& context, Work& work) const {
        const scene::Layout before(work.scene());
        const Vec2d by = shift_of(context);
        std::map<std::string, scene::Attachments> pivots;
        scene::ItemNames wheels;
        for (const Item* pivot : pivots_at(context, from_)) {
            for (scene::Attachment& end : pivots[pivot->name] = before.ends(*before.scene().find(pivot->name))) {
                const Item* const body = before.item(end);
                if (body != nullptr && (body->variety() == "point" || (!can_stretch(*body) && before.is_centre(end))))
                    wheels.insert(body->name);
                else
                    end.place = before.pose(end.body).own(before.in_world(end) + by);
            }
            work.erase(pivot->name);  // put back below, so that nothing follows the wheels
        }
        transform(work, wheels, Affine::moving(by));
        const scene::Layout now(work.scene());
        for (const auto& [name, ends] : pivots) work.put(now.attached(*before.scene().find(name), ends));
    }

    std::string joint_;
    std::size_t end_;
    Vec2d from_;
};

}  // namespace

NewGesture joint_end_gesture(const Context& context, Vec2d pointer) {
    // A link's ends can be dragged once it alone is selected, and a hinge or a weld at any time.
    for (const bool is_selected : {true, false}) {
        const std::string name =
            is_selected ? (context.selection.size() == 1 ? context.selection[0] : "") : pick(context, pointer).name;
        const physics::JointInfo* const joint = joint_named(context.frame, name);
        const Item* const item = joint != nullptr ? context.scene.find(name) : nullptr;
        if (item == nullptr || item->variety() == "gear" ||
            (!is_selected &&
             (item->variety() == "link" || (context.is_selected(name) && context.selection.size() > 1))))
            continue;
        for (const std::size_t end : {1U, 0U})
            if (const Vec2d at = ends_of(context.frame, *joint)[end].as<double>();
                distance(at, pointer) < context.metres(8))
                return std::make_unique<Reattach>(name, end, at);
    }
    return nullptr;
}

}  // namespace wobble::sandbox
