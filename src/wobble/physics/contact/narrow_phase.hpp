#pragma once

#include <wobble/physics/contact/contact.hpp>
#include <wobble/physics/contact/scenery.hpp>

namespace wobble::physics {

// How far ahead a pair is searched.
struct Outlook {
    double horizon = 0;  // s
    double margin = 0;   // m: contacts are kept within this gap
    double slack = 0;    // m: the part of that which is not the pair's own speed
    double skin = 0;     // m that they are kept apart
    double sag = 0;      // m: a resting corner may be this far in
};

// How two overlapping colliders part: the second goes `depth` along `normal`, relative to the first.
struct WayOut {
    Vec2d normal;
    double depth = never;
};

// Finds contacts before the overlap, while it is still plain which side each vertex is on, and appends them to a list.
class NarrowPhase {
public:
    NarrowPhase(const Scenery& scenery, const Nodes& nodes, std::vector<Contact>& found)
        : scenery_(scenery), nodes_(nodes), found_(found) {}

    // These two return a distance that the sides are known to be apart by, or 0. `b` may be a part of the scenery.
    double between(const Side& a, const Side& b, const Outlook& outlook);
    double with_wall(const Side& body, const Wall& wall, const Outlook& outlook);
    // `hollow`: it has no triangles to keep its far side from coming through.
    void outline_with_itself(const Side& body, bool hollow, const Outlook& outlook);
    void strands_with_themselves(const Side& body, const Outlook& outlook);

    // Whether the pair goes by SAT, which copes with any overlap by itself.
    bool are_hulls(const Side& a, const Side& b) const;
    // The shortest way to part them; of no finite depth if there is none.
    WayOut way_out(const Side& a, const Side& b) const;

private:
    struct Edge {
        std::uint32_t a, b;
        Vec2d start, along, normal, velocity;
        double length;
        bool two_sided;
    };
    struct Nearest {
        const Edge* edge = nullptr;
        double t = 0, height = 0, distance_squared = std::numeric_limits<double>::max();
    };
    // Corners of `from` against edges of `to`.
    struct Sweep {
        const Side &from, &to;
        const Outlook& outlook;
        double thickness;  // m: both radii and the skin
    };
    struct Corner {
        std::uint32_t index;
        Vec2d at, velocity, pointing;
    };
    static constexpr std::size_t run_size = 8;  // gathered edges that share a box

    double between_hulls(const Side& a, const Side& b, const Outlook& outlook);
    void with_arc(const Side& body, const Side& tile, const Outlook& outlook);
    void with_track(const Side& body, const Side& solid, const Outlook& outlook);
    void circle_against(const Side& other, const Side& owner, const Arc& circle, const Outlook& outlook);

    void corners_against_edges(const Sweep& sweep);
    void gather_edges(const Side& side, TwoCorners within);
    // Calls visit(edge) for the gathered edges, but for runs that are further than `reach` from a point.
    template <class Visit>
    void each_edge_near(Vec2d at, double reach, Visit visit) const {
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            if (i % run_size == 0 && !runs_.empty() && !runs_[i / run_size].grown(reach).contains(at)) {
                i += run_size - 1;
            } else {
                visit(edges_[i]);
            }
        }
    }
    void corner_against_edges(const Sweep& sweep, const Corner& corner);
    bool meets_face(const Sweep& sweep, const Corner& corner, const Edge& edge, double t, double height);
    void leave_by_facing_edge(const Sweep& sweep, const Corner& corner, const Nearest& nearest,
                              std::size_t first_found);
    void pass_corner(const Sweep& sweep, const Corner& corner, std::uint32_t other);
    bool emit(const Sweep& sweep, const Corner& corner, const Edge& edge, double t, Vec2d normal);

    // The edge runs from `a` to `b`, which may be one corner. `gap` is without the thickness.
    Contact& add(const Side& from, std::uint32_t vertex, const Side& to, std::uint32_t a, std::uint32_t b, double t,
                 Vec2d normal, double gap, double thickness) {
        // In place: a copy would have to wait for each field to be stored.
        Contact& contact = found_.emplace_back();
        contact.at = from.at[vertex];
        contact.normal = normal;
        contact.gap = gap - thickness;
        contact.thickness = thickness;
        contact.t = static_cast<float>(t);
        contact.radius = static_cast<float>(from.shape.radius);
        contact.nodes = {from.node[vertex], to.node[a], to.node[b]};
        contact.corners = {vertex, a, b};
        contact.flipped = from.second;
        return contact;
    }

    bool covered(const Side& side, Vec2d point) const;
    // A body's always are.
    bool corner_is_exposed(const Side& side, Vec2d at, Vec2d normal, const Outlook& outlook) const {
        return side.part == Side::no_part || scenery_corner_is_exposed(side, at, normal, outlook);
    }
    bool face_is_exposed(const Side& side, const Edge& edge, double t, const Outlook& outlook) const {
        return side.part == Side::no_part || scenery_face_is_exposed(side, edge, t, outlook);
    }
    bool scenery_corner_is_exposed(const Side& side, Vec2d at, Vec2d normal, const Outlook& outlook) const;
    bool scenery_face_is_exposed(const Side& side, const Edge& edge, double t, const Outlook& outlook) const;

    const Scenery& scenery_;
    const Nodes& nodes_;
    std::vector<Contact>& found_;
    static thread_local inline std::pair<std::vector<Edge>, std::vector<Aabbd>> scratch_;
    std::vector<Edge>& edges_ = scratch_.first;
    std::vector<Aabbd>& runs_ = scratch_.second;  // empty if the edges are few
};

// Whether the outlines reach more than `depth` metres into each other.
bool overlap_deeper_than(double depth, const Side& a, const Side& b);

}  // namespace wobble::physics
