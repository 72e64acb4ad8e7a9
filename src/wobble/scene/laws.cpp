#include <wobble/scene/laws.hpp>

#include <algorithm>

#include <wobble/scene/body_shape.hpp>

namespace wobble::scene {

std::span<const std::string_view> variables_of(const Item& item) {
    if (item.kind == Kind::joint) return physics::link_variables;
    if (item.has(key::between)) return physics::pair_variables;
    return physics::body_variables;
}

Result<CompiledLaw> compile_law(const Names& names, const Item& item, const std::string& text) {
    // In the order of Reading::What.
    constexpr std::string_view readings[] = {"time", "x", "y", "vx", "vy", "speed", "angle", "spin"};
    CompiledLaw compiled{{TRY(parse_formula(text))}};
    const formula::Formula& formula = compiled.law.formula;
    for (std::size_t i = 0; i < formula.names().size(); ++i) {
        const std::string& name = formula.names()[i];
        if (std::ranges::count(variables_of(item), name) > 0) {
            const auto is_named = [&](const Field& field) { return field.key.text() == name; };
            if (std::ranges::none_of(names.single(Kind::constants).fields, is_named)) continue;
            return at_name(formula, i,
                           {"'" + name + "' is both a constant and a variable of this law; rename the constant"});
        }
        const Result<Operand> operand = Operand::parse(names, name, variables_of(item));
        if (!operand) return at_name(formula, i, operand.error());
        compiled.law.values[name] = operand->value;
        if (!operand->quantity) continue;
        const Quantity& quantity = operand->quantity->quantity();
        const auto* const what = std::ranges::find(readings, quantity.what);
        if (what == std::end(readings) || quantity.subject == Subject::joint) {
            compiled.held.emplace_back(name, *operand->quantity);
            continue;
        }
        const physics::Reading reading{.what = static_cast<physics::Reading::What>(what - readings),
                                       .factor = quantity.unit.starts_with("deg") ? 1 / degree : 1};
        compiled.motions.push_back(
            {name, reading, names.ref(name.substr(0, name.find('.'))), quantity.subject == Subject::point});
    }
    return compiled;
}

}  // namespace wobble::scene
