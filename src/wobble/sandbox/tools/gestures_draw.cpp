#include <fmt/format.h>

#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/ray.hpp>
#include <wobble/geometry/simplify.hpp>
#include <wobble/sandbox/tools/gesture.hpp>
#include <wobble/sandbox/tools/placing.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/paths.hpp>

namespace wobble::sandbox {
namespace {

using scene::Item;

constexpr double clicked_size = 80;   // px across, for a shape that is clicked rather than dragged out
constexpr double smallest_size = 10;  // px

enum class Form { triangle, box, circle, freehand, sheet };

class Sketch : public Gesture {
public:
    Sketch(Form form, bool solid) : form_(form), solid_(solid) {}

    void press(const Context& context, Requests&) override {
        if (solid_ && context.brush.solid != "box")
            form_ = context.brush.solid == "circle" ? Form::circle : Form::freehand;
    }

    void release(const Context& context, Requests& requests) override {
        constexpr const char* body_shapes[] = {"triangle", "box", "blob", "polygon", "sheet"};
        const std::string shape = body_shapes[static_cast<int>(form_)];
        Item item =
            solid_ ? Item{scene::Kind::solid, context.scene.unused_name("solid")} : new_body(context.scene, shape);
        if (solid_) item.set(key::shape, form_ == Form::circle ? "circle" : shape);
        if (!solid_) item.set(key::material, form_ == Form::sheet ? "cloth" : context.brush.material);
        if (form_ != Form::freehand) {
            size(context, item);
            if (form_ == Form::box) mesh_inside(context, item, item[key::size].vector().x * item[key::size].vector().y);
        } else if (!trace(context, item)) {
            requests.hint =
                dragged
                    ? "That line is too tangled or too thin to be a shape. Draw one loop that does not cross itself."
                    : "Hold the button down and draw a loop";
            return;
        }
        requests.select = {{item.name}};
        requests.edits.emplace_back(scene::Insert{std::move(item)});
    }

    void draw(view::DrawList& list, const Context& context) const override {
        const view::Camera& camera = context.camera;
        if (form_ == Form::freehand) {
            list.polyline(camera.to_screen(path), sketch_line);
            return list.line(camera.to_screen(path.back()), camera.to_screen(path.front()), {sketch_line.color, 1, 4});
        }
        Item item;
        size(context, item);
        const Pose pose{item[key::at].vector(), item[key::angle].number()};
        const Vec2f centre = camera.to_screen(pose.at);
        std::string caption;
        if (form_ == Form::circle) {
            list.circle(centre, camera.pixels(item[key::radius].number()), sketch_fill, sketch_line);
            caption = fmt::format("radius {:.3g} m", item[key::radius].number());
        } else if (form_ == Form::triangle) {
            std::vector<Vec2d> corners = scene::shape_of(item.set(key::shape, "triangle")).points;
            for (Vec2d& corner : corners) corner = pose(corner);
            list.polygon(camera.to_screen(corners), sketch_fill, sketch_line);
            caption = fmt::format("side {:.3g} m", item[key::size].number());
        } else {
            const Vec2d size = item[key::size].vector();
            const Vec2f half{camera.pixels(size.x / 2), camera.pixels(size.y / 2)};
            list.rect({centre - half, centre + half}, sketch_fill, 0, sketch_line);
            caption = fmt::format("{:.3g} × {:.3g} m", size.x, size.y);
        }
        list.text(caption, camera.to_screen(path.back()) + Vec2f{14, 14}, {.size = 12, .tabular = true});
    }

private:
    // Round things are dragged out from the centre, and square ones from a corner.
    void size(const Context& context, Item& item) const {
        const view::Camera& camera = context.camera;
        const Vec2d from = snapped(path.front(), context), to = snapped(path.back(), context);
        const double least = smallest_size / camera.scale, usual = camera.round_length(clicked_size * 0.7F);
        const double radius = dragged ? std::max(distance(from, to), least) : usual / 2;
        item.set(key::at, from);
        if (form_ == Form::circle) {
            item.set(key::radius, tidy(radius, camera));
            if (!solid_) item.set(key::segments, 20);
        } else if (form_ == Form::triangle) {
            const double angle = snapped_angle(std::atan2(from.x - to.x, to.y - from.y) / scene::degree, context);
            item.set(key::size, dragged ? tidy(radius * std::sqrt(3.0), camera) : usual);
            if (dragged && angle != 0) item.set(key::angle, angle);
        } else {
            const Vec2d size = dragged ? max_each(max_each(to - from, from - to), {least, least}) : Vec2d{usual, usual};
            item.set(key::size, tidy(size, camera)).set(key::at, dragged ? tidy((from + to) / 2, camera) : from);
            if (form_ != Form::sheet) return;
            const auto points_along = [&](double side) {
                return 1 + std::max(1.0, std::round(12 * side / std::max(size.x, size.y)));
            };
            const double columns = points_along(size.x);
            item.set(key::grid, Vec2d{columns, points_along(size.y)})
                .set(key::pinned, scene::Value::List{0, columns - 1});
        }
    }

