#include <gmock/gmock.h>

#include <set>

#include <game/play_out.hpp>
#include <scene/scenes.hpp>

namespace wobble::game {
namespace {

// An empty room, with a chaser that stays where it is.
Arena room_with(const std::string& player, Vec2d at = {}) {
    Arena arena = *make_arena("room", scene_from(R"(game = { chaser_force = 0, lunge_speed = 0 }
        world = { gravity = [0, 0], drag = 4, walls = { left = -8, right = 8 } }
        body = [{ name = "chaser", shape = "triangle", at = [7, 4] }, { name = "player", mass = 1, )" +
                                                 player + "}]"));
    arena.scene.put(scene::Item(*arena.scene.find("player")).set(key::at, at));
    return arena;
}

const std::string triangle = "shape = 'triangle', size = 0.78, stiffness = 100";

// The speed just after a squash of that many frames, aimed right.
double dash_after(const Arena& arena, int frames) {
    Chase chase(arena, 1, Mode::hunt);
    for (int i = 0; i < frames; ++i) EXPECT_TRUE(chase.step({0, 0, true}));
    const double stored = stored_energy(chase.frame(), chase.sight().player.id), work = chase.frame().ledger.work;
    EXPECT_TRUE(chase.step({}));
    EXPECT_NEAR(chase.frame().ledger.work, work, 0.03 * stored + 0.2) << "letting go must add no energy";
    return chase.sight().player.velocity.x;
}

TEST(Dash, GivesWhatTheSpringsHoldAndALongerSquashGivesMore) {
    for (const std::string& player : {triangle, std::string("shape = 'box', size = [0.7, 0.7]"),
                                      std::string("shape = 'triangle', size = 1.4, stiffness = 900")}) {
        SCOPED_TRACE(player);
        const Arena arena = room_with(player);
        EXPECT_LT(dash_after(arena, 6), 0.5 * dash_after(arena, 20));
        EXPECT_LT(dash_after(arena, 20), 0.75 * dash_after(arena, 40));
        EXPECT_NEAR(dash_after(arena, 120), dash_speed, 0.2 * dash_speed);
    }
}

TEST(Dash, ATapDoesNotTurnItRound) {
    Chase chase(room_with(triangle), 1, Mode::hunt);
    for (int i = 0; i < 40; ++i) ASSERT_TRUE(chase.step({-1, 0}));
    for (const bool held : {true, true, false}) ASSERT_TRUE(chase.step({1, 0, held}));
    EXPECT_LT(chase.sight().player.velocity.x, -3);
}

TEST(Dash, ADiscIsGivenSprings) {
    EXPECT_GT(dash_after(room_with("shape = 'disc', radius = 0.4"), 40), 0.6 * dash_speed);
}

TEST(Dash, IsBetterOffAWall) {
    EXPECT_GT(dash_after(room_with(triangle, {-7.5, 0}), 24), 1.2 * dash_after(room_with(triangle), 24));
}

double median_points(const std::function<Bot(const Chase&)>& make) {
    const Arena arena = *load_arena("classic");
    std::vector<double> points;
    for (std::uint64_t seed = 1; seed <= 7; ++seed) {
        Chase chase(arena, seed, Mode::hunt);
        EXPECT_TRUE(play_out(chase, make(chase)));
        EXPECT_LT(chase.sight().time, 300);
        points.push_back(chase.score());
    }
    std::ranges::sort(points);
    return points[points.size() / 2];
}

TEST(Hunt, DaringPaysAndNeitherLazinessNorASpammedDashDoes) {
    const auto named = [](const char* name) { return [name](const Chase& chase) { return *make_bot(name, chase); }; };
    const double dodging = median_points(named("dodge")), hunting = median_points(named("hunter"));
    EXPECT_GT(hunting, 2 * dodging);
    EXPECT_LT(median_points(named("circle")), dodging / 2);
    for (const int period : {8, 30}) {
        const auto spammer = [period](const Chase& chase) -> Bot {
            return [&chase, period, bot = dodger(chase, 0.2)](const Sight& sight) {
                const Keys keys = bot(sight);
                return Keys{keys.x, keys.y, static_cast<int>(chase.keys().size()) % period < period / 2};
            };
        };
        EXPECT_LT(median_points(spammer), dodging) << period;
    }
}

TEST(Hunt, EachBreedIsAnnouncedAndMetAloneAndItsCommandsAloneRepeatTheRun) {
    std::set<Breed> ever_met;
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        Chase chase(*load_arena("classic"), seed, Mode::hunt);
        session::Session bare(chase.scene());
        const Bot bot = hunter(chase, 0.1);
        std::set<Breed> met{Breed::spike, Breed::saw};
        double warned = 0;
        while (!chase.over()) {
            ASSERT_TRUE(chase.step(bot(chase.sight())));
            ASSERT_TRUE(bare.apply(chase.commands()) && bare.step());
            const Sight& sight = chase.sight();
            for (const Event& event : chase.events()) {
                if (event.kind == Event::Kind::warning) warned = sight.time;
                if (event.kind != Event::Kind::arrival) continue;
                EXPECT_GT(sight.time - warned, 1.4);
                if (!met.insert(event.breed).second) continue;
                EXPECT_EQ(sight.standing.newcomer, event.breed);
                EXPECT_EQ(std::ssize(sight.chasers) - std::ranges::count(sight.chasers, Breed::saw, &Threat::breed), 1);
            }
        }
        EXPECT_EQ(state_hash(bare.frame()), state_hash(chase.frame()));
        ever_met.merge(met);
    }
    EXPECT_EQ(ever_met.size(), 6U);
}

TEST(Hazards, EndARunInEitherMode) {
    Arena arena = room_with(triangle);
    arena.scene =
        scene_from(formats::write_toml(arena.scene) + "\n[[solid]]\nname = 'spikes'\nshape = 'box'\nat = [-3, 0]");
    arena.scene.put(scene::Item(arena.scene.single(scene::Kind::game)).set(key::hazards, scene::Value::List{"spikes"}));
    for (const Mode mode : {Mode::survive, Mode::hunt}) {
        Chase chase(arena, 1, mode);
        ASSERT_TRUE(play_out(chase, repeater(std::vector<Keys>(100, {-1, 0}))));
        EXPECT_LT(chase.sight().time, 1);
        EXPECT_NEAR(chase.sight().player.at.x, -2.1, 0.4);
    }
}

TEST(Trials, ATimeLimitIsNoFinish) {
    Chase chase(*make_arena("", scene_from("game.chasers = []\nbody = [{name = 'player', shape = 'box'}]\nevent = "
                                           "[{time = 1, finish = 'Too slow'}]")),
                1);
    ASSERT_TRUE(play_out(chase, repeater({})));
    EXPECT_LT(chase.sight().time, 1.1);
    EXPECT_FALSE(chase.counts());
}

TEST(Trials, TheDriverWinsAMedalButNotTheLast) {
    for (const char* name : {"hills", "quarry", "ford"}) {
        Chase chase(*load_arena(name), 1);
        ASSERT_TRUE(play_out(chase, driver()));
        EXPECT_TRUE(chase.counts()) << name;
        EXPECT_LT(chase.score(), chase.rules().medals.front()) << name;
        EXPECT_GT(chase.score(), chase.rules().medals.back()) << name;
    }
}

}  // namespace
}  // namespace wobble::game
