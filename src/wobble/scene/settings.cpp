#include <wobble/scene/settings.hpp>

#include <algorithm>

#include <wobble/scene/body_shape.hpp>

namespace wobble::scene {
namespace {

// What makes a blob soft where nothing says otherwise. Stiffnesses are for each kg.
constexpr double blob_stiffness = 500, blob_bulk = 500, blob_settle = 5;
constexpr double drawn_blob_shape_stiffness = 300;  // pressure alone would blow any outline round
// A ring of rigid joints would flop like a chain, so a blob of wood or ice gets stiff, heavily damped springs.
constexpr double hard_blob_stiffness = 1e5, hard_blob_settle = 1000;
// Stretched cloth would throw a bag of it back up like a ball, where a real one's filling takes the blow.
constexpr double bag_settle = 200;

double body_mass(const Item& body, double density) {
    if (body.has(key::mass)) return body[key::mass].number();
    double total = 0;
    for (const Value& mass : body[key::masses].list()) total += mass.number();
    if (total > 0) return total;
    const Census counted = census(body);
    if (counted.area > 0) return density * counted.area;
    return body[key::shape].text() == "mesh" ? counted.points : 1;
}

// Springs in a line are softer the more there are, so a predefined material stiffens each to match.
double series_factor(const Item& body) {
    const std::string& shape = body[key::shape].text();
    if (shape == "rope") return given_or_default(body, key::segments).number() / 4;
    if (shape == "blob") return census(body).points / 16;
    return 1;
}

}  // namespace

const Item* predefined_material(std::string_view name) {
    for (const std::span<const Item> list : {predefined_materials(), handbook_materials()})
        if (const auto found = std::ranges::find(list, name, &Item::name); found != list.end()) return &*found;
    return nullptr;
}

std::vector<std::string> predefined_material_names() {
    std::vector<std::string> names;
    for (const std::span<const Item> list : {predefined_materials(), handbook_materials()})
        for (const Item& material : list) names.push_back(material.name);
    return names;
}

bool is_handbook_material(std::string_view name) {
    return std::ranges::count(handbook_materials(), name, &Item::name) > 0;
}

physics::Shape shape_of(const Names& names, const Item& body) {
    return Settings(names, body).is_plate() ? plate_of(body) : shape_of(body);
}

int point_count(const Names& names, const Item& body) {
    return Settings(names, body).is_plate() ? static_cast<int>(plate_of(body).points.size()) : point_count(body);
}

Settings::Settings(const Names& names, const Item& item) : names_(names), item_(item) {
    const std::string& name = item.kind == Kind::material ? item.name : item[key::material].text();
    if (name.empty()) return;
    material_ = names.item(name, Kind::material);
    predefined_ = predefined_material(name);
    if (predefined_ == nullptr || !is_handbook_material(name)) return;
    // Its values are plain, as those of a table in the scene are.
    if (material_ == nullptr) material_ = predefined_;
    predefined_ = nullptr;
}

bool Settings::is_plate() const {
    return item_.kind == Kind::body && can_be_plate(item_) && written(key::young).is_number();
}

double Settings::density() const {
    for (const Item* source : {&item_, material_, predefined_}) {
        if (source != nullptr && source->has(key::density)) return (*source)[key::density].number();
        if (source != nullptr && source->has(key::volume_density))
            return (*source)[key::volume_density].number() * (*this)[key::thickness].number();
    }
    return given_or_default(item_, key::density).number();
}

const Value& Settings::written(Key key) const {
    const Value& own = item_[key];
    return own.empty() && material_ != nullptr ? (*material_)[key] : own;
}

const Value& Settings::stated(Key key) const {
    const Value& value = written(key);
    return value.empty() && predefined_ != nullptr ? (*predefined_)[key] : value;
}

Value Settings::operator[](Key key) const {
    if (key == key::density && item_.kind == Kind::body) return density();
    if (const Value& value = written(key); !value.empty()) return value;
    if (key == key::stiffness || key == key::bulk || key == key::shape_stiffness) return spring_constant(key);
    if (key == key::mass && item_.kind == Kind::body) return mass();
    if (key == key::settle && is_hard_blob()) return hard_blob_settle;
    if (key == key::settle && is_bag()) return bag_settle;
    if (const Value& value = stated(key); !value.empty()) return value;
    if (key == key::settle && item_[key::shape].text() == "blob" && !is_plate()) return blob_settle;
    return given_or_default(item_, key);
}

bool Settings::is_hard_blob() const {
    return predefined_ != nullptr && (*predefined_)[key::stiffness].is_text() && item_[key::shape].text() == "blob" &&
           !is_plate();
}

bool Settings::is_bag() const {
    return predefined_ != nullptr && (*predefined_)[key::slack].flag() && can_be_plate(item_);
}

Value Settings::spring_constant(Key key) const {
    if (is_hard_blob()) return hard_blob_stiffness * mass();
    const bool blob = item_[key::shape].text() == "blob" && !is_plate();
    if (predefined_ != nullptr && (blob || key == key::stiffness || item_.kind == Kind::material)) {
        const Value& for_each_kg = (*predefined_)[key];
        if (!for_each_kg.is_number()) return for_each_kg;
        return for_each_kg.number() * mass() * (key == key::stiffness ? series_factor(item_) : 1);
    }
    if (!blob) return given_or_default(item_, key);
    if (key == key::shape_stiffness) return item_.has(key::points) ? drawn_blob_shape_stiffness * mass() : 0;
    return (key == key::bulk ? blob_bulk : blob_stiffness) * mass();
}

double Settings::mass() const {
    if (mass_) return *mass_;
    if (item_.kind == Kind::body) return *(mass_ = body_mass(item_, density()));
    double inverse = 0;
    for (const Value& end : item_[key::ends].list())
        if (const Item* body = names_.body(named_in(end.text())).item; body != nullptr && !(*body)[key::pinned].flag())
            inverse += 1 / Settings(names_, *body).mass();
    return *(mass_ = inverse > 0 ? 1 / inverse : 1);
}

}  // namespace wobble::scene
