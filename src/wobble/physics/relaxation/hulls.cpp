#include <wobble/physics/relaxation/hulls.hpp>

#include <mutex>

#include <wobble/physics/relaxation/vectors.hpp>

namespace wobble::physics {
namespace {

constexpr std::size_t blocks_per_task = 32;

Four four_of(Vec2d first, Vec2d second) {
    using Doubles = double __attribute__((vector_size(32)));
    return __builtin_convertvector((Doubles{first.x, first.y, second.x, second.y}), Four);
}

void set(Quad& quad, Four value) { write(static_cast<void*>(&quad), value); }

void set(Places& field, std::size_t lane, Vec2d value) {
    field.x.lane[lane] = static_cast<float>(value.x);
    field.y.lane[lane] = static_cast<float>(value.y);
}

Vec2d lane_of(const Places& field, std::size_t lane) { return {field.x.lane[lane], field.y.lane[lane]}; }

HullForm form_of(HullKind kind) {
    return kind == HullKind::springy ? HullForm::springy : kind == HullKind::round ? HullForm::round : HullForm::plate;
}

}  // namespace

Hulls::Hulls(std::vector<HullKind> kinds, const Colliders& colliders)
    : kinds_(std::move(kinds)), first_nodes_(kinds_.size()), places_(kinds_.size()) {
    for (std::size_t member = 0; member < kinds_.size(); ++member) {
        if (kinds_[member] == HullKind::none) continue;
        const int corners = kinds_[member] == HullKind::large_plate ? 6 : static_cast<int>(colliders.all[member].count);
        corners_ = std::max(corners_, corners);
        if (kinds_[member] == HullKind::plate) plate_corners_ = std::max(plate_corners_, corners);
    }
    stride_ = hull_corners + static_cast<Node>(corners_);
    list_of(HullForm::springy).corners_each = 3;
    list_of(HullForm::plate).corners_each = corners_;
    // The last record is for idle lanes to write to.
    records_.resize(record_of(static_cast<std::uint32_t>(kinds_.size() + 1)));
    // A lane that has no pair reads the first record twice. Its spread is negative, so nothing is near it.
    records_[hull_motion].angle = -far_away;
}

void Hulls::describe(std::uint32_t member, const Side& hull, Node first, const Nodes& nodes,
                     const MixedSurface<double>& surface) {
    const Collider& shape = hull.shape;
    Quad* const record = &records_[record_of(member)];
    first_nodes_[member] = first;
    set(record[hull_surface],
        four_of({surface.sliding, surface.sticking}, {surface.bounce, static_cast<double>(shape.count)}));
    if (kinds_[member] == HullKind::round)
        set(record[hull_corners],
            four_of({shape.radius, nodes.inverse_mass[first].angular > 0 ? 0 : shape.radius}, {}));

    const HullForm form = form_of(kinds_[member]);
    List& list = list_of(form);
    places_[member] = static_cast<std::uint32_t>(list.count++);
    const std::size_t lane = places_[member] % lanes;
    if (lane == 0) {
        std::ranges::fill(list.blocks.emplace_back().record.lane, record_of(static_cast<std::uint32_t>(kinds_.size())));
        list.corners.resize(list.corners.size() + list.corners_each);
    }
    HullBlock& block = list.blocks.back();
    block.member.lane[lane] = member;
    block.record.lane[lane] = record_of(member);
    block.nodes[0].lane[lane] = first;
    block.feature_size.lane[lane] = static_cast<float>(shape.feature_size);
    block.reach.lane[lane] = static_cast<float>(form == HullForm::round ? shape.radius : nodes.reach[first]);
    for (std::uint32_t i = 0; HullCorner & corner : std::span(list.corners).last(list.corners_each)) {
        if (form == HullForm::springy) {
            block.nodes[i].lane[lane] = hull.node[i];
            block.order[i].lane[lane] = static_cast<float>(hull.node[i] - first);
            set(corner.normal_or_last, lane, hull.at[i] - shape.centre);
        } else {
            // One with fewer corners than others repeats its first, in edges of no length that are never chosen.
            const std::uint32_t own = shape.first + (i < shape.ring ? i : 0);
            set(corner.rest, lane, hull.owner.arm[own]);
            set(corner.normal_or_last, lane, hull.owner.rest_normal[own]);
        }
        ++i;
    }
}

void Hulls::rebase(const Nodes& nodes) {
    for (List& list : lists_) {
        for (std::size_t i = 0; i < list.count; ++i) {
            HullBlock& block = list.blocks[i / lanes];
            const std::size_t lane = i % lanes;
            const Node first = block.nodes[0].lane[lane];
            const Vec2d origin = nodes.position[first].linear;
            set(block.origin, lane, origin);
            set(block.origin_low, lane, origin - lane_of(block.origin, lane));
            set(block.turn, lane, nodes.turn[first]);
            block.bend.lane[lane] = 0;
            // It needs a new one.
            for (Places& corner : block.box) set(corner, lane, {});
            for (std::size_t k = 0; &list == &springy() && k < 3; ++k)
                set(list.corners[i / lanes * 3 + k].rest, lane,
                    nodes.position[block.nodes[k].lane[lane]].linear - origin);
        }
    }
}

Fit<double> Hulls::pose(const PosePass& pass, const Kernels& kernels, const Workers& workers) {
    Fit<double> all;
    std::mutex mutex;
    for (const HullForm form : {HullForm::springy, HullForm::plate, HullForm::round}) {
        List& list = list_of(form);
        if (list.count == 0) continue;
        PosePass own = pass;
        own.records = records_.data();
        own.form = form;
        own.corners = list.corners_each;
        workers.for_runs(list.blocks.size(), blocks_per_task, [&](std::size_t begin, std::size_t end) {
            const Fit<float> fit = kernels.pose(&list.blocks[begin], list.corners.data() + begin * list.corners_each,
                                                std::min(end * lanes, list.count) - begin * lanes, own);
            const std::lock_guard lock(mutex);
            all += {fit.escaped, fit.loose, fit.fast};
        });
    }
    return all;
}

void Hulls::mirror(Colliders& colliders, const Nodes& nodes) {
    for (HullBlock& block : list_of(HullForm::springy).blocks) {
        const std::uint32_t backwards = lanes_above(block.backwards, 0);
        for (std::uint32_t bits = backwards | std::exchange(block.were_backwards, backwards); bits != 0;
             bits &= bits - 1)
            colliders.update(colliders.all[block.member.lane[std::countr_zero(bits)]], nodes);
    }
}

// An idle lane follows the ground, and so has none.
float Hulls::most_spread() const {
    Four most{};
    for (const HullBlock& block : springy().blocks) {
        for (Part<Four> part{0}; part.first < lanes; part.first += 4) most = law::larger(part(block.spread), most);
    }
    return most_of(most);
}

void Hulls::refit(std::span<Aabbd> boxes, bool follow_courses, const Workers& workers) {
    for (List& list : lists_) {
        const auto refit_block = [&](HullBlock& block, std::size_t count) {
            for (Part<Four> part{0}; part.first < lanes; part.first += 4) {
                const Need<Four> need{{part(block.need[0]), part(block.need[1])}, part(block.room), part(block.course)};
                const Aabb<Four> box = need.new_box(follow_courses);
                part.set(block.box[0], box.low);
                part.set(block.box[1], box.high);
            }
            for (std::size_t lane = 0; lane < count; ++lane) {
                const Vec2d origin = lane_of(block.origin, lane) + lane_of(block.origin_low, lane);
                boxes[block.member.lane[lane]] = {origin + lane_of(block.box[0], lane),
                                                  origin + lane_of(block.box[1], lane)};
            }
        };
        workers.for_runs(list.blocks.size(), blocks_per_task, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i)
                refit_block(list.blocks[i], std::min<std::size_t>(list.count - i * lanes, lanes));
        });
    }
}

std::size_t Hulls::bytes() const {
    std::size_t total = records_.size() * sizeof(Quad) + kinds_.size() * (sizeof(Node) + sizeof(std::uint32_t));
    for (const List& list : lists_)
        total += list.blocks.size() * sizeof(HullBlock) + list.corners.size() * sizeof(HullCorner);
    return total;
}

}  // namespace wobble::physics
