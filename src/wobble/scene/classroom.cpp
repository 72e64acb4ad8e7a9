#include <wobble/scene/classroom.hpp>

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/geometry/random.hpp>
#include <wobble/scene/check.hpp>

namespace wobble::scene {
namespace {

bool is_class_key(const Field& field) { return field.key.text().starts_with("class."); }

std::uint64_t seed_of(std::string_view student, std::string_view what) {
    std::string name = lower_case(student);
    std::erase(name, ' ');
    return static_cast<std::uint64_t>(id_of(name + '\n' + std::string(what)));
}

}  // namespace

bool awaits_student(const Scene& scene) {
    return student_of(scene).empty() && std::ranges::any_of(scene.single(Kind::scene).fields, is_class_key);
}

Result<Scene> dealt(Scene scene, std::string_view student) {
    student = trimmed(student);
    if (student.empty()) return Error{"give the student's name"};
    if (!student_of(scene).empty())
        return seed_of(student, "") == seed_of(student_of(scene), "")
                   ? Result<Scene>(scene)
                   : Error{fmt::format("this copy has been dealt to {} already", student_of(scene))};
    const Item top = scene.single(Kind::scene);
    for (const std::string& path : top[key::class_unknowns].texts()) {
        const double spread = value_of(scene, top, key::class_spread).number(),
                     written = TRY(value_at(scene, path)).number();
        TRY(prefixed(
            "cannot deal " + path + ": ",
            set(scene, path, to_figures(written * (1 + Random(seed_of(student, path)).range(-spread, spread)), 4))));
    }
    TRY(set(scene, "scene.class.student", std::string(student)));
    return scene;
}

std::vector<std::string> guarded_paths(const Scene& scene) {
    std::vector<std::string> paths;
    for (const Key key : std::array<Key, 3>{key::class_unknowns, key::class_hidden, key::class_locked})
        std::ranges::copy(scene.single(Kind::scene)[key].texts(), std::back_inserter(paths));
    return paths;
}

Guard guard_of(const Scene& scene, const std::string& item, Key key) {
    if (student_of(scene).empty()) return Guard::none;
    const auto lists = [&](Key list) {
        return std::ranges::any_of(scene.single(Kind::scene)[list].list(), [&](const Value& text) {
            const std::optional<Path> path = Path::parse(text.text());
            return path && path->name == item && path->key == key;
        });
    };
    if (lists(key::class_unknowns) || lists(key::class_hidden) || (item == "scene" && is_class_key({key})))
        return Guard::hidden;
    return lists(key::class_locked) ? Guard::locked : Guard::none;
}

Status check_visible(const Scene& scene, const Path& path) {
    if (guard_of(scene, path.name, path.key) != Guard::hidden) return {};
    return Error{fmt::format("{}.{} is hidden for this class", path.name, path.key.text())};
}

bool hides_anything(const Scene& scene) {
    const Item& top = scene.single(Kind::scene);
    return !student_of(scene).empty() && (top.has(key::class_unknowns) || top.has(key::class_hidden));
}

Status check_locks(const Scene& before, const Scene& after) {
    if (student_of(before).empty()) return {};
    for (const std::string& path : guarded_paths(before)) {
        const Result<Value> was = value_at(before, path), is = value_at(after, path);
        if (was && (!is || *was != *is)) return Error{path + " is locked for this class"};
    }
    for (const Field& field : before.single(Kind::scene).fields)
        if (is_class_key(field) && after.single(Kind::scene)[field.key] != field.value)
            return Error{"that is locked for this class"};
    return {};
}

Status check_class(const Scene& scene) {
    const Item& top = scene.single(Kind::scene);
    if (top[key::class_noisy].list().size() != top[key::class_noise].list().size())
        return fault(top, top.has(key::class_noise) ? key::class_noise : key::class_noisy,
                     "`noise` needs one number for each quantity in `noisy`");
    for (const std::string& path : top[key::class_unknowns].texts())
        if (const Value value = TRY(value_at(scene, path)); value.number() == 0)
            return fault(
                top, key::class_unknowns,
                fmt::format("an unknown is dealt about its written value, and {} is {}", path, to_text(value)));
    return {};
}

double Noise::draw(double reading, std::int64_t frame) const {
    return Random(Random(seed + static_cast<std::uint64_t>(frame)).bits() ^ std::bit_cast<std::uint64_t>(reading))
        .normal();
}

Noise noise_of(const Scene& scene, std::string_view quantity) {
    const Item& top = scene.single(Kind::scene);
    const Value::List &noisy = top[key::class_noisy].list(), &deviations = top[key::class_noise].list();
    for (std::size_t i = 0; i < std::min(noisy.size(), deviations.size()) && !student_of(scene).empty(); ++i)
        if (noisy[i].text() == quantity) return {deviations[i].number(), seed_of(student_of(scene), quantity)};
    return {};
}

}  // namespace wobble::scene
