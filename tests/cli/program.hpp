#pragma once

#include <gmock/gmock.h>

#include <platform/scratch.hpp>

namespace wobble::cli {

// Runs the real program, with no display, in a folder of its own.
class ProgramTest : public testing::Test {
protected:
    struct Outcome {
        int status = 0;
        std::string out, err;
    };

    // A bash script in which `wobble` is the program.
    Outcome shell(const std::string& script) const {
        const Scratch aside;
        aside.write("script", "cd '" + scratch.folder() +
                                  "'\nset -o pipefail\nunset DISPLAY WAYLAND_DISPLAY\nexport HOME='" + aside.folder() +
                                  "' PATH='" + folder_of(WOBBLE_PROGRAM) + "':$PATH\n" + script + "\n");
        const std::string line = "cd '" + aside.folder() + "'; bash script </dev/null >out 2>err; echo $? >status";
        EXPECT_EQ(std::system(line.c_str()), 0);
        return {std::stoi(aside.read("status")), aside.read("out"), aside.read("err")};
    }

    // What a script that must succeed prints.
    std::string output(const std::string& script) const {
        const Outcome outcome = shell(script);
        EXPECT_EQ(outcome.status, 0) << script << "\n" << outcome.err;
        return outcome.out;
    }

    // What a script that must be refused says.
    std::string refusal(const std::string& script) const {
        const Outcome outcome = shell(script);
        EXPECT_EQ(outcome.status, 2) << script;
        EXPECT_EQ(outcome.out, "") << script;
        return outcome.err;
    }

    Scratch scratch;
};

}  // namespace wobble::cli
