#pragma once

#include <wobble/sandbox/actions.hpp>
#include <wobble/sandbox/panels/item_layout.hpp>
#include <wobble/sandbox/panels/readings.hpp>

namespace wobble::sandbox {

// The selection's parameters: the few that matter most, and the rest folded away. Things of several sorts are shown
// one sort at a time.
class Inspector {
public:
    // `points_out_keys` rings the chip that gives a motor the arrow keys.
    std::optional<Action> show(const Context& context, const scene::Scene& original, const ReadingsOf& readings_of,
                               bool points_out_keys, Requests& requests);

private:
    void gather(const Context& context, const scene::Scene& original);
    void gather_rows(const scene::Scene& scene, const scene::Scene& original);
    std::optional<Action> show_header(const scene::Scene& scene, Requests& requests) const;
    void show_sorts();
    void show_materials(const Context& context, Requests& requests) const;
    void show_shelf(const scene::Scene& scene, Shelf shelf, const ReadingsOf& readings_of, Requests& requests) const;
    void show_relations(const scene::Scene& scene, Requests& requests) const;

    std::optional<scene::Scene> gathered_from_;
    std::vector<std::string> selection_;
    std::map<std::string, int> sorts_;  // how many there are of each
    std::string sort_;                  // that is shown
    std::optional<scene::Item> implied_;
    scene::Items items_;  // of that sort
    std::array<std::vector<Row>, static_cast<std::size_t>(Shelf::hidden)> shelves_;
};

}  // namespace wobble::sandbox
