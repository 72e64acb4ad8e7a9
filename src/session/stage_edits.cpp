#include <wobble/scene/edits.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/session/referents.hpp>
#include <wobble/session/stage.hpp>

namespace wobble::session {
namespace {

using scene::Item;
using scene::Kind;

bool shows_in_labels(const scene::Edit& edit) {
    return edit.key == "name" || edit.key == "color" || edit.key == "material";
}

}  // namespace

Status Stage::edit(const scene::Command& command) {
    const Result<std::size_t> done = edit_leading({&command, 1});
    return done ? Status() : done.error();
}

Result<std::size_t> Stage::edit_leading(CommandSpan edits) {
    const Result<Commands> inverses = scene_.apply_leading(edits);
    if (!inverses) return inverses.error();
    if (inverses->size() == 1)
        follow(names(), edits.front(), inverses->front());
    else
        follow_all(edits.first(inverses->size()));
    return inverses->size();
}

// Does to the world what an edit has done to the scene.
void Stage::follow(const scene::Names& names, const scene::Command& edit, const scene::Command& inverse) {
    if (const auto* erased = std::get_if<scene::Insert>(&inverse)) {
        unmake(erased->item.name);
        if (erased->item.kind == Kind::world) world_.set(settings(names));
        if (erased->item.kind == Kind::material) patch_all(names, scene_.users_of(erased->item.name));
    } else if (const auto* inserted = std::get_if<scene::Erase>(&inverse)) {
        remake(names, *names.item(inserted->name));
    } else {
        const auto &change = std::get<scene::Edit>(edit), &back = std::get<scene::Edit>(inverse);
        const Item& item = *names.item(back.name);
        if (back.name != change.name && placement(change.name) != nullptr) {
            Placement moved = std::move(placements_.change().extract(change.name).mapped());
            placements_.change()[back.name] = std::move(moved);
        }
        if (const scene::Parameter* changed = find_parameter(item, change.key); changed != nullptr && changed->starting)
            remake(names, item);
        else
            patch_all(names, {&item});
        if (shows_in_labels(change)) relabel(item);
    }
}

// The same for Inserts or Erases that shared a pass, none of which can affect another.
void Stage::follow_all(CommandSpan edits) {
    for (const scene::Command& each : edits) {
        if (const auto* erase = std::get_if<scene::Erase>(&each)) unmake(erase->name);
        if (const auto* insert = std::get_if<scene::Insert>(&each)) {
            const Item& item = *names().item(insert->item.name);
            remove(item.name);
            place(names(), item);
            glue(item);
        }
    }
}

Status Stage::set(std::string_view path, scene::Value value) {
    const Result<scene::Path> parsed = parse_path(names(), path);
    if (!parsed) return parsed.error();
    Result<scene::Value> whole = whole_value(names(), *parsed, std::move(value));
    if (!whole) return whole.error();
    return edit(scene::Edit{parsed->name, parsed->key, *std::move(whole)});
}

Status Stage::add(Item item) {
    if (item.kind != Kind::body && item.kind != Kind::joint && item.kind != Kind::solid)
        return Error{"only a body, a joint or a solid can be added"};
    // The name of something that was removed is free again.
    const Item* namesake = names().item(item.name);
    if (item.name.empty() || (namesake != nullptr && (namesake->kind != item.kind || placement(item.name) != nullptr)))
        item.name = scene_.unused_name(item.name.empty() ? "added" : item.name);
    const std::string name = item.name;
    if (Status added = scene_.put(std::move(item)); !added) return added;
    remake(names(), *names().item(name));
    return {};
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
    unmake(item.name);
    if (body == nullptr) return place(names, item);

    unmake(body->name);
    place(names, *body, joint_shifts(names, scene_.joints_above(*body)));
    glue(*body);
    for (const Item* joint : scene_.joints_on(*body)) {
        if (joint != &item && placement(joint->name) == nullptr) continue;
        remove(joint->name);
        place(names, *joint);
    }
    Referents remade;
    remade.add(*body);
    if (remade.find(scene::Refers::point, names.single(Kind::world)["central.body"].text()) != nullptr)
        world_.set(settings(names));
}

void Stage::patch(const scene::Names& names, const Item& item) {
    if (item.kind == Kind::world) return world_.set(settings(names));
    if (item.kind == Kind::material) return patch_all(names, scene_.users_of(item.name));
    const Placement* placed = placement(item.name);
    if (placed == nullptr) return;
    check_drive(item);
    if (item.kind == Kind::joint) {
        const physics::JointProperties properties = joint_properties(names, item);
        check_strains(item, properties.elasticity);
        return world_.set(placed->joint, properties);
    }
    if (item.kind == Kind::body) {
        const physics::BodyProperties properties = body_properties(names, item, placed->point_count);
        check_strains(item, properties.material.joints);
        for (const physics::AddedBody& body : placed->bodies) world_.set(body.id, properties);
        return;
    }
    physics::SolidDef def = solid_def(names, item);
    const Vec2d at = def.at;
    for (int copy = 0; const physics::SolidId solid : placed->solids) {
        def.at = at + copy_offset(item, copy++);
        world_.set(solid, def);
    }
}

void Stage::patch_all(const scene::Names& names, const std::vector<const Item*>& items) {
    std::set<const Item*> joints;
    for (const Item* item : items) {
        patch(names, *item);
        if (item->kind == Kind::body) std::ranges::copy(scene_.joints_on(*item), std::inserter(joints, joints.end()));
    }
    // A joint of a predefined material takes its stiffness from the masses that it links.
    for (const Item* joint : joints)
        if (joint->has("material")) patch(names, *joint);
}

void Stage::split(physics::BodyId blob) {
    clear_away();
    const physics::AddedBody half = world_.split(blob);
    const scene::BodyLabel* whole = labels_->find(blob);
    if (half.id == physics::BodyId::none || whole == nullptr) return;

    scene::BodyLabel label = *whole;
    label.id = half.id;
    label.first_point = half.first_point;
    label.point_count = half.points;
    label.name = scene::half_name(whole->name);
    for (int number = 2; placement(label.name) != nullptr; ++number)
        label.name = scene::half_name(whole->name) + std::to_string(number);
    placements_.change()[label.name] = {{half}, half.points};
    if (placement(label.item) != nullptr) placements_.change()[label.item].halves.push_back(half.id);
    labels_.change().bodies.push_back(std::move(label));
}

void Stage::merge(physics::BodyId kept, physics::BodyId gone) {
    clear_away();
    if (kept == gone || !world_.merge(kept, gone)) return;
    if (const scene::BodyLabel* label = labels_->find(gone)) placements_.change().erase(label->name);
}

}  // namespace wobble::session
