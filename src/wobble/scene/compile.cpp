#include <wobble/scene/compile.hpp>

#include <unordered_set>

#include <fmt/format.h>

#include <wobble/geometry/ray.hpp>
#include <wobble/physics/shapes/shapes.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/build.hpp>
#include <wobble/scene/layout.hpp>
#include <wobble/scene/settings.hpp>

namespace wobble::scene {
namespace {

std::vector<std::string> idle_keys(const Names& names, const Item& item, const physics::Elasticity& elasticity) {
    std::vector<std::string> warnings;
    for (const auto& [key, strain] :
         {std::pair{"break_strain", elasticity.break_strain}, {"yield_strain", elasticity.yield_strain}})
        if (elasticity.stiffness == physics::rigid && strain != physics::never &&
            !Settings(names, item).stated(key::young).is_number() && !item.has(key::law))
            warnings.push_back(fmt::format(
                "the {} of '{}' does nothing, since what is rigid has no strain; give it a stiffness", key, item.name));
    if (const double frequency = item[key::drive_frequency].number();
        frequency > 0 && frequency > names.scene().rate() / 2)
        warnings.push_back(
            fmt::format("the drive of '{}' is above half the rate of {} frames a second, so frames will show a false, "
                        "slower motion; raise world.rate",
                        item.name, names.scene().rate()));
    const bool holds = item[key::pinned].flag() || !item[key::pinned].list().empty() ||
                       !item[key::drive_points].list().empty() || item.has(key::pinned_within);
    if (item.kind == Kind::body && item[key::drive_amplitude].vector() != Vec2d{} && !holds)
        warnings.push_back(
            fmt::format("the drive of '{}' has nothing to shake; give `pinned` or `drive.points`", item.name));
    if (item.variety() == "disc" && item[key::stiffness].is_number())
        warnings.push_back(
            fmt::format("the stiffness of '{}' does nothing, since a disc is rigid; a blob is soft", item.name));
    if (item[key::stiffness].is_number() && Settings(names, item).is_plate())
        warnings.push_back(fmt::format(
            "the stiffness of '{}' does nothing, since it is a plate, and `young` says how stiff that is", item.name));
    return warnings;
}

std::vector<Vec2d> places_of(const Item& item, const Shifts& shifts) {
    std::vector<Vec2d> places;
    for (int copy = 0, copies = copy_count(item); copy < copies; ++copy) {
        places.push_back(item[key::at].vector() + copy_offset(item, copy));
        if (const auto shift = shifts.find(copy_name(item, copy)); shift != shifts.end())
            places.back() += shift->second;
    }
    return places;
}

CompiledWorld compile_world(const Names& names) {
    return {world_settings(names), names.ref(names.single(Kind::world)[key::central_body].text())};
}

bool overlaps(const physics::Shape& shape, const Aabbd& box) {
    if (shape.is_disc) return length(max_each(box.low, min_each({}, box.high))) <= shape.radius;
    std::vector<Vec2d> ring;
    for (const int corner : shape.outline) ring.push_back(shape.points[corner]);
    for (std::size_t i = 0; i < ring.size(); ++i)
        if (cast(Ray<double>{ring[i], ring[(i + 1) % ring.size()] - ring[i]}, box)) return true;
    return !ring.empty() && contains<double>(ring, box.low);
}

CompiledBody compile_body(const Names& names, const Item& item, bool is_patch, const Shifts& shifts) {
    CompiledBody body;
    if (!is_patch) {
        body.def = {shape_of(names, item),
                    {},
                    item[key::angle].number() * degree,
                    item[key::velocity].vector(),
                    item[key::spin].number() * degree};
        body.places = places_of(item, shifts);
    }
    if (!is_patch && item.has(key::pinned_within)) {
        body.clamped = physics::shapes::points_within(body.def.shape, clamp_of(item));
        body.is_clamped = overlaps(body.def.shape, clamp_of(item));
    }
    body.def.properties = body_properties(names, item);
    body.all_pinned = item[key::pinned].flag();
    body.repeated = item.has(key::repeat_count);
    if (item.has(key::glue)) body.glue = to_text(item[key::glue]);
    body.label = {.item = item.name,
                  .shape = item[key::shape].text(),
                  .material = item[key::material].text(),
                  .color = parse_color(item[key::color].text()),
                  .teeth = item[key::teeth].integer()};
    return body;
}

// The run may have taken away what a law names, and it then has no value.
CompiledLaw law_of(const Names& names, const Item& item, const std::string& text) {
    Result<CompiledLaw> law = compile_law(names, item, text);
    return law ? *std::move(law) : CompiledLaw{{*parse_formula("0 / 0")}};
}

CompiledJoint compile_joint(const Names& names, const Item& item, bool is_patch, const Shifts& shifts) {
    CompiledJoint joint{.label = {{}, item.name, parse_color(item[key::color].text())}};
    if (!is_patch) joint.def = joint_layout(names, item, shifts);
    joint.def.properties = joint_properties(names, item);
    for (std::size_t i = 0; i < 2; ++i) {
        const std::string& end = item[key::ends].list()[i].text();
        if (end != "world") joint.ends[i] = names.ref(end);
        if (joint.ends[i] && joint.ends[i]->point == Ref::centre) joint.ends[i]->point = 0;
    }
    for (const std::string& wheel : wheels_of(item)) joint.wheels.push_back(names.ref(wheel));
    if (item.has(key::law)) joint.law = law_of(names, item, item[key::law].text());
    return joint;
}

CompiledForce compile_force(const Names& names, const Item& item) {
    CompiledForce force{item.name};
    for (const std::string& body : item[item.has(key::on) ? key::on : key::between].texts())
        force.bodies.push_back(names.ref(body));
    for (const std::string& law : item[key::law].texts()) force.laws.push_back(law_of(names, item, law));
    return force;
}

Update compile_item(const Names& names, const Item& item, Update::Action action, const Shifts& shifts = {}) {
    Update update{action, item.id()};
    const std::optional<std::uint32_t> color = parse_color(item[key::color].text());
    if (item.kind == Kind::body) {
        const auto& body =
            update.part.emplace<CompiledBody>(compile_body(names, item, action == Update::patch, shifts));
        update.warnings = idle_keys(names, item, body.def.properties.material.joints);
        if (action != Update::patch && item.has(key::pinned_within) && body.clamped.empty() && !body.is_clamped)
            update.warnings.push_back(
                fmt::format("nothing of '{}' is within its pinned.within, which is in its own coordinates", item.name));
    } else if (item.kind == Kind::joint) {
        const auto& joint =
            update.part.emplace<CompiledJoint>(compile_joint(names, item, action == Update::patch, shifts));
        update.warnings = idle_keys(names, item, joint.def.properties.elasticity);
    } else if (item.kind == Kind::solid || item.kind == Kind::tiles) {
        update.part = CompiledSolid{solid_def(names, item), places_of(item, {}), {{}, item.name, color}};
    } else if (item.kind == Kind::fluid) {
        update.part = CompiledFluid{fluid_def(item), {{}, item.name, color}};
    } else if (item.kind == Kind::sensor) {
        update.part = CompiledSensor{box_of(item), {{}, item.name, color, item[key::flag].flag()}};
    } else if (item.kind == Kind::force) {
        update.part = compile_force(names, item);
    } else if (item.kind == Kind::label) {
        update.part =
            Caption{item.name, item[key::text].text(), item[key::at].vector(), item[key::follow].text(), color};
    }
    return update;
}

// Gathers the updates for one change.
class Compiler {
public:
    explicit Compiler(const Names& names) : names_(names) {}

