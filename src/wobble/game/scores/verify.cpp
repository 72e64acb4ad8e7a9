#include <wobble/game/scores/verify.hpp>

#include <ctime>

#include <fmt/chrono.h>

#include <wobble/base/text.hpp>

namespace wobble::game {

Entry entry_of(const Arena& arena, const Chase& chase, std::string_view name) {
    return {.arena = arena.name,
            .name = std::string(first_characters(name, longest_name)),
            .score = chase.score(),
            .date = fmt::format("{:%Y-%m-%d}", local_time(std::time(nullptr))),
            .seed = chase.seed(),
            .solver_version = physics::solver_version,
            .rules_version = rules_version,
            .arena_version = arena.version,
            .keys = encode(chase.keys())};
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
    auto keys = decode_keys(entry.keys, static_cast<std::size_t>(longest_run * arena.scene.rate()) + 1);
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
    const auto bot = replayer(entry, arena);
    if (!bot) co_return Verdict::unverified;
    Chase chase(arena, entry.seed);
    while (!chase.over() && chase.score() <= entry.score) {
        co_await checkpoint;
        if (!chase.step((*bot)(chase.sight()))) co_return Verdict::unverified;
    }
    co_return chase.over() && chase.score() == entry.score ? Verdict::verified : Verdict::unverified;
}

}  // namespace wobble::game
