#include <wobble/chase/sparks.hpp>

#include <numbers>

#include <wobble/game/breeds.hpp>

namespace wobble::chase {

using namespace view;

void Sparks::add(const game::Event& event, Color player) {
    using Kind = game::Event::Kind;
    constexpr double all_round = std::numbers::pi;
    const auto& [kind, at, direction, strength, points, breed] = event;
    const Color chaser = rgb(traits_of(breed).color);
    if (points > 0)
        sparks_.push_back({at + Vec2d{0, kind == Kind::cleared ? 1.1 : 0.4},
                           {0, 3},
                           0,
                           kind == Kind::near_miss ? palette::amber : palette::white,
                           1.1,
                           0,
                           (kind == Kind::cleared ? "Wave cleared +" : "+") + std::to_string(points)});
    switch (kind) {
        case Kind::bump:
            return burst(at, direction, 1.4, static_cast<int>(3 + 8 * strength), 2 + 4 * strength, player);
        case Kind::lunge:
            return burst(at, -direction, 0.5, 10, 8, chaser);
        case Kind::near_miss:
            burst(at, direction, 0.5, static_cast<int>(8 + 14 * strength), 12.0, palette::amber);
            burst(at, -direction, 0.9, static_cast<int>(5 + 8 * strength), 8.0, palette::white);
            return ring(at, 0.7 + 0.6 * strength, palette::amber);
        case Kind::daze:
            burst(at, direction, 1.5, 18, 8, palette::amber);
            return ring(at, 1.3, palette::white);
        case Kind::dash:
            return burst(at, -direction, 0.6, static_cast<int>(6 + 12 * strength), 10.0, player);
        case Kind::burst:
            burst(at, {1, 0}, all_round, 30, 13, chaser);
            burst(at, direction, 0.8, 14, 16, palette::white);
            return ring(at, 1.8, chaser);
        case Kind::gem:
        case Kind::finish:
            return burst(at, {1, 0}, all_round, 16, 7, rgb(0x6ff0ff));
        case Kind::withdrawal:
        case Kind::arrival:
            return ring(at, 1.5, chaser);
        case Kind::caught:
            burst(at, {1, 0}, all_round, 22, 11, player);
            burst(at, {1, 0}, all_round, 12, 14, palette::white);
            return sparks_.push_back({at, {}, 1.6, palette::white, 0.15});  // it must end within the slow motion
        default:
            return;
    }
}

void Sparks::burst(Vec2d at, Vec2d direction, double spread, int count, double speed, Color color) {
    for (int i = 0; i < count; ++i) {
        const Vec2d heading = rotated(direction, portable::direction(random_.range(-spread, spread)));
        sparks_.push_back({at, heading * (speed * random_.range(0.3, 1)), 0, color, random_.range(0.25, 0.55)});
    }
}

void Sparks::ring(Vec2d at, double radius, Color color) { sparks_.push_back({at, {}, radius, color, 0.35}); }

void Sparks::advance(double seconds) {
    constexpr double drag = 5;  // 1/s
    for (Spark& spark : sparks_) {
        spark.at += spark.velocity * seconds;
        spark.velocity *= std::exp(-drag * seconds);
        spark.age += seconds;
    }
    std::erase_if(sparks_, [](const Spark& spark) { return spark.age >= spark.life; });
}

void Sparks::draw(DrawList& list, const Camera& camera) const {
    for (const Spark& spark : sparks_) {
        const auto left = static_cast<float>(1 - spark.age / spark.life);
        const Stroke stroke{spark.color.faded(left), camera.pixels(0.02 + 0.03 * left)};
        const Vec2f at = camera.to_screen(spark.at);
        if (!spark.text.empty())
            list.text(spark.text, at,
                      {.size = std::round(camera.pixels(0.33)),
                       .color = spark.color.faded(std::min(1.0F, 3 * left)),
                       .align = Align::centre,
                       .bold = true});
        else if (spark.radius > 0)
            list.circle(at, camera.pixels(spark.radius * (1 - left * left)), {}, stroke);
        else
            list.line(at, camera.to_screen(spark.at - spark.velocity * std::min(spark.age, 0.03)), stroke);
    }
}

}  // namespace wobble::chase
