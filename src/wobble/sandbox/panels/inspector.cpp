#include <wobble/sandbox/panels/inspector.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/edits.hpp>
#include <wobble/scene/names.hpp>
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

enum Place : std::size_t { main, motor, start, more };

// A plate has a modulus in place of springs, and any other body has no use for the rest of a plate's keys.
bool is_idle(scene::Key key, const Item& item, bool is_plate) {
    if (item.has(key::law) && item.kind == Kind::joint) return key.is_any(key::stiffness, key::firmness);
    if (item.kind == Kind::body && is_plate)
        return key.is_any(key::stiffness, key::damping, key::bulk, key::shape_stiffness, key::dry_friction, key::slack,
                          key::hub, key::inertia);
    return item.kind == Kind::body && key == key::poisson;
}

Place place_of(const Parameter& parameter, const Item& item, bool is_plate) {
    if (parameter.key.is_any(key::young, key::poisson, key::thickness))
        return is_plate || item.has(key::young) ? main : more;
    if (parameter.key.is_any(key::law, key::width, key::break_force) && item.has(parameter.key) &&
        item.kind == Kind::joint)
        return main;
    if (parameter.key == key::torque || parameter.key == key::max_spin || parameter.key.text().starts_with("drive."))
        return motor;
    if (item.kind == Kind::tiles) return parameter.key == key::rows ? more : main;
    if (parameter.key == key::pinned || parameter.key == key::shape || parameter.key == key::points) return more;
    if (item.kind == Kind::joint && parameter.key == key::firmness) return more;
    return parameter.advanced ? more : parameter.starting ? start : main;
}

std::vector<std::string> material_names(const scene::Scene& scene, bool with_handbook) {
    std::vector<std::string> names;
    for (const Item* material : scene.all(Kind::material)) names.push_back(material->name);
    for (const std::string& name : scene::predefined_material_names())
        if (!scene.find(name) && (with_handbook || !scene::is_handbook_material(name))) names.push_back(name);
    return names;
}

void follow_switch(const scene::Scene& scene, const std::string& body, Requests& requests) {
    bool on = scene.single(Kind::view)[key::follow].text() == body;
    if (toggle("Camera follows it", on))
        requests.edits.emplace_back(scene::Edit{"view", key::follow, on ? body : scene::Value()});
}

void show_readings(const Readings& readings) {
    if (readings.rows.empty() && readings.note.empty()) return;
    ImDrawList& ink = *ImGui::GetWindowDrawList();
    const Vec2f corner = from_imgui(ImGui::GetCursorScreenPos());
    const float width = ImGui::GetContentRegionAvail().x;
    constexpr float line = 19, margin = 9;
    const float note_height =
        readings.note.empty() ? 0
                              : ImGui::CalcTextSize(readings.note.c_str(), nullptr, false, width - 2 * margin).y + 3;
    const Vec2f size{width, line * static_cast<float>(readings.rows.size()) + note_height + 11};
    ink.AddRectFilled(to_imgui(corner), to_imgui(corner + size), to_imgui(palette::background), 6);
    float y = corner.y + 7;
    for (const auto& row : readings.rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            const float right = corner.x + width - margin - 72 * static_cast<float>(row.size() - 1 - i);
            const view::Color color = &row == readings.rows.data() ? palette::faint
                                      : i == 0                     ? palette::muted
                                                                   : palette::text;
            ink.AddText({i == 0 ? corner.x + margin : right - ImGui::CalcTextSize(row[i].c_str()).x, y},
                        to_imgui(color), row[i].c_str());
        }
        y += line;
    }
    ink.AddText(nullptr, 0, {corner.x + margin, y}, to_imgui(palette::faint), readings.note.c_str(), nullptr,
                width - 2 * margin);
    ImGui::Dummy(to_imgui(size));
}

}  // namespace

void Inspector::add_group(const Context& context, const scene::Scene& original, const std::string& title,
                          const Item& item) {
    Group& group = groups_.emplace_back(Group{title});
    for (const Parameter* parameter : scene::parameters_of(item)) {
        const scene::Key key = parameter->key;
        if (key.is_any(key::area_guard, key::length_guard, key::show)) continue;  // these are on the See tab
        for (Row& row : rows_for(context.scene, original, {item.name}, {item.name, key, {}, parameter},
                                 item.kind == Kind::constants ? key.text() : scene::title_of(key.text()))) {
            group.rows.push_back(std::move(row));
        }
    }
}

