#include <wobble/physics/batch/colouring.hpp>
#include <wobble/physics/batch/joint_set.hpp>

// Decides which kernel serves each joint, and packs them into blocks.
namespace wobble::physics {
namespace {

constexpr float unbounded = 1e30F;

bool in_a_row(const Lanes<Node>& nodes) {
    for (int i = 1; i < lanes; ++i) {
        if (nodes[i] != nodes[0] + place_in_row(i)) return false;
    }
    return true;
}

float bounded(double value) { return static_cast<float>(std::min(value, double{unbounded})); }

}  // namespace

class JointSet::Builder {
public:
    Builder(JointSet& set, const Stage& stage, Range nodes)
        : set_(set),
          stage_(stage),
          model_(stage.model),
          nodes_(stage.nodes),
          ground_(nodes.first),
          joins_two_rods_(nodes.count),
          ring_of_(nodes.count, Rings::none) {}

    void build(Range members, std::span<const LinkEnds> links) {
        std::vector<Tie> ties;
        for (const LinkEnds& ends : links) ties.push_back(tie_of(ends));
        mark_chain_nodes(members, ties);
        for (Tie& tie : ties) set_.ties_.add(stage_, std::move(tie));

        // Bodies that lie side by side are gone through together, so that their joints come out in rows.
        for (std::uint32_t first = members.first; first < members.end(); first += stage_.members[first].stride) {
            const std::span<const Member> pack(&stage_.members[first], stage_.members[first].stride);
            const Body& model = model_.bodies[pack[0].body];
            if (model.rigid) continue;
            if (pack[0].ring)
                std::fill_n(&ring_of_[pack[0].first - ground_], lanes * pack[0].count, set_.rings_.add(stage_, pack));
            for (int joint = 0; joint < static_cast<int>(model.joints.size()); ++joint) {
                for (const Member& member : pack) sort_joint(member, joint);
            }
            for (std::size_t cell = 0; model_.settings.area_guard && cell < model.triangles.size(); ++cell) {
                for (const Member& member : pack) add_cell(member, model_.bodies[member.body].triangles[cell]);
            }
        }
        set_.ties_.find_chains(joins_two_rods_, ground_);
        set_.has_hub_ = has_hub(links);
        pack_joints();
        pack_cells();
        set_.limit_rings_ = sort_by_ring(set_.limits_);
        set_.cell_rings_ = sort_by_ring(set_.cells_);
    }

private:
    struct Entry {
        JointSource source;
        Node a, b;
    };
    struct Cell {
        std::array<Node, 3> nodes;
        float least;
    };
    // What fills one lane. `inverse_mass` is the sum of the ends'.
    struct Filling {
        const Body& body;
        const Joint& joint;
        int lane;
        double inverse_mass;
    };

    bool is_driven(PointId id) const {
        const Place place = model_.place(id);
        return model_.bodies[place.body].origins[place.point].driven;
    }

    Tie tie_of(const LinkEnds& ends) const {
        const Link& link = model_.links[ends.link];
        Drive<double> drive = link.properties.drive;
        drive.phase += link.drive_lead;
        return {{-1, ends.link},
                ends.a,
                ends.b,
                link.properties.elasticity,
                link.plain_length(),
                link.dent,
                drive,
                link.properties.over,
                link.softened,
                is_driven(link.ends[0]) || is_driven(link.ends[1])};
    }

    // A chain passes through a free point that has just two rods, unless an outline or a rigid body holds it too.
    void mark_chain_nodes(Range members, const std::vector<Tie>& ties) {
        std::vector<int> rods(joins_two_rods_.size());
        const auto count = [&](Node a, Node b, int weight) {
            rods[a - ground_] += weight;
            rods[b - ground_] += weight;
        };
        for (const Tie& tie : ties) count(tie.a, tie.b, tie.is_plain_rod());
        for (std::uint32_t index = members.first; index < members.end(); ++index) {
            const Member& member = stage_.members[index];
            const Body& body = model_.bodies[member.body];
            if (body.rigid || !body.outline.empty()) continue;
            const bool has_rods = body.elasticity().stiffness == rigid && !body.elasticity().slack;
            for (const Joint& joint : body.joints) {
                const bool plain = joint.role != JointRole::limit && joint.length > 0;
                const bool driven = body.origins[joint.a].driven || body.origins[joint.b].driven;
                count(member.node(joint.a), member.node(joint.b), has_rods && plain && !driven);
            }
            for (int k = 0; k < member.count; ++k) {
                const Node node = member.node(k) - ground_;
                joins_two_rods_[node] = rods[node] == 2 && body.points[k].inverse_mass > 0;
            }
        }
    }

