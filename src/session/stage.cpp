#include <wobble/session/stage.hpp>

#include <map>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/scene/glue.hpp>

// Building the World, and finding things in it. stage_edits.cpp and stage_removal.cpp change it.
namespace wobble::session {

using scene::Item;
using scene::Kind;

Stage::Stage(Shared<scene::Scene> scene, physics::Execution execution, int refinement)
    : scene_(std::move(scene)), refinement_(refinement), world_(settings(scene::Names(scene_.scene())), execution) {
    const scene::Scene& whole = scene_.scene();
    const scene::Names names(whole);
    const scene::Shifts shifts = joint_shifts(names, whole.all(Kind::joint));
    placements_.change().reserve(whole.items.size());
    for (const Kind kind : {Kind::body, Kind::joint, Kind::solid, Kind::tiles})
        for (const Item* item : whole.all(kind)) place(names, *item, shifts);
    glue_all();
    world_.set(settings(names));  // the central force's point exists only now
    world_.start();
}

physics::WorldSettings Stage::settings(const scene::Names& names) const {
    physics::WorldSettings settings = world_settings(names);
    settings.refinement = refinement_;
    settings.central.point = point(names.single(Kind::world)["central.body"].text());
    return settings;
}

void Stage::place(const scene::Names& names, const Item& item, const scene::Shifts& shifts) {
    if (item.kind == Kind::body) {
        place_body(names, item, shifts);
    } else if (item.kind == Kind::joint) {
        const std::vector<std::string> ends = item["ends"].texts();
        const physics::PointId a = point(ends[0]), b = point(ends[1]);
        if (a == physics::PointId::none || b == physics::PointId::none || a == b) return;
        const physics::JointProperties properties = joint_properties(names, item);
        check_strains(item, properties.elasticity);
        const physics::JointId joint = world_.add_joint({{a, b}, properties});
        if (joint == physics::JointId::none) return;
        placements_.change()[item.name].joint = joint;
        labels_.change().joints.push_back({joint});
    } else if (item.kind == Kind::solid || item.kind == Kind::tiles) {
        physics::SolidDef def = solid_def(names, item);
        const Vec2d at = def.at;
        for (int copy = 0; copy < copy_count(item) && !def.parts.empty(); ++copy) {
            def.at = at + copy_offset(item, copy);
            const physics::SolidId solid = world_.add_solid(def);
            placements_.change()[item.name].solids.push_back(solid);
            labels_.change().solids.push_back({solid});
        }
    }
    relabel(item);
    check_drive(item);
}

void Stage::place_body(const scene::Names& names, const Item& item, const scene::Shifts& shifts) {
    physics::BodyDef def = body_def(names, item);
    check_strains(item, def.properties.material.joints);
    const Vec2d at = def.at;
    Placement& placed = placements_.change()[item.name];
    placed = {{}, static_cast<int>(def.shape.points.size()), item.has("repeat.count")};
    for (int copy = 0, copies = copy_count(item); copy < copies; ++copy) {
        def.at = at + copy_offset(item, copy);
        if (const auto shift = shifts.find(copy_name(item, copy)); shift != shifts.end()) def.at += shift->second;
        placed.bodies.push_back(world_.add_body(def));
        labels_.change().bodies.push_back(
            {placed.bodies.back().id, placed.bodies.back().first_point, placed.point_count});
    }
}

void Stage::glue_all() {
    std::map<std::string, std::vector<physics::BodyId>> glued;
    for (const Item& item : scene().items)
        if (item.has("glue")) std::ranges::copy(bodies(item.name), std::back_inserter(glued[to_text(item["glue"])]));
    if (glued.empty()) return;
    const physics::State state = world_.observe();
    for (const auto& [name, ids] : glued)
        for (const physics::JointDef& stitch : scene::stitches(state, ids, 0)) world_.add_joint(stitch);
}

void Stage::glue(const Item& body) {
    if (!body.has("glue")) return;
    std::vector<physics::BodyId> ids;
    for (const Item* other : scene_.glued_with(body["glue"]))
        if (other != &body) std::ranges::copy(bodies(other->name), std::back_inserter(ids));
    const std::size_t first_new = ids.size();
    std::ranges::copy(bodies(body.name), std::back_inserter(ids));
    clear_away();
    for (const physics::JointDef& stitch : scene::stitches(world_.observe(), ids, first_new)) world_.add_joint(stitch);
}

void Stage::relabel(const Item& item) {
    const Placement* placed = placement(item.name);
    if (placed == nullptr) return;
    const std::optional<std::uint32_t> color = scene::parse_color(item["color"].text());
    scene::Labels& labels = labels_.change();
    const auto rewrite = [&](auto& list, auto label) {
        if (const auto* old = labels.find(label.id))
            list[static_cast<std::size_t>(old - list.data())] = std::move(label);
    };
    for (int copy = 0; const physics::AddedBody& body : placed->bodies)
        rewrite(labels.bodies, scene::BodyLabel{body.id, body.first_point, placed->point_count, copy_name(item, copy++),
                                                item.name, item["shape"].text(), item["material"].text(), color});
    rewrite(labels.joints, scene::JointLabel{placed->joint, item.name, color});
    for (const physics::SolidId solid : placed->solids)
        rewrite(labels.solids, scene::SolidLabel{solid, item.name, color});
}

void Stage::check_drive(const Item& item) {
    const double frequency = item["drive.frequency"].number(), rate = world_.settings().rate;
    if (frequency > rate / 2)
        warn(
            fmt::format("the drive of '{}' is above half the rate of {} frames a second, so frames will show a false, "
                        "slower motion; raise world.rate",
                        item.name, rate));
    const bool holds = item["pinned"].flag() || !item["pinned"].list().empty() || !item["drive.points"].list().empty();
    if (item.kind == Kind::body && item["drive.amplitude"].vector() != Vec2d{} && !holds)
        warn(fmt::format("the drive of '{}' has nothing to shake; give `pinned` or `drive.points`", item.name));
}

void Stage::check_strains(const Item& item, const physics::Elasticity& elasticity) {
    if (elasticity.stiffness != physics::rigid) return;
    for (const auto& [key, strain] :
         {std::pair{"break_strain", elasticity.break_strain}, std::pair{"yield_strain", elasticity.yield_strain}}) {
        if (strain != physics::never)
            warn(fmt::format("the {} of '{}' does nothing, since what is rigid has no strain; give it a stiffness", key,
                             item.name));
    }
}

void Stage::warn(const std::string& text) {
    constexpr std::size_t most = 20;  // a scene of 5,000 like bodies would otherwise give 5,000
    if (warnings_->size() >= most || warnings_->contains(text)) return;
    warnings_.change().insert(text);
    fresh_warnings_.push_back(text);
}

const Stage::Placement* Stage::placement(const std::string& name) const {
    const auto found = placements_->find(name);
    return found != placements_->end() ? &found->second : nullptr;
}

std::optional<std::pair<physics::AddedBody, int>> Stage::added(std::string_view name) const {
    if (const Placement* own = placement(std::string(name)); own != nullptr && !own->repeated && !own->bodies.empty())
        return std::pair(own->bodies.front(), own->point_count);
    const std::size_t bar = name.rfind('_');
    const Placement* all = placement(std::string(name.substr(0, bar)));
    const double number = parse_number(name.substr(bar + 1)).value_or(0);
    if (all == nullptr || number < 1 || number > static_cast<double>(all->bodies.size())) return std::nullopt;
    const physics::AddedBody& copy = all->bodies[static_cast<std::size_t>(number) - 1];
    if (copy.first_point == physics::PointId::none) return std::nullopt;
    return std::pair(copy, all->point_count);
}

std::vector<physics::BodyId> Stage::bodies(const std::string& name) const {
    std::vector<physics::BodyId> ids;
    if (const Placement* placed = placement(name))
        for (const physics::AddedBody& each : placed->bodies) ids.push_back(each.id);
    else if (const auto copy = added(name))
        ids.push_back(copy->first.id);
    return ids;
}

physics::BodyId Stage::body(const std::string& name) const {
    const auto found = added(name);
    return found ? found->first.id : physics::BodyId::none;
}

physics::BodyId Stage::nearest_half(const std::string& name) const {
    const physics::BodyId own = body(name);
    const scene::BodyLabel* label = labels_->find(own);
    const Placement* placed = label != nullptr ? placement(label->item) : nullptr;
    if (placed == nullptr) return physics::BodyId::none;
    const physics::State state = world_.observe();
    const auto centre_of = [&](physics::BodyId id) -> std::optional<Vec2d> {
        const std::optional<std::size_t> index = scene::index_of(state, id);
        if (!index) return std::nullopt;
        return scene::mass_mean(state, state.topology->bodies[*index], state.positions);
    };
    const std::optional<Vec2d> here = centre_of(own);
    physics::BodyId nearest = physics::BodyId::none;
    double least = physics::never;
    for (const physics::BodyId half : placed->halves) {
        const std::optional<Vec2d> there = half != own ? centre_of(half) : std::nullopt;
        if (!here || !there || distance(*here, *there) >= least) continue;
        least = distance(*here, *there);
        nearest = half;
    }
    return nearest;
}

physics::PointId Stage::point(std::string_view text) const {
    const std::string_view name = scene::named_in(text);
    const auto found = added(name);
    if (!found) return physics::PointId::none;
    const std::optional<int> index =
        scene::point_index(text.substr(std::min(name.size() + 1, text.size())), found->second);
    return index ? found->first.first_point + *index : physics::PointId::none;
}

}  // namespace wobble::session
