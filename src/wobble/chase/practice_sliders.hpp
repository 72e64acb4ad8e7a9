#pragma once

#include <wobble/chase/controls.hpp>
#include <wobble/scene/parameters.hpp>
#include <wobble/scene/scene.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::chase {

// The first few of an arena's `sliders`, in a strip under the room. The mouse works them, and so do pairs of digits.
class PracticeSliders {
public:
    explicit PracticeSliders(const scene::Scene& arena);

    struct Change {
        std::string path;
        double value = 0;
    };
    std::vector<Change> update(const widgets::Input& input, const Navigation& navigation);
    void draw(Page& page) const;

private:
    struct Slider {
        std::string path;
        widgets::SliderSpec spec;
        double value = 0;
        float place = 0;  // on the track, which small steps of a whole number must not lose
    };

    view::Rect track(std::size_t index) const;

    std::vector<Slider> sliders_;
};

}  // namespace wobble::chase
