#pragma once

#include <memory>

#include <wobble/scene/command.hpp>
#include <wobble/scene/frame.hpp>

namespace wobble::recording {

// Writes a .wobble file as the run goes, compressing in the background. A kill or a full disk loses at most
// the last second. Once a write has failed, every later call gives that error.
class Recorder {
public:
    // `scene` is the scene at frame 0. To begin later, write every command so far and then the frames.
    static Result<Recorder> create(const std::string& path, const scene::Scene& scene);
    Recorder(Recorder&& other) noexcept;
    Recorder& operator=(Recorder&& other) noexcept;
    // Without finish(), all that was written is kept, and the file reads as cut off.
    ~Recorder();

    // Frames come in order, each as its step left it, before any command of that frame.
    Status write(const scene::Frame& frame);
    Status write(const scene::TimedCommand& command);
    // Puts all that was written into the file, as before a pause.
    Status flush();
    Status finish();

private:
    struct Parts;
    explicit Recorder(std::unique_ptr<Parts> parts);
    std::unique_ptr<Parts> parts_;
};

}  // namespace wobble::recording
