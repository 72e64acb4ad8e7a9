#include <cminpack.h>

#include <wobble/study/excerpt.hpp>

namespace wobble::study {
namespace {

// MINPACK sees only the move from the candidate's place.
class Descent {
public:
    Descent(const Excerpt& excerpt, Candidate& candidate, int threads)
        : excerpt_(excerpt), candidate_(candidate), threads_(threads) {}

    void run(double tolerance, int most_runs) {
        const std::size_t n = candidate_.place.size(), m = excerpt_.rows();
        Vector move(n), residuals(m), jacobian(m * n), scales(n, 1), qtf(n), work(3 * n + m);
        std::vector<int> pivots(n);
        int runs = 0, jacobians = 0;
        constexpr int given_scales = 2;
        constexpr double first_radius = 0.5;
        lmder(&Descent::call, this, static_cast<int>(m), static_cast<int>(n), move.data(), residuals.data(),
              jacobian.data(), static_cast<int>(m), tolerance, 1e-8, 0, most_runs, scales.data(), given_scales,
              first_radius, 0, &runs, &jacobians, pivots.data(), qtf.data(), work.data(), &work[n], &work[2 * n],
              &work[3 * n]);
        candidate_.place = moved(move.data());
        candidate_.cost = inner(residuals, residuals);
    }

private:
    static int call(void* self, int rows, int, const double* move, double* residuals, double* jacobian, int, int job) {
        auto& descent = *static_cast<Descent*>(self);
        const Vector place = descent.moved(move);
        if (job == 1) {
            // Where the model fails, a vast misfit turns the descent back.
            constexpr double vast = 1e12;
            std::ranges::copy(descent.excerpt_.residuals(place).value_or(Vector(rows, vast)), residuals);
        } else {
            for_each_index(place.size(), descent.threads_, [&](std::size_t k) {
                descent.differentiate(place, k, residuals, jacobian + k * static_cast<std::size_t>(rows));
            });
        }
        return descent.excerpt_.cancelled() ? -1 : 0;
    }

    Vector moved(const double* move) const {
        Vector place = candidate_.place;
        for (std::size_t k = 0; k < place.size(); ++k) place[k] += move[k];
        return place;
    }

    // The model is single precision, so a step is sized by its effect: well above rounding, yet still linear.
    void differentiate(Vector place, std::size_t k, const double* residuals, double* column) {
        constexpr double wanted_effect = 2e-3;
        double& step = candidate_.steps[k];
        const std::size_t rows = excerpt_.rows();
        place[k] += step;
        const auto shifted = excerpt_.residuals(place);
        double squares = 0;
        for (std::size_t i = 0; i < rows; ++i) {
            const double change = shifted ? (*shifted)[i] - residuals[i] : 0;
            column[i] = change / step;
            squares += change * change;
        }
        const double effect = std::sqrt(squares / static_cast<double>(rows));
        step = std::clamp(step * wanted_effect / std::max(effect, wanted_effect / 30), 1e-6, 0.1);
    }

    const Excerpt& excerpt_;
    Candidate& candidate_;
    int threads_;
};

}  // namespace

void descend(const Excerpt& excerpt, Candidate& candidate, double tolerance, int most_runs, int threads) {
    Descent(excerpt, candidate, threads).run(tolerance, most_runs);
}

}  // namespace wobble::study
