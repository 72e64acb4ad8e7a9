#include <wobble/view/camera.hpp>

namespace wobble::view {
namespace {

double sane_scale(double scale) { return std::clamp(scale, 1e-4, 1e6); }

}  // namespace

double Camera::round_length(float least_pixels) const {
    const double least = least_pixels / scale, power = std::pow(10, std::floor(std::log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

Aabbd Camera::visible() const {
    const Vec2d half = viewport.size().as<double>() / (2 * scale);
    return {centre - half, centre + half};
}

void Camera::pan(Vec2f pixels) { centre -= Vec2d{pixels.x, -pixels.y} / scale; }

void Camera::zoom(double factor, Vec2f pixel) {
    const Vec2d before = to_world(pixel);
    scale = sane_scale(scale * factor);
    centre += before - to_world(pixel);
}

void Camera::fit(const Aabbd& box, double margin) {
    if (box.empty()) return;
    const Vec2d room = viewport.size().as<double>() * (1 - 2 * margin);
    const Vec2d size = max_each(box.size(), {1e-6, 1e-6});
    centre = box.centre();
    scale = sane_scale(std::min(room.x / size.x, room.y / size.y));
}

}  // namespace wobble::view
