#include <wobble/session/session.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <wobble/platform/job.hpp>
#include <wobble/scene/check.hpp>
#include <wobble/scene/names.hpp>
#include <wobble/scene/tuning.hpp>
#include <wobble/session/overrides.hpp>
#include <wobble/session/triggers.hpp>
#include <wobble/session/watches.hpp>

namespace wobble::session {

// The one dispatcher: whoever gives a command, it is applied here.
struct Session::Parts {
    Parts(const scene::Scene& scene, const scene::CompiledScene& compiled, physics::Execution execution, int refinement)
        : overrides(scene), instance(compiled, execution, refinement), tuning(scene::Tuning{scene}) {
        for (const scene::Update& part : compiled.parts) warn(part.warnings);
    }

    Status dispatch(const scene::Command& command) {
        return std::visit(
            [this](const auto& each) -> Status {
                if constexpr (std::is_void_v<decltype(apply(each))>)
                    return apply(each), Status();
                else
                    return apply(each);
            },
            command);
    }

    Status apply(const scene::Change& change) {
        let_go();
        script_is_stale = script_is_stale || could_break(change);
        holds_are_stale = true;
        return update(overrides.follow(change));
    }
    Status apply(const scene::SharedChange& change) { return apply(*change); }
    Status apply(const scene::SceneEdit& edit) {
        const Result<scene::Change> change = apply_edit(overrides.scene(), edit);
        return change ? apply(*change) : change.error();
    }
    Status apply(const scene::Set& c) {
        let_go();
        return update(overrides.set(c));
    }
    Status apply(const scene::Add& c) {
        scene::Item item = c.body;
        const scene::ItemId family = item.id();
        if (item.kind != scene::Kind::body && item.kind != scene::Kind::joint && item.kind != scene::Kind::solid)
            return Error{"only a body, a joint or a solid can be added"};
        // The name of something that was removed is free again.
        const scene::Item* namesake = overrides.names().item(item.name);
        if (item.name.empty() || (namesake != nullptr && (namesake->kind != item.kind || instance.has(item.id()))))
            item.name = overrides.unused_name(item.name.empty() ? "added" : item.name);
        const scene::ItemId own = item.id();
        TRY(update(overrides.add(std::move(item))));
        if (own != family) instance.add_to_family(family, own);
        return {};
    }
    void apply(const scene::Remove& c) {
        const auto* name = std::get_if<std::string>(&c.part);
        const scene::Ref part = name != nullptr ? overrides.names().ref(*name) : std::get<scene::Ref>(c.part);
        instance.remove(part);
        if (!instance.has(part.item)) overrides.forget(part.item);
    }
    void apply(const scene::Grab& c) { world().grab(instance.point(c.point), c.to); }
    void apply(const scene::Release&) { world().release(); }
    void apply(const scene::Push& c) {
        for (const physics::BodyId body : instance.bodies(c.body)) {
            const auto held = held_pushes.find(body);
            pushes[body] = c.force;
            world().push(body, held != held_pushes.end() ? c.force + held->second : c.force);
        }
    }
    void apply(const scene::PushPoint& c) { world().push(c.point, c.force); }
    void apply(const scene::Kick& c) {
        for (const physics::BodyId body : instance.bodies(c.body)) world().kick(body, c.velocity);
    }
    void apply(const scene::Place& c) {
        if (c.positions.size() == c.velocities.size()) world().place(c.body, c.positions, c.velocities);
    }
    void apply(const scene::Cut& c) { world().cut(c.joint); }
    void apply(const scene::Split& c) { instance.split(instance.body(c.blob)); }
    void apply(const scene::Merge& c) { instance.merge(instance.body(c.kept), instance.body(c.gone)); }
    void apply(const scene::Rejoin& c) {
        instance.merge(instance.body(c.blob), instance.nearest_half(instance.body(c.blob)));
    }
    void apply(const scene::Finish& c) {
        if (!instance.labels()->ending) instance.end({c.text, c.time.value_or(world().time())});
    }
    void apply(const scene::Press& c) { loaded_triggers().press(c); }

    Status update(const Result<scene::ItemChange>& change) {
        if (!change) return change.error();
        retune(*change);
        for (const scene::Update& each : compile(overrides.names(), *change)) {
            if (instance.needs_remaking(each)) {
                TRY(update(scene::ItemChange{scene::ItemChange::reshaped, scene::Kind::body, each.item}));
                continue;
            }
            instance.apply(each);
            warn(each.warnings);
        }
        return {};
    }

