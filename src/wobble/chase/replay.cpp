#include <wobble/chase/replay.hpp>

#include <wobble/paint/video.hpp>

namespace wobble::chase {

Replay::Replay(game::Stage stage, std::vector<game::Moment> moments, const Look& look)
    : count_(moments.size()),
      stage_(std::move(stage)),
      moment_([all = std::move(moments)](std::size_t i) { return all[i]; }),
      view_(stage_, moment_(0), look),
      time_(sight().time),
      before_(time_) {}

Replay::Replay(game::Film film, const Look& look)
    : count_(film.size()),
      stage_(film.stage()),
      moment_([all = std::move(film)](std::size_t i) { return all.at(i); }),
      view_(stage_, moment_(0), look),
      time_(sight().time),
      before_(time_) {}

void Replay::advance(double seconds) {
    view_.advance(seconds);
    for (time_ += seconds; next_ < count_ && sight().time < time_; view_.take(moment_(next_++))) before_ = sight().time;
}

void Replay::draw(view::DrawList& list, view::Rect viewport, bool less_motion) const {
    const double blend =
        sight().time > before_ ? std::clamp((time_ - before_) / (sight().time - before_), 0.0, 1.0) : 1;
    view_.draw(list, {.viewport = viewport, .blend = blend, .shake = !less_motion});
}

Task<Status> write_gif(Replay replay, std::string path) {
    constexpr double step = 1.0 / 60;  // s
    const Result<std::unique_ptr<paint::Video>> made = paint::Video::create(path);
    if (!made) co_return made.error();
    paint::Video& video = **made;
    for (int i = 0; !replay.finished(); ++i, replay.advance(step)) {
        while (video.wants(i * step)) {
            view::DrawList list;
            replay.draw(list, {{}, video.size().extent()}, true);
            if (Status added = video.add(list); !added) co_return added;
        }
        co_await checkpoint;
    }
    co_return video.finish();
}

std::optional<game::Moment> moment_at(const game::Film& film, double time) {
    std::size_t next = 1;
    while (next < film.size() && film.time_at(next) < time) ++next;
    if (next >= film.size()) return std::nullopt;
    const double from = film.time_at(next - 1), span = film.time_at(next) - from;
    return between(film.at(next - 1), film.at(next), span > 0 ? (time - from) / span : 1);
}

}  // namespace wobble::chase
