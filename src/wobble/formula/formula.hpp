#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// Arithmetic in named values, such as "-k * x^3". It gives the same bits on every machine.
namespace wobble::formula {

inline constexpr std::size_t most_bytes = 4000;
inline constexpr int most_depth = 64;  // of brackets, and of operations that wait for their other side

struct Mistake {
    int column = 1;  // in characters, from 1
    std::string cause;
    std::string unknown_function;  // if that is the cause
};

// Where a name stands in the text, in bytes, with any backticks round it.
struct Mention {
    std::size_t name = 0;  // into names()
    std::size_t begin = 0, end = 0;
};

struct Program;

// Copies share what was parsed.
class Formula {
public:
    static std::variant<Formula, Mistake> parse(std::string_view text);

    bool empty() const { return program_ == nullptr; }  // it was not made by parse()
    std::string_view text() const;
    std::span<const std::string> names() const;  // each once, in the order of their first mentions
    std::span<const Mention> mentions() const;
    int column_of(std::size_t name) const;  // of its first mention

    // `values` are as names(). True is 1 and false is 0. What has no value, such as sqrt(-1), is NaN, and is not true.
    double operator()(std::span<const double> values) const;
    // If the whole is a comparison: its left side less its right.
    std::optional<double> margin(std::span<const double> values) const;

    bool operator==(const Formula& other) const { return text() == other.text(); }

private:
    std::shared_ptr<const Program> program_;
};

inline bool is_true(double value) { return value < 0 || value > 0; }

std::vector<std::string> function_names();
// Whether a formula reads this as one name of the user's, and not as `pi`, `and` or several words.
bool is_name(std::string_view text);
// The name as a formula must spell it: in backticks, unless is_name().
std::string spelled(std::string_view name);

}  // namespace wobble::formula
