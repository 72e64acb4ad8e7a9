// Dragging, adding and removing the vertices of an outline or a track.
#include <wobble/geometry/polygon.hpp>
#include <wobble/sandbox/tools/gesture.hpp>
#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/sandbox/tools/placing.hpp>
#include <wobble/sandbox/tools/work.hpp>
#include <wobble/scene/attachments.hpp>
#include <wobble/scene/transform.hpp>

namespace wobble::sandbox {
namespace {

using scene::Item;

constexpr double reach = 8;  // px

// The one selected thing's vertices, where they are now.
struct Outline {
    explicit Outline(const Context& context)
        : item(context.selection.size() == 1 ? context.scene.find(context.selection[0]) : nullptr) {
        if (item == nullptr || item->variety() == "mesh" || item->has(key::repeat_count)) return;
        places = vertices_of(*item);
        const physics::BodyInfo* const body = body_named(context.frame, item->name);
        if (item->kind == scene::Kind::body && (body == nullptr || body->points.count < places.size())) places.clear();
        for (std::size_t i = 0; i < places.size(); ++i)
            places[i] = body != nullptr ? context.frame.positions[body->points.first + i].as<double>()
                                        : pose_of(*item)(places[i]);
    }

    bool is_closed() const { return item->variety() != "curve"; }
    std::size_t edges() const { return places.empty() || is_closed() ? places.size() : places.size() - 1; }
    Vec2d after(std::size_t i) const { return places[(i + 1) % places.size()]; }

    const Item* item;
    std::vector<Vec2d> places;
};

class Reshape : public StillGesture {
public:
    void press(const Context& context, Requests& requests) override {
        const Outline outline(context);
        double least = context.metres(reach);
        for (const bool on_edge : {false, true}) {
            if (index_) break;
            for (std::size_t i = 0; i < (on_edge ? outline.edges() : outline.places.size()); ++i) {
                const Vec2d a = outline.places[i], b = outline.after(i);
                const double along = on_edge ? closest_on_segment(a, b, path.front()) : 0;
                if (distance(lerp(a, b, along), path.front()) >= least) continue;
                least = distance(start_ = lerp(a, b, along), path.front());
                index_ = i;
                along_ = on_edge ? std::optional(along) : std::nullopt;
            }
        }
        if (index_) return StillGesture::press(context, requests);
        const Pick found = pick(context, path.front());
        requests.select = found ? std::vector{found.name} : std::vector<std::string>();
        if (const Item* item = context.scene.find(found.name); found && (item == nullptr || vertices_of(*item).empty()))
            requests.hint = "That has no corners to drag. The Select tool's handles resize it.";
    }

    void release(const Context& context, Requests& requests) override {
        const Outline outline(context);
        if (!index_ || *index_ >= outline.places.size()) return;
        Work work(context);
        work.start_as_seen(scene::ItemNames{outline.item->name});
        const scene::Scene before = work.scene();
        const Item& item = *before.find(outline.item->name);
        const Vec2d by = scene::Pose{{}, pose_of(item).angle}.own(shift_of(context));
        const std::vector<Vec2d> vertices = changed(vertices_of(item), by);
        if (vertices.size() < (outline.is_closed() ? 3U : 2U)) work.refuse("It needs all the corners that it has");
        work.put(with_vertices(item, vertices));
        keep_attachments(work, before);
        work.hand_in(requests);
    }

    void draw(view::DrawList& list, const Context& context) const override {
        const Outline outline(context);
        if (!dragged || !index_ || *index_ >= outline.places.size()) return;
        const std::vector<Vec2d> places = changed(outline.places, shift_of(context));
        if (!outline.is_closed()) return list.polyline(context.camera.to_screen(places), sketch_line());
        list.polygon(context.camera.to_screen(places), {},
                     {crosses_itself<double>(places) ? palette::danger : palette::accent, 2});
    }

private:
    Vec2d shift_of(const Context& context) const {
        return !dragged             ? Vec2d{}
               : context.brush.snap ? snapped(path.back(), context) - start_
                                    : tidy(path.back() - path.front(), context.camera);
    }

    std::vector<Vec2d> changed(std::vector<Vec2d> vertices, Vec2d by) const {
        const auto vertex = vertices.begin() + static_cast<std::ptrdiff_t>(*index_);
        if (along_)
            vertices.insert(vertex + 1, lerp(*vertex, vertices[(*index_ + 1) % vertices.size()], *along_) + by);
        else if (dragged)
            *vertex += by;
        else
            vertices.erase(vertex);
        return vertices;
    }

    std::optional<std::size_t> index_;
    std::optional<double> along_;  // the edge after that vertex, for a new one
    Vec2d start_;
};

}  // namespace

void draw_vertices(view::DrawList& list, const Context& context) {
    const Outline outline(context);
    for (std::size_t i = 0; i < outline.edges(); ++i)
        if (context.camera.pixels(distance(outline.places[i], outline.after(i))) > 28)
            list.circle(context.camera.to_screen((outline.places[i] + outline.after(i)) / 2.0), 3, palette::accent);
    for (const Vec2d place : outline.places)
        list.circle(context.camera.to_screen(place), 5, palette::white, {palette::accent, 2});
}

NewGesture vertex_gesture() { return std::make_unique<Reshape>(); }

}  // namespace wobble::sandbox
