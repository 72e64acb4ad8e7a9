#include <wobble/game/bots/bots.hpp>

#include <wobble/game/bots/forecast.hpp>

namespace wobble::game {
namespace {

constexpr double think_interval = 0.1;  // s
constexpr double slip_chance = 0.08;    // that a change of keys is off by one direction

class Dodger {
public:
    Dodger(const Chase& chase, double delay, bool hunts)
        : chase_(&chase),
          random_(~chase.seed()),
          frames_late_(static_cast<std::size_t>(std::lround(delay / chase.frame_time()))),
          hunts_(hunts && chase.mode() == Mode::hunt) {}

    Keys operator()(const Sight& sight) {
        unseen_.push_back(sight);
        if (unseen_.size() > frames_late_) {
            if (sight.time >= next_thought_) think(unseen_.front());
            unseen_.pop_front();
        }
        held_ = keys_.dash ? held_ + chase_->frame_time() : 0;
        pressed_.push_back(keys_);
        if (pressed_.size() > frames_late_) pressed_.pop_front();
        return keys_;
    }

private:
    void think(const Sight& seen) {
        next_thought_ = unseen_.back().time + think_interval - chase_->frame_time() / 2;
        Forecast now(seen, *chase_, random_);
        for (const Keys keys : pressed_) now.advance(keys, chase_->frame_time());  // it knows what it has done since
        if (const std::optional<Keys> attack = hunts_ ? hunt(seen, now) : std::nullopt) {
            keys_ = *attack;
            return;
        }
        std::size_t move = now.best_move();
        constexpr std::size_t directions = 8;
        if (all_keys[move] != keys_ && move < directions && random_.uniform() < slip_chance)
            move = (move + (random_.uniform() < 0.5 ? 1 : directions - 1)) % directions;
        keys_ = all_keys[move];
    }

    // Gives the forecast a goal. The keys of a squash or a dash, if one is safe.
    std::optional<Keys> hunt(const Sight& seen, Forecast& now) const {
        constexpr double reach = 3.6, enough = 0.42, bearable = 6;  // m, s, danger
        const Vec2d at = now.player_at();
        const Threat* prey = nullptr;
        for (const Threat& chaser : seen.chasers) {
            const bool is_in_time =
                chaser.breed == Breed::snake || chaser.duration - chaser.elapsed > 0.5 + enough - held_;
            if (chaser.weak_spot && is_in_time &&
                (prey == nullptr || distance(at, *chaser.weak_spot) < distance(at, *prey->weak_spot)))
                prey = &chaser;
        }
        // A lunge at it must end in a wall, but a snake would corner it there.
        if (std::ranges::count(seen.chasers, Breed::snake, &Threat::breed) == 0) now.wall_shyness = 0.5;
        if (prey == nullptr) {
            if (!seen.gems.empty()) now.goal = seen.gems.back().at;
            return std::nullopt;
        }
        const Vec2d to = *prey->weak_spot - at;
        Keys keys = keys_toward(to);
        keys.dash = held_ < enough;
        Forecast trial = now;
        if (prey->harmless) trial.ignore(prey->body.id);
        double danger = trial.hold(keys, static_cast<int>(std::max(0.0, enough - held_) / 0.05));
        const bool is_clear = prey->harmless || dot(normalized(to), normalized(prey->front() - at)) < 0.6;
        trial.ignore(prey->body.id);
        trial.launch(normalized(to) * (dash_speed * enough / squash_time));
        danger += trial.hold({}, 4);
        if (length(to) < reach && is_clear && danger < bearable && chase_->room().in_sight(at, at + to)) return keys;
        if (prey->harmless) now.goal = at + to - normalized(to) * (reach / 2);
        return std::nullopt;
    }

    const Chase* chase_;
    Random random_;
    std::size_t frames_late_;
    bool hunts_;
    std::deque<Sight> unseen_;
    std::deque<Keys> pressed_;
    Keys keys_;
    double next_thought_ = 0, held_ = 0;  // s
};

}  // namespace

Bot dodger(const Chase& chase, double delay) { return Dodger(chase, delay, false); }

Bot hunter(const Chase& chase, double delay) { return Dodger(chase, delay, true); }

}  // namespace wobble::game
