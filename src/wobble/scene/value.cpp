#include <wobble/scene/value.hpp>

namespace wobble::scene {

Value::Value(bool flag) : data_(flag) {}
Value::Value(double number) : data_(number) {}
Value::Value(int number) : data_(static_cast<double>(number)) {}
Value::Value(std::string text) : data_(std::move(text)) {}
Value::Value(const char* text) : data_(std::string(text)) {}
Value::Value(Vec2d vector) : Value(List{vector.x, vector.y}) {}
Value::Value(List list) : data_(std::make_shared<const List>(std::move(list))) {}

bool Value::is_vector() const { return list().size() == 2 && list()[0].is_number() && list()[1].is_number(); }

bool Value::flag(bool otherwise) const { return is_flag() ? std::get<bool>(data_) : otherwise; }
double Value::number(double otherwise) const { return is_number() ? std::get<double>(data_) : otherwise; }

int Value::integer(int otherwise) const {
    return is_number() && std::abs(number()) <= 2e9 ? static_cast<int>(number()) : otherwise;
}

Vec2d Value::vector(Vec2d otherwise) const {
    return is_vector() ? Vec2d{list()[0].number(), list()[1].number()} : otherwise;
}

const std::string& Value::text() const {
    static const std::string none;
    return is_text() ? std::get<std::string>(data_) : none;
}

const Value::List& Value::list() const {
    static const List none;
    return is_list() ? *std::get<SharedList>(data_) : none;
}

std::vector<Vec2d> Value::points() const {
    std::vector<Vec2d> points;
    points.reserve(list().size());
    for (const Value& point : list()) points.push_back(point.vector());
    return points;
}

std::vector<std::string> Value::texts() const {
    std::vector<std::string> texts;
    for (const Value& text : list()) texts.push_back(text.text());
    return texts;
}

bool Value::operator==(const Value& other) const {
    return data_ == other.data_ || (is_list() && other.is_list() && list() == other.list());
}

}  // namespace wobble::scene
