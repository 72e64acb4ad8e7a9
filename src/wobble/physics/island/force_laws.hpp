#pragma once

#include <wobble/physics/island/members.hpp>
#include <wobble/physics/solver/row.hpp>

namespace wobble::physics {

// The law that had no finite value, and a body that it acts on.
struct LawFailure {
    BodyId body{};
    JointId joint{};
    ForceId force{};
};

// An island's forces by formula: along links, on bodies, and between them.
class ForceLaws {
public:
    ForceLaws(Model& model, const Members& members);

    // Appends the forces to `applied`, and adds the links' to their loads.
    void apply(Model& model, const Members& members, const Nodes& nodes, std::span<const Twist> velocity, double time,
               std::vector<AppliedForce>& applied);
    // How stiff and how damped they are over about the next h seconds, from the state that they were last applied in.
    Demand demand(const Nodes& nodes, double h);

    bool empty() const { return links_.empty() && fields_.empty(); }
    std::size_t term_count() const { return terms_; }
    bool reads_time() const { return reads_time_; }
    const LawFailure& failure() const { return failure_; }
    template <class Visit>
    void each_node(const Members& members, Visit visit) const {
        for (const OnLink& link : links_) visit(link.gauge.anchors[0].node), visit(link.gauge.anchors[1].node);
        for (const Subject& subject : subjects_) {
            for (Node node = members[subject.member].first; node < members[subject.member].end(); ++node) visit(node);
        }
    }

private:
    // A body or a point that a law acts on or reads.
    struct Subject {
        int member = 0, point = -1;
        BodyId id{};
        double mass = 0, mobility = 0;  // kg, 1/kg
        Vec2d at, velocity;
        double angle = 0, spin = 0;
        Vec2d force;
    };

    // A law whose names have been given their sources.
    struct Bound {
        struct Input {
            int variable = -1;  // or else a reading, or else a constant
            std::optional<Reading> reading;
            int subject = -1;
        };

        formula::Formula formula;
        std::vector<Input> inputs;
        std::vector<double> values;
    };

    struct OnLink {
        int link;  // among the island's
        Row gauge;
        Bound law;
        bool slack;
        double rate = 0, tension = 0;
    };

    struct Field {
        ForceId id;
        std::vector<int> subjects;
        std::array<Bound, 2> on_each;
        Bound between;
    };

    int subject_for(const Model& model, const Members& members, int body, int point);
    Bound bind(const Model& model, const Members& members, const Law& law, std::span<const std::string_view> variables);
    void read_subjects(const Model& model, const Members& members, const Nodes& nodes, std::span<const Twist> velocity);
    double value_of(Bound& law, std::initializer_list<double> variables) const;
    double tension_of(OnLink& link, double stretch, double rate) const;
    Vec2d force_on(Field& field, const Subject& subject) const;
    double attraction(Field& field, const Subject& a, const Subject& b, double range) const;
    double checked(double value, LawFailure source);
    Demand demand_of(Field& field, Subject& subject, double h) const;

    std::vector<Subject> subjects_;
    std::map<std::pair<int, int>, int> subject_of_;  // a member and its point
    std::vector<OnLink> links_;
    std::vector<Field> fields_;
    std::size_t terms_ = 0;
    double time_ = 0;
    bool reads_time_ = false;
    LawFailure failure_;
};

}  // namespace wobble::physics
