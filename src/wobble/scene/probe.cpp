#include <wobble/scene/quantities.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <wobble/base/text.hpp>
#include <wobble/scene/tuning.hpp>

namespace wobble::scene {
namespace {

Error at_column(int column, std::string_view cause) {
    return {.cause = fmt::format("{} (column {} of the formula)", cause, column), .column = column};
}

bool suggests(const Error& error) { return error.cause.ends_with('?'); }

Result<Operand> number_at(const Names& names, const Result<Path>& path) {
    const Value value = value_at(names, TRY(path));
    if (!value.is_number() && !value.is_flag())
        return Error{fmt::format("{} is {}, and not a number", path->text(),
                                 value.is_vector() ? "a vector, with parts such as .x" : to_text(value))};
    return Operand{.path = *path, .value = value.number(value.flag())};
}

}  // namespace

Result<formula::Formula> parse_formula(std::string_view text) {
    auto parsed = formula::Formula::parse(text);
    if (const auto* mistake = std::get_if<formula::Mistake>(&parsed)) {
        const bool is_function = !mistake->unknown_function.empty();
        return at_column(
            mistake->column,
            mistake->cause + (is_function ? suggestion(mistake->unknown_function, formula::function_names()) : ""));
    }
    return std::get<formula::Formula>(std::move(parsed));
}

Error at_name(const formula::Formula& formula, std::size_t name, const Error& error) {
    return at_column(formula.column_of(name), error.cause);
}

Result<Operand> Operand::parse(const Names& names, std::string_view name, std::span<const std::string_view> variables) {
    const Item& constants = names.single(Kind::constants);
    const auto is_named = [&](const Field& field) { return field.key.text() == name; };
    if (std::ranges::any_of(constants.fields, is_named))
        return number_at(names, parse_path(names, fmt::format("constants.{}", name)));
    Result<NamedQuantity> quantity = NamedQuantity::parse(names, name == "t" ? "time" : name);
    if (quantity) return Operand{*std::move(quantity)};
    if (name.find('.') == name.npos) {
        if (names.taken(named_in(name)) || name == "world") return quantity.error();
        std::vector<std::string> known(variables.begin(), variables.end());
        for (const Field& field : constants.fields) known.push_back(field.key.text());
        known.insert(known.end(), {"pi", "deg", "time"});
        // Every name of one letter is near every other.
        const std::string hint = name.size() > 1 ? suggestion(name, known) : "";
        const std::string own =
            variables.empty() ? "" : fmt::format("; this law's variables are {}", fmt::join(variables, ", "));
        return Error{fmt::format("there is no constant named '{}'{}", name,
                                 hint.empty() ? "; give it a value under [constants]" + own : hint)};
    }
    const Result<Path> path = parse_path(names, name);
    const Item* const item = names.item(named_in(name));
    const bool has_only_paths = item != nullptr && !has_word("world body joint sensor", name_of(item->kind));
    return path || has_only_paths || (suggests(path.error()) && !suggests(quantity.error())) ? number_at(names, path)
                                                                                             : quantity.error();
}

Result<Probe> Probe::make(std::string_view text, const OperandParser& operand_named) {
    Probe probe;
    probe.text_ = text;
    if (Result<Operand> whole = text.size() <= formula::most_bytes ? operand_named(text) : Error{}) {
        probe.operands_ = {*std::move(whole)};
    } else if (formula::is_name(text)) {
        return whole.error();
    } else {
        probe.formula_ = TRY(parse_formula(text));
    }
    for (const std::string& name : probe.formula_.names()) {
        Result<Operand> operand = operand_named(name);
        if (!operand) return at_name(probe.formula_, probe.operands_.size(), operand.error());
        probe.operands_.push_back(*std::move(operand));
    }
    for (const Operand& operand : probe.operands_) probe.values_.push_back(operand.value);
    return probe;
}

Result<Probe> Probe::parse(const Names& names, std::string_view text) {
    return make(text, [&](std::string_view name) { return Operand::parse(names, name); });
}

Result<Probe> Probe::parse(const Labels& labels, std::string_view text) {
    return make(text, [&](std::string_view name) -> Result<Operand> {
        return Operand{TRY(NamedQuantity::parse(labels, name))};
    });
}

std::string_view Probe::unit() const {
    if (!formula_.empty()) return {};
    return operands_[0].quantity ? operands_[0].quantity->quantity().unit : operands_[0].path.unit();
}

std::string Probe::label() const { return unit().empty() ? text_ : fmt::format("{} ({})", text_, unit()); }

void Probe::add_noise(const Scene& scene) {
    for (std::size_t i = 0; i < operands_.size(); ++i)
        operands_[i].noise = noise_of(scene, formula_.empty() ? text_ : formula_.names()[i]);
}

Status Probe::check_visible(const Scene& scene) const {
    for (const Operand& operand : operands_) TRY(scene::check_visible(scene, operand.path));
    return {};
}

double Probe::operator()(const Frame& frame) {
    const bool is_retuned = frame.tuning != tuning_ && (tuning_ = frame.tuning) != nullptr;
    for (std::size_t i = 0; i < operands_.size(); ++i) {
        Operand& operand = operands_[i];
        if (operand.quantity) {
            values_[i] = operand.noise((*operand.quantity)(frame), frame.frame);
        } else if (is_retuned) {
            const Value value = value_at(tuning_->names(), operand.path);
            values_[i] = value.is_flag() ? value.flag() : value.number(operand.value);
        }
    }
    return formula_.empty() ? values_[0] : formula_(values_);
}

bool Probe::is_approximate(const Frame& frame) {
    return std::ranges::any_of(
        operands_, [&](Operand& operand) { return operand.quantity && operand.quantity->is_approximate(frame); });
}

Result<std::vector<Probe>> parse_probes(const Scene& scene, std::span<const std::string> texts) {
    const std::vector<std::string> own = scene.probes();
    const Names names(scene);
    std::vector<Probe> probes;
    for (const std::string& text : texts.empty() ? std::span<const std::string>(own) : texts)
        probes.push_back(TRY(Probe::parse(names, text)));
    return probes;
}

Result<Condition> Condition::parse(const Names& names, std::string_view text) {
    return parse([&](std::string_view quantity) { return Probe::parse(names, quantity); }, text);
}

Result<Condition> Condition::parse(const ProbeParser& parse_probe, std::string_view text) {
    const std::size_t sign = text.find_last_of("<>");
    const bool or_equal = sign != std::string_view::npos && text.substr(sign + 1).starts_with('=');
    const std::optional<double> level =
        sign != std::string_view::npos ? parse_number(text.substr(sign + (or_equal ? 2 : 1))) : std::nullopt;
    if (Result<Probe> left = level ? parse_probe(trimmed(text.substr(0, sign))) : Error{};
        left && !left->is_formula()) {
        Condition condition(*std::move(left));
        condition.level_ = level;
        condition.below_ = text[sign] == '<';
        condition.or_equal_ = or_equal;
        return condition;
    }
    Probe probe = TRY(parse_probe(text));
    // A count, such as a sensor's, is true while it is not 0.
    if (!probe.unit().empty()) return Error{fmt::format("'{0}' is not a condition, such as {0} < 1", text)};
    return Condition(std::move(probe));
}

std::optional<double> Condition::reached(const Frame& frame) {
    const double value = probe_(frame);
    const std::optional<double> margin = level_ ? value - *level_ : probe_.margin(),
                                before = std::exchange(before_, margin);
    const bool holds =
        level_ ? (below_ ? *margin < 0 : *margin > 0) || (or_equal_ && *margin == 0) : formula::is_true(value);
    if (!holds) return std::nullopt;
    if (!before || !std::isfinite(*before - *margin) || *before == *margin) return 1;
    return std::clamp(*before / (*before - *margin), 0.0, 1.0);
}

}  // namespace wobble::scene
