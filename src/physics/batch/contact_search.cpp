#include <wobble/physics/batch/contact_search.hpp>

#include <bit>
#include <utility>

namespace wobble::physics {
namespace {

constexpr double skin_in_grains = 0.015;

class Search {
public:
    Search(const Stage& stage, double horizon, Findings& findings)
        : stage_(stage),
          surfaces_(stage.surfaces),
          horizon_(horizon),
          findings_(findings),
          narrow_(stage.scenery, findings) {}

    void between_bodies(std::span<const Pair> pairs) {
        MeetingBlock triangles{}, boxes{};  // pairs that wait for a block to fill
        int triangle_count = 0, box_count = 0;
        const auto wait = [&](Pair pair, MeetingBlock& block, int& count, int corners) {
            block.a[count] = pair.member * hull_size;
            block.b[count] = pair.other.code * hull_size;
            if (++count == lanes) between_hulls(block, std::exchange(count, 0), corners);
        };
        for (const Pair pair : pairs) {
            if (!pair.other.is_member()) continue;
            const int corners =
                std::max(surfaces_.hull_nodes(pair.member).corners, surfaces_.hull_nodes(pair.other.code).corners);
            if (corners == 3) {
                wait(pair, triangles, triangle_count, 3);
            } else if (corners == 4) {
                wait(pair, boxes, box_count, 4);
            } else {
                between_outlines(pair);
            }
        }
        between_hulls(triangles, triangle_count, 3);
        between_hulls(boxes, box_count, 4);
    }

    void with_itself(std::uint32_t member) {
        const Side body = surfaces_.side(stage_, member);
        Outlook outlook = outlook_for(body.shape.grain, 0, 2 * body.shape.spread, stage_.risks[member]);
        outlook.skin = 2 * skin_in_grains * body.shape.grain;
        narrow_.with_itself(body, {member}, stage_.members[member].hollow, outlook);
    }

    void with_part(std::uint32_t member, std::uint32_t index) {
        const Side body = surfaces_.side(stage_, member);
        const Collider& part = stage_.scenery.colliders().all[index];
        const Outlook outlook = outlook_for(body.shape.grain, distance(body.shape.velocity, part.velocity),
                                            body.shape.spread + part.spread, stage_.risks[member]);
        if (body.shape.box.grown(outlook.margin).overlaps(stage_.scenery.parts()[index].box))
            narrow_.with_part(body, {member}, index, outlook);
    }

    void with_wall(std::uint32_t member, std::uint32_t wall, double pace) {
        const Side body = surfaces_.side(stage_, member);
        const double closing = std::max(0.0, -dot(body.shape.velocity, stage_.scenery.walls()[wall].normal));
        // A wall can hold any vertex however deep, and nothing may get behind one, so it reaches further.
        Outlook outlook = outlook_for(body.shape.grain, closing, body.shape.spread, stage_.risks[member]);
        outlook.margin = std::max(2 * outlook.margin, horizon_ * pace);
        narrow_.with_wall(body, {member}, wall, outlook);
    }

private:
    // `passing`: the speed of one past the other. `unsure`: all else that could bring them together.
    Outlook outlook_for(double grain, double passing, double unsure, double risk) const {
        const double rest = resting_margin(grain, stage_.model.settings);
        return {.horizon = horizon_,
                .margin = rest + horizon_ * std::max(passing + unsure, risk),
                .slack = rest + horizon_ * std::max(unsure, risk - 1.5 * passing),
                .sag = sag_of(grain)};
    }

    void between_outlines(Pair pair) {
        const std::uint32_t first = pair.member, second = pair.other.code;
        const Side a = surfaces_.side(stage_, first), b = surfaces_.side(stage_, second);
        const double grain = std::min(a.shape.grain, b.shape.grain);
        Outlook outlook =
            outlook_for(grain, distance(a.shape.velocity, b.shape.velocity), a.shape.spread + b.shape.spread,
                        std::max(stage_.risks[first], stage_.risks[second]));
        const bool is_soft = stage_.members[first].soft_outline || stage_.members[second].soft_outline;
        outlook.skin = is_soft ? skin_in_grains * grain : 0;
        if (a.shape.box.grown(outlook.margin + outlook.skin).overlaps(b.shape.box))
            narrow_.between_outlines(a, {first}, b, {second}, outlook);
    }

    void between_hulls(MeetingBlock& block, int count, int corners) {
        if (count == 0) return;
        block.count = count;
        std::fill(block.a.begin() + block.count, block.a.end(), block.a[0]);
        std::fill(block.b.begin() + block.count, block.b.end(), block.b[0]);
        (corners == 3 ? stage_.kernels.meet_triangles : stage_.kernels.meet_boxes)(surfaces_.hulls(), block,
                                                                                   static_cast<float>(horizon_));
        std::vector<Contact>& contacts = findings_.contacts;
        for (unsigned found = block.found; found != 0; found &= found - 1) {
            const auto bit = static_cast<unsigned>(std::countr_zero(found)), lane = bit % lanes;
            const MeetingBlock::Point& point = block.points[bit / lanes];
            const auto features = static_cast<unsigned>(static_cast<int>(point.features[lane]));
            constexpr unsigned of_b = MeetingBlock::corners_of_b, codes = MeetingBlock::corner_codes;
            const unsigned vertex_side = features / codes / of_b, edge = features % of_b;
            const std::array<std::uint32_t, 2> members{block.a[lane] / hull_size, block.b[lane] / hull_size};
            const std::uint32_t from = members[vertex_side], to = members[1 - vertex_side];
            const Node* ends = &surfaces_.hull_nodes(to).nodes[edge];
            contacts.push_back(
                {surfaces_.hull_nodes(from).nodes[features / codes % of_b], ends[0], ends[1], point.t[lane],
                 Vec2f{block.normal_x[lane], block.normal_y[lane]} * (2.0F * static_cast<float>(vertex_side) - 1),
                 point.gap[lane], Party{from}, Party{to}});
        }
    }

    const Stage& stage_;
    Surfaces& surfaces_;
    double horizon_;
    Findings& findings_;
    NarrowPhase narrow_;
};

}  // namespace

std::uint32_t search_contacts(const Stage& stage, std::span<const Pair> pairs, Range members, WallSearch walls,
                              double horizon, Findings& findings) {
    findings.contacts.clear();
    findings.arcs.clear();
    Search search(stage, horizon, findings);
    search.between_bodies(pairs);
    for (std::uint32_t member = members.first; member < members.end(); ++member) {
        if (stage.members[member].can_cross) search.with_itself(member);
    }
    const auto between_bodies = static_cast<std::uint32_t>(findings.contacts.size());
    for (std::size_t i = 0; !stage.scenery.parts().empty() && i < pairs.size(); ++i) {
        if (pairs[i].other.is_part()) search.with_part(pairs[i].member, pairs[i].other.part());
    }
    const unsigned every_wall = (1U << stage.scenery.walls().size()) - 1;
    for (std::uint32_t member = members.first; member < members.end(); ++member) {
        for (unsigned near = walls.all ? every_wall : stage.members[member].walls; near != 0; near &= near - 1)
            search.with_wall(member, std::countr_zero(near), walls.pace);
    }
    return between_bodies;
}

}  // namespace wobble::physics
