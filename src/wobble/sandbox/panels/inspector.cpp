#include <wobble/sandbox/panels/inspector.hpp>

#include <fmt/format.h>

#include <wobble/sandbox/drives.hpp>
#include <wobble/sandbox/panels/drive_panel.hpp>
#include <wobble/sandbox/panels/trigger_panel.hpp>
#include <wobble/sandbox/tools/arranging.hpp>
#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/scene/settings.hpp>
#include <wobble/widgets/icons.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::sandbox {
namespace {

using namespace widgets;
using scene::Item;
using scene::Kind;
using scene::Parameter;

std::string sort_of(const Item& item) {
    return std::string(item.kind == Kind::joint || item.variety() == "point" ? item.variety() : name_of(item.kind));
}

std::string counted(int count, const std::string& sort) {
    return fmt::format("{} {}", count, count == 1 || sort == "tiles" ? sort : sort == "body" ? "bodies" : sort + "s");
}

void show_links_to(const std::vector<std::string>& names, Requests& requests) {
    for (const std::string& name : names) {
        if (&name != names.data()) flow(name);
        if (chip(name, false)) requests.select = {{name}};
    }
}

}  // namespace

void Inspector::gather(const Context& context, const scene::Scene& original) {
    items_ = selected_items(context);
    if (items_.empty() && (implied_ = scene::implied_item(selection_.front()))) items_ = {&*implied_};
    sorts_.clear();
    for (const Item* item : items_) ++sorts_[sort_of(*item)];
    if (!sorts_.empty() && !sorts_.contains(sort_)) {
        // The nodes of a truss are seldom what is meant.
        const auto claim = [](const auto& sort) {
            return sort.first == "point" ? 0 : sort.first == "body" ? 1e9 : sort.second;
        };
        sort_ = std::ranges::max_element(sorts_, {}, claim)->first;
    }
    std::erase_if(items_, [&](const Item* item) { return sort_of(*item) != sort_; });
    shelves_ = {};
    if (!items_.empty() && !is_trigger(items_.front()->kind)) gather_rows(context.scene, original);
}

// The parameters that all the items have.
void Inspector::gather_rows(const scene::Scene& scene, const scene::Scene& original) {
    const Item& first = *items_.front();
    std::vector<std::string> names;
    std::set<std::pair<std::string_view, bool>> varieties;
    std::vector<const Parameter*> shared = scene::parameters_of(first);
    for (const Item* item : items_) {
        names.push_back(item->name);
        if (!varieties.emplace(item->variety(), item->has(key::points) || item->has(key::width)).second) continue;
        const auto own = scene::parameters_of(*item);
        std::erase_if(shared, [&](const Parameter* a) {
            return std::ranges::none_of(own,
                                        [&](const Parameter* b) { return a->key == b->key && a->type == b->type; });
        });
    }
    std::ranges::stable_sort(shared, {}, [](const Parameter* parameter) { return rank_of(parameter->key); });
    const scene::Names known(scene);
    for (const Parameter* parameter : shared) {
        const scene::Key key = parameter->key;
        const Shelf shelf = shelf_of(known, first, *parameter);
        if (shelf == Shelf::hidden || (names.size() > 1 && key == key::at)) continue;
        const bool is_softness = key == key::firmness && shelf == Shelf::main && first.kind == Kind::body;
        for (Row& row : rows_for(scene, original, names, {first.name, key, {}, parameter},
                                 is_softness ? "Softness" : row_title(key))) {
            row.is_reciprocal = is_softness;
            if (is_softness) row.track = {0.02, 20};
            shelves_[static_cast<std::size_t>(shelf)].push_back(std::move(row));
        }
    }
}

std::optional<Action> Inspector::show_header(const scene::Scene& scene, Requests& requests) const {
    constexpr float side = 26;
    const bool is_material = !items_.empty() && items_.front()->kind == Kind::material;
    std::optional<Action> action;
    const float right = ImGui::GetWindowContentRegionMax().x;
    const ImVec2 start = ImGui::GetCursorPos();
    if (!is_material) {
        ImGui::SetCursorPosX(right - 2 * side - 2);
        if (icon_button(icon::more, "Duplicate, mirror, plot and more", "Right click", false, side))
            action = Action::context_menu;
        ImGui::SameLine(0, 2);
        if (icon_button(icon::trash, "Delete", info(Action::erase).key, false, side)) action = Action::erase;
        ImGui::SetCursorPos(start);
    }
    if (icon_button(icon::back, "Back to the scene", "Esc", false, side)) requests.select.emplace();
    ImGui::SameLine(0, 4);
    const bool is_one = sorts_.size() == 1 && items_.size() == 1;
    if (!is_one || is_material || items_.front()->kind == Kind::tiles) {
        ImGui::AlignTextToFramePadding();
        heading(is_one                   ? items_.front()->name
                : sorts_.size() == 1     ? counted(sorts_.begin()->second, sort_)
                : selection_.size() == 1 ? selection_.front()
                                         : counted(static_cast<int>(selection_.size()), "thing"));
    } else {
        const std::string& old = items_.front()->name;
        const auto renaming = [&](const std::string& name) -> Result<scene::Edits> {
            return scene::Edits{scene::Edit{old, key::name, name}};
        };
        if (checked_text(scene, "Name", old, "A name", requests, renaming,
                         right - ImGui::GetCursorPosX() - 2 * side - 8))
            requests.select = {{std::get<scene::Edit>(requests.edits.back()).value.text()}};
    }
    if (items_.empty()) paragraph("An event made it, so it is tuned there.");
    if (is_material) paragraph("A change here reaches everything that is made of this material.");
    if (is_one && copy_count(*items_.front()) > 1)
        paragraph(fmt::format("All {} copies change together.", copy_count(*items_.front())));
    return action;
}

