find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
wobble_room(physics PUBLIC wobble::geometry PRIVATE hwy::hwy TBB::tbb)
# The kernels have short loops over points, which must be unrolled.
set_source_files_properties(kernels/kernels.cpp PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3>;-fno-tree-vectorize")
