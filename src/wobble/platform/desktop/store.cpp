#include <wobble/platform/store.hpp>

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <system_error>

#include <wobble/platform/system.hpp>

namespace wobble {
namespace {

// Null if another holds it.
Result<std::shared_ptr<Descriptor>> lock(const std::string& path, int flags) {
    auto file = std::make_shared<Descriptor>(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (*file && ::flock(file->number(), LOCK_EX | flags) == 0) return file;
    if (*file && errno == EWOULDBLOCK) return std::shared_ptr<Descriptor>();
    return Error{"cannot lock: " + std::generic_category().message(errno), path};
}

}  // namespace

Status store::keep(const std::string&, const std::string&) { return {}; }
void store::finish(const std::string&) {}
void store::forget(const std::string&) {}

Result<FileLock> FileLock::acquire(const std::string& path) { return FileLock(TRY(lock(path, 0))); }

Result<std::optional<FileLock>> FileLock::try_acquire(const std::string& path) {
    const std::shared_ptr<Descriptor> file = TRY(lock(path, LOCK_NB));
    return file ? std::optional(FileLock(file)) : std::nullopt;
}

std::string own_location() { return real_path("/proc/self/exe"); }

}  // namespace wobble
