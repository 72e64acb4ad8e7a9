#include <wobble/scene/parameters.hpp>

namespace wobble::scene {
namespace {

// Stiffnesses are in N/m for each kg. `bulk` and `shape` serve only blobs, whose ring has no braces.
Item material(const char* name, Value stiffness, double bulk, double shape, double settle, double friction,
              double bounce) {
    return Item{Kind::material, name}
        .set(key::stiffness, std::move(stiffness))
        .set(key::bulk, bulk)
        .set(key::shape_stiffness, shape)
        .set(key::settle, settle)
        .set(key::friction, friction)
        .set(key::bounce, bounce);
}

}  // namespace

std::span<const Item> predefined_materials() {
    static const std::vector<Item> materials{
        material("jelly", 250, 800, 200, 3, 0.6, 0.1),
        material("rubber", 4000, 8000, 5000, 3, 0.9, 0.85),
        material("balloon", 600, 5000, 1000, 2.5, 0.7, 0.75).set(key::density, 0.1),
        material("cloth", 2000, 100, 0, 3, 0.7, 0).set(key::slack, true).set(key::density, 0.3),
        material("clay", 1500, 4000, 0, 60, 1, 0).set(key::yield_strain, 0.012).set(key::density, 2),
        material("wood", "rigid", 0, 0, 0, 0.5, 0.2).set(key::density, 1.5),
        material("ice", "rigid", 0, 0, 0, 0.002, 0.05).set(key::density, 1.5),
    };
    return materials;
}

}  // namespace wobble::scene
