# Defines wobble::geometry and wobble::physics. The second is a static library, which needs TBB to link.
include(CMakeFindDependencyMacro)
find_dependency(TBB)
include(${CMAKE_CURRENT_LIST_DIR}/wobble-targets.cmake)
