#include <wobble/chase/backdrop.hpp>

#include <algorithm>

#include <wobble/base/bundled.hpp>
#include <wobble/chase/actors.hpp>
#include <wobble/formats/scene_file.hpp>
#include <wobble/view/scene_view.hpp>

namespace wobble::chase {
namespace {

constexpr const char* scene_file = "scenes/toys/jelly-letters.toml";
constexpr int frames_between_letters = 4, frames_between_hops = 50, frames_between_ripples = 260;

}  // namespace

Backdrop::Backdrop()
    : session_(*formats::read_toml(bundled_file(scene_file).value(), scene_file)),
      before_(session_.frame()),
      last_(before_) {
    for (const physics::BodyInfo& body : last_.topology->bodies)
        (has_pins(last_, body) ? letters_ : loose_).push_back(body.id);
}

void Backdrop::advance(double seconds) {
    const double frame_time = 1 / session_.scene().rate();
    for (owed_ += std::min(seconds, 3 * frame_time); owed_ >= frame_time; owed_ -= frame_time) step();
}

void Backdrop::step() {
    const std::int64_t frame = session_.frame_number() + 1;
    std::vector<scene::Kick> kicks;
    if (frame % frames_between_ripples == 0) poke();
    if (frame % frames_between_letters == 0 && next_letter_ < letters_.size())
        kicks.push_back({letters_[next_letter_++], {0.9, -0.9}});
    if (frame % frames_between_hops == 0)
        kicks.push_back({loose_[random_.bits() % loose_.size()], {random_.range(-2.5, 2.5), random_.range(5, 8)}});
    for (const scene::Kick& kick : kicks)
        if (!session_.apply(kick)) return;
    if (!session_.step()) return;
    std::swap(before_, last_);
    session_.observe(last_);
}

void Backdrop::draw(Page& page) const {
    view::Camera camera =
        view::first_camera(session_.scene(), last_, page.layout().to_window(view::Rect{{}, PageLayout::size}));
    camera.viewport = {{}, page.layout().window};
    scene::Frame frame;
    scene::interpolate(before_, last_, static_cast<float>(owed_ * session_.scene().rate()), frame);
    view::draw_scenery(page.list(), frame, camera);
    for (const physics::BodyInfo& body : frame.topology->bodies) {
        const view::Color color = view::body_color(frame, body);
        if (std::ranges::find(letters_, body.id) == letters_.end()) {
            view::draw_body(page.list(), frame, body, camera, color);
            continue;
        }
        // A letter is drawn plump and plain, without its mesh and pins, over a shadow.
        std::vector<Vec2f> outline;
        for (const Vec2d corner : game::mover_of(frame, body).corners)
            outline.push_back(camera.to_screen(corner + Vec2d{0, -0.09}));
        const view::Color shade = mix(color, palette::background, 0.55F);
        page.list().polygon(outline, shade, {shade, camera.pixels(0.1)});
        for (Vec2f& corner : outline) corner.y -= camera.pixels(0.09);
        page.list().polygon(outline, color, {color, camera.pixels(0.1)});
        if (frame.labels->find(body)->shape == "blob")
            draw_face(page.list(), camera, game::mover_of(frame, body), Feeling::calm, frame.time);
    }
}

}  // namespace wobble::chase
