#pragma once

#include <atomic>
#include <memory>

namespace wobble {

// Copies it first if another owner has it.
template <class T>
T& unshared(std::shared_ptr<T>& value) {
    if (value.use_count() > 1) value = std::make_shared<T>(*value);
    std::atomic_thread_fence(std::memory_order_acquire);  // another thread may only just have let go of it
    return *value;
}

// A value that copies share until one of them changes it, which keeps snapshots cheap.
template <class T>
class Shared {
public:
    explicit Shared(T value = {}) : value_(std::make_shared<T>(std::move(value))) {}

    const T& operator*() const { return *value_; }
    const T* operator->() const { return value_.get(); }
    std::shared_ptr<const T> share() const { return value_; }

    T& change() { return unshared(value_); }

private:
    std::shared_ptr<T> value_;
};

}  // namespace wobble
