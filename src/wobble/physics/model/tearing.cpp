#include <set>

#include <wobble/physics/model/disjoint_sets.hpp>
#include <wobble/physics/model/edits.hpp>
#include <wobble/physics/model/plates.hpp>
#include <wobble/physics/model/untangling.hpp>

namespace wobble::physics {
namespace {

using Edge = std::pair<int, int>;

Edge either_way(int a, int b) { return std::minmax(a, b); }

// The edges that only one of the triangles has, each with the inside on its left.
std::set<Edge> border_of(const std::vector<std::array<int, 3>>& triangles) {
    std::set<Edge> border;
    for (const std::array<int, 3>& cell : triangles) {
        for (int k = 0; k < 3; ++k) {
            const int a = cell[k], b = cell[(k + 1) % 3];
            if (border.erase({b, a}) == 0) border.insert({a, b});
        }
    }
    return border;
}

// The simple loop of the border that encloses most.
std::vector<int> largest_loop(const Body& body, std::set<Edge> border) {
    std::vector<int> best, path;
    double best_area = 0;
    while (!border.empty()) {
        if (path.size() <= 1) path = {border.begin()->first};
        const auto edge = border.lower_bound({path.back(), 0});
        if (edge == border.end() || edge->first != path.back()) {
            path.clear();
            continue;
        }
        const int next = edge->second;
        border.erase(edge);
        const auto again = std::find(path.begin(), path.end(), next);
        if (again == path.end()) {
            path.push_back(next);
            continue;
        }
        double area = 0;
        for (auto i = again + 1; i + 1 < path.end(); ++i) {
            area += side_of_edge(body.origins[next].rest, body.origins[i[0]].rest, body.origins[i[1]].rest);
        }
        if (area > best_area) best.assign(again, path.end());
        best_area = std::max(area, best_area);
        path.erase(again + 1, path.end());
    }
    return best;
}

// Gives a piece the outline of its remaining triangles. Joints that those no longer enclose become strands.
void retrace(Body& piece) {
    const std::set<Edge> border = border_of(piece.triangles);
    piece.outline = largest_loop(piece, border);
    std::set<Edge> inner;
    for (const std::array<int, 3>& cell : piece.triangles) {
        for (int k = 0; k < 3; ++k) inner.insert(either_way(cell[k], cell[(k + 1) % 3]));
    }
    for (const auto& [a, b] : border) inner.erase(either_way(a, b));
    for (Joint& joint : piece.joints) {
        if (joint.role != JointRole::limit && !inner.contains(either_way(joint.a, joint.b)))
            joint.role = JointRole::edge;
    }
}

// Drops the torn joints, with the triangles and the limits that depended on them. True if the outline must be retraced.
bool drop_torn(Body& body) {
    std::set<Edge> torn;
    std::vector<bool> frayed(body.points.size());
    bool outline_torn = false;
    for (const Joint& joint : body.joints) {
        if (!joint.torn) continue;
        torn.insert(either_way(joint.a, joint.b));
        frayed[joint.a] = frayed[joint.b] = true;
        outline_torn |= joint.role == JointRole::edge;
    }
    std::erase_if(body.joints, [&](const Joint& joint) {
        return joint.torn || (joint.role == JointRole::limit && (frayed[joint.a] || frayed[joint.b]));
    });
    std::erase_if(body.triangles, [&](const std::array<int, 3>& cell) {
        return torn.contains(either_way(cell[0], cell[1])) || torn.contains(either_way(cell[1], cell[2])) ||
               torn.contains(either_way(cell[2], cell[0]));
    });
    return outline_torn && !body.outline.empty();
}

// The body's connected parts, the one with most points first.
std::vector<Body> pieces_of(const Body& body) {
    DisjointSets parts(body.points.size());
    for (const Joint& joint : body.joints) {
        if (joint.role != JointRole::limit) parts.join(joint.a, joint.b);
    }
    std::vector<Body> pieces;
    std::vector<int> piece_of(body.points.size()), renumbered(body.points.size());
    for (int i = 0; i < static_cast<int>(body.points.size()); ++i) {
        if (parts.find(i) == i) {
            piece_of[i] = static_cast<int>(pieces.size());
            pieces.push_back({.motion = body.motion,
                              .radius = body.radius,
                              .origin = body.origin,
                              .whole = body.whole,
                              .fresh = false,
                              .drive_lead = body.drive_lead,
                              .meets_itself = body.meets_itself,
                              .history = body.history,
                              .properties = body.properties});
        }
        Body& piece = pieces[piece_of[i] = piece_of[parts.find(i)]];
        renumbered[i] = static_cast<int>(piece.points.size());
        piece.points.push_back(body.points[i]);
        piece.origins.push_back(body.origins[i]);
    }
    for (Joint joint : body.joints) {
        if (piece_of[joint.a] != piece_of[joint.b]) continue;
        Body& piece = pieces[piece_of[joint.a]];
        joint.a = renumbered[joint.a];
        joint.b = renumbered[joint.b];
        piece.joints.push_back(joint);
    }
    for (const auto [a, b, c] : body.triangles) {
        if (piece_of[a] != piece_of[b] || piece_of[a] != piece_of[c]) continue;
        pieces[piece_of[a]].triangles.push_back({renumbered[a], renumbered[b], renumbered[c]});
    }
    for (PlateElement element : body.elements) {
        Body& piece = pieces[piece_of[element.points[0]]];
        for (int& point : element.points) point = renumbered[point];
        piece.elements.push_back(element);
    }
    const auto with_first = [&](int i) { return piece_of[i] == piece_of[body.outline[0]]; };
    if (std::all_of(body.outline.begin(), body.outline.end(), with_first)) {
        for (const int i : body.outline) pieces[piece_of[i]].outline.push_back(renumbered[i]);
    }
    std::stable_sort(pieces.begin(), pieces.end(),
                     [](const Body& a, const Body& b) { return a.points.size() > b.points.size(); });
    return pieces;
}

}  // namespace

std::vector<TearEvent> remove_torn_joints(Model& model) {
    std::vector<TearEvent> tears;
    for (const Link& link : model.links) {
        if (link.torn) tears.push_back({link.id});
    }
    std::erase_if(model.links, [](const Link& link) { return link.torn; });
    std::vector<BodyId> remade;
    for (std::size_t index = 0, whole = model.bodies.size(); index < whole; ++index) {
        Body& body = model.bodies[index];
        if (!body.crack && std::ranges::none_of(body.joints, &Joint::torn)) continue;
        for (const Joint& joint : body.joints) {
            if (joint.torn) tears.push_back({joint.id, body.id});
        }
        if (body.is_plate() && !body.crack) body.crack = crack_along_cuts(body);
        if (body.is_plate()) open_crack(model, body);
        const bool opened = body.is_plate() || drop_torn(body);
        // Strands keep their thickness, and the shreds of an outline, which had none, are given one.
        const double shred_radius = body.radius > 0 ? body.radius : 0.1 * body.feature_size;
        std::vector<Body> pieces = pieces_of(body);
        pieces[0].id = body.id;
        pieces[0].push = body.push;
        if (!opened && pieces.size() == 1) pieces[0].gyration = body.gyration;
        for (Body& piece : pieces) {
            if (opened) retrace(piece);
            piece.burst = opened || body.burst;
            if (piece.outline.empty()) piece.radius = shred_radius;
            derive(piece);
        }
        body = std::move(pieces[0]);
        remade.push_back(body.id);
        for (std::size_t i = 1; i < pieces.size(); ++i) {
            pieces[i].id = BodyId{++model.last_body};
            remade.push_back(pieces[i].id);
            tears.push_back({.body = model.bodies[index].id, .piece = pieces[i].id});
            model.bodies.push_back(std::move(pieces[i]));
        }
    }
    model.reindex();
    for (const BodyId id : remade) {
        Body& body = model.bodies[index_of(model.bodies, id)];
        if (can_tangle(body, model.settings) && is_tangled(body)) untangle(model, body, {}, {});
    }
    return tears;
}

}  // namespace wobble::physics
