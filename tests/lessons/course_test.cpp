#include <wobble/lessons/course.hpp>

#include <gtest/gtest.h>

#include <wobble/geometry/random.hpp>

namespace wobble::lessons {
namespace {

// Works a lesson with the pointer, and reads its numbers from the picture.
class Student {
public:
    explicit Student(const std::string& lesson) : course(*find_lesson(lesson)) { point({}); }

    void point(Pointer pointer) {
        list.clear();
        course.draw(list, {1280, 54 + 58 + 512}, pointer);
    }

    // By so many squares of the paper, which at this size are 64 pixels.
    Student& drag(std::string_view target, Vec2f by) {
        const Vec2f from = course.targets().place_of(target), to = from + Vec2f{by.x, -by.y} * 64;
        EXPECT_NE(from, Vec2f{}) << "nothing is called " << target;
        for (const Pointer pointer : {Pointer{from}, {from, true}, {lerp(from, to, 0.5f), true}, {to}, {to}})
            point(pointer);
        return *this;
    }
    Student& click(std::string_view target) { return drag(target, {}); }

    // The text that follows the last such label.
    std::string reads(std::string_view label) const {
        std::string value;
        for (std::size_t i = 1; i < list.texts().size(); ++i) {
            if (list.texts()[i - 1].string == label) value = list.texts()[i].string;
        }
        return value;
    }
    bool says(std::string_view words) const {
        return std::any_of(list.texts().begin(), list.texts().end(), [&](const auto& t) { return t.string == words; });
    }

