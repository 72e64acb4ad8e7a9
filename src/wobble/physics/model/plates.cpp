#include <wobble/physics/model/plates.hpp>

#include <wobble/geometry/portable_math.hpp>
#include <wobble/geometry/random.hpp>

namespace wobble::physics {
namespace {

ElementPoints of_points(const Body& body, const PlateElement& element, Vec2d Point::*part) {
    ElementPoints values;
    for (int i = 0; i < 6; ++i) values[i] = body.points[element.points[i]].*part;
    return values;
}

}  // namespace

Element element_of(const Body& body, const PlateElement& own, Node first) {
    Element element{.moduli = Moduli(body.properties.material.elastic)};
    const std::array points = quadrature_of(of_points(body, own, &Point::arm));
    for (int i = 0; i < 6; ++i) element.nodes[i] = first + static_cast<Node>(own.points[i]);
    for (int i = 0; i < 3; ++i) element.samples[i] = {.point = points[i], .plastic = own.plastic[i]};
    element.size = std::sqrt(points[0].area + points[1].area + points[2].area);
    element.linearise(of_points(body, own, &Point::at));
    for (Element::Sample& sample : element.samples) sample.force = element.moduli * sample.error() * -1;
    return element;
}

// The power method on M⁻¹ K, which comes up to its answer from below.
double fastest_plate_frequency(const Body& body) {
    constexpr int iterations = 40;
    constexpr double margin = 1.05;
    if (!body.is_plate()) return 0;
    std::vector<Element> elements;
    for (const PlateElement& own : body.elements) {
        elements.push_back(element_of(body, own));
        for (Element::Sample& sample : elements.back().samples) sample.deformation = {};
    }
    Random random;
    std::vector<Twist> mode(body.points.size()), next;
    for (Twist& each : mode) each.linear = {random.range(-1, 1), random.range(-1, 1)};
    double squared = 0;
    for (int iteration = 0; iteration < iterations; ++iteration) {
        next.assign(mode.size(), {});
        for (const Element& element : elements) {
            const ElementPoints forces = element.resist(element.gather(mode.data()));
            for (int i = 0; i < 6; ++i) next[element.nodes[i]].linear += forces[i] / body.points[element.nodes[i]].mass;
        }
        double norm = 0;
        for (std::size_t i = 0; i < next.size(); ++i) norm += dot(next[i], next[i]) * body.points[i].mass;
        squared = std::sqrt(norm);
        for (std::size_t i = 0; squared > 0 && i < next.size(); ++i) mode[i] = next[i] * (1 / squared);
    }
    return margin * std::sqrt(squared);
}

// ω = β² sqrt(E / 12 ρ) depth / length²,  where β² is 3.5 for a cantilever and 22 for a free beam.
double slowest_plate_frequency(const Body& body) {
    const Elastic& plate = body.properties.material.elastic;
    Aabbd box;
    for (const Point& point : body.points) box.include(point.arm);
    const double span = length(box.size()),
                 sound = std::sqrt(plate.young * plate.thickness * body.rest_area / body.mass);
    return (body.pins > 0 ? 1.5 : 6.5) * sound * body.rest_area / (span * span * span);
}

double plate_energy(const Body& body) {
    double sum = 0;
    for (const PlateElement& element : body.elements) sum += element_of(body, element).energy();
    return sum;
}

// Each element's linear stress is taken to its points, and averaged there.
void find_stresses(const Body& body, std::span<float> stresses) {
    std::vector<Strain> sums(body.points.size());
    std::vector<int> counts(body.points.size());
    for (const PlateElement& own : body.elements) {
        const Element element = element_of(body, own);
        std::array<Strain, 3> samples;
        for (int i = 0; i < 3; ++i) samples[i] = element.moduli * element.samples[i].error();
        for (int i = 0; i < 3; ++i) {
            sums[own.points[i]] = sums[own.points[i]] + at_corner(samples, i);
            sums[own.points[3 + i]] =
                sums[own.points[3 + i]] + (at_corner(samples, i) + at_corner(samples, (i + 1) % 3)) * 0.5;
        }
        for (const int point : own.points) ++counts[point];
    }
    // With the mean stress p and the shear stress τ, von Mises's is  sqrt(p² + 3 τ²).
    for (std::size_t i = 0; i < sums.size(); ++i) {
        const Strain stress = sums[i] * (1 / (std::max(counts[i], 1) * body.properties.material.elastic.thickness));
        const double size = std::sqrt(stress.swell * stress.swell + 3 * length_squared(stress.shear));
        stresses[i] = static_cast<float>(stress.swell < 0 ? -size : size);
    }
}

// A bar that is pulled to a strain ε has a shear of (1 + ν) ε. Yielding keeps the area.
double give_way(Body& body, std::span<Element> elements) {
    const double most_shear = body.elasticity().yield_strain * (1 + body.properties.material.elastic.poisson);
    const bool can_break = !body.crack && elements.size() > 1;
    double heat = 0, worst = body.elasticity().break_strain;
    for (std::size_t index = 0; index < elements.size(); ++index) {
        Element& element = elements[index];
        PlateElement& own = body.elements[index];
        std::array<Strain, 3> strains;
        for (int i = 0; i < 3; ++i) {
            Element::Sample& sample = element.samples[i];
            strains[i] = sample.deformation.strain;
            const double shear = length(sample.error().shear);
            if (shear <= most_shear) continue;
            own.plastic[i] = sample.plastic += sample.error().shear * (1 - most_shear / shear);
            heat += element.moduli.shear * (shear * shear - most_shear * most_shear) * sample.point.area / 2;
        }
        for (int i = 0; can_break && i < 3; ++i) {
            const Strain strain = at_corner(strains, i);
            if (!(strain.largest() > worst)) continue;
            worst = strain.largest();
            // The shear's angle is twice that of the principal axis.
            body.crack = {body.origins[own.points[i]].rest,
                          portable::direction(portable::atan2(strain.shear.y, strain.shear.x) / 2)};
        }
    }
    return heat;
}

}  // namespace wobble::physics