    bool trace(const Context& context, Item& item) const {
        const view::Camera& camera = context.camera;
        std::vector<Vec2d> outline = mended_outline(path, 3 / camera.scale);
        const Vec2d centre = tidy(centroid<double>(outline), camera);
        for (Vec2d& p : outline) p = tidy(p - centre, camera);
        const double area = std::abs(signed_area<double>(outline));
        if (area * camera.scale * camera.scale < 2 * smallest_size * smallest_size || crosses_itself<double>(outline))
            return false;
        item.set(key::at, centre).set(key::points, outline);
        mesh_inside(context, item, area);
        return true;
    }

    // Without points inside it, a soft shape could not bend.
    void mesh_inside(const Context& context, Item& item, double area) const {
        if (!solid_ && !scene::value_of(context.scene, item, key::stiffness).is_text())
            item.set(key::spacing, tidy(std::sqrt(area) / 2.5, context.camera));
    }

    Form form_;
    bool solid_;
};

}  // namespace

// Walks the closed stroke. Each time it crosses itself, that loop is set aside; the largest loop is the shape.
std::vector<Vec2d> mended_outline(std::span<const Vec2d> stroke, double tolerance) {
    std::vector<Vec2d> walked, largest;
    double largest_area = 0, all_areas = 0;
    const auto set_aside = [&](std::vector<Vec2d> loop) {
        const double area = std::abs(signed_area<double>(loop));
        all_areas += area;
        if (area <= largest_area) return;
        largest_area = area;
        largest = std::move(loop);
    };
    for (std::size_t next = 0; !stroke.empty() && next <= stroke.size(); ++next) {
        const bool closing = next == stroke.size();
        const Vec2d to = stroke[closing ? 0 : next];
        if (!walked.empty() && !closing && distance(walked.back(), to) < tolerance) continue;
        for (std::size_t i = closing ? 1 : 0; i + 2 < walked.size(); ++i) {
            const Ray<double> step{walked.back(), to - walked.back()};
            const auto hit = cast(step, walked[i], walked[i + 1]);
            if (!hit) continue;
            walked.push_back(step.at(hit->time));
            set_aside({walked.begin() + static_cast<std::ptrdiff_t>(i) + 1, walked.end()});
            walked.erase(walked.begin() + static_cast<std::ptrdiff_t>(i) + 1, walked.end() - 1);
        }
        if (!closing) walked.push_back(to);
    }
    set_aside(std::move(walked));
    if (largest_area == 0 || largest_area < 0.7 * all_areas) return {};
    std::vector<Vec2d> outline = simplified(largest, tolerance);
    return outline.size() < 3 || crosses_itself<double>(outline) ? std::vector<Vec2d>() : outline;
}

Item new_body(const scene::Scene& scene, const std::string& shape) {
    const view::Color color = palette::series(scene.all(scene::Kind::body).size());
    Item body{scene::Kind::body, scene.unused_name(shape == "polygon" ? "shape" : shape)};
    return body.set(key::shape, shape).set(key::color, to_hex(color));
}

NewGesture triangle_gesture() { return std::make_unique<Sketch>(Form::triangle, false); }
NewGesture box_gesture() { return std::make_unique<Sketch>(Form::box, false); }
NewGesture blob_gesture() { return std::make_unique<Sketch>(Form::circle, false); }
NewGesture freehand_gesture() { return std::make_unique<Sketch>(Form::freehand, false); }
NewGesture sheet_gesture() { return std::make_unique<Sketch>(Form::sheet, false); }
NewGesture solid_gesture() { return std::make_unique<Sketch>(Form::box, true); }

}  // namespace wobble::sandbox
