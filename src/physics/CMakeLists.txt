find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
wobble_room(physics PUBLIC wobble::geometry PRIVATE hwy::hwy TBB::tbb)
