#include <wobble/game/waves.hpp>

#include <wobble/game/breeds.hpp>

namespace wobble::game {
namespace {

constexpr double wave_time = 12;  // s

}  // namespace

Waves::Waves(const Rules& rules)
    : is_swarm_(rules.swarm_interval > 0 && rules.swarm_interval < 2 * wave_time),
      most_(rules.swarm_size),
      ends_(wave_time) {
    for (const std::string& name : rules.breeds) unmet_.push_back(breed_named(name).value_or(Breed::spike));
    if (unmet_.empty()) unmet_ = {Breed::brute, Breed::bouncer, Breed::splitter, Breed::snake};
}

Waves::Turn Waves::advance(double time, int chasers, Random& random) {
    const bool cleared = chasers == 0 && waiting.empty();
    if (!cleared && time < ends_) return {};
    ends_ = time + wave_time;
    newcomer_.reset();
    if (++number_ % 2 == 0 && !unmet_.empty()) {
        newcomer_ = met_.emplace_back(unmet_.front());
        unmet_.erase(unmet_.begin());
        waiting = {met_.back()};
        return {cleared, true};
    }

    constexpr int most_saws = 3;
    for (int count = 2 + mixed_ / 3; count > 0 && chasers + std::ssize(waiting) < most_; --count)
        waiting.push_back(mixed_ == 0 && count == 1 ? Breed::spike : met_[random.bits() % met_.size()]);
    if (is_swarm_ && chasers + std::ssize(waiting) < most_) waiting.push_back(Breed::spike);
    if (mixed_ % 3 == 0 && mixed_ < 3 * most_saws) waiting.push_front(Breed::saw);
    if (mixed_++ == 0) newcomer_ = Breed::saw;
    return {cleared};
}

}  // namespace wobble::game
