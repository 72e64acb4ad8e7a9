#pragma once

#include <cstddef>

namespace wobble::physics {

// GCC drops a call that does nothing else, unless it is inlined.
[[gnu::always_inline]] inline void prefetch_lines(const void* first, std::size_t bytes) {
    const auto* const start = static_cast<const char*>(first);
    for (std::size_t offset = 0; offset < bytes; offset += 64) __builtin_prefetch(start + offset);
    if (bytes > 0) __builtin_prefetch(start + bytes - 1);
}

}  // namespace wobble::physics
