#include <wobble/game/bots/bots.hpp>

#include <wobble/geometry/polygon.hpp>

namespace wobble::game {
namespace {

constexpr double think_interval = 0.1;  // s
constexpr double plan_step = 0.05;      // s
constexpr int steps_in_move = 5, steps_in_last_move = 9;
constexpr double place_blur = 0.08;    // m
constexpr double velocity_blur = 0.4;  // m/s
constexpr double aim_blur = 0.04;      // rad
constexpr double slip_chance = 0.08;   // that a change of keys is off by one direction

// The bot's idea of the game, in which bodies are dots.
class Forecast {
public:
    Forecast(const Sight& sight, const Chase& chase, Random& random)
        : rules_(&chase.rules()), room_(&chase.room()), loose_(&sight.loose) {
        const auto blurred = [&](const Mover& body, double force) {
            return Dot{body.at + Vec2d{random.normal(), random.normal()} * place_blur,
                       body.velocity + Vec2d{random.normal(), random.normal()} * velocity_blur, force / body.mass};
        };
        player_ = blurred(sight.player, rules_->player_force);
        for (const Threat& chaser : sight.chasers) {
            const Vec2d aim = rotated(chaser.aim, portable::direction(random.normal(0, aim_blur)));
            chasers_.push_back({blurred(chaser.body, rules_->chaser_force * rules_->growth(sight.time)), chaser.mood,
                                chaser.duration - chaser.elapsed, aim});
        }
        if (sight.arrival) chasers_.push_back({{sight.arrival->at}, Mood::waiting, longest_run});
    }

    // Returns how bad those seconds look.
    double advance(Keys keys, double seconds) {
        const Vec2d from = player_.at;
        move(player_, keys.direction() * player_.acceleration, seconds);
        double danger = 2 * nearness(room_->clearance(player_.at), 2.2);
        for (const Mover& body : *loose_) danger += 10 * nearness(distance(player_.at, body.at), body.radius + 0.4);
        for (Pursuer& chaser : chasers_) {
            const Vec2d before = chaser.at - from;
            pursue(chaser, seconds);
            const Vec2d after = chaser.at - player_.at;
            const double gap = length(lerp(before, after, closest_on_segment(before, after, Vec2d{})));
            danger += 400 * nearness(gap, 1.5) + 5 * nearness(gap, 5);
        }
        return danger * seconds;
    }

    double hold(Keys keys, int steps) {
        double danger = 0;
        for (int i = 0; i < steps; ++i) danger += advance(keys, plan_step);
        return danger;
    }

private:
    struct Dot {
        Vec2d at, velocity;
        double acceleration = 0;  // m/s^2 at full effort
    };
    struct Pursuer : Dot {
        Mood mood{};
        double left = 0;  // s of that mood
        Vec2d aim;
    };

    // 1 at no distance, falling smoothly to 0 at `range`.
    static double nearness(double metres, double range) {
        const double near = std::max(0.0, 1 - metres / range);
        return near * near;
    }

    void move(Dot& body, Vec2d acceleration, double seconds) const {
        constexpr double radius = 0.35;  // m
        constexpr double rebound = 0.4;
        const Vec2d before = body.velocity;
        body.velocity = (body.velocity + acceleration * seconds) / (1 + rules_->drag * seconds);
        body.at += (before + body.velocity) * (seconds / 2);
        if (const double depth = radius - room_->clearance(body.at); depth > 0) {
            const Vec2d out = room_->away(body.at);
            body.at += out * depth;
            body.velocity -= out * ((1 + rebound) * std::min(0.0, dot(body.velocity, out)));
        }
    }

    void pursue(Pursuer& chaser, double seconds) const {
        if (chaser.left <= 0 && chaser.mood != Mood::stalking) {
            chaser.mood = chaser.mood == Mood::crouching ? Mood::lunging : Mood::stalking;
            chaser.left += lunge_time;
            if (chaser.mood == Mood::lunging) chaser.velocity = chaser.aim * rules_->lunge_speed;
        }
        chaser.left -= seconds;
        Vec2d acceleration;
        if (chaser.mood == Mood::stalking)
            acceleration = normalized(player_.at + player_.velocity * stalk_lead - chaser.at) * chaser.acceleration;
        if (chaser.mood == Mood::crouching) acceleration = chaser.velocity * -crouch_brake;
        if (chaser.mood == Mood::lunging) acceleration = chaser.aim * (rules_->lunge_speed * rules_->drag);
        move(chaser, acceleration, seconds);
    }

    const Rules* rules_;
    const Room* room_;
    const std::vector<Mover>* loose_;
    Dot player_;
    std::vector<Pursuer> chasers_;
};

// The index in all_keys of the first move of the safest pair of moves.
std::size_t safest_move(const Forecast& now) {
    std::size_t best = 0;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t first = 0; first < all_keys.size(); ++first) {
        Forecast midway = now;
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

class Dodger {
public:
    Dodger(const Chase& chase, double delay)
        : chase_(&chase),
          random_(~chase.seed()),
          frames_late_(static_cast<std::size_t>(std::lround(delay / chase.frame_time()))) {}

    Keys operator()(const Sight& sight) {
        unseen_.push_back(sight);
        if (unseen_.size() > frames_late_) {
            if (sight.time >= next_thought_) think(unseen_.front());
            unseen_.pop_front();
        }
        pressed_.push_back(keys_);
        if (pressed_.size() > frames_late_) pressed_.pop_front();
        return keys_;
    }

private:
    void think(const Sight& seen) {
        next_thought_ = unseen_.back().time + think_interval - chase_->frame_time() / 2;
        Forecast now(seen, *chase_, random_);
        for (const Keys keys : pressed_) now.advance(keys, chase_->frame_time());  // it knows what it has done since
        std::size_t move = safest_move(now);
        constexpr std::size_t directions = 8;
        if (all_keys[move] != keys_ && move < directions && random_.uniform() < slip_chance)
            move = (move + (random_.uniform() < 0.5 ? 1 : directions - 1)) % directions;
        keys_ = all_keys[move];
    }

    const Chase* chase_;
    Random random_;
    std::size_t frames_late_;
    std::deque<Sight> unseen_;
    std::deque<Keys> pressed_;
    Keys keys_;
    double next_thought_ = 0;
};

}  // namespace

Bot dodger(const Chase& chase, double delay) { return Dodger(chase, delay); }

}  // namespace wobble::game
