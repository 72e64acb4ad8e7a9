#include <wobble/platform/process.hpp>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#include <fmt/format.h>

#include <wobble/platform/system.hpp>

extern char** environ;

namespace wobble {
namespace {

std::atomic<int> stopped_by{0};
std::atomic<bool> stop_at_once{false};

void on_signal(int signal) {
    if (stop_at_once) ::_exit(signalled_status + signal);
    note_stop_signal(signal);
}

int wait_for(int id) {
    int status = 0;
    while (::waitpid(id, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

}  // namespace

Result<ChildProcess> ChildProcess::start(const std::vector<std::string>& arguments) {
    ChildProcess child;
    child.name_ = arguments.at(0);
    const auto failure = [&](int code) {
        return Error{fmt::format("cannot start {}: {}", child.name_, std::generic_category().message(code))};
    };
    std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0) return failure(errno);
    const Descriptor childs_end(ends[0]);
    child.input_ = Descriptor(ends[1]);
    for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);

    std::vector<char*> words;
    for (const std::string& argument : arguments) words.push_back(const_cast<char*>(argument.c_str()));
    words.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, childs_end.number(), STDIN_FILENO);
    pid_t id = 0;
    const int code = ::posix_spawnp(&id, words[0], &actions, nullptr, words.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    if (code != 0) return failure(code);
    child.id_ = id;
    return child;
}

ChildProcess::ChildProcess(ChildProcess&& other) noexcept
    : name_(std::move(other.name_)), input_(std::move(other.input_)), id_(std::exchange(other.id_, 0)) {}

ChildProcess::~ChildProcess() {
    if (id_ == 0) return;
    ::kill(id_, SIGKILL);
    wait_for(id_);
}

Status ChildProcess::finish() {
    if (id_ == 0) return {};
    input_ = Descriptor();
    const int status = wait_for(std::exchange(id_, 0));
    if (!WIFEXITED(status)) return Error{fmt::format("{} was ended by signal {}", name_, WTERMSIG(status))};
    if (WEXITSTATUS(status) != 0) return Error{fmt::format("{} failed with status {}", name_, WEXITSTATUS(status))};
    return {};
}

void catch_signals() {
    struct sigaction action {};
    action.sa_handler = on_signal;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // One that is ignored, as under nohup, stays so.
        struct sigaction before {};
        ::sigaction(signal, nullptr, &before);
        // Only Ctrl-C ends the program the second time: `timeout` sends its one request twice.
        action.sa_flags = signal == SIGINT && is_terminal(Stream::input) ? static_cast<int>(SA_RESETHAND) : 0;
        if (before.sa_handler != SIG_IGN) ::sigaction(signal, &action, nullptr);
    }
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

bool interrupted() { return stopped_by != 0; }
int stop_signal() { return stopped_by; }
void note_stop_signal(int signal) { stopped_by = signal; }

AbruptStop::AbruptStop() { stop_at_once = true; }
AbruptStop::~AbruptStop() { stop_at_once = false; }

QuietStderr::QuietStderr() : saved_(in_browser ? -1 : ::dup(STDERR_FILENO)) {
    const Descriptor nowhere(::open("/dev/null", O_WRONLY | O_CLOEXEC));
    if (saved_ && nowhere) ::dup2(nowhere.number(), STDERR_FILENO);
}

QuietStderr::~QuietStderr() {
    std::fflush(stderr);
    if (saved_) ::dup2(saved_.number(), STDERR_FILENO);
}

bool is_terminal(Stream stream) { return ::isatty(static_cast<int>(stream)) != 0; }

}  // namespace wobble
