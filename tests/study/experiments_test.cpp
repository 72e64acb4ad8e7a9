#include <gmock/gmock.h>

#include <complex>
#include <numbers>

#include <wobble/formats/scene_file.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/study/check.hpp>
#include <wobble/study/sweep.hpp>

// Each bundled experiment against its textbook result, measured as a student would: by a sweep.
namespace wobble::study {
namespace {

constexpr double g = 9.81, tau = 2 * std::numbers::pi, radian = tau / 360;

using Numbers = std::vector<double>;

scene::Scene experiment(const std::string& name, const std::vector<std::string>& settings = {}) {
    scene::Scene scene = formats::load_scene(name)->scene;
    for (const std::string& setting : settings) EXPECT_TRUE(assign(scene, setting)) << setting;
    return scene;
}

// A row's varied values, and then its measures.
std::vector<Numbers> swept(const scene::Scene& scene, const SweepRequest& request) {
    Progress progress;
    const Result<SweepResult> result = sweep(scene, request, progress, 2).finish();
    EXPECT_TRUE(result) << result.error().cause;
    std::vector<Numbers> rows;
    for (const SweepRow& row : result->rows) {
        EXPECT_EQ(row.error, "");
        Numbers& numbers = rows.emplace_back();
        for (const scene::Value& value : row.values) numbers.push_back(value.number());
        for (const std::optional<double>& value : row.measures) numbers.push_back(value.value_or(std::nan("")));
    }
    EXPECT_FALSE(rows.empty());
    return rows;
}

MATCHER_P2(Within, share, exact, "") { return std::abs(arg - exact) <= share * std::abs(exact); }

TEST(Experiments, EachHasAQuestionProbesAndSliders) {
    int count = 0;
    for (const formats::BundledScene& bundled : formats::bundled_scenes()) {
        if (bundled.folder != "experiments") continue;
        ++count;
        const scene::Scene scene = experiment(bundled.name);
        EXPECT_THAT(scene.single(scene::Kind::scene)[scene::key::about].text(), testing::HasSubstr("?"))
            << bundled.name;
        EXPECT_FALSE(scene.probes().empty() || scene.sliders().empty()) << bundled.name;
    }
    EXPECT_GE(count, 14);
}

TEST(Experiments, HookesLaw) {
    const SweepRequest request{{"bob.mass=0.2:1:3"}, {"final:spring.length", "final:spring.force"}, 10};
    for (const Numbers& row : swept(experiment("hookes-law"), request)) {
        EXPECT_THAT(row[1] - 0.8, Within(1e-3, row[0] * g / 20));
        EXPECT_THAT(row[2], Within(1e-3, row[0] * g));
    }
}

TEST(Experiments, SeriesAndParallel) {
    const SweepRequest request{{"coil.stiffness=40,90"}, {"final:single.y", "final:series.y", "final:parallel.y"}, 12};
    for (const Numbers& row : swept(experiment("series-and-parallel"), request)) {
        const double sag = -g / row[0];
        EXPECT_THAT(row[1], Within(1e-3, sag));
        EXPECT_THAT(row[2], Within(1e-3, 2.01 * sag));  // the upper spring also holds the 10 g link
        EXPECT_THAT(row[3], Within(1e-3, sag / 2));
    }
}

TEST(Experiments, PeriodAgainstMass) {
    for (const Numbers& row : swept(experiment("mass-on-a-spring"), {{"bob.mass=0.5,1,4"}, {"period:bob.y"}, 10}))
        EXPECT_THAT(row[1], Within(1e-4, tau * std::sqrt(row[0] / 40)));
}

TEST(Experiments, DampingRegimes) {
    const SweepRequest request{{},
                               {"damping_ratio:under.y", "damping_ratio:critical.y", "damping_ratio:over.y",
                                "settle_time:under.y", "settle_time:critical.y", "settle_time:over.y"},
                               20};
    const Numbers row = swept(experiment("damping"), request).front();
    EXPECT_THAT(row[0], Within(0.005, 0.1));
    EXPECT_THAT(row[1], Within(0.01, 1));
    EXPECT_THAT(row[2], Within(0.02, 3));
    EXPECT_THAT(row[4], Within(0.01, 5.834 / 5));  // (1 + x) exp(-x) is 2% at x = 5.834
    EXPECT_LT(row[4], std::min(row[3], row[5]));
}

TEST(Experiments, Resonance) {
    const SweepRequest request{
        {"spring.drive.frequency=0.5,1,1.5"}, {"amplitude:spring.length", "phase:spring.length"}, 40, 30};
    for (const Numbers& row : swept(experiment("resonance"), request)) {
        const double w = tau * row[0];
        const std::complex<double> response = 40 * 0.03 / std::complex(40 - w * w, 0.6 * w);
        EXPECT_THAT(row[1], Within(0.005, std::abs(response)));
        EXPECT_NEAR(row[2], -std::arg(response) / radian, 0.5);
    }
}

TEST(Experiments, PendulumAtLargeAngles) {
    const SweepRequest request{{"rod.angle=5,60,120,160"}, {"period:rod.angle", "period:bob.x"}, 20};
    for (const Numbers& row : swept(experiment("pendulum"), request)) {
        const double exact = 4 * std::sqrt(1 / g) * std::comp_ellint_1(std::sin(row[0] * radian / 2));
        EXPECT_THAT(row[1], Within(3e-4, exact)) << row[0];
        EXPECT_THAT(row[2], Within(3e-4, exact)) << row[0];
    }
}

TEST(Experiments, CoupledPendulums) {
    const auto rows = swept(experiment("coupled-pendulums"),
                            {{"left_rod.angle+right_rod.angle=1/1,1/-1"}, {"period:left_rod.angle"}, 20});
    EXPECT_THAT(rows[0][2], Within(2e-4, tau / std::sqrt(g)));
    EXPECT_THAT(rows[1][2], Within(2e-4, tau / std::sqrt(g + 3)));
    // Half a beat on, the first bob has all but stopped.
    const double handed_over = tau / 2 / (std::sqrt(g + 3) - std::sqrt(g));
    const SweepRequest request{{}, {"rms:left.vx", "rms:right.vx"}, handed_over + 0.5, handed_over - 0.5};
    const Numbers swings = swept(experiment("coupled-pendulums", {"left_rod.angle=2"}), request).front();
    EXPECT_LT(swings[0], 0.15 * swings[1]);
}

TEST(Experiments, DoublePendulum) {
    const scene::Scene scene = experiment("double-pendulum");
    const auto rows =
        swept(scene, {{"upper.angle+lower.angle=1/1.41421356,1/-1.41421356"}, {"period:upper.angle"}, 20});
    EXPECT_THAT(rows[0][2], Within(5e-4, tau / std::sqrt((2 - std::sqrt(2)) * g)));
    EXPECT_THAT(rows[1][2], Within(1e-3, tau / std::sqrt((2 + std::sqrt(2)) * g)));
    const Numbers wild = swept(scene, {{}, {"amplitude:world.energy", "max:world.kinetic"}, 30}).front();
    EXPECT_LT(wild[0], 0.005 * wild[1]);
    Progress progress;
    EXPECT_FALSE(check(scene, {}, 30, progress, 2).finish()->converged());
}

TEST(Experiments, StandingWaves) {
    const SweepRequest request{
        {"string.drive.frequency=1,1.5,2"}, {"amplitude:string:10.y", "amplitude:string:20.y"}, 30, 26};
    for (const Numbers& row : swept(experiment("standing-waves", {"string.drive.amplitude.y=0.002"}), request)) {
        // A string of length 4 that is shaken at x = 0, with drag: y = a sin(k (4 - x)) / sin(4 k).
        const double w = tau * row[0];
        const std::complex<double> k = std::sqrt(std::complex(w * w, -0.5 * w)) / 8.0;
        for (const int x : {1, 2})
            EXPECT_THAT(row[x], Within(0.03, 0.002 * std::abs(std::sin(k * (4.0 - x)) / std::sin(4.0 * k)))) << row[0];
    }
}

TEST(Experiments, FrictionOnASlope) {
    const SweepRequest request{
        {"ramp.angle+block.angle=-26,-30,-40"}, {"slope:block.speed", "mean:block.normal_force"}, 1.2, 0.2};
    for (const Numbers& row : swept(experiment("slope"), request)) {
        const double angle = -row[0] * radian;
        EXPECT_NEAR(row[2], std::tan(angle) < 0.5 ? 0 : g * (std::sin(angle) - 0.45 * std::cos(angle)), 0.01);
        EXPECT_THAT(row[3], Within(0.005, 2 * g * std::cos(angle)));
    }
}

TEST(Experiments, AtwoodsMachine) {
    const SweepRequest request{{"heavy.mass=0.21,0.3"}, {"slope:light.vy", "final:string.force"}, 1};
    for (const Numbers& row : swept(experiment("atwood"), request)) {
        EXPECT_THAT(row[1], Within(1e-3, g * (row[0] - 0.19) / (row[0] + 0.19)));
        EXPECT_THAT(row[2], Within(2e-3, 2 * g * row[0] * 0.19 / (row[0] + 0.19)));
    }
}

TEST(Experiments, ProjectileRange) {
    const SweepRequest request{{"ball.velocity.angle=15:75:5"}, {"final:ball.x", "final:time"}, 5, 0, "ball.y<0"};
    for (const Numbers& row : swept(experiment("projectile"), request)) {
        EXPECT_THAT(row[1], Within(2e-3, 89 * std::sin(2 * row[0] * radian) / g));
        EXPECT_THAT(row[2], Within(2e-3, 2 * std::sqrt(89) * std::sin(row[0] * radian) / g));
    }
}

TEST(Experiments, CollisionsAndMomentum) {
    const SweepRequest request{
        {"puck.bounce=0,0.5,1"}, {"final:striker.vx", "final:target.vx", "final:world.momentum_x"}, 2.5};
    for (const Numbers& row : swept(experiment("collisions"), request)) {
        EXPECT_NEAR(row[2] - row[1], 1.5 * row[0], 0.01);
        EXPECT_THAT(row[3], Within(1e-4, 1.5));
    }
}

TEST(Experiments, SqueezingABlob) {
    const double rest_area = 16 * 0.25 * std::sin(tau / 32);
    const SweepRequest request{
        {"lid.mass=2,5"},
        {"mean:blob.area", "mean:blob:0.x", "mean:blob:16.x", "mean:blob.tension", "mean:lid.normal_force"},
        10,
        8};
    for (const Numbers& row : swept(experiment("blob-under-load"), request)) {
        const double pressure = 400 * (rest_area - row[1]) / rest_area, half_blob = 0.1;
        EXPECT_THAT(pressure * (row[2] - row[3]) - 2 * row[4], Within(0.04, (row[0] + half_blob) * g));
        EXPECT_THAT(row[5], Within(0.01, row[0] * g));
    }
}

}  // namespace
}  // namespace wobble::study
