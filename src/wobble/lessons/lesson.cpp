#include <wobble/lessons/lesson.hpp>

#include <array>

namespace wobble::lessons {

Lesson vectors(), sides(), bounce(), shadow(), boxes(), triangles(), tiles(), voronoi(), too_deep(), fast(), verlet(),
    inside_out(), sharing(), broad_phases(), hulls(), solids();

std::span<const Lesson> all_lessons() {
    static const std::array lessons{vectors(), sides(),        bounce(),   shadow(), boxes(),  triangles(),
                                    tiles(),   voronoi(),      too_deep(), fast(),   verlet(), inside_out(),
                                    sharing(), broad_phases(), hulls(),    solids()};
    return lessons;
}

}  // namespace wobble::lessons
