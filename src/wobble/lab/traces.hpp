#pragma once

#include <cmath>
#include <span>

#include <wobble/scene/quantities.hpp>
#include <wobble/view/plot/plot.hpp>

namespace wobble::lab {

// The values of some probes over a run.
class Traces {
public:
    Traces() = default;
    explicit Traces(std::vector<scene::Probe> probes) : probes_(std::move(probes)), values_(probes_.size()) {}

    // Frames come in order.
    void add(const scene::Frame& frame);
    // Moves the last row back to this share of the way from the row before, as --until does.
    void shorten_last(double share);
    void forget_before(double time);
    // As many as it has, for the frames to come.
    void go_on_with(std::span<const scene::Probe> probes) { probes_.assign(probes.begin(), probes.end()); }
    // The rows between these times, and one more on each side.
    Traces around(double from, double to) const;

    std::span<const scene::Probe> probes() const { return probes_; }
    const std::vector<double>& times() const { return times_; }
    const std::vector<double>& values(std::size_t probe) const { return values_[probe]; }

private:
    std::vector<scene::Probe> probes_;
    std::vector<double> times_;
    std::vector<std::vector<double>> values_;
};

enum class PlotKind {
    time,
    against_last,  // the last probe is the x axis
    spectrum,
};

// A plot for each unit, so that no axis mixes metres and newtons. `ghost` has the same probes, and is dashed.
view::Figure figure_of(const Traces& traces, PlotKind kind, const Traces* ghost = nullptr);

// Without the tail of digits that a difference would have.
inline double since(double origin, double time) {
    return origin == 0 ? time : std::round((time - origin) * 1e10) / 1e10;
}

// A header and a row a frame, as `run --csv` writes them. The clock counts from `origin`.
std::string to_csv(const Traces& traces, double origin = 0);

}  // namespace wobble::lab
