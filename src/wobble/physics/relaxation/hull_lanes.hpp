#pragma once

#include <functional>

#include <wobble/geometry/broad_phase/broad_phase.hpp>
#include <wobble/physics/contact/collider.hpp>
#include <wobble/physics/relaxation/colours.hpp>

namespace wobble::physics {

// Two hulls of one kind find their contacts in their own lane, with no Contact made.
enum class HullKind : std::uint8_t {
    none,
    plate,    // rigid, with three or four corners
    springy,  // a triangle of free point masses
};

// The pairs of hulls of a relaxed island. Those that are near each other have lanes, and the rest are sieved for any
// that have come near. Hulls are known by their members' indices.
class HullLanes {
public:
    using Visit = std::function<void(IndexPair members, std::span<const Contact> contacts)>;

    // Drops every pair. `corners`: the most that any hull has. `h`: the substep.
    void clear(Node nodes, std::span<const HullKind> kinds, int corners, double h);
    // `surface`: with the roots of its frictions. Hulls may be described on several threads at once.
    void describe(std::uint32_t member, const Side& hull, Node first, const MixedSurface<double>& surface);
    // Appends a pair, which must come after all the others, with the contacts that it has had so far.
    void adopt(IndexPair members, std::span<const Contact> contacts);
    // `pairs`: all that there now are, in order. Any that had a lane and is not among them is given to `dropped`.
    void relist(std::span<const IndexPair> pairs, const Visit& dropped);
    // Gives lanes to the pairs that have come near. `releases`: whether those that have parted give theirs up, and with
    // them their impulses in this frame.
    void sort_out(HullPass pass, const Kernels& kernels, const Workers& workers, bool releases);
    // Finds and packs their contacts, and raises each member's risk to the speed of any that is near it. Returns
    // whether anything is to rebound.
    bool collide(HullPass pass, const Kernels& kernels, const Workers& workers, std::span<double> risks);
    // In order. The contacts are those that have a force or have had one in this frame, and lack their nodes.
    void each_pair(const Visit& visit) const;

    std::size_t size() const { return plates.size() + soft.size(); }
    std::size_t bytes() const;

    Colours<PairBlock, Manifolds> plates;
    Colours<EdgePairBlock, Manifolds> soft;

private:
    struct Pair {
        IndexPair members;
        LaneId lane = no_lane;
    };

    // Calls act() with the colours of a pair's kind.
    template <class Self, class Act>
    static void with_colours(Self& self, const Pair& pair, Act act) {
        self.kinds_[pair.members.a] == HullKind::plate ? act(self.plates) : act(self.soft);
    }
    // The first record is of no member.
    Node record_of(std::uint32_t member) const { return (member + 1) * stride_; }
    void admit(Pair& pair);
    void release(Pair& pair);
    void admit_near(const HullPass& pass, const Kernels& kernels, const Workers& workers);
    void visit_pair(const Pair& pair, const Visit& visit) const;

    std::vector<Pair> pairs_;
    std::vector<HullKind> kinds_;
    std::vector<Node> first_nodes_;
    std::vector<Quad> records_;
    Node stride_ = 0;
    int corners_ = 3;
    double h_ = 0;
};

}  // namespace wobble::physics
