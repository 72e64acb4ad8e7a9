#include <wobble/platform/files.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <set>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/platform/process.hpp>
#include <wobble/platform/store.hpp>

namespace wobble {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t block_bytes = 1 << 16;

// For the call that has just failed.
Error failure(std::string_view doing, const std::string& path) {
    return {fmt::format("cannot {}: {}", doing, std::generic_category().message(errno)), path};
}

Descriptor open_file(const std::string& path, int flags) {
    return Descriptor(::open(path.c_str(), flags | O_CLOEXEC, 0666));
}

// The number that a path such as /dev/fd/3 ends in.
std::optional<int> own_descriptor(const fs::path& path) {
    const std::string name = path.filename().string();
    int number = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
    std::error_code ignored;
    if (error != std::errc{} || *end != '\0' || !fs::equivalent(path.parent_path(), "/dev/fd", ignored)) return {};
    return number;
}

// Follows links even where the last one leads to no file yet, but not from a descriptor to the file that it has open.
fs::path link_target(fs::path path) {
    constexpr int most_links = 40;
    std::error_code ignored;
    for (int i = 0; i < most_links && fs::is_symlink(path, ignored) && !own_descriptor(path); ++i)
        path = path.parent_path() / fs::read_symlink(path, ignored);
    return path;
}

std::optional<int> output_descriptor(const std::string& path) {
    return path == "-" ? STDOUT_FILENO : own_descriptor(link_target(path));
}

bool is_special(const std::string& path) {
    std::error_code ignored;
    return fs::exists(path, ignored) && !fs::is_regular_file(path, ignored);
}

// A descriptor is shared and not opened again, which would empty a file that the shell is appending to.
Descriptor open_in_place(const std::string& path) {
    if (const std::optional<int> open = output_descriptor(path)) return Descriptor(::fcntl(*open, F_DUPFD_CLOEXEC, 0));
    return open_file(path, O_WRONLY | O_CREAT | O_TRUNC);
}

constexpr std::string_view temporary_prefix = ".wobble-", temporary_suffix = ".tmp";

// A temporary file is locked for as long as its writer lives. Each folder is looked through once in a run.
void remove_abandoned_temporaries(const fs::path& folder) {
    static std::mutex mutex;
    static std::set<fs::path> cleared;
    const std::scoped_lock lock(mutex);
    if (!cleared.insert(folder).second) return;
    const Result<std::vector<FolderEntry>> entries = list_folder(folder);
    if (!entries) return;
    for (const auto& [name, is_folder] : *entries) {
        if (!name.starts_with(temporary_prefix) || !name.ends_with(temporary_suffix)) continue;
        const Descriptor file = open_file(folder / name, O_WRONLY | O_NOFOLLOW | O_NONBLOCK);
        if (file && ::flock(file.number(), LOCK_EX | LOCK_NB) == 0) remove_file(folder / name);
    }
}

// False if another program took it for abandoned before it was locked.
bool hold_temporary(const Descriptor& file) {
    struct stat about {};
    ::flock(file.number(), LOCK_EX);
    return ::fstat(file.number(), &about) != 0 || about.st_nlink > 0;
}

}  // namespace

Descriptor::~Descriptor() {
    if (number_ >= 0) ::close(number_);
}

Status Descriptor::write(std::string_view bytes, const std::string& name) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(number_, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno != EINTR || interrupted()) {
            const bool reader_left = errno == EPIPE;
            Error error = failure("write", name == "-" ? "standard output" : name);
            if (reader_left && is_standard_output(name)) note_stop_signal(SIGPIPE);
            return error;
        }
    }
    return {};
}

Result<std::string> read_file(const std::string& path, std::size_t limit) {
    const Descriptor file = path == "-" ? Descriptor(::dup(STDIN_FILENO)) : open_file(path, O_RDONLY);
    struct stat about {};
    if (!file || ::fstat(file.number(), &about) != 0) return failure("read", path);
    const Error too_long{fmt::format("the file is over the limit of {:g} MiB", static_cast<double>(limit) / (1 << 20)),
                         path};
    if (static_cast<std::uint64_t>(about.st_size) > limit) return too_long;

    std::string bytes;
    bytes.reserve(static_cast<std::size_t>(about.st_size));
    std::array<char, block_bytes> block{};
    while (const ssize_t count = ::read(file.number(), block.data(), block.size())) {
        if (count < 0) return failure("read", path);
        bytes.append(block.data(), static_cast<std::size_t>(count));
        if (bytes.size() > limit) return too_long;
    }
    return bytes;
}

Status write_file(const std::string& path, std::string_view bytes) {
    AtomicFile file = TRY(AtomicFile::create(path));
    TRY(file.write(bytes));
    return file.commit();
}

bool file_exists(const std::string& path) { return ::access(path.c_str(), F_OK) == 0; }

