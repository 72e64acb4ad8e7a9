#include <wobble/physics/engine/sensors.hpp>

#include <wobble/physics/model/overlap.hpp>

namespace wobble::physics {
namespace {

constexpr int most_samples = 256, bisections = 24;

// At the share s of the way. The slopes are for the whole way.
template <class T>
T hermite(T from, T from_slope, T to, T to_slope, double s) {
    const T chord = to - from;
    return from + chord * s + ((from_slope - chord) * (1 - s) - (to_slope - chord) * s) * (s * (1 - s));
}

bool is_in(const Sensor& sensor, BodyId body) { return std::ranges::binary_search(sensor.inside, body); }

void record(Sensor& sensor, const SensorEvent& event, std::vector<SensorEvent>& events) {
    const auto place = std::ranges::lower_bound(sensor.inside, event.body);
    event.entered ? sensor.inside.insert(place, event.body) : sensor.inside.erase(place);
    sensor.state.inside = static_cast<int>(sensor.inside.size());
    if (sensor.state.inside == (event.entered ? 1 : 0))
        (event.entered ? sensor.state.entered : sensor.state.left) = event.time;
    events.push_back(event);
}

}  // namespace

void SensorWatch::begin_frame(Model& model, std::vector<SensorEvent>& events) {
    bodies_.clear();
    points_.clear();
    time_ = model.time();
    if (model.sensors.empty()) return;
    for (Sensor& sensor : model.sensors) {
        for (const Body& body : model.bodies) {
            const bool is_inside = !body.is_beam() && overlaps(body, sensor.box);
            if (is_inside != is_in(sensor, body.id)) record(sensor, {sensor.id, body.id, is_inside, time_}, events);
        }
        for (const BodyId body : std::vector(sensor.inside)) {
            if (index_of(model.bodies, body) < 0) record(sensor, {sensor.id, body, false, time_}, events);
        }
    }
    for (const Body& body : model.bodies) {
        bodies_.push_back({body.motion, points_.size()});
        for (const Point& point : body.points) points_.push_back(point.at);
    }
}

void SensorWatch::end_frame(Model& model, std::vector<SensorEvent>& events) {
    const double seconds = model.time() - time_;
    std::vector<SensorEvent> found;
    for (Sensor& sensor : model.sensors) {
        found.clear();
        for (std::size_t i = 0; i < model.bodies.size(); ++i) {
            if (!model.bodies[i].is_beam()) follow(model.bodies[i], bodies_[i], sensor, seconds, found);
        }
        std::ranges::stable_sort(found, {}, &SensorEvent::time);
        for (const SensorEvent& event : found) record(sensor, event, events);
    }
}

void SensorWatch::follow(const Body& body, const Before& before, const Sensor& sensor, double seconds,
                         std::vector<SensorEvent>& found) const {
    const Motion &from = before.motion, &to = body.motion;
    const double travel =
        distance(from.pivot, to.pivot) + seconds * (distance(from.velocity, to.velocity) + from.spread + to.spread);
    Aabbd swept = from.box;
    swept.include(to.box);
    if (!swept.grown(travel).overlaps(sensor.box)) return;

    thread_local std::vector<Vec2d> points;
    points.resize(body.points.size());
    const double first_angle = from.angle(), last_angle = to.angle();
    const auto is_inside_at = [&](double s) {
        if (s == 1) return overlaps(body, sensor.box);
        const Vec2d pivot = hermite(from.pivot, from.velocity * seconds, to.pivot, to.velocity * seconds, s);
        const Vec2d turn =
            portable::direction(hermite(first_angle, from.spin * seconds, last_angle, to.spin * seconds, s));
        const auto own = [](Vec2d at, const Motion& motion) {
            return rotated(at - motion.pivot, {motion.turn.x, -motion.turn.y});
        };
        for (std::size_t i = 0; i < points.size(); ++i)
            points[i] =
                pivot + rotated(lerp(own(points_[before.first_point + i], from), own(body.points[i].at, to), s), turn);
        return overlaps(body, points, sensor.box);
    };
    // No stretch between two samples is long enough to pass right through the sensor.
    const double thickness = body.has_outline ? body.feature_size / 3 : 2 * body.radius;
    const double stride = (thickness + std::min(sensor.box.size().x, sensor.box.size().y)) / 2;
    double reach = 0;
    for (std::size_t i = 0; i < points.size(); ++i)
        reach = std::max(
            {reach, distance(points_[before.first_point + i], from.pivot), distance(body.points[i].at, to.pivot)});
    reach += body.radius;
    const double least = std::max(
        {stride, reach / most_samples, (travel - distance(from.pivot, to.pivot)) / most_samples, 1e-9 * travel});
    bool is_inside = is_in(sensor, body.id);
    for (double done = 0; done < 1;) {
        // Far from the sensor, it may go as far as the gap without being looked at.
        const Vec2d pivot = hermite(from.pivot, from.velocity * seconds, to.pivot, to.velocity * seconds, done);
        const Vec2d outside = max_each(sensor.box.low - pivot, pivot - sensor.box.high);
        const double gap = std::abs(std::max(outside.x, outside.y)) - reach;
        double early = done, late = done = travel > 0 ? std::min(done + std::max(least, gap / 2) / travel, 1.0) : 1;
        if (is_inside_at(late) == is_inside) continue;
        for (int i = 0; i < bisections; ++i)
            (is_inside_at((early + late) / 2) == is_inside ? early : late) = (early + late) / 2;
        is_inside = !is_inside;
        found.push_back({sensor.id, body.id, is_inside, time_ + late * seconds});
    }
}

}  // namespace wobble::physics