    void patch(Kind kind, ItemId id) {
        if (kind == Kind::world) return updates.push_back({Update::patch, id, compile_world(names_)});
        Items items = kind == Kind::material ? names_.mentioning(id) : Items{names_.item(id)};
        if (kind == Kind::material)
            std::erase_if(items, [&](const Item* user) { return id_of((*user)[key::material].text()) != id; });
        // A joint of a predefined material takes its stiffness from the masses that it links.
        std::unordered_set<const Item*> known(items.begin(), items.end());
        for (std::size_t i = 0; i < items.size(); ++i)
            for (const Item* joint : items[i]->kind == Kind::body ? joints_on(names_, *items[i]) : Items())
                if (joint->has(key::material) && known.insert(joint).second) items.push_back(joint);
        for (const Item* item : items) updates.push_back(compile_item(names_, *item, Update::patch));
    }

    void remake(const Item& item) {
        // A joint's angle is where its second body starts.
        const Item* body = item.kind == Kind::body ? &item : places_a_body(item) ? body_at(names_, item, 1) : nullptr;
        if (body == nullptr) return updates.push_back(compile_item(names_, item, Update::make, shifts_under(item)));
        const auto action_for = [&](const Item* each) { return each == &item ? Update::make : Update::remake; };
        if (body != &item) updates.push_back({Update::remove, item.id()});
        updates.push_back(compile_item(names_, *body, action_for(body), joint_shifts(names_, joints_above(*body))));
        for (const Item* joint : joints_on(names_, *body))
            updates.push_back(compile_item(names_, *joint, action_for(joint), shifts_under(*joint)));
        if (names_.refers_to(Refers::point, names_.single(Kind::world)[key::central_body].text(), *body))
            patch(Kind::world, {});
    }

