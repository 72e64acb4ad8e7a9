#include <wobble/physics/relaxation/soft_group.hpp>

namespace wobble::physics {

SoftGroup::SoftGroup(const law::SoftPattern& pattern)
    : pattern_(pattern),
      springs_(pattern.springs, pattern.springs + pattern.spring_count),
      outline_(pattern.outline, pattern.outline + pattern.outline_count) {}

void SoftGroup::open_block() {
    blocks_.emplace_back();
    points_.resize(points_.size() + pattern_.point_count);
    rests_.resize(rests_.size() + pattern_.spring_count);
    if (pattern_.shaped) arms_.resize(points_.size());
}

void SoftGroup::rebase(const Nodes& nodes) {
    SoftPoint* point = points_.data();
    for (const SoftBlock& block : blocks_) {
        for (Node i = 0; i < pattern_.point_count; ++i, ++point) {
            for (int lane = 0; lane < lanes; ++lane) {
                const Twist* const own = &nodes.position[block.first.lane[lane]];
                point->x.lane[lane] = static_cast<float>(own[i].linear.x - own->linear.x);
                point->y.lane[lane] = static_cast<float>(own[i].linear.y - own->linear.y);
            }
        }
    }
}

void SoftGroup::run(const Kernels& kernels, const SoftPass& pass, const Workers& workers) {
    constexpr std::size_t points_per_task = 256;
    pattern_.springs = springs_.data();
    pattern_.outline = outline_.data();
    workers.for_runs(blocks_.size(), points_per_task / pattern_.point_count, [&](std::size_t begin, std::size_t end) {
        const std::size_t point = begin * pattern_.point_count;
        kernels.soft({pattern_, &blocks_[begin], &points_[point], rests_.data() + begin * pattern_.spring_count,
                      pattern_.shaped ? &arms_[point] : nullptr},
                     std::min(end * lanes, count_) - begin * lanes, pass);
    });
}

double SoftGroup::energy() const {
    double total = 0;
    for (std::size_t i = 0; i < count_; ++i) total += blocks_[i / lanes].energy.lane[i % lanes];
    return total;
}

std::size_t SoftGroup::bytes() const {
    return blocks_.size() * sizeof(SoftBlock) + points_.size() * sizeof(SoftPoint) +
           (rests_.size() + 2 * arms_.size()) * sizeof(Floats);
}

}  // namespace wobble::physics