    bool has_hub(std::span<const LinkEnds> links) const {
        constexpr int most_without = 4;
        std::vector<int> meeting(joins_two_rods_.size());
        const auto meet = [&](Node node) {
            return nodes_.inverse_mass[node] > 0 && ++meeting[node - ground_] > most_without;
        };
        const auto any_meet = [&](const auto& joints) {
            return std::any_of(joints.begin(), joints.end(),
                               [&](const auto& joint) { return meet(joint.a) || meet(joint.b); });
        };
        if (any_meet(dampers_)) return true;
        meeting.assign(meeting.size(), 0);
        return any_meet(rods_) || any_meet(links);
    }

    void sort_joint(const Member& member, int index) {
        const Body& body = model_.bodies[member.body];
        const Joint& joint = body.joints[index];
        const Elasticity& elasticity = body.elasticity();
        const Entry entry{{member.body, index}, member.node(joint.a), member.node(joint.b)};
        if (nodes_.inverse_mass[entry.a] + nodes_.inverse_mass[entry.b] == 0) return;

        const bool is_limit = joint.role == JointRole::limit, is_rigid = elasticity.stiffness == rigid;
        const bool driven = body.origins[joint.a].driven || body.origins[joint.b].driven;
        const bool special =
            joint.length == 0 || joins_two_rods_[entry.a - ground_] || joins_two_rods_[entry.b - ground_];
        // The kernels cannot tell a slack rod's tension, nor dent or tear a rod that gives. A rope is small enough to
        // do without them.
        const bool is_plastic = body.is_plastic();
        const bool needs_force = (elasticity.slack && is_rigid) || (body.softened && (elasticity.slack || is_plastic));
        if (!is_limit && (driven || (body.is_rope() && needs_force) || (is_rigid && !elasticity.slack && special))) {
            return set_.ties_.add(stage_, {entry.source,
                                           entry.a,
                                           entry.b,
                                           elasticity,
                                           body.rest_length(joint) - joint.dent,
                                           joint.dent,
                                           {},
                                           {},
                                           body.softened,
                                           driven});
        }
        const LengthRange range = length_range(body, joint, model_.settings);
        if (range.shortest > 0 || range.longest != never) limits_.push_back(entry);
        if (is_limit) return;
        // A rod does not ring, and a damper beside it would only fight it.
        const bool is_rod = is_rigid || (body.softened && !is_plastic);
        if (!is_rod && (elasticity.damping > 0 || elasticity.dry_friction > 0)) dampers_.push_back(entry);
        if (elasticity.stiffness == 0 || member.ring) return;
        if (!is_rod && is_plastic) {
            plastic_.push_back(entry);
        } else if (!is_rod) {
            springs_.push_back(entry);
        } else if (!elasticity.slack) {
            rods_.push_back(entry);
        }
    }

    void add_cell(const Member& member, const std::array<int, 3>& corners) {
        const std::vector<Point>& points = model_.bodies[member.body].points;
        const float twice_area = side_of_edge(points[corners[0]].arm, points[corners[1]].arm, points[corners[2]].arm);
        cells_.push_back({{member.node(corners[0]), member.node(corners[1]), member.node(corners[2])},
                          static_cast<float>(least_area_ratio * twice_area)});
    }

