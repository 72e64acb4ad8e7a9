#pragma once

#include <wobble/physics/island/pairs.hpp>
#include <wobble/physics/relaxation/relaxation.hpp>

namespace wobble::physics {

// Pairs and their contacts, in order, as they pass from old islands to a new one.
struct ContactCache {
    std::vector<Pair> pairs;
    std::vector<Contact> contacts;

    std::span<const Contact> of(const Pair& pair) const {
        return {contacts.data() + pair.contacts.first, pair.contacts.count};
    }
};

// An island's contacts: the colliders, the broad and narrow phases, and what each contact carries over.
class Contacts {
public:
    // What a member's surface is like. Friction is kept as its root, and is negative where none is stated.
    struct Traits {
        double sliding = -1, sticking = -1, bounce = 0;
        bool springy = false;       // it gives when it is struck, so that its impacts take time
        bool soft_outline = false;  // it could hook on another
        bool skinned = false;       // and is kept a little apart, so that it does not. A plate must have its true size
        bool hollow = false, pinned = false;
    };

    Contacts(const Model& model, const Members& members, const Nodes& nodes, ContactCache cache);

    // Forgets the last frame's impulses.
    void begin_frame();
    void find(const StepContext& context, Members& members, Nodes& nodes, const Lookahead& ahead);

    // For relaxation. survey() follows the nodes and lists the pairs. refresh() then finds the
    // contacts of those that have moved against each other, and packs them.
    void survey(const StepContext& context, Members& members, Nodes& nodes, const Lookahead& ahead,
                Relaxation* relaxation = nullptr);
    void refresh(const StepContext& context, const Members& members, const Nodes& nodes, const Lookahead& ahead,
                 Relaxation& relaxation);
    // Between those: finds afresh only the contacts between hulls, among the pairs that were listed.
    void refresh_hulls_alone(const StepContext& context, double interval, Relaxation& relaxation);
    // Reads the contacts back, before relaxation gives way to the exact solver. When it only restarts, the hulls keep
    // theirs.
    void unpack(const Members& members, const Relaxation& relaxation, bool with_hulls = true);
    // All the pairs and contacts, as they now stand.
    ContactCache unpacked(const Members& members, const Relaxation& relaxation, bool with_hulls = true) const;
    // J that nodes which move as they are told have done through contacts since refresh().
    double imposed_work(const Nodes& nodes, Relaxation& relaxation);
    // Whether the list of contacts has grown more gaps than contacts.
    bool is_worn() const { return gaps_ > cache_.contacts.size() / 2 + 64; }
    double closing_speed() const { return closing_speed_; }  // m/s: the fastest that anything is at risk of

    // The scenery has been rebuilt; and some of it that is near has changed.
    void forget_scenery();
    void review_scenery();
    bool is_near_moving_solid(const Model& model) const;

    const std::vector<Pair>& pairs() const { return cache_.pairs; }
    std::vector<Contact>& all() { return cache_.contacts; }
    const ContactCache& cache() const { return cache_; }
    const Collider& collider(std::size_t member) const { return colliders_.all[member]; }
    // Its collider may then be out of date.
    bool is_hull(std::uint32_t member) const { return finder_.is_hull(member); }
    const Traits& traits(std::size_t member) const { return traits_[member]; }
    // m/s: the fastest that anything near it was closing at. For relaxation only.
    double risk(std::size_t member) const { return risks_[member]; }
    MixedSurface<double> surface_of(const StepContext& context, const Pair& pair) const;
    // Whether its impacts are over in an instant.
    bool is_hard(const Pair& pair) const {
        return !traits_[pair.a].springy && (pair.id.kind != PairId::Kind::body || !traits_[pair.b].springy);
    }
    // The second collider of a pair that has one. For a moving solid it must have been posed by find().
    Side second_side(const Scenery& scenery, const Pair& pair) const;

    // Pairs that are being parted as wholes, by their index, and the way out for each.
    const std::vector<std::pair<std::size_t, WayOut>>& overlaps() const { return overlaps_; }
    bool needs_review() const { return fresh_ || !overlaps_.empty(); }

    void add_loads(const Model& model, const Members& members, const Relaxation& relaxation,
                   std::vector<Load>& loads) const;
    std::size_t bytes() const;

private:
    static constexpr std::size_t colliders_per_task = 512;
    static constexpr double skin = 0.015;  // in feature sizes

    // A contact that bore a load earlier in the frame.
    struct Spent {
        PairId id;
        Contact contact;
    };

    // What a run of pairs was found to have.
    struct Found {
        std::vector<Contact> contacts;
        std::vector<Spent> spent;
        std::vector<std::uint32_t> counts;
    };

    bool is_skinned(const Pair& pair) const {
        return pair.id.kind <= PairId::Kind::body && (traits_[pair.a].skinned || traits_[pair.b].skinned);
    }
    void pose_moving_parts(const StepContext& context, Members& members, Nodes& nodes, double time);
    void update_paired_hulls(const Nodes& nodes);
    HullKind hull_kind(const Member& member, std::uint32_t index, const Nodes& nodes) const;
    void set_hulls_aside(const StepContext& context, const Members& members, const Nodes& nodes, double interval,
                         Relaxation& relaxation);
    Fit<double> pose_hulls(const StepContext& context, double interval, Relaxation& relaxation);
    void refresh_hulls(const StepContext& context, double interval, bool releases, Relaxation& relaxation);
    void pose_moving_part(const StepContext& context, Members& members, Nodes& nodes, std::uint32_t part, double time);
    void replace(Pair& pair, std::span<Contact> found, const Members& members, const Nodes& nodes,
                 Relaxation& relaxation);
    void list_expired(const StepContext& context, const Lookahead& ahead);
    void review_overlaps(const StepContext& context, const Members& members, const Nodes& nodes, bool new_frame);
    double risk_from(const Scenery& scenery, const Pair& pair, double horizon) const;
    // Returns a distance that the two are known to be apart by, or 0.
    double meet(const StepContext& context, NarrowPhase& narrow, const Pair& pair, const Lookahead& ahead) const;
    void inherit(const Pair& pair, std::span<Contact> found, std::vector<Spent>& spent) const;

    Colliders colliders_;                                                // the members', and then moving solids'
    std::vector<std::pair<std::uint32_t, std::uint32_t>> moving_parts_;  // each with its collider, in order
    std::vector<Traits> traits_;
    std::vector<float> risks_;
    PairFinder finder_;
    ContactCache cache_;
    std::vector<Pair> dropped_;  // by the last survey, with their contacts
    std::vector<Spent> spent_;
    std::vector<std::uint32_t> expired_, steered_;  // pairs to be found afresh; contacts with something that is steered
    std::vector<Range> pressed_;                    // the contacts that may hold impulses from this frame
    std::size_t gaps_ = 0;                          // entries in the list that no pair has
    double closing_speed_ = 0;
    std::uint32_t looks_ = 0;
    std::int64_t released_in_ = -1;  // a frame
    std::vector<std::pair<std::size_t, WayOut>> overlaps_;
    std::int64_t reviewed_in_ = -1;  // a frame
    bool fresh_ = true, is_packed_ = false;
};

}  // namespace wobble::physics
