// Pulling bodies in the run, and moving, turning and scaling things in the scene.
#include <algorithm>

#include <fmt/format.h>

#include <wobble/sandbox/tools/gesture.hpp>
#include <wobble/sandbox/tools/handles.hpp>
#include <wobble/sandbox/tools/markers.hpp>
#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/sandbox/tools/placing.hpp>
#include <wobble/sandbox/tools/preview.hpp>
#include <wobble/sandbox/tools/work.hpp>
#include <wobble/scene/attachments.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/transform.hpp>

namespace wobble::sandbox {
namespace {

using scene::degree;
using scene::ItemNames;
using scene::Pose;

class Grab : public Gesture {
public:
    void press(const Context& context, Requests&) override {
        clicked_ = pick(context, path.front()).name;
        const Pick held = pick_body(context, path.front());
        if (!held) return;
        const std::size_t index = nearest_point(context.frame, *held.body, path.front());
        point_ = context.frame.topology->point_ids[index];
        pinned_ = context.frame.topology->pinned[index];
        offset_ = context.frame.positions[index].as<double>() - path.front();
    }

    void drag(const Context&, Requests& requests) override {
        if (!dragged) return;
        if (point_ == physics::PointId::none) {
            requests.pan = moved;
        } else if (pinned_) {
            requests.hint = "That point is pinned. The Select tool moves it, and the Pin tool frees it.";
        } else if (target_ != path.back() + offset_) {
            requests.resume = !target_;
            target_ = path.back() + offset_;
            requests.commands.emplace_back(scene::Grab{point_, *target_});
        }
    }

    void release(const Context& context, Requests& requests) override {
        if (!dragged) requests.select = after_click(context, clicked_, shift);
        cancel(requests);
    }

    void cancel(Requests& requests) override {
        if (target_) requests.commands.emplace_back(scene::Release{});
    }

private:
    std::string clicked_;
    physics::PointId point_ = physics::PointId::none;
    bool pinned_ = false;
    Vec2d offset_;
    std::optional<Vec2d> target_;
};

// Takes items along by a motion, which is shown until the button comes up, and only then made.
class Carrying : public Gesture {
public:
    const scene::Frame* preview() const override { return preview_ ? &preview_->frame() : nullptr; }

protected:
    void take_up(const Context& context, ItemNames items) {
        items_ = std::move(items);
        preview_.emplace(context.frame, items_);
    }
    void show(const Affine& motion) { preview_->move(motion_ = motion); }
    Work begin_work(const Context& context) const {
        Work work({context.scene, preview_->before(), context.camera, context.selection, context.brush});
        work.start_as_seen(items_);
        return work;
    }
    void put_down(const Context& context, Requests& requests) const {
        Work work = begin_work(context);
        transform(work, items_, motion_);
        work.hand_in(requests);
    }

    static ItemNames items_named(const Context& context, const std::vector<std::string>& names) {
        const std::vector<std::string> items = items_of(context.frame, names);
        return {items.begin(), items.end()};
    }

    ItemNames items_;
    Affine motion_;

private:
    std::optional<Preview> preview_;
};

// What a lone body hangs from: its one hinge, rod or string to something fixed.
struct Tether {
    Vec2d fixed, own;
};
std::optional<Tether> tether_of(const Context& context, const ItemNames& items) {
    const scene::Names names(context.scene);
    const scene::Item* const body = items.size() == 1 ? names.item(*items.begin(), scene::Kind::body) : nullptr;
    const scene::Items joints = body != nullptr ? joints_on(names, *body) : scene::Items();
    const physics::JointInfo* const joint = joints.size() == 1 ? joint_named(context.frame, joints[0]->name) : nullptr;
    if (joint == nullptr || joints[0]->has(key::over) ||
        (joints[0]->variety() != "hinge" && !is_rigid_link(context.scene, *joints[0])))
        return std::nullopt;
    const std::size_t own = body_at(names, *joints[0], 0) == body ? 0 : 1;
    const scene::Item* const other = body_at(names, *joints[0], 1 - own);
    if (other != nullptr && !(*other)[key::pinned].flag()) return std::nullopt;
    const auto ends = ends_of(context.frame, *joint);
    return Tether{ends[1 - own].as<double>(), ends[own].as<double>()};
}

// Moves or turns the selection. A drag from empty space selects all in a box.
class Move : public Carrying {
public:
    Move(bool turning, bool by_knob) : turning_(turning), by_knob_(by_knob) {}

