#pragma once

#include <wobble/physics/model/model.hpp>

// The bodies that a link or a force ties together, and that must be in one island. Each is visited by its index.
namespace wobble::physics {

// The one whose island the link belongs to.
inline int body_of(const Model& model, const Link& link) {
    return model.place(link.ends[link.ends[0] == PointId::none ? 1 : 0]).body;
}

// The index of the body that is read, or -1.
inline int body_of(const Model& model, const Reading& reading) {
    return reading.point != PointId::none ? model.place(reading.point).body : index_of(model.bodies, reading.body);
}

template <class Visit>
void each_body(const Model& model, const Law& law, Visit visit) {
    for (const auto& [name, value] : law.values) {
        const Reading* const reading = std::get_if<Reading>(&value);
        if (reading != nullptr && body_of(model, *reading) >= 0) visit(body_of(model, *reading));
    }
}

template <class Visit>
void each_body(const Model& model, const Link& link, Visit visit) {
    const auto visit_point = [&](PointId point) {
        if (point != PointId::none) visit(model.place(point).body);
    };
    std::ranges::for_each(link.ends, visit_point);
    for (const Span& span : link.spans) std::ranges::for_each(span.wheels, visit_point);
    if (link.beam != BodyId::none) visit(index_of(model.bodies, link.beam));
    each_body(model, link.properties.law, visit);
}

// Those that it acts on, and those that it reads.
template <class Visit>
void each_body(const Model& model, const ForceDef& force, Visit visit) {
    for (const BodyId id : force.bodies) {
        if (const int body = index_of(model.bodies, id); body >= 0) visit(body);
    }
    for (const auto& [origin, piece] : model.pieces) {
        if (std::ranges::binary_search(force.bodies, origin)) visit(index_of(model.bodies, piece));
    }
    for (const Law* law : {&force.on_each[0], &force.on_each[1], &force.between}) each_body(model, *law, visit);
}

// Whether a force on one of its bodies depends on any other.
inline bool couples(const Model& model, const ForceDef& force) {
    bool reads = false;
    for (const Law& law : force.on_each) each_body(model, law, [&](int) { reads = true; });
    return reads || force.between;
}

// Calls join(a, b) until all the bodies of a link or a force are joined.
template <class Coupling, class Join>
void join_bodies(const Model& model, const Coupling& coupling, Join join) {
    int first = -1;
    each_body(model, coupling, [&](int body) { first < 0 ? void(first = body) : join(first, body); });
}

}  // namespace wobble::physics
