#include <wobble/physics/batch/ties.hpp>

namespace wobble::physics {

void Ties::find_chains(const std::vector<bool>& joins_two_rods, Node first_node) {
    if (ties_.size() < 2) return;
    std::vector<std::array<int, 2>> rods_at(joins_two_rods.size(), {-1, -1});
    for (int i = 0; i < static_cast<int>(ties_.size()); ++i) {
        if (!ties_[i].is_plain_rod()) continue;
        for (const Node end : {ties_[i].a - first_node, ties_[i].b - first_node}) {
            if (joins_two_rods[end]) rods_at[end][rods_at[end][0] < 0 ? 0 : 1] = i;
        }
    }
    // A closed ring has no end to start from, and is left to the single pass.
    for (int first = 0; first < static_cast<int>(ties_.size()); ++first) {
        const Tie& start = ties_[first];
        const bool a_goes_on = joins_two_rods[start.a - first_node], b_goes_on = joins_two_rods[start.b - first_node];
        if (start.chained || !start.is_plain_rod() || a_goes_on == b_goes_on) continue;
        Chain& chain = chains_.emplace_back(Chain{{a_goes_on ? start.b : start.a}, {}});
        for (int next = first; next >= 0;) {
            Tie& tie = ties_[next];
            tie.chained = true;
            chain.ties.push_back(next);
            chain.nodes.push_back(tie.a == chain.nodes.back() ? tie.b : tie.a);
            const std::array<int, 2>& rods = rods_at[chain.nodes.back() - first_node];
            next = rods[0] == next ? rods[1] : rods[0];
        }
    }
}

// SHAKE's equations for a chain are tridiagonal: rod i is pulled out by its neighbours' tensions, and in by its own.
void Ties::solve(const Stage& stage, const Chain& chain) {
    // A pull of more than this, in spans, would set the chain zigzagging. Past it the chain stretches instead.
    constexpr double most_pull = 1, regularised = 1 + 1e-7;
    Nodes& nodes = stage.nodes;
    const std::size_t count = chain.ties.size();
    const auto weight = [&](std::size_t i) { return double{nodes.inverse_mass[chain.nodes[i]]}; };
    // The rods' speeds add up along the chain, so a long one shares out the allowance for an old error.
    const double most_recovery = most_recovery_speed * stage.h / std::max(1.0, static_cast<double>(count) / 2);
    rows_.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        Row& row = rows_[i];
        const double rest = ties_[chain.ties[i]].plain_length, cap = 2 * rest * most_recovery;
        row.span = nodes.at(chain.nodes[i + 1]) - nodes.at(chain.nodes[i]);
        row.old_error = std::clamp(recovery * (length_squared(row.span) - rest * rest), -cap, cap);
        row.total = 0;
        row.upper = i == 0 ? 0 : -2 * weight(i) * dot(rows_[i - 1].span, row.span);
        const double diagonal = 2 * (weight(i) + weight(i + 1)) * length_squared(row.span) * regularised + 1e-30;
        row.inverse_pivot = 1 / (diagonal - (i == 0 ? 0 : row.upper * row.upper * rows_[i - 1].inverse_pivot));
    }
    for (int pass = 0; pass < 2; ++pass) {
        for (std::size_t i = 0; i < count; ++i) {
            Row& row = rows_[i];
            const Vec2d step = (nodes.step[chain.nodes[i + 1]] - nodes.step[chain.nodes[i]]).as<double>();
            const double carried = i == 0 ? 0 : row.upper * rows_[i - 1].pull;
            row.pull = (dot(row.span * 2.0 + step, step) + row.old_error - carried) * row.inverse_pivot;
        }
        double scale = 1;
        for (std::size_t i = count; i-- > 0;) {
            Row& row = rows_[i];
            if (i + 1 < count) row.pull -= rows_[i + 1].upper * row.inverse_pivot * rows_[i + 1].pull;
            const double share = weight(i) + weight(i + 1), room = most_pull - std::abs(row.total) * share;
            if (std::abs(row.pull) * share * scale > room)
                scale = std::max(room, 0.0) / (std::abs(row.pull) * share + 1e-30);
        }
        for (std::size_t i = 0; i <= count; ++i) {
            const Vec2d ahead = i < count ? rows_[i].span * rows_[i].pull : Vec2d{};
            const Vec2d behind = i > 0 ? rows_[i - 1].span * rows_[i - 1].pull : Vec2d{};
            nodes.step[chain.nodes[i]] += ((ahead - behind) * (scale * weight(i))).as<float>();
            if (i < count) rows_[i].total += rows_[i].pull * scale;
        }
    }
    for (std::size_t i = 0; i < count; ++i) {
        Tie& tie = ties_[chain.ties[i]];
        tie.force = rows_[i].total * tie.plain_length / (stage.h * stage.h * stage.kick);
    }
}

}  // namespace wobble::physics
