#pragma once

#include <wobble/physics/contact/scenery.hpp>

namespace wobble::physics {

// A batch's member by its index, or a part of the scenery, or a wall.
struct Party {
    static constexpr std::uint32_t first_part = 0x8000'0000U, first_wall = 0xFFFF'FFF0U;
    std::uint32_t code = 0;

    static Party of_part(std::uint32_t index) { return {first_part + index}; }
    static Party of_wall(std::uint32_t index) { return {first_wall + index}; }
    bool is_member() const { return code < first_part; }
    bool is_part() const { return code >= first_part && code < first_wall; }
    std::uint32_t part() const { return code - first_part; }
};

// A vertex that may come to press on the point at t along an edge. Its normal and t stay fixed until the next
// detection.
struct Contact {
    Node vertex, a, b;  // b is scenery_node where the edge is a lone corner
    float t;
    Vec2f normal;  // the way that the vertex is pushed
    float gap;     // m
    Party of_vertex, of_edge;
    int arc = -1;  // into Findings::arcs, if its normal turns with the vertex
};

struct Findings {
    std::vector<Contact> contacts;
    std::vector<Arc> arcs;  // each about `a`'s place when it was found, with both radii in it
};

// The least margin within which contacts are kept, in m. It covers what gravity can do in a frame.
inline double resting_margin(double grain, const WorldSettings& settings) {
    return 0.012 * grain +
           (std::abs(settings.gravity.x) + std::abs(settings.gravity.y)) / (settings.rate * settings.rate);
}

// How far a load may press a corner in before it counts as inside. That is a fixed depth, in m, within reason.
inline double sag_of(double grain) { return std::clamp(1e-3, 0.004 * grain, 0.03 * grain); }

// How far ahead a pair is searched.
struct Outlook {
    double horizon = 0;  // s
    double margin = 0;   // m: contacts are kept within this gap
    double slack = 0;    // m: the part of that which is not the pair's own speed
    double skin = 0;     // m that they are kept apart
    double sag = 0;      // m: a resting corner may be this far in
};

// Finds contacts before the overlap, while it is still plain which side each vertex is on. Pairs of triangles
// and boxes have a kernel instead.
class NarrowPhase {
public:
    NarrowPhase(const Scenery& scenery, Findings& findings) : scenery_(scenery), findings_(findings) {}

    void between_outlines(const Side& a, Party of_a, const Side& b, Party of_b, const Outlook& outlook);
    void with_part(const Side& body, Party of_body, std::uint32_t part, const Outlook& outlook);
    void with_wall(const Side& body, Party of_body, std::uint32_t wall, const Outlook& outlook);
    // `hollow`: it has no triangles to keep its far side from coming through.
    void with_itself(const Side& body, Party of_body, bool hollow, const Outlook& outlook);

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
        Party of_from, of_to;
        const Outlook& outlook;
        double thickness;  // m: both radii and the skin
    };
    struct Corner {
        std::uint32_t index;
        Vec2d at, velocity, pointing;
    };

    void circle_against(const Side& other, Party of_other, const Arc& circle, Node centre, Party of_circle,
                        const Outlook& outlook);

    void corners_against_edges(const Sweep& sweep);
    void gather_edges(const Side& side, const Aabbd& within);
    void corner_against_edges(const Sweep& sweep, const Corner& corner);
    bool meets_face(const Sweep& sweep, const Corner& corner, const Edge& edge, double t, double height);
    void leave_by_facing_edge(const Sweep& sweep, const Corner& corner);
    void pass_corner(const Sweep& sweep, const Corner& corner, std::uint32_t other);

    bool emit(const Sweep& sweep, const Corner& corner, const Edge& edge, double t, Vec2d normal);
    bool corner_is_exposed(Party party, Vec2d at, Vec2d normal, const Outlook& outlook) const;
    bool face_is_exposed(Party party, const Edge& edge, double t, const Outlook& outlook) const;

    const Scenery& scenery_;
    Findings& findings_;
    std::vector<Edge> edges_;
    std::vector<Aabbd> run_boxes_;
};

}  // namespace wobble::physics
