#include <wobble/physics/kernels/kernels.hpp>

#include <bit>

// Highway compiles this file once for each instruction set. These add nothing to their neighbours, or have vectors of
// no fixed size, which cannot be members of a struct.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wobble/physics/kernels/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE {

#include <wobble/physics/kernels/reals-inl.hpp>

#include <wobble/physics/kernels/bodies-inl.hpp>
#include <wobble/physics/kernels/contacts-inl.hpp>
#include <wobble/physics/kernels/hulls-inl.hpp>
#include <wobble/physics/kernels/joints-inl.hpp>
#include <wobble/physics/kernels/points-inl.hpp>
#include <wobble/physics/kernels/publishing-inl.hpp>
#include <wobble/physics/kernels/rings-inl.hpp>

template <class R>
const Kernels* table(const char* name) {
    static const Kernels all{name,
                             advance<R>,
                             drag<R>,
                             sum_gains<R>,
                             take_gains<R>,
                             look_ahead<R>,
                             springs<R, SpringBlock>,
                             springs<R, PlasticBlock>,
                             body_forces<R>,
                             rings<R>,
                             settle<R>,
                             relieve_dampers<R>,
                             dampers<R>,
                             rods<R>,
                             limits<R>,
                             cells<R>,
                             rigid_bodies<R>,
                             contacts<R>,
                             inherit_grips<R>,
                             open_contacts<R>,
                             close_contacts<R>,
                             point_rates<R>,
                             body_motion<R>,
                             meet_hulls<R, 3>,
                             meet_hulls<R, 4>};
    return &all;
}

const Kernels* widest() { return table<Wide>(width_of<Wide> > 1 ? hwy::TargetName(HWY_TARGET) : "off"); }

}  // namespace wobble::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble::physics {

HWY_EXPORT(widest);

const Kernels& kernels(bool simd) {
    return simd ? *HWY_DYNAMIC_DISPATCH(widest)() : *HWY_STATIC_DISPATCH(table)<float>("off");
}

}  // namespace wobble::physics
#endif