    Course course;
    view::DrawList list;
};

TEST(Lesson, Vectors) {
    Student student("vectors");
    EXPECT_EQ(student.reads("Length of a"), "5.00");
    student.drag("b", {-4, -2.5});
    EXPECT_EQ(student.reads("b"), "(2.00, −1.50)");
    EXPECT_EQ(student.reads("Dot product"), "0.00");
    EXPECT_EQ(student.reads("Angle between"), "90.00°");
}

TEST(Lesson, Sides) {
    Student student("sides");
    EXPECT_EQ(student.drag("P", {3, 1}).reads("Cross product"), "20.00");
    EXPECT_EQ(student.drag("P", {0, -5}).reads("Cross product"), "−10.00");
    EXPECT_TRUE(student.says("P is to the right"));
}

TEST(Lesson, Bounce) {
    Student student("bounce");
    EXPECT_EQ(student.drag("ball", {0, 1}).reads("Normal part, after"), "2.40");
    EXPECT_EQ(student.reads("Sliding part, after"), "2.72");  // 4 - 0.2 * 1.6 * 4
    EXPECT_EQ(student.click("Bounce").reads("Normal part, after"), "2.00");
    EXPECT_EQ(student.drag("ball", {3, 0}).reads("Sliding part, after"), "0.00");
}

TEST(Lesson, Shadow) {
    Student student("shadow");
    student.drag("box", {0, -1}).drag("axis", {0, -0.6f}).drag("width", {2, 2});
    EXPECT_EQ(student.reads("Length of the shadow"), "9.44");  // 2 (4 + 1.2 * 3/5)
}

TEST(Lesson, Boxes) {
    Student student("boxes");
    EXPECT_EQ(student.reads("Way out"), "(0.00, 0.80)");
    EXPECT_EQ(student.drag("A", {-0.5, 0}).reads("Way out"), "(−0.50, 0.00)");
    EXPECT_TRUE(student.drag("A", {-1, 0}).says("Apart"));
}

TEST(Lesson, Triangles) {
    Student student("triangles");
    EXPECT_NE(student.reads("Way out"), "none needed");
    student.drag("B 1", {0, -1.5}).drag("B 2", {0, -2}).drag("B 3", {0, -1.7f});
    EXPECT_EQ(student.reads("Overlap on B2"), "−0.50");  // B's top edge is level at -1.4, and A ends at -0.9
    EXPECT_TRUE(student.says("Apart"));
}

TEST(Lesson, Tiles) {
    Student student("tiles");
    student.click("Convex").click("Point").drag("mover", {0.9f, 1.4f});  // to (2.4, 3.2) from the centre
    EXPECT_EQ(student.reads("Distance from its centre"), "4.00");
    EXPECT_EQ(student.reads("Way out"), "(0.60, 0.80)");
}

TEST(Lesson, Voronoi) {
    Student student("voronoi");
    EXPECT_EQ(student.reads("Nearest feature"), "a corner");
    EXPECT_EQ(student.drag("circle", {0, -1.6f}).reads("Nearest feature"), "an edge");
    EXPECT_EQ(student.reads("Way out"), "(0.60, 0.00)");
}

TEST(Lesson, TooDeep) {
    Student student("too-deep");
    EXPECT_TRUE(student.says("It leaves by the wrong side"));
    EXPECT_EQ(student.drag("now", {0, 1}).reads("Depth below the side it entered"), "0.50");
    EXPECT_TRUE(student.says("The shortest way out is the right one"));
}

TEST(Lesson, Fast) {
    Student student("fast");
    EXPECT_EQ(student.reads("Samples"), "missed it");
    EXPECT_EQ(student.drag("end", {-2, 0}).reads("Samples"), "hit at time 0.75");
    EXPECT_EQ(student.reads("Sweep"), "hit at time 0.70");
    EXPECT_EQ(student.reads("One test"), "missed it");
}

TEST(Lesson, Verlet) {
    Student student("verlet");
    student.drag("Stages done", {-4, 0}).drag("pin", {1, -1}).click("Step");
    EXPECT_EQ(student.reads("The end, now"), "(−3.00, 0.85)");
    EXPECT_EQ(student.reads("Error in the first joint"), "0.01");
    EXPECT_EQ(student.click("Step").reads("Error in the first joint"), "0.00");
}

TEST(Lesson, InsideOut) {
    Student student("inside-out");
    const std::string spare = student.reads("Two short edges − the long one");
    EXPECT_EQ(student.reads("Signed area"), "−5.00");
    EXPECT_EQ(student.drag("C", {0, 5}).reads("Signed area"), "5.00");
    EXPECT_EQ(student.reads("Two short edges − the long one"), spare);
    EXPECT_EQ(student.drag("C", {1.5, -2}).reads("Shortest edge to C"), "1.20");
}

TEST(Lesson, Sharing) {
    Student student("sharing");
    EXPECT_EQ(student.drag("P", {2, -1}).reads("P moves"), "2.00");
    EXPECT_EQ(student.reads("A moves"), "1.00");
    EXPECT_EQ(student.reads("Sum of mass × move"), "0.00");
}

TEST(Lesson, BroadPhases) {
    Student student("broad-phases");
    EXPECT_EQ(student.reads("All pairs"), "7140 tests");
    const int pairs = std::stoi(student.reads("Pairs that overlap"));
    EXPECT_GT(std::stoi(student.drag("large size", {2, 2}).reads("Pairs that overlap")), pairs);
    EXPECT_EQ(student.drag("Boxes", {4, 0}).reads("All pairs"), "79800 tests");
    EXPECT_LT(std::stoi(student.reads("Grid")), 4000);
}

TEST(Lesson, Hulls) {
    Student student("hulls");
    EXPECT_EQ(student.reads("Corners of the hull"), "6");
    EXPECT_EQ(student.drag("outline 3", {0, -2.2f}).reads("Corners of the hull"), "7");
    EXPECT_EQ(student.reads("Triangles"), "8");
}

TEST(Lesson, Solids) {
    Student student("3d");
    EXPECT_EQ(student.reads("The best axis comes from"), "two edges");
    student.drag("Turn", {-4, 0}).drag("Tilt", {-4, 0});
    EXPECT_EQ(student.reads("With pairs of edges too"), "0.30");
    for (const Pointer pointer : {Pointer{{450, 300}}, {{450, 300}, true}, {{450 - 38.4f, 300 - 51.2f}}})
        student.point(pointer);
    EXPECT_EQ(student.drag("A", {0, -0.5}).reads("With pairs of edges too"), "0.80");  // now seen square on
}

TEST(Course, KeepsEachLessonUntilItIsReset) {
    Student student("1");
    student.drag("a", {1, -1}).click("Next");
    EXPECT_EQ(student.course.lesson(), 1);
    EXPECT_EQ(student.click("Contents").click("Vectors").reads("a"), "(4.00, 3.00)");
    EXPECT_EQ(student.click("Reset").reads("a"), "(3.00, 4.00)");
    EXPECT_FALSE(find_lesson("17"));
}

TEST(Course, ShowsNoBadNumberWhateverIsDragged) {
    Random random;
    for (const Lesson& lesson : all_lessons()) {
        Student student{std::string(lesson.name)};
        for (int i = 0; i < 300; ++i) {
            const Vec2f at = Vec2<int>{832 + 64 * random.integer(-6, 6), 310 + 32 * random.integer(-7, 9)}.as<float>();
            student.point({at, i % 3 != 0});
            for (const auto& item : student.list.items()) {
                if (item.kind == view::DrawList::Kind::text) continue;
                for (const Vec2f p : student.list.points(item)) ASSERT_TRUE(std::isfinite(p.x + p.y)) << lesson.name;
            }
            ASSERT_FALSE(student.says("nan") || student.says("inf")) << lesson.name;
        }
    }
}

}  // namespace
}  // namespace wobble::lessons
