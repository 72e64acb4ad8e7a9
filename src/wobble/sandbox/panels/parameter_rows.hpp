#pragma once

#include <functional>

#include <wobble/sandbox/requests.hpp>
#include <wobble/scene/paths.hpp>

// The widget for one parameter, chosen by its type in the table of parameters.
namespace wobble::sandbox {

struct Row {
    std::vector<std::string> items;  // all are set together
    scene::Path path;                // of the first
    std::string title;
    scene::Value value;
    scene::Interval track;
    scene::Edits reset;          // the edits that put back what the scene was opened with; none if nothing differs
    bool is_literal = false;     // it sets its value and nothing else, as --set does
    bool is_reciprocal = false;  // it shows one over its value
};

// A vector has a row for each part, unless the path names one. `original` is the scene as it was opened.
std::vector<Row> rows_for(const scene::Scene& scene, const scene::Scene& original, std::vector<std::string> items,
                          const scene::Path& path, const std::string& title);

void show_row(const scene::Scene& scene, const Row& row, Requests& requests);
// The width and height of a shape that is given by its points.
void show_extent(const scene::Scene& scene, const scene::Item& item, Requests& requests);

// Why the document would refuse them.
Status try_edits(const scene::Scene& scene, const scene::Edits& edits);
// A field that asks for edits once the user has finished typing. Text that is refused stays, with the reason under it.
// Returns whether it asked.
bool checked_text(const scene::Scene& scene, const char* id, const std::string& text, const char* hint,
                  Requests& requests, const std::function<Result<scene::Edits>(const std::string&)>& edits_for,
                  float width = -1);

}  // namespace wobble::sandbox
