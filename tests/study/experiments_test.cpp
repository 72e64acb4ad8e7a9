#include <gmock/gmock.h>

#include <complex>
#include <numbers>

#include <wobble/formats/scene_file.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/study/check.hpp>
#include <wobble/study/fit.hpp>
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
    EXPECT_GE(count, 26);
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

TEST(Experiments, RollingRace) {
    const SweepRequest request{{"disc.mass=0.1,7"}, {"slope:sphere.speed", "slope:disc.speed", "slope:hoop.speed"}, 2};
    for (const Numbers& row : swept(experiment("rolling-race"), request)) {
        EXPECT_THAT(row[1], Within(1e-3, g * std::sin(10 * radian) / 1.4));
        EXPECT_THAT(row[2], Within(1e-3, g * std::sin(10 * radian) / 1.5));
        EXPECT_THAT(row[3], Within(1e-3, g * std::sin(10 * radian) / 2));
    }
}

TEST(Experiments, PulleyWithMass) {
    const SweepRequest request{
        {"wheel.mass=0.1,2"}, {"slope:light.vy", "final:string.force", "final:string.force_y"}, 1};
    for (const Numbers& row : swept(experiment("pulley-with-mass"), request)) {
        const double acceleration = g * 0.05 / (0.45 + row[0] / 2);
        EXPECT_THAT(row[1], Within(1e-3, acceleration));
        EXPECT_THAT(row[2], Within(1e-3, 0.25 * (g - acceleration)));
        EXPECT_THAT(row[3], Within(1e-3, 0.2 * (g + acceleration)));
    }
}

TEST(Experiments, PhysicalPendulum) {
    const SweepRequest request{{"pivot.at.y=0.1,0.29,0.5"}, {"period:pivot.angle"}, 10};
    for (const Numbers& row : swept(experiment("physical-pendulum", {"rule.velocity.x=0.02"}), request))
        EXPECT_THAT(row[1], Within(1e-3, tau * std::sqrt((1.0016 / 12 + row[0] * row[0]) / (g * row[0]))));
}

TEST(Experiments, TorsionPendulum) {
    const SweepRequest request{{"disc.spin=20,1500"}, {"period:wire.angle"}, 10};
    for (const Numbers& row : swept(experiment("torsion-pendulum"), request))
        EXPECT_THAT(row[1], Within(1e-3, tau * std::sqrt(0.02 / 0.3)));
}

double cantilever_sag(double young, double load) {
    const double rigidity = young * 0.02 * std::pow(0.03, 3) / 12, weight = 950 * 0.02 * 0.03 * g;
    return (load * g * std::pow(0.6, 3) / 3 + weight * std::pow(0.6, 4) / 8) / rigidity;
}

TEST(Experiments, Cantilever) {
    const SweepRequest request{{"beam.young=5e8,3e9"}, {"mean:beam:1.y"}, 3, 2};
    for (const Numbers& row : swept(experiment("cantilever", {"world.drag=15"}), request))
        EXPECT_THAT(-0.015 - row[1], Within(0.01, cantilever_sag(row[0], 0.2)));
}

TEST(Experiments, AFitFindsTheCantileversModulus) {
    std::string data = "t,y\n0,-0.015\n";
    for (const char* time : {"1", "1.05", "1.1", "1.15", "1.2"})
        data += std::string(time) + "," + std::to_string(-0.015 - cantilever_sag(9e8, 0.2)) + "\n";
    const formats::Table table = *formats::read_table(data, "sag.csv");
    Progress progress;
    const FitRequest request{{"y=beam:1.y"}, {"beam.young=5e8"}};

    const Result<FitResult> result =
        fit(experiment("cantilever", {"world.drag=25", "beam.spacing=0.03"}), table, request, progress, 2).finish();
    ASSERT_TRUE(result) << result.error().cause;
    EXPECT_THAT(result->values[0].estimate.value, Within(0.02, 9e8));
}

