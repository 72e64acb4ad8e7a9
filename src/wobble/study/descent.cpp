#include <algorithm>

#include <unsupported/Eigen/NonLinearOptimization>

#include <wobble/study/excerpt.hpp>

namespace wobble::study {
namespace {

// The library's solver cannot pause while the model runs. So it is given the answers that are known, stopped at its
// first new question, and run again from the start, which costs little beside a simulation.
struct Dialogue {
    struct Question {
        Vector move;  // from the candidate's place
        bool is_jacobian = false;
    };

    int operator()(const Eigen::VectorXd& move, Eigen::VectorXd& residuals) { return answer(move, residuals, false); }
    int df(const Eigen::VectorXd& move, Eigen::MatrixXd& jacobian) { return answer(move, jacobian, true); }
    Eigen::Index values() const { return rows; }

    template <class Answer>
    int answer(const Eigen::VectorXd& move, Answer& into, bool is_jacobian) {
        if (asked < answers.size()) {
            into = Answer::Map(answers[asked++].data(), rows, is_jacobian ? move.size() : 1);
            return 0;
        }
        if (!open) open = {{move.begin(), move.end()}, is_jacobian};
        return -1;
    }

    // Where it ends, and the sum of squares there, unless it has left a question open.
    std::pair<Vector, double> replay(std::size_t unknowns, double tolerance, int most_runs) {
        asked = 0;
        open.reset();
        Eigen::VectorXd move = Eigen::VectorXd::Zero(static_cast<Eigen::Index>(unknowns));
        Eigen::LevenbergMarquardt<Dialogue> solver(*this);
        solver.parameters.factor = 0.5;  // the first trust radius
        solver.parameters.ftol = tolerance;
        solver.parameters.xtol = 1e-8;
        solver.parameters.maxfev = most_runs;
        solver.useExternalScaling = true;
        solver.diag.setOnes(move.size());
        solver.minimize(move);
        return {{move.begin(), move.end()}, open ? 0 : solver.fvec.squaredNorm()};
    }

    Eigen::Index rows = 0;
    std::vector<Vector> answers;
    std::size_t asked = 0;
    std::optional<Question> open;
};

// The model is single precision, so a step is sized by its effect: well above rounding, yet still linear.
Task<> differentiate(const Excerpt& excerpt, Vector place, std::size_t k, double& step, const Vector& residuals,
                     Vector& jacobian) {
    constexpr double wanted_effect = 2e-3;
    const std::size_t rows = excerpt.rows();
    place[k] += step;
    const std::optional<Vector> shifted = co_await excerpt.residuals(place);
    double squares = 0;
    for (std::size_t i = 0; i < rows; ++i) {
        const double change = shifted ? (*shifted)[i] - residuals[i] : 0;
        jacobian[k * rows + i] = change / step;
        squares += change * change;
    }
    const double effect = std::sqrt(squares / static_cast<double>(rows));
    step = std::clamp(step * wanted_effect / std::max(effect, wanted_effect / 30), 1e-6, 0.1);
    co_return {};
}

}  // namespace

Task<> descend(const Excerpt& excerpt, Candidate& candidate, double tolerance, int most_runs, int threads) {
    // Where the model fails, a vast misfit turns the descent back.
    constexpr double vast = 1e12;
    Dialogue dialogue{static_cast<Eigen::Index>(excerpt.rows())};
    for (;;) {
        const std::pair<Vector, double> end = dialogue.replay(candidate.place.size(), tolerance, most_runs);
        Vector place = dialogue.open ? dialogue.open->move : end.first;
        std::ranges::transform(place, candidate.place, place.begin(), std::plus());
        if (!dialogue.open) {
            candidate = {place, candidate.steps, end.second};
            co_return {};
        }
        Vector answer(excerpt.rows() * (dialogue.open->is_jacobian ? place.size() : 1), vast);
        if (dialogue.open->is_jacobian) {
            // It asks for one only where it has just accepted the residuals.
            const auto column = [&](std::size_t k) {
                return differentiate(excerpt, place, k, candidate.steps[k], dialogue.answers.back(), answer);
            };
            co_await for_each_index(place.size(), threads, column);
        } else if (std::optional<Vector> residuals = co_await excerpt.residuals(place)) {
            answer = *std::move(residuals);
        }
        dialogue.answers.push_back(std::move(answer));
    }
}

}  // namespace wobble::study
