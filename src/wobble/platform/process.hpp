#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <wobble/platform/files.hpp>

namespace wobble {

// Another program, fed through its standard input. No shell sees the arguments. Dropped unfinished, it is killed.
class ChildProcess {
public:
    // arguments[0] is looked for on PATH.
    static Result<ChildProcess> start(const std::vector<std::string>& arguments);
    ChildProcess(ChildProcess&& other) noexcept;
    ~ChildProcess();

    Status write(std::string_view bytes) { return input_.write(bytes, name_); }
    // Closes its input and waits. Fails unless its exit status is 0.
    Status finish();

private:
    ChildProcess() = default;

    std::string name_;
    Descriptor input_;
    int id_ = 0;
};

// From here on, Ctrl-C and a polite kill only make interrupted() true, so that loops can end and tidy up; a second
// Ctrl-C at a terminal ends the program at once. A closed pipe or a file size limit becomes a failed write.
void catch_signals();
bool interrupted();
// The signal that asked the program to stop, counting a closed standard output as SIGPIPE; 0 if none has.
int stop_signal();
void note_stop_signal(int signal);

inline constexpr int signalled_status = 128;  // plus the signal's number, as shells report it

// While it lives those signals end the program at once, for long work that leaves nothing to tidy up.
class AbruptStop {
public:
    AbruptStop();
    ~AbruptStop();
    AbruptStop(const AbruptStop&) = delete;
};

// Discards standard error while it lives, for libraries that flood it.
class QuietStderr {
public:
    QuietStderr();
    ~QuietStderr();

private:
    Descriptor saved_;
};

enum class Stream : std::uint8_t { input, output, error };
bool is_terminal(Stream stream);

}  // namespace wobble