void Inspector::gather(const Context& context, const scene::Scene& original) {
    const scene::Scene& scene = context.scene;
    const scene::Names names(scene);
    items_.clear();
    for (const std::string& name : items_of(context.frame, selection_)) {
        const Item* item = names.item(name);
        if (const auto found = item ? *item : scene::implied_item(name)) items_.push_back(*found);
    }
    if (!items_.empty()) return gather_groups(context, original);

    groups_.assign(1, {});
    for (const std::string& text :
         scene.sliders().empty() ? std::vector<std::string>{"world.gravity.y"} : scene.sliders()) {
        const auto path = scene::parse_path(scene, text);
        if (!path) continue;
        const std::string title = names.item(path->name, Kind::constants)
                                      ? path->key.text()
                                      : scene::title_of(path->name == "world" ? text.substr(6) : text);
        for (Row& row : rows_for(scene, original, {path->name}, *path, title))
            groups_[0].rows.push_back(std::move(row));
    }
    if (only_sliders) return;
    if (const Item* constants = scene.find("constants"); constants && constants->kind == Kind::constants)
        add_group(context, original, "Constants", *constants);
    add_group(context, original, "World", *scene::implied_item("world"));
    if (const Item* game = scene.find("game")) add_group(context, original, "Game", *game);
    add_group(context, original, "Camera", *scene::implied_item("view"));
    add_group(context, original, "Title and probes", *scene::implied_item("scene"));
}

// The parameters that every selected item has.
void Inspector::gather_groups(const Context& context, const scene::Scene& original) {
    groups_ = {{}, {"Motor and drive"}, {"Size and start"}, {"More"}};
    std::vector<std::string> names;
    std::set<std::pair<Kind, std::string>> sorts;
    std::vector<const Parameter*> shared = scene::parameters_of(items_.front());
    for (const Item& item : items_) {
        names.push_back(item.name);
        if (!sorts.emplace(item.kind, item.variety()).second) continue;
        const auto own = scene::parameters_of(item);
        std::erase_if(shared, [&](const Parameter* a) {
            return std::ranges::none_of(own,
                                        [&](const Parameter* b) { return a->key == b->key && a->type == b->type; });
        });
    }
    const scene::Names known(context.scene);
    const bool is_plate = scene::Settings(known, items_.front()).is_plate();
    for (const Parameter* parameter : shared) {
        const scene::Key key = parameter->key;
        if (is_idle(key, items_.front(), is_plate)) continue;
        if (key == key::material || (names.size() > 1 && key.is_any(key::at, key::ends))) continue;
        for (Row& row : rows_for(context.scene, original, names, {names.front(), key, {}, parameter},
                                 scene::title_of(key.text()))) {
            groups_[place_of(*parameter, items_.front(), is_plate)].rows.push_back(std::move(row));
        }
    }
}

void Inspector::show_overview(const Context& context) const {
    const std::string& about = context.scene.about();
    paragraph(
        about.empty() && !only_sliders ? "Draw with the tools on the left, then click anything to tune it." : about,
        palette::text);
    std::vector<std::string> keys;
    for (const Item* control : context.scene.all(Kind::control)) {
        const std::string key = scene::title_of((*control)[key::key].text());
        if (std::ranges::find(keys, key) == keys.end()) keys.push_back(key);
    }
    if (!keys.empty()) paragraph(fmt::format("Keys: {}", fmt::join(keys, ", ")), palette::accent);
    ImGui::Separator();
}

void Inspector::show_contents(const Context& context, Requests& requests) const {
    const auto chips = [&](const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            if (&name != names.data()) flow(name);
            if (chip(name, false)) requests.select = {{name}};
        }
    };
    if (section("Materials")) chips(material_names(context.scene, true));
    if (!section("Bodies, joints and solids")) return;
    constexpr std::size_t most = 200;
    std::vector<std::string> names;
    for (const Item* item : context.scene.items())
        if ((item->kind == Kind::tiles || (item->kind >= Kind::body && item->kind <= Kind::label)) &&
            names.size() < most)
            names.push_back(item->name);
    chips(names);
    if (names.size() == most) paragraph("Click the others in the scene.", palette::faint);
}

