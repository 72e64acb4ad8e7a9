#include <wobble/game/scores/verify.hpp>

#include <wobble/base/text.hpp>
#include <wobble/game/scores/daily.hpp>

namespace wobble::game {
namespace {

std::optional<std::vector<Keys>> keys_of(const Entry& entry, const Arena& arena) {
    return decode_keys(entry.keys, static_cast<std::size_t>(longest_run * arena.scene.rate()) + 1);
}

}  // namespace

Entry entry_of(const Arena& arena, const Chase& chase, std::string_view name, const std::string& day) {
    return {.arena = arena.name,
            .name = std::string(first_characters(name, longest_name)),
            .score = chase.score(),
            .date = today(),
            .seed = chase.seed(),
            .solver_version = physics::solver_version,
            .rules_version = rules_version,
            .arena_version = arena.version,
            .keys = encode(chase.keys()),
            .mode = chase.mode(),
            .day = day};
}

std::string_view describe(Verdict verdict) {
    constexpr std::array words{"checking", "verified", "unverified", "other version", "arena missing"};
    return words[static_cast<std::size_t>(verdict)];
}

bool same_version(const Entry& entry, const Arena& arena) {
    return entry.solver_version == physics::solver_version && entry.rules_version == rules_version &&
           entry.arena_version == arena.version;
}

std::optional<Bot> replayer(const Entry& entry, const Arena& arena) {
    auto keys = keys_of(entry, arena);
    if (!keys) return std::nullopt;
    return repeater(std::move(*keys));
}

Task<Verdict> verify(Entry entry) {
    auto arena = load_arena(entry.arena);
    if (!arena) co_return Verdict::arena_missing;
    co_return co_await verify(std::move(entry), *std::move(arena));
}

Task<Verdict> verify(Entry entry, Arena arena) {
    if (!same_version(entry, arena)) co_return Verdict::other_version;
    const auto keys = keys_of(entry, arena);
    if (!keys) co_return Verdict::unverified;
    Chase chase(arena, entry.seed, entry.mode);
    for (std::size_t i = 0; i < keys->size() && !chase.over(); ++i) {
        co_await checkpoint;
        if (!chase.step((*keys)[i])) co_return Verdict::unverified;
    }
    const Result<Daily> daily = daily_of(entry.day);
    const bool is_its_own = chase.mode() == entry.mode &&
                            (entry.day.empty() || (daily && daily->seed == entry.seed && daily->arena == entry.arena));
    co_return is_its_own&& chase.over() && chase.counts() && chase.score() == entry.score ? Verdict::verified
                                                                                          : Verdict::unverified;
}

}  // namespace wobble::game
