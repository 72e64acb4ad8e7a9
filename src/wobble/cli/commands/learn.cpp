#include <memory>

#include <wobble/app/application.hpp>
#include <wobble/cli/subcommand.hpp>
#include <wobble/lessons/course.hpp>
#include <wobble/paint/picture.hpp>

namespace wobble::cli {
namespace {

struct LearnRequest {
    std::string lesson, image;
    bool thumbnail = false;
};

Status write_picture(int lesson, const LearnRequest& request) {
    const paint::PictureSize size = request.thumbnail ? paint::PictureSize{800, 592, 0.5f} : paint::PictureSize{};
    const Vec2f corner = size.extent();
    lessons::Course course(lesson);
    view::DrawList list;
    if (request.thumbnail)
        course.draw_figure(list, {{}, corner});
    else
        course.draw(list, corner);
    return save_picture(list, size, request.image);
}

Result<int> run_learn(const LearnRequest& request) {
    if (request.thumbnail && request.image.empty()) return Error{"--thumbnail needs --image"};
    const int lesson = TRY(lessons::find_lesson(request.lesson));
    TRY(request.image.empty() ? app::run(widgets::Destination{widgets::Destination::Place::learn, request.lesson})
                              : write_picture(lesson, request));
    return 0;
}

}  // namespace

Subcommand learn_command() {
    const auto request = std::make_shared<LearnRequest>();
    return {"learn",
            "Open the lessons on collision, in which every figure can be dragged",
            {"wobble learn", "wobble learn voronoi", "wobble learn 6 --image axes.svg"},
            {{"LESSON", "", "The name or number of the lesson to start at", &request->lesson},
             {"--image", "F", "Write the lesson's page as a .png, .svg or .pdf, with no window", &request->image},
             {"--thumbnail", "", "Make that picture small, and of the figure alone", &request->thumbnail}},
            [request] { return run_learn(*request); }};
}

}  // namespace wobble::cli
