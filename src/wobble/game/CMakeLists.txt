pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
wobble_room(game PUBLIC wobble::session wobble::formats PRIVATE PkgConfig::xxhash)
