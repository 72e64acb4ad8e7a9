#pragma once

#include <functional>

#include <wobble/sandbox/actions.hpp>
#include <wobble/sandbox/panels/parameter_rows.hpp>

namespace wobble::sandbox {

// A small table of what is known about a spring or a body, beside its sliders.
struct Readings {
    std::vector<std::vector<std::string>> rows;  // the first is the headings
    std::string note;
};
using ReadingsOf = std::function<Readings(const std::string& item)>;

// Every parameter of the selection. With nothing selected: the scene's own sliders, and the way to all the rest.
class Inspector {
public:
    std::optional<Action> show(const Context& context, const scene::Scene& original, const ReadingsOf& readings_of,
                               Requests& requests);

    bool only_sliders = false;  // the scene's own

private:
    struct Group {
        std::string title;  // empty for the one that is always open
        std::vector<Row> rows;
    };
    void gather(const Context& context, const scene::Scene& original);
    void gather_groups(const Context& context, const scene::Scene& original);
    void add_group(const Context& context, const scene::Scene& original, const std::string& title,
                   const scene::Item& item);
    void show_overview(const Context& context) const;
    void show_contents(const Context& context, Requests& requests) const;
    std::optional<Action> show_header(Requests& requests) const;
    void show_materials(const Context& context, Requests& requests) const;

    std::optional<scene::Scene> gathered_from_;
    std::vector<std::string> selection_;
    std::vector<scene::Item> items_;
    std::vector<Group> groups_;
};

}  // namespace wobble::sandbox
