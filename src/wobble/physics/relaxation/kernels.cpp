#include <wobble/physics/relaxation/kernels.hpp>

#include <vector>

namespace wobble::physics {

#ifdef __x86_64__
const Kernels* avx2_kernels();
const Kernels* avx512_kernels();
#endif

std::span<const Kernels* const> available_kernels() {
    static constexpr Kernels scalar = kernels_for<float>("off"), four = kernels_for<Four>("128-bit");
    static const std::vector<const Kernels*> all = [] {
        std::vector<const Kernels*> found{&scalar, &four};
#ifdef __x86_64__
        if (__builtin_cpu_supports("avx2")) found.push_back(avx2_kernels());
        if (__builtin_cpu_supports("avx512dq")) found.push_back(avx512_kernels());
#endif
        return found;
    }();
    return all;
}

}  // namespace wobble::physics
