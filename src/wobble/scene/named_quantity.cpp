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

Result<NamedQuantity> NamedQuantity::make(std::string_view text, Subject subject, std::string_view kind) {
    const std::string_view whose = subject_in(text), what = text.substr(text.find('.') + 1);
    NamedQuantity named;
    named.name_ = named_in(whose);
    if (subject == Subject::point) named.point_ = whose.substr(named.name_.size() + 1);
    std::vector<std::string> known;
    std::string listed;
    for (const Quantity& quantity : quantities()) {
        if (quantity.subject != subject ||
            (!kind.empty() && !quantity.kinds.empty() && !has_word(quantity.kinds, kind)))
            continue;
        if (quantity.what == lower_case(what)) named.quantity_ = &quantity;
        listed += (known.empty() ? "" : ", ") + std::string(quantity.what);
        known.emplace_back(quantity.what);
    }
    if (named.quantity_ != nullptr) return named;
    if (whose == text)
        return Error{fmt::format("'{}' is not a quantity, which is NAME.WHAT, such as {}.{}", text, text, known[0])};
    const std::string hint = suggestion(what, known);
    return Error{fmt::format("'{}' has no quantity '{}'{}", whose, what, hint.empty() ? "; it has " + listed : hint)};
}

Result<NamedQuantity> NamedQuantity::parse(const Names& names, std::string_view text) {
    const std::string_view subject = subject_in(text), name = named_in(subject);
    if (subject == "world") return make(text, Subject::world);
    if (const Item* joint = names.item(subject, Kind::joint)) return make(text, Subject::joint, joint->variety());
    if (names.item(subject, Kind::sensor) != nullptr) return make(text, Subject::sensor);
    if (!names.taken(name)) {
        std::vector<std::string> known;
        for (const Item* item : names.scene().items())
            if (item->kind == Kind::body || item->kind == Kind::joint || item->kind == Kind::sensor)
                known.push_back(copy_name(*item, 0));
        return unknown_subject(name, known);
    }
    return make(text, TRY(names.end(subject)).index == Ref::centre ? Subject::body : of_a_body(subject));
}

Result<NamedQuantity> NamedQuantity::parse(const Labels& labels, std::string_view text) {
    const std::string_view subject = subject_in(text), name = named_in(subject);
    if (subject == "world") return make(text, Subject::world);
    if (labels.joint(subject) != nullptr) return make(text, Subject::joint);
    if (labels.sensor(subject) != nullptr) return make(text, Subject::sensor);
    const BodyLabel* body = labels.body(name);
    if (body == nullptr) {
        std::vector<std::string> known;
        for (const BodyLabel& label : labels.bodies) known.push_back(label.name);
        for (const JointLabel& label : labels.joints) known.push_back(label.name);
        return unknown_subject(name, known);
    }
    Result<NamedQuantity> named = make(text, of_a_body(subject));
    if (named && !point_index(named->point_, body->point_count))
        return Error{fmt::format("'{}' has no point '{}'", name, named->point_)};
    return named;
}

void NamedQuantity::locate(const Frame& frame) {
    topology_ = frame.topology;
    labels_ = frame.labels;
    index_.reset();
    if (quantity_->subject == Subject::world) {
        index_ = 0;
    } else if (quantity_->subject == Subject::joint) {
        if (const JointLabel* joint = labels_->joint(name_)) index_ = index_of(frame, joint->id);
    } else if (quantity_->subject == Subject::sensor) {
        const SensorLabel* sensor = labels_->sensor(name_);
        for (std::size_t i = 0; sensor != nullptr && i < topology_->sensors.size(); ++i)
            if (topology_->sensors[i].id == sensor->id) index_ = i;
    } else if (const BodyLabel* body = labels_->body(name_)) {
        if (quantity_->subject == Subject::body)
            index_ = index_of(frame, body->id);
        else if (const std::optional<int> point = point_index(point_, body->point_count))
            index_ = index_of(frame, body->first_point + *point);
    }
}

double NamedQuantity::operator()(const Frame& frame) {
    if (frame.topology != topology_ || frame.labels != labels_) locate(frame);
    if (!index_) return std::numeric_limits<double>::quiet_NaN();
    double value = quantity_->evaluate(frame, *index_);
    if (quantity_->subject == Subject::joint && quantity_->what == "angle" &&
        kind_of(frame, topology_->joints[*index_]) == physics::JointKind::link) {
        if (last_angle_) value += 360 * std::round((*last_angle_ - value) / 360);
        last_angle_ = value;
    }
    return value;
}

bool NamedQuantity::is_approximate(const Frame& frame) {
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
        case Subject::sensor:
            return false;
        case Subject::world:
            break;
    }
    // The time and the counts are exact whatever happens.
    return !quantity_->unit.empty() && quantity_->unit != "s" &&
           std::ranges::any_of(frame.bodies, &physics::BodyState::approximate);
}

}  // namespace wobble::scene
