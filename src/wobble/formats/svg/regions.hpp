#pragma once

#include <cstdint>
#include <optional>

#include <wobble/formats/svg/pen.hpp>

// Areas that are cut, joined and grown, through Clipper.
namespace wobble::formats::svg {

struct Region {
    std::vector<Loop> loops;
    bool even_odd = false;  // or else what is wound round at all is inside
};

struct StrokeStyle {
    enum class End : std::uint8_t { butt, round, square };
    enum class Join : std::uint8_t { miter, round, bevel };

    double width = 1;
    End end = End::butt;
    Join join = Join::miter;
    double miter_limit = 4;
};

// Each gives none if the lines are so many or so tangled that it would take too long, or once all that has been asked
// of it together would.
class Regions {
public:
    std::optional<Region> united(const std::vector<Region>& regions);
    std::optional<Region> clipped(const Region& region, const Region& clip);
    std::optional<Region> stroked(const std::vector<Subpath>& subpaths, const StrokeStyle& style);
    // A body can have no hole, so a ring is cut into parts that overlap by this much.
    std::optional<std::vector<Loop>> without_holes(const Region& region, double overlap);

private:
    bool can_afford(const std::vector<Loop>& loops);

    double work_ = 0;
};

}  // namespace wobble::formats::svg
