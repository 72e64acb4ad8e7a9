#include <array>
#include <utility>

#include <wobble/lessons/figure.hpp>

namespace wobble::lessons {
namespace {

constexpr double rest_length = 2, fall = 0.15;  // the fall is gravity times the step's time, squared
constexpr int stages = 3;                       // move, then each joint

// Point 0 is pinned.
struct Chain {
    std::array<Vec2d, 3> now, before;

    void advance(int stage) {
        if (stage == 0) {
            for (int i = 1; i < 3; ++i) before[i] = std::exchange(now[i], now[i] * 2 - before[i] + Vec2d{0, -fall});
            return;
        }
        Vec2d &a = now[stage - 1], &b = now[stage];
        const Vec2d excess = normalized(b - a) * (distance(a, b) - rest_length);
        const double share_of_a = stage == 1 ? 0 : 0.5;
        a += excess * share_of_a;
        b -= excess * (1 - share_of_a);
    }
};

void draw(Figure& figure) {
    const Vec2d pin = figure.handle("pin", {0, 2}, text);
    const Vec2d first = pin + figure.dial("first", {-rest_length, 0}, muted, pin) * rest_length;
    const Vec2d second = first + figure.dial("second", {-rest_length, 0}, muted, first) * rest_length;
    const int done = figure.stepper("Stages done", 19, 90);
    figure.dashes(pin, first, faint);
    figure.dashes(first, second, faint);

    Chain chain{{pin, first, second}, {pin, first, second}}, last = chain;
    for (int i = 0; i < done; ++i) {
        last = chain;
        chain.advance(i % stages);
        if (i % stages == 0) figure.dot_at(last.now[2], faint, 2.5f);
    }
    const int stage = (done + stages - 1) % stages;
    for (int i = 1; i < 3; ++i) {
        const double error = distance(chain.now[i - 1], chain.now[i]) - rest_length;
        const Color color = std::abs(error) < 0.005 ? teal : coral;
        figure.line(last.now[i - 1], last.now[i], border, 3);
        figure.line(chain.now[i - 1], chain.now[i], color, 4);
        figure.show(i == 1 ? "Error in the first joint" : "Error in the second joint", error, color);
    }
    for (int i = 1; i < 3; ++i) {
        figure.dot_at(chain.now[i], sky, 8);
        figure.arrow(last.now[i], chain.now[i], amber, 2);
    }
    figure.show("The end, now", chain.now[2], sky);
    figure.show("The end, a step ago", chain.before[2]);
    figure.show("So its velocity is", chain.now[2] - chain.before[2], amber);
    const char* const names[] = {"move each point", "mend the first joint", "mend the second joint"};
    figure.verdict(done == 0 ? "At rest" : "Step " + std::to_string((done - 1) / stages + 1) + ": " + names[stage],
                   amber);
}

}  // namespace

Lesson verlet() {
    return {"verlet", "Verlet points and joints",
            "A Verlet point keeps no velocity, only where it is and where it was. Each step it repeats its last "
            "move and falls a little.\n\n"
            "That spoils the joints, so each in turn pulls its ends back to the right distance. Mending one "
            "disturbs the next, which is why a solver takes many small steps.",
            "Press Step and watch the two errors. Drag the grey points to change how the chain starts.", draw};
}

}  // namespace wobble::lessons
