#include <wobble/scene/edits.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/session/stage.hpp>

namespace wobble::session {
namespace {

using scene::Item;
using scene::Kind;

bool ends_on(const Item& joint, const Item& body) {
    const scene::Value::List& ends = joint["ends"].list();
    return std::any_of(ends.begin(), ends.end(),
                       [&](const scene::Value& end) { return refers_to(scene::Refers::point, end.text(), body); });
}

}  // namespace

Status Stage::edit(const scene::Command& command) {
    const Result<scene::Command> inverse = apply_edit(scene_.change(), command);
    if (!inverse) return inverse.error();
    const scene::Names names(*scene_);

    if (const auto* erased = std::get_if<scene::Insert>(&*inverse)) {
        remove(erased->item.name);
        if (erased->item.kind == Kind::world) world_.set(settings(names));
        if (erased->item.kind == Kind::material) patch_users(names, erased->item.name);
    } else if (const auto* inserted = std::get_if<scene::Erase>(&*inverse)) {
        remake(names, *names.item(inserted->name));
    } else {
        const auto &change = std::get<scene::Edit>(command), &back = std::get<scene::Edit>(*inverse);
        const Item& item = *names.item(back.name);
        if (back.name != change.name && placement(change.name) != nullptr) {
            Placement moved = std::move(placements_.change().extract(change.name).mapped());
            placements_.change()[back.name] = std::move(moved);
        }
        if (is_starting(*scene_, change))
            remake(names, item);
        else
            patch(names, item);
        if (change.key == "name" || change.key == "color" || change.key == "material") relabel(item);
    }
    return {};
}

Status Stage::set(std::string_view path, scene::Value value) {
    const Result<scene::Path> parsed = parse_path(*scene_, path);
    if (!parsed) return parsed.error();
    Result<scene::Value> whole = whole_value(*scene_, *parsed, std::move(value));
    if (!whole) return whole.error();
    return edit(scene::Edit{parsed->name, parsed->key, *std::move(whole)});
}

Status Stage::add(Item item) {
    if (item.kind != Kind::body && item.kind != Kind::joint && item.kind != Kind::solid)
        return Error{"only a body, a joint or a solid can be added"};
    // The name of something that was removed is free again.
    const Item* namesake = scene_->find(item.name);
    if (namesake != nullptr && namesake->kind == item.kind && placement(item.name) == nullptr)
        if (Status erased = edit(scene::Erase{item.name}); !erased) return erased;
    if (item.name.empty() || scene_->find(item.name) != nullptr)
        item.name = scene_->unused_name(item.name.empty() ? "added" : item.name);
    return edit(scene::Insert{std::move(item)});
}

void Stage::remove(const std::string& name) {
    for (const physics::BodyId body : bodies(name)) world_.remove(body);
    if (placement(name) == nullptr) return;
    const Placement gone = std::move(placements_.change().extract(name).mapped());
    if (gone.joint != physics::JointId::none) world_.cut(gone.joint);
    for (const physics::SolidId solid : gone.solids) world_.remove(solid);

    scene::Labels& labels = labels_.change();
    std::erase_if(labels.bodies,
                  [&](const scene::BodyLabel& label) { return label.item == name || label.name == name; });
    std::erase_if(labels.joints, [&](const scene::JointLabel& label) { return label.name == name; });
    std::erase_if(labels.solids, [&](const scene::SolidLabel& label) { return label.name == name; });
}

void Stage::remake(const scene::Names& names, const Item& item) {
    if (is_single(item.kind) ? item.kind != Kind::tiles : item.kind == Kind::material) return patch(names, item);
    // A joint's angle is where its second body starts.
    const Item* body = item.kind == Kind::body ? &item : nullptr;
    if (item.kind == Kind::joint && item.has("angle")) {
        body = names.item(scene::named_in(item["ends"].list()[1].text()), Kind::body);
        if (body == nullptr) body = names.body(scene::named_in(item["ends"].list()[1].text())).item;
        if (body != nullptr && placement(body->name) == nullptr) body = nullptr;
    }
    remove(item.name);
    if (body == nullptr) return place(names, item);

    remove(body->name);
    place(names, *body, joint_shifts(names));
    glue(body);
    for (const Item* joint : scene_->all(Kind::joint)) {
        if (joint != &item && (placement(joint->name) == nullptr || !ends_on(*joint, *body))) continue;
        remove(joint->name);
        place(names, *joint);
    }
    if (scene_->single(Kind::world).has("central.body")) world_.set(settings(names));
}

void Stage::patch(const scene::Names& names, const Item& item) {
    if (item.kind == Kind::world) return world_.set(settings(names));
    if (item.kind == Kind::material) return patch_users(names, item.name);
    const Placement* placed = placement(item.name);
    if (placed == nullptr) return;
    check_drive(item);
    if (item.kind == Kind::joint) return world_.set(placed->joint, joint_properties(names, item));
    if (item.kind == Kind::body) {
        const physics::BodyProperties properties = body_properties(names, item, placed->point_count);
        for (const physics::AddedBody& body : placed->bodies) world_.set(body.id, properties);
        // A joint of a predefined material takes its stiffness from the masses that it links.
        for (const Item& joint : scene_->items)
            if (joint.kind == Kind::joint && joint.has("material") && ends_on(joint, item)) patch(names, joint);
        return;
    }
    physics::SolidDef def = solid_def(names, item);
    const Vec2d at = def.at;
    for (int copy = 0; const physics::SolidId solid : placed->solids) {
        def.at = at + copy_offset(item, copy++);
        world_.set(solid, def);
    }
}

void Stage::patch_users(const scene::Names& names, const std::string& name) {
    for (const Item& item : scene_->items)
        if (item["material"].text() == name) patch(names, item);
}

void Stage::split(physics::BodyId blob) {
    const physics::BodyId half = world_.split(blob);
    const scene::BodyLabel* whole = labels_->find(blob);
    if (half == physics::BodyId::none || whole == nullptr) return;
    const physics::State state = world_.observe();
    const physics::Range points = state.topology->bodies[scene::index_of(state, half).value()].points;

    scene::BodyLabel label = *whole;
    label.id = half;
    label.first_point = state.topology->point_ids[points.first];
    label.point_count = static_cast<int>(points.count);
    label.name = scene::half_name(whole->name);
    for (int number = 2; placement(label.name) != nullptr; ++number)
        label.name = scene::half_name(whole->name) + std::to_string(number);
    placements_.change()[label.name] = {{{half, label.first_point}}, label.point_count};
    labels_.change().bodies.push_back(std::move(label));
}

void Stage::merge(physics::BodyId kept, physics::BodyId gone) {
    if (kept == gone || !world_.merge(kept, gone)) return;
    if (const scene::BodyLabel* label = labels_->find(gone)) placements_.change().erase(label->name);
}

}  // namespace wobble::session
