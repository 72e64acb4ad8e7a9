// Shapes, solids and water.
#include <fmt/format.h>

#include <wobble/geometry/polygon.hpp>
#include <wobble/sandbox/tools/gesture.hpp>
#include <wobble/sandbox/tools/placing.hpp>
#include <wobble/sandbox/tools/strokes.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/settings.hpp>
#include <wobble/scene/transform.hpp>
#include <wobble/view/materials.hpp>

namespace wobble::sandbox {
namespace {

using scene::Item;
using scene::Kind;

constexpr double clicked_size = 56;   // px across at least, for a shape that is clicked rather than dragged out
constexpr double smallest_size = 10;  // px
// kg/m²: between the predefined wood and clay, so that the one floats and the other sinks.
constexpr double pond_density = 1.8;

class Sketch : public Gesture {
public:
    explicit Sketch(Form form) : form_(form), solid_(form == Form::solid) {}

    void press(const Context& context, Requests&) override {
        const std::string& solid = context.brush.solid;
        if (solid_)
            form_ = solid == "box"      ? Form::box
                    : solid == "ramp"   ? Form::ramp
                    : solid == "circle" ? Form::disc
                                        : Form::freehand;
    }

    void release(const Context& context, Requests& requests) override {
        if (form_ == Form::freehand && dragged && is_open(path)) form_ = Form::track;
        Item item = blank(context);
        if (!is_traced()) {
            size(context, item);
        } else if (!dragged || !(form_ == Form::track ? lay_track(context, item) : trace(context, item))) {
            requests.hint =
                !dragged || form_ == Form::track
                    ? "Hold the button down and draw"
                    : "That line is too tangled or too thin to be a shape. Draw one loop that does not cross itself.";
            return;
        }
        if (form_ == Form::box || form_ == Form::freehand) mesh_inside(context, item);
        requests.select = {{item.name}};
        requests.edits.emplace_back(scene::Insert{std::move(item)});
    }

    void draw(view::DrawList& list, const Context& context) const override {
        const view::Camera& camera = context.camera;
        if (is_traced()) {
            list.polyline(camera.to_screen(path), sketch_line());
            if (form_ == Form::freehand && !is_open(path))
                list.line(camera.to_screen(path.back()), camera.to_screen(path.front()), {palette::accent, 1, 4});
            return;
        }
        Item item = blank(context);
        size(context, item);
        const Aabbd box = own_bounds(item);
        std::vector<Vec2d> corners = vertices_of(item);
        if (corners.empty()) corners = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
        for (Vec2d& corner : corners) corner = pose_of(item)(corner);
        if (item.has(key::radius))
            list.circle(camera.to_screen(item[key::at].vector()), camera.pixels(box.high.x), sketch_fill(),
                        sketch_line());
        else
            list.polygon(camera.to_screen(corners), sketch_fill(), sketch_line());
        list.text(item.has(key::radius)     ? fmt::format("radius {:.3g} m", box.high.x)
                  : form_ == Form::triangle ? fmt::format("side {:.3g} m", box.size().x)
                  : form_ == Form::ramp ? fmt::format("{:.1f}°", std::atan2(box.size().y, box.size().x) / scene::degree)
                                        : fmt::format("{:.3g} × {:.3g} m", box.size().x, box.size().y),
                  camera.to_screen(path.back()) + Vec2f{14, 14}, {.size = 12, .tabular = true});
    }

private:
    bool is_traced() const { return form_ == Form::freehand || form_ == Form::track; }

    Item blank(const Context& context) const {
        constexpr const char* shapes[] = {"triangle", "box", "disc",    "blob", "polygon",
                                          "sheet",    "",    "polygon", "curve"};
        const scene::Scene& scene = context.scene;
        if (form_ == Form::water) return Item{Kind::fluid, scene.unused_name("water")}.set(key::density, pond_density);
        const std::string shape = shapes[static_cast<std::size_t>(form_)];
        if (!solid_ && form_ != Form::track)
            return new_body(scene, shape, form_ == Form::sheet ? "cloth" : context.brush.materials.at(shape));
        const char* const stem = form_ == Form::track ? "track" : form_ == Form::ramp ? "ramp" : "solid";
        return Item{Kind::solid, scene.unused_name(stem)}.set(key::shape, form_ == Form::disc ? "circle" : shape);
    }

