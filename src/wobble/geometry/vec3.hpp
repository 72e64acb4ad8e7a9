#pragma once

#include <algorithm>
#include <cmath>

namespace wobble {

template <class T>
struct Vec3 {
    T x{}, y{}, z{};

    template <class U>
    constexpr Vec3<U> as() const {
        return {static_cast<U>(x), static_cast<U>(y), static_cast<U>(z)};
    }

    friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec3 operator-(Vec3 v) { return {-v.x, -v.y, -v.z}; }
    friend constexpr Vec3 operator*(Vec3 v, T s) { return {v.x * s, v.y * s, v.z * s}; }
    friend constexpr Vec3 operator/(Vec3 v, T s) { return {v.x / s, v.y / s, v.z / s}; }
    friend constexpr bool operator==(Vec3 a, Vec3 b) = default;
};

using Vec3f = Vec3<float>;
using Vec3d = Vec3<double>;

template <class T>
constexpr T dot(Vec3<T> a, Vec3<T> b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
constexpr Vec3<T> cross(Vec3<T> a, Vec3<T> b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
constexpr T length_squared(Vec3<T> v) {
    return dot(v, v);
}

template <class T>
T length(Vec3<T> v) {
    return std::sqrt(dot(v, v));
}

// The unit vector along v, or `fallback` if v has no length.
template <class T>
Vec3<T> normalized(Vec3<T> v, Vec3<T> fallback = {1, 0, 0}) {
    const T size = length(v);
    return size > 0 ? v / size : fallback;
}

template <class T>
constexpr Vec3<T> min_each(Vec3<T> a, Vec3<T> b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

template <class T>
constexpr Vec3<T> max_each(Vec3<T> a, Vec3<T> b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

}  // namespace wobble
