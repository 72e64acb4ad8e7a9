#include <wobble/session/footprint.hpp>

namespace wobble::session {
namespace {

template <class... Vectors>
std::size_t bytes_in(const Vectors&... vectors) {
    constexpr std::size_t allocation = 24;
    return ((vectors.capacity() * sizeof(typename Vectors::value_type) + allocation) + ...);
}

std::size_t bytes_behind(const scene::Value& value) {
    std::size_t bytes = value.text().size() + value.list().size() * sizeof value;
    for (const scene::Value& element : value.list()) bytes += bytes_behind(element);
    return bytes;
}

std::size_t bytes_behind(const scene::Item& item) {
    std::size_t bytes = item.fields.size() * sizeof(scene::Field);
    for (const scene::Field& field : item.fields) bytes += bytes_behind(field.value);
    return bytes;
}

std::size_t bytes_of(const physics::Topology& t) {
    std::size_t bytes = sizeof t + bytes_in(t.bodies, t.point_ids, t.masses, t.pinned, t.joints, t.outlines, t.pulleys,
                                            t.solids, t.mechanisms, t.cells, t.fluids, t.sensors);
    for (const physics::SolidInfo& solid : t.solids) {
        bytes += bytes_in(solid.parts);
        for (const physics::SolidPart& part : solid.parts) bytes += bytes_in(part.points);
    }
    return bytes;
}

}  // namespace

std::size_t bytes_of(const scene::Command& command) {
    std::size_t bytes = 2 * sizeof(scene::TimedCommand);  // a vector has up to as much again to spare
    if (const auto* edit = std::get_if<scene::Edit>(edit_in(command))) bytes += bytes_behind(edit->value);
    if (const auto* insert = std::get_if<scene::Insert>(edit_in(command))) bytes += bytes_behind(insert->item);
    if (const auto* set = std::get_if<scene::Set>(&command)) bytes += bytes_behind(set->value);
    if (const auto* add = std::get_if<scene::Add>(&command)) bytes += bytes_behind(add->body);
    if (const auto* place = std::get_if<scene::Place>(&command))
        bytes += (place->positions.size() + place->velocities.size()) * sizeof(Vec2d);
    return bytes;
}

std::size_t bytes_of(const scene::Frame& f, const scene::Frame* before) {
    constexpr std::size_t bookkeeping = 64;
    std::size_t bytes = sizeof f + bookkeeping +
                        bytes_in(f.positions, f.velocities, f.accelerations, f.bodies, f.joints, f.solids, f.touches,
                                 f.mechanisms, f.sensors, f.stresses);
    if (before == nullptr || before->topology != f.topology) bytes += bytes_of(*f.topology);
    if (before == nullptr || before->labels != f.labels)
        bytes += bytes_in(f.labels->bodies, f.labels->joints, f.labels->solids);
    return bytes;
}

}  // namespace wobble::session