    // What is added, but for joints, is left out, since a spawner would add without end. A material changes what is
    // made of it.
    void retune(const scene::ItemChange& change) {
        const scene::Item* const item = overrides.names().item(change.item);
        const scene::Item* const known = tuning->names().item(change.item);
        const bool is_new = change.how == scene::ItemChange::inserted && known == nullptr &&
                            change.kind > scene::Kind::material && change.kind != scene::Kind::joint;
        if (item != nullptr && !is_new && (known == nullptr || *known != *item)) tuning.change().changed.put(*item);
    }

    Triggers& loaded_triggers() {
        if (std::exchange(script_is_stale, false)) {
            scene::Script script = compile_script(overrides.scene());
            watches.load(std::move(script.watches));
            world().report_contacts(watches.needs_contacts());
            triggers.load(std::move(script), world().time(), world().settings().rate);
        }
        return triggers;
    }

    // At the end of a frame. A finish acts at once, so that this very frame shows it.
    void watch() {
        const std::span timed = loaded_triggers().due(world().time(), world().settings().rate);
        scene::Frame frame;
        if (watches.needs_frame()) frame = instance.frame(), frame.tuning = tuning.share();
        due = watches.look(instance, frame);
        const auto finish = [&](const scene::Trigger& trigger) {
            if (const auto* command = std::get_if<scene::Finish>(&trigger.command)) apply(*command);
        };
        std::ranges::for_each(due, finish);
        std::ranges::for_each(timed, finish);
    }

    void fire_triggers() {
        if (world().frame() == 0) watch();
        while (const scene::Event* event = loaded_triggers().next_event(world().time(), world().settings().rate)) {
            let_go();
            report(*event, dispatch(event->command));
        }
        for (const scene::Trigger& trigger : std::exchange(due, {})) {
            let_go();
            report(trigger, dispatch(trigger.command));
        }
        instance.clear_away();
        const Triggers::Worked worked = triggers.work_controls(instance);
        for (const scene::Control* control : worked.fired) report(*control, dispatch(control->command));
        if (holds_are_stale || worked.holds_changed) hold();
        instance.clear_away();
        instance.feed_laws();
    }

    // Puts back what held keys have set, so that a change to the same value outlives the key. hold() sets it again.
    void let_go() {
        for (; !displaced.empty(); displaced.pop_back()) {
            // It was sound before; only an item that has gone since can refuse it.
            static_cast<void>(update(overrides.set(displaced.back())));
            holds_are_stale = true;
        }
    }

    void hold() {
        let_go();
        for (auto& [body, force] : held_pushes) force = {};
        for (const scene::Control* control : triggers.held()) {
            if (const auto* push = std::get_if<scene::Push>(&control->command)) {
                for (const physics::BodyId body : instance.bodies(push->body)) held_pushes[body] += push->force;
                continue;
            }
            const auto& set = std::get<scene::Set>(control->command);
            const scene::Item* item = overrides.names().item(set.path.name);
            displaced.push_back(
                {{set.path.name, set.path.key}, item != nullptr ? (*item)[set.path.key] : scene::Value()});
            report(*control, update(overrides.set(set)));
        }
        for (const auto& [body, force] : held_pushes) apply(scene::Push{body, pushes[body]});
        holds_are_stale = false;
    }

    void report(const scene::Trigger& trigger, const Status& status) {
        if (status) return;
        const std::string cause =
            fmt::format("the {} did nothing: {}", scene::name_of(trigger.kind), status.error().cause);
        warn({Error{cause, overrides.scene().file, trigger.line}.message()});
    }

    void warn(const std::vector<std::string>& texts) {
        constexpr std::size_t most = 20;  // a scene of 5,000 like bodies would otherwise give 5,000
        for (const std::string& text : texts)
            if (warnings.size() < most && std::ranges::count(warnings, text) == 0) warnings.push_back(text);
    }

    physics::World& world() { return instance.world(); }

    std::string name_of(physics::BodyId body) const {
        const physics::State state = instance.world().observe();
        const std::optional<std::size_t> index = scene::index_of(state, body);
        const scene::BodyLabel* label = index ? instance.labels()->find(state.topology->bodies[*index]) : nullptr;
        return label != nullptr ? label->name : "a piece";
    }

