#include <wobble/game/chaser.hpp>

#include <algorithm>

namespace wobble::game {
namespace {

constexpr double impatience = 1.2;      // m of range gained in each second after a rest
constexpr double waiting_time = 1;      // s
constexpr double crouch_squash = 70;    // m/s^2
constexpr double dazing_speed = 3;      // m/s lost to a solid in one frame
constexpr double near_miss_gap = 0.65;  // m

// Where the player will be, if it keeps its speed and its rate of turning.
Vec2d along_arc(const Hunt& hunt, double seconds) {
    constexpr int steps = 12;
    const Vec2d turn = portable::direction(hunt.turning * seconds / steps);
    Vec2d place = hunt.player.at, velocity = hunt.player.velocity;
    for (int i = 0; i < steps; ++i) {
        velocity = rotated(velocity, turn);
        place = hunt.room.inside(place + velocity * (seconds / steps), hunt.player.radius);
    }
    return place;
}

Vec2d meeting_place(const Hunt& hunt, Vec2d from, double crouch_time) {
    Vec2d place = hunt.player.at;
    for (int refinement = 0; refinement < 3; ++refinement)
        place = along_arc(hunt, crouch_time + std::min(lunge_time, distance(from, place) / hunt.rules.lunge_speed));
    return place;
}

}  // namespace

Chaser::Chaser(physics::BodyId body) : threat_{.body = {body}, .duration = waiting_time} {}

void Chaser::feel(const physics::State& state, const physics::BodyInfo& body) {
    threat_.body = mover_of(state, body);
    struck_.reset();
    for (const physics::Touch& touch : state.touches)
        if (touch.body == body.id && touch.solid != physics::SolidId::none &&
            touch.impulse > dazing_speed * threat_.body.mass)
            struck_ = touch.at.as<double>();
}

Effort Chaser::act(const Hunt& hunt) {
    const Mood before = threat_.mood;
    threat_.elapsed += hunt.frame_time;
    change_mood(hunt);
    const Mover& self = threat_.body;
    switch (threat_.mood) {
        case Mood::stalking:
            return stalk(hunt);
        case Mood::crouching:
            threat_.aim = normalized(target_ - self.at, threat_.aim);
            return {.force = self.velocity * (-crouch_brake * self.mass),
                    .stretch = -crouch_squash * std::min(1.0, 2 * threat_.progress()),
                    .axis = threat_.aim};
        case Mood::lunging: {
            const Vec2d velocity = threat_.aim * hunt.rules.lunge_speed;
            Effort effort = running(self, velocity * (hunt.rules.drag * self.mass));  // just enough to keep its speed
            if (before != Mood::lunging) effort.kick = velocity - self.velocity;
            return effort;
        }
        default:
            return {};
    }
}

void Chaser::change_mood(const Hunt& hunt) {
    const Rules& rules = hunt.rules;
    const Vec2d at = threat_.body.at;
    if (threat_.mood == Mood::lunging && struck_ && rules.daze_time > 0) {
        hunt.events.push_back({Event::Kind::daze, *struck_, -threat_.aim});
        return enter(Mood::dazed, rules.daze_time / hunt.growth);
    }
    if (threat_.elapsed < threat_.duration) return;
    switch (threat_.mood) {
        case Mood::waiting:
            return enter(Mood::stalking, rules.rest_time * hunt.random.range(0.5, 1));
        case Mood::stalking:
            if (rules.lunge_speed == 0 || !hunt.may_crouch || distance(at, hunt.player.at) > range(rules)) return;
            target_ = meeting_place(hunt, at, rules.crouch_time / hunt.growth);
            // It checks the way to its target, but not what lies behind.
            if (hunt.room.clearance(target_) < 0 || !hunt.room.in_sight(at, target_)) return;
            enter(Mood::crouching, rules.crouch_time / hunt.growth);
            return hunt.events.push_back({Event::Kind::crouch, at});
        case Mood::crouching:
            hunt.events.push_back({Event::Kind::lunge, at, threat_.aim});
            return enter(Mood::lunging, lunge_time);
        default:
            return enter(Mood::stalking, rules.rest_time * hunt.random.range(0.5, 1.5));
    }
}

// It grows impatient, so that staying just out of range is no escape.
double Chaser::range(const Rules& rules) const {
    const double reach = std::max(rules.lunge_range, rules.lunge_speed * lunge_time);
    return std::min(reach, rules.lunge_range + impatience * (threat_.elapsed - threat_.duration));
}

void Chaser::enter(Mood mood, double duration) {
    threat_.mood = mood;
    threat_.elapsed = 0;
    threat_.duration = duration;
}

Effort Chaser::stalk(const Hunt& hunt) {
    const Mover &self = threat_.body, &player = hunt.player;
    const Vec2d nearest = *std::ranges::min_element(
        player.corners, [&](Vec2d a, Vec2d b) { return length_squared(a - self.at) < length_squared(b - self.at); });
    const Vec2d ahead = hunt.room.inside(nearest + player.velocity * stalk_lead, 0);
    const bool open = hunt.room.in_sight(self.at, player.at);
    const Vec2d goal = !open                                ? hunt.room.waypoint(self.at, player.at)
                       : hunt.room.in_sight(self.at, ahead) ? ahead
                                                            : nearest;
    threat_.aim = normalized(goal - self.at, threat_.aim);
    return running(self, threat_.aim * (hunt.rules.chaser_force * hunt.growth));
}

void Chaser::note_gap(const Mover& player, std::vector<Event>& events) {
    const Gap gap = gap_between(threat_.body, player);
    if (gap.width > 2 * near_miss_gap) may_miss_ = true;
    if (may_miss_ && last_gap_.width < near_miss_gap && gap.width > last_gap_.width && gap.width < 2 * near_miss_gap) {
        may_miss_ = false;
        events.push_back({Event::Kind::near_miss, last_gap_.middle, normalized(threat_.body.velocity - player.velocity),
                          1 - last_gap_.width / near_miss_gap});
    }
    last_gap_ = gap;
}

}  // namespace wobble::game
