// On x86-64 this file alone is compiled with AVX2.
#ifdef __AVX2__
#include <wobble/physics/relaxation/kernels.hpp>

namespace wobble::physics {

const Kernels* avx2_kernels() {
    using Eight = float __attribute__((vector_size(32)));
    static constexpr Kernels eight = kernels_for<Eight>("AVX2");
    return &eight;
}

}  // namespace wobble::physics
#endif
