#include <wobble/formats/svg/regions.hpp>

#include <algorithm>

#include <clipper.hpp>

#include <wobble/geometry/polygon.hpp>

namespace wobble::formats::svg {
namespace {

namespace clipper = ClipperLib;

// Clipper works in whole numbers, so a box is laid over ten million of them.
class Grid {
public:
    Grid(const std::vector<Loop>& loops, double margin) {
        Aabbd box;
        for (const Loop& loop : loops) box.include(bounds<double>(loop));
        origin_ = box.centre();
        scale_ = steps / (std::max(box.size().x, box.size().y) + 2 * margin);
    }

    bool is_sound() const { return std::isfinite(scale_ + origin_.x + origin_.y) && scale_ > 0; }
    double operator()(double length) const { return length * scale_; }
    clipper::Paths operator()(const std::vector<Loop>& loops) const {
        clipper::Paths paths;
        for (const Loop& loop : loops) {
            clipper::Path& path = paths.emplace_back();
            for (const Vec2d p : loop)
                path.emplace_back(std::llround((p.x - origin_.x) * scale_), std::llround((p.y - origin_.y) * scale_));
        }
        return paths;
    }
    std::vector<Loop> operator()(const clipper::Paths& paths) const {
        std::vector<Loop> loops;
        for (const clipper::Path& path : paths) {
            Loop& loop = loops.emplace_back();
            for (const clipper::IntPoint p : path)
                loop.push_back(origin_ + Vec2d{static_cast<double>(p.X), static_cast<double>(p.Y)} / scale_);
        }
        return loops;
    }

    static constexpr double steps = 1e7;

private:
    Vec2d origin_;
    double scale_;
};

clipper::PolyFillType rule_of(const Region& region) {
    return region.even_odd ? clipper::pftEvenOdd : clipper::pftNonZero;
}

clipper::Paths common_part(const clipper::Paths& a, clipper::PolyFillType a_rule, const clipper::Paths& b,
                           clipper::PolyFillType b_rule) {
    clipper::Clipper engine;
    engine.AddPaths(a, clipper::ptSubject, true);
    engine.AddPaths(b, clipper::ptClip, true);
    clipper::Paths common;
    engine.Execute(clipper::ctIntersection, common, a_rule, b_rule);
    return common;
}

// Cuts down the middle of a hole, and then does the same to each side.
void cut_holes(const clipper::Paths& paths, clipper::cInt overlap, int depth, clipper::Paths& parts) {
    const auto hole = std::ranges::find_if_not(paths, clipper::Orientation);
    if (hole == paths.end() || depth == 0)
        return void(std::ranges::copy_if(paths, std::back_inserter(parts), clipper::Orientation));
    const auto [left, right] = std::ranges::minmax(*hole, {}, &clipper::IntPoint::X);
    const clipper::cInt middle = (left.X + right.X) / 2, reach = std::min(overlap, (right.X - left.X) / 4);
    constexpr auto far = static_cast<clipper::cInt>(Grid::steps);
    for (const auto& [from, to] : {std::pair{-far, middle + reach}, {middle - reach, far}})
        cut_holes(common_part(paths, clipper::pftNonZero, {{{from, -far}, {to, -far}, {to, far}, {from, far}}},
                              clipper::pftNonZero),
                  overlap, depth - 1, parts);
}

}  // namespace

bool Regions::can_afford(const std::vector<Loop>& loops) {
    constexpr double most_work = 2e8, work_a_crossing = 2e4, work_an_edge = 100;
    std::vector<std::array<Vec2d, 2>> edges;
    for (const Loop& loop : loops) {
        for (std::size_t i = 0; i < loop.size(); ++i) edges.push_back({loop[i], loop[(i + 1) % loop.size()]});
        if (!std::ranges::all_of(loop, [](Vec2d p) { return std::abs(p.x) + std::abs(p.y) < 1e12; })) return false;
    }
    const auto count = static_cast<double>(edges.size()), work = count * (count / 2 + work_an_edge);
    if (work_ + work > most_work) return false;
    work_ += work;
    double crossings = 0;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const auto parts = [](const auto& a, const auto& b) {
            return side_of_edge(a[0], a[1], b[0]) * side_of_edge(a[0], a[1], b[1]) < 0;
        };
        for (std::size_t j = 0; j < i; ++j) crossings += parts(edges[i], edges[j]) && parts(edges[j], edges[i]);
    }
    if (work_ + crossings * work_a_crossing > most_work) return false;
    work_ += crossings * work_a_crossing;
    return true;
}

std::optional<Region> Regions::united(const std::vector<Region>& regions) {
    std::vector<Loop> all;
    for (const Region& region : regions) all.insert(all.end(), region.loops.begin(), region.loops.end());
    if (!can_afford(all)) return std::nullopt;
    const Grid grid(all, 0);
    if (!grid.is_sound()) return Region{};
    clipper::Paths paths, simple;
    for (const Region& region : regions) {
        clipper::SimplifyPolygons(grid(region.loops), simple, rule_of(region));
        paths.insert(paths.end(), simple.begin(), simple.end());
    }
    clipper::SimplifyPolygons(paths, clipper::pftNonZero);
    return Region{grid(paths)};
}

std::optional<Region> Regions::clipped(const Region& region, const Region& clip) {
    std::vector<Loop> all = region.loops;
    all.insert(all.end(), clip.loops.begin(), clip.loops.end());
    if (!can_afford(all)) return std::nullopt;
    const Grid grid(all, 0);
    return Region{grid.is_sound()
                      ? grid(common_part(grid(region.loops), rule_of(region), grid(clip.loops), rule_of(clip)))
                      : std::vector<Loop>()};
}

std::optional<Region> Regions::stroked(const std::vector<Subpath>& subpaths, const StrokeStyle& style) {
    constexpr clipper::JoinType joins[] = {clipper::jtMiter, clipper::jtRound, clipper::jtSquare};
    constexpr clipper::EndType ends[] = {clipper::etOpenButt, clipper::etOpenRound, clipper::etOpenSquare};
    std::vector<Loop> lines;
    for (const Subpath& subpath : subpaths) lines.push_back(subpath.points);
    if (!can_afford(lines)) return std::nullopt;
    const double miter_limit = std::clamp(style.miter_limit, 1.0, 20.0);
    const Grid grid(lines, style.width * miter_limit);
    if (!grid.is_sound()) return Region{};
    clipper::ClipperOffset offset(miter_limit, grid(style.width / 400));
    const clipper::Paths paths = grid(lines);
    for (std::size_t i = 0; i < paths.size(); ++i)
        offset.AddPath(paths[i], joins[static_cast<std::size_t>(style.join)],
                       subpaths[i].is_closed ? clipper::etClosedLine : ends[static_cast<std::size_t>(style.end)]);
    clipper::Paths result;
    offset.Execute(result, grid(style.width / 2));
    return Region{grid(result)};
}

std::optional<std::vector<Loop>> Regions::without_holes(const Region& region, double overlap) {
    constexpr int most_cuts = 8;  // one inside another
    if (!can_afford(region.loops)) return std::nullopt;
    const Grid grid(region.loops, 0);
    if (!grid.is_sound()) return std::vector<Loop>();
    clipper::Paths whole, parts;
    clipper::SimplifyPolygons(grid(region.loops), whole, rule_of(region));
    cut_holes(whole, std::llround(std::min(grid(overlap), Grid::steps)), most_cuts, parts);
    return grid(parts);
}

}  // namespace wobble::formats::svg
