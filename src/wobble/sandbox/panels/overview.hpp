#pragma once

#include <wobble/sandbox/actions.hpp>
#include <wobble/sandbox/panels/readings.hpp>

namespace wobble::sandbox {

// The panel while nothing is selected: the scene's own sliders, and the way to all the rest.
class Overview {
public:
    // With `only_sliders`, there is no way to the rest.
    std::optional<Action> show(const scene::Scene& scene, const scene::Scene& original, const ReadingsOf& readings_of,
                               bool only_sliders, Requests& requests);

private:
    struct Group {
        std::string title;  // empty for the one that is always open
        std::vector<Row> rows;
    };
    void gather(const scene::Scene& scene, const scene::Scene& original);
    void add_group(const scene::Scene& scene, const scene::Scene& original, const std::string& title,
                   const scene::Item& item);

    std::optional<scene::Scene> gathered_from_;
    std::vector<Group> groups_;
};

}  // namespace wobble::sandbox
