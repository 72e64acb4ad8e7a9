#include <gmock/gmock.h>

#include <wobble/geometry/random.hpp>
#include <wobble/study/least_squares.hpp>
#include <wobble/study/uncertainty.hpp>

namespace wobble::study {
namespace {

using Formula = std::function<double(const Vector& values, double t)>;

Model model_of(const Formula& formula) {
    return [formula](const Vector& values, double seconds) -> Task<Result<std::vector<Series>>> {
        Series series;
        for (int i = 0; i <= seconds * 60 + 2; ++i) series.add(i / 60.0, static_cast<float>(formula(values, i / 60.0)));
        co_return std::vector<Series>(1, series);
    };
}

// Each value of the noise keeps `memory` of the one before.
Series noisy(const std::function<double(double)>& truth, int rows, double sigma, double memory, Random& random) {
    Series series;
    double noise = sigma * random.normal();
    for (int i = 0; i < rows; ++i) {
        series.add(i / 30.0, truth(i / 30.0) + noise);
        noise = memory * noise + sigma * std::sqrt(1 - memory * memory) * random.normal();
    }
    return series;
}

Solution solved(const Problem& problem, int threads = 1) {
    Progress progress;
    return *solve(problem, progress, threads).finish();
}

// Stiffness over mass, decay rate, and starting place.
double swing(const Vector& v, double t) { return v[2] * std::exp(-v[1] * t) * std::cos(std::sqrt(v[0]) * t); }
double ramp(const Vector& v, double t) { return v[0] * t; }

TEST(LeastSquares, FindsAnOscillationFromFarAway) {
    Random random(1);
    const Series data = noisy([](double t) { return 0.4 + swing({60, 0.1, 0.2}, t); }, 600, 0.004, 0, random);
    for (const double factor : {1 / 25.0, 1 / 6.0, 0.5, 3.0, 10.0, 25.0}) {
        const Solution solution = solved({{{60 * factor, 0}, {0.5, 0}, {-0.05}}, {{data, true}}, model_of(swing)});
        EXPECT_NEAR(solution.unknowns[0].value, 60, 0.05) << factor;
        EXPECT_NEAR(solution.unknowns[1].value, 0.1, 0.003) << factor;
        EXPECT_NEAR(solution.channels[0].offset.value, 0.4, 1e-3) << factor;
    }
}

TEST(LeastSquares, LeavesAndReachesABound) {
    Random random(2);
    for (const auto& [start, truth] : {std::pair{0.0, 0.8}, {0.8, 0.0}}) {
        const Series data = noisy(
            [decay = truth](double t) {
                return swing({60, decay, 0.2}, t);
            },
            200, 0.001, 0, random);
        const Estimate decay = solved({{{50, 0}, {start, 0}, {0.2}}, {{data}}, model_of(swing)}).unknowns[1];
        EXPECT_GE(decay.value, 0);
        EXPECT_NEAR(decay.value, truth, 4 * decay.error.value());
        EXPECT_LT(decay.error.value(), 0.01);
    }
}

TEST(LeastSquares, GivesTheTextbookErrorForIndependentNoise) {
    Random random(3);
    const Series data = noisy([](double t) { return 1 + 2 * t; }, 400, 0.1, 0, random);
    const Solution solution = solved({{{1}}, {{data, true}}, model_of(ramp)});
    EXPECT_FALSE(follows_a_pattern(solution.channels[0].residuals));
    const double sigma = spread_of(solution.channels[0].residuals) * std::sqrt(400.0 / 398);
    EXPECT_NEAR(solution.unknowns[0].error.value() * spread_of(data.time) * std::sqrt(400) / sigma, 1, 1e-3);
}

// The textbook bar would be six times too small here.
TEST(LeastSquares, ErrorBarsMatchTheScatterUnderCorrelatedNoise) {
    Random random(4);
    Vector values, errors;
    for (int trial = 0; trial < 60; ++trial) {
        const Series data = noisy([](double t) { return 2 * t; }, 600, 0.1, 0.95, random);
        const Estimate slope = solved({{{1}}, {{data, true}}, model_of(ramp)}).unknowns[0];
        values.push_back(slope.value);
        errors.push_back(slope.error.value());
    }
    EXPECT_THAT(mean_of(errors) / spread_of(values), testing::AllOf(testing::Gt(0.7), testing::Lt(1.6)));
}

TEST(LeastSquares, HalvesOfADriftingSwingAgreeWithinAFewErrors) {
    Random random(5);
    std::vector<Estimate> halves;
    for (const double start : {0, 20}) {
        const auto chirp = [&](double t) {
            return 0.2 * std::cos(7.7 * (t + start) + 5e-4 * (t + start) * (t + start));
        };
        const auto sine = [](const Vector& v, double t) {
            return v[1] * std::cos(std::sqrt(v[0]) * t) + v[2] * std::sin(std::sqrt(v[0]) * t);
        };
        halves.push_back(
            solved({{{60, 0}, {0.1}, {0.1}}, {{noisy(chirp, 600, 5e-4, 0, random)}}, model_of(sine)}).unknowns[0]);
    }
    EXPECT_LT(std::abs(halves[0].value - halves[1].value), 3.5 * std::hypot(*halves[0].error, *halves[1].error));
}

TEST(LeastSquares, NamesWhatTheDataCannotDetermine) {
    Random random(6);
    const Series data = noisy([](double t) { return swing({60, 0.1, 0.2}, t); }, 300, 0.002, 0, random);
    // Only the ratio of the first two matters, and the last not at all.
    const auto formula = [](const Vector& v, double t) { return swing({v[0] / v[1], v[2], 0.2}, t); };
    const Solution solution = solved({{{40, 0}, {1, 0}, {0.3, 0}, {5, 0}}, {{data}}, model_of(formula)});
    EXPECT_NEAR(solution.unknowns[0].value / solution.unknowns[1].value, 60, 0.1);
    for (const int k : {0, 1, 3}) EXPECT_FALSE(solution.unknowns[k].error) << k;
    EXPECT_LT(solution.unknowns[2].error.value(), 0.002);
}

TEST(LeastSquares, IsTheSameOnAnyNumberOfThreads) {
    Random random(7);
    const Series data = noisy([](double t) { return swing({60, 0.1, 0.2}, t); }, 200, 0.002, 0, random);
    const Problem problem{{{20, 0}, {0.5, 0}, {0.1}}, {{data}}, model_of(swing)};
    EXPECT_EQ(solved(problem, 1).unknowns[0].value, solved(problem, 3).unknowns[0].value);
}

}  // namespace
}  // namespace wobble::study
