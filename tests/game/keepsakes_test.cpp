#include <gmock/gmock.h>

#include <platform/scratch.hpp>
#include <wobble/game/scores/daily.hpp>
#include <wobble/game/scores/film.hpp>
#include <wobble/game/scores/medals.hpp>
#include <wobble/game/scores/verify.hpp>

// Films, medals and streaks.
namespace wobble::game {
namespace {

Film filmed(Chase& chase, const Bot& bot, std::vector<Sight>* sights = nullptr) {
    Film film;
    for (film.take(chase); !chase.over(); film.take(chase)) {
        if (sights != nullptr) sights->push_back(chase.sight());
        EXPECT_TRUE(chase.step(bot(chase.sight())));
    }
    if (sights != nullptr) sights->push_back(chase.sight());
    return film;
}

TEST(Films, ShowTheRunToACentimetre) {
    Chase chase(*load_arena("gearworks"), 2, Mode::hunt);
    std::vector<Sight> sights;
    const Result<Film> film = Film::decode(filmed(chase, hunter(chase, 0.2), &sights).encoded());
    ASSERT_TRUE(film);
    ASSERT_GT(film->size(), sights.size() / 5);
    for (std::size_t i = 0; i < film->size(); ++i) {
        const Sight shown = film->at(i).sight,
                    &real = sights.at(static_cast<std::size_t>(std::lround(60 * shown.time)));
        ASSERT_LT(distance(shown.player.corners.at(0), real.player.corners[0]), 0.015);
        ASSERT_EQ(shown.chasers.size(), real.chasers.size());
        ASSERT_EQ(shown.standing.score, real.standing.score);
    }
    EXPECT_EQ(film->at(film->size() - 1).sight.standing.score, chase.score());
}

TEST(Films, OfALongRunStayWithinTheirLimitAndReachItsEnd) {
    Arena arena = *load_arena("classic");
    arena.scene.put(scene::Item(arena.scene.single(scene::Kind::game))
                        .set(key::chaser_force, 0)
                        .set(key::lunge_speed, 0)
                        .set(key::starts, {}));
    arena.scene.put(scene::Item(*arena.scene.find("chaser")).set(key::collides, false));
    Chase chase(arena, 1);
    Random random;
    const std::string bytes = filmed(chase, [&, way = Keys{}](const Sight&) mutable {
                                  return random.uniform() < 0.05 ? way = all_keys[random.bits() % 8] : way;
                              }).encoded();
    EXPECT_LE(bytes.size(), largest_film);
    const Film film = *Film::decode(bytes);
    EXPECT_LT(film.size(), 15 * longest_run * 0.6);
    EXPECT_NEAR(film.time_at(film.size() - 1), longest_run, 0.02);
}

TEST(Films, OfTheFirstFormatStillOpenAndDamagedOnesAreRefused) {
    const std::string bytes = *read_file("tests/samples/film-1.film", 1 << 20);
    const Result<Film> film = Film::decode(bytes);
    ASSERT_TRUE(film);
    const Moment first = film->at(0), last = film->at(film->size() - 1);
    EXPECT_EQ(film->stage().floor, "rivets");
    EXPECT_EQ(film->stage().mode, Mode::hunt);
    EXPECT_EQ(first.props.size(), 6U);
    EXPECT_EQ(first.sight.player.color, 0x3fd4b8U);
    EXPECT_EQ(last.events.back().kind, Event::Kind::caught);
    EXPECT_FALSE(Film::decode(bytes.substr(0, bytes.size() - 5)));
    const Entry entry = load_scores("tests/samples/scores-hunt-1.tsv")->best({"mill", Mode::hunt}).at(0);
    EXPECT_EQ(entry.score, last.sight.standing.score);
    EXPECT_THAT(load_film(entry).error().file, testing::EndsWith("/71c1871e8c24f388.film"));
}

TEST(Films, AreKeptForTheTopTenAlone) {
    const Scratch scratch;
    setenv("XDG_DATA_HOME", scratch.folder().c_str(), 1);
    const Arena arena = *load_arena("classic");
    for (std::uint64_t seed = 1; seed <= 16; ++seed) {
        Chase chase(arena, seed);
        const Film film = filmed(chase, *make_bot("circle", chase));
        ASSERT_TRUE(add_run(entry_of(arena, chase, "A"), film));
    }
    for (const Entry& entry : load_scores(score_file())->best({"classic"})) EXPECT_TRUE(load_film(entry));
    EXPECT_EQ(list_folder(scratch.path("wobble/films"))->size(), places);
    unsetenv("XDG_DATA_HOME");
}

TEST(Daily, AStreakCountsOnlyDaysThatWerePlayedOnTheDay) {
    ScoreTable table;
    for (const char* day : {"2028-02-26", "2028-02-28", "2028-02-29", "2028-03-01"})
        table.entries.push_back({.date = day, .day = day});
    table.entries.push_back({.date = "2028-03-01", .day = "2028-02-27"});
    EXPECT_EQ(streak(table, "2028-03-01"), 3);
    EXPECT_EQ(streak(table, "2028-03-02"), 3);
    EXPECT_EQ(streak(table, "2028-03-03"), 0);
    for (const char* bad : {"2027-02-29", "2027-1-5", "tomorrow"}) EXPECT_FALSE(daily_of(bad)) << bad;
    for (int day = 1; day <= 9; ++day) EXPECT_TRUE(load_arena(daily_of("2027-01-0" + std::to_string(day))->arena));
}

TEST(Medals, FollowTheBestRunAndInATrialLessIsBetter) {
    const Rules race{.mode = Mode::trial, .medals = {30, 20, 15}};
    EXPECT_EQ(medals_for(race, 20), 2U);
    EXPECT_EQ(medals_for(race, 31), 0U);
    const ScoreTable table{{{.arena = "classic", .score = 46},
                            {.arena = "classic", .score = 21},
                            {.arena = "classic", .score = 1e6, .mode = Mode::hunt}}};
    EXPECT_EQ(all_medals_won(table), 2U + 4);
}

}  // namespace
}  // namespace wobble::game