    template <class Block, class Fill>
    std::vector<JointSource> pack(const std::vector<Entry>& entries, std::vector<Block>& blocks, Fill fill) {
        std::vector<std::uint32_t> slots;
        const auto nodes_of = [&](std::uint32_t i) {
            return std::array<Node, 3>{entries[i].a, entries[i].b, scenery_node};
        };
        Colouring::shared().arrange(nodes_, 0, static_cast<std::uint32_t>(entries.size()), nodes_of, slots);
        // A run of joints on consecutive nodes, as in a sheet, becomes a row.
        for (auto block = slots.begin(); block != slots.end(); block += lanes) {
            if (block[lanes - 1] == Colouring::empty || entries[block[1]].a != entries[block[0]].a + 1) continue;
            Lanes<std::uint32_t> run;
            std::copy_n(block, lanes, run.begin());
            for (int i = 0; i < lanes; ++i) block[i] = run[place_in_row(i)];
        }
        Block blank{};
        blank.a.fill(ground_);
        blank.b.fill(ground_);
        blocks.assign(slots.size() / lanes, blank);
        std::vector<JointSource> sources(slots.size());
        for (std::size_t slot = 0; slot < slots.size(); ++slot) {
            if (slots[slot] == Colouring::empty) continue;
            const Entry& entry = entries[slots[slot]];
            const Body& body = model_.bodies[entry.source.body];
            const Joint& joint = body.joints[entry.source.index];
            Block& block = blocks[slot / lanes];
            const int lane = block.count++;
            const float wa = nodes_.inverse_mass[entry.a], wb = nodes_.inverse_mass[entry.b];
            block.a[lane] = entry.a;
            block.b[lane] = entry.b;
            block.rest[lane] = static_cast<float>(body.rest_length(joint));
            block.wa[lane] = wa / (wa + wb);
            block.wb[lane] = wb / (wa + wb);
            block.in_a_row = block.count == lanes && in_a_row(block.a) && in_a_row(block.b);
            sources[slot] = entry.source;
            fill(block, Filling{body, joint, lane, double{wa} + wb});
        }
        return sources;
    }

    void fill_spring(SpringBlock& block, const Filling& at) const {
        const double strength = at.body.elasticity().stiffness * stage_.h * stage_.h * at.inverse_mass;
        block.stiffness[at.lane] = std::max(static_cast<float>(strength / at.body.softening), 1e-30F);
        block.least_stretch[at.lane] = at.body.elasticity().slack ? 0 : -unbounded;
    }

    void fill_damper(DamperBlock& block, const Filling& at) const {
        const Elasticity& elasticity = at.body.elasticity();
        const double strength = elasticity.damping * stage_.h * at.inverse_mass, share = damper_implicitness(strength);
        const int i = at.lane;
        block.gain[i] = static_cast<float>(strength * share / (1 + strength * share));
        block.last_gain[i] = static_cast<float>(strength * (1 - share) / (1 + strength * share));
        if (strength > 1 && elasticity.yield_strain == never) {
            const double stiffness = elasticity.stiffness / at.body.softening * stage_.h * stage_.h * at.inverse_mass;
            block.borne[i] = static_cast<float>(stiffness * strength / (1 + strength));
            set_.has_heavy_damper_ = true;
        }
        block.dry[i] = bounded(2 * elasticity.dry_friction * stage_.h * stage_.h * at.inverse_mass);
        block.least_excess[i] = elasticity.slack ? 0 : -unbounded;
        const Vec2d span = nodes_.at(block.b[i]) - nodes_.at(block.a[i]);
        block.excess[i] = static_cast<float>(length_squared(span) - double{block.rest[i]} * block.rest[i]);
        block.reached[i] = -2 * static_cast<float>(length(span)) * at.joint.lag;
        block.last_stretching[i] =
            2 * dot(span.as<float>(), nodes_.last_step[block.b[i]] - nodes_.last_step[block.a[i]]);
    }

