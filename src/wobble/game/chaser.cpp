#include <wobble/game/chaser.hpp>

#include <algorithm>

namespace wobble::game {
namespace {

constexpr double impatience = 1.2;    // m of range gained in each second after a rest
constexpr double waiting_time = 1;    // s
constexpr double crouch_squash = 70;  // m/s^2
constexpr double dazing_speed = 3;    // m/s lost to a solid in one frame

// Where the player will be, if it keeps its speed and its rate of turning.
Vec2d along_arc(const Pursuit& pursuit, double seconds) {
    constexpr int steps = 12;
    const Vec2d turn = portable::direction(pursuit.turning * seconds / steps);
    Vec2d place = pursuit.player.at, velocity = pursuit.player.velocity;
    for (int i = 0; i < steps; ++i) {
        velocity = rotated(velocity, turn);
        place = pursuit.room.inside(place + velocity * (seconds / steps), pursuit.player.radius);
    }
    return place;
}

Vec2d meeting_place(const Pursuit& pursuit, const Temper& temper, Vec2d from) {
    constexpr double foresight = 0.6;  // s of flight, past which a guess is worthless
    Vec2d place = pursuit.player.at;
    for (int refinement = 0; refinement < 3; ++refinement)
        place = along_arc(pursuit,
                          temper.crouch_time / pursuit.growth +
                              std::min({temper.lunge_time, foresight, distance(from, place) / temper.lunge_speed}));
    return place;
}

}  // namespace

Chaser::Chaser(physics::BodyId body, Breed breed, Vec2d facing)
    : threat_{.body = {body}, .duration = waiting_time, .breed = breed} {
    if (breed != Breed::spike) threat_.aim = facing;
}

void Chaser::feel(const physics::State& state, const physics::BodyInfo& body, bool in_hunt) {
    threat_.body = mover_of(state, body);
    struck_.reset();
    pushed_.reset();
    for (const physics::Touch& touch : state.touches) {
        if (touch.body != body.id && touch.other != body.id) continue;
        pushed_ = touch.normal.as<double>() * (touch.body == body.id ? 1 : -1);
        const bool is_hard = in_hunt ? touch.other == physics::BodyId::none : touch.solid != physics::SolidId::none;
        if (is_hard && touch.impulse > (in_hunt ? dazing_speed / 2 : dazing_speed) * threat_.body.mass)
            struck_ = touch.at.as<double>();
    }
    const std::vector<Vec2d>& corners = threat_.body.corners;
    threat_.harmless = in_hunt && (threat_.mood == Mood::waiting || threat_.mood == Mood::dazed);
    threat_.weak_spot.reset();
    if (threat_.breed == Breed::snake) threat_.weak_spot = corners[corners.size() * 3 / 4];
    if (in_hunt && threat_.mood == Mood::dazed) threat_.weak_spot = threat_.body.at;
}

bool Chaser::is_weak_at(Vec2d place) const {
    const std::vector<Vec2d>& corners = threat_.body.corners;
    return threat_.weak_spot &&
           (threat_.breed != Breed::snake || distance(place, *threat_.weak_spot) < distance(place, corners.front()));
}

Effort Chaser::act(const Pursuit& pursuit) {
    const Mover& self = threat_.body;
    temper_ = temper_of(threat_.breed, pursuit.rules, self.mass, pursuit.player.mass);
    threat_.steered = pursuit.steering.has_value();
    threat_.force = temper_.force;
    threat_.lunge_speed = temper_.lunge_speed;
    threat_.lunge_time = temper_.lunge_time;
    const Mood before = threat_.mood;
    threat_.elapsed += pursuit.frame_time;
    change_mood(pursuit);
    switch (threat_.mood) {
        case Mood::stalking:
            return threat_.breed == Breed::saw ? roam(pursuit) : stalk(pursuit);
        case Mood::crouching:
            threat_.aim = normalized(target_ - self.at, threat_.aim);
            return {.force = self.velocity * (-crouch_brake * self.mass),
                    .stretch = -crouch_squash * std::min(1.0, 2 * threat_.progress()),
                    .axis = threat_.aim};
        case Mood::lunging:
            return lunge(pursuit, before == Mood::lunging);
        default:
            return {};
    }
}

Effort Chaser::lunge(const Pursuit& pursuit, bool has_begun) {
    const Mover& self = threat_.body;
    if (has_begun && threat_.breed == Breed::bouncer) threat_.aim = normalized(self.velocity, threat_.aim);
    const Vec2d velocity = threat_.aim * temper_.lunge_speed;
    Effort effort = running(self, velocity * (pursuit.rules.drag * self.mass));  // just enough to keep its speed
    if (!has_begun) effort.kick = velocity - self.velocity;
    return effort;
}

// In a straight line at a steady speed, rebounding from whatever it meets.
Effort Chaser::roam(const Pursuit& pursuit) {
    constexpr double speed = 2.2, keenness = 10;  // m/s, 1/s
    const Mover& self = threat_.body;
    if (pushed_ && dot(*pushed_, threat_.aim) < 0) threat_.aim -= *pushed_ * (2 * dot(*pushed_, threat_.aim));
    const Vec2d velocity = threat_.aim * speed;
    return {.force = (velocity * pursuit.rules.drag + (velocity - self.velocity) * keenness - pursuit.rules.gravity) *
                     self.mass};
}

void Chaser::change_mood(const Pursuit& pursuit) {
    const Rules& rules = pursuit.rules;
    const auto daze = [&](Vec2d at) {
        pursuit.events.push_back({Event::Kind::daze, at, -threat_.aim});
        enter(Mood::dazed, temper_.daze_time / pursuit.growth);
    };
    if (threat_.mood == Mood::lunging && struck_ && temper_.daze_time > 0 && !temper_.tires) return daze(*struck_);
    if (threat_.elapsed < threat_.duration) return;
    // It does not wake against the player, for a while.
    constexpr double grace = 1.5, arms_length = 0.6;  // s, m
    if (threat_.harmless && last_gap_.width < arms_length && threat_.elapsed < threat_.duration + grace) return;
    switch (threat_.mood) {
        case Mood::waiting:
            return enter(Mood::stalking, rules.rest_time * pursuit.random.range(0.5, 1));
        case Mood::stalking:
            return consider_lunging(pursuit);
        case Mood::crouching:
            pursuit.events.push_back({Event::Kind::lunge, threat_.body.at, threat_.aim});
            return enter(Mood::lunging, temper_.lunge_time);
        default:
            if (threat_.mood == Mood::lunging && temper_.tires) return daze(threat_.body.at);
            return enter(Mood::stalking, rules.rest_time * pursuit.random.range(0.5, 1.5));
    }
}

void Chaser::consider_lunging(const Pursuit& pursuit) {
    const Vec2d at = threat_.body.at;
    if (temper_.lunge_speed == 0 || !pursuit.may_crouch) return;
    const Vec2d meeting = meeting_place(pursuit, temper_, at);
    if (pursuit.steering) {
        if (!pursuit.steering->dash) return;
        // A second player's lunge is helped on to its mark, if it is aimed near that.
        target_ = dot(normalized(meeting - at), threat_.aim) > 0.7 ? meeting : at + threat_.aim * 100.0;
    } else {
        // It checks the way to its target, but not what lies behind.
        if (distance(at, pursuit.player.at) > range() || pursuit.room.clearance(meeting) < 0 ||
            !pursuit.room.in_sight(at, meeting))
            return;
        target_ = meeting;
    }
    enter(Mood::crouching, temper_.crouch_time / pursuit.growth);
    pursuit.events.push_back({Event::Kind::crouch, at});
}

// It grows impatient, so that staying just out of range is no escape.
double Chaser::range() const {
    const double reach = std::max(temper_.lunge_range, temper_.lunge_speed * temper_.lunge_time);
    return std::min(reach, temper_.lunge_range + impatience * (threat_.elapsed - threat_.duration));
}

void Chaser::enter(Mood mood, double duration) {
    threat_.mood = mood;
    threat_.elapsed = 0;
    threat_.duration = duration;
}

Effort Chaser::stalk(const Pursuit& pursuit) {
    const Mover &self = threat_.body, &player = pursuit.player;
    const Vec2d at = threat_.front();
    const Vec2d nearest = *std::ranges::min_element(
        player.corners, [&](Vec2d a, Vec2d b) { return length_squared(a - at) < length_squared(b - at); });
    const Vec2d ahead =
        pursuit.room.inside(nearest + player.velocity * (threat_.breed == Breed::snake ? 0 : stalk_lead), 0);
    const bool open = pursuit.room.in_sight(at, player.at);
    const Vec2d goal = !open                              ? pursuit.room.waypoint(at, player.at)
                       : pursuit.room.in_sight(at, ahead) ? ahead
                                                          : nearest;
    const Vec2d way = pursuit.steering ? pursuit.steering->direction() : goal - at;
    // A snake cannot double back, so that it can be outflanked.
    const double sharpest = 2.4 * pursuit.frame_time,
                 turn = portable::atan2(cross(threat_.aim, way), dot(threat_.aim, way));  // rad
    threat_.aim = threat_.breed == Breed::snake
                      ? rotated(threat_.aim, portable::direction(std::clamp(turn, -sharpest, sharpest)))
                      : normalized(way, threat_.aim);
    const Vec2d force = pursuit.steering && way == Vec2d{} ? way : threat_.aim * (temper_.force * pursuit.growth);
    if (threat_.breed != Breed::snake) return running(self, force);
    constexpr double weave = 0.5, weave_rate = 6;  // rad, rad/s
    return {.force = rotated(force, portable::direction(weave * portable::direction(weave_rate * threat_.elapsed).y)),
            .by_the_head = true};
}

void Chaser::note_gap(const Mover& player, double near_miss_gap, std::vector<Event>& events) {
    const Gap gap = gap_between(threat_.body, player);
    if (gap.width > 2 * near_miss_gap) may_miss_ = true;
    if (threat_.harmless || fate != Fate::stays) may_miss_ = false;
    if (may_miss_ && last_gap_.width < near_miss_gap && gap.width > last_gap_.width && gap.width < 2 * near_miss_gap) {
        may_miss_ = false;
        events.push_back({Event::Kind::near_miss, last_gap_.middle, normalized(threat_.body.velocity - player.velocity),
                          1 - last_gap_.width / near_miss_gap, 0, threat_.breed});
    }
    last_gap_ = gap;
}

}  // namespace wobble::game