void Inspector::show_sorts() {
    for (const auto& [sort, count] : sorts_) {
        if (sort != sorts_.begin()->first) flow(counted(count, sort));
        if (chip(counted(count, sort), sort == sort_)) sort_ = sort, gathered_from_.reset();
    }
    ImGui::Separator();
}

void Inspector::show_materials(const Context& context, Requests& requests) const {
    const Item& first = *items_.front();
    if (first.kind == Kind::joint || find_parameter(first, key::material) == nullptr) return;
    const std::string& current = first[key::material].text();
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    std::vector<std::string> names =
        materials_for(context.scene, first, storage.GetBool(ImGui::GetID("all materials")));
    const bool has_more = names.size() < materials_for(context.scene, first, true).size();
    if (!current.empty() && std::ranges::count(names, current) == 0) names.push_back(current);
    for (const std::string& name : names) {
        if (&name != names.data()) flow(name);
        const bool clicked = chip(name, name == current);
        const bool is_of_all =
            std::ranges::all_of(items_, [&](const Item* item) { return (*item)[key::material].text() == name; });
        if (is_of_all) tooltip("Click again to tune everything that is made of it");
        if (clicked && is_of_all) requests.select = {{name}};
        if (clicked && !is_of_all) set_material(context, items_, name, requests);
    }
    if (!has_more) return;
    flow("more…");
    if (chip("more…", false)) storage.SetBool(ImGui::GetID("all materials"), true);
    tooltip("Elastic solids at handbook values, from gelatine to steel");
}

void Inspector::show_shelf(const scene::Scene& scene, Shelf shelf, const ReadingsOf& readings_of,
                           Requests& requests) const {
    const auto index = static_cast<std::size_t>(shelf);
    const Item& first = *items_.front();
    const bool is_sprung = shelf == Shelf::spring &&
                           (first.has(key::stiffness) || first.has(key::angular_stiffness) || first.has(key::limits));
    if (shelves_[index].empty() || (*shelf_titles[index] != 0 && !section(shelf_titles[index], is_sprung))) return;
    std::span rows(shelves_[index]);
    if (shelf == Shelf::main && items_.size() == 1 && first.has(key::points)) {
        show_rows(scene, rows.first(1), nullptr, requests);  // its colour comes before its size
        show_extent(scene, first, requests);
        rows = rows.subspan(1);
    }
    show_rows(scene, rows, shelf == Shelf::main || shelf == Shelf::spring ? readings_of : nullptr, requests);
}

void Inspector::show_relations(const scene::Scene& scene, Requests& requests) const {
    constexpr std::size_t most = 30;
    std::vector<std::string> names;
    const auto offer = [&](std::string_view name) {
        const Item* const item = scene.find(name);
        if (item != nullptr && !is_single(item->kind) && item->kind != Kind::material && names.size() < most &&
            std::ranges::count(names, name) == 0)
            names.emplace_back(name);
    };
    for_each_reference(*items_.front(), [&](const scene::Field&, scene::Refers, const std::string& text) {
        offer(scene::named_in(text));
    });
    for (const Item* user : scene.mentioning(items_.front()->id())) offer(user->name);
    const bool is_open = items_.front()->kind == Kind::sensor;
    if (!names.empty() && section(is_open ? "Its triggers" : "Connected to", is_open)) show_links_to(names, requests);
}

std::optional<Action> Inspector::show(const Context& context, const scene::Scene& original,
                                      const ReadingsOf& readings_of, bool points_out_keys, Requests& requests) {
    const scene::Scene& scene = context.scene;
    if (selection_ != context.selection) {
        selection_ = context.selection;
        sort_.clear();
        gathered_from_.reset();
        ImGui::SetScrollY(0);
    }
    if (!gathered_from_ || !gathered_from_->is(scene)) gathered_from_ = scene, gather(context, original);
    const std::optional<Action> action = show_header(scene, requests);
    if (sorts_.size() > 1) show_sorts();
    if (items_.empty()) return action;
    const Item& first = *items_.front();
    if (is_trigger(first.kind) && items_.size() == 1) show_trigger(scene, first, requests);
    show_materials(context, requests);
    show_shelf(scene, Shelf::main, readings_of, requests);
    const Drive drive = drive_of(scene, first);
    const bool has_drive =
        drive != Drive::none && std::ranges::all_of(std::span(items_).first(std::min<std::size_t>(items_.size(), 200)),
                                                    [&](const Item* item) { return drive_of(scene, *item) == drive; });
    if (has_drive && (drive != Drive::push || section("Keys", !driving_keys(scene, first).empty())))
        show_drive(scene, items_, points_out_keys, requests);
    show_shelf(scene, Shelf::drive, readings_of, requests);
    if (first.kind == Kind::joint) show_release(scene, items_, requests);
    for (const Shelf shelf : {Shelf::spring, Shelf::surface, Shelf::start})
        show_shelf(scene, shelf, readings_of, requests);
    if (items_.size() == 1 && first.kind != Kind::material) show_relations(scene, requests);
    show_shelf(scene, Shelf::more, readings_of, requests);
    return action;
}

}  // namespace wobble::sandbox
