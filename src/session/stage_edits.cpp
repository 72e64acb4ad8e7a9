#include <unordered_set>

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
    const Result<Commands> inverses = apply_leading(scene_.change(), edits);
    if (!inverses) return inverses.error();
    const scene::Names names(*scene_);
    if (inverses->size() == 1)
        follow(names, edits.front(), inverses->front());
    else
        follow_all(names, edits.first(inverses->size()));
    return inverses->size();
}

// Does to the world what an edit has done to the scene.
void Stage::follow(const scene::Names& names, const scene::Command& edit, const scene::Command& inverse) {
    if (const auto* erased = std::get_if<scene::Insert>(&inverse)) {
        remove(erased->item.name);
        if (erased->item.kind == Kind::world) world_.set(settings(names));
        if (erased->item.kind == Kind::material) patch_users(names, erased->item.name);
    } else if (const auto* inserted = std::get_if<scene::Erase>(&inverse)) {
        remake(names, *names.item(inserted->name));
    } else {
        const auto &change = std::get<scene::Edit>(edit), &back = std::get<scene::Edit>(inverse);
        const Item& item = *names.item(back.name);
        if (back.name != change.name && placement(change.name) != nullptr) {
            Placement moved = std::move(placements_.change().extract(change.name).mapped());
            placements_.change()[back.name] = std::move(moved);
        }
        if (is_starting(*scene_, change))
            remake(names, item);
        else
            patch_all(names, {&item});
        if (shows_in_labels(change)) relabel(item);
    }
}

// The same for edits that shared a pass, none of which can affect another.
void Stage::follow_all(const scene::Names& names, CommandSpan edits) {
    std::vector<std::string> erased;
    std::vector<const Item*> changed;
    for (const scene::Command& each : edits) {
        if (const auto* erase = std::get_if<scene::Erase>(&each)) erased.push_back(erase->name);
        if (const auto* insert = std::get_if<scene::Insert>(&each)) {
            const Item& item = *names.item(insert->item.name);
            remove(item.name);
            place(names, item);
            if (item.has("glue")) glue(&item);
        }
        if (const auto* change = std::get_if<scene::Edit>(&each)) {
            changed.push_back(names.item(change->name));
            if (shows_in_labels(*change)) relabel(*changed.back());
        }
    }
    remove_all(erased);
    patch_all(names, changed);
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

void Stage::remove_all(std::span<const std::string> names) {
    std::vector<physics::BodyId> gone_bodies;
    std::vector<physics::JointId> gone_joints;
    std::vector<physics::SolidId> gone_solids;
    std::unordered_set<std::string_view> gone;
    for (const std::string& name : names) {
        std::ranges::copy(bodies(name), std::back_inserter(gone_bodies));
        if (placement(name) == nullptr) continue;
        const Placement placed = std::move(placements_.change().extract(name).mapped());
        if (placed.joint != physics::JointId::none) gone_joints.push_back(placed.joint);
        std::ranges::copy(placed.solids, std::back_inserter(gone_solids));
        gone.insert(name);
    }
    if (!gone_bodies.empty()) world_.remove(gone_bodies);
    if (!gone_joints.empty()) world_.cut(gone_joints);
    if (!gone_solids.empty()) world_.remove(gone_solids);
    if (gone.empty()) return;

    scene::Labels& labels = labels_.change();
    const auto has_gone = [&](const auto& label) { return gone.contains(label.name); };
    std::erase_if(labels.bodies, [&](const auto& label) { return has_gone(label) || gone.contains(label.item); });
    std::erase_if(labels.joints, has_gone);
    std::erase_if(labels.solids, has_gone);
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
    Referents remade;
    remade.add(*body);
    for (const Item* joint : scene_->all(Kind::joint)) {
        if (joint != &item && (placement(joint->name) == nullptr || !remade.hold_an_end_of(*joint))) continue;
        remove(joint->name);
        place(names, *joint);
    }
    if (remade.find(scene::Refers::point, scene_->single(Kind::world)["central.body"].text()) != nullptr)
        world_.set(settings(names));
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
    Referents bodies;
    for (const Item* item : items) {
        patch(names, *item);
        if (item->kind == Kind::body) bodies.add(*item);
    }
    if (bodies.empty()) return;
    // A joint of a predefined material takes its stiffness from the masses that it links.
    for (const Item& joint : scene_->items)
        if (joint.kind == Kind::joint && joint.has("material") && bodies.hold_an_end_of(joint)) patch(names, joint);
}

void Stage::patch_users(const scene::Names& names, const std::string& material) {
    std::vector<const Item*> users;
    for (const Item& item : scene_->items)
        if (item["material"].text() == material) users.push_back(&item);
    patch_all(names, users);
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
