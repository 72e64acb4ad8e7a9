#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <wobble/base/result.hpp>
#include <wobble/geometry/vec2.hpp>

namespace wobble::scene {

// What a key holds: nothing, a flag, a number, text or a list. A vector is a list of two numbers.
class Value {
public:
    using List = std::vector<Value>;

    Value() = default;
    Value(bool flag);
    Value(double number);
    Value(int number);
    Value(std::string text);
    Value(const char* text);
    Value(Vec2d vector);
    Value(List list);
    // From a vector of anything above: points, indices, names.
    template <class T>
    Value(const std::vector<T>& items) : Value(List(items.begin(), items.end())) {}

    bool empty() const { return data_.index() == 0; }
    bool is_flag() const { return std::holds_alternative<bool>(data_); }
    bool is_number() const { return std::holds_alternative<double>(data_); }
    bool is_text() const { return std::holds_alternative<std::string>(data_); }
    bool is_list() const { return std::holds_alternative<SharedList>(data_); }
    bool is_vector() const;

    // Each gives its argument, or an empty result, when the value is of another type.
    bool flag(bool otherwise = false) const;
    double number(double otherwise = 0) const;
    int integer(int otherwise = 0) const;
    Vec2d vector(Vec2d otherwise = {}) const;
    const std::string& text() const;
    const List& list() const;
    std::vector<Vec2d> points() const;
    std::vector<std::string> texts() const;

    bool operator==(const Value& other) const;

private:
    using SharedList = std::shared_ptr<const List>;  // so that an edit to a large mesh does not copy its points
    std::variant<std::monostate, bool, double, std::string, SharedList> data_;
};

// As TOML, on one line, with the fewest digits that read back exactly. Nothing is "none".
std::string to_text(const Value& value);

// Reads what to_text() writes, and what people type: a bare word is text, and "1,2" is a list.
Result<Value> parse_value(std::string_view text);

}  // namespace wobble::scene
