#pragma once

#include <functional>
#include <span>

#include <wobble/scene/frame.hpp>
#include <wobble/scene/names.hpp>

// The one table of what can be measured: NAME.WHAT, such as "bob.y", "rope:3.vx", "spring.force" or "world.energy".
namespace wobble::scene {

enum class Subject : std::uint8_t { body, point, joint, world };

struct Quantity {
    Subject subject{};
    std::string_view what, unit, help;
    // `index` is into the frame's bodies, points or joints.
    double (*evaluate)(const Frame& frame, std::size_t index) = nullptr;
};

std::span<const Quantity> quantities();

// A quantity of one named thing. It keeps its place from frame to frame, so each series of frames needs its own copy.
class Probe {
public:
    // Names are those of the scene, and of the bodies that its events and controls add. "time" is a quantity too.
    static Result<Probe> parse(const Names& names, std::string_view text);
    // Names are those of a frame.
    static Result<Probe> parse(const Labels& labels, std::string_view text);

    const std::string& text() const { return text_; }
    std::string_view unit() const { return quantity_->unit; }
    std::string label() const;  // "bob.y (m)"

    // NaN while its subject does not exist. A joint's angle is unwrapped from one call to the next.
    double operator()(const Frame& frame);
    // Whether it reads a body that was not solved to the tolerance in this frame.
    bool is_approximate(const Frame& frame);

private:
    Probe() = default;
    static Result<Probe> make(std::string_view text, Subject subject);
    void locate(const Frame& frame);

    std::string text_, name_, point_;
    const Quantity* quantity_ = nullptr;
    std::shared_ptr<const physics::Topology> topology_;
    std::shared_ptr<const Labels> labels_;
    std::optional<std::size_t> index_;
    std::optional<double> last_angle_;
};

using ProbeParser = std::function<Result<Probe>(std::string_view text)>;

// The probes named, or the scene's own if there are none.
Result<std::vector<Probe>> parse_probes(const Scene& scene, std::span<const std::string> texts);

// "ball.y<0.05", with <, <=, > or >=.
class Condition {
public:
    static Result<Condition> parse(const Scene& scene, std::string_view text);
    static Result<Condition> parse(const ProbeParser& parse_probe, std::string_view text);

    // Give it every frame in turn. Once it holds: how far from the frame before to this one it came true, from 0 to 1.
    std::optional<double> reached(const Frame& frame);

private:
    explicit Condition(Probe probe) : probe_(std::move(probe)) {}

    Probe probe_;
    double level_ = 0;
    bool below_ = true, or_equal_ = false;
    std::optional<double> before_;
};

}  // namespace wobble::scene
