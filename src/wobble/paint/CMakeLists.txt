pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo cairo-svg)
find_package(GIF REQUIRED)
wobble_room(paint PUBLIC wobble::view PRIVATE PkgConfig::cairo GIF::GIF)