    void press(const Context& context, Requests& requests) override {
        clicked_ = by_knob_ ? "" : pick(context, path.front()).name;
        boxing_ = clicked_.empty() && (!turning_ || context.selection.empty());
        if (boxing_) return;
        // A joint cannot go anywhere by itself, so a drag on one takes the body under it.
        const scene::Item* const item = context.scene.find(clicked_);
        const bool is_joint = item != nullptr && item->kind == scene::Kind::joint &&
                              !(context.is_selected(clicked_) && context.selection.size() > 1);
        const std::string held = is_joint ? pick_body(context, path.front()).name : clicked_;
        const bool keep = clicked_.empty() || context.is_selected(held);
        names_ = keep ? context.selection : after_click(context, held, shift);
        if (!keep && !is_joint) requests.select = names_;
        selects_on_click_ = !by_knob_ && (keep || is_joint);
        take_up(context, carried_with(context.scene, items_named(context, names_)));
        const std::optional<Handles> handles = handles_of(context, names_);
        pivot_ = handles ? handles->pose.at : path.front();
        if (const physics::BodyInfo* body =
                !by_knob_ && names_.size() == 1 ? body_named(context.frame, names_[0]) : nullptr)
            pivot_ = scene::mass_mean(context.frame, *body, context.frame.positions);
        tether_ = tether_of(context, items_);
        if (turning_ && tether_ && distance(tether_->fixed, tether_->own) < context.metres(1)) pivot_ = tether_->fixed;
    }

    void drag(const Context& context, Requests&) override {
        if (boxing_ || !dragged) return;
        const Vec2d from = path.front() - pivot_, to = path.back() - pivot_;
        angle_ = snapped_angle(std::atan2(cross(from, to), dot(from, to)) / degree, context);
        const Vec2d by =
            context.brush.snap ? snapped(pivot_ + to - from, context) - pivot_ : tidy(to - from, context.camera);
        // A bob that is dragged along its arc swings, and keeps its length.
        if (const Vec2d arm = tether_ ? tether_->own - tether_->fixed : Vec2d{};
            !turning_ && std::abs(length(arm + by) - length(arm)) < 0.12 * length(arm) &&
            std::abs(cross(normalized(arm), by)) > std::abs(length(arm + by) - length(arm)) * 3)
            return show(Affine::turning(normalized(Vec2d{dot(arm, arm + by), cross(arm, by)})).about(tether_->fixed));
        show(turning_ ? Affine::turning(Pose{{}, angle_}({1, 0})).about(tidy(pivot_, context.camera))
                      : Affine::moving(by));
    }

    void release(const Context& context, Requests& requests) override {
        if (!dragged) {
            if (boxing_ || selects_on_click_) requests.select = after_click(context, clicked_, shift);
        } else if (boxing_) {
            requests.select = shift ? context.selection : std::vector<std::string>();
            for (const std::string& name :
                 pick_all(context, {min_each(path.front(), path.back()), max_each(path.front(), path.back())}))
                std::ranges::copy(with_assembly(context.scene, name), std::back_inserter(*requests.select));
        } else if (items_.empty()) {
            requests.hint = "A joint follows the bodies at its ends. Click it, and then drag an end.";
        } else {
            requests.select = names_;
            put_down(context, requests);
        }
    }

    void draw(view::DrawList& list, const Context& context) const override {
        if (!dragged) return;
        const Vec2f from = context.camera.to_screen(path.front()), to = context.camera.to_screen(path.back());
        if (boxing_)
            return list.rect({min_each(from, to), max_each(from, to)}, sketch_fill().faded(0.5F), 0, {palette::accent});
        for (const Marker& marker : markers_of(context))
            if (!marker.tail && items_.contains(marker.name))
                draw_marker(list, context.camera, {"", motion_(marker.at)});
        if (!turning_) return;
        list.line(context.camera.to_screen(pivot_), to, {palette::accent, 1.5F, 4});
        list.circle(context.camera.to_screen(pivot_), 4, palette::accent);
        list.text(fmt::format("{:g}°", angle_ + 0.0), to + Vec2f{14, -20}, {.tabular = true});
    }

private:
    bool turning_, by_knob_, boxing_ = false, selects_on_click_ = false;
    std::string clicked_;
    std::vector<std::string> names_;
    Vec2d pivot_;
    std::optional<Tether> tether_;
    double angle_ = 0;  // degrees
};

// The opposite handle stays where it is, but a round thing keeps its centre.
class Scale : public Carrying {
public:
    Scale(const Handles& handles, Vec2d side)
        : handles_(handles), side_(side), fixed_(handles.place(handles.is_round ? Vec2d{} : -side)) {}

