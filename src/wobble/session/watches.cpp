#include <wobble/session/watches.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace wobble::session {
namespace {

using physics::BodyId;
using Toucher = Instance::Toucher;

// One time that an event is to act.
struct Occasion {
    double time = 0;                 // s
    std::array<BodyId, 2> bodies{};  // that touched, as its `touch` has them
};

// How many of its times are due by this frame, each being due in the frame nearest to it.
double times_due(const scene::Watch& watch, double frame, double rate) {
    return frame < 0 ? 0 : std::max(std::ceil(((frame + 0.5) / rate - watch.first) / watch.every), 0.0);
}

std::vector<Occasion> touches(const Instance& instance, const scene::Watch& watch) {
    const physics::Events& events = instance.world().events();
    if (events.began.empty() && events.sensors.empty()) return {};
    const std::array sides{instance.toucher(watch.touch[0]), instance.toucher(watch.touch[1])};
    std::optional<physics::State> state;
    const auto has = [&](const Toucher& side, BodyId body) {
        // A torn piece has no label, and goes by the body that it came from.
        if (instance.labels()->find(body) == nullptr) {
            if (!state) state = instance.world().observe();
            if (const auto index = scene::index_of(*state, body)) body = state->topology->bodies[*index].origin;
        }
        return std::ranges::binary_search(side.bodies, body);
    };
    std::vector<Occasion> found;
    // `is_other` says whether a side is what the body met.
    const auto offer = [&](double time, BodyId body, BodyId other, auto is_other) {
        if (has(sides[0], body) && is_other(sides[1]))
            found.push_back({time, {body, other}});
        else if (has(sides[1], body) && is_other(sides[0]))
            found.push_back({time, {other, body}});
    };
    for (const physics::SensorEvent& event : events.sensors)
        if (event.entered)
            offer(event.time, event.body, {}, [&](const Toucher& side) { return side.sensor == event.sensor; });
    for (const physics::ContactEvent& event : events.began)
        offer(instance.world().time(), event.body, event.other, [&](const Toucher& side) {
            if (event.other != BodyId::none) return has(side, event.other);
            return event.solid != physics::SolidId::none ? std::ranges::count(side.solids, event.solid) > 0
                                                         : side.is_walls;
        });
    return found;
}

// A command that names one of the two acts on the very body that touched, and not on all that share its name.
scene::Trigger aimed(const Instance& instance, const scene::Watch& watch, const Occasion& occasion) {
    scene::Trigger trigger = watch;
    const auto toucher = [&](const auto& target) -> const scene::BodyLabel* {
        const auto* ref = std::get_if<scene::Ref>(&target);
        for (std::size_t side = 0; ref != nullptr && side < watch.touch.size(); ++side)
            if (*ref == watch.touch[side] && occasion.bodies[side] != BodyId::none)
                return instance.labels()->find(occasion.bodies[side]);
        return nullptr;
    };
    const auto aim = [&](scene::BodyTarget& target) {
        if (const scene::BodyLabel* label = toucher(target)) target = label->id;
    };
    scene::Command& command = trigger.command;
    if (auto* finish = std::get_if<scene::Finish>(&command)) finish->time = occasion.time;
    if (auto* kick = std::get_if<scene::Kick>(&command)) aim(kick->body);
    if (auto* push = std::get_if<scene::Push>(&command)) aim(push->body);
    if (auto* split = std::get_if<scene::Split>(&command)) aim(split->blob);
    if (auto* remove = std::get_if<scene::Remove>(&command); remove != nullptr && toucher(remove->part) != nullptr)
        remove->part = toucher(remove->part)->name;
    return trigger;
}

}  // namespace

void Watches::load(std::vector<scene::Watch> watches) { watches_ = Shared(std::move(watches)); }

bool Watches::needs_frame() const {
    return std::ranges::any_of(*watches_, [](const scene::Watch& watch) { return watch.when.has_value(); });
}

bool Watches::needs_contacts() const {
    return std::ranges::any_of(*watches_, [](const scene::Watch& watch) { return !watch.touch.empty(); });
}

std::vector<scene::Trigger> Watches::look(const Instance& instance, const scene::Frame& frame) {
    std::vector<scene::Trigger> due;
    if (watches_->empty()) return due;
    const double time = instance.world().time(), rate = instance.world().settings().rate,
                 number = std::round(time * rate);
    for (scene::Watch& watch : watches_.change()) {
        Memory& memory = memories_[watch.id];
        std::vector<Occasion> occasions;
        if (watch.when) {
            const std::optional<double> part = watch.when->reached(frame);
            if (!std::exchange(memory.held, part.has_value()) && part) occasions = {{time - (1 - *part) / rate}};
        } else if (!watch.touch.empty()) {
            occasions = touches(instance, watch);
        } else if (watch.every > 0 && times_due(watch, number, rate) > times_due(watch, number - 1, rate)) {
            occasions = {{time}};
        }
        for (const Occasion& occasion : occasions)
            if (!std::exchange(memory.has_acted, true) || !watch.once) due.push_back(aimed(instance, watch, occasion));
    }
    return due;
}

}  // namespace wobble::session
