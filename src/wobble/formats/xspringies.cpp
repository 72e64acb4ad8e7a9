#include <wobble/formats/xspringies.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <numbers>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/geometry/portable_math.hpp>

namespace wobble::formats {
namespace {

using scene::Item;
using scene::Kind;

constexpr double metre = 100, second = 10;  // in the file's pixels and time units
constexpr Vec2d default_window{640, 548}, largest_window{2560, 1600};
constexpr std::size_t most_lines = 200'000;

struct Record {
    std::array<double, 7> n{};
    int line = 0;
};

struct Records {
    std::map<double, Record> masses;  // by id
    std::vector<Record> springs;
    std::array<Record, 5> forces;
    Record walls{{1, 1, 1, 1}}, centre{{-1}}, viscosity, stickiness;
};

// Twelve digits, so that a change of units leaves no tail such as 30.000000000000004.
double tidy(double number) { return parse_number(fmt::format("{:.12g}", number + 0.0)).value_or(0); }
Vec2d tidy(Vec2d v) { return {tidy(v.x), tidy(v.y)}; }

std::string_view take_word(std::string_view& line) {
    line = trimmed(line);
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    line.remove_prefix(word.size());
    return word;
}

// How many numbers follow a keyword at least; 0 for the editor's own settings, and -1 for an unknown one.
int numbers_after(const std::string& keyword) {
    static const std::map<std::string, int> counts{{"mass", 7}, {"spng", 6}, {"frce", 2}, {"wall", 4}, {"cent", 1},
                                                   {"visc", 1}, {"stck", 1}, {"cmas", 0}, {"elas", 0}, {"kspr", 0},
                                                   {"kdmp", 0}, {"fixm", 0}, {"shws", 0}, {"step", 0}, {"prec", 0},
                                                   {"adpt", 0}, {"gsnp", 0}};
    const auto found = counts.find(keyword);
    return found == counts.end() ? -1 : found->second;
}

class Importer {
public:
    explicit Importer(std::string file) : file_(std::move(file)) {}

    Result<LoadedScene> read(std::string_view text) {
        if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
        if (!trimmed(text).starts_with("#1.0")) return fault("not an XSpringies file: it must start with #1.0", 1);
        const char line_end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
        if (static_cast<std::size_t>(std::ranges::count(text, line_end)) > most_lines)
            return fault(fmt::format("more than the limit of {} lines", most_lines), 0);
        for (int line = 1; !text.empty(); ++line) {
            const std::size_t end = std::min(text.find(line_end), text.size() - 1);
            TRY(read_line(text.substr(0, end + 1), line));
            text.remove_prefix(end + 1);
        }
        if (records_.masses.empty()) return fault("there are no masses", 0);
        fit_window();
        add_world();
        add_masses();
        add_springs();
        scene::Scene scene = TRY(std::move(draft_).complete(file_));
        return LoadedScene{std::move(scene), std::move(warnings_)};
    }

private:
    Error fault(std::string cause, int line) const { return {std::move(cause), file_, line}; }
    void warn(std::string what, int line) {
        if (warnings_.size() < 20) warnings_.push_back(fault(std::move(what), line).message());
    }
    bool is_on(int force) const { return records_.forces[force].n[1] != 0; }
    static std::string mass_name(double id) { return fmt::format("m{}", id + 0.0); }
    static double kilograms(const Record& mass) { return mass.n[5] == 0 ? 1 : std::abs(mass.n[5]); }
    static double radius(const Record& mass) {
        constexpr double nail = 4;
        return mass.n[5] < 0 ? nail : std::clamp(std::floor(2 * portable::log(4 * kilograms(mass) + 1)), 1.0, 64.0);
    }

