#include <utility>

#include <wobble/physics/relaxation/relaxation.hpp>
#include <wobble/physics/solver/laws.hpp>

// Puts rows into the lanes of blocks, and takes their results out again.
namespace wobble::physics {
namespace {

constexpr double far_away = 1e4;       // m: the gap of a lane that has no contact
constexpr double stuck_speed = 0.015;  // m/s: a contact that slips no faster has its static friction

template <class Block>
const Block& blank() {
    static const Block made = [] {
        Block block{};
        const auto idle = [](PressedRow& row) { std::ranges::fill(row.gap.lane, static_cast<float>(far_away)); };
        if constexpr (std::is_same_v<Block, PairBlock>) std::ranges::for_each(block.pressed, idle);
        if constexpr (std::is_same_v<Block, EdgeBlock>) idle(block.pressed);
        if constexpr (requires { block.friction; }) std::ranges::fill(block.friction.mass.lane, 1.0F);
        return block;
    }();
    return made;
}

template <class Slot>
void fill(const Slot& slot, PressedRow& row, const Contact& contact, double mobility, double h) {
    slot.set(row.gap, contact.gap);
    slot.set(row.mass, 1 / mobility);
    slot.set(row.impulse, contact.cached.force * h);
    slot.set(row.slow, contact.cached.slow * h);
}

template <class Slot>
void fill(const Slot& slot, FrictionRow& row, double impulse, double slip, double mobility, double speed,
          const Relaxation::Grip& grip) {
    slot.set(row.slip, slip);
    slot.set(row.mass, 1 / (mobility + 1e-30));
    slot.set(row.impulse, impulse);
    slot.set(row.coefficient, std::abs(speed) < stuck_speed ? grip.sticking : grip.sliding);
}

// Adds up the loads, each as the depth that it would press its row in by.
struct SagMeter {
    double squares = 0, worst = 0;
    int count = 0;

