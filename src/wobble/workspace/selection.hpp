#pragma once

#include <wobble/session/timeline.hpp>

namespace wobble::workspace {

// Names of bodies (a copy by its own name, "crate_3"), joints and solids, or of one material.
class Selection {
public:
    void set(std::vector<std::string> names) {
        names_ = std::move(names);
        checked_.reset();
    }
    // Whatever is no longer there is left out.
    const std::vector<std::string>& in(const session::Timeline& timeline) const;

private:
    mutable std::vector<std::string> names_;
    mutable std::optional<scene::Scene> checked_;  // the version that they were last found in
};

}  // namespace wobble::workspace
