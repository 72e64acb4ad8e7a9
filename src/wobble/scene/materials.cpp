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

// `young` is in Pa, and `density` in kg/m³.
Item solid(const char* name, double young, double poisson, double density, double settle, double friction) {
    return Item{Kind::material, name}
        .set(key::young, young)
        .set(key::poisson, poisson)
        .set(key::volume_density, density)
        .set(key::settle, settle)
        .set(key::friction, friction);
}

}  // namespace

// Woods are along the grain, and break at their modulus of rupture. `settle` and `bounce` are chosen, not measured.
std::span<const Item> handbook_materials() {
    static const std::vector<Item> materials{
        solid("gelatine", 5e4, 0.49, 1030, 3, 0.6).set(key::break_strain, 1),
        solid("foam", 3e4, 0.3, 30, 10, 0.9),
        solid("silicone", 1e6, 0.49, 1150, 3, 1),
        solid("cork", 2e7, 0, 180, 5, 0.6).set(key::yield_strain, 0.05),
        solid("polyethylene", 8e8, 0.42, 950, 2, 0.2).set(key::yield_strain, 0.03),
        solid("acrylic", 3.2e9, 0.37, 1190, 1, 0.4).set(key::break_strain, 0.022),
        solid("balsa", 3.4e9, 0.3, 160, 1, 0.5).set(key::break_strain, 0.0064),
        solid("pine", 8.5e9, 0.33, 400, 1, 0.5).set(key::break_strain, 0.007),
        solid("oak", 1.23e10, 0.37, 750, 1, 0.5).set(key::break_strain, 0.0085),
        solid("aluminium", 6.9e10, 0.33, 2700, 0.2, 0.5).set(key::yield_strain, 0.004).set(key::bounce, 0.6),
        solid("glass", 7e10, 0.22, 2500, 0.2, 0.4).set(key::break_strain, 0.0007).set(key::bounce, 0.9),
        solid("steel", 2e11, 0.3, 7850, 0.2, 0.5).set(key::yield_strain, 0.00125).set(key::bounce, 0.97),
    };
    return materials;
}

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
