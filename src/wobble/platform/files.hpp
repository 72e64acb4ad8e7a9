#pragma once

#include <cstddef>
#include <cstdint>
#include <ctime>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <wobble/base/result.hpp>
#include <wobble/base/text.hpp>

// Files by UTF-8 path. Every Error names the file.
namespace wobble {

// All of a file's bytes; "-" is standard input. One longer than `limit` is refused.
Result<std::string> read_file(const std::string& path, std::size_t limit);

// Replaces a file in one step, as AtomicFile does.
Status write_file(const std::string& path, std::string_view bytes);

bool file_exists(const std::string& path);
bool is_folder(const std::string& path);
// "-", or another name for it such as /dev/fd/1.
bool is_standard_output(const std::string& path);
// Whether both paths lead to one regular file, or would once it is written.
bool same_file(const std::string& a, const std::string& b);
// A number that changes whenever the file is saved; none if it is missing.
std::optional<std::int64_t> file_stamp(const std::string& path);
// Makes a folder and those above it.
Status make_folders(const std::string& path);

void remove_file(const std::string& path);
std::time_t time_saved(const std::string& path);

struct FolderEntry {
    std::string name;
    bool is_folder = false;
};
Result<std::vector<FolderEntry>> list_folder(const std::string& path);

// From the root, with no "." or "..". A relative path starts at `from`. The second also follows links.
std::string absolute_path(const std::string& path, const std::string& from = ".");
std::string real_path(const std::string& path);

std::string home_folder();

// Wobble's own folder under the user's XDG folder of that kind. It may not exist yet.
enum class UserFolder : std::uint8_t { data, config, state, cache };
std::string user_folder(UserFolder kind);

// An open file descriptor, closed on destruction.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    explicit operator bool() const { return number_ >= 0; }
    int number() const { return number_; }
    // Writes every byte. `name` is for the Error.
    Status write(std::string_view bytes, const std::string& name) const;

private:
    int number_;
};

// Writes beside the file and replaces it on commit(), so that nobody sees half of it; dropped without a commit, it
// leaves nothing behind, and what a killed program left is removed. A symbolic link's target is what is replaced, and
// permissions are kept. "-" (standard output), open descriptors such as /dev/stderr, pipes and devices are written
// directly.
class AtomicFile {
public:
    static Result<AtomicFile> create(const std::string& path);
    AtomicFile(AtomicFile&& other) noexcept;
    ~AtomicFile();

    Status write(std::string_view bytes);  // buffered
    // It may be written to and committed again, which then adds to the end of the file in place.
    Status commit();
    // Where another program may write the content before commit().
    const std::string& working_path() const { return temporary_.empty() ? path_ : temporary_; }

private:
    AtomicFile() = default;
    Status flush();

    std::string path_, target_, temporary_, buffer_;
    Descriptor file_;
};

// Reads parts of a file that is too long to hold in memory.
class SeekableFile {
public:
    static Result<SeekableFile> open(const std::string& path);
    std::uint64_t size() const { return size_; }
    // Fewer than `count` bytes if the file ends first.
    Result<std::string> read(std::uint64_t offset, std::size_t count) const;

private:
    SeekableFile() = default;

    std::string path_;
    Descriptor file_;
    std::uint64_t size_ = 0;
};

// Excludes other processes, or other tabs, until it is destroyed, or this process dies.
class FileLock {
public:
    // Makes the lock file if need be, and waits for its holder.
    static Result<FileLock> acquire(const std::string& path);
    // None, at once, if another holds it.
    static Result<std::optional<FileLock>> try_acquire(const std::string& path);

private:
    explicit FileLock(std::shared_ptr<void> hold) : hold_(std::move(hold)) {}

    std::shared_ptr<void> hold_;
};

}  // namespace wobble
