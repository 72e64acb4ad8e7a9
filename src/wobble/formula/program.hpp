#pragma once

#include <wobble/formula/formula.hpp>

namespace wobble::formula {

// clang-format off
enum class Op : std::uint8_t {
    number, name,
    // These take one value from the stack,
    negate, logical_not, sqrt, abs, exp, log, sin, cos, tan, sign, floor,
    // these two,
    add, subtract, multiply, divide, power, min, max, atan2, logical_and, logical_or,
    less, less_or_equal, greater, greater_or_equal, equal, unequal,
    // and this three.
    choose,
};
// clang-format on

constexpr int operand_count(Op op) { return op < Op::negate ? 0 : op < Op::add ? 1 : op < Op::choose ? 2 : 3; }
constexpr bool is_comparison(Op op) { return op >= Op::less && op <= Op::unequal; }

struct Instruction {
    Op op = Op::number;
    std::uint32_t name = 0;
    double number = 0;
};

// A formula in postfix order, for a stack of at most `most_depth` values.
struct Program {
    std::string text;
    std::vector<Instruction> instructions;
    std::vector<std::string> names;
    std::vector<Mention> mentions;
};

// From 1, in characters of UTF-8.
int column_at(std::string_view text, std::size_t offset);

}  // namespace wobble::formula
