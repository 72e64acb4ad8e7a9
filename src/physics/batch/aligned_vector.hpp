#pragma once

#include <new>
#include <vector>

namespace wobble::physics {

template <class T>
struct CacheLineAllocator {
    using value_type = T;
    static constexpr std::align_val_t line{64};

    CacheLineAllocator() = default;
    template <class Other>
    explicit CacheLineAllocator(const CacheLineAllocator<Other>&) {}

    T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), line)); }
    void deallocate(T* memory, std::size_t) { ::operator delete(memory, line); }
    bool operator==(const CacheLineAllocator&) const = default;
};

// It starts on a cache line, so that no vector load or store straddles two.
template <class T>
using AlignedVector = std::vector<T, CacheLineAllocator<T>>;

}  // namespace wobble::physics
