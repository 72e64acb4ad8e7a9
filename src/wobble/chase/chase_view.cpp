#include <wobble/chase/chase_view.hpp>

#include <wobble/chase/actors.hpp>
#include <wobble/chase/floor.hpp>
#include <wobble/chase/markers.hpp>
#include <wobble/view/scene_view.hpp>

namespace wobble::chase {
namespace {

using namespace view;
using game::Mover;
using game::Sight;
using Kind = game::Event::Kind;

constexpr double trail_time = 0.33;  // s
constexpr double close_up_zoom = 2.6;
constexpr double scary_distance = 2;  // m

void blend_from(const std::vector<Vec2d>& before, double t, std::vector<Vec2d>& points) {
    for (std::size_t i = 0; i < points.size() && before.size() == points.size(); ++i)
        points[i] = lerp(before[i], points[i], t);
}

void blend_from(const Mover* before, double t, Mover& body) {
    if (before == nullptr || before->id != body.id) return;
    body.at = lerp(before->at, body.at, t);
    blend_from(before->corners, t, body.corners);
}

Color color_of(const game::Threat& chaser) { return chaser.body.color ? rgb(*chaser.body.color) : palette::coral; }

// Its own body, and what goes along with that.
void draw_ghost(DrawList& list, const Camera& camera, const game::Moment& ghost) {
    const Mover& body = ghost.sight.player;
    draw_prop(list, camera, {game::Prop::Kind::body, body.corners, 0xffffff}, 0.25F);
    for (const game::Prop& prop : ghost.props)
        if (prop.kind == game::Prop::Kind::body && !prop.points.empty() &&
            distance(prop.points.front(), body.at) < 1.3 * body.radius)
            draw_prop(list, camera, {prop.kind, prop.points, 0xffffff}, 0.25F);
}

}  // namespace

game::Moment between(const game::Moment& from, game::Moment to, double fraction) {
    Sight& sight = to.sight;
    blend_from(&from.sight.player, fraction, sight.player);
    for (game::Threat& chaser : sight.chasers) blend_from(actor_in(from.sight, chaser.body.id), fraction, chaser.body);
    for (std::size_t i = 0; i < sight.hazards.size() && from.sight.hazards.size() == sight.hazards.size(); ++i)
        blend_from(&from.sight.hazards[i], fraction, sight.hazards[i]);
    for (std::size_t i = 0; i < to.props.size() && from.props.size() == to.props.size(); ++i)
        blend_from(from.props[i].points, fraction, to.props[i].points);
    return to;
}

ChaseView::ChaseView(game::Stage stage, const game::Moment& first, const Look& look)
    : stage_(std::move(stage)), look_(look), before_(first), last_(first) {}

void ChaseView::take(game::Moment moment) {
    before_ = std::exchange(last_, std::move(moment));
    trail_.push_front(before_.sight);
    while (trail_.size() > 1 && trail_.back().time < last_.sight.time - trail_time) trail_.pop_back();
    for (const game::Event& event : last_.events) {
        sparks_.add(event, player_color());
        if (event.kind == Kind::caught) catch_ = event.at;
        if (event.kind == Kind::near_miss || event.kind == Kind::daze || event.kind == Kind::burst)
            shake_ = 0.04 + 0.06 * event.strength;
    }
}

void ChaseView::advance(double seconds) {
    constexpr double shake_decay = 12;  // 1/s
    clock_ += seconds;
    shake_ *= std::exp(-shake_decay * seconds);
    sparks_.advance(seconds);
}

Camera ChaseView::camera_for(const Shot& shot, const Sight& sight) const {
    Camera camera{shot.viewport};
    camera.fit(stage_.walls, 0.015);
    if (stage_.view_height > 0) {
        camera.scale = shot.viewport.size().y / stage_.view_height;
        camera.centre = sight.player.at + Vec2d{0.25, 0.08} * stage_.view_height;
    } else if (catch_) {
        camera.scale *= 1 + (close_up_zoom - 1) * shot.close_up;
        // On the player, but with no more outside the room than there must be.
        const Vec2d free = (shot.viewport.size() - Vec2f{shot.covered, 0}).as<double>() / camera.scale;
        const Vec2d play = max_each(Vec2d{}, (stage_.walls.size() - free) / 2.0 + Vec2d{0.15, 0.15});
        const Vec2d offset = max_each(-play, min_each(sight.player.at - camera.centre, play));
        camera.centre += (offset + Vec2d{shot.covered / (2 * camera.scale), 0}) * shot.close_up;
    }
    if (shot.shake) camera.centre += Vec2d{std::sin(clock_ * 71), std::cos(clock_ * 53)} * shake_;
    return camera;
}

Color ChaseView::player_color() const {
    return look_.color.value_or(sight().player.color ? rgb(*sight().player.color) : palette::teal);
}

void ChaseView::draw_things(DrawList& list, const Camera& camera, const Sight& sight, double blend) const {
    scene::Frame frame;
    interpolate(*before_.frame, *last_.frame, static_cast<float>(blend), frame);
    draw_scenery(list, frame, camera);
    draw_sensors(list, frame, camera);
    for (const physics::BodyInfo& body : frame.topology->bodies)
        if (stage_.mode == game::Mode::trial || actor_in(sight, body.id) == nullptr)
            draw_body(list, frame, body, camera, body_color(frame, body));
    draw_links(list, frame, camera);
    draw_link_ends(list, frame, camera);
    draw_fluids(list, frame, camera);
}

void ChaseView::draw(DrawList& list, const Shot& shot) const {
    const game::Moment now = between(before_, last_, shot.blend);
    const Sight& sight = now.sight;
    const Camera camera = camera_for(shot, sight);
    const Rect room = on_screen(camera, stage_.walls);
    const bool is_trial = stage_.mode == game::Mode::trial;

    list.push_clip(shot.viewport);
    list.rect(room.grown(4), rim_color(stage_), 7);
    list.push_clip(room);
    draw_floor(list, camera, stage_);
    if (!is_trial) draw_trails(list, camera, sight);
    if (shot.ghost != nullptr) draw_ghost(list, camera, *shot.ghost);
    if (now.frame) draw_things(list, camera, sight, shot.blend);
    for (const game::Prop& prop : now.props) draw_prop(list, camera, prop);
    for (const Mover& hazard : sight.hazards) draw_hazard(list, camera, hazard, clock_);
    if (sight.arrival) draw_arrival(list, camera, *sight.arrival, palette::coral);
    for (const game::Gem& gem : sight.gems) draw_gem(list, camera, gem);
    for (const game::Threat& chaser : catch_ ? std::span<const game::Threat>() : sight.chasers) {
        draw_aim(list, camera, chaser, stage_.walls, color_of(chaser));
        draw_opening(list, camera, chaser);
        if (chaser.steered) draw_pointer(list, camera, chaser);
    }
    if (!catch_) draw_spring(list, camera, sight, player_color());
    list.pop_clip();

    Feeling feeling = Feeling::calm;
    for (const game::Threat& chaser : sight.chasers) {
        draw_chaser(list, camera, chaser, color_of(chaser), clock_);
        if (chaser.mood == game::Mood::crouching ||
            (!chaser.harmless && distance(chaser.front(), sight.player.at) < scary_distance))
            feeling = Feeling::scared;
    }
    const bool is_dashing = sight.spring.phase == game::Spring::Phase::dashing;
    if (!is_trial)
        draw_player(list, camera, sight.player, mix(player_color(), palette::white, is_dashing ? 0.55F : 0),
                    catch_ ? Feeling::caught : feeling, clock_, look_.wear);
    else if (!now.frame)
        draw_prop(list, camera, {game::Prop::Kind::body, sight.player.corners, sight.player.color});
    sparks_.draw(list, camera);
    list.pop_clip();
}

// A ribbon that tapers back along each actor's path.
void ChaseView::draw_trails(DrawList& list, const Camera& camera, const Sight& sight) const {
    const auto draw_trail = [&](const Mover& body, Color color) {
        std::vector<Vec2f> path{camera.to_screen(body.at)};
        for (const Sight& earlier : trail_)
            if (const Mover* then = actor_in(earlier, body.id)) path.push_back(camera.to_screen(then->at));
        const auto side = [&](std::size_t i) {
            const Vec2f along = path[i == 0 ? 0 : i - 1] - path[std::min(i + 1, path.size() - 1)];
            return perp(normalized(along)) *
                   (camera.pixels(0.2) * (1 - static_cast<float>(i) / static_cast<float>(path.size())));
        };
        const auto brightness = static_cast<float>(std::min(1.0, length(body.velocity) / 6));
        for (std::size_t i = 1; i < path.size(); ++i) {
            if (distance(path[i - 1], path[i]) < 1 || dot(side(i - 1), side(i)) < 0) continue;
            list.polygon(
                {path[i - 1] + side(i - 1), path[i] + side(i), path[i] - side(i), path[i - 1] - side(i - 1)},
                color.faded(0.45F * brightness * (1 - static_cast<float>(i) / static_cast<float>(path.size() + 1))));
        }
    };
    for (const game::Threat& chaser : sight.chasers)
        if (chaser.breed != game::Breed::snake && chaser.breed != game::Breed::saw)
            draw_trail(chaser.body, color_of(chaser));
    draw_trail(sight.player, player_color());
}

}  // namespace wobble::chase
