#include <wobble/recording/codec.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

// The order of the fields in this file is the stored format. A change needs a new format_version.
namespace wobble::recording {

using namespace physics;

void fields(auto& archive, Range& v) { archive(v.first, v.count); }
void fields(auto& archive, BodyInfo& v) {
    archive(v.id, v.origin, v.points, v.joints, v.outline, v.radius, v.rigid);
    if (archive.version >= 2) archive(v.inertia, v.is_disc, v.beam, v.cells, v.first_stress);
}
void fields(auto& archive, Aabbd& v) { archive(v.low, v.high); }
void fields(auto& archive, std::array<std::uint32_t, 3>& v) { archive(v[0], v[1], v[2]); }
void fields(auto& archive, JointInfo& v) {
    archive(v.id, v.ends[0], v.ends[1], v.role, v.slack, v.stiffness, v.damping, v.pulleys);
    if (archive.version >= 2) archive(v.mechanism);
}
void fields(auto& archive, MechanismInfo::Wheel& v) { archive(v.centre, v.radius); }
void fields(auto& archive, MechanismInfo& v) {
    archive(v.kind, v.on_world[0], v.on_world[1], v.has_motor, v.least, v.most, v.ratio, v.wheels);
}
void fields(auto& archive, FluidInfo& v) { archive(v.id, v.box); }
void fields(auto& archive, SensorInfo& v) { archive(v.id, v.box); }
void fields(auto& archive, SolidPart& v) { archive(v.kind, v.points, v.radius); }
void fields(auto& archive, SolidInfo& v) { archive(v.id, v.parts); }
void fields(auto& archive, Walls& v) {
    archive(v.left, v.right, v.bottom, v.top, v.surface.friction, v.surface.static_friction, v.surface.bounce);
}
void fields(auto& archive, Topology& v) {
    archive(v.bodies, v.point_ids, v.masses, v.pinned, v.joints, v.links, v.outlines, v.pulleys, v.solids, v.walls,
            v.gravity);
    if (archive.version >= 2) archive(v.mechanisms, v.cells, v.fluids, v.sensors);
}

void fields(auto& archive, scene::BodyLabel& v) {
    archive(v.id, v.first_point, v.point_count, v.name, v.item, v.shape, v.material, v.color);
    if (archive.version >= 2) archive(v.teeth);
}
template <class Id>
void fields(auto& archive, scene::Label<Id>& v) {
    archive(v.id, v.name, v.color);
}
void fields(auto& archive, scene::SensorLabel& v) { archive(v.id, v.name, v.color, v.flag); }
void fields(auto& archive, scene::Caption& v) { archive(v.name, v.text, v.at, v.follow, v.color); }
void fields(auto& archive, scene::Ending& v) { archive(v.text, v.time); }
void fields(auto& archive, scene::Labels& v) {
    archive(v.bodies, v.joints, v.solids);
    if (archive.version >= 2) archive(v.fluids, v.sensors, v.captions, v.ending);
}

void fields(auto& archive, BodyState& v) {
    archive(v.angle, v.normal_force, v.friction_force, v.asleep, v.inverted);
    if (archive.version >= 2) archive(v.approximate, v.pin_force, v.pin_torque);
}
void fields(auto& archive, MechanismState& v) {
    archive(v.ends[0], v.ends[1], v.axis, v.coordinate, v.force, v.torque);
}
void fields(auto& archive, SensorState& v) { archive(v.inside, v.entered, v.left); }
void fields(auto& archive, JointState& v) { archive(v.force, v.rest_length); }
void fields(auto& archive, SolidPose& v) { archive(v.at, v.angle); }
void fields(auto& archive, Touch& v) { archive(v.body, v.other, v.solid, v.at, v.normal, v.impulse); }
void fields(auto& archive, Ledger& v) { archive(v.kinetic, v.potential, v.elastic, v.work, v.dissipated, v.initial); }
// All but the touches, whose number varies.
void fields(auto& archive, scene::Frame& v) {
    archive(v.frame, v.time, v.ledger, v.hand.point, v.hand.target, v.contacts, v.penetration, v.positions,
            v.velocities, v.accelerations, v.bodies, v.joints, v.solids);
    if (archive.version >= 2) archive(v.mechanisms, v.sensors, v.stresses);
}

namespace {

constexpr std::size_t touch_words = 8;

template <class T>
std::string encode_record(const T& record) {
    ArchiveWriter writer;
    writer(record);
    return to_bytes(writer.words);
}

template <class T>
std::optional<T> decode_record(std::string_view content, Word version = format_version) {
    const Words words = to_words(content);
    ArchiveReader reader(words, version);
    T record;
    reader(record);
    return reader.ok() ? std::optional(std::move(record)) : std::nullopt;
}

bool within(Range range, std::size_t size) { return std::size_t{range.first} + range.count <= size; }

bool consistent(const SolidPart& part) {
    using Kind = SolidPart::Kind;
    return part.kind <= Kind::curve && part.points.size() >= (part.kind == Kind::circle  ? 1
                                                              : part.kind == Kind::curve ? 2
                                                                                         : 3);
}

bool consistent(const Topology& t) {
    const std::size_t points = t.point_ids.size();
    const auto is_point = [&](std::uint32_t index) { return index < points; };
    const auto sound_body = [&](const BodyInfo& body) {
        return body.points.count > 0 && within(body.points, points) && within(body.joints, t.joints.size()) &&
               within(body.outline, t.outlines.size()) && within(body.cells, t.cells.size()) &&
               std::ranges::all_of(
                   std::span(t.cells).subspan(body.cells.first, body.cells.count), [&](const auto& cell) {
                       return std::ranges::all_of(
                           cell, [&](std::uint32_t i) { return i >= body.points.first && i < body.points.end(); });
                   });
    };
    const auto sound_joint = [&](const JointInfo& joint) {
        return std::ranges::all_of(joint.ends, is_point) && within(joint.pulleys, t.pulleys.size()) &&
               joint.role <= JointRole::limit && joint.mechanism < std::ssize(t.mechanisms);
    };
    const auto sound_mechanism = [&](const MechanismInfo& mechanism) {
        return mechanism.kind <= JointKind::gear &&
               std::ranges::all_of(mechanism.wheels, is_point, &MechanismInfo::Wheel::centre);
    };
    const auto sound_solid = [](const SolidInfo& solid) {
        return std::ranges::all_of(solid.parts, [](const SolidPart& part) { return consistent(part); });
    };
    return t.masses.size() == points && t.pinned.size() == points && within(t.links, t.joints.size()) &&
           std::ranges::all_of(t.bodies, sound_body) && std::ranges::all_of(t.joints, sound_joint) &&
           std::ranges::all_of(t.outlines, is_point) && std::ranges::all_of(t.solids, sound_solid) &&
           std::ranges::all_of(t.mechanisms, sound_mechanism);
}

bool consistent(const scene::Frame& frame) {
    const Topology& t = *frame.topology;
    const std::size_t points = t.point_ids.size();
    const auto has_stresses = [&](const BodyInfo& body) {
        return body.cells.count == 0 || within({body.first_stress, body.points.count}, frame.stresses.size());
    };
    return frame.frame >= 0 && std::isfinite(frame.time) && frame.positions.size() == points &&
           frame.velocities.size() == points && frame.accelerations.size() == points &&
           frame.bodies.size() == t.bodies.size() && frame.joints.size() == t.joints.size() &&
           frame.solids.size() == t.solids.size() && frame.mechanisms.size() == t.mechanisms.size() &&
           frame.sensors.size() == t.sensors.size() && std::ranges::all_of(t.bodies, has_stresses);
}

}  // namespace

std::string encode_topology(const Topology& topology) { return encode_record(topology); }

std::optional<Topology> decode_topology(std::string_view content, Word version) {
    std::optional<Topology> topology = decode_record<Topology>(content, version);
    if (topology && !consistent(*topology)) topology.reset();
    return topology;
}

std::string encode_labels(const scene::Labels& labels) { return encode_record(labels); }
std::optional<scene::Labels> decode_labels(std::string_view content, Word version) {
    return decode_record<scene::Labels>(content, version);
}

std::string encode_tuning(const scene::Scene& changed) {
    std::vector<scene::TimedCommand> items;
    for (const scene::Item* item : changed.items()) items.push_back({0, scene::Insert{*item}});
    return encode_commands(items);
}

scene::Scene decode_tuning(std::string_view content) {
    scene::Scene changed;
    for (const scene::TimedCommand& each : decode_commands(content).value_or(std::vector<scene::TimedCommand>()))
        if (const auto* insert = std::get_if<scene::Insert>(edit_in(each.command)))
            if (Result<scene::Item> item = sound_item(insert->item)) changed.put(*std::move(item));
    return changed;
}

std::string encode_commands(std::span<const scene::TimedCommand> commands) {
    std::string lines;
    for (const scene::TimedCommand& timed : commands)
        lines += fmt::format("{} {}\n", timed.frame, scene::encode(timed.command));
    return lines;
}

std::optional<std::vector<scene::TimedCommand>> decode_commands(std::string_view content) {
    std::vector<scene::TimedCommand> commands;
    while (!content.empty()) {
        const std::string_view line = content.substr(0, content.find('\n'));
        content.remove_prefix(std::min(line.size() + 1, content.size()));
        std::int64_t frame = -1;
        const char* rest = std::from_chars(line.data(), line.data() + line.size(), frame).ptr;
        if (frame < 0) return {};
        Result<scene::Command> command = scene::decode_command(line.substr(rest - line.data()));
        if (!command) return {};
        commands.push_back({frame, std::move(*command)});
    }
    return commands;
}

std::string_view FrameEncoder::encode(std::span<const scene::Frame> frames) {
    rows_.words.clear();
    touches_.words.clear();
    for (const scene::Frame& frame : frames) {
        rows_(frame, static_cast<Word>(frame.touches.size()));
        for (const Touch& touch : frame.touches) touches_(touch);
    }
    const auto width = static_cast<Word>(rows_.words.size() / frames.size());
    content_.assign(to_bytes({&width, 1}));
    pack_table(rows_.words, width, content_);
    pack_table(touches_.words, touch_words, content_);
    return content_;
}

std::optional<std::vector<scene::Frame>> decode_frames(std::string_view content, std::size_t count,
                                                       const scene::Frame& like, Word version) {
    if (content.size() < 4) return {};
    const std::size_t width = to_words(content.substr(0, 4)).front();
    content.remove_prefix(4);
    if (width == 0 || count > content.size() / 4 / width) return {};
    const Words rows = unpack_table(content.substr(0, 4 * width * count), width);
    const Words touches = unpack_table(content.substr(4 * width * count), touch_words);

    ArchiveReader row_reader(rows, version), touch_reader(touches, version);
    std::vector<scene::Frame> frames;
    while (frames.size() < count) {
        scene::Frame& frame = frames.emplace_back(like);
        Word touch_count = 0;
        row_reader(frame, touch_count);
        while (frame.touches.size() < touch_count && touch_reader.ok()) touch_reader(frame.touches.emplace_back());
        if (!row_reader.ok() || !touch_reader.ok() || !consistent(frame)) return {};
    }
    return frames;
}

bool same_motion(const scene::Frame& a, const scene::Frame& b) {
    ArchiveWriter first, second;
    first(a, a.touches);
    second(b, b.touches);
    return first.words == second.words;
}

}  // namespace wobble::recording
