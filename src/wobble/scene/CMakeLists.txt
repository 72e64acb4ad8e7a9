pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
wobble_room(scene PUBLIC wobble::base wobble::physics PRIVATE PkgConfig::xxhash)