    void pack_joints() {
        pack(springs_, set_.springs_, [&](SpringBlock& block, const Filling& at) { fill_spring(block, at); });
        set_.damper_sources_ =
            pack(dampers_, set_.dampers_, [&](DamperBlock& block, const Filling& at) { fill_damper(block, at); });
        set_.plastic_sources_ = pack(plastic_, set_.plastic_, [&](PlasticBlock& block, const Filling& at) {
            fill_spring(block, at);
            const double plain = std::max(at.body.rest_length(at.joint) - at.joint.dent, 1e-9);
            block.rest[at.lane] = static_cast<float>(plain);
            block.dent[at.lane] = at.joint.dent;
            // One that is softened stretches further, and so gives way at the same load.
            block.yield_stretch[at.lane] = bounded(at.body.elasticity().yield_strain * plain * at.body.softening);
            block.break_stretch[at.lane] = bounded(at.body.elasticity().break_strain * plain * at.body.softening);
        });
        set_.rod_sources_ = pack(rods_, set_.rods_, [&](RodBlock& block, const Filling& at) {
            const double strength = at.body.elasticity().stiffness * stage_.h * stage_.h * at.inverse_mass;
            block.firmness[at.lane] = static_cast<float>(firmness_of(strength, set_.rod_recovery()));
        });
        pack(limits_, set_.limits_, [&](LimitBlock& block, const Filling& at) {
            const LengthRange range = length_range(at.body, at.joint, model_.settings);
            const double rest = std::max(at.body.rest_length(at.joint) - at.joint.dent, 1e-9);
            block.rest[at.lane] = static_cast<float>(rest);
            block.least_excess[at.lane] =
                range.shortest > 0 ? bounded((range.shortest * range.shortest - 1) * rest * rest) : -unbounded;
            block.most_excess[at.lane] = bounded((range.longest * range.longest - 1) * rest * rest);
        });
    }

    void pack_cells() {
        std::vector<std::uint32_t> slots;
        const auto nodes_of = [&](std::uint32_t i) { return cells_[i].nodes; };
        Colouring::shared().arrange(nodes_, 0, static_cast<std::uint32_t>(cells_.size()), nodes_of, slots);
        CellBlock blank{};
        blank.a.fill(ground_);
        blank.b = blank.c = blank.a;
        set_.cells_.assign(slots.size() / lanes, blank);
        for (std::size_t slot = 0; slot < slots.size(); ++slot) {
            if (slots[slot] == Colouring::empty) continue;
            const auto [a, b, c] = cells_[slots[slot]].nodes;
            CellBlock& block = set_.cells_[slot / lanes];
            const int i = block.count++;
            block.a[i] = a;
            block.b[i] = b;
            block.c[i] = c;
            block.wa[i] = nodes_.inverse_mass[a];
            block.wb[i] = nodes_.inverse_mass[b];
            block.wc[i] = nodes_.inverse_mass[c];
            block.least[i] = cells_[slots[slot]].least;
            block.in_a_row = block.count == lanes && in_a_row(block.a) && in_a_row(block.b) && in_a_row(block.c);
        }
    }

    template <class Block>
    std::vector<Guards> sort_by_ring(std::vector<Block>& blocks) const {
        std::vector<std::vector<Block>> by_ring(blocks.empty() ? 0 : set_.rings_.size() + 1);
        for (const Block& block : blocks) {
            const std::uint32_t ring = ring_of_[block.a[0] - ground_];
            const auto is_in_it = [&](Node node) { return ring_of_[node - ground_] == ring; };
            by_ring[std::all_of(block.a.begin(), block.a.begin() + block.count, is_in_it) ? ring : Rings::none]
                .push_back(block);
        }
        blocks.clear();
        std::vector<Guards> ranges;
        for (const std::vector<Block>& own : by_ring) {
            ranges.push_back({{static_cast<std::uint32_t>(blocks.size()), static_cast<std::uint32_t>(own.size())}});
            blocks.insert(blocks.end(), own.begin(), own.end());
        }
        return ranges;
    }

    JointSet& set_;
    const Stage& stage_;
    const Model& model_;
    const Nodes& nodes_;
    Node ground_;
    std::vector<bool> joins_two_rods_;    // from `ground_` on
    std::vector<std::uint32_t> ring_of_;  // likewise
    std::vector<Entry> springs_, plastic_, dampers_, rods_, limits_;
    std::vector<Cell> cells_;
};

void JointSet::build(const Stage& stage, Range members, Range nodes, std::span<const LinkEnds> links) {
    Builder(*this, stage, nodes).build(members, links);
}

}  // namespace wobble::physics
