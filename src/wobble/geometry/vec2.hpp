#pragma once

#include <algorithm>
#include <cmath>
#include <type_traits>

namespace wobble {

template <class T>
struct Vec2 {
    T x{}, y{};

    template <class U>
    constexpr Vec2<U> as() const {
        return {static_cast<U>(x), static_cast<U>(y)};
    }

    constexpr Vec2& operator+=(Vec2 v) { return *this = *this + v; }
    constexpr Vec2& operator-=(Vec2 v) { return *this = *this - v; }
    constexpr Vec2& operator*=(T s) { return *this = *this * s; }
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
    friend constexpr Vec2 operator*(Vec2 v, T s) { return {v.x * s, v.y * s}; }
    friend constexpr Vec2 operator*(T s, Vec2 v) { return v * s; }
    friend constexpr Vec2 operator/(Vec2 v, T s) { return {v.x / s, v.y / s}; }
    friend constexpr bool operator==(Vec2 a, Vec2 b) = default;
};

using Vec2f = Vec2<float>;
using Vec2d = Vec2<double>;

template <class T>
constexpr T dot(Vec2<T> a, Vec2<T> b) {
    return a.x * b.x + a.y * b.y;
}

// Positive when b points to the left of a.
template <class T>
constexpr T cross(Vec2<T> a, Vec2<T> b) {
    return a.x * b.y - a.y * b.x;
}

// A quarter turn counter-clockwise. The outward normal of a counter-clockwise edge is -perp(edge).
template <class T>
constexpr Vec2<T> perp(Vec2<T> v) {
    return {-v.y, v.x};
}

template <class T>
constexpr T length_squared(Vec2<T> v) {
    return dot(v, v);
}

template <class T>
T length(Vec2<T> v) {
    return std::sqrt(dot(v, v));
}

template <class T>
T distance(Vec2<T> a, Vec2<T> b) {
    return length(b - a);
}

// The unit vector along v, or `fallback` if v has no length.
template <class T>
Vec2<T> normalized(Vec2<T> v, Vec2<T> fallback = {1, 0}) {
    const T size = length(v);
    return size > 0 ? v / size : fallback;
}

template <class T>
constexpr Vec2<T> lerp(Vec2<T> a, Vec2<T> b, std::type_identity_t<T> t) {
    return a + (b - a) * t;
}

// Turns v by the angle whose cosine and sine are `turn`.
template <class T>
constexpr Vec2<T> rotated(Vec2<T> v, Vec2<T> turn) {
    return {v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

// The side-of-edge test: twice the signed area of a, b, p, which is positive when p is to the left of a -> b.
template <class T>
constexpr T side_of_edge(Vec2<T> a, Vec2<T> b, Vec2<T> p) {
    return cross(b - a, p - a);
}

template <class T>
constexpr Vec2<T> min_each(Vec2<T> a, Vec2<T> b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y)};
}

template <class T>
constexpr Vec2<T> max_each(Vec2<T> a, Vec2<T> b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y)};
}

}  // namespace wobble