    Status read_line(std::string_view rest, int line) {
        const std::string keyword = lower_case(take_word(rest).substr(0, 20));
        if (keyword.empty() || keyword[0] == '#') return {};
        int needed = numbers_after(keyword);
        if (needed < 0) warn(fmt::format("the unknown keyword '{}' is skipped", keyword), line);
        if (needed <= 0) return {};
        Record record{{}, line};
        for (int i = 0; i < needed; ++i) {
            const std::string_view word = take_word(rest);
            if (word.empty()) return fault(fmt::format("'{}' needs {} numbers, but has {}", keyword, needed, i), line);
            const std::optional<double> number = parse_number(word);
            if (!number || !std::isfinite(*number)) {
                const bool comma = word.find(',') != std::string_view::npos;
                return fault(fmt::format("'{:.30}' is not a number{}", word, comma ? "; use a decimal point" : ""),
                             line);
            }
            record.n[i] = *number;
            if (keyword == "frce" && i == 1 && *number != 0 && (record.n[0] == 0 || record.n[0] == 2)) needed = 4;
        }
        return keep(keyword, record);
    }

    Status keep(const std::string& keyword, const Record& record) {
        const double id = record.n[0];
        const bool has_id = keyword == "mass" || keyword == "frce";
        if (has_id && (id != std::floor(id) || std::abs(id) > 1e9))
            return fault("an id must be a whole number", record.line);
        if (keyword == "mass" && !records_.masses.emplace(id, record).second)
            return fault(fmt::format("mass {} is already on line {}", id, records_.masses[id].line), record.line);
        if (keyword == "spng") records_.springs.push_back(record);
        if (keyword == "wall") records_.walls = record;
        if (keyword == "cent") records_.centre = record;
        if (keyword == "visc") records_.viscosity = record;
        if (keyword == "stck") records_.stickiness = record;
        if (keyword == "frce" && id >= 0 && id < 5) {
            records_.forces[static_cast<int>(id)] = record;
        } else if (keyword == "frce" && record.n[1] != 0) {
            warn(fmt::format("the unknown force {} is left out", id), record.line);
        }
        return {};
    }

    // The file does not say how large its window was. A mass that no screen could show has escaped from it.
    void fit_window() {
        for (const auto& [id, mass] : records_.masses) {
            const Vec2d at{mass.n[1], mass.n[2]};
            if (at.x < 0 || at.y < 0 || at.x > largest_window.x || at.y > largest_window.y) continue;
            if (at.x > default_window.x) window_.x = std::max(window_.x, std::ceil(at.x) + radius(mass));
            if (at.y > default_window.y) window_.y = std::max(window_.y, std::ceil(at.y) + radius(mass));
        }
    }

    void add_world() {
        draft_.ensure(Kind::view).set(key::at, window_ / (2 * metre)).set(key::height, tidy(1.1 * window_.y / metre));
        Item& world = draft_.ensure(Kind::world);
        const Record &gravity = records_.forces[0], &walls = records_.walls;
        const Vec2d turn = portable::direction(gravity.n[3] * std::numbers::pi / 180);
        const auto part = [&](double share) {
            return std::abs(share) < 1e-14 ? 0 : tidy(share * gravity.n[2] * second * second / metre);
        };
        world.set(key::gravity, is_on(0) ? Vec2d{part(turn.y), part(-turn.x)} : Vec2d{});
        if (is_on(4)) world.set(key::mean_bounce, true);
        if (walls.n[0] != 0) world.set(key::walls_top, window_.y / metre);
        if (walls.n[1] != 0) world.set(key::walls_left, 0);
        if (walls.n[2] != 0) world.set(key::walls_right, window_.x / metre);
        if (walls.n[3] != 0) world.set(key::walls_bottom, 0);
        if (records_.viscosity.n[0] > 0) world.set(key::drag, tidy(records_.viscosity.n[0] * second));
        if (is_on(2)) add_central_force(world);

        if (records_.viscosity.n[0] < 0) warn("negative viscosity is left out", records_.viscosity.line);
        if (is_on(1)) warn("the pull on the centre of mass (force 1) is left out", records_.forces[1].line);
        if (is_on(3)) warn("the repulsion from the walls (force 3) is left out", records_.forces[3].line);
        if (records_.stickiness.n[0] != 0) warn("the stickiness of the walls is left out", records_.stickiness.line);
    }

