#pragma once

#include <wobble/scene/quantities.hpp>

namespace wobble::scene {

// Watches a run for frames in which a probe reads a body that was not solved to the tolerance.
class Approximations {
public:
    explicit Approximations(std::vector<Probe> probes) : exact_(std::move(probes)) {}

    void see(const Frame& frame);
    // Names those probes, if there are any.
    std::optional<std::string> warning() const;

private:
    std::vector<Probe> exact_;
    std::vector<std::string> approximate_;
};

}  // namespace wobble::scene
