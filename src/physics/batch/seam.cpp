#include <wobble/physics/batch/seam.hpp>

#include <utility>

namespace wobble::physics {

void Seam::retire(const Stage& stage) {
    if (!std::exchange(retired, true)) contacts.retire(stage, grips);
}

void Seam::solve(const Stage& stage, Region& first, Region& second) {
    if (first.schedule.just_detected || second.schedule.just_detected) {
        retire(stage);
        for (const Pair pair : contacts.pairs) {
            for (const std::uint32_t member : {pair.member, pair.other.code}) {
                const Region& region = stage.members[member].region == regions[0] ? first : second;
                if (!region.schedule.just_detected) stage.surfaces.measure_hull(stage, member);
            }
        }
        const int substeps = std::min(first.schedule.remaining, second.schedule.remaining) + 2;
        contacts.detect(stage, {}, {}, substeps * stage.h, grips);
        grips.clear();
        retired = false;
    }
    Tally none;  // only moving solids do work through contacts
    std::vector<Node> jolted;
    contacts.solve(stage, none, jolted);
    for (const Node node : jolted)
        (node - first.nodes.first < first.nodes.count ? first : second).jolted.push_back(node);
}

void order_seams(const std::vector<Seam>& seams, std::vector<Region>& regions) {
    for (Region& region : regions) region.seams.clear();
    for (int index = 0; index < static_cast<int>(seams.size()); ++index) {
        if (seams[index].contacts.pairs.empty() && seams[index].contacts.empty()) continue;
        for (const int region : seams[index].regions) regions[region].seams.push_back(index);
    }
    const auto place = [&](int index) { return std::pair(seams[index].regions[1], seams[index].regions[0]); };
    for (Region& region : regions) std::ranges::sort(region.seams, {}, place);
}

}  // namespace wobble::physics
