#pragma once

#include <wobble/physics/contact/contact.hpp>
#include <wobble/physics/relaxation/colours.hpp>
#include <wobble/physics/solver/strut.hpp>

namespace wobble::physics {

// Solves rows by the ten thousand, approximately: one vector pass a substep, in floats, from the last impulses.
// Gradients stay as they were packed, except for those of struts and cells.
class Relaxation {
public:
    // What a contact takes from its two surfaces.
    struct Grip {
        double sliding = 0, sticking = 0;  // coefficients of friction
        double bounce = 0;
    };
    // How far loads would press rows out of place were it not for their slow impulses, as shares of their size.
    struct Sag {
        double typical = 0, worst = 0;
    };

    // Starts a new set of rows, for substeps of h seconds. `interval`: the seconds until they may next be packed.
    // `feature_size`: that of a typical body.
    void clear(const Nodes& nodes, double h, double interval, double feature_size);
    // `contacts`: those of one pair, the first of which has the index `first`.
    void add(const Nodes& nodes, std::span<const Contact> contacts, std::uint32_t first, const Grip& grip);
    void add(const Nodes& nodes, const Strut& strut, std::uint32_t index);
    void add(const Nodes& nodes, const Cell& cell, std::uint32_t index);
    void finish();

    // Verlet's kick, v += h W f, and then the pass.
    void kick(Nodes& nodes, const Kernels& kernels, const Workers& workers);
    // q += h v. Rigid bodies' angles move, but not their cosines and sines.
    void drift(Nodes& nodes, const Workers& workers);
    // Ends an interval: takes out the velocity that only closed errors, and lets impacts rebound.
    void settle(Nodes& nodes, const Kernels& kernels, const Workers& workers);
    // Gives back the forces, gaps and impulses. Struts and cells are found by the indices that they were added with.
    // The limits' indices follow the struts'.
    Sag read_back(std::span<Contact> contacts, std::span<Strut> struts, std::span<Strut> limits, std::span<Cell> cells);

    double step() const { return h_; }
    double interval() const { return interval_; }
    bool has_contacts() const { return pairs_.size() + edges_.size() > 0; }
    bool empty() const { return !has_contacts() && struts_.size() + cells_.size() == 0; }
    // What the rows add to a node's velocity in a substep.
    Twist reaction(Node node) const { return {{reaction_[node].x, reaction_[node].y}, reaction_[node].angle}; }
    // m: a bound on how far any point will have gone since the packing, in this many more seconds.
    double travel(const Nodes& nodes, double seconds) const;
    std::size_t bytes() const;

private:
    static constexpr std::uint32_t none = ~0U;

    void add_pair(const Nodes& nodes, const Contact& first, const Contact* second, std::uint32_t index,
                  const Grip& grip);
    void add_edge(const Nodes& nodes, const Contact& contact, std::uint32_t index, const Grip& grip);
    Node moving(const Nodes& nodes, Node node) const;
    void warm_start(Node node, Vec2d impulse, double moment);
    float rebound_speed(double gap, double speed, double bounce);
    void run(Pass kind, const Kernels& kernels, const Workers& workers);

    std::vector<Quad> velocity_, moved_, reaction_;  // by node, and then the spares
    Colours<PairBlock, std::array<std::uint32_t, 2>> pairs_;
    Colours<EdgeBlock, std::uint32_t> edges_;
    Colours<StrutBlock, std::uint32_t> struts_;
    Colours<CellBlock, std::uint32_t> cells_;
    double h_ = 0, interval_ = 0, feature_size_ = 0;
    bool rebounds_ = false;
};

// The share of an error that a substep mends, and of its impulse that leaks away. A slow mode is stable only while the
// first is less than the second plus what a pass takes out of it.
inline constexpr double mended_share = 0.03, leaked_share = 0.03;

// In metres: a gap wider than this may close in one substep. Half of it is the slop.
inline double relaxed_band(double feature_size) { return std::min(1e-3, 2.5e-3 * feature_size); }

}  // namespace wobble::physics
