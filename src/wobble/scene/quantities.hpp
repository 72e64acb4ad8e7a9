#pragma once

#include <functional>
#include <span>

#include <wobble/formula/formula.hpp>
#include <wobble/scene/classroom.hpp>
#include <wobble/scene/frame.hpp>
#include <wobble/scene/names.hpp>
#include <wobble/scene/paths.hpp>

// The one table of what can be measured: NAME.WHAT, such as "bob.y", "rope:3.vx", "spring.force" or "world.energy".
namespace wobble::scene {

enum class Subject : std::uint8_t { body, point, joint, sensor, world };

struct Quantity {
    Subject subject{};
    std::string_view what, unit, help;
    // `index` is into the frame's bodies, points, joints or sensors.
    double (*evaluate)(const Frame& frame, std::size_t index) = nullptr;
    std::string_view kinds;  // of joint that have it, separated by spaces; empty for all
};

std::span<const Quantity> quantities();

// A quantity of one named thing. It keeps its place from frame to frame, so each series of frames needs its own copy.
class NamedQuantity {
public:
    // Names are those of the scene, and of the bodies that its events and controls add. "time" is a quantity too.
    static Result<NamedQuantity> parse(const Names& names, std::string_view text);
    // Names are those of a frame.
    static Result<NamedQuantity> parse(const Labels& labels, std::string_view text);

    const Quantity& quantity() const { return *quantity_; }
    // NaN while its subject does not exist. A link's angle is unwrapped from one call to the next.
    double operator()(const Frame& frame);
    // Whether it reads a body that was not solved to the tolerance in this frame.
    bool is_approximate(const Frame& frame);

private:
    NamedQuantity() = default;
    static Result<NamedQuantity> make(std::string_view text, Subject subject, std::string_view kind = {});
    void locate(const Frame& frame);

    std::string name_, point_;
    const Quantity* quantity_ = nullptr;
    std::shared_ptr<const physics::Topology> topology_;
    std::shared_ptr<const Labels> labels_;
    std::optional<std::size_t> index_;
    std::optional<double> last_angle_;
};

// What a name in a formula stands for: a quantity, or a path to a number.
struct Operand {
    std::optional<NamedQuantity> quantity;
    Path path;
    double value = 0;  // of the path, in the scene that it was found in
    Noise noise;

    // A bare name is a constant's, or else `t`. `variables` are only for a suggestion.
    static Result<Operand> parse(const Names& names, std::string_view name,
                                 std::span<const std::string_view> variables = {});
};

// An error's `column` counts within the formula, and its cause says so too.
Result<formula::Formula> parse_formula(std::string_view text);
// Such an error, for a name in a formula.
Error at_name(const formula::Formula& formula, std::size_t name, const Error& error);

// A quantity, or a formula in quantities, paths and constants. Each series of frames needs its own copy.
class Probe {
public:
    // A text that is exactly a quantity's name means that quantity.
    static Result<Probe> parse(const Names& names, std::string_view text);
    // With only a frame's names, and so no paths.
    static Result<Probe> parse(const Labels& labels, std::string_view text);

    const std::string& text() const { return text_; }
    bool is_formula() const { return !formula_.empty(); }
    std::string_view unit() const;  // empty for a formula
    std::string label() const;      // "bob.y (m)"

    // From now on it reads each quantity with the noise that the scene's class gives its student, if any.
    void add_noise(const Scene& scene);
    // Fails if it reads a value that the scene's class hides from its student.
    Status check_visible(const Scene& scene) const;
    double operator()(const Frame& frame);
    // After that, if it is a comparison: its left side less its right.
    std::optional<double> margin() const { return formula_.margin(values_); }
    bool is_approximate(const Frame& frame);

private:
    using OperandParser = std::function<Result<Operand>(std::string_view name)>;

    Probe() = default;
    static Result<Probe> make(std::string_view text, const OperandParser& operand_named);

    std::string text_;
    formula::Formula formula_;  // empty if it is just one operand
    std::vector<Operand> operands_;
    std::vector<double> values_;
    std::shared_ptr<const Tuning> tuning_;  // that the paths were last read from
};

using ProbeParser = std::function<Result<Probe>(std::string_view text)>;

// The probes named, or the scene's own if there are none.
Result<std::vector<Probe>> parse_probes(const Scene& scene, std::span<const std::string> texts);

// A formula that is true or false, such as "ball.y < 0.05".
class Condition {
public:
    static Result<Condition> parse(const Names& names, std::string_view text);
    static Result<Condition> parse(const ProbeParser& parse_probe, std::string_view text);

    Status check_visible(const Scene& scene) const { return probe_.check_visible(scene); }
    // Give it every frame in turn. Once it holds: how far from the frame before to this one it came true, from 0 to 1.
    std::optional<double> reached(const Frame& frame);

private:
    explicit Condition(Probe probe) : probe_(std::move(probe)) {}

    Probe probe_;
    // A quantity whose name no formula can hold may still be compared with a number.
    std::optional<double> level_;
    bool below_ = true, or_equal_ = false;
    std::optional<double> before_;
};

}  // namespace wobble::scene
