#include <wobble/study/fit_advice.hpp>

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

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

}  // namespace

std::vector<std::string> starting_paths(const scene::Scene& scene, const std::string& quantity) {
    const std::string name = quantity.substr(0, quantity.find_first_of(".:"));
    const scene::Item* item = scene.find(name);
    if (!item || item->kind != scene::Kind::body) return {};
    const char axis = quantity.ends_with('x') ? 'x' : 'y';
    return {fmt::format("{}.at.{}", name, axis), fmt::format("{}.velocity.{}", name, axis)};
}

std::vector<std::string> likely_paths(const scene::Scene& scene) {
    std::vector<std::string> paths = scene.sliders();
    for (const scene::Item* each : scene.items()) {
        const scene::Item& item = *each;
        if (!scene.sliders().empty() || paths.size() >= 8) break;
        if (item.kind == scene::Kind::body && !item[key::pinned].flag()) paths.push_back(item.name + ".mass");
        if (item.kind == scene::Kind::joint && item[key::stiffness].is_number())
            paths.insert(paths.end(), {item.name + ".stiffness", item.name + ".damping"});
        if (item.has(key::young)) paths.push_back(item.name + ".young");
        for (std::size_t i = 0; item.kind == scene::Kind::constants && i < item.fields.size(); ++i)
            paths.push_back("constants." + item.fields[i].key.text());
    }
    return paths;
}

std::string advice_on(const FittedCurve& curve, const Channel& channel, const DataSource& source,
                      const scene::Scene& scene, std::span<const std::string> freed) {
    if (const double held = held_for(curve.data); held > 0)
        return fmt::format("the data stay still at first, so start the fit later (--from {:.3g})",
                           curve.data.time.front() + held);

    std::vector<std::string> paths;
    for (const std::vector<std::string>& some : {likely_paths(scene), starting_paths(scene, curve.quantity)}) {
        for (const std::string& path : some)
            if (std::ranges::count(freed, path) + std::ranges::count(paths, path) == 0) paths.push_back(path);
    }
    if (!channel.free_offset) paths.push_back(source.column + ".offset");
    std::string advice = paths.empty() ? "the scene may lack something that the experiment has; try"
                                       : fmt::format("check or free {}, or try", fmt::join(paths, ", "));
    advice += " a shorter stretch of the data";
    if (!source.has_unit && !channel.free_scale && !curve.unit.empty())
        advice += fmt::format("; if they are not in {}, head their column as '{} (UNIT)'", curve.unit, source.column);
    return advice;
}

}  // namespace wobble::study