    void add(double share) {
        squares += share * share;
        worst = std::max(worst, std::abs(share));
        count += share != 0;
    }
};

}  // namespace

void Relaxation::clear(const Nodes& nodes, double h, double interval, double feature_size) {
    h_ = h;
    interval_ = interval;
    feature_size_ = feature_size;
    rebounds_ = false;
    velocity_.resize(nodes.size());
    moved_.resize(nodes.size());
    reaction_.assign(nodes.size(), {});
    for (Node node = 0; node < nodes.size(); ++node) {
        velocity_[node] = {.weight = static_cast<float>(nodes.inverse_mass[node].linear)};
        moved_[node] = {.weight = static_cast<float>(nodes.inverse_mass[node].angular)};
    }
    pairs_.clear(nodes.size(), blank<PairBlock>());
    edges_.clear(nodes.size(), blank<EdgeBlock>());
    struts_.clear(nodes.size(), blank<StrutBlock>());
    cells_.clear(nodes.size(), blank<CellBlock>());
}

void Relaxation::finish() {
    const std::size_t size =
        reaction_.size() + std::max({pairs_.spares(), edges_.spares(), struts_.spares(), cells_.spares()});
    velocity_.resize(size);
    moved_.resize(size);
}

// The ground, for a node that stays where it is.
Node Relaxation::moving(const Nodes& nodes, Node node) const {
    if (velocity_[node].weight > 0) return node;
    const Twist speed = nodes.velocity[node];
    return dot(speed, speed) > 0 ? node : ground;
}

void Relaxation::warm_start(Node node, Vec2d impulse, double moment) {
    Quad& reaction = reaction_[node];
    reaction.x += velocity_[node].weight * static_cast<float>(impulse.x);
    reaction.y += velocity_[node].weight * static_cast<float>(impulse.y);
    reaction.angle += moved_[node].weight * static_cast<float>(moment);
}

// Slow impacts are left dead, or a pile would never be still.
float Relaxation::rebound_speed(double gap, double speed, double bounce) {
    const double least_speed = std::min(1.0, 2.5 * feature_size_);
    if (bounce == 0 || speed > -least_speed || gap + speed * interval_ > 4 * relaxed_band(feature_size_)) return 0;
    rebounds_ = true;
    return static_cast<float>(-bounce * speed);
}

void Relaxation::add(const Nodes& nodes, std::span<const Contact> contacts, std::uint32_t first, const Grip& grip) {
    for (std::uint32_t i = 0; i < contacts.size(); ++i) {
        const Contact& contact = contacts[i];
        if (contact.nodes[1] != contact.nodes[2]) {
            add_edge(nodes, contact, first + i, grip);
            continue;
        }
        const Contact* next = i + 1 < contacts.size() ? &contacts[i + 1] : nullptr;
        if (next != nullptr && !share_a_face(contact, *next)) next = nullptr;
        add_pair(nodes, contact, next, first + i, grip);
        i += next != nullptr;
    }
}

void Relaxation::add_pair(const Nodes& nodes, const Contact& first, const Contact* second, std::uint32_t index,
                          const Grip& grip) {
    const Contact& deeper = second != nullptr && second->gap < first.gap ? *second : first;
    const Node a = deeper.nodes[0], b = deeper.nodes[1];
    const Inertia wa = nodes.inverse_mass[a], wb = nodes.inverse_mass[b];
    if (wa.linear + wb.linear == 0) return;
    const Contact* const other = &deeper == &first ? second : &first;
    const std::uint32_t own_index = index + (&deeper != &first), other_index = index + (&deeper == &first);
    const auto slot =
        pairs_.add(std::array{moving(nodes, a), moving(nodes, b)}, {own_index, other != nullptr ? other_index : none});
    PairBlock& block = slot.block;
    const Vec2d normal = deeper.normal, centre_a = nodes.position[a].linear, centre_b = nodes.position[b].linear;
    const Twist va = nodes.velocity[a], vb = nodes.velocity[b];
    slot.set(block.a, moving(nodes, a));
    slot.set(block.b, moving(nodes, b));
    slot.set(block.normal_x, normal.x);
    slot.set(block.normal_y, normal.y);

    std::array<double, 3> arm_a{}, arm_b{};
    Vec2d impulse;
    double moment_a = 0, moment_b = 0;
    const auto coupling = [&](int i, int j) {
        return wa.linear + wb.linear + wa.angular * arm_a[i] * arm_a[j] + wb.angular * arm_b[i] * arm_b[j];
    };
    // Returns the row's speed.
    const auto place = [&](int row, Vec2d at, Vec2d way, double force) {
        slot.set(block.arm_a[row], arm_a[row] = wa.angular > 0 || va.angular != 0 ? cross(at - centre_a, way) : 0);
        slot.set(block.arm_b[row], arm_b[row] = wb.angular > 0 || vb.angular != 0 ? cross(at - centre_b, way) : 0);
        impulse += way * (force * h_);
        moment_a += arm_a[row] * force * h_;
        moment_b -= arm_b[row] * force * h_;
        return dot(way, va.linear - vb.linear) + arm_a[row] * va.angular - arm_b[row] * vb.angular;
    };
    const auto press = [&](int row, const Contact& contact) {
        const double speed = place(row, contact.place(), normal, contact.cached.force);
        fill(slot, block.pressed[row], contact, coupling(row, row), h_);
        slot.set(block.pressed[row].target, rebound_speed(contact.gap, speed, grip.bounce));
    };
    press(0, deeper);
    double friction = deeper.cached.friction, slip = deeper.cached.slip;
    if (other != nullptr) {
        press(1, *other);
        friction += other->cached.friction;
        slip += other->cached.slip;
        const double product = coupling(0, 0) * coupling(1, 1), determinant = product - coupling(0, 1) * coupling(0, 1);
        const double inverse = determinant > 1e-3 * product ? 1 / determinant : 0;
        slot.set(block.coupling, coupling(0, 1));
        slot.set(block.inverse_00, coupling(1, 1) * inverse);
        slot.set(block.inverse_01, -coupling(0, 1) * inverse);
    }
    const double speed = place(2, deeper.place(), perp(normal), friction);
    fill(slot, block.friction, friction * h_, slip, coupling(2, 2), speed, grip);
    warm_start(a, impulse, moment_a);
    warm_start(b, -impulse, moment_b);
}

void Relaxation::add_edge(const Nodes& nodes, const Contact& contact, std::uint32_t index, const Grip& grip) {
    const auto [vertex, a, b] = contact.nodes;
    const law::EdgeShares<double> share(contact.t);
    const Inertia w = nodes.inverse_mass[vertex];
    const double wa = nodes.inverse_mass[a].linear, wb = nodes.inverse_mass[b].linear;
    const double mobility = w.linear + wa * share.start * share.start + wb * share.end * share.end;
    if (mobility <= 1e-4 * (wa + wb)) return;
    const std::array moved{moving(nodes, vertex), moving(nodes, a), moving(nodes, b)};
    const auto slot = edges_.add(moved, index);
    EdgeBlock& block = slot.block;
    slot.set(block.vertex, moved[0]);
    slot.set(block.a, moved[1]);
    slot.set(block.b, moved[2]);
    const Vec2d normal = contact.normal;
    slot.set(block.normal_x, normal.x);
    slot.set(block.normal_y, normal.y);
    slot.set(block.t, contact.t);

    const Twist own = nodes.velocity[vertex];
    const Vec2d arm = w.angular > 0 || own.angular != 0 ? contact.place() - nodes.position[vertex].linear : Vec2d{};
    const double along = cross(arm, normal), across = dot(arm, normal);
    const Vec2d speed = own.linear + perp(arm) * own.angular + nodes.velocity[a].linear * share.start +
                        nodes.velocity[b].linear * share.end;
    slot.set(block.arm[0], along);
    slot.set(block.arm[1], across);
    fill(slot, block.pressed, contact, mobility + w.angular * along * along, h_);
    slot.set(block.pressed.target, rebound_speed(contact.gap, dot(normal, speed), grip.bounce));
    fill(slot, block.friction, contact.cached.friction * h_, contact.cached.slip,
         mobility + w.angular * across * across, cross(normal, speed), grip);

    const Vec2d impulse = (normal * contact.cached.force + perp(normal) * contact.cached.friction) * h_;
    warm_start(vertex, impulse, cross(arm, impulse));
    warm_start(a, impulse * share.start, 0);
    warm_start(b, impulse * share.end, 0);
}

// A spring is given the damping that keeps its gain within what one pass can stand. Its static force stays right.
//   r = J v + (k C + λ / h) / c',   c' = max(c, h k / β)
void Relaxation::add(const Nodes& nodes, const Strut& strut, std::uint32_t index) {
    const double mobility = nodes.inverse_mass[strut.a].linear + nodes.inverse_mass[strut.b].linear;
    if (mobility == 0 || strut.strength == 0) return;
    const std::array moved{moving(nodes, strut.a), moving(nodes, strut.b)};
    const auto slot = struts_.add(moved, index);
    StrutBlock& block = slot.block;
    const Vec2d span = nodes.position[strut.b].linear - nodes.position[strut.a].linear;
    const double damping = std::max(strut.damping, h_ * strut.stiffness / mended_share),
                 compliance = 1 / (h_ * damping);
    const double gain = strut.stiffness == rigid ? mended_share / h_ : strut.stiffness / damping;
    const double most = std::min(strut.strength * h_, 1e30), impulse = strut.force * h_;
    slot.set(block.a, moved[0]);
    slot.set(block.b, moved[1]);
    slot.set(block.span_x, span.x);
    slot.set(block.span_y, span.y);
    slot.set(block.length, strut.length);
    slot.set(block.way, strut.scale());
    slot.set(block.gain, gain);
    slot.set(block.compliance, compliance);
    slot.set(block.band, strut.way == 0 ? 1e30 : relaxed_band(feature_size_) * (1 - mended_share) / h_);
    slot.set(block.mass, 1 / (mobility + compliance));
    slot.set(block.low, strut.way == 0 ? -most : 0);
    slot.set(block.high, most);
    slot.set(block.slow, strut.slow * h_);
    if (impulse == 0) return;
    const Vec2d given = normalized(span) * (strut.scale() * impulse);
    slot.set(block.impulse, impulse);
    slot.set(block.given_x, given.x);
    slot.set(block.given_y, given.y);
    warm_start(strut.a, -given, 0);
    warm_start(strut.b, given, 0);
}

void Relaxation::add(const Nodes& nodes, const Cell& cell, std::uint32_t index) {
    const auto [a, b, c] = cell.corners;
    const std::array moved{moving(nodes, a), moving(nodes, b), moving(nodes, c)};
    const auto slot = cells_.add(moved, index);
    CellBlock& block = slot.block;
    const Vec2d origin = nodes.position[a].linear, ab = nodes.position[b].linear - origin,
                ac = nodes.position[c].linear - origin;
    slot.set(block.a, moved[0]);
    slot.set(block.b, moved[1]);
    slot.set(block.c, moved[2]);
    slot.set(block.ab_x, ab.x);
    slot.set(block.ab_y, ab.y);
    slot.set(block.ac_x, ac.x);
    slot.set(block.ac_y, ac.y);
    slot.set(block.least, cell.least);
    slot.set(block.scale, cell.scale);
    slot.set(block.slow, cell.slow * h_);
    if (cell.force == 0) return;
    const law::TwiceArea<double> area(ab, ac);
    const Vec2d at_b = area.at_b * (cell.scale * cell.force * h_), at_c = area.at_c * (cell.scale * cell.force * h_);
    slot.set(block.impulse, cell.force * h_);
    slot.set(block.given_b_x, at_b.x);
    slot.set(block.given_b_y, at_b.y);
    slot.set(block.given_c_x, at_c.x);
    slot.set(block.given_c_y, at_c.y);
    warm_start(a, -(at_b + at_c), 0);
    warm_start(b, at_b, 0);
    warm_start(c, at_c, 0);
}

Relaxation::Sag Relaxation::read_back(std::span<Contact> contacts, std::span<Strut> struts, std::span<Strut> limits,
                                      std::span<Cell> cells) {
    const auto per_step = static_cast<float>(1 / h_);
    const double per_size = h_ / feature_size_;
    SagMeter sag;
    const auto read = [&](Contact& contact, PressedRow& row, FrictionRow* friction, int lane) {
        CachedContact& cached = contact.cached;
        contact.gap = row.now.lane[lane];
        cached.force = row.impulse.lane[lane] * per_step;
        cached.slow = row.slow.lane[lane] * per_step;
        cached.friction = friction != nullptr ? friction->impulse.lane[lane] * per_step : 0;
        cached.slip = friction != nullptr ? friction->now.lane[lane] : 0;
        contact.add_impulse(std::exchange(row.total.lane[lane], 0.0F),
                            friction != nullptr ? std::exchange(friction->total.lane[lane], 0.0F) : 0);
        sag.add(row.impulse.lane[lane] / row.mass.lane[lane] * per_size);
    };
    pairs_.for_each([&](PairBlock& block, int lane, std::array<std::uint32_t, 2> source) {
        read(contacts[source[0]], block.pressed[0], &block.friction, lane);
        if (source[1] != none) read(contacts[source[1]], block.pressed[1], nullptr, lane);
    });
    edges_.for_each([&](EdgeBlock& block, int lane, std::uint32_t source) {
        read(contacts[source], block.pressed, &block.friction, lane);
    });
    struts_.for_each([&](const StrutBlock& block, int lane, std::uint32_t source) {
        Strut& strut = source < struts.size() ? struts[source] : limits[source - struts.size()];
        strut.force = block.impulse.lane[lane] * per_step;
        strut.slow = block.slow.lane[lane] * per_step;
        if (strut.way <= 0 && strut.stiffness > 0 && strut.length > 0)
            sag.add(2 * block.impulse.lane[lane] / block.mass.lane[lane] * h_ / strut.length);
    });
    cells_.for_each([&](const CellBlock& block, int lane, std::uint32_t source) {
        cells[source].force = block.impulse.lane[lane] * per_step;
        cells[source].slow = block.slow.lane[lane] * per_step;
    });
    return {std::sqrt(sag.squares / std::max(sag.count, 1)), sag.worst};
}

}  // namespace wobble::physics
