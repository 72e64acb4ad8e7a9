#include <algorithm>

#include <fmt/format.h>

#include <wobble/sandbox/tools/gesture.hpp>
#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/sandbox/tools/placing.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/names.hpp>

namespace wobble::sandbox {
namespace {

using scene::degree;

bool selected(const Context& context, const std::string& name) {
    return std::ranges::find(context.selection, name) != context.selection.end();
}

// A click selects one thing, and with Shift adds it or takes it away.
std::vector<std::string> after_click(const Context& context, const std::string& name, bool shift) {
    std::vector<std::string> names = shift ? context.selection : std::vector<std::string>();
    if (!name.empty() && std::erase(names, name) == 0) names.push_back(name);
    return names;
}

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

// Moves or turns the selection. A drag from empty space selects all in a box.
class Transform : public Gesture {
public:
    explicit Transform(bool turning) : turning_(turning) {}

    void press(const Context& context, Requests& requests) override {
        clicked_ = pick(context, path.front()).name;
        boxing_ = clicked_.empty() && (!turning_ || context.selection.empty());
        if (boxing_) return;
        const bool keep = clicked_.empty() || selected(context, clicked_);
        const auto names = keep ? context.selection : after_click(context, clicked_, shift);
        if (!keep) requests.select = names;
        was_selected_ = keep;
        const auto items = items_of(context.frame, names);
        items_ = linked_to(context.frame, {items.begin(), items.end()}, true);
        before_ = preview_ = context.frame;
        gather(context.scene);
    }

    void drag(const Context& context, Requests&) override {
        if (boxing_ || !dragged) return;
        const Vec2d from = path.front() - pivot_, to = path.back() - pivot_;
        const double angle = turning_ ? snapped_angle(std::atan2(cross(from, to), dot(from, to)) / degree, context) : 0;
        const Vec2d pivot_after = turning_ ? pivot_ : pivot_ + snapped(handle_ + to - from, context) - handle_;
        motion_ = {pivot_after - Pose{{}, angle}(pivot_), angle};
        for (const std::uint32_t i : points_)
            preview_.positions[i] = motion_(before_.positions[i].as<double>()).as<float>();
        for (const std::size_t i : solids_)
            preview_.solids[i] = {motion_(before_.solids[i].at.as<double>()).as<float>(),
                                  before_.solids[i].angle + static_cast<float>(angle * degree)};
        move_mechanisms();
        if (has_regions_) move_regions();
    }

    void release(const Context& context, Requests& requests) override {
        if (!dragged) {
            if (boxing_ || was_selected_) requests.select = after_click(context, clicked_, shift);
        } else if (boxing_) {
            requests.select =
                pick_all(context, {min_each(path.front(), path.back()), max_each(path.front(), path.back())});
            if (shift)
                requests.select->insert(requests.select->begin(), context.selection.begin(), context.selection.end());
        } else {
            commit(context, requests);
        }
    }

    void draw(view::DrawList& list, const Context& context) const override {
        if (!dragged) return;
        const Vec2f from = context.camera.to_screen(path.front()), to = context.camera.to_screen(path.back());
        if (boxing_)
            return list.rect({min_each(from, to), max_each(from, to)}, sketch_fill.faded(0.5F), 0, {sketch_line.color});
        if (!turning_) return;
        list.line(context.camera.to_screen(pivot_), to, {sketch_line.color, 1.5F, 4});
        list.circle(context.camera.to_screen(pivot_), 4, sketch_line.color);
        list.text(fmt::format("{:g}°", motion_.angle + 0.0), to + Vec2f{14, -20}, {.tabular = true});
    }

    const scene::Frame* preview() const override { return boxing_ ? nullptr : &preview_; }

private:
    void move_mechanisms() {
        for (const physics::JointInfo& joint : before_.topology->joints) {
            const physics::MechanismInfo* const info = mechanism_of(before_, joint);
            for (int end = 0; info != nullptr && end < 2; ++end) {
                const bool stays = info->on_world[end] && info->kind == physics::JointKind::link;
                if (!stays && std::ranges::binary_search(points_, joint.ends[end]))
                    preview_.mechanisms[joint.mechanism].ends[end] =
                        motion_(ends_of(before_, joint)[end].as<double>()).as<float>();
            }
        }
    }

