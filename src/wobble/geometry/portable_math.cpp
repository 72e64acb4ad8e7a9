#include <wobble/geometry/portable_math.hpp>

#include <cmath>
#include <limits>
#include <numbers>

// Each function reduces its argument to a small range and sums a Taylor series there. The library calls that remain
// (floor, fmod, frexp, ldexp, copysign) are exact, so they cannot differ between processors.
namespace wobble::portable {
namespace {

constexpr double pi = std::numbers::pi;
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

// A constant as a head with few digits, whose product with a whole number is exact, and the tail that remains.
struct Split {
    double head, tail;

    double taken_from(double x, double times) const { return (x - times * head) - times * tail; }
};
constexpr Split half_pi{0x1.921fb5p+0, 0x1.110b4611a6263p-26};
constexpr Split log_two{0x1.62e42feep-1, 0x1.a39ef35793c76p-33};

double nearest_whole(double x) { return std::floor(x + 0.5); }

// 1 - s / (n (n - 1)) (1 - ...) from n = last downwards: cos x for an even `last` and sin x / x for an odd one.
template <int last>
double circular_series(double square) {
    double sum = 1;
    for (int n = last; n >= 2; n -= 2) sum = 1 - square * (1.0 / (n * (n - 1))) * sum;
    return sum;
}

// x (1 + s / 3 + s^2 / 5 + ...): atanh x for s = x^2 and atan x for s = -x^2. For |x| up to 0.2.
double odd_series(double x, double s) {
    double sum = 0;
    for (int n = 25; n >= 3; n -= 2) sum = s * (1.0 / n + sum);
    return x + x * sum;
}

// For t in [0, 1]. Halves the angle twice, by tan(a / 2) = tan a / (1 + sec a).
double atan_of_fraction(double t) {
    for (int halving = 0; halving < 2; ++halving) t /= 1 + std::sqrt(1 + t * t);
    return 4 * odd_series(t, -t * t);
}

}  // namespace

Vec2d direction(double radians) {
    if (!std::isfinite(radians)) return {not_a_number, not_a_number};
    if (std::abs(radians) > 1e8) radians = std::fmod(radians, 2 * pi);
    const double quarters = nearest_whole(radians * (2 / pi));
    const double x = half_pi.taken_from(radians, quarters);
    const Vec2d near_x_axis{circular_series<18>(x * x), x * circular_series<17>(x * x)};
    const int turns = static_cast<int>(quarters);
    const Vec2d turned = turns & 1 ? perp(near_x_axis) : near_x_axis;
    return turns & 2 ? -turned : turned;
}

double sin(double radians) { return direction(radians).y; }

double cos(double radians) { return direction(radians).x; }

double atan2(double y, double x) {
    if (std::isnan(x) || std::isnan(y)) return not_a_number;
    const double rise = std::abs(y), run = std::abs(x);
    double angle = 0;
    if (rise < run) {
        angle = atan_of_fraction(rise / run);
    } else if (rise > run) {
        angle = pi / 2 - atan_of_fraction(run / rise);
    } else if (rise > 0) {
        angle = pi / 4;
    }
    return std::copysign(std::signbit(x) ? pi - angle : angle, y);
}

double exp(double x) {
    if (std::isnan(x)) return x;
    if (x > 710) return infinity;
    if (x < -746) return 0;
    const double doublings = nearest_whole(x * std::numbers::log2e);
    const double rest = log_two.taken_from(x, doublings);
    double sum = 1;
    for (int n = 14; n >= 1; --n) sum = 1 + rest * (1.0 / n) * sum;
    return std::ldexp(sum, static_cast<int>(doublings));
}

double log(double x) {
    if (x == 0) return -infinity;
    if (!(x > 0)) return not_a_number;
    if (x == infinity) return x;
    int doublings = 0;
    double rest = std::frexp(x, &doublings);
    if (rest < std::numbers::sqrt2 / 2) {
        rest *= 2;
        --doublings;
    }
    const double t = (rest - 1) / (rest + 1);  // log r = 2 atanh t
    return doublings * log_two.head + (2 * odd_series(t, t * t) + doublings * log_two.tail);
}

double pow(double base, double exponent) {
    if (base == 1) return 1;
    const double times = std::abs(exponent);
    if (times > 16 || times != std::floor(times)) return exp(exponent * log(base));
    double product = 1;  // small whole powers come out exact where they can
    for (int i = 0; i < times; ++i) product *= base;
    return exponent < 0 ? 1 / product : product;
}

}  // namespace wobble::portable
