#include <wobble/game/bots/forecast.hpp>

#include <wobble/geometry/polygon.hpp>

namespace wobble::game {
namespace {

constexpr double plan_step = 0.05;  // s
constexpr int steps_in_move = 5, steps_in_last_move = 9;
constexpr double place_blur = 0.08;    // m
constexpr double velocity_blur = 0.4;  // m/s
constexpr double aim_blur = 0.04;      // rad

// 1 at no distance, falling smoothly to 0 at `range`.
double nearness(double metres, double range) {
    const double near = std::max(0.0, 1 - metres / range);
    return near * near;
}

}  // namespace

Forecast::Forecast(const Sight& sight, const Chase& chase, Random& random)
    : rules_(&chase.rules()), room_(&chase.room()), sight_(&sight) {
    const auto blurred = [&](Vec2d at, const Mover& body, double force) {
        return Dot{at + Vec2d{random.normal(), random.normal()} * place_blur,
                   body.velocity + Vec2d{random.normal(), random.normal()} * velocity_blur, force / body.mass};
    };
    player_ = blurred(sight.player.at, sight.player, rules_->player_force);
    for (const Threat& chaser : sight.chasers) {
        const Vec2d aim = rotated(chaser.aim, portable::direction(random.normal(0, aim_blur)));
        const bool is_snake = chaser.breed == Breed::snake;
        const double force = chaser.breed == Breed::spike ? rules_->chaser_force : chaser.force;
        chasers_.push_back({blurred(chaser.front(), chaser.body, force * rules_->growth(sight.time)), chaser.mood,
                            chaser.duration - chaser.elapsed, aim, &chaser,
                            chaser.breed == Breed::spike || is_snake ? 0 : std::max(0.0, chaser.body.radius - 0.4),
                            chaser.breed == Breed::saw});
        for (std::size_t i = 3; is_snake && i < chaser.body.corners.size(); i += 3)
            chasers_.push_back(
                {{chaser.body.corners[i], chaser.body.velocity}, Mood::stalking, 0, {}, &chaser, -0.2, true});
    }
    if (sight.arrival) chasers_.push_back({{sight.arrival->at}, Mood::waiting, longest_run});
}

void Forecast::ignore(physics::BodyId chaser) {
    std::erase_if(chasers_, [&](const Pursuer& each) { return each.seen != nullptr && each.seen->body.id == chaser; });
}

double Forecast::advance(Keys keys, double seconds) {
    const Vec2d from = player_.at;
    time_ += seconds;
    move(player_, keys.direction() * (player_.acceleration * (keys.dash ? squashed_pace : 1)), seconds);
    double danger = wall_shyness * nearness(room_->clearance(player_.at), 2.2);
    for (const Mover& body : sight_->loose) danger += 10 * nearness(distance(player_.at, body.at), body.radius + 0.4);
    for (const Mover& hazard : sight_->hazards)
        danger += 400 * nearness(signed_distance(hazard.corners, player_.at - hazard.velocity * time_), 1.2);
    for (Pursuer& chaser : chasers_) {
        const Vec2d before = chaser.at - from;
        pursue(chaser, seconds);
        if (chaser.seen != nullptr && chaser.seen->harmless && chaser.left > 0.3) continue;
        const Vec2d after = chaser.at - player_.at;
        const double gap = length(lerp(before, after, closest_on_segment(before, after, Vec2d{}))) - chaser.bulk;
        danger += 400 * nearness(gap, 1.5) + 5 * nearness(gap, 5);
    }
    if (goal) danger += 1.5 * distance(player_.at, *goal);
    return danger * seconds;
}

double Forecast::hold(Keys keys, int steps) {
    double danger = 0;
    for (int i = 0; i < steps; ++i) danger += advance(keys, plan_step);
    return danger;
}

void Forecast::move(Dot& body, Vec2d acceleration, double seconds, double rebound) const {
    constexpr double radius = 0.35;  // m
    const Vec2d before = body.velocity;
    body.velocity = (body.velocity + (acceleration + rules_->gravity) * seconds) / (1 + rules_->drag * seconds);
    body.at += (before + body.velocity) * (seconds / 2);
    if (const double depth = radius - room_->clearance(body.at); depth > 0) {
        const Vec2d out = room_->away(body.at);
        body.at += out * depth;
        body.velocity -= out * ((1 + rebound) * std::min(0.0, dot(body.velocity, out)));
    }
}

void Forecast::pursue(Pursuer& chaser, double seconds) const {
    if (chaser.left <= 0 && chaser.mood != Mood::stalking) {
        chaser.mood = chaser.mood == Mood::crouching ? Mood::lunging : Mood::stalking;
        if (chaser.mood == Mood::lunging) {
            chaser.left += chaser.seen->lunge_time;
            chaser.velocity = chaser.aim * chaser.seen->lunge_speed;
        }
    }
    chaser.left -= seconds;
    if (chaser.coasts || (chaser.mood == Mood::lunging && chaser.seen->breed == Breed::bouncer))
        return move(chaser, chaser.velocity * rules_->drag - rules_->gravity, seconds, 1);
    Vec2d acceleration;
    if (chaser.mood == Mood::stalking)
        acceleration = normalized(player_.at + player_.velocity * stalk_lead - chaser.at) * chaser.acceleration;
    if (chaser.mood == Mood::stalking && chaser.seen != nullptr && chaser.seen->breed == Breed::snake)
        acceleration =
            (chaser.aim = normalized(chaser.aim + normalized(acceleration) * (3 * seconds))) * chaser.acceleration;
    if (chaser.mood == Mood::crouching) acceleration = chaser.velocity * -crouch_brake;
    if (chaser.mood == Mood::lunging) acceleration = chaser.aim * (chaser.seen->lunge_speed * rules_->drag);
    move(chaser, acceleration, seconds);
}

std::size_t Forecast::best_move() const {
    std::size_t best = 0;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t first = 0; first < all_keys.size(); ++first) {
        Forecast midway = *this;
        const double so_far = midway.hold(all_keys[first], steps_in_move);
        for (const Keys second : all_keys) {
            if (so_far >= least) break;
            if (const double danger = so_far + Forecast(midway).hold(second, steps_in_last_move); danger < least) {
                least = danger;
                best = first;
            }
        }
    }
    return best;
}

}  // namespace wobble::game
