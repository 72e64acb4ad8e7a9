#pragma once

#include <wobble/lab/studies.hpp>
#include <wobble/paint/picture.hpp>

namespace wobble::lab {

// The export dialog, and the writing of what it offers.
class Exports {
public:
    Exports(workspace::Workspace& workspace, Plots& plots, const Studies& studies)
        : workspace_(workspace), plots_(plots), studies_(studies) {}

    // Pauses, so that what is saved is the moment that was chosen.
    void open() {
        open_ = true;
        workspace_.player.set_paused(true);
    }
    void dialog();
    // Reports the job, once it is done.
    void update();

    Job<Status> job;

private:
    using Write = void (Exports::*)(const std::string& path);
    void offer(const char* title, const std::string& about, const std::vector<std::string>& extensions, Write write);
    view::Figure figure() const;
    view::Extent film_span() const;
    void report(const Status& written, const std::string& path);
    void write_table(const std::string& path);
    void write_plot(const std::string& path);
    void write_picture(const std::string& path);
    void write_video(const std::string& path);
    void write_recording(const std::string& path);
    void write_report(const std::string& path);
    void show_settings();
    double origin() const;
    view::Theme theme() const { return light_ ? view::Theme::light : view::theme(); }
    Result<std::optional<paint::PictureSize>> size() const;

    workspace::Workspace& workspace_;
    Plots& plots_;
    const Studies& studies_;
    std::string writing_;  // the job's file
    std::string size_;
    bool open_ = false, light_ = false, from_zero_ = false;
};

}  // namespace wobble::lab
