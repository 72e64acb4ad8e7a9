#pragma once

#include <optional>
#include <span>

#include <wobble/scene/frame.hpp>
#include <wobble/scene/scene.hpp>

namespace wobble::lab {

// A button that opens a list of things and of their quantities.
class ProbePicker {
public:
    // Returns a quantity that the user wants plotted, or no longer plotted if it is. `selected` is listed first.
    std::optional<std::string> show(const scene::Scene& scene, const scene::Labels& labels,
                                    std::span<const std::string> plotted, const std::string& selected);

private:
    void choose_subject(const scene::Labels& labels, const std::string& selected);

    std::string subject_, typed_;
};

}  // namespace wobble::lab
