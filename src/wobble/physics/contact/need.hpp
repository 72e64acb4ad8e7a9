#pragma once

#include <wobble/geometry/aabb.hpp>
#include <wobble/physics/solver/laws.hpp>

// The room that a body needs in the broad phase. R is a double, or as many floats as a kernel works on.
namespace wobble::physics {

// In feature sizes: the least gap within which a relaxed island keeps contacts.
inline constexpr float relaxed_margin = 0.035F;

// How the boxes that some bodies have suit their needs. Each is a count of bodies.
template <class R>
struct Fit {
    R escaped{};  // its box no longer holds it
    R loose{};    // its box is far too large
    R fast{};     // it would soon leave any box that did not follow its course

    [[gnu::always_inline]] void operator+=(const Fit& other) {
        escaped += other.escaped, loose += other.loose, fast += other.fast;
    }
};

// All that a body may touch before the next look; and what its box is given besides, so that it lasts longer.
template <class R>
struct Need {
    static constexpr float looks_ahead = 7;

    Aabb<R> box;
    R room{};        // m all round
    Vec2<R> course;  // m that it may go in so many looks

    // In a relaxed island. `travel`: m that it goes before the next look. `margin`: m for all else that may happen.
    [[gnu::always_inline]] static Need moving(const Aabb<R>& now, Vec2<R> travel, R margin, R feature_size) {
        const auto limited = [most = feature_size * 4](R way) __attribute__((always_inline)) {
            return law::larger(-most, law::smaller(way * looks_ahead, most));
        };
        return {widened(now, travel, margin), feature_size * 0.08F, {limited(travel.x), limited(travel.y)}};
    }

    [[gnu::always_inline]] Fit<R> fit(const Aabb<R>& given) const {
        const Vec2<R> below = box.low - given.low, above = given.high - box.high;
        const R least = law::smaller(law::smaller(below.x, below.y), law::smaller(above.x, above.y));
        const R spare = (below.x + below.y) + (above.x + above.y), one = R{} + 1;
        const R far = law::larger(course.x, -course.x) + law::larger(course.y, -course.y);
        return {least >= 0 ? R{} : one, spare > room * 8 + far ? one : R{}, far > room * looks_ahead ? one : R{}};
    }

    [[gnu::always_inline]] Aabb<R> new_box(bool follows_course) const {
        return widened(box, follows_course ? course : Vec2<R>{}, room);
    }

private:
    [[gnu::always_inline]] static Aabb<R> widened(const Aabb<R>& from, Vec2<R> way, R margin) {
        return {from.low + Vec2<R>{law::smaller(way.x, R{}) - margin, law::smaller(way.y, R{}) - margin},
                from.high + Vec2<R>{law::larger(way.x, R{}) + margin, law::larger(way.y, R{}) + margin}};
    }
};

}  // namespace wobble::physics