    void press(const Context& context, Requests&) override {
        const ItemNames items = items_named(context, context.selection);
        take_up(context, items.size() > 1 ? carried_with(context.scene, items) : items);
    }

    void drag(const Context& context, Requests&) override {
        if (!dragged) return;
        const Pose axes{fixed_, handles_.pose.angle};
        const Vec2d was = axes.own(handles_.place(side_)),
                    is = axes.own(snapped(handles_.place(side_) + path.back() - path.front(), context));
        const auto factor = [&](double to, double from) {
            return from == 0 ? 1 : std::max(to / from, context.metres(3) / std::abs(from));
        };
        factors_ = {side_.x != 0 ? factor(is.x, was.x) : 1, side_.y != 0 ? factor(is.y, was.y) : 1};
        if (!handles_.stretches || (shift && side_.x != 0 && side_.y != 0))
            factors_ = Vec2d{1, 1} * std::round(100 * std::max(dot(is, was) / length_squared(was), 0.05)) / 100.0;
        const auto scaled = [&](Vec2d place) { return axes(Affine::scaling(factors_)(axes.own(place))); };
        show(Affine{scaled(fixed_ + Vec2d{1, 0}) - fixed_, scaled(fixed_ + Vec2d{0, 1}) - fixed_}.about(fixed_));
    }

    void release(const Context& context, Requests& requests) override {
        if (!dragged) return;
        const scene::Item* const only = items_.size() == 1 ? context.scene.find(*items_.begin()) : nullptr;
        if (only == nullptr || only->has(key::repeat_count)) return put_down(context, requests);
        Work work = begin_work(context);
        const scene::Scene before = work.scene();
        const scene::Item& item = *before.find(only->name);
        const Pose pose = pose_of(item);
        const Vec2d fixed = handles_.is_round ? Vec2d{} : pose.own(fixed_), size = own_bounds(item).size();
        // To a size that a person might have typed.
        const auto even = [&](double factor, double side) {
            return factor == 1 || side == 0 ? 1 : tidy(factor * side, context.camera) / side;
        };
        const Vec2d factors = handles_.stretches ? Vec2d{even(factors_.x, size.x), even(factors_.y, size.y)} : factors_;
        work.put(posed(stretched(item, factors), {pose(fixed - Affine::scaling(factors)(fixed)), pose.angle}));
        keep_attachments(work, before);
        work.hand_in(requests);
    }

    void draw(view::DrawList& list, const Context& context) const override {
        const Vec2d size = Affine::scaling(factors_)(handles_.half * 2.0);
        if (dragged)
            list.text(fmt::format("{:.3g} × {:.3g} m", size.x, size.y),
                      context.camera.to_screen(path.back()) + Vec2f{14, 14}, {.size = 12, .tabular = true});
    }

private:
    Handles handles_;
    Vec2d side_, fixed_, factors_{1, 1};
};

}  // namespace

NewGesture grab_gesture() { return std::make_unique<Grab>(); }
NewGesture move_gesture() { return std::make_unique<Move>(false, false); }
NewGesture rotate_gesture() { return std::make_unique<Move>(true, false); }

NewGesture handle_gesture(const Context& context, Vec2d pointer) {
    const std::optional<Handles> handles = handles_of(context, context.selection);
    if (!handles || context.camera.pixels(length(handles->half)) < 9) return nullptr;
    const auto is_at = [&](Vec2f grip) { return distance(grip, context.camera.to_screen(pointer)) < 7.5F; };
    if (handles->turns && is_at(handles->knob(context.camera))) return std::make_unique<Move>(true, true);
    for (const Vec2d side : handles->sides())
        if (is_at(handles->grip(side, context.camera))) return std::make_unique<Scale>(*handles, side);
    return nullptr;
}

}  // namespace wobble::sandbox
