#pragma once

#include <wobble/app/lab/studies.hpp>

namespace wobble::app {

// The export dialog, and the writing of what it offers.
class Exports {
public:
    Exports(Workbench& bench, const Plots& plots, const Studies& studies, Job& job)
        : bench_(bench), plots_(plots), studies_(studies), job_(job) {}

    // Pauses, so that what is saved is the moment that was chosen.
    void open() {
        open_ = true;
        bench_.set_paused(true);
    }
    void dialog();

private:
    using Write = void (Exports::*)(const std::string& path);
    void offer(const char* title, const std::string& about, const std::vector<std::string>& extensions, Write write);
    view::Figure figure() const;
    view::Extent film_span() const;
    void report(const Status& written, const std::string& path);
    // In the background.
    void start(const std::string& path, std::function<Status(study::Progress&)> write);

    void write_table(const std::string& path);
    void write_plot(const std::string& path);
    void write_picture(const std::string& path);
    void write_video(const std::string& path);
    void write_recording(const std::string& path);

    Workbench& bench_;
    const Plots& plots_;
    const Studies& studies_;
    Job& job_;
    bool open_ = false;
};

}  // namespace wobble::app
