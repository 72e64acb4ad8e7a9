#include <gmock/gmock.h>

#include <game/play_out.hpp>
#include <wobble/formats/scene_file.hpp>
#include <wobble/game/bots/bots.hpp>
#include <wobble/scene/paths.hpp>

namespace wobble::game {
namespace {

using testing::HasSubstr;
using MakeBot = std::function<Bot(const Chase&)>;

Arena arena_with(const std::string& name, std::initializer_list<const char*> assignments = {}) {
    Arena arena = *load_arena(name);
    for (const char* assignment : assignments) EXPECT_TRUE(scene::assign(arena.scene, assignment)) << assignment;
    return arena;
}

Arena harmless_arena() { return arena_with("classic", {"game.chaser_force=0", "game.lunge_speed=0"}); }

MakeBot named(const char* name) {
    return [name](const Chase& chase) { return *make_bot(name, chase); };
}

double median_score(const Arena& arena, const MakeBot& make, int seeds) {
    std::vector<double> scores;
    for (int seed = 1; seed <= seeds; ++seed) {
        Chase chase(arena, seed);
        EXPECT_TRUE(play_out(chase, make(chase)));
        scores.push_back(chase.score());
    }
    std::sort(scores.begin(), scores.end());
    return scores[scores.size() / 2];
}

void hold(Chase& chase, Keys keys, int frames) {
    for (int i = 0; i < frames; ++i) ASSERT_TRUE(chase.step(keys));
}

// How far the body reaches along a direction, over how far it reaches across it, by second moments.
double elongation(const Mover& body, Vec2d along) {
    double lengthwise = 0, crosswise = 0;
    for (const Vec2d corner : body.corners) {
        lengthwise += std::pow(dot(corner - body.at, along), 2);
        crosswise += std::pow(cross(corner - body.at, along), 2);
    }
    return std::sqrt(lengthwise / crosswise);
}

int count(const Chase& chase, Event::Kind kind) {
    return static_cast<int>(
        std::count_if(chase.events().begin(), chase.events().end(), [&](auto& e) { return e.kind == kind; }));
}

TEST(Keys, ReadBackFromTheirText) {
    Random random;
    std::vector<Keys> frames;
    for (int run = 0; run < 200; ++run) {
        const Keys keys = all_keys[random.integer(0, 8)];
        frames.insert(frames.end(), random.integer(1, 30), keys);
    }
    EXPECT_EQ(decode_keys(encode(frames), frames.size()), frames);
    EXPECT_EQ(encode(std::vector<Keys>{{}, {}, {1, 0}, {-1, 1}}), "s2d1q1");
    EXPECT_FALSE(decode_keys(encode(frames), frames.size() - 1));
    for (const char* damaged : {"s", "5", "s-1", "p4", "s2 d1"}) EXPECT_FALSE(decode_keys(damaged, 100)) << damaged;
}

TEST(Keys, ATapBetweenTwoFramesCountsOnce) {
    KeyLatch latch;
    latch.see({.left = true});
    latch.see({.up = true});
    EXPECT_EQ(latch.take(), (Keys{-1, 1}));
    EXPECT_EQ(latch.take(), (Keys{0, 1}));
    latch.see({.up = true});
    latch.see({});
    EXPECT_EQ(latch.take(), Keys{});
}

TEST(Player, NearsForceOverDragWhicheverWayItRunsAndStretches) {
    for (const Keys keys : {Keys{1, 0}, Keys{-1, 1}, Keys{0, -1}}) {
        Chase chase(harmless_arena(), 1);
        hold(chase, keys, 36);
        const Mover& player = chase.sight().player;
        const Rules& rules = chase.rules();
        const double speed = rules.player_force / player.mass / rules.drag * (1 - std::exp(-rules.drag * 0.6));
        EXPECT_NEAR(dot(player.velocity, keys.direction()), speed, 0.01 * speed);
        EXPECT_NEAR(cross(player.velocity, keys.direction()), 0, 0.01);
        EXPECT_GT(elongation(player, keys.direction()), 1.3);
    }
}

TEST(Player, SquashesOnAWallAndSpringsOff) {
    Chase chase(harmless_arena(), 1);
    while (count(chase, Event::Kind::bump) == 0 && chase.score() < 3) ASSERT_TRUE(chase.step({1, 0}));
    double flattest = 1, rebound = 0;
    for (int i = 0; i < 30; ++i) {
        ASSERT_TRUE(chase.step({}));
        flattest = std::min(flattest, elongation(chase.sight().player, {1, 0}));
        rebound = std::max(rebound, -chase.sight().player.velocity.x);
    }
    EXPECT_LT(flattest, 0.8);
    EXPECT_GT(rebound, 1.5);
}

TEST(Chaser, CrouchesForTheStatedTimeAndLungesAlongTheAimItShowed) {
    Chase chase(arena_with("classic"), 3);
    const auto chaser = [&] { return chase.sight().chasers[0]; };
    const Bot bot = *make_bot("dodge", chase);
    while (chaser().mood != Mood::crouching && !chase.over()) ASSERT_TRUE(chase.step(bot(chase.sight())));
    const double start = chase.sight().time;
    Threat crouched;
    while (chaser().mood == Mood::crouching && !chase.over()) {
        crouched = chaser();
        ASSERT_TRUE(chase.step(bot(chase.sight())));
    }
    EXPECT_NEAR(chase.sight().time - start, chase.rules().crouch_time / chase.rules().growth(start), 0.03);
    EXPECT_LT(elongation(crouched.body, crouched.aim), 0.7);
    EXPECT_LT(distance(chaser().body.velocity, crouched.aim * chase.rules().lunge_speed), 0.2);
}

TEST(Chase, EndsAtTheFirstTouchAndNotBefore) {
    const Arena arena = arena_with("classic");
    for (int seed = 1; seed <= 6; ++seed) {
        Chase chase(arena, seed);
        const Bot bot = *make_bot(seed % 2 ? "idle" : "circle", chase);
        while (!chase.over()) {
            ASSERT_TRUE(chase.step(bot(chase.sight())));
            const auto& touches = chase.frame().touches;
            ASSERT_EQ(chase.over(), std::any_of(touches.begin(), touches.end(),
                                                [](auto& t) { return t.other != physics::BodyId::none; }));
        }
        EXPECT_LT(gap_between(chase.sight().player, chase.sight().chasers[0].body).width, 0.25);
        EXPECT_NEAR(chase.score(), chase.frame().time, 0.0051);
        const double score = chase.score();
        hold(chase, {1, 0}, 10);
        EXPECT_EQ(chase.score(), score);
    }
}

TEST(Chase, ItsCommandsAloneRepeatItOnABareSession) {
    Chase chase(arena_with("swarm", {"game.swarm_interval=2"}), 5);
    session::Session bare(chase.scene());
    const Bot bot = *make_bot("dodge", chase);
    while (!chase.over() && chase.score() < 6) {
        ASSERT_TRUE(chase.step(bot(chase.sight())));
        for (const scene::Command& command : chase.commands()) ASSERT_TRUE(bare.apply(command));
        ASSERT_TRUE(bare.step());
    }
    EXPECT_GT(chase.sight().chasers.size(), 1);
    EXPECT_EQ(state_hash(bare.frame()), state_hash(chase.frame()));
}

TEST(Chase, NoChaserArrivesUnannouncedOrNearThePlayer) {
    // The player heads for each warning, to stand where the chaser is due.
    Chase chase(arena_with("swarm", {"game.swarm_interval=2", "game.chaser_force=0", "game.lunge_speed=0"}), 2);
    double warned_at = -1;
    int arrivals = 0, held_back = 0;
    while (!chase.over() && chase.score() < 20) {
        const Sight& sight = chase.sight();
        const bool blocking = sight.arrival && sight.time < warned_at + 3;
        ASSERT_TRUE(chase.step(keys_toward((blocking ? sight.arrival->at * 0.75 : Vec2d{}) - sight.player.at)));
        if (count(chase, Event::Kind::warning) > 0) warned_at = sight.time;
        held_back += sight.arrival && sight.arrival->progress == 1;
        if (count(chase, Event::Kind::arrival) == 0) continue;
        ++arrivals;
        EXPECT_GE(sight.time - warned_at, 1.49);
        EXPECT_GT(distance(sight.chasers.back().body.at, sight.player.at), 2.8);
    }
    EXPECT_GE(arrivals, 3);
    EXPECT_GT(held_back, 30);
}

TEST(Chase, APillarDazesALungingChaserAndANearMissIsReported) {
    int dazes = 0, misses = 0;
    for (int seed = 1; seed <= 10 && (dazes == 0 || misses == 0); ++seed) {
        Chase chase(arena_with("pillars"), seed);
        const Bot bot = *make_bot("dodge", chase);
        while (!chase.over()) {
            ASSERT_TRUE(chase.step(bot(chase.sight())));
            const Threat& chaser = chase.sight().chasers[0];
            if (count(chase, Event::Kind::daze) > 0) {
                ++dazes;
                EXPECT_EQ(chaser.mood, Mood::dazed);
                EXPECT_LT(chase.room().clearance(chaser.body.at), 1);
            }
            if (count(chase, Event::Kind::near_miss) > 0) {
                ++misses;
                EXPECT_LT(gap_between(chaser.body, chase.sight().player).width, 1);
            }
        }
    }
    EXPECT_GT(dazes, 0);
    EXPECT_GT(misses, 0);
}

TEST(Chase, PracticeChangesActAtOnce) {
    const auto stretch_at = [](double stiffness) {
        Chase chase(harmless_arena(), 1);
        EXPECT_TRUE(chase.tune("player.stiffness", stiffness));
        hold(chase, {1, 0}, 45);
        return elongation(chase.sight().player, {1, 0});
    };
    EXPECT_GT(stretch_at(60), 1.6);
    EXPECT_LT(stretch_at(3000), 1.1);

    Chase chase(harmless_arena(), 1);
    ASSERT_TRUE(chase.tune("game.chaser_force", 40));
    ASSERT_TRUE(play_out(chase, repeater({})));
    EXPECT_LT(chase.score(), 3);
}

TEST(Bots, SkillPaysAndLazinessDoesNot) {
    const Arena arena = arena_with("classic");
    const double dodge = median_score(arena, named("dodge"), 7);
    EXPECT_GT(dodge, 30);
    EXPECT_LT(median_score(arena, named("idle"), 3), 5);
    EXPECT_LT(median_score(arena, named("circle"), 7), dodge / 2);
    EXPECT_LT(median_score(
                  arena,
                  [](const Chase& c) {
                      return lap_runner(c, {{1.3, 1.3}, 0, 0.3});
                  },
                  7),
              dodge / 2);
    EXPECT_LT(median_score(
                  arena, [](const Chase&) { return [](const Sight&) {
                                                return Keys{1, 1};
                                            }; }, 3),
              8);
}

TEST(Bots, SkillPaysInASwarmToo) {
    const Arena arena = arena_with("swarm");
    EXPECT_GT(median_score(arena, named("dodge"), 7), 2 * median_score(arena, named("circle"), 7));
}

TEST(Bots, TheDodgerCannotAnswerWhatItHasNotYetSeen) {
    Chase chase(arena_with("classic"), 1);
    const Bot truthful = *make_bot("dodge", chase), misled = *make_bot("dodge", chase);
    int first_difference = -1;
    for (int frame = 0; frame < 120 && first_difference < 0; ++frame) {
        Sight altered = chase.sight();
        if (frame >= 60) altered.chasers[0].body.at = altered.player.at + altered.player.velocity * 0.3 + Vec2d{0.9, 0};
        const Keys keys = truthful(chase.sight());
        if (misled(altered) != keys) first_difference = frame;
        ASSERT_TRUE(chase.step(keys));
    }
    EXPECT_GE(first_difference, 60 + 12);
}

TEST(Arenas, StandingStillLosesEverywhereButNotAtOnce) {
    for (const char* name : {"classic", "blobs", "elastic", "pillars", "swarm"}) {
        const double idle = median_score(arena_with(name), named("idle"), 3);
        EXPECT_GT(idle, 2) << name;
        EXPECT_LT(idle, 10) << name;
    }
}

Result<Arena> arena_from(const std::string& text) {
    const std::string cast =
        "[[body]]\nname = 'player'\nshape = 'triangle'\n[[body]]\nname = 'chaser'\nshape = 'triangle'\nat = [6, 0]\n";
    return make_arena("mine", *formats::read_toml(text + cast, "mine.toml"));
}

TEST(Arenas, AChaserFindsItsWayIntoAPocketThatFacesAway) {
    const auto arena = arena_from(
        "[game]\nlunge_speed = 0\nchaser_force = 8\n[world]\ngravity = [0, 0]\ndrag = 4\n[[solid]]\nshape = 'polygon'\n"
        "points = [[-2, -2], [2, -2], [2, 2], [-2, 2], [-2, 1.5], [1.5, 1.5], [1.5, -1.5], [-2, -1.5]]\n");
    ASSERT_TRUE(arena);
    Chase chase(*arena, 1);
    EXPECT_EQ(chase.room().walls().low, (Vec2d{-8, -4.5}));  // it had none
    EXPECT_NEAR(chase.room().clearance({0.5, 0}), 1, 0.02);
    while (!chase.over() && chase.score() < 15) ASSERT_TRUE(chase.step({}));
    EXPECT_TRUE(chase.over());
}

TEST(Arenas, WhatCannotBePlayedIsRefusedWithItsCause) {
    EXPECT_THAT(arena_from("").error().message(), HasSubstr("no [game]"));
    EXPECT_THAT(arena_from("[game]\nchasers = []\n").error().message(), HasSubstr("mine.toml:1: an arena needs"));
    EXPECT_THAT(arena_from("[game]\nchasers = ['player']\n").error().message(), HasSubstr("named twice"));
    EXPECT_THAT(load_arena("pilars").error().message(), HasSubstr("did you mean 'pillars'"));
}

}  // namespace
}  // namespace wobble::game
