#pragma once

#include <wobble/physics/island/members.hpp>

namespace wobble::physics {

// Substeps a second: for piles, for machines, and the most that stiffness can ask for.
inline constexpr double pile_rate = 480, machine_rate = 1440, top_rate = 23040;

// The fastest things that a world's substeps can follow as explicit forces, in rad/s and 1/s.
struct Stability {
    double spring = 0;        // a stiffer one is a row
    double costly_plate = 0;  // likewise, once its rows have proved too costly
    double damper = 0;        // likewise
    double field = 0;         // pressure or shape matching that is stiffer is softened
    double decay = 0;         // drag and `settle` act no faster

    explicit Stability(const WorldSettings& settings);
};

// Whether a body's dampers are rows although its springs are forces.
bool has_heavy_dampers(const Body& body, const WorldSettings& settings);

// Decides which of an island's springs are forces, and how many substeps those need.
class Pace {
public:
    // Marks the bodies and links whose springs or elements are to be rows.
    Pace(Model& model, const Members& members, const Nodes& nodes);

    // `link` counts among the island's.
    bool has_heavy_damper(std::size_t link) const { return heavy_dampers_[link]; }
    // Whether nothing acts but uniform gravity, which Verlet follows exactly at any step.
    bool is_ballistic() const { return ballistic_; }
    // Substeps a second that keep the forces stable, and that also keep them accurate. Pressure is read afresh.
    double stable_rate(const Model& model, const Members& members) const;
    double accurate_rate(const Model& model, const Members& members) const;

private:
    double frequency(const Model& model, const Members& members) const;

    struct Sums {
        int links = 0;
        double stiffness = 0, damping = 0;
    };

    std::vector<Sums> weigh_links(Model& model, const Members& members, const Nodes& nodes);
    void pace_stiff_plates(const Model& model, const Members& members);
    void measure_drive(double hertz);

    std::vector<bool> heavy_dampers_;
    std::vector<std::pair<int, double>> pressurised_;  // members, each with the squared frequency of all else in it
    double frequency_ = 0;                             // rad/s: no vibration is faster, but for those members'
    double measured_frequency_ = 0;                    // rad/s: of springs and drives whose period someone may time
    double decay_ = 0;                                 // 1/s
    double plate_rate_ = 0;    // substeps a second that follow the slowest vibration of stiff plates
    double shortest_ = never;  // m: the smallest body or rod
    Node nodes_;
    bool ballistic_ = true, machine_ = false;
};

// Substeps a second that keep such forces stable, and that also keep them accurate.
double stable_rate(Demand demand);
double accurate_rate(Demand demand);

// A whole number of substeps for one frame, at no less than this rate, unless the settings say how many.
int substeps_for(double rate, const WorldSettings& settings);

}  // namespace wobble::physics