    // Why the world has stopped.
    Error failure() const {
        const physics::StepReport& last = instance.world().report();
        const scene::JointLabel* const joint = instance.labels()->find(last.failed_joint);
        const std::string law = joint != nullptr                              ? joint->name
                                : last.failed_force != physics::ForceId::none ? instance.force_name(last.failed_force)
                                                                              : "";
        const double time = instance.world().time();
        if (law.empty())
            return {fmt::format(
                        "the motion of '{}' stopped being finite at {:.6g} s; look for an extreme force, speed or mass",
                        name_of(last.not_finite), time),
                    overrides.scene().file};
        const scene::Item* const item = overrides.names().item(law);
        return {fmt::format("the law of '{}' had no finite value by {:.6g} s; look for a division by 0, the root or "
                            "logarithm of a negative number, or a body that has gone",
                            law, time),
                overrides.scene().file, item != nullptr ? fault(*item, key::law, {}).line : 0};
    }

    Overrides overrides;
    Instance instance;
    Shared<scene::Tuning> tuning;
    Triggers triggers;
    Watches watches;
    std::vector<scene::Trigger> due;                       // before the next step
    std::map<physics::BodyId, Vec2d> pushes, held_pushes;  // by commands and events, and by controls on top of those
    std::vector<scene::Set> displaced;                     // the values that held keys have replaced
    bool script_is_stale = true, holds_are_stale = false;
    std::vector<std::string> warnings;
    std::size_t warnings_taken = 0;
    bool told_of_softening = false;
};

Session::Session(const scene::Scene& scene, physics::Execution execution, int refinement)
    : parts_(std::make_unique<Parts>(scene, compile(scene), execution, refinement)) {}
Session::Session(const Session& other) : parts_(std::make_unique<Parts>(*other.parts_)) {}
Session::Session(Session&& other) noexcept = default;
Session::~Session() = default;

Session& Session::operator=(Session other) noexcept {
    parts_.swap(other.parts_);
    return *this;
}

Status Session::apply(std::span<const scene::Command> commands) {
    Status first;
    for (const scene::Command& command : commands) {
        // Only edits that follow each other leave the world in one pass.
        const bool is_edit = edit_in(command) != nullptr;
        if (!is_edit) parts_->instance.clear_away();
        if (Status applied = parts_->dispatch(command); first) first = std::move(applied);
        if (!is_edit) parts_->instance.clear_away();
    }
    parts_->instance.clear_away();
    return first;
}

void Session::repeat(std::span<const scene::TimedCommand> commands) {
    scene::Commands plain;
    for (const scene::TimedCommand& each : commands) plain.push_back(each.command);
    static_cast<void>(apply(plain));
}

Status Session::step() {
    Parts& p = *parts_;
    const physics::StepReport& before = p.world().report();
    if (before.not_finite == physics::BodyId::none) {
        p.fire_triggers();
        p.world().step();
        if (before.not_finite == physics::BodyId::none) p.watch();
    }
    const physics::StepReport& report = p.world().report();
    if (report.not_finite != physics::BodyId::none) return p.failure();
    if (report.softened != physics::BodyId::none && !std::exchange(p.told_of_softening, true))
        p.warn(
            {fmt::format("a spring on '{}' is too stiff for the step, so it holds its length but rings less than it "
                         "should; raise world.substeps or world.rate to resolve it",
                         p.name_of(report.softened))});
    return {};
}

scene::Frame Session::frame(bool details) const {
    scene::Frame frame;
    observe(frame, details);
    return frame;
}

void Session::observe(scene::Frame& frame, bool details) const {
    parts_->instance.world().observe(frame, details);
    if (frame.labels.get() != &labels()) frame.labels = parts_->instance.labels().share();
    if (frame.tuning.get() != &*parts_->tuning) frame.tuning = parts_->tuning.share();
}

std::int64_t Session::frame_number() const { return world().frame(); }
double Session::time() const { return world().time(); }
const scene::Scene& Session::scene() const { return parts_->overrides.scene(); }
const scene::Labels& Session::labels() const { return *parts_->instance.labels(); }
const physics::World& Session::world() const { return parts_->instance.world(); }
std::vector<std::string> Session::take_warnings() {
    const std::vector<std::string>& all = parts_->warnings;
    return {all.begin() + static_cast<std::ptrdiff_t>(std::exchange(parts_->warnings_taken, all.size())), all.end()};
}

physics::Execution on_all_cores() { return {.threads = all_cores()}; }

std::int64_t frames_in(double seconds, double rate) { return std::llround(seconds * rate); }

}  // namespace wobble::session
