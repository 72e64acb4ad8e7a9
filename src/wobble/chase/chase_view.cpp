#include <wobble/chase/chase_view.hpp>

#include <wobble/chase/actors.hpp>
#include <wobble/view/scene_view.hpp>

namespace wobble::chase {
namespace {

using namespace view;
using game::Mover;
using game::Sight;
using Kind = game::Event::Kind;

constexpr std::size_t trail_frames = 20;
constexpr double close_up_zoom = 2.6;
constexpr double scary_distance = 2;  // m

void blend_from(const Mover& before, double t, Mover& body) {
    if (before.id != body.id || before.corners.size() != body.corners.size()) return;
    body.at = lerp(before.at, body.at, t);
    for (std::size_t i = 0; i < body.corners.size(); ++i) body.corners[i] = lerp(before.corners[i], body.corners[i], t);
}

Sight between(const Sight& before, Sight sight, double t) {
    blend_from(before.player, t, sight.player);
    for (std::size_t i = 0; i < std::min(before.chasers.size(), sight.chasers.size()); ++i)
        blend_from(before.chasers[i].body, t, sight.chasers[i].body);
    return sight;
}

const Mover* actor(const Sight& sight, physics::BodyId id) {
    for (const game::Threat& chaser : sight.chasers)
        if (chaser.body.id == id) return &chaser.body;
    return sight.player.id == id ? &sight.player : nullptr;
}

Rect on_screen(const Camera& camera, const Aabbd& box) {
    return {camera.to_screen(Vec2d{box.low.x, box.high.y}), camera.to_screen(Vec2d{box.high.x, box.low.y})};
}

}  // namespace

ChaseView::ChaseView(const game::Chase& chase)
    : walls_(chase.room().walls()), before_{chase.frame(), chase.sight()}, last_(before_) {}

void ChaseView::take(const game::Chase& chase) {
    std::swap(before_, last_);
    last_.frame = chase.frame();
    last_.sight = chase.sight();
    reach_ = chase.rules().lunge_speed * game::lunge_time;
    trail_.push_front(before_.sight);
    trail_.resize(std::min(trail_.size(), trail_frames));
    for (const game::Event& event : chase.events()) {
        sparks_.add(event, color_of(last_.sight.player.id, palette::teal), palette::coral);
        if (event.kind == Kind::caught) catch_ = event.at;
        if (event.kind == Kind::near_miss || event.kind == Kind::daze) shake_ = 0.04 + 0.06 * event.strength;
    }
}

void ChaseView::advance(double seconds) {
    constexpr double shake_decay = 12;  // 1/s
    clock_ += seconds;
    shake_ *= std::exp(-shake_decay * seconds);
    sparks_.advance(seconds);
}

Camera ChaseView::camera_for(const Shot& shot) const {
    Camera camera{shot.viewport};
    camera.fit(walls_, 0.015);
    if (catch_) {
        // The room keeps covering as much of the picture as it did.
        const double zoom = 1 + (close_up_zoom - 1) * shot.close_up;
        const Vec2d play = walls_.size() * ((1 - 1 / zoom) / 2);
        camera.centre += max_each(-play, min_each(*catch_ - camera.centre, play));
        camera.scale *= zoom;
    }
    if (shot.shake) camera.centre += Vec2d{std::sin(clock_ * 71), std::cos(clock_ * 53)} * shake_;
    return camera;
}

Color ChaseView::color_of(physics::BodyId body, Color otherwise) const {
    const scene::BodyLabel* label = last_.frame.labels->find(body);
    return label && label->color ? rgb(*label->color) : otherwise;
}

void ChaseView::draw(DrawList& list, const Shot& shot) const {
    const Camera camera = camera_for(shot);
    const Rect room = on_screen(camera, walls_);
    const Sight sight = between(before_.sight, last_.sight, shot.blend);
    scene::Frame frame;
    interpolate(before_.frame, last_.frame, static_cast<float>(shot.blend), frame);

    list.push_clip(shot.viewport);
    list.rect(room.grown(4), palette::solid_edge, 7);
    list.push_clip(room);
    draw_floor(list, camera);
    draw_trails(list, camera, sight);
    if (sight.arrival) draw_arrival(list, camera, *sight.arrival, palette::coral);
    for (const game::Threat& chaser : sight.chasers)
        if (!catch_) draw_aim(list, camera, chaser, reach_, color_of(chaser.body.id, palette::coral));
    draw_scenery(list, frame, camera);
    draw_fluids(list, frame, camera);
    draw_links(list, frame, camera);
    for (const physics::BodyInfo& body : frame.topology->bodies)
        if (!actor(sight, body.id)) draw_body(list, frame, body, camera, body_color(frame, body));
    list.pop_clip();

    Feeling feeling = Feeling::calm;
    for (const game::Threat& chaser : sight.chasers) {
        draw_chaser(list, camera, chaser, color_of(chaser.body.id, palette::coral), clock_);
        if (chaser.mood == game::Mood::crouching || distance(chaser.body.at, sight.player.at) < scary_distance)
            feeling = Feeling::scared;
    }
    draw_player(list, camera, sight.player, color_of(sight.player.id, palette::teal),
                catch_ ? Feeling::caught : feeling, clock_);
    sparks_.draw(list, camera);
    list.pop_clip();
}

// Dots at round distances, which give the eye something to judge speed by.
void ChaseView::draw_floor(DrawList& list, const Camera& camera) const {
    list.rect(on_screen(camera, walls_), palette::panel);
    const double step = std::exp2(std::round(std::log2(std::max(walls_.size().x, walls_.size().y) / 16)));
    const Vec2<int> count = (walls_.size() / (2 * step) - Vec2d{0.2, 0.2}).as<int>();
    for (int row = -count.y; row <= count.y; ++row)
        for (int column = -count.x; column <= count.x; ++column)
            list.circle(camera.to_screen(walls_.centre() + Vec2d{column * step, row * step}),
                        camera.pixels(0.028 * step), palette::border);
}

// A ribbon that tapers back along each actor's path.
void ChaseView::draw_trails(DrawList& list, const Camera& camera, const Sight& sight) const {
    const auto draw_trail = [&](const Mover& body, Color color) {
        std::vector<Vec2f> path{camera.to_screen(body.at)};
        for (const Sight& earlier : trail_)
            if (const Mover* then = actor(earlier, body.id)) path.push_back(camera.to_screen(then->at));
        const auto side = [&](std::size_t i) {
            const Vec2f along = path[i == 0 ? 0 : i - 1] - path[std::min(i + 1, path.size() - 1)];
            return perp(normalized(along)) * (camera.pixels(0.2) * (1 - static_cast<float>(i) / trail_frames));
        };
        const auto brightness = static_cast<float>(std::min(1.0, length(body.velocity) / 6));
        for (std::size_t i = 1; i < path.size(); ++i) {
            if (distance(path[i - 1], path[i]) < 1 || dot(side(i - 1), side(i)) < 0) continue;
            list.polygon({path[i - 1] + side(i - 1), path[i] + side(i), path[i] - side(i), path[i - 1] - side(i - 1)},
                         color.faded(0.45F * brightness * (1 - static_cast<float>(i) / (trail_frames + 2))));
        }
    };
    for (const game::Threat& chaser : sight.chasers) draw_trail(chaser.body, color_of(chaser.body.id, palette::coral));
    draw_trail(sight.player, color_of(sight.player.id, palette::teal));
}

}  // namespace wobble::chase
