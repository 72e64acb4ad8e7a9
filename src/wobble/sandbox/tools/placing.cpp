#include <wobble/sandbox/tools/placing.hpp>

#include <wobble/formats/scene_file.hpp>
#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/sandbox/tools/work.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/settings.hpp>

namespace wobble::sandbox {
namespace {

using scene::degree;
using scene::Item;
using scene::Kind;
using scene::Pose;

// Dividing by a whole power of ten gives the double that the decimal would be read as.
double rounded(double value, double per_unit) { return std::round(value * per_unit) / per_unit + 0.0; }

}  // namespace

double tidy(double metres, const view::Camera& camera) {
    return rounded(metres, std::pow(10, std::max(0.0, std::ceil(std::log10(4 * camera.scale)))));
}

Vec2d tidy(Vec2d place, const view::Camera& camera) { return {tidy(place.x, camera), tidy(place.y, camera)}; }

Vec2d snapped(Vec2d place, const Context& context) {
    const double step = context.camera.round_length(70) / 5;
    if (context.brush.snap) place = Vec2d{std::round(place.x / step), std::round(place.y / step)} * step;
    return tidy(place, context.camera);
}

double snapped_angle(double degrees, const Context& context) {
    degrees = std::remainder(degrees, 360);
    return context.brush.snap ? std::round(degrees / 15) * 15 : rounded(degrees, 10);
}

// The least-squares fit of a turn and a shift. Pins do not move, so where there are any they decide it.
std::optional<Pose> present_pose(const scene::Names& names, const Item& item, const scene::Frame& frame,
                                 const physics::BodyInfo* body) {
    if (!body || point_count(names, item) != static_cast<int>(body->points.count)) return std::nullopt;
    const std::vector<Vec2d> rest = shape_of(names, item).points;
    const auto now = [&](std::size_t i) { return frame.positions[body->points.first + i].as<double>(); };
    std::vector<std::size_t> all, pins;
    for (std::size_t i = 0; i < rest.size(); ++i) {
        all.push_back(i);
        if (frame.topology->pinned[body->points.first + i]) pins.push_back(i);
    }
    const auto& anchors = pins.empty() ? all : pins;
    Vec2d rest_centre, centre, turn;
    for (const std::size_t i : anchors) {
        rest_centre += rest[i] / static_cast<double>(anchors.size());
        centre += now(i) / static_cast<double>(anchors.size());
    }
    for (const std::size_t i : pins.size() > 1 ? pins : all)
        turn += {dot(rest[i] - rest_centre, now(i) - centre), cross(rest[i] - rest_centre, now(i) - centre)};
    const Pose turned{{}, rest.size() > 1 ? std::atan2(turn.y, turn.x) / degree : item[key::angle].number()};
    return Pose{centre - turned(rest_centre), turned.angle};
}

std::string copy_selection(const Context& context) {
    const std::vector<std::string> items = items_of(context.frame, context.selection);
    Work as_seen(context);
    as_seen.start_as_seen(scene::ItemNames(items.begin(), items.end()));
    return formats::copy_items(as_seen.scene(), items);
}

void paste(const Context& context, std::string_view text, std::optional<Vec2d> centre, Requests& requests) {
    auto items = formats::paste_items(context.scene, text, {});
    Aabbd box;
    for (const Item& item : items ? *items : std::vector<Item>()) {
        if (item.kind >= Kind::solid && item.kind <= Kind::label) box.include(item[key::at].vector());
        if (item.kind != Kind::body) continue;
        for (const Vec2d p : scene::shape_of(item).points) box.include(scene::starting_place(item, p));
    }
    if (!box.empty()) {
        const Vec2d beside{box.size().x + 20 / context.camera.scale, 0};
        items = formats::paste_items(context.scene, text, snapped(centre ? *centre - box.centre() : beside, context));
    }
    if (!items || items->empty()) {
        requests.hint = items ? "There is nothing to paste" : "That cannot be pasted: " + items.error().cause;
        return;
    }
    requests.select.emplace();
    for (Item& item : *items) {
        if (item.has(key::at)) item.set(key::at, scene::neat(item[key::at].vector()));
        if (item.kind >= Kind::body && item.kind <= Kind::label) requests.select->push_back(item.name);
        requests.edits.emplace_back(scene::Insert{std::move(item)});
    }
}

void erase(const Context& context, const std::vector<std::string>& names, Requests& requests) {
    const scene::Names known(context.scene);
    for (const std::string& name : items_of(context.frame, names)) {
        if (known.item(name)) {
            requests.edits.emplace_back(scene::Erase{name});
        } else {
            requests.commands.emplace_back(scene::Remove{name});  // an event made it
        }
    }
}

}  // namespace wobble::sandbox