TEST(Experiments, TrussForces) {
    const SweepRequest request{
        {"load.mass=10,400"},
        {"final:AE.force", "final:AB.force", "final:BC.force", "final:A.pin_force", "final:roller.force"},
        0.5};
    for (const Numbers& row : swept(experiment("truss-forces"), request)) {
        const double weight = row[0] * g, root = std::sqrt(3.0);
        const Numbers shares{-4 / (3 * root), 2 / (3 * root), 1 / root, 2.0 / 3, 1.0 / 3};
        for (std::size_t i = 0; i < shares.size(); ++i) EXPECT_THAT(row[i + 1], Within(2e-3, shares[i] * weight));
    }
}

TEST(Experiments, NonlinearSpring) {
    const SweepRequest request{{"cart.at.x=0.1,0.4"}, {"period:cart.x"}, 15};
    for (const Numbers& row : swept(experiment("nonlinear-spring", {"constants.k=0"}), request))
        EXPECT_THAT(row[1], Within(1e-3, 7.4163 / (row[0] * 20)));
}

TEST(Experiments, TerminalVelocity) {
    const SweepRequest request{{"constants.c=0.002,0.01"}, {"final:one.speed", "final:four.speed"}, 0.5};
    for (const Numbers& row : swept(experiment("terminal-velocity"), request)) {
        const double terminal = std::sqrt(0.001 * g / row[0]);
        EXPECT_THAT(row[1], Within(1e-3, terminal * std::tanh(g * 0.5 / terminal)));
        EXPECT_THAT(row[2], Within(1e-3, 2 * terminal * std::tanh(g * 0.25 / terminal)));
    }
}

TEST(Experiments, BinaryStar) {
    const SweepRequest request{{"a.mass=2,5"}, {"period:b.x - a.x"}, 40};
    for (const Numbers& row : swept(experiment("binary-star"), request)) {
        const double pull = row[0] + 1, half_axis = 1 / (2 / 1.8 - 1.08 * 1.08 / pull);  // by vis viva
        EXPECT_THAT(row[1], Within(1e-3, tau * std::sqrt(std::pow(half_axis, 3) / pull)));
    }
}

TEST(Experiments, Archimedes) {
    const SweepRequest request{{"water.density=10,13"}, {"final:cork.y", "final:ice.y", "final:balance.force"}, 20};
    for (const Numbers& row : swept(experiment("archimedes"), request)) {
        EXPECT_NEAR(row[1], 0.25 * (0.5 - 2.4 / row[0]), 2e-4);
        EXPECT_NEAR(row[2], 0.25 * (0.5 - 9.2 / row[0]), 2e-4);
        EXPECT_THAT(row[3], Within(1e-3, (27 - row[0]) * g * tau / 2 * 0.15 * 0.15));
    }
}

TEST(Experiments, CartsThroughLightGates) {
    const SweepRequest request{
        {"first.mass=1,1.5"},
        {"final:0.201 / (before.left - before.entered)", "final:0.201 / (after.left - after.entered)"},
        8};
    for (const Numbers& row : swept(experiment("light-gates"), request)) {
        EXPECT_THAT(row[1], Within(1e-3, 0.6));
        EXPECT_THAT(row[2], Within(1e-3, 0.6 * 2 * row[0] / (row[0] + 1)));
    }
}

TEST(Experiments, Brachistochrone) {
    const SweepRequest request{
        {"world.gravity.y=-1.62,-9.81"}, {"final:cycloid_gate.entered", "final:straight_gate.entered"}, 4};
    for (const Numbers& row : swept(experiment("brachistochrone"), request)) {
        EXPECT_THAT(row[1], Within(0.01, tau / 2 * std::sqrt(0.5 / -row[0])));
        EXPECT_THAT(row[2], Within(2e-3, std::sqrt(2 * (1 + tau * tau / 16) / -row[0])));
    }
}

}  // namespace
}  // namespace wobble::study