    // Round things are dragged out from the centre, and square ones from a corner.
    void size(const Context& context, Item& item) const {
        const view::Camera& camera = context.camera;
        const Vec2d from = snapped(path.front(), context), to = snapped(path.back(), context);
        const double least = context.metres(smallest_size), usual = camera.round_length(clicked_size);
        const double radius = dragged ? std::max(distance(from, to), least) : usual / 2;
        item.set(key::at, from);
        if (form_ == Form::disc || form_ == Form::blob) {
            item.set(key::radius, tidy(radius, camera));
            if (form_ == Form::blob) item.set(key::segments, 20);
            return;
        }
        if (form_ == Form::triangle) {
            const double angle = snapped_angle(std::atan2(from.x - to.x, to.y - from.y) / scene::degree, context);
            item.set(key::size, dragged ? tidy(radius * std::sqrt(3.0), camera) : usual);
            if (dragged && angle != 0) item.set(key::angle, angle);
            return;
        }
        const Vec2d size =
            tidy(dragged ? max_each(max_each(to - from, from - to), {least, least}) : Vec2d{usual, usual}, camera);
        if (dragged) item.set(key::at, scene::neat((from + to) / 2.0));
        if (form_ == Form::ramp) {
            const Vec2d top{((to.x - from.x) * (to.y - from.y) > 0 ? size.x : -size.x) / 2, size.y / 2};
            item.set(key::points, std::vector{top, -top, Vec2d{top.x, -top.y}});
            return;
        }
        item.set(key::size, size);
        if (form_ != Form::sheet) return;
        const auto points_along = [&](double side) {
            return 1 + std::max(1.0, std::round(12 * side / std::max(size.x, size.y)));
        };
        const double columns = points_along(size.x);
        item.set(key::grid, Vec2d{columns, points_along(size.y)}).set(key::pinned, scene::Value::List{0, columns - 1});
    }

    bool trace(const Context& context, Item& item) const {
        std::vector<Vec2d> outline = mended_outline(path, context.metres(3));
        const Vec2d centre = tidy(centroid<double>(outline), context.camera);
        for (Vec2d& p : outline) p = tidy(p - centre, context.camera);
        item.set(key::at, centre).set(key::points, outline);
        return std::sqrt(std::abs(signed_area<double>(outline)) / 2) > context.metres(smallest_size) &&
               !crosses_itself<double>(outline);
    }

    bool lay_track(const Context& context, Item& item) const {
        std::vector<Vec2d> points = track_along(path, context.metres(32));
        const Vec2d centre = tidy(bounds<double>(points).centre(), context.camera);
        for (Vec2d& p : points) p = tidy(p - centre, context.camera);
        points.erase(std::unique(points.begin(), points.end()), points.end());
        item.set(key::at, centre).set(key::points, points).set(key::width, context.camera.round_length(4));
        return points.size() > 1;
    }

    // Without points inside it, a soft shape could not bend.
    static void mesh_inside(const Context& context, Item& item) {
        if (item.kind == Kind::body && scene::Settings(context.scene, item)[key::stiffness].is_number())
            item.set(key::spacing, tidy(std::sqrt(scene::census(item).area) / 2.5, context.camera));
    }

    Form form_;
    bool solid_;
};

}  // namespace

Item new_body(const scene::Scene& scene, const std::string& shape, const std::string& material) {
    Item body = Item{Kind::body, scene.unused_name(shape == "polygon" ? "shape" : shape)}.set(key::shape, shape);
    if (!material.empty()) body.set(key::material, material);
    if (!view::look_of(material).color) body.set(key::color, to_hex(palette::swatch(scene.all(Kind::body).size())));
    return body;
}

NewGesture sketch_gesture(Form form) { return std::make_unique<Sketch>(form); }

}  // namespace wobble::sandbox
