#pragma once

#include <wobble/chase/controls.hpp>
#include <wobble/scene/parameters.hpp>
#include <wobble/scene/scene.hpp>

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
        std::string path, unit;
        scene::Interval range;
        bool log = false, whole = false;
        double value = 0;

        double fraction() const;
        void slide_to(double fraction);
    };

    view::Rect track(std::size_t index) const;

    std::vector<Slider> sliders_;
};

}  // namespace wobble::chase
