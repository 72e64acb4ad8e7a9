#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/scene/names.hpp>
#include <wobble/scene/quantities.hpp>

namespace wobble::scene {
namespace {

// What comes before .WHAT: "bob:2" of "bob:2.vx". Plain "time" is the world's.
std::string_view subject_in(std::string_view text) { return text == "time" ? "world" : text.substr(0, text.find('.')); }

Subject of_a_body(std::string_view subject) { return named_in(subject) == subject ? Subject::body : Subject::point; }

Error unknown_subject(std::string_view name, std::vector<std::string> known) {
    known.emplace_back("world");
    return {fmt::format("there is no body or joint named '{}'{}", name, suggestion(name, known))};
}

}  // namespace

Result<Probe> Probe::make(std::string_view text, Subject subject) {
    const std::string_view whose = subject_in(text), what = text.substr(text.find('.') + 1);
    Probe probe;
    probe.text_ = text;
    probe.name_ = named_in(whose);
    if (subject == Subject::point) probe.point_ = whose.substr(probe.name_.size() + 1);
    std::vector<std::string> known;
    std::string listed;
    for (const Quantity& quantity : quantities()) {
        if (quantity.subject != subject) continue;
        if (quantity.what == lower_case(what)) probe.quantity_ = &quantity;
        listed += (known.empty() ? "" : ", ") + std::string(quantity.what);
        known.emplace_back(quantity.what);
    }
    if (probe.quantity_ != nullptr) return probe;
    if (whose == text)
        return Error{fmt::format("'{}' is not a quantity, which is NAME.WHAT, such as {}.{}", text, text, known[0])};
    const std::string hint = suggestion(what, known);
    return Error{fmt::format("'{}' has no quantity '{}'{}", whose, what, hint.empty() ? "; it has " + listed : hint)};
}

Result<Probe> Probe::parse(const Names& names, std::string_view text) {
    const std::string_view subject = subject_in(text), name = named_in(subject);
    if (subject == "world") return make(text, Subject::world);
    if (names.item(subject, Kind::joint) != nullptr) return make(text, Subject::joint);
    if (!names.taken(name)) {
        std::vector<std::string> known;
        for (const Item* item : names.scene().items())
            if (item->kind == Kind::body || item->kind == Kind::joint) known.push_back(copy_name(*item, 0));
        return unknown_subject(name, known);
    }
    TRY(names.point(subject));
    return make(text, of_a_body(subject));
}

Result<Probe> Probe::parse(const Labels& labels, std::string_view text) {
    const std::string_view subject = subject_in(text), name = named_in(subject);
    if (subject == "world") return make(text, Subject::world);
    if (labels.joint(subject) != nullptr) return make(text, Subject::joint);
    const BodyLabel* body = labels.body(name);
    if (body == nullptr) {
        std::vector<std::string> known;
        for (const BodyLabel& label : labels.bodies) known.push_back(label.name);
        for (const JointLabel& label : labels.joints) known.push_back(label.name);
        return unknown_subject(name, known);
    }
    Result<Probe> probe = make(text, of_a_body(subject));
    if (probe && !point_index(probe->point_, body->point_count))
        return Error{fmt::format("'{}' has no point '{}'", name, probe->point_)};
    return probe;
}

std::string Probe::label() const { return unit().empty() ? text_ : fmt::format("{} ({})", text_, unit()); }

void Probe::locate(const Frame& frame) {
    topology_ = frame.topology;
    labels_ = frame.labels;
    index_.reset();
    if (quantity_->subject == Subject::world) {
        index_ = 0;
    } else if (quantity_->subject == Subject::joint) {
        if (const JointLabel* joint = labels_->joint(name_)) index_ = index_of(frame, joint->id);
    } else if (const BodyLabel* body = labels_->body(name_)) {
        if (quantity_->subject == Subject::body)
            index_ = index_of(frame, body->id);
        else if (const std::optional<int> point = point_index(point_, body->point_count))
            index_ = index_of(frame, body->first_point + *point);
    }
}

double Probe::operator()(const Frame& frame) {
    if (frame.topology != topology_ || frame.labels != labels_) locate(frame);
    if (!index_) return std::numeric_limits<double>::quiet_NaN();
    double value = quantity_->evaluate(frame, *index_);
    if (quantity_->subject == Subject::joint && quantity_->what == "angle") {
        if (last_angle_) value += 360 * std::round((*last_angle_ - value) / 360);
        last_angle_ = value;
    }
    return value;
}

bool Probe::is_approximate(const Frame& frame) {
    if (frame.topology != topology_ || frame.labels != labels_) locate(frame);
    if (!index_) return false;
    const auto at_point = [&](std::size_t point) { return frame.bodies[owner_of(frame, point)].approximate; };
    switch (quantity_->subject) {
        case Subject::body:
            return frame.bodies[*index_].approximate;
        case Subject::point:
            return at_point(*index_);
        case Subject::joint:
            return std::ranges::any_of(topology_->joints[*index_].ends, at_point);
        case Subject::world:
            break;
    }
    // The time and the counts are exact whatever happens.
    return !unit().empty() && unit() != "s" && std::ranges::any_of(frame.bodies, &physics::BodyState::approximate);
}

Result<std::vector<Probe>> parse_probes(const Scene& scene, std::span<const std::string> texts) {
    const std::vector<std::string> own = scene.probes();
    const Names names(scene);
    std::vector<Probe> probes;
    for (const std::string& text : texts.empty() ? std::span<const std::string>(own) : texts)
        probes.push_back(TRY(Probe::parse(names, text)));
    return probes;
}

Result<Condition> Condition::parse(const Scene& scene, std::string_view text) {
    return parse([&](std::string_view quantity) { return Probe::parse(scene, quantity); }, text);
}

Result<Condition> Condition::parse(const ProbeParser& parse_probe, std::string_view text) {
    const std::size_t sign = text.find_last_of("<>");
    const bool or_equal = sign != std::string_view::npos && text.substr(sign + 1).starts_with('=');
    const std::optional<double> level = parse_number(text.substr(sign + (or_equal ? 2 : 1)));
    if (sign == std::string_view::npos || !level)
        return Error{fmt::format("'{}' is not a condition, which is QUANTITY<NUMBER or QUANTITY>NUMBER", text)};
    Condition condition(TRY(parse_probe(trimmed(text.substr(0, sign)))));
    condition.level_ = *level;
    condition.below_ = text[sign] == '<';
    condition.or_equal_ = or_equal;
    return condition;
}

std::optional<double> Condition::reached(const Frame& frame) {
    const double value = probe_(frame);
    const std::optional<double> before = std::exchange(before_, value);
    if (!(below_ ? value < level_ : value > level_) && !(or_equal_ && value == level_)) return std::nullopt;
    if (!before || std::isnan(*before) || *before == value) return 1;
    return std::clamp((level_ - *before) / (value - *before), 0.0, 1.0);
}

}  // namespace wobble::scene
