#include <wobble/sandbox/panels/context_menu.hpp>

#include <wobble/sandbox/tools/arranging.hpp>
#include <wobble/sandbox/triggers.hpp>
#include <wobble/scene/quantities.hpp>
#include <wobble/scene/transform.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::sandbox {
namespace {

using scene::Item;
using scene::Kind;

void plot_menu(const Context& context, const std::string& name, Requests& requests) {
    if (!ImGui::BeginMenu("Plot")) return;
    for (const char* what :
         {"x", "y", "vx", "vy", "speed", "angle", "spin", "kinetic", "length", "travel", "force", "torque", "inside"}) {
        const std::string quantity = name + "." + what;
        if (!scene::Probe::parse(context.scene, quantity) || !ImGui::MenuItem(what)) continue;
        scene::Revision revision(context.scene);
        plot(revision, quantity);
        requests.take(revision.edits());
    }
    ImGui::EndMenu();
}

void body_entries(const Context& context, const scene::Items& bodies, Requests& requests) {
    const bool fixed = std::ranges::all_of(bodies, [](const Item* body) { return (*body)[key::pinned].flag(); });
    if (ImGui::MenuItem("Fixed in place", nullptr, fixed)) set_fixed(context, !fixed, requests);
    const bool pass = std::ranges::all_of(bodies, [&](const Item* body) {
        return body->has(key::group) && (*body)[key::group] == (*bodies[0])[key::group];
    });
    if (bodies.size() > 1 && ImGui::MenuItem("Pass through each other", nullptr, pass))
        set_passing_through(context, !pass, requests);
    const bool followed = context.scene.single(Kind::view)[key::follow].text() == context.selection[0];
    if (context.selection.size() == 1 && ImGui::MenuItem("Camera follows it", nullptr, followed))
        requests.edits.emplace_back(scene::Edit{"view", key::follow, followed ? scene::Value() : context.selection[0]});
    if (std::ranges::any_of(bodies, [&](const Item* body) { return !joints_on(context.scene, *body).empty(); }) &&
        ImGui::MenuItem("Detach"))
        detach(context, requests);
}

}  // namespace

std::optional<Action> show_context_menu(const Context& context, bool opens, Requests& requests) {
    if (opens) ImGui::OpenPopup("context menu");
    if (!ImGui::BeginPopup("context menu", ImGuiWindowFlags_NoMove)) return std::nullopt;
    std::optional<Action> action;
    const auto entries = [&](std::initializer_list<Action> group) {
        for (const Action each : group)
            if (ImGui::MenuItem(info(each).name, info(each).key)) action = each;
    };
    const scene::Items items = selected_items(context);
    if (items.empty()) {
        entries({Action::paste, Action::select_all, Action::fit});
        ImGui::EndPopup();
        return action;
    }
    scene::Items bodies;
    std::ranges::copy_if(items, std::back_inserter(bodies), [](const Item* item) { return item->kind == Kind::body; });
    const auto any = [&](auto test) { return std::ranges::any_of(items, test); };
    if (any([](const Item* item) { return find_parameter(*item, key::assembly) != nullptr; })) {
        entries({Action::duplicate, Action::copy, Action::mirror, Action::flip});
        if (items.size() > 1) entries({Action::group});
        if (any([](const Item* item) { return item->has(key::assembly); })) entries({Action::ungroup});
        if (items.size() == 1 && !vertices_of(*items[0]).empty()) entries({Action::edit_corners});
        ImGui::Separator();
    }
    if (!bodies.empty()) body_entries(context, bodies, requests);
    const Kind kind = items[0]->kind;
    if (context.selection.size() == 1 && (kind == Kind::body || kind == Kind::joint || kind == Kind::sensor))
        plot_menu(context, context.selection[0], requests);
    entries({Action::erase});
    ImGui::EndPopup();
    return action;
}

}  // namespace wobble::sandbox
