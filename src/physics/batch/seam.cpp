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
    std::vector<std::vector<int>> by_colour(regions.size());  // each region's seam of each colour, or -1
    for (int index = 0; index < static_cast<int>(seams.size()); ++index) {
        const Seam& seam = seams[index];
        if (seam.contacts.pairs.empty() && seam.contacts.empty()) continue;
        std::vector<int>&first = by_colour[seam.regions[0]], &second = by_colour[seam.regions[1]];
        const std::size_t colours = std::max(first.size(), second.size()) + 1;
        first.resize(colours, -1);
        second.resize(colours, -1);
        std::size_t colour = 0;
        while (first[colour] >= 0 || second[colour] >= 0) ++colour;
        first[colour] = second[colour] = index;
    }
    for (std::size_t i = 0; i < regions.size(); ++i) {
        std::erase(by_colour[i], -1);
        regions[i].seams = std::move(by_colour[i]);
    }
}

}  // namespace wobble::physics
