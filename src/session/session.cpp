#include <wobble/session/session.hpp>

#include <fmt/format.h>

#include <wobble/base/process.hpp>
#include <wobble/scene/names.hpp>
#include <wobble/session/triggers.hpp>

namespace wobble::session {

struct Session::Parts {
    Parts(scene::Scene scene, physics::Execution execution, int refinement)
        : edited(std::move(scene)), stage(edited, execution, refinement) {
        triggers.load(stage, 0);
    }

    physics::World& world() { return stage.world(); }
    double time() const { return stage.world().time(); }

    std::string name_of(physics::BodyId body) const {
        const physics::State state = stage.world().observe();
        const std::optional<std::size_t> index = scene::index_of(state, body);
        const scene::BodyLabel* label = index ? stage.labels()->find(state.topology->bodies[*index]) : nullptr;
        return label != nullptr ? label->name : "a piece";
    }

    Result<std::size_t> edit(CommandSpan edits) {
        const Result<Commands> inverses = session::apply_leading(edited.change(), edits);
        if (!inverses) return inverses.error();
        triggers.let_go(stage);
        if (std::holds_alternative<scene::Insert>(edits.front())) free_names(*inverses);
        for (CommandSpan rest = edits.first(inverses->size()); !rest.empty();) {
            const Result<std::size_t> staged = stage.edit_leading(rest);
            // The edit is sound, so the stage refuses it only if events have changed that item beyond it.
            if (!staged) stage.warn("restart to see that edit: " + staged.error().cause);
            rest = rest.subspan(staged ? *staged : 1);
        }
        triggers.load(stage, time());
        return inverses->size();
    }

    // An event may have added something under a name that the user now takes.
    void free_names(Commands erases) {
        const scene::Names names(stage.scene());
        std::erase_if(erases,
                      [&](const scene::Command& each) { return !names.item(std::get<scene::Erase>(each).name); });
        for (const scene::Command& each : erases) static_cast<void>(stage.edit(each));
    }

    Status apply(const scene::Set& c) {
        triggers.let_go(stage);
        return stage.set(c.path, c.value);
    }
    Status apply(const scene::Add& c) { return stage.add(c.body); }
    void apply(const scene::Remove& c) { stage.remove(c.name); }
    void apply(const scene::Grab& c) { world().grab(c.point, c.to); }
    void apply(const scene::Release&) { world().release(); }
    void apply(const scene::Push& c) { triggers.push(stage, c.body, c.force); }
    void apply(const scene::PushPoint& c) { world().push(c.point, c.force); }
    void apply(const scene::Kick& c) { world().kick(c.body, c.velocity); }
    void apply(const scene::Cut& c) { world().cut(c.joint); }
    void apply(const scene::Split& c) { stage.split(c.blob); }
    void apply(const scene::Merge& c) { stage.merge(c.kept, c.gone); }
    void apply(const scene::Key& c) { triggers.press(c); }
    void apply(const scene::Place& c) {
        if (c.positions.size() == c.velocities.size()) world().place(c.body, c.positions, c.velocities);
    }

    Shared<scene::Scene> edited;
    Stage stage;
    Triggers triggers;
    bool told_of_softening = false;
};

Session::Session(scene::Scene scene, physics::Execution execution, int refinement)
    : parts_(std::make_unique<Parts>(std::move(scene), execution, refinement)) {}
Session::Session(const Session& other) : parts_(std::make_unique<Parts>(*other.parts_)) {}
Session::Session(Session&& other) noexcept = default;
Session::~Session() = default;

Session& Session::operator=(Session other) noexcept {
    parts_.swap(other.parts_);
    return *this;
}

Status Session::apply(const scene::Command& command) {
    const Result<std::size_t> applied = apply_leading({&command, 1});
    return applied ? Status() : applied.error();
}

Result<std::size_t> Session::apply_leading(CommandSpan commands) {
    Result<std::size_t> count = std::visit(
        [&](const auto& first) -> Result<std::size_t> {
            if constexpr (!requires { parts_->apply(first); }) {
                return parts_->edit(commands);
            } else if constexpr (std::is_void_v<decltype(parts_->apply(first))>) {
                parts_->apply(first);
            } else if (const Status applied = parts_->apply(first); !applied) {
                return applied.error();
            }
            return 1;
        },
        commands.front());
    parts_->stage.clear_away();
    return count;
}

void Session::repeat(std::span<const scene::TimedCommand> commands) {
    Commands plain;
    for (const scene::TimedCommand& each : commands) plain.push_back(each.command);
    for (CommandSpan rest = plain; !rest.empty();) {
        const Result<std::size_t> applied = apply_leading(rest);
        rest = rest.subspan(applied ? *applied : 1);
    }
}

Status Session::step() {
    Parts& p = *parts_;
    const physics::StepReport& before = p.world().report();
    if (before.not_finite == physics::BodyId::none) {
        p.triggers.act(p.stage, p.time());
        p.world().step();
    }
    const physics::StepReport& report = p.world().report();
    if (report.not_finite != physics::BodyId::none)
        return Error{
            fmt::format("the motion of '{}' stopped being finite at {:.6g} s; look for an extreme force, speed or mass",
                        p.name_of(report.not_finite), p.time()),
            p.edited->file};
    if (report.softened != physics::BodyId::none && !std::exchange(p.told_of_softening, true))
        p.stage.warn(
            fmt::format("a spring on '{}' is too stiff for the step, so it holds its length but rings less than it "
                        "should; raise world.substeps or world.rate to resolve it",
                        p.name_of(report.softened)));
    return {};
}

scene::Frame Session::frame(bool details) const {
    scene::Frame frame;
    observe(frame, details);
    return frame;
}

void Session::observe(scene::Frame& frame, bool details) const {
    parts_->stage.world().observe(frame, details);
    if (frame.labels.get() != &labels()) frame.labels = parts_->stage.labels().share();
}

std::int64_t Session::frame_number() const { return world().frame(); }
double Session::time() const { return parts_->time(); }
const scene::Scene& Session::scene() const { return *parts_->edited; }
const scene::Labels& Session::labels() const { return *parts_->stage.labels(); }
const physics::World& Session::world() const { return parts_->stage.world(); }
std::vector<std::string> Session::take_warnings() { return parts_->stage.take_warnings(); }

physics::Execution on_all_cores() { return {.threads = all_cores()}; }

std::int64_t frames_in(double seconds, double rate) { return std::llround(seconds * rate); }

}  // namespace wobble::session