    void add_central_force(Item& world) {
        const double strength = records_.forces[2].n[2], exponent = records_.forces[2].n[3];
        world.set(key::central_strength, tidy(strength * second * second / portable::pow(metre, exponent + 1)));
        world.set(key::central_exponent, exponent);
        const auto centre = records_.masses.find(records_.centre.n[0]);
        if (centre != records_.masses.end()) {
            world.set(key::central_body, mass_name(centre->first))
                .set(key::central_core, radius(centre->second) / metre);
        } else {
            world.set(key::central_at, window_ / (2 * metre));
        }
    }

    // There a wall scales the speed along it by the elasticity e, as it does the speed into it. Coulomb's friction does
    // just that to a mass that arrives at 45°, if it is (1 - e) / (1 + e).
    double wall_friction(const Record& mass) {
        const double elasticity = std::clamp(mass.n[6], 0.0, 1.0);
        const bool has_walls = std::ranges::any_of(records_.walls.n, [](double solid) { return solid != 0; });
        if (!has_walls || mass.n[5] < 0 || elasticity == 1) return 0;
        if (!std::exchange(told_of_walls_, true))
            warn(std::string("in XSpringies a wall's elasticity also scales the speed along it; here that is friction, "
                             "which is the same only at 45°") +
                     (is_on(4) ? ", and which also acts between masses" : ""),
                 mass.line);
        return to_figures((1 - elasticity) / (1 + elasticity), 4);
    }

    void add_masses() {
        const auto& solid = records_.walls.n;
        for (const auto& [id, mass] : records_.masses) {
            const Vec2d at{mass.n[1], mass.n[2]}, velocity{mass.n[3], mass.n[4]};
            Item& body = draft_.add({Kind::body, mass_name(id), {}, mass.line});
            body.set(key::shape, "point").set(key::at, tidy(at / metre)).set(key::mass, kilograms(mass));
            body.set(key::radius, radius(mass) / metre)
                .set(key::bounce, std::clamp(mass.n[6], 0.0, 1.0))
                .set(key::color, "#5ab4ff");
            if (mass.n[6] > 1) warn("a bounce above 1 is taken as 1", mass.line);
            if (mass.n[5] < 0) {
                body.set(key::pinned, true);
            } else if (velocity != Vec2d{}) {
                body.set(key::velocity, tidy(velocity * second / metre));
            }
            // XSpringies' walls stop only what comes from inside, but Wobble's are solid all the way through.
            const bool escaped = (solid[0] != 0 && at.y > window_.y) || (solid[1] != 0 && at.x < 0) ||
                                 (solid[2] != 0 && at.x > window_.x) || (solid[3] != 0 && at.y < 0);
            if (escaped || !is_on(4)) body.set(key::collides, escaped ? scene::Value(false) : "scenery");
            body.set(key::friction, escaped ? 0 : wall_friction(mass));
        }
    }

    void add_springs() {
        int count = 0;
        for (const Record& spring : records_.springs) {
            const auto [id, a, b, stiffness, damping, length, unused] = spring.n;
            if (a == b || !records_.masses.contains(a) || !records_.masses.contains(b)) {
                warn(fmt::format("spring {} does not join two masses, and is skipped", id), spring.line);
                continue;
            }
            if (std::min({stiffness, damping, length}) < 0)
                warn("a spring's negative constant is taken as 0", spring.line);
            Item& joint = draft_.add({Kind::joint, fmt::format("s{}", ++count), {}, spring.line});
            joint.set(key::ends, scene::Value::List{mass_name(a), mass_name(b)})
                .set(key::length, tidy(std::max(length, 0.0) / metre));
            joint.set(key::stiffness, tidy(std::max(stiffness, 0.0) * second * second));
            if (damping > 0) joint.set(key::damping, tidy(damping * second));
            if (is_on(4)) joint.set(key::collides, true);
        }
    }

    Records records_;
    Vec2d window_ = default_window;
    bool told_of_walls_ = false;
    std::string file_;
    scene::Draft draft_;
    std::vector<std::string> warnings_;
};

}  // namespace

Result<LoadedScene> read_xspringies(std::string_view text, const std::string& file) {
    return Importer(file).read(text);
}

}  // namespace wobble::formats
