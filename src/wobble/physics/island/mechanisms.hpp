#pragma once

#include <wobble/physics/island/members.hpp>
#include <wobble/physics/solver/row.hpp>

// Hinges, welds, sliders and gears, as rows.
namespace wobble::physics {

// All but its spring; none for a link. `link` counts among the island's.
std::vector<Row> mechanism_rows(const Model& model, const Members& members, std::size_t link, const Nodes& nodes);

// Adds what one of its rows exerts to its reaction. The first starts that afresh. `turn` is that of its first end.
void add_reaction(Link& link, const Row& row, Vec2d turn, bool is_first);

// N: the most that one of its rows may bear.
double breaking_load(const Link& link, const Row& row);
bool is_overloaded(const Link& link);

}  // namespace wobble::physics
