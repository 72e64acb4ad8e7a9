#include <wobble/physics/solver/newton.hpp>

#include <numeric>
#include <utility>

namespace wobble::physics {
namespace {

// In island masses. A tall stack needs this much. The second, in a row's own effective masses, keeps rounding in hand.
constexpr double island_penalty = 1e7, most_penalty = 1e13;

// A plate gives, so its contacts need far less. With more, each step would stop at the next of them to touch or slip.
constexpr double plate_penalty = 100;

// The first steps are taken whole, and change every row that they show to be wrongly free or bound (the primal-dual
// active set method). That is mostly soon done, but can go round in circles; so later ones search along the line,
// which always gets there, a few rows at a time.
constexpr int whole_steps = 8, most_steps = whole_steps + 60;

std::array<double, 3> as_array(Twist t) { return {t.linear.x, t.linear.y, t.angular}; }

// Replaces `kept` by `fresh`, and says whether they differed.
template <class T>
bool renew(std::vector<T>& kept, const std::vector<T>& fresh) {
    if (kept == fresh) return false;
    kept = fresh;
    return true;
}

}  // namespace

bool Newton::update(Nodes& nodes, std::span<Row> rows, ElementRows& elements, double mass, double tolerance) {
    elements_ = &elements;
    gather(nodes, rows, mass, tolerance);
    for (int iteration = 0; iteration < most_steps; ++iteration) {
        factorise();
        find_step();
        double surprise = 0;  // m/s: how far the whole step is from what it assumed of the bounds
        for (const Term& term : terms_) {
            const double expected = term.free ? term.trial - term.penalty * term.slope : term.assumed;
            surprise = std::max(surprise, std::abs(term.after(1) - expected) * term.row->mobility);
        }
        if (surprise < tolerance / 10) {
            for (const Term& term : terms_) term.row->push(nodes, term.after(1) - term.row->impulse);
            push_elements(nodes);
            return true;
        }
        // A step that came from a guess at the free rows need not lead downhill.
        const double share = iteration <= whole_steps ? 1 : search_line();
        for (Moving& node : moving_) node.change += node.step * share;
        for (std::size_t i = 0; i < element_slots_.size(); ++i)
            add_to_element(i, elements.all[i].resist(of_element(i, &Moving::step)), -share * elements.softness());
        for (Term& term : terms_) {
            term.trial -= share * term.penalty * term.slope;
            const double within = std::clamp(term.trial, term.row->low, term.row->high);
            const bool leaves_bound = iteration < whole_steps && !term.free && within != term.assumed;
            term.free = within == term.trial || leaves_bound;
            term.assumed = term.free ? term.trial : within;
        }
    }
    return false;
}

int Newton::slot_for(const Nodes& nodes, Node node) {
    if (!nodes.is_free(node)) return -1;
    if (slot_of_[node] < 0) {
        slot_of_[node] = static_cast<int>(moving_.size());
        moving_.push_back({node, nodes.mass[node]});
    }
    return slot_of_[node];
}

void Newton::gather(Nodes& nodes, std::span<Row> rows, double mass, double tolerance) {
    slot_of_.resize(nodes.size(), -1);
    for (const Moving& node : moving_) slot_of_[node.node] = -1;
    moving_.clear();
    terms_.clear();
    entries_.clear();
    for (Row& row : rows) {
        if (row.low == row.high && row.impulse != row.low) row.push(nodes, row.low - row.impulse);
    }
    gather_elements(nodes);
    const auto plate_slots = static_cast<int>(moving_.size());
    for (Row& row : rows) {
        if (row.low == row.high) continue;
        Term& term = terms_.emplace_back(Term{&row});
        term.first = static_cast<std::uint32_t>(entries_.size());
        const auto add = [&](Node node, Twist gradient) {
            if (const int slot = slot_for(nodes, node); slot >= 0) entries_.push_back({slot, gradient});
        };
        if (row.sited) {
            for (const auto& [node, gradient] : merged_gradient(row, nodes)) add(node, gradient);
        } else {
            row.each_node(nodes, add);
        }
        term.count = static_cast<std::uint32_t>(entries_.size()) - term.first;
        const bool touches_plate =
            (row.role == Role::contact || row.role == Role::friction) &&
            std::ranges::any_of(entries_of(term), [&](const Entry& entry) { return entry.slot < plate_slots; });
        const double penalty = touches_plate ? plate_penalty : island_penalty;
        const double residual = row.residual(nodes),
                     softness = std::max(1 / (penalty * mass), row.mobility / most_penalty);
        term.penalty = 1 / std::max(row.compliance, softness);
        term.trial = row.impulse - term.penalty * residual;
        term.free =
            (row.impulse > row.low || residual < tolerance) && (row.impulse < row.high || residual > -tolerance);
        term.assumed = term.free ? term.trial : std::clamp(row.impulse, row.low, row.high);
    }
    effort += 30.0 * static_cast<double>(terms_.size());
}

// Numbers the columns of the nodes that free rows join, and shapes the matrix.
void Newton::arrange() {
    thread_local Graph graph;
    thread_local std::vector<int> order, filled, first_columns;
    const auto each_pair = [&](auto visit) {
        for (const Term& term : terms_) {
            if (!term.free) continue;
            for (const Entry& from : entries_of(term))
                for (const Entry& to : entries_of(term))
                    if (&from != &to) visit(from.slot, to.slot);
        }
        for (const std::array<int, 6>& slots : element_slots_)
            for (const int from : slots)
                for (const int to : slots)
                    if (from >= 0 && to >= 0 && from != to) visit(from, to);
    };
    graph.starts.assign(moving_.size() + 1, 0);
    each_pair([&](int from, int) { ++graph.starts[from + 1]; });
    std::partial_sum(graph.starts.begin(), graph.starts.end(), graph.starts.begin());
    graph.neighbours.resize(static_cast<std::size_t>(graph.starts.back()));
    filled = graph.starts;
    each_pair([&](int from, int to) { graph.neighbours[filled[from]++] = to; });
    if (!element_slots_.empty()) graph.drop_repeats();
    order_for_skyline(graph, order);

    columns_.assign(moving_.size(), -1);
    for (const Term& term : terms_) {
        for (const Entry& entry : entries_of(term))
            if (term.free) columns_[entry.slot] = 0;
    }
    for (const std::array<int, 6>& slots : element_slots_)
        for (const int slot : slots)
            if (slot >= 0) columns_[slot] = 0;
    std::erase_if(order, [&](int slot) { return columns_[slot] < 0; });
    int size = 0;
    for (const int slot : order) columns_[slot] = std::exchange(size, size + moving_[slot].size());
    first_columns.clear();
    for (const int slot : order) {
        int first = columns_[slot];
        for (const int other : graph.next_to(slot)) first = std::min(first, columns_[other]);
        first_columns.insert(first_columns.end(), static_cast<std::size_t>(moving_[slot].size()), first);
    }
    matrix_.shape(first_columns);
    effort += 20.0 * static_cast<double>(terms_.size() + moving_.size()) + static_cast<double>(matrix_.entries());
}

// M + Jᵀ D J, over the free rows.
void Newton::factorise() {
    thread_local std::vector<int> pattern;
    thread_local std::vector<double> values;
    pattern.clear();
    values.clear();
    for (const Moving& node : moving_) {
        pattern.push_back(-2 - node.size());
        values.push_back(node.node);
    }
    if (!element_slots_.empty())
        values.insert(values.end(), {static_cast<double>(elements_->version()), elements_->softness()});
    for (const Term& term : terms_) {
        if (!term.free) continue;
        values.push_back(term.penalty);
        pattern.push_back(-1);
        for (const Entry& entry : entries_of(term)) {
            pattern.push_back(entry.slot);
            for (const double part : as_array(entry.gradient)) values.push_back(part);
        }
    }
    const bool reshaped = renew(pattern_, pattern);
    if (reshaped) arrange();
    for (std::size_t slot = 0; slot < moving_.size(); ++slot) moving_[slot].column = columns_[slot];
    if (!renew(values_, values) && !reshaped) return;

    matrix_.clear();
    add_elements_to_matrix();
    thread_local std::vector<std::pair<int, double>> all_parts;  // columns, and the gradient there
    all_parts.resize(std::max(all_parts.size(), 3 * entries_.size()));
    std::pair<int, double>* const parts = all_parts.data();
    for (const Term& term : terms_) {
        if (!term.free) continue;
        int count = 0;
        for (const Entry& entry : entries_of(term)) {
            const Moving& node = moving_[entry.slot];
            const std::array gradient = as_array(entry.gradient);
            for (int k = 0; k < node.size(); ++k) parts[count++] = {node.column + k, gradient[k]};
        }
        for (const auto& [row, along] : std::span(parts, count))
            for (const auto& [column, across] : std::span(parts, count))
                if (column <= row) matrix_.at(row, column) += term.penalty * along * across;
        effort += count * count;
    }
    diagonal_.clear();
    for (const Moving& node : moving_) {
        if (node.column < 0) continue;
        diagonal_.resize(std::max(diagonal_.size(), static_cast<std::size_t>(node.column + node.size())));
        for (int k = 0; k < node.size(); ++k) diagonal_[node.column + k] = k < 2 ? node.mass.linear : node.mass.angular;
    }
    matrix_.factorise(diagonal_);
    effort += 0.6 * matrix_.factorising_cost() + 10.0 * static_cast<double>(diagonal_.size());
}

void Newton::find_step() {
    for (Moving& node : moving_) node.step = Twist{node.strained} - node.mass * node.change;
    for (const Term& term : terms_) {
        const double change = term.assumed - term.row->impulse;
        for (const Entry& entry : entries_of(term)) moving_[entry.slot].step += entry.gradient * change;
    }
    thread_local std::vector<double> x;
    x.resize(diagonal_.size());
    for (const Moving& node : moving_) {
        if (node.column >= 0) std::copy_n(as_array(node.step).begin(), node.size(), &x[node.column]);
    }
    matrix_.solve(x);
    for (Moving& node : moving_) {
        const int at = node.column;
        node.step =
            at < 0 ? node.mass.inverse() * node.step : Twist{{x[at], x[at + 1]}, node.size() > 2 ? x[at + 2] : 0};
    }
    for (Term& term : terms_) {
        term.slope = 0;
        for (const Entry& entry : entries_of(term)) term.slope += dot(entry.gradient, moving_[entry.slot].step);
    }
    effort += 35.0 * static_cast<double>(terms_.size() + moving_.size()) + 2.0 * static_cast<double>(matrix_.entries());
}

// The share of the step at which the function is least. Its slope along the step rises, and is linear in pieces.
double Newton::search_line() {
    double at_start = 0, curvature = 0;
    for (const Moving& node : moving_) {
        at_start += dot(node.mass * node.change - Twist{node.strained}, node.step);
        curvature += dot(node.mass * node.step, node.step);
    }
    for (std::size_t i = 0; i < element_slots_.size(); ++i) {
        const ElementPoints step = of_element(i, &Moving::step), resisted = elements_->all[i].resist(step);
        for (int k = 0; k < 6; ++k) curvature += dot(step[k], resisted[k]) * elements_->softness();
    }
    double share = 1, too_little = 0, too_much = never;
    for (int round = 0; round < 50; ++round) {
        double slope = at_start + share * curvature, rise = curvature;
        for (const Term& term : terms_) {
            const double impulse = term.after(share);
            slope -= (impulse - term.row->impulse) * term.slope;
            if (impulse > term.row->low && impulse < term.row->high) rise += term.penalty * term.slope * term.slope;
        }
        effort += 4.0 * static_cast<double>(terms_.size());
        (slope > 0 ? too_much : too_little) = share;
        const double next = share - slope / rise;
        if (!(std::abs(next - share) > 1e-13 * share)) break;
        share = next > too_little && next < too_much ? next : (too_little + too_much) / 2;
    }
    return share;
}

}  // namespace wobble::physics
