#include <wobble/physics/relaxation/relaxation.hpp>

// Puts struts and cells into the lanes of blocks, and takes their results out again.
namespace wobble::physics {
namespace {

template <class Slot, class Row>
void read_row(const Slot& slot, float per_step, Row& row) {
    row.force = slot(slot.block.impulse) * per_step;
    row.slow = slot(slot.block.slow) * per_step;
}

}  // namespace

// A spring is given the damping that keeps its gain within what one pass can stand. Its static force stays right.
//   r = J v + (k C + λ / h) / c',   c' = max(c, h k / β)
template <class Block>
LaneId Relaxation::add_strut(Colours<Block>& colours, const Nodes& nodes, const Strut& strut, bool steered) {
    const double h = settings_.h, mobility = nodes.inverse_mass[strut.a].linear + nodes.inverse_mass[strut.b].linear;
    if (mobility == 0 || strut.strength == 0) return no_lane;
    const LaneId lane = colours.add({moving(strut.a, steered), moving(strut.b, steered)});
    const auto slot = colours[lane];
    Block& block = slot.block;
    const Vec2d span = nodes.position[strut.b].linear - nodes.position[strut.a].linear;
    const Vec2d packed = span - (moved(strut.b).linear - moved(strut.a).linear);
    const double mended = settings_.gains.mended;
    const double damping = std::max(strut.damping, h * strut.stiffness / mended), compliance = 1 / (h * damping);
    // It may come from the exact solver, or from shorter substeps, with more than it can be given here.
    const double steady = most_slow_tension * length(span) / (mobility * h);
    const double most = std::min(strut.strength * h, 1e30),
                 impulse = std::clamp(strut.force * h, -4 * steady, 4 * steady);
    const Vec2d given = impulse != 0 ? normalized(span) * (strut.scale() * impulse) : Vec2d{};
    slot.set(block.span_x, packed.x);
    slot.set(block.span_y, packed.y);
    slot.set(block.length, strut.length);
    slot.set(block.mass, 1 / (mobility + compliance));
    if constexpr (std::is_same_v<Block, StrutBlock>) {
        slot.set(block.way, strut.scale());
        slot.set(block.gain, strut.stiffness == rigid ? mended / h : strut.stiffness / damping);
        slot.set(block.compliance, compliance);
        slot.set(block.band, strut.way == 0 ? 1e30 : relaxed_band(settings_.feature_size) * (1 - mended) / h);
        slot.set(block.low, strut.way == 0 ? -most : 0);
        slot.set(block.high, most);
    }
    slot.set(block.slow, std::clamp(strut.slow * h, -steady, steady));
    slot.set(block.impulse, impulse);
    slot.set(block.given_x, given.x);
    slot.set(block.given_y, given.y);
    return lane;
}

void Relaxation::add_struts(const Nodes& nodes, std::span<const Strut> struts, bool steered) {
    for (const Strut& strut : struts) {
        const bool is_rod = strut.stiffness == rigid && strut.way == 0 && strut.strength == never;
        strut_lanes_.push_back(is_rod ? add_strut(rods_, nodes, strut, steered)
                                      : add_strut(struts_, nodes, strut, steered) | not_a_rod);
    }
}

void Relaxation::clear_guards() {
    limits_.clear(node_count_);
    cells_.clear(node_count_);
    placed_limits_.clear();
    placed_cells_.clear();
}

void Relaxation::add_guard(const Nodes& nodes, const Strut& limit, std::uint32_t index, bool steered) {
    const LaneId lane = add_strut(limits_, nodes, limit, steered);
    if (lane != no_lane) placed_limits_.push_back({index, lane});
}

void Relaxation::add_guard(const Nodes& nodes, const Cell& cell, std::uint32_t index, bool steered) {
    const auto [a, b, c] = cell.corners;
    placed_cells_.push_back({index, cells_.add({moving(a, steered), moving(b, steered), moving(c, steered)})});
    const auto slot = cells_[placed_cells_.back().lane];
    CellBlock& block = slot.block;
    const Vec2d ab = nodes.position[b].linear - nodes.position[a].linear,
                ac = nodes.position[c].linear - nodes.position[a].linear;
    const Vec2d packed_b = ab - (moved(b).linear - moved(a).linear),
                packed_c = ac - (moved(c).linear - moved(a).linear);
    const law::TwiceArea<double> area(ab, ac);
    const double impulse = cell.force * settings_.h;
    const Vec2d at_b = area.at_b * (cell.scale * impulse), at_c = area.at_c * (cell.scale * impulse);
    slot.set(block.ab_x, packed_b.x);
    slot.set(block.ab_y, packed_b.y);
    slot.set(block.ac_x, packed_c.x);
    slot.set(block.ac_y, packed_c.y);
    slot.set(block.least, cell.least);
    slot.set(block.scale, cell.scale);
    slot.set(block.slow, cell.slow * settings_.h);
    slot.set(block.impulse, impulse);
    slot.set(block.given_b_x, at_b.x);
    slot.set(block.given_b_y, at_b.y);
    slot.set(block.given_c_x, at_c.x);
    slot.set(block.given_c_y, at_c.y);
}

void Relaxation::read_struts(std::span<Strut> struts) const {
    for (std::size_t index = 0; index < strut_lanes_.size(); ++index) {
        const LaneId lane = strut_lanes_[index];
        if (lane < not_a_rod) {
            read_row(rods_[lane], per_step_, struts[index]);
        } else if (lane != no_lane) {
            read_row(struts_[lane - not_a_rod], per_step_, struts[index]);
        }
    }
}

void Relaxation::read_guards(std::span<Strut> limits, std::span<Cell> cells) const {
    for (const auto [index, lane] : placed_limits_) read_row(limits_[lane], per_step_, limits[index]);
    for (const auto [index, lane] : placed_cells_) read_row(cells_[lane], per_step_, cells[index]);
}

}  // namespace wobble::physics
