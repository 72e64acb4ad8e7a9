#include <wobble/sandbox/tools/arranging.hpp>

#include <wobble/sandbox/tools/handles.hpp>
#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/sandbox/tools/placing.hpp>
#include <wobble/sandbox/tools/work.hpp>
#include <wobble/scene/attachments.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/settings.hpp>
#include <wobble/scene/transform.hpp>
#include <wobble/view/materials.hpp>

namespace wobble::sandbox {
namespace {

using scene::Item;
using scene::ItemNames;
using scene::Kind;
using scene::Value;

ItemNames selected_names(const Context& context, std::optional<Kind> kind = {}) {
    ItemNames names;
    for (const Item* item : selected_items(context))
        if (!kind || item->kind == kind) names.insert(item->name);
    return names;
}

}  // namespace

scene::Items selected_items(const Context& context) {
    scene::Items items;
    for (const std::string& name : items_of(context.frame, context.selection))
        if (const Item* item = context.scene.find(name)) items.push_back(item);
    return items;
}

void mirror(const Context& context, Vec2d factors, Requests& requests) {
    const std::optional<Handles> handles = handles_of(context, context.selection);
    if (!handles) return;
    const ItemNames items = carried_with(context.scene, selected_names(context));
    Work work(context);
    work.start_as_seen(items);
    transform(work, items, Affine::scaling(factors).about(tidy(handles->pose.at, context.camera)));
    work.hand_in(requests);
}

void set_assembled(const Context& context, bool on, Requests& requests) {
    std::set<std::string> in_use;
    for (const Item* item : context.scene.items()) in_use.insert((*item)[key::assembly].text());
    std::string name;
    for (int number = 1; name.empty() || in_use.contains(name); ++number) name = "group" + std::to_string(number);
    scene::Revision revision(context.scene);
    for (const Item* item : selected_items(context))
        if (find_parameter(*item, key::assembly) != nullptr)
            revision.set(item->name, key::assembly, on ? name : Value());
    requests.take(revision.edits());
}

void set_fixed(const Context& context, bool on, Requests& requests) {
    const ItemNames bodies = selected_names(context, Kind::body);
    Work work(context);
    work.start_as_seen(bodies);
    for (const std::string& name : bodies)
        work.put(Item(*work.scene().find(name)).set(key::pinned_within, {}).set(key::pinned, on ? true : Value()));
    work.hand_in(requests);
}

void set_passing_through(const Context& context, bool on, Requests& requests) {
    Work work(context);
    if (on) work.pass_through_each_other(selected_names(context, Kind::body));
    for (const std::string& name : on ? ItemNames() : selected_names(context, Kind::body))
        work.set(name, key::group, {});
    work.hand_in(requests);
}

void detach(const Context& context, Requests& requests) {
    const scene::Names names(context.scene);
    const ItemNames bodies = selected_names(context, Kind::body);
    scene::Revision revision(context.scene);
    for (const std::string& name : bodies) {
        for (const Item* joint : joints_on(names, *names.item(name))) {
            const auto is_inside = [&](const Item* end) { return end != nullptr && bodies.contains(end->name); };
            if (!is_inside(body_at(names, *joint, 0)) || !is_inside(body_at(names, *joint, 1)))
                revision.erase(joint->name);
        }
        if (bodies.size() == 1) revision.set(name, key::group, {});
    }
    requests.take(revision.edits());
}

void set_material(const Context& context, const scene::Items& items, const std::string& material, Requests& requests) {
    scene::Revision revision(context.scene);
    for (const Item* old : items) {
        Item item = Item(*old).set(key::material, material);
        for (const scene::Parameter& parameter : scene::parameters(Kind::material)) item.set(parameter.key, {});
        if (view::look_of(material).color) item.set(key::color, {});
        revision.put(std::move(item));
    }
    keep_attachments(revision, context.scene);
    requests.take(revision.edits());
}

std::vector<std::string> materials_for(const scene::Scene& scene, const Item& item, bool all) {
    const bool is_hard = item.kind != Kind::body || scene::has_word("disc point", item.variety());
    std::vector<std::string> names;
    for (const Item* material : scene.all(Kind::material)) names.push_back(material->name);
    for (const std::string& name : scene::predefined_material_names()) {
        const bool is_usual =
            is_hard ? scene::has_word("rubber clay wood ice glass steel", name) : !scene::is_handbook_material(name);
        const bool can_be = is_hard ? !scene::has_word("jelly balloon cloth gelatine foam", name) : can_be_plate(item);
        if (scene.find(name) == nullptr && (is_usual || (all && can_be))) names.push_back(name);
    }
    return names;
}

}  // namespace wobble::sandbox
