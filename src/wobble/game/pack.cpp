#include <wobble/game/pack.hpp>

#include <algorithm>

namespace wobble::game {
namespace {

constexpr double warning_time = 1.5;  // s before an arrival

bool is_saw(const Chaser& chaser) { return chaser.threat().breed == Breed::saw; }

}  // namespace

Pack::Pack(const Rules& rules, const scene::Labels& labels, const Mover& player)
    : player_(player), next_arrival_(rules.swarm_interval) {
    for (const std::string& name : rules.chasers) chasers_.emplace_back(labels.body(name)->id);
    if (!chasers_.empty()) first_ = labels.body(rules.chasers.front())->item;
    if (rules.mode == Mode::hunt) waves_.emplace(rules);
}

Chaser* Pack::find(physics::BodyId body) {
    const auto found = std::ranges::find(chasers_, body, &Chaser::body);
    return found != chasers_.end() ? &*found : nullptr;
}

void Pack::forget_the_gone(const physics::State& state) {
    std::erase_if(chasers_, [&](const Chaser& chaser) { return !scene::index_of(state, chaser.body()); });
}

const Threat* Pack::feel(const physics::State& state, const physics::BodyInfo& body) {
    Chaser* const chaser = find(body.id);
    if (chaser != nullptr) chaser->feel(state, body, waves_.has_value());
    return chaser != nullptr ? &chaser->threat() : nullptr;
}

void Pack::act(Pursuit pursuit, std::optional<Keys> steering, const physics::State& state, scene::Commands& commands) {
    for (Chaser& chaser : chasers_) {
        // Chasers take turns, since nobody can read two aims at once.
        pursuit.may_crouch = std::ranges::none_of(chasers_, [](const Chaser& other) {
            return other.threat().mood == Mood::crouching || other.threat().mood == Mood::lunging;
        });
        pursuit.steering = is_saw(chaser) ? std::nullopt : std::exchange(steering, std::nullopt);
        exert(chaser.act(pursuit), chaser.threat().body, state, commands);
    }
}

void Pack::rest(const physics::State& state, scene::Commands& commands) const {
    for (const Chaser& chaser : chasers_) exert({}, chaser.threat().body, state, commands);
}

void Pack::beat(Chaser& chaser, Vec2d direction, std::vector<Event>& events) {
    if (is_saw(chaser) || chaser.fate != Chaser::Fate::stays) return;
    chaser.fate = Chaser::Fate::bursts;
    events.push_back({.kind = Event::Kind::burst,
                      .at = chaser.threat().body.at,
                      .direction = direction,
                      .breed = chaser.threat().breed});
}

void Pack::note_gaps(const Mover& player, double near_miss_gap, std::vector<Event>& events) {
    for (Chaser& chaser : chasers_) chaser.note_gap(player, near_miss_gap, events);
}

Status Pack::add(Breed breed, Vec2d at, Vec2d velocity, const Pursuit& pursuit, const Stagehand& hand) {
    const Vec2d inward{at.x < pursuit.room.walls().centre().x ? 1.0 : -1.0, 0};
    scene::Item body = breed == Breed::spike ? *hand.scene.find(first_) : body_of(breed, player_, inward);
    body.set(key::at, at).set(key::repeat_count, {}).set(key::repeat_step, {});
    if (velocity != Vec2d{}) body.set(key::velocity, velocity);
    TRY(hand.session.apply(hand.commands.emplace_back(scene::Add{std::move(body)})));
    chasers_.emplace_back(hand.session.labels().bodies.back().id, breed,
                          normalized(pursuit.room.walls().centre() - at));
    return {};
}

Status Pack::remove_beaten(const Pursuit& pursuit, const Stagehand& hand) {
    std::vector<Threat> split;
    for (const Chaser& chaser : chasers_) {
        const scene::BodyLabel* const label = hand.session.labels().find(chaser.body());
        if (chaser.fate == Chaser::Fate::stays || label == nullptr) continue;
        TRY(hand.session.apply(hand.commands.emplace_back(scene::Remove{label->name})));
        if (chaser.fate == Chaser::Fate::bursts && chaser.threat().breed == Breed::splitter)
            split.push_back(chaser.threat());
    }
    std::erase_if(chasers_, [](const Chaser& chaser) { return chaser.fate != Chaser::Fate::stays; });
    for (const Threat& whole : split) {
        constexpr double speed = 5;  // m/s
        const Vec2d across = perp(normalized(whole.body.at - hand.sight.player.at));
        for (const Vec2d way : {across, -across})
            TRY(add(Breed::droplet, pursuit.room.inside(whole.body.at + way * player_.radius, player_.radius),
                    way * speed, pursuit, hand));
    }
    return {};
}

void Pack::turn_wave(const Pursuit& pursuit, Sight& sight) {
    const auto count = std::ssize(chasers_) - std::ranges::count_if(chasers_, is_saw);
    const Waves::Turn turn = waves_->advance(sight.time, static_cast<int>(count), pursuit.random);
    if (turn.cleared) pursuit.events.push_back({Event::Kind::cleared, sight.player.at});
    for (Chaser& chaser : turn.empties_room ? std::span(chasers_) : std::span<Chaser>()) {
        if (is_saw(chaser)) continue;
        chaser.fate = Chaser::Fate::leaves;
        pursuit.events.push_back(
            {.kind = Event::Kind::withdrawal, .at = chaser.threat().body.at, .breed = chaser.threat().breed});
    }
    sight.standing.wave = waves_->number();
    sight.standing.newcomer = waves_->newcomer();
}

Status Pack::change(const Pursuit& pursuit, const Stagehand& hand) {
    const Rules& rules = pursuit.rules;
    if (waves_) {
        TRY(remove_beaten(pursuit, hand));
        turn_wave(pursuit, hand.sight);
        if (!waves_->waiting.empty()) return bring(waves_->waiting.front(), pursuit, hand);
    } else if (rules.swarm_interval > 0 && !first_.empty() && std::ssize(chasers_) < rules.swarm_size &&
               next_arrival_ - hand.sight.time <= warning_time) {
        return bring(Breed::spike, pursuit, hand);
    }
    hand.sight.arrival.reset();
    return {};
}

Status Pack::bring(Breed breed, const Pursuit& pursuit, const Stagehand& hand) {
    Sight& sight = hand.sight;
    const auto from_player = [&](Vec2d place) { return distance(place, sight.player.at); };
    if (!sight.arrival) {
        Vec2d farthest = (*hand.scene.find(first_))[key::at].vector();
        for (const Vec2d start : pursuit.rules.starts)
            if (from_player(start) > from_player(farthest)) farthest = start;
        sight.arrival = Arrival{farthest};
        next_arrival_ = sight.time + warning_time;
        pursuit.events.push_back({Event::Kind::warning, farthest});
        return {};
    }
    const double wait = next_arrival_ - sight.time;
    const Vec2d at = sight.arrival->at;
    sight.arrival->progress = std::min(1.0, 1 - wait / warning_time);
    // In a hunt a newcomer is harmless at first, and standing on its place must not hold it off.
    if (wait > 0 || (!waves_ && from_player(at) < safe_distance)) return {};

    TRY(add(breed, at, {}, pursuit, hand));
    pursuit.events.push_back({.kind = Event::Kind::arrival, .at = at, .breed = breed});
    sight.arrival.reset();
    next_arrival_ = sight.time + pursuit.rules.swarm_interval;
    if (waves_) waves_->waiting.pop_front();
    return {};
}

}  // namespace wobble::game
