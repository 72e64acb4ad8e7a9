# Defines wobble::geometry and wobble::physics. The second is a static library, which needs Highway and TBB to link.
include(CMakeFindDependencyMacro)
find_dependency(hwy)
find_dependency(TBB)
include(${CMAKE_CURRENT_LIST_DIR}/wobble-targets.cmake)
