#pragma once

#include <wobble/physics/island/members.hpp>
#include <wobble/physics/solver/row.hpp>

// The rows that measure a link's coordinate. Their first anchor is the link's second end.
namespace wobble::physics {

// Of one span, less its rest length at this time. `link` counts among the island's.
Row gauge_of(const Model& model, const Members& members, std::size_t link, int span, double time);
// What such a row takes off its measure, when the whole link is `whole` long.
double rest_of(const Link& link, int span, double whole);
// Brings one up to date with the link.
void aim_gauge(Row& gauge, const Link& link, int span, double time);

}  // namespace wobble::physics
