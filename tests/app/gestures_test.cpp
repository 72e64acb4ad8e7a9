#include <gtest/gtest.h>

#include <wobble/app/gestures.hpp>

namespace wobble::app {
namespace {

// What the events of some fingers add up to.
struct Hand {
    Gestures gestures;
    Gestures::Ground ground;
    std::vector<Vec2f> presses;  // of the left button
    Vec2f pointer, tilt;
    float wheel = 0;
    int buttons_down = 0, keys_down = 0;

    void touch(int id, Finger::Phase phase, Vec2f at) {
        for (const Event& event : gestures.take({id, phase, at}, ground)) {
            if (const auto* move = std::get_if<Move>(&event)) pointer = move->to;
            if (const auto* turn = std::get_if<Wheel>(&event)) wheel += turn->along;
            if (const auto* stick = std::get_if<Stick>(&event)) tilt = stick->tilt;
            if (const auto* key = std::get_if<widgets::KeyEvent>(&event)) keys_down += key->down ? 1 : -1;
            const auto* click = std::get_if<Click>(&event);
            if (click != nullptr) buttons_down += click->down ? 1 : -1;
            if (click != nullptr && click->down && click->button == 0) presses.push_back(pointer);
        }
    }
    void swipe(Vec2f from, Vec2f to) {
        touch(1, Finger::lands, from);
        for (int i = 1; i <= 20; ++i) touch(1, Finger::moves, lerp(from, to, static_cast<float>(i) / 20));
        touch(1, Finger::lifts, to);
    }
};

TEST(Gestures, ATapOrADragPressesWhereTheFingerLanded) {
    Hand hand;
    hand.swipe({10, 10}, {12, 13});
    hand.swipe({50, 50}, {50, 200});
    EXPECT_EQ(hand.presses, (std::vector<Vec2f>{{10, 10}, {50, 50}}));
    EXPECT_EQ(hand.pointer, (Vec2f{50, 200}));
    EXPECT_EQ(hand.buttons_down, 0);
}

TEST(Gestures, ALongPanelScrollsUpAndDownButItsSlidersMoveAcross) {
    Hand hand{.ground = {.scrolls = true}};
    hand.swipe({50, 300}, {55, 150});
    EXPECT_NEAR(hand.wheel, -2, 1e-4);
    EXPECT_TRUE(hand.presses.empty());
    hand.swipe({50, 300}, {150, 310});
    EXPECT_EQ(hand.presses.size(), 1);
}

TEST(Gestures, APinchZoomsAsTheFingersPartAndDrawsNothing) {
    Hand hand;
    hand.touch(1, Finger::lands, {100, 100});
    hand.touch(2, Finger::lands, {200, 100});
    hand.touch(2, Finger::moves, {400, 100});
    hand.touch(2, Finger::lifts, {400, 100});
    hand.touch(1, Finger::moves, {0, 0});
    hand.touch(1, Finger::lifts, {0, 0});
    EXPECT_NEAR(std::pow(1.15, hand.wheel), 3, 1e-4);
    EXPECT_TRUE(hand.presses.empty());
    EXPECT_EQ(hand.buttons_down, 0);
}

TEST(Gestures, OneFingerSteersWhileAnotherHoldsAKey) {
    Hand hand{.ground = {.drag = widgets::Drag::steers}};
    hand.touch(1, Finger::lands, {100, 100});
    hand.touch(1, Finger::moves, {100, -300});
    hand.ground.key = "space";
    hand.touch(2, Finger::lands, {500, 100});
    EXPECT_EQ(hand.tilt, (Vec2f{0, 1}));
    EXPECT_EQ(hand.keys_down, 1);
    hand.touch(1, Finger::lifts, {100, -300});
    hand.touch(2, Finger::lifts, {500, 100});
    EXPECT_EQ(hand.tilt, Vec2f{});
    EXPECT_EQ(hand.keys_down, 0);
}

}  // namespace
}  // namespace wobble::app
