#pragma once

#include <wobble/sandbox/panels/parameter_rows.hpp>

namespace wobble::sandbox {

// A small table of what is known about a spring or a body, beside its sliders.
struct Readings {
    std::vector<std::vector<std::string>> rows;  // the first is the headings
    std::string note;
};
using ReadingsOf = std::function<Readings(const std::string& item)>;

// Shows the rows, and the readings under the first that is a spring constant.
void show_rows(const scene::Scene& scene, std::span<const Row> rows, const ReadingsOf& readings_of, Requests& requests);

}  // namespace wobble::sandbox
