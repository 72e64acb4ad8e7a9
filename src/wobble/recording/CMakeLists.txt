pkg_check_modules(compression REQUIRED IMPORTED_TARGET libzstd libxxhash)
wobble_room(recording PUBLIC wobble::session wobble::formats PRIVATE PkgConfig::compression)
