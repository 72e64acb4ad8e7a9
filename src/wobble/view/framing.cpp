#include <wobble/scene/compile.hpp>
#include <wobble/view/painter.hpp>

namespace wobble::view {
namespace {

// The range of the values, less those that lie several times the width of the middle four fifths beyond it.
std::pair<double, double> range_without_strays(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    const std::size_t tenth = values.size() < 4 ? 0 : (values.size() + 9) / 10;
    const double low = values[tenth], high = values[values.size() - 1 - tenth];
    const double reach = 4 * (high - low) + 20;  // m
    return {*std::lower_bound(values.begin(), values.end(), low - reach),
            *(std::upper_bound(values.begin(), values.end(), high + reach) - 1)};
}

}  // namespace

Aabbd content_bounds(const scene::Frame& frame) {
    const physics::Topology& topology = *frame.topology;
    std::vector<double> xs, ys;
    const auto note = [&](Vec2d p) {
        if (!std::isfinite(p.x + p.y)) return;
        xs.push_back(p.x);
        ys.push_back(p.y);
    };
    for (const Vec2f p : frame.positions) note(p.as<double>());
    for (const Vec2f p : topology.pulleys) note(p.as<double>());
    for (const physics::MechanismState& mechanism : frame.mechanisms)
        note(mechanism.ends[0].as<double>()), note(mechanism.ends[1].as<double>());
    for (const physics::SensorInfo& sensor : topology.sensors) note(sensor.box.low), note(sensor.box.high);
    for (const physics::FluidInfo& fluid : topology.fluids) note({fluid.box.centre().x, fluid.box.high.y});
    for (const scene::Caption& caption : frame.labels->captions)
        if (caption.follow.empty()) note(caption.at);
    for (std::size_t i = 0; i < frame.solids.size(); ++i)
        for (const auto& outline : solid_outlines(frame, i)) std::for_each(outline.begin(), outline.end(), note);
    Aabbd box{{-4, 0}, {4, 5}};
    if (!xs.empty()) {
        std::tie(box.low.x, box.high.x) = range_without_strays(std::move(xs));
        std::tie(box.low.y, box.high.y) = range_without_strays(std::move(ys));
    }
    float radius = 0;
    for (const physics::BodyInfo& body : topology.bodies) radius = std::max(radius, body.radius);
    box = box.grown(radius);

    // Walls that are near enough to matter, and room for a small scene to move in.
    const double size = std::max(box.size().x, box.size().y);
    const Aabbd near = box.grown(4 * size + 5);
    const Vec2d centre = box.centre();
    for (const auto& x : {topology.walls.left, topology.walls.right})
        if (x && near.contains(Vec2d{*x, centre.y})) box.include(Vec2d{*x, centre.y});
    for (const auto& y : {topology.walls.bottom, topology.walls.top})
        if (y && near.contains(Vec2d{centre.x, *y})) box.include(Vec2d{centre.x, *y});
    return topology.bodies.size() <= 3 ? box.grown(size > 0 ? 0.25 * size : 1) : box;
}

std::optional<Vec2d> followed_centre(const scene::Scene& scene, const scene::Frame& frame) {
    const std::string name = view_settings(scene).follow;
    const scene::BodyLabel* label = name.empty() ? nullptr : frame.labels->body(name);
    const auto index = label ? scene::index_of(frame, label->id) : std::nullopt;
    if (!index) return std::nullopt;
    return scene::mass_mean(frame, frame.topology->bodies[*index], frame.positions);
}

Camera first_camera(const scene::Scene& scene, const scene::Frame& frame, Rect viewport) {
    const scene::ViewSettings view = view_settings(scene);
    const Aabbd content = content_bounds(frame);
    Camera camera{viewport};
    camera.fit(content);
    if (const double height = view.height; height > 0) {
        // A narrow viewport shows more than that height, so as not to cut off what a wide one would show.
        camera.fit({{}, {std::min(1.8 * height, 1.04 * content.size().x), height}}, 0);
    }
    camera.centre = view.at.value_or(followed_centre(scene, frame).value_or(content.centre()));
    return camera;
}

void Painter::aim(const scene::Frame& frame, const Camera* seen) {
    camera_ = first_camera(scene_, frame, page_);
    if (seen != nullptr) camera_->fit(seen->visible(), 0);
    followed_ = followed_centre(scene_, frame);
}

void Painter::remember(const scene::Frame& frame) {
    if (!overlays_.trails) return;
    recent_.push_back(std::make_shared<const scene::Frame>(frame));
    while (recent_.front()->time < frame.time - longest_trail) recent_.pop_front();
}

DrawList Painter::draw(const scene::Frame& frame) {
    const ThemeScope scope(theme_);
    if (!camera_) aim(frame);
    if (const std::optional<Vec2d> centre = followed_centre(scene_, frame))
        camera_->centre += *centre - std::exchange(followed_, centre).value_or(*centre);
    DrawList list;
    draw_frame(list, frame, *camera_, {overlays_});
    if (overlays_.trails) draw_trails(list, recent_, frame, *camera_);
    return list;
}

}  // namespace wobble::view
