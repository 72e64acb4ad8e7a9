#pragma once

#include <memory>

namespace wobble::session {

// A value that copies share until one of them changes it, which keeps snapshots cheap.
template <class T>
class Shared {
public:
    explicit Shared(T value = {}) : value_(std::make_shared<T>(std::move(value))) {}

    const T& operator*() const { return *value_; }
    const T* operator->() const { return value_.get(); }
    std::shared_ptr<const T> share() const { return value_; }

    T& change() {
        if (value_.use_count() > 1) value_ = std::make_shared<T>(*value_);
        return *value_;
    }

private:
    std::shared_ptr<T> value_;
};

}  // namespace wobble::session
