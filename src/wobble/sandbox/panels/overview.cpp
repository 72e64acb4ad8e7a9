#include <wobble/sandbox/panels/overview.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <wobble/base/text.hpp>
#include <wobble/sandbox/gallery.hpp>
#include <wobble/sandbox/panels/drive_panel.hpp>
#include <wobble/sandbox/panels/trigger_panel.hpp>
#include <wobble/sandbox/tools/arranging.hpp>
#include <wobble/scene/classroom.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::sandbox {
namespace {

using namespace widgets;
using scene::Item;
using scene::Kind;

void show_about(const scene::Scene& scene, bool only_sliders) {
    const std::string& about = scene.about();
    paragraph(
        about.empty() && !only_sliders ? "Draw with the tools on the left, then click anything to tune it." : about,
        palette::text);
    if (!student_of(scene).empty()) paragraph("Dealt to " + student_of(scene), palette::accent);
    std::vector<std::string> keys;
    for (const Item* control : scene.all(Kind::control))
        if (const std::string key = key_title((*control)[key::key].text()); std::ranges::count(keys, key) == 0)
            keys.push_back(key);
    if (!keys.empty()) paragraph(fmt::format("Keys: {}", fmt::join(keys, "  ")), palette::accent);
}

void show_contents(const scene::Scene& scene, Requests& requests) {
    const auto chips = [&](const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            if (&name != names.data()) flow(name);
            if (chip(name, false)) requests.select = {{name}};
        }
    };
    if (section("Triggers and formulas")) show_trigger_list(scene, requests);
    if (section("Materials")) chips(materials_for(scene, Item{}.set(key::shape, "box"), true));
    if (!section("Bodies, joints and solids")) return;
    constexpr std::size_t most = 200;
    std::vector<std::string> names;
    for (const Item* item : scene.items())
        if ((item->kind == Kind::tiles ||
             (item->kind >= Kind::body && item->kind <= Kind::label && item->kind != Kind::force)) &&
            names.size() < most)
            names.push_back(item->name);
    chips(names);
    if (names.size() == most) paragraph("Click the others in the scene.", palette::faint);
}

}  // namespace

void Overview::add_group(const scene::Scene& scene, const scene::Scene& original, const std::string& title,
                         const Item& item) {
    Group& group = groups_.emplace_back(Group{title});
    for (const scene::Parameter* parameter : scene::parameters_of(item)) {
        const scene::Key key = parameter->key;
        const bool is_on_see_tab = key.is_any(key::area_guard, key::length_guard, key::show);
        if (item.kind != Kind::constants &&
            (is_on_see_tab || key.text().starts_with("class.") || parameter->type == scene::Type::points))
            continue;
        std::ranges::move(rows_for(scene, original, {item.name}, {item.name, key, {}, parameter},
                                   item.kind == Kind::constants ? key.text() : scene::title_of(key.text())),
                          std::back_inserter(group.rows));
    }
}

void Overview::gather(const scene::Scene& scene, const scene::Scene& original) {
    groups_.assign(1, {});
    for (const std::string& text :
         scene.sliders().empty() ? std::vector<std::string>{"world.gravity.y"} : scene.sliders()) {
        const auto path = scene::parse_path(scene, text);
        if (!path) continue;
        const bool needs_no_name = path->name == "world" || path->key.text().starts_with(path->name + ".");
        const std::string title = scene::Names(scene).item(path->name, Kind::constants)
                                      ? path->key.text()
                                      : scene::title_of(needs_no_name ? text.substr(path->name.size() + 1) : text);
        std::ranges::move(rows_for(scene, original, {path->name}, *path, title), std::back_inserter(groups_[0].rows));
    }
    // A scene's own slider must give what a sweep of the same path does.
    for (Row& row : groups_[0].rows) row.is_literal = true;
    if (const Item* constants = scene.find("constants"); constants && constants->kind == Kind::constants)
        add_group(scene, original, "Constants", *constants);
    add_group(scene, original, "World", *scene::implied_item("world"));
    if (const Item* game = scene.find("game")) add_group(scene, original, "Game", *game);
    add_group(scene, original, "View", *scene::implied_item("view"));
    add_group(scene, original, "Title and probes", *scene::implied_item("scene"));
}

std::optional<Action> Overview::show(const scene::Scene& scene, const scene::Scene& original,
                                     const ReadingsOf& readings_of, bool only_sliders, Requests& requests) {
    if (!gathered_from_ || !gathered_from_->is(scene)) gather(*(gathered_from_ = scene), original);
    show_about(scene, only_sliders);
    const bool is_starting =
        !only_sliders && (scene.bundled ? stem_of(scene.file) == default_scene : scene.all(Kind::body).empty());
    const bool wants_tour = is_starting && button(info(Action::tour).name, Emphasis::normal, -1);
    ImGui::Separator();
    for (const Group& group : std::span(groups_).first(only_sliders ? 1 : groups_.size())) {
        if (group.rows.empty() || (!group.title.empty() && !section(group.title.c_str(), group.title == "Constants" &&
                                                                                             scene.sliders().empty())))
            continue;
        ImGui::PushID(group.title.c_str());
        show_rows(scene, group.rows, group.title.empty() ? readings_of : nullptr, requests);
        ImGui::PopID();
    }
    if (!only_sliders) show_contents(scene, requests);
    return wants_tour ? std::optional(Action::tour) : std::nullopt;
}

}  // namespace wobble::sandbox
