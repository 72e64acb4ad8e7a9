find_package(Threads REQUIRED)
pkg_check_modules(pangocairo REQUIRED IMPORTED_TARGET pangocairo fontconfig)
wobble_room(platform PUBLIC wobble::base Threads::Threads PRIVATE PkgConfig::pangocairo)
