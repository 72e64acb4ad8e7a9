#include <wobble/game/chase.hpp>

#include <algorithm>
#include <random>

#include <wobble/scene/paths.hpp>
#include <wobble/scene/settings.hpp>

namespace wobble::game {
namespace {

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

// A dash needs springs.
scene::Scene prepared(scene::Scene scene, const Rules& rules, Random& random) {
    if (rules.mode != Mode::hunt || scene.find(rules.player) == nullptr)
        return with_chasers_placed(std::move(scene), rules, random);
    scene::Item player = *scene.find(rules.player);
    const double mass = scene::Settings(scene::Names(scene), player).mass();
    if (player.variety() == "disc" || player.variety() == "point") {
        const scene::Value radius = value_of(scene, player, key::radius);
        player.set(key::shape, "blob")
            .set(key::radius, radius)
            .set(key::mass, mass)
            .set(key::hub, true)
            .set(key::inertia, {})
            .set(key::teeth, {})
            .set(key::stiffness, 100 * mass);
    }
    if (!value_of(scene, player, key::stiffness).is_number()) player.set(key::stiffness, 100 * mass);
    scene.put(std::move(player));
    return with_chasers_placed(std::move(scene), rules, random);
}

Sight first_sight(const scene::Frame& frame, const Rules& rules) {
    return {.player = mover_of(
                frame, frame.topology->bodies[scene::index_of(frame, frame.labels->body(rules.player)->id).value()])};
}

}  // namespace

Chase::Chase(const Arena& arena, std::uint64_t seed, Mode mode)
    : seed_(seed),
      random_(seed),
      rules_(Rules::of(arena.scene, mode)),
      session_(prepared(arena.scene, rules_, random_)),
      tuned_(session_.scene()),
      frame_(session_.frame()),
      room_(frame_, [this](physics::SolidId solid) { return is_hazard({}, solid); }),
      frame_time_(1 / arena.scene.rate()),
      sight_(first_sight(frame_, rules_)),
      pack_(rules_, *frame_.labels, sight_.player) {
    if (rules_.mode == Mode::hunt) dash_.emplace(tuned_, frame_, sight_.player);
    look();
}

Status Chase::step(Keys keys, std::optional<Keys> chaser_keys) {
    events_.clear();
    keys.dash &= rules_.mode != Mode::survive;
    if (!over_) keys_.push_back(keys);
    Status status = send_commands(over_ ? Keys{} : keys, chaser_keys);
    if (status) status = session_.step();
    if (!status) {
        over_ = true;
        return status;
    }
    session_.observe(frame_);
    look();
    if (over_) return {};
    if (rules_.mode == Mode::hunt) judge_chasers();
    judge_player();
    if (!over_) pack_.note_gaps(sight_.player, rules_.mode == Mode::hunt ? 0.95 : 0.65, events_);
    keep_score();
    return {};
}

Status Chase::tune(const std::string& path, const scene::Value& value) {
    TRY(scene::set(tuned_, path, value));
    rules_ = Rules::of(tuned_, rules_.mode);
    if (!path.starts_with("game.")) tunings_.emplace_back(scene::Set{*parse_path(tuned_, path), value});
    return {};
}

// A trial is worked by its scene's own controls.
void Chase::press(Keys keys) {
    const auto held = [](Keys each) { return std::array{each.x<0, each.x> 0, each.y<0, each.y> 0, each.dash}; };
    const auto before = held(std::exchange(pressed_, keys)), now = held(keys);
    constexpr std::array names{"left", "right", "down", "up", "space"};
    for (std::size_t i = 0; i < names.size(); ++i)
        if (before[i] != now[i]) commands_.emplace_back(scene::Press{names[i], now[i]});
}

Status Chase::send_commands(Keys keys, std::optional<Keys> chaser_keys) {
    commands_ = std::exchange(tunings_, {});
    const Mover& player = sight_.player;
    const Vec2d force = keys.direction() * rules_.player_force;
    if (rules_.mode == Mode::trial) {
        press(keys);
        return session_.apply(commands_);
    }
    if (over_) {
        exert({}, player, frame_, commands_);
        pack_.rest(frame_, commands_);
        sight_.arrival.reset();
        return session_.apply(commands_);
    }
    if (dash_) {
        dash_->act(keys, force, sight_, frame_, room_, frame_time_, commands_, events_);
        sight_.spring = dash_->spring();
    } else {
        exert(running(player, force), player, frame_, commands_);
    }
    const Pursuit pursuit{rules_, room_, player, turning(), rules_.growth(sight_.time), frame_time_, random_, events_};
    pack_.act(pursuit, chaser_keys, frame_, commands_);
    TRY(session_.apply(commands_));
    return pack_.change(pursuit, {session_, tuned_, commands_, sight_});
}

double Chase::turning() const {
    constexpr double slowest = 1;  // m/s: below this a heading means nothing
    const Vec2d before = velocities_.front(), now = velocities_.back();
    if (std::min(length(before), length(now)) < slowest) return 0;
    return portable::atan2(cross(before, now), dot(before, now)) / turning_time;
}

bool Chase::is_hazard(physics::BodyId body, physics::SolidId solid) const {
    const scene::BodyLabel* const of_body = frame_.labels->find(body);
    const scene::SolidLabel* const of_solid = frame_.labels->find(solid);
    return std::ranges::any_of(rules_.hazards, [&](const std::string& name) {
        return (of_body != nullptr && (of_body->item == name || of_body->name == name)) ||
               (of_solid != nullptr && of_solid->name == name);
    });
}

void Chase::see_hazards() {
    const std::vector<Mover> before = std::exchange(sight_.hazards, {});
    for (std::size_t i = 0; i < frame_.solids.size(); ++i)
        if (is_hazard({}, frame_.topology->solids[i].id))
            std::ranges::move(parts_of_solid(frame_, i), std::back_inserter(sight_.hazards));
    for (std::size_t i = 0; i < std::min(before.size(), sight_.hazards.size()); ++i)
        sight_.hazards[i].velocity = (sight_.hazards[i].at - before[i].at) / frame_time_;
}

void Chase::look() {
    sight_.time = frame_.time;
    sight_.chasers.clear();
    sight_.loose.clear();
    see_hazards();
    pack_.forget_the_gone(frame_);
    for (const physics::BodyInfo& body : frame_.topology->bodies) {
        Mover* seen = nullptr;
        if (body.id == sight_.player.id)
            seen = &(sight_.player = mover_of(frame_, body));
        else if (const Threat* chaser = pack_.feel(frame_, body))
            seen = &sight_.chasers.emplace_back(*chaser).body;
        else if (is_hazard(body.id, {}))
            seen = &sight_.hazards.emplace_back(mover_of(frame_, body));
        else if (body.outline.count > 0 || body.is_disc)
            seen = &sight_.loose.emplace_back(mover_of(frame_, body));
        if (const scene::BodyLabel* label = seen != nullptr ? frame_.labels->find(body) : nullptr)
            seen->color = label->color;
    }
    velocities_.push_back(sight_.player.velocity);
    if (static_cast<double>(velocities_.size() - 1) * frame_time_ > turning_time) velocities_.pop_front();
}

// A lunge beats the chaser that it hits. A hazard beats one that cannot stop, or a snake that runs into it head first.
void Chase::judge_chasers() {
    for (const physics::Touch& touch : frame_.touches) {
        const Vec2d at = touch.at.as<double>();
        for (const auto& [own, other] : {std::pair{touch.body, touch.other}, {touch.other, touch.body}}) {
            Chaser *const chaser = pack_.find(own), *const victim = pack_.find(other);
            if (chaser == nullptr) continue;
            const Threat& threat = chaser->threat();
            const bool is_lunging = threat.mood == Mood::lunging;
            if (is_hazard(other, touch.solid) || (victim != nullptr && victim->threat().breed == Breed::saw)) {
                if (is_lunging || threat.mood == Mood::dazed ||
                    (threat.breed == Breed::snake && distance(at, threat.front()) < 0.4))
                    pack_.beat(*chaser, -threat.aim, events_);
            } else if (is_lunging && victim != nullptr && threat.elapsed > 0.1 &&
                       dot(at - threat.body.at, threat.aim) > 0) {
                pack_.beat(*victim, threat.aim, events_);
                if (threat.breed == Breed::spike) chaser->strike(at);
            }
        }
    }
}

void Chase::judge_player() {
    constexpr double softest_bump = 0.8, hardest_bump = 5;  // m/s gained in one frame
    constexpr double bump_spacing = 0.25;                   // s
    const Mover& player = sight_.player;
    for (const physics::Touch& touch : frame_.touches) {
        if (touch.body != player.id && touch.other != player.id) continue;
        const physics::BodyId other = touch.body == player.id ? touch.other : touch.body;
        const Vec2d at = touch.at.as<double>(), push = touch.normal.as<double>() * (touch.body == player.id ? 1 : -1);
        const double impulse = touch.impulse / player.mass;
        Chaser* const chaser = pack_.find(other);
        if (chaser != nullptr && sight_.spring.phase == Spring::Phase::dashing && chaser->is_weak_at(at))
            pack_.beat(*chaser, -push, events_);
        if (chaser != nullptr ? chaser->fate == Chaser::Fate::stays && !chaser->threat().harmless
                              : is_hazard(other, touch.solid)) {
            events_.push_back({Event::Kind::caught, at, push});
            over_ = true;
            return;
        }
        if (impulse > softest_bump && sight_.time > last_bump_ + bump_spacing) {
            events_.push_back({Event::Kind::bump, at, push, std::min(1.0, impulse / hardest_bump)});
            last_bump_ = sight_.time;
        }
    }
}

void Chase::keep_score() {
    double seconds = static_cast<double>(keys_.size()) * frame_time_;
    if (const auto& ending = frame_.labels->ending; ending && !over_) {
        // One that only the clock brings is a time limit.
        const auto is_reached = [&](const scene::Item* event) {
            return (*event)[key::finish].text() == ending->text && (event->has(key::touch) || event->has(key::when));
        };
        seconds = ending->time;
        over_ = true;
        finished_ = std::ranges::any_of(tuned_.all(scene::Kind::event), is_reached);
        events_.push_back({Event::Kind::finish, sight_.player.at});
    }
    seconds = std::round(seconds * 100) / 100;
    if (rules_.mode == Mode::hunt)
        tally_.advance(sight_, room_, frame_time_, random_, events_);
    else
        sight_.standing.score = seconds;
    over_ |= seconds >= (rules_.mode == Mode::trial ? longest_trial : longest_run) ||
             !scene::index_of(frame_, sight_.player.id);
}

std::uint64_t fresh_seed() { return std::random_device{}(); }

}  // namespace wobble::game
