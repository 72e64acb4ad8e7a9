#include <wobble/platform/store.hpp>

#include <wobble/platform/browser/page.hpp>

namespace wobble {

Status store::keep(const std::string& written, const std::string& path) {
    const page::Json problem = page::call("keepFile", page::Json::array({written, path}));
    return problem.is_null() ? Status() : Error{problem.get<std::string>()};
}

void store::finish(const std::string& path) { page::call("finishFile", {path}); }
void store::forget(const std::string& path) { page::call("forgetFile", {path}); }

// A tab cannot wait. But nothing else runs in it meanwhile, so it is enough to start from what is stored now.
Result<FileLock> FileLock::acquire(const std::string&) {
    page::call("loadStored");
    return FileLock(nullptr);
}

Result<std::optional<FileLock>> FileLock::try_acquire(const std::string& path) {
    if (!page::call("lock", {path}).get<bool>()) return std::optional<FileLock>();
    return std::optional(FileLock(std::shared_ptr<void>(nullptr, [path](void*) { page::call("unlock", {path}); })));
}

}  // namespace wobble
