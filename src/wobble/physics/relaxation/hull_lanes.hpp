#pragma once

#include <functional>

#include <wobble/physics/relaxation/colours.hpp>
#include <wobble/physics/relaxation/hulls.hpp>
#include <wobble/physics/relaxation/partners.hpp>

namespace wobble::physics {

// The pairs of hulls of a relaxed island. Those that are near each other have lanes, and the rest are sieved for any
// that have come near. Hulls are known by their members' indices.
class HullLanes {
public:
    using Visit = std::function<void(IndexPair members, std::span<const Contact> contacts)>;

    // Before there are any pairs.
    void take(Hulls hulls);
    // Keeps every pair and its force. `h`: the substep.
    void restart(const Nodes& nodes, double h);
    // Takes on a pair, with the contacts that it has had so far.
    void adopt(IndexPair members, std::span<const Contact> contacts);
    // `pairs`: all whose boxes now overlap. The list is used up.
    void relist(std::span<IndexPair> pairs, const Workers& workers);
    // Gives lanes to the pairs that have come near. `releases`: whether those that have parted give theirs up, and with
    // them their impulses in this frame.
    void sort_out(const HullPass& pass, const Kernels& kernels, const Workers& workers, bool releases);
    // Finds and packs their contacts, and raises each member's risk to the speed of any that is near it. Returns
    // whether anything is to rebound.
    bool collide(const HullPass& pass, const Kernels& kernels, const Workers& workers, std::span<float> risks);
    // Those that have lanes, in order. The contacts are those that have a force or have had one in this frame, and lack
    // their nodes.
    void each_pair(const Visit& visit) const;

    // As slenderness_of(), for the plates whose faces are within `band` metres.
    double slenderness(Vec2f up, float band);

    void run(const Kernels& kernels, const PassSettings& pass, const Workers& workers);
    template <class VisitBlocks>
    void each_span(const Workers& workers, VisitBlocks visit) {
        each_group(*this, [&](auto& group) { group.faces.each_span(workers, visit); });
    }

    Hulls& hulls() { return hulls_; }
    std::size_t size() const { return count_; }
    Node spares() const;
    std::size_t bytes() const;

private:
    // The pairs that one kernel can meet.
    template <class Face>
    struct Group {
        Colours<Face, Manifolds> faces;
        std::vector<HullCandidates> apart;
        std::size_t apart_count = 0;
        std::array<int, 2> corners{};

        void add_apart(Node first, Node second);
    };
    enum Meeting : std::uint8_t { plates, large_plates, plate_and_round, rounds, rigid_meetings };

    template <class Self, class Act>
    static void each_group(Self& self, Act act) {
        act(self.springy_);
        for (auto& group : self.rigid_) act(group);
    }
    Meeting meeting_of(IndexPair rigid_pair) const;
    // Calls act(group, members), with the members in the order that their lane has them.
    template <class Self, class Act>
    static void with_group(Self& self, IndexPair pair, Act act);
    template <class Face>
    LaneId admit(Group<Face>& group, IndexPair members);
    template <class Face>
    void admit_near(Group<Face>& group);
    void release_parted();
    HullPass pass_for(HullPass pass, std::array<int, 2> corners) const;
    void repack(double h);

    Hulls hulls_;
    Partners partners_;
    std::vector<IndexPair> parted_;  // when they last collided, in no useful order
    Group<EdgePairBlock> springy_;
    std::array<Group<PairBlock>, rigid_meetings> rigid_;
    Node nodes_ = 0;
    double h_ = 0;
    std::size_t count_ = 0, released_ = 0;  // the second since they were last packed
    bool has_restarted_ = false;            // since they last collided, so that their gaps count from the wrong place
};

}  // namespace wobble::physics
