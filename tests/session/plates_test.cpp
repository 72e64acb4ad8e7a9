#include "parts.hpp"

namespace wobble::session {
namespace {

// Free for 1 m, 0.1 m deep and 0.01 m thick.
std::string cantilever(std::string_view keys, double gravity = g) {
    return fmt::format(R"(world = {{ gravity = [0, {}] }}
body = [{{name="b", shape="box", size=[1.1,0.1], at=[0.45,0], pinned={{within=[[-1,-1],[-0.45,1]]}}, {}}}]
)",
                       -gravity, keys);
}
constexpr double second_moment = 0.01 * 0.1 * 0.1 * 0.1 / 12;

TEST(Plates, SagAsBeamTheorySaysWhateverTheMesh) {
    for (const auto& [young, spacing] : {std::pair{1e8, 0.1}, {1e8, 0.05}, {1e8, 0.025}, {1e10, 0.05}}) {
        Trial trial(cantilever(
            fmt::format("young={}, spacing={}, mass=1.1, settle={}", young, spacing, std::sqrt(young) / 200)));
        const double shear = g * 2.6 / (2 * young * 1e-3 * 5 / 6);  // Timoshenko's term
        EXPECT_THAT(trial.run(1)["-0.05 - b:1.y"],
                    Within(spacing < 0.1 ? 0.015 : 0.03, g / (8 * young * second_moment) + shear))
            << spacing;
        EXPECT_THAT(trial["b.pin_force_y"], Within(1e-3, 1.1 * g));
    }
}

TEST(Plates, RingAtTheirFirstFrequencyAndKeepTheirEnergy) {
    Trial trial(cantilever("young=2e7, spacing=0.05, mass=1.1", 0.5));
    const double omega = 3.516 * std::sqrt(2e7 * second_moment);
    EXPECT_THAT(trial.period("b.vy", 4), Within(0.015, 2 * pi / omega));
    EXPECT_LT(std::abs(trial["world.drift"]), 0.02 * trial.most("world.elastic", 1));
}

TEST(Plates, StretchAndNarrowByHookeAndPoisson) {
    for (const double poisson : {0.0, 0.3, 0.49}) {
        Trial trial(
            weightless +
            fmt::format(
                R"(body = [{{name="b", shape="box", size=[1,0.4], spacing=0.1, young=1e6, poisson={}, mass=1, settle=60}}]
solid = [{{shape="box", at=[-1,0], friction=0}}, {{shape="box", at=[1,0], friction=0, path=[[0,0,0],[0.2,-0.005,0]]}}])",
                poisson));
        EXPECT_NEAR(trial.run(1)["(b:3.y - b:0.y) / 0.4 - 1"], poisson * 0.005, 5e-5);
        EXPECT_THAT(trial["b.stress"], Within(0.02, 1e6 * 0.005));
    }
}

std::string pressed(std::string_view keys, double left) {
    return on_floor +
           fmt::format(
               R"(body = [{{name="b", shape="box", size=[0.8,0.4], at=[0,0.2], spacing=0.1, mass=1, young=1e5, settle=10, {0}}}]
solid = [{{shape="box", size=[6,1], at=[0,0.9], path=[[0,0,0],[0.5,0,{1}],[0.7,0,{1}],[1.2,0,0.5]]}}])",
               keys, left - 0.4);
}

TEST(Plates, SurviveBeingCrushedFlat) {
    Trial trial(pressed("poisson=0.3", 0.02));
    EXPECT_THAT(trial.run(4)["b.area"], Within(0.01, 0.32));
    EXPECT_EQ(trial["world.inverted"], 0);
    EXPECT_LT(trial["world.elastic"], 0.02);
}

TEST(Plates, DentPastTheirYieldStrain) {
    const auto height = [](double left) {
        return Trial(pressed("yield_strain=0.05, friction=0", left)).run(3)["b:3.y"];
    };
    const double sag = g / 2 * 0.4 / (1e5 * 0.8 * 0.01);
    EXPECT_NEAR(height(0.39), 0.4 - sag, 1e-3);
    EXPECT_NEAR(height(0.3), 0.3 + 0.05 * 0.4, 0.01);
}

TEST(Plates, BreakWhereTheyBendMostAndKeepTheirMass) {
    const double strain = g / 2 * 0.05 / (1e7 * second_moment);  // at the root, at rest
    const auto pieces = [](double breaks) {
        Trial trial(cantilever(fmt::format("young=1e7, mass=1.1, spacing=0.05, settle=40, break_strain={}", breaks)));
        const scene::Frame frame = trial.run(1).session.frame();
        double mass = 0;
        for (const float own : frame.topology->masses) mass += own;
        EXPECT_THAT(mass, Within(1e-5, 1.1));
        return frame.bodies.size();
    };
    EXPECT_EQ(pieces(1.5 * strain), 1);
    EXPECT_GE(pieces(0.6 * strain), 2);
}

TEST(Plates, EachHandbookMaterialRestsOnTheFloor) {
    for (const scene::Item& material : scene::handbook_materials()) {
        Trial trial(
            on_floor +
            fmt::format(
                R"(body = [{{name="b", shape="box", size=[0.1,0.05], at=[0,0.03], spacing=0.025, material="{}"}}])",
                material.name));
        const double weight = material[scene::key::volume_density].number() * 0.1 * 0.05 * 0.01 * g;
        EXPECT_THAT(trial.run(2)["b.normal_force"], Within(0.02, weight)) << material.name;
    }
}

}  // namespace
}  // namespace wobble::session