bool is_folder(const std::string& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

bool is_standard_output(const std::string& path) { return output_descriptor(path) == STDOUT_FILENO; }

bool same_file(const std::string& a, const std::string& b) {
    if (a == "-" || b == "-" || is_special(a) || is_special(b)) return false;
    std::error_code ignored;
    const auto place = [&](const std::string& path) {
        return fs::weakly_canonical(fs::absolute(link_target(path), ignored), ignored);
    };
    return fs::equivalent(a, b, ignored) || (place(a) == place(b) && !place(a).empty());
}

std::optional<std::int64_t> file_stamp(const std::string& path) {
    std::error_code error;
    const auto time = fs::last_write_time(path, error);
    if (error) return std::nullopt;
    // The size tells apart two saves within one tick of a coarse clock.
    return static_cast<std::int64_t>(time.time_since_epoch().count()) ^
           static_cast<std::int64_t>(fs::file_size(path, error));
}

Status make_folders(const std::string& path) {
    std::error_code error;
    fs::create_directories(path, error);
    if (error) return Error{"cannot make the folder: " + error.message(), path};
    return {};
}

Result<std::vector<FolderEntry>> list_folder(const std::string& path) {
    std::vector<FolderEntry> entries;
    std::error_code error;
    for (fs::directory_iterator entry(path, error); !error && entry != fs::directory_iterator(); entry.increment(error))
        entries.push_back({entry->path().filename(), is_folder(entry->path())});
    if (error) return Error{error.message(), path};
    return entries;
}

void remove_file(const std::string& path) {
    ::unlink(path.c_str());
    store::forget(path);
}

std::time_t time_saved(const std::string& path) {
    struct stat about {};
    return ::stat(path.c_str(), &about) == 0 ? about.st_mtime : 0;
}

std::string absolute_path(const std::string& path, const std::string& from) {
    std::error_code ignored;
    return fs::absolute(fs::path(from) / path, ignored).lexically_normal();
}

std::string real_path(const std::string& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? path : real.string();
}

std::string home_folder() {
    const char* home = std::getenv("HOME");
    return home != nullptr ? home : ".";
}

std::string user_folder(UserFolder kind) {
    constexpr std::array<std::array<const char*, 2>, 4> places{{{"XDG_DATA_HOME", ".local/share"},
                                                                {"XDG_CONFIG_HOME", ".config"},
                                                                {"XDG_STATE_HOME", ".local/state"},
                                                                {"XDG_CACHE_HOME", ".cache"}}};
    const auto [variable, below_home] = places[static_cast<std::size_t>(kind)];
    const char* chosen = std::getenv(variable);
    if (chosen != nullptr && fs::path(chosen).is_absolute()) return (fs::path(chosen) / "wobble").string();
    return (fs::path(home_folder()) / below_home / "wobble").string();
}

Result<AtomicFile> AtomicFile::create(const std::string& path) {
    AtomicFile file;
    file.path_ = path;
    if (output_descriptor(path) || is_special(path)) {
        file.file_ = open_in_place(path);
        if (!file.file_) return failure("write", path);
        return file;
    }
    const fs::path target = link_target(path);
    struct stat old {};
    const bool replaces = ::stat(target.c_str(), &old) == 0;
    if (replaces ? ::access(target.c_str(), W_OK) != 0 : errno != ENOENT) return failure("write", path);

    const fs::path folder = folder_of(target);
    remove_abandoned_temporaries(folder);
    static std::atomic<unsigned> serial{0};
    std::string temporary;
    do {
        temporary = folder / fmt::format("{}{}-{}{}", temporary_prefix, ::getpid(), serial++, temporary_suffix);
        file.file_ = open_file(temporary, O_WRONLY | O_CREAT | O_EXCL);
    } while (file.file_ ? !hold_temporary(file.file_) : errno == EEXIST);
    if (!file.file_) return failure("write", path);
    if (replaces) ::fchmod(file.file_.number(), old.st_mode & 0777);
    file.target_ = target.string();
    file.temporary_ = temporary;
    return file;
}

AtomicFile::AtomicFile(AtomicFile&& other) noexcept
    : path_(std::move(other.path_)),
      target_(std::exchange(other.target_, {})),
      temporary_(std::exchange(other.temporary_, {})),
      buffer_(std::move(other.buffer_)),
      file_(std::move(other.file_)) {}

AtomicFile::~AtomicFile() {
    if (!temporary_.empty()) ::unlink(temporary_.c_str());
    if (temporary_.empty() && !target_.empty()) store::finish(target_);
}

Status AtomicFile::write(std::string_view bytes) {
    buffer_ += bytes;
    return buffer_.size() >= block_bytes ? flush() : Status{};
}

Status AtomicFile::flush() {
    Status written = file_.write(buffer_, path_);
    buffer_.clear();
    return written;
}

Status AtomicFile::commit() {
    if (Status flushed = flush(); !flushed || temporary_.empty()) return flushed;
    TRY(store::keep(temporary_, target_));
    if (::fsync(file_.number()) != 0 || ::rename(temporary_.c_str(), target_.c_str()) != 0)
        return failure("write", path_);
    temporary_.clear();
    ::flock(file_.number(), LOCK_UN);
    // The new name is in the folder, which a power cut could otherwise take back. Not every file system can sync one.
    ::fsync(open_file(folder_of(target_), O_RDONLY | O_DIRECTORY).number());
    return {};
}

Result<SeekableFile> SeekableFile::open(const std::string& path) {
    if (is_special(path)) return Error{"cannot read: not a regular file", path};
    SeekableFile file;
    file.path_ = path;
    file.file_ = open_file(path, O_RDONLY);
    struct stat about {};
    if (!file.file_ || ::fstat(file.file_.number(), &about) != 0) return failure("read", path);
    file.size_ = static_cast<std::uint64_t>(about.st_size);
    return file;
}

Result<std::string> SeekableFile::read(std::uint64_t offset, std::size_t count) const {
    std::string bytes(offset < size_ ? std::min<std::uint64_t>(count, size_ - offset) : 0, '\0');
    std::size_t done = 0;
    while (done < bytes.size()) {
        const ssize_t got =
            ::pread(file_.number(), &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
        if (got < 0) return failure("read", path_);
        if (got == 0) break;
        done += static_cast<std::size_t>(got);
    }
    bytes.resize(done);
    return bytes;
}

}  // namespace wobble
