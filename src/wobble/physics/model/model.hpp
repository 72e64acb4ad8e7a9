#pragma once

#include <numbers>
#include <vector>

#include <wobble/physics/model/body.hpp>
#include <wobble/physics/model/link.hpp>
#include <wobble/physics/state.hpp>

namespace wobble::physics {

// Where a point is kept. It holds until the next reindex().
struct Place {
    int body = -1, point = 0;

    explicit operator bool() const { return body >= 0; }
};

struct Force {
    ForceId id{};
    ForceDef definition;  // with its bodies in order

    bool acts_on(const Body& body) const {
        return std::ranges::binary_search(definition.bodies, body.id) ||
               std::ranges::binary_search(definition.bodies, body.origin);
    }
};

struct Fluid {
    FluidId id{};
    FluidDef definition;
};

struct Sensor {
    SensorId id{};
    Aabbd box;
    std::vector<BodyId> inside;  // in order
    SensorState state;
};

struct Pose {
    Vec2d at;
    double angle = 0;
};

struct Solid {
    SolidId id{};
    SolidDef definition;
    double spin_lead = 0;  // rad that keep the angle continuous when the spin changes

    bool moves() const { return definition.spin != 0 || definition.path.size() > 1; }
    Pose pose(double time) const;
    Vec2d velocity(double time) const;  // of its origin
};

// A contact that bore a load during the last frame. Its normal is the way that `body` was pushed.
struct Load {
    BodyId body{}, other{};
    SolidId solid{};
    std::array<PointId, 3> points{};  // the vertex and the edge's ends; none for scenery
    bool vertex_of_body = true;
    bool current = true;  // found by the frame's last detection
    Vec2f at, normal;
    float t = 0, depth = 0;
    float force = 0, friction = 0;  // N, as means over the frame
};

// All that a World is between frames, apart from the solver's working arrays.
struct Model {
    WorldSettings settings;
    std::vector<Body> bodies;                   // in order of id
    std::vector<Link> links;                    // in order of id
    std::vector<Solid> solids;                  // in order of id
    std::vector<Force> forces;                  // likewise
    std::vector<Fluid> fluids;                  // likewise
    std::vector<Sensor> sensors;                // likewise
    std::vector<Place> places;                  // by PointId
    std::vector<std::array<BodyId, 2>> pieces;  // each body that came off another, after that one
    PointId held = PointId::none;
    Vec2d hand;

    std::int64_t frame = 0;
    double rate_changed_at = 0;  // s
    std::int64_t rate_changed_in_frame = 0;
    double work = 0, dissipated = 0;  // J
    std::uint32_t last_body = 0, last_joint = 0, last_solid = 0, last_force = 0, last_fluid = 0, last_sensor = 0;

    double time() const { return rate_changed_at + static_cast<double>(frame - rate_changed_in_frame) / settings.rate; }
    Place place(PointId id) const {
        const auto index = static_cast<std::size_t>(id);
        return index < places.size() ? places[index] : Place{};
    }
    Point& point(Place place) { return bodies[place.body].points[place.point]; }
    const Point& point(Place place) const { return bodies[place.body].points[place.point]; }

    PointId new_point_id();
    // After points have moved between bodies, or gone. Links that lost an end or a wheel go too, and their beams.
    void reindex();
};

// The index of the item with this id in a list in order of id, or -1.
template <class Item, class Id>
int index_of(const std::vector<Item>& items, Id id) {
    // Ids mostly run on without a gap.
    const std::size_t guess = items.empty() ? 0 : static_cast<std::size_t>(id) - static_cast<std::size_t>(items[0].id);
    if (guess < items.size() && items[guess].id == id) return static_cast<int>(guess);
    const auto found =
        std::lower_bound(items.begin(), items.end(), id, [](const Item& item, Id key) { return item.id < key; });
    return found != items.end() && found->id == id ? static_cast<int>(found - items.begin()) : -1;
}

inline Aabbd open_space(const Walls& walls) {
    return {{walls.left.value_or(-never), walls.bottom.value_or(-never)},
            {walls.right.value_or(never), walls.top.value_or(never)}};
}

// sin(2 pi frequency time + phase)
double drive_wave(double frequency, double phase, double time);

template <class Amplitude>
Amplitude drive_offset(const Drive<Amplitude>& drive, double lead, double time) {
    if (drive.amplitude == Amplitude{}) return {};
    return drive.amplitude * drive_wave(drive.frequency, drive.phase + lead, time);
}

// How fast drive_offset() is changing, per second.
template <class Amplitude>
Amplitude drive_rate(const Drive<Amplitude>& drive, double lead, double time) {
    return drive_offset(drive, lead + std::numbers::pi / 2, time) * (2 * std::numbers::pi * drive.frequency);
}

}  // namespace wobble::physics
