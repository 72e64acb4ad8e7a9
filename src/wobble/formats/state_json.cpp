#include <wobble/formats/state_json.hpp>

#include <fmt/format.h>

#include <wobble/scene/joints.hpp>

namespace wobble::formats {
namespace {

using physics::Range;

class Writer {
public:
    explicit Writer(const scene::Frame& frame) : frame_(frame), topology_(*frame.topology) {}

    std::string line(const std::vector<const physics::BodyInfo*>& bodies) {
        put(R"({{"time": {}, "bodies": )", frame_.time);
        list({0, static_cast<std::uint32_t>(bodies.size())}, [&](std::uint32_t i) { body(*bodies[i]); });
        put(R"(, "joints": )");
        list(topology_.links, [&](std::uint32_t i) { link(i); });
        put("}}\n");
        return std::move(out_);
    }

private:
    template <class... Arguments>
    void put(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        fmt::format_to(std::back_inserter(out_), format, std::forward<Arguments>(arguments)...);
    }

    // `each` may write nothing, to leave an element out.
    template <class Each>
    void list(Range range, const Each& each) {
        out_ += '[';
        const std::size_t start = out_.size();
        for (std::uint32_t i = range.first; i < range.end(); ++i) {
            const std::size_t before = out_.size();
            each(i);
            if (out_.size() > before) out_ += ", ";
        }
        if (out_.size() > start) out_.resize(out_.size() - 2);
        out_ += ']';
    }

    // In quotes. TOML's escapes, as to_text() writes them, are JSON's too.
    std::string name_of(const physics::BodyInfo& body) const {
        const scene::BodyLabel* label = frame_.labels->find(body);
        const std::string name = label != nullptr ? label->name : "";
        return scene::to_text(
            label != nullptr && label->id == body.id ? name : fmt::format("{}~{}", name, static_cast<int>(body.id)));
    }

    void body(const physics::BodyInfo& info) {
        const std::uint32_t first = info.points.first;
        put(R"({{"name": {}, "points": )", name_of(info));
        list(info.points, [&](std::uint32_t i) { put("[{}, {}]", frame_.positions[i].x, frame_.positions[i].y); });
        put(R"(, "velocities": )");
        list(info.points, [&](std::uint32_t i) { put("[{}, {}]", frame_.velocities[i].x, frame_.velocities[i].y); });
        put(R"(, "masses": )");
        list(info.points, [&](std::uint32_t i) { put("{}", topology_.masses[i]); });
        put(R"(, "outline": )");
        list(info.outline, [&](std::uint32_t i) { put("{}", topology_.outlines[i] - first); });
        if (info.is_disc) put(R"(, "radius": {})", info.radius);
        put(R"(, "joints": )");
        list(info.joints, [&](std::uint32_t i) {
            const physics::JointInfo& joint = topology_.joints[i];
            if (joint.role == physics::JointRole::limit) return;
            put(R"({{"ends": [{}, {}])", joint.ends[0] - first, joint.ends[1] - first);
            constants(i);
        });
        out_ += '}';
    }

    void link(std::uint32_t index) {
        const physics::JointInfo& joint = topology_.joints[index];
        const scene::JointLabel* label = frame_.labels->find(joint.id);
        const auto [a, b] = joint.ends;
        const physics::BodyInfo &from = topology_.bodies[owner_of(frame_, a)],
                                &to = topology_.bodies[owner_of(frame_, b)];
        const physics::MechanismInfo* mechanism = mechanism_of(frame_, joint);
        const auto name_at = [&](int end, const physics::BodyInfo& body) {
            return mechanism != nullptr && mechanism->on_world[end] ? R"("world")" : name_of(body);
        };
        put(R"({{"name": {}, "bodies": [{}, {}], "ends": [{}, {}])",
            scene::to_text(label != nullptr ? label->name : ""), name_at(0, from), name_at(1, to),
            a - from.points.first, b - to.points.first);
        if (mechanism != nullptr) {
            const auto [first, second] = ends_of(frame_, joint);
            put(R"(, "kind": "{}", "anchors": [[{}, {}], [{}, {}]], "torque": {})",
                scene::joint_kinds[static_cast<std::size_t>(mechanism->kind)], first.x, first.y, second.x, second.y,
                frame_.mechanisms[joint.mechanism].torque);
        }
        constants(index);
    }

    void constants(std::uint32_t index) {
        const physics::JointInfo& joint = topology_.joints[index];
        put(R"(, "length": {}, "stiffness": {}, "damping": {}, "force": {}}})", frame_.joints[index].rest_length,
            std::isinf(joint.stiffness) ? R"("rigid")" : fmt::to_string(joint.stiffness), joint.damping,
            frame_.joints[index].force);
    }

    const scene::Frame& frame_;
    const physics::Topology& topology_;
    std::string out_;
};

}  // namespace

StateJson::StateJson(const scene::Scene& scene) {
    for (const scene::Item* body : scene.all(scene::Kind::body)) places_.emplace(body->name, places_.size());
}

std::string StateJson::line(const scene::Frame& frame) const {
    std::vector<std::pair<std::size_t, const physics::BodyInfo*>> placed;
    for (const physics::BodyInfo& body : frame.topology->bodies) {
        const scene::BodyLabel* label = frame.labels->find(body.id);
        const auto place = label != nullptr && body.origin == body.id ? places_.find(label->item) : places_.end();
        if (body.beam == physics::JointId::none)
            placed.emplace_back(place != places_.end() ? place->second : places_.size(), &body);
    }
    std::sort(placed.begin(), placed.end());
    std::vector<const physics::BodyInfo*> bodies;
    for (const auto& [place, body] : placed) bodies.push_back(body);
    return Writer(frame).line(bodies);
}

}  // namespace wobble::formats
