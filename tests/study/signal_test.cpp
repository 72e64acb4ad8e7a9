#include <gmock/gmock.h>

#include <numbers>

#include <wobble/geometry/random.hpp>
#include <wobble/study/spectrum.hpp>
#include <wobble/study/statistic.hpp>

namespace wobble::study {
namespace {

Statistic named(std::string_view name) { return *statistic_named(name); }
constexpr double tau = 2 * std::numbers::pi;

// At 60 Hz and in single precision, as a run gives it.
Series sampled(double seconds, const std::function<double(double)>& f) {
    Series series;
    for (int i = 0; i <= seconds * 60; ++i) series.add(i / 60.0, static_cast<float>(f(i / 60.0)));
    return series;
}

double measured(Statistic statistic, const Series& series, std::optional<Sine> drive = {}) {
    const Result<double> value = measure(statistic, series, drive);
    EXPECT_TRUE(value) << value.error().cause;
    return value ? *value : std::nan("");
}

TEST(Statistic, OnlyTheFinalValueDoesWithoutTheRest) {
    const Series late{{0, 1, 2}, {std::nan(""), 4, 5}};
    EXPECT_EQ(measured(named("final"), late), 5);
    EXPECT_FALSE(measure(named("mean"), late, {}));
}

// Released from rest at 1, with a natural frequency of 10 rad/s.
double released(double ratio, double t) {
    if (ratio == 1) return (1 + 10 * t) * std::exp(-10 * t);
    const double decay = 10 * ratio, w = 10 * std::sqrt(std::abs(1 - ratio * ratio));
    if (ratio < 1) return std::exp(-decay * t) * (std::cos(w * t) + decay / w * std::sin(w * t));
    return ((w + decay) * std::exp((w - decay) * t) + (w - decay) * std::exp(-(w + decay) * t)) / (2 * w);
}

TEST(Period, IsRightWhateverTheLevelPhaseAndDecay) {
    Random random(1);
    for (int trial = 0; trial < 100; ++trial) {
        const double exact = std::exp(random.range(std::log(0.09), std::log(4.0))), level = random.range(-5, 5);
        const double phase = random.range(0, tau), decay = random.range(0, 0.6) / exact;
        const Series series = sampled(exact * random.range(5, 15), [&](double t) {
            return level + 0.3 * std::exp(-decay * t) * std::sin(tau * t / exact + phase);
        });
        EXPECT_NEAR(measured(named("period"), series) / exact, 1, 1e-4) << exact;
    }
}

TEST(Period, NeedsOnlyTwoSwings) {
    EXPECT_NEAR(measured(named("period"), sampled(4.2, [](double t) { return std::cos(tau * t / 2.03); })), 2.03, 2e-4);
}

TEST(Period, SurvivesNoiseDriftAndOtherWaveforms) {
    Random random(2);
    const double exact = 0.8157, w = tau / exact;
    EXPECT_NEAR(
        measured(named("period"), sampled(60, [&](double t) { return std::sin(w * t) + 0.1 * random.normal(); })),
        exact, 1e-4);
    EXPECT_NEAR(measured(named("period"), sampled(20, [&](double t) { return 3 * t + 0.2 * std::sin(w * t); })), exact,
                1e-4);
    EXPECT_NEAR(measured(named("period"), sampled(20, [&](double t) { return std::abs(std::sin(w * t / 2)); })), exact,
                1e-4);
    // The third harmonic is the stronger, as in a pendulum's x near the top of its swing.
    EXPECT_NEAR(
        measured(named("period"), sampled(20, [&](double t) { return 0.7 * std::sin(w * t) + std::sin(3 * w * t); })),
        exact, 1e-4);
}

TEST(Period, OfBeatsIsTheTimeBetweenSwings) {
    const Series beats = sampled(40, [](double t) { return std::cos(3.0 * t) + std::cos(3.3 * t); });
    EXPECT_NEAR(measured(named("period"), beats), tau / 3.15, 0.01);
}

TEST(Period, IsRefusedWhereNothingRepeats) {
    Random random(3);
    const std::vector<std::function<double(double)>> signals{[](double) { return 1.3; },
                                                             [](double t) { return 0.7 * t; },
                                                             [](double t) { return -4.9 * t * t; },
                                                             [](double t) { return released(2, t); },
                                                             [](double t) { return std::sin(0.7 * t); },
                                                             [&](double) { return random.normal(); },
                                                             [](double t) { return t > 4 && t < 4.2; }};
    for (const auto& f : signals) EXPECT_FALSE(measure(named("period"), sampled(10, f))) << &f - signals.data();
}

TEST(DampingRatio, IsFoundInEveryRegime) {
    for (const double ratio : {0.0, 0.002, 0.1, 0.5, 0.7, 0.9, 1.0, 2.0, 5.0})
        EXPECT_NEAR(
            measured(named("damping_ratio"), sampled(10, [&](double t) { return 0.2 * released(ratio, t) - 1; })),
            ratio, 1e-5 + 5e-3 * ratio);
    EXPECT_FALSE(measure(named("damping_ratio"), sampled(10, [](double t) { return -4.9 * t * t; })));
}

TEST(Amplitude, FindsPeaksBetweenSamplesButDoesNotRoundOffSteps) {
    EXPECT_NEAR(measured(named("amplitude"), sampled(5, [](double t) { return 2 + std::sin(tau * 3 * t + 0.157); })), 1,
                1e-3);
    EXPECT_EQ(measured(named("amplitude"), sampled(5, [](double t) { return t > 1 && t < 2 ? 4 : 0; })), 2);
}

TEST(Phase, IsPositiveForALag) {
    for (const double lag : {-45.0, 0.0, 30.0, 180.0, 250.0}) {
        const Series series = sampled(10, [&](double t) { return 5 + std::sin(tau * (1.3 * t + (20 - lag) / 360)); });
        EXPECT_NEAR(measured(named("phase"), series, Sine{1.3, 20}), lag, 0.01);
    }
    EXPECT_FALSE(measure(named("phase"), sampled(10, [](double t) { return std::sin(t); })));
    EXPECT_FALSE(measure(named("phase"), sampled(10, [](double) { return 1; }), Sine{1}));
}

TEST(SettleTime, IsWhenTwoPercentAreLeft) {
    EXPECT_NEAR(measured(named("settle_time"), sampled(10, [](double t) { return 3 - std::exp(-2 * t); })),
                std::log(50) / 2, 1e-3);
    EXPECT_FALSE(measure(named("settle_time"), sampled(10, [](double t) { return std::sin(5 * t); })));
}

TEST(Statistics, MatchClosedForms) {
    const Series line = sampled(2, [](double t) { return 3 * t - 1; });
    EXPECT_EQ(measured(named("final"), line), 5);
    EXPECT_EQ(measured(named("min"), line), -1);
    EXPECT_EQ(measured(named("max"), line), 5);
    EXPECT_NEAR(measured(named("mean"), line), 2, 1e-6);
    EXPECT_NEAR(measured(named("rms"), line), std::sqrt(7), 1e-3);
    EXPECT_NEAR(measured(named("slope"), line), 3, 1e-6);
    EXPECT_EQ(unit_of(named("slope"), "m/s"), "m/s²");
    EXPECT_FALSE(measure(named("mean"), {}));
    EXPECT_FALSE(measure(named("mean"), sampled(1, [](double t) { return std::sqrt(t - 0.5); })));
}

TEST(Spectrum, PeaksAtEachSinesFrequencyAndAmplitude) {
    const Spectrum spectrum = spectrum_of(
        sampled(30, [](double t) { return 9 + 0.5 * std::sin(tau * 1.234 * t) + 0.2 * std::sin(tau * 7 * t); }));
    EXPECT_NEAR(spectrum.strongest(), 1.234, 0.005);
    const Series curve{spectrum.frequency, spectrum.amplitude};
    EXPECT_NEAR(measured(named("max"), curve), 0.5, 0.005);
    EXPECT_NEAR(measured(named("max"), curve.between(6, 8)), 0.2, 0.002);
    EXPECT_LT(measured(named("max"), curve.between(3, 5)), 1e-4);
}

}  // namespace
}  // namespace wobble::study