std::optional<Action> Inspector::show_header(Requests& requests) const {
    const Item& first = items_.front();
    std::optional<Action> action;
    if (icon_button(icon::back, "Back to the scene", "Esc", false, 26)) requests.select.emplace();
    ImGui::SameLine(0, 4);
    const float width = ImGui::GetContentRegionAvail().x - 60;
    if (items_.size() > 1 || first.kind == Kind::tiles || first.kind == Kind::material) {
        ImGui::AlignTextToFramePadding();
        heading(items_.size() > 1 ? fmt::format("{} things", items_.size()) : first.name);
    } else if (const auto name = committed_text("Name", first.name, "A name", width)) {
        requests.edits.emplace_back(scene::Edit{first.name, key::name, *name});
        requests.select = {{*name, first.name}};  // whichever of the two it then has
    }
    if (first.kind == Kind::material) {
        paragraph("A change here reaches everything that is made of this material.");
        return action;
    }
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - 54);
    if (icon_button(icon::copy, "Duplicate", info(Action::duplicate).key, false, 26)) action = Action::duplicate;
    ImGui::SameLine(0, 2);
    if (icon_button(icon::trash, "Delete", info(Action::erase).key, false, 26)) action = Action::erase;
    if (selection_.size() == 2 && first.kind == Kind::body && items_.back().kind == Kind::body)
        paragraph("The See tab shows their separating axes.", palette::faint);
    if (const int copies = scene::copy_count(first); items_.size() == 1 && copies > 1)
        paragraph(fmt::format("All {} copies change together.", copies));
    return action;
}

// The item's own material keys are dropped, or it would not feel like what was clicked.
void Inspector::show_materials(const Context& context, Requests& requests) const {
    const auto takes_one = [](const Item& item) {
        return item.kind != Kind::joint && find_parameter(item, key::material) != nullptr;
    };
    if (std::ranges::none_of(items_, takes_one)) return;
    const std::string& current = items_.front()[key::material].text();
    // The handbook's are many, so they are listed only once they are asked for.
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const bool with_handbook = storage.GetBool(ImGui::GetID("handbook")) || scene::is_handbook_material(current);
    const std::vector<std::string> names = material_names(context.scene, with_handbook);
    for (const std::string& name : names) {
        if (&name != names.data()) flow(name);
        const bool clicked = chip(name, name == current);
        if (name == current) tooltip("Click again to tune everything that is made of it");
        if (!clicked) continue;
        if (name == current) requests.select = {{name}};
        for (const Item& item : items_) {
            if (name == current || !takes_one(item)) continue;
            requests.edits.emplace_back(scene::Edit{item.name, key::material, name});
            for (const Parameter& parameter : scene::parameters(Kind::material))
                if (item.has(parameter.key)) requests.edits.emplace_back(scene::Edit{item.name, parameter.key, {}});
        }
    }
    if (!with_handbook && can_be_plate(items_.front())) {
        flow("more…");
        if (chip("more…", false)) storage.SetBool(ImGui::GetID("handbook"), true);
        tooltip("Elastic solids at handbook values, from gelatine to steel");
    }
    ImGui::Separator();
}

std::optional<Action> Inspector::show(const Context& context, const scene::Scene& original,
                                      const ReadingsOf& readings_of, Requests& requests) {
    if (!gathered_from_ || !gathered_from_->is(context.scene) || selection_ != context.selection) {
        gathered_from_ = context.scene;
        selection_ = context.selection;
        gather(context, original);
    }
    std::optional<Action> action;
    if (items_.empty()) {
        show_overview(context);
    } else {
        action = show_header(requests);
        show_materials(context, requests);
    }
    bool readings_shown = false;
    for (const Group& group : groups_) {
        if (group.rows.empty() || (!group.title.empty() && !section(group.title.c_str()))) continue;
        ImGui::PushID(group.title.c_str());
        const bool one_body = selection_.size() == 1 && !items_.empty() && items_[0].kind == Kind::body;
        if (one_body && &group == &groups_[motor]) follow_switch(context.scene, selection_[0], requests);
        for (const Row& row : group.rows) {
            show_row(context.scene, row, requests);
            const bool springy = row.path.key.is_any(key::stiffness, key::firmness, key::angular_stiffness);
            if (springy && !std::exchange(readings_shown, true)) show_readings(readings_of(row.path.name));
        }
        ImGui::PopID();
    }
    if (items_.empty() && !only_sliders) show_contents(context, requests);
    return action;
}

}  // namespace wobble::sandbox
