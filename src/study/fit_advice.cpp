#include <wobble/study/fit_advice.hpp>

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <wobble/study/spectrum.hpp>

namespace wobble::study {
namespace {

// How long the data stay at their first value, as they do while a bob is still held.
double held_for(const Series& data) {
    const double band = 0.1 * spread_of(data.value);
    const auto moved =
        std::ranges::find_if(data.value, [&](double v) { return std::abs(v - data.value.front()) > band; });
    const double time = data.time[static_cast<std::size_t>(moved - data.value.begin()) - 1] - data.time.front();
    const double frequency = spectrum_of(data).strongest();
    return time * frequency > 0.25 ? time : 0;
}

// What sets the pace and the decay of a swing: the first few springs, or else the air.
std::vector<std::string> swing_paths(const scene::Scene& scene) {
    constexpr std::size_t most = 4;
    std::vector<std::string> paths;
    for (const scene::Item* joint : scene.all(scene::Kind::joint)) {
        if (paths.size() < most && (*joint)["stiffness"].is_number())
            paths.insert(paths.end(), {joint->name + ".stiffness", joint->name + ".damping"});
    }
    if (paths.empty()) paths.emplace_back("world.drag");
    return paths;
}

}  // namespace

std::vector<std::string> starting_paths(const scene::Scene& scene, const std::string& quantity) {
    const std::string name = quantity.substr(0, quantity.find_first_of(".:"));
    const scene::Item* item = scene.find(name);
    if (!item || item->kind != scene::Kind::body) return {};
    const char axis = quantity.ends_with('x') ? 'x' : 'y';
    return {fmt::format("{}.at.{}", name, axis), fmt::format("{}.velocity.{}", name, axis)};
}

std::string advice_on(const FittedCurve& curve, const Channel& channel, const std::string& column,
                      const scene::Scene& scene, std::span<const std::string> freed) {
    if (const double held = held_for(curve.data); held > 0)
        return fmt::format("the data stay still at first, so start the fit later (--from {:.3g})",
                           curve.data.time.front() + held);

    std::vector<std::string> paths = swing_paths(scene);
    std::ranges::move(starting_paths(scene, curve.quantity), std::back_inserter(paths));
    std::erase_if(paths, [&](const std::string& path) { return std::ranges::count(freed, path) > 0; });
    std::string advice = paths.empty() ? "the scene may lack something that the experiment has; try"
                                       : fmt::format("free more values, such as {}, or try", fmt::join(paths, ", "));
    advice += " a shorter time (--to)";
    if (!channel.free_offset) advice += fmt::format("; if the data have their own origin, free {}.offset", column);
    const double ratio = spread_of(curve.data.value) / std::max(spread_of(curve.model.value), 1e-12);
    if (!channel.free_scale && (ratio > 5 || ratio < 0.2))
        advice += fmt::format("; if they are in another unit, state it (--unit {}=UNIT)", column);
    return advice;
}

}  // namespace wobble::study
