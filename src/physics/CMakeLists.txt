find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
wobble_room(physics PUBLIC wobble::geometry PRIVATE hwy::hwy TBB::tbb)
# GCC 12's SLP vectoriser skips the rounding of a double to a float and back, and fuses the multiplies and adds of a
# rotation whatever -ffp-contract says.
target_compile_options(wobble_physics PRIVATE -fno-tree-slp-vectorize)
# The kernels have short loops over points, which must be unrolled.
set_source_files_properties(kernels/kernels.cpp PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3>;-fno-tree-vectorize")