    void move_regions() {
        auto topology = std::make_shared<physics::Topology>(*before_.topology);
        auto labels = std::make_shared<scene::Labels>(*before_.labels);
        const auto move = [&](auto& region) {
            const Vec2d by = motion_(region.box.centre()) - region.box.centre();
            if (const auto* label = labels->find(region.id); label && items_.contains(label->name))
                region.box = {region.box.low + by, region.box.high + by};
        };
        std::ranges::for_each(topology->fluids, move);
        std::ranges::for_each(topology->sensors, move);
        for (scene::Caption& caption : labels->captions)
            if (items_.contains(caption.name)) caption.at = motion_(caption.at);
        preview_.topology = std::move(topology);
        preview_.labels = std::move(labels);
    }

    void gather(const scene::Scene& scene) {
        std::vector<Vec2f> places;
        for (const physics::BodyInfo& body : before_.topology->bodies) {
            const scene::BodyLabel* label = before_.labels->find(body);
            if (!label || !items_.contains(label->item)) continue;
            for (std::uint32_t i = body.points.first; i < body.points.end(); ++i) {
                points_.push_back(i);
                places.push_back(before_.positions[i]);
            }
        }
        for (std::size_t i = 0; i < before_.solids.size(); ++i) {
            const scene::SolidLabel* label = before_.labels->find(before_.topology->solids[i].id);
            if (!label || !items_.contains(label->name) || (turning_ && label->name == "tiles")) continue;
            solids_.push_back(i);
            places.push_back(before_.solids[i].at);
        }
        for (const std::string& name : items_) {
            const scene::Item* item = scene.find(name);
            if (!item || turning_ || item->kind <= scene::Kind::solid || !find_parameter(*item, key::at)) continue;
            has_regions_ = true;
            places.push_back((*item)[key::at].vector().as<float>());
        }
        for (const Vec2f place : places) pivot_ += place.as<double>() / static_cast<double>(places.size());
        if (!places.empty()) handle_ = places.front().as<double>();
    }

    void commit(const Context& context, Requests& requests) const {
        if (points_.empty() && solids_.empty() && !has_regions_) {
            requests.hint = turning_ ? "That cannot be turned" : "A joint follows the bodies at its ends: move those";
            return;
        }
        start_where_they_are(context, preview_, linked_to(preview_, items_), requests);
        const ItemNames placed(requests.keep_moving.begin(), requests.keep_moving.end());
        std::erase_if(requests.keep_moving, [&](const std::string& name) { return items_.contains(name); });
        const scene::Names names(context.scene);
        for (const std::string& name : items_) {
            const scene::Item* item = names.item(name);
            if (!item || placed.contains(name) || item->kind == scene::Kind::joint || !find_parameter(*item, key::at))
                continue;
            if (turning_ && !find_parameter(*item, key::angle)) continue;
            place_item(*item,
                       {tidy(motion_((*item)[key::at].vector()), context.camera),
                        (*item)[key::angle].number() + motion_.angle},
                       requests.edits);
        }
        refit_rods(names, context.camera, requests.edits);
    }

    // A rod left at its old length would snatch the body back.
    void refit_rods(const scene::Names& names, const view::Camera& camera, scene::Edits& edits) const {
        const physics::Topology& topology = *before_.topology;
        for (std::uint32_t i = topology.links.first; i < topology.links.end(); ++i) {
            const physics::JointInfo& joint = topology.joints[i];
            const auto span = [&](const scene::Frame& frame) {
                return tidy(distance(ends_of(frame, joint)[0], ends_of(frame, joint)[1]), camera);
            };
            const scene::JointLabel* label = before_.labels->find(joint.id);
            const scene::Item* item = label ? names.item(label->name) : nullptr;
            const bool rod = std::isinf(joint.stiffness) && route_of(before_, joint).size() == 2 &&
                             before_.joints[i].rest_length > 0;
            if (rod && item && item->has(key::length) && span(preview_) != span(before_))
                edits.emplace_back(scene::Edit{item->name, key::length, span(preview_)});
        }
    }

    bool turning_, has_regions_ = false, boxing_ = false, was_selected_ = false;
    std::string clicked_;
    ItemNames items_;
    scene::Frame before_, preview_;
    std::vector<std::uint32_t> points_;
    std::vector<std::size_t> solids_;
    Vec2d pivot_, handle_;  // the handle is what snaps
    Pose motion_;
};

}  // namespace

NewGesture grab_gesture() { return std::make_unique<Grab>(); }
NewGesture move_gesture() { return std::make_unique<Transform>(false); }
NewGesture rotate_gesture() { return std::make_unique<Transform>(true); }

}  // namespace wobble::sandbox
