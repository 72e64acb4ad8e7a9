#pragma once

#include <wobble/physics/island/pace.hpp>
#include <wobble/physics/relaxation/relaxation.hpp>

namespace wobble::physics {

// The most that the hand can accelerate a body by, in m/s^2.
inline constexpr double hand_strength = 120;

// The rows that last from step to step: rods, stiff springs, heavy dampers, links' limits, hinges, welds, sliders,
// gears, motors, pins and the hand.
// They come first among an island's rows. A large mesh, or a heap of jointed bodies, has struts instead, which are only
// ever relaxed.
class Joints {
public:
    Joints(const Model& model, Members& members, const Pace& pace, Nodes& nodes, std::vector<Row>& rows);

    // Drops all the rows after the joints', and adds the hand's if it holds something here.
    void begin_frame(Model& model, const Members& members, const Nodes& nodes, std::vector<Row>& rows);
    // Sets the rest lengths that drives change, and their mean rates over the next h seconds; or at this instant, if
    // h is 0.
    void drive(const Model& model, const Members& members, double time, double h, std::vector<Row>& rows) const;
    // Lets stiff springs yield and tear, and overloaded links break. Returns the energy that this takes.
    double give_way(Model& model, const Members& members, const Nodes& nodes, std::vector<Row>& rows);
    // Gives the model the forces in its joints and links, but for rigid joints that are struts.
    void publish(Model& model, const Members& members, const Nodes& nodes, const std::vector<Row>& rows,
                 const Relaxation& relaxation) const;
    // Calls visit(member, joint, tension) for each of those. They come by the thousand, and a step needs none of them.
    template <class Visit>
    void each_rod(const Relaxation& relaxation, Visit visit) const {
        for (const Source& rod : rods_) visit(rod.member, rod.joint, relaxation.tension(struts_, rod.index));
    }
    // Before the island is dissolved: gives the model all that the next needs of the struts.
    void bequeath(Model& model, const Members& members, const Relaxation& relaxation) const;
    // The members that are rigid and swing on one pin, each with the first of that pin's two rows.
    const std::vector<std::pair<int, std::size_t>>& axles() const { return axles_; }

    std::size_t count() const { return count_ + (holds_ ? 2 : 0); }  // of rows
    bool holds() const { return holds_; }
    bool can_give_way() const { return plastic_ || !breakable_.empty(); }
    std::vector<Strut>& struts() { return struts_; }
    const std::vector<Strut>& struts() const { return struts_; }
    std::size_t bytes() const {
        return (sources_.size() + rods_.size()) * sizeof(Source) + struts_.size() * sizeof(Strut);
    }

private:
    enum class Part : std::uint8_t { length, hinge, damper, brake, least, most, mechanism };

    // What a row or strut stands for.
    struct Source {
        int member = -1;  // -1 for a link
        int joint = 0;    // in its body, or among the island's links
        int index = 0;    // of the row or strut
        Part part = Part::length;
        bool is_strut = false;
        std::int16_t span = 0;
        bool is_first = false;  // no earlier source is of the same joint and span
    };
    struct Spec {
        Source source;
        Row gauge;
        const Elasticity& elasticity;
        double plain_length, force;
        bool implicit, heavy_damper, driven;
        double unsettled = 0;
    };

    void add(const Spec& spec, std::vector<Row>& rows);
    void add_limits(const Spec& spec, const Link& link, std::vector<Row>& rows);
    void add_row(const Spec& spec, Part part, const Row& row, std::vector<Row>& rows);

    void add_link(const Model& model, const Members& members, std::size_t index, const Pace& pace, const Nodes& nodes,
                  std::vector<Row>& rows);
    void publish_links(Model& model, const Members& members, const Nodes& nodes, const std::vector<Row>& rows) const;
    double break_overloaded(Model& model, const Members& members, const Nodes& nodes, std::vector<Row>& rows) const;

    std::vector<Source> sources_;  // the bodies' own joints, and then the links in order
    std::vector<Source> rods_;     // the struts of rigid joints, which are left out of `sources_`
    std::size_t first_link_source_ = 0;
    std::vector<int> breakable_;  // links
    std::vector<std::pair<int, std::size_t>> axles_;
    std::vector<std::size_t> changing_;  // sources whose rows drive() must look at
    std::vector<Strut> struts_;
    std::size_t count_ = 0;
    bool holds_ = false, plastic_ = false;
};

}  // namespace wobble::physics
