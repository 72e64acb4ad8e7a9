#include <wobble/geometry/polytope.hpp>

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include <wobble/geometry/volumes.hpp>

namespace wobble {
namespace {

// On a lattice of 40 bits every height is exact, so the faces that a point can see always form one patch.
using Whole = __int128_t;
using Point = Vec3<Whole>;

std::vector<Point> snapped(std::span<const Vec3d> points) {
    const Aabb3<double> box = bounds(points);
    int exponent = 0;
    std::frexp(std::max({box.size().x, box.size().y, box.size().z}), &exponent);
    const auto whole = [&](double offset) { return Whole{std::llround(std::ldexp(offset, 40 - exponent))}; };
    std::vector<Point> result;
    for (const Vec3d p : points)
        result.push_back({whole(p.x - box.low.x), whole(p.y - box.low.y), whole(p.z - box.low.z)});
    return result;
}

class Quickhull {
public:
    explicit Quickhull(std::span<const Vec3d> points) : source_(points), points_(snapped(points)) {}

    std::optional<Polytope> build() {
        if (!start_with_tetrahedron()) return std::nullopt;
        for (std::size_t face = 0; face < faces_.size(); ++face) {
            if (!faces_[face].outside.empty()) add_furthest_point(static_cast<int>(face));
        }
        return polytope();
    }

private:
    struct Face {
        std::array<int, 3> corners;
        std::array<int, 3> across;  // the face beyond the edge that leaves each corner
        Point normal;
        std::vector<int> outside;
        bool buried = false;
    };

    Point normal_of(int a, int b, int c) const { return cross(points_[b] - points_[a], points_[c] - points_[a]); }
    Whole height(const Face& face, int point) const {
        return dot(face.normal, points_[point] - points_[face.corners[0]]);
    }

    void add_face(std::array<int, 3> corners, std::array<int, 3> across) {
        faces_.push_back({corners, across, normal_of(corners[0], corners[1], corners[2])});
    }

    void hand_out(const std::vector<int>& points, std::size_t first_face) {
        for (const int point : points) {
            const auto sees = [&](const Face& face) { return height(face, point) > 0; };
            const auto face = std::find_if(faces_.begin() + first_face, faces_.end(), sees);
            if (face != faces_.end()) face->outside.push_back(point);
        }
    }

    template <class Score>
    static int best_of(const std::vector<int>& points, Score score) {
        return *std::max_element(points.begin(), points.end(), [&](int p, int q) { return score(p) < score(q); });
    }

    bool start_with_tetrahedron() {
        std::vector<int> all(points_.size());
        std::iota(all.begin(), all.end(), 0);
        const int a = best_of(all, [&](int p) { return length_squared(points_[p] - points_[0]); });
        int b = best_of(all, [&](int p) { return length_squared(points_[p] - points_[a]); });
        int c = best_of(all, [&](int p) { return length_squared(normal_of(a, b, p).as<double>()); });
        const auto above = [&](int p) { return dot(normal_of(a, b, c), points_[p] - points_[a]); };
        const int d = best_of(all, [&](int p) { return std::max(above(p), -above(p)); });
        if (above(d) == 0) return false;
        if (above(d) > 0) std::swap(b, c);
        add_face({a, b, c}, {1, 2, 3});
        add_face({b, a, d}, {0, 3, 2});
        add_face({c, b, d}, {0, 1, 3});
        add_face({a, c, d}, {0, 2, 1});
        hand_out(all, 0);
        return true;
    }

    // Buries the faces that the point can see, and joins it to the horizon round them.
    void add_furthest_point(int start) {
        const int apex = best_of(faces_[start].outside, [&](int p) { return height(faces_[start], p); });
        const int first_new = static_cast<int>(faces_.size());
        std::vector<int> pending{start}, orphans;
        std::unordered_map<int, int> new_face_from;  // by the first corner of its edge of the horizon
        faces_[start].buried = true;
        while (!pending.empty()) {
            const Face seen = std::move(faces_[pending.back()]);
            pending.pop_back();
            orphans.insert(orphans.end(), seen.outside.begin(), seen.outside.end());
            for (int k = 0; k < 3; ++k) {
                Face& beyond = faces_[seen.across[k]];
                if (beyond.buried) continue;
                if (height(beyond, apex) > 0) {
                    beyond.buried = true;
                    pending.push_back(seen.across[k]);
                    continue;
                }
                const int from = seen.corners[k], to = seen.corners[(k + 1) % 3];
                const auto shared =
                    std::find(beyond.corners.begin(), beyond.corners.end(), to) - beyond.corners.begin();
                beyond.across[shared] = new_face_from[from] = static_cast<int>(faces_.size());
                add_face({from, to, apex}, {seen.across[k]});
            }
        }
        for (int face = first_new; face < static_cast<int>(faces_.size()); ++face) {
            const int next = new_face_from[faces_[face].corners[1]];
            faces_[face].across[1] = next;
            faces_[next].across[2] = face;
        }
        hand_out(orphans, first_new);
    }

    Polytope polytope() const {
        Polytope hull;
        std::vector<int> corner_index(points_.size(), -1), face_index(faces_.size());
        for (std::size_t f = 0; f < faces_.size(); ++f) {
            const Face& face = faces_[f];
            if (face.buried) continue;
            face_index[f] = static_cast<int>(hull.faces.size());
            hull.faces.push_back({{}, normalized(face.normal.as<double>())});
            for (int k = 0; k < 3; ++k) {
                int& index = corner_index[face.corners[k]];
                if (index < 0) {
                    index = static_cast<int>(hull.corners.size());
                    hull.corners.push_back(source_[face.corners[k]]);
                }
                hull.faces.back().corners[k] = index;
            }
            for (int k = 0; k < 3; ++k) {
                const int beyond = face.across[k];
                if (beyond > static_cast<int>(f) || height(faces_[beyond], face.corners[(k + 2) % 3]) == 0) continue;
                const std::array<int, 3>& corners = hull.faces.back().corners;
                hull.edges.push_back({corners[k], corners[(k + 1) % 3], face_index[f], face_index[beyond]});
            }
        }
        return hull;
    }

    std::span<const Vec3d> source_;
    std::vector<Point> points_;
    std::vector<Face> faces_;
};

}  // namespace

std::optional<Polytope> convex_hull(std::span<const Vec3d> points) {
    if (points.size() < 4) return std::nullopt;
    return Quickhull(points).build();
}

}  // namespace wobble
