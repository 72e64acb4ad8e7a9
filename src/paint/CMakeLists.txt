pkg_check_modules(pangocairo REQUIRED IMPORTED_TARGET pangocairo cairo-svg fontconfig)
find_package(GIF REQUIRED)
wobble_room(paint PUBLIC wobble::view PRIVATE PkgConfig::pangocairo GIF::GIF)
