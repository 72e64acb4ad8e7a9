#pragma once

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
    scene::Edits reset;  // the edits that put back what the scene was opened with; none if nothing differs
};

// A vector has a row for each part, unless the path names one. `original` is the scene as it was opened.
std::vector<Row> rows_for(const scene::Scene& scene, const scene::Scene& original, std::vector<std::string> items,
                          const scene::Path& path, const std::string& title);

void show_row(const scene::Scene& scene, const Row& row, Requests& requests);

// A text field that gives its text when the user has finished changing it.
std::optional<std::string> committed_text(const char* id, std::string text, const char* hint = "", float width = -1);

}  // namespace wobble::sandbox
