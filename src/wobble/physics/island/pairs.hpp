#pragma once

#include <wobble/physics/contact/narrow_phase.hpp>
#include <wobble/physics/island/members.hpp>
#include <wobble/physics/island/overlapping_boxes.hpp>
#include <wobble/physics/relaxation/hull_lanes.hpp>

namespace wobble::physics {

// Names a pair in a way that outlasts its island, and puts pairs in order.
struct PairId {
    enum class Kind : std::uint8_t { self, body, part, wall };

    BodyId body{};
    Kind kind = Kind::self;
    std::uint32_t other = 0;  // a BodyId above `body`, a SolidId, or a wall's index
    std::uint32_t part = 0;   // in that solid

    auto operator<=>(const PairId&) const = default;
};

inline PairId id_of(const Members& members, IndexPair pair) {
    return {members[pair.a].id, PairId::Kind::body, static_cast<std::uint32_t>(members[pair.b].id)};
}

// A member, and something that it may meet.
struct Pair {
    PairId id;
    std::uint32_t a = 0;  // the member
    std::uint32_t b = 0;  // another member, or a part of the scenery, or a wall
    Range contacts;
    std::uint32_t room = 0;  // for contacts, in the list of a relaxed island
    // When relaxation last found its contacts: where the first was from the second, and how far the two had bent.
    Vec2d offset;
    double bend = -never;
    bool overlapped = false;  // they are well inside each other, and are being parted as wholes
};

// Whether two bodies collide, as far as their own properties say.
struct Filter {
    int group = 0;
    Collides collides = Collides::all;
    bool immobile = false, is_beam = false;

    explicit Filter(const Body& body)
        : group(body.properties.group),
          collides(body.properties.collides),
          immobile(body.immobile() && !body.is_beam()),
          is_beam(body.is_beam()) {}
    bool meets_scenery() const { return collides != Collides::nothing && !immobile; }
    bool meets(const Filter& other) const {
        return collides == Collides::all && other.collides == Collides::all && (group == 0 || group != other.group) &&
               !(immobile && other.immobile) && !(is_beam && other.is_beam);
    }
};

// How far ahead an island looks for contacts.
struct Lookahead {
    double time = 0, horizon = 0;  // s: now, and until it next looks
    double frame_end = 0;          // s
    // For the exact solver, m/s: the most that two members, or a member and the scenery, may close at. Relaxation
    // looks further ahead, and judges each pair by its own speeds and its neighbours'.
    bool exact = true;
    double between_bodies = 0, with_scenery = 0;
};

// The broad phase within an island. Each member has a box with room to move in, and pairs are listed afresh only when
// one leaves its box.
class PairFinder {
public:
    PairFinder(const Model& model, const Members& members);

    // The members that collide and are not hulls.
    std::span<const std::uint32_t> singles() const { return singles_; }
    // Gives every member a new box, if any needs one. `needs`: of the singles. `hulls`: null if there are none.
    void fit_boxes(const Workers& workers, std::span<const Need<double>> needs, bool is_exact, Hulls* hulls,
                   Fit<double> of_hulls);
    // True if `pairs` was made afresh; those that were in it before keep their contacts, and the rest go to `dropped`.
    bool update(const StepContext& context, const Members& members, const Lookahead& ahead, std::vector<Pair>& pairs,
                std::vector<Pair>& dropped);
    // From now on, pairs of these hulls that meet in a lane go to hull_pairs() instead, in no useful order. None do if
    // it is empty.
    void set_aside(std::vector<HullKind> kinds);
    bool is_hull(std::uint32_t member) const { return !kinds_.empty() && kinds_[member] != HullKind::none; }
    bool is_set_aside(std::uint32_t a, std::uint32_t b) const {
        return !kinds_.empty() && meet_in_a_lane(kinds_[a], kinds_[b]);
    }
    const std::vector<HullKind>& kinds() const { return kinds_; }
    std::span<IndexPair> hull_pairs() { return hull_pairs_; }
    void forget() { stale_ = true; }

private:
    void list_bodies(const Workers& workers, std::vector<IndexPair>& found, std::vector<std::uint32_t>& starts);

    std::vector<Aabbd> boxes_;
    std::vector<Filter> filters_;
    std::vector<bool> meets_itself_;
    std::vector<IndexPair> linked_;  // members that do not collide, in order
    std::vector<HullKind> kinds_;
    std::vector<std::uint32_t> singles_;
    std::vector<IndexPair> hull_pairs_;
    double until_ = 0;
    bool stale_ = true, sets_all_aside_ = false;
    bool is_filtered_ = false;  // some of its members pass through each other
};

}  // namespace wobble::physics
