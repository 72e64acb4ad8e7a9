// On x86-64 this file alone is compiled with AVX-512.
#ifdef __AVX512DQ__
#include <wobble/physics/relaxation/kernels.hpp>

namespace wobble::physics {

const Kernels* avx512_kernels() {
    using Sixteen = float __attribute__((vector_size(64)));
    static constexpr Kernels sixteen = kernels_for<Sixteen>("AVX-512");
    return &sixteen;
}

}  // namespace wobble::physics
#endif