    // Laws hold the values of the paths that they use, and forces and captions the names of their bodies.
    void patch_users(ItemId changed) {
        std::vector<ItemId> ids{changed};
        for (const Update& update : updates) ids.push_back(update.item);
        std::unordered_set<const Item*> known;
        for (const ItemId id : ids)
            for (const Item* user : names_.mentioning(id))
                if ((user->has(key::law) || user->kind == Kind::label) && known.insert(user).second)
                    updates.push_back(compile_item(names_, *user, Update::patch));
    }

    std::vector<Update> updates;

private:
    // Of the bodies that a joint is on, if it needs to know where they start.
    Shifts shifts_under(const Item& joint) const {
        Items placing;
        for (std::size_t end = 0; joint.kind == Kind::joint && joint.variety() != "link" && end < 2; ++end)
            if (const Item* body = body_at(names_, joint, end); body != nullptr)
                std::ranges::copy(joints_above(*body), std::back_inserter(placing));
        return joint_shifts(names_, placing);
    }

    static bool places_a_body(const Item& item) { return item.kind == Kind::joint && item.has(key::angle); }

    // Those whose `angle` places it, and what it hangs from, and so on.
    Items joints_above(const Item& body) const {
        Items joints, waiting{&body};
        for (std::unordered_set<const Item*> visited{nullptr}; !waiting.empty();) {
            const Item* lower = waiting.back();
            waiting.pop_back();
            if (!visited.insert(lower).second) continue;
            for (const Item* joint : joints_on(names_, *lower)) {
                if (!places_a_body(*joint) || body_at(names_, *joint, 1) != lower) continue;
                joints.push_back(joint);
                waiting.push_back(body_at(names_, *joint, 0));
            }
        }
        return joints;
    }

    const Names& names_;
};

}  // namespace

CompiledScene compile(const Scene& scene) {
    const Names names(scene);
    const Shifts shifts = joint_shifts(names, scene.all(Kind::joint));
    CompiledScene compiled{compile_world(names)};
    compiled.parts.reserve(scene.size());
    const Items items = scene.items();
    for (const Kind kind :
         {Kind::body, Kind::joint, Kind::solid, Kind::tiles, Kind::fluid, Kind::sensor, Kind::force, Kind::label})
        for (const Item* item : items)
            if (item->kind == kind) compiled.parts.push_back(compile_item(names, *item, Update::make, shifts));
    return compiled;
}

std::vector<Update> compile(const Names& names, const ItemChange& change) {
    Compiler compiler(names);
    if (change.renamed_from != ItemId::none)
        compiler.updates.push_back({Update::take_over, change.item, {}, {}, change.renamed_from});
    if (change.how == ItemChange::erased) compiler.updates.push_back({Update::remove, change.item});
    if (change.kind == Kind::world || change.kind == Kind::material || change.how == ItemChange::tuned)
        compiler.patch(change.kind, change.item);
    else if (change.how != ItemChange::erased)
        compiler.remake(*names.item(change.item));
    compiler.patch_users(change.item);
    return std::move(compiler.updates);
}

ViewSettings view_settings(const Scene& scene) {
    const Item& view = scene.single(Kind::view);
    return {view.has(key::at) ? std::optional(view[key::at].vector()) : std::nullopt, view[key::height].number(),
            view[key::follow].text(), view[key::show].texts()};
}

}  // namespace wobble::scene
