#include <wobble/formula/formula.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include <wobble/formula/program.hpp>
#include <wobble/geometry/portable_math.hpp>

namespace wobble::formula {
namespace {

using Stack = std::array<double, most_depth>;

double power(double base, double exponent) {
    if (!(base < 0) || exponent != std::floor(exponent)) return portable::pow(base, exponent);
    return portable::pow(-base, exponent) * (std::fmod(exponent, 2) == 0 ? 1 : -1);
}

// `x` points at the first operand.
[[gnu::always_inline]] inline double result_of(Op op, const double* x) {
    // clang-format off
    switch (op) {
        case Op::negate: return -x[0];
        case Op::logical_not: return !is_true(x[0]);
        case Op::sqrt: return std::sqrt(x[0]);
        case Op::abs: return std::abs(x[0]);
        case Op::exp: return portable::exp(x[0]);
        case Op::log: return portable::log(x[0]);
        case Op::sin: return portable::sin(x[0]);
        case Op::cos: return portable::cos(x[0]);
        case Op::tan: return portable::sin(x[0]) / portable::cos(x[0]);
        case Op::sign: return is_true(x[0]) ? std::copysign(1.0, x[0]) : x[0];
        case Op::floor: return std::floor(x[0]);
        case Op::add: return x[0] + x[1];
        case Op::subtract: return x[0] - x[1];
        case Op::multiply: return x[0] * x[1];
        case Op::divide: return x[0] / x[1];
        case Op::power: return power(x[0], x[1]);
        case Op::min: return x[0] < x[1] || std::isnan(x[0]) ? x[0] : x[1];
        case Op::max: return x[0] > x[1] || std::isnan(x[0]) ? x[0] : x[1];
        case Op::atan2: return portable::atan2(x[0], x[1]);
        case Op::logical_and: return is_true(x[0]) && is_true(x[1]);
        case Op::logical_or: return is_true(x[0]) || is_true(x[1]);
        case Op::less: return x[0] < x[1];
        case Op::less_or_equal: return x[0] <= x[1];
        case Op::greater: return x[0] > x[1];
        case Op::greater_or_equal: return x[0] >= x[1];
        case Op::equal: return x[0] == x[1];
        case Op::unequal: return x[0] < x[1] || x[0] > x[1];
        case Op::choose: return is_true(x[0]) ? x[1] : x[2];
        case Op::number: case Op::name: break;
    }
    // clang-format on
    return 0;
}

void run(std::span<const Instruction> instructions, std::span<const double> values, Stack& stack) {
    double* top = stack.data();
    for (const auto [op, name, number] : instructions) {
        top -= operand_count(op);
        *top = op == Op::number ? number : op == Op::name ? values[name] : result_of(op, top);
        ++top;
    }
}

}  // namespace

int column_at(std::string_view text, std::size_t offset) {
    const auto starts_character = [](char c) { return (c & 0xC0) != 0x80; };
    return 1 + static_cast<int>(std::ranges::count_if(text.substr(0, offset), starts_character));
}

std::string_view Formula::text() const { return empty() ? std::string_view() : program_->text; }

std::span<const std::string> Formula::names() const {
    return empty() ? std::span<const std::string>() : program_->names;
}

std::span<const Mention> Formula::mentions() const { return empty() ? std::span<const Mention>() : program_->mentions; }

int Formula::column_of(std::size_t name) const {
    return column_at(text(), std::ranges::find(program_->mentions, name, &Mention::name)->begin);
}

double Formula::operator()(std::span<const double> values) const {
    if (empty()) return 0;
    Stack stack;
    run(program_->instructions, values, stack);
    return stack[0];
}

std::optional<double> Formula::margin(std::span<const double> values) const {
    if (empty() || !is_comparison(program_->instructions.back().op)) return std::nullopt;
    Stack stack;
    run(std::span(program_->instructions).first(program_->instructions.size() - 1), values, stack);
    return stack[0] - stack[1];
}

}  // namespace wobble::formula
