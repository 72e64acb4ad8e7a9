#include <wobble/game/chase.hpp>

#include <algorithm>
#include <random>

#include <wobble/scene/paths.hpp>

namespace wobble::game {
namespace {

constexpr double safe_distance = 3;   // m: no chaser starts or arrives nearer to the player
constexpr double warning_time = 1.5;  // s before an arrival
constexpr double turning_time = 0.3;  // s over which the player's turning is judged

// Deals out the starts at random, leaving out any near the player. A repeated body stays where it is written.
scene::Scene with_chasers_placed(scene::Scene scene, const Rules& rules, Random& random) {
    const scene::Item* player = scene.find(rules.player);
    const Vec2d player_at = player ? (*player)[key::at].vector() : Vec2d{};
    std::vector<Vec2d> starts = rules.starts;
    std::erase_if(starts, [&](Vec2d start) { return distance(start, player_at) < safe_distance; });
    for (const std::string& name : rules.chasers) {
        const scene::Item* chaser = scene.find(name);
        if (!chaser || starts.empty()) continue;
        const auto start = starts.begin() + random.integer(0, static_cast<int>(starts.size()) - 1);
        scene.put(scene::Item(*chaser).set(key::at, *start));
        starts.erase(start);
    }
    return scene;
}

}  // namespace

Chase::Chase(const Arena& arena, std::uint64_t seed)
    : seed_(seed),
      random_(seed),
      rules_(Rules::of(arena.scene)),
      session_(with_chasers_placed(arena.scene, rules_, random_)),
      tuned_(session_.scene()),
      frame_(session_.frame()),
      room_(frame_),
      frame_time_(1 / arena.scene.rate()),
      next_arrival_(rules_.swarm_interval) {
    sight_.player.id = session_.labels().body(rules_.player)->id;
    for (const std::string& name : rules_.chasers) chasers_.emplace_back(session_.labels().body(name)->id);
    look();
}

double Chase::score() const { return std::round(static_cast<double>(keys_.size()) * frame_time_ * 100) / 100; }

Status Chase::step(Keys keys) {
    events_.clear();
    if (!over_) keys_.push_back(keys);
    Status status = send_commands(keys);
    if (status) status = session_.step();
    if (!status) {
        over_ = true;
        return status;
    }
    session_.observe(frame_);
    look();
    if (!over_) judge();
    return {};
}

Status Chase::tune(const std::string& path, const scene::Value& value) {
    TRY(scene::set(tuned_, path, value));
    rules_ = Rules::of(tuned_);
    if (!path.starts_with("game.")) tunings_.emplace_back(scene::Set{*parse_path(tuned_, path), value});
    return {};
}

Status Chase::send_commands(Keys keys) {
    commands_ = std::exchange(tunings_, {});
    const Mover& player = sight_.player;
    exert(over_ ? Effort{} : running(player, keys.direction() * rules_.player_force), player, frame_, commands_);
    Hunt hunt{rules_, room_, player, turning(), rules_.growth(sight_.time), frame_time_, true, random_, events_};
    for (Chaser& chaser : chasers_) {
        // Chasers take turns, since nobody can read two aims at once.
        hunt.may_crouch = std::ranges::none_of(chasers_, [](const Chaser& other) {
            return other.threat().mood == Mood::crouching || other.threat().mood == Mood::lunging;
        });
        exert(over_ ? Effort{} : chaser.act(hunt), chaser.threat().body, frame_, commands_);
    }
    TRY(session_.apply(commands_));
    return bring_swarm();
}

Status Chase::bring_swarm() {
    const double wait = next_arrival_ - sight_.time;
    const scene::Item* first = tuned_.find(session_.labels().body(rules_.chasers.front())->item);
    if (over_ || rules_.swarm_interval == 0 || std::ssize(chasers_) >= rules_.swarm_size || wait > warning_time) {
        sight_.arrival.reset();
        return {};
    }
    const auto from_player = [&](Vec2d place) { return distance(place, sight_.player.at); };
    if (!sight_.arrival) {
        Vec2d farthest = (*first)[key::at].vector();
        for (const Vec2d start : rules_.starts)
            if (from_player(start) > from_player(farthest)) farthest = start;
        sight_.arrival = Arrival{farthest};
        next_arrival_ = sight_.time + warning_time;
        events_.push_back({Event::Kind::warning, farthest});
        return {};
    }
    const Vec2d at = sight_.arrival->at;
    sight_.arrival->progress = std::min(1.0, 1 - wait / warning_time);
    if (wait > 0 || from_player(at) < safe_distance) return {};

    scene::Item copy = *first;
    copy.set(key::at, at).set(key::repeat_count, {}).set(key::repeat_step, {});
    TRY(session_.apply(commands_.emplace_back(scene::Add{std::move(copy)})));
    chasers_.emplace_back(session_.labels().bodies.back().id);
    events_.push_back({Event::Kind::arrival, at});
    sight_.arrival.reset();
    next_arrival_ = sight_.time + rules_.swarm_interval;
    return {};
}

double Chase::turning() const {
    constexpr double slowest = 1;  // m/s: below this a heading means nothing
    const Vec2d before = velocities_.front(), now = velocities_.back();
    if (std::min(length(before), length(now)) < slowest) return 0;
    return portable::atan2(cross(before, now), dot(before, now)) / turning_time;
}

void Chase::look() {
    const physics::Topology& topology = *frame_.topology;
    sight_.time = frame_.time;
    sight_.chasers.clear();
    sight_.loose.clear();
    std::erase_if(chasers_, [&](const Chaser& chaser) { return !scene::index_of(frame_, chaser.body()); });
    for (const physics::BodyInfo& body : topology.bodies) {
        const auto chaser = std::ranges::find_if(chasers_, [&](auto& c) { return c.body() == body.id; });
        if (body.id == sight_.player.id) {
            sight_.player = mover_of(frame_, body);
        } else if (chaser != chasers_.end()) {
            chaser->feel(frame_, body);
            sight_.chasers.push_back(chaser->threat());
        } else if (body.outline.count > 0) {
            sight_.loose.push_back(mover_of(frame_, body));
        }
    }
    velocities_.push_back(sight_.player.velocity);
    if (static_cast<double>(velocities_.size() - 1) * frame_time_ > turning_time) velocities_.pop_front();
}

void Chase::judge() {
    constexpr double softest_bump = 0.8, hardest_bump = 5;  // m/s gained in one frame
    constexpr double bump_spacing = 0.25;                   // s
    const Mover& player = sight_.player;
    for (const physics::Touch& touch : frame_.touches) {
        if (touch.body != player.id && touch.other != player.id) continue;
        const physics::BodyId other = touch.body == player.id ? touch.other : touch.body;
        const Vec2d at = touch.at.as<double>(), push = touch.normal.as<double>() * (touch.body == player.id ? 1 : -1);
        const double impulse = touch.impulse / player.mass;
        if (std::ranges::any_of(chasers_, [&](const Chaser& c) { return c.body() == other; })) {
            events_.push_back({Event::Kind::caught, at, push});
            over_ = true;
            return;
        }
        if (impulse > softest_bump && sight_.time > last_bump_ + bump_spacing) {
            events_.push_back({Event::Kind::bump, at, push, std::min(1.0, impulse / hardest_bump)});
            last_bump_ = sight_.time;
        }
    }
    for (Chaser& chaser : chasers_) chaser.note_gap(player, events_);
    over_ = score() >= longest_run || !scene::index_of(frame_, player.id);
}

std::uint64_t fresh_seed() { return std::random_device{}(); }

}  // namespace wobble::game
